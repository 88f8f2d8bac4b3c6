"""The house rules in force, to read and not to change."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QScrollArea, QVBoxLayout, QWidget

from gurps_desk.model.rule import Rule, Rulebook
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.rules.detail import RuleDetail
from gurps_desk.qt.widgets.labels import plain_label
from gurps_desk.qt.widgets.models import Column, KeyedModel
from gurps_desk.qt.widgets.views import TableView
from gurps_desk.rules.packs import edition


class RulesReader(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.detail: RuleDetail | None = None
        self._edition = plain_label(role="heading")
        columns: list[Column[Rule]] = [Column("House rules in force", lambda rule: rule.name)]
        self._rules = KeyedModel(columns, lambda rule: rule.id, self)
        self.list = TableView("House rules in force", "No house rules. The game goes by the book.")
        self.list.setModel(self._rules)
        self._reading = QScrollArea(widgetResizable=True)
        body = QHBoxLayout()
        body.addWidget(self.list, 1)
        body.addWidget(self._reading, 2)
        layout = QVBoxLayout(self)
        layout.addWidget(self._edition)
        layout.addLayout(body, 1)
        self.setFocusProxy(self.list)
        self.list.selectionModel().currentChanged.connect(self._show_detail)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        rulebook = self._desk.campaign.rulebook
        self._edition.setText(edition(rulebook.edition).name)
        self._rules.show_rows(rule for rule in rulebook.rules if rule.on)
        self.list.setCurrentIndex(self._rules.index(max(0, self.list.currentIndex().row()), 0))
        self._show_detail()

    def _show_detail(self) -> None:
        rule = self._rules.row_at(self.list.currentIndex())
        self._reading.setVisible(rule is not None)
        if rule and not (self.detail and self.detail.rule is rule):
            self.detail = RuleDetail(self._desk, rule, self._refuse)
            self.detail.settings.setEnabled(False)
            self._reading.setWidget(self.detail)
            self.detail.show_rule(rule)

    def _refuse(self, change: str, rulebook: Rulebook) -> bool:
        self._desk.refused.emit("Rules are the GM's to change.")
        return False
