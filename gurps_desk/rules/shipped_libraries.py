"""The libraries that ship with the program, as they are written."""

from functools import cache

from gurps_desk.core.bundled import RESOURCES
from gurps_desk.model.library import Library


@cache
def shipped_libraries(edition: str, topic: str = "") -> tuple[Library, ...]:
    """The built-in libraries for an edition. `topic` is a prefix of their file names, such as `skills`."""
    paths = sorted((RESOURCES / "library").glob(f"{topic}*.json"))
    libraries = (Library.model_validate_json(path.read_bytes()) for path in paths)
    return tuple(each for each in libraries if not each.editions or edition in each.editions)
