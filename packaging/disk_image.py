"""The disk image's window, as settings for dmgbuild, which supplies `defines`."""

from pathlib import Path

files = [defines["app"]]  # noqa: F821
symlinks = {"Applications": "/Applications"}
icon_locations = {Path(files[0]).name: (140, 120), "Applications": (500, 120)}
background = "builtin-arrow"
