"""One search through every rule, condition, spell, item, feature and monster."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from typing import NamedTuple

from rolegend_desktop.campaign.coverage import Entry, registry
from rolegend_desktop.content import catalogue
from rolegend_desktop.content.names import Match, rank_names, words_of
from rolegend_desktop.content.spells import Spell, spell_listings
from rolegend_desktop.content.srd.files import SOURCES
from rolegend_desktop.content.srd.texts import item_names, texts
from rolegend_desktop.model.statblock import StatBlock
from rolegend_desktop.model.vocabulary import Edition

KEYSTONE = "Keystone"
MOST = 40

# Of things with one name, what a DM most often means comes first.
_KINDS = (
    "Condition", "Spell", "Rule", "Monster", "Weapon", "Armor", "Magic item", "Feature", "Feat",
    "Trait", "Gear", "As played",
)  # fmt: skip
_SHORTEST_IN_TEXT = 4  # Letters.


class Topic(NamedTuple):
    name: str
    kind: str
    source: str
    edition: Edition | None  # None if it serves both.
    about: str
    read: Callable[[], str | Spell | StatBlock]
    match: Match | None = None  # None if only its text has the words.


def search(text: str, edition: Edition, homebrew: Iterable[StatBlock] = ()) -> list[Topic]:
    """Names before texts, and of equals the campaign's edition first."""
    if not words_of(text):
        return []
    books = _by_name()
    mine = {
        block.name: [
            Topic(block.name, "Monster", catalogue.HOMEBREW, None, "", partial(_same, block))
        ]
        for block in homebrew
    }
    ranked = []
    for named in (mine, books):
        for name, (match, order) in rank_names(text, named).items():
            for topic in named[name]:
                aside = topic.edition not in (edition, None), topic.source == KEYSTONE
                own_first = aside[1], aside[0], named is books
                key = match, order // 50, *own_first, _KINDS.index(topic.kind), order
                ranked.append((key, topic._replace(match=match)))
    found = [topic for _, topic in sorted(ranked, key=lambda pair: pair[0])[:MOST]]
    sure = [topic for topic in found if topic.match is not Match.LOOSE]
    listed = {topic.read for topic in found}
    mentions = [each for each in _mentioning(text, edition) if each.read not in listed]
    # A misspelt name is likelier than a word in a text, unless that word is there as typed.
    return [*sure, *mentions, *found[len(sure) :]][:MOST]


def warm_up() -> None:
    search("mispelt", "2024")
    item_names()


def _same(block: StatBlock) -> StatBlock:
    return block


def _mentioning(text: str, edition: Edition) -> list[Topic]:
    """The shortest first, since that is the one most nearly about it."""
    words = [f" {word}" for word in words_of(text)]
    if len("".join(words_of(text))) < _SHORTEST_IN_TEXT:
        return []
    found = [topic for topic, body in _rule_texts() if all(word in body for word in words)]
    return sorted(found, key=lambda topic: (topic.source == KEYSTONE, topic.edition != edition))


@cache
def _rule_texts() -> list[tuple[Topic, str]]:
    rules = (
        t
        for named in _by_name().values()
        for t in named
        if t.kind in ("Rule", "Condition", "As played")
    )
    bodies = (
        (topic, f" {topic.read()}".lower().replace("\n", " ").replace("’", "")) for topic in rules
    )
    return sorted(bodies, key=lambda pair: len(pair[1]))


@cache
def _by_name() -> dict[str, list[Topic]]:
    named: dict[str, dict[tuple[str, str, str], Topic]] = {}
    for topic in _topics():
        # A feature comes again at later levels, and is the same in several classes.
        key = topic.kind, topic.source, topic.about.partition(",")[0]
        named.setdefault(topic.name, {}).setdefault(key, topic)
    return {name: list(topics.values()) for name, topics in named.items()}


def _topics() -> Iterator[Topic]:
    for edition, source in SOURCES.items():
        for text in texts(edition):
            about = "Summed up" if (text.kind, edition) == ("Condition", "2024") else text.about
            yield Topic(text.name, text.kind, source, edition, about, text.read)
        for spell in spell_listings(edition).values():
            yield Topic(spell.name, "Spell", source, edition, "", spell.read)
        for monster in catalogue.listings(edition):
            yield Topic(monster.name, "Monster", source, edition, "", monster.read)
    for rule in registry().values():
        yield Topic(rule.title, "As played", KEYSTONE, None, "", partial(_as_played, rule))


def _as_played(rule: Entry) -> str:
    ruling = rule.ruling and f"Our Ruling. {rule.ruling}"
    return "\n".join(filter(None, (rule.summary, ruling, f"Source. {rule.source}")))
