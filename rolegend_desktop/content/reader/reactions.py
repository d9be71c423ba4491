"""A Reaction: its trigger says when it is offered, in either edition's layout."""

import re

from rolegend_desktop.content.reader.actions import read_action
from rolegend_desktop.content.reader.colour import changes_a_number
from rolegend_desktop.content.reader.context import Context
from rolegend_desktop.content.reader.cues import ME, MY, Cued, find_cue, marked, read_event, wording
from rolegend_desktop.content.reader.outcome import Outcome, ability_from
from rolegend_desktop.content.reader.responses import Response, respond
from rolegend_desktop.content.reader.sentences import Sentence, Verdict, split
from rolegend_desktop.model import definitions as d

_RESPONSE = re.compile(r"Response ?[:—–-] ?", re.IGNORECASE)
_UNPROMPTED = re.compile(
    r"(?:Trigger: |(?:When|Whenever|If) .+?, (?=(?:it|the|they|s?he|each) ))", re.I
)
_WIELDS = r"(?:is wielding a (?:melee weapon|shield)|can see (?:its|their|the) attacker)"
# 2014 puts the trigger last: "…against one melee attack that would hit it".
_TRIGGER_LAST = wording(
    rf"(?:if {ME} {_WIELDS}(?: and {_WIELDS})?, )?"
    rf"(?P<body>{ME} (?:adds? \d+ to {MY} AC against|halves the damage (?:that )?it takes from)) "
    rf"(?P<event>(?:one|an?) .+ that (?:would hit|hits) {ME})"
)
_TO_DO_SO = wording(r"(?:to do so, )?[\w -]+ must (?:be able to )?(?:see|be wielding)[\w ]+\.")


def read_reaction(text: str, context: Context) -> Outcome:
    spans = split(text)
    printed = [text[start:end] for start, end in spans]
    if not printed:
        return Outcome((d.Ability(context.entry, "reaction"),))
    cued = _trigger_last(printed[0], context) or find_cue(marked(printed[0], context), context)
    labelled = len(printed) > 1 and _RESPONSE.match(printed[1])
    if not cued:
        return _by_hand(text, spans[1][0] + labelled.end() if labelled else None, context)
    if labelled:
        cued = cued._replace(body=marked(printed[1][labelled.end() :], context))
        printed = [f"{printed[0]} {printed[1]}", *printed[2:]]
    kept = [printed[0], *(each for each in printed[1:] if not _TO_DO_SO.fullmatch(each))]
    response = respond(cued.cue, cued.body, kept, context)
    given = iter(response.verdicts)
    verdicts: list[Verdict] = [next(given) if each in kept else "table" for each in printed]
    # If all else is on the map, what touches the fight is the trigger, and that is watched for.
    watched = "reminder" not in verdicts and cued.cue.moments == ("damaged",)
    if labelled:
        acts = not all(isinstance(step, d.Remind | d.Describe) for step in response.steps)
        verdicts.insert(0, "played" if acts or watched else "table")
    elif watched:
        verdicts[0] = "played"
    sentences = (Sentence(*span, verdict) for span, verdict in zip(spans, verdicts, strict=True))
    return Outcome(offered(context.entry, "reaction", response), tuple(sentences))


def offered(name: str, timing: d.Timing, response: Response) -> tuple[d.Ability, ...]:
    """One ability for each moment at which it is on offer."""
    cue = response.cue
    return tuple(
        d.Ability(
            name,
            timing,
            response.steps,
            response.always if moment == cue.moments[0] else None,
            once=response.once,
            area=response.area or (timing == "trait" and cue.watches != "self"),
            tags=response.tags,
            on=moment,
            when=cue.when or (),
            watches=cue.watches,
        )
        for moment in cue.moments
    )


def _trigger_last(sentence: str, context: Context) -> Cued | None:
    found = _TRIGGER_LAST.fullmatch(marked(sentence, context))
    cue = found and read_event(found["event"].replace(" that ", " "), context)
    return Cued(cue, f"{found['body']} that attack") if found and cue else None


def _by_hand(text: str, start: int | None, context: Context) -> Outcome:
    """Its trigger is something that only the table sees, so the DM says when."""
    if start is None:
        start = opening.end() if (opening := _UNPROMPTED.match(text)) else 0
    reading = read_action(text, context, start)
    sentences = reading.sentences
    if start and sentences:
        # One that Keystone could have seen, had it understood the words, counts against it.
        unseen = not changes_a_number(text[:start], context)
        verdict: Verdict = "table" if unseen else "reminder"
        sentences = (Sentence(0, len(text[:start].rstrip()), verdict), *sentences)
    return Outcome((ability_from(context.entry, "reaction", reading),), sentences)
