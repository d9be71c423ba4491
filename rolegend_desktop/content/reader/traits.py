"""A trait, sentence by sentence: what always holds, what a cue sets off, and what can be done."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from rolegend_desktop.content.features import FEATURE_RULES
from rolegend_desktop.content.reader import passives
from rolegend_desktop.content.reader.actions import Reading, read_action
from rolegend_desktop.content.reader.colour import changes_a_number, is_colour
from rolegend_desktop.content.reader.context import Context
from rolegend_desktop.content.reader.cues import (
    ME,
    Cue,
    Cued,
    find_cue,
    marked,
    named_abilities,
    unmarked,
)
from rolegend_desktop.content.reader.outcome import Outcome, ability_from, verdicts_of
from rolegend_desktop.content.reader.reactions import offered
from rolegend_desktop.content.reader.responses import ABLE, Response, respond, surely
from rolegend_desktop.content.reader.sentences import Sentence, Verdict, split
from rolegend_desktop.content.reader.titles import Title
from rolegend_desktop.content.terms import RUN_IN_HEADING
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model import predicates as p
from rolegend_desktop.model.abilities import Counter
from rolegend_desktop.model.vocabulary import feature_name

_ONCE = re.compile(r"once (?:per|on each of its|each) turns?, ", re.IGNORECASE)
_FIRST_TIME = re.compile(r"(?<=melee attack) for the first time on a turn")
_DEALS_ON_A_HIT = re.compile(r" to a (?:creature|target) it hits with ")
_AS_AN_ACTION = re.compile(
    r"(?:^as an? (?P<first>bonus )?action, (?=SELF|it )"
    r"|(?<=\bcan )(?:use|take) (?:an?|its) (?P<second>bonus )?action to "
    r"| as an? (?P<third>bonus )?action(?: on each of its turns)?$)",
    re.IGNORECASE,
)
_FOLLOW_UP = re.compile(
    rf"if the target is prone, {ME} can make (?:one|an?|another) "
    r"(?:attack with its (?P<with>[\w ]+?)|(?P<named>[\w ]+?) attack) against it as a bonus action",
    re.IGNORECASE,
)
# A first sentence that only sets the scene for the save that follows.
_RADIATES = re.compile(
    r"SELF (?:emanates|radiates|babbles|exudes|emits)[\w -]*?"
    r"(?P<able> while it (?:doesn't have the incapacitated condition"
    r"|(?:can see any creature and )?isn't incapacitated))?"
    r"|while (?P<fact>underwater), SELF is surrounded by [\w ]+",
    re.IGNORECASE,
)
_ON_THE_MAP = re.compile(
    r"(?<=creature) (?:adhered to|stuck to|that touches) SELF(?= (?:is|has|takes|must) )|"
    rf"^(?:when(?:ever)?|the first time) {ME} (?:enters|emerges|lands|moves)\b[^,]*, "
    r"(?=(?:that|the|each) (?:creature|target))",
    re.IGNORECASE,
)
_BURSTS = re.compile(rf"{ME} (?:explodes|bursts|shatters|erupts)[a-z ,-]*", re.IGNORECASE)
_HINTS: tuple[tuple[str, d.Moment], ...] = (
    (
        r"(?:start|beginning) of (?:each of )?(?:its|SELF's) turn|on each of its turns",
        "turn_starts",
    ),
    (r"end of (?:each of )?(?:its|SELF's) turn", "turn_ends"),
    (r"(?:hits|hitting|(?<!no )damage to) SELF|SELF is hit", "was_hit"),
    (r"SELF is targeted", "attack_coming"),
    (
        r"(?:if|when|whenever|time|after) SELF (?:takes|is dealt)"
        r"|damage is dealt to SELF|SELF is (?:first )?bloodied",
        "damaged",
    ),
    (r"(?:SELF|it) (?:hits|scores)", "hits"),
    (r"SELF dies", "dies"),
    (r"first (?:round|turn)|initiative", "fight_starts"),
)

# Where its words say nothing that can be played, such a title alone means the usual rule.
_BY_TITLE = {feature_name(each).casefold(): rules for each, rules in FEATURE_RULES.items()}


def read_trait(text: str, context: Context, title: Title) -> Outcome:
    spans = split(text)
    trait = _Trait([text[start:end] for start, end in spans], context, title)
    abilities = trait.read()
    sentences = (Sentence(*span, v) for span, v in zip(spans, trait.verdicts, strict=True))
    return Outcome(abilities, tuple(sentences), tuple(trait.counters))


class _Trait:
    def __init__(self, printed: Sequence[str], context: Context, title: Title) -> None:
        self.verdicts: list[Verdict] = []
        self.counters: list[Counter] = []
        self._printed = printed
        self._marked = [marked(sentence, context) for sentence in printed]
        self._context = context
        self._title = title
        self._rules = d.EffectRules()
        self._abilities: list[d.Ability] = []
        self._provided: p.When = ()  # What an opening sentence asks of all that follows.

    def read(self) -> tuple[d.Ability, ...]:
        while (at := len(self.verdicts)) < len(self._printed):
            self.verdicts += self._next(at)
        first, *others = self._abilities or [d.Ability(self._context.entry, "trait")]
        if "played" not in self.verdicts and (named := _BY_TITLE.get(self._title.name.casefold())):
            self._rules = _merged(named, self._rules)
            self.verdicts = ["played" if each == "table" else each for each in self.verdicts]
        rules = _merged(self._rules, first.always or d.EffectRules())
        return replace(first, always=rules if rules != d.EffectRules() else None), *others

    def _next(self, at: int) -> Sequence[Verdict]:
        """Reads one sentence, and those after it that hang on it."""
        text, printed = self._marked[at], self._printed[at]
        if known := passives.read(self._marked[at:], self._context):
            self._rules = _merged(self._rules, known.rules)
            self._abilities += known.abilities
            self.counters += known.counters
            return ["played"] * known.sentences
        if self._is_heading(at):
            return ["table"]
        if (scene := _RADIATES.fullmatch(text)) and at + 1 < len(self._printed):
            fact = (p.Fact("underwater"),) if scene["fact"] else ()
            self._provided = (ABLE,) if scene["able"] else fact
            return ["table"]
        if follow_up := self._follow_up(text):
            self._abilities.append(follow_up)
            return ["played"]
        if cued := self._cued(at):
            return self._respond(cued, at)
        if (manner := _AS_AN_ACTION.search(text)) and "SELF" in text[: manner.end() + 4]:
            return self._action(manner, at)
        if is_colour(printed, self._context):
            return ["table"]
        if by_hand := self._by_hand(at):
            return by_hand
        hint = next((on for pattern, on in _HINTS if re.search(pattern, text, re.I)), None)
        reminder = d.EffectRules(note=printed)
        if hint:
            reminder = d.EffectRules(
                triggers=(d.Trigger(hint, (d.Remind(printed),), surely(hint, printed)),)
            )
        self._rules = _merged(self._rules, reminder)
        return ["reminder"]

    def _by_hand(self, at: int) -> Sequence[Verdict]:
        """What a move on the map sets off is used by the DM, on those it reaches."""
        moved = _ON_THE_MAP.search(self._marked[at])
        if not moved or changes_a_number(moved[0], self._context):
            return ()
        rest = moved.string[: moved.start()] + moved.string[moved.end() :]
        first = f"{unmarked(rest, self._context)}."
        pieces = [first, *self._printed[at + 1 : self._end(at)]]
        reading = read_action(" ".join(pieces), self._context)
        verdicts = verdicts_of(pieces, reading)
        if verdicts[0] != "played":
            return ()
        self._abilities.append(ability_from(self._context.entry, "trait", reading))
        return verdicts

    def _is_heading(self, at: int) -> bool:
        """Of a list of weaknesses, say."""
        text = self._printed[at]
        introduces = text.endswith(":") and " rolls " not in text
        return introduces or (at > 0 and RUN_IN_HEADING.sub("", f"{text} A") == " A")

    def _cued(self, at: int) -> Cued | None:
        text = _DEALS_ON_A_HIT.sub(" when it hits a creature with ", self._marked[at])
        text, once = _FIRST_TIME.sub("", text), _ONCE.match(text)
        return find_cue(text[once.end() :] if once else text, self._context)

    def _end(self, at: int) -> int:
        """Where the sentences that hang on this one stop."""
        for index in range(at + 1, len(self._printed)):
            text = self._marked[index]
            cued = self._cued(index)
            if (
                self._is_heading(index)
                or (cued and (cued.cue.when is not None or "SELF" in text[:20]))
                or self._follow_up(text)
                or re.match(r"in addition, SELF|(?:a |any )?nonmagical", text, re.IGNORECASE)
                or (
                    re.match(r"SELF|while in ", text, re.IGNORECASE)
                    and passives.read(self._marked[index:], self._context)
                )
            ):
                return index
        return len(self._printed)

    def _respond(self, cued: Cued, at: int) -> Sequence[Verdict]:
        cue, body = cued
        end = self._end(at)
        if cue.when is not None:
            cue = cue._replace(when=(*self._provided, *cue.when))
        bursts = bool(_BURSTS.fullmatch(body)) and end > at + 1
        if bursts:
            body = self._marked[at + 1]
        manner = _AS_AN_ACTION.search(body)
        if manner:
            body = body[: manner.start()] + body[manner.end() :]
        response = respond(cue, body, self._printed[at + bursts : end], self._context)
        if "played" not in response.verdicts and all(
            is_colour(each, self._context) for each in self._printed[at:end]
        ):
            # A death is the one moment at which even colour is worth a word.
            said = (d.Describe(" ".join(self._printed[at:end])),) * (cue.moments == ("dies",))
            response = Response(Cue(cue.moments), said, tuple("table" for _ in response.verdicts))
        if manner and "played" in response.verdicts:
            chooses = response.area or cue.moments == ("drops_another",)
            timing: d.Timing = "bonus_action" if any(manner.groups()) else "action"
            self._abilities += offered(self._context.entry, timing, response._replace(area=chooses))
        elif response.steps:
            said_once = _ONCE.match(self._marked[at]) or _FIRST_TIME.search(self._marked[at])
            once = bool(self._title.once or said_once)
            self._keep(response, once, is_optional=" can " in body)
        return (*response.verdicts[:1] * bursts, *response.verdicts)

    def _keep(self, response: Response, once: bool, is_optional: bool) -> None:
        cue, name = response.cue, self._context.entry
        costs = self._title.costs if "played" in response.verdicts else ()
        chosen = any(isinstance(s, d.Amend) and s.success for s in response.steps)
        if once:
            response = response._replace(once="turn")
        if response.area or cue.watches != "self":
            self._abilities += offered(name, "trait", response)
        elif chosen or (costs and is_optional) or response.once == "round":
            self._abilities += offered(name, "free", response)
        else:
            triggers = tuple(
                d.Trigger(on, response.steps, cue.when or (), "turn" if once else None, costs=costs)
                for on in cue.moments
            )
            for rules in filter(None, (response.always, d.EffectRules(triggers=triggers))):
                self._rules = _merged(self._rules, rules)

    def _follow_up(self, text: str) -> d.Ability | None:
        found = _FOLLOW_UP.fullmatch(text)
        if not found or not (names := named_abilities(found[1] or found[2], self._context)):
            return None
        steps = (d.Use(names[0], instead=names[1:]),)
        return d.Ability(self._context.entry, "bonus_action", steps, needs=(p.Has(("prone",)),))

    def _action(self, manner: re.Match[str], at: int) -> Sequence[Verdict]:
        """2014 prints Bonus Actions among the traits."""
        text = manner.string[: manner.start()] + manner.string[manner.end() :]
        first = unmarked(re.sub(r"^on each of its turns, ", "", text, flags=re.I), self._context)
        pieces = [f"{first}.", *self._printed[at + 1 :]]
        reading = read_action(" ".join(pieces), self._context)
        verdicts = verdicts_of(pieces, reading)
        if "played" not in verdicts and all(is_colour(each, self._context) for each in pieces):
            reading = Reading((d.Describe(" ".join(self._printed[at:])),))
            verdicts = ["table" for _ in pieces]
        timing: d.Timing = "bonus_action" if any(manner.groups()) else "action"
        self._abilities.append(ability_from(self._context.entry, timing, reading))
        return verdicts


def _merged(first: d.EffectRules, second: d.EffectRules) -> d.EffectRules:
    return replace(
        first,
        conditions=first.conditions + second.conditions,
        modifiers=first.modifiers + second.modifiers,
        triggers=first.triggers + second.triggers,
        grants=first.grants + second.grants,
        aura=first.aura or second.aura,
        note=f"{first.note} {second.note}".strip(),
        rule=first.rule or second.rule,
    )
