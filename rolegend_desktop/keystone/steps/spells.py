"""Casting a spell, and using one ability within another."""

from functools import lru_cache
from itertools import takewhile

from rolegend_desktop.content import spellbook
from rolegend_desktop.content.attack_lines import UNARMED, line_ability, without_modifier
from rolegend_desktop.keystone.costs import slot_for, spend_slot
from rolegend_desktop.keystone.hanging import Hanging
from rolegend_desktop.keystone.play import Aim, Play, Targets, plays
from rolegend_desktop.keystone.profile import profile
from rolegend_desktop.keystone.questions import RESISTED_BY, Tags, naming, quality
from rolegend_desktop.keystone.repertoire import find_ability
from rolegend_desktop.keystone.scene import Scene
from rolegend_desktop.keystone.using import open_to, others_among, refusal, start, tags_of
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.events import AbilityUsed, AttackRolled, Noted
from rolegend_desktop.model.folding import ability_key
from rolegend_desktop.model.offers import LEFT_TO_THE_DM, Offer
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.vocabulary import CreatureId

_NATURES: dict[type, str] = {d.Attack: "with_attack", d.Save: "with_save", d.Damage: "damaging"}


def _goes_ahead(scene: Scene, hanging: Hanging) -> bool:
    return True


@lru_cache(maxsize=1024)
def _spell_tags(own: Tags, level: int, at_another: bool, at_foe: bool, slot: bool) -> Tags:
    words = ["at_another"] * at_another + ["at_foe"] * at_foe + ["slot"] * slot
    return own.union(words, ("spell", "magical", f"level {level}"))


def _is_an_attack(step: d.Step) -> bool:
    return isinstance(step, d.Attack | d.Wield)


def open_spell(play: Play, step: d.Cast, targets: Targets) -> tuple[Play, d.Steps] | None:
    """Pays for it and lets others counter it. Gives what is then left to play."""
    scene, me, edition = play.scene, play.me, play.scene.options.edition
    slot = slot_for(scene, me, step, play.level, play.order.command.overrule)
    level = slot or play.level or step.level
    spell = spellbook.spell(step.spell, edition, step.casting, level)
    spell = spell or d.Ability(step.spell, steps=(d.Remind(f"Play {step.spell} from its text."),))
    own_level = step.level if step.written else spellbook.spell_level(step.spell, edition)
    if step.written:
        spell = step.written[min((level or 0) - (own_level or 0), len(step.written) - 1)]
    named = others_among(targets, me)
    if scene.watched:
        raised = level if own_level and level and level > own_level else None
        scene.report(AbilityUsed(Rule.ABILITY, me, spell.name, named, True, raised))
    hanging = Hanging(_goes_ahead, level=max(level or 0, own_level or 0))
    side = scene[me].in_party
    at_foe = False
    for who in named:
        at_foe |= scene[who].in_party != side
    tags = _spell_tags(tags_of(spell), hanging.level, bool(named), at_foe, bool(slot))
    if scene.awaits(scene[me], "about_to_cast") and not quality(scene, scene[me], "unseen_casting"):
        hanging.offer_to(scene, "about_to_cast", me, None, tags)
    countered = hanging.success is False
    # In 2024 a countered spell keeps its slot.
    if slot and not (countered and edition == "2024" and hanging.by != me):
        spend_slot(scene, me, slot)
    hanging.release()
    if countered:
        scene.report(Noted(Rule.RESPONSE, me, f"loses {spell.name} to {hanging.reason}"))
        return None
    own = profile(scene[me])
    if named and "later_saves_resisted" in own.modifiers:
        tags |= {RESISTED_BY + named[0]}
    watched = bool(named) and "casts" in own.moments
    attacks = watched and any(map(_is_an_attack, d.walk(spell.steps)))
    scene.fire("casts", me, None, tags | {"with_attack"} if attacks else tags)
    casting = play.branch(tags | {"late"} if "late" in play.tags else tags)
    casting.name, casting.level, casting.effect, casting.rule = spell.name, None, None, None
    return casting, spell.steps


@plays(d.Cast, dead_too=True)
def cast(play: Play, step: d.Cast, targets: Targets) -> None:
    if opened := open_spell(play, step, targets):
        casting, steps = opened
        reached = targets
        for who in dict.fromkeys(targets):
            if _turned_aside(casting, steps, who):
                reached = [each for each in reached if each != who]
        if reached := open_to(casting, reached):
            casting.run(steps, reached)
        else:  # What it does to its caster happens even so.
            own = takewhile(lambda each: isinstance(each, d.Concentrate | d.On), steps)
            casting.run(tuple(own), (play.me,))


def _turned_aside(play: Play, steps: d.Steps, who: CreatureId) -> bool:
    """Lets the target answer a spell that is aimed at it."""
    scene = play.scene
    if who == play.me or who not in scene.creatures:
        return False
    if "unerring" in play.tags and scene.awaits(scene[who], "about_to_be_hit"):
        hit = Hanging(
            lambda now, _: not naming(now, now[who], "immune_to", play.name, None, play.tags)
        )
        hit.offer_to(scene, "about_to_be_hit", who, play.me, play.tags)
        hit.release()
    if not scene.awaits(scene[who], "targeted"):
        return False
    words = {_NATURES[type(step)] for step in d.walk(steps) if type(step) in _NATURES}
    aimed = Hanging(_goes_ahead)
    aimed.offer_to(scene, "targeted", who, play.me, play.tags | words)
    aimed.release()
    if aimed.success is False:
        scene.report(Noted(Rule.RESPONSE, who, f"is kept from {play.name} by {aimed.reason}"))
    return aimed.success is False


def _meant(play: Play, step: d.Use) -> str | None:
    wishes = {ability_key(each) for each in play.order.command.choice}
    picked = next((n for n in (step.ability, *step.instead) if ability_key(n) in wishes), None)
    if picked:
        play.order.chosen.add(ability_key(picked))
    return picked or (None if step.optional else step.ability)


@plays(d.Use, dead_too=True)
def use(play: Play, step: d.Use, targets: Targets) -> None:
    scene, name = play.scene, _meant(play, step)
    if play.aim is None or (len(play.aim.targets) == 1 and play.aim.targets[0] not in targets):
        play.aim = Aim(scene, targets)
    first = len(scene.events)
    swing = _weapon(play, step) if step.weapon else None
    counter = scene[play.me].counter(step.times_of) if step.times_of else None
    times = counter.left if counter else step.times or len(targets)
    for _ in range(times if name else 0):
        if play.me not in scene.creatures or play.order.is_played_out:
            return
        ability = swing or find_ability(scene, scene[play.me], name or "", or_repeat=True)
        if ability is None:
            scene.report(Noted(Rule.ATTACK_RIDER, play.me, f"{LEFT_TO_THE_DM}{name}"))
            return
        chosen = _targets_for(play, ability, play.aim)
        if chosen and not refusal(scene, play.me, ability, chosen, play.order):
            before = len(scene.events)
            start(scene, play.me, ability, play.order, within=play).run_on(chosen)
            _note_the_verdict(play, before)
    if step.times > 1:
        rolls = [e for e in scene.events[first:] if isinstance(e, AttackRolled)]
        all_hit = sum(roll.hit for roll in rolls if roll.creature == play.me) == step.times
        word = "all hit" if len(set(play.aim.targets)) == 1 else "all hit, spread"
        play.tags = (play.tags - {word}) | ({word} if all_hit else set())


@plays(d.Suggest, dead_too=True)
def suggest(play: Play, step: d.Suggest, _: Targets) -> None:
    play.scene.offer(Offer("area", play.me, step.ability))


def _weapon(play: Play, step: d.Use) -> d.Ability | None:
    scene, me = play.scene, play.scene[play.me]
    lines = [
        line
        for line in me.attacks
        if step.weapon in ("any", line.reach)
        or step.weapon in line.tags
        or (step.weapon == "ranged" and line.either_reach)
    ]
    fists = [UNARMED] * (step.weapon in ("any", "melee"))
    names = {ability_key(name): name for name in (*(line.name for line in lines), *fists)}
    wishes = [ability_key(each) for each in play.order.command.choice]
    name = next((names[wish] for wish in wishes if wish in names), None)
    # Any other word may be meant for what the hit sets off, but not the name of another attack.
    if not names or (name is None and any(_is_a_weapon(scene, me, wish) for wish in wishes)):
        have = f" Choose from: {', '.join(names.values())}." if names else ""
        raise Refused(f"{me.name} has no such weapon for {play.name}.{have}", Rule.NEEDS)
    name = name or next(iter(names.values()))
    line = next((each for each in lines if each.name == name), None)
    if line and step.off_hand and not quality(scene, me, "off_hand_modifier"):
        return line_ability(without_modifier(line), None, me.proficiency)
    return find_ability(scene, me, name)


def _is_a_weapon(scene: Scene, me: Creature, wish: str) -> bool:
    from rolegend_desktop.content.heroes.lines import weapon_named

    own = any(ability_key(line.name) == wish for line in me.attacks)
    return own or weapon_named(wish, scene.options.edition) is not None


def _note_the_verdict(play: Play, since: int) -> None:
    """Later steps may ask whether the attack that was used hit."""
    for event in play.scene.events[since:]:
        if isinstance(event, AttackRolled) and event.creature == play.me:
            play.tags = (play.tags - {"hit", "miss"}) | {"hit" if event.hit else "miss"}


def _targets_for(play: Play, ability: d.Ability, aim: Aim) -> list[CreatureId]:
    scene = play.scene
    if all(isinstance(step, d.On | d.Describe) for step in ability.steps) or "self" in ability.tags:
        return [play.me]
    listed = [w for w in dict.fromkeys(aim.targets) if w in scene.creatures and not scene[w].dead]
    fit = [who for who in listed if play.holds(ability.needs, who)]
    if ability.area:
        return fit
    who = aim.next()
    return [] if who is None else [who] if who in fit else fit[:1]
