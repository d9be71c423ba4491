"""What refines a class and a level, beside all that follows from them."""

from contextlib import suppress

from msgspec.structs import replace

from rolegend_desktop.keystone.sheets import completed
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.model.vocabulary import ABILITY_NAMES, Edition
from rolegend_desktop.pages.markup import escaped, line
from rolegend_desktop.ui.features.editor.calling import Calling
from rolegend_desktop.ui.features.editor.page import Current, Page, captioned, number, words
from rolegend_desktop.ui.features.editor.shelves import Shelves
from rolegend_desktop.ui.kit import page as typeset
from rolegend_desktop.ui.kit.choices import Segments
from rolegend_desktop.ui.kit.fields import Form, scrolling
from rolegend_desktop.ui.kit.flow import Flow
from rolegend_desktop.ui.kit.widgets import Button, column, holder, row
from rolegend_desktop.ui.session.live import Unfinished
from rolegend_desktop.wording.sheets import what_follows

_NO_CLASS = (
    "<p class=muted>A name and hit points are enough to play. Choose a class and a level above, "
    "and saves, Hit Dice, slots and features follow.</p>"
)


class HeroPage(Page):
    def __init__(self, creature: Creature, current: Current, edition: Edition) -> None:
        super().__init__(creature, current)
        self._edition = edition
        self.player = words("Player", creature.player)
        self.rolls = Segments("Who rolls", {True: "The player", False: "Keystone"})
        self.rolls.value = creature.rolls_own
        self.scores = {a: number(name, None, "10", 56) for a, name in ABILITY_NAMES.items()}
        self.further: list[Calling] = []
        self.add_class = Button("Add a class", self._add_class, "chip")
        self._classes = Flow(self.add_class)
        self.shelves = Shelves(edition)
        self.follows = typeset.Page("What follows")
        self.follows.setProperty("role", "well")
        self.follows.setFixedWidth(370)
        self._lay_out()
        self.follow(creature)
        for field in self.scores.values():
            field.textEdited.connect(self._edited)
        self.shelves.changed.connect(self._edited)
        self.shelves.refused.connect(self.refused)

    def _lay_out(self) -> None:
        scores = [captioned(field, ability) for ability, field in self.scores.items()]
        who = row(captioned(self.player), captioned(self.rolls), spacing=12)
        self._multiclass = holder(self._classes)
        self._form = Form(("Multiclass", self._multiclass))
        left = column(who, self._form, row(*scores, None), self.shelves, None, spacing=10)
        left.setContentsMargins(0, 0, 8, 0)
        self.setLayout(row(scrolling(left), self.follows, spacing=8))

    def follow(self, creature: Creature) -> bool:
        for ability, field in self.scores.items():
            field.value = creature.scores.get(ability)
        self.player.setText(creature.player)
        further = list(creature.classes.items())[1:]
        if further != [pair for each in self.further for pair in each.classes.items()]:
            for each in self.further:
                each.hide()
                each.deleteLater()
            self.further = []
            for name, level in further:
                self._append(name, level)
        self._form.show_row(self._multiclass, bool(creature.classes))
        self._show(creature)
        return True

    def _append(self, name: str, level: int) -> None:
        calling = Calling(name, level, "None", f"Class {len(self.further) + 2}")
        calling.changed.connect(self._edited)
        self.further.append(calling)
        self._classes.addWidget(calling)

    def _add_class(self) -> None:
        self._append("", 1)
        self.further[-1].name.setFocus()

    def _edited(self) -> None:
        with suppress(UserError):  # The dialog says what is wrong.
            hero = self.written(self.current())
            if not self.shelves.search.text():
                self._show(completed(hero, self._edition))
        self.changed.emit()

    def _show(self, hero: Creature) -> None:
        self.shelves.show_hero(hero)
        name = escaped(hero.character_class or "What follows")
        level = f"<p class=kind>Level {hero.level}</p>" if hero.level else ""
        lines = (line(escaped(head), text) for head, text in what_follows(hero))
        body = "".join(lines).replace("<p class=line>", "<p>") if hero.derived else _NO_CLASS
        self.follows.keeping_place(
            lambda: self.follows.show_html(f"<p class=name>{name}</p>{level}{body}")
        )

    def written(self, creature: Creature) -> Creature:
        classes = dict(list(creature.classes.items())[:1])
        for each in self.further if classes else ():
            if each.name.value in classes:
                raise Unfinished(f"{each.name.currentText()} is there twice.", each.name)
            classes |= each.classes
        scores = {a: field.value for a, field in self.scores.items() if field.value is not None}
        return self.shelves.written(
            replace(
                creature,
                player=self.player.text().strip(),
                rolls_own=self.rolls.value,
                scores=scores,
                classes=classes,
            )
        )
