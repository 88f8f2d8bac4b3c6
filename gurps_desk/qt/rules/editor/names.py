"""The names that the formula in hand can use, each explained."""

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget
from shiboken6 import isValid

from gurps_desk.core.text import folded
from gurps_desk.document.authoring.completion import as_typed, explained, terms_at
from gurps_desk.qt.rules.editor.context import Context
from gurps_desk.qt.rules.editor.formula_field import FormulaField, WordsField
from gurps_desk.qt.widgets.fields import search_field
from gurps_desk.qt.widgets.labels import plain_label
from gurps_desk.qt.widgets.models import Column, KeyedModel
from gurps_desk.qt.widgets.views import TableView
from gurps_desk.rules.vocabulary import Term


class NamesPanel(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._field: FormulaField | None = None
        self.search = search_field("Find a name")
        columns: list[Column[Term]] = [
            Column("Name", as_typed, tone=lambda _: "accent"),
            Column("Meaning", self._explained, tooltip=self._explained),
        ]
        self.model = KeyedModel(columns, as_typed, self)
        self.view = TableView("Names in reach", "No name in reach has these words.")
        self.view.setModel(self.model)
        self.view.horizontalHeader().hide()
        self.view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.view.setColumnWidth(0, self.fontMetrics().averageCharWidth() * 24)
        top = QHBoxLayout()
        top.addWidget(plain_label("Names in reach", "strong"))
        top.addWidget(plain_label("Double-click or Enter puts one in.", "caption"), 1)
        top.addWidget(self.search, 1)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(top)
        column.addWidget(self.view)
        self.search.textChanged.connect(self.refresh)
        self.search.returnPressed.connect(self._put_in_first)
        self.view.activated.connect(self._put_in)

    def serve(self, field: FormulaField) -> None:
        self._field = field
        self.refresh()

    def refresh(self) -> None:
        if self._field is None or not isValid(self._field):
            return
        words, terms = folded(self.search.text()).split(), terms_at(self._field.reach, self._context.draft.vocabulary)
        texts = ((term, folded(f"{term.name} {self._explained(term)}" if words else "")) for term in terms)
        self.model.show_rows(term for term, text in texts if all(word in text for word in words))

    def _explained(self, term: Term) -> str:
        return explained(term, self._context.draft.vocabulary)

    def _put_in_first(self) -> None:
        self._put_in(self.model.index(0, 0))

    def _put_in(self, index: QModelIndex) -> None:
        if (term := self.model.row_at(index)) and self._field and isValid(self._field):
            box, text = self._field.box, as_typed(term)
            before = box.toPlainText()[: box.textCursor().selectionStart()]
            text = f"{{{text}}}" if isinstance(self._field, WordsField) else text
            box.insertPlainText(text if not before or before[-1] in " (-" else f" {text}")
            box.setFocus()
