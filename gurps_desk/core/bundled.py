"""Finds `resources`, `ui` and the manual, which sit inside the package once installed and beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
_ROOT = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent

RESOURCES = _ROOT / "resources"
UI = _ROOT / "ui"
MANUAL = _ROOT
"""The folder that holds README.md and `docs`."""
