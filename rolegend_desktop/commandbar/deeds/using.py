"""Abilities, by their names or by a verb such as attacks."""

from msgspec.structs import replace

from rolegend_desktop.commandbar import repertoire, things
from rolegend_desktop.commandbar.clause import Clause, Parties
from rolegend_desktop.commandbar.deeds import blows, called, particulars, parties
from rolegend_desktop.commandbar.deeds.particulars import ATTACKING
from rolegend_desktop.commandbar.intent import Answer, Detail, Intent
from rolegend_desktop.commandbar.repertoire import Shape
from rolegend_desktop.commandbar.tagging import WORDS
from rolegend_desktop.commandbar.terms import UNKNOWN_VERB, Term, Unreadable
from rolegend_desktop.commandbar.vocabulary import SUGGESTS, WHOLE_ATTACK
from rolegend_desktop.content import spellbook
from rolegend_desktop.content.attack_lines import CALLED_ATTACK, UNARMED
from rolegend_desktop.dice import ExtremeDice
from rolegend_desktop.keystone import resolve
from rolegend_desktop.keystone.profile import profile
from rolegend_desktop.model import commands as c
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.abilities import LEGENDARY_RESISTANCE
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.offers import Offer

_VERBS = ("casts", "uses", "takes", "makes", "deals", "action", "gives")
_ALSO_ACTIONS = frozenset({"hide", "help", "intimidate"})
_INSPIRATION = "Heroic Inspiration"
_CALLED = tuple(d.walk(CALLED_ATTACK.steps))


def attack(clause: Clause) -> Intent | None:
    verb = clause.first(*ATTACKING, "hits", "misses")
    verb = verb or clause.first("critical", "tohit", "natural") or _totals_alone(clause)
    if verb is None or clause.has("casts") or _two_attackers(clause):
        return None
    actors, targets = parties.of(clause, verb, clause.first("thing"))
    actor = clause.table.creatures[actors[0]]
    for term in clause.every(*ATTACKING):
        clause.use(term, role="deed")
    if verb.sense not in ("amount", "who"):
        clause.roles[verb] = "deed"
    clause.use(*(word for word in clause.every("takes") if word.start < verb.start))
    clause.allow(*["down"] * (verb.full.lower() == "brings"))
    friendly = any(clause.table.creatures[who].in_party == actor.in_party for who in targets)
    if verb.value == UNKNOWN_VERB and (friendly or not targets):
        clause.fail(f"“{verb.full}” isn’t a name or a word that is known.", verb)
    bonus = next((term for term in clause.every("amount") if term.sign), None)
    if bonus and bonus is clause.first("amount") and bonus.number is not None:
        return _on_the_spot(clause, actors, targets, bonus)
    for term in clause.every("thing"):
        shape = particulars.shape_for(clause, actor, term)
        if shape and shape.aimed and shape.ability.on != "hits":
            clause.use(term, role="deed")
            return _use(clause, actors, targets, shape)
    shape = _usual(clause, actor)
    if shape is None:
        return _with_no_sheet(clause, actors, targets)
    return _use(clause, actors, targets, shape)


def _totals_alone(clause: Clause) -> Term | None:
    """`19 11` on a hero's turn, and `borin 19 vs ogre`."""
    amounts = clause.every("amount")
    if not amounts:
        names = clause.every("who")
        return names[1] if len(names) == len(clause.terms) == 2 and clause.opposed() else None
    if clause.has("thing") or any(term.sign or term.number is None for term in amounts[:1]):
        return None
    return (
        amounts[0]
        if called.is_a_pair(clause) or called.rolls_first(clause) or clause.opposed()
        else None
    )


def _two_attackers(clause: Clause) -> bool:
    """As in `w1 attacks aria, w2 attacks cael`, where w2 is no target."""
    verbs = clause.every(*ATTACKING, "casts")
    return any(
        verbs[0].start < name.start < verbs[-1].start for name in clause.every("who") if verbs
    )


def _usual(clause: Clause, actor: Creature) -> Shape | None:
    """Its Multiattack, else its first attack. A player's dice are for one attack."""
    card = clause.context.card
    if card and card.actors == (actor.id,) and not clause.has(*ATTACKING, "melee", "ranged"):
        chosen = repertoire.shape_of(clause.table, actor, card.ability)
        if chosen and chosen.has(d.Attack) and not chosen.has(d.Use):
            return chosen
    one = clause.has("amount", "hits", "misses", "critical", "shoots", "throws", "ranged", "melee")
    one |= clause.has("twice", "thrice") or any(t.full == "an" for t in clause.terms)
    verbs = [term.full.lower() for term in clause.terms if term.sense == "attacks"]
    one |= not all(verb.startswith(WHOLE_ATTACK) for verb in verbs)
    if not one and "multiattack" in profile(actor).abilities:
        return repertoire.shape_of(clause.table, actor, "Multiattack")
    found = repertoire.weapons(actor)
    armed = any(each.name != UNARMED for each in found)
    if not (armed or clause.has("melee")) and (
        cantrip := repertoire.attack_cantrip(clause.table, actor)
    ):
        return cantrip
    steps = {a.name: a.steps[0] for a in found if isinstance(a.steps[0], d.Attack)}
    if clause.has("shoots", "throws", "ranged"):
        found = [a for a in found if steps[a.name].reach == "ranged" or steps[a.name].either_reach]
        found.sort(key=lambda a: steps[a.name].either_reach != clause.has("throws"))
        if steps and not found and not clause.has("amount"):
            raise Refused(f"{actor.name} has no ranged attack.")
    elif clause.has("melee"):
        found = [a for a in found if steps[a.name].reach == "melee"]
    elif verbs and not all(verb.startswith(WHOLE_ATTACK[:2]) for verb in verbs):
        # Nobody stabs with a bow, or swipes with a bite.
        meant = tuple(name for name, hints in SUGGESTS.items() if verbs[0].startswith(hints))
        found.sort(key=lambda a: (steps[a.name].reach != "melee", not a.name.startswith(meant)))
    return repertoire.shape_of(clause.table, actor, found[0].name) if found else None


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
    if (own_word and not clause.has("casts")) or _two_attackers(clause):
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
    if shape.ability.on == "hits" or (not shape.ability.steps and targets):
        shape = _usual(clause, actor) or shape  # An extra, such as a smite, goes with an attack.
        if shape.ability.name != clause.spelt.get(term.start):
            return _use(clause, actors, targets, shape)
    clause.use(term, role="deed")
    clause.use(*(verb for verb in clause.every(*ATTACKING) if not verb.slack))
    clause.use(*(word for word in clause.every("to") if clause.beside(word, 1) is None))
    paid_with = [cost.counter for cost in shape.ability.costs] + [shape.ability.timing]
    clause.use(*(t for t in clause.every("thing") if things.ranked(t.words, paid_with)))
    if shape.has(d.Cast) and any(t.full.lower() in ("eats", "ate") for t in clause.terms):
        clause.fail("Type what eating it does, as in +1.", term)
    amends = all(type(step) is d.Amend for step in shape.steps)
    clause.allow(*("with", "half", "it", "damage") * amends)
    if shape.ability.timing == "reaction" and amends and not any(clause.before):
        raise Refused(f"The last action gave {actor.name} no moment for {shape.ability.name}.")
    return _use(clause, actors, targets, shape)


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
    if not clause.has("has", "gets", "gains", "gives", "to") or len(clause.every("who")) != 1:
        return None
    if term.words[-1] != "inspiration" or not clause.which(term, [_INSPIRATION]):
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
    if held is None and _INSPIRATION in clause.context.names_for(actor, term.words):
        clause.use(term)
        raise Refused(f"{actor.name} has no inspiration to spend.")
    return Intent(c.SetCondition((actor.id,), remove=held)) if held else None


def _moved(clause: Clause, actor: Creature, term: Term) -> Shape | None:
    """A spell that is moved is one that is running, and no slot is spent on it."""
    if not (clause.follows(term, "moves") or clause.has("again")):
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
    return Intent(c.AnswerOffer(offer, level=_level(clause)))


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


def _level(clause: Clause) -> int | None:
    ordinal = clause.take("ordinal")
    if ordinal:
        level = ordinal.number
    else:
        label = "level" if clause.has("level") else "slot"
        level = clause.figure(label, "the slot’s level")
    if level is not None:
        clause.allow("level", "slot", "at", "with", "to", "uses", "spend")
    return level


def _use(clause: Clause, actors: c.Targets, targets: c.Targets, shape: Shape) -> Intent:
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
    targets = parties.aimed(clause, actors, targets, shape)
    use = c.UseAbility(actors, name, targets, _level(clause))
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


def _on_the_spot(clause: Clause, actors: c.Targets, targets: c.Targets, bonus: Term) -> Intent:
    """An attack that isn't on the sheet."""
    clause.use(bonus, clause.first("tohit"))
    natural = clause.figure("natural", "the face of the d20")
    amounts = blows.typed_amounts(clause) or clause.lacks("its damage")
    clause.allow("for", "with")
    attack = _spelt_out(clause, actors, targets)
    parts = blows.tagged(blows.blow(clause, amounts), *blows.materials(clause))
    return Intent(replace(attack, bonus=bonus.signed or 0, parts=parts, natural=natural))


def _spelt_out(clause: Clause, actors: c.Targets, targets: c.Targets) -> c.MakeAttack:
    targets = targets or tuple(who for who in clause.context.selection if who not in actors)
    if not targets:
        clause.lacks_a_name()
    clause.parties = Parties(actors, targets)
    edges = {term.sense for term in clause.every("advantage", "disadvantage")}
    clause.allow("advantage", "disadvantage")
    ranged = clause.one_of("melee", "ranged") == "ranged" or clause.has("shoots", "throws")
    return c.MakeAttack(
        clause.one(actors, "that attacks").id,
        clause.one(targets, "to attack").id,
        0,
        (),
        "ranged" if ranged else "melee",
        blows.distance(clause),
        bool(clause.take("ko")),
        "advantage" in edges,
        "disadvantage" in edges,
        ac_bonus=particulars.cover(clause),
    )


def _with_no_sheet(clause: Clause, actors: c.Targets, targets: c.Targets) -> Intent:
    """A player's totals are all that an attack needs."""
    if not clause.has("amount", "misses"):
        name = clause.table.creatures[actors[0]].name
        clause.lacks(f"the totals, as in 17 to hit for 9, since {name} has no attacks")
    intent = _use(clause, actors, targets, Shape(CALLED_ATTACK, _CALLED, _CALLED))
    use = intent.action
    if isinstance(use, c.UseAbility) and not (use.amounts or "miss" in use.to_hit):
        clause.lacks("the damage, as in for 9")
    if isinstance(use, c.UseAbility) and use.naturals and use.naturals != (20,):
        raise Refused("With no attack on the sheet, type the total to hit.")
    return intent
