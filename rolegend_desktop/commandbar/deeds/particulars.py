"""The rest of a clause, once its ability is known: options, extras, circumstances and numbers."""

from itertools import pairwise

from msgspec.structs import replace

from rolegend_desktop.commandbar import repertoire, things
from rolegend_desktop.commandbar.clause import Clause
from rolegend_desktop.commandbar.deeds import blows, called, saving
from rolegend_desktop.commandbar.repertoire import Shape
from rolegend_desktop.commandbar.terms import MAX_CHOICES, Either, Term
from rolegend_desktop.commandbar.vocabulary import NATURAL_ATTACKS
from rolegend_desktop.content import spellbook
from rolegend_desktop.model import commands as c
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.abilities import spell_slots_name
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.folding import ability_key
from rolegend_desktop.model.vocabulary import COVER

ATTACKING = ("attacks", "shoots", "throws")
_MOST_TIMES = 20


def shape_for(clause: Clause, actor: Creature, term: Term) -> Shape | None:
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


def as_on_the_sheet(clause: Clause, actor: Creature, shape: Shape) -> None:
    """Takes the words that only repeat what the ability says, and doubts any that differ."""
    if clause.take("moves") or (clause.has("feet") and not shape.aimed):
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
        clause.doubt = f"{actor.name}’s {shape.ability.name} is DC {save.dc}. Use that?"
    if clause.has("on_save") or (clause.has("for") and clause.has("save")):
        clause.allow("on_save", *["half"] * (save.half and clause.has("half")))
    if (score or dc) and not clause.has("fails", "passes"):
        words = (t for t in clause.every("save", "saves") if not clause.follows(t, "who"))
        clause.use(*[word for word in words if not clause.beside_number(word, 1) or dc])


def harms(shape: Shape) -> bool:
    return any(isinstance(step, d.Attack | d.Damage) for step in shape.aimed)


def with_circumstances(clause: Clause, shape: Shape, use: c.UseAbility) -> c.UseAbility:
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
        ac_bonus=cover(clause),
    )


def cover(clause: Clause) -> int:
    clause.allow(*["they", "it", "inside"] * clause.has("cover", "more_cover"))
    if clause.take("more_cover"):
        return COVER["three-quarters"]
    word = clause.take("cover")
    number = clause.beside_number(word, 1) if word else None
    if number and (number.number or 0) <= COVER["three-quarters"]:
        clause.use(number)
        return number.number or 0
    return COVER["half"] if word else 0


def with_things(clause: Clause, actor: Creature, shape: Shape, use: c.UseAbility) -> c.UseAbility:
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
        elif shape.has(d.Attack) and is_at_work(clause, actor, term):
            clause.use(term, *(t for t in clause.every("from") if clause.beside(t, 1) == term))
        elif shape.has(d.Attack):
            use = _with_extra(clause, actor, term, use)
    return use


def is_at_work(clause: Clause, actor: Creature, term: Term) -> bool:
    """Haste, Bless or a mark that is in force needs no telling, and is named only to explain."""
    names = (name for effect in actor.effects for name in (effect.name, effect.origin))
    explains = (
        not clause.follows(term, "amount")
        or clause.terms[clause.terms.index(term) - 1].number is None
    )
    return explains and bool(things.ranked(term.words, filter(None, (*names, actor.concentrating))))


def _beings(clause: Clause, shape: Shape, term: Term) -> list[str]:
    if not shape.has(d.Transform, d.Summon):
        return []
    return things.beings(clause.table.options.edition).find(term.words)[1]


def _with_extra(clause: Clause, actor: Creature, term: Term, use: c.UseAbility) -> c.UseAbility:
    if (
        term.words == ("shield",)
        and len(use.targets) == 1
        and not clause.follows(term, "own", "with")
    ):
        clause.use(term)
        return replace(use, responses={use.targets[0]: "Shield"})
    shape = shape_for(clause, actor, term)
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
    if shape.first_save:
        as_on_the_sheet(clause, actor, shape)
    if shape.has(d.Damage) or not extra.steps:
        clause.extras[term] = shape.damage_type
    amounts = clause.every("amount")
    if amounts and amounts[-1].start < term.start and clause.follows(term, "and") and extra.steps:
        clause.fail("That comes after the damage.", term)  # So it is a clause of its own.
    return use


def with_numbers(clause: Clause, actor: Creature, shape: Shape, use: c.UseAbility) -> c.UseAbility:
    clause.allow("once")
    times = 2 if clause.take("twice") else 3 if clause.take("thrice") else None
    both = any(a.full.lower() == "both" and b.sense == "thing" for a, b in pairwise(clause.terms))
    times = 2 if both and shape.is_one_attack and len(use.actors) == 1 else times
    count = clause.first("amount")
    after = clause.terms[clause.terms.index(count) + 1 :][:2] if count else []
    named = [term.sense for term in after] == ["thing", "attacks"]  # Two scimitar attacks.
    after = after if named else after[:1]
    counts = count and any(_is_counted(clause, count, term) for term in after)
    if (
        count
        and (counts or (clause.follows(count, "makes") and clause.has(*ATTACKING)))
        and not times
    ):
        times = count.number
        clause.use(count)
    counted = (-1, 1) if any(t.full.lower() == "times" for t in clause.terms) else (1, -1)
    times = times or clause.figure("times", "how many times", *counted) or 1
    if shape.has(d.Save, d.Check, d.Escape) and use.targets:
        found = saving.results(clause, use.targets)
        clause.allow(*["they", "it"] * (bool(found.totals) and len(use.targets) == 1))
        _own_total(clause, shape, use, found)
        failed = dict.fromkeys(use.targets, False) if found.listed else {}
        use = replace(use, totals=found.totals, saved=failed | found.saved)
        if found.saved or found.totals:
            clause.allow("half", "save", "saves", "takes")
    if shape.has(d.RegainSlots) and use.level:
        clause.allow("regain", "back", "gets", "for")
        clause.use(*(term for term in clause.every("amount") if term.number == 1))
        use = replace(use, level=None, choice=(*use.choice, str(use.level)))
    healed = shape.has(d.Heal) and clause.has("gets", "regain", "back", "heal")
    healed &= not any(getattr(step, "amount", None) == "chosen" for step in shape.steps)
    if shape.takes_a_number and not healed and (number := clause.number()):
        clause.allow("for", "hp", "points", "heal")
        use = replace(use, choice=(*use.choice, str(number.number)))
    elif shape.has(d.Attack):
        bare = not clause.has("hits", "critical", "thing", *ATTACKING)
        use = called.attack_rolls(clause, use, bare_is_to_hit=bare and not clause.has("tohit"))
        beams = shape.has(d.Repeat) and (use.to_hit or use.naturals)
        several = shape.has(d.Repeat, d.Use) and len(use.actors) == 1
        # A smite that is declared alone says that the blow has landed.
        on_a_hit = (repertoire.shape_of(clause.table, actor, extra) for extra in use.extras)
        landed = not clause.has(*ATTACKING) and any(s and s.ability.on == "hits" for s in on_a_hit)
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
        shots = next((step.times for step in shape.steps if isinstance(step, d.Repeat)), 1)
        if len(use.amounts) == 1 and clause.terms[-1].sense == "each" and not use.level:
            use = replace(use, amounts=use.amounts * shots)
    elif shape.has(d.Check, d.Escape) and len(use.actors) == 1 and _is_its_own_roll(shape):
        clause.use(*(t for t in clause.every("skill") if _rolls(shape, t.value)))
        clause.allow("check", "roll", "rolled")
        if shape.has(d.Escape) and (dc := clause.figure("dc", "the DC")) is not None:
            clause.allow("against", "at", "score")
            use = replace(use, choice=(*use.choice, str(dc)))
        total = clause.total()
        use = use if total is None else replace(use, totals=use.totals | {use.actors[0]: total})
    if use.amounts and len(set(use.targets)) == 1:  # And he gets 9.
        if use.saved and clause.has("takes") and any(use.saved.values()):
            clause.doubt = "Is that the damage before the save halves it?"
        clause.allow(*["they"] * (clause.has("takes", "gets") and shape.has(d.Heal)))
    if (clause.has("roll") or use.again) and shape.has(d.Damage):
        clause.allow("roll", "damage")
    if use.amounts and not use.targets and harms(shape):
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
        return term.sense in ("hits", "attacks", "shoots", "thing", "shots") and term.full.endswith(
            "s"
        )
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


def _is_its_own_roll(shape: Shape) -> bool:
    return not shape.needs_a_target or any(
        isinstance(s, d.Check) and s.contest for s in shape.steps
    )


def _rolls(shape: Shape, skill: str) -> bool:
    if shape.has(d.Escape):
        return skill in ("athletics", "acrobatics")
    checks = (step for step in shape.steps if isinstance(step, d.Check))
    return any(skill in (step.contest or step.skills) for step in checks)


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
    if count == 1 or beams or (times in (1, called_for) and shape.has(d.Repeat, d.Use)):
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
    if (after and after.sense in ("type", "damage", "hp", "heal")) or clause.every("amount")[2:]:
        return
    if own and own <= term.number and actor.counter(spell_slots_name(term.number)):
        clause.allow("at")
        clause.either("The slot, or the total?", term, f"level {term.full}", f"for {term.full}")
