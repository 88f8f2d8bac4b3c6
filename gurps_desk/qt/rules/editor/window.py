"""The editor: the rule's parts on the left, one part's form in the middle, and what it would do on the right."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QPushButton, QSplitter, QWidget

from gurps_desk.document.authoring.editor_text import status
from gurps_desk.document.authoring.rule_draft import without_rule
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.rule import Rule, Rulebook
from gurps_desk.qt.editors.tab_order import TabOrderDialog
from gurps_desk.qt.help.help_window import show_help
from gurps_desk.qt.rules.editor.formula_field import FormulaField
from gurps_desk.qt.rules.editor.parts_editor import PartsEditor
from gurps_desk.qt.rules.rule_settings import Propose
from gurps_desk.qt.rules.trial.panel import TrialPanel
from gurps_desk.qt.widgets.actions import action, push_button
from gurps_desk.qt.widgets.dialogs import ask_to_confirm, size_to_screen
from gurps_desk.qt.widgets.labels import plain_label
from gurps_desk.qt.widgets.layouts import column_of, row_of
from gurps_desk.qt.widgets.theme import styled


class RuleEditor(TabOrderDialog):
    def __init__(self, parent: QWidget | None, campaign: Campaign, rule: Rule, keep: Propose) -> None:
        super().__init__(parent)
        self.setWindowTitle("Rule editor")
        self.setWindowFlag(Qt.WindowType.WindowMaximizeButtonHint)
        self._campaign, self._original, self._save_rulebook = campaign, rule, keep
        self._rulebook_without_rule = without_rule(campaign.rulebook, rule.id)
        self.parts_editor, self.trial = PartsEditor(campaign, rule), TrialPanel(campaign)
        self.status = plain_label(role="strong", wrap=True)
        self.show_me = push_button("&Show Me", self.parts_editor.go_to_first_mistake)
        self.save = push_button("Save the &Rule", self.accept, primary=True)
        self.save.setToolTip(action(self, "Save the Rule", self.accept, QKeySequence.StandardKey.Save).toolTip())
        self.simulate = push_button("Try It in Fights…", self._simulate, "dice")
        self.simulate.setToolTip(action(self, "What Does This Rule Do?", self._simulate, "Ctrl+F5").toolTip())
        action(self, "Help", self._help, QKeySequence.StandardKey.HelpContents)
        self._lay_out()
        self.parts_editor.reviewed.connect(self._show_results)
        self.trial.judged.connect(self._show_status)
        if isinstance(app := QApplication.instance(), QApplication):
            app.focusChanged.connect(self._follow_formula)
        # Enter saves nothing and adds nothing, so no button may look as if it would.
        for button in self.findChildren(QPushButton):
            button.setAutoDefault(False)
        self._show_results()
        if rule.effects or rule.audience.kind == "trait":
            self.parts_editor.heading.begin()
        else:
            self.parts_editor.list.setFocus()
            QTimer.singleShot(0, self, self.parts_editor.add_part)

    def accept(self) -> None:
        if not self.parts_editor.finish_editing():
            styled(self.status, tone="bad").setText("Not saved: mend the field that is marked first.")
            return
        draft = self.parts_editor.context.draft
        if not self.parts_editor.rule.name:
            self.parts_editor.heading.begin()
            styled(self.status, tone="bad").setText("Give the rule a name.")
        elif not draft.mistakes:
            self._finish(f"{draft.rule.name} saved", draft.in_force)
        elif ask_to_confirm(
            self, f"{draft.mistakes[0]}\n\nA rule with a mistake cannot be on.", "Save It Switched &Off", "&Mend It"
        ):
            self._finish(f"{draft.rule.name} saved, and left off", draft.switched_off)
        else:
            self.parts_editor.go_to_first_mistake()

    def reject(self) -> None:
        unchanged = self.parts_editor.rule == self._original
        if unchanged or ask_to_confirm(
            self, "Leave without saving the changes to this rule?", "&Discard", "&Keep Editing"
        ):
            super().reject()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Enter in a field must not save half a rule.
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)

    def _lay_out(self) -> None:
        panes = QSplitter(childrenCollapsible=False, handleWidth=12)
        panes.addWidget(self.parts_editor)
        panes.addWidget(self.trial)
        panes.setSizes([2000, 1000])
        foot = row_of(
            self.show_me,
            (self.status, 1),
            self.simulate,
            push_button("&Help", self._help),
            push_button("Cancel", self.reject),
            self.save,
        )
        column_of(self.parts_editor.heading, (panes, 1), foot, on=self, spacing=10)
        size_to_screen(self, 220, 50)

    def _show_results(self) -> None:
        draft = self.parts_editor.context.draft
        self.trial.show_rule(self._rulebook_without_rule, draft.in_force, draft.rule)
        self._show_status()

    def _show_status(self) -> None:
        words, tone = status(self.parts_editor.context.draft, self.trial.fails)
        styled(self.status, tone=tone).setText(words)
        self.show_me.setVisible(tone == "bad")

    def _follow_formula(self, _: QWidget | None, now: QWidget | None) -> None:
        if now and isinstance(field := now.parent(), FormulaField) and self.isAncestorOf(field):
            self.parts_editor.names.set_target(field)

    def _simulate(self) -> None:
        # Imported here, so that the editor opens without the simulator.
        from gurps_desk.document.fights_to_simulate import RuleToCompare
        from gurps_desk.qt.simulation.open_simulator import simulate_rule

        if not self.parts_editor.finish_editing() or self.parts_editor.context.draft.mistakes:
            styled(self.status, tone="bad").setText("Mend the rule before it is tried in fights.")
            self.parts_editor.go_to_first_mistake()
        else:
            draft = self.parts_editor.context.draft
            simulate_rule(self, self._campaign, RuleToCompare(draft.rule, self._rulebook_without_rule, draft.in_force))

    def _finish(self, change: str, rulebook: Rulebook) -> None:
        # Save a copy, so that formula failures recorded during the preview are not reported for the campaign.
        if self._save_rulebook(change, rulebook.but()):
            super().accept()

    def _help(self) -> None:
        show_help(self, "writing-rules")
