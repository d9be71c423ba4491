"""The app's licence, and other people's. The About box and the installers both ask here."""

import platform
import re
from collections.abc import Iterator
from importlib.metadata import Distribution, distribution, distributions

from rolegend_desktop.assets import FONT_FILES, resource
from rolegend_desktop.content.credits import SRD_CREDITS
from rolegend_desktop.content.srd.files import DATA_FILES

COPYRIGHT = "Copyright © the Rolegend Desktop contributors. MIT licence."
# A build writes this into resources/: the summary, and then the text of every licence.
BUNDLED_NOTICES = "licences.txt"
PACKAGE_FILES = (*DATA_FILES, *FONT_FILES)  # A build takes these, and none of their packages' code.
ICONS = "Material Design Icons 6.9.96", "Apache-2.0", "© Pictogrammers"  # From QtAwesome's wheel.

_QT = (
    "Qt and Qt for Python (PySide6, Shiboken) {version} are © The Qt Company Ltd. and other "
    "contributors. They are used unmodified, under the GNU Lesser General Public License, "
    "version 3. Their source is at https://download.qt.io/official_releases/, and the code from "
    "others that Qt contains is listed at https://doc.qt.io/qt-6/licenses-used-in-qt.html.\n\n"
    "You may replace them with your own compatible build, and reverse engineer this program to "
    "debug that. In an installed app they are the ordinary shared libraries in the PySide6 and "
    "shiboken6 folders, which are in _internal beside the program (on macOS, in "
    "Contents/Frameworks; afterwards run codesign --force --deep --sign - on the app). Run from "
    "source, the app uses whichever PySide6 is installed."
)


def notices() -> str:
    bundled = resource(BUNDLED_NOTICES)
    return bundled.read_text(encoding="utf-8") if bundled.exists() else summary()


def summary() -> str:
    lines = [f"Python {platform.python_version()}: PSF-2.0", "SQLite: public domain"]
    lines += [f"{each.name} {each.version}: {licence_of(each)}" for each in libraries()]
    lines.append("{}: {}. {}".format(*ICONS))
    qt = _QT.format(version=distribution("PySide6-Essentials").version)
    return "\n\n".join(
        (COPYRIGHT, *SRD_CREDITS, "Rolegend Desktop is built with:", "\n".join(lines), qt)
    )


def libraries() -> list[Distribution]:
    found = {each.name.casefold(): each for each in _needed_by(distribution("rolegend-desktop"))}
    return [found[name] for name in sorted(found)]


def licence_of(library: Distribution) -> str:
    """Packages state it in one of three fields, of which the last may hold a whole text."""
    fields = library.metadata
    classifiers = [c for c in fields.get_all("Classifier", []) if c.startswith("License ::")]
    stated = (
        fields.get_all("License-Expression")
        or [classifier.rpartition(" :: ")[2] for classifier in classifiers]
        or fields.get_all("License", ["see its own licence"])
    )
    return ", ".join(text.partition("\n")[0] for text in stated)


def _needed_by(package: Distribution) -> Iterator[Distribution]:
    if any(package.name.lower().replace("-", "_") == name for name, _ in PACKAGE_FILES):
        return  # Only its data is read, so what its code needs is never loaded or bundled.
    for requirement in package.requires or ():
        if not re.search(r"\bextra\s*==", requirement):
            # One that is meant for another system isn't installed, and so isn't found.
            for needed in distributions(name=re.split(r"[^\w.-]", requirement)[0]):
                yield needed
                yield from _needed_by(needed)
