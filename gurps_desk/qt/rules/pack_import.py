"""The dialog that lists a rule pack's rules and asks what to do with each."""

from collections import Counter
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QButtonGroup, QRadioButton, QWidget

from gurps_desk.core.text import counted
from gurps_desk.document.rules.pack_sharing import CHOICES, Choice, IncomingRule, IncomingStatus, PackReview
from gurps_desk.document.rules.settings_text import audience_text, setting_lines
from gurps_desk.qt.rules.change_preview import conflict_text
from gurps_desk.qt.rules.notes_pane import NotesPane, Section
from gurps_desk.qt.widgets.dialogs import size_to_screen
from gurps_desk.qt.widgets.form_dialog import FormDialog
from gurps_desk.qt.widgets.item_views import TableView
from gurps_desk.qt.widgets.labels import plain_label
from gurps_desk.qt.widgets.layouts import column_of, row_of
from gurps_desk.qt.widgets.table_model import Column, KeyedTableModel
from gurps_desk.rules.evaluation.ruleset import rules_with
from gurps_desk.rules.rule_text import describe_rule_effect

_STATUS_TEXTS: dict[IncomingStatus, str] = {"new": "New", "same": "Same", "differs": "Differs"}
_CHOICES: dict[Choice, str] = {"add": "&Add", "replace": "&Replace mine", "both": "Keep &both", "skip": "&Skip"}


class PackImportDialog(FormDialog):
    """`outcome` is the result of importing with the current choices."""

    def __init__(self, review: PackReview, parent: QWidget) -> None:
        super().__init__(
            parent, "Import rules", _counts_text(review), "&Import", f"Import from {review.pack.name}"[:200]
        )
        self._review = review
        self._choices = {key: entry.default_choice for key, entry in review.incoming.items()}
        self.outcome = review.outcome(self._choices)
        columns: list[Column[IncomingRule]] = [
            Column("Rule", lambda row: row.rule.name),
            Column("Here", lambda row: _STATUS_TEXTS[row.status], tone=_status_tone),
            Column("Look at", self._warning, tone=lambda _: "warn"),
            Column("Choice", lambda row: _CHOICES[self._choices[row.rule.id]].replace("&", "")),
        ]
        self.model = KeyedTableModel(columns, lambda row: row.rule.id, self)
        self.view = TableView("Rules in the pack")
        self.view.setModel(self.model)
        self.view.stretch(0)
        self.notes = NotesPane("About the rule")
        self.options, group = {choice: QRadioButton(text) for choice, text in _CHOICES.items()}, QButtonGroup(self)
        for choice, option in self.options.items():
            group.addButton(option)
            # So that a click, or Alt and its letter, leaves the arrow keys with the list.
            option.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            option.clicked.connect(partial(self._choose, choice))
        if review.remark:
            self.body.addWidget(plain_label(review.remark, tone="warn", wrap=True))
        side = column_of(row_of(*self.options.values(), None), (self.notes, 1))
        self.body.addLayout(row_of((self.view, 1), (side, 1)), 1)
        size_to_screen(self, 145, 32)
        self.model.show_rows(review.incoming.values())
        self.view.selectionModel().currentRowChanged.connect(self._show_current_rule)
        self.view.selectRow(next((n for n, row in enumerate(self.model.rows) if row.status != "same"), 0))
        self.view.setFocus()
        self._update_confirm_button()

    def _warning(self, entry: IncomingRule) -> str:
        key = entry.rule.id
        warnings = {
            "Mistakes": key in self.outcome.mistakes,
            "Conflict": any(not each.settled for each in self.outcome.conflicts.get(key, ())),
            "Applies to nobody": key in self.outcome.taken and entry.missing_audience,
        }
        return next((word for word, applies in warnings.items() if applies), "")

    def _choose(self, choice: Choice) -> None:
        if entry := self.model.row_at(self.view.currentIndex()):
            self._choices[entry.rule.id] = choice
            self.outcome = self._review.outcome(self._choices)
            # One rule may need another, so any row's warning can have changed.
            last = self.model.index(self.model.rowCount() - 1, self.model.columnCount() - 1)
            self.model.dataChanged.emit(self.model.index(0, 0), last)
            self._show_current_rule()
            self._update_confirm_button()

    def _update_confirm_button(self) -> None:
        self.confirm.setText(f"&Import {counted(len(self.outcome.taken), 'Rule')}")
        self.confirm.setEnabled(bool(self.outcome.taken))

    def _show_current_rule(self) -> None:
        if entry := self.model.row_at(self.view.currentIndex()):
            for choice, option in self.options.items():
                option.setVisible(choice in CHOICES[entry.status])
            self.options[self._choices[entry.rule.id]].setChecked(True)
            self.notes.show_notes(entry.rule.name, entry.rule.summary, self._sections(entry))

    def _sections(self, entry: IncomingRule) -> list[Section]:
        rule, outcome = entry.rule, self.outcome
        clashes = [
            f"{conflict_text(each)} " + (f"{each.winner.name} wins." if each.settled else "You choose the winner next.")
            for each in outcome.conflicts.get(rule.id, ())
        ]
        nobody = f"It is for {entry.missing_audience}, not found in this campaign. Choose someone on the Rules page."
        rules = rules_with(outcome.rulebook, rule)
        return [
            ("On import", "", [self._result_text(entry)]),
            ("Mistakes", "bad", outcome.mistakes.get(rule.id, ())),
            ("Conflicts", "warn", clashes),
            ("Applies to nobody", "warn", [nobody] if entry.missing_audience else []),
            ("How it differs from yours", "accent", self._review.differences(entry)),
            (
                "What it does",
                "",
                [] if rule.origin else [describe_rule_effect(effect, rules, rule) for effect in rule.effects],
            ),
            ("Settings", "", setting_lines(rule)),
        ]

    def _result_text(self, entry: IncomingRule) -> str:
        if (rule := self.outcome.taken.get(entry.rule.id)) is None:
            return "You have this very rule already." if entry.status == "same" else "It is left out."
        coming = "takes the place of yours" if self._choices[entry.rule.id] == "replace" else "is added"
        naming = f" as “{rule.name}”" if rule.name != entry.rule.name else ""
        why = " because of its mistakes" if entry.rule.id in self.outcome.mistakes else ""
        whom = (
            "" if entry.missing_audience else f" It applies to {audience_text(rule.audience, self._review.campaign)}."
        )
        return f"It {coming}{naming}, switched {'on' if rule.on else 'off'}{why}.{whom}"


def _status_tone(entry: IncomingRule) -> str:
    return {"new": "good", "same": "muted", "differs": "accent"}[entry.status]


def _counts_text(review: PackReview) -> str:
    counts = Counter(entry.status for entry in review.incoming.values())
    words: dict[IncomingStatus, str] = {"new": "new", "differs": "different from yours", "same": "the same as yours"}
    parts = ", ".join(f"{counts[standing]} {said}" for standing, said in words.items() if counts[standing])
    return f"{counted(len(review.incoming), 'rule')}: {parts}."
