"""What the tactics suggest for an NPC, beside the title of its attack card."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal

from gurps_desk.core.pausable import Pausable
from gurps_desk.core.text import lower_first
from gurps_desk.model.campaign import Campaign
from gurps_desk.play.commands import turns
from gurps_desk.play.state.attacks.strike import Strike
from gurps_desk.qt.combat.heading_button import HeadingButton
from gurps_desk.qt.widgets.actions import native_keys
from gurps_desk.qt.widgets.icons import icon
from gurps_desk.qt.widgets.labels import escape_mnemonic, plain_tooltip
from gurps_desk.qt.widgets.time_slicer import TimeSlicer

if TYPE_CHECKING:
    from gurps_desk.play.simulation.tactics.plan import Plan

KEYS = "Alt+G"
_PAUSE_MS = 100
_LEAST_LETTERS = 46


class SuggestionButton(HeadingButton):
    """Suggests a plan. It is worked out between events if it is to fill the card, and otherwise on request."""

    found = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.plan: Plan | None = None
        self.fills_card = False
        """Whether the plan will replace the card's default declaration."""
        self._turn: tuple[Campaign, str] | None = None
        self._slicer = TimeSlicer(self, slice_ms=0)

    @property
    def pending(self) -> bool:
        """Whether a plan that will fill the card is still being worked out."""
        return self.fills_card and not self.plan

    def offer(self, campaign: Campaign, who: str, *, may_fill: bool, keep_plan: bool) -> None:
        if campaign.character(who).role != "npc" or campaign.player_file:
            self.forget()
            return
        self._turn = campaign, who
        if keep_plan:
            return
        self._slicer.stop()
        self.plan, self.fills_card = None, may_fill and turns.is_undeclared(campaign, who)
        if self.fills_card:
            self._slicer.start(self._find_plan(campaign, who), _PAUSE_MS)
        self._show_text(f"Suggest  ({native_keys(KEYS)})")
        self.setToolTip("Fill in the card with what this combatant’s tactics would do")

    def finish(self, *, wanted: bool = False) -> None:
        """Finish the plan now if it is `wanted` or will fill the card, so a key's effect never depends on timing."""
        if wanted and self._turn and not (self.plan or self._slicer.busy):
            self._slicer.start(self._find_plan(*self._turn))
        self._slicer.finish(lambda: wanted or self.fills_card)

    def stop_planning(self) -> None:
        """Stop working out the plan, because the GM has edited the card."""
        self.fills_card = False
        self._slicer.stop()

    def forget(self) -> None:
        self.stop_planning()
        self.plan = self._turn = None
        self.hide()

    def decline(self, words: str) -> None:
        self.plan, self.fills_card = None, False
        self._show_text(words)

    def show_plan(self, *, followed: bool) -> None:
        """Describe the plan on the button. If the card already shows it (`followed`), give only its reason."""
        if not (plan := self.plan):
            return
        attack = plan.strike if plan.strike and plan.strike.attacks and not followed else None
        words = _attack_text(attack) if attack else lower_first(plan.reason)
        card = self.parentWidget()
        room = max(self.fontMetrics().averageCharWidth() * _LEAST_LETTERS, card.width() // 2 if card else 0)
        words = escape_mnemonic(self.fontMetrics().elidedText(words, Qt.TextElideMode.ElideMiddle, room))
        self._show_text(
            f"As suggested: {words}" if followed else f"Suggested: {words}  ({native_keys(KEYS)})", done=followed
        )

    def _show_text(self, words: str, *, done: bool = False) -> None:
        if words != self.text():
            self.setText(words)
            self.setIcon(icon("check", "good") if done else icon("bolt", "accent"))
        self.show()

    def _find_plan(self, campaign: Campaign, who: str) -> Pausable[None]:
        # Imported here, so that the window opens without the simulator.
        from gurps_desk.play.simulation.tactics.styles import STYLES
        from gurps_desk.play.simulation.tactics.suggestion import suggest

        self.plan = yield from suggest(campaign, who)
        style = STYLES[campaign.character(who).tactics]
        self.setToolTip(plain_tooltip(f"{style.name} tactics. {style.summary}\nC in the turn order changes them."))
        self.found.emit()


def _attack_text(strike: Strike) -> str:
    """`Axe (swung) at Livia, neck`."""
    target = f" at {strike.foe.character.name}" if strike.foe else ""
    return strike.title + target + (f", {strike.hit_location.name.lower()}" if strike.hit_location else "")
