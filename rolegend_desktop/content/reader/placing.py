"""Puts each clause where it belongs: in a hit, a failed save, an effect or a later turn."""

from dataclasses import replace as changed
from typing import TypeVar

from msgspec.structs import replace

from rolegend_desktop.content.reader import damage, questions
from rolegend_desktop.content.reader.clauses import (
    LATEST,
    Again,
    Aim,
    Aside,
    Capacity,
    Clause,
    Do,
    Ends,
    Given,
    Lasts,
    Mark,
    Outcome,
    Regurgitates,
    Roll,
    Span,
    Spares,
    State,
)
from rolegend_desktop.content.reader.context import Context
from rolegend_desktop.content.reader.draft import (
    Block,
    Effect,
    Fork,
    Later,
    Options,
    freeze,
    is_condition,
)
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model import modifiers as m
from rolegend_desktop.model import predicates as p
from rolegend_desktop.model.abilities import Part

T = TypeVar("T")


def _is_own(step: d.Step) -> bool:
    """Whether a step is the user's doing, whoever the target is."""
    if isinstance(step, d.Choose | d.If | d.Repeat):
        return all(_is_own(one) for branch in d.inner(step) for one in branch)
    return isinstance(step, d.Use | d.Cast | d.Amend | d.Describe | d.Remind | d.On | d.Concentrate)


class Unplaced(Exception):
    """A sentence refers to something that isn't there, or could belong in two places."""

    def __init__(self, sentence: int) -> None:
        self.sentence = sentence


class Placer:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.root: Block = []
        self.needs: list[p.Predicate] = []
        self.requires: list[p.Predicate] = []
        self.area = self.once_a_round = False
        self.modifiers: list[m.Modifier] = []
        self.triggers: list[d.Trigger] = []
        self.sentence = 0
        self._rolls: list[Fork] = []
        self._openings: list[int] = []
        self._home = self._previous = self.root
        self._title = context.entry or "Effect"
        self._effects: list[Effect] = []
        self._attack: Fork | None = None
        self._save: Fork | None = None
        self._again: Fork | None = None
        self._question: Fork | None = None
        self._capacities: list[Capacity] = []
        self._touched = False  # Something has been done to the targets.
        self._unsure = False  # The last sentence left open which result the next is about.
        self._lost = False  # A roll wasn't understood, so nor is what comes of it.
        self._drain: Block | None = None
        self._held: Effect | None = None  # The hold that last told on the holder.
        self._way_out_at: int | None = None  # The sentence that last gave one.
        self._begin()

    def _begin(self) -> None:
        self._block = self._home
        self._narrowed = False  # This sentence has said which case it is about.
        self._continued = False
        self._on_freeing: Effect | None = None
        self._made: list[Effect] = []

    def _need(self, found: T | None) -> T:
        if not found:
            raise Unplaced(self.sentence)
        return found

    # Sentences

    def place(self, sentence: int, clauses: list[Clause]) -> None:
        self.sentence = sentence
        self._previous = self._block
        self._begin()
        for clause in clauses:
            self._clause(clause)

    def remind(self, text: str, hides_a_roll: bool, either_way: bool) -> None:
        block = self._block
        if not self._narrowed and (self._unsure or (self._again and self._again.has(block))):
            block = self._last_failure()
        if either_way and not self._narrowed and self._save and block is self._save.first:
            block = self._save.parent
        if not self._narrowed and self._lost:
            block = self._attack.first if self._attack else self.root
        block.append(d.Remind(text))
        if hides_a_roll:
            self._lost, self._save, self._again = True, None, None

    def describe(self, text: str, about_the_target: bool) -> None:
        if self._narrowed:
            self._block.append(d.Describe(text))
        elif about_the_target and (effect := self._find(LATEST)):
            effect.notes.append(text.rstrip("."))
        else:
            self._outside(d.Describe(text))

    def _outside(self, step: d.Step) -> None:
        """Whatever the rolls say."""
        self.root.insert(
            len(self.root) if self._touched else len(self.root) - (self._home is not self.root),
            step,
        )

    def opening(self) -> None:
        self._need(not self._touched)
        self._openings.append(self.sentence)

    def finish(self) -> None:
        """Refuses what was left hanging."""
        if self._openings and not self._touched and not self._lost:
            raise Unplaced(self._openings[-1])
        for effect in self._effects:
            bare = effect.named == "On fire" and not effect.later
            if (
                bare
                or not (effect.ends or effect.named)
                or (effect.named.startswith("Immune to ") and not effect.ends)
            ):
                raise Unplaced(effect.sentence)
        for roll in self._rolls:
            if not isinstance(roll.step, d.Attack) and not (
                roll.first or roll.second or roll.repeats
            ):
                raise Unplaced(roll.sentence)
        for capacity in self._capacities:
            hold = self._find(capacity.host)
            if hold is None or hold.replaces_others:
                continue
            room = p.Not((p.Holding((hold.name,), capacity.most),))
            if self._attack:
                hold.only_if += (room,)
            else:
                self.requires.append(room)

    def _last_failure(self) -> Block:
        return self._save.first if self._save else self._home

    # Clauses

    def _clause(self, clause: Clause) -> None:
        match what := clause.what:
            case Aim():
                self._aim(what)
            case Outcome():
                self._outcome(what)
            case Given():
                self._need(not (what.meanwhile and self._touched))
                self._given(what.when)
            case Roll():
                self._roll(what.step, clause)
            case Again():
                self._repeat(clause)
            case Do():
                self._do(what.steps, clause)
            case State():
                self._state(what, clause)
            case Aside():
                self._aside(what, clause)
            case Lasts():
                self._lasts(what)
            case Ends():
                self._ends(what.host, clause)
            case Capacity():
                self._capacities.append(what)
            case Regurgitates():
                self._regurgitates(what)
            case Spares():
                self._spares(what)
            case _:
                self._mark(what, clause)

    def _aim(self, aim: Aim) -> None:
        if self._touched:
            if not aim.passing:
                # Other creatures than the ability's own targets can't be reached from here.
                self._need(not aim.placed and not aim.area)
                self._given(aim.limits + aim.needs)
            return
        if aim.area and not aim.passing and not self.area:
            # One creature is thrown, and others are where it lands.
            self.requires += [
                p.Holding(need.names) for need in self.needs if isinstance(need, p.Has) and need.by
            ]
            self.needs, self._block, self._home = [], self.root, self.root
        self.area = self.area or aim.area
        self.needs += [need for need in aim.needs if need not in self.needs]
        if aim.limits:
            self._block = self._home = self._ask(aim.limits, self._block).first

    def _ask(self, when: p.When, block: Block) -> Fork:
        fork = Fork(d.If(when), block)
        block.append(fork)
        return fork

    def _given(self, when: p.When) -> None:
        if not self._touched and when and all(isinstance(one, p.Holding) for one in when):
            self.requires += when
            return
        if (
            not self._touched
            and not self.context.other
            and all(questions.is_open(one) for one in when)
        ):
            return  # Whoever uses the ability has seen that it can be used.
        if not self._narrowed and (p.Dropped() in when or p.Is("dead") in when):
            self._block = (
                self._attack.first
                if self._attack
                else self._save.parent
                if self._save
                else self._block
            )
            self._narrowed = True
        self._need(self._narrowed or not self._unsure)
        self._narrowed = True
        if when:
            self._question = self._ask(when, self._block)
            self._block = self._question.first

    def _outcome(self, outcome: Outcome) -> None:
        result, self._narrowed = outcome.result, True
        if result == "either":
            self._block = self._need(self._save or self._attack).parent
        elif result in ("hit", "miss"):
            self._block = self._after_attack(result)
        elif result == "fail_again":
            self._block = self._need(self._again).first
        else:
            save, again = self._save, self._again
            if again and outcome.style != "label" and result != "freed" and not outcome.by:
                branch = again.first if result == "fail" else again.second
                if again.sentence >= self.sentence - 2 and not branch:
                    save = again
            if result == "success" and outcome.style != "label" and self._escaped():
                self._block = []  # It only spells out what escaping is.
                return
            fork = self._need(save)
            self._need(not outcome.of_check or isinstance(fork.step, d.Check))
            self._block = fork.first if result == "fail" else fork.second
            by = outcome.by
            if outcome.at_most is not None:
                by = self._need(
                    isinstance(fork.step, d.Save) and max(0, fork.step.dc - outcome.at_most)
                )
            if by:
                self._block = self._ask((p.FailedBy(by),), self._block).first
            if result == "freed":
                self._on_freeing = self._need(self._find(LATEST))
        if (
            outcome.style == "label"
            or result == "hit"
            or (
                (
                    result == "fail"
                    and outcome.style == "prose"
                    and self._block is self._last_failure()
                )
                or (
                    result == "fail"
                    and outcome.style == "prose"
                    and self._again
                    and self._block is self._again.first
                )
            )
        ):
            self._home, self._unsure = self._block, False
        elif self._save:
            self._home, self._unsure = self._save.parent, True

    def _escaped(self) -> bool:
        return self._way_out_at == self.sentence - 1

    def _after_attack(self, result: str) -> Block:
        if self._attack:
            return self._attack.first if result == "hit" else self._attack.second
        # The attack is another ability's, or the one that a Reaction answers.
        self._need(any(isinstance(step, d.Use | d.Amend) for step in d.walk(freeze(self.root))))
        return self._ask((p.Tagged((result,)),), self._home).first

    def _roll(self, step: d.Attack | d.Save | d.Check, clause: Clause) -> None:
        self._need(
            clause.who == "target" and not clause.instead and (not clause.span or clause.times)
        )
        self._need(clause.times or not clause.host)
        effect = self._bearer(clause) if clause.times else None
        if effect is None and self._unsure and not self._narrowed:
            self._block = self._home
        block = self._later(clause, effect)[0] if effect else self._block
        if clause.when:
            block = self._ask(clause.when, block).first
        fork = Fork(step, block, sentence=self.sentence)
        block.append(fork)
        self._rolls.append(fork)
        self._touched, self._lost, self._narrowed = True, False, True
        if isinstance(step, d.Attack):
            self._need(self._attack is None)
            self._attack = fork
            self._block = self._home = fork.first
        elif effect:
            self._again, self._block = fork, fork.first
            self._need(len(clause.times) == 1)
        else:
            self._save, self._again, self._unsure = fork, None, True
            self._block = fork.first

    def _repeat(self, clause: Clause) -> None:
        effect = self._need(self._find(clause.host or LATEST))
        while isinstance(effect.during, Effect) and not clause.host:
            effect = effect.during
        save = self._need(effect.save)
        self._need(clause.times and not clause.when)
        first, *others = self._later(clause, effect)
        self._again = Fork(save, first, sentence=self.sentence, repeats=effect)
        for block in (first, *others):
            block.append(self._again)
        self._block, self._narrowed = self._again.first, True

    def _find(self, host: str) -> Effect | None:
        for effect in reversed(self._effects):
            if (
                host == LATEST
                and effect.name != "prone"
                and not effect.name.startswith("Immune to ")
            ):
                return effect
            if host in (effect.named, *effect.known_as, *effect.conditions):
                return effect
        return None

    def _bearer(self, clause: Clause) -> Effect:
        """The effect that carries something to a later turn."""
        span = clause.span or Span()
        if host := clause.host or span.host:
            effect = self._need(self._find(host))
            effect.span |= changed(span, host="")
            return effect
        latest = self._find(LATEST)
        goes_on = latest in self._made or self._continued or not self._narrowed
        if latest and goes_on and not any(time.next for time in clause.times):
            latest.span |= span
            return latest
        self._need(self._narrowed or not self._unsure)
        return self._new_effect(self._block, clause, span)

    def _later(self, clause: Clause, effect: Effect) -> list[Block]:
        blocks = []
        for time in clause.times:
            if time.next:
                self._need(effect.span.until in (None, time.next) and not effect.span.rounds)
                effect.span |= Span(until=time.next)
            self._need(time.moment != "expires" or effect.span.until)
            effect.later.append(Later(time.moment, time.when))
            blocks.append(effect.later[-1].block)
        return blocks

    def _do(self, steps: d.Steps, clause: Clause) -> None:
        self._need(not self._lost or clause.who == "self")
        hurts = all(map(damage.is_damage, steps))
        if clause.who == "self" and not all(map(_is_own, steps)):
            steps = (d.On("self", steps),)
        if clause.times:
            self._need(clause.who == "target" and not clause.instead and not clause.when)
            for block in self._later(clause, self._bearer(clause)):
                block += steps
                if isinstance(steps[0], d.Drain):
                    self._drain = block
            return
        self._need(not clause.span and (not clause.host or self._narrowed))
        shares = any(isinstance(getattr(step, "amount", None), d.Share) for step in d.walk(steps))
        self._need(self._narrowed or not self._unsure or shares or clause.who == "self")
        self._need(not shares or self._touched or self.context.other)
        block = self._block
        if clause.instead:
            self._need(hurts and clause.instead == "of_earlier")
            self._replace_damage(steps, clause.when)
            return
        if clause.when:
            block = self._ask(clause.when, block).first
        block += steps
        if isinstance(steps[0], d.Drain):
            self._drain = block
        self._touched = (
            self._touched
            or clause.who == "target"
            or any(isinstance(step, d.Use) for step in steps)
        )
        self._openings = []

    def _take_damage_from(self, block: Block) -> Block:
        hurts = [
            node for node in block if isinstance(node, d.Damage | d.If) and damage.is_damage(node)
        ]
        block[:] = [node for node in block if not any(node is hurt for hurt in self._need(hurts))]
        return list(self._need(hurts))

    def _replace_damage(self, steps: d.Steps, when: p.When) -> None:
        """ "If ..., it takes 12 damage instead"."""
        question = self._ask(when, self._block) if when else self._need(self._question)
        self._need(when or self._block is question.first)
        question.first += steps
        question.second += self._take_damage_from(question.parent)

    def _new_effect(self, block: Block, clause: Clause, span: Span) -> Effect:
        taken = {effect.name for effect in self._effects}
        title = self._title if self._title not in taken else f"{self._title} ({len(taken) + 1})"
        effect = Effect(block, title, self.sentence, on_self=clause.who == "self", span=span)
        if self._save and isinstance(self._save.step, d.Save):
            effect.save = d.Save(self._save.step.abilities, self._save.step.dc)
        block.append(effect)
        for effects in (self._effects, self._made):
            effects.append(effect)
        self._touched = True
        return effect

    def _state(self, state: State, clause: Clause) -> None:
        self._need(not self._lost and not clause.times and not clause.meanwhile)
        span = (clause.span or Span()) | state.span
        word = span.host or ("" if state.condition == "prone" else clause.host)
        span = changed(span, host="")
        known_as: tuple[str, ...] = ()
        if word == "diseased" and state.condition and not self._find(word):
            # "Poisoned until the disease is cured": the condition is the disease.
            word, known_as, span = "", (word,), span | Span(notes=("Until the disease is cured",))
        state = changed(state, known_as=state.known_as + known_as)
        host = self._find(word) if word else None
        if word and host is None and not (state.span.host and state.name):
            raise Unplaced(self.sentence)
        if host is None and not word and not state.name and span == Span():
            host = self._carrier(state, clause)
        if self._attack and state.name.startswith("Immune to "):
            # It is proof against what the save was for, not against the attack.
            self._need(self._save).unless += (p.Has((state.name,), by="self"),)
            state = changed(state, modifiers=())
        if host and clause.who == "self" and not host.on_self:
            self._while_holding(state, host, clause)
            return
        own_end = (
            span != Span() or state.condition == "unconscious" or bool(state.name) or clause.when
        )
        if (
            host
            and not own_end
            and (not self._narrowed or host.block is self._block or self._is_later(self._block))
        ):
            self._fill(host, state)
            return
        block = host.block if host and not self._narrowed else self._place_for(clause)
        if clause.when:
            block = self._ask(clause.when, block).first
        if clause.instead == "of_damage":
            block = self._instead_of_damage(block)
        elif clause.instead:
            # A later stage, or the same condition for longer.
            self._need(
                (self._again and block is self._again.first) or self._find(state.condition or "")
            )
        if (
            self._again
            and block is self._again.first
            and self._again.repeats
            and state.condition
            and not block
        ):
            block.append(d.End())
        effect = self._sibling(block, state, clause, span, host) or self._new_effect(
            block, clause, span
        )
        effect.during = host or word
        if state.name:
            effect.named = state.name
        elif state.condition and not (effect.conditions or effect.modifiers or effect.notes):
            effect.named = state.condition
        elif is_condition(effect.named):
            effect.named = ""  # Immunity to the first condition mustn't take the rest with it.
        self._fill(effect, state)
        if self._on_freeing:
            self._on_freeing.later.append(Later("ends", block=[effect]))

    def _carrier(self, state: State, clause: Clause) -> Effect | None:
        """What has no end of its own lasts as long as the hold or curse just spoken of."""
        latest = self._find(LATEST)
        if latest is None or state.condition in ("prone", "grappled"):
            return None
        if clause.who == "self":
            return self._held if not self._narrowed else None
        if latest in self._made and latest.block is self._block:
            holds = latest.named == "grappled" or not is_condition(latest.named)
            return latest if latest.named and holds else None
        continues = self._continued and not self._narrowed
        return latest if continues and latest.named and not is_condition(latest.named) else None

    def _is_later(self, block: Block) -> bool:
        return bool(
            self._save
            and self._save.first is block
            and any(
                later.block is self._save.parent
                for effect in self._effects
                for later in effect.later
            )
        )

    def _place_for(self, clause: Clause) -> Block:
        if self._continued and not self._narrowed:
            return self._previous
        self._need(self._narrowed or not self._unsure or clause.who == "self")
        return self._block

    def _sibling(
        self, block: Block, state: State, clause: Clause, span: Span, host: Effect | None
    ) -> Effect | None:
        """An effect just made that lasts as long, so that one save or one end serves for both."""
        last = self._effects[-1] if self._effects else None
        if last is None or last.block is not block or last.on_self != (clause.who == "self"):
            return None
        if (
            state.name == "Ongoing " + state.name[8:]
            and last in self._made
            and last.named in ("On fire", "Infernal wound")
        ):
            last.known_as.append(last.named.lower())
            return last
        alone = ("prone", "grappled")
        if state.name or state.condition in alone or last.named in alone:
            # What is said in one breath with a hold lasts as long as the hold.
            return None
        if last.named and not is_condition(last.named):
            return None
        return (
            last
            if last.span == span
            and last.during == (host or "")
            and (last in self._made or self._continued)
            else None
        )

    def _fill(self, effect: Effect, state: State) -> None:
        effect.conditions += [state.condition] if state.condition else []
        effect.modifiers += state.modifiers
        effect.triggers += state.triggers
        effect.known_as += state.known_as
        effect.notes += [state.note] if state.note else []

    def _instead_of_damage(self, block: Block) -> Block:
        hit = self._need(self._attack).first
        hurts = self._take_damage_from(hit)
        other: Block = []
        block.append(Options([("Damage", hurts), ("Grapple", other)]))
        if block is not hit:
            self._need(self._question).second.extend(hurts)
        return other

    def _while_holding(self, state: State, host: Effect, clause: Clause) -> None:
        self._need(not state.condition and not state.name and not clause.when)
        self._held = host
        host.notes += [f"Its captor: {state.note.lower()}"] if state.note else []
        for modifier in state.modifiers:
            on_the_victim = getattr(modifier, "on", ()) == ("attack",)
            held = p.Has((host.name,), by="self") if on_the_victim else p.Holding((host.name,))
            self.modifiers.append(replace(modifier, when=(*modifier.when, held)))

    def _aside(self, aside: Aside, clause: Clause) -> None:
        if aside.opening:
            self.opening()
            if clause.when and all(
                isinstance(one, p.Not | p.Holding) and "Fact" not in repr(one)
                for one in clause.when
            ):
                self.requires += clause.when
        elif clause.host and (host := self._find(clause.host)):
            host.notes.append(aside.text)
        elif clause.who == "self" and not self._narrowed and not self._attack:
            self._outside(d.Describe(aside.text))
        else:
            block = self._block if self._narrowed or not self._unsure else self._last_failure()
            (self._ask(clause.when, block).first if clause.when else block).append(
                d.Describe(aside.text)
            )

    def _lasts(self, lasts: Lasts) -> None:
        effect, span = self._need(self._find(lasts.host)), lasts.span
        self._need(not span.host)
        if way_out := span.way_out:
            self._way_out_at = self.sentence
            earlier = effect.span.way_out
            if way_out.disadvantage:
                span = Span(way_out=replace(self._need(earlier), disadvantage=True))
            elif earlier and earlier != way_out:
                # A second way out is a helper's, who isn't the one that Escape rolls for.
                helper = f"Another can free it with an action and a DC {way_out.dc} check"
                self._need(way_out.dc and earlier.dc)
                span = Span(notes=(helper,))
        if (
            lasts.host == LATEST
            and isinstance(effect.during, Effect)
            and "damaged" not in span.ends_on
        ):
            effect = effect.during
        effect.span |= span

    def _ends(self, host: str, clause: Clause) -> None:
        self._need(not self._lost and not clause.times and not clause.when)
        effect = self._find(host)
        if self._again and self._again.has(self._block):
            self._block.append(d.End())
        elif self._escaped() and self._narrowed:
            return
        else:
            self._need(host == "grappled" or (effect and self._narrowed))
            block = (
                self._need(self._find(clause.host)).block
                if clause.host and not self._narrowed
                else self._block
            )
            block.append(d.End((effect.name if effect else host,), own=True))

    def _regurgitates(self, what: Regurgitates) -> None:
        name = self._need(self._find("swallowed") or self._find("engulfed")).name
        out: d.Steps = (d.End((name,), own=True), *([d.Apply("prone")] if what.prone else []))
        save = replace(what.save, fail=(d.On("held", out, (name,)),))
        self.triggers.append(
            d.Trigger("wounded_turn_ends", (save,), (p.Took(what.damage, from_held=name),))
        )

    def _spares(self, spares: Spares) -> None:
        again = self._again if self._again and self._again.sentence == self.sentence else None
        fork = self._need(again or self._save)
        if spares.how == "exempt":
            fork.unless += spares.when
        elif isinstance(fork.step, d.Save):
            fork.step = replace(fork.step, **{f"{spares.how}_when": spares.when})
        else:
            raise Unplaced(self.sentence)

    def _mark(self, mark: Mark, clause: Clause) -> None:
        save = self._again if self._again and self._block is self._again.second else self._save
        match mark:
            case "half" | "spared":
                fork = self._need(save)
                self._need(self._block is fork.second)
                if mark == "half":
                    self._need(
                        isinstance(fork.step, d.Save)
                        and any(isinstance(step, d.Damage) for step in d.walk(freeze(fork.first)))
                    )
                    fork.step = replace(fork.step, half=True)
            case "following":
                if clause.times:
                    self._block = self._later(clause, self._need(self._find(LATEST)))[0]
                self._home, self._unsure = self._block, False
            case "otherwise":
                self._block, self._narrowed = self._need(self._question).second, True
            case "continued":
                self._continued = True
            case "once_a_round":
                self.once_a_round = True
            case "one_victim":
                held = (self._need(self._find(clause.host or (clause.span or Span()).host)).name,)
                self.needs.append(p.AnyOf((p.Not((p.Holding(held),)), p.Has(held, by="self"))))
            case "replaces_victim":
                self._need(self._find(LATEST)).replaces_others = True
            case "shares_damage":
                held = (self._need(self._find(clause.host or LATEST)).name,)
                shared = d.On("held", (d.Damage((Part(),), d.Share()),), held)
                self.modifiers.append(m.Grant("half_damage_taken", when=(p.Holding(held),)))
                self.triggers.append(d.Trigger("damaged", (shared,), (p.Holding(held),)))
            case "drain_as_usual":
                self._need(self._drain)
            case "drain_stays":
                block = self._need(self._drain)
                effect = self._find(LATEST) or self._new_effect(
                    block, clause, Span(notes=("Until magic removes it",))
                )
                effect.modifiers.append(m.Grant("maximum_stays_down"))
            case "exits_prone":
                self._need(self._need(self._find("swallowed")).later)[-1].block.extend(
                    (d.End(), d.Apply("prone"))
                )
