"""The process that gets killed, and the files that it imports."""

import multiprocessing
import os
from collections import deque
from contextlib import suppress
from threading import Thread

from msgspec.structs import replace

from benchmarks.monster_files import WRITERS
from rolegend_desktop.campaign import Campaign, Library
from rolegend_desktop.campaign.importing import apply_import
from rolegend_desktop.campaign.seats.host import Host
from rolegend_desktop.content import catalogue
from rolegend_desktop.content.creatures import creature_from
from rolegend_desktop.content.heroes.sheet import worked_out
from rolegend_desktop.dice import parse
from rolegend_desktop.forecast.running import MOST_FIGHTS, Workers
from rolegend_desktop.importers import read_file, read_text
from rolegend_desktop.importers.plan import Choice, plan_for, steps_for
from rolegend_desktop.keystone import can_act
from rolegend_desktop.model.commands import AddCreatures, UseAbility
from rolegend_desktop.model.creature import new_creature
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.table import Table
from rolegend_desktop.players.messages import Answer
from rolegend_desktop.store import file
from tests.campaign.real_play import RealPlay
from tests.importers.samples import BLOCK_2014

CHARACTERS = ("Pell", "Oda", "Zoë Marsh")
MONSTERS = tuple(f"Warden No{number}" for number in range(8))

FORECAST_EVERY = 10  # Of the writers; its worker takes longer to start than a writer lives.

# Loads the parser and the books now, so that kills fall in writes and not in imports.
parse("1d20")
OGRES = [creature_from(catalogue.search("ogre", each)[0].block) for each in ("2024", "2014")]
WIZARD = replace(new_creature("Wizard", 9999), classes={"wizard": 20}, has=("Shield",))
WIZARD = replace(worked_out(WIZARD, "2024"), concentrating="Fly", player="hit")


def files_to_import(folder, hp, kind):
    """A party and a book of monsters, all with these hit points."""
    block = replace(read_text(BLOCK_2014).found[0].item, max_hp=hp)
    contents = {
        folder / f"party {hp}.csv": "Name,HP,AC\n" + "".join(f"{n},{hp},12\n" for n in CHARACTERS),
        folder / f"monsters {hp}": WRITERS[kind]([replace(block, name=name) for name in MONSTERS]),
    }
    for path, text in contents.items():
        path.write_text(text, encoding="utf-8")
    return list(contents)


def imported(table, monsters, hp):
    """Whether the characters have arrived with these hit points, and whether the monsters have."""
    # One whose name is taken arrives with a number.
    party = {(creature.group, creature.max_hp) for creature in table.party}
    return (
        all((name, hp) in party for name in CHARACTERS),
        all(name in monsters and monsters[name].max_hp == hp for name in MONSTERS),
    )


def view(campaign, library):
    hit_points = {name: block.max_hp for name, block in library.monsters.items()}
    return (campaign.position, campaign.table), (library.position, hit_points)


def start_a_forecast():
    """One that outlasts the writer. Gives its worker's process id."""
    duel = {str(n): replace(ogre, id=str(n), ally=bool(n)) for n, ogre in enumerate(OGRES)}
    tallies = Workers(1).forecast(Table(creatures=duel), MOST_FIGHTS)
    next(tallies)
    Thread(target=deque, args=(tallies, 0), daemon=True).start()
    return multiprocessing.active_children()[0].pid


def provocation(table):
    """A hit that leaves Shield on offer and a Concentration save owed; or else those two arrive."""
    able = [each for each in table.creatures.values() if can_act(each)]
    wizard = next((each for each in able if each.player == WIZARD.player), None)
    ogre = next((each for each in able if each.group == "Ogre"), None)
    if not (wizard and ogre and wizard.concentrating):
        return AddCreatures((WIZARD, OGRES[0]))
    return UseAbility((ogre.id,), "Greatclub", (wizard.id,), to_hit=(wizard.ac,))


def answer_by_phone(campaign, player):
    """The first thing that any hero's phone is asked."""
    seats = {hero.id: hero.id for hero in campaign.table.heroes}
    host = Host(campaign, seats, lambda command, _: campaign.perform(command))
    for token, seat in host.views().seats.items():
        for ask in seat.asks:
            return host.take(token, Answer(ask.id, player.maybe(player.number(20, 1))))


def write(home, seed, screen):
    """Plays, answers by phone, imports and backs up without pause.

    It first sends the id of any forecast's worker. Between steps it shows how things stand,
    and the hit points of any import that comes next.
    """
    os.environ["ROLEGEND_HOME"] = str(home)
    file.BACKUP_COMMITS = 4
    player = RealPlay(seed)
    campaign, library = Campaign.open(home / "a.rolegend"), Library.open()
    kind = player.pick(*WRITERS)
    files = {hp: files_to_import(home, hp, kind) for hp in player.random.sample(range(1, 99), 3)}

    def read(hp):
        return [Choice(found) for path in files[hp] for found in read_file(path).found]

    def load(hp):
        steps = steps_for(read(hp), campaign.table, library.monsters)
        apply_import(plan_for(steps, campaign.table, library.monsters), campaign, lambda: library)

    def act():
        campaign.perform(player.pick(player.command, provocation)(campaign.table))

    def answer():
        answer_by_phone(campaign, player)

    def undo():
        library.follow(getattr(campaign.undo().command, "homebrew", ""), applied=False)

    def redo():
        library.follow(getattr(campaign.redo().command, "homebrew", ""), applied=True)

    read(min(files))  # Loads the importers.
    screen.send(seed % FORECAST_EVERY == 0 and start_a_forecast())
    while True:
        hp = player.maybe(player.pick(*files), 0.12)
        screen.send((view(campaign, library), hp))
        with suppress(Refused):
            load(hp) if hp else player.pick(
                *[act] * 8, answer, answer, undo, undo, redo, library.undo
            )()
