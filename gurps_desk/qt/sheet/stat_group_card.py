"""The cards of stats, built from whatever the rules in force define."""

import re
import textwrap
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget

from gurps_desk.core.numbers import parse_number, parse_whole
from gurps_desk.core.working import Worked
from gurps_desk.document.sheet_edits.point_edits import set_score
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.effect import Stat
from gurps_desk.play.commands.healing import set_pool
from gurps_desk.play.views.health import health_band
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.sheet.card import SheetCard
from gurps_desk.qt.sheet.score_field import ScoreField
from gurps_desk.qt.widgets.labels import plain_label, plain_tooltip
from gurps_desk.qt.widgets.table_model import RIGHT
from gurps_desk.qt.widgets.theme import Tone, styled
from gurps_desk.qt.widgets.worked_label import WorkedLabel
from gurps_desk.rules.derived.sheet import Sheet

_NAME, _CURRENT, _OF, _SCORE, _COST, _FURTHER = range(6)
_LONGEST_LINE = 16
"""In characters. Longer text wraps, so that a GM's own labels are not cut off and do not widen the card."""


class StatGroup(NamedTuple):
    stats: list[Stat]
    columns: dict[str, dict[str, Stat]]
    """Extra columns of stats, by heading and then by the id of the stat in whose row each goes."""


class StatGroupCard(SheetCard):
    def __init__(self, desk: Desk, heading: str, panel: StatGroup) -> None:
        super().__init__(desk)
        self.fields: dict[str, QWidget] = {}
        self.grid.addWidget(plain_label(_wrapped(heading), "strong", "muted"), 0, _NAME, 1, _FURTHER)
        for column, title in enumerate(panel.columns, _FURTHER):
            caption = plain_label(_wrapped(title), "caption")
            caption.setContentsMargins(4, 0, 0, 0)
            self.grid.addWidget(caption, 0, column, RIGHT)
        for row, stat in enumerate(panel.stats, 1):
            self._add_stat(row, stat)
            if stat.shown_as and stat.cost is not None:
                words = self.number(stat.name, partial(Sheet.stat, stat_id=stat.id), partial(_words, stat), stop=False)
                words.setText(_sample(stat))
                self.grid.addWidget(words, row, _FURTHER + len(panel.columns), RIGHT)
            for column, further in enumerate(panel.columns.values(), _FURTHER):
                if stat.id in further:
                    self.grid.addWidget(self._score(further[stat.id]), row, column, RIGHT)

    def _add_stat(self, row: int, stat: Stat) -> None:
        name = self._name(stat)
        self.grid.addWidget(name, row, _NAME, 1, 1 if stat.kind == "pool" else _SCORE)
        if stat.kind == "pool":
            self.grid.addWidget(self._current(stat), row, _CURRENT, RIGHT)
            self.grid.addWidget(plain_label("of", tone="muted"), row, _OF)
            self.follow(lambda sheet: styled(name, tone=_pool_tone(sheet, stat) or ("accent" if stat.rolls_as else "")))
        if stat.shown_as and stat.cost is None:
            self.grid.addWidget(self._score(stat), row, _SCORE, 1, 2, RIGHT)
        else:
            self.grid.addWidget(self._score(stat), row, _SCORE, RIGHT)
        if stat.cost is not None:
            self.grid.addWidget(self._cost(stat), row, _COST, RIGHT)

    def _name(self, stat: Stat) -> QLabel:
        if not stat.rolls_as:
            return self.caption(_wrapped(stat.name))
        name = self.roller(stat.name, "stat", lambda _: stat.id)
        name.setText(_wrapped(stat.name))
        name.setIndent(0)
        name.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        name.setToolTip(plain_tooltip(f"Click to roll {stat.name}, or R in its field."))
        return name

    def _score(self, stat: Stat) -> QWidget:
        """An editable field if the stat can be bought, and otherwise a label."""
        self.fields[stat.id] = self._figure(stat) if stat.cost is None else self._field(stat)
        self.stops.append(self.fields[stat.id])
        return self.fields[stat.id]

    def _field(self, stat: Stat) -> ScoreField:
        def enter(campaign: Campaign, owner: str, text: str) -> Campaign:
            return set_score(campaign, owner, stat.id, parse_number(text))

        field = ScoreField(self.desk, stat.name, stat, enter)
        self.follow(lambda sheet: field.show_worked(sheet.stat(stat.id)))
        return field

    def _figure(self, stat: Stat) -> WorkedLabel:
        label = self.roller(stat.name, "stat", lambda _: stat.id) if stat.rolls_as else WorkedLabel(self.desk)
        label.setAlignment(RIGHT)
        label.setIndent(4)
        label.setText(_sample(stat))
        self.follow(lambda sheet: label.show_worked(stat.name, sheet.stat(stat.id), _words(stat, sheet)))
        return label

    def _cost(self, stat: Stat) -> WorkedLabel:
        """The stat's cost. It keeps its space where points are not counted, so that all characters' cards match."""
        cost = self.number(
            f"Cost of {stat.name}",
            lambda sheet: sheet.stat_cost(stat.id),
            lambda sheet: f"[{sheet.stat_cost(stat.id)}]",
            "caption",
            stop=False,
        )
        self.follow(lambda sheet: cost.setVisible(sheet.build.counts_points))
        self.grid.setColumnMinimumWidth(_COST, cost.fontMetrics().horizontalAdvance("[000]") + 4)
        return cost

    def _current(self, stat: Stat) -> ScoreField:
        def enter(campaign: Campaign, owner: str, text: str) -> Campaign:
            return set_pool(campaign, owner, stat.id, parse_whole(text))

        def now(sheet: Sheet) -> Worked:
            spent = sheet.state.spent.get(stat.id, 0)
            if stat.counts_up:
                return Worked.of(spent, "so far")
            return sheet.stat(stat.id).summary("when full").plus(-spent, "lost")

        field = self.fields[f"current.{stat.id}"] = ScoreField(
            self.desk, f"Current {stat.name}", stat, enter, at_once=False
        )
        self.follow(lambda sheet: field.show_worked(now(sheet)))
        self.stops.append(field)
        return field


def _wrapped(text: str) -> str:
    return text if len(text) <= _LONGEST_LINE else textwrap.fill(text, _LONGEST_LINE)


def _sample(stat: Stat) -> str:
    """Placeholder text of typical width, for measuring the card before it shows a character."""
    return _wrapped(re.sub(r"\{.*?\}", "00", stat.shown_as or "00"))


def _words(stat: Stat, sheet: Sheet) -> str:
    return _wrapped(sheet.stat_text(stat.id))


def _pool_tone(sheet: Sheet, pool: Stat) -> Tone:
    """The warning colour for a pool that is more than two-thirds spent."""
    spent, most = sheet.state.spent.get(pool.id, 0), sheet.score(pool.id)
    if spent <= 0 or (most > 0 and health_band(float((most - spent) / most)) != "bad"):
        return ""
    return "bad" if spent >= most else "warn"


def merge_into_columns(panels: dict[str, list[Stat]]) -> dict[str, StatGroup]:
    """Turn a group whose stats pair up with another group's into a column of that group, as Notice is of Senses."""
    homes = {stat.id: heading for heading, stats in panels.items() for stat in stats}
    found = {heading: StatGroup(stats, {}) for heading, stats in panels.items()}
    for heading, stats in panels.items():
        column = {stat.id.partition("_")[2]: stat for stat in stats}
        home, *elsewhere = {homes.get(member, heading) for member in column}
        if len(column) == len(stats) > 1 and home != heading and not elsewhere and home in found:
            found[home].columns[heading] = column
            del found[heading]
    return found
