"""What sets a trait or a Reaction off: "When a creature hits it with a melee attack, …".

In the text that these patterns see, SELF stands for the creature, however its block calls it.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from rolegend_desktop.content.reader.actions import read_when
from rolegend_desktop.content.reader.context import Context
from rolegend_desktop.content.terms import TYPE, types_in
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model import predicates as p
from rolegend_desktop.model.vocabulary import CONDITIONS, SIZES

ME = r"(?:SELF|it|they|them|he|she|him|her)"
MY = r"(?:SELF's|its|their|his|her)"
FEET = r"\d+\+? ?(?:feet|foot|ft\.?)"
TYPES = rf"{TYPE}(?:(?:,? (?:or|and)|,) {TYPE})*"
_KINDS = (
    "aberration|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid|monstrosity"
    "|ooze|plant|undead"
)
_SEEN = (
    rf"(?: (?:that )?(?:{ME} can see|can (?:see|hear) (?:{ME}|{MY} \w+))| hostile to {ME}"
    rf"| within {FEET}(?: of {ME})?)*"
)
_OTHER = (
    r"(?:an?|any|each|another|one) (?:other |hostile )?"
    rf"(?:(?P<size>{'|'.join(SIZES)}) or smaller )?"
    rf"(?:(?P<kinds>(?:{_KINDS})(?:(?:,? or|,) (?:{_KINDS}))*)(?: creature)?"
    rf"|creature|enemy|target|attacker|non-(?P<not>\w+)(?: creature)?)(?P<seen>{_SEEN})"
)
_ATTACK = (
    rf"(?:an?|any|one|{MY}) (?P<attack>(?:[\w'-]+ ){{0,4}}?)"
    r"(?:attack(?: roll)?|(?P<weapon>weapon)(?! attack)"
    r"|(?P<part>\w+)(?= on the same turn)(?<!attack))"
)
_BY = rf"(?: (?:made )?(?:by|from) (?:an?) (?:creature|attacker)(?P<seen>{_SEEN}))?"
_NEARBY = (
    rf"(?: within {FEET}(?: of {ME})?| in (?:the|that|this) (?:aura|area)| in SELF's space"
    r"| in an? \d+-foot emanation originating from SELF)"
)
_CONDITION = f"(?:{'|'.join(CONDITIONS)})"
_CONDITIONS = rf"{_CONDITION}(?:(?:,? or|,) {_CONDITION})*"
_TURN = rf"(?:each of )?{MY} turns?"


class Cue(NamedTuple):
    moments: tuple[d.Moment, ...]
    when: p.When | None = ()  # None: some of its conditions weren't understood.
    watches: Literal["self", "others", "anyone"] = "self"
    by_another: bool = False  # Its subject is the other party, whom a later "it" may mean.


class Cued(NamedTuple):
    cue: Cue
    body: str  # What then happens, as a sentence of its own.


# Each event may be followed by conditions, which `_questions` reads.
_EVENTS: tuple[tuple[re.Pattern[str], Cue], ...] = tuple(
    (re.compile(pattern + r"(?![\w'])", re.IGNORECASE), cue)
    for pattern, cue in (
        (rf"{ME} (?:dies|is (?:destroyed|killed|slain))|destroyed", Cue(("dies",))),
        (
            rf"(?:{ME} (?:drops|is reduced)|damage reduces {ME}) to 0 hit points",
            Cue(("about_to_drop",)),
        ),
        (
            rf"{ME} takes (?P<at_most>\d+) (?:damage or less|or less damage) "
            rf"that would reduce {ME} to 0 hit points",
            Cue(("about_to_drop",)),
        ),
        (rf"{ME} (?:starts|begins) {_TURN}", Cue(("turn_starts",))),
        (rf"{ME} ends {_TURN}", Cue(("turn_ends",))),
        (rf"{ME} ends any turn", Cue(("wounded_turn_ends",), None)),
        (
            rf"{ME} takes \d+ (?:or more )?damage (?:or more )?[io]n a single turn",
            Cue(("wounded_turn_ends",), None),
        ),
        (
            rf"{_OTHER} (?:that )?(?:enters or )?(?:starts|begins) {MY} turn{_NEARBY}?",
            Cue(("turn_starts",), watches="others"),
        ),
        (rf"{_OTHER} (?:that )?ends {MY} turn{_NEARBY}?", Cue(("turn_ends",), watches="others")),
        (
            rf"{_OTHER} (?:that )?(?:touches {ME} or (?:that )?)?hits {ME}(?: with {_ATTACK})?",
            Cue(("was_hit",)),
        ),
        (rf"{_OTHER} (?:that )?misses {ME}(?: with {_ATTACK})?", Cue(("was_missed",))),
        (rf"(?:{ME} (?:is|are) )?hit or missed (?:by|with) {_ATTACK}{_BY}", Cue(("attacked",))),
        (rf"(?:{ME} (?:is|are|would be) )?hit (?:by|with) {_ATTACK}{_BY}", Cue(("was_hit",))),
        (rf"(?:{ME} (?:is|are) )?missed (?:by|with) {_ATTACK}{_BY}", Cue(("was_missed",))),
        (rf"{_ATTACK} (?:hits|would hit) {ME}", Cue(("was_hit",))),
        (rf"{_ATTACK} misses {ME}", Cue(("was_missed",))),
        (
            rf"{_OTHER} (?:(?:targets|attacks) {ME} with|makes) {_ATTACK}(?: against {ME})?"
            r"(?: but before the attack is made)?(?! against| on )",
            Cue(("attack_coming",)),
        ),
        (rf"{ME} (?:is|are) subjected to (?P<types>{TYPES}) damage", Cue(("subjected",))),
        (
            rf"{ME} (?:takes?|suffers|is dealt) (?:(?P<at_least>\d+)(?:\+| or more) )?"
            rf"(?:(?P<types>{TYPES}) )?damage{_BY}",
            Cue(("damaged",)),
        ),
        (rf"{_OTHER} (?:that )?deals (?:(?P<types>{TYPES}) )?damage to {ME}", Cue(("damaged",))),
        (
            rf"{ME} (?:is flying and )?(?P<moved>(?:moves|flies|swims|dives) at least {FEET} "
            rf"straight towards? an? \w+) and then hits (?:it|that \w+) "
            rf"with {_ATTACK}(?: on the same turn)?",
            Cue(("hits",)),
        ),
        (
            rf"{ME} (?P<surprised>surprises) a creature and hits it with {_ATTACK}",
            Cue(("hits",)),
        ),
        (
            rf"{ME} hits an? (?P<held>{_CONDITIONS}) (?:creature|target) with {_ATTACK}",
            Cue(("hits",)),
        ),
        (rf"{ME} hits(?: {_OTHER})? with {_ATTACK}", Cue(("hits",))),
        (
            rf"{ME} reduces a creature to 0 hit points(?: with {_ATTACK})?",
            Cue(("drops_another",)),
        ),
        (rf"{ME} fails? a saving throw", Cue(("about_to_fail_save",))),
        (
            rf"(?:SELF or )?{_OTHER} (?:makes|fails) an ability check or (?:a )?saving throw",
            Cue(("about_to_fail_save", "about_to_fail_check"), watches="anyone"),
        ),
        (rf"{_OTHER} casts a spell", Cue(("about_to_cast",), watches="others")),
    )
)
_WHEN = r"(?:if|when|whenever|any time|each time|immediately after)"
_FRONTED = re.compile(rf"(?:(?:in addition|additionally|also), )?(?:{_WHEN} |trigger: )", re.I)
_CLOCK = re.compile(rf"at the (?P<edge>start|beginning|end) of {_TURN}\b", re.IGNORECASE)
_TRAILING = re.compile(rf",? {_WHEN} ", re.IGNORECASE)
_RELATIVE = re.compile(
    r"(?:(?:in addition|additionally), )?(?=(?:an?|any|each) [^,]+? that )", re.I
)
_PREDICATE = re.compile(r",? (?=(?:takes|must|makes|is|has|becomes|suffers) )", re.IGNORECASE)
_SAVE_FIRST = re.compile(r"(?P<save>\w+ saving throw: dc \d+), (?P<who>.+)", re.IGNORECASE)

_AND = re.compile(r",? (?:and|while|if|provided(?: that)?) |(?<=\w) (?=during|on its turn)", re.I)
_LESSER = re.compile(
    rf"(?:{ME} |the two of them |the creature )?(?:is )?(?:can (?:see|hear) [\w' ]+"
    r"|(?:holding|wielding) an? (?:melee )?(?:weapon|shield)|babbling)",
    re.IGNORECASE,
)
_QUESTIONS: tuple[tuple[str, p.Predicate], ...] = (
    (rf"within 5 ?(?:feet|ft\.?)(?: of {ME})?", p.Tagged(("near",))),
    (r"(?:in )?(?:direct )?sunlight", p.Fact("sunlight")),
    (r"underwater", p.Fact("underwater")),
    (r"bloodied", p.Is("bloodied", "self")),
    (rf"on {MY} turn", p.Is("acting", "self")),
    (r"during the first round of combat", p.Tagged(("first_round",))),
    (rf"(?:{ME} )?has advantage on the attack roll", p.Tagged(("advantage",))),
    (
        rf"{ME} doesn't have disadvantage on the attack roll",
        p.Not((p.Tagged(("disadvantage",)),)),
    ),
    (
        rf"(?:the|that) (?:target|creature) is within 5 ?(?:feet|ft\.?) of (?:an ally of {ME}"
        rf"|one of {MY} allies) that isn't incapacitated",
        p.Fact("ally_near"),
    ),
)
_PLACE = re.compile(r"in(?:side)? (?:running water|an object|water|lava|bright light)", re.I)
_TAKES = re.compile(rf"takes ({TYPES}) damage from it", re.IGNORECASE)
# "The fire" isn't the Fire Elemental.
_MEANS_SOMETHING_ELSE = re.compile(
    rf"{TYPE}|{'|'.join(CONDITIONS)}|of|the|creature|target|water|air|ice|stone|web|spell"
)
_AT_MOST = re.compile(r"with (\d+) hit points or fewer", re.IGNORECASE)


def wording(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


def marked(sentence: str, context: Context) -> str:
    """With SELF for the creature, on one line, and without its full stop."""
    text = " ".join(sentence.replace("’", "'").split()).rstrip(". ")
    text = re.sub(r"\b(doesn|isn|hasn|can)t\b", r"\1't", text)  # Pasting often loses them.
    text = _own_name(context.creature).sub(lambda name: "SELF's" if name["s"] else "SELF", text)
    return re.sub(r"\b(1 )?(?:hp|HP)\b", lambda hp: "1 hit point" if hp[1] else "hit points", text)


@lru_cache(maxsize=256)
def _own_name(creature: str) -> re.Pattern[str]:
    words = re.findall(r"[\w'-]+", creature.replace("’", "'").lower()) or ["monster"]
    words = sorted({*words, *_endings(words)}, key=len, reverse=True)
    last = [word for word in words if not _MEANS_SOMETHING_ELSE.fullmatch(word)] or ["monster"]
    first, final = ("|".join(map(re.escape, each)) for each in (words, last))
    return re.compile(
        rf"(?:\b(?:the|this) |^|(?<=^if )|(?<=^when )|(?<=^whenever )|(?<=^while )"
        r"|(?<=, )(?=\w+ can))"
        rf"(?:(?:{first}) ){{0,6}}(?:{final})"
        r"(?P<s>'s|s'|s(?= (?:next )?turn| weapon attacks))?(?![\w-])",
        re.IGNORECASE,
    )


def _endings(words: list[str]) -> list[str]:
    """A warhorse is "the horse"."""
    return [word[3:] for word in words if word.isalpha() and len(word) > 7]


def unmarked(text: str, context: Context) -> str:
    name = re.match(r"[\w'’-]*", context.creature.lower())
    text = text.replace("SELF", f"the {name[0] if name else 'monster'}")
    return text[:1].upper() + text[1:]


def find_cue(sentence: str, context: Context) -> Cued | None:
    """`sentence` is `marked`. A reading with all its conditions understood goes first."""
    readings = list(_readings(sentence, context))
    return next((each for each in readings if each.cue.when is not None), None) or next(
        iter(readings), None
    )


def _readings(text: str, context: Context) -> Iterator[Cued]:
    if opening := _FRONTED.match(text):
        rest = text[opening.end() :]
        is_labelled = opening[0].lower().startswith("trigger")
        cuts = [len(rest)] if is_labelled else [c.start() for c in re.finditer(", ", rest)][:6]
        for cut in cuts:
            if cue := read_event(rest[:cut], context):
                yield Cued(cue, rest[cut + 2 :])
        if is_labelled:
            return
    if (save := _SAVE_FIRST.fullmatch(text)) and (cue := read_event(save["who"], context)):
        yield Cued(cue, f"{save['save']}, each creature")
    if opening := _RELATIVE.match(text):
        rest = text[opening.end() :]
        for verb in list(_PREDICATE.finditer(rest))[:6]:
            if cue := read_event(rest[: verb.start()], context):
                yield Cued(cue, f"the target {rest[verb.end() :]}")
    if (clock := _CLOCK.search(text)) and not re.search(r"\b(?:repeat|until)", text, re.I):
        moment: d.Moment = "turn_ends" if clock["edge"].lower() == "end" else "turn_starts"
        before, after = text[: clock.start()].strip(), text[clock.end() :]
        if not before and after.startswith(", "):
            yield Cued(Cue((moment,)), after[2:])
        elif re.match(rf"{ME} |\w+ saving throw:|$", before, re.IGNORECASE):
            yield Cued(Cue((moment,), _questions(after, context)), before or text)
    for word in list(_TRAILING.finditer(text))[:6]:
        if text.startswith(("SELF ", "It ")) and (cue := read_event(text[word.end() :], context)):
            yield Cued(cue, text[: word.start()])


def read_event(text: str, context: Context) -> Cue | None:
    for pattern, cue in _EVENTS:
        if found := pattern.match(text):
            said = {key: value for key, value in found.groupdict().items() if value is not None}
            own, more = _own_questions(said, cue, context), _questions(text[found.end() :], context)
            if cue.when is None or own is None or more is None:
                return cue._replace(when=None)
            return cue._replace(when=(*own, *more), by_another=pattern.pattern.startswith(_OTHER))
    return None


def _own_questions(said: dict[str, str], cue: Cue, context: Context) -> p.When | None:
    when: list[p.Predicate] = []
    if "moved" in said:
        when.append(p.Fact("moved"))
    if "surprised" in said:
        when.append(p.Fact("surprised"))
    if "held" in said:
        when.append(p.Has(tuple(re.findall(_CONDITION, said["held"].lower()))))
    if "size" in said:
        when.append(p.OfSize(next(size for size in SIZES if size == said["size"].lower())))
    if "kinds" in said:
        when.append(p.OfType(tuple(re.findall(_KINDS, said["kinds"].lower()))))
    if "not" in said:
        if kind := re.fullmatch(_KINDS, said["not"].lower()):
            when.append(p.Not((p.OfType((kind[0],)),)))
        elif cue.watches == "self":  # In an aura, the DM names only those it can reach.
            return None
    if "types" in said or "at_least" in said:
        when.append(p.Took(int(said.get("at_least", 1)), types_in(said.get("types", ""))))
    if "at_most" in said:
        when.append(p.Not((p.Took(int(said["at_most"]) + 1),)))
    if cue.moments[0] in ("was_hit", "was_missed") and "within 5 " in said.get("seen", ""):
        when.append(p.Tagged(("near",)))
    words = f"{said.get('attack', '')} {said.get('weapon') or said.get('part', '')}".lower().split()
    if words == ["melee", "or", "ranged"]:
        words = []
    if set(words) <= {"melee", "ranged", "weapon", "spell"}:
        return (*when, *(p.Tagged((word,)) for word in words))
    names = named_abilities(" ".join(words), context)
    if not names or cue.moments[0] not in ("hits", "drops_another"):
        return None
    return (*when, p.Tagged(tuple(name.lower() for name in names)))


def named_abilities(words: str, context: Context) -> tuple[str, ...]:
    """ "a claw attack" is made with Claws."""
    wanted = {word.removesuffix("s") for word in words.lower().split(" or ")}
    names = [name for name in context.abilities if name.lower().removesuffix("s") in wanted]
    return tuple(names) if len(names) >= len(wanted) else ()


def _questions(text: str, context: Context) -> p.When | None:
    ways = []
    for way in re.split(r",? or (?:when|if) ", text):
        when: list[p.Predicate] = []
        for piece in filter(None, (each.strip(" ,") for each in _AND.split(f" {way.strip()}"))):
            if (asked := _question(piece, context)) is None:
                return None
            when += asked
        ways.append(tuple(when))
    if len(ways) == 1:
        return ways[0]
    return (p.AnyOf(tuple(way[0] if len(way) == 1 else p.AllOf(way) for way in ways)),)


def _question(text: str, context: Context) -> p.When | None:
    for pattern, question in _QUESTIONS:
        if re.fullmatch(pattern, text, re.IGNORECASE):
            return (question,)
    if _LESSER.fullmatch(text):
        return ()
    if _PLACE.fullmatch(text):
        return (p.Fact(text.capitalize()),)
    if took := _TAKES.fullmatch(text):
        return (p.Tagged(types_in(took[1])),)
    if at_most := _AT_MOST.fullmatch(text):
        return (p.HitPoints(int(at_most[1]), "self"),)
    return read_when(unmarked(re.sub(r"^it ", "SELF ", text), context), context)
