"""Who is at the table: joining, editing and leaving."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from rolegend_desktop.keystone.aid import roll_amount
from rolegend_desktop.keystone.corrections import correct, set_max_hp
from rolegend_desktop.keystone.durations import hand_over
from rolegend_desktop.keystone.effects import FATAL_EXHAUSTION, set_exhaustion
from rolegend_desktop.keystone.endings import (
    drop_dues,
    end_concentration,
    end_effects,
    end_named,
    succumb,
)
from rolegend_desktop.keystone.forms import edits_the_form, true_form
from rolegend_desktop.keystone.initiative import roll_missing, seat
from rolegend_desktop.keystone.profile import profile
from rolegend_desktop.keystone.questions import maximum
from rolegend_desktop.keystone.scene import Scene
from rolegend_desktop.keystone.sheets import check_sheet, clean_name, completed
from rolegend_desktop.keystone.sighting import is_provisional, never_arrived
from rolegend_desktop.keystone.status import fit_to_maximum, go_down, kill
from rolegend_desktop.keystone.turns import anyone_alive, close_fight, pass_turn
from rolegend_desktop.model.abilities import Part
from rolegend_desktop.model.commands import (
    AddCreatures,
    Correct,
    Duplicate,
    EditCreature,
    EndCombat,
    Remove,
    SetExhaustion,
    SetHidden,
    SetMaxHp,
)
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.effects import EffectDue, RechargeDue
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.events import Joined, Left, Noted
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.vocabulary import (
    FEATURES,
    MAX_CREATURES,
    MAX_NAME_LENGTH,
    CreatureId,
    Status,
)

# What play has done to a creature, as against what its sheet says.
_FIELD_WORDS = {"ac": "AC", "has": "choices", "name": "", "derived": ""}
UNTOUCHED = {
    "status": Status.UP, "successes": 0, "failures": 0, "wakes_in": None, "effects": (),
    "exhaustion": 0, "concentrating": None, "due": (), "spent": (), "temp_hp": 0,
    "used_this_round": (), "drained": 0, "initiative": None, "falls": 0,
    "concentrating_until": None, "concentrating_secretly": False, "seen": False,
    "provisional": False, "died_of": None, "temp_hp_during": "", "form": None,
}  # fmt: skip


def _numbered(scene: Scene, newcomers: Sequence[Creature]) -> list[str]:
    """A name for each, unlike any other at the table."""
    taken = {creature.name.casefold() for creature in scene.creatures.values()}
    highest: Counter[str] = Counter()

    def note(creature: Creature) -> None:
        group = creature.group.casefold()
        highest[group] = max(highest[group], int(creature.name[len(creature.group) :] or 1))

    for creature in scene.creatures.values():
        note(creature)
    repeats = Counter(creature.name.casefold() for creature in newcomers)
    names = []
    for creature in newcomers:
        name, key, group = creature.name, creature.name.casefold(), creature.group.casefold()
        clashes = repeats[key] > 1 or key in taken or (key == group and group in highest)
        while clashes:
            highest[group] += 1
            number = f" {highest[group]}"
            name = creature.group[: MAX_NAME_LENGTH - len(number)] + number
            clashes = name.casefold() in taken
        if name == creature.name:
            note(creature)
        taken.add(name.casefold())
        names.append(name)
    return names


def _free_id(scene: Scene, wanted: CreatureId) -> CreatureId:
    while not wanted or wanted in scene.creatures:
        wanted = f"c{scene.table.next_id}"
        scene.update_table(next_id=scene.table.next_id + 1)
    return wanted


def _admit(scene: Scene, creature: Creature, name: str, roll_hp: bool) -> CreatureId:
    who = _free_id(scene, creature.id)
    # An effect that is tied to somebody at another table can't come along.
    effects = tuple(
        replace(effect, counted_on=None, source=None)
        for effect in creature.effects
        if not (effect.caster or effect.until)
    )
    scene.put(replace(creature, id=who, name=name, effects=effects, concentrating_until=None))
    scene.update(who, seen=False, provisional=is_provisional(creature, name))
    if roll_hp and creature.block and creature.block.hit_dice:
        rolled = roll_amount(scene, Part(roll=creature.block.hit_dice), Rule.BOOKKEEPING, who)
        scene.update(who, max_hp=max(1, rolled), hp=max(1, rolled))
    fit_to_maximum(scene, who)
    rule = Rule.JOIN_OR_LEAVE if scene.table.combat else Rule.BOOKKEEPING
    scene.report(Joined(rule, who, scene[who].hp))
    if creature.exhaustion == FATAL_EXHAUSTION and not scene[who].dead:
        kill(scene, who, Rule.EXHAUSTION_DEATH)
    if scene[who].hp and scene[who].status is not Status.UP:
        scene.update(who, status=Status.UP, successes=0, failures=0, wakes_in=None, died_of=None)
    elif not scene[who].hp and scene[who].status is Status.UP:
        if creature.death_saves:
            go_down(scene, who, Status.DYING)
        else:
            kill(scene, who, Rule.MONSTER_DEATH)
    return who


def add_creatures(scene: Scene, command: AddCreatures) -> None:
    if not command.creatures:
        raise Refused("There is nobody to add.")
    if len(scene.creatures) + len(command.creatures) > MAX_CREATURES:
        raise Refused(f"A table holds at most {MAX_CREATURES:,} creatures.")
    newcomers = [replace(c, name=clean_name(c.name, "A creature")) for c in command.creatures]
    newcomers = [completed(creature, scene.options.edition) for creature in newcomers]
    for creature in newcomers:
        check_sheet(creature)
        if creature.max_hp < 1 and not creature.dead:
            raise Refused(f"{creature.name} needs a hit point maximum of at least 1.")
    joined = [
        _admit(scene, creature, name, command.roll_hp)
        for creature, name in zip(newcomers, _numbered(scene, newcomers), strict=True)
    ]
    if scene.table.combat:
        roll_missing(scene, joined, grouped=True)
        seat(scene, joined)


def duplicate(scene: Scene, command: Duplicate) -> None:
    """Copies arrive unhurt."""
    copies = tuple(
        replace(
            original,
            id="",
            hp=original.max_hp,
            counters=tuple(replace(counter, used=0) for counter in original.counters),
            **UNTOUCHED,
        )
        for original in (true_form(scene[who]) for who in scene.chosen(command.targets))
    )
    add_creatures(scene, AddCreatures(copies))


def edit_creature(scene: Scene, command: EditCreature) -> None:
    sheet = completed(command.creature, scene.options.edition)
    old, who = scene[sheet.id], sheet.id
    name = clean_name(sheet.name, "A creature")
    check_sheet(sheet)
    if old.form and edits_the_form(old, sheet):
        raise Refused(f"{old.name} is in another form. End {old.form.during} first.", Rule.FORM)
    if any(c.name.casefold() == name.casefold() and c is not old for c in scene.creatures.values()):
        raise Refused(f"There is already a {name} at the table.")
    state = {field: getattr(old, field) for field in (*UNTOUCHED, "hp", "max_hp")}
    state["spent"] = tuple(f for f in sheet.spent if f in sheet.features or f not in FEATURES)
    new = scene.put(replace(sheet, name=name, **state))
    scene.report(Noted(Rule.BOOKKEEPING, who, _edits(old, new)))
    scene.update(who, provisional=old.provisional and name == old.name)

    recharging = {c.name for c in new.counters if c.refill == "recharge" and c.used}
    drop_dues(scene, who, lambda d: isinstance(d, RechargeDue) and d.counter not in recharging)
    immune = new.condition_immunities
    end_named(scene, who, immune, Rule.CONDITION_IMMUNITY)
    rules = {effect.name for effect in profile(new).effects}
    drop_dues(scene, who, lambda due: isinstance(due, EffectDue) and due.effect not in rules)
    if sheet.max_hp != old.max_hp:
        set_max_hp(scene, SetMaxHp(who, sheet.max_hp))
    if sheet.exhaustion != old.exhaustion and not scene[who].dead:
        set_exhaustion(scene, SetExhaustion(who, sheet.exhaustion))
    if sheet.hp != old.hp:
        correct(scene, Correct(who, hp=min(sheet.hp, maximum(scene[who], scene.options))))
    if scene[who].status is Status.DYING and not new.death_saves:
        kill(scene, who, Rule.MONSTER_DEATH)
    if sheet.temp_hp != old.temp_hp and not scene[who].dead:
        correct(scene, Correct(who, temp_hp=sheet.temp_hp))
    if scene[who].incapacitated and not scene[who].dead:
        succumb(scene, who)


def _edits(old: Creature, new: Creature) -> str:
    fields = [f for f in old.__struct_fields__ if getattr(old, f) != getattr(new, f)]
    words = (_FIELD_WORDS.get(field, field.replace("_", " ")) for field in fields)
    listed = ", ".join(filter(None, words))
    verb = f"is the new name of {old.name}" if "name" in fields else "is edited"
    return f"{verb} ({listed})" if listed else verb


def set_hidden(scene: Scene, command: SetHidden) -> None:
    for who in scene.chosen(command.targets):
        scene.update(who, hidden=command.hidden)
        text = "is hidden from players" if command.hidden else "is shown to players"
        scene.report(Noted(Rule.BOOKKEEPING, who, text))


def remove(scene: Scene, command: Remove) -> None:
    targets = scene.chosen(command.targets)
    rule = Rule.JOIN_OR_LEAVE if scene.table.combat else Rule.BOOKKEEPING
    for who in targets:
        scene.report(Left(rule, who))
        end_concentration(scene, who)
        scene.fire_from("source_dies", who)
    leaving = {who for who in targets if who in scene.creatures}
    if scene.table.combat:
        _leave_fight(scene, leaving)
    for who in [who for who in scene.bearers if who not in leaving]:
        end_effects(scene, who, lambda e: bool(e.until and e.until.creature in leaving), rule)
    for who in leaving:
        drop_dues(scene, who, lambda _: True)
        scene.remove(who)
    kept = tuple(o for o in scene.table.offers if leaving.isdisjoint((o.creature, o.target)))
    scene.update_table(offers=kept)


def _leave_fight(scene: Scene, leaving: set[CreatureId]) -> None:
    if scene.fight().turn in leaving:
        if not anyone_alive(scene, leaving):
            close_fight(scene)
            return
        pass_turn(scene, leaving)
    combat = scene.fight()
    staying = tuple(who for who in combat.order if who not in leaving)
    heirs, heir = {}, staying[0]
    for who in reversed(combat.order):
        if who in leaving:
            heirs[who] = heir
        else:
            heir = who
    hand_over(scene, heirs)
    scene.update_table(combat=replace(combat, order=staying))


def end_combat(scene: Scene, command: EndCombat) -> None:
    close_fight(scene)
    foes = tuple(c.id for c in scene.creatures.values() if not (c.in_party or never_arrived(c)))
    if command.clear_foes and foes:
        remove(scene, Remove(foes))
