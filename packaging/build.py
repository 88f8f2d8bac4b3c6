"""Builds this system's installer into dist/, after the frozen program has passed its self-test."""

import argparse
import os
import sys
import venv

import linux
import macos
import windows
from product import BUILD, DIST, ENVIRONMENT, FROZEN, HERE, PROJECT, run

SYSTEMS = {"linux": linux, "win32": windows, "darwin": macos}


def freeze_in_clean_environment() -> None:
    """PyInstaller bundles whatever it can import, so development tools must be out of its reach."""
    venv.create(ENVIRONMENT, clear=True, with_pip=True, symlinks=os.name != "nt")
    python = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin") / "python"
    wanted = [*PROJECT["dependencies"], *PROJECT["optional-dependencies"]["installer"]]
    run(python, "-m", "pip", "install", "--quiet", "--no-compile", "--constraint", HERE / "constraints.txt", *wanted)
    run(python, __file__, "--only", "freeze")


def freeze() -> None:
    folders = ("--workpath", BUILD / "work", "--distpath", FROZEN)
    run(sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level=WARN", *folders, HERE / "gurps-desk.spec")
    for program in SYSTEMS[sys.platform].PROGRAMS:
        run(program, "--self-test")


def pack(system: str) -> None:
    DIST.mkdir(exist_ok=True)
    for made in SYSTEMS[system].pack():
        print(f"{made}  {made.stat().st_size / 1_000_000:.1f} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=("freeze", "pack"), help="one step, with this Python's own packages")
    parser.add_argument("--system", choices=SYSTEMS, default=sys.platform, help="what to pack for, as after Wine")
    options = parser.parse_args()
    if options.only is None:
        freeze_in_clean_environment()
    if options.only == "freeze":
        freeze()
    else:
        pack(options.system)
