"""The licence file of a build, which its About box shows too."""

import json
import re
import subprocess
import sys
import sysconfig
import tomllib
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, PackagePath, distribution, distributions
from pathlib import Path
from typing import Any, NamedTuple

from rolegend_desktop import licences

Section = tuple[str, str]  # A title and its text.


class Part(NamedTuple):
    """Someone else's code inside a library."""

    name: str
    licence: str  # An SPDX expression.
    owner: str

    def __str__(self) -> str:
        return f"{self.name}: {'. '.join(filter(None, self[1:]))}"


_HERE = Path(__file__).parent
_STANDARD = _HERE / "licences"
_QT_WHEELS = ("pyside6", "shiboken6")
# Qt's, which builds on the GPL, and that of NumPy's libquadmath. No wheel holds them whole.
_GNU = ("LGPL-3.0", "GPL-3.0", "LGPL-2.1")
_CLASSIFIERS = {"Apache Software License": "Apache-2.0", "MIT License": "MIT"}
_RUST = Part("Rust's standard library", "MIT OR Apache-2.0", "© The Rust Project Contributors")
_ABOUT_STANDARD = (
    "These are the licences that are only named above, in their standard wording. The copyright "
    "holders are those given beside each part. Where a part offers a choice, one is given."
)
_LICENCE_FILES = ("licen", "copying", "notice")
_INSIDE_PYTHON = (
    "Python's standard library comes with Expat (MIT), libffi (MIT), libmpdec (BSD-2-Clause), "
    "OpenSSL (Apache-2.0), zlib (Zlib) and the other code credited at "
    "https://docs.python.org/3/license.html. On Windows it needs Microsoft's redistributable "
    "Visual C++ runtime."
)


def compose(system_libraries: Iterable[str]) -> str:
    """`system_libraries` are the files of the build machine's own that go into the bundle."""
    sections = [
        ("Rolegend Desktop", _read(_HERE.parent / "LICENSE")),
        _python(),
        *texts_of_libraries(),
        *_texts(distribution("pyinstaller")),  # Its launcher starts the app.
        *(text for mypy in distributions(name="mypy") for text in _texts(mypy)),  # See native.py.
        *dict.fromkeys(map(_debian_copyright, system_libraries)),
    ]
    texts = [f"{title}\n{'=' * len(title)}\n\n{text.strip()}" for title, text in sections]
    return "\n\n\n".join((licences.summary(), *texts)) + "\n"


def texts_of_libraries() -> list[Section]:
    """Each wheel's own files, what is compiled into it, and the licences that those only name."""
    sections, named = [], set(_GNU)
    for library in licences.libraries():
        own, parts = list(_texts(library)), list(_parts(library))
        sections += own
        if parts:
            lines = "\n".join(map(str, parts))
            sections.append((f"{library.name} {library.version}: compiled in", lines))
        if not own and not library.name.lower().startswith(_QT_WHEELS):
            stated = licences.licence_of(library)
            parts.append(Part(library.name, _CLASSIFIERS.get(stated, stated), ""))
        named.update(name for part in parts for name in licences_for(part))
    standard = [(name, _read(_STANDARD / f"{name}.txt")) for name in sorted(named)]
    return [*sections, ("Standard licences", _ABOUT_STANDARD), *standard]


def licences_for(part: Part) -> Iterator[str]:
    """Where there is a choice, the first by name that has a text here."""
    for term in filter(None, part.licence.split(" AND ")):
        choices = sorted(re.findall(r"[\w.+-]+", re.sub(r"\b(OR|WITH \S+)", "", term)))
        known = [name for name in choices if (_STANDARD / f"{name}.txt").exists()]
        if not known:
            raise SystemExit(f"{part.name} is under {term}. Add its text to packaging/licences/.")
        yield known[0]


def _python() -> Section:
    folders = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    text = _read(next(path for folder in folders for path in folder.glob("LICENSE*.txt")))
    return "Python", f"{_INSIDE_PYTHON}\n\n{text}"


def _records(library: Distribution) -> list[PackagePath]:
    return [file for file in library.files or () if file.parts[0].endswith(".dist-info")]


def _texts(library: Distribution) -> Iterator[Section]:
    for file in _records(library):
        if "licenses" in file.parts or file.name.lower().startswith(_LICENCE_FILES):
            where = "/".join(part for part in file.parts[1:] if part != "licenses")
            yield f"{library.name} {library.version}: {where}", file.read_text(encoding="utf-8")


def _parts(library: Distribution) -> Iterator[Part]:
    if library.name.lower().startswith("pyside6"):
        listed = tomllib.loads(_read(_HERE / "qt-parts.toml"))
        yield from (Part(name, *fields) for name, fields in listed.items())
    if library.name.lower() == "qtawesome":
        yield Part(*licences.ICONS)
    for file in _records(library):
        if file.name.endswith(".cyclonedx.json"):  # The list of crates that maturin writes.
            yield _RUST
            crates = json.loads(file.read_text(encoding="utf-8"))["components"]
            yield from (_crate(crate) for crate in crates if crate.get("scope") != "excluded")


def _crate(crate: dict[str, Any]) -> Part:
    stated = [each.get("expression", "NOASSERTION") for each in crate.get("licenses", [{}])]
    authors = re.sub(r" *<.*?>", "", crate.get("author", "")) or f"the authors of {crate['name']}"
    links = [link["url"] for link in crate.get("externalReferences", ()) if link["type"] == "vcs"]
    owner = ", ".join((f"© {authors}", *links))
    return Part(f"{crate['name']} {crate['version']}", " AND ".join(stated), owner)


def _debian_copyright(library: str) -> Section:
    search = ["dpkg-query", "--search", str(Path(library).resolve())]
    package = subprocess.check_output(search, encoding="utf-8").partition(":")[0]
    return package, _read(Path("/usr/share/doc", package, "copyright"))


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")
