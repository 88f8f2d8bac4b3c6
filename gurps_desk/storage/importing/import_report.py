"""What every importer gives: a character, and a report of what came in and what could not be evaluated."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from gurps_desk.core.errors import DeskError, plain_message
from gurps_desk.core.text import counted, normalize
from gurps_desk.model.build import Build
from gurps_desk.model.character import Character
from gurps_desk.model.rows import Item, Row, Trait
from gurps_desk.model.tree import leaves, walk


class Report(NamedTuple):
    summary: str
    """`12 traits, 20 skills, 5 items`."""
    unevaluated: tuple[str, ...]
    """A line for each thing that was kept but counts for nothing."""
    doubts: tuple[str, ...] = ()
    """A sentence for each thing that may have come in wrong, which the user should check."""
    assumed: tuple[str, ...] = ()
    """What was supplied where the file says nothing."""
    remarks: tuple[str, ...] = ()
    """Anything else worth telling, each as `Lead: text`."""
    edition: str = "4e"
    """The edition that the file's own figures are for."""

    @property
    def notes(self) -> tuple[str, ...]:
        return (
            *(f"Check: {each}" for each in self.doubts),
            *(f"Assumed: {each}" for each in self.assumed),
            *self.remarks,
        )


class ImportedSheet(NamedTuple):
    character: Character
    report: Report


@contextmanager
def naming_file_in_import_errors(path: Path) -> Iterator[None]:
    """Re-raise file and validation errors as a `DeskError` that starts with the file's name."""
    try:
        yield
    except OSError as error:
        raise DeskError(f"{path} cannot be read: {error.strerror}.") from error
    except (DeskError, ValidationError) as error:
        raise DeskError(f"{path} cannot be read: {plain_message(error)}") from error


def with_guessed_role(character: Character) -> Character:
    """The character with its role guessed, since files do not record one.

    It is a player character if it has points and either a player or an age, which no monster has. A player called
    `NPC` or `GM` always makes it an NPC.
    """
    if normalize(character.player) in ("npc", "gm"):
        return character.but(role="npc", player="")
    is_player = character.total_points > 0 and bool(character.player or character.build.profile.age)
    return character.but(role="player" if is_player else "npc")


def report_on(character: Character) -> Report:
    build = character.build
    counts = {
        "trait": len(list(leaves(build.traits))),
        "skill": len(list(leaves(build.skills))),
        "spell": len(list(leaves(build.spells))),
        "item": len(list(walk((*build.carried, *build.stored)))),
        "note": len(list(leaves(build.notes))),
    }
    summary = ", ".join(counted(count, noun) for noun, count in counts.items() if count)
    return Report(summary or "attributes only", tuple(dict.fromkeys(_unevaluated(build))))


def _unevaluated(build: Build) -> Iterator[str]:
    yield from (each.what for each in build.unevaluated)
    for row in build.all_rows():
        modifiers: tuple[Row, ...] = row.modifiers if isinstance(row, Trait | Item) else ()
        yield from (f"{row.name or 'A note'}: {each.what}" for each in row.unevaluated)
        yield from (f"{row.name} ({m.name}): {each.what}" for m in walk(modifiers) for each in m.unevaluated)
