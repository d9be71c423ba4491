import pytest
from PySide6.QtGui import QColor

from rolegend_desktop.campaign import Campaign
from rolegend_desktop.ui.kit.theme import DARK, LIGHT, current_theme

INKS = ("text", "muted", "story", "good", "bad", "warn", "hero", "foe", "now")
SURFACES = ("window", "panel", "well", "raised", "field", "selected", "glow")
TEXT_PAIRS = [
    *((ink, surface) for ink in INKS for surface in SURFACES),
    *(("text", fill) for fill in ("track", "healthy", "bloodied", "temp")),
    ("muted", "track"),
    ("on_accent", "accent"),
]


def luminance(colour):
    linear = [
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4
        for c in QColor(colour).getRgbF()[:3]
    ]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def contrast(theme, first, second):
    low, high = sorted(luminance(getattr(theme, name)) for name in (first, second))
    return (high + 0.05) / (low + 0.05)


@pytest.mark.parametrize("theme", [DARK, LIGHT])
def test_text_and_input_edges_meet_wcag_aa(theme):
    assert [pair for pair in TEXT_PAIRS if contrast(theme, *pair) < 4.5] == []
    assert [s for s in ("window", "panel", "field") if contrast(theme, "outline", s) < 3] == []


def test_theme_and_layout_are_remembered(window, open_window):
    window.menus.actions["theme_light"].trigger()
    assert current_theme() is LIGHT
    path = window.desk.campaign.path
    window.close()
    reopened = open_window(Campaign.open(path))
    assert reopened.menus.actions["theme_light"].isChecked()
    assert reopened.desk.settings.contains("layout/columns")
    reopened.menus.actions["theme_dark"].trigger()
    assert current_theme() is DARK
