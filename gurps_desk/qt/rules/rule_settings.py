"""A rule's settings, and whom it binds."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from gurps_desk.core.formula import value_text
from gurps_desk.document.rule_settings import parse_setting, setting_text
from gurps_desk.document.rulebook import with_audience, with_setting
from gurps_desk.document.rules.settings_text import audience_choices
from gurps_desk.model.effect import Plain
from gurps_desk.model.rule import Audience, Rule, Rulebook, Setting
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.widgets.choice_boxes import ChoiceBox, wide_choice_box
from gurps_desk.qt.widgets.fields import ParsedField
from gurps_desk.qt.widgets.labels import plain_label
from gurps_desk.qt.widgets.layouts import form_on

Propose = Callable[[str, Rulebook], bool]
"""Proposes a change of rules, given its description and the new rulebook. Returns False if it was not made."""


class RuleSettings(QWidget):
    def __init__(self, desk: Desk, rule: Rule, propose: Propose) -> None:
        super().__init__()
        self._desk, self._rule, self._propose = desk, rule, propose
        self._audiences: list[Audience] = []
        self.audience = QComboBox()
        self.audience.setAccessibleName("Applies to")
        self.audience.activated.connect(self._set_audience)
        self.editors = {setting.id: self._editor(setting) for setting in rule.settings}
        form = form_on(self)
        form.setHorizontalSpacing(14)
        rows = [("Applies to", self.audience), *((each.label, self.editors[each.id]) for each in rule.settings)]
        for label, editor in rows:
            editor.setMaximumWidth(self.fontMetrics().averageCharWidth() * 48)
            form.addRow(plain_label(label), editor)

    def show_rule(self, rule: Rule) -> None:
        self._rule = rule
        choices = audience_choices(self._desk.campaign, rule.audience)
        self._audiences = list(choices)
        self.audience.clear()
        self.audience.addItems(list(choices.values()))
        self.audience.setCurrentIndex(self._audiences.index(rule.audience))
        for setting in rule.settings:
            editor = self.editors[setting.id]
            if isinstance(editor, QCheckBox):
                editor.setChecked(bool(setting.value))
            elif isinstance(editor, ChoiceBox):
                editor.choose(value_text(setting.value))
            elif isinstance(editor, ParsedField):
                editor.show_text(value_text(setting.value))

    def _editor(self, setting: Setting) -> QWidget:
        if isinstance(setting.value, bool):
            box = QCheckBox()
            box.setAccessibleName(setting.label)
            box.clicked.connect(lambda: self._set(setting, box.isChecked()))
            return box
        if setting.choices:
            combo = wide_choice_box(setting.label, setting.choices)
            combo.activated.connect(lambda: self._set(setting, parse_setting(setting, combo.key)))
            return combo
        field = ParsedField(partial(parse_setting, setting), setting.label)
        field.entered.connect(partial(self._set, setting))
        return field

    def _set(self, setting: Setting, value: Plain) -> None:
        self._propose(
            f"{self._rule.name}, {setting.label}: {setting_text(setting, value)}",
            with_setting(self._desk.campaign.rulebook, self._rule.id, setting.id, value),
        )

    def _set_audience(self, place: int) -> None:
        self._propose(
            f"{self._rule.name} applies to: {self.audience.itemText(place)}",
            with_audience(self._desk.campaign.rulebook, self._rule.id, self._audiences[place]),
        )
