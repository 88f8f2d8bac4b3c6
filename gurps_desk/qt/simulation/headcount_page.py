"""The simulator's page that varies the number of one foe, to find how many the party can beat."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QSpinBox

from gurps_desk.model.fight import MOST_COPIES
from gurps_desk.play.simulation.estimates import Estimate
from gurps_desk.play.simulation.headcount import Headcount, kinds_of_foe, usual_counts
from gurps_desk.play.simulation.scenario import Scenario
from gurps_desk.play.simulation.sentences import headcount_sentence
from gurps_desk.play.simulation.summary import Summary
from gurps_desk.qt.simulation.estimate_table import EstimateTable, bar_column
from gurps_desk.qt.simulation.figures import chance_bar, reading_of, series_of
from gurps_desk.qt.simulation.question_page import QuestionPage
from gurps_desk.qt.widgets.choice_boxes import ChoiceBox
from gurps_desk.qt.widgets.fields import Captioned
from gurps_desk.qt.widgets.labels import plain_label
from gurps_desk.qt.widgets.layouts import column_of, row_of
from gurps_desk.qt.widgets.plot import Chart, Plot, Series
from gurps_desk.qt.widgets.table_model import Column

_Row = tuple[int, Summary]
_MEASURES: dict[Series, Callable[[Summary], Estimate]] = {
    Series("Victory", (), "good"): Summary.chance_to_win,
    Series("Someone falls", (), "warn", "dashed"): lambda summary: summary.chance_of_a_casualty,
    Series("Someone dies", (), "bad", "dotted"): lambda summary: summary.chance_of_a_death,
}


class HeadcountPage(QuestionPage):
    title = "How many can they take?"
    fights = 200

    def __init__(self) -> None:
        super().__init__()
        self._most_chosen = False
        self.foe, self.most = ChoiceBox("The foe whose number is varied"), QSpinBox(minimum=2, maximum=MOST_COPIES)
        self.foe.setMinimumContentsLength(24)
        self.most.setKeyboardTracking(False)
        self.most.setAccessibleName("The most to try")
        self.plot, self.reading = Plot("Risk by the number of foes"), plain_label(wrap=True)
        columns = [Column[_Row]("Foes", lambda row: str(row[0]), numeric=True), *map(_column, _MEASURES)]
        self.table = EstimateTable("Risk by the number of foes, as figures", columns, lambda row: row[0])
        self.column.insertLayout(0, row_of(Captioned("Fo&e", self.foe), Captioned("&Up to", self.most), None))
        beside = column_of(self.table, (self.notes, 1), spacing=8)
        row_of((column_of((self.plot, 1), self.reading), 3), (beside, 2), on=self.results, margins=0, spacing=8)
        self.plot.read.connect(self.reading.setText)
        self.foe.activated.connect(self.start_soon)
        self.most.valueChanged.connect(self._choose_most)

    def begin(self, scenario: Scenario) -> None:
        kinds = kinds_of_foe(scenario)
        self.foe.offer({kind: name for kind, (name, _) in kinds.items()})
        present = kinds[self.foe.key][1]
        counts = usual_counts(present, self.most.value() if self._most_chosen else 0)
        with QSignalBlocker(self.most):
            self.most.setValue(counts[-1])
        self.headcount = Headcount(scenario, self.foe.key, counts)
        self.summaries = {f"Against {n}": each for n, each in self.headcount.summaries.items()}
        self.plot.place, self.featured = present, f"Against {present}"
        self.run.begin(self.headcount.scenarios, self.headcount.add, self.fights)

    def sentence(self) -> str:
        return headcount_sentence(self.headcount)

    def explanation(self) -> str:
        return (
            "To take them is to win 9 times in 10. Any other foes stay as they are. "
            "The bands show where the true figure lies, 19 times in 20."
        )

    def show_results(self) -> None:
        summaries, name = self.headcount.summaries, self.headcount.name
        chances = {look.name: partial(_chance, summaries, measure) for look, measure in _MEASURES.items()}
        series = [
            series_of(look.name, [measure(each) for each in summaries.values()])._replace(
                tone=look.tone, look=look.look
            )
            for look, measure in _MEASURES.items()
        ]
        reading = partial(reading_of, f"{{}} × {name}", chances)
        chart = Chart(self.plot.accessibleName(), f"How many of {name}", list(summaries), series, reading, True, 1)
        self.plot.show_chart(chart if self.run.played else None)
        self.table.show_rows(list(summaries.items()))
        self.table.setFixedHeight(self.table.height_of_rows())

    def _choose_most(self) -> None:
        self._most_chosen = True
        self.start_soon()


def _chance(summaries: dict[int, Summary], measure: Callable[[Summary], Estimate], count: int) -> Estimate:
    return measure(summaries[count])


def _column(look: Series) -> Column[_Row]:
    return bar_column(look.name, lambda row: chance_bar(_MEASURES[look](row[1]), row[1].fights, look.tone))
