"""Calling for a roll or a Quick Contest."""

from contextlib import suppress

from PySide6.QtWidgets import QWidget

from gurps_desk.core.dice import Dice, parse_dice
from gurps_desk.core.errors import DeskError
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.task import Attempt, MakeRolls, RollDice
from gurps_desk.play.base import odds
from gurps_desk.play.commands import group_rolls
from gurps_desk.play.commands.group_rolls import RollRequest
from gurps_desk.play.state import participants
from gurps_desk.qt.combat.tools.character_checklist import CharacterChecklist
from gurps_desk.qt.combat.tools.tool_dialog import MOST_LINES, ToolDialog, first_lines, living_names
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.widgets.fields import SuggestionField

_SECRET = "&Secret: roll at once, for the GM’s eyes"


class RollTool(ToolDialog):
    def __init__(self, parent: QWidget, desk: Desk, chosen: list[str], *, secret: bool = False) -> None:
        intro = "The first letters of a skill, stat or sense are enough. Dice such as 2d+1 work too."
        super().__init__(parent, desk, "Secret roll" if secret else "Roll", intro, "Roll")
        self.what = self.suggestion_field("&Roll", "Hearing, Stealth, Fright Check, 2d+1")
        self.bonus = self.modifier_field()
        self.who = CharacterChecklist(desk.campaign, "Who rolls")
        self.add_row("&Who", self.who)
        self.secret = self.check_box(_SECRET)
        self.secret.setChecked(secret)
        self.who.changed.connect(self._list_rolls)
        self.who.choose(chosen or participants.party(desk.campaign))
        if secret:
            self.what.box.setCurrentIndex(0)
        if line := self.what.box.lineEdit():
            line.selectAll()
        self.what.setFocus()

    def describe_effect(self) -> str:
        campaign = self.desk.campaign
        if dice := self._dice():
            return f"{dice} gives {dice.lowest} to {dice.highest}."
        call = self._request()
        lines = [_odds_line(campaign, call.name, attempt) for attempt in call.attempts[:MOST_LINES]]
        return f"{first_lines(lines, len(call.attempts))}\n{group_rolls.left_out_text(call)}".strip()

    def check(self) -> None:
        if not self._dice():
            self._request()

    def change(self, campaign: Campaign) -> Campaign:
        secret_dice = self.desk.dice if self.secret.isChecked() else None
        if dice := self._dice():
            task = RollDice(task="dice", dice=str(dice), characters=tuple(self.who.chosen()))
            return group_rolls.start(campaign, task, secret_dice)
        return group_rolls.ask(campaign, self._request(), secret_dice)

    def _list_rolls(self) -> None:
        self.what.box.suggest(group_rolls.roll_names(self.desk.campaign, self.who.chosen()))
        self.refresh()

    def _dice(self) -> Dice | None:
        text, dice = self.what.text(), Dice()
        if not any(letter.isdigit() for letter in text[:2]):
            return None
        with suppress(DeskError):
            dice = parse_dice(text)
        if not dice.count:
            raise self.what.error(f"“{text[:40]}” is not dice, such as 3d or 2d+1.")
        return dice.plus(self.bonus.read())

    def _request(self) -> RollRequest:
        return _read_request(self.desk.campaign, self.who.require_chosen(), self.what, self.bonus.read())


class _Contestant:
    """One contestant's fields."""

    def __init__(self, tool: ToolDialog, captions: tuple[str, str, str], character_id: str, placeholder: str) -> None:
        self._campaign = tool.desk.campaign
        names = living_names(self._campaign)
        self.who = tool.choice_field(captions[0], names, character_id)
        self.what = tool.suggestion_field(captions[1], placeholder)
        self.bonus = tool.modifier_field(captions[2])
        self.who.currentIndexChanged.connect(lambda: self._list_rolls())
        self._list_rolls()

    def call(self, otherwise: str = "") -> RollRequest:
        if not self.who.count():
            raise self.what.error("There are no characters yet.")
        return _read_request(self._campaign, [self.who.key], self.what, self.bonus.read(), otherwise)

    def _list_rolls(self) -> None:
        self.what.box.suggest(group_rolls.roll_names(self._campaign, [self.who.key] if self.who.count() else []))


class ContestTool(ToolDialog):
    def __init__(self, parent: QWidget, desk: Desk, chosen: list[str]) -> None:
        super().__init__(parent, desk, "Quick Contest", "Each rolls once, and the better margin wins.", "Roll")
        campaign = desk.campaign
        living = [each.id for each in participants.living_characters(campaign)]
        first = next((who for who in (*chosen, *living) if who in living), "")
        foe = campaign.character(first).state.declaration.target if first else ""
        second = next((who for who in (*chosen, foe, *living) if who in living and who != first), "")
        self.first = _Contestant(self, ("&Who", "&Rolls", "&Modifier"), first, "ST, Stealth, Fast-Talk")
        self.second = _Contestant(self, ("&Against", "T&heir roll", "Their m&odifier"), second, "The same")
        self.secret = self.check_box(_SECRET)
        (self.first.what if chosen else self.first.who).setFocus()

    def describe_effect(self) -> str:
        return "\n".join(_odds_line(self.desk.campaign, call.name, call.attempts[0]) for call in self._requests())

    def check(self) -> None:
        self._requests()

    def change(self, campaign: Campaign) -> Campaign:
        ours, theirs = (call.attempts[0] for call in self._requests())
        if ours.character == theirs.character:
            raise DeskError("A contest takes two different characters.")
        secret_dice = self.desk.dice if self.secret.isChecked() else None
        return group_rolls.start(campaign, MakeRolls(task="contest", attempts=(ours, theirs)), secret_dice)

    def _requests(self) -> tuple[RollRequest, RollRequest]:
        first = self.first.call()
        return first, self.second.call(first.name)


def _read_request(
    campaign: Campaign, who: list[str], field: SuggestionField, modifier: int, otherwise: str = ""
) -> RollRequest:
    try:
        return group_rolls.roll_request(campaign, who, field.text() or otherwise, modifier)
    except DeskError as error:
        raise field.error(str(error)) from error


def _odds_line(campaign: Campaign, name: str, attempt: Attempt) -> str:
    target = group_rolls.target_of(campaign, attempt).whole
    return f"{campaign.character(attempt.character).name}: {name} {target} ({odds.percent(odds.chance(target))})"
