"""Choosing the rules that go into a pack."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem, QWidget

from gurps_desk.core.errors import DeskError
from gurps_desk.core.text import counted
from gurps_desk.document.rulebook import offered_rules
from gurps_desk.document.rules.pack_sharing import pack_of
from gurps_desk.model.rule import Rule
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.rules.rule_switches import rule_set_name
from gurps_desk.qt.widgets.dialogs import ask_where_to_save, size_to_screen
from gurps_desk.qt.widgets.form_dialog import FormDialog
from gurps_desk.qt.widgets.item_views import MutedDelegate
from gurps_desk.storage.file_names import safe_file_stem
from gurps_desk.storage.rule_pack import EXTENSION, write_pack

_Check = Qt.CheckState


class PackExportDialog(FormDialog):
    def __init__(self, desk: Desk, parent: QWidget) -> None:
        intro = "Space ticks a rule, or a whole set. Each goes with its settings, its switch and whom it applies to."
        super().__init__(parent, "Export rules", intro, "&Export…", "Export rules for another campaign")
        self._desk = desk
        self.tree = QTreeWidget(columnCount=2)
        self.tree.setHeaderHidden(True)
        self.tree.setAccessibleName("Rules to export")
        self.tree.setItemDelegateForColumn(1, MutedDelegate(self))
        self.rows: dict[str, QTreeWidgetItem] = {}
        self._fill_tree(list(offered_rules(desk.campaign.rulebook).values()))
        self.body.addWidget(self.tree)
        self.name = self.text_field("&Name of the pack", f"{desk.campaign.name} rules")
        self.tree.setFocus()
        size_to_screen(self, 80, 32)
        self.tree.itemChanged.connect(self._update_confirm_button)
        self._update_confirm_button()

    @property
    def ticked(self) -> set[str]:
        return {rule_id for rule_id, row in self.rows.items() if row.checkState(0) == _Check.Checked}

    def _fill_tree(self, rules: list[Rule]) -> None:
        """Fill the tree, with the GM's own rules first and ticked. If there are none, tick the rules that are on."""
        likely = {rule.id for rule in rules if not rule.origin} or {rule.id for rule in rules if rule.on}
        sets: dict[str, QTreeWidgetItem] = {}
        for rule in sorted(rules, key=lambda rule: bool(rule.origin)):
            if (name := rule_set_name(rule)) not in sets:
                sets[name] = QTreeWidgetItem(self.tree, [name])
                sets[name].setFlags(sets[name].flags() | Qt.ItemFlag.ItemIsAutoTristate)
            self.rows[rule.id] = row = QTreeWidgetItem(sets[name], [rule.name, "" if rule.on else "switched off"])
            row.setCheckState(0, _Check.Checked if rule.id in likely else _Check.Unchecked)
        for folder in sets.values():
            folder.setExpanded(folder.checkState(0) != _Check.Unchecked or not likely)
        self.tree.setColumnWidth(0, self.fontMetrics().averageCharWidth() * 55)

    def _update_confirm_button(self) -> None:
        self.confirm.setText(f"&Export {counted(len(self.ticked), 'Rule')}…")
        self.confirm.setEnabled(bool(self.ticked))

    def accept(self) -> None:
        pack = pack_of(self._desk.campaign, self.ticked, self.name.text())
        suggested = self._desk.folder / f"{safe_file_stem(pack.name)}{EXTENSION}"
        if path := ask_where_to_save(self, "Export rules", suggested, "Rule packs"):
            try:
                write_pack(pack, path)
            except DeskError as error:
                self.refuse(str(error))
            else:
                self._desk.announced.emit(f"Exported {counted(len(pack.rulebook.rules), 'rule')} to {path}")
                super().accept()
