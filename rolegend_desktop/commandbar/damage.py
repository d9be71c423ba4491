"""Damage, healing and temporary hit points."""

from msgspec.structs import replace

from rolegend_desktop.commandbar import amounts
from rolegend_desktop.commandbar.cursor import Cursor, spell_out
from rolegend_desktop.commandbar.intent import Answer, Click, Context, Detail, Intent
from rolegend_desktop.commandbar.saves import ABILITY_WORDS, SaveWords, magic_detail
from rolegend_desktop.model.abilities import Part, Save
from rolegend_desktop.model.commands import Damage, GiveTempHp, Heal, Targets
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.vocabulary import DAMAGE_TYPES, TAGS, CreatureId, Tag

_REACHES = ("melee", "ranged", "other")
_DISTANCES = ("near", "far")
_MATERIALS = (*TAGS, "nonmagical")
_SAVES = ("half", "none")
_WORDS = (*_REACHES, *_DISTANCES, *_MATERIALS, *_SAVES, "critical", "ko", "dc", "by", "secret")
_EXCLUSIVE = (_REACHES, _DISTANCES, _SAVES, ("magical", "nonmagical"), tuple(ABILITY_WORDS))


def heal(cursor: Cursor, targets: Targets) -> Intent:
    part = amounts.plain_amount(cursor)
    healer = cursor.table.creatures[cursor.creature("who heals")] if cursor.literal("by") else None
    return Intent(Heal(targets, part.amount, part.roll, name=f"by {healer.name}" if healer else ""))


def temp(cursor: Cursor, targets: Targets) -> Intent:
    cursor.word(["hp"])
    part = amounts.plain_amount(cursor)
    return Intent(GiveTempHp(targets, part.amount, part.roll, bool(cursor.word(["replace"]))))


def note(cursor: Cursor, said: set[str], word: str) -> None:
    """Add the word just read, unless it contradicts an earlier one."""
    for family in _EXCLUSIVE:
        if word in family and (earlier := said.intersection(family) - {word}):
            cursor.at -= 1
            cursor.fail(f"It can’t be both {earlier.pop()} and {word}.")
    said.add(word)


def tagged(parts: tuple[Part, ...], *tags: Tag) -> tuple[Part, ...]:
    return tuple(replace(part, tags=tuple(dict.fromkeys(part.tags + tags))) for part in parts)


def distance(said: set[str]) -> bool | None:
    return None if said.isdisjoint(_DISTANCES) else "near" in said


def damage(cursor: Cursor, targets: Targets) -> Intent:
    parts = amounts.amount(cursor, _WORDS)
    said: set[str] = set()
    save, attacker = SaveWords(targets), None
    listed = slice(0)  # The marks that name who saved.
    while True:
        words = [*_WORDS, *ABILITY_WORDS]
        words += ["rolled", "legendary"] if save.dc is not None else []
        words += DAMAGE_TYPES if parts[0].type is None else ()
        if save.called(cursor, words):
            continue
        word = cursor.word(words)
        if word is None:
            break
        note(cursor, said, word)
        if kind := next((kind for kind in DAMAGE_TYPES if kind == word), None):
            parts = tuple(replace(part, type=kind) for part in parts)
        elif word in ABILITY_WORDS:
            save.ability = ABILITY_WORDS[word]
            cursor.literal("save")
            save.dc = cursor.number() or save.dc
        elif word == "dc":
            save.dc = cursor.need_number("the DC")
        elif word in _SAVES:
            save.on_success, first = "half" if word == "half" else "none", len(cursor.marks)
            _who_saved(cursor, save, words)
            listed = slice(first, len(cursor.marks))
        elif word == "rolled":
            save.rolled(cursor)
        elif word == "legendary":
            save.resist(cursor)
        elif word == "by":
            attacker = cursor.creature("who deals it")
    cursor.secret |= "secret" in said
    if len(targets) > 1 and save.dc is None:
        cursor.click = _saved_click(cursor, save, listed)
    command = _command(cursor, tagged(parts, *(t for t in TAGS if t in said)), said, save, attacker)
    return Intent(command, details=_details(cursor.context, command, said), click=cursor.click)


def _who_saved(cursor: Cursor, save: SaveWords, rivals: list[str]) -> None:
    while True:
        at, marks = cursor.at, len(cursor.marks)
        named = cursor.named([*rivals, "and"], save.targets)
        if named and cursor.token.kind == "number" and save.dc is not None:
            cursor.at, cursor.marks[marks:] = at, []  # A name with a total, not one who saved.
            return
        if named:
            save.saved += named
        elif not (save.saved and cursor.word(["and"])):
            if cursor.done:
                cursor.offer_names(save.targets)
            return


def _command(
    cursor: Cursor,
    parts: tuple[Part, ...],
    said: set[str],
    words: SaveWords,
    attacker: CreatureId | None,
) -> Damage:
    save, saved = None, words.saved or None
    if words.on_success or words.ability or words.dc is not None:
        save = Save(words.ability, words.dc, words.on_success or "half")
        if not saved and words.dc is None:
            if not words.on_success:
                cursor.expected("the DC, as in dc 15, or half and who saved")
            if len(words.targets) > 1:
                cursor.expected("who saved, or all")
            saved = words.targets
        elif not saved and not words.ability and len(words.totals) < len(words.targets):
            cursor.expected("the save’s ability, such as dex")
    melee = "melee" in said or ("ko" in said and said.isdisjoint(_REACHES))
    return Damage(
        words.targets,
        parts,
        "critical" in said,
        "melee" if melee else "ranged" if "ranged" in said else None,
        distance(said),
        "ko" in said,
        save,
        saved and tuple(dict.fromkeys(saved)),
        totals=words.totals,
        legendary=words.legendary,
        attacker=attacker,
    )


def _details(context: Context, command: Damage, said: set[str]) -> list[Detail]:
    quirks = [context.quirks[who] for who in command.targets if who in context.quirks]
    open_ended = quirks and not ("other" in said or command.attack)
    details = []
    if open_ended and command.save is None and len(command.targets) == 1:
        answers = [
            Answer("melee", "A melee attack", replace(command, attack="melee")),
            Answer("ranged", "A ranged attack", replace(command, attack="ranged")),
            Answer("other", "Not an attack", command),
        ]
        details.append(Detail("How did the hit arrive?", answers))
    if open_ended and command.save and command.save.ability is None:
        dexterity, strength = (
            replace(command.save, ability="dex"),
            replace(command.save, ability="str"),
        )
        answers = [
            Answer("dex", "A Dexterity save", replace(command, save=dexterity)),
            Answer("str", "A Strength save", replace(command, save=strength)),
            Answer("other", "Any other ability", command),
        ]
        details.append(Detail("Which ability was the save?", answers, telling=answers[0]))
    if command.save and command.saved is None and said.isdisjoint(("magical", "nonmagical")):
        magical = replace(command, parts=tagged(command.parts, "magical"))
        details += magic_detail(context, command, magical)
    if said.isdisjoint(_MATERIALS) and any(quirk.exceptions for quirk in quirks):
        answers = [
            *(
                Answer(tag, tag.capitalize(), replace(command, parts=tagged(command.parts, tag)))
                for tag in TAGS
            ),
            Answer("nonmagical", "An ordinary weapon", command),
        ]
        everything = Answer("", "", replace(command, parts=tagged(command.parts, *TAGS)))
        details.append(Detail("What dealt it?", answers, telling=everything))
    return details


def _saved_click(cursor: Cursor, save: SaveWords, listed: slice) -> Click:
    marks, creatures, spelt = cursor.marks, cursor.table.creatures, cursor.context.roster.spelt

    def write(_: str, creature: Creature) -> str | None:
        if creature.id not in save.targets:
            return None
        saved = [who for who in save.saved if who != creature.id]
        saved += [] if creature.id in save.saved else [creature.id]
        start, stop = (listed.start - 1, listed.stop) if save.on_success else (len(marks),) * 2
        names = [spelt(creatures[who].name) for who in saved]
        clause = [save.on_success or "half", *names] if names else []
        return " ".join([spell_out(marks[:start]), *clause, spell_out(marks[stop:])]).strip()

    return Click("Click those who saved", write)
