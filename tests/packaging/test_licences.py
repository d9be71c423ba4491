import re
import runpy
import tomllib
from importlib.metadata import version
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from rolegend_desktop import licences
from rolegend_desktop.content.credits import SRD_CREDITS

ROOT = Path(__file__).parents[2]


def read(path):
    return (ROOT / path).read_text(encoding="utf-8")


def test_every_dependency_is_named_with_its_version_and_licence():
    project = tomllib.loads(read("pyproject.toml"))["project"]
    text = licences.notices().casefold().replace("_", "-")
    for needed in map(Requirement, project["dependencies"]):
        if needed.marker is None or needed.marker.evaluate():
            assert f"\n{needed.name.casefold()} {version(needed.name)}: " in text
    assert "see its own licence" not in text


def test_what_qt_needs_is_listed_and_what_is_never_loaded_is_not():
    names = {library.name for library in licences.libraries()}
    assert "shiboken6" in names
    assert not names & {"pydantic", "pytest"}


@pytest.fixture(scope="module")
def notices():
    return runpy.run_path(str(ROOT / "packaging" / "notices.py"))


@pytest.fixture(scope="module")
def texts(notices):
    return dict(notices["texts_of_libraries"]())


def compiled_into(texts, library):
    return next(
        text for title, text in texts.items() if title.endswith("compiled in") and library in title
    )


def test_the_project_is_mit_wherever_it_says():
    project = tomllib.loads(read("pyproject.toml"))["project"]
    assert (project["license"], project["license-files"]) == ("MIT", ["LICENSE"])
    for text in (read("LICENSE"), read("packaging/windows/installer.nsi"), licences.notices()):
        assert "the Rolegend Desktop contributors" in text and "MIT" in text
    assert "<project_license>MIT<" in read("packaging/linux/org.rolegend.Rolegend.metainfo.xml")


def test_the_srds_are_credited_and_said_to_be_changed():
    assert "corrected" in SRD_CREDITS[-1]
    for text in (licences.notices(), read("README.md")):
        assert [credit for credit in SRD_CREDITS if credit not in text] == []


def test_a_build_carries_the_text_of_each_licence(texts):
    bare = {
        library.name
        for library in licences.libraries()
        if not any(title.startswith(library.name) and "compiled" not in title for title in texts)
    }
    # Their wheels hold none, so packaging/licences/ does.
    assert bare <= {"PySide6_Essentials", "shiboken6", "rapier3d"}
    assert {"LGPL-3.0", "GPL-3.0", "Apache-2.0"} <= set(texts)
    assert "Version 2.1, February 1999" in texts["LGPL-2.1"]


def test_what_is_inside_qt_is_credited(texts):
    inside = compiled_into(texts, "PySide6")
    for words in ("The FreeType Project", "Independent JPEG Group", "HarfBuzz", "PCRE2", "ICU"):
        assert words in inside
    assert {"FTL", "IJG", "libpng-2.0", "MPL-2.0", "Unicode-3.0"} <= set(texts)


def test_a_rust_crate_has_its_owner_and_its_licence(texts):
    assert re.search(r"(?m)^calamine \S+: MIT\. © \w", compiled_into(texts, "calamine"))
    assert "Permission is hereby granted" in texts["MIT"]


@pytest.mark.parametrize(
    ("stated", "needed"),
    [
        ("Unlicense OR MIT", ["MIT"]),
        ("(MIT OR Apache-2.0) AND Unicode-3.0", ["Apache-2.0", "Unicode-3.0"]),
        ("Apache-2.0 WITH LLVM-exception", ["Apache-2.0"]),
    ],
)
def test_every_licence_that_binds_is_carried(notices, stated, needed):
    assert list(notices["licences_for"](notices["Part"]("crate", stated, ""))) == needed


def test_a_licence_with_no_text_stops_the_build(notices):
    with pytest.raises(SystemExit, match=r"crate is under EUPL-1\.2"):
        list(notices["licences_for"](notices["Part"]("crate", "MIT AND EUPL-1.2", "")))
