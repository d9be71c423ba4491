"""Scenario files: a fight written down, and played through a Campaign held in memory."""

from rolegend_desktop.scenario.figures import table_figures
from rolegend_desktop.scenario.playing import Played, play
from rolegend_desktop.scenario.reading import Scenario, ScenarioError, Step, decode, read

__all__ = ["Played", "Scenario", "ScenarioError", "Step", "decode", "play", "read", "table_figures"]
