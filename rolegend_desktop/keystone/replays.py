"""A response comes after the action that it changes, which is wound back and played again.

That way nothing ever waits for an answer, and no half-played action has to be stored.
"""

import msgspec
from msgspec.structs import replace

from rolegend_desktop.keystone.scene import Scene
from rolegend_desktop.model.commands import AnyCommand, Damage
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.events import AbilityUsed, AttackRolled
from rolegend_desktop.model.offers import Response
from rolegend_desktop.model.table import Replay, Table


def can_be_answered(scene: Scene, command: AnyCommand) -> bool:
    """Whether a response is on offer, or a player might have one that no sheet lists."""
    if any(offer.kind == "response" for offer in scene.table.offers):
        return True
    if isinstance(command, Damage):
        struck = list(command.targets) if len(command.targets) == 1 and not command.save else []
    else:
        struck = [e.target for e in scene.events if isinstance(e, AttackRolled) and e.hit]
    if any(who in scene.creatures and scene[who].kind == "character" for who in struck):
        return True
    return any(isinstance(event, AbilityUsed) and event.spell for event in scene.events)


def keep_replay(
    scene: Scene,
    before: Table,
    command: AnyCommand,
    responses: tuple[Response, ...],
    earlier: Replay | None,
) -> None:
    rolls = [(key, roll.dice) for key, roll in scene.thrown if roll.dice]
    if earlier:  # A countered Fireball throws no dice, but has its own again if that is countered.
        thrown = {key for key, _ in rolls}
        rolls += [each for each in earlier.rolls if each[0] not in thrown]
    changed = {
        who: _slim(old, scene.creatures.get(who))
        for who, old in before.creatures.items()
        if scene.creatures.get(who) is not old
    }
    replay = Replay(
        msgspec.json.encode(command).decode(),
        replace(
            before,
            creatures=changed,
            encounters=(),
            saved_rolls=(),
            notes={},
            pictures={},
            replay=None,
        ),
        tuple(who for who in scene.creatures if who not in before.creatures),
        tuple(rolls),
        responses,
        scene.secret,
    )
    scene.update_table(replay=replay)


def _slim(old: Creature, new: Creature | None) -> Creature:
    same = new and (old.block, old.abilities) == (new.block, new.abilities)
    return replace(old, block=None, abilities=()) if same else old


def wound_back(table: Table, replay: Replay) -> tuple[Table, AnyCommand]:
    creatures = {who: c for who, c in table.creatures.items() if who not in replay.joined}
    for who, old in replay.before.creatures.items():
        now = creatures.get(who)
        slim = now and not (old.block or old.abilities)
        creatures[who] = (
            replace(old, block=now.block, abilities=now.abilities) if now and slim else old
        )
    before = replace(
        replay.before,
        creatures=creatures,
        encounters=table.encounters,
        saved_rolls=table.saved_rolls,
        notes=table.notes,
        pictures=table.pictures,
    )
    command: AnyCommand = msgspec.json.decode(replay.command, type=AnyCommand)
    return before, command
