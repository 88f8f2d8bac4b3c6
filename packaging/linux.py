"""A Debian package, and an archive that runs from any folder."""

import os
import platform
import shutil
import subprocess
import tarfile
from pathlib import Path

from product import BUILD, COMMAND, DIST, FROZEN, HERE, ICONS, NAME, NOTICES, PROJECT, ROOT, VERSION, run, within

PROGRAMS = [FROZEN / COMMAND / COMMAND]
_STAGE = BUILD / "debian" / COMMAND
_HOME = _STAGE / "opt" / COMMAND
_SHARED = {
    f"applications/{COMMAND}.desktop": HERE / f"{COMMAND}.desktop",
    f"mime/packages/{COMMAND}.xml": HERE / f"{COMMAND}.xml",
    f"icons/hicolor/scalable/apps/{COMMAND}.svg": ROOT / "resources" / "icons" / "app.svg",
    f"icons/hicolor/256x256/apps/{COMMAND}.png": ICONS / "app.png",
    f"doc/{COMMAND}/copyright": NOTICES,
}


def pack() -> list[Path]:
    return [_archive(), within(45, _package())] if shutil.which("dpkg-deb") else [_archive()]


def _archive() -> Path:
    path = DIST / f"{COMMAND}-{VERSION}-linux-{platform.machine()}.tar.gz"
    with tarfile.open(path, "w:gz", compresslevel=6) as archive:
        archive.add(FROZEN / COMMAND, COMMAND)
    return path


def _package() -> Path:
    _stage()
    architecture = _output("dpkg", "--print-architecture")
    control = {
        "Package": COMMAND,
        "Version": VERSION,
        "Architecture": architecture,
        "Maintainer": os.environ.get("DEB_MAINTAINER") or f"The {NAME} maintainers",
        "Installed-Size": _output("du", "-sk", _STAGE).split()[0],
        "Depends": f"{_libraries()}, fonts-dejavu-core",
        "Recommends": "desktop-file-utils, hicolor-icon-theme, shared-mime-info",
        "Section": "games",
        "Priority": "optional",
        "Description": f"{NAME}\n {PROJECT['description']}.",
    }
    (_STAGE / "DEBIAN" / "control").write_text("".join(f"{key}: {value}\n" for key, value in control.items()), "utf-8")
    run("chmod", "-R", "u=rwX,go=rX", _STAGE)
    path = DIST / f"{COMMAND}_{VERSION}_{architecture}.deb"
    run("dpkg-deb", "--root-owner-group", "-Zxz", "-z3", "--build", _STAGE, path)
    return path


def _stage() -> None:
    shutil.rmtree(_STAGE.parent, ignore_errors=True)
    shutil.copytree(FROZEN / COMMAND, _HOME, symlinks=True)
    for name, source in _SHARED.items():
        target = _STAGE / "usr" / "share" / name
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target)
    for folder in ("DEBIAN", "usr/bin"):
        (_STAGE / folder).mkdir()
    (_STAGE / "usr" / "bin" / COMMAND).symlink_to(f"/opt/{COMMAND}/{COMMAND}")


def _libraries() -> str:
    """The packages of the system libraries that the program links to. One that cannot be found fails the build."""
    (_STAGE.parent / "control").touch()
    binaries = [_HOME / COMMAND, *(path for path in _HOME.rglob("*.so*") if not path.is_symlink())]
    found = _output("dpkg-shlibdeps", "-O", "--warnings=0", f"-l{_HOME / '_internal'}", *binaries)
    return found.removeprefix("shlibs:Depends=")


def _output(*command: str | Path) -> str:
    return subprocess.check_output(command, cwd=BUILD, encoding="utf-8").strip()
