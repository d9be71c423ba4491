"""The spells of both SRDs. Each is laid out when it is first looked at."""

import re
from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from rolegend_desktop.content.names import Match, rank_names
from rolegend_desktop.content.srd import files, spell_text_2024
from rolegend_desktop.content.srd.text_2014 import tidied
from rolegend_desktop.model.record import Value
from rolegend_desktop.model.vocabulary import Edition

_HIGHER = re.compile(r"^(?:Using a Higher-Level Spell Slot|At Higher Levels)\..*", re.MULTILINE)


class Spell(Value, frozen=True):
    name: str
    edition: Edition
    level: int  # 0 for a cantrip.
    school: str
    classes: tuple[str, ...]
    casting_time: str
    range: str
    components: str
    duration: str
    read_text: Callable[[], str]  # Mending it takes time, and a list of spells needs none.

    @property
    def text(self) -> str:
        """A line for each paragraph or table row; tabs between cells."""
        return self.read_text()

    @property
    def concentration(self) -> bool:
        return self.duration.startswith("Concentration")

    @property
    def higher_levels(self) -> str:
        match = _HIGHER.search(self.text)
        return match[0] if match else ""


class SpellListing(NamedTuple):
    name: str
    level: int
    read: Callable[[], Spell]


def level_name(level: int) -> str:
    return f"Level {level}" if level else "Cantrip"


@cache
def spell_listings(edition: Edition) -> dict[str, SpellListing]:
    if edition == "2024":
        records = files.records_2024("spells")
        texts = spell_text_2024.mended({raw["name"]: raw["description"] for raw in records})
        found = [
            SpellListing(r["name"], r["level"], partial(_spell_2024, r, texts)) for r in records
        ]
    else:
        found = [
            SpellListing(raw["name"], raw["level"], partial(_spell_2014, raw))
            for raw in files.records_2014("Spells")
        ]
    return {listing.name: listing for listing in sorted(found, key=lambda each: each.name)}


def search_spells(text: str, edition: Edition) -> list[SpellListing]:
    """Best first."""
    listings = spell_listings(edition)
    ranks = rank_names(text, listings)
    return [listings[name] for name in sorted(ranks, key=ranks.__getitem__)]


def find_spell(name: str, edition: Edition) -> Spell | None:
    listings = spell_listings(edition)
    exact = (found for found, rank in rank_names(name, listings).items() if rank[0] is Match.EXACT)
    return next((listings[found].read() for found in exact), None)


def _spell_2024(raw: files.Raw, texts: dict[str, str]) -> Spell:
    return Spell(
        raw["name"],
        "2024",
        raw["level"],
        raw["school"],
        tuple(raw["classes"]),
        raw["casting_time"],
        raw["range"],
        raw["components"],
        raw["duration"],
        cache(partial(spell_text_2024.laid_out, raw["name"], texts)),
    )


def _spell_2014(raw: files.Raw) -> Spell:
    higher = " ".join(raw.get("higher_level", ()))
    paragraphs = [*raw["desc"], f"At Higher Levels. {higher}" if higher else ""]
    material = f" ({raw['material'].rstrip('.')})" if "material" in raw else ""
    duration = raw["duration"]
    return Spell(
        raw["name"],
        "2014",
        raw["level"],
        raw["school"]["name"],
        tuple(each["name"] for each in raw["classes"]),
        raw["casting_time"] + (" or ritual" if raw["ritual"] else ""),
        raw["range"],
        ", ".join(raw["components"]) + material,
        f"Concentration, {duration.lower()}" if raw["concentration"] else duration,
        partial(tidied, raw["name"], "\n".join(paragraphs)),
    )
