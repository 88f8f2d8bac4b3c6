"""Procedures in progress or waiting to be played."""

from pydantic import Field

from gurps_desk.core.base import Frozen
from gurps_desk.model.character import Character
from gurps_desk.model.fight import Countdown, Fight
from gurps_desk.model.rule import Rulebook
from gurps_desk.model.task import Answer, Task


class Snapshot(Frozen):
    """The parts of a campaign that a procedure reads, as they once were."""

    characters: tuple[Character, ...] = ()
    rulebook: Rulebook | None = None
    """When saved, the rulebook and each character are omitted if they equal the campaign's."""
    character_ids: tuple[str, ...] = ()
    """Set only in a saved file: the ids of all the characters, in order."""
    fight: Fight | None = None
    countdowns: tuple[Countdown, ...] = ()
    clock: int = Field(default=0, ge=0)
    log_length: int = Field(default=0, ge=0)


class Procedure(Frozen):
    task: Task
    answers: tuple[Answer, ...] = ()
    start: Snapshot | None = None
    """The state that replay starts from. None until the procedure changes the campaign, which holds its work so far."""
    edits: dict[int, Snapshot] = Field(default_factory=dict)
    """By answer index: the campaign when that answer was given, if it had been edited since the previous answer."""
