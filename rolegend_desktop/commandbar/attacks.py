"""Attacks: one of a creature's own, or a bonus and damage typed on the spot."""

from msgspec.structs import replace

from rolegend_desktop import keystone
from rolegend_desktop.campaign.attack_commands import attack_command, cleave_command
from rolegend_desktop.commandbar import amounts
from rolegend_desktop.commandbar.cursor import Cursor
from rolegend_desktop.commandbar.damage import distance, note, tagged
from rolegend_desktop.commandbar.intent import Answer, Detail, Intent
from rolegend_desktop.content.named_effects import KNOWN_EFFECTS
from rolegend_desktop.model.abilities import REACTION, Attack, Extra
from rolegend_desktop.model.commands import (
    AnyCommand,
    Batch,
    MakeAttack,
    SetCondition,
    Spend,
    Targets,
)
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.effects import Until
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import COVER, TAGS

_WORDS = ("advantage", "disadvantage", "melee", "ranged", "near", "far", "ko", "natural", "for")
_LATER_WORDS = ("shield", "cover", "cleave", "secret", *TAGS)


def attacks(cursor: Cursor, attackers: Targets) -> Intent:
    target = cursor.creature("the target")
    if len(attackers) > 1:
        raise Refused("One creature attacks at a time.")
    attacker = cursor.table.creatures[attackers[0]]
    attack = _attack(cursor, attacker)
    extras = {extra.when: extra for extra in attack.extras}
    words = (*_WORDS, *_LATER_WORDS)
    said: set[str] = set()
    chosen: list[Extra] = []
    natural = total = None
    cover = 0
    while True:
        if extra := cursor.phrase(extras, words):
            chosen.append(extras.pop(extra))
        elif (cursor.token.text, cursor.ahead(1).text) == ("d", "20"):
            cursor.take("word", count=2)
            natural = cursor.need_number("the face of the d20")
        elif word := cursor.word(words):
            note(cursor, said, word)
            if word == "natural":
                natural = cursor.need_number("the face of the d20")
            elif word == "for":
                total = amounts.amount(cursor, words)
            elif word == "cover":
                cover = cursor.number() or COVER["half"]
        elif cursor.token.kind == "number":
            cursor.fail("Type nat before the face of the d20, or for before the damage.")
        else:
            break
    cursor.secret |= "secret" in said
    if "cleave" in said and not (attack.mastery == "cleave" and attack.parts and not chosen):
        raise Refused(f"{attack.name} can’t Cleave like that.")
    command = (
        cleave_command(attacker.id, attack, target)
        if "cleave" in said
        else attack_command(attacker.id, attack, target, chosen)
    )
    parts = command.parts
    if total and parts:
        if len(parts) > 1 and total[0].type is None:
            raise Refused(f"{attack.name} deals several types. Give each: for 7 slashing + 3 fire.")
        total = tuple(replace(p, type=p.type or parts[0].type, tags=parts[0].tags) for p in total)
    command = replace(
        command,
        parts=tagged(total or parts, *(tag for tag in TAGS if tag in said)),
        attack="melee" if "melee" in said else "ranged" if "ranged" in said else command.attack,
        within_5_ft=distance(said),
        knock_out="ko" in said,
        advantage="advantage" in said,
        disadvantage="disadvantage" in said,
        natural=natural,
        ac_bonus=cover,
    )
    if "shield" in said:
        reaction, command = shielded(cursor.table, command)
        return Intent(Batch("Attack", (*reaction, command)) if reaction else command)
    unsure = attack.either_reach and said.isdisjoint(("melee", "ranged", "ko"))
    return Intent(command, details=[_thrown(command)] if unsure else [])


def _attack(cursor: Cursor, attacker: Creature) -> Attack:
    if cursor.token.text in ("+", "-"):
        bonus = cursor.need_number("the attack bonus", signed=True)
        return Attack("", bonus, amounts.amount(cursor, _WORDS))
    known = {attack.name: attack for attack in attacker.attacks}
    if not known:
        cursor.expected(f"a bonus and damage, as in +4 1d6+2, since {attacker.name} has no attacks")
    cursor.literal("with")
    name = cursor.phrase(known, (*_WORDS, *_LATER_WORDS))
    if name is None:
        name = cursor.choose(list(known))
        cursor.imply("word", name)
    return known[name]


def shielded(table: Table, attack: MakeAttack) -> tuple[list[AnyCommand], MakeAttack]:
    """The target’s reaction, and the attack as it then stands."""
    target = table.creatures[attack.target]
    if not keystone.can_act(target):
        raise Refused(f"{target.name} can’t react.")
    if not table.combat:  # Without turns there is nothing for it to last until.
        bonus = KNOWN_EFFECTS["Shield"].ac_bonus
        return [], replace(attack, ac_bonus=attack.ac_bonus + bonus)
    cost = [Spend(target.id, REACTION.name)] if target.counter(REACTION.name) else []
    spell = SetCondition((target.id,), "Shield", until=Until(target.id, "start"))
    return [*cost, spell], attack


def attack_in(command: AnyCommand | None) -> MakeAttack | None:
    last = command.commands[-1] if isinstance(command, Batch) else command
    return last if isinstance(last, MakeAttack) else None


def _thrown(command: MakeAttack) -> Detail:
    return Detail(
        "In melee, or at range?",
        [
            Answer("melee", "In melee", replace(command, attack="melee")),
            Answer("ranged", "At range", replace(command, attack="ranged")),
        ],
    )


def same_roll(rolled: MakeAttack, typed: MakeAttack) -> bool:
    """Whether the two differ only in what may be decided after the dice are down."""
    return replace(typed, ac_bonus=rolled.ac_bonus, knock_out=rolled.knock_out) == rolled
