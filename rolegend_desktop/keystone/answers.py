"""Taking up an offer that follows from the last action, or letting any offer go."""

from msgspec.structs import replace

from rolegend_desktop.keystone.abilities import use_ability
from rolegend_desktop.keystone.counters import refill
from rolegend_desktop.keystone.scene import Scene
from rolegend_desktop.model.abilities import LEGENDARY_ACTIONS
from rolegend_desktop.model.commands import AnswerOffer, UseAbility
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.events import Noted
from rolegend_desktop.model.offers import Offer
from rolegend_desktop.model.rules import Rule

GONE = "That is no longer on offer."


def answer_offer(scene: Scene, command: AnswerOffer) -> None:
    offer, who = command.offer, command.offer.creature
    if offer not in scene.table.offers:
        raise Refused(GONE, Rule.RESPONSE)
    if command.decline or offer.kind == "reminder":
        scene.update_table(offers=tuple(o for o in scene.table.offers if o != offer))
        text = f"is done with {offer.ability}" if offer.kind == "reminder" else "lets it pass"
        scene.report(Noted(Rule.RESPONSE, who, text))
        return
    if offer.kind == "response":
        raise Refused("A response is taken by itself, not among other commands.", Rule.RESPONSE)
    scene.between_turns = offer.kind in ("legendary", "lair")
    # First among its like, so that this is the one which the use answers.
    scene.update_table(offers=(offer, *(o for o in scene.table.offers if o != offer)))
    if offer.left is not None:
        _wind_back(scene, offer)
    use_ability(scene, command.use or _usual_use(command))
    if offer.left is not None and who in scene.creatures:
        refill(scene, who, "turn")
        scene.update(who, used_this_round=())
    scene.between_turns = False


def _usual_use(command: AnswerOffer) -> UseAbility:
    offer = command.offer
    if not offer.ability:
        raise Refused(f"Say which {offer.kind} action is taken.", Rule.RESPONSE)
    if offer.target is None and offer.kind == "area":
        raise Refused(f"Say who is caught by {offer.ability}.", Rule.RESPONSE)
    targets = (offer.target,) if offer.target else ()
    return UseAbility((offer.creature,), offer.ability, targets, command.level)


def _wind_back(scene: Scene, offer: Offer) -> None:
    counters = (
        replace(c, used=c.maximum - (offer.left or 0)) if c.name == LEGENDARY_ACTIONS else c
        for c in scene[offer.creature].counters
    )
    scene.update(offer.creature, counters=tuple(counters))
