"""Losses that add up: a drained score, and corroded armour and weapons."""

from msgspec.structs import replace

from rolegend_desktop.keystone.effects import add_effect
from rolegend_desktop.keystone.play import Play, Targets, plays
from rolegend_desktop.keystone.steps.states import amounts_of
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model import modifiers as m
from rolegend_desktop.model import predicates as p
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.effects import Effect
from rolegend_desktop.model.folding import ability_key
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.vocabulary import ABILITY_NAMES, Ability, CreatureId, ability_modifier

_UNARMOURED = 10
_RUINED_AT = 5  # A weapon's penalty.


@plays(d.Wear)
def wear(play: Play, step: d.Wear, targets: Targets) -> None:
    for who, amount, _ in amounts_of(play, step.amount, targets, Rule.ABILITY):
        what = step.what
        if what == "armour":
            _armour(play, step, who, amount)
        elif what == "attack" or what == "damage":
            _weapon(play, step, who, amount, what)
        else:
            _score(play, step, who, amount, what)


def _so_far(creature: Creature, name: str) -> int:
    return sum([effect.tally for effect in creature.effects if effect.name == name])


def _mark(
    play: Play, step: d.Wear, who: CreatureId, name: str, lost: int, rules: d.EffectRules
) -> None:
    scene = play.scene
    scene.update(who, effects=tuple([each for each in scene[who].effects if each.name != name]))
    rules = replace(rules, ends_on=step.ends_on)
    add_effect(scene, who, Effect(name, rules, origin=play.name, tally=lost, secret=scene.secret))


def _armour(play: Play, step: d.Wear, who: CreatureId, amount: int) -> None:
    creature, name = play.scene[who], "Corroded armor"
    if (lost := min(_so_far(creature, name) + amount, creature.ac - _UNARMOURED)) > 0:
        note = "The armor is destroyed once the AC that it offers is 10"
        rules = d.EffectRules(modifiers=(m.Add(("ac",), f"-{lost}"),), note=note)
        _mark(play, step, who, name, lost, rules)


def _weapon(play: Play, step: d.Wear, who: CreatureId, amount: int, on: m.Figure) -> None:
    """The weapon that has just struck, or the one that the user names, or else the first."""
    creature = play.scene[who]
    said = play.tags.union(map(ability_key, play.order.command.choice))
    names = [line.name for line in creature.attacks if "spell" not in line.tags]
    meant = [name for name in names if ability_key(name) in said] or names
    weapon = meant[0] if meant else "weapon"
    name = f"Corroded {weapon}"
    lost = min(_so_far(creature, name) + amount, _RUINED_AT)
    penalty = m.Add((on,), f"-{lost}", when=(p.Tagged((weapon.lower(),)),))
    rules = d.EffectRules(modifiers=(penalty,))
    if lost == _RUINED_AT:
        rules = d.EffectRules(modifiers=(m.Forbid((weapon,)),), note="It is destroyed")
    _mark(play, step, who, name, lost, rules)


def _score(play: Play, step: d.Wear, who: CreatureId, amount: int, ability: Ability) -> None:
    creature, title = play.scene[who], ABILITY_NAMES[ability]
    name = f"{title} drained"
    lost, score = _so_far(creature, name) + amount, creature.scores.get(ability)
    if score is None:
        _mark(play, step, who, name, lost, d.EffectRules(note=f"{title} is {lost} lower"))
        text = f"{creature.name}’s sheet gives no {title} score. It is {lost} lower now."
        play.run((d.Remind(text),), (who,))
        return
    left = max(0, score - lost)
    change = ability_modifier(left) - ability_modifier(score)
    uses = (p.Tagged((ability,)),)
    modifiers = [m.Add(("save", "check"), str(change), when=uses)]
    if ability in ("str", "dex"):
        wields = (p.BY_STRENGTH,) if ability == "str" else uses
        modifiers.append(m.Add(("attack", "damage"), str(change), when=wields))
    rules = d.EffectRules(modifiers=tuple(modifiers) if change else (), note=f"{title} is {left}")
    _mark(play, step, who, name, lost, rules)
    if step.fatal and not left:
        play.run((d.Become("dead"),), (who,))
