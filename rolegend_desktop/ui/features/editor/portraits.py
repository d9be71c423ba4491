"""A picture that is dropped or pasted on the main window."""

from rolegend_desktop.campaign.pictures import giving
from rolegend_desktop.model.vocabulary import CreatureId
from rolegend_desktop.ui.kit.pictures import Source, scaled_down
from rolegend_desktop.ui.session.background import in_background
from rolegend_desktop.ui.session.desk import Desk


def give_portrait(desk: Desk, who: CreatureId | None, source: Source) -> None:
    if who is None:
        desk.complain("To give a portrait, drop it on a face, or select someone and paste it.")
        return
    campaign = desk.campaign

    def give(image: bytes) -> None:
        if desk.campaign is campaign and who in campaign.table.creatures:
            desk.perform(giving(campaign.table, who, image))

    in_background(desk, lambda: scaled_down(source)).done.connect(give)
