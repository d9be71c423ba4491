"""A stat block to read. It is typeset at once, and marked as soon as the reader is through."""

from functools import partial

from PySide6.QtCore import QUrl

from rolegend_desktop.model.statblock import StatBlock
from rolegend_desktop.pages.blocks import Markings, Typeset, markings_of
from rolegend_desktop.ui.kit.job import Job
from rolegend_desktop.ui.kit.page import Page
from rolegend_desktop.ui.session.glosses import open_gloss


class BlockPage(Page):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.setProperty("role", "well")
        self._block: StatBlock | None = None
        self._above = ""
        self._markings: Markings = {}
        self.job = Job(self)
        self.job.done.connect(self._mark)
        self.anchorClicked.connect(self._follow)

    def show_block(self, block: StatBlock, above: str = "") -> None:
        self._block, self._above = block, above
        self.show_html(above + Typeset(block, markings=self._markings).html)
        self.job.start(lambda _: markings_of(block))

    def show_other(self, html: str) -> None:
        self._block = None
        self.job.cancel()
        self.show_html(html)

    def _mark(self, markings: Markings) -> None:
        assert self._block
        self._markings = markings
        html = self._above + Typeset(self._block, markings=markings).html
        self.keeping_place(partial(self.show_html, html))

    def _follow(self, url: QUrl) -> None:
        if self._block:
            open_gloss(self, url, self._block.edition)
