"""Every sense that each stretch of a line could have, and every way to string them together."""

from collections.abc import Iterator

from rolegend_desktop.commandbar import scenery, things
from rolegend_desktop.commandbar import vocabulary as v
from rolegend_desktop.commandbar.amounts import amount_at
from rolegend_desktop.commandbar.free_text import free_text
from rolegend_desktop.commandbar.intent import Context
from rolegend_desktop.commandbar.neighbours import fitting
from rolegend_desktop.commandbar.terms import (
    CUT,
    FREE,
    PARTIAL,
    WHOLE,
    Term,
    TooTangled,
    Unreadable,
    slack,
)
from rolegend_desktop.commandbar.tokens import pieces
from rolegend_desktop.commandbar.words import LONGEST_PHRASE, Tagging, Words

_MOST_TOKENS = 160  # Outside free text, such as a note's.
_SURE_LETTERS = 5  # With fewer, an ability that is cut short gives way to a word that is.
_MOST_INDEXES = 6
_MOST_STEPS = 5_000  # Terms put at the end of a tagging.
_MOST_KEPT = 96  # Taggings.
_DIE_SIDES = frozenset({"4", "6", "8", "10", "12", "20", "100", "%"})


class Line(Words):
    def __init__(self, text: str, context: Context) -> None:
        super().__init__(text, context)
        self.cut_short = False  # There were more taggings than were kept.
        self.stuck: Tagging = ()  # With no tagging at all, the one that got furthest.
        self._things = [context.things, things.spells()]

    def taggings(self, most: int = _MOST_KEPT) -> list[Tagging]:
        """The closest to what was typed come first."""
        size, steps = len(self.tokens), 0
        reaching: dict[int, list[tuple[int, Tagging]]] = {0: [(0, ())]}
        for at in range(size + 1):
            paths = sorted(reaching.pop(at, ()), key=lambda path: path[0])
            if len(paths) > most:
                self.cut_short |= paths[most][0] <= paths[0][0]
                del paths[most:]
            if at == size or not paths:
                continue
            if at > _MOST_TOKENS:
                raise TooTangled
            self.stuck, terms = paths[0][1], self.terms_at(at)
            steps += len(paths) * (1 + len(terms))
            if steps > _MOST_STEPS:
                raise TooTangled
            for cost, path in paths:
                for term in (*fitting(self, terms, at, path), *free_text(self, at, path)):
                    longer = cost + term.slack.bit_count(), (*path, term)
                    reaching.setdefault(term.after, []).append(longer)
        return [path for _, path in paths]

    def untagged(self, sense: str) -> Tagging:
        """For a deed that reads the whole line by itself."""
        rest = [self.term("text", 1, len(self.tokens))] if self.tokens[1:] else []
        return self.term(sense, 0, 1), *rest

    def terms_at(self, at: int) -> list[Term]:
        token = self.tokens[at]
        if token.kind == "ordinal" or self._is_ordinal(at):
            number = v.ORDINALS.get(token.text) or int(token.text[0])
            whole = [self.term("ordinal", at, at + 1)._replace(number=number)]
        else:
            whole = list(self.phrases(at))
        try:
            amount = amount_at(self.text, self.tokens, at)
        except Unreadable as fault:
            self.faults[at], amount = fault, None
        try:
            names = self.context.roster.find(self.text, self.tokens, at, self.reserved)
        except Unreadable as fault:
            self.faults[at], names = fault, []
            if token.kind == "number" or len(token.text) > 1:
                return []
        named = {term.after for term in names if not term.slack}  # Someone may be called Rock.
        whole = [t for t in whole if t.after not in named or t.sense not in ("filler", "hazard")]
        if amount and token.text == "d":
            amount, names = self._die_or_name(amount, names, at)
            self.faults.pop(at, None)
        if amount:
            whole = [term for term in whole if term.after > at + 1] + [amount]
        if at in self.faults and not amount:
            return []
        terms = [*whole, *names, *self._named_things(at, whole, names)]
        if token.kind == "word" and not self.reserved(at) and not (amount and not amount.slack):
            terms += self.cut_words(at)
        return _shadowed(terms, at)

    def _is_ordinal(self, at: int) -> bool:
        if self.ahead(at) not in v.ORDINALS:
            return False
        parted = self.ahead(at + 1) == "-" or "filler" in self.senses_at(at + 1)
        return self.ahead(at + 1 + parted) in ("level", "lvl", "slot")

    def _die_or_name(self, die: Term, names: list[Term], at: int) -> tuple[Term, list[Term]]:
        """d20 is a roll, and d14 is 14 damage to Dara. With a Drow 4, d4 is either."""
        numbered = [name for name in names if name.after > at + 1]
        if self.ahead(at + 1) in _DIE_SIDES and not numbered:
            return die, []
        usual = self.ahead(at + 1) in _DIE_SIDES or (not numbered and self.ahead(at + 1) in "23")
        return die._replace(slack=slack(CUT if usual else FREE, [at])), names

    def _named_things(self, at: int, words: list[Term], names: list[Term]) -> Iterator[Term]:
        token = self.tokens[at]
        if token.kind == "quoted" and (quoted := pieces(token.text)) and not names:
            yield self.term("thing", at, at + 1)._replace(words=quoted)
        typed: tuple[str, ...] = ()
        taken = {term.after for term in words}
        named = {place for term in names if not term.slack for place in range(at, term.after)}
        for end in range(at + 1, min(len(self.tokens), at + LONGEST_PHRASE) + 1):
            last = self.tokens[end - 1]
            if last.text in ("-", "/", "(", ")") and typed:
                continue
            if last.kind not in ("word", "number", "ordinal") or (
                not typed and last.kind == "number"
            ):
                return
            typed += (last.text,)
            found = [each for index in self._things if (each := index.find(typed))[1]]
            if not found:
                continue
            fit, matches = min(found)
            plain = all(self.reserved(n) or n in named for n in range(at, end))
            swallows = self.reserved(end - 1) or (fit == CUT and self.reserved(at))
            if fit != WHOLE and (plain or (swallows and fit == CUT)):
                continue
            if fit != WHOLE and self._is_narration(at, typed):
                continue
            fit = PARTIAL if fit == WHOLE and (end in taken or end - 1 in named) else fit
            brief = fit == CUT and len("".join(typed)) < _SURE_LETTERS
            fit = FREE if brief else fit
            if at in named and end > at + 1 and not (at and self.ahead(at - 1).startswith("cast")):
                continue  # The dragon breathes, and nobody casts Dragon’s Breath.
            end += self.ahead(end) == ")" and "(" in self.text[token.start : last.end]
            term = self.term("thing", at, end, loose=slack(fit, range(at, end)))
            yield term._replace(words=typed)
            if len(matches) == 1 and end < len(self.tokens):
                self._expect_options(matches[0])

    def _is_narration(self, at: int, typed: things.Words) -> bool:
        """To raise a hand is neither Raise Dead nor an Off-Hand Attack."""
        said, word = self.ahead(at - 1) if at else "", typed[0]
        if typed[1:] or said.startswith(("cast", "conc")):
            return False
        if scenery.is_scenery(word) and said in ("a", "an"):
            return True
        if any(index.find(typed)[1] for index in self._things if index is not things.spells()):
            return False
        # A spell that nobody has is known only by how it begins.
        begun = any(name.lower().startswith(word) for name in things.spells().find(typed)[1])
        return scenery.is_scenery(word) or not (begun and len(word) > 3)

    def _expect_options(self, name: str) -> None:
        """The words of an ability's own choices are known once it has been named."""
        edition = self.context.table.options.edition
        shifts = name in self.context.things.shifting
        options = things.beings(edition) if shifts else things.spell_options(name, edition)
        if options and options not in self._things and len(self._things) < _MOST_INDEXES:
            self._things.append(options)


def _shadowed(terms: list[Term], at: int) -> list[Term]:
    """Where a longer phrase is typed in full, or a run such as g1-3, shorter ones come second."""
    sure = (term for term in terms if not term.slack or (term.group and term.after > at + 2))
    longest = max((term.after for term in sure), default=0)
    behind = slack(CUT, range(at, longest))
    return [t._replace(slack=t.slack | behind) if t.after < longest else t for t in terms]
