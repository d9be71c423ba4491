"""Initiative: rolling it, typing it, and each creature's place in the order."""

from collections.abc import Hashable, Sequence

from msgspec.structs import replace

from rolegend_desktop.content.named_effects import SURPRISED
from rolegend_desktop.keystone.d20 import Plan, plan_test, roll_test
from rolegend_desktop.keystone.effects import add_effect
from rolegend_desktop.keystone.offers import lapse_all
from rolegend_desktop.keystone.scene import Scene, signed_in_range
from rolegend_desktop.keystone.turns import check_anyone_alive, give_turn
from rolegend_desktop.model.commands import Move, SetInitiative, StartCombat, Surprise
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.effects import Effect, Until
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.events import CombatStarted, InitiativeSet, Noted
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.vocabulary import CreatureId

_TAGS = frozenset({"initiative", "dex"})


def _rank(creature: Creature) -> tuple[bool, int, int]:
    """Sorts first to last. Sorting is stable, so full ties keep the table's order."""
    return creature.initiative is None, -(creature.initiative or 0), -creature.initiative_bonus


def _plan(scene: Scene, creature: Creature) -> Plan:
    return plan_test(scene, creature, "check", creature.initiative_bonus, _TAGS)


def _give(scene: Scene, who: CreatureId, total: int, rule: Rule = Rule.INITIATIVE) -> None:
    scene.update(who, initiative=signed_in_range(total, "Initiative"))
    scene.report(InitiativeSet(rule, who, total))


def _roll(scene: Scene, who: CreatureId) -> int:
    test = roll_test(scene, _plan(scene, scene[who]))
    scene.update(who, initiative=test.total)
    if scene.watched:
        scene.report(InitiativeSet(Rule.INITIATIVE, who, test.total, test))
    scene.fire("checks", who, None, _TAGS)
    return test.total


def roll_missing(scene: Scene, creatures: Sequence[CreatureId], grouped: bool) -> None:
    shared: dict[Hashable, int] = {}
    for who in creatures:
        creature = scene[who]
        if creature.dead or creature.initiative is not None:
            continue
        alike = grouped and creature.kind == "monster"
        group = (creature.group, replace(_plan(scene, creature), key=())) if alike else who
        if group in shared:
            _give(scene, who, shared[group], Rule.GROUP_INITIATIVE)
        else:
            shared[group] = _roll(scene, who)


def start_combat(scene: Scene, command: StartCombat) -> None:
    if scene.table.combat:
        raise Refused("A fight is already on. End it first.", Rule.NEXT_TURN)
    check_anyone_alive(scene)
    scene.report(CombatStarted(Rule.INITIATIVE, None))
    for creature in [c for c in scene.creatures.values() if c.falls]:
        scene.update(creature.id, falls=int(creature.down))
    for who, total in command.initiative.items():
        _give(scene, who, total)
    roll_missing(scene, list(scene.creatures), command.grouped)
    lapse_all(scene)
    for who in list(scene.creatures):
        scene.fire("fight_starts", who)
    opening_offers = scene.table.offers
    _open(scene, tuple(c.id for c in sorted(scene.creatures.values(), key=_rank)))
    for offer in opening_offers:
        scene.offer(offer)


def surprise(scene: Scene, command: Surprise) -> None:
    edition, combat = scene.options.edition, scene.table.combat
    if combat and (edition == "2024" or combat.round > 1):
        raise Refused("Mark who is surprised before Initiative is rolled.", Rule.SURPRISE)
    for who in scene.living(command.targets):
        begun = bool(combat and combat.turn == who)
        effect = Effect("Surprised", SURPRISED[edition], secret=scene.secret)
        add_effect(scene, who, replace(effect, until=Until(who, "end"), last_turn_begun=begun))


def _open(scene: Scene, order: tuple[CreatureId, ...]) -> None:
    lapse_all(scene)
    give_turn(scene, order, 1, 0)
    # Once the first turn has set something off, handing it to another would do so twice.
    first = scene[scene.fight().turn]
    quiet = not (first.due or first.down or first.dead)
    scene.update_table(combat=replace(scene.fight(), opening=quiet))


def _reorder(scene: Scene, order: list[CreatureId], late_call: bool) -> None:
    combat = scene.fight()
    first = next((who for who in order if not scene[who].dead), combat.turn)
    if late_call and combat.opening and first != combat.turn:
        _open(scene, tuple(order))
    else:
        scene.update_table(combat=replace(combat, order=tuple(order)))


def seat(scene: Scene, creatures: Sequence[CreatureId], late_call: bool = False) -> None:
    """Put them into the order by their initiative. Ties that the DM has settled stay settled."""
    placing = set(creatures)
    waiting = sorted(creatures, key=lambda who: _rank(scene[who]))[::-1]
    order = []
    for who in scene.fight().order:
        if who not in placing:
            while waiting and _rank(scene[waiting[-1]]) < _rank(scene[who]):
                order.append(waiting.pop())
            order.append(who)
    _reorder(scene, order + waiting[::-1], late_call)


def set_initiative(scene: Scene, command: SetInitiative) -> None:
    targets = scene.chosen(command.targets)
    if command.total is None:
        total = _roll(scene, targets[0])
        for who in targets[1:]:
            _give(scene, who, total, Rule.GROUP_INITIATIVE)
    else:
        for who in targets:
            _give(scene, who, command.total)
    if scene.table.combat:
        seat(scene, targets, late_call=True)


def move(scene: Scene, command: Move) -> None:
    scene.chosen(command.targets)
    if command.before:
        scene.chosen([command.before])
    combat = scene.table.combat
    above, moved, below = command.parted(combat.order if combat else tuple(scene.creatures))
    for who in moved:
        scene.report(Noted(Rule.TIES if combat else Rule.BOOKKEEPING, who, "moves in the order"))
    if not combat:
        scene.creatures = {who: scene[who] for who in above + moved + below}
        return
    # Totals follow the move, so that the column still reads from high to low.
    ceiling = scene[above[-1]].initiative if above else None
    floor = scene[below[0]].initiative if below else None
    for who in moved:
        total = scene[who].initiative
        if floor is not None and (total is None or total < floor):
            _give(scene, who, floor, Rule.TIES)
        elif ceiling is not None and total is not None and total > ceiling:
            _give(scene, who, ceiling, Rule.TIES)
    _reorder(scene, [*above, *moved, *below], late_call=True)
