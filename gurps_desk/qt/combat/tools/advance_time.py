"""Moving the game clock on."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from gurps_desk.core.units import DAY, duration_text
from gurps_desk.model.campaign import Campaign
from gurps_desk.play import engine
from gurps_desk.play.base.lookups import sheet_in
from gurps_desk.play.commands import game_clock
from gurps_desk.play.state import participants
from gurps_desk.play.state.clock_events import upcoming_events
from gurps_desk.qt.apply_in_play import apply_in_play
from gurps_desk.qt.combat.tools.character_checklist import CharacterChecklist
from gurps_desk.qt.combat.tools.field_parsers import parse_time_span
from gurps_desk.qt.combat.tools.tool_dialog import MOST_LINES, ToolDialog, first_lines, quick_picks
from gurps_desk.qt.desk import Desk

_QUICK_PICKS = ("1 min", "10 min", "1 h", "8 h", "1 day", "1 week")


class AdvanceTimeTool(ToolDialog):
    def __init__(self, parent: QWidget, desk: Desk, resting: Sequence[str] = ()) -> None:
        intro = "Rolls that fall due are played in order. The clock stops if a player’s character dies."
        super().__init__(parent, desk, "Advance time", intro, "Advance")
        self.time = self.parsed_field("&By", partial(parse_time_span, assumed="min"), "90 s, 10 min, 3 days")
        self.form.addRow("", quick_picks({text: partial(self._pick, text) for text in _QUICK_PICKS}))
        self.resting = CharacterChecklist(desk.campaign, "Who rests")
        self.add_row("&Who rests", self.resting)
        self.at_once = self.check_box("&Roll all at once, except for those who roll their own dice")
        self.resting.choose(list(resting))
        self.resting.changed.connect(self.refresh)
        self._pick("10 min")
        self.time.setFocus()

    def describe_effect(self) -> str:
        campaign, seconds = self.desk.campaign, self.time.read()
        events = [event for event in upcoming_events(campaign) if event.at <= campaign.clock + seconds]
        lines = [
            f"In {duration_text(max(0, event.at - campaign.clock))}: {event.label}"
            + (f" ({owner.name})" if (owner := campaign.find(event.character)) else "")
            for event in events[:MOST_LINES]
        ]
        idle = " Nobody is ticked to rest, so no wounds heal." if seconds >= DAY and not self.resting.chosen() else ""
        party = (
            sheet_in(campaign, each.id) for each in participants.living_party(campaign) if each.state.spent.get("fp")
        )
        tired = "".join(f"\n{each.character.name} has {each.current('fp')} of {each.stat('fp')} FP." for each in party)
        return f"The clock moves on {duration_text(seconds)}.{idle}{tired}\n{first_lines(lines, len(events))}".strip()

    def change(self, campaign: Campaign) -> Campaign:
        campaign = game_clock.advance(campaign, self.time.read(), self.resting.chosen())
        return engine.roll_the_rest(campaign, self.desk.dice) if self.at_once.isChecked() else campaign

    def _pick(self, text: str) -> None:
        self.time.edit.setText(text)
        self.time.refuse("")
        self.time.edit.selectAll()


def to_next_event(desk: Desk) -> str:
    return apply_in_play(desk, "To next event", game_clock.advance_to_next_event)
