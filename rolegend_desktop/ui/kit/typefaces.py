"""Source Sans for text, Cinzel for names and titles, Source Serif for ROWAN."""

from functools import cache

from PySide6.QtGui import QFont, QFontDatabase

from rolegend_desktop.assets import TYPEFACES, data_path

TEXT_SIZE = 15
REGULAR, SEMIBOLD, BOLD = 400, 600, 700


@cache
def family(typeface: str) -> str:
    """Loads it, the first time. Given a path, Qt on Linux would find only one of its weights."""
    loaded = QFontDatabase.addApplicationFontFromData(data_path(*TYPEFACES[typeface]).read_bytes())
    return min(QFontDatabase.applicationFontFamilies(loaded), key=len, default="")


def _sized(typeface: str, size: int, weight: int) -> QFont:
    result = QFont(family(typeface))
    result.setPixelSize(size)
    result.setWeight(QFont.Weight(weight))
    result.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    return result


def font(size: int = TEXT_SIZE, *, bold: bool = False, weight: int | None = None) -> QFont:
    family("sans italic")
    return _sized("sans", size, weight or (SEMIBOLD if bold else REGULAR))


def display(size: int) -> QFont:
    result = _sized("display", size, REGULAR)
    result.setVariableAxis(QFont.Tag("wght"), SEMIBOLD)  # It has no named weight there.
    return result


def serif(size: int) -> QFont:
    """Italic, and for ROWAN's lines alone."""
    result = _sized("serif", size, REGULAR)
    result.setItalic(True)
    return result


def caption_font(size: int = 12) -> QFont:
    result = font(size, weight=BOLD)
    result.setCapitalization(QFont.Capitalization.AllUppercase)
    result.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, size / 12)
    return result
