import runpy
import tomllib
from importlib.metadata import version
from pathlib import Path

from packaging.requirements import Requirement

from rolegend_desktop import licences

ROOT = Path(__file__).parents[2]


def test_every_dependency_is_named_with_its_version_and_licence():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    text = licences.notices().casefold().replace("_", "-")
    for needed in map(Requirement, project["dependencies"]):
        if needed.marker is None or needed.marker.evaluate():
            assert f"\n{needed.name.casefold()} {version(needed.name)}: " in text
    assert "see its own licence" not in text


def test_what_qt_needs_is_listed_and_what_is_never_loaded_is_not():
    names = {library.name for library in licences.libraries()}
    assert "shiboken6" in names
    assert not names & {"pydantic", "pytest"}


def test_a_build_carries_the_text_of_each_licence():
    text = runpy.run_path(str(ROOT / "packaging" / "notices.py"))["texts_of_libraries"]()
    titles = [title for title, _ in text]
    bare = {
        library.name
        for library in licences.libraries()
        if not any(title.startswith(library.name) and "compiled" not in title for title in titles)
    }
    # Their wheels hold none, so packaging/licences/ does.
    assert bare <= {"PySide6_Essentials", "shiboken6", "rapier3d"}
    assert {"LGPL-3.0", "GPL-3.0", "Apache-2.0"} <= set(titles)
