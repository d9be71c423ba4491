"""An ability under construction, and where in it the next clause goes."""

from typing import TypeVar

from rolegend_desktop.content.reader.clauses import IMMUNE, LATEST, Capacity, Span
from rolegend_desktop.content.reader.context import Context
from rolegend_desktop.content.reader.draft import Block, Effect, Faces, Fork
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model import modifiers as m
from rolegend_desktop.model import predicates as p

T = TypeVar("T")


class Unplaced(Exception):
    """A sentence refers to something that isn't there, or could belong in two places."""

    def __init__(self, sentence: int) -> None:
        self.sentence = sentence


class Site:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.root: Block = []
        self.needs: list[p.Predicate] = []
        self.requires: list[p.Predicate] = []
        self.area = self.once_a_round = False
        self.modifiers: list[m.Modifier] = []  # With `triggers`, what having the ability does.
        self.triggers: list[d.Trigger] = []

        # What later sentences may refer to.
        self.rolls: list[Fork] = []
        self.effects: list[Effect] = []
        self.capacities: list[Capacity] = []
        self.attack: Fork | None = None
        self.save: Fork | None = None
        self.again: Fork | None = None  # A save on a later turn.
        self.question: Fork | None = None
        self.die: Faces | None = None
        self.drain: Block | None = None
        self.option: p.Fact | None = None  # What the user can choose to do.
        self.delay: Span | None = None  # Until the summoned come.
        self.wear: Block | None = None
        self.summons: tuple[Block, int] | None = None  # With its sentence.
        self.hold: Effect | None = None  # The last one that told on the holder.
        self.way_out_at: int | None = None  # The sentence that last gave one.

        self.openings: list[int] = []  # Sentences that were let through on trust of a roll.
        self.partly: dict[int, Block] = {}  # Sentences that are played, but not in full.
        self.escaping: dict[int, Block] = {}  # Those that may only spell out what escaping is.
        self.touched = False  # Something has been done to the targets.
        self.unsure = False  # The last sentence left open which result the next is about.
        self.forked = False  # One effect comes in place of another, so “the effect” may be either.
        self.lost = False  # A roll wasn't understood, so nor is what comes of it.
        self.home = self.block = self.root  # Where a sentence starts, and where it has got to.
        self.begin(0)

    def begin(self, sentence: int) -> None:
        self.sentence = sentence
        self.previous, self.block = self.block, self.home
        self.narrowed = False  # This sentence has said which case it is about.
        self.continued = False
        self.on_freeing: Effect | None = None
        self.made: list[Effect] = []

    def need(self, found: T | None) -> T:
        if not found:
            raise Unplaced(self.sentence)
        return found

    @property
    def sure(self) -> bool:
        return self.narrowed or not self.unsure

    @property
    def after_a_way_out(self) -> bool:
        return self.way_out_at == self.sentence - 1

    @property
    def failure(self) -> Block:
        return self.save.first if self.save else self.home

    def ask(self, when: p.When, block: Block) -> Fork:
        fork = Fork(d.If(when), block)
        block.append(fork)
        return fork

    def under(self, when: p.When, block: Block) -> Block:
        return self.ask(when, block).first if when else block

    def outside(self, step: d.Step) -> None:
        """Adds a step that doesn't hang on any roll, or on who the targets are."""
        before_the_limits = not self.touched and self.home is not self.root
        self.root.insert(len(self.root) - before_the_limits, step)

    def find(self, host: str) -> Effect | None:
        for effect in reversed(self.effects):
            if host == LATEST and effect.name != "prone" and not effect.name.startswith(IMMUNE):
                return effect
            if host in (effect.named, *effect.known_as, *effect.conditions):
                return effect
        return None

    def effect(self, host: str) -> Effect:
        self.need(not self.forked or host not in ("", LATEST))
        return self.need(self.find(host or LATEST))
