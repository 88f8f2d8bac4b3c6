"""Healing by points or dice, as from a potion, and setting a pool's current value."""

from PySide6.QtWidgets import QWidget

from gurps_desk.core.dice import Dice, parse_dice
from gurps_desk.core.errors import DeskError
from gurps_desk.core.numbers import number_text, parse_whole
from gurps_desk.model.campaign import Campaign
from gurps_desk.play.base.lookups import sheet_in
from gurps_desk.play.commands import healing
from gurps_desk.play.state.pools import healing_multiplier
from gurps_desk.qt.combat.tools.character_checklist import CharacterChecklist
from gurps_desk.qt.combat.tools.tool_dialog import MOST_LINES, ToolDialog, first_lines
from gurps_desk.qt.desk import Desk

_MOST_POINTS = 99_999


class HealTool(ToolDialog):
    def __init__(self, parent: QWidget, desk: Desk, chosen: list[str], *, setting: bool = False) -> None:
        super().__init__(parent, desk, "Heal", "Give back HP or other points, or say how many there are now.", "Apply")
        self.points = self.parsed_field("&Recovers", _parse_points_or_dice, "3, 1d+1, or -2 for a loss")
        self.level = self.parsed_field("Or &set to", _parse_points, "")
        self.pool = self.choice_field("&Of", {})
        self.who = CharacterChecklist(desk.campaign, "Who is healed")
        self.add_row("&Who", self.who)
        self.who.changed.connect(self._list_pools)
        self.who.choose(chosen)
        (self.level if setting else self.points).setFocus()

    def describe_effect(self) -> str:
        chosen, before = self.who.chosen(), self.desk.campaign
        if isinstance(dice := self._points_and_level()[0], Dice):
            return first_lines([self._dice_line(before, who, dice) for who in chosen[:MOST_LINES]], len(chosen))
        after = self._healed(before, chosen[:MOST_LINES])
        return first_lines([self._line(before, after, who) for who in chosen[:MOST_LINES]], len(chosen))

    def check(self) -> None:
        self._points_and_level()
        self.who.require_chosen()

    def change(self, campaign: Campaign) -> Campaign:
        return self._healed(campaign, self.who.require_chosen())

    def _healed(self, campaign: Campaign, chosen: list[str]) -> Campaign:
        points, level = self._points_and_level()
        if isinstance(points, Dice):
            return healing.restore_by_dice(campaign, chosen, self.pool.key, points)
        for who in chosen:
            if level is None:
                campaign = healing.restore(campaign, who, self.pool.key, points, "by hand")
            else:
                campaign = healing.set_pool(campaign, who, self.pool.key, level)
        return campaign

    def _points_and_level(self) -> tuple[int | Dice, int | None]:
        """The points recovered and the new level (None unless one is set). `+3` in either field recovers 3 points."""
        points, level = self.points.read(), self.level.read()
        if (points is None) == (level is None):
            reason = "Give the points recovered or the new figure" + ("." if points is None else ", not both.")
            raise self.points.error(reason)
        adds = self.level.edit.text().strip().startswith("+")
        return (level or 0, None) if adds else (points or 0, level)

    def _line(self, before: Campaign, after: Campaign, who: str) -> str:
        was, now, pool = sheet_in(before, who), sheet_in(after, who), self.pool.key
        figures = f"{was.current(pool)} → {now.current(pool)} of {now.stat(pool)}"
        return f"{now.character.name}: {figures} {now.rules.name_of(pool)}"

    def _dice_line(self, campaign: Campaign, who: str, dice: Dice) -> str:
        sheet, pool = sheet_in(campaign, who), self.pool.key
        times = healing_multiplier(sheet, pool)
        gain = dice if times == 1 else f"{dice}, ×{number_text(times)} for high HP"
        now = f"{sheet.current(pool)} of {sheet.stat(pool)} {sheet.rules.name_of(pool)}"
        return f"{sheet.character.name}: {now}, and recovers {gain}"

    def _list_pools(self) -> None:
        sheets = self.who.sheets()
        pools = {key: pool.name for sheet in sheets for key, pool in sheet.rules.pools.items() if sheet.score(key)}
        self.pool.offer(pools, self.pool.key)
        self.refresh()


def _parse_points_or_dice(text: str) -> int | Dice | None:
    if "d" not in text.casefold():
        return _parse_points(text)
    if not (dice := parse_dice(text)).count:
        raise DeskError("Give at least one die, such as 1d or 2d+1.")
    return dice


def _parse_points(text: str) -> int | None:
    if not text.strip():
        return None
    if abs(points := parse_whole(text)) > _MOST_POINTS:
        raise DeskError(f"Give at most {_MOST_POINTS:,}.")
    return points
