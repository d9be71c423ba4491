"""Abilities, by their names or by a verb such as attacks."""

from msgspec.structs import replace

from rolegend_desktop.commandbar import repertoire, things
from rolegend_desktop.commandbar.clause import Clause, Parties
from rolegend_desktop.commandbar.deeds import blows, called, parties, saving
from rolegend_desktop.commandbar.intent import Answer, Detail, Intent
from rolegend_desktop.commandbar.repertoire import Shape
from rolegend_desktop.commandbar.tagging import WORDS
from rolegend_desktop.commandbar.terms import MAX_CHOICES, UNKNOWN_VERB, Either, Term, Unreadable
from rolegend_desktop.commandbar.vocabulary import NATURAL_ATTACKS, SUGGESTS, WHOLE_ATTACK
from rolegend_desktop.content import spellbook
from rolegend_desktop.content.attack_lines import CALLED_ATTACK, UNARMED
from rolegend_desktop.dice import ExtremeDice
from rolegend_desktop.keystone import resolve
from rolegend_desktop.keystone.profile import profile
from rolegend_desktop.model import commands as c
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.abilities import LEGENDARY_RESISTANCE, spell_slots_name
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.folding import ability_key
from rolegend_desktop.model.offers import Offer
from rolegend_desktop.model.vocabulary import COVER

_ATTACKING = ("attacks", "shoots", "throws")
_VERBS = ("casts", "uses", "takes", "makes", "deals", "action", "gives")
_ALSO_ACTIONS = frozenset({"hide", "help", "intimidate"})
_INSPIRATION = "Heroic Inspiration"
_MOST_TIMES = 20
_CALLED = tuple(d.walk(CALLED_ATTACK.steps))


def attack(clause: Clause) -> Intent | None:
    verb = clause.first(*_ATTACKING, "hits", "misses")
    verb = verb or clause.first("critical", "tohit", "natural") or _totals_alone(clause)
    if verb is None or clause.has("casts") or _two_attackers(clause):
        return None
    actors, targets = parties.of(clause, verb, clause.first("thing"))
    actor = clause.table.creatures[actors[0]]
    for term in clause.every(*_ATTACKING):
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
        shape = _shape(clause, actor, term)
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
    verbs = clause.every(*_ATTACKING, "casts")
    return any(
        verbs[0].start < name.start < verbs[-1].start for name in clause.every("who") if verbs
    )


def _usual(clause: Clause, actor: Creature) -> Shape | None:
    """Its Multiattack, else its first attack. A player's dice are for one attack."""
    card = clause.context.card
    if card and card.actors == (actor.id,) and not clause.has(*_ATTACKING, "melee", "ranged"):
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
    shape = _moved(clause, actor, term) or _shape(clause, actor, term)
    if shape is None:
        return _lacking(clause, actor, term, targets)
    if shape.ability.on == "hits" or (not shape.ability.steps and targets):
        shape = _usual(clause, actor) or shape  # An extra, such as a smite, goes with an attack.
        if shape.ability.name != clause.spelt.get(term.start):
            return _use(clause, actors, targets, shape)
    clause.use(term, role="deed")
    clause.use(*(verb for verb in clause.every(*_ATTACKING) if not verb.slack))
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
    others = [term for term in clause.every("thing")[1:] if _shape(clause, actor, term)]
    shape = _shape(clause, actor, first) if others else None
    if (
        others
        and not (shape and shape.aimed)
        and things.ranked(first.words, (n.name for n in actor.counters))
    ):
        return others[0]  # Channel Divinity: Sacred Weapon.
    for term in others if shape else ():
        means = _shape(clause, actor, term)
        if means and things.ranked(first.words, means.options):
            return term  # Dashes with Cunning Action.
    if shape is None or shape.aimed or shape.ability.timing not in ("free", "trait"):
        return first
    shapes = ((term, _shape(clause, actor, term)) for term in others)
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


def _shape(clause: Clause, actor: Creature, term: Term) -> Shape | None:
    found = clause.context.names_for(actor, term.words)
    if not found and actor.block and things.best(term.words, NATURAL_ATTACKS)[1]:
        found = [each.name for each in repertoire.weapons(actor)]
        found = found if len(found) == 1 else []
    shapes = [
        s for name in found[:MAX_CHOICES] if (s := repertoire.shape_of(clause.table, actor, name))
    ]
    shapes = [shape for shape in shapes if shape.ability.steps] or shapes
    if len(shapes) > 1:
        raise Either("Which?", term.start, term.end, [shape.ability.name for shape in shapes])
    if shapes:
        clause.spelt[term.start] = shapes[0].ability.name
    return shapes[0] if shapes else None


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
    shape = _shape(clause, actor, term) if clause.table.replay else None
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
    advice = ": its sheet has no spellcasting" if spell else ""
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
    if not targets and clause.before.actors == actors and _harms(shape):
        foes = (
            w for w in clause.before.targets if clause.table.creatures[w].in_party != actor.in_party
        )
        targets = tuple(dict.fromkeys(foes))  # The troll claws Will, then bites.
    if not targets and shape.ability.on and (offer := _on_offer(clause, actor, name)):
        targets = (offer.target,) if offer.target else ()
    targets = parties.aimed(clause, actors, targets, shape)
    use = c.UseAbility(actors, name, targets, _level(clause))
    _as_on_the_sheet(clause, actor, shape)
    running = shape.ability in profile(actor).granted
    if clause.take("again") and (running or any(a.name == name for a in profile(actor).granted)):
        use = replace(use, again=True)
    elif use.level is None and not clause.has("casts") and (running or shape.has(d.Cast)):
        use = replace(use, again=any(each.name == name for each in profile(actor).granted))
    use = _with_things(clause, actor, shape, _with_circumstances(clause, shape, use))
    use = _with_numbers(clause, actor, shape, use)
    if use.amounts and (tags := blows.materials(clause)):
        use = replace(use, amounts=tuple(blows.tagged(each or (), *tags) for each in use.amounts))
    clause.allow("with", "makes", "uses", "action", *["legendary"] * _is_legendary(shape))
    clause.parties = Parties(actors, targets or actors)
    if not targets and (shape.needs_a_target or _harms(shape)) and (use.again or not shape.lingers):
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


def _as_on_the_sheet(clause: Clause, actor: Creature, shape: Shape) -> None:
    """Takes the words that only repeat what the ability says, and doubts any that differ."""
    if clause.take("moves"):
        clause.figure("feet", "how far", -1)
        clause.allow("up", "back", "off", "inside", "moves")
    clause.allow(*["keeps"] * shape.ability.name.startswith("Hold "))
    # Said twice, as in "blasts it with Eldritch Blast".
    again = (
        term for term in clause.every("thing") if things.ranked(term.words, [shape.ability.name])
    )
    clause.use(*(term for term in again if shape.ability.steps and not shape.has(d.Use)))
    if shape.ability.name == "Ready":
        clause.allow("thing", "casts", "cause")
    if shape.has(d.Concentrate):
        clause.allow("concentrate")
    if not (save := shape.first_save):
        return
    score = next((t for t in clause.every("score") if t.value in save.abilities), None)
    label = clause.first("dc")
    dc = clause.beside_number(label, 1, -1) if label else None
    if score and not label:
        near = clause.beside(score, 1, ("save", "saves"))
        several = any(len(term.who) > 1 for term, role in clause.roles.items() if role == "target")
        bare = near and clause.follows(near, "score") and len(clause.every("amount")) > 1
        dc = near if near and near.number and (several or bare or near.number == save.dc) else None
    clause.use(score, label, dc)
    if dc and dc.number != save.dc:
        question = f"{actor.name}’s {shape.ability.name} is DC {save.dc}."
        raise Either(question, dc.start, dc.end, [str(save.dc)])
    if clause.has("on_save") or (clause.has("for") and clause.has("save")):
        clause.allow("on_save", *["half"] * (save.half and clause.has("half")))
    if (score or dc) and not clause.has("fails", "passes"):
        words = (t for t in clause.every("save", "saves") if not clause.follows(t, "who"))
        clause.use(*[word for word in words if not clause.beside_number(word, 1) or dc])


def _harms(shape: Shape) -> bool:
    return any(isinstance(step, d.Attack | d.Damage) for step in shape.aimed)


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


def _with_circumstances(clause: Clause, shape: Shape, use: c.UseAbility) -> c.UseAbility:
    facts = [term for term in clause.free if term.sense.startswith("fact:")]
    clause.use(*facts)
    given = tuple(term.sense.removeprefix("fact:") for term in facts)
    use = replace(use, given=given, overrule=bool(clause.take("anyway")))
    if not shape.has(d.Attack, d.Check, d.Escape):
        return use
    edges = {term.sense for term in clause.every("advantage", "disadvantage")}
    clause.allow("advantage", "disadvantage", *["at"] * bool(edges))
    clause.use(*(t for t in clause.every("cause") if clause.follows(t, *edges)))
    reach, near = clause.one_of("melee", "ranged"), blows.distance(clause)
    thrown = reach == "ranged" or clause.has("throws", "shoots")
    either = any(isinstance(step, d.Attack) and step.either_reach for step in shape.steps)
    return replace(
        use,
        within_5_ft=False if near is None and thrown and either else near,
        advantage="advantage" in edges,
        disadvantage="disadvantage" in edges,
        knock_out=bool(clause.take("ko")),
        ac_bonus=_cover(clause),
    )


def _cover(clause: Clause) -> int:
    clause.allow(*["they", "it", "inside"] * clause.has("cover", "more_cover"))
    if clause.take("more_cover"):
        return COVER["three-quarters"]
    word = clause.take("cover")
    number = clause.beside_number(word, 1) if word else None
    if number and (number.number or 0) <= COVER["three-quarters"]:
        clause.use(number)
        return number.number or 0
    return COVER["half"] if word else 0


def _with_things(clause: Clause, actor: Creature, shape: Shape, use: c.UseAbility) -> c.UseAbility:
    """Its options, its extras, and the target's response."""
    options = {ability_key(name): name for name in shape.options}
    for term in clause.every("type", "condition", "score", "skill"):
        after_amount = clause.follows(term, "amount")
        applies = shape.imposes(term.value) and not clause.follows(term, ",", "is", "gets")
        if term.value in options:
            use = replace(use, choice=(*use.choice, options[term.value]))
        if not after_amount and (
            term.value in options or (applies and not clause.follows(term, "and"))
        ):
            clause.use(term)
    line = next((each for each in actor.attacks if each.name == use.ability), None)
    listed = [extra.when for extra in line.extras] if line else []
    armed = any(isinstance(step, d.Use) and step.weapon for step in shape.steps)
    parts = [each.name for each in actor.attacks] if armed else shape.parts
    for term in clause.every("thing"):
        if option := clause.which(term, shape.options):
            use = replace(use, choice=(*use.choice, option))
            clause.allow("to")
        elif being := clause.which(term, _beings(clause, shape, term)):
            use = replace(use, choice=(*use.choice, being))
            clause.allow("to")
        elif part := clause.which(term, parts):
            use = replace(use, choice=(*use.choice, part))
        elif extra := clause.which(term, listed):
            use = replace(use, extras=(*use.extras, extra))
        elif shape.has(d.Escape) and clause.which(term, ["Grapple", "Web"]):
            clause.allow("from")
        elif shape.has(d.Attack):
            use = _with_extra(clause, actor, term, use)
    return use


def _beings(clause: Clause, shape: Shape, term: Term) -> list[str]:
    if not shape.has(d.Transform, d.Summon):
        return []
    return things.beings(clause.table.options.edition).find(term.words)[1]


def _with_extra(clause: Clause, actor: Creature, term: Term, use: c.UseAbility) -> c.UseAbility:
    if term.words == ("shield",) and len(use.targets) == 1:
        clause.use(term)
        return replace(use, responses={use.targets[0]: "Shield"})
    shape = _shape(clause, actor, term)
    if shape is None:
        return use
    extra = shape.ability
    if not extra.steps:  # It applies by itself, so naming it says that it qualifies.
        facts = [fact for fact in repertoire.facts_in(extra.always) if fact not in use.given]
        use = replace(use, given=(*use.given, *dict.fromkeys(facts)))
    elif extra.on == "hits" or (extra.timing == "free" and not shape.aimed):
        use = replace(use, extras=(*use.extras, extra.name))
    elif extra.on and shape.is_one_attack and not (use.extras or use.choice):  # Cleave.
        use = replace(use, ability=extra.name)
    else:
        return use
    clause.use(term)
    if shape.has(d.Damage) or not extra.steps:
        clause.extras[term] = shape.damage_type
    amounts = clause.every("amount")
    if amounts and amounts[-1].start < term.start and clause.follows(term, "and") and extra.steps:
        clause.fail("That comes after the damage.", term)  # So it is a clause of its own.
    return use


def _with_numbers(clause: Clause, actor: Creature, shape: Shape, use: c.UseAbility) -> c.UseAbility:
    clause.allow("once")
    times = 2 if clause.take("twice") else 3 if clause.take("thrice") else None
    count = clause.first("amount")
    after = clause.terms[clause.terms.index(count) + 1 :][:1] if count else []
    counts = count and any(_is_counted(clause, count, term) for term in after)
    if (
        count
        and (counts or (clause.follows(count, "makes") and clause.has(*_ATTACKING)))
        and not times
    ):
        times = count.number
        clause.use(count)
    times = times or clause.figure("times", "how many times") or 1
    if shape.has(d.Save, d.Check, d.Escape) and use.targets:
        found = saving.results(clause, use.targets)
        clause.allow(*["they", "it"] * (bool(found.totals) and len(use.targets) == 1))
        _own_total(clause, shape, use, found)
        failed = dict.fromkeys(use.targets, False) if found.listed else {}
        use = replace(use, totals=found.totals, saved=failed | found.saved)
        if found.saved or found.totals:
            clause.allow("half", "save", "saves", "takes")
    if shape.takes_a_number and (number := clause.number()):
        clause.allow("for", "hp", "points", "heal")
        use = replace(use, choice=(*use.choice, str(number.number)))
    elif shape.has(d.Attack):
        bare = not clause.has("hits", "critical", "thing", *_ATTACKING)
        use = called.attack_rolls(clause, use, bare_is_to_hit=bare and not clause.has("tohit"))
        beams = shape.has(d.Repeat) and (use.to_hit or use.naturals)
        several = shape.has(d.Repeat, d.Use) and len(use.actors) == 1
        # A smite that is declared alone says that the blow has landed.
        on_a_hit = (repertoire.shape_of(clause.table, actor, extra) for extra in use.extras)
        landed = not clause.has(*_ATTACKING) and any(s and s.ability.on == "hits" for s in on_a_hit)
        if landed and not (use.to_hit or use.naturals or use.advantage or use.disadvantage):
            use = replace(use, to_hit=("hit",))
        use = replace(use, only_called=several and bool(use.amounts or beams))
    elif shape.has(d.Damage, d.Heal, d.TempHp, d.Pool):
        _doubt_a_level(clause, actor, shape, use)
        use = replace(use, amounts=tuple(called.hits_of(clause, shape.has(d.Heal, d.TempHp))))
        clause.allow(
            "hits",
            *["hp"] * shape.has(d.Pool),
            *["heal", "regain", "back", "gains"] * shape.has(d.Heal),
        )
        clause.allow(*["temp", "gains"] * shape.has(d.TempHp))
    elif shape.has(d.Check, d.Escape) and not shape.needs_a_target and len(use.actors) == 1:
        clause.use(*(t for t in clause.every("skill") if _rolls(shape, t.value)))
        clause.allow("check", "roll", "rolled")
        total = clause.total()
        use = use if total is None else replace(use, totals={use.actors[0]: total})
    if use.amounts and len(set(use.targets)) == 1:  # And he gets 9.
        clause.allow(*["they"] * (clause.has("takes", "gets") and shape.has(d.Heal)))
    if clause.has("roll") and shape.has(d.Damage):
        clause.allow("roll", "damage")
    if use.amounts and not use.targets and _harms(shape):
        clause.finish()
        clause.lacks_a_name()
    if len(use.actors) > 1 and (use.amounts or any(type(each) is int for each in use.to_hit)):
        raise Refused("One total is one creature’s. Name whose it is.")
    if len(use.actors) > 1 and use.to_hit:
        use = replace(use, to_hit=use.to_hit * len(use.actors))
    return _repeated(clause, shape, use, times)


def _is_counted(clause: Clause, count: Term, term: Term) -> bool:
    """As in three hits, two blasts, or 3 attacks on dara. But "15 hits" is a total."""
    if count.full.isalpha():
        return term.sense in ("hits", "attacks", "thing", "shots") and term.full.endswith("s")
    aimed = any(each.marker == "to" for each in clause.terms)
    plural = term.sense in ("attacks", "thing") and term.full.endswith("s")
    return aimed and plural and (count.number or 9) < 5


def _own_total(clause: Clause, shape: Shape, use: c.UseAbility, found: saving.Results) -> None:
    """As in ghoul claws tom, con save 14."""
    word, save = clause.first("save", "saves", "roll", "rolled"), shape.first_save
    if not (word and save) or len(set(use.targets)) > 1 or found.totals:
        return
    total = clause.beside(word, 1, ("with",))
    theirs = word.sense in ("save", "saves") or clause.follows(word, "they", "it")
    if not (total and total.number is not None and theirs) or clause.has("dc"):
        return
    if (after := clause.beside(total, 1)) and after.sense in ("damage", "type"):
        return
    found.totals[use.targets[0]] = total.number
    clause.use(word, total)
    clause.allow("they", "it")


def _rolls(shape: Shape, skill: str) -> bool:
    if shape.has(d.Escape):
        return skill in ("athletics", "acrobatics")
    return any(isinstance(step, d.Check) and skill in step.skills for step in shape.steps)


def _repeated(clause: Clause, shape: Shape, use: c.UseAbility, times: int) -> c.UseAbility:
    """Keystone makes a plain attack once for each target listed."""
    called_for = max(len(use.to_hit), len(use.amounts), 1) if len(use.actors) == 1 else 1
    if times > 1 and use.amounts and called_for != times:
        raise Refused("Give a total for each hit, as in for 8 and 11.")
    if shape.is_one_attack and len(use.targets) > 1 and len(use.actors) == 1:
        if use.amounts and called_for != len(use.targets):
            raise Refused("An attack has one target. Give a total for each.")
        return replace(use, to_hit=use.to_hit * len(use.targets)) if called_for == 1 else use
    count = max(times, called_for)
    beams = any(isinstance(step, d.Repeat) and step.times == times for step in shape.steps)
    if beams and len(use.to_hit) == 1:
        return replace(use, to_hit=use.to_hit * times)
    if count == 1 or beams or (times == 1 and shape.has(d.Repeat, d.Use)):
        return use
    if not (shape.is_one_attack and len(use.actors) == 1 and count <= _MOST_TIMES):
        raise Refused(f"Type {use.ability} once for each time that it is used.")
    to_hit = use.to_hit * count if len(use.to_hit) == 1 else use.to_hit
    return replace(use, targets=use.targets * count, to_hit=to_hit)


def _doubt_a_level(clause: Clause, actor: Creature, shape: Shape, use: c.UseAbility) -> None:
    term = clause.first("amount")
    if term is None or use.level or term.number is None or clause.follows(term, "for"):
        return
    own = spellbook.spell_level(use.ability, clause.table.options.edition)
    after = clause.beside(term, 1)
    if after and after.sense in ("type", "damage", "hp", "heal"):
        return
    if own and own <= term.number and actor.counter(spell_slots_name(term.number)):
        clause.allow("at")
        clause.either("The slot, or the total?", term, f"level {term.full}", f"for {term.full}")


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
        ac_bonus=_cover(clause),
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
