"""An action's result in one line: "Borin hits Kobold 2 for 9 · dead".

It uses only the events that it is given, so those that players were shown make their headline.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar

from rolegend_desktop.model import events as e
from rolegend_desktop.model.action import Cast
from rolegend_desktop.model.creature import split_number
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.vocabulary import CreatureId
from rolegend_desktop.wording import working
from rolegend_desktop.wording.clauses import clause
from rolegend_desktop.wording.phrases import skill_title
from rolegend_desktop.wording.rows import plural
from rolegend_desktop.wording.spans import DOT, Span, joined

Kind = TypeVar("Kind", bound=e.Event)
Events = Sequence[e.AnyEvent]

FATES: dict[type[e.Event], Span] = {
    e.Fell: Span("dying", "bad"),
    e.Died: Span("dead", "bad"),
    e.KnockedOut: Span("knocked out", "warn"),
    e.Stabilized: Span("stable", "good"),
    e.Woke: Span("awake", "good"),
    e.Revived: Span("alive again", "good"),
}
_VERDICTS = {
    "success": Span("success", "good"),
    "failure": Span("failure", "bad"),
    "natural_1": Span("two failures", "bad"),
    "natural_20": Span("natural 20", "good"),
}
_MOST_NAMED = 3
# The events whose words go straight on from a name: "Aria is Prone", but "Aria: Bless ends".
_VERBS = (
    e.EffectAdded | e.EffectResisted | e.ConcentrationStarted | e.TempHpGiven | e.Rested
    | e.AbilityUsed | e.Joined | e.Left | e.Noted | e.XpAwarded | e.LevelGained | e.LootChanged
)  # fmt: skip


class Headline(NamedTuple):
    spans: Sequence[Span]
    actor: CreatureId | None = None  # Whose doing it is, or else whom it is about.
    told: Events = ()  # The events that it says all of.
    about: CreatureId | None = None  # The one whom it befell, so their name needn't be repeated.


def among(events: Iterable[e.AnyEvent], kind: type[Kind]) -> list[Kind]:
    return [event for event in events if isinstance(event, kind)]


def fate_of(event: e.AnyEvent) -> Span | None:
    if isinstance(event, e.Fell) and event.rule is Rule.REGENERATION:
        return Span("down", "bad")
    if isinstance(event, e.Died) and event.rule is Rule.MASSIVE_DAMAGE:
        return Span("killed outright", "bad")
    return FATES.get(type(event))


def headline(
    events: Events, cast: Cast, word: working.Wording = clause, label: str = ""
) -> Headline:
    """With no plainer way to put it, it is `label`, or else the first line of the working."""
    for wording in (_flow, _deed, _death_save, _blow, _healing, _award, _checks):
        if found := wording(events, cast):
            return found
    groups = working.group(each for each in events if not isinstance(each, e.TakenBack))
    if not groups or (label and groups[1:]):
        return Headline([Span(label)])
    first, *others = groups[0]
    who, spans = first.creature, word(first, cast)
    if who is None:
        return Headline(working.line(groups[0], cast, word).spans, told=groups[0])
    named = [*names_of([who], cast), Span(" " if isinstance(first, _VERBS) else ": "), *spans]
    return Headline(_ending(named, others, cast, who), who, [first], who)


def names_of(creatures: Iterable[CreatureId | None], cast: Cast) -> list[Span]:
    everyone = [cast[who] for who in dict.fromkeys(creatures) if who]
    if len(everyone) > _MOST_NAMED:
        party = all(each.in_party for each in everyone)
        kind, *other_kinds = {split_number(each.name)[0] for each in everyone}
        what = "of the party" if party else "creatures" if other_kinds else plural(kind)
        return [Span(f"{len(everyone)} {what}", "name")]
    *others, last = ([Span(each.name, "name")] for each in everyone)
    return joined([joined(others, Span(", ")), last], Span(" and "))


def _one(creatures: Iterable[CreatureId | None]) -> CreatureId | None:
    different = set(creatures)
    return different.pop() if len(different) == 1 else None


def _amount(word: str, amount: int) -> list[Span]:
    return [Span(f" {word} "), Span(str(amount), "strong")] if amount else []


def _ending(spans: list[Span], events: Events, cast: Cast, about: CreatureId | None) -> list[Span]:
    """With what became of each creature in the end."""
    last = {event.creature: fate for event in events if (fate := fate_of(event))}
    clauses = [spans]
    for fate in dict.fromkeys(last.values()):
        who = [each for each in last if last[each] == fate]
        name = cast[who[0] or ""].name if len(who) == 1 else str(len(who))
        clauses.append([fate if who == [about] else fate._replace(text=f"{name} {fate.text}")])
    return joined(clauses)


def _flow(events: Events, cast: Cast) -> Headline | None:
    flow = e.CombatStarted | e.CombatEnded | e.RoundStarted | e.TurnStarted
    told = [event for event in events if isinstance(event, flow)]
    if edges := [each for each in told if isinstance(each, e.CombatStarted | e.CombatEnded)]:
        return Headline(clause(edges[0], cast), told=told)
    if not (turns := among(told, e.TurnStarted)):
        return None
    who = turns[-1].creature
    rounds = [clause(event, cast) for event in among(told, e.RoundStarted)[-1:]]
    spans = joined([*rounds, [*names_of([who], cast), Span("’s turn")]])
    return Headline(_ending(spans, events, cast, who), None, told, who)


def _deed(events: Events, cast: Cast) -> Headline | None:
    attacks = among(events, e.AttackRolled)
    answers = {(event.creature, event.response) for event in among(events, e.TakenBack)}
    uses = [
        use
        for use in among(events, e.AbilityUsed)
        if use.rule is not Rule.RESPONSE and (use.creature, use.name) not in answers
    ]
    if attacks:
        uses = [use for use in uses if use.creature == attacks[0].creature]
    elif not uses or among(events, e.Rested):
        return None
    use = next((each for each in uses if each.spell), uses[0] if uses else None)
    aimed = [attack.target for attack in attacks] or list(use.targets if use else ())
    actors = [each.creature for each in attacks or uses[:1]]
    if use and use.creature and aimed and not attacks:
        gained = {
            each.creature for each in among(events, e.EffectAdded) if each.effect.name == use.name
        }
        aimed += [use.creature] * (gained >= {use.creature, *aimed})
    saves = [each for each in among(events, e.SaveRolled) if each.creature in aimed]
    blows = [each for each in among(events, e.DamageTaken) if each.creature in aimed]
    if use and (use.spell or not attacks):
        spans = [Span(" casts " if use.spell else " uses "), Span(use.name, "strong")]
        spans += [Span(" at " if attacks or blows else " on ")] if aimed else []
    else:
        spans = [Span(f" {_attack_verb(attacks, several=_one(actors) is None)} ")]
    spans = [*names_of(actors, cast), *spans, *(names_of(aimed, cast) if aimed else ())]
    shared = among(events, e.DamageRolled)
    if use and use.spell and was_stopped(events, use.creature):
        spans += [DOT, Span("countered", "warn")]
    elif saves and not (blows or attacks) and all(each.success for each in saves):
        spans += [DOT, Span("saved")]
    elif len(shared) == 1 and blows[1:]:
        spans += _amount("for", shared[0].total)
    elif blows:
        spans += _amount("for", sum(blow.taken for blow in blows))
    elif not attacks:
        spans += _amount("to heal", sum(each.gained for each in among(events, e.Healed)))
    elif use and use.spell and not any(attack.hit for attack in attacks):
        spans += [DOT, Span("miss")]
    about = _one(aimed) if aimed else actors[0]
    told = [each for each in uses if use and each.name == use.name]
    return Headline(_ending(spans, events, cast, about), actors[0], told, about)


def was_stopped(events: Events, who: CreatureId | None) -> bool:
    """Whether a response cost it what it was doing, with nothing rolled."""
    lost = any(n.rule is Rule.RESPONSE and n.creature == who for n in among(events, e.Noted))
    return lost and not any(isinstance(each, e.AttackRolled | e.DamageTaken) for each in events)


def _attack_verb(attacks: Sequence[e.AttackRolled], several: bool) -> str:
    if not any(attack.hit for attack in attacks):
        return "miss" if several else "misses"
    if all(attack.hit for attack in attacks):
        return "hit" if several else "hits"
    return "attack" if several else "attacks"


def _death_save(events: Events, cast: Cast) -> Headline | None:
    saves = among(events, e.DeathSaveRolled)
    if len(saves) != 1:
        return None
    (save,), who = saves, saves[0].creature
    roll = [*names_of([who], cast), Span(": death save "), Span(str(save.test.total), "strong")]
    spans = joined([roll, [_VERDICTS[save.outcome]]])
    return Headline(_ending(spans, events, cast, who), who, (), who)


def _blow(events: Events, cast: Cast) -> Headline | None:
    if not (blows := among(events, e.DamageTaken)):
        return None
    struck = [blow.creature for blow in blows]
    about, first, rolled = _one(struck), blows[0], among(events, e.DamageRolled)
    amount = sum(each.taken for each in blows) if about or not rolled else rolled[0].total
    kinds = {kind for blow in blows for pool in blow.pools for kind in pool.types}
    figure = Span(f"{amount} {kinds.pop()}" if len(kinds) == 1 else str(amount), "strong")
    if about:
        spans = [*names_of(struck, cast), Span(" takes "), figure]
        spans += [Span(f" from {first.name}")] if first.name else []
    else:
        lead = [Span(f"{first.name}: ")] if first.name else []
        spans = [*lead, figure, Span(" to "), *names_of(struck, cast)]
    return Headline(_ending(spans, events, cast, about), first.attacker or about, (), about)


def _award(events: Events, cast: Cast) -> Headline | None:
    awards = among(events, e.XpAwarded)
    amount, *others = {each.amount for each in awards} or (0,)
    if others or amount <= 0 or len(awards) < 2:
        return None
    names = names_of((each.creature for each in awards), cast)
    return Headline([*names, Span(" gain "), Span(f"{amount:,} XP", "strong"), Span(" each")])


def _healing(events: Events, cast: Cast) -> Headline | None:
    healed = among(events, e.Healed)
    about = _one(each.creature for each in healed)
    if about is None or among(events, e.Rested):
        return None
    gained = _amount("regains", sum(each.gained for each in healed))
    spans = [*names_of([about], cast), *(gained or [Span(" is healed")])]
    return Headline(_ending(spans, events, cast, about), about, (), about)


def _checks(events: Events, cast: Cast) -> Headline | None:
    """Of several creatures at once."""
    checks = among(events, e.CheckRolled)
    if len(checks) < 2 or len({(each.skill, each.dc) for each in checks}) > 1:
        return None
    first, told = checks[0], [note for note in among(events, e.Noted) if not note.creature][-1:]
    against = Span(f" against DC {first.dc}" * (first.dc is not None))
    test = [Span(f"{skill_title(first.skill)} check", "strong"), against]
    return Headline(joined([test, *(clause(note, cast) for note in told)]), told=told)
