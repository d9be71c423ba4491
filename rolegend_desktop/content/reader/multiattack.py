"""Multiattack: its first routine is played, and the rest is what the user may choose instead."""

import dataclasses
import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rolegend_desktop.content.reader import targets
from rolegend_desktop.content.reader.actions import Reading, is_for_the_table, read_action
from rolegend_desktop.content.reader.context import Context
from rolegend_desktop.content.reader.routines import Rider, Routine, Swap, steps_of
from rolegend_desktop.content.reader.sentences import Sentence, Verdict, split
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model import predicates as p

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_TIMES = {"once": "1 times", "twice": "2 times", "thrice": "3 times"}
_GRAMMAR = {
    "attack", "melee", "ranged", "weapon", "form", "with", "and", "the", "use", "make", "spell",
    "cast", "target", "creature", "multiattack", "action", "one", "two", "can",
}  # fmt: skip
_IDLE = re.compile(
    r"\b(?:its|their|her|his|either|also|then|other|only(?= \d times)|\d different targets"
    r"|(?:a|1) use of|up to) |,? (?:if (?:it is |it's )?(?:available|able|possible)|if it can),?"
    r"| \((?:level \d version|if available)\)|\([ab]\) | against (?:the same|a different) \w+"
    r"| in any (?:order)"
)
_VERB = r"(?:can|may|makes?|attacks|uses?|casts?)\b|@\d+ \d times|\w+s (?:once|twice) and"
_SUBJECT = re.compile(
    rf"(?:(?!if |when |while |in place |instead of )(?:(?! and )[^,:@\d]){{1,60}}? )??(?={_VERB})"
)

# Once the text is plain, "@3" stands for an ability and every number is in digits.
_ANY = r"@\d+(?:(?:, @\d+)*,? or @\d+)*"
_COUNT = r"(?P<count>[1-9]\d?|1d[2-8])"
_KIND = r"(?:(?P<kind>melee|ranged) )?(?:weapon |spell )?"
_LEAD = re.compile(
    r"(?:it |they |he |she )?(?P<can>can |may )?"
    r"(?P<verb>makes? |uses? |attacks? (?=with|\d)|attacks |(?:throw|hurl|fire|shoot)s? (?=\d))?"
)
_PARTS = tuple(
    re.compile(pattern)
    for pattern in (
        rf"{_COUNT} {_KIND}attacks?,? (?:using|with) (?P<names>@\d+(?:,? (?:and |or )?@\d+)*)"
        " in any combination",
        rf"{_COUNT} {_KIND}attacks?,? (?:using|with|in) any combination of "
        r"(?P<names>@\d+(?:,? (?:and |or )?@\d+)*)(?: attacks)?",
        rf"{_COUNT} (?:{_KIND}attacks?,? |times )?(?:using|with|to) (?P<names>{_ANY})",
        rf"{_COUNT} {_KIND}(?P<names>{_ANY})(?: attacks?)?",
        rf"{_COUNT} (?!more |extra |additional |fewer )[a-z]+ (?P<names>@\d+) attacks?",
        rf"(?:with )?(?P<names>{_ANY})(?: attack)?(?: {_COUNT} times)?",
        rf"{_COUNT} (?:{_KIND}attacks?|times)(?P<different>,? each (?:1 )?with 1 different weapon)?"
        r"(?:,? (?:(?:only|no more than) 1 of which can be (?:1 |with )?|but (?:it )?can use (?=@))"
        r"(?P<limited>@\d+(?: and @\d+)?|[a-z]+)(?: attacks?)?(?: 1 times(?: each)?)?)?",
        r"casts? 1 (?P<spell>(?:at.will )?spell|cantrip)",
    )
)
_HEADING = re.compile(rf"{_COUNT} {_KIND}attacks(?::|,| ?(?:--|[—–])) ?(?=\d (?:with|to|@))")
_JOINT = re.compile(r"(?:[,;]|--|[—–])? ?\b(?P<word>and|or) |, | (?=\d @|makes |attacks \d)")
_FORM = re.compile(r"^(?:while )?in [\w ]+ form, | \([\w ]+ form\)")
_LIKE_A_FORM = re.compile(r"attack like 1 \w+(?: or 1 \w+)?(?: or (?P<rest>.+))?")
_OR_ELSE = re.compile(r"(?:alternatively|or|instead),? ")
_PROVISO = re.compile(
    r"(?:if|when|while) (?:[^,]+,|the [\w' -]+? uses multiattack) (?=.*\b(?:can|may)\b)"
)
_REPLACED = (
    r"(?:(?P<many>\d|any|each|the|both) )?(?:of (?:those|these|the) )?(?:(?P<of>\d) )?"
    r"(?:melee |ranged )?"
    rf"(?P<old>{_ANY})? ?(?:attacks?)?"
)
_NEW = (
    r"(?:(?:can|may) (?:use |make )?)?(?:1 |the )?(?P<new>@\d+(?: attack)?"
    r"(?:,? (?:or )?(?:1 )?@\d+(?: attack)?)*|cast 1 (?:at.will )?spell)"
)
_SWAPS = tuple(
    re.compile(pattern)
    for pattern in (
        rf"(?:can|may) replace {_REPLACED} ?with {_NEW}",
        rf"{_NEW} (?:in place|instead) of {_REPLACED}",
        rf"(?:can|may) substitute {_NEW} for {_REPLACED}",
        rf"(?:can|may) forgo {_REPLACED} ?to (?:use |make )?{_NEW}",
        rf"(?:in place|instead) of {_REPLACED},? (?:it|they|the [\w' -]+?) {_NEW}",
        rf"{_REPLACED}(?:\d of these)? ?can be replaced (?:with|by) {_NEW}",
    )
)
_EACH_SWAPPED = re.compile(r",? (each|any|1) of which (?:it )?(?=can replace with)")
_NOT_TOGETHER = re.compile(r"can['’]t make both attacks against the same target")
_ONE_VICTIM = (
    r"(?:an?|the same|one|a single) (?:(?P<size>(?:Small|Medium|Large|Huge) or smaller) )?"
    r"(?:target|creature)"
)
_THEN = r"(?: (?:on|in) (?:one|the same|a single) turn| using this action)?[, ] (?=the \w)"
_BOTH_HIT = tuple(
    re.compile(pattern + _THEN)
    for pattern in (
        rf"If (?:both|two)(?: of its)? (?P<weapon>[\w ]*?)(?:attacks )?hit {_ONE_VICTIM}",
        rf"If (?:it|the [\w -]{{1,40}}?) hits {_ONE_VICTIM} with (?:two|both)(?: of its)? "
        r"(?P<weapon>[\w ]*?)(?: ?attacks)?",
    )
)
_LOST_COMMA = re.compile(r"(?<=\w)  (?=\w)")
_PER_HEAD = re.compile(r"as many (?P<what>.+) attacks as it has (?P<things>\w+)")


def is_multiattack(name: str) -> bool:
    return bool(re.fullmatch(r"multi[- ]?attacks?|extra attack", name, re.IGNORECASE))


def read_multiattack(
    text: str,
    context: Context,
    others: Sequence[d.Ability],
    spells: Sequence[str],
    traits: str,
    counters: Sequence[str],
) -> Reading:
    """`traits` may say how many heads it has, and one of the `counters` may keep count of them."""
    reader = _Reader(others, spells, context.creature)
    sentences, after = list[Sentence](), list[d.Step]()
    for start, end in split(text):
        words = text[start:end]
        counted = _with_number(words, traits)
        both = next(filter(None, (pattern.match(words) for pattern in _BOTH_HIT)), None)
        if both and (pair := reader.pair(both["weapon"].strip())) is not None:
            rest = _if_both_hit(text, start, both, context)
            steps = (*reader.steps(Rider(pair, rest.steps, bool(both["weapon"]))), *after)
            return dataclasses.replace(rest, steps=steps, sentences=(*sentences, *rest.sentences))
        verdict: Verdict = "played"
        if not (reader.read(counted) or reader.read(_LOST_COMMA.sub(", ", counted))):
            if (
                reader.is_another_form(words)
                or _NOT_TOGETHER.search(words)
                or is_for_the_table(words, context)
            ):
                verdict = "table"
            elif sentences or not _stands_alone(words, context):
                verdict = "reminder"
            else:
                after += read_action(words, context).steps
        elif counted != words and (things := words.split()[-1].strip(".").title()) in counters:
            uses = reader.routines[-1].uses
            uses[-1] = replace(uses[-1], times_of=things)
        elif counted != words:  # It may have lost or grown some since.
            middle = start + words.index(" as it has")
            sentences.append(Sentence(start, middle, "played"))
            start, verdict = middle + 1, "reminder"
        if verdict == "reminder":
            after.append(d.Remind(words))
        sentences.append(Sentence(start, end, verdict))
    return Reading((*reader.steps(), *after), tuple(sentences))


def _if_both_hit(text: str, start: int, both: re.Match[str], context: Context) -> Reading:
    reading = read_action(text, context, start + both.end())
    size = (targets.of_size(both["size"].lower()),) if both["size"] else ()
    # With several targets, only the DM knows whether both blows fell on the same one.
    spread = d.If((p.Tagged(("all hit, spread",)),), (d.Remind(text[start:]),))
    first, *others = reading.sentences
    steps = (d.If((p.Tagged(("all hit",)), *size), reading.steps), spread)
    sentences = (first._replace(start=start), *others)
    return dataclasses.replace(reading, steps=steps, sentences=sentences)


def _stands_alone(words: str, context: Context) -> bool:
    """Whether the grammar of actions can play it. That one takes what it "can" do as done."""
    reading = read_action(words, context)
    plain = not (reading.always or reading.needs or re.search(r"\b(?:can|may)\b", words))
    return plain and {each.verdict for each in reading.sentences} == {"played"}


def _with_number(words: str, traits: str) -> str:
    if many := _PER_HEAD.search(words):
        number = re.search(rf"\bhas ({'|'.join(_NUMBERS)}|\d) {many['things']}", traits)
        if number:
            return words.replace(many[0], f"{number[1]} {many['what']} attacks")
    return words


def _stem(word: str) -> str:
    return re.sub(r"(?:ves|f|fe)$", "f", word).removesuffix("s").removesuffix("e")


def _words(name: str) -> tuple[str, ...]:
    return tuple(map(_stem, re.findall(r"[\w']+", name.lower().replace("’", "'"))))


class _Reader:
    def __init__(self, others: Sequence[d.Ability], spells: Sequence[str], creature: str) -> None:
        self.routines: list[Routine] = []
        self._swaps: list[Swap] = []
        self._spells = tuple(spells)
        self._creature = creature
        self._attacks = {
            ability.name: attack
            for ability in others
            if ability.timing == "action" and ability.name not in spells
            for attack in ability.steps
            if isinstance(attack, d.Attack)
        }
        self._names = [*(ability.name for ability in others), "Spellcasting"]
        self._called: dict[tuple[str, ...], int] = {}
        for index, name in enumerate(self._names):
            self._called.setdefault(_words(name.partition("(")[0]), index)
        # "Its stinger" is the Tail Stinger, unless the word is in another action's name too.
        actions = [a.name for a in others if a.timing == "action" and a.name not in spells]
        taken = {*map(_stem, _GRAMMAR), *_words(creature)}
        for name in actions:
            for word in set(_words(name)) - taken:
                if len(word) > 2 and sum(word in _words(each) for each in actions) == 1:
                    self._called.setdefault((word,), self._names.index(name))

    def is_another_form(self, words: str) -> bool:
        """SRD 5.1's package has a block for each form, all with the same Multiattack."""
        return self._creature.endswith(" Form") and bool(_FORM.match(words.lower()))

    def pair(self, weapon: str) -> d.Use | None:
        """The one use that "both attacks" means."""
        uses = [use for routine in self.routines for use in routine.uses]
        names = self._named("".join(self._tokens(weapon.lower())))
        if any(routine.dice for routine in self.routines) or (weapon and len(names) != 1):
            return None
        meant = [at for at, use in enumerate(uses) if not weapon or use.ability in names]
        if not weapon and sum(not use.optional for use in uses) == len(self.routines) == 1:
            meant = [at for at in meant if not uses[at].optional]
        return uses[meant[0]] if len(meant) == 1 and uses[meant[0]].times == 2 else None

    def read(self, sentence: str) -> bool:
        text = self._plain(sentence)
        anew = bool(_OR_ELSE.match(text) or _FORM.match(text))
        for opening in (_OR_ELSE, _FORM, _PROVISO):
            if found := opening.match(text):
                text = text[found.end() :]
        if self._swap(text):
            return True
        if not (subject := _SUBJECT.match(text)):
            return False
        text = text[subject.end() :]
        if self._swap(text):
            return True
        like = _LIKE_A_FORM.fullmatch(text.removeprefix("can "))
        if like and not (text := like["rest"]):
            return True
        text, *swap = _EACH_SWAPPED.split(text, maxsplit=1)
        routines = self._routines(text)
        if not routines or (
            swap and not self._swap(swap[1].replace(" with", f" {swap[0]} with", 1))
        ):
            return False
        if not self.routines and _OR_ELSE.match(sentence.lower()):
            return False  # It would be taken for the first routine.
        if self.routines and not anew:
            self.routines[-1].uses.extend(routines.pop(0).uses)
        self.routines += routines
        return True

    def steps(self, rider: Rider | None = None) -> d.Steps:
        return steps_of(self.routines, self._swaps, self._attacks, rider)

    def _plain(self, sentence: str) -> str:
        text = " ".join(sentence.lower().replace("’", "'").split()).rstrip(". ")
        if text.partition(" ")[0] in _NUMBERS and not re.search(r"\b(?:can|may)\b", text):
            text = f"it makes {text}"  # "Two Claws and one Bite."
        # "The flame skull makes…" names no Flame Ray.
        subject = _SUBJECT.match(text)
        start = subject.end() if subject else 0
        opening = "it " if start and text.startswith(("the ", "a ", "an ")) else text[:start]
        text = opening + "".join(self._tokens(text[start:]))
        for word, digits in (*((w, str(n)) for n, w in enumerate(_NUMBERS, 1)), *_TIMES.items()):
            text = re.sub(rf"\b{word}\b", digits, text)
        text = _IDLE.sub("", text)
        text = re.sub(r"@\d+ to cast (?=@)", "", text)
        return re.sub(r"\b(?:an?|a single) ", "1 ", text)

    def _tokens(self, text: str) -> Iterator[str]:
        pieces = re.split(r"([\w']+)", text)  # Words are at the odd places.
        longest = max(map(len, self._called))
        at = 0
        while at < len(pieces):
            for length in range(longest if at % 2 else 0, 0, -1):
                span = pieces[at : at + 2 * length - 1]
                index = self._called.get(tuple(map(_stem, span[::2])))
                if index is not None and all(gap in (" ", "-", "/") for gap in span[1::2]):
                    yield f"@{index}"
                    at += len(span)
                    break
            else:
                yield pieces[at]
                at += 1

    def _named(self, text: str) -> tuple[str, ...]:
        names: list[str] = []
        for index in map(int, re.findall(r"@(\d+)", text)):
            names += self._spells if index == len(self._names) - 1 else [self._names[index]]
        return tuple(dict.fromkeys(names))

    def _swap(self, text: str) -> bool:
        for pattern in _SWAPS:
            if found := pattern.fullmatch(text):
                new = self._spells if "spell" in found["new"] else self._named(found["new"])
                if new:
                    self._swaps.append(Swap(self._named(found["old"] or ""), new, _how_many(found)))
                return bool(new)
        return False

    def _routines(self, text: str) -> list[Routine]:
        """Each "or" starts another. None at all, unless every word is understood."""
        if self._creature.endswith(" Form") and len(forms := text.split(" form) or ")) > 1:
            return [each for form in forms for each in self._routines(_closed(form))]
        text = _FORM.sub("", text)
        routines = [Routine([])]
        at, optional = 0, False
        while True:
            if (lead := _LEAD.match(text, at)) and (lead["can"] or lead["verb"]):
                at, optional = lead.end(), bool(lead["can"])
            if heading := _HEADING.match(text, at):
                at = heading.end()
            part = next((found for each in _PARTS if (found := each.match(text, at))), None)
            if not part or not (uses := self._uses(part.groupdict(), optional)):
                return []
            if "d" in (count := part.groupdict().get("count") or ""):
                if at > len("makes ") or self.routines:
                    return []
                routines[-1] = Routine([], count)
            routines[-1].uses.extend(uses)
            at = part.end()
            # Whether another routine's "if" holds is for the user who chooses it.
            if at == len(text) or (len(routines) > 1 and text.startswith(" if ", at)):
                return routines
            if not (joint := _JOINT.match(text, at)):
                return []
            at = joint.end()
            if joint["word"] == "or":
                routines.append(Routine([]))

    def _uses(self, said: dict[str, str | None], optional: bool) -> list[d.Use]:
        count = said.get("count") or "1"
        times = 1 if "d" in count else int(count)
        if said.get("names") or said.get("spell"):
            names = self._named(said["names"] or "") if "names" in said else self._spells
            # Which spell is never the reader's to pick.
            optional |= bool(names) and names[0] in self._spells and len(names) > 1
        else:
            limited = self._named(said["limited"] or "")
            fitting = [
                name
                for name, attack in self._attacks.items()
                if said["kind"] in (None, attack.reach) or attack.either_reach
            ]
            names = tuple(sorted(fitting, key=lambda name: name in limited))
            if said["different"]:
                return [
                    d.Use(name, 1, tuple(n for n in names if n != name), optional)
                    for name in names[:times]
                ]
        return [d.Use(names[0], times, names[1:], optional)] if names else []


def _how_many(swap: re.Match[str]) -> int | None:
    said = swap["many"] or ""
    if said.startswith(("any", "each")) and not swap["of"]:
        return None
    number = said if said.isdigit() else swap["of"] or "2" * (said == "both")
    return int(number or 1)


def _closed(form: str) -> str:
    return form if form.endswith(")") else f"{form} form)"
