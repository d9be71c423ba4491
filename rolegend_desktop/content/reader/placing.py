"""Puts each clause where it belongs: in a hit, a failed save, an effect or a later turn."""

import re

from msgspec.structs import replace

from rolegend_desktop.content.reader import damage, effects, holds, questions, revising
from rolegend_desktop.content.reader.clauses import (
    COINED,
    IMMUNE,
    LATEST,
    Again,
    Aim,
    Aside,
    Capacity,
    Clause,
    Die,
    Do,
    Edge,
    Ends,
    Forms,
    Given,
    Half,
    Lasts,
    Mark,
    Outcome,
    Regurgitates,
    Roll,
    Sated,
    Span,
    Spares,
    State,
    Stays,
    Time,
    Worsens,
)
from rolegend_desktop.content.reader.draft import Block, Effect, Faces, Fork, Later, freeze
from rolegend_desktop.content.reader.site import Site, Unplaced
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model import modifiers as m
from rolegend_desktop.model import predicates as p

_OWN = (d.Use, d.Cast, d.Amend, d.Describe, d.Remind, d.On, d.Concentrate, d.Prolong, d.Suggest)
_CRITICAL = p.Tagged(("critical",))
_THROWN = re.compile(r"\b(?:throws?|thrown|flings?|flung|hurls?|hurled)\b")


def place(site: Site, clause: Clause) -> None:
    match what := clause.what:
        case Aim():
            _aim(site, what)
        case Outcome():
            _outcome(site, what)
        case Given():
            site.need(not (what.meanwhile and site.touched))
            _given(site, what.when)
        case Roll():
            _roll(site, what.step, clause)
        case Again():
            _repeat(site, what, clause)
        case Half():
            _half(site, what)
        case Spares():
            _spares(site, what)
        case Do():
            _do(site, what.steps, clause)
        case Aside():
            _aside(site, what, clause)
        case State():
            effects.place(site, what, clause)
        case Lasts():
            effects.lasts(site, what)
        case Ends():
            effects.ends(site, what.host, clause)
        case Regurgitates():
            effects.regurgitates(site, what)
        case Capacity():
            site.capacities.append(what)
        case Die():
            site.need(site.sure and not site.lost and not clause.times and site.die is None)
            site.die = Faces(what.sides, site.sentence)
            site.block.append(site.die)
        case Forms():
            effects.forms(site, what)
        case Worsens():
            effects.worsens(site, what)
        case Edge():
            revising.edge(site, what)
        case Sated():
            effects.sated(site, what.hp)
        case Stays(arrive=True):
            site.need(site.summons and what.span.rounds)
            site.delay = what.span
        case Stays():
            revising.stays(site, what.span)
        case _:
            _mark(site, what, clause)


def finish(site: Site) -> None:
    """Refuses what was left hanging, and sets the limits on how many can be held."""
    if site.openings and not site.touched and not site.lost:
        raise Unplaced(site.openings[-1])
    if site.summons and site.delay:
        revising.delay(site, site.summons[0], site.delay)
    if site.die and not site.die.rows:
        raise Unplaced(site.die.sentence)
    for effect in site.effects:
        if effect.span.renewed:
            site.root.insert(0, d.On("held", (d.End((effect.name,), own=True),), (effect.name,)))
        if not effect.ends and (not effect.named or effect.named.startswith(IMMUNE)):
            raise Unplaced(effect.sentence)
        if COINED in effect.known_as and not effect.does_something:
            site.partly[effect.sentence] = effect.block
    for sentence, block in site.escaping.items():
        if not all(isinstance(step, d.Describe) for step in block):
            raise Unplaced(sentence)
    for roll in site.rolls:
        if not (isinstance(roll.step, d.Attack) or roll.first or roll.second):
            raise Unplaced(roll.sentence)
    for capacity in site.capacities:
        hold = site.find(capacity.host)
        if hold and not hold.replaces_others:
            room = p.Not((p.Holding((hold.name,), capacity.most),))
            if site.attack or site.area:
                hold.only_if += (p.AnyOf((room, p.Has((hold.name,), by="self"))),)
            else:
                site.requires.append(room)


def remind(site: Site, text: str, either_way: bool, time: Time | None) -> None:
    if time and time.moment and not time.next and (effect := site.find(LATEST)):
        effect.later.append(Later(time.moment, block=[d.Remind(text)]))
    block = site.block
    if not site.narrowed:
        if site.unsure or (site.again and site.again.has(block)):
            block = site.failure
        if either_way and site.save and block is site.save.first:
            block = site.save.parent
        if site.lost:
            block = site.attack.first if site.attack else site.root
    block.append(d.Remind(text))


def _aim(site: Site, aim: Aim) -> None:
    if site.touched:
        if not aim.passing:
            # Other creatures than the ability's own targets can't be reached from here.
            site.need(not aim.placed and (site.area or not aim.area))
            _given(site, aim.limits + aim.needs)
        return
    if aim.area and not aim.passing and not site.area:
        # One creature is thrown, and the targets are where it lands.
        held = (need for need in site.needs if isinstance(need, p.Has) and need.by)
        site.requires += [p.Holding(need.names) for need in held]
        site.needs, site.block, site.home = [], site.root, site.root
    site.area = site.area or aim.area
    site.needs += [need for need in aim.needs if need not in site.needs]
    if aim.limits:
        site.block = site.home = site.ask(aim.limits, site.block).first


def _given(site: Site, when: p.When) -> None:
    if questions.DOES_SO in when:
        site.need(len(when) == 1)
        site.block, site.narrowed, when = site.root, True, (site.need(site.option),)
    if site.attack and not site.narrowed and (p.Fact("moved") in when or _CRITICAL in when):
        site.block, site.narrowed = site.attack.first, True  # Whatever came of a save.
    if not site.touched and when and all(map(questions.is_about_holding, when)):
        site.requires += when
        return
    if not site.touched and not site.context.other and all(map(questions.is_open, when)):
        return  # Whoever uses the ability has seen that it can be used.
    if not site.narrowed and (p.Dropped() in when or p.Is("dead") in when):
        after_the_save = site.save.parent if site.save else site.block
        site.block, site.narrowed = site.attack.first if site.attack else after_the_save, True
    site.need(site.sure)
    if p.Dropped() in when and any(effect.hurts_later for effect in site.effects):
        site.partly[site.sentence] = site.block  # The later damage may fell it too.
    # "If it is already Poisoned" would be asked when this very ability has just poisoned it.
    asked = (name for one in when if isinstance(one, p.Has) for name in one.names)
    site.need(not any(map(site.find, asked)))
    site.narrowed = True
    if when:
        site.question = site.ask(when, site.block)
        site.block = site.question.first


def _outcome(site: Site, outcome: Outcome) -> None:
    site.narrowed = True
    goes_on = outcome.style == "label"  # The next sentence is about the same result.
    if outcome.result == "face":
        site.block = _row(site, outcome.by, outcome.at_most or outcome.by)
    elif outcome.result == "either":
        site.block = site.need(site.save or site.attack).parent
    elif outcome.result in ("hit", "miss"):
        site.block, goes_on = _after_attack(site, outcome.result), outcome.result == "hit"
    elif outcome.result == "fail_again":
        site.block = site.need(site.again).first
    elif outcome.result == "success" and not goes_on and site.after_a_way_out:
        site.block = site.escaping[site.sentence] = []
        return
    else:
        site.block = _after_save(site, outcome)
        goes_on = goes_on or outcome == Outcome("fail")
    if goes_on:
        site.home, site.unsure = site.block, False
    elif site.save:
        site.home, site.unsure = site.save.parent, True


def _row(site: Site, low: int, high: int) -> Block:
    die = site.need(site.die)
    passed = die.rows[-1][0] if die.rows else 0
    site.need(passed < low <= high <= die.sides)
    if low > passed + 1:
        die.rows.append((low - 1, []))
    die.rows.append((high, []))
    return die.rows[-1][1]


def _after_attack(site: Site, result: str) -> Block:
    if site.attack:
        return site.attack.first if result == "hit" else site.attack.second
    # The attack is another ability's, or the one that a Reaction answers.
    site.need(any(isinstance(step, d.Use | d.Amend) for step in d.walk(freeze(site.root))))
    return site.ask((p.Tagged((result,)),), site.home).first


def _after_save(site: Site, outcome: Outcome) -> Block:
    failed, save, again = outcome.result == "fail", site.save, site.again
    plain = outcome.style != "label" and outcome.result != "freed" and not outcome.by
    recent = again is not None and again.sentence >= site.sentence - 2
    if again and plain and recent and not (again.first if failed else again.second):
        save = again
    fork = site.need(save)
    site.need(not outcome.of_check or isinstance(fork.step, d.Check))
    if outcome.result == "freed":
        site.on_freeing = site.effect("")
    by = outcome.by
    if outcome.at_most is not None:
        by = site.need(
            max(0, fork.step.dc - outcome.at_most) if isinstance(fork.step, d.Save) else 0
        )
    site.need(not by or isinstance(fork.step, d.Save))
    block = fork.first if failed else fork.second
    if by:
        site.question = site.ask((p.FailedBy(by),), block)
        return site.question.first
    return block


def _roll(site: Site, step: d.Attack | d.Save | d.Check, clause: Clause) -> None:
    site.need(clause.who == "target" and not clause.instead)
    site.need(len(clause.times) == 1 or not (clause.times or clause.span or clause.host))
    block = site.block
    if clause.times:
        block = effects.later(site, clause, effects.bearer(site, clause))[0]
    block = site.under(clause.when, block)
    fork = Fork(step, block, sentence=site.sentence)
    block.append(fork)
    site.rolls.append(fork)
    site.block, site.touched, site.lost, site.narrowed = fork.first, True, False, True
    if isinstance(step, d.Attack):
        site.need(site.attack is None)
        site.attack, site.home = fork, fork.first
    elif clause.times:
        site.again = fork
    else:
        site.save, site.again, site.unsure = fork, None, True


def _repeat(site: Site, what: Again, clause: Clause) -> None:
    effect = site.effect(clause.host)
    while isinstance(effect.during, Effect) and not clause.host:
        effect = effect.during
    save = site.need(effect.save)
    site.need(clause.times and not clause.when and what.score in (None, *save.abilities))
    site.need(
        not (site.narrowed and site.question and site.block is site.question.first)
        or effect in site.made
    )
    blocks = effects.later(site, clause, effect)
    # A disease's daily save only keeps it from getting worse, unless the text says more.
    ends_it = any(time.moment != "each_day" for time in clause.times)
    site.again = Fork(save, blocks[0], sentence=site.sentence, repeats=ends_it)
    for block in blocks:
        block.append(site.again)
    site.block, site.narrowed = site.again.first, True


def _succeeded(site: Site) -> Fork:
    """The roll whose success this sentence is about."""
    forks = (fork for fork in (site.again, site.save) if fork and site.block is fork.second)
    return site.need(next(forks, None))


def _half(site: Site, half: Half) -> None:
    if site.attack and site.block is site.attack.second:
        hits = [step for step in freeze(site.attack.first) if damage.is_damage(step)]
        site.need(hits and all(isinstance(step, d.Damage) for step in hits) and not half.type)
        site.block += [replace(step, half=True) for step in hits]
        return
    fork = _succeeded(site)
    hurts = (step for step in d.walk(freeze(fork.first)) if isinstance(step, d.Damage))
    kinds = {part.type for step in hurts for part in step.parts}
    site.need(kinds and (half.type is None or kinds == {half.type}))
    fork.step = replace(site.need(fork.step if isinstance(fork.step, d.Save) else None), half=True)


def _spares(site: Site, spares: Spares) -> None:
    again = site.again if site.again and site.again.sentence == site.sentence else None
    fork = site.need(again or site.save)
    # A switch is for all the targets, so it can't tell some of them from others.
    by_a_switch = spares.how != "fails" and any(map(questions.is_open, spares.when))
    site.need(again or not (site.area and by_a_switch))
    if spares.how == "exempt":
        fork.unless += spares.when
    else:
        save = site.need(fork.step if isinstance(fork.step, d.Save) else None)
        fork.step = replace(save, **{f"{spares.how}_when": spares.when})


def _is_own(step: d.Step) -> bool:
    """Whether a step is the user's doing, whoever the target is."""
    if isinstance(step, d.Choose | d.If | d.Repeat):
        return all(_is_own(one) for branch in d.inner(step) for one in branch)
    return isinstance(step, _OWN)


def _do(site: Site, steps: d.Steps, clause: Clause) -> None:
    site.need(not site.lost or clause.who == "self")
    hurts = all(map(damage.is_damage, steps))
    shares = any(isinstance(getattr(step, "amount", None), d.Share) for step in steps)
    question = site.question
    if question and site.block is question.first and question.asks(p.Dropped()):
        # An attack that felling one creature allows is for another, whom nobody has named.
        uses = [step for step in steps if isinstance(step, d.Use)]
        site.need(not uses or uses == [d.Use(uses[0].ability)] == list(steps))
        steps = (d.Suggest(uses[0].ability),) if uses else steps
    if isinstance(steps[0], d.Prolong):
        casts = [step for step in d.walk(freeze(site.root)) if isinstance(step, d.Cast)]
        site.need(len(casts) == 1)
        steps = (replace(steps[0], spell=casts[0].spell),)
    if clause.who == "self" and not all(map(_is_own, steps)):
        steps = (d.On("self", steps),)
    if clause.times:
        site.need(clause.who == "target" and not clause.instead and not clause.when)
        blocks = effects.later(site, clause, effects.bearer(site, clause))
    elif clause.instead:
        site.need(hurts and clause.instead == "of_earlier" and not clause.span and not clause.host)
        blocks = [_in_place_of_damage(site, clause.when)]
    else:
        site.need(not clause.span and (site.narrowed or not clause.host))
        # A share of no damage is nothing, so it needn't be known which result is meant.
        site.need(site.sure or shares or clause.who == "self")
        site.need(not shares or site.touched or site.context.other)
        blocks = [site.under(clause.when, site.block)]
    for block in blocks:
        block += steps
        if any(isinstance(step, d.Drain) for step in steps):
            site.drain = block
        if any(isinstance(step, d.Wear) for step in d.walk(steps)):
            site.wear = block
        if any(isinstance(step, d.Summon) for step in d.walk(steps)):
            site.summons = block, site.sentence
    site.touched |= clause.who == "target" or any(isinstance(step, d.Use) for step in steps)
    site.openings = []


def _in_place_of_damage(site: Site, when: p.When) -> Block:
    """For "if it is Prone, it takes 12 damage instead"."""
    question = site.ask(when, site.block) if when else site.need(site.question)
    site.need(when or site.block is question.first)
    question.second += effects.take_damage_from(site, question.parent)
    return question.first


def _aside(site: Site, aside: Aside, clause: Clause) -> None:
    if p.Has(("grappled",), by="self") in site.needs and _THROWN.search(aside.text):
        site.block.append(d.End(("grappled",), own=True))
    if aside.kind == "conduct" and site.narrowed and site.die:
        site.block.append(d.Describe(aside.text))
    elif aside.kind == "conduct":
        site.effect("").notes.append(aside.text)
    elif aside.kind == "opening":
        site.need(not site.touched)
        site.openings.append(site.sentence)
        if clause.span and clause.span.concentration:  # "a song, which lasts until…"
            site.outside(d.Concentrate(clause.span.rounds))
        site.requires += filter(questions.is_about_holding, clause.when)
    elif aside.kind == "gloss" or (clause.host and site.find(clause.host)):
        site.effect(clause.host).notes.append(aside.text)
    elif clause.who == "self" and not site.narrowed and not site.attack:
        site.outside(d.Describe(aside.text))
    else:
        site.need(not clause.times and (site.made or not clause.span))
        block = site.block if site.sure else site.failure
        site.under(clause.when, block).append(d.Describe(aside.text))


def _the_hold(site: Site) -> str:
    return "attached" if site.find("attached") else "grappled"


def _mark(site: Site, mark: Mark, clause: Clause) -> None:
    match mark:
        case "spared":
            _succeeded(site)
        case "following":
            if clause.times:
                site.block = effects.later(site, clause, site.effect(""))[0]
            site.home, site.unsure = site.block, False
        case "otherwise":
            site.block, site.narrowed = site.need(site.question).second, True
        case "continued":
            site.continued = True
        case "covers":
            if not (site.find("attached") or site.find("grappled")):
                effects.place(site, holds.ATTACHED, clause)
            site.continued = True
        case "once_a_round":
            site.once_a_round = True
        case "one_victim":
            host = clause.host or (clause.span or Span()).host
            held = (site.effect(host or site.need(_the_hold(site) if site.made else None)).name,)
            site.needs.append(p.AnyOf((p.Not((p.Holding(held),)), p.Has(held, by="self"))))
        case "replaces_victim":
            site.effect("").replaces_others = True
        case "shares_damage":
            rules = holds.shared_with(site.effect(clause.host or _the_hold(site)).name)
            site.modifiers += rules.modifiers
            site.triggers += rules.triggers
        case "drain_as_usual":
            site.need(site.drain)
        case "drain_ends_on_a_rest":
            rested = d.Trigger("short_rest", (d.Restore("maximum"), d.End()))
            rules = d.EffectRules(triggers=(rested,), ends_on=("long_rest",))
            site.need(site.drain).append(d.Apply("Drained until a rest", rules))
        case "as_much_as_drained":
            site.block, site.narrowed = site.need(site.drain), True
        case "never_fells":
            revising.never_fells(site)
        case "wear_as_usual":
            site.need(site.wear)
        case "wear_kills":
            revising.wear(site, fatal=True)
        case "wear_ends_on_a_rest":
            revising.wear(site, ends_on=("short_rest", "long_rest"))
        case "may_have_advantage":
            attack, site.option = site.need(site.attack), p.Fact("Attacks with Advantage")
            site.need(isinstance(attack.step, d.Attack) and not attack.step.advantage_when)
            attack.step = replace(attack.step, advantage_when=(site.option,))
        case "dice_thrice":
            site.need(site.question and site.question.step == d.If((_CRITICAL,)))
            revising.dice_thrice(site)
        case "drain_stays":
            cure = Span(notes=("Until magic removes it",))
            block = site.need(site.drain)
            effect = site.effects[-1] if site.effects else effects.new(site, block, clause, cure)
            effect.modifiers.append(m.Grant("maximum_stays_down"))
        case "exits_prone":
            site.need(site.effect("swallowed").later)[-1].block += (d.End(), d.Apply("prone"))
