import pytest

from rolegend_desktop.campaign import Campaign
from tests.store.fight import begin


@pytest.fixture
def campaign(home):
    """Open, five actions in, with Aria at 96 of 100."""
    with Campaign.create(home / "Zoë’s.rolegend", "Ashfall") as campaign:
        yield begin(campaign)


@pytest.fixture
def saved(campaign):
    campaign.close()
    return campaign.path
