"""The simulator's page that forecasts one fight: who wins, how long it takes, and each combatant's risks."""

from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHeaderView

from gurps_desk.play.simulation.scenario import Scenario
from gurps_desk.play.simulation.sentences import chance_text, side_name, summary_sentence, used_up_text
from gurps_desk.play.simulation.summary import RISKS, Summary
from gurps_desk.play.simulation.tactics.styles import STYLES
from gurps_desk.qt.simulation.estimate_table import Bar, EstimateTable, bar_column
from gurps_desk.qt.simulation.figures import (
    INTERVALS_NOTE,
    CombatantRow,
    chance_bar,
    injury_column,
    length_chart,
    risk_column,
)
from gurps_desk.qt.simulation.question_page import QuestionPage
from gurps_desk.qt.widgets.layouts import column_of, row_of
from gurps_desk.qt.widgets.plot import Plot
from gurps_desk.qt.widgets.table_model import Column


class _Result(NamedTuple):
    key: object
    name: str
    bar: Bar


class ForecastPage(QuestionPage):
    title = "How will this go?"
    pointed_at = Signal(str)
    """The id of the combatant whose row is chosen."""

    def __init__(self) -> None:
        super().__init__()
        results: list[Column[_Result]] = [
            Column("Result", lambda row: row.name),
            bar_column("Chance", lambda row: row.bar),
        ]
        self.outcomes = EstimateTable("Chance of each result", results, lambda row: row.key)
        self.lengths = Plot("Length of the fight", tips=True)
        self._columns: list[Column[CombatantRow]] = [
            Column("Combatant", lambda row: row.name, tooltip=lambda row: row.name),
            Column("Side", lambda row: row.summary.scenario.sides[row.figures.member.side], tone=lambda _: "muted"),
            Column("Tactics", lambda row: row.note, tone=lambda _: "muted"),
            *map(risk_column, RISKS),
            injury_column(),
            Column("Uses up", _used_up, tooltip=lambda row: _used_up(row) and f"On average: {_used_up(row)}"),
        ]
        self.combatants = EstimateTable("Each combatant’s chances", self._columns, lambda row: row.figures.member.id)
        self.outcomes.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        for part in (self.outcomes, self.lengths):
            part.setFixedHeight(self.fontMetrics().height() * 12)
        self.notes.setMinimumHeight(self.fontMetrics().height() * 5)
        above = row_of((self.outcomes, 1), (self.lengths, 1), spacing=8)
        column_of(above, (self.combatants, 10), (self.notes, 1), on=self.results, margins=0, spacing=8)
        self.combatants.selectionModel().currentRowChanged.connect(self._point)

    @property
    def summary(self) -> Summary:
        return self.summaries[""]

    def begin(self, scenario: Scenario) -> None:
        self.summaries = {"": Summary(scenario)}
        self.run.begin([scenario], self.summary.add, self.fights)

    def sentence(self) -> str:
        return summary_sentence(self.summary)

    def explanation(self) -> str:
        won, rounds = chance_text(self.summary.chance_to_win()), self.summary.median_rounds
        return f"Chance to win: {won}. Half of the fights are over by round {rounds}. {INTERVALS_NOTE}"

    def show_results(self) -> None:
        summary = self.summary
        self.outcomes.show_rows(_results(summary))
        chart = length_chart(summary)
        self.lengths.show_chart(
            chart, None if self.lengths.hasFocus() or self.lengths.underMouse() else summary.median_rounds
        )
        members = sorted(summary.members, key=lambda each: each.member.side)
        styles = {each.id: STYLES[each.tactics].name for each in summary.scenario.campaign.characters}
        unneeded = {
            "Fled": not any(each.counts["fled"] for each in members),
            "Uses up": not any(each.used_up for each in members),
        }
        for place, column in enumerate(self._columns):
            self.combatants.setColumnHidden(place, unneeded.get(column.title, False))
        self.combatants.show_rows(
            [CombatantRow(each, summary, each.member.name, styles[each.member.id]) for each in members]
        )
        self.combatants.setMaximumHeight(self.combatants.height_of_rows())

    def _point(self) -> None:
        if self.combatants.hasFocus() and (row := self.combatants.current()):
            self.pointed_at.emit(row.figures.member.id)


def _used_up(row: CombatantRow) -> str:
    return used_up_text(row.figures.used_up)


def _results(summary: Summary) -> list[_Result]:
    scenario, fights = summary.scenario, summary.fights
    own = side_name(scenario, 0)
    who = own if sum(not each.side for each in scenario.members) == 1 else f"One of {own}"
    wins = [
        _Result(
            side,
            f"Won by {name}",
            chance_bar(summary.chance_to_win(side), fights, "muted" if side else "good"),
        )
        for side, name in enumerate((own, *scenario.sides[1:]))
    ]
    return [
        *wins,
        _Result("draw", "A draw", chance_bar(summary.chance_to_win(None), fights, "muted")),
        _Result("loss", f"{who} falls", chance_bar(summary.chance_of_a_casualty, fights, "warn")),
        _Result("death", f"{who} dies", chance_bar(summary.chance_of_a_death, fights, "bad")),
    ]
