"""Monsters and spells by name. This is loaded only when a line first asks for one."""

from functools import cache, lru_cache
from itertools import islice

from rolegend_desktop.commandbar.cursor import MAX_CHOICES, Cursor, Unreadable
from rolegend_desktop.commandbar.tokens import quote
from rolegend_desktop.content import catalogue
from rolegend_desktop.content.creatures import creature_from
from rolegend_desktop.content.spells import spell_listings
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.folding import fold
from rolegend_desktop.model.vocabulary import MAX_NAME_LENGTH, Edition

_MOST_COMPARED = 4  # Each one's stat block has to be read.


def monster(cursor: Cursor, name: str) -> Creature:
    mark, known = cursor.marks[-1], cursor.line.monsters
    if name not in known and len(name) <= MAX_NAME_LENGTH and any(map(str.isalnum, name)):
        edition = cursor.table.options.edition
        known[name] = catalogue.candidates(name, edition, cursor.context.homebrew())
    found = known.get(name, [])
    if not found or found[0].match is catalogue.Match.LOOSE:
        guess = f" Did you mean {found[0].name}?" if found else ""
        message = f"Now its hit points: the bestiary has no monster of that name.{guess}"
        cursor.offered = []
        raise Unreadable(message, mark.start, mark.end, cursor.done)
    listing = cursor.choose(found[: 2 * _MOST_COMPARED])
    clashes = "," in listing.name or " and " in listing.name
    cursor.marks[-1] = mark._replace(
        role="name", full=quote(listing.name) if clashes else listing.name
    )
    if len(found) > _MOST_COMPARED:
        message = f"{len(found)} monsters begin like that. Type more of the name."
        raise Unreadable(message, mark.start, mark.end, cursor.done)
    if listing.source == catalogue.HOMEBREW:
        return creature_from(listing.block)
    return _srd_creature(listing.name, listing.edition)


@lru_cache(maxsize=128)
def _srd_creature(name: str, edition: Edition) -> Creature:
    listings = catalogue.listings(edition)
    return creature_from(next(each for each in listings if each.name == name).block)


def concentration_spell(cursor: Cursor, typed: str) -> str | None:
    """The SRD spell whose name begins with the text just read, if there is one."""
    edition, folded = cursor.table.options.edition, fold(typed)
    begun = [name for name in spell_listings(edition) if fold(name).startswith(folded)]
    sustained = (name for name in begun if _needs_concentration(name, edition))
    found = [name for name in begun if fold(name) == folded]
    found = found or list(islice(sustained, MAX_CHOICES + 1))
    if not found:
        return None
    name = cursor.choose(found)
    cursor.marks[-1] = cursor.marks[-1]._replace(role="word", full=name)
    return name


@cache
def _needs_concentration(name: str, edition: Edition) -> bool:
    return spell_listings(edition)[name].read().concentration
