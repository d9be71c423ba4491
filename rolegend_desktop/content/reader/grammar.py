"""Parses a sentence into clauses.

    sentence = { outcome | lead | idiom | [subject] predicate {tail} | joint }
    lead     = "if" question | duration | timing       It holds for the rest of the sentence.
    tail     = "if" question | duration | timing | "on a failure" | "instead"

Every word must be taken by some rule. The predicates are in the tables of `_PREDICATES`.
"""

import re
from dataclasses import dataclass, field, replace

from rolegend_desktop.content.reader import (
    beings,
    bonuses,
    damage,
    deeds,
    holds,
    idioms,
    lasting,
    moving,
    outcomes,
    questions,
    rolls,
    subjects,
    table,
    targets,
    times,
    using,
    wearing,
)
from rolegend_desktop.content.reader.clauses import (
    Again,
    Aim,
    Aside,
    Clause,
    Do,
    Given,
    Half,
    Meaning,
    Outcome,
    Roll,
    Span,
    State,
    Time,
)
from rolegend_desktop.content.reader.words import (
    CONDITION,
    DAMAGE_TYPE,
    SOMEONE,
    Cursor,
)
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model import predicates as p

_PREDICATES = [
    rule
    for module in (rolls, holds, bonuses, lasting, beings, wearing, deeds, using, moving)
    for rule in module.RULES
]
_IDIOMS = [*wearing.IDIOMS, *beings.IDIOMS, *bonuses.IDIOMS, *idioms.RULES]


_FROM_A_WOUND = r"(?:due to|from|as) (?:\w+ ){0,3}?(?:wounds?|bleeding|bleeds)(?: \w+){0,3}?(?= $)"
_ANOTHER = re.compile(rf"SELF (?:can )?\w+ (?:it |(?:\w+ ){{0,6}}{SOMEONE} )")
# What a success does, after the "DC 16 Con" in brackets.
_SPARED = (
    rf"(?:isnt|not|negates|prevents|avoids) (?:the |being )?(?:knocked )?"
    rf"(?:{CONDITION}|pushed|exhaustion)(?: or (?:knocked )?{CONDITION})?(?: condition)?"
)
_SHORT_SUCCESS = (
    r"(?:(?:for )?half(?: damage)?|halves (?:the |this )?damage"
    rf"|reduces (?:the )?damage (?:by|to) half)(?P<only> (?:and )?{_SPARED})?"
    rf"|(?P<negates>{_SPARED}|negates)"
)


@dataclass(slots=True)
class Parsed:
    """The clauses of a sentence, as far as it was understood."""

    clauses: list[Clause] = field(default_factory=list)
    whole: bool = False
    labelled: int = 0  # Where the words after its labels and "On a failure," start.


def _lasts(clause: Clause) -> bool:
    return isinstance(clause.what, State) and clause.what.condition != "prone"


def befalls(what: Meaning) -> bool:
    """It is done to its subject, rather than by it."""
    if isinstance(what, Do):
        return not all(isinstance(step, d.Use | d.Cast | d.Describe) for step in what.steps)
    return isinstance(what, State)


def _kind(what: Meaning) -> str:
    """The word by which a save would say that it spares a creature this."""
    if isinstance(what, State):
        return what.condition or "effect"
    if not isinstance(what, Do):
        return ""
    return "exhaustion" if any(isinstance(step, d.Exhaust) for step in what.steps) else "damage"


def _bare_length(cursor: Cursor, clause: Clause) -> Span | None:
    """ "poisoned 1 min"."""
    words = cursor.take(rf"(?=\d){times.LENGTH}(?= dc | $)") if _lasts(clause) else None
    return Span(times.rounds(words)) if words else None


class _Sentence:
    def __init__(self, cursor: Cursor) -> None:
        self.cursor = cursor
        self.parsed = Parsed()
        self.clauses = self.parsed.clauses
        self.shape = Clause("understood")  # What the leads have said of all that follows.
        self.branch = 0  # Where the clauses start that "on a failure" would be about.
        self.subject_at: int | None = None  # Where those start that have the latest subject.
        self.ambiguous = False
        self.dangling = False  # A lead still waits for its clause.
        self.run = 0  # Where those start that a duration would be about.

    def read(self) -> Parsed:
        cursor = self.cursor
        while not cursor.done:
            opens = not self.clauses or isinstance(self.clauses[-1].what, Outcome | Roll | Aim)
            if opens and self._header():
                self.parsed.labelled = cursor.at
            elif not (self._predicate(opens) or self._joint() or self._gloss()):
                return self.parsed
        hanging = cursor.text.endswith((" and ", " or ", " but "))
        self.parsed.whole = bool(self.clauses) and not (hanging or self.dangling or self.ambiguous)
        if self.ambiguous:
            del self.clauses[self.subject_at :]
        return self.parsed

    def _add(self, *meanings: Meaning) -> list[Clause]:
        added = [replace(self.shape, what=what, who=self.cursor.subject) for what in meanings]
        self.clauses += added
        self.dangling = any(isinstance(what, Given) for what in meanings)
        if any(isinstance(what, Roll | Again) for what in meanings):
            self.shape = Clause("understood")  # What comes of a roll comes at once.
        if any(isinstance(what, Roll | Outcome | Given | Again) for what in meanings):
            self.branch = self.run = len(self.clauses)
        return added

    def _header(self) -> bool:
        cursor = self.cursor
        if outcome := cursor.first(outcomes.LABELS) or (
            cursor.at == 0 and cursor.first(outcomes.PROSE)
        ):
            cursor.subject = "target"
            self._add(outcome)
            if outcome.style == "prose" and (
                when := cursor.attempt(
                    lambda at: questions.read(at, facts=False) if at.take("and") else None
                )
            ):
                self._add(Given(when))
        elif attack := cursor.attempt(rolls.attack):
            cursor.subject = "target"
            self._add(*attack)
            self.clauses.insert(-1, Clause(rolls.attack_targets(cursor)))
            self.branch = self.run = len(self.clauses)
        elif (not self.clauses or cursor.at == self.parsed.labelled) and (
            save := cursor.attempt(rolls.save)
        ):
            cursor.subject = "target"
            cursor.take(
                "the triggering (?:creature|target)|the creature (?:thrown and|with the object)"
            )
            if not cursor.sees("a creature makes") and (
                phrase := cursor.attempt(targets.read_phrase)
            ):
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
        elif cursor.take("otherwise a creature that fails the save"):
            cursor.subject = "target"
            self._add("otherwise")
        elif cursor.take("otherwise"):
            self._add("otherwise")
        elif words := cursor.take(rf"instead of dealing (?:(?P<type>{DAMAGE_TYPE}) )?damage"):
            self.shape = replace(self.shape, instead="of_damage", forgone=words["type"] or "")
        elif cursor.take("instead"):
            self.shape = replace(self.shape, instead="of_earlier")
        elif cursor.take(r"or(?= (?:takes? |taking )?(?:only )?half | no damage | ending the )"):
            pass
        elif not (self.clauses and cursor.take("and|but|at which point")):
            return self._lead()
        return True

    def _lead(self) -> bool:
        cursor = self.cursor
        meanwhile = bool(cursor.sees("while"))
        if outcome := cursor.first(outcomes.PROSE):
            cursor.subject = "target"
            self._add(outcome)
        elif later := times.timings(cursor):
            self.shape, self.dangling = replace(self.shape, times=later), True
        elif span := times.duration(cursor):
            self.dangling = True
            self.shape = (
                replace(self.shape, host=span.host)
                if span == Span(host=span.host)
                else replace(self.shape, span=span)
            )
        elif (when := cursor.attempt(self._question)) is not None:
            self._add(Given(when, meanwhile))
        elif not self.clauses and cursor.take(
            r"(?:whenever|when|the first time) (?:(?:SELF|it|the \w+) enters a creatures space"
            r"(?: during this move(?:ment)?)?"
            r"|a creature (?:enters|starts its turn in|ends its turn in) the \w+)"
        ):
            cursor.subject = "target"
            self._add(Aim(area=True))
        elif cursor.take(
            r"after dealing damage to a creature that (?:is|was) already bloodied"
            r"|before or after \w+ing|at the end of this movement"
            r"|after (?:moving|teleporting|landing|releasing the \w+|(?:taking|using) this action)"
            r"|^when SELF (?:uses this (?:action|ability)|roars|howls|screams|shrieks|wails)"
            r"(?= all| each| every)"
        ):
            pass
        else:
            return False
        return True

    def _question(self, cursor: Cursor) -> p.When | None:
        if cursor.take("on a critical hit"):
            return (p.Tagged(("critical",)),)
        if cursor.take("against(?= an? )"):
            phrase = targets.read_phrase(cursor, whereabouts=False)
            return (*phrase.limits, *phrase.needs) if phrase else None
        if cursor.take("unless"):
            when = questions.read(cursor)
            return (p.Not(when if len(when) == 1 else (p.AllOf(when),)),) if when else None
        return questions.read(cursor) if cursor.take("if|while|provided(?: that)?") else None

    def _predicate(self, opens: bool) -> bool:
        cursor = self.cursor
        if meanings := cursor.first(_IDIOMS):
            self._tails(self._add(*meanings), simple=True)
        elif opens and (steps := damage.read(cursor)):
            cursor.subject = "target"
            self._tails(self._add(Do(steps)))
        elif against := cursor.attempt(bonuses.attacks_against):
            added = self._add(against[0])
            added[0].span = against[1] or added[0].span
            self._tails(added)
        elif clauses := cursor.attempt(self._clause):
            self._tails(clauses)
            self.shape = replace(self.shape, instead="")
        else:
            return False
        return True

    def _clause(self, cursor: Cursor) -> list[Clause] | None:
        start = cursor.at
        subject = cursor.attempt(subjects.read)
        if subject is None and not self.clauses:
            return None
        either = self._could_be_of_another(cursor.text[:start], cursor.text[start : cursor.at])
        instead = cursor.take(r"(?:is |can )?instead(?! of)")
        cursor.take(r"(?:has|have) its(?= hp maximum| speed)")
        if cursor.take("can(?= give it the)"):
            cursor.subject = "target"
        meanings = (
            cursor.first(_PREDICATES) or cursor.attempt(lasting.coined) or moving.opening(cursor)
        )
        if not meanings or (either and cursor.subject == "self" and any(map(befalls, meanings))):
            return None
        if subject:
            self._add(*subject.says)
            self.subject_at = len(self.clauses)
            self.shape = replace(self.shape, host=subject.host or self.shape.host)
        added = self._add(*meanings)
        last = added[-1]
        if isinstance(last.what, Aside) and subject and not subject.says:
            last.what = replace(last.what, text=cursor.quote(start))
        if instead:
            last.instead = "of_earlier"
        return added

    def _could_be_of_another(self, before: str, subject: str) -> bool:
        """ "The ape lifts the target and it falls prone", or "… the creature grappled by it"."""
        last = self.clauses[-1].what if self.clauses else None
        moved = isinstance(last, Aside) or (
            isinstance(last, Given) and any(map(questions.is_open, last.when))
        )
        unjoined = not subject and before.endswith((" creature ", " creatures ", " target "))
        return moved and (unjoined or (subject == "it " and bool(_ANOTHER.search(before))))

    def _gloss(self) -> bool:
        """Takes the rest, if it only tells the DM more about an effect: "and believes ..."."""
        cursor = self.cursor
        start = cursor.at
        of_a_state = bool(self.clauses) and isinstance(self.clauses[-1].what, State)
        joined = cursor.text.endswith((" and ", " but "), 0, start) or cursor.sees("until")
        leads = self.shape.host and not self.shape.times and not self.clauses
        if not ((of_a_state and joined) or leads) or not table.is_gloss(cursor.rest):
            return False
        cursor.at = len(cursor.text)
        self._add(Aside(cursor.quote(start), "gloss"))
        return True

    def _tails(self, added: list[Clause], simple: bool = False) -> None:
        cursor = self.cursor
        while not cursor.done:
            last = added[-1]
            if not simple and (later := times.timings(cursor)):
                if later == (Time("expires"),):  # "at which point it repeats the save"
                    self.shape = replace(self.shape, times=later)
                    return
                last.times = later
                if words := cursor.take(_FROM_A_WOUND):
                    name = questions.WOUND if "infernal" in words[0] else "Bleeding"
                    self.clauses.insert(-1, Clause(State(name=name, known_as=("wounded",))))
            elif cursor.sees("during which") or table.closing_colour(cursor):
                return
            elif not simple and (span := times.duration(cursor) or _bare_length(cursor, last)):
                self._lasts_for(span, added)
                if cursor.sees("as (?:it|its|the|SELF)") and table.is_gloss(cursor.rest):
                    cursor.at = len(cursor.text)
            elif cursor.take(r"save ends at (?:the )?end of (?:its )?turn"):
                self._add(Again())[0].times = (Time("turn_ends"),)
            elif last.times and cursor.take(
                rf"unless {times.ANYONE} (?:uses|takes) (?:its|an?) (?:re)?action to "
                rf"(?:(?:wipe|scrape|wash|brush)(?: \w+){{1,5}}|{times.TENDS})(?= $)"
            ):
                last.span = Span(way_out=d.WayOut(skills=()))
            elif self._outcome_after(last) or self._save_after():
                return
            elif words := cursor.take(
                r"instead(?: of (?:(?P<damage>dealing damage)"
                rf"|(?:the |being )?{CONDITION}(?: condition)?))?"
            ):
                for clause in added:
                    clause.instead = "of_damage" if words["damage"] else "of_earlier"
            elif not simple and cursor.sees("if|unless|while|provided"):
                subject, last.meanwhile = cursor.subject, bool(cursor.sees("while"))
                if re.search(r" (?:the target|against it) ", cursor.text[: cursor.at]):
                    cursor.subject = "target"  # "pulls the target if it is Small"
                when = cursor.attempt(self._question)
                cursor.subject = subject
                if when is None:
                    return
                self.ambiguous |= self._could_be_about_more(added, when)
                for clause in added:
                    clause.when += when
                if last.what == State("grappled"):  # "if it is Small (escape DC 12)"
                    last.what = lasting.condition(cursor, "grappled")
                if p.Dropped() in when:  # It is asked after the blow, whatever came before.
                    self.clauses.insert(len(self.clauses) - len(added), Clause(Given(when)))
                    for clause in added:
                        clause.when = ()
            else:
                return

    def _could_be_about_more(self, added: list[Clause], when: p.When) -> bool:
        """In "takes 5 damage and falls if ...", only a size or type is clearly for the fall."""
        if self.subject_at is None or all(isinstance(one, p.OfSize | p.OfType) for one in when):
            return False
        earlier = self.clauses[max(self.subject_at, self.branch) : -len(added)]
        return any(isinstance(clause.what, Do | State) for clause in earlier)

    def _lasts_for(self, span: Span, added: list[Clause]) -> None:
        """A duration is for the whole run before it, but a grapple and a fall end by themselves."""
        for clause in self.clauses[self.run :]:
            own = any(clause is one for one in added)
            state = clause.what if isinstance(clause.what, State) else None
            holds = state is not None and (state.condition == "grappled" or bool(state.name))
            carries = state is not None and span.host in (state.condition, *state.known_as)
            # "Poisoned until the poison ends" says nothing, but what else ends it still counts.
            said = replace(span, host="") if carries else span
            if (own or (_lasts(clause) and not holds and clause.span is None)) and said != Span():
                clause.span = (clause.span or Span()) | said if own or not carries else None
        self.run = len(self.clauses)

    def _save_after(self) -> bool:
        """ "... unless it succeeds on a DC 12 Strength save": the save goes before its failure."""
        cursor, start = self.cursor, self.cursor.at
        way = cursor.take(
            r"unless (?:it|the target) (?:succeeds on|makes) an?(?: successful)?"
            r"|(?P<tail>if it fails an?)"
            r"|(?P<half>or half(?: as much)?(?: damage)? (?:with|on) a successful)"
            r"|(?P<bare>a successful|dc(?= \d))"
        )
        if way and way["bare"] == "dc":
            cursor.at = start
        save = rolls.save(cursor) if way else None
        after = cursor.take(_SHORT_SUCCESS) if way and way["bare"] else None
        if (
            not way
            or not save
            or (way["bare"] and not after)
            or not cursor.done
            or self.subject_at is None
        ):
            cursor.at = start
            return False
        # It is about the last clause, and the run of clauses that share its subject.
        at = self.subject_at
        befall = {_kind(clause.what) for clause in self.clauses[at:]} - {""}
        named = after and {"damage" if not after["negates"] else "", *after[0].split()}
        partial = named and after and after["negates"] != "negates" and befall - named
        if len(befall) > 1 and (partial or way["tail"]):
            cursor.at = start  # It speaks of only some of them, so the others may come regardless.
            return False
        self.clauses[at:at] = [Clause(Roll(save)), Clause(Outcome("fail", "aside"))]
        if way["half"] or (after and not after["negates"]):
            self.clauses += [Clause(Outcome("success", "aside")), Clause(Half())]
        self.branch = self.run = len(self.clauses)
        return True

    def _outcome_after(self, last: Clause) -> bool:
        """ "..., taking 7 fire damage on a failed save": the outcome goes before its clauses."""
        cursor = self.cursor
        if isinstance(last.what, Roll | Again) or not cursor.sees(
            "on a|with a|after making|if (?:it|the save) (?:fails|succeeds)"
        ):
            return False
        start, pauses = cursor.at, cursor.at_pause
        if (outcome := cursor.first(outcomes.PROSE)) is None:
            return False
        under = self.clauses[self.branch - 1].what if self.branch else None
        taken = under == Outcome("fail", "aside") and outcome.result != "fail"
        if taken or (pauses and not cursor.done and not cursor.sees("and|or|but")):
            cursor.at = start  # "or take 7 damage; on a success, it takes half": it leads the rest.
            return False
        self.clauses.insert(self.branch, Clause(replace(outcome, style="aside")))
        self.branch = self.run = len(self.clauses)
        return True


def parse(cursor: Cursor) -> Parsed:
    return _Sentence(cursor).read()
