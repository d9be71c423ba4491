"""Source Sans for text, Cinzel for names and titles, Source Serif for ROWAN."""

from functools import cache

from PySide6.QtGui import QFont, QFontDatabase

from rolegend_desktop.assets import TYPEFACES, data_path

TEXT_SIZE = 15
REGULAR, SEMIBOLD, BOLD = 400, 600, 700


@cache
def family(typeface: str) -> str:
    """Loads it, the first time."""
    loaded = QFontDatabase.addApplicationFont(str(data_path(*TYPEFACES[typeface])))
    return min(QFontDatabase.applicationFontFamilies(loaded), key=len)


def _variable(typeface: str, size: int, weight: int) -> QFont:
    result = QFont(family(typeface))
    result.setPixelSize(size)
    result.setVariableAxis(QFont.Tag("wght"), weight)
    result.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    return result


def font(size: int = TEXT_SIZE, *, bold: bool = False, weight: int | None = None) -> QFont:
    return _variable("sans", size, weight or (SEMIBOLD if bold else REGULAR))


def display(size: int) -> QFont:
    return _variable("display", size, SEMIBOLD)


def serif(size: int) -> QFont:
    """Italic, and for ROWAN's lines alone."""
    result = _variable("serif", size, REGULAR)
    result.setItalic(True)
    return result


def caption_font(size: int = 12) -> QFont:
    result = font(size, weight=BOLD)
    result.setCapitalization(QFont.Capitalization.AllUppercase)
    result.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, size / 12)
    return result
