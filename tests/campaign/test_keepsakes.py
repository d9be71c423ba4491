from rolegend_desktop.campaign import Campaign
from rolegend_desktop.content import catalogue
from rolegend_desktop.content.creatures import creature_from
from rolegend_desktop.model import commands as c
from rolegend_desktop.model.abilities import Part
from rolegend_desktop.model.creature import new_creature
from rolegend_desktop.model.table import Encounter, Squad
from rolegend_desktop.store.layouts import CAMPAIGN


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


def test_a_hit_does_not_journal_a_monsters_abilities_again():
    dragon = creature_from(catalogue.search("Adult Red Dragon")[0].block)
    with Campaign.in_memory() as campaign:
        campaign.perform(c.AddCreatures((dragon,)))
        before = campaign.table
        campaign.perform(c.Damage(("c1",), (Part(5),)))
        assert "Multiattack" not in str(CAMPAIGN.changes(before, campaign.table))
        campaign.undo()
        assert campaign.table.creatures["c1"].abilities == dragon.abilities
