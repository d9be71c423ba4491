"""A line that can't be read whole, tried again without its narration.

No list could hold every word, so narration is found by its place in the sentence. Nothing that
the rules care about is ever left out. If the part of a word that is left out is only a guess, the
line is `unsure`, and the bar asks.
"""

from collections.abc import Iterator
from typing import NamedTuple

from rolegend_desktop.commandbar import scenery as s
from rolegend_desktop.commandbar import typos
from rolegend_desktop.commandbar.tagging import Line
from rolegend_desktop.commandbar.terms import CUT, Term, slack
from rolegend_desktop.commandbar.things import stem
from rolegend_desktop.commandbar.tokens import Token
from rolegend_desktop.commandbar.vocabulary import ACTS_ON, QUANTIFIERS

_JOINTS = frozenset({",", "and", "then"})
_IDLE = frozenset({"filler", "own", "of", "colon"})
# These only hold a sentence together. A deed that has no part for one does without it.
_LOOSE = _IDLE | {"moves", "hazard", "action", "erupts", "we", "makes", "points", "which", "each"}
_PARTICLES = frozenset({"up", "down", "off", "back", "inside", "to", "on", "at"})
# With an object that is scenery these are figures of speech: loses his nerve, takes a breath.
_TAKE_AN_OBJECT = frozenset({
    "loses", "takes", "gives", "uses", "makes", "casts", "apply", "keeps", "throws", "gets", "has",
    "clear", "start", "higher", "lower", "select", "is", "drops", "roll", "call", "check", "moves",
})  # fmt: skip
_WITH_ANY_OBJECT = frozenset({
    "attacks", "shoots", "throws", "hits", "takes", "gets", "gives", "uses", "skill", "check",
    "moves", "colon", "of", "is", "with", "type", "damage", "leaves", "freed", "condition",
})  # fmt: skip
_VERDICTS = ("off", "down", "up")  # With no noun after them these say what happened.
# After "glares at grog and", these could be said of either of the two.
_OF_EITHER = (
    "takes", "loses", "is", "gets", "has", "heal", "regain", "gains", "uses", "falls", "drops",
    "dead", "stands", "leaves", "passes", "fails", "makes",
)  # fmt: skip
_OWN = ("his", "her", "its", "their")
_LINKS = ("filler", "by", "from", "with", "against", *_PARTICLES)
_TESTS = frozenset({"skill", "check", "save", "saves", "score"})
_NEVER_IN_A_TAIL = frozenset({"amount", "advantage", "disadvantage", "dc", "never", "critical"})
_LONGEST_NOUN = 4  # Words, with its adjectives.


Span = tuple[int, int]


class Trimmed(NamedTuple):
    left_out: frozenset[int]  # Tokens.
    unsure: frozenset[int] = frozenset()

    def less(self, *tokens: int, sure: bool = True) -> "Trimmed":
        return Trimmed(self.left_out.union(tokens), self.unsure.union(() if sure else tokens))


class _Word(NamedTuple):
    text: str
    senses: frozenset[str]  # Empty if it isn't known.
    first: int  # The tokens of the phrase that it belongs to.
    after: int


class Trimmer:
    def __init__(self, line: Line) -> None:
        self._line = line
        self._words: list[_Word] = []
        self._tokens: list[Token] = []  # Less the fillers, which must change no reading.
        at = 0
        while at < len(line.tokens):
            terms = self._plainest(at)
            end = max((term.after for term in terms), default=at + 1)
            senses = frozenset(term.sense for term in terms if term.after == end)
            own, first = line.tokens[at:end], len(self._words)
            if senses != {"filler"} or own[-1].text in s.DETERMINERS:
                self._tokens += own
                self._words += [_Word(t.text, senses, first, first + len(own)) for t in own]
            at = end
        self._faulty = {line.tokens[at] for at in line.faults}
        self._names = [w.first for n, w in enumerate(self._words) if self._opens(n, "who")]

    def _plainest(self, at: int) -> list[Term]:
        """A word of narration is neither a name cut short nor one word of an ability."""
        line, text = self._line, self._line.tokens[at].text
        if text == "a" and at + 1 < len(line.tokens) and line.tokens[at + 1].kind == "word":
            return [Term("filler", 0, 0, text, at + 1)]
        if text.endswith("ing") and "hazard" in line.senses_at(at + 1):  # Burning oil.
            return []
        terms = line.terms_at(at)
        owned = any(token.owns or token.text in _OWN for token in self._tokens[-1:])
        if owned and stem(text) in s.THINGS and all(t.after == at + 1 for t in terms):
            return [term for term in terms if term.sense == "who" and not term.slack]
        fit, at_the_table = line.context.things.find((text,))
        if s.is_scenery(text) and (fit or not at_the_table):  # Nobody casts Light.
            terms = [term for term in terms if term.sense != "thing" or term.after > at + 1]
        if s.is_scenery(text) or text in s.PLACING:
            loose = slack(CUT, [at])
            return [t for t in terms if t.slack & loose != loose and not _is_a_part(t, at)]
        return terms

    def _is(self, at: int, *senses: str) -> bool:
        return 0 <= at < len(self._words) and not self._words[at].senses.isdisjoint(senses)

    def _opens(self, at: int, *senses: str) -> bool:
        return self._is(at, *senses) and self._words[at].first == at

    def _text(self, at: int) -> str:
        return self._words[at].text if 0 <= at < len(self._words) else ""

    def _phrase(self, at: int) -> range:
        return range(self._words[at].first, self._words[at].after)

    def _is_unknown(self, at: int) -> bool:
        return 0 <= at < len(self._words) and not self._words[at].senses

    def _is_noun(self, at: int) -> bool:
        if self._is_unknown(at):
            return True
        known = self._is(at, "hazard", "feet", "back", "shots") or self._text(at) == "holy"
        return known and not self._is(at, "who") and not self._is(at - 1, "amount")

    # What to leave out

    def first_tries(self) -> list[Trimmed]:
        """Without each unknown word and the phrase that it stands in; then a head or a tail."""
        tail = self._tail()
        tries = [self._without_unknowns(Trimmed(frozenset()))]
        tries.insert(int(bool(tail.unsure)), self._without_unknowns(tail))
        tries.append(self._without_unknowns(self._head()))
        return [each for each in dict.fromkeys(tries) if each is not None]

    def _head(self) -> Trimmed:
        """What sets the scene: a hammer appears as dara casts."""
        first = next(iter(self._names), 0)
        first -= self._text(first - 1) == "the"
        weighty = any(self._is(n, *_NEVER_IN_A_TAIL, "not") for n in range(first))
        verbs = (stem(self._text(n)) for n in range(first))
        strikes = any(
            verb in s.HURTING or verb in s.HANDLING or verb in s.SHOWING for verb in verbs
        )
        dealt = any(
            self._is(n, "amount") and self._is(n + 1, "type", "damage")
            for n in range(first, len(self._words))
        )
        sets_it = not weighty and (
            self._text(first - 1) == "as" or (strikes and dealt and not self._names[1:])
        )
        return Trimmed(frozenset(range(first * sets_it)))

    def _tail(self) -> Trimmed:
        """A reason, or what a check is for."""
        for at in range(2, len(self._words)):
            texts = self._text(at), self._text(at + 1)
            reason = texts in s.REASONS or texts[:1] in s.REASONS
            reason |= texts[0] in ("from", "for") and self._is(at - 1, "advantage", "disadvantage")
            said = {sense for word in self._words[:at] for sense in word.senses}
            tested = not said.isdisjoint(_TESTS)
            purpose = texts[0] == "to" and not self._is(at + 1, "who", "amount", "filler", "it")
            purpose |= tested and texts[0] in ("for", "on", "about", "against", "vs")
            if self._is(at, *_JOINTS) and self._is(at + 1, "never") and not self._names[1:]:
                return Trimmed(frozenset()).less(*range(at, len(self._words)), sure=False)
            if not (reason or (purpose and (tested or "thing" in said))):
                continue
            end = at + 1
            while end < len(self._words) and not self._is(end, *_JOINTS, *_NEVER_IN_A_TAIL):
                end += 1
            about_names = texts[0] != "to" and any(at < name < end for name in self._names)
            if self._words[at].first == at and end > at + 1 and (reason or not about_names):
                frees = any(self._is(n, "thing", "freed", "clear", "end") for n in range(at, end))
                sure = reason or (tested and not (frees and "score" in said))
                return Trimmed(frozenset()).less(*range(at, end), sure=sure)
        return Trimmed(frozenset())

    def _without_unknowns(self, found: Trimmed) -> Trimmed | None:
        for at in range(len(self._words)):
            if at in found.left_out or not self._is_unknown(at):
                continue
            token = self._tokens[at]
            if token.kind != "word" or token in self._faulty or token.text in QUANTIFIERS:
                return None
            if self._is(at - 1, *_JOINTS, "except") and self._is(at + 1, "amount"):
                return None  # Someone who isn't at the table.
            found = self._noun_phrase(found, at) or self._lone_word(found, at)
        return found

    def _noun_phrase(self, found: Trimmed, at: int) -> Trimmed | None:
        start = at
        while at - start < _LONGEST_NOUN and self._describes(start - 1):
            start -= 1
        owned = start > 0 and self._tokens[start - 1].owns
        determined = self._text(start - 1) in s.DETERMINERS
        start -= determined
        governor = self._text(start - 1)
        if not (determined or owned or governor in s.PLACING or governor in s.AIMING):
            return None
        if not determined and (self._is(start - 1, *_VERDICTS) or self._text(at) in s.EXCLAMATIONS):
            return None
        end = at + 1
        while end - at < _LONGEST_NOUN and self._is_noun(end) and not self._is_a_verb(end):
            end += 1
        words = [n for n in range(start, end) if self._is_unknown(n)]
        known = all(s.is_scenery(self._text(n)) for n in words)
        if self._is(end, "who", "thing") and (determined or owned) and not self._is_a_verb(at):
            return found.less(*words, sure=known)  # An adjective.
        slip = any(self._is_slip(n) for n in words)
        while self._text(start - 1) in s.PLACING or self._text(start - 1) in s.AIMING:
            if self._words[start - 1].first < start - 1 and not self._is(start - 1, "moves"):
                break  # It ends a phrase of the bar's own.
            start -= 1
        placed = governor in s.PLACING and (determined or governor in ("from", "by", "of"))
        shown = stem(self._text(start - 1)) in s.SHOWING and self._is_narration(start - 1)
        leads = not start and not self._is(end, *_JOINTS, "who", "amount") and determined
        return found.less(
            *range(start, end), sure=known or (not slip and (placed or shown or leads))
        )

    def _describes(self, at: int) -> bool:
        idle = self._is(at, "filler") and self._text(at) not in s.DETERMINERS
        return (idle or self._is_noun(at)) and self._text(at) not in s.PLACING

    def _is_a_verb(self, at: int) -> bool:
        word = self._text(at)
        verb = stem(word) in s.SHOWING or stem(word) in s.HANDLING or stem(word) in s.HURTING
        return word in s.PLACING or (verb and word.endswith(("s", "ed")) and not self._ends(at + 1))

    def _ends(self, at: int) -> bool:
        return at >= len(self._words) or self._is(at, *_JOINTS)

    def _is_narration(self, at: int) -> bool:
        return self._is_unknown(at) or self._is(at, "moves")

    def _is_slip(self, at: int) -> bool:
        word = self._text(at)
        return not s.is_scenery(word) and typos.is_slip(word, self._line.context)

    def _lone_word(self, found: Trimmed, at: int) -> Trimmed:
        word = self._text(at)
        sure = s.is_scenery(word) or word in s.PLACING
        if self._is(at + 1, "condition", "dead", "down", "label"):  # To play dead is not to die.
            sure &= stem(word) in s.MOVING or stem(word) in s.FALLING
        elif stem(word) in s.FALLING:
            sure = any(
                self._is(n, "amount", "condition", "dead") for n in range(at, len(self._words))
            )
        return found.less(at, sure=sure)

    def further(self, tried: Trimmed, start: int) -> Iterator[Trimmed]:
        """Without the word at fault too; then without those that led into what is left out."""
        tokens = self._tokens
        at = next((n for n, token in enumerate(tokens) if token.start >= start), len(tokens))
        if at < len(tokens) and at not in tried.left_out and self._can_go(tried, at):
            yield tried.less(*self._phrase(at))
        places = (n for n in range(at, at + 3) if self._is(n, "hazard") and n not in tried.left_out)
        if (place := next(places, 0)) and (without := self._noun_phrase(tried, place)):
            yield without
        edges = {n + step for n in tried.left_out for step in (-1, 1)} - tried.left_out
        loose = [n for n in edges if 0 <= n < len(tokens) and self._can_go(tried, n)]
        loose = loose or [n for n in range(len(tokens)) if self._is(n, "moves", "they")]
        if more := {m for n in loose if self._can_go(tried, n) for m in self._phrase(n)}:
            yield tried.less(*more)

    def _can_go(self, tried: Trimmed, at: int) -> bool:
        word = self._words[at]
        before, after = word.first - 1, word.after
        if self._is(at, "who", "amount", *_JOINTS):
            return False
        if self._is(at, "moves") and self._is(after + self._is(after, "own", "filler"), "thing"):
            return False  # A spell that is moved isn't cast.
        if self._is(at, "self"):
            return before in tried.left_out and not self._names[1:]
        if self._is(at, "they"):
            return len(self._names) == 1 or self._is(after, "is", "gets", "has", "rolled", "roll")
        if self._is(at, "it"):  # With one name, it may be someone else.
            return len(self._names) > 1 or (before in tried.left_out and len(self._names) > 0)
        if self._is(at, *_LOOSE) or (
            stem(word.text) in s.SHOWING - s.HURTING and self._is_idle(at)
        ):
            return True
        if self._is(at, *_PARTICLES):
            led = before in tried.left_out or self._is(before, "moves", "uses", "attacks", "casts")
            led &= not (self._is(at, *_VERDICTS) and self._is(before, "fight", "is", "thing"))
            return led and not self._is(after, "amount") and not self._aims(at)
        handles = self._is(at, "takes", "apply", "gets") and self._is(
            after + self._is(after, "filler"), "who"
        )
        return handles or (self._is(at, *_TAKE_AN_OBJECT) and after in tried.left_out)

    def _is_idle(self, at: int) -> bool:
        """A verb of the bar's own that has nothing to act on here: snaps, and then bites."""
        word = self._words[at]
        return word.senses <= _TAKE_AN_OBJECT | {"arrives", "attacks"} and self._ends(word.after)

    def _aims(self, at: int) -> bool:
        return self._is(at, "to", "on", "at") and self._is(self._words[at].after, "who")

    # The line that is left

    def spans(self, tokens: frozenset[int]) -> list[Span]:
        found: list[Span] = []
        for at in sorted(tokens):
            start, end = self._tokens[at][2:4]
            found.append((found.pop()[0] if at - 1 in tokens else start, end))
        return found

    def text(self, trimmed: Trimmed) -> str | None:
        """Each word keeps its place. None if it would no longer be clear who does what to whom."""
        letters, out = list(self._line.text), trimmed.left_out
        kept = [n for n in range(len(self._words)) if n not in out and not self._is(n, "filler")]
        if any(self._loses_its_object(n, out) for n in kept):
            return None
        blanks = self.spans(out)
        subject = self._words[self._names[0]].after if self._names else 0
        after = next((n for n in kept if n >= subject), None)
        if subject and after is not None and not out.isdisjoint(range(subject, after)):
            if (mended := self._after_a_narrated_verb(subject, after, kept[0])) is None:
                return None
            blanks += mended
            if not mended and self._object_at(after) is not None:
                letters[self._tokens[subject].start] = ACTS_ON
                places = (n for n in range(after, self._object_at(after) or 0))
                blanks += [
                    self._tokens[n][2:4] for n in places if self._is(n, "by", "from", "with")
                ]
        for start, end in blanks:
            letters[start:end] = (
                ACTS_ON if each == ACTS_ON else " " for each in letters[start:end]
            )
        return "".join(letters)

    def _object_at(self, at: int) -> int | None:
        """The name that stands there, with or without a preposition."""
        name = next((name for name in self._names if name >= at), None)
        linked = name is not None and all(self._is(n, *_LINKS) for n in range(at, name))
        return name if linked else None

    def _after_a_narrated_verb(self, verb: int, after: int, first: int) -> list[Span] | None:
        """What else must go, when the verb of the first name is left out."""
        if self._is(after, *_JOINTS) or self._text(after) == "as":
            if self._object_at(after + 1) is None:
                return [self._tokens[after][2:4]]  # The ogre roars and attacks.
            alone = first == self._names[0]  # The ogre roars, and Aria takes 5.
            return [(0, self._tokens[after].end)] if alone else None
        if (name := self._object_at(after)) is None:
            return []
        end = self._words[name].after
        if self._text(end) == "to" and self._is(end + 1, "uses", "attacks", "thing", "casts"):
            return None  # Yells at Pip to drink a potion.
        if self._is(end, "attacks", "shoots", "hits", "casts", "uses", "deals", "heal", "kill"):
            return None  # It is the one who acts.
        if not self._is(end, *_JOINTS) or self._is(end + 1, "who", "they"):
            return []
        if name != self._names[-1]:  # Steps past one, and attacks another.
            return [(self._tokens[verb].start, self._tokens[end].end)]
        him = any(self._is(n, "it") for n in range(end, len(self._words)))
        return [] if him or not self._is(end + 1, *_OF_EITHER) else None

    def _loses_its_object(self, at: int, out: frozenset[int]) -> bool:
        """To beat one's chest is not to beat a save, and to heal the guard is not to be healed."""
        direct = at + 1 in out and self._text(at + 1) in s.DETERMINERS
        return direct and not self._is(at, "who", "amount", *_WITH_ANY_OBJECT, *_JOINTS)


def _is_a_part(term: Term, at: int) -> bool:
    return term.sense == "thing" and bool(term.slack) and term.after == at + 1
