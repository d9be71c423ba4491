"""The table rules in words, and how the presets differ."""

from typing import NamedTuple

from rolegend_desktop.model.options import PRESET_NAMES, PRESETS, Options


class Choice(NamedTuple):
    field: str  # Of Options.
    title: str
    explanation: str
    values: dict[object, str]

    def of(self, options: Options) -> str:
        return self.values[getattr(options, self.field)]


CHOICES = (
    Choice(
        "edition",
        "Edition",
        "Exhaustion, rests, concentration and the bestiary",
        {"2024": "2024 rules", "2014": "2014 rules"},
    ),
    Choice(
        "death_save_modifiers",
        "Death saves",
        "Whether Bless, Advantage and Exhaustion count",
        {False: "A plain d20", True: "With modifiers"},
    ),
    Choice(
        "stable_recovery",
        "Waking when stable",
        "The wait to regain 1 hit point unaided",
        {"1d4x10 minutes": "1d4 × 10 minutes", "1d4 hours": "1d4 hours"},
    ),
    Choice(
        "knock_out",
        "Knocking out",
        "Where a melee hit that spares leaves its target",
        {"stable": "Stable at 0 HP", "one_hp": "Unconscious at 1 HP"},
    ),
    Choice(
        "critical",
        "Critical hits",
        "What happens to the damage dice",
        {
            "double_dice": "Roll them twice",
            "max_plus_roll": "Maximum plus a roll",
            "double_dice_total": "Double their total",
        },
    ),
)

# Ways of running the table, on which no preset has an opinion.
HABITS = {
    "roll_death_saves_at_once": "Roll a dying creature's death save as soon as its turn starts",
    "secret_death_saves": "Keep death saves and their marks off the player screen",
    "show_foes_early": "Show monsters on the player screen before the fight starts",
    "milestones": "Level by milestones, and count no XP",
}


def preset_differences(options: Options) -> list[str]:
    """A line for each rule on which any preset differs from these."""
    lines = []
    for choice in CHOICES:
        others: dict[str, list[str]] = {}
        for preset, theirs in PRESETS.items():
            if choice.of(theirs) != choice.of(options):
                others.setdefault(_mid_sentence(choice.of(theirs)), []).append(PRESET_NAMES[preset])
        if others:
            rest = "; ".join(f"{' and '.join(names)}: {value}" for value, names in others.items())
            lines.append(f"{choice.title}: {_mid_sentence(choice.of(options))} ({rest})")
    return lines


def _mid_sentence(text: str) -> str:
    return text[0].lower() + text[1:]
