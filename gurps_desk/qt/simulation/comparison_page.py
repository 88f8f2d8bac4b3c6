"""What does this rule do? The same fights under two sets of rules."""

from functools import partial

from gurps_desk.document.fights_to_simulate import RuleToCompare, rulebook_choices
from gurps_desk.play.simulation.comparison import Difference, RulesComparison
from gurps_desk.play.simulation.estimates import Estimate
from gurps_desk.play.simulation.scenario import Scenario, under_rules
from gurps_desk.play.simulation.sentences import change_text, comparison_sentence, figure_text, side_name
from gurps_desk.qt.simulation.estimate_table import Bar, EstimateTable, bar_column
from gurps_desk.qt.simulation.figures import INTERVALS_NOTE, CombatantRow, lengths_compared, risk_column
from gurps_desk.qt.simulation.question_page import QuestionPage
from gurps_desk.qt.widgets.choice_boxes import ChoiceBox
from gurps_desk.qt.widgets.fields import Captioned
from gurps_desk.qt.widgets.icons import icon
from gurps_desk.qt.widgets.labels import plain_label
from gurps_desk.qt.widgets.layouts import column_of, row_of
from gurps_desk.qt.widgets.plot import Plot
from gurps_desk.qt.widgets.table_model import Column
from gurps_desk.qt.widgets.theme import styled


class ComparisonPage(QuestionPage):
    title = "What would other rules do?"
    fights = 500

    def __init__(self, asked: RuleToCompare | None = None) -> None:
        super().__init__()
        self._asked = asked
        styled(self.headline, "big-number")
        self.before, self.after = ChoiceBox("The rules to start from"), ChoiceBox("The rules to compare with them")
        for box in (self.before, self.after):
            box.setMinimumContentsLength(28)
            box.activated.connect(self.start_soon)
        self.table = EstimateTable("Differences", self._columns(), lambda row: row.key, "+100.0 rounds")
        names: list[Column[CombatantRow]] = [
            Column("Combatant", lambda row: row.name),
            Column("Rules", lambda row: row.note, tone=lambda _: "muted"),
        ]
        risks = [risk_column(risk) for risk in ("knocked_out", "killed")]
        self.combatants = EstimateTable(
            "Each combatant’s chances", [*names, *risks], lambda row: (row.figures.member.id, row.note)
        )
        self.lengths = Plot("Length of the fight", tips=True)
        choices = row_of(Captioned("F&rom", self.before), Captioned("Ch&ange to", self.after), None)
        if asked:
            choices.insertWidget(0, Captioned("The rule", plain_label(asked.rule.name or "Unnamed", "heading"), 4))
            choices.insertSpacing(1, 18)
        self.column.insertLayout(0, choices)
        below = row_of((self.combatants, 5), (self.lengths, 4), (self.notes, 3), spacing=8)
        column_of(self.table, (below, 1), on=self.results, margins=0, spacing=8)

    def begin(self, scenario: Scenario) -> None:
        books = rulebook_choices(scenario.campaign.rulebook, self._asked)
        for box, first in zip((self.before, self.after), books, strict=False):
            box.offer({name: name for name in books}, box.key or first)
        if self.before.key == self.after.key:
            self.refuse("Choose two different sets of rules.")
            return
        self.comparison = RulesComparison(*(under_rules(scenario, books[box.key]) for box in (self.before, self.after)))
        self.summaries = {self.before.key: self.comparison.before, self.after.key: self.comparison.after}
        self.featured = self.after.key
        self.table.show_columns(self._columns())
        self.run.begin(self.comparison.scenarios, self.comparison.add, self.fights)

    def sentence(self) -> str:
        return comparison_sentence(self.comparison)

    def explanation(self) -> str:
        side = side_name(self.comparison.before.scenario, 0)
        return (
            f"The same fights on the same dice, with the figures of {side}. {INTERVALS_NOTE} "
            "A change is within the noise if its line crosses zero."
        )

    def show_results(self) -> None:
        before = self.comparison.before
        self.table.show_rows(self.comparison.differences)
        self.table.setFixedHeight(self.table.height_of_rows())
        self.lengths.show_chart(lengths_compared(self.summaries))
        self.combatants.show_rows(
            [
                CombatantRow(summary.members[place], summary, member.name if summary is before else "", rules)
                for place, member in enumerate(before.scenario.members)
                for rules, summary in self.summaries.items()
                if not member.side
            ]
        )

    def _columns(self) -> list[Column[Difference]]:
        return [
            Column("Figure", lambda row: row.label),
            bar_column(self.before.key, partial(self._figure, after=False)),
            bar_column(self.after.key, partial(self._figure, after=True)),
            bar_column("Change", self._change),
            Column(
                "Verdict",
                self._verdict,
                tone=lambda row: "muted" if row.within_noise else "",
                icon=lambda row: None if row.within_noise else icon("up" if row.change.value > 0 else "down", "accent"),
            ),
        ]

    def _figure(self, row: Difference, *, after: bool) -> Bar:
        value, most = row.after if after else row.before, 1 if row.unit == "chance" else max(row.before, row.after)
        text = figure_text(value, row.unit) if self.run.played else "…"
        return Bar(Estimate(value, value, value), text, text, "accent" if after else "muted", (0, most))

    def _change(self, row: Difference) -> Bar:
        alike = (each.change for each in self.table.listing.rows if each.unit == row.unit)
        reach, words = max(max(-each.low, each.high) for each in alike), change_text(row)
        text = words.partition(" (")[0] if self.run.played else "…"
        return Bar(row.change, text, words, "muted" if row.within_noise else "accent", (-reach, reach))

    def _verdict(self, row: Difference) -> str:
        return "Within the noise" if row.within_noise else "Rises" if row.change.value > 0 else "Falls"
