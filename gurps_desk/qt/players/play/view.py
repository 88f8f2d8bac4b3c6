"""The play view: the character and all they can roll, beside the entry line, the prompt and the log."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import NamedTuple

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from gurps_desk.document.document import Operation
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.task import MakeRolls
from gurps_desk.play import engine
from gurps_desk.play.base.lookups import sheet_in
from gurps_desk.play.commands import cast_spell, fight, player_turns, turns
from gurps_desk.play.state import participants
from gurps_desk.play.state.clock_events import clock_reading
from gurps_desk.play.views.sheet_rolls import SheetRoll
from gurps_desk.qt.apply_in_play import apply_in_play_or_report
from gurps_desk.qt.combat.attack_card import AttackCard
from gurps_desk.qt.combat.fight_header import CommandBar
from gurps_desk.qt.combat.form_keys import FormKeys
from gurps_desk.qt.combat.prompt_view import PromptView
from gurps_desk.qt.combat.rule_failure_notice import RuleFailureNotice
from gurps_desk.qt.combat.tools.actions import tool_actions
from gurps_desk.qt.combat.tools.cast_spell import CastSpellTool
from gurps_desk.qt.combat.tools.triage import TriagePanel
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.log.panel import LogPanel
from gurps_desk.qt.players.play.entry_field import EntryField
from gurps_desk.qt.players.play.page_frame import PageFrame
from gurps_desk.qt.players.play.quick_changes import quick_changes
from gurps_desk.qt.players.play.roll_lists import RollLists
from gurps_desk.qt.players.play.status_band import StatusBand
from gurps_desk.qt.widgets.actions import action, action_shortcut_text, gm_only_controls
from gurps_desk.qt.widgets.labels import plain_label
from gurps_desk.qt.widgets.layouts import column_of, row_of
from gurps_desk.qt.widgets.lazy_panel import LazyPanel


class _Deferred(NamedTuple):
    """An attack, spell or defense that is put off until the start-of-turn or end-of-turn rolls are done."""

    is_ready: Callable[[], bool]
    run: Callable[[], None]


class PlayView(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.setAccessibleName("Play")
        self._desk = desk
        self._step: object = None
        self._deferred: _Deferred | None = None
        self.status, self.lists, self.failures = StatusBand(desk), RollLists(), RuleFailureNotice()
        self.entry, self.log, self.frame = EntryField(desk, self.lists), LogPanel(desk), PageFrame()
        self.triage = LazyPanel(partial(TriagePanel, desk))
        self.round, self.clock = plain_label(role="heading"), plain_label(tone="muted")
        self._make_actions()
        self._lay_out()
        desk.changed.connect(self._refresh)
        self.wounds.toggled.connect(self._show_wounds)
        self.entry.rolled.connect(self._roll)
        self.entry.entered_empty.connect(self._take_usual_step)
        action(self.triage, "", self.wounds.toggle, "Esc", local=True)
        list_keys = FormKeys(self, lambda: {"Enter": self.lists.choose_current, "Esc": self.entry.setFocus})
        list_keys.watch(*self.lists.lists.values())

    @cached_property
    def prompt(self) -> PromptView:
        return PromptView(self._desk)

    @cached_property
    def card(self) -> AttackCard:
        card = AttackCard(self._desk)
        action(card, "", self.entry.setFocus, "Esc", local=True)
        return card

    @property
    def _who(self) -> str:
        return self._desk.campaign.characters[0].id

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.toolbar.fit(self.status.width())

    def _make_actions(self) -> None:
        self.next = action(self, "My Turn", self._next_turn, "F8", "next")
        self.next.setIconText(f"My Turn ({action_shortcut_text(self.next)})")
        self.end = action(self, "End Fight", partial(self._play, "End the fight", fight.end), "Shift+F9", "stop")
        self.wounds = action(self, "Wounds", lambda: None, "F7", "bandage")
        self.wounds.setCheckable(True)
        self.changes = action(self, "Posture, Hands…", self._offer_changes, "F3", "person")
        action(self, "Go to the Entry Line", self.entry.setFocus, "F2")
        self.toolbar = CommandBar(
            "Tools", [self.wounds, self.changes, *tool_actions(self._desk, self, lambda: [self._who])]
        )
        for control in gm_only_controls(self):
            control.setVisible(False)

    def _lay_out(self) -> None:
        self.triage.hide()
        left = column_of(self.status, (self.lists, 1), (self.triage, 1), self.toolbar, spacing=6)
        header = row_of(self.round, (self.clock, 1), CommandBar("Fight", [self.end, self.next]), spacing=10)
        right = column_of(header, self.entry, self.failures, self.frame, (self.log, 1), spacing=4)
        row_of((left, 4), (right, 3), on=self, margins=(8, 6, 8, 2), spacing=10)

    def _refresh(self) -> None:
        campaign = self._desk.campaign
        if not (self.isVisible() and campaign.player_file):
            return
        focus = self.window().focusWidget()
        self.status.show_character(campaign, self._who)
        self.entry.refresh(self._usual_step(campaign))
        self.round.setText(f"Round {campaign.fight.round}" if campaign.fight else "No fight")
        self.clock.setText(clock_reading(campaign))
        self.end.setVisible(bool(campaign.fight))
        self.next.setEnabled(not campaign.agenda)
        self.failures.watch(campaign.rulebook)
        self.toolbar.fit(self.status.width())
        step, field = self._show_page(campaign)
        self.setFocusProxy(field)
        tending = focus and self.triage.isAncestorOf(focus) and not campaign.agenda
        if (step != self._step and not tending) or not (focus and focus.isVisible()):
            field.setFocus()
        self._step = step
        if self._deferred:
            # Queued, so that it does not run inside the `changed` signal.
            QTimer.singleShot(0, self, self._run_deferred)

    def _usual_step(self, campaign: Campaign) -> str:
        """What Enter does on an empty line."""
        if campaign.agenda or not campaign.fight:
            return ""
        return "do what the card says" if self._may_act() else "your next turn"

    def _show_page(self, campaign: Campaign) -> tuple[object, QWidget]:
        """Show the prompt, card or result. Returns a key for this step of play, and the field to focus."""
        if progress := engine.progress(campaign):
            self.frame.show_page(self.prompt)
            self.prompt.show_prompt(campaign, progress.prompt, progress.answered)
            return (self.prompt.step, self.prompt.first_field()), self.prompt.first_field()
        if isinstance(self.frame.page, PromptView):
            self.prompt.step = None
        if campaign.fight and player_turns.may_act(campaign, self._who):
            self.frame.show_page(self.card)
            self.card.show_turn(campaign, self._who)
            return (campaign.fight.round, len(campaign.log)), self.entry
        self.frame.show_result(campaign)
        return None, self.entry

    def _play(self, label: str, operation: Operation) -> bool:
        return apply_in_play_or_report(self._desk, label, operation)

    def _next_turn(self) -> None:
        self._play("My turn", partial(player_turns.next_turn, who=self._who))

    def _take_usual_step(self) -> None:
        if self._desk.campaign.agenda:
            self.setFocus()
        elif self._may_act():
            self.card.go.click()
        elif participants.fight_is_on(self._desk.campaign):
            self._next_turn()

    def _roll(self, roll: SheetRoll, modifier: int, options: bool) -> None:
        if roll.attempt:
            task = MakeRolls(task="rolls", attempts=(roll.attempt.but(modifier=modifier),))
            self._play(f"Roll {roll.name}", lambda campaign: engine.queue(campaign, task))
        elif roll.group == "defense":
            if self._play("Defend", partial(player_turns.defend, who=self._who)):
                self._defer(partial(self._is_asked, "defend:"), partial(self.prompt.preselect, roll.key, modifier))
        elif self._desk.campaign.agenda:
            self._desk.refused.emit("Answer or skip the open prompt first.")
        elif sheet_in(self._desk.campaign, self._who).out:
            self._desk.refused.emit(f"{roll.refusal}.")
        elif roll.group == "spell" and not self._desk.campaign.fight:
            self._cast(roll.key, modifier)
        elif self._play("My turn", partial(player_turns.ready_to_act, who=self._who)):
            attack = partial(self._attack, roll.key, modifier, options)
            self._defer(self._may_act, attack if roll.group == "attack" else partial(self._cast, roll.key, modifier))

    def _attack(self, weapon: str, modifier: int, options: bool) -> None:
        """A blow that needs no choices goes straight to its roll. A shot needs its range, so it stops at the card."""
        campaign = self._desk.campaign
        strike = turns.strike_for(campaign, self._who, player_turns.plain_attack(campaign, self._who, weapon, modifier))
        if options or strike.ranged or not strike.attacks or strike.refusal() or strike.caution:
            self.card.fields.edited.emit(strike.declaration)
            field = self.card.fields.distance if strike.ranged and strike.attacks else self.card.first_field()
            field.setFocus(Qt.FocusReason.TabFocusReason)
        else:
            self._play(strike.title, lambda now: turns.take(now, self._who, strike.declaration))

    def _cast(self, spell: str, modifier: int) -> None:
        if reason := cast_spell.maneuver_refusal(self._desk.campaign, self._who, "concentrate"):
            self._desk.refused.emit(f"{reason}.")
            return
        tool = CastSpellTool(self, self._desk, [self._who])
        tool.spell.choose(spell)
        tool.bonus.show_text(str(modifier) if modifier else "")
        for size in (tool.radius, tool.level):
            if tool.form.isRowVisible(size):
                size.edit.setFocus(Qt.FocusReason.TabFocusReason)
        tool.run()

    def _may_act(self) -> bool:
        return not self._desk.campaign.agenda and player_turns.may_act(self._desk.campaign, self._who)

    def _is_asked(self, key: str) -> bool:
        progress = engine.progress(self._desk.campaign)
        return bool(progress and progress.prompt.key.startswith(key))

    def _defer(self, ready: Callable[[], bool], run: Callable[[], None]) -> None:
        self._deferred = _Deferred(ready, run)
        self._run_deferred()

    def _run_deferred(self) -> None:
        """Run the deferred action if it is ready. Drop it if it is not ready and the agenda is empty."""
        if self._deferred:
            ready, run = self._deferred
            if (now := ready()) or not self._desk.campaign.agenda:
                self._deferred = None
            if now:
                run()

    def _show_wounds(self, shown: bool) -> None:
        self.lists.setVisible(not shown)
        self.triage.setVisible(shown)
        (self.triage if shown else self).setFocus()

    def _offer_changes(self) -> None:
        menu = quick_changes(self, self._desk)
        menu.popup(self.status.mapToGlobal(self.status.rect().bottomLeft()))
