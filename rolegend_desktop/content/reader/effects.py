"""Places what lasts: which clauses make one effect, what rides on which, and what ends them."""

import re
from dataclasses import replace as changed

from msgspec.structs import replace

from rolegend_desktop.content.reader import damage
from rolegend_desktop.content.reader.beings import SHIFTED
from rolegend_desktop.content.reader.clauses import (
    IMMUNE,
    LATEST,
    Again,
    Clause,
    Forms,
    Lasts,
    Regurgitates,
    Span,
    State,
    Worsens,
)
from rolegend_desktop.content.reader.draft import Block, Effect, Later, Options
from rolegend_desktop.content.reader.site import Site
from rolegend_desktop.content.reader.words import plain
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model import modifiers as m
from rolegend_desktop.model import predicates as p
from rolegend_desktop.model.vocabulary import CONDITIONS

_BY_THEMSELVES = ("prone", "grappled")  # Nothing else shares their ends.
_MOST_HITS = 10  # That a wound counts.


def new(site: Site, block: Block, clause: Clause, span: Span) -> Effect:
    title, taken = site.context.entry or "Effect", {effect.name for effect in site.effects}
    if title in taken:
        title = f"{title} ({len(taken) + 1})"
    effect = Effect(block, title, site.sentence, on_self=clause.who == "self", span=span)
    if site.save and isinstance(site.save.step, d.Save):
        effect.save = d.Save(site.save.step.abilities, site.save.step.dc)
    block.append(effect)
    site.effects.append(effect)
    site.made.append(effect)
    site.touched = True
    return effect


def bearer(site: Site, clause: Clause) -> Effect:
    """The effect that carries a clause to a later turn."""
    span = clause.span or Span()
    effect = site.find(LATEST)
    own_end = any(time.next for time in clause.times) or span.rounds or span.until
    other_case = site.narrowed and not site.continued and effect not in site.made
    if host := clause.host or span.host:
        effect = site.effect(host)
    elif own_end or other_case:
        effect = None
    if effect is None:
        site.need(site.sure)
        return new(site, site.block, clause, span)
    # Whether it holds would have to be asked on each turn, not now.
    site.need(effect.block is site.block or not site.narrowed)
    effect.span |= changed(span, host="")
    return effect


def later(site: Site, clause: Clause, effect: Effect) -> list[Block]:
    blocks = []
    for time in clause.times:
        if time.next:
            site.need(effect.span.until in (None, time.next) and not effect.span.rounds)
            effect.span |= Span(until=time.next)
        site.need(time.moment != "expires" or effect.span.until)
        site.need(not time.by_hand or isinstance(clause.what, Again))
        effect.later.append(Later(time.moment, time.when, time.by_hand))
        blocks.append(effect.later[-1].block)
    return blocks


def place(site: Site, state: State, clause: Clause) -> None:
    site.need(not site.lost and not clause.times and not clause.meanwhile)
    span = (clause.span or Span()) | state.span
    word = span.host or ("" if state.condition == "prone" else clause.host)
    span = changed(span, host="")
    if word == "diseased" and state.condition and not site.find(word):
        # "Poisoned until the disease is cured": the condition is the disease.
        state = changed(state, known_as=(word,))
        word, span = "", span | Span(notes=("Until the disease is cured",))
    if site.attack and state.name.startswith(IMMUNE):
        # It is proof against what the save was for, not against the attack.
        from_anyone = not any(modifier.when for modifier in state.modifiers)
        site.need(site.save).unless += (p.Has((state.name,), by=None if from_anyone else "self"),)
        state = changed(state, modifiers=())
    host = site.find(word) if word else None
    site.need(host or not word or state.span.host)
    if not word and not state.name and span == Span():
        host = _carrier(site, state, clause)
    if host and clause.who == "self" and not host.on_self:
        _while_holding(site, state, host, clause)
    elif host and _is_part_of(site, host, state, clause, span):
        _fill(host, state)
        site.hold = host if host.named == SHIFTED else site.hold
    else:
        block = _block_for(site, state, clause, host)
        effect = _sibling(site, block, state, clause, span, host) or new(site, block, clause, span)
        effect.during = host or word
        _name(effect, state)
        _fill(effect, state)
        if site.on_freeing:
            site.on_freeing.later.append(Later("ends", block=[effect]))


def _carrier(site: Site, state: State, clause: Clause) -> Effect | None:
    """What has no end of its own lasts as long as the hold or the curse just spoken of."""
    latest = site.find(LATEST)
    if latest is None or state.condition in _BY_THEMSELVES:
        return None
    if clause.who == "self":
        return None if site.narrowed else site.hold
    holds = latest.named == "grappled" or (latest.named and latest.named not in CONDITIONS)
    in_one_breath = latest in site.made and latest.block is site.block
    rides = in_one_breath and site.continued and isinstance(latest.during, Effect)
    return latest if rides or (holds and (in_one_breath or site.continued)) else None


def _is_part_of(site: Site, host: Effect, state: State, clause: Clause, span: Span) -> bool:
    # A sleeper can be woken while the poison goes on.
    if span != Span() or state.condition == "unconscious" or state.name or clause.when:
        return False
    on_its_turns = site.save and any(site.save.parent is each.block for each in host.later)
    return not site.narrowed or host.block is site.block or bool(on_its_turns)


def _block_for(site: Site, state: State, clause: Clause, host: Effect | None) -> Block:
    if site.narrowed:
        block = site.block
    elif host or site.continued:
        block = host.block if host else site.previous
    else:
        site.need(site.sure or clause.who == "self")
        block = site.block
    block = site.under(clause.when, block)
    next_stage = site.again is not None and block is site.again.first
    if clause.instead == "of_damage":
        return _instead_of_damage(site, block, clause.forgone)
    if clause.instead and not next_stage and (milder := _milder(site, block, state)):
        question = site.need(site.question)
        question.parent.remove(milder)
        question.second.append(milder)
        milder.block, site.forked = question.second, True
        return block
    # What comes instead is the next stage, or the same condition for longer.
    site.need(not clause.instead or next_stage or site.find(state.condition or ""))
    if next_stage and site.again and site.again.repeats and state.condition and not block:
        block.append(d.End())
    return block


def _milder(site: Site, block: Block, state: State) -> Effect | None:
    """The one condition of a failure, where a bad failure brings another in its place."""
    question = site.question
    if not (question and block is question.first and isinstance(question.step, d.If)):
        return None
    badly = any(isinstance(one, p.FailedBy) for one in question.step.when)
    earlier = [node for node in question.parent if isinstance(node, Effect)]
    if not badly or len(earlier) != 1 or not state.condition or site.find(state.condition):
        return None
    return earlier[0] if earlier[0].conditions and not earlier[0].later else None


def _sibling(
    site: Site, block: Block, state: State, clause: Clause, span: Span, host: Effect | None
) -> Effect | None:
    """An effect just made that lasts as long, so that one save or one end serves for both."""
    last = site.effects[-1] if site.effects else None
    if last is None or last.block is not block or last.on_self != (clause.who == "self"):
        return None
    if "ongoing" in state.known_as:
        return last if last in site.made and last.named and last.named not in CONDITIONS else None
    if state.name or state.condition in _BY_THEMSELVES or last.named in _BY_THEMSELVES:
        return None
    unnamed = not last.named or last.named in CONDITIONS
    alike = last.span == span and last.during == (host or "")
    return last if unnamed and alike and (last in site.made or site.continued) else None


def _name(effect: Effect, state: State) -> None:
    if state.name:
        effect.named = effect.named or state.name
    elif state.condition and not (effect.conditions or effect.modifiers or effect.notes):
        effect.named = state.condition
    elif effect.named in CONDITIONS:
        effect.named = ""  # Immunity to the first condition mustn't take the rest with it.


def _fill(effect: Effect, state: State) -> None:
    effect.conditions += [state.condition] if state.condition else []
    effect.modifiers += state.modifiers
    effect.triggers += state.triggers
    effect.known_as += state.known_as
    effect.notes += [state.note] if state.note else []


def take_damage_from(site: Site, block: Block) -> Block:
    hurts: Block = [n for n in block if isinstance(n, d.Damage | d.If) and damage.is_damage(n)]
    block[:] = [node for node in block if node not in hurts]
    return site.need(hurts)


def _instead_of_damage(site: Site, block: Block, forgone: str) -> Block:
    hit = site.need(site.attack).first
    hurts = take_damage_from(site, hit)
    other: Block = []
    for hurt in hurts if forgone else ():
        parts = site.need(hurt.parts if isinstance(hurt, d.Damage) else None)
        if kept := tuple(part for part in parts if part.type != forgone):
            other.append(d.Damage(kept))
    block.append(Options([("Damage", hurts), ("Grapple", other)]))
    if block is not hit:
        site.need(site.question).second.extend(hurts)
    return other


def _while_holding(site: Site, state: State, host: Effect, clause: Clause) -> None:
    site.need(not state.condition and not state.name and not clause.when)
    site.hold = host
    host.notes += [f"Its captor: {state.note.lower()}"] if state.note else []
    for modifier in state.modifiers:
        on_the_victim = getattr(modifier, "on", ()) == ("attack",)
        held = p.Has((host.name,), by="self") if on_the_victim else p.Holding((host.name,))
        site.modifiers.append(replace(modifier, when=(*modifier.when, held)))


def lasts(site: Site, what: Lasts) -> None:
    effect, span = site.effect(what.host), what.span
    site.need(not span.host)
    if way_out := span.way_out:
        site.way_out_at = site.sentence
        earlier = effect.span.way_out
        if way_out.disadvantage:
            span = Span(way_out=replace(site.need(earlier), disadvantage=True))
        elif earlier and earlier != way_out:
            # A second way out is a helper's, who isn't the one that Escape rolls for.
            site.need(way_out.dc and earlier.dc)
            span = Span(notes=(f"Another can free it with an action and a DC {way_out.dc} check",))
    if what.host == LATEST and isinstance(effect.during, Effect) and "damaged" not in span.ends_on:
        effect = effect.during
    effect.span |= span


def ends(site: Site, host: str, clause: Clause) -> None:
    site.need(not site.lost and not clause.times and not clause.when)
    if site.again and site.again.has(site.block):
        site.block.append(d.End())
    elif not (site.after_a_way_out and site.narrowed):
        effect = site.find(host)
        site.need(host == "grappled" or (effect and site.narrowed))
        block = site.effect(clause.host).block if clause.host and not site.narrowed else site.block
        block.append(d.End((effect.name if effect else host,), own=True))


def forms(site: Site, what: Forms) -> None:
    """Each is an effect, so that "while in mist form" can add to it."""
    options: list[tuple[str, Block]] = []
    for name, size in what.forms:
        effect = Effect([], SHIFTED, site.sentence, on_self=True, named=SHIFTED, notes=[name])
        effect.span = Span(ends_on=("dies",))
        effect.known_as = [f"{word} form" for word in plain(name).split()]
        effect.modifiers += [m.Sized(size)] if size else []
        effect.block.append(effect)
        site.effects.append(effect)
        options.append((name, effect.block))
    site.block.append(Options([*options, ("True form", [d.On("self", (d.End((SHIFTED,)),))])]))
    site.openings = []


def worsens(site: Site, what: Worsens) -> None:
    """A creature that has the wound makes no new save, and its tally of hits grows."""
    effect, save = site.effect("wounded"), site.need(site.save)
    hurts: list[d.Step] = [*effect.later_steps, *(s for t in effect.triggers for s in t.steps)]
    first = site.need(hurts[0] if len(hurts) == 1 and isinstance(hurts[0], d.Damage) else None)
    dice = site.need(re.fullmatch(r"(\d+)(d\d+)", what.amount))
    site.need([part.roll for part in first.parts] == [what.amount])
    steps: d.Steps = (first,)
    for hits in range(1, _MOST_HITS + 1):
        worse = d.Damage((replace(first.parts[0], roll=f"{int(dice[1]) * (hits + 1)}{dice[2]}"),))
        steps = (d.If((p.Counted(effect.name, hits),), (worse,), steps),)
    effect.triggers = [replace(trigger, steps=steps) for trigger in effect.triggers]
    for later in effect.later:
        later.block[:] = steps
    wounded = p.Has((effect.name,), by="self")
    save.unless += (wounded,)
    save.parent.insert(save.parent.index(save), d.If((wounded,), (d.Count(effect.name),)))


def regurgitates(site: Site, what: Regurgitates) -> None:
    name = site.need(site.find("swallowed") or site.find("engulfed")).name
    out: d.Steps = (d.End((name,), own=True), *([d.Apply("prone")] if what.prone else []))
    steps: d.Steps = (d.On("held", out, (name,)),)
    if what.save:
        steps = (replace(what.save, fail=steps),)
    hurt = p.Took(what.damage, from_held=name)
    site.triggers.append(d.Trigger("wounded_turn_ends", steps, (hurt,)))


def sated(site: Site, hp: int) -> None:
    effect = site.effect("attached")
    block = site.need(effect.later)[0].block
    site.need(len(effect.later) == 1 and block and isinstance(block[0], d.Damage))
    block.insert(1, d.Count(effect.name, d.Share()))
    block.append(d.If((p.Counted(effect.name, hp),), (d.End(),)))
    effect.span |= Span(ends_on=("dies",))
