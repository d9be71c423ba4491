"""What the bar says of a creature that it is asked about."""

from collections.abc import Collection
from contextlib import suppress
from itertools import islice

from rolegend_desktop.commandbar.repertoire import scene_of
from rolegend_desktop.commandbar.tagging import Line
from rolegend_desktop.commandbar.terms import Unreadable
from rolegend_desktop.commandbar.things import stem
from rolegend_desktop.commandbar.tokens import pieces
from rolegend_desktop.commandbar.vocabulary import ASKING
from rolegend_desktop.commandbar.words import WORDS
from rolegend_desktop.keystone import armour_class, maximum
from rolegend_desktop.keystone.noticing import passive_score
from rolegend_desktop.model.commands import Targets
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.effects import Effect
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.treasure import coins_text
from rolegend_desktop.model.vocabulary import SKILLS, Status
from rolegend_desktop.wording.phrases import lasts_text, rounds_text

_MOST_TOLD, _MOST_LISTED, _MOST_WORDS = 4, 12, 24
_OF_TURNS = frozenset({"turn", "up", "next", "round", "go", "order", "initiative"})
_OF_THE_PURSE = frozenset({"gold", "gp", "money", "coin", "coins", "purse"})
_OF_NO_COUNTER = frozenset(map(stem, ("hit", "points", "of", "on", "the", "level", "spell", "d")))


def told(table: Table, who: Targets) -> str:
    said = []
    for each in map(table.creatures.__getitem__, who[:_MOST_TOLD]):
        hp = "dead" if each.dead else f"{each.hp} of {maximum(each, table.options)} HP"
        effects = (effect.title for effect in each.effects if not effect.is_marker)
        if each.status is Status.DYING:
            hp += f", death saves {each.successes} made and {each.failures} failed"
        said.append(f"{each.name}: {', '.join((hp, f'AC {armour_class(each)}', *effects))}.")
    return " ".join(said) + f" And {len(who) - _MOST_TOLD} more." * (len(who) > _MOST_TOLD)


def counters(creature: Creature, words: Collection[str]) -> str:
    """What is left of those that the words name. Empty if they name none."""
    stems = {stem(word) for word in words} - _OF_NO_COUNTER
    named = (
        c for c in creature.counters if stems & {stem(w) for w in pieces(c.name) if w.isalpha()}
    )
    left = ", ".join(f"{each.name} {each.left} of {each.maximum}" for each in named)
    if not left and "slot" in stems:
        return f"{creature.name} has no spell slots."
    return left and f"{creature.name}: {left}."


def passives(table: Table, who: Targets, skill: str) -> str:
    view, creatures = scene_of(table), map(table.creatures.__getitem__, who[:_MOST_LISTED])
    scores = ", ".join(f"{each.name} {passive_score(view, each, skill)}" for each in creatures)
    return f"Passive {skill.title()}: {scores}"


def turns(table: Table) -> str:
    if not (table.combat and table.acting):
        return "No fight has started."
    order = table.combat.order
    place = order.index(table.acting.id)
    coming = map(table.creatures.__getitem__, (*order[place + 1 :], *order[:place]))
    names = [each.name for each in coming if not each.dead][:_MOST_TOLD]
    then = f" Next: {', '.join(names)}." * bool(names)
    return f"It is {table.acting.name}’s turn, in round {table.combat.round}.{then}"


def _concentrating(table: Table) -> str:
    busy = [f"{c.name} on {c.concentrating}" for c in table.creatures.values() if c.concentrating]
    return f"Concentrating: {', '.join(busy[:_MOST_LISTED]) or 'nobody'}."


def _under(table: Table, who: Targets, words: Collection[str]) -> str:
    """Who has the effect or the condition that the words name, and for how long."""
    stems = {stem(word) for word in words} - _OF_NO_COUNTER

    def name_of(whose: str) -> str:
        return table.creatures[whose].name if whose in table.creatures else "another"

    def how_long(effect: Effect) -> tuple[str, str]:
        caster = table.creatures.get(effect.caster or "")
        end = caster.concentrating_until if caster else None
        rounds = table.rounds_until(end) if end else 0
        return lasts_text(effect, name_of), f"{rounds_text(rounds)} at most" * bool(rounds)

    found = (
        f"{creature.name}: {', '.join(filter(None, (effect.title, *how_long(effect))))}."
        for creature in map(table.creatures.__getitem__, who or table.creatures)
        for effect in creature.effects
        if stems & {stem(word) for word in (*pieces(effect.name), *effect.conditions)}
    )
    return " ".join(islice(found, _MOST_TOLD))


def asked_about(line: Line) -> str:
    """The figures that a question asks for, of the last one that it names."""
    table, who = line.context.table, _last_named(line)
    words = [token.text for token in line.tokens[:_MOST_WORDS]]
    if "passive" in words or "passives" in words:
        skill = next((each for each in SKILLS if each.split()[0] in words), "perception")
        return passives(table, who or tuple(each.id for each in table.party), skill) + "."
    if not who and not _OF_THE_PURSE.isdisjoint(words):
        return f"The purse holds {coins_text(table.purse) or 'nothing'}."
    if any(word.startswith("conc") for word in words):
        return _concentrating(table)
    if "dc" in words and who and (casting := table.creatures[who[0]].casting):
        return f"{table.creatures[who[0]].name}: spell save DC {casting.dc}."
    if found := _under(table, who, words):
        return found
    if not who and not _OF_TURNS.isdisjoint(words):
        return turns(table)
    among = (who or tuple(each.id for each in table.party if each.counters))[:_MOST_LISTED]
    left = filter(None, (counters(table.creatures[each], words) for each in among))
    return " ".join(islice(left, _MOST_TOLD)) or told(table, who)


def _last_named(line: Line) -> Targets:
    tokens = line.tokens[:_MOST_WORDS]

    def reserved(at: int) -> bool:
        return tokens[at].text in WORDS or tokens[at].text in ASKING or len(tokens[at].text) < 2

    for at in reversed(range(len(tokens))):
        with suppress(Unreadable):
            found = line.context.roster.find(line.text, tokens, at, reserved)
            if len(found) == 1:
                return found[0].who
    return ()
