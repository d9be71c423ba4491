"""A condition or a spell that a stat block names opens beside the name."""

from PySide6.QtCore import QUrl
from PySide6.QtGui import QCursor

from rolegend_desktop.content.condition_texts import condition_texts
from rolegend_desktop.content.spells import find_spell
from rolegend_desktop.content.srd.files import SOURCES
from rolegend_desktop.model.vocabulary import Edition
from rolegend_desktop.ui.kit.page import Page, escaped
from rolegend_desktop.ui.kit.popover import show_popover
from rolegend_desktop.ui.session.statblock.spell_html import spell_html


def open_gloss(page: Page, url: QUrl, edition: Edition) -> Page:
    name = url.path(QUrl.ComponentFormattingOption.FullyDecoded)
    if url.scheme() == "condition":
        source = SOURCES[edition] + ", summed up" * (edition == "2024")
        html = f"<p class=name>{name}</p><p class=kind>Condition ({source})</p>"
        html += "".join(
            f"<p>{escaped(text)}</p>" for text in condition_texts(edition)[name.lower()]
        )
    elif spell := find_spell(name, edition) or find_spell(name, _other(edition)):
        html = spell_html(spell)
    else:
        html = f"<p class=muted>Neither SRD has {escaped(name)}.</p>"
    by_keys = page.textCursor().hasSelection() and not page.underMouse()
    corner = page.mapToGlobal(page.cursorRect().bottomLeft()) if by_keys else QCursor.pos()
    return show_popover(page, name, html, corner)


def _other(edition: Edition) -> Edition:
    return "2014" if edition == "2024" else "2024"
