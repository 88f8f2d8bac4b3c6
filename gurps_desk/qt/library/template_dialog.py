"""The dialog that shows a template's contents and price, and takes its choices."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import (
    QDialogButtonBox,
    QHeaderView,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from gurps_desk.core.numbers import number_text, points_text
from gurps_desk.core.text import counted
from gurps_desk.core.units import money_text
from gurps_desk.document.libraries.library_edits import price_of
from gurps_desk.document.libraries.preview_sheet import added_points
from gurps_desk.document.libraries.row_merging import merge_rows
from gurps_desk.document.libraries.template_choices import (
    has_options,
    has_picks,
    is_unpriced,
    pick_instruction,
    pick_total,
    points_in,
    with_groups_opened,
    with_picks,
)
from gurps_desk.model.rows import Item, Row, Trait
from gurps_desk.model.tree import active_modifiers, find, replaced, walk
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.library.trait_dialog import ask_trait_options, points_left_text
from gurps_desk.qt.widgets.form_dialog import FormDialog
from gurps_desk.qt.widgets.icons import icon
from gurps_desk.qt.widgets.labels import plain_label, plain_tooltip
from gurps_desk.qt.widgets.table_model import RIGHT
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.row_titles import row_title


class TemplateDialog(FormDialog):
    """Every row of a template in one tree. A wrong count is flagged, and the user may add it anyway."""

    def __init__(self, parent: QWidget | None, desk: Desk, sheet: Sheet, name: str, rows: Sequence[Row]) -> None:
        super().__init__(parent, f"Add {name}", "", "Add")
        self.status, self.tree = plain_label(wrap=True), QTreeWidget()
        self.tree.setAccessibleName("Contents")
        self.body.addWidget(self.status)
        self.body.addWidget(self.tree)
        self.chosen: set[str] = set()
        self.asked: set[str] = set()
        """The ids of the traits whose options have been chosen."""
        self._desk, self._sheet = desk, sheet
        self._rows = rows = tuple(map(with_groups_opened, rows))
        self._items: dict[str, QTreeWidgetItem] = {}
        self.options = self.buttons.addButton("&Options…", QDialogButtonBox.ButtonRole.ActionRole)
        self.options.setToolTip("The levels, modifiers and self-control roll of the current trait")
        self.options.clicked.connect(self._ask_options)
        self.tree.itemDoubleClicked.connect(self._ask_options)
        self.tree.currentItemChanged.connect(lambda: self.options.setEnabled(self._trait_with_options() is not None))
        self.tree.setHeaderLabels(["Name", "Notes", "Points"])
        self.tree.headerItem().setTextAlignment(2, RIGHT)
        self.tree.header().setStretchLastSection(False)
        self.tree.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.tree.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        for row in rows:
            self._list(self.tree.invisibleRootItem(), row, optional=False)
        self.tree.itemChanged.connect(self._ticked)
        self._recount()
        self.tree.setCurrentItem(next(iter(self._items.values()), QTreeWidgetItem()))
        self.tree.setFocus()
        self.resize(820, 560 if len(self._items) > 14 else 420)

    @property
    def rows(self) -> tuple[Row, ...]:
        """The template's rows, with the choices made so far."""
        return tuple(with_picks(row, self.chosen) for row in self._rows)

    def _trait_with_options(self) -> Trait | None:
        current = (key for key, item in self._items.items() if item is self.tree.currentItem())
        row = find(self._rows, next(current, ""))
        return row if isinstance(row, Trait) and has_options(row, self._sheet.rulebook) else None

    def _ask_options(self) -> None:
        trait = self._trait_with_options()
        if trait and (chosen := ask_trait_options(self, self._desk, self._sheet, trait, alone=False)):
            self.asked.add(chosen.id)
            self._rows = replaced(self._rows, chosen)
            self._recount()
        self.tree.setFocus()

    def _list(self, parent: QTreeWidgetItem, row: Row, *, optional: bool) -> None:
        item = QTreeWidgetItem(parent)
        item.setToolTip(0, plain_tooltip(row.notes))
        item.setTextAlignment(2, RIGHT)
        if optional:
            item.setCheckState(0, Qt.CheckState.Unchecked)
        self._items[row.id] = item
        for child in row.children:
            self._list(item, child, optional=row.pick is not None)
        item.setExpanded(has_picks([row]) or not optional)

    def _ticked(self, item: QTreeWidgetItem, column: int) -> None:
        if column:
            return
        ticked = item.checkState(0) == Qt.CheckState.Checked
        for place in range(0 if ticked else item.childCount()):
            if (inner := item.child(place)) and inner.checkState(0) == Qt.CheckState.Checked:
                inner.setCheckState(0, Qt.CheckState.Unchecked)
        # Choosing inside an option chooses the option.
        above = item.parent() if ticked else None
        while above:
            if above.data(0, Qt.ItemDataRole.CheckStateRole) is not None:
                above.setCheckState(0, Qt.CheckState.Checked)
            above = above.parent()
        self.chosen = {key for key, each in self._items.items() if each.checkState(0) == Qt.CheckState.Checked}
        self._recount()

    def _recount(self) -> None:
        result = self.rows
        included = {row.id for row in walk(result)}
        joined = merge_rows(self._sheet.build, result, template=True).outcomes
        unmet = 0
        with QSignalBlocker(self.tree):
            for row in walk(self._rows):
                item, points = self._items[row.id], points_in(with_picks(row, self.chosen))
                item.setText(0, _title(row))
                item.setText(1, joined.get(row.id) or ("Its price will be asked for" if is_unpriced(row) else ""))
                item.setText(2, number_text(points) if points else "")
                if row.pick:
                    amount, met = pick_total(row, self.chosen)
                    owed = row.id in included and not met
                    unmet += owed
                    item.setText(1, f"{pick_instruction(row.pick)} ({number_text(amount)} so far)")
                    item.setIcon(1, icon("warning", "warn") if owed else icon("check", "good" if met else "disabled"))
        progress = f"{counted(unmet, 'choice')} still to make" if unmet else "Every choice is made"
        self.status.setText(self._price(result) + (f" {progress}. Space ticks a row." if has_picks(self._rows) else ""))

    def _price(self, rows: Sequence[Row]) -> str:
        listed, added = sum(map(points_in, rows)), added_points(self._sheet, rows, template=True)
        merged = f", or {number_text(added)} with what is on the sheet" if added != listed else ""
        gear = f" Its gear is worth {money_text(price)}." if (price := price_of(rows)) else ""
        return f"Total: {points_text(listed)}{merged}{points_left_text(self._sheet, added)}.{gear}"


def _title(row: Row) -> str:
    if isinstance(row, Item) and row.quantity != 1:
        return f"{number_text(row.quantity)} × {row_title(row)}"
    levels = f" {number_text(row.levels)}" if isinstance(row, Trait) and row.levels is not None else ""
    modifiers = ", ".join(map(row_title, active_modifiers(row)))
    return row_title(row) + levels + (f" ({modifiers})" if modifiers else "")
