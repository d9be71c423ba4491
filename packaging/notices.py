"""The licence file of a build, which its About box shows too."""

import json
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, distribution
from pathlib import Path

from rolegend_desktop import licences

Section = tuple[str, str]  # A title and its text.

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
        _python(),
        *texts_of_libraries(),
        *_texts(distribution("pyinstaller")),  # Its launcher starts the app.
        *map(_debian_copyright, system_libraries),
    ]
    texts = [f"{title}\n{'=' * len(title)}\n\n{text.strip()}" for title, text in sections]
    return "\n\n\n".join((licences.summary(), *texts)) + "\n"


def texts_of_libraries() -> list[Section]:
    own = [text for library in licences.libraries() for text in _texts(library)]
    # The wheels of Qt and rapier3d name these licences, and hold no copy of them.
    return own + [(p.stem, _read(p)) for p in sorted(Path(__file__).parent.glob("licences/*"))]


def _python() -> Section:
    folders = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    text = _read(next(path for folder in folders for path in folder.glob("LICENSE*.txt")))
    return "Python", f"{_INSIDE_PYTHON}\n\n{text}"


def _texts(library: Distribution) -> Iterator[Section]:
    for file in library.files or ():
        if not file.parts[0].endswith(".dist-info"):
            continue
        title = f"{library.name} {library.version}"
        if "licenses" in file.parts or file.name.lower().startswith(_LICENCE_FILES):
            where = "/".join(part for part in file.parts[1:] if part != "licenses")
            yield f"{title}: {where}", file.read_text(encoding="utf-8")
        elif file.name.endswith(".cyclonedx.json"):
            yield f"{title}: compiled in", _crates(file.read_text(encoding="utf-8"))


def _crates(bill_of_materials: str) -> str:
    return "\n".join(
        f"{crate['name']} {crate['version']}: "
        + ", ".join(each.get("expression", "see its source") for each in crate.get("licenses", ()))
        + (f" ({crate['author']})" if "author" in crate else "")
        for crate in json.loads(bill_of_materials)["components"]
        if crate.get("scope") != "excluded"
    )


def _debian_copyright(library: str) -> Section:
    search = ["dpkg-query", "--search", str(Path(library).resolve())]
    package = subprocess.check_output(search, encoding="utf-8").partition(":")[0]
    return package, _read(Path("/usr/share/doc", package, "copyright"))


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")
