"""What the tabs of the sheet have in common."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QWidget

from gurps_desk.model.build import Section
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.tree import R
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.sheet.lists.list_view import SheetListView
from gurps_desk.qt.widgets.layouts import column_of, row_of
from gurps_desk.rules.derived.sheet import Sheet, sheet_of


class SheetSection(QWidget):
    """A part of the page, showing the character that the desk shows."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk

    @property
    def sheet(self) -> Sheet:
        return sheet_of(self.desk.campaign.character(self.desk.shown_character), self.desk.campaign.rulebook)

    def show_sheet(self, sheet: Sheet) -> None:
        raise NotImplementedError

    def edit(self, label: str, change: Callable[..., Campaign], *arguments: Any, **named: Any) -> bool:
        """Apply `change(campaign, character_id, *arguments, **named)` to this character, as one undo step."""
        owner = self.desk.shown_character
        return self.desk.apply(label, lambda campaign: change(campaign, owner, *arguments, **named))

    def edited(self, row: R, page: str = "") -> R | None:
        """Open the row's editor and return the edited row, or None if cancelled."""
        # Dialogs are slow to load, so here and in the tabs each is imported when it is opened.
        from gurps_desk.qt.editors.open_editor import edit_row

        return edit_row(self, self.sheet, row, page, self.desk)


class SheetTab(SheetSection):
    name = ""
    sections: tuple[Section, ...] = ()
    """The lists of the build that it shows."""
    view: SheetListView[Any]

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.bar, self.body = row_of(spacing=2), row_of()
        self.column = column_of(self.bar, (self.body, 1), on=self, margins=(0, 4, 0, 0), spacing=4)

    def focus_content(self) -> None:
        self.view.setFocus()

    @classmethod
    def title(cls, sheet: Sheet) -> str:
        return cls.name

    @classmethod
    def wanted(cls, sheet: Sheet) -> bool:
        return True
