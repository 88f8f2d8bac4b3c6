"""What every step of a build agrees on."""

import re
import subprocess
import tomllib
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
BUILD, DIST = ROOT / "build", ROOT / "dist"
ICONS, FROZEN, ENVIRONMENT = BUILD / "icons", BUILD / "frozen", BUILD / "venv"
NOTICES = BUILD / "THIRD-PARTY-NOTICES.txt"

NAME, COMMAND, BUNDLE_ID = "GURPS Desk", "gurps-desk", "org.gurps-desk.desk"
# Read and not imported, since a build starts from a Python with nothing installed.
(VERSION,) = re.findall(r'^__version__ = "(.+)"', (ROOT / "gurps_desk" / "__init__.py").read_text("utf-8"), re.M)
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]


def run(*command: str | Path) -> None:
    """A failure names only the program, since its arguments may hold a password."""
    if status := subprocess.run(command, check=False).returncode:
        raise SystemExit(f"{Path(command[0]).name} failed with status {status}.")


def within(megabytes: int, installer: Path) -> Path:
    if installer.stat().st_size > megabytes * 1_000_000:
        raise SystemExit(f"{installer.name} has outgrown {megabytes} MB. See what gurps-desk.spec leaves out.")
    return installer
