"""An action as the sentences that it needs, in order, with those who share a fate together."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rolegend_desktop.model import events as e
from rolegend_desktop.model.action import Action
from rolegend_desktop.model.vocabulary import CreatureId, Status
from rolegend_desktop.rowan.beats import Beat, beats_of
from rolegend_desktop.rowan.blows import blow_beats
from rolegend_desktop.rowan.deeds import Deed
from rolegend_desktop.rowan.volleys import volley_beats, volley_in

# A topic is left out of a passage that has the other, which already implies it.
_IMPLIED_BY = {
    "initiative": ("fight.start",),
    "time.minutes": ("rest.short",),
    "time.hours": ("rest.long",),
    "exhaustion.down": ("rest.long",),
    "lose.grappled": ("escape.made", "gain.swallowed", "gain.engulfed"),
    "lose.restrained": ("escape.made", "gain.swallowed", "gain.engulfed"),
    "gain": ("form", "summon"),
    "ward": ("form",),
}
# Marks that only the rules have a word for. "Comes under Slowed" is no sentence for a story.
_JARGON = re.compile(r"Vex|Sap|Reckless.*|Slowed|Seared|.* (?:stopped|halved)|Speed 0|\d .*")


class Sentence(NamedTuple):
    beat: Beat
    subjects: list[CreatureId]


def _passages(events: Iterable[e.AnyEvent]) -> Iterator[list[e.AnyEvent]]:
    """A batch can hold several blows, and each is told with what came of it."""
    passage: list[e.AnyEvent] = []
    swinging = False
    for event in events:
        starts = isinstance(event, e.DamageRolled) and not swinging
        if passage and (starts or isinstance(event, e.AttackRolled)):
            yield passage
            passage = []
        # A smite is paid for between the hit and its damage.
        swinging &= not isinstance(event, e.DamageRolled | e.SaveRolled)
        swinging |= isinstance(event, e.AttackRolled | e.MadeCritical)
        passage.append(event)
    yield passage


def _beats(passage: Sequence[e.AnyEvent], action: Action, blows: Sequence[Beat] = ()) -> list[Beat]:
    fates: dict[CreatureId | None, set[type[e.Event]]] = defaultdict(set)
    for event in passage:
        fates[event.creature].add(type(event))
    beats = list(blows) or blow_beats(passage, fates, action.command)
    for event in passage:
        beats += beats_of(event, fates[event.creature])
    topics = {beat.topic for beat in beats}
    spells = {beat.thing for beat in beats if beat.topic == "focus.end"}
    turns = [event.creature for event in action.events if isinstance(event, e.TurnStarted)]
    dying = {beat.who for beat in beats if beat.topic == "turn.dying"}

    def worth_saying(beat: Beat) -> bool:
        if not topics.isdisjoint(_IMPLIED_BY.get(beat.topic, ())):
            return False
        if beat.topic in ("gain", "lose") and action.events[1:] and _JARGON.fullmatch(beat.thing):
            return False
        if beat.who and beat.topic.startswith("lose"):
            return beat.thing not in spells and action.cast[beat.who].status is not Status.DEAD
        return beat.topic != "turn" or (beat.who not in dying and beat.who in turns[-1:])

    # The call comes before those who answer it.
    return sorted(filter(worth_saying, beats), key=lambda beat: beat.topic != "summon")


def outline(action: Action) -> Iterator[Sentence]:
    deed, passages = Deed(action), list(_passages(action.events))
    volley = volley_in(passages, action.cast)
    merged, told = set(map(id, volley)), []
    for passage in passages:
        if id(passage) not in merged:
            told.append(_beats(passage, action))
        elif passage is volley[0]:
            whole = [event for each in volley for event in each]
            told.append(_beats(whole, action, volley_beats(volley, deed.spell)))
    for beats in deed.told(told):
        shared: dict[Beat, dict[CreatureId | None, None]] = {}
        for beat in beats:
            shared.setdefault(beat._replace(who=None), {})[beat.who] = None
        for beat, subjects in shared.items():
            yield Sentence(beat, [who for who in subjects if who])
