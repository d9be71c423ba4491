"""A typed attack is rolled and shown before it is applied. These say when that is so."""

from msgspec.structs import replace

from rolegend_desktop.commandbar.forecast import Forecast
from rolegend_desktop.model.commands import AnswerOffer, AnyCommand, MakeAttack, UseAbility
from rolegend_desktop.model.events import AttackRolled

Attack = MakeAttack | UseAbility


def attack_in(command: AnyCommand | None, forecast: Forecast | None) -> Attack | None:
    """If the app has its d20 to roll, or its damage."""
    attack = command.use if isinstance(command, AnswerOffer) else command
    events = forecast.preview.outcomes[0].events if forecast else ()
    rolls = any(isinstance(event, AttackRolled) for event in events)
    return attack if rolls and isinstance(attack, Attack) else None


def same_roll(rolled: Attack, typed: Attack) -> bool:
    """Whether the two differ only in what may be decided after the dice are down."""
    if isinstance(rolled, UseAbility) and isinstance(typed, UseAbility):
        typed = replace(typed, responses=rolled.responses, extras=rolled.extras, level=rolled.level)
    return replace(typed, ac_bonus=rolled.ac_bonus, knock_out=rolled.knock_out) == rolled
