"""The open campaign, and the one gateway for changing it."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from gurps_desk.model.campaign import Campaign
from gurps_desk.play.engine import settle

Operation = Callable[[Campaign], Campaign]
Listener = Callable[[Campaign, Campaign], None]
"""Called with the campaign before and after."""

MOST_UNDO_STEPS = 1000


class _Step(NamedTuple):
    label: str
    campaign: Campaign


class Document:
    """Holds the campaign and its undo history: a list of earlier campaigns, which share their unchanged parts."""

    def __init__(self, campaign: Campaign, path: Path | None = None) -> None:
        self.campaign = settle(campaign)
        self.path = path
        self._saved: Campaign | None = self.campaign
        self._past: list[_Step] = []
        self._future: list[_Step] = []
        self._undo_group: object = None
        self._unsaved_edits: set[str] = set()
        """The ids of the edits in a player's file that are not saved yet, so the GM cannot have seen them."""
        self._listeners: list[Listener] = []

    def listen(self, listener: Listener) -> None:
        self._listeners.append(listener)

    def apply(self, label: str, operation: Operation, undo_group: object = None) -> None:
        """Make one undoable change. If `operation` raises, nothing changes.

        Consecutive changes with the same `undo_group`, such as keystrokes in one field, undo as one.
        """
        changed = operation(self.campaign)
        if changed is self.campaign:
            return
        changed = settle(self._recorded(changed, may_refuse=True))
        if undo_group is None or undo_group != self._undo_group:
            self._past.append(_Step(label, self.campaign))
            del self._past[:-MOST_UNDO_STEPS]
        self._future.clear()
        self._set_and_notify(changed, undo_group)

    def discard_step(self, undo_group: object) -> None:
        """Forget the latest step if it was made under this `undo_group`, as when typing is abandoned."""
        if undo_group is not None and undo_group == self._undo_group:
            self._set_and_notify(self._recorded(self._past.pop().campaign))

    @property
    def undo_label(self) -> str | None:
        return self._past[-1].label if self._past else None

    @property
    def redo_label(self) -> str | None:
        return self._future[-1].label if self._future else None

    def undo(self) -> None:
        self._move_in_history(self._past, self._future)

    def redo(self) -> None:
        self._move_in_history(self._future, self._past)

    @property
    def after_procedure(self) -> bool:
        """Whether the latest step began, continued or finished a procedure that asks questions, such as an attack."""
        return bool(self._past and (self.campaign.agenda or self._past[-1].campaign.agenda))

    def undo_procedure(self) -> None:
        """Undo every step of the latest procedure."""
        self.undo()
        while self._past and self.campaign.agenda:
            self.undo()

    @property
    def modified(self) -> bool:
        return self.campaign is not self._saved

    def mark_saved(self, path: Path) -> None:
        self.path, self._saved = path, self.campaign
        self._unsaved_edits.clear()
        self._set_and_notify(self.campaign, self._undo_group)

    def replace(self, campaign: Campaign, path: Path | None = None, *, saved: bool = True) -> None:
        """Hold another campaign, forgetting this one's history. Views stay attached."""
        campaign = settle(campaign)
        self.path, self._saved = path, campaign if saved else None
        self._unsaved_edits.clear()
        self._past.clear()
        self._future.clear()
        self._set_and_notify(campaign)

    def _move_in_history(self, source: list[_Step], destination: list[_Step]) -> None:
        if source:
            step = source.pop()
            destination.append(_Step(step.label, self.campaign))
            self._set_and_notify(self._recorded(step.campaign))

    def _recorded(self, changed: Campaign, *, may_refuse: bool = False) -> Campaign:
        """Record the change if this is a player's file. The import is lazy, so a GM's campaign opens without it."""
        if self.campaign.player_file is None:
            return changed
        from gurps_desk.document.players.edit_history import with_edit_recorded, with_player_edit

        record = with_player_edit if may_refuse else with_edit_recorded
        return record(self.campaign, changed, unsaved=self._unsaved_edits)

    def _set_and_notify(self, campaign: Campaign, undo_group: object = None) -> None:
        before, self.campaign, self._undo_group = self.campaign, campaign, undo_group
        for listener in tuple(self._listeners):
            listener(before, campaign)
