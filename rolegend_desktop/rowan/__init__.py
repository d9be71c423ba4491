"""ROWAN puts events into words. It is handed what has happened, and decides nothing."""

from rolegend_desktop.rowan.narrator import TONES, USUAL_TONE, Narrator, Tone

__all__ = ["TONES", "USUAL_TONE", "Narrator", "Tone"]
