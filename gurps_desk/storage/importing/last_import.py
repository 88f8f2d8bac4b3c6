"""The build from the last import, stored compressed in the character's origin as the base of the next merge."""

import hashlib
import zlib

from gurps_desk.core.errors import DeskError
from gurps_desk.model.build import Build
from gurps_desk.storage.importing.compressed_text import compress_text, decompress_text

_MOST_BYTES = 100 * 10**6


def compress_build(build: Build) -> str:
    text = _with_portrait(build, _digest(build.profile.portrait)).model_dump_json(exclude_defaults=True)
    return compress_text(text)


def decompress_build(ancestor: str, *others: Build) -> Build | None:
    """The stored build, or None if missing or unreadable. Its portrait is a digest unless one of `others` has it."""
    try:
        build = Build.model_validate_json(decompress_text(ancestor, _MOST_BYTES))
    except (ValueError, zlib.error, DeskError):
        return None
    pictures = {_digest(other.profile.portrait): other.profile.portrait for other in others}
    return _with_portrait(build, pictures.get(build.profile.portrait, build.profile.portrait))


def _digest(portrait: str) -> str:
    return portrait and hashlib.sha256(portrait.encode()).hexdigest()[:16]


def _with_portrait(build: Build, portrait: str) -> Build:
    return build.but(profile=build.profile.but(portrait=portrait))
