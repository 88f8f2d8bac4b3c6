"""A per-user NSIS installer, signed if a certificate is supplied."""

import os
import shutil
from pathlib import Path

from product import COMMAND, DIST, FROZEN, HERE, ICONS, NAME, VERSION, run, within

PROGRAMS = [FROZEN / COMMAND / f"{name}.exe" for name in (COMMAND, NAME)]


def pack() -> list[Path]:
    installer = DIST / f"{COMMAND}-{VERSION}-windows-setup.exe"
    values = {"VERSION": VERSION, "FILES": FROZEN / COMMAND, "ICON": ICONS / "app.ico", "OUTPUT": installer}
    # NSIS does not put itself on the PATH.
    makensis = shutil.which("makensis") or os.path.expandvars(r"%ProgramFiles(x86)%\NSIS\makensis.exe")
    _sign(*PROGRAMS)
    run(makensis, "-V2", "-WX", *(f"-D{name}={value}" for name, value in values.items()), HERE / "installer.nsi")
    _sign(installer)
    return [within(60, installer)]


def _sign(*files: Path) -> None:
    if certificate := os.environ.get("WINDOWS_CERTIFICATE_FILE"):
        key = ("/f", certificate, "/p", os.environ["WINDOWS_CERTIFICATE_PASSWORD"])
        stamp = ("/tr", os.environ["WINDOWS_TIMESTAMP_URL"], "/td", "sha256")
        run("signtool", "sign", "/fd", "sha256", "/d", NAME, *key, *stamp, *files)


def version_resource() -> object:
    """What Explorer and the Task Manager call the program."""
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, VERSION.split(".")), 0)
    facts = {"FileDescription": NAME, "ProductName": NAME, "FileVersion": VERSION, "ProductVersion": VERSION}
    in_english = info.StringTable("040904B0", [info.StringStruct(*fact) for fact in facts.items()])
    languages = info.VarFileInfo([info.VarStruct("Translation", [0x0409, 0x04B0])])
    return info.VSVersionInfo(info.FixedFileInfo(numbers, numbers), [info.StringFileInfo([in_english]), languages])
