"""The combat dock: the turn order above, and below it whatever the GM has to do next."""

from functools import cached_property
from typing import TYPE_CHECKING, Literal

from PySide6.QtCore import QEvent, QPoint, QSize, Qt, Signal
from PySide6.QtGui import QAction, QHideEvent, QKeyEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QWidget

from gurps_desk.model.campaign import Campaign
from gurps_desk.model.task import Answer, TakeTurn, Task
from gurps_desk.play import engine
from gurps_desk.play.base.prompt import Prompt
from gurps_desk.play.commands import healing, turns
from gurps_desk.play.state.attacks.strike import Strike
from gurps_desk.qt.apply_in_play import apply_in_play_or_report
from gurps_desk.qt.combat import menus
from gurps_desk.qt.combat.combatant_actions import CombatantActions
from gurps_desk.qt.combat.combatant_area import CombatantArea
from gurps_desk.qt.combat.fight_commands import FightCommands
from gurps_desk.qt.combat.fight_header import CommandBar, FightHeader
from gurps_desk.qt.combat.form_keys import FormKeys, KeyBindings
from gurps_desk.qt.combat.latest_action import LatestAction
from gurps_desk.qt.combat.page_area import PageArea
from gurps_desk.qt.combat.rule_failure_notice import RuleFailureNotice
from gurps_desk.qt.combat.tools.actions import CAST_SPELL, tool_actions
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.widgets.actions import action
from gurps_desk.qt.widgets.layouts import column_of

if TYPE_CHECKING:
    from gurps_desk.qt.combat.attack_card import AttackCard
    from gurps_desk.qt.combat.fight_setup import FightSetup
    from gurps_desk.qt.combat.prompt_view import PromptView
    from gurps_desk.qt.combat.turn_result import TurnResult

_PageName = Literal["setup", "card", "prompt", "turn_result"]
_PERSONAL_TOOLS = 9
"""The number of tools, from the start of the list, that a combatant's context menu offers."""
_LAID_OUT = (QEvent.Type.LayoutRequest, QEvent.Type.Resize)


class CombatPanel(QWidget):
    turn_changed = Signal()
    """What the card or the prompt shows has changed."""

    def __init__(self, desk: Desk, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._desk = desk
        self._step: object = None
        self._page: _PageName | None = None
        self._declaring = self._refreshing = self._acting_again = False
        self.upper, self.latest_action = CombatantArea(desk), LatestAction()
        self.table, self.triage = self.upper.table, self.upper.triage
        self.commands, self.failures = FightCommands(desk, self), RuleFailureNotice()
        self.page_area = PageArea(self.latest_action)
        self.rows = CombatantActions(desk, self.table)
        self._make_actions()
        self.header = FightHeader(desk, self.commands)
        self.toolbar = CommandBar("Tools", self.tools)
        self._lay_out()

        desk.changed.connect(self._changed)
        for switch in self.commands.switches:
            switch.toggled.connect(self._refresh)
        desk.task_wanted.connect(self._play_task)
        self.table.selectionModel().currentRowChanged.connect(self._row_changed)
        self.table.doubleClicked.connect(self._aim)
        self.table.customContextMenuRequested.connect(self._show_menu)
        FormKeys(self, self._table_keys).watch(self.table)
        FormKeys(self, lambda: {"Enter": self._commit_round_length, "Esc": self.setFocus}).watch(self.header.length)
        self._enable_actions()

    # Each page is imported and built when it is first shown, so that the window opens sooner.

    @cached_property
    def setup(self) -> "FightSetup":
        from gurps_desk.qt.combat.fight_setup import FightSetup

        page = FightSetup(self._desk)
        page.finished.connect(lambda: self.commands.arrivals.setChecked(False))
        page.encounter.editTextChanged.connect(self._encounter_named)
        return page

    @cached_property
    def card(self) -> "AttackCard":
        from gurps_desk.qt.combat.attack_card import AttackCard

        page = AttackCard(self._desk, next(each for each in self.tools if each.text() == CAST_SPELL))
        page.declarations_done.connect(self._accept_declarations)
        page.declarer_stepped.connect(self.table.step)
        page.figures.finished.connect(self.failures.refresh)
        page.targeted.connect(self._mark_target)
        return page

    @cached_property
    def prompt(self) -> "PromptView":
        from gurps_desk.qt.combat.prompt_view import PromptView

        page = PromptView(self._desk)
        page.edited.connect(self.turn_changed)
        return page

    @cached_property
    def turn_result(self) -> "TurnResult":
        from gurps_desk.qt.combat.turn_result import TurnResult

        page = TurnResult(self.commands)
        page.another_action_wanted.connect(self._act_again)
        return page

    @property
    def strike_shown(self) -> Strike | None:
        return self.card.strike if self._page == "card" and self.isVisible() else None

    @property
    def prompt_shown(self) -> Prompt | None:
        return self.prompt.prompt if self._page == "prompt" and self.isVisible() else None

    @property
    def combatant_menu_sections(self) -> list[list[QAction]]:
        """The commands for the selected combatants, grouped into menu sections."""
        return [[self.aim, *self.rows.option_actions.values()], self.tools[:_PERSONAL_TOOLS], list(self.rows.commands)]

    def press_enter(self) -> None:
        """Take the focus, and send Enter to the current page."""
        self.setFocus()
        if field := self.focusWidget():
            enter = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Return, Qt.KeyboardModifier.NoModifier)
            QApplication.sendEvent(field, enter)

    def sizeHint(self) -> QSize:
        return QSize(self.page_area.sizeHint().width(), super().sizeHint().height())

    def showEvent(self, event: QShowEvent) -> None:
        self._enable_actions()
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._enable_actions()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_toolbar()

    def event(self, event: QEvent) -> bool:
        # The layout has dealt with these by now, so the room for the stat card is known.
        if event.type() in _LAID_OUT and self.isVisible():
            self.upper.stat_card_room.refresh()
        return super().event(event)

    def _fit_toolbar(self) -> None:
        option_actions = list(self.rows.option_actions.values())
        self.toolbar.addActions([each for each in option_actions if each not in self.toolbar.actions()])
        self.toolbar.fit(self.width(), option_actions)

    def _make_actions(self) -> None:
        self.swap = action(self, "Go to the Turn &Order and Back", self._swap_focus, "F3", "list")
        self.stat_card_switch = action(self, "Show or Hide the Stat Card", self.upper.stat_card_room.switch, "Shift+F3")
        menus.add_separator(self)
        self.tools = tool_actions(self._desk, self, self.upper.selected, self._card_target)
        menus.add_separator(self)
        self.aim = action(self.table, "Make This the Target", self._aim, "T", "target", local=True)
        menus.add_proxy_submenu(self, "Selected &Combatants", [self.aim, *self.rows.commands])

    def _card_target(self) -> str:
        return strike.declaration.target if (strike := self.strike_shown) else ""

    def _lay_out(self) -> None:
        parts = (self.header, (self.upper.layout, 1), self.failures, self.toolbar, self.page_area)
        column_of(*parts, on=self, margins=(6, 0, 2, 2), spacing=3)
        self.triage.hide()  # Otherwise it would be built when the dock is first shown, even in a fight.

    def _changed(self, before: Campaign, after: Campaign) -> None:
        self.latest_action.note_change(before, after)
        self._acting_again = self._acting_again and before.log is after.log and not after.agenda
        self._enable_actions()
        self._refresh()

    def _enable_actions(self) -> None:
        self.commands.refresh()
        self.swap.setEnabled(self.isVisible())
        self.stat_card_switch.setEnabled(self.isVisible())
        if not self.isVisible():
            for each in (self.aim, *self.rows.commands):
                each.setEnabled(False)

    def _refresh(self) -> None:
        """Show the current campaign. Does nothing while the dock is hidden, so that it never slows the sheet."""
        if not self.isVisible() or self._refreshing:
            return
        self._refreshing = True
        try:
            self._show(self._desk.campaign)
        finally:
            self._refreshing = False

    def _show(self, campaign: Campaign) -> None:
        focus = self.window().focusWidget()
        had_focus = focus is None or focus is self or self.isAncestorOf(focus)
        progress = engine.progress(campaign)
        prompt = progress.prompt if progress else None
        self._declaring = bool(prompt and prompt.kind == "declarations")
        in_triage = campaign.fight is None or self.commands.wounds.isChecked()
        self.header.show_campaign(campaign)
        self.upper.show_campaign(campaign, in_triage=in_triage, declaring=self._declaring)
        self.latest_action.show_log(campaign)
        self.rows.refresh()
        self.upper.stat_card_room.refresh()
        self._fit_toolbar()

        step: object
        task = campaign.agenda[0].task if campaign.agenda else None
        self._mark_target(task.declaration.target if isinstance(task, TakeTurn) else "")
        if progress and prompt and not self._declaring:
            self._show_page("prompt")
            self.prompt.show_prompt(campaign, prompt, progress.answered)
            # The field is part of the key, since two prompts in a row can look alike but have different fields.
            step = (self.prompt.step, self.prompt.first_field())
        else:
            if self._page == "prompt":
                self.prompt.step = None
            step = self._show_without_prompt(campaign)
        self.failures.watch(campaign.rulebook)
        self.page_area.set_compact(campaign.fight is None and self._page == "setup")
        self.aim.setEnabled(self._page == "card" and not self._declaring)
        self.setFocusProxy(self._next_field(asking=prompt is not None))
        moved_on, self._step = (step, in_triage) != self._step, (step, in_triage)
        lost = had_focus and not (focus and focus.isVisible() and focus.isEnabled())
        if lost or (moved_on and (had_focus or prompt)):
            self.setFocus()

    def _show_page(self, page: _PageName) -> None:
        self._page = page
        self.page_area.show_page(getattr(self, page))

    def _next_field(self, *, asking: bool) -> QWidget:
        if self._declaring and self._page == "card" and self.table.isVisible():
            return self.table
        tending = self.commands.wounds.isChecked() or (self.triage.isVisible() and healing.triage(self._desk.campaign))
        return self.triage if tending and not asking else self.page_area.first_field()

    def _show_without_prompt(self, campaign: Campaign) -> object:
        """Show the set-up, card or result page. Returns a value that identifies this step of play."""
        current, row = campaign.fight, self.table.current()
        if not (current and current.round) or self.commands.arrivals.isChecked():
            self._show_page("setup")
            self.setup.show_campaign(campaign)
            return "setting up"
        who = row.id if self._declaring and row else current.turn
        if who and (self._declaring or self._acting_again or not turns.has_acted(campaign, who)):
            self._show_page("card")
            self.card.show_turn(campaign, who, declaring=self._declaring)
            return "declaring" if self._declaring else (who, current.round)
        self._show_page("turn_result")
        self.turn_result.show_turn(campaign, self.latest_action.entries)
        return "acted", who, current.round

    def _encounter_named(self, name: str) -> None:
        named = (each.id for each in self._desk.campaign.encounters if each.name == name.strip())
        self.commands.chosen_encounter = next(named, "")

    def _act_again(self) -> None:
        self._acting_again = True
        self._refresh()

    def _mark_target(self, character_id: str) -> None:
        self.upper.mark_target(character_id)
        self.turn_changed.emit()

    def _row_changed(self) -> None:
        if not self._refreshing:
            self.upper.stat_card_room.refresh()
        if self._declaring and not self._refreshing and (row := self.table.current()):
            self.card.show_turn(self._desk.campaign, row.id, declaring=True)

    def _aim(self) -> None:
        if self._page == "card" and (row := self.table.current()):
            self.card.aim_at(row.id)
            self._focus_page()

    def _table_keys(self) -> KeyBindings:
        if not self._declaring:
            start: KeyBindings = {"Ctrl+Enter": self.setup.go.click} if self._page == "setup" else {}
            # Enter only focuses a card or a roll, for review. A result has nothing to fill in, so Enter moves on.
            enter = self.press_enter if self._page == "turn_result" else self._focus_page
            return {"Enter": enter, "Esc": self._focus_page, **start}
        step, accept = self.table.step, self._accept_declarations
        return {"Enter": accept, "Ctrl+Enter": accept, "PgUp": lambda: step(-1), "PgDown": lambda: step(1)}

    def _commit_round_length(self) -> None:
        self.header.length.interpretText()
        self.setFocus()

    def _focus_page(self) -> None:
        self.page_area.first_field().setFocus()

    def _swap_focus(self) -> None:
        upper = self.upper.list_shown
        focus = self.window().focusWidget()
        (self.page_area.first_field() if focus and upper.isAncestorOf(focus) else upper).setFocus()

    def _show_menu(self, at: QPoint) -> None:
        menus.pop_up(self, self.table.viewport().mapToGlobal(at), *self.combatant_menu_sections)

    def _accept_declarations(self) -> None:
        apply_in_play_or_report(self._desk, "Declare actions", lambda campaign: engine.answer(campaign, Answer()))

    def _play_task(self, label: str, task: Task) -> None:
        apply_in_play_or_report(self._desk, label, lambda campaign: engine.queue(campaign, task))
