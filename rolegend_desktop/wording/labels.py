"""The short name of an action, for Undo and Redo."""

from collections.abc import Sequence

from rolegend_desktop.model import commands as c
from rolegend_desktop.model import events as e
from rolegend_desktop.model.action import Outcome
from rolegend_desktop.model.effects import effect_title
from rolegend_desktop.model.folding import fold
from rolegend_desktop.model.vocabulary import CreatureId
from rolegend_desktop.wording.phrases import duration_text, skill_title

_PHRASES: dict[type[c.Command], str] = {
    c.AddCreatures: "Add {}",
    c.Concentrate: "{}’s concentration",
    c.ConcentrationSave: "{}’s Concentration save",
    c.Correct: "Correct {}",
    c.DeathSave: "{}’s death save",
    c.Duplicate: "Duplicate {}",
    c.EditCreature: "Edit {}",
    c.EndCombat: "End the fight",
    c.GiveTempHp: "Temporary hit points for {}",
    c.Heal: "Heal {}",
    c.Move: "Move {}",
    c.Remove: "Remove {}",
    c.Rename: "Rename the campaign",
    c.Revive: "Revive {}",
    c.RollOutDying: "Death saves of the dying",
    c.SavingThrow: "Saving throw of {}",
    c.SetExhaustion: "{}’s Exhaustion",
    c.SetInitiative: "Initiative of {}",
    c.LevelUp: "Level up {}",
    c.ChangeLoot: "Loot",
    c.KeepNote: "Note",
    c.Settle: "All that was due",
    c.SetMaxHp: "{}’s hit point maximum",
    c.SetOptions: "Change the table rules",
    c.SpendHitDie: "{} spends a Hit Die",
    c.Stabilize: "Stabilise {}",
    c.StartCombat: "Start the fight",
}


def _names(outcome: Outcome, creatures: Sequence[CreatureId]) -> str:
    if len(creatures) > 2:
        return f"{len(creatures)} creatures"
    return " and ".join((outcome.cast.get(w) or outcome.table.creatures[w]).name for w in creatures)


def _subjects(command: c.AnyCommand, outcome: Outcome) -> Sequence[CreatureId]:
    if isinstance(command, c.AddCreatures):
        return [ev.creature for ev in outcome.events if isinstance(ev, e.Joined) and ev.creature]
    if isinstance(command, c.EditCreature):
        return [command.creature.id]
    target = getattr(command, "target", None)
    return [target] if target else list(dict.fromkeys(getattr(command, "targets", None) or ()))


def label(command: c.AnyCommand, outcome: Outcome) -> str:
    who = _names(outcome, _subjects(command, outcome))
    events = outcome.events
    match command:
        case c.Batch():
            return command.label
        case c.UseAbility():
            used = (ev.name for ev in events if isinstance(ev, e.AbilityUsed | e.AttackRolled))
            name = next((n for n in used if fold(n) == fold(command.ability)), command.ability)
            return f"{_names(outcome, command.actors)}: {name}{f' on {who}' if who else ''}"
        case c.AnswerOffer(offer=offer):
            if command.use and not command.decline:
                return label(command.use, outcome)
            name = offer.ability or f"{offer.kind} action"
            return f"{_names(outcome, [offer.creature])}: {'no ' * command.decline}{name}"
        case c.MakeCheck():
            return f"{skill_title(command.skill.lower() or command.ability or '')} check of {who}"
        case c.PlaceEncounter():
            return f"Add {command.encounter.name or 'the encounter'}"
        case c.AwardXp():
            first, *others = (ev for ev in events if isinstance(ev, e.XpAwarded))
            return f"Award {first.amount:,} XP{' each' if others else f' to {who}' * bool(who)}"
        case c.CallWave():
            return "Call off the wave" if command.cancel else "Call the wave"
        case c.ShareLoot():
            return f"Loot for {who}" if len(command.targets) == 1 else "Split the coins"
        case c.Surprise():
            return f"Surprise {who}"
        case c.SetLair():
            return "Into the lair" if command.inside else "Out of the lair"
        case c.Damage():
            rolled = next(event for event in events if isinstance(event, e.DamageRolled))
            kind = command.parts[0].type if len(command.parts) == 1 else None
            amount = f"{rolled.total} {kind or 'damage'}"
            return f"{command.name} on {who}" if command.name else f"{amount} to {who}"
        case c.MakeAttack():
            hit = any(isinstance(event, e.AttackRolled) and event.hit for event in events)
            return f"{_names(outcome, [command.attacker])} {'hits' if hit else 'misses'} {who}"
        case c.SetCondition():
            name = effect_title(command.add or command.remove or "")
            return f"{name} on {who}" if command.add else f"End {name} on {who}"
        case c.AnswerDue():
            dying = any(isinstance(event, e.DeathSaveRolled) for event in events)
            saves = any(isinstance(event, e.SaveRolled) for event in events)
            return f"{who}’s {'death save' if dying else 'save' if saves else 'due roll'}"
        case c.Correct(dead=True):
            return f"Kill {who}"
        case c.Stabilize(by="medicine"):
            return f"Medicine for {who}"
        case c.Spend():
            return f"{who}’s {command.counter}"
        case c.Rest():
            return f"{command.length.capitalize()} rest"
        case c.PassTime():
            return f"Wait {duration_text(command.minutes)}"
        case c.NextTurn():
            return f"Turn to {outcome.table.acting.name if outcome.table.acting else ''}"
        case c.SetHidden():
            return f"{'Hide' if command.hidden else 'Show'} {who}"
        case c.RollDice():
            return f"Roll {command.name or command.notation}"
        case c.KeepEncounter():
            return f"{'Save' if command.encounter else 'Delete'} {command.name}".strip()
        case c.SetPicture():
            return f"Portrait of {who}" if command.targets else "Keep a portrait"
        case c.KeepRoll():
            return f"{'Save' if command.notation else 'Delete'} {command.name}"
    return _PHRASES[type(command)].format(who)
