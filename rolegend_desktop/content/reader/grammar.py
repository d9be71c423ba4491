"""Parses a sentence into clauses.

    sentence = { outcome | lead | idiom | [subject] predicate {tail} | joint }
    lead     = "if" question | duration | timing       It holds for the rest of the sentence.
    tail     = "if" question | duration | timing | "on a failure" | "instead"

Every word must be taken by some rule. The predicates are in `deeds` and `lasting`.
"""

import re
from dataclasses import dataclass, field, replace

from rolegend_desktop.content.reader import (
    damage,
    deeds,
    idioms,
    lasting,
    questions,
    targets,
    times,
)
from rolegend_desktop.content.reader.clauses import (
    Again,
    Aim,
    Aside,
    Clause,
    Do,
    Given,
    Meaning,
    Meanings,
    Outcome,
    Roll,
    Span,
    State,
    Time,
)
from rolegend_desktop.content.reader.words import CONDITION, NUMBER, TARGET, TARGETS, Cursor, Rules
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model import predicates as p

_LABELS = Rules[Outcome]()
_LABELS.means("hit or miss|failure or success|success or failure", Outcome("either", "label"))
_LABELS.means("hit", Outcome("hit", "label"))
_LABELS.means("miss", Outcome("miss", "label"))
_LABELS.means("second failure|subsequent failures", Outcome("fail_again", "label"))
_LABELS.append(
    (
        rf"failure by (?P<by>{NUMBER}) or more",
        lambda cursor, words: Outcome("fail", "label", by=int(words["by"])),
    )
)
_LABELS.means("(?:first )?failure|failed save", Outcome("fail", "label"))
_LABELS.means("success|successful save", Outcome("success", "label"))

_SAVE = rf"(?:the|this|{TARGETS}) save"
_SUCCEEDS = (
    rf"(?:if|when) (?:{_SAVE} (?:is successful|succeeds)|(?:{TARGET}|a creature|a target) "
    r"(?:succeeds(?: on (?:the|this|a|its) save)?"
    r"|successfully saves(?: against (?:the effect|(?:\w+ ){0,2}\w+(?= it is)))?))"
)
_OUTCOMES = Rules[Outcome]()
_OUTCOMES.means(
    "on a successful check|if the check (?:succeeds|is successful)",
    Outcome("success", of_check=True),
)
_OUTCOMES.means("on a failed check|if the check fails", Outcome("fail", of_check=True))
_OUTCOMES.append((
    rf"(?:if (?:{_SAVE} fails|(?:{TARGET}|a creature) fails(?: (?:the|this|its) save)?)"
rf"|on a (?:failure|failed save)) by (?P<by>{NUMBER}) or more",
    lambda cursor, words: Outcome("fail", by=int(words["by"])),
))  # fmt: skip
_OUTCOMES.append(
    (
        rf"if {_SAVE} (?:result|total) is (?P<most>{NUMBER}) or (?:lower|fewer)",
        lambda cursor, words: Outcome("fail", at_most=int(words["most"])),
    )
)
_OUTCOMES.means(
    r"on a (?:failure|failed (?:save|one)|fail)"
    rf"|if (?:{_SAVE} fails|{TARGET} fails(?: (?:the|this|its) save)?(?! an? ))",
    Outcome("fail"),
)
_OUTCOMES.means(
    rf"{_SUCCEEDS} or (?:if )?the effect (?:ends (?:for|on) it|on it ends)", Outcome("freed")
)
_OUTCOMES.means(
    rf"(?:on|with) a (?:success|successful (?:save|one))|{_SUCCEEDS}", Outcome("success")
)
_OUTCOMES.means(r"on a hit|if (?:the|this|that) attack hits", Outcome("hit"))
_OUTCOMES.means(r"on a miss|if (?:the|this|that) attack misses", Outcome("miss"))


@dataclass(slots=True)
class Parsed:
    """The clauses of a sentence, as far as it was understood."""

    clauses: list[Clause] = field(default_factory=list)
    whole: bool = False
    labelled: int = 0  # Where the words after its labels and "On a failure," start.


def _lasts(clause: Clause) -> bool:
    return isinstance(clause.what, State) and clause.what.condition != "prone"


class _Sentence:
    def __init__(self, cursor: Cursor) -> None:
        self.cursor = cursor
        self.parsed = Parsed()
        self.clauses = self.parsed.clauses
        self.shape = Clause("understood")  # What the leads have said of all that follows.
        self.branch = 0  # Where the clauses start that "on a failure" would be about.
        self.run = 0  # Where those start that a duration would be about.

    def read(self) -> Parsed:
        cursor = self.cursor
        while not cursor.done:
            opens = not self.clauses or isinstance(self.clauses[-1].what, Outcome | Roll | Aim)
            if opens and self._header():
                self.parsed.labelled = cursor.at
            elif not (self._predicate(opens) or self._joint()):
                return self.parsed
        self.parsed.whole = bool(self.clauses) and not re.search(
            r"(?:^| )(?:and|or|but|the|it) $", cursor.text[-5:].replace(" it ", " ")
        )
        return self.parsed

    def _add(self, *meanings: Meaning) -> list[Clause]:
        added = [replace(self.shape, what=what, who=self.cursor.subject) for what in meanings]
        self.clauses += added
        if any(isinstance(what, Roll | Again) for what in meanings):
            self.shape = Clause("understood")  # What comes of a roll comes at once.
        if any(isinstance(what, Roll | Outcome | Given | Again) for what in meanings):
            self.branch = self.run = len(self.clauses)
        return added

    def _header(self) -> bool:
        cursor = self.cursor
        if outcome := cursor.first(_LABELS) or (cursor.at == 0 and cursor.first(_OUTCOMES)):
            cursor.subject = "target"
            self._add(outcome)
            if outcome.style == "prose" and (
                when := cursor.attempt(
                    lambda at: questions.read(at, facts=False) if at.take("and") else None
                )
            ):
                self._add(Given(when))
        elif attack := cursor.attempt(deeds.attack):
            cursor.subject = "target"
            self._add(*attack)
            self.clauses.insert(-1, Clause(deeds.attack_targets(cursor)))
            self.branch = self.run = len(self.clauses)
        elif (not self.clauses or cursor.at == self.parsed.labelled) and (
            save := cursor.attempt(deeds.save)
        ):
            cursor.subject = "target"
            cursor.take(
                "the triggering (?:creature|target)|the creature (?:thrown and|with the object)"
            )
            if phrase := cursor.attempt(targets.read_phrase):
                self._add(phrase.aim)
            self._add(Roll(save))
        else:
            return False
        return True

    def _joint(self) -> bool:
        cursor = self.cursor
        after_roll = bool(self.clauses) and isinstance(self.clauses[-1].what, Roll)
        if after_roll and cursor.take("or(?: else)?"):
            self._add(Outcome("fail", "aside"))
            return True
        if cursor.take(r"in addition|additionally|furthermore|instead(?= at )"):
            self._add("continued")
        elif cursor.take("otherwise"):
            self._add("otherwise")
        elif cursor.take(r"instead of dealing (?:\w+ )?damage"):
            self.shape = replace(self.shape, instead="of_damage")
        elif cursor.take("instead"):
            self.shape = replace(self.shape, instead="of_earlier")
        elif cursor.take(r"or(?= (?:takes? |taking )?(?:only )?half | no damage )"):
            pass
        elif not (self.clauses and cursor.take("and|but|at which point")):
            return self._lead()
        return True

    def _lead(self) -> bool:
        cursor = self.cursor
        meanwhile = bool(cursor.sees("while"))
        if outcome := cursor.first(_OUTCOMES):
            cursor.subject = "target"
            self._add(outcome)
        elif time := times.timing(cursor):
            self.shape = replace(self.shape, times=(time,))
        elif span := times.duration(cursor):
            self.shape = (
                replace(self.shape, host=span.host)
                if span == Span(host=span.host)
                else replace(self.shape, span=span)
            )
        elif (when := cursor.attempt(self._question)) is not None:
            self._add(Given(when, meanwhile))
        elif not self.clauses and cursor.take(
            r"(?:whenever|when) (?:(?:SELF|the \w+) enters a creatures space"
            r"|a creature (?:enters|starts its turn in|ends its turn in) the \w+)"
        ):
            cursor.subject = "target"
            self._add(Aim(area=True))
        elif cursor.take(
            r"after dealing damage to a creature that (?:is|was) already bloodied"
            r"|before or after \w+ing|at the end of this movement"
            r"|after (?:moving|releasing the \w+)"
        ):
            pass
        else:
            return False
        return True

    def _question(self, cursor: Cursor) -> p.When | None:
        if cursor.take("unless"):
            when = questions.read(cursor)
            return (p.Not(when if len(when) == 1 else (p.AllOf(when),)),) if when else None
        return questions.read(cursor) if cursor.take("if|while|provided(?: that)?") else None

    def _subject(self) -> tuple[Meanings, str] | None:
        """What naming the subject says by itself, and the effect by which it is named."""
        cursor = self.cursor
        if cursor.take(r"SELF or(?= one| an?| another)"):
            pass
        elif cursor.take(r"SELFS?(?: and its \w+(?= ha| be))?"):
            cursor.subject = "self"
            return (), ""
        if cursor.take(r"it(?: otherwise)?|its|which"):
            said = cursor.text[: cursor.at]
            return ("otherwise",) if said.endswith("otherwise ") else (), ""
        if cursor.take(r"forcing (?:it|the target)(?= to)"):
            cursor.subject = "target"
            return (), ""
        if words := cursor.take(
            rf"(?:the|that|an?|each) (?:(?P<before>{times.STATE}) |triggering "
            rf"|{targets.SIZE_RANGE} (?=\w+ grappled in))?(?:target|creature)s?"
            rf"(?: (?P<after>{times.STATE}) (?:in this way|by it(?= takes)))?"
            r"(?= (?:must|makes|takes|is|isnt|has|can(?! see| hear)|cant|gains|regains|loses"
            r"|repeats|dies|falls|hp|speed|ac|becomes|begins|suffers|receives|lands|rolls|moves"
            r"|drops|starts|catches) )"
        ):
            cursor.subject = "target"
            size = re.search(targets.SIZE_RANGE, words[0])
            many: Meanings = (Aim(area=True, passing=True),) if words[0].startswith("each") else ()
            return (Given((targets.of_size(size[0]),)),) if size else many, words[
                "before"
            ] or words["after"] or ""
        plural = cursor.sees("creatures|targets|enemies|allies")
        phrase = cursor.attempt(lambda at: targets.read_phrase(at, counted=not plural))
        if phrase is None:
            return None
        cursor.subject = "target"
        when = (*phrase.limits, *phrase.needs)
        if phrase.outcome or p.Dropped() in when:
            if phrase.placed:
                return None
            return (
                *([phrase.outcome] if phrase.outcome else []),
                *([Given(when)] if when else []),
            ), ""
        same = not (phrase.placed or phrase.area or when)
        return () if same else (phrase.aim,), ""

    def _predicate(self, opens: bool) -> bool:
        cursor = self.cursor
        start, subject = cursor.at, cursor.subject
        if meanings := cursor.first(idioms.RULES):
            self._tails(self._add(*meanings), simple=True)
            return True
        if gone := cursor.take(r"the \w+ (?:disappears|vanishes)"):
            self._add(Aside(cursor.quote(gone.start())))
            return True
        if opens and (steps := damage.read(cursor)):
            cursor.subject = "target"
            self._tails(self._add(Do(steps)))
            return True
        if against := cursor.attempt(lasting.attacks_against):
            added = self._add(against[0])
            added[0].span = against[1] or added[0].span
            self._tails(added)
            return True
        named = self._subject()
        if named is None:
            cursor.at, cursor.subject = start, subject
        meanings = None
        # With no subject at all, it goes on from a trigger: "When hit, ... takes 3 damage".
        if named is not None or self.clauses:
            instead = bool(cursor.take(r"(?:is |can )?instead(?! of)"))
            cursor.take(r"(?:has|have) its(?= hp maximum| speed)|can(?= give it)")
            meanings = (
                cursor.first(deeds.RULES[:_BEFORE_LASTING])
                or cursor.first(lasting.RULES)
                or cursor.first(deeds.RULES[_BEFORE_LASTING:])
                or cursor.attempt(deeds.opening)
            )
        if not meanings:
            cursor.at, cursor.subject = start, subject
            return False
        if " give it the " in cursor.text[start : cursor.at]:
            cursor.subject = "target"
        if named:
            self._add(*named[0])
            if named[1]:
                self.shape = replace(self.shape, host=named[1])
        added = self._add(*(
            replace(what, text=cursor.quote(start)) if isinstance(what, Aside) and named and not named[0] else what
            for what in meanings
        ))  # fmt: skip
        if instead:
            added[-1].instead = "of_earlier"
        self._tails(added)
        return True

    def _tails(self, added: list[Clause], simple: bool = False) -> None:
        cursor = self.cursor
        while not cursor.done:
            last = added[-1]
            if not simple and (time := times.timing(cursor)):
                if time == Time("expires"):  # "at which point it repeats the save"
                    self.shape = replace(self.shape, times=(time,))
                    return
                last.times = (time,)
                while more := cursor.attempt(
                    lambda at: times.timing(at) if at.take("and|or|as well as") else None
                ):
                    last.times += (more,)
                if cursor.take("due to an infernal wound"):
                    self.clauses.insert(
                        -1, Clause(State(name=questions.WOUND, known_as=("wounded",)))
                    )
            elif not simple and (span := times.duration(cursor)):
                self._lasts_for(span, added)
            elif cursor.take(r"save ends at (?:the )?end of (?:its )?turn"):
                self._add(Again())[0].times = (Time("turn_ends"),)
            elif self._outcome_after(last):
                return
            elif words := cursor.take(
                r"instead(?: of (?:(?P<damage>dealing damage)"
                rf"|(?:the |being )?{CONDITION}(?: condition)?))?"
            ):
                for clause in added:
                    clause.instead = "of_damage" if words["damage"] else "of_earlier"
            elif not simple and cursor.sees("if|unless|while|provided") and not self._leads_on():
                subject, last.meanwhile = cursor.subject, bool(cursor.sees("while"))
                when = cursor.attempt(self._question)
                cursor.subject = subject
                if when is None:
                    return
                for clause in added:
                    clause.when += when
                if p.Dropped() in when:  # It is asked after the blow, whatever came before.
                    self.clauses.insert(len(self.clauses) - len(added), Clause(Given(when)))
                    for clause in added:
                        clause.when = ()
            else:
                return

    def _leads_on(self) -> bool:
        """Whether the "if" here starts a new clause, as after a semicolon."""
        start = self.cursor.at
        self.cursor.skip()
        said = self.cursor.quote(start)
        self.cursor.at = start
        return f"; {said}" in self.cursor.raw

    def _lasts_for(self, span: Span, added: list[Clause]) -> None:
        """A duration is for the whole run before it, but a grapple and a fall end by themselves."""
        for clause in self.clauses[self.run :]:
            own = any(clause is one for one in added)
            state = clause.what if isinstance(clause.what, State) else None
            holds = state is not None and (state.condition == "grappled" or bool(state.name))
            carries = state is not None and span.host in (state.condition, *state.known_as)
            if (own or (_lasts(clause) and not holds and clause.span is None)) and not carries:
                clause.span = (clause.span or Span()) | span
        self.run = len(self.clauses)

    def _outcome_after(self, last: Clause) -> bool:
        """ "..., taking 7 fire damage on a failed save": the outcome goes before its clauses."""
        cursor = self.cursor
        if isinstance(last.what, Roll | Again) or not cursor.sees(
            "on a|with a|if (?:it|the save) (?:fails|succeeds)"
        ):
            return False
        if (outcome := cursor.first(_OUTCOMES)) is None:
            return False
        self.clauses.insert(self.branch, Clause(replace(outcome, style="aside")))
        self.branch = self.run = len(self.clauses)
        return True


_BEFORE_LASTING = (
    next(at for at, (pattern, _) in enumerate(deeds.RULES) if "this action again" in pattern) + 1
)


def parse(cursor: Cursor) -> Parsed:
    return _Sentence(cursor).read()


def sure_part(cursor: Cursor, parsed: Parsed) -> list[Clause]:
    """What can still be played of a sentence that wasn't understood: its roll, and its damage."""
    sure: list[Clause] = []
    for clause in parsed.clauses:
        what = clause.what
        hurts = isinstance(what, Do) and all(map(damage.is_damage, what.steps))
        if (
            clause.times
            or clause.host
            or clause.span
            or clause.instead
            or (isinstance(what, Given) and any(map(questions.is_open, what.when)))
        ):
            break
        if isinstance(what, Aim | Roll | Outcome | Given):
            sure.append(clause)
        elif hurts and sure and isinstance(sure[-1].what, Outcome | Roll):
            last = clause is parsed.clauses[-1]
            in_a_hit = getattr(sure[-1].what, "result", "hit") == "hit" and not isinstance(
                getattr(sure[-1].what, "step", None), d.Save | d.Check
            )
            if last and not in_a_hit and not re.search(r" (?:and|but) $", cursor.text[: cursor.at]):
                break
            sure.append(clause)
        elif what == "half" and isinstance(sure[-1].what if sure else None, Outcome):
            sure.append(clause)
        else:
            break
    if sure and sure[-1].what in (Outcome("hit", "label"),) and len(sure) == len(parsed.clauses):
        cursor.at = parsed.labelled
        if steps := damage.usual(cursor):
            sure.append(Clause(Do(steps)))
    return sure
