"""Who can be named: each creature, a side, plurals such as goblins, and runs such as g1-3."""

from collections.abc import Callable, Container, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from rolegend_desktop.commandbar.lexicon import Found, Lexicon, lexicon_of
from rolegend_desktop.commandbar.terms import (
    CUT,
    FREE,
    MAX_CHOICES,
    PARTIAL,
    Term,
    Unreadable,
    slack,
)
from rolegend_desktop.commandbar.tokens import Token, cut, pieces, quote, tokenize
from rolegend_desktop.commandbar.vocabulary import ORDINALS, QUANTIFIERS, SENSES, SIDES
from rolegend_desktop.content.names import forms_of
from rolegend_desktop.model.commands import Targets
from rolegend_desktop.model.creature import Creature, split_number
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import DAMAGE_TYPES

_BELONGS: dict[str, Callable[[Creature], bool]] = {
    "party": lambda creature: creature.in_party,
    "heroes": lambda creature: creature.kind == "character",
    "foes": lambda creature: not creature.in_party,
    "all": lambda _: True,
}
SIDE_OF = {word: side for side, words in SIDES.items() for word in words.split(", ")}
_TAKEN = {*SIDE_OF, *(word for words in SENSES.values() for word in words.split(", "))}
_SAYS_WHAT_A_NUMBER_IS = {
    *DAMAGE_TYPES,
    *(w for s in ("damage", "heal", "temp", "hp", "initiative") for w in SENSES[s].split(", ")),
}
_TYPES = {"undead": "undead"} | {
    f"{kind}s": kind for kind in ("beast", "fiend", "construct", "elemental", "ooze", "aberration")
}
_CUT_SIDES = {"party": 1, "foes": 1, "everyone": 2}  # "a" is better spent on Aria.
_NEEDS_QUOTES = frozenset('"“”„,;?')
# Words that mean too little to keep a name from anyone: Sir Will, Vampire Spawn.
_ALSO_NAMES = frozenset({"will", "spawn", "mark", "max", "hero", "long", "short", "silver", "gold"})
_LONGEST_PLURAL = 4  # Words.
_LATELY_LEFT = 3  # How far past the highest number at the table one may have left unrecorded.


class _Index(NamedTuple):
    names: Lexicon
    groups: dict[str, dict[int | None, str]]  # Each one's names, by number.
    numbered: frozenset[tuple[str, ...]]  # Names that a number after them would make another's.


@lru_cache(maxsize=4)
def _index(names: tuple[str, ...]) -> _Index:
    groups: dict[str, dict[int | None, str]] = {}
    for name in names:
        group, number = split_number(name)
        groups.setdefault(group, {})[number] = name
    numbered = frozenset(pieces(group) for group, own in groups.items() if list(own) != [None])
    return _Index(Lexicon(names), groups, numbered)


class Roster:
    def __init__(self, table: Table) -> None:
        self._by_name = {creature.name: creature for creature in table.creatures.values()}
        self._index = _index(tuple(self._by_name))
        self._kinds = lexicon_of(tuple(self._index.groups))
        self._gone = {group.casefold(): n for group, n in table.numbers_gone.items()}
        self._members: dict[str, Targets] = {}
        self._shortest: dict[str, str] = {}

    @property
    def kinds(self) -> list[str]:
        """Names without their numbers."""
        return list(self._index.groups)

    def spelt(self, name: str) -> str:
        """In quotes if it could be read as anything else."""
        words = pieces(name)
        plain = name[:1].isalpha() and _NEEDS_QUOTES.isdisjoint(name)
        clashes = words in self._index.numbered or (len(words) == 1 and words[0] in _TAKEN)
        return name if plain and not clashes else quote(name)

    def shortest(self, spelt: str) -> str:
        """The fewest letters that name only this creature or side."""
        if spelt not in self._shortest:
            cuts = (cut(spelt, letters) for letters in range(1, 5) if spelt[0].isalpha())
            self._shortest[spelt] = next((c for c in cuts if self._only(c) == spelt), spelt)
        return self._shortest[spelt]

    def _only(self, text: str) -> str | None:
        try:
            found = self.find(text, tokenize(text), 0, lambda _: False)
        except Unreadable:
            return None
        return found[0].full if len(found) == 1 else None

    def find(
        self, line: str, tokens: Sequence[Token], at: int, reserved: Callable[[int], bool]
    ) -> list[Term]:
        """A token that is `reserved` is a word in its own right, so it is no name cut short."""
        lengths = [
            found
            for found in self._index.names.find(line, tokens, at)
            if not any(map(reserved, found.loose)) and not _is_inside(found, tokens, at, reserved)
        ]
        terms = [term for found in lengths for term in self._each(found, line, tokens, at)]
        terms += self._nth(line, tokens, at)
        if tokens[at].kind != "word":
            return terms or self._counted(line, tokens, at)
        if not reserved(at) and all(found.loose for found in lengths):
            terms += self._known_as(tokens[at], at)
        plural = None if reserved(at) else self._plural(line, tokens, at)
        if plural and (not lengths or plural.after > lengths[0].end):
            terms = [plural]
        elif plural and plural.after == lengths[0].end and lengths[0].loose:
            terms.insert(0, plural)
        if not lengths or lengths[-1].end == at + 1:
            terms += self._sides(tokens, at, reserved(at))
        terms += [] if terms else self._of_a_type(tokens[at], at)
        terms += self._parted(line, tokens, at) if any(found.loose for found in lengths) else []
        runs = [run for term in terms if (run := self._run(term, line, tokens, at))]
        return [*self._quantified(line, tokens, at), *runs, *terms]

    @cached_property
    def _callings(self) -> dict[str, list[Creature]]:
        found: dict[str, list[Creature]] = {}
        for hero in (each for each in self._by_name.values() if each.kind == "character"):
            said = " ".join((*hero.classes, hero.character_class, hero.species, hero.player))
            run_together = "".join(filter(str.isalpha, pieces(hero.name)))  # Meilin, for Mei-Lin.
            words = (*pieces(said), *[run_together] * (len(pieces(hero.name)) > 1))
            for word in dict.fromkeys(filter(str.isalpha, words)):
                found.setdefault(word, []).append(hero)
        return found

    def _known_as(self, token: Token, at: int) -> list[Term]:
        """A hero by class, species or player: the wizard, the barb."""
        words = (w for w in self._callings if len(token.text) > 2 and w.startswith(token.text))
        return [
            Term("who", token.start, token.end, self.spelt(c.name) + "’s" * token.owns, at + 1)
            ._replace(slack=slack(PARTIAL if word == token.text else FREE, [at]), who=(c.id,))
            ._replace(owns=token.owns)
            for word in words
            for c in self._callings[word][: MAX_CHOICES + 1]
        ]  # fmt: skip

    def _parted(self, line: str, tokens: Sequence[Token], at: int) -> list[Term]:
        """One word that is typed as two: owl bear."""
        if not tokens[at + 1 :] or tokens[at + 1].kind != "word":
            return []
        whole = tokens[at + 1]._replace(text=tokens[at].text + tokens[at + 1].text)
        joined = [*tokens[: at + 1], whole._replace(start=tokens[at].start), *tokens[at + 2 :]]
        found = (each for each in self._index.names.find(line, joined, at + 1) if not each.loose)
        return [term for each in found for term in self._each(each, line, joined, at + 1)]

    def _nth(self, line: str, tokens: Sequence[Token], at: int) -> list[Term]:
        """As in the third goblin."""
        first = tokens[at]
        number = int(first.text[0]) if first.kind == "ordinal" else ORDINALS.get(first.text)
        group = self._plural(line, tokens, at + 1, True) if number and tokens[at + 1 :] else None
        singular = group and not group.slack and not self._plural(line, tokens, at + 1)
        members = set(group.who) if group and singular else ()
        loose = slack(PARTIAL, [at])  # An ordinal is more often a slot's.
        numbered = (c for c in self._by_name.values() if split_number(c.name)[1] == number)
        return [
            Term("who", first.start, group.end, self.spelt(c.name), group.after, loose, who=(c.id,))
            for c in (numbered if members else ())
            if group and c.id in members
        ]

    def _each(self, found: Found, line: str, tokens: Sequence[Token], at: int) -> list[Term]:
        """The living come first, so that they are the ones left when there are too many."""
        creatures = sorted(map(self._by_name.__getitem__, found.phrases), key=lambda c: not c.hp)
        self._check_number(found, line, tokens, at)
        last, loose = tokens[found.end - 1], slack(CUT, found.loose)
        start, own = tokens[at].start, "’s" * last.owns
        return [
            Term("who", start, last.end, self.spelt(c.name) + own, found.end, loose, who=(c.id,))
            ._replace(owns=last.owns)
            for c in creatures[: MAX_CHOICES + 1]
        ]  # fmt: skip

    def _check_number(self, found: Found, line: str, tokens: Sequence[Token], at: int) -> None:
        """The number of a creature that has left is never damage to another."""
        last = tokens[found.end - 1]
        following = tokens[found.end] if found.end < len(tokens) else last
        if last.kind != "word" or following.kind != "number" or len(following.text) > 6:
            return
        number, glued = int(following.text), following.start == last.end
        groups = dict.fromkeys(split_number(name)[0] for name in found.phrases)
        unnumbered = any(None in self._index.groups[group] for group in groups)
        for group in groups:
            numbers = [n for n in self._index.groups[group] if n is not None]
            highest = max([self._gone.get(group.casefold(), 0), *numbers])
            living = sum(not self._by_name[name].dead for name in found.phrases)
            lone = len(numbers) == 1 or (living == 1 and not found.loose)
            doubtful = numbers and not unnumbered and lone
            if 0 < number <= highest + _LATELY_LEFT * bool(doubtful) or (glued and not unnumbered):
                message = f"{group} {number} has left, or was never at the table."
                raise Unreadable(message, tokens[at].start, following.end)

    def _side(self, side: str) -> Targets:
        if side not in self._members:
            belongs = _BELONGS[side]
            self._members[side] = tuple(c.id for c in self._by_name.values() if belongs(c))
        return self._members[side]

    def _sides(self, tokens: Sequence[Token], at: int, reserved: bool) -> list[Term]:
        _, text, start, end, _ = tokens[at]
        cuts = (w for w, least in _CUT_SIDES.items() if len(text) >= least and w.startswith(text))
        return [
            Term("who", start, end, word, at + 1, slack(CUT, [at] * (word != text)), word, who=who)
            ._replace(group=True)
            for word in ([text] if text in SIDE_OF else () if reserved else cuts)
            if (who := self._side(SIDE_OF[word]))
        ]  # fmt: skip

    def _of_a_type(self, token: Token, at: int) -> list[Term]:
        kind = _TYPES.get(token.text)
        who = tuple(c.id for c in self._by_name.values() if c.type.startswith(kind)) if kind else ()
        term = Term(
            "who", token.start, token.end, token.text, at + 1, slack(PARTIAL, [at]), who=who
        )
        return [term._replace(group=True)] if who else []

    def _plural(
        self, line: str, tokens: Sequence[Token], at: int, singular_too: bool = False
    ) -> Term | None:
        for end in range(min(len(tokens), at + _LONGEST_PLURAL), at, -1):
            last = tokens[end - 1]
            for singular in forms_of(last.text)[not singular_too :] if last.kind == "word" else ():
                typed = [*tokens[at : end - 1], last._replace(text=singular)]
                for kinds, length, loose in self._kinds.find(line, typed, 0)[:1]:
                    begun = length - 1 in loose
                    if length == len(typed) and not (begun and not self._many(kinds, singular)):
                        names = (n for kind in kinds for n in self._index.groups[kind].values())
                        who = tuple(self._by_name[name].id for name in names)
                        start, cuts = tokens[at].start, slack(CUT, (at + n for n in loose))
                        text = line[start : last.end]
                        return Term("who", start, last.end, text, end, cuts, who=who, group=True)
        return None

    def _many(self, kinds: Sequence[str], begun: str) -> bool:
        """Whether a plural that is cut short, such as gobs, can mean only one kind."""
        return len(begun) > 2 and len(kinds) == 1 and len(self._index.groups[kinds[0]]) > 1

    def _quantified(self, line: str, tokens: Sequence[Token], at: int) -> list[Term]:
        """As in each goblin, all of the wolves, all 3 goblins, or the whole party."""
        within = tokens[at].text in SIDE_OF and [t.text for t in tokens[at + 1 : at + 2]] == ["in"]
        if tokens[at].text not in QUANTIFIERS and not within:
            return []
        place, count = at + 1, 2 if tokens[at].text == "both" else None
        while place < len(tokens) and tokens[place].text in ("of", "in", "the"):
            place += 1
        if place < len(tokens) - 1 and tokens[place].kind == "number":
            count, place = int(tokens[place].text[:9]), place + 1
        if place == len(tokens):
            return []
        sides = self._sides(tokens, place, reserved=True) or self._of_a_type(tokens[place], place)
        group = sides[0] if sides else self._plural(line, tokens, place, singular_too=True)
        if group is None or (len(group.who) == 1 and tokens[at].text == "both"):
            return []
        start = tokens[at].start
        members = set(group.who)
        living = sum(c.id in members and not c.dead for c in self._by_name.values()) if count else 0
        if count and count not in (living, len(members)):
            raise Unreadable(f"There are {living} of those. Name them.", start, group.end)
        return [group._replace(start=start, full=line[start : group.end])]

    def _counted(self, line: str, tokens: Sequence[Token], at: int) -> list[Term]:
        """In `2 wolves attack`, though not in `2 wolves`, the number is how many."""
        leads = tokens[at].kind == "number" and (not at or tokens[at - 1].text == "the")
        group = self._plural(line, tokens, at + 1) if leads and tokens[at + 1 :] else None
        verb = tokens[group.after].text if group and group.after < len(tokens) else ""
        if group is None or not (at or verb.isalpha()) or verb in _SAYS_WHAT_A_NUMBER_IS:
            return []
        members, count = set(group.who), int(tokens[at].text[:9])
        living = sum(c.id in members and not c.dead for c in self._by_name.values())
        start = tokens[at].start
        if 1 < count < living:
            raise Unreadable(f"Which {count} of the {living}? Name them.", start, group.end)
        return [group._replace(start=start, full=line[start : group.end])] * (count == living)

    def _run(self, term: Term, line: str, tokens: Sequence[Token], at: int) -> Term | None:
        """As in g1-3, goblins 2 to 4, or goblins 1, 2 and 4."""
        place = term.after if term.group else term.after - 1
        if term.value or place >= len(tokens) - 1 or tokens[place].kind != "number":
            return None
        if not any(token.kind == "number" for token in tokens[place + 1 : place + 4]):
            return None
        named = set(term.who)
        groups = {c.group for c in self._by_name.values() if c.id in named}
        group = groups.pop()
        own = self._index.groups[group]
        numbers, end = _listed(tokens, place, own, term.group, tokens[at].text)
        if groups or len(numbers) == 1 or numbers[0] not in own or numbers[-1] not in own:
            return None
        who = tuple(self._by_name[own[n]].id for n in numbers if n in own)
        first = tokens[term.after if term.group else term.after - 1]
        text = f"{group} {line[first.start : tokens[end - 1].end]}"
        return term._replace(end=tokens[end - 1].end, full=text, after=end, who=who, group=True)


def _listed(
    tokens: Sequence[Token], first: int, own: Container[int | None], plural: bool, name: str
) -> tuple[list[int], int]:
    """The numbers of a run, and the token after it."""
    numbers, end = [int(tokens[first].text[:9])], first + 1
    bare = plural  # Goblins 1 2 3, but not goblins 2 7.
    while end < len(tokens):
        place, joint = end + (tokens[end].kind != "number"), tokens[end]
        place += [token.text for token in tokens[end : end + 2]] == [",", "and"]
        if place == len(tokens) or tokens[place].kind != "number":
            break
        number = int(tokens[place].text[:9])
        after = tokens[place + 1].text if tokens[place + 1 :] else ""
        dash = joint.text == "-" and tokens[end - 1].end == joint.start == joint.end - 1
        an_amount = number not in own or after in _SAYS_WHAT_A_NUMBER_IS or after == name
        if (dash or joint.text in ("to", "through", "thru")) and 0 < number - numbers[-1] < 999:
            numbers += range(numbers[-1] + 1, number + 1)
        elif joint.text in (",", "and", "&") and number not in numbers:
            if an_amount and place == end + 1 and joint.text == ",":
                break  # Goblins 1 and 2, 4 fire.
            numbers.append(number)
        elif place == end and bare and not an_amount and number > numbers[-1]:
            numbers.append(number)
        else:
            break
        bare &= place == end
        end = place + 1
    return numbers, end


def _is_inside(
    found: Found, tokens: Sequence[Token], at: int, reserved: Callable[[int], bool]
) -> bool:
    """A lone word of the bar's own that is only a part of a name: the "fire" of Fire Giant."""
    if found.end > at + 1 or not reserved(at):
        return False
    word = tokens[at].text
    if word in _ALSO_NAMES:
        return False
    return all(len(pieces(phrase)) > 1 for phrase in found.phrases)
