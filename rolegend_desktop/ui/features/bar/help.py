"""The list of typed commands."""

from html import escape

from PySide6.QtWidgets import QTextBrowser

from rolegend_desktop.commandbar.forms import SECTIONS, Form
from rolegend_desktop.ui.kit.theme import current_theme
from rolegend_desktop.ui.kit.widgets import give_caret, label, text_field
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.dialog import Dialog

_BASICS = (
    "Type what happens, in any order: heal aria 7, or 8 fire to the ogre. Cut any name or word "
    "short: g2 7fi is 7 fire to Goblin 2. With rows selected, leave the names out. A check, save "
    "or initiative is the total; a death save is the face of the d20."
)


def _row(form: Form) -> str:
    theme = current_theme()
    typed = f'<span style="color:{theme.muted}"> &nbsp;·&nbsp; </span>'.join(
        escape(example).replace(" ", "&nbsp;") for example in form.examples
    )
    meaning = f"<td>{escape(form.meaning)}</td>"
    return f'<tr><td width="48%" style="color:{theme.warn}">{typed}</td>{meaning}</tr>'


class HelpDialog(Dialog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Typed commands", apply_text=None)
        self.search = text_field("Find a command", "Find, such as poison or rest")
        self.search.setFixedWidth(260)
        self.page = QTextBrowser()
        self.page.setAccessibleName("Typed commands and what they mean")
        give_caret(self.page)
        self.page.document().setDocumentMargin(12)
        self.heading.addWidget(self.search)
        self.body.addWidget(label(_BASICS, "muted", wrap=True))
        self.body.addWidget(self.page, 1)
        self.search.textChanged.connect(self._show_forms)
        self._show_forms("")
        self.resize(920, 660)
        self.search.setFocus()

    def _show_forms(self, wanted: str) -> None:
        words = wanted.casefold().split()
        rows: list[str] = []
        for title, forms in SECTIONS.items():
            texts = {form: " ".join((title, *form.examples, form.meaning)) for form in forms}
            found = [f for f, text in texts.items() if all(w in text.casefold() for w in words)]
            if found:
                gap = 14 if rows else 0
                rows.append(
                    f'<tr><td colspan="2" style="padding-top:{gap}px"><b>{title}</b></td></tr>'
                )
                rows += map(_row, found)
        table = f'<table width="100%" cellpadding="3">{"".join(rows)}</table>'
        self.page.setHtml(table if rows else "No command matches.")
