"""The names that the current formula can use, each explained."""

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from gurps_desk.core.text import normalize
from gurps_desk.document.authoring.completion import completion_text, term_help, terms_at
from gurps_desk.qt.rules.editor.context import EditorContext
from gurps_desk.qt.rules.editor.formula_field import FormulaField, TextTemplateField
from gurps_desk.qt.widgets.fields import search_field
from gurps_desk.qt.widgets.item_views import TableView
from gurps_desk.qt.widgets.labels import plain_label
from gurps_desk.qt.widgets.layouts import column_of, row_of
from gurps_desk.qt.widgets.table_model import Column, KeyedTableModel
from gurps_desk.rules.vocabulary import FormulaName


class NamesPanel(QWidget):
    def __init__(self, context: EditorContext) -> None:
        super().__init__()
        self._context = context
        self._field: FormulaField | None = None
        self.search = search_field("Find a name")
        columns: list[Column[FormulaName]] = [
            Column("Name", completion_text, tone=lambda _: "accent"),
            Column("Meaning", self._explained, tooltip=self._explained),
        ]
        self.model = KeyedTableModel(columns, completion_text, self)
        self.view = TableView("Names in reach", "No name in reach has these words.")
        self.view.setModel(self.model)
        self.view.horizontalHeader().hide()
        self.view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.view.setColumnWidth(0, self.fontMetrics().averageCharWidth() * 24)
        top = row_of(
            plain_label("Names in reach", "strong"),
            (plain_label("Double-click or Enter puts one in.", "caption"), 1),
            (self.search, 1),
        )
        column_of(top, self.view, on=self, margins=0)
        self.search.textChanged.connect(self.refresh)
        self.search.returnPressed.connect(self._insert_first)
        self.view.activated.connect(self._insert)

    def set_target(self, field: FormulaField) -> None:
        self._field = field
        self.refresh()

    def refresh(self) -> None:
        if self._field is None or not isValid(self._field):
            return
        words, terms = (
            normalize(self.search.text()).split(),
            terms_at(self._field.reach, self._context.draft.vocabulary),
        )
        texts = ((term, normalize(f"{term.name} {self._explained(term)}" if words else "")) for term in terms)
        self.model.show_rows(term for term, text in texts if all(word in text for word in words))

    def _explained(self, term: FormulaName) -> str:
        return term_help(term, self._context.draft.vocabulary)

    def _insert_first(self) -> None:
        self._insert(self.model.index(0, 0))

    def _insert(self, index: QModelIndex) -> None:
        if (term := self.model.row_at(index)) and self._field and isValid(self._field):
            box, text = self._field.box, completion_text(term)
            before = box.toPlainText()[: box.textCursor().selectionStart()]
            text = f"{{{text}}}" if isinstance(self._field, TextTemplateField) else text
            box.insertPlainText(text if not before or before[-1] in " (-" else f" {text}")
            box.setFocus()
