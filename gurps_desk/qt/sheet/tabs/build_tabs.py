"""The tabs of traits, skills, spells and notes."""

from functools import partial
from typing import Any

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QPlainTextEdit

from gurps_desk.core.numbers import number_text
from gurps_desk.document.libraries.library_entries import all_entries, next_spells
from gurps_desk.document.sheet_edits.new_skills import already_known, starting_level
from gurps_desk.document.sheet_edits.point_edits import step_level
from gurps_desk.document.sheet_edits.row_edits import change_row, locate
from gurps_desk.model.rows import Row, Trait
from gurps_desk.model.tree import leaves
from gurps_desk.play.views.usual_casting import rituals_text
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.sheet.lists.list_model import Line
from gurps_desk.qt.sheet.lists.row_columns import NOTE_COLUMNS, TRAIT_COLUMNS
from gurps_desk.qt.sheet.lists.row_model import DropPosition
from gurps_desk.qt.sheet.lists.skill_columns import SKILL_COLUMNS, spell_columns
from gurps_desk.qt.sheet.tabs.add_prerequisites import AddPrerequisites
from gurps_desk.qt.sheet.tabs.rows_tab import RowsTab
from gurps_desk.qt.widgets.actions import is_undo_key, tool_button
from gurps_desk.qt.widgets.labels import escape_mnemonic, plain_label, show_or_hide
from gurps_desk.rules.derived.points import points_of
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.row_titles import row_title


def _has_levels(line: Line[Any]) -> bool:
    row = line.item
    return row.levels is not None if isinstance(row, Trait) else not row.container


class LevelledTab(RowsTab):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.needs = AddPrerequisites(self)

    def add_own_actions(self) -> None:
        raising = self.view.offer("Raise a Level", partial(self.step, 1), "+; =", "up", _has_levels)
        lowering = self.view.offer("Lower a Level", partial(self.step, -1), "-", "down", _has_levels)
        self.view.offer("Type a Level", lambda: self.view.edit_cell("Level"), "L", needs=_has_levels)
        self.view.offer("Type Points", lambda: self.view.edit_cell("Points"), "P", needs=lambda line: True)
        for each in (self.view.roll, raising, lowering):
            self.bar.addWidget(tool_button(each))

    def step(self, by: int) -> None:
        if (line := self.view.line) is None:
            return
        before, name = points_of(self.sheet), row_title(line.item)
        if self.edit(f"{'Raise' if by > 0 else 'Lower'} {name}", step_level, line.key, by):
            sheet = self.sheet
            after, level = points_of(sheet), sheet.level_of(locate(sheet.build, line.key)[1])
            points = (after.spent.value - before.spent.value) * by
            noun = "point" if points == 1 else "points"
            price = (
                f", for {number_text(points)} more {noun}" if by > 0 else f", giving back {number_text(points)} {noun}"
            )
            price += (
                f". {after.unspent} left" if after.unspent.value >= 0 else f". {number_text(-after.unspent.value)} over"
            )
            self.desk.announced.emit(f"{name} is now {number_text(level)}{price if sheet.build.counts_points else ''}.")


class TraitsTab(LevelledTab):
    name, sections, kind, noun, fields = "Traits", ("traits",), "traits", "trait", TRAIT_COLUMNS

    @property
    def has_own_rows(self) -> bool:
        """Free traits do not count, since every character starts with natural attacks."""
        return any(cost.value for cost in self.sheet.trait_costs.values())


class SkillOrSpellTab(LevelledTab):
    def blank(self, **details: Any) -> Row:
        if details.get("container"):
            return super().blank(**details)
        return super().blank(**details, **starting_level(self.sheet.build))

    def pick(self, row: Row) -> None:
        """Select the skill if it is already on the sheet, and otherwise add it."""
        if known := already_known(self.sheet.build, self.sections[0], row):
            self.reveal([known.id])
            self.desk.announced.emit(f"{row_title(known)} is already on the sheet. Press + to raise it.")
        else:
            super().pick(row)


class SkillsTab(SkillOrSpellTab):
    name, sections, kind, noun, fields = "Skills", ("skills",), "skills", "skill", SKILL_COLUMNS

    @classmethod
    def title(cls, sheet: Sheet) -> str:
        limited = any(stat.id == "skill_limit" for stats in sheet.panels.values() for stat in stats)
        return escape_mnemonic(f"{cls.name} {sheet.stat_text('skill_limit')}") if limited else cls.name


class SpellsTab(SkillOrSpellTab):
    name, sections, kind, noun = "Spells", ("spells",), "spells", "spell"

    def __init__(self, desk: Desk) -> None:
        self.fields = spell_columns(desk)
        super().__init__(desk)
        self.rituals = plain_label(wrap=True)
        self.column.addWidget(self.rituals)

    def show_sheet(self, sheet: Sheet) -> None:
        super().show_sheet(sheet)
        show_or_hide(self.rituals, rituals_text(self.desk.campaign, sheet, leaves(sheet.build.spells)))

    def add_own_actions(self) -> None:
        super().add_own_actions()
        self.bar.addWidget(tool_button(self.view.offer("Next Spells", self._offer_next, "N", "book")))

    def _offer_next(self) -> None:
        self.adder.offer(next_spells(self.sheet, all_entries(self.desk.campaign, self.desk.folder_entries)))


class _NoteText(QPlainTextEdit):
    def event(self, event: QEvent) -> bool:
        return False if is_undo_key(event) else super().event(event)


class NotesTab(RowsTab):
    name, sections, kind, noun, fields = "Notes", ("notes",), "notes", "note", NOTE_COLUMNS

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.text = _NoteText(tabChangesFocus=True, undoRedoEnabled=False)
        self.text.setAccessibleName("Text of the note")
        self.text.textChanged.connect(self._write)
        self.body.addWidget(self.text, stretch=2)
        self.setTabOrder(self.view, self.text)
        self.empty_text = "No notes yet. Type a heading above."
        self.view.selectionModel().selectionChanged.connect(self._read)

    def show_sheet(self, sheet: Sheet) -> None:
        super().show_sheet(sheet)
        if not self.view.line:
            self.view.choose([line.key for line in self.view.lines.lines()][:1])
        self._read()

    def create_row(self, **details: Any) -> None:
        """Create a note. If a heading was typed, skip the editor dialog."""
        if "name" not in details:
            super().create_row(**details)
            return
        self.put([self.blank(**details)], DropPosition("notes"))
        self.text.setFocus()

    def _read(self) -> None:
        line = self.view.line
        self.text.setEnabled(line is not None)
        self.text.setPlaceholderText("Write the note here." if line else "")
        if (words := line.item.notes if line else "") != self.text.toPlainText():
            self.text.blockSignals(True)
            self.text.setPlainText(words)
            self.text.blockSignals(False)

    def _write(self) -> None:
        if line := self.view.line:
            change = partial(change_row, character_id=line.owner, row_id=line.key, notes=self.text.toPlainText())
            self.desk.apply("Write a Note", change, undo_group=("note", line.owner, line.key))
