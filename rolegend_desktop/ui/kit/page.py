"""Typeset text that follows the theme: a stat block or a spell."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QTextBrowser

from rolegend_desktop.ui.kit.theme import current_theme
from rolegend_desktop.ui.kit.typefaces import display, font
from rolegend_desktop.ui.kit.widgets import give_caret

_STYLE = """
p {{ margin: 5px 0 0 0; }}
.roll {{ font-weight: 600; }}
a {{ color: {theme.hero}; font-weight: 600; text-decoration: none; }}
.name {{ font-family: '{serif}'; font-size: 25px; margin: 0; }}
.kind {{ color: {theme.muted}; font-style: italic; margin: 0 0 5px 0; }}
.line {{ margin: 1px 0 0 0; }}
.more {{ margin: 2px 0 0 12px; }}
.muted {{ color: {theme.muted}; }}
a.gloss {{ color: {theme.text}; font-weight: 400; text-decoration: underline; }}
a.quiet {{ color: {theme.muted}; font-size: 13px; }}
.story {{ color: {theme.story}; font-style: italic; }}
.tag {{ color: {theme.warn}; background-color: {theme.raised}; font-size: 12px; font-weight: 600; }}
.good {{ color: {theme.good}; }}
.warn {{ color: {theme.warn}; }}
.small {{ color: {theme.muted}; font-size: 11px; font-weight: 600; }}
.band {{ background-color: {theme.raised}; }}
.section {{
    color: {theme.text}; font-family: '{serif}'; font-size: 17px;
    border-bottom: 1px solid {theme.rim};
}}
"""


class Page(QTextBrowser):
    _html = ""
    _style = ""

    def __init__(self, name: str, size: int = 14) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setOpenLinks(False)
        give_caret(self)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFont(font(size))
        self.document().setDocumentMargin(12)

    def show_html(self, body: str) -> None:
        style = _STYLE.format(theme=current_theme(), serif=display(12).family())
        if (body, style) == (self._html, self._style):
            return
        if style != self._style:
            self.document().setDefaultStyleSheet(style)
        self._html, self._style = body, style
        self.setHtml(body)

    def keeping_place(self, change: Callable[[], None]) -> None:
        place = self.verticalScrollBar().value()
        change()
        self.verticalScrollBar().setValue(place)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange and self._html:
            self.show_html(self._html)
        super().changeEvent(event)
