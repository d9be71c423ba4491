import pytest

from rolegend_desktop.model import commands as c
from rolegend_desktop.model.abilities import Defence, Part, Save
from rolegend_desktop.scenario import examples, playing, reading
from rolegend_desktop.wording.briefs import brief
from rolegend_desktop.wording.headlines import headline
from rolegend_desktop.wording.shown import shown_clause
from rolegend_desktop.wording.spans import plain
from tests.keystone.playing import foe, hero, hit, seated

AXE = c.MakeAttack("Borin", "Kobold 2", 5, (Part(roll="1d12+3", type="slashing"),), name="Greataxe")
FIRE = c.Damage(
    ("Aria", "Borin"), (Part(21, type="fire"),), save=Save("dex", 15), saved=("Borin",), name="Trap"
)


def entry(*steps):
    aria = hero("Aria", 15, resistances=(Defence("cold"),))
    with seated(aria, hero("Borin", 30), foe("Kobold 2", 7, ac=14)) as campaign:
        *_, action = (campaign.perform(command, faces) for command, *faces in steps)
    head = headline(action.events, action.cast, label=action.label)
    return [plain(head.spans), *brief(action.events, action.cast, head)]


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        (
            [(AXE, 11, 6)],
            [
                "Borin hits Kobold 2 for 9 · dead",
                "Greataxe · 16 against AC 14 · 9 slashing · 7 → 0",
            ],
        ),
        ([(AXE, 3)], ["Borin misses Kobold 2", "Greataxe · 8 against AC 14"]),
        ([(hit("Aria", 9, "cold"),)], ["Aria takes 4 cold", "9, resisted 4 · 15 → 11"]),
        (
            [(FIRE,)],
            [
                "Trap: 21 fire to Aria and Borin · Aria dying",
                "Aria: fails · 21 fire · 15 → 0 · dying · 6 left over",
                "Borin: saves · 10 fire · 30 → 20",
            ],
        ),
        (
            [(hit("Aria", 15),), (c.DeathSave("Aria"), 4)],
            ["Aria: death save 4 · failure", "0 successes, 1 failure"],
        ),
        ([(hit("Aria", 15),), (c.Heal(("Aria",), 9),)], ["Aria regains 9 · awake", "0 → 9"]),
        ([(c.SetCondition(("Aria",), add="prone"),)], ["Aria is Prone"]),
    ],
)
def test_an_action_is_a_result_and_then_its_totals(steps, expected):
    assert entry(*steps) == expected


def test_every_worked_example_has_a_headline_for_the_dm_and_can_be_put_to_players():
    scenarios = (each for path in examples.scenario_files() for each in reading.read(path))
    for action in filter(None, (step.action for each in scenarios for step in playing.play(each))):
        head = headline(action.events, action.cast, label=action.label)
        assert plain(head.spans) and all(brief(action.events, action.cast, head))
        if shown := action.shown:
            assert "None" not in plain(headline(shown.events, shown.cast, shown_clause).spans)


def test_those_whom_the_same_thing_befalls_share_a_line():
    assert entry((c.AwardXp(60, each=True),))[1:] == ["Aria, Borin: gains 60 XP (60 in all)"]
    rats = c.AddCreatures(tuple(foe(f"Rat {n}", 2) for n in (1, 2, 3, 5)))
    assert entry((rats,))[1:] == ["Rat 1–3, Rat 5: joins with 2 hit points"]


def test_a_group_s_check_has_its_result_in_the_headline():
    check = c.MakeCheck(("Aria", "Borin"), "perception", dc=13, totals={"Aria": 15, "Borin": 7})
    assert entry((check,)) == [
        "Perception check against DC 13 · The group succeeds: 1 of 2 made it",
        "Aria: succeeds with 15",
        "Borin: fails with 7",
    ]
