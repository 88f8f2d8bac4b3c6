"""The GM's conditions and countdowns."""

from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from gurps_desk.core.errors import DeskError
from gurps_desk.core.numbers import signed
from gurps_desk.core.text import counted, lower_first, normalize
from gurps_desk.core.units import duration_text
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.effect import ConditionKind
from gurps_desk.model.state import RollGroup
from gurps_desk.play.base.lookups import combatant_in
from gurps_desk.play.commands import rulings
from gurps_desk.play.state.turn_order import rounds_for
from gurps_desk.qt.combat.tools.character_checklist import CharacterChecklist
from gurps_desk.qt.combat.tools.field_parsers import parse_count, parse_optional_time_span
from gurps_desk.qt.combat.tools.tool_dialog import ToolDialog, living_names
from gurps_desk.qt.desk import Desk

_ROLLS: dict[RollGroup, str] = {
    "attacks": "&Attacks",
    "sight": "&Sight",
    "defenses": "&Defenses",
    "skills": "S&kills and spells",
    "other": "&Other rolls, such as HT",
}


class ConditionTool(ToolDialog):
    def __init__(self, parent: QWidget, desk: Desk, chosen: list[str]) -> None:
        super().__init__(parent, desk, "Condition", "Pick one of the rules’ conditions, or type your own.", "Apply")
        self._kinds: dict[str, ConditionKind] = {}
        self.name = self.suggestion_field("&Condition", "Stunned, or Sand in the eyes")
        self.lasts = self.parsed_field("&Lasts", parse_optional_time_span, "30 s, 10 min; empty for no set time")
        self.bonus = self.modifier_field(placeholder="-5 for darkness")
        self.rolls = {group: QCheckBox(words) for group, words in _ROLLS.items()}
        ticks = QGridLayout()
        ticks.setVerticalSpacing(self.form.verticalSpacing())
        for place, (group, box) in enumerate(self.rolls.items()):
            box.setChecked(group in rulings.USUAL_ROLLS)
            box.toggled.connect(self.refresh)
            ticks.addWidget(box, *divmod(place, 3), 1, 2 if place == len(self.rolls) - 1 else 1)
        self.form.addRow("It applies to", ticks)
        self.level = self.parsed_field("Le&vel", _parse_level, "1")
        self.who = CharacterChecklist(desk.campaign, "Who has it")
        self.add_row("&Who", self.who)
        self.who.changed.connect(self._list_conditions)
        self.who.choose(chosen)
        self.name.setFocus()

    def refresh(self) -> None:
        kind = self._kinds.get(normalize(self.name.text()))
        self.level.setEnabled(bool(kind and kind.has_levels))
        for box in self.rolls.values():
            box.setEnabled(bool(self.bonus.edit.text().strip()))
        super().refresh()

    def describe_effect(self) -> str:
        if not self.name.text():
            return ""
        kind, seconds, bonus = self._kinds.get(normalize(self.name.text())), self.lasts.read(), self.bonus.read()
        rolls = ", ".join(lower_first(_ROLLS[group].replace("&", "")) for group in self._groups())
        parts = (
            f"{kind.name}, with its effects under the rules" if kind else "A condition of your own",
            f"for {duration_text(seconds)}" if seconds else "" if kind else "until you end it",
            f"{signed(bonus)} to {rolls or 'nothing'}" if bonus else "",
        )
        return ", ".join(filter(None, parts)) + "."

    def check(self) -> None:
        if not self.name.text():
            raise self.name.error("Pick a condition, or type a name for it.")
        self._duration_bonus_level()
        self.who.require_chosen()

    def change(self, campaign: Campaign) -> Campaign:
        changed = campaign
        for who in self.who.require_chosen():
            changed = rulings.add_condition(
                changed, who, self.name.text(), *self._duration_bonus_level(), self._groups()
            )
        if changed.characters == campaign.characters:
            raise DeskError("That condition is already in force. End it first to start it afresh.")
        return changed

    def _groups(self) -> tuple[RollGroup, ...]:
        return tuple(group for group, box in self.rolls.items() if box.isChecked())

    def _duration_bonus_level(self) -> tuple[int | None, int, int]:
        return self.lasts.read() or None, self.bonus.read(), self.level.read() if self.level.isEnabled() else 1

    def _list_conditions(self) -> None:
        sheets = self.who.sheets()
        self._kinds = {normalize(kind.name): kind for sheet in sheets for kind in sheet.rules.conditions.values()}
        self.name.box.suggest(sorted(kind.name for kind in self._kinds.values()))
        self.refresh()


class CountdownTool(ToolDialog):
    def __init__(self, parent: QWidget, desk: Desk, chosen: list[str]) -> None:
        intro = "Give a time on the game clock, or the book’s number of turns."
        super().__init__(parent, desk, "Countdown", intro, "Start")
        names = living_names(desk.campaign)
        self.label = self.parsed_field("&For", _parse_label, "The torch burns out")
        self.time = self.parsed_field("&Time", parse_optional_time_span, "30 s, 10 min, 2 h")
        self.turns = self.parsed_field("Or t&urns", parse_count, "For a long action in a fight, as the book gives them")
        self.who = self.choice_field("&Whose", {"": "Nobody’s", **names}, next(iter(chosen), ""))
        self.label.setFocus()

    def describe_effect(self) -> str:
        campaign, (seconds, turns) = self.desk.campaign, self._length()
        if turns and combatant_in(campaign, self.who.key):
            return f"It runs out after {counted(rounds_for(campaign, turns), 'turn')} of {self.who.currentText()}’s."
        return f"It runs out in {duration_text(seconds or turns)}."

    def check(self) -> None:
        self.label.read()
        self._length()

    def change(self, campaign: Campaign) -> Campaign:
        return rulings.add_countdown(campaign, self.label.read(), self.who.key, *self._length())

    def _length(self) -> tuple[int, int]:
        seconds, turns = self.time.read(), self.turns.read()
        if bool(seconds) == bool(turns):
            reason = "Give a time or a number of turns" + (", not both." if turns else ".")
            raise self.time.error(reason)
        return seconds, turns


def _parse_label(text: str) -> str:
    if not text.strip():
        raise DeskError("Say what is counting down.")
    return text.strip()


def _parse_level(text: str) -> int:
    if not (level := parse_count(text.strip() or "1")):
        raise DeskError("A level is 1 or more.")
    return level
