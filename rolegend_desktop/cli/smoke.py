"""`rolegend smoke-test`: use every part of an installed copy once, away from the user's files."""

import argparse
import importlib
import io
import json
import os
import pkgutil
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, redirect_stderr, redirect_stdout
from http.client import HTTPConnection
from pathlib import Path
from typing import get_args
from urllib.parse import urlsplit

from msgspec.structs import replace
from websockets.sync.client import connect
from websockets.typing import Origin

import rolegend_desktop
from rolegend_desktop import scenario
from rolegend_desktop.cli import main, require_screen
from rolegend_desktop.content import catalogue, spells
from rolegend_desktop.content.creatures import creature_from
from rolegend_desktop.forecast.running import Workers
from rolegend_desktop.forecast.setting import set_up
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import Edition
from rolegend_desktop.phones import pages
from rolegend_desktop.rowan.narrator import Narrator
from rolegend_desktop.scenario.examples import scenario_files
from rolegend_desktop.store.paths import data_folder
from rolegend_desktop.ui.kit.dice.throw import can_simulate
from rolegend_desktop.ui.shell.smoke import require, sitting

_WINDOWS = (
    *("damage", "character", "import", "bestiary", "spells", "odds", "guide"),
    *("narration", "coverage", "commands", "players", "about"),
)


def run(arguments: argparse.Namespace) -> None:
    require_screen()
    with _scratch_home(), _collected_errors() as errors:
        for step in (
            _load_code,
            _replay,
            _read_books,
            _forecast,
            _fight,
            _import_party,
            _reopen,
            _join,
        ):
            try:
                done = step()
            except Exception as error:
                errors.append(error)
            if errors:
                cause = errors[0] if isinstance(errors[0], UserError) else repr(errors[0])
                raise UserError(f"The smoke test failed: {cause}") from errors[0]
            print("ok:", done, flush=True)
    print("The smoke test passed.")


@contextmanager
def _scratch_home() -> Iterator[None]:
    before = os.environ.get("ROLEGEND_HOME", "")
    with tempfile.TemporaryDirectory(prefix="Zoë’s table ", ignore_cleanup_errors=True) as home:
        os.environ["ROLEGEND_HOME"] = home
        try:
            yield
        finally:
            os.environ["ROLEGEND_HOME"] = before


@contextmanager
def _collected_errors() -> Iterator[list[BaseException]]:
    """An error in a slot or in painting reaches this hook, and not the caller."""
    errors: list[BaseException] = []
    hook, sys.excepthook = sys.excepthook, lambda kind, error, trace: errors.append(error)
    try:
        yield errors
    finally:
        sys.excepthook = hook


def _load_code() -> str:
    """Most of the app loads on first use, which is when a missing library would show."""
    found = pkgutil.walk_packages(rolegend_desktop.__path__, "rolegend_desktop.")
    names = [module.name for module in found if not module.name.endswith("__main__")]
    require(__name__ in names, "The app's own modules can't be listed.")
    for name in names:
        if can_simulate() or not name.endswith(".physics"):
            importlib.import_module(name)
    return f"loaded {len(names)} modules"


def _replay() -> str:
    scenarios = [each for path in scenario_files() for each in scenario.read(path)]
    require(scenarios, "There are no scenarios.")
    for each in scenarios:
        for played in scenario.play(each, narrator=Narrator()):
            require(played.as_expected, f'"{each.name}" came out wrong.')
    return f"replayed {len(scenarios)} scenarios"


def _read_books() -> str:
    for edition, hit_points in zip(get_args(Edition), (68, 59), strict=True):
        ogre = catalogue.search("ogre", edition)[0].block
        require(ogre.max_hp == hit_points, f"The {edition} Ogre has the wrong hit points.")
        require(spells.find_spell("Fireball", edition), f"The {edition} Fireball is missing.")
    return "read the monsters and spells of both SRDs"


def _forecast() -> str:
    """Its workers are this program started again, which a frozen build must allow for."""
    ogre = creature_from(catalogue.search("ogre", "2024")[0].block)
    guard = replace(creature_from(catalogue.search("guard", "2024")[0].block), ally=True)
    table = Table(creatures={c.name: replace(c, id=c.name) for c in (ogre, guard)})
    with Workers(1) as workers:
        *_, tally = workers.forecast(set_up(table).table, 40)
    require(tally.fights == 40 and tally.wins < 10, "A guard shouldn't often beat an ogre.")
    return "forecast a fight in another process"


def _fight() -> str:
    with sitting() as dm:
        for line in ("add Zoë 15", "add 1 ogre", "zoë 6 fire"):
            dm.enter(line)
        _require_hit_points(dm.desk.table, {"Zoë": 9, "Ogre": 68})
        dm.enter("roll 1d20+2d6")
        dm.await_dice()
        for action in _WINDOWS:
            dm.visit(action)
    thrown = "threw" if can_simulate() else "laid out"
    return f"opened the window, dealt damage, {thrown} dice and opened {len(_WINDOWS)} more windows"


def _import_party() -> str:
    workbook, text = data_folder() / "party.xlsx", data_folder() / "party.csv"
    _write_workbook(workbook, [("Name", "HP", "AC"), ("Borin", "31", "18")])
    text.write_text("Name;HP;AC\nRenée;22;16\n", encoding="cp1252")
    note = data_folder() / "eel.md"
    note.write_text("```statblock\nname: Eel\nac: 12\nhp: 9\n```\n", encoding="utf-8")
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()) as said:
        status = main(["import", str(workbook), str(text), str(note)])
    require(status == 0, said.getvalue())
    return "imported a spreadsheet, a CSV file and an Obsidian note"


def _reopen() -> str:
    with sitting() as dm:
        _require_hit_points(dm.desk.table, {"Zoë": 9, "Ogre": 68, "Borin": 31, "Renée": 22})
        for _ in ("the import", "the roll", "the damage"):
            dm.enter("undo")
        _require_hit_points(dm.desk.table, {"Zoë": 15, "Ogre": 68})
    return "reopened the campaign, with its history"


def _join() -> str:
    """On the loopback address, which no firewall asks about."""
    with sitting() as dm, ThreadPoolExecutor(1) as phone:
        seated = phone.submit(_sit_down, dm.desk.open("turn_on_phones", "127.0.0.1", 0))
        dm.wait(seated.done, "A phone got no answer.")
        require(seated.result() == "Zoë" and dm.desk.invitation, "A phone got no seat.")
    return "served the phones' page, and seated a phone"


def _sit_down(url: str) -> str:
    place = urlsplit(url)
    for name in ("main.js", *pages.files()):
        with closing(HTTPConnection(place.netloc, timeout=20)) as connection:
            connection.request("GET", place.path + name)
            found = connection.getresponse()
            require(found.status == 200 and found.read(), f"The phones' {name} is missing.")
    address, origin = f"ws://{place.netloc}{place.path}socket/{'0' * 32}", f"http://{place.netloc}"
    with connect(address, origin=Origin(origin), proxy=None) as socket:
        socket.send(json.dumps({"type": "sit", "hero": "1/party/Zoë"}))
        while not (seat := json.loads(socket.recv(20)).get("seat")):
            pass
        return str(seat["me"]["name"])


def _require_hit_points(table: Table, expected: dict[str, int]) -> None:
    found = {creature.name: creature.hp for creature in table.creatures.values()}
    require(found == expected, f"The table has {found}, and should have {expected}.")


def _write_workbook(path: Path, rows: list[tuple[str, ...]]) -> None:
    """The least of an XLSX file that the importer's library reads."""
    cell = '<c t="inlineStr"><is><t>{}</t></is></c>'
    cells = "".join(f"<row>{''.join(map(cell.format, row))}</row>" for row in rows)
    link = '<Relationships><Relationship Id="a" Type="{}" Target="{}"/></Relationships>'
    kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    sheets = '<sheets><sheet name="Party" sheetId="1" r:id="a"/></sheets>'
    parts = {
        "_rels/.rels": link.format(f"{kinds}/officeDocument", "xl/workbook.xml"),
        "xl/workbook.xml": f'<workbook xmlns:r="{kinds}">{sheets}</workbook>',
        "xl/_rels/workbook.xml.rels": link.format(f"{kinds}/worksheet", "worksheets/party.xml"),
        "xl/worksheets/party.xml": f"<worksheet><sheetData>{cells}</sheetData></worksheet>",
    }
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
