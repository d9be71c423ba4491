"""Where a click in a stat block leads."""

from dataclasses import replace

from rolegend_desktop.campaign.attack_commands import attack_command
from rolegend_desktop.content.limits import SpellUse
from rolegend_desktop.content.prose import ForcedSave, Harm, Healing, PlainRoll
from rolegend_desktop.content.uses import Use, on_failure, uses_of
from rolegend_desktop.model.abilities import Attack, parts_text
from rolegend_desktop.model.commands import Damage, MakeAttack, RollDice, Spend, Targets
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.draft import Draft
from rolegend_desktop.ui.session.statblock.block_html import Link


def _targets(desk: Desk, creature: Creature) -> Targets:
    return tuple(who for who in desk.selection if who != creature.id)


def follow(desk: Desk, creature: Creature, link: Link) -> None:
    if isinstance(link, Use):
        use_on(desk, creature, link, _targets(desk, creature))
    elif isinstance(link, str):
        desk.select([creature.id])
        desk.open("saves", link)
    else:
        desk.perform(link)


def use_on(
    desk: Desk, creature: Creature, use: Use, targets: Targets, after_hit: bool = False
) -> None:
    (name, what, spends), who = use, creature.id
    match what:
        case Attack():
            desk.open("attack", who, what, spends)
        case ForcedSave(save, parts) if not parts:
            desk.select(targets)
            failure = on_failure(what, who, desk.table.combat is not None)
            desk.open("saves", save.ability, save.dc, name, spends, failure)
        case ForcedSave() | Harm():
            draft = Draft(
                "damage", parts_text(what.parts), targets, name=name, attacker=who, first=spends
            )
            if isinstance(what, ForcedSave):
                failure = on_failure(what, who, desk.table.combat is not None)
                draft = replace(draft, save=what.save, on_failure=failure, awaits_total=after_hit)
            desk.open("damage", draft)
        case Healing(roll, temporary):
            draft = Draft(
                "temp" if temporary else "heal", roll, targets or (who,), name=name, first=spends
            )
            desk.open("damage", draft)
        case PlainRoll(notation):
            desk.perform(RollDice(notation, name), secret=creature.hidden)
        case SpellUse():
            desk.open("bestiary", "Spells").spells.prepare(creature, what, spends)


def use_counter(desk: Desk, creature: Creature, counter: str) -> None:
    """Take the action that the counter counts, if it has something to roll; else just spend one."""
    entries = creature.block.entries if creature.block else ()
    uses = (use for entry in entries for *_, use in uses_of(creature, entry))
    own = next((use for use in uses if use.name == counter and use.spends), None)
    follow(desk, creature, own or Spend(creature.id, counter))


def likely_command(desk: Desk, creature: Creature, link: Link) -> Damage | MakeAttack | None:
    """What the link would do to the selected targets, for working out its chances."""
    targets = _targets(desk, creature)
    if not targets or not isinstance(link, Use):
        return None
    match link.what:
        case Attack(parts=parts) as attack if parts:
            return attack_command(creature.id, attack, targets[-1])
        case ForcedSave(save, parts) if parts:
            return Damage(targets, parts, save=save, attacker=creature.id, name=link.name)
        case Harm(parts):
            return Damage(targets, parts, attacker=creature.id, name=link.name)
    return None
