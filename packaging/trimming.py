"""What PyInstaller finds but the app doesn't need."""

import re
import sys
from importlib.metadata import packages_distributions
from pathlib import Path

from rolegend_desktop import licences

Entry = tuple[str, str, str]  # The name in the bundle, the source, and the kind.

UNUSED_MODULES = [
    *("bz2", "_bz2", "lzma", "_lzma", "curses", "readline", "tkinter", "_uuid"),
    *("doctest", "pdb", "pydoc", "pydoc_data", "unittest", "xmlrpc"),
    *("numpy.f2py", "numpy.testing"),
]

_PLUGIN = re.compile(r"PySide6/(?:Qt/)?plugins/(.*)")
_WANTED_PLUGIN = re.compile(
    r"platforms/(lib)?q(windows|cocoa|xcb|wayland|offscreen)"
    r"|platforminputcontexts/lib(compose|ibus)"
    r"|imageformats/(lib)?q(svg|jpeg|webp|gif)"
    r"|wayland-shell-integration/libxdg-shell"
    r"|(iconengines|platformthemes|styles|tls|wayland-decoration-client)/"
)
_UNUSED_FILE = re.compile(
    r"Qt6?(Qml|Quick|Pdf|VirtualKeyboard|Egl|OpenGL|WlShell)|PySide6/(Qt/)?translations/|opengl32sw"
    r"|^(pyside6_essentials|rolegend_desktop)-.*\.dist-info/"  # Not read at run time.
    # Parts of Windows 10 and later. A copy from the build machine would hide the real one.
    r"|^(api-ms-win-.*|ucrtbase|icu.*|mscms|bcryptprimitives)\.dll$",
    re.IGNORECASE,
)
# Qt needs these on X11, and many desktops lack them. The rest must be the desktop's own, or its
# graphics drivers, fonts and themes would load beside libraries that are older than they are.
_RARE_ON_LINUX = re.compile(r"libxcb-(cursor|icccm|image|keysyms|render-util|util)\.")


def uncredited_modules() -> list[str]:
    """What is installed but not depended on. A library's optional import would bundle it."""
    credited = {"rolegend-desktop", *(library.name for library in licences.libraries())}
    owned = packages_distributions().items()
    return [name for name, owners in owned if name.isidentifier() and credited.isdisjoint(owners)]


def trimmed(entries: list[Entry]) -> list[Entry]:
    return [entry for entry in entries if _wanted(entry)]


def from_linux(entry: Entry) -> bool:
    """Whether it is one of the build machine's own libraries."""
    name, source, kind = entry
    folder = re.match(r"(/usr)?/lib(64)?/[\w-]+-linux-gnu/", source)
    return sys.platform == "linux" and kind == "BINARY" and bool(folder) and "libpython" not in name


def _wanted(entry: Entry) -> bool:
    name = Path(entry[0]).as_posix()
    if plugin := _PLUGIN.match(name):
        return bool(_WANTED_PLUGIN.match(plugin[1]))
    if from_linux(entry):
        return bool(_RARE_ON_LINUX.match(name))
    return not _UNUSED_FILE.search(name)
