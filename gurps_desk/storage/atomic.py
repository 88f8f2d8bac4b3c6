"""Writing a file so that a crash or a full disk leaves either the old one or the new."""

import errno
import os
import shutil
from contextlib import suppress
from pathlib import Path

from gurps_desk.core.base import new_id
from gurps_desk.core.errors import DeskError


def write_atomically(path: Path, content: bytes) -> None:
    """Replace `path`, or the file it links to, keeping its permissions."""
    target = Path(os.path.realpath(path))
    scratch = target.parent / f".{new_id()}.saving"
    try:
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise PermissionError(errno.EACCES, "It is read-only" if target.is_file() else "It is not a file")
        with scratch.open("xb") as file:
            if target.exists():
                shutil.copymode(target, scratch)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        scratch.replace(target)
    except OSError as error:
        raise DeskError(f"{path} was not saved: {error.strerror}.") from error
    finally:
        with suppress(OSError):
            scratch.unlink()
