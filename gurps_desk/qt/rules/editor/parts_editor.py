"""Adding, choosing, editing and removing the parts of a rule."""

from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QSplitter, QWidget

from gurps_desk.core.errors import DeskError
from gurps_desk.document.authoring import rule_parts
from gurps_desk.document.authoring.new_part_templates import PartTemplate, new_part_templates
from gurps_desk.document.authoring.rule_draft import RuleDraft
from gurps_desk.document.authoring.rule_parts import PartPath, RulePart, parts_of
from gurps_desk.document.authoring.template_picker import (
    all_templates,
    follow_up_templates,
    with_part_duplicated,
    with_template_added,
)
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.effect import Badge, Limit
from gurps_desk.model.rule import Example, Rule
from gurps_desk.qt.rules.editor.context import EditorContext
from gurps_desk.qt.rules.editor.formula_field import TYPING_PAUSE_MS
from gurps_desk.qt.rules.editor.names_panel import NamesPanel
from gurps_desk.qt.rules.editor.part_forms import heading_form
from gurps_desk.qt.rules.editor.part_page import PartPage
from gurps_desk.qt.rules.editor.part_picker import PartPicker
from gurps_desk.qt.rules.editor.parts_list import PartsList
from gurps_desk.qt.rules.editor.shared_fields import SharedFields
from gurps_desk.qt.rules.editor.table_grid import TableGrid
from gurps_desk.qt.widgets.actions import action, push_button, tool_button
from gurps_desk.qt.widgets.layouts import column_of, row_of
from gurps_desk.qt.widgets.model_form import Form
from gurps_desk.qt.widgets.theme import styled


class PartsEditor(QWidget):
    """Edits `rule` at each keystroke. At each pause in typing it rebuilds `context.draft` and emits `reviewed`."""

    reviewed = Signal()

    def __init__(self, campaign: Campaign, rule: Rule) -> None:
        super().__init__()
        self.rule = rule
        self.context = EditorContext(campaign, RuleDraft(campaign.rulebook, rule, campaign.characters))
        self._settled_names = rule_parts.names_in(rule)
        self._removed: list[RulePart] = []
        self._pause = QTimer(self, singleShot=True, interval=TYPING_PAUSE_MS)
        self.heading = Form(heading_form(SharedFields(self.context)), rule)
        self.list, self.names = PartsList(), NamesPanel(self.context)
        self.page = PartPage(self.context, None, rule)
        self._middle = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=10)
        self._tools = {
            name: action(self.list, name, run, keys, picture, local=True)
            for name, picture, keys, run in (
                ("Duplicate", "copy", "Ctrl+D", self._duplicate),
                ("Remove", "delete", "Del", self._remove),
                ("Bring Back", "undo", "Ctrl+Z", self._restore_removed),
                ("Move Up", "up", "Alt+Up", partial(self._move, -1)),
                ("Move Down", "down", "Alt+Down", partial(self._move, 1)),
            )
        }
        self._lay_out()
        self._pause.timeout.connect(self._review)
        self.heading.edited.connect(self._heading_edited)
        self.list.chosen.connect(self._choose)
        self._show(rule, next(iter(parts_of(rule)), None))

    def finish_editing(self) -> bool:
        """Check the rule now. Returns False, and focuses the field, if a field cannot be read."""
        for grid in self.page.findChildren(TableGrid):
            grid.finish_typing()
        if self._pause.isActive():
            self._review()
        return not self.page.form.reveal_problem()

    def add_part(self, because_of: RulePart | None = None) -> None:
        if not self.finish_editing():
            return
        rules, anything = self.context.draft.rules, "What should this rule change or add?"
        question, offered = follow_up_templates(because_of, rules) if because_of else (anything, all_templates(rules))
        if starter := PartPicker(self, question, offered).pick():
            self._add_from_template(starter, because_of)

    def go_to_first_mistake(self) -> None:
        draft = self.context.draft
        failing = [("examples", number) for number, trial in enumerate(draft.trials) if trial.faults]
        faulty = [*(each.path for each in draft.mistakes), *failing]
        if self.finish_editing() and faulty:
            path = faulty[0]
            self._show(self.rule, (str(path[0]), int(path[1])) if path[1:] else None)
            self.page.focus_on(path)

    def _lay_out(self) -> None:
        adding = row_of(push_button("&Add…", self.add_part, "add"), push_button("&Example", self._add_example, "add"))
        tools, side = row_of(*map(tool_button, self._tools.values()), None), QWidget()
        column_of(adding, self.list, tools, on=side, margins=0)
        self._middle.addWidget(self.page)
        self._middle.addWidget(self.names)
        panes = QSplitter(childrenCollapsible=False, handleWidth=12)
        panes.addWidget(side)
        panes.addWidget(self._middle)
        panes.setSizes([1100, 3000])
        column_of((panes, 1), on=self, margins=0)

    def _show(self, rule: Rule, where: PartPath | None) -> None:
        """Show the part at `where` in a new form, so that its lists include anything added to the rule."""
        self._set_rule(rule)
        self._rebuild_draft()
        old, self.page = self.page, PartPage(self.context, where, parts_of(rule)[where] if where else rule)
        self._middle.replaceWidget(0, self.page)
        old.deleteLater()
        self.page.form.edited.connect(self._edited)
        self.page.follow_up_wanted.connect(self._add_follow_up)
        fields = self.page.formula_fields()
        self.names.setVisible(bool(fields))
        # A short form leaves more room to the names.
        is_short = isinstance(self.page.form.value, Badge | Limit | rule_parts.NamedFigure)
        self._middle.setSizes([1000, 1500] if is_short else [3000, 1200])
        self._show_draft()
        if fields:
            self.names.set_target(fields[0])

    def _set_rule(self, rule: Rule) -> None:
        self.rule = rule
        self.heading.load(rule)

    def _rebuild_draft(self) -> None:
        campaign = self.context.campaign
        self.context.draft = RuleDraft(campaign.rulebook, self.rule, campaign.characters)

    def _review(self) -> None:
        self._rebuild_draft()
        self._show_draft()

    def _show_draft(self) -> None:
        self._pause.stop()
        self.page.review()
        self.list.show_parts(self.context.draft, self.page.where)
        self.names.refresh()
        for name, tool in self._tools.items():
            tool.setEnabled(bool(self._removed if name == "Bring Back" else self.page.where))
        self.reviewed.emit()

    def _heading_edited(self, rule: Rule) -> None:
        self.rule = rule
        if self.page.where is None:
            self.page.load(rule)
        self._pause.start()

    def _edited(self, part: RulePart | Rule) -> None:
        self._pause.start()
        if isinstance(part, Rule) or (where := self.page.where) is None:
            self._set_rule(self.page.form.value)
            return
        old = parts_of(self.rule)[where]
        if rule_parts.id_of(part) != rule_parts.id_of(old):
            self._settled_names.add(rule_parts.id_of(part))
        named = rule_parts.with_id_from_label(self.rule, where, part, self.context.draft.rules, self._settled_names)
        named = rule_parts.without_stale_label(old, named)
        try:
            self._set_rule(rule_parts.with_part(self.rule, where, named))
        except DeskError as error:
            self._pause.stop()
            styled(self.page.verdict, "", "bad").setText(str(error))
            self.page.verdict.show()
        if named is not part:
            self.page.load(named)

    def _choose(self, where: PartPath | None) -> None:
        if self.finish_editing():
            self._show(self.rule, where)
        else:
            # Restore the selection once the list has finished handling the click.
            QTimer.singleShot(0, self, self._show_draft)

    def _add_from_template(self, starter: PartTemplate, because_of: RulePart | None = None) -> None:
        self._show(*with_template_added(self.rule, starter, self.context.draft.rules, because_of))
        self.page.begin()

    def _add_follow_up(self) -> None:
        self.add_part(self.page.form.value)

    def _add_example(self) -> None:
        if self.finish_editing():
            self._add_from_template(
                next(each for each in new_part_templates(self.context.draft.rules) if isinstance(each.part, Example))
            )

    def _duplicate(self) -> None:
        if self.finish_editing() and (where := self.page.where):
            self._show(*with_part_duplicated(self.rule, parts_of(self.rule)[where], self.context.draft.rules))

    def _remove(self) -> None:
        if where := self.page.where:
            self._removed.append(parts_of(self.rule)[where])
            rule, row = rule_parts.without_part(self.rule, where), list(parts_of(self.rule)).index(where)
            left = list(parts_of(rule))
            self._show(rule, left[min(row, len(left) - 1)] if left else None)

    def _restore_removed(self) -> None:
        if self._removed and self.finish_editing():
            self._show(*with_part_duplicated(self.rule, self._removed.pop(), self.context.draft.rules))

    def _move(self, step: int) -> None:
        if self.finish_editing() and (where := self.page.where):
            self._show(*rule_parts.with_part_moved(self.rule, where, step))
