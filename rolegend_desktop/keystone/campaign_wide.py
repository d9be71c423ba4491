"""Commands about the campaign as a whole: its name, rules, prepared things and loose dice."""

from typing import TypeVar

from msgspec.structs import replace

from rolegend_desktop.dice import parse, roll_parts, split_parts
from rolegend_desktop.keystone.scene import Scene, in_range
from rolegend_desktop.keystone.sheets import check_sheet, clean_name, completed
from rolegend_desktop.keystone.status import fit_to_maximum
from rolegend_desktop.model.commands import (
    KeepEncounter,
    KeepNote,
    KeepRoll,
    Rename,
    RollDice,
    SetOptions,
)
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.events import DiceRolled, Noted, NoteKept
from rolegend_desktop.model.options import PRESET_NAMES
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.table import Encounter, Note, SavedRoll
from rolegend_desktop.model.vocabulary import MAX_CREATURES

_LONGEST_NOTE = 20_000

Named = TypeVar("Named", bound=Encounter | SavedRoll)


def roll_dice(scene: Scene, command: RollDice) -> None:
    critical = scene.options.critical if command.critical else None
    rolls = roll_parts(scene.dice, split_parts(command.notation), critical)
    total = sum(roll.total for roll in rolls)
    scene.report(DiceRolled(Rule.FREE_ROLL, None, rolls, total, command.name, command.critical))


def set_options(scene: Scene, command: SetOptions) -> None:
    scene.update_table(options=command.options)
    name = PRESET_NAMES[command.options.preset]
    scene.report(Noted(Rule.BOOKKEEPING, None, f"Table rules changed ({name})"))
    for who in list(scene.creatures):
        scene.put(completed(scene[who], command.options.edition))
        fit_to_maximum(scene, who)


def rename(scene: Scene, command: Rename) -> None:
    scene.update_table(name=clean_name(command.name, "A campaign"))
    scene.report(Noted(Rule.BOOKKEEPING, None, f"The campaign is now {scene.table.name}"))


def _keep(
    scene: Scene, kept: tuple[Named, ...], name: str, new: Named | None, noun: str
) -> tuple[Named, ...]:
    key = name.strip().casefold()
    others = tuple(item for item in kept if item.name.casefold() != key)
    if new is None:
        if others == kept:
            raise Refused(f"There is no {noun} named {name}.")
        scene.report(Noted(Rule.BOOKKEEPING, None, f"Deleted the {noun} {name}"))
        return others
    new = replace(new, name=clean_name(new.name, f"The {noun}"))
    if any(item.name.casefold() == new.name.casefold() for item in others):
        raise Refused(f"Another {noun} is already named {new.name}.")
    scene.report(Noted(Rule.BOOKKEEPING, None, f"Saved the {noun} {new.name}"))
    return tuple(sorted((*others, new), key=lambda item: item.name.casefold()))


def keep_encounter(scene: Scene, command: KeepEncounter) -> None:
    for squad in command.encounter.squads if command.encounter else ():
        in_range(squad.count, "The number of creatures", 1, MAX_CREATURES)
        check_sheet(squad.creature)
    kept = _keep(scene, scene.table.encounters, command.name, command.encounter, "encounter")
    played = tuple(name for name in scene.table.played if name != command.name)
    scene.update_table(encounters=kept, played=played)
    if command.encounter and command.encounter.name != command.name:
        follow = {
            number: replace(note, about=clean_name(command.encounter.name, "The encounter"))
            for number, note in scene.table.notes.items()
            if note.about and not note.creature and note.about == command.name
        }
        scene.update_table(notes=scene.table.notes | follow)


def keep_roll(scene: Scene, command: KeepRoll) -> None:
    roll = None
    if command.notation is not None:
        parse(command.notation)
        roll = SavedRoll(command.name, command.notation)
    scene.update_table(
        saved_rolls=_keep(scene, scene.table.saved_rolls, command.name, roll, "roll")
    )


def keep_note(scene: Scene, command: KeepNote) -> None:
    notes, number = dict(scene.table.notes), command.number
    if number is not None and number not in notes:
        raise Refused("That note is no longer there.")
    if number is not None and command.text is None:
        scene.report(NoteKept(Rule.BOOKKEEPING, None, "", notes.pop(number).about))
    else:
        text = (command.text or "").strip()
        in_range(len(text), "The number of characters in a note", 1, _LONGEST_NOTE)
        about = scene[command.creature].name if command.creature else command.encounter
        note = Note(text, command.creature, about, command.secret, scene.table.clock)
        if number is not None:
            note = replace(notes[number], text=text, secret=command.secret)
        notes[max(notes, default=0) + 1 if number is None else number] = note
        scene.report(NoteKept(Rule.BOOKKEEPING, None, text, note.about, note.secret))
    scene.update_table(notes=notes)
