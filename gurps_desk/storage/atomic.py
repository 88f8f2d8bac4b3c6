"""Writing a file so that a crash or a full disk leaves either the old one or the new."""

import errno
import os
import shutil
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from gurps_desk.core.base import new_id
from gurps_desk.core.errors import DeskError
from gurps_desk.storage.file_kinds import check_same_kind

_ABANDONED_AFTER = 24 * 60 * 60
_RETRY_PAUSES = (0.02, 0.05, 0.1, 0.2, 0.4, 0)


def write_atomically(path: Path, content: bytes | Iterable[bytes], *, any_kind: bool = False) -> None:
    """Replace `path`, or the file it links to, keeping its permissions.

    A file of another kind is not replaced, unless `any_kind` says that it is ours or has been backed up.
    """
    content = content if isinstance(content, bytes) else b"".join(content)
    target = Path(os.path.realpath(path))
    scratch = target.parent / f".{new_id()}.saving"
    try:
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise PermissionError(errno.EACCES, "It is read-only" if target.is_file() else "It is not a file")
        if not any_kind:
            check_same_kind(path, content)
        with scratch.open("xb") as file:
            if target.exists():
                shutil.copymode(target, scratch)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        _replace_with_retries(scratch, target)
    except OSError as error:
        cause = "Its folder is not there" if isinstance(error, FileNotFoundError) else error.strerror
        raise DeskError(f"{path} was not saved: {cause}.") from error
    finally:
        with suppress(OSError):
            scratch.unlink()
    # The file is already saved, and not every system supports these steps, so their errors are ignored.
    with suppress(OSError):
        _flush_folder(target.parent)
    with suppress(OSError):
        _remove_abandoned(target.parent)


def _replace_with_retries(scratch: Path, target: Path) -> None:
    """Rename with retries: Windows refuses while a virus scanner or sync service briefly has either file open."""
    for pause in _RETRY_PAUSES:
        with suppress(PermissionError):
            scratch.replace(target)
            return
        time.sleep(pause)
    raise PermissionError(errno.EACCES, "It is open in another program, or protected")


def _flush_folder(folder: Path) -> None:
    """Sync the folder to disk, so that a power cut cannot undo the rename."""
    handle = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)


def _remove_abandoned(folder: Path) -> None:
    """Remove the half-written files of saves that a crash cut short."""
    for scratch in folder.glob(f".{'[0-9a-f]' * len(new_id())}.saving"):
        if time.time() - scratch.stat().st_mtime > _ABANDONED_AFTER:
            scratch.unlink()
