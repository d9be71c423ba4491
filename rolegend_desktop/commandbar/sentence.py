"""A tagged line as one clause or several, and what they come to together."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from msgspec import structs

from rolegend_desktop.commandbar import deeds, sequels
from rolegend_desktop.commandbar.clause import Clause, Parties
from rolegend_desktop.commandbar.deeds.called import LOWEST_TO_HIT
from rolegend_desktop.commandbar.intent import Intent, Select
from rolegend_desktop.commandbar.tagging import Line
from rolegend_desktop.commandbar.terms import Either, Mark, Role, Term, TooTangled, Unreadable
from rolegend_desktop.commandbar.tidying import JOINTS, tidied
from rolegend_desktop.commandbar.words import Tagging
from rolegend_desktop.model import commands as c
from rolegend_desktop.model.abilities import Save
from rolegend_desktop.model.errors import Refused, UserError

SEVERAL = "Several things"

_LONGEST_CLAUSE = 80  # Terms.
_ROLES: dict[str, Role] = {"who": "target", "amount": "amount", "filler": "filler"}
_ROLES |= dict.fromkeys((*JOINTS, "is", "has", "gets", "of", "own", "colon"), "filler")
# What `heal aria 5, borin 7` carries over to its second half.
_CARRIED = frozenset({"heal", "temp", "initiative", "skill", "score", "save", "death", "hits"})
_CARRIED |= {"regain", "gains", "set", "exhaustion", "hd", "concentrate", "hp", "thing"}
_CARRIED |= {"attacks", "shoots", "throws", "max", "ac", "falls", "revive", "saves"}
_CHANGES_THE_TURN = (c.NextTurn, c.StartCombat, c.EndCombat)


class Part(NamedTuple):
    """One clause, read."""

    clause: Clause
    outcome: Intent | UserError
    left: int = 0  # Terms that found no part.


class Attempt(NamedTuple):
    tagging: Tagging
    parts: Sequence[Part]
    outcome: Intent | UserError
    left: int = 0

    @property
    def reads(self) -> bool:
        """Every word has its part, though the rules may yet refuse it."""
        return not isinstance(self.outcome, Unreadable)

    @property
    def slack(self) -> int:
        loose = 0
        for term in self.tagging:
            loose |= term.slack
        return loose

    @property
    def marks(self) -> list[Mark]:
        roles = [each for part in self.parts for each in part.clause.roles.items()]
        spelt = {at: name for part in self.parts for at, name in part.clause.spelt.items()}
        marks = []
        for term in self.tagging:
            given = (role for own, role in roles if own.start <= term.start < own.end)
            role = _ROLES.get(term.sense, "detail")
            role = role if role == "filler" else next(given, role)
            full = spelt.get(term.start, term.full) if term.slack else term.full
            marks.append(Mark(term.start, term.end, role, full, term.sense))
        return marks


class Reader:
    def __init__(self, line: Line, effort: int) -> None:
        self._line, self._effort = line, effort

    def attempts(self, tagging: Tagging) -> list[Attempt]:
        """Each way to cut it that reads; or else the one that came nearest."""
        self._terms = terms = tidied(tagging)
        self._known: dict[tuple[int, int, Parties, bool], Part] = {}
        self._nearest: tuple[int, list[Part]] | None = None
        if not terms:
            end = len(self._line.text)
            return [Attempt(tagging, (), Unreadable("Now say what happens.", end, end, True))]
        for tacit in (False, True):
            self._dead_ends: set[int] = set()
            if found := [_whole(tagging, parts) for parts in self._cuts(0, [], tacit)]:
                return found
        left, parts = self._nearest or (0, list[Part]())
        fault = parts[-1].outcome if parts else Unreadable("That is too long.", 0, terms[-1].end)
        return [Attempt(tagging, parts, fault, left)]

    def _cuts(self, at: int, done: list[Part], tacit: bool) -> Iterator[list[Part]]:
        """The longest clause that lets the rest be read, and its rivals within a list of names."""
        terms = self._terms
        while at < len(terms) and terms[at].sense in JOINTS:
            at += 1
        if at == len(terms):
            yield done
            return
        found = False
        for end in reversed(list(self._ends(at, tacit))) if at not in self._dead_ends else ():
            if found and not (terms[end - 1].sense == "who" and self._opens_with_a_name(end)):
                continue
            part = self._read(at, end, done)
            if isinstance(part.outcome, Unreadable):
                left = part.left + sum(term.sense not in JOINTS for term in terms[end:])
                if self._nearest is None or left < self._nearest[0]:
                    self._nearest = left, [*done, part]
                continue
            for parts in self._cuts(end, [*done, part], tacit):
                found = True
                yield parts
        if not found:
            self._dead_ends.add(at)

    def _opens_with_a_name(self, at: int) -> bool:
        """Names with a comma after them end a list, and begin nothing."""
        names = list(takewhile(lambda term: term.sense in ("who", *JOINTS), self._terms[at:]))
        return any(term.sense == "who" for term in names) and names[-1].sense != ","

    def _ends(self, at: int, tacit: bool) -> Iterator[int]:
        terms = self._terms
        for end in range(at + 1, min(len(terms), at + _LONGEST_CLAUSE) + 1):
            if end == len(terms) or terms[end].sense == "then":
                yield end
                return
            if terms[end - 1].sense not in JOINTS and (
                terms[end].sense in JOINTS or (tacit and _parts_itself(terms, at, end))
            ):
                yield end

    def _read(self, at: int, end: int, done: list[Part]) -> Part:
        before = done[-1].clause.parties if done else Parties()
        key = at, end, before, bool(done)
        if key not in self._known:
            terms = self._terms[at:end]
            alone = not done and end == len(self._terms)
            part = self._clause(terms, before, alone)
            if done and (asked := self._unless_an_attack(part, done[-1].clause)):
                part = asked
            elif done and _is_bare(terms):
                part = self._carried_over(part, done[-1])
            elif done and (echo := self._echo(part, done[-1])):
                part = echo
            elif done and not part.left:
                part = _after(part, done)
            self._known[key] = part
        return self._known[key]

    def _clause(self, terms: Sequence[Term], before: Parties, alone: bool) -> Part:
        self._effort -= 4 + len(terms)
        if self._effort < 0:
            raise TooTangled
        clause = Clause(terms, self._line.text, self._line.context, before)
        outcome, left = deeds.read(clause, alone)
        return Part(clause, outcome, left)

    def _carried_over(self, bare: Part, last: Part) -> Part:
        """A name and a number, after a clause that isn't damage, are more of the same."""
        model, terms = last.clause, bare.clause.terms
        hurt, hurts = (getattr(each.outcome, "action", None) for each in (last, bare))
        if isinstance(hurt, c.Damage) and isinstance(hurts, c.Damage) and not model.has("hits"):
            return _more_damage(bare, hurt, hurts)
        if not model.has(*_CARRIED) or (model.has("takes", "loses") and not model.has("thing")):
            return bare
        names, amounts = ([t for t in model.terms if t.sense == s] for s in ("who", "amount"))
        amounts = [t for t in amounts if not model.follows(t, "dc")]
        who, amount = (next(t for t in terms if t.sense == s) for s in ("who", "amount"))
        healed_alone = model.has("heal", "temp", "hp") and model.terms[0] in names[-1:]
        uses = model.has("thing", "attacks", "shoots", "throws") and not model.has("hits")
        if healed_alone or uses or not (names and amounts):
            wordings = [f"{amount.full} damage", *[f"+{amount.full}"] * model.has("heal", "hp")]
            wordings += [f"{amount.full} temp"] * model.has("temp")
            fault = Either("What is that number?", amount.start, amount.end, wordings)
            return bare._replace(outcome=fault)
        swapped = {
            names[-1]: names[-1]._replace(who=who.who),
            amounts[-1]: amount._replace(start=amounts[-1].start, end=amounts[-1].end),
        }
        return self._clause([swapped.get(t, t) for t in model.terms], Parties(), False)

    def _unless_an_attack(self, bare: Part, first: Clause) -> Part | None:
        """`borin 24 dragon 13` may be a total to hit and its damage."""
        terms = [*first.terms, *bare.clause.terms]
        pairs = [term.sense for term in terms[:4]] == ["who", "amount"] * 2
        hurts = isinstance(getattr(bare.outcome, "action", None), c.Damage)
        if not (pairs and hurts and len(first.terms) == 2 and len(self._terms) == len(terms)):
            return None
        one, total, other = terms[:3]
        sides = [first.table.creatures[who].in_party for who in (*one.who, *other.who)[:3]]
        if sides != [True, False] or total.sign or (total.number or 0) < LOWEST_TO_HIT:
            return None
        wordings = f"{total.full} to hit {other.full} for", f"{total.full}, {other.full}"
        return bare._replace(
            outcome=Either("An attack, or damage to both?", total.start, other.end, wordings)
        )

    def _may_echo(self, names: list[Term], model: Clause) -> bool:
        """A lone name is a second target only after "then": borin swings at g1, then g2."""
        return len(names) > 1 or "then" in self._line.text[model.end : names[0].start].lower()

    def _echo(self, part: Part, last: Part) -> Part | None:
        """A clause that borrows its verb: g2 at borin, hope half, tom the same."""
        clause, model = part.clause, last.clause
        senses = [t.sense for t in clause.terms if t.sense not in ("takes", "gets", "for", "colon")]
        names = [term for term in clause.terms if term.sense == "who"]
        command = last.outcome.command if isinstance(last.outcome, Intent) else None
        if senses == ["who", "same"] or senses == ["same", "who"]:
            if isinstance(command, c.Damage | c.Heal | c.GiveTempHp | c.SetCondition):
                return Part(clause, Intent(structs.replace(command, targets=names[0].who)))
        elif sorted(senses) == ["half", "who"] and isinstance(command, c.Damage):
            who = names[0].who
            if set(who).isdisjoint(command.targets) and not command.save:
                halved = structs.replace(command, targets=who, save=Save(), saved=who)
                return Part(clause, Intent(halved))
        elif isinstance(command, c.UseAbility) and not model.has("amount"):
            pair = [t for t in self._terms if clause.start <= t.start < clause.end]
            pair = [t for t in pair if t.sense not in ("to", "on", "at", "against")]
            roles = {role: term for term, role in model.roles.items() if term.who}
            named = 0 < len(pair) < 3 and all(term.sense == "who" for term in pair)
            if named and roles.keys() == {"actor", "target"} and self._may_echo(pair, model):
                new = dict(zip((roles["target"], roles["actor"]), pair[::-1], strict=False))
                terms = [t._replace(who=new[t].who) if t in new else t for t in model.terms]
                clause.roles = dict.fromkeys(pair[:-1], "actor")
                echo = self._clause(terms, Parties(), False)
                clause.parties = echo.clause.parties
                return echo._replace(clause=clause)
        return None


def _more_damage(bare: Part, first: c.Damage, more: c.Damage) -> Part:
    """In `aria 28 fire, borin 14` both are fire."""
    if len(first.parts) > 1 or len(more.parts) > 1 or first.save:
        return bare
    part = structs.replace(more.parts[0], type=first.parts[0].type, tags=first.parts[0].tags)
    same = structs.replace(more, parts=(part,), attacker=first.attacker, name=first.name)
    return bare if same == more else bare._replace(outcome=Intent(same))


def _is_bare(terms: Sequence[Term]) -> bool:
    """Names and a number, and nothing that says what the number is."""
    own = [t for t in terms if t.sense not in (*JOINTS, "for", "colon", "gets", "to", "on", "at")]
    amounts = [term for term in own if term.sense != "who"]
    return len(own) > len(amounts) == 1 and amounts[0].sense == "amount" and not amounts[0].sign


def _after(part: Part, done: list[Part]) -> Part:
    """Refuses what the clauses before it leave in doubt."""
    clause, last = part.clause, done[-1].clause
    tail = clause.terms[-1]
    if _is_bare(last.terms) and tail.sense in _CARRIED and clause.has("amount"):
        message = f"Does “{tail.full}” go for the first part too? Say it with each."
        return part._replace(outcome=Unreadable(message, tail.start, tail.end))
    hurts, hurt = (getattr(each.outcome, "action", None) for each in (part, done[-1]))
    said = clause.has("who", "takes", "loses", "type", "damage") or any(
        t.sign for t in clause.terms
    )
    if isinstance(hurts, c.Damage) and not (
        said or (isinstance(hurt, c.Damage) and not hurts.save)
    ):
        message = "If that number is damage, say so."
        return part._replace(outcome=Unreadable(message, clause.start, clause.end))
    if isinstance(hurts, c.Damage) and last.has("concentrate") and not clause.has("who"):
        message = "Type the damage first, and the save falls due by itself."
        return part._replace(outcome=Unreadable(message, clause.start, clause.end))
    actions = (each.outcome.action for each in done if isinstance(each.outcome, Intent))
    if any(isinstance(a, _CHANGES_THE_TURN) for a in actions) and clause.terms[0].sense != "who":
        action = part.outcome.action if isinstance(part.outcome, Intent) else None
        tablewide = c.Rest, c.PassTime, c.SetInitiative, c.AwardXp
        if not isinstance(action, (*_CHANGES_THE_TURN, *tablewide)):
            message = "After the turn passes, begin with a name."
            return part._replace(outcome=Unreadable(message, clause.start, clause.end))
    return part


def _parts_itself(terms: Sequence[Term], first: int, at: int) -> bool:
    """Whether a clause may begin here with no comma: `aria 5 borin 7`, `ogre -8 -5 prone`."""
    before, term = terms[at - 1], terms[at]
    ended = before.sense in ("amount", "type", "damage", "condition")
    if term.sense == "colon" and term.full == "+":
        return ended
    if term.sense == "who":
        verb_first = terms[first].sense in _CARRIED
        return ended and not before.owns and (terms[first].sense == "who" or verb_first)
    if term.sense == "amount":
        if before.sense == "who" and terms[first].sense == "amount" and not term.sign:
            return at + 1 < len(terms)  # 6 thorn 9 mira.
        signed = any(each.sign for each in terms[first:at] if each.sense == "amount")
        return ended and signed and bool(term.sign) and before.end < term.start
    return ended and term.sense == "condition" and term.full == term.value and not term.slack


def _whole(tagging: Tagging, parts: list[Part]) -> Attempt:
    intents = [part.outcome for part in parts if isinstance(part.outcome, Intent)]
    if len(intents) < len(parts):
        return Attempt(tagging, parts, next(p.outcome for p in parts if p.outcome not in intents))
    try:
        parts_read, intents = _with_sequels(tagging, parts, intents)
    except Refused as refusal:
        return Attempt(tagging, parts, refusal)
    intent = intents[0]
    if len(intents) > 1:
        commands = [each.command for each in intents if each.command]
        if len(commands) < len(intents):
            return Attempt(tagging, parts, Refused("Undo, redo and help go on a line alone."))
        details = [
            detail._replace(
                answers=[
                    a._replace(command=_batch(commands, n, a.command)) for a in detail.answers
                ],
                telling=None,
                at=parts_read[n].clause.end,
            )
            for n, each in enumerate(intents)
            for detail in each.details
        ]
        intent = Intent(_batch(commands, 0, commands[0]), details=details)
    secret = any(term.sense == "secret" for term in tagging)
    if secret and not isinstance(intent.action, Select):
        intent = replace(intent, secret=True)
    return Attempt(tagging, parts, intent)


def _with_sequels(
    tagging: Tagging, parts: list[Part], intents: list[Intent]
) -> tuple[list[Part], list[Intent]]:
    """A semicolon always parts two things."""
    kept, done = parts[:1], intents[:1]
    for part, intent in zip(parts[1:], intents[1:], strict=True):
        first, then, since = done[-1].command, intent.command, kept[-1].clause.end
        parted = any(t.full == ";" and since <= t.start < part.clause.start for t in tagging)
        one: c.AnyCommand | None = None
        table = part.clause.table
        if first and then and not parted:
            strikes = part.clause.has("attacks", "shoots", "throws", "hits", "critical", "tohit")
            one = None if strikes else sequels.with_its_extra(table, first, then)
            one = one or sequels.as_one(table, first, then)
        if one:
            kept[-1], done[-1] = part, done[-1] if one is first else Intent(one)
        else:
            kept.append(part)
            done.append(intent)
    return kept, done


def _batch(commands: list[c.AnyCommand], place: int, command: c.AnyCommand) -> c.Batch:
    return c.Batch(SEVERAL, (*commands[:place], command, *commands[place + 1 :]))
