"""The forecast of the fight at the table. It stays open, and follows play."""

from rolegend_desktop.ui.kit.widgets import Panel, column
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.dialog import Dialog
from rolegend_desktop.ui.session.forecast.page import ForecastPage


class FromHere(Dialog):
    beside = True

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "From here", None)
        self.page = ForecastPage(desk)
        self.page.rests.hide()
        self.page.ask(None)
        self.body.addWidget(Panel(column(self.page, None, margin=14), "well"))
        self.resize(580, 420)
