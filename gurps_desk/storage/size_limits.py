"""Refusing a file that is too large, before it is read or written."""

from pathlib import Path

from gurps_desk.core.errors import DeskError


def check_size(size: int, megabytes: int, kind: str) -> None:
    """Raise if `size` bytes is over the limit. `kind` starts the error message, as in `A rule pack`."""
    if size > megabytes * 10**6:
        raise DeskError(f"{kind} may be at most {megabytes} MB.")


def read_at_most(path: Path, megabytes: int, kind: str) -> bytes:
    check_size(path.stat().st_size, megabytes, kind)
    if not path.is_file():
        raise DeskError("It is not a file.")
    return path.read_bytes()
