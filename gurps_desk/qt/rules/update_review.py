"""Offering the GM what a newer release has changed in the built-in rules."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialogButtonBox, QFrame, QListWidget, QListWidgetItem, QWidget

from gurps_desk.core.text import counted
from gurps_desk.document.rules.builtin_updates import outdated_rules, updated_rule, with_updates
from gurps_desk.document.rules.rule_diff import rule_differences
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.rule import Rule
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.rules.notes_pane import NotesPane
from gurps_desk.qt.rules.rule_settings import Propose
from gurps_desk.qt.rules.update_notice import update_headline
from gurps_desk.qt.widgets.actions import action, push_button
from gurps_desk.qt.widgets.dialogs import size_to_screen
from gurps_desk.qt.widgets.form_dialog import FormDialog
from gurps_desk.qt.widgets.labels import plain_label
from gurps_desk.qt.widgets.layouts import row_of
from gurps_desk.qt.widgets.theme import styled

_Check = Qt.CheckState


class UpdateBar(QFrame):
    """A bar that is visible only while built-in rules have updates."""

    def __init__(self, desk: Desk, propose: Propose) -> None:
        super().__init__()
        styled(self, "active-card")
        self._desk, self._propose = desk, propose
        self.label = plain_label(wrap=True)
        self.setAccessibleName("Rules")
        action(self, "See the Changes to Built-in Rules…", self.review)
        row_of((self.label, 1), push_button("See the Changes…", self.review, "reload"), on=self)
        self.hide()

    def refresh(self) -> None:
        if rules := outdated_rules(self._desk.campaign.rulebook):
            self.label.setText(update_headline(rules))
        self.setVisible(bool(rules))

    def review(self) -> None:
        dialog = UpdateDialog(self._desk.campaign, self)
        if dialog.run():
            rules = dialog.ticked
            what = rules[0].name if len(rules) == 1 else counted(len(rules), "rule")
            self._propose(f"Updated {what}", with_updates(self._desk.campaign.rulebook, [rule.id for rule in rules]))


class UpdateDialog(FormDialog):
    def __init__(self, campaign: Campaign, parent: QWidget) -> None:
        rules = outdated_rules(campaign.rulebook)
        intro = "A rule keeps your settings, its switch and whom it applies to. Space unticks one to leave it as it is."
        super().__init__(parent, "Revised rules", intro, "&Update", update_headline(rules))
        self._campaign, self._rules = campaign, rules
        self.list, self.notes = QListWidget(), NotesPane("What changes")
        self.list.setAccessibleName("Revised rules")
        for rule in self._rules:
            QListWidgetItem(rule.name, self.list).setCheckState(_Check.Checked)
        self.buttons.button(QDialogButtonBox.StandardButton.Cancel).setText("&Leave as They Are")
        self.body.addLayout(row_of((self.list, 1), (self.notes, 2)))
        size_to_screen(self, 115, 28)
        self.list.currentRowChanged.connect(self._show_changes)
        self.list.itemChanged.connect(self._update_confirm_button)
        self.list.setCurrentRow(0)
        self.list.setFocus()
        self._update_confirm_button()

    @property
    def ticked(self) -> list[Rule]:
        return [rule for row, rule in enumerate(self._rules) if self.list.item(row).checkState() == _Check.Checked]

    def _show_changes(self, row: int) -> None:
        rule = self._rules[row]
        told = rule_differences(rule, updated_rule(rule), self._campaign)
        self.notes.show_notes(rule.name, rule.summary, [("What changes", "accent", told)])

    def _update_confirm_button(self) -> None:
        self.confirm.setText(f"&Update {counted(len(self.ticked), 'Rule')}")
        self.confirm.setEnabled(bool(self.ticked))
