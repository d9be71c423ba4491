import runpy
from pathlib import Path

import pytest

trimmed = runpy.run_path(str(Path(__file__).parents[2] / "packaging" / "trimming.py"))["trimmed"]


@pytest.mark.parametrize(
    ("name", "kept"),
    [
        ("PySide6/Qt/plugins/platforms/libqcocoa.dylib", True),
        ("PySide6/Qt/plugins/styles/libqmacstyle.dylib", True),
        ("PySide6/Qt/plugins/imageformats/libqsvg.dylib", True),
        ("PySide6/Qt/lib/QtDBus.framework/Versions/A/QtDBus", True),
        ("PySide6/Qt/plugins/platforms/libqwayland.so", True),
        ("PySide6/Qt/lib/libicuuc.so.73", True),
        ("PySide6/plugins/platforms/qwindows.dll", True),
        ("VCRUNTIME140.dll", True),
        ("PySide6/Qt/lib/QtQml.framework/Resources/Info.plist", False),
        ("QtQuick", False),
        ("PySide6/Qt/plugins/platforms/libqvnc.so", False),
        ("PySide6/opengl32sw.dll", False),
        ("icuuc.dll", False),
        ("mscms.dll", False),
        ("bcryptprimitives.dll", False),
    ],
)
def test_each_system_keeps_what_its_window_needs(name, kept):
    assert bool(trimmed([(name, f"site-packages/{name}", "BINARY")])) == kept
