"""Actors of Foundry VTT's dnd5e system, from version 1 to 5."""

from rolegend_desktop.importers.findings import Found
from rolegend_desktop.importers.foundry.actor import Actor, system_of
from rolegend_desktop.importers.foundry.character import read_character
from rolegend_desktop.importers.foundry.monster import read_monster
from rolegend_desktop.importers.values import Node


def recognises(record: Node) -> bool:
    # Other game systems have actors too, with modifiers in place of scores.
    system = system_of(record)
    scored = "value" in system["abilities.str"] and "saves" not in system
    return scored and record["type"].text in ("character", "npc", "vehicle")


def read(record: Node) -> Found:
    actor = Actor(record)
    return read_character(actor) if actor.is_character else read_monster(actor)
