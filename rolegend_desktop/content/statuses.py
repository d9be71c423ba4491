"""How much of each ability Keystone plays. Every status is worked out from its definition."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from rolegend_desktop.content import spellbook
from rolegend_desktop.content.catalogue import listings
from rolegend_desktop.content.heroes.statuses import statuses as feature_statuses
from rolegend_desktop.content.reader.blocks import read_block
from rolegend_desktop.content.spellbook import Status
from rolegend_desktop.model.statblock import SECTION_TITLES, StatBlock
from rolegend_desktop.model.vocabulary import Edition

Kind = Literal["monster", "spell", "feature"]


class Row(NamedTuple):
    owner: str  # A monster or a class; a spell has none.
    name: str
    kind: Kind
    status: Status


def of_the_srd(edition: Edition) -> list[Row]:
    monsters = of_monsters(listing.block for listing in listings(edition))
    return [*monsters, *_spells(edition), *_features(edition)]


def of_monsters(blocks: Iterable[StatBlock]) -> Iterator[Row]:
    for block in blocks:
        for entry in read_block(block).entries:
            if entry.name or entry.abilities:  # A preamble is no ability.
                name = entry.name or SECTION_TITLES[entry.entry.section]
                yield Row(block.name, name, "monster", entry.status)


def _features(edition: Edition) -> Iterator[Row]:
    for entry, status in feature_statuses(edition):
        yield Row(entry.owner.title(), entry.name, "feature", status)


def _spells(edition: Edition) -> Iterator[Row]:
    for name, status in spellbook.statuses(edition).items():
        yield Row("", name, "spell", status)
