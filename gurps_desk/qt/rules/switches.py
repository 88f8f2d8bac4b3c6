"""The house rules by set, each with its switch."""

from collections import defaultdict
from typing import Any

from PySide6.QtCore import QModelIndex, QObject, Qt, Signal
from PySide6.QtGui import QStandardItem, QStandardItemModel

from gurps_desk.core.text import folded
from gurps_desk.document.rule_updates import outdated
from gurps_desk.document.rulebook import offered_rules
from gurps_desk.model.rule import Rule, Rulebook
from gurps_desk.qt.widgets.icons import icon
from gurps_desk.qt.widgets.models import CHECK, EDIT, RIGHT, Index
from gurps_desk.rules.packs import house_packs
from gurps_desk.rules.ruleset import conflicts

_RULE_IDS = Qt.ItemDataRole.UserRole
_Check = Qt.CheckState


def set_name(rule: Rule) -> str:
    return house_packs()[rule.origin].name if rule.origin in house_packs() else "This campaign's own"


class SwitchModel(QStandardItemModel):
    """A click only asks for a switch. The boxes change when the campaign does."""

    switch_wanted = Signal(str, list, bool)
    """The name of a rule or set, its rules' ids, and whether they are wanted on."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(0, 2, parent)
        self._listed: dict[str, list[str]] = {}

    def show_rules(self, rulebook: Rulebook, search: str) -> None:
        rules, words = offered_rules(rulebook), folded(search).split()
        listed: dict[str, list[str]] = defaultdict(list)
        for rule in rules.values():
            text = folded(" ".join((rule.name, set_name(rule), rule.summary, *rule.rulings)))
            if all(word in text for word in words):
                listed[set_name(rule)].append(rule.id)
        if listed != self._listed:
            self._relist(listed)
        notes = {rule.id: "for some" for rule in rulebook.rules if rule.audience.kind != "everyone"}
        notes |= {conflict.loser.id: "yields in a conflict" for conflict in conflicts(rulebook)}
        notes |= {rule.id: "update offered" for rule in outdated(rulebook)}
        for row, ids in enumerate(listed.values()):
            folder, on = self.item(row), sum(rules[each].on for each in ids)
            folder.setCheckState(
                _Check.Checked if on == len(ids) else _Check.PartiallyChecked if on else _Check.Unchecked
            )
            self.item(row, 1).setText(f"{on} of {len(ids)} on")
            for place, rule in enumerate(rules[each] for each in ids):
                folder.child(place).setText(rule.name)
                folder.child(place).setCheckState(_Check.Checked if rule.on else _Check.Unchecked)
                folder.child(place, 1).setText(notes.get(rule.id, ""))

    def rule_at(self, index: QModelIndex) -> str:
        """The id of the rule in this row, or of the first in this set."""
        return next(iter(index.siblingAtColumn(0).data(_RULE_IDS) or ()), "")

    def index_of(self, rule_id: str) -> QModelIndex:
        for row, ids in enumerate(self._listed.values()):
            if rule_id in ids:
                return self.item(row).child(ids.index(rule_id)).index()
        return QModelIndex()

    def setData(self, index: Index, value: Any, role: int = EDIT) -> bool:
        if role == CHECK:
            self.switch_wanted.emit(index.data(), index.data(_RULE_IDS), _Check(value) == _Check.Checked)
        return False

    def _relist(self, listed: dict[str, list[str]]) -> None:
        self._listed = listed
        self.setRowCount(0)
        for name, ids in listed.items():
            folder = _row(ids)
            folder[0].setText(name)
            folder[0].setIcon(icon("book", "accent"))
            for rule_id in ids:
                folder[0].appendRow(_row([rule_id]))
            self.appendRow(folder)


def _row(rule_ids: list[str]) -> list[QStandardItem]:
    switch, note = QStandardItem(), QStandardItem()
    switch.setData(rule_ids, _RULE_IDS)
    switch.setCheckable(True)
    note.setTextAlignment(RIGHT)
    for item in (switch, note):
        item.setEditable(False)
    return [switch, note]
