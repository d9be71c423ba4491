"""What a turn says to the DM before there is a result."""

from rolegend_desktop.campaign.turn.cards import Card
from rolegend_desktop.campaign.turn.draft import Draft
from rolegend_desktop.campaign.turn.proposed import Proposed
from rolegend_desktop.campaign.turn.results import Sum
from rolegend_desktop.campaign.turn.sitting import Sitting
from rolegend_desktop.campaign.turn.trial import Trial
from rolegend_desktop.keystone import can_act
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.offers import Offer
from rolegend_desktop.wording.phrases import THEM, listed
from rolegend_desktop.wording.spans import Span, plain

_OFFERS = {"legendary": "Takes a legendary action", "lair": "Takes a lair action"}
_EXAMPLE = (17, 9, 4)


def offer_line(offer: Offer) -> Span:
    return Span(_OFFERS.get(offer.kind) or f"Uses {offer.ability}", "warn")


def proposal_line(proposed: Proposed) -> Span:
    return Span(f"Sent by phone{': ' * bool(proposed.called)}{proposed.called}", "warn")


def attack_count(card: Card, creature: Creature, made: int) -> str:
    """In place of a weapon's summary, for one with Extra Attack."""
    if not card.is_weapon or not made < creature.attacks_per_action > 1:
        return ""
    return (
        f"{card.summary.partition(' · ')[0]} · attack {made + 1} of {creature.attacks_per_action}"
    )


def casting(creature: Creature) -> str:
    if creature.casting:
        return f"DC {creature.casting.dc} · any spell"
    casts = [s for each in creature.abilities for s in each.steps if isinstance(s, d.Cast)]
    spells = f"{len({cast.spell for cast in casts})} spells"
    return f"DC {casts[0].casting.dc} · {spells}" if casts else "Its spells"


def whose_dice(draft: Draft, creature: Creature, trial: Trial) -> str:
    """The way to the other kind of dice, if there is one."""
    if not draft.by_totals:
        return "Click a die, or type totals" * any(row.die for row in trial.rows)
    waits = draft.card.has_figures and not draft.rolled_for and trial.wanted
    return f"Roll for {THEM[creature.pronouns]}" if waits else ""


def asked(trial: Trial) -> str:
    titles = [plain(row.title) for row in trial.rows if row.box]
    return ", ".join(title for title in titles if title != "and")


def next_words(sitting: Sitting, trial: Trial) -> Sum:
    draft, creatures = sitting.draft, sitting.table.creatures
    why_not = next((card.why_not for card in sitting.hand.cards), "")
    following, me = sitting.next_up, sitting.hand.creature
    if sitting.is_over and (following or sitting.table.won):
        goes_on = following and not sitting.table.won
        then = f"Next: {following.name}" if following and goes_on else "Nobody is left to fight"
        more = f"Or choose a card, if {me.name} has more to do."
        return Sum([Span(then, "strong")], [Span(more if can_act(me) else f"{me.name} can’t act.")])
    if draft is None:
        return Sum(
            [Span("Choose a card", "muted")], [Span(why_not or "Alt and its number will do.")]
        )
    name = Span(draft.card.name, "strong")
    if not sitting.aimed:
        if draft.card.area:
            return Sum([name, Span(": who is in it?")], [Span("Click each row, or Party or Foes.")])
        return Sum([name, Span(": on whom?")], [Span("Click a row, or hold Alt to see its key.")])
    names = [creatures[who].name for who in dict.fromkeys(draft.targets)]
    headline = [name, Span(f" on {listed(names, 2)}" if names else "")]
    if len(trial.wanted) < 2:
        return Sum(headline, [Span("Type the total, then Enter.")])
    example = " ".join(map(str, _EXAMPLE[: 2 if draft.strikes > 1 else len(trial.wanted)]))
    detail = [Span("Type the totals, such as "), Span(example, "strong"), Span(", then Enter.")]
    return Sum(headline, detail)
