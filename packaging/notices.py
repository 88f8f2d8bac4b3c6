"""The licences of everything that is bundled, gathered from the packages themselves."""

import platform
import re
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.metadata import distribution, packages_distributions, version
from pathlib import Path

from product import HERE, NOTICES

# Their wheels carry no licence text; licenses/Qt.txt speaks for them.
_QT = {"PySide6", "shiboken6"}


def write_notices(modules: Iterable[str]) -> None:
    owners, packages = packages_distributions(), {name.partition(".")[0] for name in modules} - _QT - {"gurps_desk"}
    bundled = sorted({"pyinstaller", *(owner for package in packages for owner in owners.get(package, ()))})
    sections = [*_qt(), _python(), *map(_package, bundled)]
    NOTICES.write_text("\n\n".join(f"{'=' * 79}\n{title}\n{'=' * 79}\n\n{text}" for title, text in sections), "utf-8")


def _qt() -> Iterator[tuple[str, str]]:
    yield f"Qt and Qt for Python {version('PySide6-Essentials')}", (HERE / "licenses" / "Qt.txt").read_text("utf-8")
    for path in sorted((HERE / "licenses").glob("*.txt")):
        if path.stem != "Qt":
            yield path.stem, path.read_text("utf-8")


def _python() -> tuple[str, str]:
    found = [
        path for folder in (sysconfig.get_path("stdlib"), sys.base_prefix) for path in Path(folder).glob("LICENSE*")
    ]
    return _section(f"Python {platform.python_version()}", found[:1])


def _package(name: str) -> tuple[str, str]:
    package = distribution(name)
    own = (file for file in package.files or () if file.parts[0].endswith(".dist-info"))
    found = [Path(file.locate()) for file in own if re.match("licen[cs]e|copying|notice", file.name, re.IGNORECASE)]
    return _section(f"{package.name} {package.version}", found)


def _section(title: str, files: list[Path]) -> tuple[str, str]:
    if not files:
        raise SystemExit(f"{title} would be bundled, but its licence was not found.")
    return title, "\n".join(file.read_text("utf-8") for file in files)
