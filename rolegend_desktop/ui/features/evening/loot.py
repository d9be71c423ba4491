"""The party's purse and loot: add, spend, give and split."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu

from rolegend_desktop.commandbar.goods import Goods, read_goods
from rolegend_desktop.model.commands import AnyCommand, ChangeLoot, ShareLoot
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.model.treasure import COPPERS
from rolegend_desktop.ui.kit.fields import scrolling
from rolegend_desktop.ui.kit.typefaces import font
from rolegend_desktop.ui.kit.widgets import (
    Button,
    ElidedLabel,
    Panel,
    clear,
    column,
    explain,
    label,
    literal,
    row,
    text_field,
)
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.dialog import Dialog
from rolegend_desktop.wording import working
from rolegend_desktop.wording.spans import Span


class LootDialog(Dialog):
    def __init__(self, desk: Desk, _text: str = "") -> None:
        super().__init__(desk, "Loot and the purse", None)
        self.coins = {coin: label() for coin in COPPERS}
        for figure in self.coins.values():
            figure.setFont(font(22, bold=True))
        tiles = (
            Panel(column(figure, label(coin, "muted"), spacing=0, margin=10), "inset")
            for coin, figure in self.coins.items()
        )
        self.field = text_field("Coins and items", "120 gp, 30 sp and a potion of healing")
        self.add = Button("Add", self.apply, "primary", "Return")
        self.add.setDefault(True)
        self.spend = Button(
            "Spend", partial(self._take, lambda goods: ChangeLoot(*goods.times(-1)))
        )
        self.give = self._give_button(
            lambda who: self._take(lambda goods: ShareLoot((who,), *goods))
        )
        self.split = Button("Split", self._split)
        explain(self.split, "Share the coins typed among the heroes; with none, the whole purse")
        self.last = label(role="muted", wrap=True)
        self._items = column(spacing=4)
        self.body.addLayout(row(*tiles))
        self.body.addWidget(self.field)
        self.body.addLayout(row(self.add, self.spend, self.give, self.split, None))
        self.body.addWidget(
            Panel(column(scrolling(column(self._items, None)), margin=10), "well"), 1
        )
        self.body.addWidget(self.last)
        self.resize(560, 500)
        self._refresh()

    def apply(self) -> None:
        self._take(lambda goods: ChangeLoot(*goods), taking=False)

    def _split(self) -> None:
        if self.field.text().strip():
            self._take(lambda goods: ShareLoot((), *goods))
        else:
            self._do(ShareLoot())

    def _take(self, command: Callable[[Goods], AnyCommand], taking: bool = True) -> None:
        try:
            if self._do(command(read_goods(self.field.text(), self.desk.table.loot, taking))):
                self.field.clear()
        except UserError as error:
            self.show_error(str(error))
        self.field.setFocus()

    def _do(self, command: AnyCommand) -> bool:
        if action := self.perform(command):
            self.show_error()
            lines = working.lines(action.events, action.cast)
            self.last.setText(" · ".join(line.text for line in lines[:6]))
            self.tell_preview(self.last.text())
            self.field.setFocus()
            self._refresh()
        return action is not None

    def _give_button(self, give: Callable[[str], object]) -> Button:
        button = Button("Give to", icon="chevron-down", icon_after=True)
        button.setMenu(menu := QMenu(button))

        def fill() -> None:
            menu.clear()
            for hero in self.desk.table.heroes:
                menu.addAction(literal(hero.name), partial(give, hero.id))

        menu.aboutToShow.connect(fill)
        return button

    def _refresh(self) -> None:
        table = self.desk.table
        for coin, figure in self.coins.items():
            figure.setText(f"{table.purse.get(coin, 0):,}")
            figure.setEnabled(coin in table.purse)
        clear(self._items)
        for name, count in table.loot.items():
            title = ElidedLabel(font(bold=True))
            title.show_span(Span(name + f" × {count:,}" * (count > 1)))
            give = self._give_button(partial(self._give_one, name))
            give.set_role("flat")
            give.setAccessibleName(f"Give one {name} to")
            less = Button("", partial(self._do, ChangeLoot(items={name: -1})), "flat", icon="minus")
            less.setAccessibleName(f"One {name} fewer")
            explain(less, "One fewer")
            self._items.addLayout(line := row(title, give, less, spacing=2))
            line.setStretch(0, 1)
        if not table.loot:
            self._items.addWidget(label("The party carries no loot yet.", "muted"))

    def _give_one(self, name: str, who: str) -> None:
        self._do(ShareLoot((who,), items={name: 1}))
