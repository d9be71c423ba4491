"""Which creatures the players have seen, and the numbers that settle when they first do."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count, filterfalse

from rolegend_desktop.keystone.scene import Scene
from rolegend_desktop.keystone.standing import in_sight
from rolegend_desktop.model.creature import Creature, split_number
from rolegend_desktop.model.events import AttackRolled, DamageRolled, DamageTaken, Left, Noted
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.vocabulary import MAX_NAME_LENGTH, CreatureId


def is_provisional(newcomer: Creature, name: str) -> bool:
    """Whether the app chose `name`: by numbering it, or by taking it from the stat block."""
    block = newcomer.block
    from_block = block is not None and not newcomer.id and name == block.name == newcomer.group
    return name != newcomer.name or from_block


def never_arrived(creature: Creature) -> bool:
    return creature.hidden and not (creature.seen or creature.dead)


def note_sightings(scene: Scene) -> None:
    """Run once, when a command has done everything else."""
    if scene.departed or (scene.table.numbers_gone and not scene.table.combat):
        _note_departures(scene)
    unmet = [
        c
        for c in scene.creatures.values()
        if c.provisional or not (c.seen or c.kind == "character" or c.ally)
    ]
    if not unmet:
        return
    met = _came_to_blows(scene)
    arrivals: dict[str, list[Creature]] = defaultdict(list)
    for creature in unmet:
        if not (creature.id in met or in_sight(creature, scene.table)):
            continue
        if not (creature.seen or creature.in_party):
            scene.update(creature.id, seen=True)
        # Under a disguise, its own number has still not been seen.
        if creature.provisional and not creature.alias:
            arrivals[creature.group.casefold()].append(creature)
    if arrivals:
        _settle_numbers(scene, arrivals)


def _came_to_blows(scene: Scene) -> set[CreatureId | None]:
    """Those who strike or are struck, unless the blow is secret or comes from hiding."""
    strikers: set[CreatureId | None] = set()
    struck: set[CreatureId | None] = set()
    for event in scene.events:
        if isinstance(event, AttackRolled | DamageRolled):
            strikers.add(event.creature)
        if isinstance(event, AttackRolled):
            struck.add(event.target)
        elif isinstance(event, DamageTaken):
            struck.add(event.creature)
    hidden = {who for who in strikers | struck if who in scene.creatures and scene[who].hidden}
    unnoticed = scene.secret or strikers & hidden or struck <= hidden
    return set() if unnoticed else (strikers | struck) - hidden


def _note_departures(scene: Scene) -> None:
    """For the rest of a fight, a number that players saw leave is given to nobody else."""
    gone = dict(scene.table.numbers_gone) if scene.table.combat else {}
    for event in scene.events if scene.table.combat else ():
        was = scene.table.creatures.get(event.creature or "") if isinstance(event, Left) else None
        if was and was.seen and not was.provisional:
            group, number = _place(was.name)
            gone[group] = max(number, gone.get(group, 0))
    if gone != scene.table.numbers_gone:
        scene.update_table(numbers_gone=gone)


def _place(name: str) -> tuple[str, int]:
    """A plain Goblin is the first."""
    group, number = split_number(name)
    return group.casefold(), number or 1


def _settle_numbers(scene: Scene, arrivals: dict[str, list[Creature]]) -> None:
    loose: dict[str, dict[int, Creature]] = defaultdict(dict)
    known: dict[str, set[int]] = defaultdict(set)
    reserved: dict[str, set[int]] = defaultdict(set)
    for creature in scene.creatures.values():
        group, number = _place(creature.name)
        seen = creature.seen or in_sight(creature, scene.table)
        if creature.provisional:
            loose[group][number] = creature
        elif seen and not creature.alias:
            known[group].add(number)
        elif creature.name != creature.group:
            reserved[group].add(number)
        if seen and creature.alias:
            group, number = _place(creature.alias)
            known[group].add(number)
    for group, arriving in arrivals.items():
        first = min(_place(creature.name)[1] for creature in arriving)
        floor = max(
            [scene.table.numbers_gone.get(group, 0), *(n for n in known[group] if n < first)]
        )
        taken = known[group] | reserved[group]
        _swap(scene, arriving, loose[group], filterfalse(taken.__contains__, count(floor + 1)))


def _swap(
    scene: Scene, arriving: Sequence[Creature], loose: dict[int, Creature], free: Iterator[int]
) -> None:
    """Arrivals take the free numbers from the top row down. Whoever had those takes theirs."""
    names = {}
    for creature, number in zip(arriving, free, strict=False):
        numbered = f"{creature.group[: MAX_NAME_LENGTH - len(str(number)) - 1]} {number}"
        names[creature.id] = loose[number].name if number in loose else numbered
        scene.update(creature.id, provisional=False)
    wanted = set(names.values())
    displaced = [c.id for _, c in sorted(loose.items()) if c.name in wanted and c.id not in names]
    vacated = (creature.name for creature in arriving if creature.name not in wanted)
    for who, name in (names | dict(zip(displaced, vacated, strict=False))).items():
        if name != (old := scene[who].name):
            scene.update(who, name=name)
            text = f"was {old}: numbers follow the order in which players see them"
            scene.report(Noted(Rule.BOOKKEEPING, who, text))
