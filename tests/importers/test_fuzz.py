"""Damaged files give a result that the campaign accepts, or a one-line refusal. Nothing else."""

import copy
import io
import json
import os
import random
import zipfile

import msgspec
import pytest

from rolegend_desktop.campaign import Campaign, Library
from rolegend_desktop.campaign.importing import apply_import
from rolegend_desktop.content.figures import figures
from rolegend_desktop.importers import Unreadable, read_bytes
from rolegend_desktop.importers.exporters import export_json
from rolegend_desktop.importers.plan import Choice, plan_for, steps_for, summary
from rolegend_desktop.model.table import Table
from tests.importers import samples, test_critterdb, test_fightclub_characters, test_obsidian

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "120"))
VALUES = [
    None, True, -1, 0, 1.5, 10**7, 10**30, float("nan"), float("inf"), "", " ", "-", "0d0", "1/0",
    "9" * 5000, "x" * 300, "@abilities.con.mod", "@scale.a.b", "\ud800", "\x00", "{@h}{@hit}", "²",
    "[[/damage]]", "(((", "<b>", "=1+1", "max(", [], [[]], [None], {}, {"value": {}}, [{"name": 1}],
]  # fmt: skip
PIECES = [
    *'\n\t ,;|"\'()*_#>{}<&/-+.:0٣²İß', "\r", "\n\n", "**", "{{", "}}", "9" * 30, "0d0", "AC ",
    "\nHP 5\n", "\nActions\n", "\nAC 5\n", "\nSTR ", "(Recharge ", "\n## \n", "\xad", "\x00",
]  # fmt: skip


def imported(data):
    with Campaign.in_memory() as campaign, Library.in_memory() as library:
        steps = steps_for(map(Choice, read_bytes(data).found), campaign.table, ())
        if summary(steps):
            apply_import(plan_for(steps, campaign.table, ()), campaign, lambda: library)
        return campaign.table, library.monsters


def own_export():
    table, monsters = imported(json.dumps(samples.initiative_export()).encode())
    return export_json(table, monsters.values())


SEEDS = {
    "party": lambda: samples.PARTY.encode(),
    "workbook": lambda: samples.workbook(Party=[["Name", "HP", "AC"], ["Pell", "9/21", 14]]),
    "2014 text": lambda: samples.BLOCK_2014.encode(),
    "2024 text": lambda: samples.BLOCK_2024.encode(),
    "markdown": lambda: samples.LEGACY_MARKDOWN.encode(),
    "fight club": lambda: samples.XML.encode(),
    "5etools": lambda: samples.FIVETOOLS,
    "open5e": lambda: samples.OPEN5E_V2,
    "improved initiative": samples.initiative_export,
    "beyond": lambda: samples.beyond(
        inventory=[samples.gear("Mail", armorClass=16, armorTypeId=3)]
    ),
    "foundry character": lambda: samples.foundry_hero(samples.GORE, samples.BELLOW),
    "foundry monster": lambda: samples.foundry_monster(samples.GORE, samples.BELLOW),
    "obsidian": lambda: test_obsidian.NOTE.encode(),
    "critterdb": test_critterdb.critter,
    "fight club character": lambda: test_fightclub_characters.EQUIPPED.encode(),
    "game master": lambda: test_fightclub_characters.GAME_MASTER.encode(),
    "rolegend": own_export,
}


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def spoil_text(text, chance):
    for _ in range(chance.randint(1, 5)):
        start = chance.randrange(len(text) + 1)
        end = start + chance.choice((0, 0, 1, 3, 40))
        other = chance.randrange(len(text) + 1)
        new = chance.choice((chance.choice(PIECES), text[other : other + 60], ""))
        text = text[:start] + new + text[end:]
    return text[: chance.randrange(len(text) + 1)] if chance.random() < 0.1 else text


def spoil_json(document, chance):
    document = copy.deepcopy(document)
    spots = list(places(document))
    for parent, key in chance.choices(spots, k=1 + len(spots) // chance.choice((15, 60, 300))):
        old = parent[key]
        worded = isinstance(old, str) and chance.random() < 0.5
        parent[key] = spoil_text(old, chance) if worded else copy.deepcopy(chance.choice(VALUES))
    return json.dumps(document).encode()


def spoil_workbook(data, chance):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(file, "w") as new:
        target = chance.choice([name for name in old.namelist() if name.startswith("xl/")])
        for name in old.namelist():
            text = old.read(name).decode()
            new.writestr(name, spoil_text(text, chance) if name == target else text)
    return file.getvalue()


def spoil(seed, chance):
    data = seed if isinstance(seed, bytes) else json.dumps(seed).encode()
    if chance.random() < 0.15:
        spoilt = bytearray(data)
        for _ in range(3):
            spoilt[chance.randrange(len(data))] = chance.randrange(256)
        return bytes(spoilt)
    if data.startswith(b"PK"):
        return spoil_workbook(data, chance)
    if data.startswith((b"[", b'{"', b"{\n")):
        return spoil_json(json.loads(data), chance)
    return spoil_text(data.decode(), chance).encode()


def fuzz(seed, name, rounds):
    results = 0
    for number in range(rounds):
        data = spoil(seed, random.Random(f"{name} {number}"))
        try:
            table, monsters = imported(data)
        except Unreadable as refusal:
            assert "\n" not in str(refusal), number
            assert 0 < len(str(refusal)) < 400, number
            continue
        results += 1
        assert msgspec.json.decode(msgspec.json.encode(table), type=Table) == table, number
        assert all(figures(block)["max_hp"] > 0 for block in monsters.values()), number
    return results


@pytest.mark.parametrize("name", SEEDS)
def test_each_reader(name):
    assert fuzz(SEEDS[name](), name, ROUNDS) > 0


@pytest.mark.parametrize("path", sorted(samples.SHARED.glob("*/*")), ids=lambda path: path.name)
def test_other_peoples_files(path):
    fuzz(path.read_bytes(), path.name, ROUNDS // 30)
