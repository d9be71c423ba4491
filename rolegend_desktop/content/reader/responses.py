"""What happens once a cue has come: a roll in flight is amended, or an action's clauses run."""

import dataclasses
import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from rolegend_desktop.content.reader.actions import Reading, as_sequel, read_action
from rolegend_desktop.content.reader.colour import is_colour, is_for_another_day
from rolegend_desktop.content.reader.context import Context
from rolegend_desktop.content.reader.cues import FEET, ME, MY, TYPES, Cue, unmarked, wording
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


_PARRY = wording(
    rf"{ME} (?:adds? (?P<ac>\d+) to {MY} AC|gains? a \+(?P<bonus>\d+) bonus to (?:{MY} )?AC)"
    r" against (?:that|the|the triggering) attack(?:, possibly causing (?:it|the attack) to miss)?"
)
_SUCCEEDS = wording(rf"{ME} can (?:choose to )?succeed instead")
_ADDS = wording(rf"{ME} adds {_AMOUNT} to the roll")
_REDUCES = wording(
    rf"{ME} (?:can )?reduces? (?:the|that) damage(?: it takes)?(?: from the attack)? by {_AMOUNT}"
)
_HALVES = wording(
    rf"{ME} (?:can )?halves? (?:the|that) (?:attack's )?damage(?: \(round down\))?"
    r"(?: (?:that )?it takes)?(?: from (?:that|the) attack| against it)?"
)
_SPARED = wording(
    rf"{ME} (?:(?:is reduced|drops) to 1 hit point instead"
    r"|is instead reduced to 1 hit point)"
)
_HARDENS = wording(rf"{MY} AC (?:magically )?increases by (?P<ac>\d+) against (?:that|the) attack")
_HINDERS = wording(rf"{ME} (?:can )?imposes? disadvantage on (?:the|that) attack(?: roll)?")
_ABSORBS = wording(
    rf"{ME} (?P<unhurt>takes no damage and (?:instead )?)?regains "
    r"(?:a number of )?hit points equal to "
    rf"(?P<half>half )?the (?:(?P<types>{TYPES}) )?damage dealt"
)
_EXTRA = wording(
    rf"(?:(?:{ME}|the (?:weapon|attack)) (?:can )?deals?|the target takes) an (?:extra|additional) "
    rf"{_AMOUNT} (?:(?P<type>{TYPE}) )?damage(?: from the attack| to (?:the|that) target)?"
)
_JOINT = wording(r"$|,? and (?:then )?")
_NOTHING_LEFT = wording(rf"if (?:that|the) damage is reduced to 0, {ME} can redirect [\w' ]+")
_UNLESS_DOWN = wording(
    r",? (?:unless SELF (?:is incapacitated|has the incapacitated condition)"
    r"|(?:if|while|provided) (?:SELF|it) (?:isn't|is not) incapacitated(?: and can see the \w+)?)"
)
_FORCES = wording(r"SELF can force (?:it|the creature|that creature) to make\b")
_TO_THE_HELD = wording(
    rf"{ME} deals (?P<damage>.+ damage) to any creature (?:it is grappling|grappling it)"
    r"(?: or any creature grappling it)?"
)
_EVERYONE = wording(rf"\b(?:each|any|all|every) [^.]*?(?:within {FEET}|emanation|radius)")
_THE_OTHER = wording(rf"\b(?:the|{MY}) (?:attacker|triggering creature|attacking creature)\b")
_OBJECTS = wording(r", and (?:any )?(?:unattended )?flammable objects [^,]*(?:ignite|catch fire)$")
_IT_SUFFERS = wording(r"^it (?=takes|must|is |becomes|has |suffers|makes a DC)")
_AVERTS = wording(
    r"\baverts? its eyes(?! has disadvantage)|\bsees (?:its reflection|itself reflected)"
    r"|in the meantime"
)


class Response(NamedTuple):
    cue: Cue
    steps: d.Steps
    verdicts: tuple[Verdict, ...]  # One for each sentence.
    area: bool = False  # The DM names whom it reaches.
    always: d.EffectRules | None = None
    once: Literal["turn", "round"] | None = None
    tags: tuple[str, ...] = ()


def respond(cue: Cue, body: str, printed: Sequence[str], context: Context) -> Response:
    """`printed` has the sentences as they stand; `body` is what the cue left of the first."""
    if cue.when is None:
        return reminded(cue._replace(when=surely(cue.moments[0], printed[0])), printed)
    body, needs_wits = _UNLESS_DOWN.subn("", body)
    if needs_wits:
        cue = cue._replace(when=(*cue.when, ABLE))
    # Whoever looks away is simply not named.
    later = [s for s in printed[1:] if not (_AVERTS.search(s) or is_for_another_day(s, context))]
    body = _OBJECTS.sub("", body)
    if _amend(cue, body):
        later = [each for each in later if not is_colour(each, context)]
    response = _amendment(cue, body, later, printed[0], context) or _action(
        cue, body, later, printed[0], context
    )
    verdicts = iter(response.verdicts)
    first = next(verdicts)
    rest: list[Verdict] = [next(verdicts) if s in later else "table" for s in printed[1:]]
    return response._replace(verdicts=(first, *rest))


def surely(moment: d.Moment, printed: str) -> p.When:
    """As much as is plain of a condition that wasn't read, so that its reminder doesn't nag."""
    condition = printed.partition(", ")[0]
    if moment == "wounded_turn_ends":
        hurt = re.search(rf"(\d+)(?:\+| or more) ({TYPE}) damage", condition, re.IGNORECASE)
        took = [p.Took(int(hurt[1]), tuple(types_in(hurt[2])))] if hurt else []
        return (*took, *[p.Is("bloodied", "self")] * ("turn Bloodied and" in condition))
    if moment == "hits" and "against a surprised creature" in condition:
        return (p.Fact("surprised"),)
    return ()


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
    steps, verdicts = _afterwards(cue, [more, *later] if more else later, printed, context)
    unharmed = bool(_NOTHING_LEFT.fullmatch(more))
    if (steps is None or unharmed) and more and later:
        if unharmed:
            steps, verdicts = (), ["played"]
        else:
            steps, verdicts = _afterwards(cue, [more], printed, context)
        reading, theirs = _read(later, context)
        if steps is not None and not response.always and (sequel := as_sequel(reading, context)):
            suggests: d.Steps = (d.Suggest(sequel.name),)
            steps += (d.If((p.Tagged(("unharmed",)),), suggests),) if unharmed else suggests
            response = response._replace(always=d.EffectRules(grants=(sequel,)))
            verdicts += theirs
        elif steps is not None:
            steps = (*steps, d.Remind(" ".join([printed, *later] if unharmed else later)))
            verdicts += ["reminder" for _ in later]
    if steps is None:
        steps = (d.Remind(" ".join([printed, *later] if more else later)),)
        verdicts = ["reminder" for _ in range(bool(more) + len(later))]
    first = verdicts.pop(0) if more else "played"
    verdicts.insert(0, "reminder" if first == "reminder" else "played")
    return response._replace(steps=(*response.steps, *steps), verdicts=tuple(verdicts))


def _afterwards(
    cue: Cue, sentences: list[str], printed: str, context: Context
) -> tuple[d.Steps | None, list[Verdict]]:
    """No steps if they would act on others than the cue's own party, whom nobody has named."""
    first = re.sub(r"^On a miss, ", "", sentences[0])
    reading, verdicts = _read([first, *sentences[1:]], context)
    steps = _as_printed(reading.steps, first, printed, context)
    on_others = any(isinstance(step, d.Save | d.Damage | d.Apply) for step in steps)
    if reading.area or reading.always or (on_others and cue.moments != ("hits",)):
        return None, []
    return (steps if first == sentences[0] else (d.If((p.Tagged(("miss",)),), steps),)), verdicts


def _amend(cue: Cue, body: str) -> tuple[Response, int] | None:
    moment = cue.moments[0]
    always = None
    step: d.Step
    if moment == "was_hit" and (found := _PARRY.match(body)):
        cue = cue._replace(moments=("about_to_be_hit",))
        step = d.Amend(ac=int(found["ac"] or found["bonus"]))
    elif moment == "was_hit" and (found := _HARDENS.match(body)):
        cue, step = cue._replace(moments=("about_to_be_hit",)), d.Amend(ac=int(found["ac"]))
    elif moment == "attack_coming" and (found := _HINDERS.match(body)):
        step = d.Amend(disadvantage=True)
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
            always = d.EffectRules(modifiers=(m.Defend("immunity", tuple(map(Defence, types))),))
    elif moment == "hits" and (found := _EXTRA.match(body)):
        kind = next(iter(types_in(found["type"] or "")), None)
        step = d.Damage((Part(roll=_amount(found), type=kind),))
    else:
        return None
    return Response(cue, (step,), ("played",), always=always), found.end()


def _amount(found: re.Match[str]) -> str:
    return notation(found["dice"] or found["bare"])


def _action(cue: Cue, body: str, later: list[str], printed: str, context: Context) -> Response:
    body = _FORCES.sub("the target must make", body)
    area = False
    if held := _TO_THE_HELD.fullmatch(body):
        body, area = f"the target takes {held['damage']}", True
    if cue.by_another:
        body = _IT_SUFFERS.sub("the target ", body)
    body = re.sub(rf"^{MY} ", "SELF's ", body)
    own = re.match(r"(?:SELF|it|they|he|she) ", body, re.IGNORECASE)
    rest = body[own.end() :] if own else ""
    body = f"SELF {rest}" if own else body
    reading, verdicts = _read([body, *later], context)
    steps = _as_printed(reading.steps, body, printed, context)
    if own and verdicts[0] == "reminder" and not re.search(r"target|creature|attacker", rest):
        # What an action does to its target, a trait may do to its own bearer.
        as_target, again = _read([f"the target {rest}", *later], context)
        if "reminder" not in again and not as_target.area:
            reading, verdicts, steps = as_target, again, (d.On("self", as_target.steps),)
    on_itself = any(isinstance(step, d.On) and step.who == "self" for step in steps)
    if on_itself and re.search(r"\b(?:the|that) (?:creature|target),? (?:which|who|and it)", rest):
        return reminded(cue, [printed, *later])  # Its grammar loses track of who is meant.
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
    return Response(cue, steps, tuple(verdicts), area, reading.always, reading.once, reading.tags)


def _read(sentences: list[str], context: Context) -> tuple[Reading, list[Verdict]]:
    """With a verdict for each of these sentences."""
    pieces = [_sentence(each, context) for each in sentences]
    reading = read_action(" ".join(pieces), dataclasses.replace(context, other="creature"))
    return reading, verdicts_of(pieces, reading)


def _sentence(text: str, context: Context) -> str:
    text = re.sub(r"(?<=\d), the triggering creature", ", one creature", text)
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
