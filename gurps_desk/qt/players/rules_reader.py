"""The house rules in force, to read and to print: what the handout says, a rule at a time."""

from collections.abc import Iterable
from html import escape

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QTextBrowser, QWidget

from gurps_desk.core.formula import value_text
from gurps_desk.core.text import upper_first
from gurps_desk.document.rules.rules_handout import HandoutRule, handout_rules
from gurps_desk.model.effect import Table
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.printing.print_actions import open_print_dialog
from gurps_desk.qt.widgets.actions import push_button
from gurps_desk.qt.widgets.item_views import TableView
from gurps_desk.qt.widgets.labels import plain_label
from gurps_desk.qt.widgets.layouts import column_of, row_of
from gurps_desk.qt.widgets.table_model import Column, KeyedTableModel
from gurps_desk.rules.packs import edition

_COLUMNS: list[Column[tuple[int, HandoutRule]]] = [Column("House rules in force", lambda line: line[1].name)]


class RulesReader(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._edition = plain_label(role="heading")
        self.handout = push_button("&Print the Handout…", lambda: open_print_dialog(desk, self, "handout"), "print")
        self.rules = KeyedTableModel(_COLUMNS, lambda line: line[0], self)
        self.list = TableView("House rules in force", "No house rules. The game goes by the book.")
        self.list.setProperty("roomy", True)
        self.list.setModel(self.rules)
        self.text = QTextBrowser()
        self.text.setAccessibleName("The rule in full")
        self.text.document().setDocumentMargin(14)
        self.text.document().setIndentWidth(18)
        body = row_of((self.list, 1), (self.text, 2))
        column_of(row_of(self._edition, None, self.handout), (body, 1), on=self)
        self.setFocusProxy(self.list)
        self.list.selectionModel().currentChanged.connect(self._show_rule)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._edition.setText(f"GURPS {edition(self._desk.campaign.rulebook.edition).name.lower()}")
        self.rules.show_rows(enumerate(handout_rules(self._desk.campaign)))
        self.list.setCurrentIndex(self.rules.index(max(0, self.list.currentIndex().row()), 0))
        self._show_rule()

    def _show_rule(self) -> None:
        line = self.rules.row_at(self.list.currentIndex())
        self.text.setVisible(line is not None)
        self.text.setHtml(_html(line[1]) if line else "")


def _html(rule: HandoutRule) -> str:
    pieces = [_html_elements("h2", [rule.name]), _html_elements("p", filter(None, [rule.summary]))]
    pieces += [
        f"{_html_elements('h4', [heading])}<ul>{_html_elements('li', sentences)}</ul>"
        for heading, sentences in rule.facts.items()
    ]
    return "".join((*pieces, *map(_table_html, rule.tables)))


def _table_html(table: Table) -> str:
    rows = [
        _html_elements("th", map(upper_first, table.columns)),
        *(_html_elements("td", map(value_text, row)) for row in table.rows),
    ]
    style = "<style>th, td { text-align: left; padding: 2px 24px 2px 0 }</style>"
    return f"{style}{_html_elements('h4', [table.name])}<table><tr>{'</tr><tr>'.join(rows)}</tr></table>"


def _html_elements(tag: str, texts: Iterable[str]) -> str:
    return "".join(f"<{tag}>{escape(text).replace(chr(10), '<br>')}</{tag}>" for text in texts)
