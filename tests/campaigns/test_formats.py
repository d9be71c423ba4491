"""Every later version must open the files of every released format, history and all."""

import json
import shutil

import pytest

from rolegend_desktop.campaign import Campaign, Library
from rolegend_desktop.store.schema import FORMAT
from rolegend_desktop.wording import working
from tests.campaigns.write import FOLDER, in_full

every_format = pytest.mark.parametrize("name", [f"format-{n}" for n in range(1, FORMAT + 1)])


def expected(name):
    return json.loads((FOLDER / f"{name}.json").read_bytes())


def narrowed(found, like):
    """Without the fields that later versions have added."""
    if isinstance(like, dict):
        return {key: narrowed(found[key], like[key]) for key in like}
    if isinstance(like, list):
        return [narrowed(*pair) for pair in zip(found, like, strict=True)]
    return found


@every_format
def test_a_campaign_opens_and_all_of_it_undoes_and_redoes(name, tmp_path):
    path, saved = tmp_path / "a.rolegend", expected(name)
    shutil.copyfile(FOLDER / f"{name}.rolegend", path)
    with Campaign.open(path) as campaign:
        assert campaign.position == saved["position"]
        assert narrowed(in_full(campaign.table), saved["table"]) == saved["table"]
        tables = []
        while campaign.undo_label:
            tables.append(campaign.table)
            action = campaign.undo()
            assert action.narration == f"So it went: {action.label}."
            assert all(working.lines(action.events, action.cast))
        assert (campaign.table.name, campaign.table.creatures) == ("Zoë’s campaign", {})
        while tables:
            campaign.redo()
            assert campaign.table == tables.pop()
        undone = campaign.redo()
        assert (undone.faces, undone.colour) == ((20,), "A fine omen.")


@every_format
def test_a_library_opens_and_all_of_it_undoes_and_redoes(name, tmp_path):
    path, monsters = tmp_path / "a.rolegend-library", expected(name)["monsters"]
    shutil.copyfile(FOLDER / f"{name}.rolegend-library", path)
    with Library.open(path) as library:
        assert narrowed(in_full(library.monsters), monsters) == monsters
        assert [library.undo(), library.undo(), library.monsters] == ["Edit", "Import", {}]
        assert [library.redo() for _ in range(3)] == ["Import", "Edit", "Delete"]
        assert [block.max_hp for block in library.monsters.values()] == [30]
