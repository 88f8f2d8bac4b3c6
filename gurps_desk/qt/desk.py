"""What every panel shares: the open document, and the signals by which panels reach each other."""

import random
from functools import partial
from pathlib import Path

from pydantic import ValidationError
from PySide6.QtCore import QObject, Signal

from gurps_desk.core.errors import DeskError, plain_message
from gurps_desk.core.metric import keep_as_typed
from gurps_desk.document.document import Document, Operation
from gurps_desk.document.typed_measures import typed_measures
from gurps_desk.model.campaign import Campaign
from gurps_desk.storage.libraries.entry import Entry


class Desk(QObject):
    changed = Signal(object, object)
    """The campaign before and after any change, undo or newly opened file."""
    refused = Signal(str)
    """Why a change was not made."""
    announced = Signal(str)
    """A brief message for the status bar."""
    character_shown = Signal(str)
    """The id of the character whose sheet is wanted."""
    why_asked = Signal(str, object)
    """A number's name and its `Worked`."""
    task_wanted = Signal(str, object)
    """An undo label and a `Task` for the combat dock to play, such as a roll."""
    players_files_wanted = Signal()
    """The GM wants every player's file exported."""

    def __init__(self, document: Document, dice: random.Random | None = None) -> None:
        super().__init__()
        self.document = document
        self.dice = dice or random.SystemRandom()
        self.shown_character = ""
        self.folder_entries: list[Entry] = []
        """The library entries loaded from the user's library folders."""
        keep_as_typed(partial(typed_measures, document.campaign))
        document.listen(self._announce_change)

    @property
    def campaign(self) -> Campaign:
        return self.document.campaign

    @property
    def folder(self) -> Path:
        """The default folder for this campaign's exports."""
        return self.document.path.parent if self.document.path else Path.home()

    def attempt(self, label: str, operation: Operation, undo_group: object = None) -> str:
        """Apply a change. Returns the reason if it was refused, for showing beside a field."""
        try:
            self.document.apply(label, operation, undo_group)
        except (DeskError, ValidationError) as error:
            return plain_message(error)
        return ""

    def apply(self, label: str, operation: Operation, undo_group: object = None) -> bool:
        """Apply a change, leaving it to the window to show a refusal."""
        if reason := self.attempt(label, operation, undo_group):
            self.refused.emit(reason)
        return not reason

    def show_character(self, character_id: str) -> None:
        self.shown_character = character_id
        self.character_shown.emit(character_id)

    def _announce_change(self, before: Campaign, after: Campaign) -> None:
        keep_as_typed(partial(typed_measures, after))
        self.changed.emit(before, after)
