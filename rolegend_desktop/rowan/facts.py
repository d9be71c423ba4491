"""What a language model is told about an action: bare statements, and no figures to get wrong."""

from rolegend_desktop.model import events as e
from rolegend_desktop.model.action import Action
from rolegend_desktop.model.vocabulary import CreatureId, Status
from rolegend_desktop.rowan.people import spoken_name

# A small model follows an example better than an instruction.
EXAMPLE = (
    "Wren attacks the Bandit with Spear and hits. The Bandit takes piercing damage.",
    "Wren's spear darts in low, and the Bandit snarls as the point bites.",
)
EXAMPLE_NAMES = ("Wren", "Bandit")

_STATES = {
    Status.DYING: "is unconscious and dying, but alive",
    Status.STABLE: "is unconscious, but alive",
    Status.DEAD: "is dead",
}
_MOST_CREATURES = 12  # Past this, no two sentences could be true to them all.


def facts(action: Action) -> str:
    """Empty when nothing happened that is worth a model's time."""
    names = {who: spoken_name(portrait) for who, portrait in action.cast.items()}
    happened = [text for event in action.events if (text := _fact(event, names))]
    if not happened or len(names) > _MOST_CREATURES:
        return ""
    # Told that someone is up, a small model says little else.
    states = [
        f"{names[w]} {_STATES[p.status]}" for w, p in action.cast.items() if p.status in _STATES
    ]
    return " ".join(f"{text[0].upper()}{text[1:]}." for text in (*happened, *states))


def _fact(event: e.AnyEvent, names: dict[CreatureId, str]) -> str:
    who = names.get(event.creature or "", "")
    match event:
        case e.AttackRolled():
            weapon = f" with {event.name}" if event.name else ""
            result = "hits" if event.hit else "misses"
            return f"{who} attacks {names[event.target]}{weapon} and {result}"
        case e.DamageRolled() if event.name and event.on_save is not None:
            return f"{who or 'someone'} unleashes {event.name}"
        case e.AbilityUsed(spell=True):
            return f"{who} casts {event.name}"
        case e.DamageTaken():
            return (
                f"{who} takes {event.type or 'some'} damage" if event.taken else f"{who} is unhurt"
            )
        case e.Healed() if event.gained and not event.rule.startswith("rest"):
            return f"{who} is healed"
        case e.DeathSaveRolled():
            better = event.outcome in ("success", "natural_20")
            return f"{who} {'clings to life' if better else 'grows weaker'}"
        case e.Stabilized():
            return f"{who} is out of danger"
        case e.Woke() | e.Revived():
            return f"{who} comes back"
        case e.EffectAdded() if not (event.effect.veiled or event.effect.is_marker):
            return f"{who} is now affected by: {event.effect.title}"
    return ""
