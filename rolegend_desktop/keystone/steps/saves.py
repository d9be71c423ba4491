"""Steps in which the target rolls: saves, checks and escapes."""

from functools import partial

from msgspec.structs import replace

from rolegend_desktop.keystone.checks import make_check
from rolegend_desktop.keystone.damage_dice import without_dice
from rolegend_desktop.keystone.endings import end_effects
from rolegend_desktop.keystone.harm import relief_for
from rolegend_desktop.keystone.noticing import watchers
from rolegend_desktop.keystone.play import Play, Targets, plays
from rolegend_desktop.keystone.pools import Relief
from rolegend_desktop.keystone.questions import RESISTED_BY, applying, quality, total_of
from rolegend_desktop.keystone.saves import make_save
from rolegend_desktop.keystone.skills import best_skill
from rolegend_desktop.keystone.standing import save_bonus
from rolegend_desktop.keystone.steps.blows import Gathered, Harm, SharedRolls, deals_damage, land
from rolegend_desktop.keystone.steps.flow import chosen
from rolegend_desktop.keystone.steps.reserves import tier
from rolegend_desktop.keystone.steps.spells import open_spell
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model import modifiers as m
from rolegend_desktop.model.effects import effect_title, is_save_to_end
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.events import Purpose, SaveRolled
from rolegend_desktop.model.predicates import Dropped, Took
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.vocabulary import Ability, CreatureId


def gather(
    found: Gathered,
    play: Play,
    steps: d.Steps,
    who: CreatureId,
    save: int = 0,
    relief: Relief | None = None,
    damage_only: bool = False,
) -> None:
    for step in steps:
        if type(step) is d.Damage:
            found.harms.append(Harm(play, step, save, relief))
        elif type(step) is d.If and deals_damage((step,)) and not _hangs_on_damage(step):
            branch = step.then if play.holds(step.when, who) else step.otherwise
            gather(found, play, branch, who, save, relief, damage_only)
        elif type(step) is d.Choose:
            gather(found, play, chosen(play, step), who, save, relief, damage_only)
        elif type(step) is d.Tiers:
            gather(found, play, tier(play, step), who, save, relief, damage_only)
        elif type(step) is d.Forgo:
            found.harms = _less(found.harms, step)
        elif damage_only:
            continue
        elif type(step) is d.Save and deals_damage((step,)):
            _gather_save(found, play, step, who, *_roll(play, step, who))
        elif type(step) is d.Cast and play.hanging:
            if opened := open_spell(play, step, (who,)):
                gather(found, opened[0], opened[1], who)
        elif type(step) is d.Concentrate:
            play.run((step,), (who,))
        else:
            found.later.append((play, step))


def _less(harms: list[Harm], step: d.Forgo) -> list[Harm]:
    def less(harm: Harm) -> Harm:
        parts = tuple(without_dice(part, step.dice) for part in harm.step.parts)
        return replace(harm, step=replace(harm.step, parts=parts))

    return [less(harm) if harm.play.name == step.ability else harm for harm in harms]


@plays(d.Forgo, dead_too=True)
def forgo(play: Play, step: d.Forgo, _: Targets) -> None:
    raise Refused(f"{play.name} goes with a hit that deals {step.ability} damage.", Rule.NEEDS)


def _hangs_on_damage(step: d.If) -> bool:
    return any(isinstance(question, Took | Dropped) for question in step.when)


def _gather_save(
    found: Gathered, play: Play, step: d.Save, who: CreatureId, ability: Ability, success: bool
) -> None:
    found.saves += 1
    scene = play.scene
    half = step.half or bool(
        success and quality(scene, scene[play.me], "half_damage_anyway", scene[who], play.tags)
    )
    relief = relief_for(scene, who, ability, half, success)
    if half or not success:
        gather(found, play, step.fail, who, found.saves, relief, damage_only=success)
    if success:
        gather(found, play, step.success, who)


def _brought(step: d.Save) -> set[str]:
    """The conditions that a failure would bring, and the damage that it would deal."""
    words: set[str] = set()
    for each in d.walk(step.fail):
        if type(each) is d.Apply:
            words.update((each.name.lower(), *(each.rules.conditions if each.rules else ())))
        elif type(each) is d.Damage:
            words.update([part.type for part in each.parts if part.type])
    return words


def _roll(play: Play, step: d.Save, who: CreatureId) -> tuple[Ability, bool]:
    scene, command, ability = play.scene, play.order.command, step.abilities[0]
    if len(step.abilities) > 1:
        ability = max(step.abilities, key=partial(save_bonus, scene[who]))
    purpose: Purpose = "damage" if deals_damage(step.fail) else "effect"
    tags = (play.tags - _OF_AN_ATTACK) | _brought(step)
    if play.effect and is_save_to_end(step):
        purpose, tags = "save_ends", tags.union(play.effect.conditions)
    elif step.plus_damage:
        purpose = "last_chance"
    doomed = bool(step.fails_when) and play.holds(step.fails_when, who)
    helped = [play.name] * bool(step.advantage_when and play.holds(step.advantage_when, who))
    hindered = [play.name] * bool(
        step.disadvantage_when and play.holds(step.disadvantage_when, who)
    )
    raised, forcer = 0, scene.creatures.get(play.actor or who)
    if forcer and forcer.id != who:
        for _, modifier in applying(scene, forcer, "dc", scene[who], play.tags):
            raised += int(modifier.amount) if isinstance(modifier, m.Add) else 0
        first = play.me == forcer.id and who == next(iter(command.targets), who)
        for effect, _ in applying(scene, forcer, "resisted", scene[who], play.tags):
            hindered += [effect.name] * first
        if not hindered and RESISTED_BY + who in play.tags:
            hindered.append(play.name)
    saved = make_save(
        scene,
        who,
        purpose,
        ability,
        step.dc + raised + (total_of(play.recent) if step.plus_damage else 0),
        total=None if doomed else command.totals.get(who),
        declared=False if doomed else command.saved.get(who),
        tags=tags,
        against=play.actor if play.actor != who else None,
        name=play.name,
        rule=play.rule,
        advantage=helped,
        disadvantage=hindered,
    )
    play.short_by[who] = saved.short_by
    return ability, saved.success


# A weapon's own ability score says nothing about the save that its hit forces.
_OF_AN_ATTACK = frozenset({"str", "dex", "con", "int", "wis", "cha", "advantage", "disadvantage"})


@plays(d.Save)
def save(play: Play, step: d.Save, targets: Targets) -> None:
    """All save before anyone is harmed, since it strikes them at once."""
    targets = list(dict.fromkeys(targets))
    shared = SharedRolls(play, step)
    if step.half or len(targets) > 1:
        plain = [Harm(play, each, 1) for each in step.fail if type(each) is d.Damage]
        others = tuple([each for each in step.fail if type(each) is not d.Damage])
        if plain and not deals_damage(others):
            shared.roll(targets[0], plain)
    spared = _spared(play, step, targets)
    results = [
        (who, (step.abilities[0], True) if who in spared else _roll(play, step, who))
        for who in targets
        if who in play.scene.creatures and not spared.get(who)
    ]
    for who, result in results:
        if who not in play.scene.creatures:
            continue
        found = Gathered()
        _gather_save(found, play, step, who, *result)
        if found.harms:
            land(play, who, found.harms, shared.roll(who, found.harms))
        if found.later:
            found.finish(who, play)


def _spared(play: Play, step: d.Save, targets: Targets) -> dict[CreatureId, bool]:
    """Those who save with no roll, and whether each takes no damage either."""
    scene, me, spared = play.scene, play.scene[play.me], {}
    for effect, spare in applying(scene, me, "spare", None, play.tags):
        if isinstance(spare, m.Spare):
            level = next((n for n in range(10) if f"level {n}" in play.tags), 0)
            allies = [t for t in targets if t != me.id and scene[t].in_party == me.in_party]
            for who in allies[: spare.count + level * spare.plus_level]:
                spared[who] = spare.unharmed
                ability, name = step.abilities[0], play.name
                scene.report(
                    SaveRolled(
                        Rule.SAVING_THROW,
                        who,
                        "effect",
                        True,
                        ability,
                        step.dc,
                        None,
                        effect.name,
                        name,
                    )
                )
    return spared


def _contest(
    play: Play,
    who: CreatureId,
    skills: tuple[str, ...],
    rule: Rule,
    bonus: int | None = None,
    helped: bool = False,
) -> int:
    skill, total = best_skill(play.scene[who], skills), play.order.command.totals.get(who)
    rolled = make_check(
        play.scene,
        who,
        skill,
        None,
        bonus=bonus,
        total=total,
        name=play.name,
        rule=rule,
        advantage=[play.name] * helped,
    )
    return rolled.test.total


@plays(d.Check)
def check(play: Play, step: d.Check, targets: Targets) -> None:
    scene, command = play.scene, play.order.command
    for who in dict.fromkeys(targets):
        # A tie in a contest changes nothing, so it goes to the one who resists.
        dc, when = step.dc, step.contest_advantage_when
        if step.passive:
            dc = max(watchers(scene, who).values(), default=None)
        elif step.contest:
            helped = bool(when) and play.holds(when, who)
            dc = _contest(play, play.me, step.contest, Rule.CHECK, step.contest_bonus, helped)
        own = who == play.me
        rolled = make_check(
            scene,
            who,
            best_skill(scene[who], step.skills),
            dc,
            total=command.totals.get(who),
            tags=frozenset({play.name.lower()}),
            name=play.name,
            advantage=["given"] * (own and command.advantage),
            disadvantage=["given"] * (own and command.disadvantage),
        )
        play.run(step.fail if rolled.success is False else step.success, (who,))


@plays(d.Escape)
def escape(play: Play, _: d.Escape, targets: Targets) -> None:
    scene, command = play.scene, play.order.command
    for who in dict.fromkeys(targets):
        effects = scene[who].effects
        holds = [e for e in effects if e.rules.way_out or e.name == "grappled"]
        if not holds and play.order.number:  # The DM says that a check will do.
            holds = [e for e in effects if e.name == "restrained"]
        if not holds:
            raise Refused(f"{scene[who].name} has nothing to escape from.", Rule.ESCAPE)
        hold = next((e for e in holds if e.conditions), holds[0])
        way = hold.rules.way_out or d.WayOut(play.order.number)
        if way.skills:
            dc = way.dc
            if dc is None and hold.source not in scene.creatures:
                raise Refused(f"Say the DC to escape being {effect_title(hold.name)}.", Rule.ESCAPE)
            if dc is None:
                holder = hold.source or who
                dc = _contest(play, holder, (way.contest,), Rule.ESCAPE, way.contest_bonus) + 1
            rolled = make_check(
                scene,
                play.me,
                best_skill(scene[play.me], way.skills),
                dc,
                total=command.totals.get(play.me),
                tags=frozenset({"escape", *hold.conditions}),
                name=play.name,
                rule=Rule.ESCAPE,
                advantage=["given"] * command.advantage,
                disadvantage=[hold.origin] * way.disadvantage + ["given"] * command.disadvantage,
            )
            if not rolled.success:
                continue
        end_effects(scene, who, hold.__eq__, Rule.ESCAPE)
