"""The Dice Notation Guide, with a tray and a chart for trying each example."""

import html
import re

from PySide6.QtCore import QEvent, QUrl
from PySide6.QtWidgets import QTextBrowser

from rolegend_desktop.dice import RandomDice, odds, roll_parts, split_parts
from rolegend_desktop.dice.guide import Example, Section, load_guide
from rolegend_desktop.dice.rolling import rolls_text
from rolegend_desktop.dice.summary import Summary
from rolegend_desktop.ui.features.dice.chart import OddsChart, Series
from rolegend_desktop.ui.kit.dice.tray import DiceTray
from rolegend_desktop.ui.kit.theme import current_theme
from rolegend_desktop.ui.kit.widgets import Button, announce, column, give_caret, holder, label, row
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.dialog import Dialog


class GuideWindow(Dialog):
    beside = True

    """Its rolls are practice: they stay out of the log."""

    def __init__(self, desk: Desk) -> None:
        self._guide = load_guide()
        super().__init__(desk, self._guide.title, None)
        self._dice = RandomDice()
        self.examples = [each for section in self._guide.sections for each in section.examples]
        self._charted = self.examples[0]
        self.page = QTextBrowser(openLinks=False)
        self.page.setAccessibleName(self._guide.title)
        give_caret(self.page)
        self.page.document().setDocumentMargin(14)
        self.page.anchorClicked.connect(self._follow)
        self.tray = DiceTray()
        self.tray.setFixedHeight(180)
        self.working = label("Click Roll or Chart beside any example.", wrap=True)
        self.working.setMinimumHeight(42)
        self.chart = OddsChart()
        self.chart.picked.connect(self._show_pick)
        self.figures = label(role="muted", wrap=True)
        compare = Button("Compare in Odds…", self._compare)
        side = holder(column(self.tray, self.working, self.chart, self.figures, compare))
        side.setFixedWidth(340)
        self.body.addLayout(row(self.page, side, spacing=14))
        self._write_page()
        self._chart(self._charted)
        self.page.setFocus()
        self.resize(1020, 660)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self.isVisible():
            self._write_page()
        super().changeEvent(event)

    def _write_page(self) -> None:
        theme, place = current_theme(), self.page.verticalScrollBar().value()
        self.page.document().setDefaultStyleSheet(
            f"a {{ color: {theme.hero} }} h3 {{ margin-top: 20px; margin-bottom: 0 }}"
            ".links { white-space: nowrap } table { margin-top: 10px }"
            f"code {{ font-weight: 600 }} .quiet {{ color: {theme.muted} }}"
            f"td {{ border-top: 1px solid {theme.border}; padding: 5px 4px }}"
        )
        self.page.setHtml(
            _paragraphs(self._guide.text) + "".join(map(self._section, self._guide.sections))
        )
        self.page.verticalScrollBar().setValue(place)

    def _section(self, section: Section) -> str:
        rows = "".join(
            f'<tr><td width="34%"><code>{html.escape(each.notation)}</code></td>'
            f'<td width="49%" class="quiet">{_inline(each.meaning)}</td><td class="links">'
            f'<a href="roll:{self.examples.index(each)}">Roll</a>&nbsp;&nbsp;&nbsp;'
            f'<a href="chart:{self.examples.index(each)}">Chart</a></td></tr>'
            for each in section.examples
        )
        table = f'<table width="100%" cellspacing="0">{rows}</table>' if rows else ""
        return f"<h3>{html.escape(section.title)}</h3>{_paragraphs(section.text)}{table}"

    def _follow(self, link: QUrl) -> None:
        example = self.examples[int(link.path())]
        self._chart(example)
        if link.scheme() == "roll":
            rolls = roll_parts(self._dice, split_parts(example.notation))
            self.tray.throw(rolls, self.desk.animate)
            self.working.setText(rolls_text(rolls))
            announce(self, self.working.text())

    def _chart(self, example: Example) -> None:
        self._charted = example
        self.chart.show_series([Series(0, Summary(odds.ways(example.notation)))])

    def _show_pick(self) -> None:
        example, band = self._charted, self.chart.band
        assert band
        chances = " · ".join(self.chart.series[0].summary.describe(band))
        self.figures.setText(
            f"{example.notation}: {example.range}, average {example.average}\n{chances}"
        )

    def _compare(self) -> None:
        self.desk.open("odds", self._charted.notation)


def _paragraphs(text: str) -> str:
    return "".join(f"<p>{_inline(paragraph)}</p>" for paragraph in text.split("\n\n"))


def _inline(text: str) -> str:
    return re.sub("`([^`]+)`", r"<code>\1</code>", html.escape(text))
