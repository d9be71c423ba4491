"""A condition or a spell that a stat block names opens beside the name."""

from PySide6.QtCore import QUrl
from PySide6.QtGui import QCursor

from rolegend_desktop.model.vocabulary import Edition
from rolegend_desktop.pages.glosses import gloss_html
from rolegend_desktop.ui.kit.page import Page
from rolegend_desktop.ui.kit.popover import show_popover


def open_gloss(page: Page, url: QUrl, edition: Edition) -> Page:
    name = url.path(QUrl.ComponentFormattingOption.FullyDecoded)
    return open_beside(page, name, gloss_html(url.scheme(), name, edition))


def open_beside(page: Page, name: str, html: str) -> Page:
    by_keys = page.textCursor().hasSelection() and not page.underMouse()
    corner = page.mapToGlobal(page.cursorRect().bottomLeft()) if by_keys else QCursor.pos()
    return show_popover(page, name, html, corner)
