"""Every monster of both SRDs, and homebrew beside them. Nothing is read until it is asked for."""

import re
from collections.abc import Callable, Iterable
from functools import cache, partial
from operator import itemgetter
from typing import NamedTuple

from rolegend_desktop.content.challenge import RATINGS, rank_of, rating_of
from rolegend_desktop.content.names import Match as Match
from rolegend_desktop.content.names import rank_names
from rolegend_desktop.content.srd import files, monsters_2014, monsters_2024
from rolegend_desktop.model.statblock import StatBlock
from rolegend_desktop.model.vocabulary import Edition

HOMEBREW = "Homebrew"
SIZES = ("Tiny", "Small", "Medium", "Large", "Huge", "Gargantuan")
TYPES = (
    "Aberration", "Beast", "Celestial", "Construct", "Dragon", "Elemental", "Fey", "Fiend",
    "Giant", "Humanoid", "Monstrosity", "Ooze", "Plant", "Undead",
)  # fmt: skip

# SRD 5.1's package has a block for each form; this one answers to the plain name.
_FIGHTING_FORM = re.compile(r", (?:Hybrid|Vampire) Form$")


class Listing(NamedTuple):
    name: str
    edition: Edition
    source: str  # "SRD 5.2.1", "SRD 5.1" or HOMEBREW.
    cr: str
    type: str
    size: str
    read: Callable[[], StatBlock]
    match: Match = Match.EXACT

    @property
    def block(self) -> StatBlock:
        return self.read()


class Filters(NamedTuple):
    lowest_cr: str = ""
    highest_cr: str = ""
    type: str = ""
    size: str = ""
    source: str = ""

    def admit(self, listing: Listing) -> bool:
        highest = rank_of(self.highest_cr) if self.highest_cr else len(RATINGS)
        return (
            rank_of(self.lowest_cr) <= rank_of(listing.cr) <= highest
            and self.type.lower() in listing.type.partition("(")[0].lower()
            and self.size.lower() in listing.size.lower()
            and self.source in ("", listing.source)
        )


_EVERYTHING = Filters()
_LOOSE_TIER = 4  # After exact and prefix matches of both editions.


@cache
def listings(edition: Edition) -> tuple[Listing, ...]:
    found = (
        map(_listing_2024, files.records_2024("creatures"))
        if edition == "2024"
        else map(_listing_2014, files.records_2014("Monsters"))
    )
    return tuple(sorted(found, key=lambda listing: listing.name))


def warm_up() -> None:
    """Read the index and load the spelling library, so that the first keystroke needn't."""
    search("mispelt")


def search(
    text: str,
    edition: Edition = "2024",
    filters: Filters = _EVERYTHING,
    homebrew: Iterable[StatBlock] = (),
) -> list[Listing]:
    """Best first, then weakest first. The other edition comes last, unless misspelt."""
    return [listing for _, listing in _ranked(text, edition, filters, homebrew)]


def candidates(text: str, edition: Edition, homebrew: Iterable[StatBlock] = ()) -> list[Listing]:
    """Only those that match as well as the best does, and one of each name."""
    ranked = _ranked(text, edition, _EVERYTHING, homebrew)
    best: dict[str, Listing] = {}
    for tier, listing in ranked:
        if tier == ranked[0][0]:
            best.setdefault(listing.name.casefold(), listing)
    return list(best.values())


def _ranked(
    text: str, edition: Edition, filters: Filters, homebrew: Iterable[StatBlock]
) -> list[tuple[int, Listing]]:
    books, mine = _by_name(), {block.name: block for block in homebrew}
    found: dict[tuple[str, str], tuple[tuple[int, int, bool, int, str], Listing]] = {}
    by_strength = bool(text.strip())
    for name, (match, order) in rank_names(text, [*mine, *books]).items():
        own = [_homebrew_listing(mine[name])] if name in mine else []
        for listing in (*own, *books.get(name, ())):
            if filters == _EVERYTHING or filters.admit(listing):
                foreign = listing.edition != edition and listing.source != HOMEBREW
                tier = _LOOSE_TIER if match is Match.LOOSE else 2 * foreign + match
                strength = rank_of(listing.cr) if by_strength and listing.source != HOMEBREW else -1
                key = tier, order, foreign, strength, listing.name.casefold()
                known = found.get((listing.name, listing.source))
                if known is None or key < known[0]:
                    found[listing.name, listing.source] = key, listing._replace(match=match)
    return [(key[0], listing) for key, listing in sorted(found.values(), key=itemgetter(0))]


@cache
def _by_name() -> dict[str, list[Listing]]:
    named: dict[str, list[Listing]] = {}
    for listing in (*listings("2024"), *listings("2014")):
        for name in dict.fromkeys((listing.name, _FIGHTING_FORM.sub("", listing.name))):
            named.setdefault(name, []).append(listing)
    return named


def _homebrew_listing(block: StatBlock) -> Listing:
    return Listing(
        block.name, block.edition, HOMEBREW, block.cr, block.type, block.size, lambda: block
    )


def _listing_2024(raw: files.Raw) -> Listing:
    return Listing(
        monsters_2024.name_of(raw),
        "2024",
        files.SOURCES["2024"],
        raw["cr"],
        monsters_2024.type_of(raw),
        monsters_2024.size_of(raw),
        partial(monsters_2024.read_block, raw),
    )


def _listing_2014(raw: files.Raw) -> Listing:
    return Listing(
        raw["name"],
        "2014",
        files.SOURCES["2014"],
        rating_of(raw["challenge_rating"]),
        monsters_2014.type_of(raw["type"]),
        raw["size"],
        partial(monsters_2014.read_block, raw),
    )
