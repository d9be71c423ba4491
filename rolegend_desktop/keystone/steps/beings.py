"""Steps that call up creatures, send them away, or change their form."""

from msgspec.structs import replace

from rolegend_desktop.keystone.aid import gain_temp_hp
from rolegend_desktop.keystone.endings import end_form
from rolegend_desktop.keystone.forms import in_form, true_form
from rolegend_desktop.keystone.play import Play, Targets, plays
from rolegend_desktop.keystone.questions import has
from rolegend_desktop.keystone.roster import UNTOUCHED, add_creatures
from rolegend_desktop.keystone.scene import Scene, in_range
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.commands import AddCreatures
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.events import FigureSet, Noted
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.vocabulary import SIZES, CreatureId

_MOST_SUMMONED = 40


def _being(play: Play, allowed: d.Beings) -> Creature | None:
    # The bestiary takes time to read, and few fights need it here.
    from rolegend_desktop.content import beings

    command = play.order.command
    being = beings.chosen_being(allowed, command.choice, play.scene.options.edition)
    if being and not command.overrule and (why := beings.unfit(being, allowed)):
        raise Refused(f"{being.name} won’t do for {play.name}: {why}.", Rule.NEEDS)
    return being


def _how_many(play: Play, step: d.Summon, being: Creature) -> int:
    from rolegend_desktop.content.challenge import rank_of

    rank = rank_of(being.block.cr if being.block else "")
    most = next((count for cr, count in step.counts if rank <= rank_of(cr)), step.count)
    limit = _MOST_SUMMONED if play.order.command.overrule else most
    return in_range(play.order.number or most, f"The number of {being.name}", 1, limit)


@plays(d.Summon, dead_too=True)
def summon(play: Play, step: d.Summon, _: Targets) -> None:
    from rolegend_desktop.content.beings import creature_of

    scene = play.scene
    being = creature_of(step.sheet) if step.sheet else _being(play, step.who)
    if being is None:
        play.run((d.Remind("No creature was named, so add it to the table."),), (play.me,))
        return
    me, present = scene[play.me], set(scene.creatures)
    initiative = me.initiative if step.follows and scene.table.combat else None
    being = replace(being, ally=me.in_party, hidden=me.hidden, initiative=initiative)
    add_creatures(scene, AddCreatures((being,) * _how_many(play, step, being)))
    joined = [who for who in scene.creatures if who not in present]
    scene.report(Noted(Rule.SUMMON, me.id, f"calls up {len(joined)} × {being.name}"))
    if step.follows:
        _seat_after(scene, play.me, joined)
    play.run(step.steps, joined)


@plays(d.Split, dead_too=True)
def split(play: Play, step: d.Split, _: Targets) -> None:
    scene, whole = play.scene, play.scene[play.me]
    if whole.hp < 2:
        raise Refused(f"{whole.name} has too few hit points to split.", Rule.NEEDS)
    hp, present = whole.hp // 2, set(scene.creatures)
    smaller = SIZES[max(0, SIZES.index(whole.size) - 1)]
    half = scene.update(whole.id, size=smaller, hp=hp, max_hp=hp, drained=0)
    scene.report(FigureSet(Rule.ABILITY, whole.id, "hp", whole.hp, hp))
    twin = replace(half, id="", name=whole.group, **UNTOUCHED | {"initiative": whole.initiative})
    add_creatures(scene, AddCreatures((twin,)))
    _seat_after(scene, whole.id, [who for who in scene.creatures if who not in present])


def _seat_after(scene: Scene, leader: CreatureId, followers: list[CreatureId]) -> None:
    if combat := scene.table.combat:
        order = [who for who in combat.order if who not in followers]
        place = order.index(leader) + 1
        order[place:place] = followers
        scene.update_table(combat=replace(combat, order=tuple(order)))


@plays(d.Dismiss, dead_too=True)
def dismiss(play: Play, step: d.Dismiss, targets: Targets) -> None:
    scene = play.scene
    for who in dict.fromkeys(targets):
        if step.how == "leaves":
            scene.leaving += (who,)
        elif who not in scene.leaving:
            scene.put(replace(scene[who], ally=not scene[who].ally))
            scene.report(Noted(Rule.EFFECT_SOURCE, who, "breaks free, and changes sides"))


@plays(d.Transform)
def transform(play: Play, step: d.Transform, targets: Targets) -> None:
    scene = play.scene
    for who in dict.fromkeys(targets):
        if not has(scene[who], (step.during,)):
            continue
        being = _being(play, _for(true_form(scene[who]), step.into))
        if being is None:
            play.run((d.Remind("No form was named, so its figures are unchanged."),), (who,))
            continue
        before = scene[who]
        again = before.form is not None and before.form.during == step.during
        if not again:
            end_form(scene, who)
        scene.put(in_form(true_form(scene[who]), being, step))
        scene.report(Noted(Rule.FORM, who, f"takes another form: {being.name}"))
        if step.hit_points == "temporary" and not again:
            gain_temp_hp(scene, who, being.max_hp, during=step.during)
        elif step.hit_points == "form":
            hp = scene.update(who, hp=min(being.hp, before.hp) if again else being.hp).hp
            scene.report(FigureSet(Rule.FORM, who, "hp", before.hp, hp))


def _for(creature: Creature, allowed: d.Beings) -> d.Beings:
    """With neither a rating nor a level on its sheet, the limit is the DM's to mind."""
    if allowed.highest_cr != "own":
        return allowed
    own = creature.block.cr if creature.block else str(creature.level or "")
    return replace(allowed, highest_cr=own)


@plays(d.Revert)
def revert(play: Play, _: d.Revert, targets: Targets) -> None:
    for who in dict.fromkeys(targets):
        end_form(play.scene, who)
