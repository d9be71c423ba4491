"""Ending spells, and stopping one as it is cast."""

from rolegend_desktop.keystone.checks import make_check
from rolegend_desktop.keystone.endings import end_concentration, end_effects, end_idle_spell
from rolegend_desktop.keystone.play import Play, Targets, plays
from rolegend_desktop.keystone.skills import check_bonus
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.effects import Effect
from rolegend_desktop.model.events import Noted
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.vocabulary import CreatureId, Edition

_BASE_DC = 10


@plays(d.Dispel)
def dispel(play: Play, step: d.Dispel, targets: Targets) -> None:
    if not step.counters:
        for who in dict.fromkeys(targets):
            _lift_spells(play, step, who)
    elif play.hanging is None:
        text = f"It stops a spell of level {step.level} or lower; a higher one takes a check."
        play.run((d.Remind(text),), targets)
    elif _overcomes(play, step, play.hanging.level):
        play.run((d.Amend(success=False),), targets)


def _overcomes(play: Play, step: d.Dispel, level: int) -> bool:
    if level <= step.level:
        return True
    me, total = play.scene[play.me], play.order.command.totals.get(play.me)
    # A caster's figures don't say which ability they came from.
    ability = min(("int", "wis", "cha"), key=lambda each: abs(check_bonus(me, each) - step.bonus))
    dc = _BASE_DC + level
    check = make_check(
        play.scene, me.id, ability, dc, bonus=step.bonus, total=total, name=play.name
    )
    return bool(check.success)


def _lift_spells(play: Play, step: d.Dispel, who: CreatureId) -> None:
    scene = play.scene
    spells: dict[tuple[str, CreatureId | None, int], list[Effect]] = {}
    for effect in scene[who].effects:
        if (level := _level(effect, scene.options.edition)) is not None:
            name = effect.origin or effect.name
            spells.setdefault((name, effect.caster or effect.source, level), []).append(effect)
    if not spells:
        scene.report(Noted(Rule.DISPEL, who, "has no spell to end"))
    for (_, _, level), effects in spells.items():
        if not _overcomes(play, step, level):
            continue
        end_effects(scene, who, effects.__contains__, Rule.DISPEL)
        # What lets a caster repeat its spell stands for the spell itself.
        if any(effect.caster == who and effect.rules.grants for effect in effects):
            end_concentration(scene, who)
        end_idle_spell(scene, effects[0])


def _level(effect: Effect, edition: Edition) -> int | None:
    """Of the running spell that it is part of, if any."""
    from rolegend_desktop.content import spellbook

    if not effect.origin:
        return spellbook.spell_level(effect.name, edition)
    if "spell" not in effect.tags or "instant" in effect.tags or effect.name == "prone":
        return None
    levels = (int(tag.removeprefix("level ")) for tag in effect.tags if tag.startswith("level "))
    return max(levels, default=None)
