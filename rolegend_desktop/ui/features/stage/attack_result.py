"""An attack's chances before the roll, and its result after."""

from rolegend_desktop.content.weapons import MASTERY_REMINDERS
from rolegend_desktop.model.action import Outcome
from rolegend_desktop.model.commands import MakeAttack
from rolegend_desktop.model.events import AttackRolled, DamageRolled, DamageTaken, MasteryOffered
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import Mastery
from rolegend_desktop.ui.kit.dice.spinning import SpinningDie
from rolegend_desktop.ui.kit.fields import scrolling
from rolegend_desktop.ui.kit.roll_call import HpBar
from rolegend_desktop.ui.kit.widgets import Panel, SpanLabel, announce, column, label, row
from rolegend_desktop.ui.session.chance_label import ChanceLabel
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.wording import phrases, working
from rolegend_desktop.wording.spans import Span


def attack_roll(outcome: Outcome) -> AttackRolled:
    return next(event for event in outcome.events if isinstance(event, AttackRolled))


def mastery_offered(outcome: Outcome) -> Mastery | None:
    return next((e.mastery for e in outcome.events if isinstance(e, MasteryOffered)), None)


class AttackResult(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.die = SpinningDie()
        self.die.setFixedSize(112, 112)
        self.headline = label(role="headline")
        self.bar = HpBar(200)
        self.working = SpanLabel()
        self.chances = ChanceLabel(desk)
        details = scrolling(column(self.working, self.chances, None, spacing=4))
        words = column(row(self.headline, None, self.bar), details, spacing=6)
        self.setLayout(row(column(self.die, None), words, spacing=12, margin=12))
        self.setMinimumHeight(140)

    def show_nothing(self) -> None:
        self._show("Not yet rolled", None, None)
        self.bar.hide()
        self.working.show_lines(())

    def show_chances(self, table: Table, attack: MakeAttack, rolled: AttackRolled) -> None:
        """`rolled` is from a preview: only a d20 that was typed has a face."""
        test = rolled.test
        headline = f"{phrases.d20_text(test)} against AC {rolled.ac}"
        self._show(headline, attack.natural, attack)
        self._show_target(table, attack)
        edge = phrases.edge_text(test)
        self.working.show_lines([[Span(edge, "warn")]] if edge else ())
        self.working.setHidden(not edge)

    def show_outcome(self, outcome: Outcome, attack: MakeAttack, thrown: bool) -> None:
        """With `thrown`, the d20 spins to its face. The figures don't wait for it."""
        rolled = attack_roll(outcome)
        self._show(_headline(outcome, rolled), rolled.test.natural, None)
        if thrown and attack.natural is None and rolled.test.natural:
            self.die.throw(rolled.test.natural, self._desk.animate)
        self._show_target(outcome.table, attack)
        lines = [line.spans for line in working.lines(outcome.events, outcome.cast)]
        # Nick is used whether or not the attack hits, so no event offers it.
        if mastery := "nick" if attack.mastery == "nick" else mastery_offered(outcome):
            title = Span(f"{mastery.capitalize()}: ", "warn")
            lines.append((title, Span(MASTERY_REMINDERS[mastery], "muted")))
        self.working.show_lines(lines)
        self.working.show()
        announce(self, self.headline.text())

    def _show(self, headline: str, face: int | None, chances_of: MakeAttack | None) -> None:
        self.headline.setText(headline)
        if face != self.die.face:
            self.die.show_face(face)
        self.chances.show_command(chances_of)
        self.chances.setHidden(chances_of is None)

    def _show_target(self, table: Table, attack: MakeAttack) -> None:
        self.bar.show_creature(table.creatures[attack.target], table.options)
        self.bar.show()


def _headline(outcome: Outcome, rolled: AttackRolled) -> str:
    events = outcome.events
    critical = rolled.critical or any(isinstance(e, DamageRolled) and e.critical for e in events)
    verdict = "is a critical hit" if critical else "hits" if rolled.hit else "misses"
    taken = [event.taken for event in events if isinstance(event, DamageTaken)]
    harm = f"{' for' if rolled.hit else ', but grazes for'} {sum(taken)}" if taken else ""
    return f"{rolled.test.total} {verdict}{harm}"
