"""The one way into the rules."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from rolegend_desktop.dice import Dice, KeptDice
from rolegend_desktop.keystone import (
    abilities,
    aid,
    answers,
    campaign_wide,
    checks,
    concentration,
    corrections,
    counters,
    damage,
    death_saves,
    dues,
    effects,
    initiative,
    loot,
    pictures,
    replays,
    rests,
    rewards,
    roster,
    sighting,
    steps,  # noqa: F401
    triggers,
    turns,
    waves,
)
from rolegend_desktop.keystone.play import Aim
from rolegend_desktop.keystone.scene import Scene
from rolegend_desktop.model import commands as c
from rolegend_desktop.model.action import Outcome
from rolegend_desktop.model.errors import Refused, TextError
from rolegend_desktop.model.events import Noted, TakenBack
from rolegend_desktop.model.offers import Response
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.table import Replay, Table

# After anything else, a fight is under way and new initiative no longer moves the turn.
_STILL_OPENING = (
    c.StartCombat,
    c.SetInitiative,
    c.Move,
    c.RollDice,
    c.SetHidden,
    c.SetLair,
    c.Surprise,
    c.Batch,
)


def resolve(table: Table, command: c.AnyCommand, dice: Dice, secret: bool = False) -> Outcome:
    if (
        isinstance(command, c.AnswerOffer)
        and command.offer.kind == "response"
        and not command.decline
    ):
        return _respond(table, command, dice)
    return _play(Scene(table, dice, triggers.react, secret), command)


def _play(
    scene: Scene,
    command: c.AnyCommand,
    responses: tuple[Response, ...] = (),
    earlier: Replay | None = None,
) -> Outcome:
    changes_nothing = c.changes_nothing(command)
    if scene.table.replay and not changes_nothing:
        kept = tuple(offer for offer in scene.table.offers if offer.kind != "response")
        scene.update_table(offers=kept, replay=None)
    before = scene.table
    scene.responses += responses
    try:
        apply(scene, command)
    except TextError as error:
        raise Refused(str(error)) from error
    sighting.note_sightings(scene)
    if not changes_nothing and replays.can_be_answered(scene, command):
        replays.keep_replay(scene, before, command, responses, earlier)
    return scene.outcome()


def _respond(table: Table, answer: c.AnswerOffer, dice: Dice) -> Outcome:
    offer, replay = answer.offer, table.replay
    if replay is None or offer.creature not in table.creatures:
        raise Refused(answers.GONE, Rule.RESPONSE)
    before, command = replays.wound_back(table, replay)
    if offer not in table.offers and isinstance(command, c.Damage) and not command.attack:
        command = replace(command, attack="melee")  # To respond to it is to say that it was a hit.
    scene = Scene(before, KeptDice(replay.rolls, dice), triggers.react, replay.secret)
    scene.report(TakenBack(Rule.RESPONSE, offer.creature, offer.ability))
    response = Response(offer.creature, offer.ability, offer.skip, answer.level, late=True)
    outcome = _play(scene, command, (*replay.responses, response), replay)
    if response in scene.responses:
        raise Refused(f"{scene[offer.creature].name} can’t use {offer.ability} so.", Rule.COSTS)
    return outcome


def apply(scene: Scene, command: c.AnyCommand) -> None:
    _RULES[type(command)](scene, command)
    while scene.leaving and (leaving := tuple(filter(scene.creatures.__contains__, scene.leaving))):
        scene.leaving = ()
        roster.remove(scene, c.Remove(leaving))
    combat = scene.table.combat
    if combat and combat.opening and not isinstance(command, _STILL_OPENING):
        scene.update_table(combat=replace(combat, opening=False))


def _start_combat(scene: Scene, command: c.StartCombat) -> None:
    rewards.forget_awards(scene)
    initiative.start_combat(scene, command)


def _end_combat(scene: Scene, command: c.EndCombat) -> None:
    for creature in scene.creatures.values():
        if creature.down or creature.knocked_out:
            rewards.note_defeat(scene, creature)
    roster.end_combat(scene, command)
    waves.keep_latecomers(scene)


def _batch(scene: Scene, batch: c.Batch) -> None:
    # Where the commands alone would not say what was done, the label does.
    if batch.homebrew or all(isinstance(command, c.Spend) for command in batch.commands):
        scene.report(Noted(Rule.BOOKKEEPING, None, batch.label))
    aim = Aim(scene, (batch.target,)) if batch.target else None
    for place, command in enumerate(batch.commands):
        # The first is always tried, so that a dead target is refused with the reason.
        if aim is None or aim.next() or not place:
            apply(scene, command)


_RULES: dict[type[c.Command], Callable[[Scene, Any], None]] = {
    c.AddCreatures: roster.add_creatures,
    c.AnswerDue: dues.answer_due,
    c.AnswerOffer: answers.answer_offer,
    c.AwardXp: rewards.award_xp,
    c.CallWave: waves.call_wave,
    c.ChangeLoot: loot.change_loot,
    c.ShareLoot: loot.share_loot,
    c.LevelUp: rewards.level_up,
    c.KeepNote: campaign_wide.keep_note,
    c.PlaceEncounter: waves.place_encounter,
    c.Batch: _batch,
    c.Concentrate: concentration.concentrate,
    c.ConcentrationSave: concentration.concentration_save,
    c.Correct: corrections.correct,
    c.Damage: damage.deal_damage,
    c.DeathSave: death_saves.death_save,
    c.Duplicate: roster.duplicate,
    c.EditCreature: roster.edit_creature,
    c.EndCombat: _end_combat,
    c.GiveTempHp: aid.give_temp_hp,
    c.Heal: aid.heal,
    c.KeepEncounter: campaign_wide.keep_encounter,
    c.SetPicture: pictures.set_picture,
    c.KeepRoll: campaign_wide.keep_roll,
    c.MakeAttack: abilities.make_attack,
    c.MakeCheck: checks.check,
    c.Move: initiative.move,
    c.NextTurn: turns.next_turn,
    c.PassTime: rests.pass_time,
    c.Remove: roster.remove,
    c.Rename: campaign_wide.rename,
    c.Rest: rests.rest,
    c.Revive: aid.revive,
    c.RollDice: campaign_wide.roll_dice,
    c.RollOutDying: death_saves.roll_out_dying,
    c.SavingThrow: effects.saving_throw,
    c.SetCondition: effects.set_condition,
    c.SetExhaustion: effects.set_exhaustion,
    c.SetHidden: roster.set_hidden,
    c.SetInitiative: initiative.set_initiative,
    c.SetMaxHp: corrections.set_max_hp,
    c.SetOptions: campaign_wide.set_options,
    c.Settle: dues.settle,
    c.Surprise: initiative.surprise,
    c.SetLair: counters.set_lair,
    c.UseAbility: abilities.use_ability,
    c.Spend: counters.spend,
    c.SpendHitDie: rests.spend_hit_die,
    c.Stabilize: aid.stabilize,
    c.StartCombat: _start_combat,
}
