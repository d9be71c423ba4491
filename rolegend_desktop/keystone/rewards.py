"""Experience and levels."""

from msgspec.structs import replace

from rolegend_desktop.content.advancement import level_for, xp_for
from rolegend_desktop.content.challenge import xp_of
from rolegend_desktop.content.classes import levelled
from rolegend_desktop.keystone.questions import maximum
from rolegend_desktop.keystone.scene import Scene, in_range
from rolegend_desktop.keystone.sheets import completed
from rolegend_desktop.model.commands import AwardXp, LevelUp, Targets
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.events import LevelGained, XpAwarded
from rolegend_desktop.model.hero import MAX_LEVEL
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import CreatureId

_MOST = 10**9


def note_defeat(scene: Scene, foe: Creature) -> None:
    """Kept by creature, so one that falls twice, or is cleared away, still counts once."""
    if foe.block and not foe.in_party and not scene.options.milestones and (xp := xp_of(foe)):
        scene.update_table(earned={foe.id: xp} | scene.table.earned)


def forget_awards(scene: Scene) -> None:
    """A foe that is back on its feet for a new fight can be beaten again."""
    if earned := scene.table.earned:
        beaten = {c.id for c in scene.creatures.values() if c.down or c.knocked_out}
        scene.update_table(earned={who: xp for who, xp in earned.items() if xp or who in beaten})


def share_owed(table: Table) -> int:
    """Each hero's part of what has been earned and not yet awarded."""
    heroes = 0 if table.options.milestones else len(table.heroes)
    return heroes and sum(table.earned.values()) // heroes


def experience(hero: Creature) -> int:
    """At least what its level took, since a sheet seldom starts with a figure."""
    return max(hero.xp, xp_for(hero.level))


def can_level_up(hero: Creature) -> bool:
    return 0 < hero.level < level_for(experience(hero))


def sharers(scene: Scene, targets: Targets, rule: Rule) -> list[CreatureId]:
    heroes = [c.id for c in scene.creatures.values() if c.kind == "character" and not c.dead]
    if not (heroes or targets):
        raise Refused("There is no hero to give it to.", rule)
    return scene.chosen(targets or heroes)


def award_xp(scene: Scene, command: AwardXp) -> None:
    if scene.options.milestones:
        raise Refused("This table levels by milestones. Turn XP on in the table rules.", Rule.XP)
    sharing = sharers(scene, command.targets, Rule.XP)
    earned = sum(scene.table.earned.values())
    total = in_range(earned if command.amount is None else command.amount, "XP", -_MOST, _MOST)
    if not total:
        raise Refused("There is no XP to award. Say how much.", Rule.XP)
    share = total if command.each else int(total / len(sharing))
    if not share:
        raise Refused(f"{total} XP is too little to share among {len(sharing)}.", Rule.XP)
    if share == earned // len(sharing):  # However it was put, this is the fights' own award.
        scene.update_table(earned=dict.fromkeys(scene.table.earned, 0))
    for who in sharing:
        hero = scene.update(who, xp=max(0, experience(scene[who]) + share))
        level = level_for(hero.xp) if can_level_up(hero) else None
        scene.report(XpAwarded(Rule.XP, who, share, experience(hero), level))


def level_up(scene: Scene, command: LevelUp) -> None:
    """Hit points rise by the class's fixed value. Choices, such as a feat, are the player's."""
    from rolegend_desktop.content.heroes.gains import features_gained
    from rolegend_desktop.content.heroes.hit_points import hit_points_gained

    old, edition = scene.alive(command.target), scene.options.edition
    if old.form:
        raise Refused(f"{old.name} is in another form. End {old.form.during} first.", Rule.FORM)
    if not old.level:
        raise Refused(f"{old.name} has no level yet. Give one in the editor.", Rule.XP)
    if old.level >= MAX_LEVEL:
        raise Refused(f"{old.name} is at the highest level.", Rule.XP)
    new = replace(old, level=old.level + 1)
    if old.classes or command.class_name:
        named = [name for name in old.classes if command.class_name.lower() in ("", name.lower())]
        if len(named) != 1:
            classes = " or ".join(old.classes) or "add one in the editor"
            raise Refused(f"Say which of {old.name}’s classes goes up: {classes}.", Rule.XP)
        classes_now = old.classes | {named[0]: old.classes[named[0]] + 1}
        new = completed(replace(new, classes=classes_now), edition)
    else:
        new = completed(levelled(old, new), edition)
    gain = hit_points_gained(old, new, edition)
    new = replace(new, max_hp=old.max_hp + gain)
    room = maximum(new, scene.options) - maximum(old, scene.options)
    scene.put(replace(new, hp=old.hp + room if old.hp and not old.knocked_out else old.hp))
    scene.report(LevelGained(Rule.XP, old.id, new.level, gain, features_gained(old, new, edition)))
