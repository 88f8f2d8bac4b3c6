"""Bringing the JSON of an older campaign file up to date."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from gurps_desk.core.errors import DeskError

Migration = Callable[[dict[str, Any]], dict[str, Any]]


def _to_format_2(data: dict[str, Any]) -> dict[str, Any]:
    """Format 2 only adds to what rules can do, so there is nothing to convert."""
    return data


def _to_format_3(data: dict[str, Any]) -> dict[str, Any]:
    # Imported here, since most files are of the present format.
    from gurps_desk.storage.older_formats.id_clashes import resolve_id_clashes

    for step in (_move_turn_options_to_stance, resolve_id_clashes):
        # A damaged file is left for validation to refuse, with the place and the cause.
        with suppress(AttributeError, LookupError, TypeError, ValueError):
            step(data)
    return data


def _move_turn_options_to_stance(data: dict[str, Any]) -> None:
    """Format 3 keeps a turn's options in the attacker's stance. Format 2 had them only in each further attack."""
    for task in (procedure["task"] for procedure in data.get("agenda", ())):
        if task["task"] == "attack":
            (attacker,) = (each for each in data["characters"] if each.get("id") == task["character"])
            stance = attacker.setdefault("state", {}).setdefault("stance", {})
            stance |= {"turn_options": task["declaration"].get("options", {}), "attacks_made": 1}


MIGRATIONS: tuple[Migration, ...] = (_to_format_2, _to_format_3)
"""The first turns format 1 into format 2, and so on. Defaults are not saved, so changing one needs a step."""

FORMAT_VERSION = len(MIGRATIONS) + 1


class NewerFormatError(DeskError):
    """The file is from a newer version and is not damaged, so no backup is offered."""


def migrated(data: dict[str, Any], version: object, migrations: Sequence[Migration] = MIGRATIONS) -> dict[str, Any]:
    newest = len(migrations) + 1
    if type(version) is not int or version < 1:
        raise DeskError("Its format_version must be a whole number, 1 or more.")
    if version > newest:
        raise NewerFormatError(
            f"It was saved by a newer GURPS Desk, in format {version}; this one reads up to format {newest}."
            " Upgrade to open it."
        )
    for migration in migrations[version - 1 :]:
        data = migration(data)
    return data
