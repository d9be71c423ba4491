"""Every sense that each stretch of a line could have, and every way to string them together."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import islice, pairwise

from rolegend_desktop.commandbar import scenery, things, typos
from rolegend_desktop.commandbar import vocabulary as v
from rolegend_desktop.commandbar.amounts import amount_at
from rolegend_desktop.commandbar.intent import Context
from rolegend_desktop.commandbar.roster import SIDE_OF
from rolegend_desktop.commandbar.terms import (
    CUT,
    FREE,
    PARTIAL,
    UNKNOWN_VERB,
    WHOLE,
    Term,
    TooTangled,
    Unreadable,
    slack,
)
from rolegend_desktop.commandbar.tokens import pieces, tokenize

Tagging = tuple[Term, ...]

_LONGEST_PHRASE = 6  # Tokens.
_MOST_TOKENS = 160  # Outside free text, such as a note's.
_SURE_LETTERS = 5  # With fewer, an ability that is cut short gives way to a word that is.
_LONGEST_CAUSE = 3  # Words.
_BEFORE_A_CAUSE = frozenset({"from", "by"})
_DOES_HARM = frozenset({"deals", "hits", "harms"})
_BEFORE_AN_ARTICLE = frozenset(
    {"gets", "roll", "rolled", "with", "makes", "has", "takes", "uses", "from", "of"}
)
_PLACES = frozenset({"from", "of", "through", "behind", "out", "in", "on", "at", "near", "around"})
_READYING = (("ready",), ("readies",), ("readied",), ("holds",))
_PARTICLES = frozenset({"up", "off", "down", "out", "over", "back", "through"})
_ENTERING = frozenset({"in", "into", "out", "from", "through", "onto", "up", "down"})
_AMBUSH = ("attack", "attacks", "ambush", "ambushes")
_AFTER_A_TOPIC = ("rule", "rules", "description", "info", "details")
_MOST_INDEXES = 6
_MOST_STEPS = 5_000  # Terms put at the end of a tagging.
_MOST_KEPT = 96  # Taggings.
_DIE_SIDES = frozenset({"4", "6", "8", "10", "12", "20", "100", "%"})
_BEFORE_A_NAME = frozenset({"who", "heal", "temp", "damage", "to", "and", ",", "half", "hits"})
_BEFORE_EACH = frozenset(
    {
        "who",
        "they",
        "is",
        ",",
        "and",
        "amount",
        "type",
        "damage",
        "hp",
        "shots",
        "others",
        "xp",
        "thing",
    }
)
# "An hour" is 1 hour.
_COUNTED = frozenset({"minute", "hour", "day", "round", "level"})


def _phrases() -> dict[tuple[str, ...], list[tuple[str, str]]]:
    listed = [(sense, "", text) for sense, text in v.SENSES.items()]
    listed += [(sense, m, text) for sense, own in v.KINDS.items() for m, text in own.items()]
    found: dict[tuple[str, ...], list[tuple[str, str]]] = {(",",): [(",", "")]}
    for sense, member, text in listed:
        for phrase in text.split(", "):
            senses = found.setdefault(pieces(phrase), [])
            senses += [(sense, member)] * ((sense, member) not in senses)
    for condition in v.KINDS["condition"]:
        for word in v.KINDS["condition"][condition].split(", "):
            found[(f"un{word}",)] = [("cured_of", condition)]
    return found


PHRASES = _phrases()
WORDS = frozenset(words[0] for words in PHRASES if len(words) == 1)
_RESERVED = WORDS | v.ASKING | v.QUANTIFIERS | set(SIDE_OF) | {"in", "as", "out", "me"}


def _by_stem() -> dict[tuple[str, ...], list[str]]:
    found: dict[tuple[str, ...], list[str]] = {}
    for sense in v.INFLECTED:
        for verb, *rest in map(pieces, v.SENSES[sense].split(", ")):
            if verb.isalpha() and len(verb) > 3 - bool(rest):
                senses = found.setdefault((things.stem(verb), *rest), [])
                senses += [sense] * (sense not in senses)
    return found


_BY_STEM = _by_stem()
_CUTTABLE = sorted(v.LEAST)


@lru_cache(maxsize=1024)
def _begun(text: str) -> list[str]:
    words = _CUTTABLE[bisect_left(_CUTTABLE, text) : bisect_left(_CUTTABLE, text + "\uffff")]
    return [word for word in words if len(text) >= v.LEAST[word] and word != text]


class Line:
    def __init__(self, text: str, context: Context) -> None:
        self.text, self.context = text, context
        self.tokens = tokenize(text)
        if self.is_a_request and self.tokens[-1].text == "?":
            self.tokens.pop()
        self.cut_short = False  # There were more taggings than were kept.
        self.stuck: Tagging = ()  # With no tagging at all, the one that got furthest.
        self.faults: dict[int, Unreadable] = {}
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
                for term in (*self._fitting(terms, at, path), *self._free_text(at, path)):
                    longer = cost + term.slack.bit_count(), (*path, term)
                    reaching.setdefault(term.after, []).append(longer)
        return [path for _, path in paths]

    def untagged(self, sense: str) -> Tagging:
        """For a deed that reads the whole line by itself."""
        rest = [self._term("text", 1, len(self.tokens))] if self.tokens[1:] else []
        return self._term(sense, 0, 1), *rest

    def terms_at(self, at: int) -> list[Term]:
        token = self.tokens[at]
        if token.kind == "ordinal" or self._is_ordinal(at):
            number = v.ORDINALS.get(token.text) or int(token.text[0])
            whole = [self._term("ordinal", at, at + 1)._replace(number=number)]
        else:
            whole = list(self._phrases(at))
        try:
            amount = amount_at(self.text, self.tokens, at)
        except Unreadable as fault:
            self.faults[at], amount = fault, None
        try:
            names = self.context.roster.find(self.text, self.tokens, at, self._reserved)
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
        if token.kind == "word" and not self._reserved(at) and not (amount and not amount.slack):
            terms += self._cut_words(at)
        return _shadowed(terms, at)

    def _term(self, sense: str, at: int, end: int, value: str = "", loose: int = 0) -> Term:
        start, stop = self.tokens[at].start, self.tokens[end - 1].end
        return Term(sense, start, stop, self.text[start:stop], end, loose, value)

    def _reserved(self, at: int) -> bool:
        token = self.tokens[at]
        if len(token.text) == 1:  # A letter is for cutting short, whatever else it is.
            return False
        return token.kind == "word" and token.text in _RESERVED

    def _ahead(self, at: int) -> str:
        return self.tokens[at].text if at < len(self.tokens) else ""

    def _is_ordinal(self, at: int) -> bool:
        follows = self._ahead(at + 1 + (self._ahead(at + 1) == "-"))
        return self._ahead(at) in v.ORDINALS and follows in ("level", "lvl", "slot")

    def _phrases(self, at: int) -> Iterator[Term]:
        words: tuple[str, ...] = ()
        for end, token in enumerate(self.tokens[at : at + _LONGEST_PHRASE], at + 1):
            if token.kind in ("quoted", "opened"):
                return
            words += (token.text,)
            letter = slack(CUT, [at]) if len(words) == len(token.text) == 1 else 0
            unfinished = words in (("+",), ("-",)) and end == len(self.tokens)
            for sense, member in () if unfinished else PHRASES.get(words, ()):
                yield self._term(sense, at, end, member, letter * token.text.isalpha())
            if words[1:] and words not in PHRASES:
                for sense in _BY_STEM.get((things.stem(words[0]), *words[1:]), ()):
                    yield self._term(sense, at, end, loose=slack(PARTIAL, [at]))
            # The two words of "patches up" may stand either side of a name.
            parted = (words[0], token.text) if end > at + 2 and token.text in _PARTICLES else ()
            for sense, member in PHRASES.get(parted, ()):
                yield self._term(sense, at, at + 1, member)._replace(words=parted[1:])
        if words[:1] in (("percentile",), ("percentiles",)):
            yield self._term("amount", at, at + 1, "d100")
        elif self._ahead(at) in ("a", "an") and self._ahead(at + 1) in _COUNTED:
            yield self._term("amount", at, at + 1, "1")._replace(number=1)
        elif self._ahead(at) == "a" and at + 1 < len(self.tokens):
            yield self._term("filler", at, at + 1, "a")

    def _cut_words(self, at: int) -> Iterator[Term]:
        text = self.tokens[at].text
        for sense in _BY_STEM.get((things.stem(text),), ()) if len(text) > 3 else ():
            yield self._term(sense, at, at + 1, loose=slack(CUT, [at]))
        for word in _begun(self.tokens[at].text):
            for sense, member in PHRASES[pieces(word)][:1]:
                yield self._term(sense, at, at + 1, member, slack(CUT, [at]))._replace(full=word)

    def _die_or_name(self, die: Term, names: list[Term], at: int) -> tuple[Term, list[Term]]:
        """d20 is a roll, and d14 is 14 damage to Dara. With a Drow 4, d4 is either."""
        numbered = [name for name in names if name.after > at + 1]
        if self._ahead(at + 1) in _DIE_SIDES and not numbered:
            return die, []
        usual = self._ahead(at + 1) in _DIE_SIDES or (not numbered and self._ahead(at + 1) in "23")
        return die._replace(slack=slack(CUT if usual else FREE, [at])), names

    def _named_things(self, at: int, words: list[Term], names: list[Term]) -> Iterator[Term]:
        token = self.tokens[at]
        if token.kind == "quoted" and (quoted := pieces(token.text)) and not names:
            yield self._term("thing", at, at + 1)._replace(words=quoted)
        typed: tuple[str, ...] = ()
        taken = {term.after for term in words}
        named = {place for term in names if not term.slack for place in range(at, term.after)}
        for end in range(at + 1, min(len(self.tokens), at + _LONGEST_PHRASE) + 1):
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
            plain = all(self._reserved(n) or n in named for n in range(at, end))
            swallows = self._reserved(end - 1) or (fit == CUT and self._reserved(at))
            if fit != WHOLE and (plain or (swallows and fit == CUT)):
                continue
            if fit != WHOLE and self._is_narration(at, typed):
                continue
            fit = PARTIAL if fit == WHOLE and (end in taken or end - 1 in named) else fit
            brief = fit == CUT and len("".join(typed)) < _SURE_LETTERS
            fit = FREE if brief else fit
            if at in named and end > at + 1 and not (at and self._ahead(at - 1).startswith("cast")):
                continue  # The dragon breathes, and nobody casts Dragon’s Breath.
            end += self._ahead(end) == ")" and "(" in self.text[token.start : last.end]
            term = self._term("thing", at, end, loose=slack(fit, range(at, end)))
            yield term._replace(words=typed)
            if len(matches) == 1 and end < len(self.tokens):
                self._expect_options(matches[0])

    def _is_narration(self, at: int, typed: things.Words) -> bool:
        """To raise a hand is neither Raise Dead nor an Off-Hand Attack."""
        said, word = self._ahead(at - 1) if at else "", typed[0]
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

    def _fitting(self, terms: list[Term], at: int, path: Tagging) -> Sequence[Term]:
        """What a single letter means depends on what it follows."""
        while path and path[-1].sense == "filler" and path[-1].full not in _PARTICLES:
            path = path[:-1]
        text, before = self.tokens[at].text, path[-1].sense if path else ""
        if before == "who" and _awaits_a_particle(path[:-1]):
            idle = [term for term in terms if term.sense == "filler"]
            return [self._term("filler", at, at + 1)] if text in _PARTICLES else idle
        if _awaits_a_particle(path):
            return [term for term in terms if term.sense in ("who", "filler")]
        if not terms and before == "who" and self._strikes_a_blow(at):
            return [self._term("attacks", at, at + 1, UNKNOWN_VERB, slack(FREE, [at]))]
        if text == "a" and before != "who" and self._ahead(at + 1).isalnum():
            noun = self._ahead(at + 1).isalpha() and (at or "hazard" in self.senses_at(1))
            may_name = before not in _BEFORE_AN_ARTICLE and not (noun and not before)
            terms = [term for term in terms if not term.slack or (may_name and term.sense == "who")]
        if not before and (adds := [t for t in terms if t.sense == "add" and t.after > at + 1]):
            return adds if self._ahead(adds[0].after) in ("a", "an", "another") else terms
        if text == "spawn" and any(term.sense == "who" for term in terms):  # A Vampire Spawn.
            if self._ahead(at + 1) in ("a", "an", "another"):
                return [term for term in terms if term.sense != "who"]
            if self._ahead(at + 1) in WORDS:
                return [term for term in terms if term.sense == "who"]
        if at == self.opening and self.is_a_request:
            return [self._term("filler", at, at + 1 + (self._ahead(at + 1) in ("you", "we")))]
        if text == "fire" and before in ("thing", "amount", "level", "ordinal", "slot"):
            return [term for term in terms if term.sense != "shoots"]
        if text in ("need", "needs", "needing") and (dc := self._what_is_needed(at)):
            return [dc]
        if text == "n" and before == "who" and self._ahead(at + 1).isalpha():
            return [self._term("and", at, at + 1), *terms]
        if text in ("has", "takes") and before == "who" and self._ahead(at + 3) == "at":
            terms = [*terms, *self._a_go_at(at)]
        if text == "another":  # Another wolf, but not another 5.
            rest = range(at + 1, len(self.tokens))
            named = all(self.tokens[n].kind == "word" and not self._reserved(n) for n in rest)
            adds = named and 0 < len(rest) < 3 and not before
            return [term for term in terms if (term.sense == "add") == adds]
        if text in ("let", "lets") and before == "who":  # She lets the spell go.
            return [self._term("drops", at, at + 1), *(t for t in terms if t.after > at + 1)]
        if text == "go" and path and path[-1].owns:  # The troll's go.
            return [self._term("turn", at, at + 1)]
        if (
            text == "total"
            and before in ("amount", "damage")
            and not self._ahead(at + 1).isdecimal()
        ):
            return [self._term("filler", at, at + 1)]
        if text == "but" and before == "who" and path[-1].group:
            return [term for term in terms if term.sense != "and"]
        if text == "a" and any(term.sense == "who" for term in terms):
            numbered = self.tokens[at + 1 : at + 2] and self.tokens[at + 1].kind != "word"
            if not before or before == "who" or (numbered and before in _BEFORE_A_NAME):
                named = [term for term in terms if term.value != "a"]
                article = before == "who" and not numbered
                return terms if article else named
        if text in v.QUANTIFIERS and "shots" in self.senses_at(
            at + 1 if at + 1 < len(self.tokens) else at
        ):
            return terms
        if text in v.QUANTIFIERS and before not in _BEFORE_EACH:
            return [term for term in terms if term.sense != "each"]
        if text in v.QUANTIFIERS and before == "who" and path[-1].group:
            return [term for term in terms if term.sense != "who" or term.after > at + 1]
        if text == "will" and before in ("who", "they", "we") and self._ahead(at + 1).isalpha():
            return [*terms, self._term("filler", at, at + 1)]
        if text == "w" and before and self._ahead(at + 1).isalpha():
            terms = [*terms, self._term("with", at, at + 1, loose=slack(CUT, [at]))]
        if len(text) < 3 and before not in ("amount", "who", "resists", "type", "damage"):
            terms = [term for term in terms if term.sense != "type"]
        if text in v.ELSEWHERE:
            meant = (v.AFTER_AN_AMOUNT if before in ("amount", "type") else v.ELSEWHERE)[text]
            return [term for term in terms if term.sense == "who" or term.full in meant]
        if before == "who" and len(text) < 3:  # `ogre p 8` isn't the ogre and the party.
            return [term for term in terms if not (term.group and term.slack)]
        return terms

    def _free_text(self, at: int, path: Tagging) -> Iterator[Term]:
        latest = (term.sense for term in reversed(path) if term.sense not in ("filler", "secret"))
        said = list(islice(latest, 2))[::-1]
        if not said:
            yield from self._newcomers(at)
            if at < len(self.tokens) - 1 and self.tokens[-1].text in _AFTER_A_TOPIC:
                term = self._term("text", at, len(self.tokens) - 1)
                yield term._replace(value=term.full)
        elif said == ["text"] and self._makes_an_entrance(self._first_of(path[-1]), at):
            yield self._term("arrives", at, len(self.tokens))
        elif self._is_scenery(at, said, path):
            term = self._term("cause", at, len(self.tokens))
            yield term._replace(slack=slack(FREE, range(at, len(self.tokens))), value=term.full)
        if not said or said[-1] in _BEFORE_A_CAUSE:
            yield from self._cause(at, leads=not said)
        if said in (["start"], ["fight"], ["start", "fight"]) and self._is_saved(at):
            term = self._term("text", at, len(self.tokens))
            yield term._replace(value=term.full)
        opener = said[-2] if said[-2:] == ["concentrate", "on"] else said[-1] if said else ""
        if opener not in v.TAKES_TEXT:
            return
        stops, end = v.TAKES_TEXT[opener], at
        if not stops and (len(said) > 1 or path[-1].sense != opener):
            return
        while end < len(self.tokens):
            token = self.tokens[end]
            if stops and token.kind != "quoted" and (token.text in stops or token.kind == "number"):
                break
            end += 1
        own = all(self._reserved(place) for place in range(at, end))
        first = opener == "concentrate" and self._reserved(at)
        if end > at and not (stops and (first or (own and opener not in ("effect", "comment")))):
            term = self._term("text", at, end, loose=slack(FREE, range(at, end)))
            lone = end == at + 1 and self.tokens[at].kind == "quoted"
            yield term._replace(value=self.tokens[at].text if lone else term.full, owns=lone)

    @cached_property
    def opening(self) -> int:
        """The first token after any "ok so"."""
        at = 0
        while at < min(len(self.tokens) - 1, _LONGEST_PHRASE):
            idle = [
                t.after
                for t in self._phrases(at)
                if t.sense in ("filler", ",", "wait", "and") and not t.value
            ]
            if not idle or self._ahead(at) in ("that", "this"):
                break
            at = max(idle)
        return at

    @cached_property
    def is_a_request(self) -> bool:
        """As in "could everyone make a save", which is no question."""
        first, second = self._ahead(self.opening), self._ahead(self.opening + 1)
        if first == "have":
            return any(token.text in v.ORDERED for token in self.tokens)
        if first not in ("can", "could", "would", "shall"):
            return False
        if second in ("everyone", "everybody"):
            return any(token.text in ("make", "roll", "give") for token in self.tokens)
        # "Can you" do what only a creature does is asked of a player.
        verb = self.opening + 2 + (self._ahead(self.opening + 2) in ("please", "just"))
        return second in ("you", "we") and self._ahead(verb) in v.ASKED_OF_THE_BAR

    def _is_saved(self, at: int) -> bool:
        """Whether the rest of the line is the name of a saved encounter."""
        rest = tuple(token.text for token in self.tokens[at:])
        names = (pieces(each.name) for each in self.context.table.encounters)
        return any(rest == name[name[:1] == ("the",) :] for name in names)

    def _what_is_needed(self, at: int) -> Term | None:
        """To need an 11 is to face that DC."""
        end = at + 1 + (self._ahead(at + 1) in ("a", "an"))
        return self._term("dc", at, end) if self._ahead(end).isdecimal() else None

    def _a_go_at(self, at: int) -> Iterator[Term]:
        """As in has a nibble at."""
        if self._ahead(at + 1) == "a" and things.stem(self._ahead(at + 2)) in scenery.HURTING:
            yield self._term("attacks", at, at + 3, loose=slack(PARTIAL, [at + 2]))

    def _strikes_a_blow(self, at: int) -> bool:
        """Whatever one does to a foe "for 12" is an attack. No list could have every verb."""
        word, later = self.tokens[at].text, [token.text for token in self.tokens[at + 1 :]]
        priced = any(a == "for" and b.isdecimal() for a, b in pairwise(later))
        verb = len(word) > 4 and word.isalpha() and word.endswith(("s", "ed"))
        if things.stem(word) in scenery.HURTING:
            return True
        verb &= not scenery.is_scenery(word)
        return priced and verb and at not in self.faults and not typos.is_slip(word, self.context)

    def senses_at(self, at: int) -> set[str]:
        return {term.sense for term in self._phrases(at)}

    def _newcomers(self, at: int) -> Iterator[Term]:
        """All that comes before "arrive", if that is how the line ends."""
        size = len(self.tokens)
        for end in range(at + 1, min(size, at + 3 * _LONGEST_PHRASE)):
            if "arrives" in self.senses_at(end) or self._makes_an_entrance(at, end):
                term = self._term("text", at, end, loose=slack(FREE, range(at, end)))
                yield term._replace(value=term.full)

    def _makes_an_entrance(self, first: int, verb: int) -> bool:
        """Any way of moving in will do for those who are new: two more claw their way out."""
        moves = things.stem(self._ahead(verb)) in scenery.ARRIVING or self._ahead(verb) in _AMBUSH
        if not (moves and verb > first + 1 and self._is_wordy(verb)):
            return False
        who, how = ([t.text for t in part] for part in (self.tokens[:verb], self.tokens[verb:]))
        counted = self.tokens[first].kind == "number" or who[first] in ("a", "an", "another")
        if not counted or not (_ENTERING.intersection(how) or how[0] in _AMBUSH):
            return False
        if not all(map(self._is_no_name, range(verb, len(self.tokens)))):
            return False
        return "more" in who or "another" in who or self._is_no_name(verb - 1)

    def _first_of(self, term: Term) -> int:
        return next(n for n, token in enumerate(self.tokens) if token.start == term.start)

    def _is_no_name(self, at: int) -> bool:
        try:
            found = self.context.roster.find(self.text, self.tokens, at, self._reserved)
        except Unreadable:
            return False
        return not found or self._ahead(at) == "a"

    def _is_scenery(self, at: int, said: list[str], path: Tagging) -> bool:
        """Where newcomers come from, why there is Advantage, or what a Ready waits for."""
        word = self.tokens[at].text
        if said[-1] == "arrives":
            return word in _PLACES and self._is_wordy(at)
        if said[-1] in ("advantage", "disadvantage"):
            return word in ("because", "bc", "since", "cos", "cuz") and self._is_wordy(at)
        waits = word in ("if", "when", "until") or (word, self._ahead(at + 1)) == ("for", "when")
        return waits and any(term.words[:1] in _READYING for term in path)

    def _is_wordy(self, at: int) -> bool:
        return all(token.kind == "word" or token.text in ".!" for token in self.tokens[at:])

    def _cause(self, at: int, leads: bool) -> Iterator[Term]:
        """What nobody at the table is, after "from" or before "deals": the falling chandelier."""
        if self._is_joint(at):
            return
        for end in range(at + 1, min(len(self.tokens), at + _LONGEST_CAUSE) + 1):
            if self.tokens[end - 1].kind != "word" or self._is_joint(end - 1):
                return
            if leads and (end == len(self.tokens) or not self.senses_at(end) & _DOES_HARM):
                continue
            if self._reserved(end - 1) and "hazard" not in self.senses_at(end - 1):
                continue
            if not all(map(self._is_nobody, range(at, end))):
                return
            term = self._term("cause", at, end, loose=slack(FREE, range(at, end)))
            yield term._replace(value=term.full)

    def _is_joint(self, at: int) -> bool:
        """A word of the bar's own, other than those that can describe a hazard."""
        return self._reserved(at) and not self.senses_at(at) & {"type", "falls", "hazard"}

    def _is_nobody(self, at: int) -> bool:
        """Nor a slip of the fingers for somebody, or for a damage type."""
        try:
            if self.context.roster.find(self.text, self.tokens, at, self._reserved):
                return False
        except Unreadable:
            return False
        word = self.tokens[at].text
        return self._reserved(at) or (len(word) > 2 and not typos.is_slip(word, self.context))


def _awaits_a_particle(path: Tagging) -> bool:
    said = (t for t in reversed(path) if t.sense != "filler" or t.full in _PARTICLES)
    verb = next(said, None)
    return bool(verb and verb.words and verb.sense != "thing")


def _shadowed(terms: list[Term], at: int) -> list[Term]:
    """Where a longer phrase is typed in full, or a run such as g1-3, shorter ones come second."""
    sure = (term for term in terms if not term.slack or (term.group and term.after > at + 2))
    longest = max((term.after for term in sure), default=0)
    behind = slack(CUT, range(at, longest))
    return [t._replace(slack=t.slack | behind) if t.after < longest else t for t in terms]
