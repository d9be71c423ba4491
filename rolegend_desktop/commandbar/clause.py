"""The terms of one clause. A deed takes those that it has a part for, and none may be left."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple, NoReturn

from msgspec.structs import replace

from rolegend_desktop import dice
from rolegend_desktop.commandbar import things
from rolegend_desktop.commandbar.intent import Click, Context
from rolegend_desktop.commandbar.terms import MAX_CHOICES, Either, Role, Term, Unreadable
from rolegend_desktop.model.abilities import Part
from rolegend_desktop.model.commands import Targets
from rolegend_desktop.model.creature import Creature, split_number
from rolegend_desktop.model.errors import TextError
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import DAMAGE_TYPES, ROUND_SECONDS

NOBODY = "Now click who, or type a name."

# A deed may look for these, but need not take them.
SOFT = frozenset({",", "and", "colon", "of", "own", "each", "is", "has", "gets"})
_MARKERS = {"to": "to", "on": "to", "at": "to", "against": "to", "by": "by", "from": "from"}
_BEFORE_A_TARGET = ("to", "on", "at", "attacks", "shoots", "hits", "misses", "critical")
_ASIDE = (",", "advantage", "disadvantage")
_SAID_TO_PLAYERS = (
    "save", "saves", "check", "skill", "score", "heal", "regain", "temp", "gains", "gets", "gives",
    "full", "back", "hd", "exhaustion", "surprised",
)  # fmt: skip
_SUFFERING = (
    "takes",
    "loses",
    "condition",
    "dead",
    "down",
    "drops",
    "fails",
    "save",
    "saves",
    "stands",
    "wakes",
)
_MINUTES = {"minutes": 1, "hours": 60, "days": 1440}


class Parties(NamedTuple):
    """Of the clause before, for one that leaves its names out."""

    actors: Targets = ()
    targets: Targets = ()


class Clause:
    def __init__(self, terms: Sequence[Term], text: str, context: Context, before: Parties) -> None:
        self.text, self.context, self.table, self.before = text, context, context.table, before
        self.terms = _without_adjectives(_with_members_named(terms, context.table), context.table)
        self._bare_attack = _is_a_bare_attack(terms, context.table)
        if self._bare_attack:
            self.terms[1] = self.terms[1]._replace(marker="to")
        else:
            self.terms = _with_doers(_with_names_joined(self.terms))
        if any(term.sense == "concentrate" for term in terms):  # To keep it is to make the save.
            self.terms = [
                t._replace(sense="passes") if t.sense == "keeps" else t for t in self.terms
            ]
        self.senses = {term.sense for term in self.terms}
        if self.has(*_SAID_TO_PLAYERS) or any(term.sign == "+" for term in terms):
            self.terms = [self.as_said_to_players(term) for term in self.terms]
        self.start, self.end = terms[0].start, terms[-1].end
        self.begin_again()

    def begin_again(self) -> None:
        self.free = list(self.terms)
        self.parties = Parties()
        self.roles: dict[Term, Role] = {}
        self.spelt: dict[int, str] = {}  # Things that were cut short, by where they start.
        self.extras: dict[Term, str] = {}  # Such as a smite, each with its type of damage.
        self.click: Click | None = None
        self.doubt = ""  # A question, if the reading rests on a guess.

    # Words

    def has(self, *senses: str) -> bool:
        return not self.senses.isdisjoint(senses)

    def every(self, *senses: str) -> list[Term]:
        """Of those not yet taken."""
        return [term for term in self.free if term.sense in senses]

    def first(self, *senses: str) -> Term | None:
        return next((term for term in self.free if term.sense in senses), None)

    def use(self, *terms: Term | None, role: Role | None = None) -> None:
        for term in terms:
            if term in self.free:
                self.free.remove(term)
            if term and role:
                self.roles[term] = role

    def swap(self, old: Term, new: Term) -> None:
        self.terms, self.free = (
            [new if t == old else t for t in ts] for ts in (self.terms, self.free)
        )

    def take(self, *senses: str, role: Role | None = None) -> Term | None:
        term = self.first(*senses)
        self.use(term, role=role)
        return term

    def verb(self, *senses: str) -> Term | None:
        return self.take(*senses, role="deed")

    def allow(self, *senses: str) -> None:
        self.free = [term for term in self.free if term.sense not in senses]

    def one_of(self, *senses: str) -> str | None:
        """Of words that contradict each other."""
        first, *others = self.every(*senses) or (None,)
        for other in others:
            if first and other and other.sense != first.sense:
                self.fail(f"It can’t be both {first.full} and {other.full}.", other)
        self.use(first, *others)
        return first.sense if first else None

    def beside(self, term: Term, step: int, past: Iterable[str] = ()) -> Term | None:
        """The next term that way, unless it is taken."""
        place, past = self.terms.index(term) + step, ("colon", "of", "is", *past)
        while 0 <= place < len(self.terms) and self.terms[place].sense in past:
            place += step
        near = self.terms[place] if 0 <= place < len(self.terms) else None
        return near if near in self.free else None

    def follows(self, term: Term, *senses: str) -> bool:
        place = self.terms.index(term)
        return place > 0 and self.terms[place - 1].sense in senses

    # Numbers

    def beside_number(self, label: Term, *steps: int) -> Term | None:
        near = (self.beside(label, step) for step in steps)
        return next((term for term in near if term and term.number is not None), None)

    def figure(self, sense: str, what: str, *steps: int) -> int | None:
        """The number beside a word such as dc. By default it is looked for after, then before."""
        label = self.take(sense)
        if label is None:
            return None
        number = self.beside_number(label, *(steps or (1, -1)))
        if number is None:
            self.lacks(what)
        self.use(number)
        return number.signed

    def number(self) -> Term | None:
        term = next((t for t in self.every("amount") if t.number is not None), None)
        self.use(term)
        return term

    def total(self) -> int | None:
        """What a player rolled, which may be given as a sum."""
        term = self.first("amount")
        if term is None or (value := self.part(term).amount) is None:
            return None
        if term.sign == "+":
            self.fail("Is that a bonus? Type the total, without a sign.", term)
        self.use(term)
        self.allow("rolled", "roll", "with", "on", "for", "set")
        return -value if term.sign else value

    def parts_of(self, term: Term, kind: str = "") -> tuple[Part, ...]:
        damage_type = next((each for each in DAMAGE_TYPES if each == kind), None)
        if term.number is not None:
            return (Part(term.number, type=damage_type),)
        try:
            return tuple(replace(p, type=damage_type) for p in dice.split_parts(term.value))
        except TextError as error:
            raise Unreadable(str(error), term.start, term.end) from None

    def part(self, term: Term) -> Part:
        return self.parts_of(term)[0]

    def minutes(self) -> int | None:
        lengths = [
            (self.figure(unit.sense, "a length of time", -1) or 0) * _MINUTES[unit.sense]
            for unit in self.every(*_MINUTES)
        ]
        lengths += [30] * bool(self.take("half_hour"))
        return sum(lengths) if lengths else None

    def rounds(self) -> int | None:
        rounds, minutes = self.figure("rounds", "the number of rounds", -1), self.minutes()
        if rounds is None and minutes is None:
            return None
        self.allow("for", "next")
        return (rounds or 0) + (minutes or 0) * 60 // ROUND_SECONDS

    # Creatures

    def as_said_to_players(self, term: Term) -> Term:
        """In "everyone make a save", everyone is the party."""
        if not term.value.startswith("every") or term.sense != "who":
            return term
        party = tuple(who for who in term.who if self.table.creatures[who].in_party)
        return term._replace(who=party or term.who)

    def opposed(self) -> bool:
        """As in borin 18 vs ogre."""
        if self._bare_attack:
            return True
        marked = (self.text[t.start : t.end].lower() for t in self.terms if t.marker == "to")
        arrows = (">", "->", "→") * (not self.has("amount"))
        rolled = ("on ", "at ") * (self.has("advantage", "disadvantage") and self.has("amount"))
        return any(
            text.startswith(("vs", "versus", "against", *arrows, *rolled)) for text in marked
        )

    def names(self, *markers: str) -> list[Term]:
        return [term for term in self.every("who") if term.marker in markers]

    def named(self, *markers: str, role: Role = "target") -> Targets:
        term = next(iter(self.names(*markers)), None)
        self.use(term, role=role)
        return term.who if term else ()

    def whom(self, *markers: str, needed: bool = True) -> Targets:
        """Those named; else those of the clause before; else the selection."""
        who = self.named("", "to", *markers) or self.unnamed()
        if needed and not who:
            self.lacks_a_name()
        self.parties = self.parties._replace(targets=who)
        return who

    def living(self, targets: Targets) -> Targets:
        """A group's name takes in its dead. If all are dead, Keystone says so."""
        return tuple(who for who in targets if not self.table.creatures[who].dead) or targets

    def unnamed(self) -> Targets:
        actors, targets = self.before
        pronoun = self.take("it", "they", role="target")
        if pronoun and not targets:
            self.fail("Who is that? Type the name.", pronoun)
        if actors and targets and actors != targets:
            bare = self.senses <= {"condition", "knocks", "for", "amount", "rounds", "minutes"}
            suffers = self.has("they") and self.has(*_SUFFERING)
            suffers |= any(term.marker in ("by", "from") for term in self.terms)
            if not (suffers or self.has("it", "knocks") or (bare and self.has("condition"))):
                raise Unreadable("Say whom this part is about.", self.start, self.end)
        return targets or actors or self.context.selection

    def doer_and_done_to(self, verb: Term) -> tuple[Targets, Targets]:
        """In `dara heals aria`, `aria healed by dara` and `dara heals herself`."""
        actors = self.named("by", "from", role="actor")
        subject = next((t for t in self.names("") if t.start < verb.start), None)
        objects = [t for t in self.names("", "to") if t.marker or t.start > verb.start]
        if subject and not actors and self.take("self", role="target"):
            self.allow("to", "on")
            actors = subject.who
        elif subject and objects and not actors:
            self.use(subject, role="actor")
            actors = subject.who
        targets = self.whom()
        self.parties = Parties(actors, targets)
        return actors, targets

    def one(self, who: Targets, what: str) -> Creature:
        if len(who) > 1:
            raise Unreadable(f"Name one creature {what}.", self.start, self.end)
        return self.table.creatures[who[0]]

    # Things

    def which(self, term: Term, names: Iterable[str]) -> str | None:
        """The one of the names that a thing stands for. It is then taken."""
        found = things.best(term.words, names)[1]
        if len(found) > 1:
            raise Either("Which?", term.start, term.end, found[:MAX_CHOICES])
        if found:
            self.use(term)
            self.spelt[term.start] = found[0]
        return found[0] if found else None

    def thing(self, names: Iterable[str]) -> str | None:
        known = list(names)
        return next(filter(None, (self.which(t, known) for t in self.every("thing"))), None)

    # Failing

    def leftovers(self) -> list[Term]:
        return [term for term in self.free if term.sense not in SOFT]

    def finish(self) -> None:
        for term in self.leftovers()[:1]:
            typed = self.text[term.start : term.end]
            if term.sense in ("not", "amount") and re.search(r"\d,? not \d", self.text):
                self.fail("To put the last line right, undo it and type it again.", term)
            if term.sense in ("not", "never"):
                self.fail("That says what didn’t happen, so nothing is changed.", term)
            if term.sense == "moves":
                self.fail("Movement is for your map, so nothing is changed.", term)
            dangling = term.sense in (*_MARKERS, "with", "for", "or", "until", "except")
            if dangling and not self.text[term.end :].strip():
                self.lacks_a_name() if term.sense in _MARKERS else self.lacks("the rest")
            self.fail(f"“{typed}” doesn’t fit here.", term)

    def fail(self, message: str, term: Term) -> NoReturn:
        raise Unreadable(message, term.start, term.end)

    def lacks(self, what: str, offers: Sequence[str] = ()) -> NoReturn:
        fault = Unreadable(f"Now {what}.", self.end, self.end, unfinished=True)
        fault.offers = offers
        raise fault

    def lacks_a_name(self, message: str = NOBODY) -> NoReturn:
        fault = Unreadable(message, self.end, self.end, unfinished=True)
        fault.wants_a_name = True
        raise fault

    def either(self, question: str, term: Term, *wordings: str) -> NoReturn:
        """Once all else in the clause has its part."""
        self.use(term)
        self.finish()
        raise Either(question, term.start, term.end, wordings)

    def rewritten(self, dropped: Iterable[Term], added: str) -> str:
        """The line without some terms, and with more words at the end of this clause."""
        text = self.text[: self.end]
        for term in sorted(dropped, key=lambda term: -term.start):
            text = f"{text[: term.start].rstrip()} {text[term.end :].lstrip()}"
        return f"{text.strip()} {added}{self.text[self.end :]}".strip()


def _is_a_bare_attack(terms: Sequence[Term], table: Table) -> bool:
    """`ogre borin 18 13` is who, at whom, to hit and damage."""
    if len(terms) > 6 or [t.sense for t in terms if t.sense not in _ASIDE] != [
        "who",
        "who",
        *["amount"] * 2,
    ]:
        return False
    sides = [table.creatures[who].in_party for term in terms[:2] for who in term.who[:2]]
    return sides in ([True, False], [False, True]) and not any(term.sign for term in terms)


def _with_members_named(terms: Sequence[Term], table: Table) -> list[Term]:
    """In `goblins except 1`, the number is Goblin 1."""
    found = list(terms)
    for place in range(2, len(found)):
        group, word, term = found[place - 2 : place + 1]
        if word.sense == "except" and group.group and term.number and not term.sign:
            own = [w for w in group.who if split_number(table.creatures[w].name)[1] == term.number]
            if len(own) == 1 and word.full != "minus":
                found[place] = term._replace(sense="who", who=tuple(own), number=None, value="")
    return found


def _without_adjectives(terms: list[Term], table: Table) -> list[Term]:
    """In `swings at the prone ghoul`, the condition only says which."""
    idle = [
        term
        for before, term, name in zip(terms, terms[1:], terms[2:], strict=False)
        if term.sense == "condition" and before.sense in _BEFORE_A_TARGET and name.who
        if all(term.value in table.creatures[who].conditions for who in name.who)
    ]
    return [term for term in terms if term not in idle] if idle else terms


def _with_doers(terms: list[Term]) -> list[Term]:
    """Whoever acts on another is the one that it is done by."""
    for place, term in enumerate(terms):
        if place and term.sense == "acts_on" and terms[place - 1].sense == "who":
            doer = terms[place - 1]._replace(marker="by", owns=False)
            return [*terms[: place - 1], doer, *terms[place + 1 :]]
    return terms


def _with_names_joined(terms: Sequence[Term]) -> list[Term]:
    """A list of names, less its exceptions, is one term, and so is the preposition before it."""
    joined: list[Term] = []
    excepting = False
    for term, following in zip(terms, (*terms[1:], None), strict=True):
        place = len(joined)
        if term.sense == "who" and joined and joined[-1].sense == "which":
            place -= bool(joined.pop())  # The last goblin is the only one that the rules allow.
        while place and (
            joined[place - 1].sense in (",", "and", "except") or joined[place - 1].full == "+"
        ):
            place -= 1
        last = joined[place - 1] if place else None
        if term.sense != "who":
            joined.append(term)
            continue
        # From Ash, Will gets 7.
        begins = following and following.sense in ("gets", "takes", "regain") and joined[place:]
        if (
            last
            and last.sense == "who"
            and not (last.owns or (begins and last.marker in ("by", "from")))
        ):
            excepts = any(each.sense == "except" for each in joined[place:])
            had, new = set(last.who), set(term.who)
            excepting |= excepts
            if excepting and last.group and new & had and new != had:
                who = tuple(each for each in last.who if each not in new)
                joined[place - 1 :] = [last._replace(end=term.end, who=who)]
                continue
            if not excepting and had.isdisjoint(new):
                both = last._replace(end=term.end, who=last.who + term.who, owns=term.owns)
                joined[place - 1 :] = [both._replace(group=last.group or term.group, value="")]
                continue
        excepting = False
        if joined and joined[-1].sense in _MARKERS:
            preposition = joined.pop()
            term = term._replace(start=preposition.start, marker=_MARKERS[preposition.sense])
        elif joined and joined[-1].full.lower() == "in" and not term.owns:  # An arrow in the ogre.
            term = term._replace(start=joined.pop().start, marker="to")
        elif [each.sense for each in joined[-2:]] == ["condition", "of"]:  # Afraid of the ogre.
            term = term._replace(start=joined.pop().start, marker="by")
        joined.append(term)
    return joined
