from rolegend_desktop.campaign import Campaign
from rolegend_desktop.model import commands as c
from rolegend_desktop.model.creature import new_creature
from rolegend_desktop.model.table import Encounter, Squad


def test_notes_loot_and_waves_survive_a_restart_and_every_undo(tmp_path):
    path, wolf = tmp_path / "a.rolegend", new_creature("Wolf", 11, "monster")
    commands = (
        c.KeepNote("The duke lied"),
        c.KeepNote("<b>Cursed</b>", encounter="Den", secret=False),
        c.ChangeLoot({"gp": 5}, {"Rope": 1}),
        c.PlaceEncounter(Encounter("Den", (Squad(wolf), Squad(wolf, 2, arrives=3)))),
        c.KeepNote("The duke lied twice", 1),
        c.KeepNote(None, 2),
        c.CallWave(),
        c.ChangeLoot(items={"Rope": -1}),
    )
    with Campaign.create(path, "Keep") as campaign:
        tables = [campaign.table]
        for command in commands:
            campaign.perform(command)
            tables.append(campaign.table)
    assert [(n.text, n.secret) for n in tables[-1].notes.values()] == [
        ("The duke lied twice", True)
    ]
    assert (len(tables[4].creatures), len(tables[-1].creatures)) == (1, 3)
    for table in reversed(tables[1:]):
        with Campaign.open(path) as campaign:
            assert campaign.table == table
            campaign.undo()
