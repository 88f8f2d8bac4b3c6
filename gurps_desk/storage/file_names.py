"""Making a safe file name from a character's or campaign's name, and a name from a file's."""

import os
import re
from pathlib import Path

_LONGEST = 60
_MOST_BYTES = 200
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|(com|lpt)[0-9¹²³]) *(\.|$)", re.IGNORECASE)


def safe_file_stem(name: str) -> str:
    """`name`, without anything that Windows, macOS or Linux forbids in a file name."""
    allowed = "".join(c for c in name if c.isprintable() and c not in '<>:"/\\|?*').strip(" .")
    stem = allowed[:_LONGEST].encode()[:_MOST_BYTES].decode(errors="ignore").rstrip(" .") or "Untitled"
    return f"_{stem}" if _WINDOWS_DEVICE.match(stem) else stem


def name_from_path(path: Path) -> str:
    """The file's stem, as text that can be saved: on Linux a file's name need not be valid Unicode."""
    return os.fsencode(path.stem).decode(errors="replace")
