"""Several blows in one action, told as one: a Multiattack, a spell's rays, or a pack."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from rolegend_desktop.model import events as e
from rolegend_desktop.model.action import Cast
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.vocabulary import CreatureId
from rolegend_desktop.rowan.beats import Beat
from rolegend_desktop.rowan.blows import aftermath

Passage = list[e.AnyEvent]
Blow = e.AttackRolled | e.DamageRolled


def _blow_of(passage: Passage) -> Blow | None:
    """Its attack, or else somebody's damage to one creature that needed no roll, as a dart's."""
    blow = next((event for event in passage if isinstance(event, Blow)), None)
    if isinstance(blow, e.DamageRolled):
        one = sum(isinstance(event, e.DamageTaken) for event in passage) == 1
        sure = blow.rule is not Rule.ONGOING_DAMAGE and blow.on_save is None
        return blow if one and sure and blow.creature and blow.name else None
    return blow


def volley_in(passages: Sequence[Passage], cast: Cast) -> list[Passage]:
    """The passages that make one, if any do. A blow that answers it is no part of it."""
    blows = [(blow, passage) for passage in passages if (blow := _blow_of(passage))]
    times = Counter((blow.creature, blow.name) for blow, _ in blows)
    blows = [
        (blow, passage)
        for blow, passage in blows
        if isinstance(blow, e.AttackRolled) or times[blow.creature, blow.name] > 1
    ]
    sides = [cast[blow.creature or ""].in_party for blow, _ in blows]
    together = [each for (_, each), side in zip(blows, sides, strict=True) if side == sides[0]]
    return together if together[1:] else []


def volley_beats(volley: Sequence[Passage], spell: str) -> list[Beat]:
    blows = [blow for passage in volley if (blow := _blow_of(passage))]
    attacks = [blow for blow in blows if isinstance(blow, e.AttackRolled)]
    wounds: dict[CreatureId | None, list[e.DamageTaken]] = {a.target: [] for a in attacks}
    for event in (event for passage in volley for event in passage):
        if isinstance(event, e.DamageTaken) and (event.creature in wounds or not attacks):
            wounds.setdefault(event.creature, []).append(event)
    landed = len(blows) - sum(not attack.hit for attack in attacks)
    result = "all" if landed == len(blows) else "some" if landed else "none"
    result = "one" if landed == 1 else result
    by = blows[0].creature
    if any(blow.creature != by for blow in blows):
        kind, by = "pack", None
    elif spell:
        kind = "barrage"
    else:
        kind = "volley" if attacks and all(each.reach == "ranged" for each in attacks) else "flurry"
    beats = [Beat(f"{kind}.{result}", who, by=by, thing=spell) for who in wounds]
    for who, hits in wounds.items():
        if hits and hits[-1].hp_after:
            whole = _as_one(hits)
            if len(wounds) == 1:
                beats.append(Beat(aftermath(whole), who))
            elif whole.bloodied:
                beats.append(Beat("area.bloodied", who))
    return beats


def _as_one(hits: Sequence[e.DamageTaken]) -> e.DamageTaken:
    """To weigh them by. No line gives a figure."""
    return replace(
        hits[-1],
        pools=tuple(pool for hit in hits for pool in hit.pools),
        taken=sum(hit.taken for hit in hits),
        absorbed=sum(hit.absorbed for hit in hits),
        bloodied=any(hit.bloodied for hit in hits),
    )
