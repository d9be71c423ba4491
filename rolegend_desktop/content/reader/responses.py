"""What happens once a cue has come: a roll in flight is amended, or an action's clauses run."""

import dataclasses
import re
from collections.abc import Sequence
from typing import NamedTuple

from rolegend_desktop.content.reader.actions import Reading, read_action
from rolegend_desktop.content.reader.context import Context
from rolegend_desktop.content.reader.cues import FEET, ME, MY, TYPES, Cue, unmarked
from rolegend_desktop.content.reader.outcome import verdicts_of
from rolegend_desktop.content.reader.sentences import Verdict
from rolegend_desktop.content.terms import DICE, TYPE, notation, types_in
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model import modifiers as m
from rolegend_desktop.model import predicates as p
from rolegend_desktop.model.abilities import Defence, Part

ABLE = p.Not((p.Is("incapacitated", "self"),))
_AMOUNT = rf"(?:\d+ \((?P<dice>{DICE})\)|(?P<bare>{DICE}|\d+))"
_OF_ITS_OWN: tuple[d.Moment, ...] = ("turn_starts", "turn_ends", "dies")


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_PARRY = _pattern(
    rf"{ME} (?:adds? (?P<ac>\d+) to {MY} AC|gains? a \+(?P<bonus>\d+) bonus to (?:{MY} )?AC)"
    r" against (?:that|the|the triggering) attack(?:, possibly causing (?:it|the attack) to miss)?"
)
_SUCCEEDS = _pattern(rf"{ME} can (?:choose to )?succeed instead")
_ADDS = _pattern(rf"{ME} adds {_AMOUNT} to the roll")
_REDUCES = _pattern(
    rf"{ME} (?:can )?reduces? (?:the|that) damage(?: it takes)?(?: from the attack)? by {_AMOUNT}"
)
_HALVES = _pattern(
    rf"{ME} (?:can )?halves? (?:the|that) (?:attack's )?damage(?: \(round down\))?"
    r"(?: it takes)?(?: from (?:that|the) attack| against it)?"
)
_SPARED = _pattern(rf"{ME} (?:is reduced|drops) to 1 hit point instead")
_ABSORBS = _pattern(
    rf"{ME} (?P<unhurt>takes no damage and instead )?regains (?:a number of )?hit points equal to "
    rf"(?P<half>half )?the (?:(?P<types>{TYPES}) )?damage dealt"
)
_EXTRA = _pattern(
    rf"(?:(?:{ME}|the (?:weapon|attack)) (?:can )?deals?|the target takes) an (?:extra|additional) "
    rf"{_AMOUNT} (?:(?P<type>{TYPE}) )?damage(?: from the attack| to (?:the|that) target)?"
)
_JOINT = _pattern(r"$|,? and (?:then )?")
_UNLESS_DOWN = _pattern(
    r",? (?:unless SELF (?:is incapacitated|has the incapacitated condition)"
    r"|(?:if|while|provided) (?:SELF|it) (?:isn't|is not) incapacitated(?: and can see the \w+)?)"
)
_FORCES = _pattern(r"SELF can force (?:it|the creature|that creature) to make\b")
_TO_THE_HELD = _pattern(
    rf"{ME} deals (?P<damage>.+ damage) to any creature (?:it is grappling|grappling it)"
    r"(?: or any creature grappling it)?"
)
_EVERYONE = _pattern(rf"\b(?:each|any|all|every) [^.]*?(?:within {FEET}|emanation|radius)")
_THE_OTHER = _pattern(rf"\b(?:the|{MY}) (?:attacker|triggering creature|attacking creature)\b")
_AVERTS = _pattern(r"\baverts? its eyes|\bsees (?:its reflection|itself reflected)|in the meantime")


class Response(NamedTuple):
    cue: Cue
    steps: d.Steps
    verdicts: tuple[Verdict, ...]  # One for each sentence.
    area: bool = False  # The DM names whom it reaches.
    modifiers: tuple[m.Modifier, ...] = ()
    tags: tuple[str, ...] = ()


def respond(cue: Cue, body: str, printed: Sequence[str], context: Context) -> Response:
    """`printed` has the sentences as they stand; `body` is what the cue left of the first."""
    if cue.when is None:
        return reminded(cue._replace(when=()), printed)
    body, needs_wits = _UNLESS_DOWN.subn("", body)
    if needs_wits:
        cue = cue._replace(when=(*cue.when, ABLE))
    # Whoever looks away is simply not named.
    later = [each for each in printed[1:] if not _AVERTS.search(each)]
    response = _amendment(cue, body, later, printed[0], context) or _action(
        cue, body, later, printed[0], context
    )
    verdicts = iter(response.verdicts)
    first = next(verdicts)
    rest: list[Verdict] = ["table" if _AVERTS.search(s) else next(verdicts) for s in printed[1:]]
    return response._replace(verdicts=(first, *rest))


def reminded(cue: Cue, printed: Sequence[str]) -> Response:
    return Response(cue, (d.Remind(" ".join(printed)),), tuple("reminder" for _ in printed))


def _amendment(
    cue: Cue, body: str, later: list[str], printed: str, context: Context
) -> Response | None:
    if not (found := _amend(cue, body)):
        return None
    response, end = found
    if not (joint := _JOINT.match(body, end)):
        return None
    more = body[joint.end() :]
    if not more and not later:
        return response
    # The rest of the sentence, and those after it, wait until the amended result is known.
    on_a_miss = not more and later[0].lower().startswith("on a miss, ")
    if on_a_miss:
        later = [later[0][len("on a miss, ") :], *later[1:]]
    reading, verdicts = _read([more, *later] if more else later, context)
    steps = _as_printed(reading.steps, more, printed, context)
    if on_a_miss:
        steps = (d.If((p.Tagged(("miss",)),), steps),)
    if more:
        verdicts[0] = "reminder" if verdicts[0] == "reminder" else "played"
    if reading.area or (cue.moments != ("hits",) and any(isinstance(s, d.Save) for s in steps)):
        # They act on others than the cue's own party, whom nobody has named.
        steps = (d.Remind(" ".join([printed, *later] if more else later)),)
        verdicts = ["reminder"] * len(verdicts)
    verdicts = verdicts if more else ["played", *verdicts]
    return response._replace(steps=(*response.steps, *steps), verdicts=tuple(verdicts))


def _amend(cue: Cue, body: str) -> tuple[Response, int] | None:
    moment = cue.moments[0]
    modifiers: tuple[m.Modifier, ...] = ()
    step: d.Step
    if moment == "was_hit" and (found := _PARRY.match(body)):
        cue = cue._replace(moments=("about_to_be_hit",))
        step = d.Amend(ac=int(found["ac"] or found["bonus"]))
    elif moment == "about_to_fail_save" and (found := _SUCCEEDS.match(body)):
        step = d.Amend(success=True)
    elif moment == "about_to_fail_save" and (found := _ADDS.match(body)):
        step = d.Amend(add=_amount(found))
    elif moment in ("was_hit", "damaged") and (
        found := _REDUCES.match(body) or _HALVES.match(body)
    ):
        by_attack = (p.Tagged(("attack",)),) if moment == "was_hit" else ()
        cue = Cue(("about_to_be_damaged",), (*by_attack, *(cue.when or ())))
        step = d.Amend(halve=True) if found.re is _HALVES else d.Amend(reduce=_amount(found))
    elif moment == "about_to_drop" and (found := _SPARED.match(body)):
        step = d.Amend(spare=True)
    elif moment == "subjected" and (found := _ABSORBS.match(body)):
        types = next(each.types for each in cue.when or () if isinstance(each, p.Took))
        step = d.On("self", (d.Heal(d.Share(types, half=bool(found["half"]))),))
        if found["unhurt"]:
            modifiers = (m.Defend("immunity", tuple(map(Defence, types))),)
    elif moment == "hits" and (found := _EXTRA.match(body)):
        kind = next(iter(types_in(found["type"] or "")), None)
        step = d.Damage((Part(roll=_amount(found), type=kind),))
    else:
        return None
    return Response(cue, (step,), ("played",), modifiers=modifiers), found.end()


def _amount(found: re.Match[str]) -> str:
    return notation(found["dice"] or found["bare"])


def _action(cue: Cue, body: str, later: list[str], printed: str, context: Context) -> Response:
    body = _FORCES.sub("the target must make", body)
    area = cue.watches != "self"
    if held := _TO_THE_HELD.fullmatch(body):
        body, area = f"the target takes {held['damage']}", True
    own = re.match(r"(?:SELF|it|they|he|she) ", body, re.IGNORECASE)
    if own and cue.watches != "self" and own[0] != "SELF ":
        body, own = f"the target {body[own.end() :]}", None
    rest = body[own.end() :] if own else ""
    body = f"SELF {rest}" if own else body
    reading, verdicts = _read([body, *later], context)
    steps = _as_printed(reading.steps, body, printed, context)
    if own and verdicts[0] == "reminder" and not re.search(r"target|creature|attacker", rest):
        # What an action does to its target, a trait may do to its own bearer.
        as_target, again = _read([f"the target {rest}", *later], context)
        if "reminder" not in again and not as_target.area:
            reading, verdicts, steps = as_target, again, (d.On("self", as_target.steps),)
    reaches_others = reading.area or bool(_EVERYONE.search(" ".join([body, *later])))
    # With no other party, steps fall on the bearer, and these are not meant for it.
    if cue.moments[0] in _OF_ITS_OWN and any(isinstance(s, d.Use | d.Cast) for s in steps):
        reaches_others = True
    acts = "played" in verdicts
    if reading.needs or reading.requires:
        cue = cue._replace(when=(*(cue.when or ()), *reading.needs, *reading.requires))
    if cue.moments == ("about_to_drop",) and reaches_others:
        cue = cue._replace(moments=("dies",))
    area = acts and (area or reaches_others)
    return Response(cue, steps, tuple(verdicts), area, tags=reading.tags)


def _read(sentences: list[str], context: Context) -> tuple[Reading, list[Verdict]]:
    """With a verdict for each of these sentences."""
    pieces = [_sentence(each, context) for each in sentences]
    reading = read_action(" ".join(pieces), dataclasses.replace(context, other="creature"))
    return reading, verdicts_of(pieces, reading)


def _sentence(text: str, context: Context) -> str:
    return unmarked(_THE_OTHER.sub("the target", text), context).rstrip(".") + "."


def _as_printed(steps: d.Steps, body: str, printed: str, context: Context) -> d.Steps:
    """A reminder shows the book's whole sentence, with its cue."""
    cut = _sentence(body, context)
    return tuple(
        type(step)(printed)
        if isinstance(step, d.Remind | d.Describe) and step.text == cut
        else step
        for step in steps
    )
