"""The command for an ability, once it is known who uses which."""

from msgspec.structs import replace

from rolegend_desktop.commandbar.clause import Clause, Parties
from rolegend_desktop.commandbar.deeds import blows, particulars, parties
from rolegend_desktop.commandbar.intent import Answer, Detail, Intent
from rolegend_desktop.commandbar.repertoire import Shape
from rolegend_desktop.commandbar.terms import Unreadable
from rolegend_desktop.content import spellbook
from rolegend_desktop.keystone.profile import profile
from rolegend_desktop.model import commands as c
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.abilities import LEGENDARY_RESISTANCE
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.offers import Offer


def slot_level(clause: Clause) -> int | None:
    ordinal = clause.take("ordinal")
    if ordinal:
        level = ordinal.number
    else:
        label = "level" if clause.has("level") else "slot"
        level = clause.figure(label, "the slot’s level")
    if level is not None:
        clause.allow("level", "slot", "at", "with", "to", "uses", "spend")
    return level


def perform(clause: Clause, actors: c.Targets, targets: c.Targets, shape: Shape) -> Intent:
    actor, name = clause.table.creatures[actors[0]], shape.ability.name
    if not targets and shape.needs_a_target and not clause.before.actors:
        card = clause.context.card
        aimed = clause.context.selection or (card.targets if card and card.actors == actors else ())
        targets = tuple(who for who in aimed if who not in actors)
    if not targets and clause.before.actors == actors and particulars.harms(shape):
        foes = (
            w for w in clause.before.targets if clause.table.creatures[w].in_party != actor.in_party
        )
        targets = tuple(dict.fromkeys(foes))  # The troll claws Will, then bites.
    if not targets and shape.ability.on and (offer := _on_offer(clause, actor, name)):
        targets = (offer.target,) if offer.target else ()
    if not targets and shape.needs_a_target and name.endswith(" Undead"):  # Its name says whom.
        foes = (each.id for each in clause.table.creatures.values() if not each.dead)
        targets = tuple(w for w in foes if clause.table.creatures[w].type.startswith("undead"))
    targets = parties.aimed(clause, actors, targets, shape)
    use = c.UseAbility(actors, name, targets, slot_level(clause))
    if use.level and not (
        shape.has(d.Cast) or shape.takes_a_number or _may_take_a_slot(clause, shape)
    ):
        raise Unreadable(f"{name} has no level.", clause.start, clause.end)
    particulars.as_on_the_sheet(clause, actor, shape)
    running = shape.ability in profile(actor).granted
    if clause.take("again") and (running or any(a.name == name for a in profile(actor).granted)):
        use = replace(use, again=True)
    elif use.level is None and not clause.has("casts") and (running or shape.has(d.Cast)):
        use = replace(use, again=any(each.name == name for each in profile(actor).granted))
    use = particulars.with_things(
        clause, actor, shape, particulars.with_circumstances(clause, shape, use)
    )
    use = particulars.with_numbers(clause, actor, shape, use)
    if use.amounts and (tags := blows.materials(clause)):
        use = replace(use, amounts=tuple(blows.tagged(each or (), *tags) for each in use.amounts))
    clause.allow("with", "makes", "uses", "action", *["legendary"] * _is_legendary(shape))
    clause.parties = Parties(actors, targets or actors)
    if (
        not targets
        and (shape.needs_a_target or particulars.harms(shape))
        and (use.again or not shape.lingers)
    ):
        clause.finish()
        clause.lacks_a_name()
    if (
        targets
        and targets != actors
        and not shape.aimed
        and not shape.has(d.Remind, d.Describe, d.Escape)
    ):
        raise Unreadable(f"{name} takes no target.", clause.start, clause.end)
    if shape.has(d.Escape):
        use = replace(use, targets=())
    return _as_intent(clause, shape, use)


def _may_take_a_slot(clause: Clause, shape: Shape) -> bool:
    """Itself, or an extra that is named with it."""
    spell = spellbook.spell_level(shape.ability.name, clause.table.options.edition) is not None
    return spell or shape.ability.on == "hits" or bool(clause.first("thing"))


def _on_offer(clause: Clause, actor: Creature, name: str) -> Offer | None:
    return next(
        (o for o in clause.table.offers if (o.creature, o.ability) == (actor.id, name)), None
    )


def _is_legendary(shape: Shape) -> bool:
    return shape.ability.timing == "legendary" or shape.ability.name == LEGENDARY_RESISTANCE


def _as_intent(clause: Clause, shape: Shape, use: c.UseAbility) -> Intent:
    ability, first = shape.ability, next(iter(shape.ability.steps), None)
    for offer in clause.table.offers:
        if (offer.creature,) == use.actors and offer.kind == ability.timing != "reaction":
            return Intent(c.AnswerOffer(offer, use=use))
    unsure = isinstance(first, d.Attack) and first.either_reach and use.within_5_ft is None
    if not unsure or use.to_hit or clause.has("melee", "ko"):
        return Intent(use)
    answers = [
        Answer("melee", "In melee", use),
        Answer("ranged", "At range", replace(use, within_5_ft=False)),
    ]
    return Intent(use, details=[Detail("In melee, or at range?", answers)])
