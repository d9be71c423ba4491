"""What there is to say about the ability that an action uses, and about those that answer it."""

from collections.abc import Sequence

from rolegend_desktop.model import events as e
from rolegend_desktop.model.action import Action
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.rowan.beats import Beat, own_topic

_GRIPS = ("gain.grappled", "gain.swallowed", "gain.engulfed")
_SAVES = ("save.made", "save.failed")


class Deed:
    def __init__(self, action: Action) -> None:
        self._events, self._cast = action.events, action.cast
        self._uses = [each for each in action.events if isinstance(each, e.AbilityUsed)]
        attack = next((each for each in action.events if isinstance(each, e.AttackRolled)), None)
        late = {each.response for each in action.events[:1] if isinstance(each, e.TakenBack)}
        own = [
            use
            for use in self._uses
            if use.rule is not Rule.RESPONSE
            and use.name not in late
            and (attack is None or use.creature == attack.creature)
        ]
        self._use = next((use for use in own if use.spell), own[0] if own else None)
        self._actor = attack.creature if attack else own[0].creature if own else None
        self._strikes = bool(attack) or self._has(e.DamageTaken)
        self.spell = self._use.name if self._use and self._use.spell else ""

    def _has(self, *kinds: type[e.Event]) -> bool:
        return any(isinstance(event, kinds) for event in self._events)

    def told(self, passages: list[list[Beat]]) -> list[list[Beat]]:
        """The beats of each passage, led by the deed's own and no longer repeating it."""
        if not self._actor:
            return passages
        answers = self._answers()
        named = {answer.thing for answer in answers}
        passages = [
            [self._fitted(beat) for beat in beats if not self._repeats(beat, named)]
            for beats in passages
        ]
        for beats in passages:
            for place, beat in enumerate(beats):
                guard = next((each for each in answers if each.who == beat.who), None)
                if guard and (beat.topic == "miss" or beat.topic.endswith(".none")):
                    beats[place] = guard._replace(topic="turned", by=beat.by)
                    answers.remove(guard)
        # A blow is told first, since an answer to it would make no sense before.
        if self._strikes:
            first, *later = [beats for beats in passages if beats] or [[]]
            blow = [beat for beat in first if beat.topic == first[0].topic]
            return [blow, answers, [beat for beat in first if beat not in blow], *later]
        return [self._opening(passages), answers, *passages]

    def _answers(self) -> list[Beat]:
        """Legendary Resistance has lines of its own."""
        resisted = {
            each.creature for each in self._events if each.rule is Rule.LEGENDARY_RESISTANCE
        }
        actors = {use.creature for use in self._uses if self._use and use.name == self._use.name}
        actors |= {each.creature for each in self._events if isinstance(each, e.AttackRolled)}
        uses = (use for use in self._uses if use.creature not in actors | resisted)
        return list(dict.fromkeys(Beat("answer", use.creature, thing=use.name) for use in uses))

    def _repeats(self, beat: Beat, answers: set[str]) -> bool:
        if beat.topic.startswith("gain") and beat.thing in answers:
            return True
        if self._use and beat.topic == "gain" and beat.who == self._actor:
            return self._strikes or bool(
                self._use.targets
            )  # It only holds what is aimed at others.
        return bool(self._use) and beat.topic == "focus.start"

    def _fitted(self, beat: Beat) -> Beat:
        if beat.topic in _GRIPS and beat.who != self._actor:
            return beat._replace(by=self._actor)
        if self._use and beat.topic in _SAVES:
            return beat._replace(thing="")
        if self.spell and beat.topic == "gain":
            return beat._replace(topic="gain.magic", thing="")
        return beat

    def _opening(self, passages: list[list[Beat]]) -> list[Beat]:
        if not (use := self._use):
            return []
        beats = [beat for each in passages for beat in each]
        topic = self._spell_topic(use, beats) if use.spell else own_topic("use", use.name)
        if topic.startswith("use."):
            for each in passages:
                each[:] = [beat for beat in each if beat.topic != "gain"]
        gripped = any(beat.topic in _GRIPS for beat in beats)
        if topic == "use" and beats and (gripped or not self._has(e.SaveRolled)):
            return []
        return [Beat(topic, use.creature, thing=use.name)]

    def _spell_topic(self, use: e.AbilityUsed, beats: Sequence[Beat]) -> str:
        """By what it is seen to do."""
        side = self._cast[use.creature or ""].in_party
        if any(beat.topic in ("summon", "form") for beat in beats):
            return "cast.wonder"
        if self._has(e.Healed, e.Revived, e.Stabilized):
            return "cast.mending"
        if self._has(e.SaveRolled) or any(self._cast[who].in_party != side for who in use.targets):
            return "cast.hostile"
        return "cast.boon" if self._has(e.EffectAdded, e.TempHpGiven) and use.targets else "cast"
