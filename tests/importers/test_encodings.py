import subprocess
import sys

import pytest

from rolegend_desktop.importers import Unreadable
from tests.importers.samples import read

WESTERN = ["Zoë", "Þórr", "Œil", "Anaïs", "Iñigo", "Do’Urden", "Straße", "Éowyn – “Red”"]
OTHERS = ["Иван", "Тая", "Їжак", "Łukasz", "Ζευς", "李明", "★ Rex 🐉"]


def party(name, separator):
    return "Name,HP,AC\r\n{},33,14\r\n".replace(",", separator).format(name)


@pytest.mark.parametrize("separator", ",;")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("name", WESTERN + OTHERS)
def test_the_shortest_unicode_file_keeps_its_letters(name, encoding, separator):
    findings = read(party(name, separator).encode(encoding))
    assert (findings.found[0].item.name, findings.notes) == (name, ())


@pytest.mark.parametrize("separator", ",;")
@pytest.mark.parametrize("name", WESTERN)
def test_the_shortest_windows_file_keeps_its_letters_and_says_how_it_was_read(name, separator):
    findings = read(party(name, separator).encode("cp1252"))
    assert findings.found[0].item.name == name
    assert "Windows-1252" in findings.notes[0]


def test_big_endian_utf16():
    assert read(f"\ufeff{party('Иван', ',')}".encode("utf-16-be")).found[0].item.name == "Иван"


def test_another_code_page_is_not_misread_in_silence():
    assert "save the file as UTF-8" in read(party("Иван", ",").encode("cp1251")).notes[0]


def test_cyrillic_utf16_with_no_mark_is_refused_with_advice():
    with pytest.raises(Unreadable, match="save it as UTF-8"):
        read(party("Иван", ",").encode("utf-16-le"))


def test_the_libraries_wait_until_a_file_needs_them():
    code = "import sys, rolegend_desktop.importers; print({'yaml', 'bs4'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
