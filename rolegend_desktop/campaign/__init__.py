"""The controller and only writer."""

from rolegend_desktop.campaign.controller import Campaign, Change
from rolegend_desktop.campaign.library import Library, LibraryChange

__all__ = ["Campaign", "Change", "Library", "LibraryChange"]
