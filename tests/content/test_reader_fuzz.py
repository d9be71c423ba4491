"""Whole stat blocks made of shuffled clauses and rubbish are read, stored and played."""

import re
from random import Random

import msgspec
import pytest

from rolegend_desktop.content.catalogue import listings
from rolegend_desktop.content.creatures import creature_from
from rolegend_desktop.content.reader.blocks import read_block
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.statblock import Entry, StatBlock
from tests.keystone.test_every_ability import play_out, table_of

SECTIONS = ("trait", "action", "action", "bonus_action", "reaction", "legendary", "lair")
NAMES = ("Bite", "Multiattack", "Split", "Gaze (Recharge 5–6)", "Roar (2; Concentration)", "")
RUBBISH = ("0", "0d0", "1d1", "99999999999", "−", "İ", "²", "(", ")", "\n", ":", "SELF", "@1", "no")


def hard_entries():
    blocks = [each.block for edition in ("2024", "2014") for each in listings(edition)]
    long = [(b.name, entry) for b in blocks for entry in b.entries if len(entry.text) > 230]
    return list({entry.name: (name, entry) for name, entry in long}.values())


def mangled(text, others, random):
    """A few clauses are dropped, doubled, swapped for another entry's, or given other numbers."""
    clauses = re.split(r"(?<=[.,:]) ", text)
    for _ in range(random.randrange(4)):
        at = random.randrange(len(clauses))
        foreign = random.choice(re.split(r"(?<=[.,:]) ", random.choice(others)[1].text))
        renumbered = re.sub(r"\d+", lambda _: random.choice(("0", "1", "99", "99999")), clauses[at])
        words = clauses[at].split() or [""]
        words[random.randrange(len(words))] = random.choice(RUBBISH)
        clauses[at] = random.choice(
            ("", foreign, f"{clauses[at]} {clauses[at]}", renumbered, " ".join(words))
        )
    return " ".join(clauses)


def fuzz(seed, blocks):
    random, entries = Random(seed), hard_entries()
    for _ in range(blocks):
        name, first = random.choice(entries)
        made = [Entry(first.section, first.name, mangled(first.text, entries, random))]
        for _, entry in random.sample(entries, 2):
            section, title = random.choice(SECTIONS), random.choice(NAMES)
            made.append(Entry(section, title, mangled(entry.text, entries, random)))
        block = StatBlock(name, 12, 60, cr="4", entries=tuple(made))
        reading = read_block(block)
        for entry in reading.entries:
            assert all(0 <= a <= b <= len(entry.entry.text) for a, b, _ in entry.sentences)
        stored = msgspec.json.encode(reading.abilities)
        assert msgspec.json.decode(stored, type=tuple[d.Ability, ...]) == reading.abilities
        names = [ability.name for ability in reading.abilities if ability.steps]
        play_out(table_of(creature_from(block), "2024"), names[:6], seed)


@pytest.mark.parametrize("seed", range(3))
def test_mangled_blocks(seed):
    fuzz(seed, 40)
