"""The Dice Notation Guide, with a tray and a chart for trying each example."""

from PySide6.QtCore import QUrl

from rolegend_desktop.dice import RandomDice, odds, roll_parts, split_parts
from rolegend_desktop.dice.guide import Example, load_guide
from rolegend_desktop.dice.rolling import rolls_text
from rolegend_desktop.dice.summary import Summary
from rolegend_desktop.pages.guide import guide_html
from rolegend_desktop.ui.features.dice.chart import OddsChart, Series
from rolegend_desktop.ui.kit.dice.tray import DiceTray
from rolegend_desktop.ui.kit.page import Page
from rolegend_desktop.ui.kit.widgets import Button, announce, column, holder, label, row
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.dialog import Dialog


class GuideWindow(Dialog):
    """Its rolls are practice: they stay out of the log."""

    beside = True

    def __init__(self, desk: Desk) -> None:
        self._guide = load_guide()
        super().__init__(desk, self._guide.title, None)
        self._dice = RandomDice()
        self.examples = [each for section in self._guide.sections for each in section.examples]
        self._charted = self.examples[0]
        self.page = Page(self._guide.title, 15)
        self.page.setProperty("role", "well")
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
        self.page.show_html(guide_html(self._guide, self.examples))
        self._chart(self._charted)
        self.page.setFocus()
        self.resize(1020, 660)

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
