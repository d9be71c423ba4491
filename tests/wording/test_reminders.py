import pytest

from rolegend_desktop.content.named_effects import KNOWN_EFFECTS, known_traits, rules_from
from rolegend_desktop.model.effects import Effect
from rolegend_desktop.model.vocabulary import CONDITIONS
from rolegend_desktop.wording.reminders import reminder


@pytest.mark.parametrize("edition", ["2024", "2014"])
def test_every_condition_and_known_effect_has_one_line(edition):
    known = [Effect(name, rules_from(name, known_traits(name))) for name in KNOWN_EFFECTS]
    for effect in (*CONDITIONS, *known, *(f"Exhaustion {level}" for level in range(1, 7))):
        line = reminder(effect, edition)
        assert line.endswith(".") and len(line) < 140


@pytest.mark.parametrize(
    ("effect", "edition", "line"),
    [
        ("Exhaustion 3", "2024", "−6 on d20 rolls; Speed 15 ft lower. Level 6 kills."),
        ("Exhaustion 2", "2014", "Disadvantage on checks; half Speed. Level 6 kills."),
        (
            Effect("Bane", rules_from("Bane", known_traits("Bane"))),
            "2024",
            "−1d4 on attacks and saves.",
        ),
        (Effect("Marked"), "2024", ""),
    ],
)
def test_reminders(effect, edition, line):
    assert reminder(effect, edition) == line
