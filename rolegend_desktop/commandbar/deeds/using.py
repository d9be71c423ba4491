"""Abilities, by their names."""

from rolegend_desktop.commandbar import repertoire, things
from rolegend_desktop.commandbar.clause import Clause
from rolegend_desktop.commandbar.deeds import attacking, blows, particulars, parties, performing
from rolegend_desktop.commandbar.deeds.particulars import ATTACKING
from rolegend_desktop.commandbar.intent import Intent
from rolegend_desktop.commandbar.repertoire import Shape
from rolegend_desktop.commandbar.terms import Term
from rolegend_desktop.commandbar.words import WORDS
from rolegend_desktop.content import spellbook
from rolegend_desktop.dice import ExtremeDice
from rolegend_desktop.keystone import resolve
from rolegend_desktop.keystone.profile import profile
from rolegend_desktop.model import commands as c
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.offers import Offer

_VERBS = ("casts", "uses", "takes", "makes", "deals", "action", "gives")
_ALSO_ACTIONS = frozenset(
    {
        "hide",
        "help",
        "intimidate",
        "commands",
        "cure",
        "marks",
        "beam",
        "beams",
        "darts",
        "missiles",
        "rays",
    }
)
_INSPIRATION = "Heroic Inspiration"


def ability(clause: Clause) -> Intent | None:
    term = clause.first("thing")
    if term is None:
        if clause.has("casts"):
            clause.verb("casts")
            clause.whom(needed=False)
            clause.lacks("the spell")
        return None
    # A word of the bar's own, such as heal, is a spell only if it is cast.
    own_word = len(term.words) == 1 and term.words[0] in WORDS - _ALSO_ACTIONS
    own_word &= not (clause.has("casts") or _is_moved(clause, term))
    if own_word or attacking.two_attackers(clause):
        return None
    if gift := _inspiration(clause, term):
        return gift
    passive = clause.follows(term, "is", "gets") and not term.words[-1].endswith("ing")
    if clause.has("has") and not clause.has("cover", "more_cover", "advantage", "disadvantage"):
        return None
    if passive and not clause.names("by", "from"):
        return None
    actors, targets = parties.of(clause, term, term)
    actor = clause.table.creatures[actors[0]]
    for verb in clause.every(*_VERBS):
        clause.use(verb, role="deed")
    if answer := _response(clause, actor, term, targets):
        return answer
    term = _leading(clause, actor, term)
    if spent := _inspiration_spent(clause, actor, term, targets):
        return spent
    shape = _moved(clause, actor, term) or particulars.shape_for(clause, actor, term)
    if shape is None:
        return _lacking(clause, actor, term, targets)
    others = {clause.table.creatures[who].group: clause.table.creatures[who] for who in actors[1:]}
    for other in others.values():
        if repertoire.shape_of(clause.table, other, shape.ability.name) is None:
            clause.fail(f"{other.name} has no {shape.ability.name}.", term)
    alone = _is_alone(clause, term, shape)
    beside_one = not shape.ability.steps or (shape.ability.timing == "free" and not shape.aimed)
    foes = any(clause.table.creatures[who].in_party != actor.in_party for who in targets)
    beside_one &= bool(targets) and (
        not shape.ability.steps or (foes and "Attack" in shape.ability.name)
    )
    if (
        clause.follows(term, "inside", "who")
        and clause.has("inside")
        and shape.is_one_attack
        and shape.imposes("restrained")
        and targets
    ):
        clause.use(term, role="deed")  # Whoever is in the spider's web is past being shot at.
        return Intent(c.SetCondition(targets, "restrained", source=actor.id))
    if any(word.full.lower() == "got" and clause.follows(word, "thing") for word in clause.terms):
        clause.doubt = "Roll for it? If it has worked, add all fail." * (not clause.has("amount"))
    if "Potion" in shape.ability.name and clause.has("gives", "gets") and not clause.has("amount"):
        awake = all(clause.table.creatures[who].hp for who in targets or actors)
        clause.doubt = "Is it drunk now?" * awake
    if not alone and (shape.ability.on == "hits" or beside_one):
        # An extra, such as a smite, goes with an attack.
        shape = attacking.usual(clause, actor) or shape
        if shape.ability.name != clause.spelt.get(term.start):
            return performing.perform(clause, actors, targets, shape)
    clause.use(term, role="deed")
    clause.use(*(verb for verb in clause.every(*ATTACKING) if not verb.slack))
    clause.allow(*["harms"] * particulars.harms(shape))
    clause.use(*(word for word in clause.every("to") if clause.beside(word, 1) is None))
    paid_with = [cost.counter for cost in shape.ability.costs] + [shape.ability.timing]
    _take_its_cost(clause, term, paid_with)
    if shape.has(d.Cast) and any(t.full.lower() in ("eats", "ate") for t in clause.terms):
        clause.fail("Type what eating it does, as in +1.", term)
    amends = all(type(step) is d.Amend for step in shape.steps)
    clause.allow(*("with", "half", "it", "damage") * amends)
    if shape.halves and clause.has("amount") and not (targets or any(clause.before)):
        return _halved(clause, actor, shape)
    if shape.ability.timing == "reaction" and amends and not any(clause.before):
        raise Refused(f"The last action gave {actor.name} no moment for {shape.ability.name}.")
    return performing.perform(clause, actors, targets, shape)


def _take_its_cost(clause: Clause, ability: Term, paid_with: list[str]) -> None:
    """As in spends 1 ki for patient defense."""
    for term in (each for each in clause.every("thing") if things.ranked(each.words, paid_with)):
        count = clause.beside_number(term, -1)
        clause.use(term, count if count and count.number == 1 else None)
        clause.allow("spend", "points")
    place = clause.terms.index(ability)
    if place and (before := clause.terms[place - 1]).sense in ("for", "on", "from"):
        paid = clause.has("spend") or (before.sense == "from" and clause.has("gives"))
        clause.use(before if paid else None)


def _halved(clause: Clause, actor: Creature, shape: Shape) -> Intent:
    """A blow that is first heard of with the Reaction that halves it."""
    parts = blows.blow(clause, blows.typed_amounts(clause))
    if clause.terms[-1].sense != "thing" and clause.has("takes", "for") and not clause.has("half"):
        clause.doubt = "Is that the damage before it is halved?"
    clause.allow("on", "for", "against")
    return Intent(blows.halved_by(shape.ability.name, c.Damage((actor.id,), parts)))


def _is_alone(clause: Clause, extra: Term, shape: Shape) -> bool:
    """A smite that is all that is said follows a hit whose damage is dealt already."""
    if shape.ability.on != "hits" or not shape.has(d.Damage, d.Save):
        return False
    if clause.take("alone"):
        return True
    said = clause.has(*ATTACKING, "hits", "critical", "advantage", "disadvantage", "tohit")
    said |= len(clause.every("thing")) > 1 or any(clause.before)
    amounts = [term for term in clause.every("amount") if not clause.follows(term, "dc", "level")]
    said |= bool(amounts[1:]) or any("+" in term.value for term in amounts)
    said |= any(term.value != shape.damage_type for term in clause.every("type"))
    if said or not extra.words[-1].endswith("s") or clause.has("ordinal", "level"):
        return not said
    if not amounts:
        question = "With the weapon’s damage, or alone?"
        clause.either(question, extra, f"hits with {shape.ability.name}", shape.ability.name)
    return False


def _leading(clause: Clause, actor: Creature, first: Term) -> Term:
    """In `borin reckless greataxe ogre` it is the weapon that is used."""
    others = [
        term for term in clause.every("thing")[1:] if particulars.shape_for(clause, actor, term)
    ]
    shape = particulars.shape_for(clause, actor, first) if others else None
    if (
        others
        and not (shape and shape.aimed)
        and things.ranked(first.words, (n.name for n in actor.counters))
    ):
        return others[0]  # Channel Divinity: Sacred Weapon.
    for term in others if shape else ():
        means = particulars.shape_for(clause, actor, term)
        if means and things.ranked(first.words, means.options):
            return term  # Dashes with Cunning Action.
    if shape is None or shape.aimed or shape.ability.timing not in ("free", "trait"):
        return first
    shapes = ((term, particulars.shape_for(clause, actor, term)) for term in others)
    return next((term for term, each in shapes if each and each.is_one_attack), first)


def _inspiration(clause: Clause, term: Term) -> Intent | None:
    """It is the DM who gives it, and no creature."""
    given = clause.has("has", "gets", "gains", "gives", "to")
    given |= len(clause.terms) == 2 and not clause.context.owners(("bardic",))
    if not given or len(clause.every("who")) != 1:
        return None
    if term.words[-1] not in ("inspiration", "insp") or not clause.which(term, [_INSPIRATION]):
        return None
    clause.use(term, clause.first("gains", "gives"), role="deed")
    targets = clause.whom()
    return Intent(c.UseAbility(targets[:1], _INSPIRATION, targets))


def _inspiration_spent(
    clause: Clause, actor: Creature, term: Term, targets: c.Targets
) -> Intent | None:
    if targets or term.words[-1] != "inspiration" or not clause.has("uses", "spend"):
        return None
    clause.verb("spend")
    held = clause.which(term, (effect.name for effect in actor.effects))
    own = clause.context.names_for(actor, term.words)
    if held is None and (_INSPIRATION in own or not own):
        clause.use(term)
        raise Refused(f"{actor.name} has no inspiration to spend.")
    return Intent(c.SetCondition((actor.id,), remove=held)) if held else None


def _is_moved(clause: Clause, term: Term) -> bool:
    before = [
        each.sense for each in clause.terms if each.start < term.start and each.sense != "own"
    ]
    return before[-1:] == ["moves"]


def _moved(clause: Clause, actor: Creature, term: Term) -> Shape | None:
    """A spell that is moved is one that is running, and no slot is spent on it."""
    if not (_is_moved(clause, term) or clause.has("again")):
        return None
    found = things.best(term.words, (each.name for each in profile(actor).granted))[1]
    if not found and clause.follows(term, "moves"):
        clause.fail(f"{actor.name} has no such spell running that can be moved.", term)
    return repertoire.shape_of(clause.table, actor, found[0]) if len(found) == 1 else None


def _response(clause: Clause, actor: Creature, term: Term, targets: c.Targets) -> Intent | None:
    """What would change the last action, which is then played again with it."""
    offers = [o for o in clause.table.offers if o.creature == actor.id and o.kind == "response"]
    fit, offered = things.best(term.words, (offer.ability for offer in offers))
    own = clause.context.names_for(actor, term.words)
    if offered and fit <= things.best(term.words, own or offered)[0]:
        offer = next(offer for offer in offers if offer.ability == offered[0])
    elif late := _unlisted_response(clause, actor, term):
        offer = late
    else:
        return None
    if targets and targets not in ((offer.target,), (actor.id,)):
        return None
    clause.use(term, role="deed")
    clause.spelt[term.start] = offer.ability
    clause.allow("with", "half", "it", "damage", "attacks")
    return Intent(c.AnswerOffer(offer, level=performing.slot_level(clause)))


def _unlisted_response(clause: Clause, actor: Creature, term: Term) -> Offer | None:
    """One that its sheet didn't offer, if the last action had a moment for it."""
    shape = particulars.shape_for(clause, actor, term) if clause.table.replay else None
    if shape is None or shape.ability.on is None:
        return None
    offer = Offer("response", actor.id, shape.ability.name)
    try:
        resolve(clause.table, c.AnswerOffer(offer), ExtremeDice(True))
    except Refused:
        return None
    return offer


def _lacking(clause: Clause, actor: Creature, term: Term, targets: c.Targets) -> Intent | None:
    """It has no such ability. With a player's total, a healing spell needs none."""
    if things.best(term.words, (counter.name for counter in actor.counters))[1]:
        return None
    found = things.spells().find(term.words)[1] or clause.context.things.find(term.words)[1]
    name = found[0] if len(found) == 1 else clause.text[term.start : term.end]
    spell = spellbook.spell(name, clause.table.options.edition, things.ANY_CASTER)
    heals = bool(spell and spell.steps and type(spell.steps[0]) is d.Heal)
    clause.use(term, role="deed")
    if (heals or "potion" in term.words) and (amount := clause.take("amount")):
        clause.allow("for", "heal", "hp", "regain")
        part = clause.part(amount)
        targets = targets or (clause.whom() if heals else (actor.id,))
        return Intent(c.Heal(targets, part.amount, part.roll, name if heals else "Potion"))
    casts = any(isinstance(step, d.Cast) for each in actor.abilities for step in each.steps)
    advice = ": its sheet has no spellcasting" if spell and not casts else ""
    clause.fail(f"{actor.name} has no {name}{advice}. Type what it does instead.", term)
