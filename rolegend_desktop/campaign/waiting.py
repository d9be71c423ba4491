"""What is waiting for an answer, in words and in the order that play needs."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from enum import IntEnum
from typing import Literal, NamedTuple

from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.abilities import LEGENDARY_ACTIONS
from rolegend_desktop.model.commands import AnswerDue, AnswerOffer, AnyCommand, Settle, Targets
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.effects import ConcentrationDue, DeathSaveDue, Due, RechargeDue
from rolegend_desktop.model.offers import Offer
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import CreatureId
from rolegend_desktop.wording.phrases import THEIR, THEM, as_prose


class Rank(IntEnum):
    RESPONSE = 10  # Any other action lets it go by.
    REACTION = 20
    SELECTED = 25  # The rolls of those whom the DM has picked out.
    LEFT_OVER = 30  # From the last action or the last turn.
    BETWEEN_TURNS = 40
    THIS_TURN = 50
    PROPOSAL = 60
    REMINDER = 70
    TURN_OVER = 75  # A player has said so.
    ASIDE = 80  # It is there to be clicked. Enter passes it by.


class Answer(NamedTuple):
    label: str
    command: AnyCommand | None = None  # None: it has to be aimed first, with the card `ability`.
    ability: str = ""
    run: Callable[[], object] | None = None  # In place of either.


class Item(NamedTuple):
    key: Hashable  # The same for as long as it waits.
    rank: int
    who: CreatureId
    what: str
    detail: str
    answers: tuple[Answer, ...]  # The likeliest first.
    let_go: Answer | None = None
    takes: Literal["", "die", "total"] = ""  # What a player may call in place of the app's roll.
    own_dice: bool = False  # So that is asked for first.
    due: Due | None = None
    offer: Offer | None = None

    @property
    def roll(self) -> AnswerDue | None:
        command = self.answers[0].command
        return command if isinstance(command, AnswerDue) else None


_CAUSES: dict[d.Moment | None, str] = {
    "attack_coming": "Attacked by {}",
    "about_to_be_hit": "Hit by {}",
    "about_to_be_damaged": "Hit by {}",
    "was_hit": "Hit by {}",
    "about_to_miss": "Missed {}",
    "hits": "Hit {}",
    "damaged": "Hurt by {}",
    "about_to_fail_save": "Failed a save against {}",
    "about_to_fail_check": "Failed a check",
    "about_to_drop": "Dropped to 0 hit points",
}
_SEEN_IN_A_FRIEND: dict[d.Moment | None, str] = {
    "about_to_miss": "{} missed",
    "about_to_fail_save": "{} failed a save",
    "about_to_fail_check": "{} failed a check",
    "about_to_drop": "{} dropped",
}
_SEEN: dict[d.Moment | None, str] = {
    "turn_starts": "{}’s turn starts",
    "turn_ends": "{}’s turn ends",
}
MOST_ANSWERS = 3
ROOM_FOR_ANSWERS = 38  # Letters.


def waiting(table: Table, selection: Targets = (), more: Iterable[Item] = ()) -> list[Item]:
    """One of `more` takes the place of an item with the same key."""
    offers = (offered(table, offer) for offer in table.offers if stands(table, offer))
    items = [*_rolls(table, selection), *offers]
    others = {item.key: item for item in more}
    items = [others.pop(item.key, item) for item in items]
    items += (item for item in others.values() if item.rank in (Rank.PROPOSAL, Rank.TURN_OVER))
    return sorted(items, key=lambda item: item.rank)


def stands(table: Table, offer: Offer) -> bool:
    owner = table.creatures[offer.creature]
    if _is_rider(owner, offer):
        struck = table.creatures.get(offer.target or "")
        return not (struck and struck.dead)
    return offer.kind not in ("legendary", "lair") or not (owner.dead or owner.incapacitated)


def _is_rider(owner: Creature, offer: Offer) -> bool:
    """What it could add to its own hit. The card had a switch for that, so it isn't pressed."""
    own = (each.on for each in owner.abilities if each.name == offer.ability)
    return offer.kind == "response" and next(own, None) == "hits"


def folded(items: Iterable[Item]) -> list[Item]:
    """All that could be added to one hit shares a line, as far as there is room."""
    lines: list[Item] = []
    for item in items:
        if not (item.rank == Rank.ASIDE and item.offer and item.offer.kind == "response"):
            lines.append(item)
            continue
        take = item.answers[0]._replace(label=item.offer.ability)
        last = lines[-1] if lines else None
        if last and last.offer and (last.who, last.rank) == (item.who, item.rank):
            first = last.answers[0]
            first = first._replace(label=last.offer.ability)
            answers = (first, *last.answers[1:], take)
            fits = sum(len(answer.label) for answer in answers) <= ROOM_FOR_ANSWERS
            same_hit = (last.offer.kind, last.offer.target) == ("response", item.offer.target)
            if same_hit and fits and len(answers) <= MOST_ANSWERS:
                cause = last.detail.partition(" · ")[0]
                lines[-1] = last._replace(
                    what="Add to the hit?", detail=cause, answers=answers, let_go=None
                )
                continue
        lines.append(item)
    return lines


def roll_all(items: Iterable[Item], fewest: int = 2) -> Answer | None:
    """Never a death save, nor the dice of a player who rolls their own."""
    rolls = [item for item in items if item.due]
    kept = {item.who for item in rolls if item.own_dice or item.due == DeathSaveDue()}
    whose = [item.who for item in rolls if item.who not in kept]
    if len(whose) < fewest:
        return None
    label = f"Roll the other {len(whose)}" if kept else f"Roll all {len(whose)}"
    return Answer(label, Settle(tuple(dict.fromkeys(whose))))


def _rolls(table: Table, selection: Targets) -> Iterator[Item]:
    owed = Counter({c.id: len(c.due) for c in table.creatures.values() if c.due})
    places: Counter[CreatureId] = Counter()
    for who in (*table.waiting, *owed.elements()):
        if places[who] < owed[who]:
            creature = table.creatures[who]
            rank = Rank.SELECTED if who in selection else _rank_of(table, creature)
            yield _roll(creature, places[who], rank)
            places[who] += 1


def _rank_of(table: Table, creature: Creature) -> Rank:
    return Rank.THIS_TURN if creature is table.acting else Rank.LEFT_OVER


def _roll(creature: Creature, place: int, rank: Rank) -> Item:
    who, due = creature.id, creature.due[place]
    takes: Literal["", "die", "total"] = "total"
    detail, label = "", "Roll"
    if isinstance(due, DeathSaveDue | RechargeDue):
        takes = "die"
    elif isinstance(due, ConcentrationDue):
        detail = f"To keep {creature.concentrating}"
    elif isinstance(step := due.first, d.Heal) and str(step.amount).isdigit():
        takes, label = "", "Apply"
    elif not due.takes_total:
        takes = ""
    if own := bool(takes) and creature.rolls_own:
        label = f"Roll for {THEM[creature.pronouns]}"
        detail = _dotted(detail, f"Type {THEIR[creature.pronouns]} {takes}, then Enter")
    return Item(
        (who, due, creature.due[:place].count(due)),
        rank,
        who,
        due.title,
        detail,
        (Answer(label, AnswerDue(who, place)),),
        Answer("Skip", AnswerDue(who, place, dismiss=True)),
        takes,
        own,
        due,
    )


def offered(table: Table, offer: Offer) -> Item:
    creature, other = table.creatures[offer.creature], table.creatures.get(offer.target or "")
    let_go = Answer("Pass", AnswerOffer(offer, decline=True))
    item = Item(offer, Rank.REMINDER, creature.id, offer.ability, "", (), let_go, offer=offer)
    if offer.kind == "reminder":
        what = f"{offer.ability}, on {other.name}" if other else offer.ability
        done = Answer("Done", AnswerOffer(offer))
        return item._replace(what=what, detail=as_prose(offer.text), answers=(done,), let_go=None)
    if offer.kind in ("legendary", "lair"):
        own = _usable(table, offer)
        names = [ability.name for ability in sorted(own, key=_mildness)]
        uses = creature.counter(LEGENDARY_ACTIONS) if offer.kind == "legendary" else None
        return item._replace(
            rank=Rank.BETWEEN_TURNS,
            what=f"{offer.kind.capitalize()} action",
            detail=f"{uses.left if offer.left is None else offer.left} left" if uses else "",
            answers=tuple(Answer(n.removesuffix(f" ({offer.kind})"), None, n) for n in names)
            or (Answer("Choose"),),
        )
    ability = next((a for a in creature.abilities if a.name == offer.ability), d.Ability(""))
    take = Answer("Use it", AnswerOffer(offer))
    if offer.kind == "area":
        aim = take if other else Answer("Choose who", None, offer.ability)
        detail = f"If {other.name} is near enough" if other else "On whoever is near enough"
        friendly = other and other.in_party == creature.in_party  # Seldom worth a roll.
        rank = Rank.ASIDE if friendly else _rank_of(table, other or creature)
        return item._replace(rank=rank, detail=detail, answers=(aim,))
    # A response is played with the action that it changes, so it never goes through a card.
    calls_totals = creature.rolls_own and other is not None
    if offer.kind == "reaction" and (calls_totals or (ability.area and not other)):
        take = Answer("Use it", None, offer.ability)
    cause, answers = _cause(ability, creature, other), [take]
    rank = Rank.RESPONSE if offer.kind == "response" else Rank.REACTION
    if ability.on == "about_to_cast" and other:
        # The rules take time to load, and start-up mustn't wait for them.
        from rolegend_desktop.campaign.answering import slots_worth_spending, spell_answered

        if spell := spell_answered(table, offer):
            level = f"level {spell.level}" if spell.level else "a cantrip"
            rank = rank if spell.level else Rank.ASIDE  # Few would spend a slot on a cantrip.
            cause = f"{other.name}’s {spell.name}, {level}"
            lowest, *higher = slots_worth_spending(table, offer) or (spell.level,)
            if lowest < spell.level and (sure := [n for n in higher if n >= spell.level]):
                answers.append(Answer(f"At level {sure[0]}", AnswerOffer(offer, level=sure[0])))
    return item._replace(
        rank=Rank.ASIDE if _is_rider(creature, offer) else rank,
        what=f"{offer.ability}?",
        detail=_dotted(cause, *_uses_left(creature, ability)),
        answers=tuple(answers),
    )


def _usable(table: Table, offer: Offer) -> list[d.Ability]:
    """Less those that it has too few uses left for, or has used for this round."""
    from rolegend_desktop.keystone.prospects import Prospects  # Not at start-up.

    can = Prospects(table, offer.creature)
    own = [each for each in can.creature.abilities if each.timing == offer.kind and each.steps]
    return [a for a, (why, facts) in ((a, can.obstacle(a)) for a in own) if facts or not why]


def _mildness(ability: d.Ability) -> tuple[bool, bool]:
    """A dragon's tail comes before its Detect, and that before what is only words."""
    steps = list(d.walk(ability.steps))
    strikes = any(isinstance(s, d.Attack | d.Save | d.Damage | d.Use | d.Cast) for s in steps)
    return not strikes, all(isinstance(s, d.Describe | d.Remind | d.On) for s in steps)


def _cause(ability: d.Ability, owner: Creature, other: Creature | None) -> str:
    cause = "" if ability.watches == "others" else _CAUSES.get(ability.on, "")
    if other and ability.watches != "self":
        friend = other.in_party == owner.in_party
        cause = (_SEEN | _SEEN_IN_A_FRIEND if friend else _SEEN).get(ability.on) or (
            cause * (not friend and ability.on in _SEEN_IN_A_FRIEND)
        )
    if other:
        return (cause or "In answer to {}").format(other.name)
    return cause.removesuffix(" {}").removesuffix(" by").removesuffix(" against")


def _uses_left(creature: Creature, ability: d.Ability) -> list[str]:
    counters = filter(None, (creature.counter(cost.counter) for cost in ability.costs))
    return [f"{counter.left} left" for counter in counters if counter.refill != "turn"]


def _dotted(*pieces: str) -> str:
    return " · ".join(filter(None, pieces))
