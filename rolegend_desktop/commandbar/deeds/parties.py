"""Who uses an ability, and on whom."""

from rolegend_desktop.commandbar import repertoire, things
from rolegend_desktop.commandbar.clause import Clause
from rolegend_desktop.commandbar.deeds import saving
from rolegend_desktop.commandbar.repertoire import Shape
from rolegend_desktop.commandbar.terms import Term, Unreadable
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.commands import Targets
from rolegend_desktop.model.errors import Refused

_BEGINS_THE_DEED = ("thing", "casts", "uses", "attacks", "shoots", "throws", "hits", "amount")
_VERDICTS = ("saves", "save", "passes", "fails", "half", "rolled")
_TIMES = {"once": 1, "twice": 2, "thrice": 3}
_MOST_SHARES = 20


def of(clause: Clause, verb: Term, thing: Term | None) -> tuple[Targets, Targets]:
    """Whoever comes before the verb acts, unless another is named after "by"."""
    first = clause.first(*_BEGINS_THE_DEED) or verb
    edge = min(first.start, verb.start)
    subject = next((name for name in clause.names("") if name.start < edge), None)
    suffers = bool(
        thing and subject and (_suffers(clause, thing) or _is_in(clause, subject, thing))
    )
    receives = suffers or not subject or clause.has("takes", "gets")
    actors = clause.named("by", *["from"] * receives, role="actor")
    if suffers and not actors:
        owner = next((name for name in clause.every("who") if name.owns and name != subject), None)
        clause.use(owner, role="actor")
        actors = owner.who if owner else ()
    elif subject and not actors:
        passive = clause.follows(verb, "is", "gets") and verb.sense not in ("amount", "natural")
        if passive and not verb.full.lower().endswith("ing"):
            clause.lacks_a_name("Now by whom.")
        clause.use(subject, role="actor")
        actors = subject.who
    clause.allow(*["takes"] * bool(actors and subject and actors != subject.who))
    clause.use(*(word for word in clause.every("for") if (t := clause.beside(word, 1)) and t.who))
    targets = saving.all_judged(clause) or _targets(clause)
    if not actors and verb is clause.terms[0] and _are_opposed(clause, targets):
        actors, targets = targets[:1], targets[1:]  # As in `atk ghoul2 hope`.
    if thing and not actors and len(targets) == 1 and not clause.has("casts"):
        target = clause.table.creatures[targets[0]]
        found = clause.context.names_for(target, thing.words)
        shape = repertoire.shape_of(clause.table, target, found[0]) if found else None
        own = shape and shape.ability.steps and not shape.aimed and shape.has(d.On)
        if own or ("potion" in thing.words and not clause.has("gives", "uses")):
            return targets, ()  # As in `rage borin`.
    if thing and not actors and _leads_a_pair(clause, thing, targets):
        actors, targets = targets[:1], targets[1:]
        clause.roles = {term: role for term, role in clause.roles.items() if not term.who}
        clause.roles[next(term for term in clause.terms if term.who)] = "actor"
    if thing and not actors and (doer := _doer_among(clause, thing)):
        clause.roles[doer] = "actor"
        actors, targets = doer.who, tuple(who for who in targets if who not in doer.who)
    actors = actors or _unnamed(clause, thing, targets, suffers)
    if not actors:
        clause.use(verb)
        clause.lacks_a_name("Begin the line with who does it.")
    if oneself := clause.take("self", role="target"):
        spared = clause.follows(oneself, "except") and clause.take("except")
        targets = tuple(w for w in targets if w not in actors) if spared else targets + actors
        clause.allow("on", "to", "at")
    elif not targets and any(clause.before) and clause.take("it", role="target"):
        targets = clause.before.targets
        clause.allow("on", "to", "at")
    return actors, targets


def _leads_a_pair(clause: Clause, thing: Term, pair: Targets) -> bool:
    """As in `eldritch blast hope mage`, where only Hope has it."""
    sides = [clause.table.creatures[who].in_party for who in pair[:3]]
    if sides not in ([True, False], [False, True]) or clause.has("and", "to", "on", "at"):
        return False
    unmarked = not any(term.marker for term in clause.terms)
    return unmarked and clause.context.owners(thing.words) == pair[:1]


def _doer_among(clause: Clause, thing: Term) -> Term | None:
    """As in `healing word ash on tom`, where the one who isn't aimed at is the one who has it."""
    bare = [name for name in clause.terms if name.sense == "who" and not name.marker]
    aimed = any(name.marker == "to" for name in clause.terms)
    if not (aimed and len(bare) == len(bare[0].who if bare else ()) == 1):
        return None
    creature = clause.table.creatures[bare[0].who[0]]
    return bare[0] if clause.context.names_for(creature, thing.words) else None


def _are_opposed(clause: Clause, pair: Targets) -> bool:
    sides = [clause.table.creatures[who].in_party for who in pair[:3]]
    return clause.has("attacks", "shoots") and sides in ([True, False], [False, True])


def _suffers(clause: Clause, thing: Term) -> bool:
    """As in ogre enters the web, goblins are hit by fireball, or ogre saves against moonbeam."""
    place = clause.terms.index(thing)
    before = [term for term in clause.terms[:place] if not (term.owns and term.sense == "who")]
    word = before[-1] if before else None
    if word is None or word.sense not in ("inside", "by", "against"):
        return False
    if word.sense == "against" and not clause.has("save", "saves", "passes", "fails"):
        return False
    among = (clause.table.creatures[who] for name in clause.names("") for who in name.who)
    borne = (effect.origin or effect.name for each in among for effect in each.effects)
    if word.sense == "against" and things.ranked(thing.words, borne):
        clause.fail("That save falls due as the turn ends. If it is made, type saved.", word)
    if word.sense == "against" and clause.has("saves") and not clause.has("makes", "roll"):
        clause.fail("If it is cast now, begin with who casts it.", word)
    if word.sense == "against" and clause.has("passes", "fails", "rolled", "amount"):
        running = (each.concentrating for each in clause.table.creatures.values())
        if not things.ranked(thing.words, filter(None, running)):
            clause.doubt = "Is it cast now?"
    clause.use(word)
    clause.allow(*["on"] * clause.has("save"))
    clause.allow(*["save", "saves", "makes", "roll"] * (word.sense == "against"))
    return True


def _is_in(clause: Clause, subject: Term, thing: Term) -> bool:
    """As in `ogre sg 17`, with Spirit Guardians running on the other side."""
    creature = clause.table.creatures[subject.who[0]]
    if clause.has("casts", "uses") or clause.every("who")[1:] or not clause.has("amount"):
        return False
    foes = (each for each in clause.table.creatures.values() if each.in_party != creature.in_party)
    running = things.ranked(thing.words, filter(None, (each.concentrating for each in foes)))
    return bool(running) and repertoire.has_on_its_sheet(creature, thing.words) is None


def _targets(clause: Clause) -> Targets:
    targets: Targets = ()
    for name in clause.names("", "to"):
        after = clause.beside(name, 1, ("own", "each", "makes", "takes", "gets"))
        again = bool(targets) and set(name.who) <= set(targets)
        called_for = again and after and after.sense in ("amount", "roll")
        if (targets and after and after.sense in _VERDICTS) or called_for:
            break
        if clause.follows(name, "half"):
            break
        clause.use(name, role="target")
        targets += name.who
    return targets


def _unnamed(clause: Clause, thing: Term | None, targets: Targets, suffers: bool) -> Targets:
    """The likeliest who has it on its sheet; else the only one who does; else the likeliest."""
    table, selection = clause.table, clause.context.selection
    clause.take("they")
    selected = (
        selection if (targets or not table.combat) and set(selection).isdisjoint(targets) else ()
    )
    acting = (table.combat.turn,) if table.combat and not suffers else ()
    likely = [each for each in (*clause.before, selected, _offered(clause, thing), acting) if each]
    owners = clause.context.owners(thing.words) if thing else ()
    if not (thing and owners):
        return next(iter(likely), ())
    running = table.creatures[owners[0]].concentrating and not clause.has("casts")
    for who in likely:
        own = repertoire.has_on_its_sheet(table.creatures[who[0]], thing.words) is not None
        if who[0] in owners or (own and not running):
            return who
    if clause.before.actors or selected:
        return likely[0]
    return owners if len(owners) == 1 else next(iter(likely), ())


def _offered(clause: Clause, thing: Term | None) -> Targets:
    """The one creature that has this on offer."""
    offers = clause.table.offers if thing else ()
    who = {o.creature for o in offers if thing and things.best(thing.words, [o.ability or "?"])[1]}
    return tuple(who) if len(who) == 1 else ()


def aimed(clause: Clause, actors: Targets, targets: Targets, shape: Shape) -> Targets:
    """The targets, once it is known what is aimed at them."""
    names = [term for term, role in clause.roles.items() if role == "target" and term.who]
    creatures = clause.table.creatures
    if not shape.aimed or shape.has(d.Escape):
        clause.named("from", role="detail")  # Cael hides from the ogre, or behind the cart.
        if clause.has("from", "inside") and clause.take("cause", "hazard"):
            clause.allow("from", "inside")
    elif targets and shape.ability.area and clause.has("inside") and clause.take("it"):
        clause.allow("inside")
    sides = {creatures[who].in_party for who in targets}
    aimed_twice = any(clause.follows(name, "who") and name.marker for name in names[1:])
    if names and shape.has(d.Attack) and (len(sides) > 1 or aimed_twice):
        # As in `g1 attacks aria, g2 borin`, where g2 is the next to attack.
        clause.fail("Say who attacks each.", names[-1])
    guessed = "actor" not in clause.roles.values() and not any(clause.before)
    if guessed and shape.has(d.Attack) and sides == {creatures[actors[0]].in_party}:
        clause.use(*clause.free)
        raise Unreadable("Begin the line with who attacks.", clause.start, clause.start, True)
    if len(names) == 1 and names[0].value.startswith("every"):
        attacks = shape.has(d.Attack, d.Save, d.Damage)
        if attacks and creatures[actors[0]].in_party:
            return tuple(who for who in targets if who not in actors)
        return clause.as_said_to_players(names[0]._replace(who=targets)).who
    return _shared_out(clause, names, shape) or targets


def _shared_out(clause: Clause, names: list[Term], shape: Shape) -> Targets:
    """As in borin twice and aria once, or two darts at g1 and one at g2."""
    if not (shape.has(d.Repeat, d.Attack) and names):
        return ()
    found = [_share(clause, name, shape.has(d.Repeat), len(names) > 1) for name in names]
    if not all(count for count, _ in found):
        clause.allow(*["shots"] * shape.has(d.Repeat))
        ones = (t for t in clause.every("amount") if t.full.lower() == "one" and clause.has("each"))
        clause.use(*(ones if shape.has(d.Repeat) else ()))
        return ()
    clause.use(*(term for _, terms in found for term in terms))
    shares = [(w, n) for name, (n, _) in zip(names, found, strict=True) for w in name.who]
    most = next((step.times for step in shape.steps if isinstance(step, d.Repeat)), _MOST_SHARES)
    total = sum(count for _, count in shares)
    if total > _MOST_SHARES or (shape.has(d.Repeat) and total != most and not _is_upcast(clause)):
        raise Refused(f"{shape.ability.name} has {most} to share out, not {total}.")
    return tuple(who for who, count in shares for _ in range(count))


def _is_upcast(clause: Clause) -> bool:
    return clause.has("level", "ordinal", "slot")


def _share(clause: Clause, name: Term, shots: bool, several: bool) -> tuple[int, list[Term]]:
    after = clause.beside(name, 1)
    if several and after and after.sense in _TIMES:
        return _TIMES[after.sense], [after]
    if several and after and after.sense == "times" and (count := clause.beside_number(after, 1)):
        return count.number or 0, [after, count]
    before = clause.beside(name, -1, ("each",))
    if several and before and before.sense in _TIMES and name.marker:
        return _TIMES[before.sense], [before]
    spell = clause.terms[clause.terms.index(name) - 1]
    each = clause.has("each") or name.full.lower().startswith("each")
    spell = clause.terms[clause.terms.index(spell) - 1] if spell.sense == "each" else spell
    if shots and (several or each) and before is None and spell.sense == "thing":
        before = clause.beside(spell, -1)  # Two scorching rays at it.
    unit = before if before and before.sense == "shots" else None
    count = clause.beside(unit, -1) if unit else before
    counted = unit or (shots and several and name.marker) or (shots and each)
    if not (count and count.number and counted) or clause.follows(count, "for", "level"):
        return 0, []
    return count.number, [count, *filter(None, [unit])]
