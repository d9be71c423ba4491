"""The two themes. Text colours meet WCAG AA on every surface they are drawn on."""

from dataclasses import asdict, dataclass
from string import Template

from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from rolegend_desktop.assets import resource
from rolegend_desktop.ui.kit.typefaces import font
from rolegend_desktop.wording.spans import Tone


@dataclass(frozen=True, eq=False)  # There are only two, and caches are keyed by them.
class Theme:
    window: str
    panel: str  # The three columns.
    well: str  # Sunk into a panel: a result.
    raised: str  # Buttons, cards and chips.
    field: str
    selected: str
    glow: str  # The acting creature's row.
    border: str
    rim: str  # The edge of a pill.
    outline: str  # The edge of an input, which must be seen.
    text: str
    muted: str
    faint: str  # Only for what is disabled.
    story: str  # ROWAN's lines.
    good: str
    bad: str
    warn: str  # Worth a second look. It is never gold.
    hero: str
    foe: str
    # Gold means "now": whose turn it is, and the one thing to do next.
    accent: str  # As a fill.
    on_accent: str
    now: str  # As text or a line.
    track: str
    healthy: str
    bloodied: str
    temp: str

    def side(self, in_party: bool) -> str:
        return self.hero if in_party else self.foe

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
            "now": self.now,
        }


DARK = Theme(
    window="#0e1016",
    panel="#171a22",
    well="#0e1016",
    raised="#20242f",
    field="#0e1016",
    selected="#2a2f3d",
    glow="#282625",
    border="#2a2f3d",
    rim="#383e4e",
    outline="#687083",
    text="#efede7",
    muted="#9ca3b4",
    faint="#646b7c",
    story="#e3d5b2",
    good="#52c793",
    bad="#ff6b6b",
    warn="#c4b2ff",
    hero="#74b4ff",
    foe="#ff8f78",
    accent="#f0b94d",
    on_accent="#1a1405",
    now="#f0b94d",
    track="#2a2f3d",
    healthy="#24704a",
    bloodied="#a13b3b",
    temp="#3562a8",
)
LIGHT = Theme(
    window="#dcd7cc",
    panel="#fcfbf7",
    well="#f4f1eb",
    raised="#e9e5db",
    field="#ffffff",
    selected="#dedad0",
    glow="#fbefd0",
    border="#dad5c9",
    rim="#c4beb0",
    outline="#79756b",
    text="#1d1f26",
    muted="#565a66",
    faint="#98958c",
    story="#5e4a22",
    good="#0f683f",
    bad="#b0231d",
    warn="#5f3fb0",
    hero="#1a5aae",
    foe="#a83618",
    accent="#f0b94d",
    on_accent="#1a1405",
    now="#7d5400",
    track="#dad5c9",
    healthy="#8fd4aa",
    bloodied="#f2a9a2",
    temp="#a5c3f5",
)


def current_theme() -> Theme:
    """Ask when painting, and keep no copy: the theme can change while the app runs."""
    return DARK if QGuiApplication.palette().window().color().lightness() < 128 else LIGHT


def _apply_colours(theme: Theme) -> None:
    QApplication.setFont(font())
    role = QPalette.ColorRole
    palette = QPalette(QColor(theme.raised), QColor(theme.window))
    for roles, colour in (
        ((role.WindowText, role.Text, role.ButtonText, role.HighlightedText), theme.text),
        ((role.Base,), theme.panel),
        ((role.AlternateBase,), theme.raised),
        ((role.Highlight,), theme.selected),
        ((role.Link, role.LinkVisited), theme.hero),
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
