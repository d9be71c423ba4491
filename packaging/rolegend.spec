# Freezes the installed wheel as a folder, on every system. The build scripts run it.
import glob
import os
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

sys.path.append(SPECPATH)
import icons
import notices
import trimming

from rolegend_desktop import __version__
from rolegend_desktop.assets import data_path
from rolegend_desktop.licences import BUNDLED_NOTICES, COPYRIGHT, PACKAGE_FILES
from rolegend_desktop.store.paths import CAMPAIGN_SUFFIX

NAME = "Rolegend Desktop"
IDENTIFIER = "org.rolegend.Rolegend"
here = Path(SPECPATH)
made = Path(workpath)  # The installers take the icons and the licence file from here.

app = Analysis(
    [str(here / "entry.py")],
    hiddenimports=collect_submodules("rolegend_desktop"),
    datas=[
        *collect_data_files("rolegend_desktop"),
        # PyInstaller reads a source as a pattern, and the typefaces have brackets in their names.
        *((glob.escape(str(data_path(*file))), Path(*file).parent) for file in PACKAGE_FILES),
    ],
    excludes=[*trimming.UNUSED_MODULES, *trimming.uncredited_modules()],
)
binaries, datas = trimming.trimmed(app.binaries), trimming.trimmed(app.datas)
modules = PYZ(app.pure)

licences = notices.compose(entry[1] for entry in binaries if trimming.from_linux(entry))
(made / BUNDLED_NOTICES).write_text(licences, encoding="utf-8")
datas.append((f"rolegend_desktop/resources/{BUNDLED_NOTICES}", str(made / BUNDLED_NOTICES), "DATA"))


def program(name, **options):
    return EXE(modules, app.scripts, name=name, exclude_binaries=True, upx=False, **options)


def folder(*programs):
    return COLLECT(*programs, binaries, datas, name="rolegend", upx=False)


def windows_program(name, console):
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, __version__.split(".")), 0)
    fields = {
        "ProductName": NAME,
        "ProductVersion": __version__,
        "FileDescription": f"{NAME} command line" if console else NAME,
        "FileVersion": __version__,
        "LegalCopyright": COPYRIGHT,
        "OriginalFilename": f"{name}.exe",
    }
    strings = info.StringTable("040904B0", [info.StringStruct(*pair) for pair in fields.items()])
    language = info.VarFileInfo([info.VarStruct("Translation", [0x409, 0x4B0])])
    version = info.VSVersionInfo(
        info.FixedFileInfo(numbers, numbers), [info.StringFileInfo([strings]), language]
    )
    return program(name, console=console, version=version, icon=str(made / "rolegend.ico"))


def mac_properties():
    campaign = f"{IDENTIFIER}.campaign"
    return {
        "CFBundleVersion": __version__,
        "LSApplicationCategoryType": "public.app-category.role-playing-games",
        "LSMinimumSystemVersion": "14.4",  # What Qt 6.12 declares.
        "NSHumanReadableCopyright": COPYRIGHT,
        "NSLocalNetworkUsageDescription": "Players' phones join over your Wi-Fi, if you turn that on.",
        "NSPrincipalClass": "NSApplication",
        "CFBundleDocumentTypes": [
            {
                "CFBundleTypeName": "Rolegend campaign",
                "CFBundleTypeRole": "Editor",
                "CFBundleTypeIconFile": "rolegend.icns",
                "LSHandlerRank": "Owner",
                "LSItemContentTypes": [campaign],
            }
        ],
        "UTExportedTypeDeclarations": [
            {
                "UTTypeIdentifier": campaign,
                "UTTypeDescription": "Rolegend campaign",
                "UTTypeConformsTo": ["public.data", "public.content"],
                "UTTypeTagSpecification": {"public.filename-extension": [CAMPAIGN_SUFFIX[1:]]},
            }
        ],
    }


if sys.platform == "win32":
    icons.write_ico(made / "rolegend.ico")
    icons.write_banner(made / "banner.bmp")
    folder(windows_program("rolegend-desktop", False), windows_program("rolegend", True))
elif sys.platform == "darwin":
    # With no identity, PyInstaller signs ad hoc. With one, it turns the hardened runtime on.
    identity = os.environ.get("MACOS_SIGNING_IDENTITY") or None
    BUNDLE(
        folder(program("rolegend", console=False, codesign_identity=identity)),
        name=f"{NAME}.app",
        icon=str(icons.write_icns(made / "rolegend.icns")),
        bundle_identifier=IDENTIFIER,
        version=__version__,
        info_plist=mac_properties(),
    )
else:
    icons.write_pngs(made)
    folder(program("rolegend"))
