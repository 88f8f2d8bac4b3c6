"""What PyInstaller puts in the frozen program, on every system. Run it through build.py."""

import os
import re
import sys
from pathlib import Path

sys.path.insert(0, SPECPATH)

import macos
import windows
from artwork import draw_icons
from notices import write_notices
from product import BUNDLE_ID, COMMAND, ICONS, NAME, NOTICES, ROOT

LINUX, WINDOWS, MACOS = (sys.platform == each for each in ("linux", "win32", "darwin"))

# The program never uses the network, and these would bring OpenSSL and other system libraries with them.
UNUSED_MODULES = ["PySide6.QtNetwork", "ssl", "_ssl", "_hashlib", "_uuid", "bz2", "lzma", "readline", "sqlite3"]
UNUSED_MODULES += ["tkinter", "setuptools", "PIL", *([] if WINDOWS else ["ctypes"])]
UNUSED_QT = re.compile(r"Qt6?(Network|Qml|Quick|Pdf|VirtualKeyboard|Egl|WlShell|WaylandEgl)|opengl32sw|/translations/")
USED_PLUGINS = re.compile(
    r"platforms/(lib)?q(xcb|wayland-generic|windows|cocoa|offscreen)\."
    r"|imageformats/(lib)?q(gif|ico|jpeg|svg|webp)\."
    r"|iconengines/|printsupport/|compose|ibus|xdgdesktopportal|xdg-shell|wayland-decoration-client/"
)
BUNDLED = {"resources": "resources", "ui": "ui"}
BUNDLED |= {"README.md": ".", "docs/*.md": "docs", "docs/*.json": "docs", "docs/images": "docs/images"}


def wanted(entry):
    name, source = Path(entry[0]).as_posix(), entry[1]
    if "/plugins/" in name:
        return bool(USED_PLUGINS.search(name))
    # Linux's own libraries must match its drivers and fonts, so the package depends on them instead.
    from_system = LINUX and name.startswith("lib") and source.startswith(("/lib", "/usr/lib")) and "python" not in source
    # Windows 10 and later have the C runtime.
    return not (from_system or UNUSED_QT.search(name) or name.startswith(("api-ms-win-", "ucrtbase")))


analysis = Analysis(
    [str(ROOT / "gurps_desk" / "__main__.py")],
    pathex=[str(ROOT)],
    datas=[(str(ROOT / source), f"gurps_desk/_bundled/{folder}") for source, folder in BUNDLED.items()],
    excludes=UNUSED_MODULES,
)
draw_icons()
write_notices(name for name, *_ in analysis.pure)
modules = PYZ(analysis.pure)


def program(name, **options):
    return EXE(modules, analysis.scripts, name=name, exclude_binaries=True, upx=False, **options)


if WINDOWS:
    # Only a console program can print to a terminal, and only a windowed one starts without a console.
    details = {"icon": str(ICONS / "app.ico"), "version": windows.version_resource()}
    programs = [program(NAME, console=False, **details), program(COMMAND, console=True, **details)]
else:
    programs = [program(COMMAND, console=not MACOS, codesign_identity=os.environ.get(macos.IDENTITY) or None)]

files = [*filter(wanted, analysis.binaries + analysis.datas), (NOTICES.name, str(NOTICES), "DATA")]
folder = COLLECT(*programs, files, name=COMMAND, strip=LINUX, upx=False)
if MACOS:
    BUNDLE(folder, name=macos.APP.name, icon=str(ICONS / "app.icns"), bundle_identifier=BUNDLE_ID, info_plist=macos.INFO)
