"""The process that gets killed, and the files that it imports."""

import os
from contextlib import suppress

from msgspec.structs import replace

from benchmarks.monster_files import WRITERS
from rolegend_desktop.campaign import Campaign, Library
from rolegend_desktop.campaign.importing import apply_import
from rolegend_desktop.dice import parse
from rolegend_desktop.importers import read_file, read_text
from rolegend_desktop.importers.plan import Choice, plan_for, steps_for
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.store import file
from tests.campaign.random_play import RandomPlay
from tests.importers.samples import BLOCK_2014

CHARACTERS = ("Pell", "Oda", "Zoë Marsh")
MONSTERS = tuple(f"Warden No{number}" for number in range(8))

parse("1d20")  # Loads the parser now, so that kills fall in writes and not in its import.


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


def write(home, seed, screen):
    """Plays, imports and backs up without pause.

    Between steps it shows how things stand, and the hit points of any import that comes next.
    """
    os.environ["ROLEGEND_HOME"] = str(home)
    file.BACKUP_COMMITS = 4
    player = RandomPlay(seed)
    campaign, library = Campaign.open(home / "a.rolegend"), Library.open()
    kind = player.pick(*WRITERS)
    files = {hp: files_to_import(home, hp, kind) for hp in player.random.sample(range(1, 99), 3)}

    def read(hp):
        return [Choice(found) for path in files[hp] for found in read_file(path).found]

    def load(hp):
        steps = steps_for(read(hp), campaign.table, library.monsters)
        apply_import(plan_for(steps, campaign.table, library.monsters), campaign, lambda: library)

    def act():
        campaign.perform(player.command(campaign.table))

    def undo():
        library.follow(getattr(campaign.undo().command, "homebrew", ""), applied=False)

    def redo():
        library.follow(getattr(campaign.redo().command, "homebrew", ""), applied=True)

    read(min(files))  # Loads the importers.
    while True:
        hp = player.maybe(player.pick(*files), 0.12)
        screen.send((view(campaign, library), hp))
        with suppress(Refused):
            load(hp) if hp else player.pick(*[act] * 8, undo, undo, redo, library.undo)()
