"""When offers are made between turns, and when they lapse."""

from msgspec.structs import replace

from rolegend_desktop.keystone.profile import profile
from rolegend_desktop.keystone.scene import Scene
from rolegend_desktop.keystone.standing import can_act
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.abilities import LEGENDARY_ACTIONS
from rolegend_desktop.model.offers import Offer
from rolegend_desktop.model.vocabulary import CreatureId

_LAIR_COUNT = 20  # It loses ties.


def lapse_all(scene: Scene) -> None:
    if scene.table.offers:
        scene.update_table(offers=())


def play_past(scene: Scene, who: CreatureId, ability: d.Ability) -> None:
    """Using what is on offer answers the offer. Anything else lets the fleeting ones go by."""
    offers = scene.table.offers
    if not offers:
        return
    own = (offer for offer in offers if offer.creature == who and offer.kind != "reminder")
    taken = next(
        (
            o
            for o in own
            if ability.name == o.ability
            or ability.timing == o.kind == "legendary"
            or ability.timing == o.kind == "lair"
        ),
        None,
    )
    if taken:
        kept = [offer for offer in offers if offer is not taken]
    else:
        kept = [offer for offer in offers if offer.kind in ("area", "reminder", "response")]
    scene.update_table(offers=tuple(kept))


def offer_legendary_actions(scene: Scene, ending: CreatureId) -> None:
    for creature in map(scene.creatures.__getitem__, scene.bystanders.between_turns):
        if profile(creature).legendary and creature.id != ending:
            uses = creature.counter(LEGENDARY_ACTIONS)
            if can_act(creature) and (uses is None or uses.left):
                scene.offer(Offer("legendary", creature.id))


def keep_legendary_actions(scene: Scene, who: CreatureId) -> None:
    """The offer is for the moment before this turn refilled them."""
    offer = Offer("legendary", who)
    if offer in scene.table.offers and (uses := scene[who].counter(LEGENDARY_ACTIONS)):
        offers = (replace(o, left=uses.left) if o == offer else o for o in scene.table.offers)
        scene.update_table(offers=tuple(offers))


def reaches_lair_count(scene: Scene, order: tuple[CreatureId, ...], place: int) -> bool:
    def early(who: CreatureId) -> bool:
        return who in scene.creatures and (scene[who].initiative or 0) >= _LAIR_COUNT

    passed = place == 0 or early(order[place - 1])
    return passed and (place == len(order) or not early(order[place]))


def offer_lair_actions(scene: Scene) -> None:
    for creature in map(scene.creatures.__getitem__, scene.bystanders.between_turns):
        if creature.in_lair and profile(creature).lair and can_act(creature):
            scene.offer(Offer("lair", creature.id))
