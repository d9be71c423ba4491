"""Plays a short fight in the real window, and saves the pictures that the manual shows."""

import os
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from msgspec.structs import replace
from PIL import Image, ImageQt
from PySide6.QtWidgets import QApplication

from benchmarks.stage import application, press, rest, write
from rolegend_desktop.campaign import Campaign
from rolegend_desktop.dice import RandomDice
from rolegend_desktop.model.abilities import Save
from rolegend_desktop.model.commands import (
    Correct,
    DeathSave,
    EditCreature,
    NextTurn,
    StartCombat,
    UseAbility,
)
from rolegend_desktop.rowan.narrator import Narrator
from rolegend_desktop.ui.session.draft import Draft
from rolegend_desktop.ui.shell.main_window import MainWindow

IMAGES = Path(__file__).parent / "images"
DRAGON = "Young Green Dragon"
MULTIATTACK_SEED = 348  # A hit, a miss and a critical hit.


def save(widget, name, settle=0.5):
    rest(settle)
    widget.grab().save(str(IMAGES / f"{name}.png"))


class Film:
    """The window's frames as they really came, for the README's animation."""

    def __init__(self, window):
        self.window, self.frames, self.times = window, [], []

    def shoot(self, seconds, hold=0.0):
        end = time.perf_counter() + seconds
        while True:
            start = time.perf_counter()
            rest(0.06)
            self.frames.append(ImageQt.fromqpixmap(self.window.grab()).convert("RGB"))
            self.times.append(time.perf_counter() - start)
            if time.perf_counter() > end:
                break
        self.times[-1] += hold

    def save(self, name):
        """One palette for all, so that only what changes is stored."""
        width, height = self.frames[0].size
        sample = Image.new("RGB", (width, height * 3))
        for place, frame in enumerate((0, len(self.frames) // 2, -1)):
            sample.paste(self.frames[frame], (0, place * height))
        palette = sample.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
        first, *others = (
            f.quantize(palette=palette, dither=Image.Dither.NONE) for f in self.frames
        )
        times = [round(seconds * 1000) for seconds in self.times]
        first.save(IMAGES / f"{name}.gif", append_images=others, duration=times, loop=0)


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
        return next(c.id for c in desk.table.creatures.values() if c.name == name)

    def use(actor, ability, *targets, **dice):
        desk.perform(UseAbility((named(actor),), ability, tuple(map(named, targets)), **dice))

    window.menus.actions["sample"].trigger()
    say("add young green dragon", "add 4 kobold warrior")
    save(window, "between", 4)
    aria = desk.table.creatures[named("Aria")]
    desk.perform(EditCreature(replace(aria, rolls_own=True)))
    party = tuple(creature.id for creature in desk.table.party)
    saved = named("Borin"), named("Dara")
    desk.open(
        "damage", Draft(notation="8d6 fire", targets=party, save=Save("dex", 15), saved=saved)
    )
    dialog = other_window(window)
    dialog.faces.setFocus()
    write("6 5 4 4 3 2 2 1")
    save(dialog, "damage")
    put_away(dialog, window)

    order = {"Cael": 21, "Borin": 19, DRAGON: 16, "Aria": 14, "Dara": 12}
    order |= {f"Kobold Warrior {n}": 9 for n in range(1, 5)}
    desk.perform(StartCombat({named(name): total for name, total in order.items()}))
    use("Cael", "Bless", "Aria", "Borin", "Dara")
    desk.perform(NextTurn())
    weapon = desk.table.creatures[named("Borin")].attacks[0].name
    use("Borin", weapon, "Kobold Warrior 2", naturals=(12,))
    desk.campaign.dice = RandomDice(MULTIATTACK_SEED)
    desk.perform(NextTurn())
    rest(1.5)
    film = Film(window)
    film.shoot(0, hold=1.5)
    desk.select([named("Borin")])
    film.shoot(1.8, hold=2)
    save(window, "window")
    desk.take_next_step()
    film.shoot(0.8, hold=1.5)
    for letter in "cael healing word borin":
        write(letter)
        film.shoot(0)
    film.shoot(0, hold=1.5)
    press("Return")
    film.shoot(1.6, hold=2.5)
    film.save("turn")

    desk.perform(NextTurn())
    desk.remember("theme", "light")
    desk.select([named(DRAGON)])
    write("19 11")
    save(window, "window-light")
    press("Esc")
    desk.select(())
    desk.remember("theme", "dark")

    desk.perform(Correct(named("Dara"), hp=0, successes=1, failures=1))
    desk.perform(NextTurn())
    save(window.stage, "dying")

    window.menus.actions["bestiary"].trigger()
    books = other_window(window)
    write("young red")
    save(books, "bestiary")
    put_away(books, window)

    window.menus.actions["players"].trigger()
    screen = other_window(window)
    screen.showNormal()
    screen.resize(1280, 720)
    desk.perform(DeathSave(named("Dara"), natural=20))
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
        window.resize(1366, 768)
        window.reset_layout()
        window.show()
        rest(1)
        play(window)
        window.close()


if __name__ == "__main__":  # The forecast's workers import this file too.
    main()
