"""What the bar says of a creature that it is asked about."""

from contextlib import suppress

from rolegend_desktop.commandbar.tagging import Line
from rolegend_desktop.commandbar.terms import Unreadable
from rolegend_desktop.commandbar.vocabulary import ASKING
from rolegend_desktop.commandbar.words import WORDS
from rolegend_desktop.keystone import armour_class, maximum
from rolegend_desktop.model.commands import Targets
from rolegend_desktop.model.table import Table

_MOST_TOLD, _MOST_WORDS = 4, 24


def told(table: Table, who: Targets) -> str:
    said = []
    for each in map(table.creatures.__getitem__, who[:_MOST_TOLD]):
        hp = "dead" if each.dead else f"{each.hp} of {maximum(each, table.options)} HP"
        effects = (effect.title for effect in each.effects if not effect.is_marker)
        said.append(f"{each.name}: {', '.join((hp, f'AC {armour_class(each)}', *effects))}.")
    return " ".join(said) + f" And {len(who) - _MOST_TOLD} more." * (len(who) > _MOST_TOLD)


def asked_about(line: Line) -> str:
    """The figures of the last one that a question names."""
    tokens, table = line.tokens[:_MOST_WORDS], line.context.table

    def reserved(at: int) -> bool:
        return tokens[at].text in WORDS or tokens[at].text in ASKING or len(tokens[at].text) < 2

    for at in reversed(range(len(tokens))):
        with suppress(Unreadable):
            found = line.context.roster.find(line.text, tokens, at, reserved)
            if len(found) == 1:
                return told(table, found[0].who)
    asks_whose = table.acting and any(token.text in ("turn", "up") for token in tokens)
    return f"It is {table.acting.name}’s turn." if table.acting and asks_whose else ""
