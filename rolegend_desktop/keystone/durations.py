"""Effects and clocks to wake, as turns and time go by."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from rolegend_desktop.keystone.endings import end_concentration, end_effects
from rolegend_desktop.keystone.profile import profile
from rolegend_desktop.keystone.scene import Occasion, Scene
from rolegend_desktop.keystone.status import wake
from rolegend_desktop.model.effects import Effect, Until
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.vocabulary import ROUND_SECONDS, CreatureId

_DAY = 24 * 60 * 60
_MOST_DAYS = 30  # Whose rolls one stretch of time can bring due.


def revise_effects(scene: Scene, who: CreatureId, revise: Callable[[Effect], Effect]) -> None:
    if who not in scene.creatures:
        return
    effects = tuple(revise(effect) for effect in scene[who].effects)
    if effects != scene[who].effects:
        scene.update(who, effects=effects)


def _count_down(scene: Scene, who: CreatureId, rounds: int, counted_on: CreatureId | None) -> None:
    if who not in scene.creatures or all(each.rounds is None for each in scene[who].effects):
        return

    def shorten(effect: Effect) -> Effect:
        if effect.rounds is None or effect.counted_on != counted_on:
            return effect
        return replace(effect, rounds=max(0, effect.rounds - rounds))

    revise_effects(scene, who, shorten)
    _expire(scene, who, lambda effect: effect.rounds == 0, Rule.DURATION_ROUNDS)


def _expire(scene: Scene, who: CreatureId, over: Callable[[Effect], bool], rule: Rule) -> None:
    """An effect with a last word has it, and ends itself."""
    if who not in scene.creatures or not any(map(over, scene[who].effects)):
        return

    def lingers(effect: Effect) -> bool:
        return not scene[who].dead and any(t.on == "expires" for t in effect.rules.triggers)

    def untimed(effect: Effect) -> Effect:
        return replace(effect, rounds=None, counted_on=None, until=None, last_turn_begun=False)

    lingering = [effect for effect in scene[who].effects if over(effect) and lingers(effect)]
    revise_effects(scene, who, lambda effect: untimed(effect) if effect in lingering else effect)
    end_effects(scene, who, over, rule)
    for effect in lingering:
        scene.react(scene, Occasion("expires", who, only=untimed(effect)))


def advance_clock(scene: Scene, seconds: int) -> None:
    scene.update_table(clock=scene.table.clock + seconds)
    for creature in [c for c in scene.creatures.values() if c.wakes_in is not None]:
        left = (creature.wakes_in or 0) - seconds
        if left > 0:
            scene.update(creature.id, wakes_in=left)
        else:
            rule = Rule.KNOCK_OUT_ONE_HP if creature.knocked_out else Rule.STABLE_RECOVERY
            wake(scene, creature.id, max(1, creature.hp), rule)
    for who in scene.bearers:
        if who in scene.creatures:
            _count_days(scene, who, seconds)
            _count_down(scene, who, seconds // ROUND_SECONDS, None)


def _count_days(scene: Scene, who: CreatureId, seconds: int) -> None:
    for effect, _ in profile(scene[who]).triggers.get("each_day", ()):
        age = scene.table.clock - effect.since
        for _day in range(min(age // _DAY - (age - seconds) // _DAY, _MOST_DAYS)):
            scene.react(scene, Occasion("each_day", who, only=effect))


def end_expired_spell(scene: Scene, who: CreatureId) -> None:
    until = scene[who].concentrating_until
    if until is not None and until <= scene.table.clock:
        end_concentration(scene, who, Rule.SPELL_DURATION)


def watchers(scene: Scene) -> dict[CreatureId, list[CreatureId]]:
    """For each creature, those with an effect that is timed by its turn."""
    found: dict[CreatureId, list[CreatureId]] = {}
    for who in scene.bearers:
        for effect in scene[who].effects:
            for timer in (effect.counted_on, effect.until and effect.until.creature):
                if timer and (watching := found.setdefault(timer, []))[-1:] != [who]:
                    watching.append(who)
    return found


def on_turn_start(scene: Scene, turn: CreatureId, watching: Iterable[CreatureId]) -> None:
    starts, ends = Until(turn, "start"), Until(turn, "end")
    for who in filter(scene.creatures.__contains__, watching):
        _count_down(scene, who, 1, turn)
        _expire(scene, who, lambda effect: effect.until == starts, Rule.DURATION_UNTIL)
        revise_effects(
            scene, who, lambda e: replace(e, last_turn_begun=True) if e.until == ends else e
        )


def on_turn_end(scene: Scene, turn: CreatureId, watching: Iterable[CreatureId]) -> None:
    ends = Until(turn, "end")
    for who in watching:
        _expire(scene, who, lambda e: e.last_turn_begun and e.until == ends, Rule.DURATION_UNTIL)


def hand_over(scene: Scene, heirs: dict[CreatureId, CreatureId]) -> None:
    """Effects timed by those who leave are timed by the start of the turn that followed theirs."""

    def retime(effect: Effect) -> Effect:
        if effect.counted_on in heirs:
            effect = replace(effect, counted_on=heirs[effect.counted_on])
        if effect.until and effect.until.creature in heirs:
            effect = replace(effect, until=Until(heirs[effect.until.creature], "start"))
        return effect

    for who in scene.bearers:
        revise_effects(scene, who, retime)


def leave_turns_behind(scene: Scene) -> None:
    """When a fight ends or time passes, whatever waited for a turn is over."""
    for who in scene.bearers:
        _expire(scene, who, lambda effect: effect.until is not None, Rule.DURATION_UNTIL)
        revise_effects(scene, who, lambda effect: replace(effect, counted_on=None))
    for who in [c.id for c in scene.creatures.values() if c.used_this_round]:
        scene.update(who, used_this_round=())
