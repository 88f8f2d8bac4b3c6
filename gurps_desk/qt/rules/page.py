"""The Rules page: edition, preset and a switch for every house rule."""

from functools import partial

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QShortcut, QShowEvent
from PySide6.QtWidgets import QApplication, QComboBox, QHBoxLayout, QScrollArea, QWidget

from gurps_desk.core.text import counted
from gurps_desk.document.authoring.rule_draft import switch_on_refusal
from gurps_desk.document.rulebook import (
    book_rules,
    matching_preset,
    offered_rules,
    rules_outside_presets,
    with_edition,
    with_preset,
    with_rules_switched,
)
from gurps_desk.model.rule import Audience, Rule, Rulebook
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.rules.change_preview import ChangePreviewDialog
from gurps_desk.qt.rules.edit_buttons import RuleEditButtons
from gurps_desk.qt.rules.rule_detail import RuleDetail
from gurps_desk.qt.rules.rule_switches import RuleSwitchModel
from gurps_desk.qt.rules.share_button import ShareButton
from gurps_desk.qt.rules.update_review import UpdateBar
from gurps_desk.qt.widgets.actions import action, tool_button
from gurps_desk.qt.widgets.dialogs import warn
from gurps_desk.qt.widgets.fields import search_field
from gurps_desk.qt.widgets.item_views import MutedDelegate, TreeView
from gurps_desk.qt.widgets.labels import caption_label, plain_label
from gurps_desk.qt.widgets.layouts import column_of, row_of
from gurps_desk.rules.packs import editions, presets


class _RuleList(TreeView):
    typed = Signal(str)

    def keyboardSearch(self, search: str) -> None:
        """Typing goes to the search field, since the word wanted is seldom the first of a name."""
        if search.strip():
            self.typed.emit(search)


class RulesPage(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.preset, self.edition = QComboBox(placeholderText="Your own mix"), QComboBox()
        for preset in presets().values():
            self.preset.addItem(preset.name, preset.id)
        for pack in editions().values():
            self.edition.addItem(pack.name, pack.id)
        self._summary = plain_label(tone="muted", wrap=True)
        self.search = search_field("Find a rule")
        self.model = RuleSwitchModel(self)
        self.tree = _RuleList("House rules", "No rule has these words.")
        self.tree.setModel(self.model)
        self.tree.stretch(0)
        self.tree.setHeaderHidden(True)
        self.tree.setItemDelegateForColumn(1, MutedDelegate(self))
        self.detail: RuleDetail | None = None
        self._detail_area = QScrollArea(widgetResizable=True)
        self.sharing, self.updates = ShareButton(desk, self, self._propose), UpdateBar(desk, self._propose)
        self.writing = RuleEditButtons(desk, self, self._propose, partial(self._propose, previewed=True))
        self.simulate = action(self, "What Does This Rule Do?", self._simulate, "Ctrl+F5", "dice", local=True)
        action(self, "Find a Rule", self._start_search, "Ctrl+F", "search", local=True)
        down = QShortcut(Qt.Key.Key_Down, self.search, context=Qt.ShortcutContext.WidgetShortcut)
        down.activated.connect(self.tree.setFocus)
        self._lay_out()

        self.preset.activated.connect(self._choose_preset)
        self.edition.activated.connect(self._choose_edition)
        self.search.textChanged.connect(self._refresh)
        self.tree.typed.connect(self._search_for)
        self.search.returnPressed.connect(self.tree.setFocus)
        # Queued, so that the preview opens after the click has been dealt with.
        self.model.switch_wanted.connect(self._switch, Qt.ConnectionType.QueuedConnection)
        self.tree.selectionModel().selectionChanged.connect(self._show_detail)
        self.sharing.imported.connect(self.show_rule)
        self.writing.written.connect(self.show_rule)
        self.tree.doubleClicked.connect(self._edit)
        desk.changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.model.put_used_sets_first(self._desk.campaign.rulebook)
        self._refresh()

    def show_rule(self, rule_id: str) -> None:
        self.search.clear()
        self.tree.setCurrentIndex(self.model.index_of(rule_id))
        self.tree.setFocus()

    def _start_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def _search_for(self, text: str) -> None:
        self.search.setFocus()
        self.search.setText(text)

    def _lay_out(self) -> None:
        top = QHBoxLayout()
        for caption, combo in (("Pre&set", self.preset), ("E&dition", self.edition)):
            top.addWidget(caption_label(caption, combo))
            top.addWidget(combo)
            top.addSpacing(12)
        top.addWidget(self._summary, 1)
        top.addWidget(tool_button(self.simulate, with_text=True))
        top.addWidget(self.sharing)
        keys = "Space switches a rule, or a whole set. Type to find one."
        listing = column_of(self.writing, self.search, self.tree, plain_label(keys, "caption"))
        body = row_of((listing, 1), (self._detail_area, 2))
        column_of(top, self.updates, (body, 1), on=self, spacing=10)
        self.setFocusProxy(self.tree)

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        rulebook = self._desk.campaign.rulebook
        preset = matching_preset(rulebook)
        self.preset.setCurrentIndex(self.preset.findData(preset.id) if preset else -1)
        self.edition.setCurrentIndex(self.edition.findData(rulebook.edition))
        extras = rules_outside_presets(rulebook)
        also = f" With {counted(len(extras), 'other rule')}." if extras else ""
        self._summary.setText(preset.summary + also if preset else "Switching a rule off loses nothing recorded.")
        self.updates.refresh()
        self.model.show_rules(rulebook, self.search.text())
        if not self.tree.selectionModel().hasSelection():
            self.tree.expandAll()
            for each in () if self.search.text().strip() else self.model.trait_sets():
                self.tree.collapse(each)
            self.tree.setCurrentIndex(self.model.best_match())
        self._show_detail()

    def _show_detail(self) -> None:
        rulebook = self._desk.campaign.rulebook
        rule = (book_rules(rulebook) | offered_rules(rulebook)).get(self.model.rule_at(self.tree.currentIndex()))
        self.writing.set_target(rule)
        self.simulate.setEnabled(rule is not None)
        if self.detail and not (rule and _same_wording(rule, self.detail.rule)):
            # Deleted later, because one of its own fields may have triggered this call.
            self._detail_area.takeWidget().deleteLater()
            self.detail = None
        if rule:
            if self.detail is None:
                self.detail = RuleDetail(self._desk, rule, self._propose)
                self._detail_area.setWidget(self.detail)
            self.detail.show_rule(rule)

    def _simulate(self) -> None:
        # Imported here, so that the page opens without the simulator.
        from gurps_desk.document.fights_to_simulate import rule_to_compare
        from gurps_desk.qt.simulation.open_simulator import simulate_rule

        assert self.detail
        campaign, rule = self._desk.campaign, self.detail.rule
        if not rule.on and (reason := switch_on_refusal(campaign.rulebook, [rule.id])):
            warn(self, reason)
        else:
            simulate_rule(self, campaign, rule_to_compare(campaign.rulebook, rule))

    def _edit(self, index: QModelIndex) -> None:
        if index.parent().isValid():
            self.writing.edit_current()

    def _switch(self, name: str, rule_ids: list[str], on: bool) -> None:
        if len(rule_ids) == 1:
            self.tree.setCurrentIndex(self.model.index_of(rule_ids[0]))
        rulebook = self._desk.campaign.rulebook
        if on and (reason := switch_on_refusal(rulebook, rule_ids)):
            warn(self, reason)
        else:
            self._propose(f"{name} switched {'on' if on else 'off'}", with_rules_switched(rulebook, rule_ids, on))

    def _choose_preset(self) -> None:
        rulebook = with_preset(self._desk.campaign.rulebook, self.preset.currentData())
        self._propose(f"Preset changed to {self.preset.currentText()}", rulebook)

    def _choose_edition(self) -> None:
        rulebook = with_edition(self._desk.campaign.rulebook, self.edition.currentData())
        self._propose(f"Changed to the {self.edition.currentText().lower()}", rulebook)

    def _propose(self, change: str, rulebook: Rulebook, previewed: bool = False) -> bool:
        """Preview and apply a change of rules. If already `previewed`, show it only if there is something to decide."""
        if rulebook != self._desk.campaign.rulebook:
            preview = ChangePreviewDialog(
                self._desk.campaign, rulebook, change, QApplication.activeModalWidget() or self
            )
            if not (preview.has_questions if previewed else preview.worth_showing) or preview.run():
                self._desk.apply(change, lambda _: preview.outcome)
            preview.deleteLater()
        self._refresh()
        # The preview may have settled a conflict.
        return self._desk.campaign.rulebook.rules == rulebook.rules


def _same_wording(one: Rule, other: Rule) -> bool:
    def wording(rule: Rule) -> object:
        audience = rule.audience if rule.audience.kind == "trait" else Audience()
        return rule.but(on=True, audience=audience, settings=tuple(each.but(value=0) for each in rule.settings))

    return wording(one) == wording(other)
