"""Colours and fonts. Text colours meet WCAG AA on every surface they are drawn on."""

import sys
from dataclasses import asdict, dataclass
from string import Template

from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QColor, QFont, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from rolegend_desktop.assets import resource
from rolegend_desktop.wording.spans import Tone

TEXT_SIZE = 14
_SERIF = "Georgia" if sys.platform in ("win32", "darwin") else "serif"


@dataclass(frozen=True)
class Theme:
    window: str
    panel: str
    raised: str  # Buttons and chips.
    field: str
    selected: str
    glow: str  # The acting creature's row; a button that is on.
    border: str
    outline: str  # The edge of an input, which must be seen.
    text: str
    muted: str
    faint: str  # Only for what is disabled.
    story: str  # ROWAN's lines.
    good: str
    bad: str
    warn: str
    accent: str  # A fill; as text, use `warn`.
    on_accent: str
    track: str
    healthy: str
    bloodied: str
    temp: str

    @property
    def tones(self) -> dict[Tone, str]:
        return {
            "plain": self.text,
            "name": self.text,
            "strong": self.text,
            "muted": self.muted,
            "good": self.good,
            "bad": self.bad,
            "warn": self.warn,
        }


DARK = Theme(
    window="#15161b",
    panel="#1d1f27",
    raised="#292c37",
    field="#17181e",
    selected="#2b3550",
    glow="#302a19",
    border="#343846",
    outline="#6b7184",
    text="#edebe6",
    muted="#a7abba",
    faint="#6f7485",
    story="#e9d9b4",
    good="#5fd093",
    bad="#ff7f75",
    warn="#f0c064",
    accent="#dfa842",
    on_accent="#1a1405",
    track="#111217",
    healthy="#24704a",
    bloodied="#985416",
    temp="#3562a8",
)
LIGHT = Theme(
    window="#eee9de",
    panel="#fffdf8",
    raised="#f4efe4",
    field="#ffffff",
    selected="#dde6f8",
    glow="#fcefcb",
    border="#d6cebc",
    outline="#8b8576",
    text="#22201b",
    muted="#5d594f",
    faint="#9a9486",
    story="#5b4312",
    good="#14653a",
    bad="#ad231b",
    warn="#7d5000",
    accent="#e6ae3c",
    on_accent="#1a1405",
    track="#e8e3d7",
    healthy="#8fd4aa",
    bloodied="#f3bc7e",
    temp="#a5c3f5",
)


def current_theme() -> Theme:
    """Ask when painting, and keep no copy: the theme can change while the app runs."""
    return DARK if QGuiApplication.palette().window().color().lightness() < 128 else LIGHT


def font(size: int = TEXT_SIZE, *, bold: bool = False) -> QFont:
    result = QGuiApplication.font()
    result.setPixelSize(size)
    if bold:
        result.setWeight(QFont.Weight.DemiBold)
    return result


def serif(size: int, *, italic: bool = False) -> QFont:
    result = QFont(_SERIF)
    result.setStyleHint(QFont.StyleHint.Serif)
    result.setPixelSize(size)
    result.setItalic(italic)
    return result


def _apply_colours(theme: Theme) -> None:
    QApplication.setFont(font())
    role = QPalette.ColorRole
    palette = QPalette(QColor(theme.raised), QColor(theme.window))
    for roles, colour in (
        ((role.WindowText, role.Text, role.ButtonText, role.HighlightedText), theme.text),
        ((role.Base,), theme.panel),
        ((role.AlternateBase,), theme.raised),
        ((role.Highlight,), theme.selected),
        ((role.Link, role.LinkVisited), theme.warn),
        ((role.PlaceholderText,), theme.muted),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(theme.faint))
    QApplication.setPalette(palette)


def follow_theme(settings: QSettings) -> None:
    """Take the colours that the DM chose, or else the system's. Then `dress` each window."""
    choice = settings.value("theme")
    if choice not in ("dark", "light"):
        light = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Light
        choice = "light" if light else "dark"
    theme = LIGHT if choice == "light" else DARK
    if QGuiApplication.palette().window().color() != QColor(theme.window):
        _apply_colours(theme)


def dress(window: QWidget) -> None:
    """Style a window and its dialogs.

    Under a sheet for the whole application, a dialog's widgets would be styled again for each
    layout that takes them in, which nearly doubles the time to build it.
    """
    sheet = Template(resource("theme.qss").read_text(encoding="utf-8")).substitute(
        asdict(current_theme()), icons=resource("icons").as_posix()
    )
    if sheet != window.styleSheet():
        window.setStyleSheet(sheet)
