"""Plays a short fight in the real window, and saves the pictures that the manual shows."""

import os
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from PySide6.QtWidgets import QApplication

from benchmarks.stage import application, press, rest, write
from rolegend_desktop.campaign import Campaign
from rolegend_desktop.campaign.attack_commands import attack_command
from rolegend_desktop.dice import RandomDice
from rolegend_desktop.model.abilities import Save
from rolegend_desktop.model.commands import DeathSave
from rolegend_desktop.rowan.narrator import Narrator
from rolegend_desktop.ui.session.draft import Draft
from rolegend_desktop.ui.shell.main_window import MainWindow

IMAGES = Path(__file__).parent / "images"


def save(widget, name, settle=0.5):
    rest(settle)
    widget.grab().save(str(IMAGES / f"{name}.png"))


def say(*lines):
    for line in lines:
        write(line)
        press("Return")


def other_window(main):
    rest(0.6)
    return next(w for w in QApplication.topLevelWidgets() if w.isVisible() and w is not main)


def put_away(other, main):
    other.close()
    main.activateWindow()
    rest(0.4)


def play(window):
    desk = window.desk

    def named(name):
        return next(c for c in desk.table.creatures.values() if c.name == name)

    def attack(attacker, target, *faces):
        by = named(attacker)
        desk.perform(attack_command(by.id, by.attacks[0], named(target).id), faces)

    from rolegend_desktop.ui.features.stage.sample import add_sample

    add_sample(desk, Path(__file__).parents[1] / "tests" / "reference-party.json")
    say("add ogre", "add 3 goblin warrior", "dara conc web", "cael conc bless")

    party = tuple(creature.id for creature in desk.table.party)
    saved = (named("Borin").id, named("Dara").id)
    desk.open(
        "damage", Draft(notation="8d6 fire", targets=party, save=Save("dex", 15), saved=saved)
    )
    dialog = other_window(window)
    dialog.faces.setFocus()
    write("6 5 4 4 3 2 2 1")
    save(dialog, "damage")
    put_away(dialog, window)

    say("borin init 19", "ogre init 17", "aria init 14", "goblins init 12", "cael init 9")
    say("dara init 6", "start", "borin 13", "borin temp 5", "g1 10 slashing", "g3 hide", "cael 13")
    say("ogre 25 fire", "ogre poisoned until borin end", "aria 15", "aria save 4")
    attack("Borin", "Ogre", 14, 6, 5)
    say("next")
    attack("Ogre", "Cael", 13, 11, 7, 6)
    say("next", "save 13")
    rest(3)
    save(window.stage, "card")
    write("cael 5 piercing melee")
    save(window, "window")

    press("Esc")
    desk.remember("theme", "light")
    desk.select([named("Ogre").id])
    save(window, "window-light")
    desk.remember("theme", "dark")

    window.menus.actions["bestiary"].trigger()
    books = other_window(window)
    write("young red")
    save(books, "bestiary")
    put_away(books, window)

    window.menus.actions["players"].trigger()
    screen = other_window(window)
    screen.showNormal()
    screen.resize(1280, 720)
    desk.perform(DeathSave(named("Cael").id, natural=20))
    save(screen, "player-screen", 2.2)
    put_away(screen, window)


def main():
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ["ROLEGEND_HOME"] = home
        application()
        campaign = Campaign.create(Path(home) / "keep.rolegend", "The Sunken Keep")
        campaign.dice = RandomDice(4)
        window = MainWindow(campaign)
        window.desk.remember("theme", "dark")
        campaign.narrator = Narrator(seed=1)
        window.resize(1400, 860)
        window.reset_layout()
        window.show()
        rest(1)
        play(window)
        window.close()


main()
