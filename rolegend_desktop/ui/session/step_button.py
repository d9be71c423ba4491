"""A button that is gold while it is the one thing to do next."""

from collections.abc import Callable

from PySide6.QtCore import QEvent
from PySide6.QtGui import QHideEvent, QShowEvent

from rolegend_desktop.ui.kit.widgets import Button
from rolegend_desktop.ui.session.claims import Step
from rolegend_desktop.ui.session.desk import Desk


class StepButton(Button):
    """It claims `desk.next_step` whenever it is visible, enabled and has a priority."""

    def __init__(
        self,
        desk: Desk,
        text: str,
        run: Callable[[], object],
        priority: int | None,
        *,
        by_enter: bool = True,
        icon: str = "",
        icon_after: bool = False,
    ) -> None:
        self._steps, self._priority, self._by_enter = desk.next_step, priority, by_enter
        super().__init__(text, run, icon=icon, icon_after=icon_after)
        self._steps.changed.connect(self._follow)

    def set_priority(self, priority: int | None) -> None:
        self._priority = priority
        self._claim()

    def set_label(self, text: str) -> None:
        super().set_label(text)
        self._claim()

    def _claim(self) -> None:
        if self._priority is not None and self.isVisible() and self.isEnabled():
            step = Step(self.accessibleName(), self.click, self._by_enter)
            self._steps.claim(self, step, self._priority)
        else:
            self._steps.claim(self, None)

    def _follow(self) -> None:
        gold = self._steps.holder is self
        self.set_role("primary" if gold else "plain")
        if self._by_enter:
            self.set_hint("Return" * gold)

    def showEvent(self, event: QShowEvent) -> None:
        self._claim()

    def hideEvent(self, event: QHideEvent) -> None:
        self._steps.claim(self, None)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.EnabledChange:
            self._claim()
        super().changeEvent(event)
