"""Choosing what a rule is to change or add."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from gurps_desk.document.authoring.new_part_templates import PartTemplate
from gurps_desk.document.authoring.template_picker import search_templates
from gurps_desk.qt.widgets.dialogs import size_to_screen
from gurps_desk.qt.widgets.fields import search_field
from gurps_desk.qt.widgets.form_dialog import FormDialog
from gurps_desk.qt.widgets.item_views import ArrowKeys, TableView
from gurps_desk.qt.widgets.table_model import Column, KeyedTableModel


class PartPicker(FormDialog):
    def __init__(
        self,
        parent: QWidget,
        question: str,
        offered: list[PartTemplate],
        title: str = "Add to the rule",
        verb: str = "&Add",
    ) -> None:
        super().__init__(parent, title, "", verb, question)
        self._offered = offered
        self.search = search_field("Type a word: damage, parry, initiative, check, pool, table…")
        columns: list[Column[PartTemplate]] = [
            Column("What", lambda each: each.title, tooltip=lambda each: each.title),
            Column("Subject", lambda each: each.group, tone=lambda _: "muted"),
            Column("Meaning", lambda each: each.meaning, tooltip=lambda each: each.meaning, tone=lambda _: "muted"),
        ]
        self.model = KeyedTableModel(columns, id, self)
        self.view = TableView("Things to change or add", "Nothing has these words. Try fewer.")
        self.view.setModel(self.model)
        self.view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        width = self.fontMetrics().averageCharWidth()
        self.view.setColumnWidth(0, width * 48)
        self.view.setColumnWidth(1, width * 26)
        self.body.addWidget(self.search)
        self.body.addWidget(self.view)
        size_to_screen(self, 145, 31)
        self.view.doubleClicked.connect(self.accept)
        self.search.textChanged.connect(self._filter)
        ArrowKeys(self.search, self.view)
        self._filter()

    def pick(self) -> PartTemplate | None:
        return self.model.row_at(self.view.currentIndex()) if self.run() else None

    def _filter(self) -> None:
        self.model.show_rows(search_templates(self._offered, self.search.text()))
        self.view.setCurrentIndex(self.model.index(0, 0))
        self.view.scrollToTop()
        self.confirm.setEnabled(bool(self.model.rows))
