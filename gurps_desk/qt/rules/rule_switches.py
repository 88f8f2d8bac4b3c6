"""The house rules by set, each with its switch, and then the book's rules."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from PySide6.QtCore import QModelIndex, QObject, Qt, Signal
from PySide6.QtGui import QStandardItem, QStandardItemModel

from gurps_desk.core.text import normalize
from gurps_desk.document.rulebook import book_rules, offered_rules, set_aside_by
from gurps_desk.document.rules.builtin_updates import outdated_rules
from gurps_desk.model.rule import Rule, Rulebook
from gurps_desk.qt.widgets.icons import icon
from gurps_desk.qt.widgets.table_model import CHECK, EDIT, RIGHT, Index
from gurps_desk.rules.evaluation.conflicts import conflicts
from gurps_desk.rules.packs import house_packs

_RULE_IDS = Qt.ItemDataRole.UserRole
_Check = Qt.CheckState
_OWN = "This campaign's own"
_BOOK, _TRAITS, _REMINDERS = "The book's rules", "The book's traits", "Traits left to the GM"
_OF_THE_BOOK = (_BOOK, _TRAITS, _REMINDERS)


def rule_set_name(rule: Rule) -> str:
    return house_packs()[rule.origin].name if rule.origin in house_packs() else _OWN


def _book_set_name(rule: Rule) -> str:
    if rule.audience.kind != "trait":
        return _BOOK
    return _REMINDERS if rule.left_to_gm and not rule.effects and not rule.settings else _TRAITS


def _book_sets(rules: Iterable[Rule]) -> list[tuple[str, Rule]]:
    """Pair each book rule with the name of its set. Trait rules come last, sorted by name."""
    named = [(_book_set_name(rule), rule) for rule in rules]
    return sorted(named, key=lambda each: (_OF_THE_BOOK.index(each[0]), each[0] != _BOOK and normalize(each[1].name)))


class RuleSwitchModel(QStandardItemModel):
    """A click only emits `switch_wanted`. The check boxes change when the campaign does."""

    switch_wanted = Signal(str, list, bool)
    """The name of a rule or set, its rules' ids, and whether they are wanted on."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(0, 2, parent)
        self._listed: dict[str, list[str]] = {}
        self._in_use: Counter[str] = Counter()
        self._likeliest = ""

    def put_used_sets_first(self, rulebook: Rulebook) -> None:
        """List the sets in use first. Not called at every switch, or a set would move under the pointer."""
        self._in_use = Counter(rule_set_name(rule) for rule in rulebook.rules if rule.on)

    def best_match(self) -> QModelIndex:
        """The first rule with all the search words in its name, or else the first rule listed."""
        return self.index_of(self._likeliest)

    def show_rules(self, rulebook: Rulebook, search: str) -> None:
        offered, book, words = offered_rules(rulebook), book_rules(rulebook), normalize(search).split()
        rules = book | offered
        sets = [(rule_set_name(each), each) for each in offered.values()]
        sets.sort(key=lambda pair: (pair[0] != _OWN, not self._in_use[pair[0]]))
        listed: dict[str, list[str]] = defaultdict(list)
        for name, rule in (*sets, *_book_sets(each for each in book.values() if each.id not in offered)):
            text = normalize(" ".join((rule.name, name, rule.summary, *rule.rulings, *rule.audience.spellings)))
            if all(word in text for word in words):
                listed[name].append(rule.id)
        found = [each for ids in listed.values() for each in ids]
        self._likeliest = min(
            found, key=lambda each: not all(w in normalize(rules[each].name) for w in words), default=""
        )
        if list(listed.items()) != list(self._listed.items()):
            self._relist(listed)
        notes = {rule.id: "for some" for rule in rulebook.rules if rule.audience.kind != "everyone"}
        notes |= {conflict.loser.id: "yields in a conflict" for conflict in conflicts(rulebook)}
        notes |= {rule.id: "update offered" for rule in outdated_rules(rulebook)}
        notes |= dict.fromkeys(set_aside_by(rulebook), "set aside")
        for row, (name, ids) in enumerate(listed.items()):
            for place, rule in enumerate(rules[each] for each in ids):
                self.item(row).child(place).setText(rule.name)
                self.item(row).child(place, 1).setText(notes.get(rule.id, rule.page if name in _OF_THE_BOOK else ""))
            if name not in _OF_THE_BOOK:
                self._show_switches(row, [rules[each].on for each in ids])
            elif name != _BOOK:
                self.item(row, 1).setText(str(len(ids)))

    def trait_sets(self) -> list[QModelIndex]:
        """The sets of trait rules, which start collapsed because they are long."""
        return [self.index(row, 0) for row, name in enumerate(self._listed) if name in (_TRAITS, _REMINDERS)]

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

    def _show_switches(self, row: int, switches: list[bool]) -> None:
        folder = self.item(row)
        some = _Check.PartiallyChecked if any(switches) else _Check.Unchecked
        folder.setCheckState(_Check.Checked if all(switches) else some)
        self.item(row, 1).setText(f"{sum(switches)} of {len(switches)} on")
        for place, on in enumerate(switches):
            folder.child(place).setCheckState(_Check.Checked if on else _Check.Unchecked)

    def _relist(self, listed: dict[str, list[str]]) -> None:
        self._listed = listed
        self.setRowCount(0)
        for name, ids in listed.items():
            folder = _row(ids, name not in _OF_THE_BOOK)
            folder[0].setText(name)
            folder[0].setIcon(icon("book", "accent"))
            for rule_id in ids:
                folder[0].appendRow(_row([rule_id], name not in _OF_THE_BOOK))
            self.appendRow(folder)


def _row(rule_ids: list[str], has_switch: bool) -> list[QStandardItem]:
    switch, note = QStandardItem(), QStandardItem()
    switch.setData(rule_ids, _RULE_IDS)
    switch.setCheckable(has_switch)
    note.setTextAlignment(RIGHT)
    for item in (switch, note):
        item.setEditable(False)
    return [switch, note]
