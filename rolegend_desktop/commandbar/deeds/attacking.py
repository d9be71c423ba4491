"""An attack that is said by its verb, or by its totals alone."""

from msgspec.structs import replace

from rolegend_desktop.commandbar import repertoire
from rolegend_desktop.commandbar.clause import Clause, Parties
from rolegend_desktop.commandbar.deeds import blows, called, particulars, parties, performing
from rolegend_desktop.commandbar.deeds.particulars import ATTACKING
from rolegend_desktop.commandbar.intent import MISS, Intent, Select
from rolegend_desktop.commandbar.repertoire import Shape
from rolegend_desktop.commandbar.terms import UNKNOWN_VERB, Term
from rolegend_desktop.commandbar.vocabulary import SUGGESTS, WHOLE_ATTACK
from rolegend_desktop.content.attack_lines import CALLED_ATTACK, UNARMED
from rolegend_desktop.keystone.profile import profile
from rolegend_desktop.model import commands as c
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.vocabulary import CreatureId

_CALLED = tuple(d.walk(CALLED_ATTACK.steps))
_OF_A_MISS = frozenset({"who", "misses", "twice", "roll", "rolled", "gets", "amount", ",", "with"})


def attack(clause: Clause) -> Intent | None:
    verb = clause.first(*ATTACKING, "hits", "misses")
    verb = verb or clause.first("critical", "tohit", "natural") or _totals_alone(clause)
    if verb is None or clause.has("casts") or two_attackers(clause):
        return None
    actors, targets = parties.of(clause, verb, clause.first("thing"))
    actor, context = clause.table.creatures[actors[0]], clause.context
    at_nobody = not (targets or context.selection or context.card or any(clause.before))
    if at_nobody and verb.sense == "misses" and clause.senses <= _OF_A_MISS:
        clause.allow(*_OF_A_MISS - {"who", "misses"})
        clause.verb("misses")
        return Intent(Select(actors), gist=MISS)
    for term in clause.every(*ATTACKING):
        clause.use(term, role="deed")
    if verb.sense not in ("amount", "who"):
        clause.roles[verb] = "deed"
    clause.use(*(word for word in clause.every("takes") if word.start < verb.start))
    clause.use(*(word for word in clause.every("ac") if clause.follows(word, "who")))
    clause.allow(*["down"] * (verb.full.lower() == "brings"))
    friendly = any(clause.table.creatures[who].in_party == actor.in_party for who in targets)
    if verb.value == UNKNOWN_VERB and (friendly or not targets):
        clause.fail(f"“{verb.full}” isn’t a name or a word that is known.", verb)
    bonus = next((term for term in clause.every("amount") if term.sign), None)
    one_off = called.one_off_bonus(clause) and repertoire.weapons(actor)
    if bonus and bonus is clause.first("amount") and bonus.number is not None and not one_off:
        return _on_the_spot(clause, actors, targets, bonus)
    for term in clause.every("thing"):
        shape = particulars.shape_for(clause, actor, term)
        if shape and not particulars.harms(shape) and particulars.is_at_work(clause, actor, term):
            continue
        if shape and shape.aimed and shape.ability.on != "hits":
            clause.use(term, role="deed")
            return performing.perform(clause, actors, targets, shape)
    shape = usual(clause, actor)
    if shape is None:
        return _with_no_sheet(clause, actors, targets)
    return _each_its_own(clause, performing.perform(clause, actors, targets, shape))


def _each_its_own(clause: Clause, intent: Intent) -> Intent:
    """Attackers of several kinds don't share the first one's attack."""
    use, creatures = intent.action, clause.table.creatures
    if not isinstance(use, c.UseAbility):
        return intent
    kinds: dict[str, list[CreatureId]] = {}
    for who in use.actors:
        kinds.setdefault(creatures[who].group, []).append(who)
    if len(kinds) == 1:
        return intent
    if len(use.targets) > 1 or use.to_hit or use.naturals:
        raise Refused("Their attacks differ. Type each kind by itself.")
    uses = []
    for alike in kinds.values():
        if (shape := usual(clause, creatures[alike[0]])) is None:
            raise Refused(f"{creatures[alike[0]].name} has no attack.")
        uses.append(replace(use, actors=tuple(alike), ability=shape.ability.name))
    target = creatures[use.targets[0]]
    return Intent(c.Batch(f"Attacks on {target.name}", tuple(uses), target=target.id))


def _totals_alone(clause: Clause) -> Term | None:
    """`19 11` on a hero's turn, and `borin 19 vs ogre`."""
    amounts = clause.every("amount")
    if not amounts:
        names = clause.every("who")
        if not len(names) == len(clause.terms) == 2:
            return None
        sides = [clause.table.creatures[name.who[0]].in_party for name in names]
        set_on = sides == [False, True] and names[1].marker == "to" and not names[0].marker
        return names[1] if clause.opposed() or set_on else None
    if clause.has("thing") or any(term.sign or term.number is None for term in amounts[:1]):
        return None
    return (
        amounts[0]
        if called.is_a_pair(clause) or called.rolls_first(clause) or clause.opposed()
        else None
    )


def two_attackers(clause: Clause) -> bool:
    """As in `w1 attacks aria, w2 attacks cael`, where w2 is no target."""
    verbs = clause.every(*ATTACKING, "casts")
    return any(
        verbs[0].start < name.start < verbs[-1].start for name in clause.every("who") if verbs
    )


def usual(clause: Clause, actor: Creature) -> Shape | None:
    """Its Multiattack, else its first attack. A player's dice are for one attack."""
    card = clause.context.card
    if card and card.actors == (actor.id,) and not clause.has(*ATTACKING, "melee", "ranged"):
        chosen = repertoire.shape_of(clause.table, actor, card.ability)
        if chosen and chosen.has(d.Attack) and not chosen.has(d.Use):
            return chosen
    one = clause.has("hits", "misses", "critical", "shoots", "throws", "ranged", "melee")
    one |= clause.has("amount") and not called.one_off_bonus(clause)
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
        kinds = [term.value for term in clause.every("type")]
        # Damage of no type may be any spell's, and mustn't bring what this one does besides.
        unsure = (
            clause.has("for", "damage", "hits") and clause.has("amount") and cantrip.has(d.Apply)
        )
        return cantrip if cantrip.damage_type in kinds or not (kinds or unsure) else None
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
    intent = performing.perform(clause, actors, targets, Shape(CALLED_ATTACK, _CALLED, _CALLED))
    use = intent.action
    if isinstance(use, c.UseAbility) and not (use.amounts or "miss" in use.to_hit):
        clause.lacks("the damage, as in for 9")
    if isinstance(use, c.UseAbility) and use.naturals and use.naturals != (20,):
        raise Refused("With no attack on the sheet, type the total to hit.")
    return intent
