"""Conditions and other effects, concentration, and saves that deal no damage."""

import re

from msgspec.structs import replace

from rolegend_desktop.commandbar import amounts
from rolegend_desktop.commandbar.cursor import Cursor, spell_out
from rolegend_desktop.commandbar.intent import Click, Intent, for_each
from rolegend_desktop.commandbar.saves import ABILITY_WORDS, SaveWords, difficulty, magic_detail
from rolegend_desktop.content.casting import concentration_on, starts_anew
from rolegend_desktop.content.named_effects import KNOWN_EFFECTS
from rolegend_desktop.keystone.effects import with_usual_length
from rolegend_desktop.model.abilities import Defence
from rolegend_desktop.model.commands import Batch, Concentrate, SavingThrow, SetCondition, Targets
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.effects import OWN_TURN, SaveEnds, Traits, Until
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.vocabulary import CONDITIONS, Ability

EFFECTS = (*CONDITIONS, *KNOWN_EFFECTS)
_MAGIC = ("magical", "nonmagical")
_CLAUSES = ("until", "for", "by", "save", "ac", "resists", "bonus", "ongoing")
_SMALL_WORDS = ("a", "and", "from", "of", "the", "to", "with")


def _titled(name: str) -> str:
    """What is typed all in lower case gets the capitals of a spell's name."""
    if not name.islower():
        return name
    return re.sub(
        r"\S+", lambda w: w[0] if w.start() and w[0] in _SMALL_WORDS else w[0].capitalize(), name
    )


def custom(cursor: Cursor, targets: Targets) -> Intent:
    def at_clause() -> bool:
        return (
            cursor.token.text in (*_CLAUSES, *_MAGIC, "legendary", "secret")
            or cursor.token.kind == "number"
        )

    name = cursor.text(at_clause) or cursor.expected("the effect’s name")
    return condition(cursor, targets, _titled(name))


def condition(cursor: Cursor, targets: Targets, name: str) -> Intent:
    command = SetCondition(targets, name)
    traits = known = KNOWN_EFFECTS.get(name, Traits())
    until = slice(0)  # The marks of that clause.
    while True:
        first = len(cursor.marks)
        if cursor.token.kind == "number":
            word: str | None = "for"
        else:
            word = cursor.word([*_CLAUSES, *ABILITY_WORDS])
        if word is None:
            break
        if word == "for":
            command = replace(command, rounds=amounts.rounds(cursor))
        elif word == "by":
            command = replace(command, caster=cursor.creature("who concentrates on it"))
        elif word == "until":
            command, until = replace(command, until=_until(cursor)), slice(first, len(cursor.marks))
        elif word == "save" or word in ABILITY_WORDS:
            command = replace(command, save_ends=_save_ends(cursor, ABILITY_WORDS.get(word)))
        else:
            traits = _trait(cursor, word, traits)
    command = replace(command, traits=None if traits is known else traits)
    click = _until_click(cursor, command.until, until)
    return Intent(with_usual_length(command, cursor.table), click=click)


def cast(cursor: Cursor, targets: Targets, name: str) -> Intent:
    """A known spell is a new one for its caster; anything else joins what it concentrates on."""
    intent = condition(cursor, targets, name)
    effect = intent.action
    if isinstance(effect, SetCondition) and effect.caster and name in KNOWN_EFFECTS:
        caster = cursor.table.creatures[effect.caster]
        if starts_anew(casting := _concentration(cursor, caster.id, name), cursor.table):
            return Intent(Batch(f"{caster.name}’s {name}", (casting, effect)), click=intent.click)
    return intent


def _until(cursor: Cursor) -> Until:
    if cursor.literal("its"):
        cursor.literal("own")
        who = OWN_TURN
    else:
        who = cursor.creature("whose turn ends it")
    turn = cursor.word(["end", "start"])
    if turn is None:
        turn = cursor.choose(["end", "start"])
        cursor.imply("word", turn)
    return Until(who, "end" if turn == "end" else "start")


def _save_ends(cursor: Cursor, ability: Ability | None) -> SaveEnds:
    if ability is None:
        cursor.word(["ends"])
        ability = ABILITY_WORDS[cursor.need(ABILITY_WORDS)]
        return SaveEnds(ability, difficulty(cursor))
    save = SaveEnds(ability, difficulty(cursor))
    if not cursor.word(["ends"]):
        cursor.expected("ends, if a save ends it; for a save against it, put the save first")
    return save


def _trait(cursor: Cursor, word: str, traits: Traits) -> Traits:
    if word == "ac":
        return replace(traits, ac_bonus=cursor.need_number("the bonus to AC", signed=True))
    if word == "ongoing":
        return replace(traits, ongoing=amounts.amount(cursor, _CLAUSES))
    if word == "bonus":
        return replace(traits, d20_bonus=amounts.bonus(cursor))
    kinds = [amounts.damage_type(cursor) or cursor.expected("a damage type")]
    while not cursor.matching(_CLAUSES) and (kind := amounts.damage_type(cursor)):
        kinds.append(kind)
    return replace(traits, resistances=(*traits.resistances, *map(Defence, kinds)))


def _until_click(cursor: Cursor, until: Until | None, clause: slice) -> Click | None:
    marks, spelt = cursor.marks, cursor.context.roster.spelt

    def write(_: str, creature: Creature) -> str:
        turn = "start" if until == Until(creature.id, "end") else "end"
        others = spell_out([*marks[: clause.start or 0], *marks[clause.stop :]])
        return f"{others} until {spelt(creature.name)} {turn}"

    again = "Click the same row again to swap the start and the end of that turn"
    hint = again if until else "Click whose next turn ends it"
    return Click(hint, write) if cursor.table.combat else None


def end_effect(cursor: Cursor, targets: Targets) -> Intent:
    """What follows a minus. What somebody has is looked for first."""
    creatures = [cursor.table.creatures[who] for who in targets]
    held = {effect.name: None for creature in creatures for effect in creature.effects}
    held.update(dict.fromkeys(name for c in creatures if c.knocked_out for name in c.conditions))
    name = cursor.phrase(held, ["concentrate"])
    if name is None and cursor.word(["concentrate"]):
        return _end_concentration(cursor, targets)
    name = name or cursor.phrase(EFFECTS) or cursor.expected("an amount, or a condition to end")
    return Intent(SetCondition(targets, remove=name))


def _end_concentration(cursor: Cursor, targets: Targets) -> Intent:
    cursor.finish()
    busy = tuple(who for who in targets if cursor.table.creatures[who].concentrating)
    if not busy:
        raise Refused("There is no concentration to end.")
    return for_each(busy, "Concentration", lambda who: Concentrate(who, None))


def concentrate(cursor: Cursor, targets: Targets) -> Intent:
    if cursor.literal("off", "end", "ends"):
        return _end_concentration(cursor, targets)
    cursor.literal("on")
    if cursor.token.text == "save" or cursor.token.kind == "number":
        cursor.fail("To answer a Concentration save, type save and its total.")
    quoted = cursor.token.kind == "quoted"
    typed = cursor.text(lambda: cursor.token.text == "secret")
    if not typed:
        cursor.expected("the spell, or off")
    from rolegend_desktop.commandbar.books import concentration_spell

    spell = typed if quoted else concentration_spell(cursor, typed) or _titled(typed)
    return for_each(targets, "Concentration", lambda who: _concentration(cursor, who, spell))


def _concentration(cursor: Cursor, who: str, spell: str) -> Concentrate:
    return concentration_on(who, spell, cursor.table.options.edition)


def saving_throw(cursor: Cursor, targets: Targets, ability: Ability) -> Intent:
    dc = difficulty(cursor)
    save, words = SaveWords(targets, ability, dc), ["rolled", "legendary", "or", *_MAGIC]
    magic = None
    failure = Intent(SetCondition())
    while failure.action == SetCondition():
        if save.called(cursor, [*words, "secret"]):
            continue
        word = cursor.word(words)
        if word is None:
            break
        if word in _MAGIC:
            magic = word
        elif word == "rolled":
            save.rolled(cursor)
        elif word == "legendary":
            save.resist(cursor)
        elif name := cursor.phrase(EFFECTS, ["effect"]):
            failure = condition(cursor, (), name)
        else:
            cursor.word(["effect"]) or cursor.expected("the condition that a failure brings")
            failure = custom(cursor, ())
    effect = failure.action
    on_failure = effect if isinstance(effect, SetCondition) and effect.add else None
    while word := cursor.word(["legendary", *_MAGIC]):
        if word == "legendary":
            save.resist(cursor)
        else:
            magic = word
    command = SavingThrow(
        targets, ability, dc, save.totals, save.legendary, on_failure, magical=magic == "magical"
    )
    details = [] if magic else magic_detail(cursor.context, command, replace(command, magical=True))
    return Intent(command, details=details, click=failure.click)
