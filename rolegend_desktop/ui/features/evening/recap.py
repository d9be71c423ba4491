"""ROWAN's recap of a game night."""

from functools import partial

from PySide6.QtCore import QDateTime, QLocale
from PySide6.QtGui import QGuiApplication

from rolegend_desktop.campaign.recap import Night, facts, nights
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.pages.markup import escaped
from rolegend_desktop.rowan.narrator import TONES, USUAL_TONE
from rolegend_desktop.rowan.recap import tell
from rolegend_desktop.ui.kit.choices import Segments
from rolegend_desktop.ui.kit.page import Page
from rolegend_desktop.ui.kit.typefaces import serif
from rolegend_desktop.ui.kit.widgets import Button, label, row
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.dialog import Dialog

_NOTHING = "There is nothing to tell yet. Fights, loot, levels, rests and notes make a recap."
_UNRECORDED = "What players saw of this was not recorded. Choose “For you” to read it."


class RecapDialog(Dialog):
    """It opens on the last night that is over, or on tonight if there has been no other."""

    def __init__(self, desk: Desk, _text: str = "") -> None:
        super().__init__(desk, "Recap", None)
        self._unread, self._nights = nights(desk.campaign), list[Night]()
        self._telling = 0
        self.paragraphs: list[str] = []
        self.reader = Segments("Whom it is for", {True: "For players", False: "For you"})
        self.reader.changed.connect(self._show)
        self.earlier = Button("", partial(self._step, 1), "flat", icon="chevron-left")
        self.later = Button("", partial(self._step, -1), "flat", icon="chevron-right")
        self.earlier.setAccessibleName("An earlier night")
        self.later.setAccessibleName("A later night")
        self.when, self.caution = label(), label(role="muted")
        self.page = Page("The recap")
        self.page.setProperty("role", "well")
        self.page.document().setDocumentMargin(20)
        self.page.setCursorWidth(0)
        self.heading.addWidget(self.reader)
        self.body.addLayout(row(self.earlier, self.later, self.when, None, self.caution, spacing=4))
        self.body.addWidget(self.page, 1)
        self.footer.insertWidget(0, Button("Tell it again", self._again, icon="refresh"))
        self.footer.insertWidget(1, Button("Copy", self._copy, icon="content-copy"))
        self.resize(720, 560)
        latest = self._night(0)
        tonight = latest is not None and not latest.is_over(desk.campaign.now())
        self._place = int(tonight and self._night(1) is not None)
        self._show()
        self.page.setFocus()

    def _night(self, place: int) -> Night | None:
        try:
            if place == len(self._nights) and (night := next(self._unread, None)):
                self._nights.append(night)
        except UserError as error:
            self.show_error(str(error))
        return self._nights[place] if place < len(self._nights) else None

    def _step(self, by: int) -> None:
        if self._night(self._place + by):
            self._place += by
            self._show()
        else:
            self.page.setFocus()
            self.earlier.setEnabled(False)

    def _again(self) -> None:
        self._telling += 1
        self._show()

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText("\n\n".join(self.paragraphs))

    def _show(self) -> None:
        desk, night, for_players = self.desk, self._night(self._place), self.reader.value
        tone = next((each for each in TONES if each == desk.text("rowan/tone")), USUAL_TONE)
        found = facts(night, desk.table, for_players) if night else []
        self.paragraphs = tell(found, tone, self._telling)
        style = f'font-family: "{serif(19).family()}"; font-size: 19px; margin: 0 0 14px 0'
        body = "".join(
            f"<p class=story style='{style}'>{escaped(text)}</p>" for text in self.paragraphs
        )
        excuse = _UNRECORDED if night and not night.ended and for_players else _NOTHING
        self.page.show_html(body or f"<p class=muted>{excuse}</p>")
        self.when.setText(_date(night, desk.campaign.now()) if night else "")
        self.caution.setText("Only what they were shown" if for_players else "With secrets")
        self.earlier.setEnabled(night is not None and night.actions[0].number > 1)
        self.later.setEnabled(self._place > 0)


def _date(night: Night, now: float) -> str:
    if not night.ended:
        return "Before version 0.2, from one long rest to the next"
    if not night.is_over(now):
        return "Tonight so far"
    return QLocale.c().toString(QDateTime.fromSecsSinceEpoch(night.began), "dddd d MMMM yyyy")
