"""The base of the simulator's three pages: a run, a headline that gives the answer, and notes on what was left out."""

from html import escape

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QTextBrowser, QWidget

from gurps_desk.core.errors import DeskError
from gurps_desk.core.metric import in_chosen_units
from gurps_desk.core.text import counted
from gurps_desk.play.simulation.scenario import Scenario
from gurps_desk.play.simulation.sentences import round_limit_text
from gurps_desk.play.simulation.summary import Summary
from gurps_desk.play.simulation.unused import unused
from gurps_desk.qt.simulation.run import Run
from gurps_desk.qt.widgets.labels import error_label, plain_label, show_or_hide
from gurps_desk.qt.widgets.layouts import column_of

_FEW_FIGHTS = 50
PAUSE_MS = 350
"""The delay between a change to a field and a new run, so that the arrow keys can pass over a choice."""


class QuestionPage(QWidget):
    title = ""
    fights = 1000
    """How many fights of each scenario are played at a time."""

    def __init__(self) -> None:
        super().__init__()
        self.scenario: Scenario | None = None
        self.summaries: dict[str, Summary] = {}
        """One for each scenario being played, by a name that tells them apart."""
        self.featured = ""
        """The key in `summaries` whose fights are offered for replay by default."""
        self.run, self.notes = Run(self), _Notes()
        self.headline, self.detail = plain_label(role="title", wrap=True), plain_label(tone="muted", wrap=True)
        self.failure = error_label()
        self.results = QWidget()
        self.column = column_of(self.headline, self.detail, self.failure, on=self, margins=(0, 8, 0, 0), spacing=4)
        self.column.addSpacing(4)
        self.column.addWidget(self.results, 1)
        self.column.addStretch()
        self._soon = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._soon.timeout.connect(self._start)
        self.run.progressed.connect(self._refresh)

    def show_scenario(self, scenario: Scenario) -> None:
        """Start on a scenario, or go on with it if it is the same."""
        if scenario is self.scenario:
            self.run.resume()
        else:
            self.scenario = scenario
            self._start()

    def pause(self) -> None:
        if self._soon.isActive():
            self._soon.stop()
            self.scenario = None
        self.run.pause()

    def start_soon(self) -> None:
        self._soon.start()

    def refuse(self, reason: str) -> None:
        self.summaries = {}
        self.run.clear(reason)

    def begin(self, scenario: Scenario) -> None:
        """Fill `summaries`, and begin the run."""
        raise NotImplementedError

    def sentence(self) -> str:
        raise NotImplementedError

    def explanation(self) -> str:
        raise NotImplementedError

    def show_results(self) -> None:
        """Fill in the tables and charts. Also called before any fight has ended, when intervals are at their widest."""
        raise NotImplementedError

    def _start(self) -> None:
        try:
            if self.scenario:
                self.begin(self.scenario)
        except DeskError as error:
            self.refuse(str(error))

    def _refresh(self) -> None:
        waiting = "Playing the first fights…" if self.run.running else "No fight has been played."
        self.headline.setText(self.sentence() if self.run.played else waiting)
        show_or_hide(self.failure, self.run.failure)
        for part in (self.detail, self.results):
            part.setVisible(bool(self.summaries))
        if self.summaries:
            rough = f"A rough guess, from only {counted(self.run.played, 'fight')}. " * (self.run.played < _FEW_FIGHTS)
            self.detail.setText(rough + self.explanation() if self.run.played else "The figures fill in as fights end.")
            self.show_results()
            self.notes.show_notes(list(self.summaries.values()))


class _Notes(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.setTabChangesFocus(True)
        self.setAccessibleName("What was assumed, and what was not used")
        self._shown: object = None

    def show_notes(self, summaries: list[Summary]) -> None:
        last = summaries[-1]
        problems = sorted({each for summary in summaries for each in summary.problems})
        assumed = list(dict.fromkeys(each for summary in summaries for each in summary.assumed))
        # Setting the text again would lose the reader's place.
        if (state := (last, bool(last.fights), len(last.rows_used), problems, assumed)) == self._shown:
            return
        self._shown = state
        left_out = [
            f"{each.name}, {kind}: {', '.join(names)}."
            for each in (unused(last) if last.fights else ())
            for kind, names in (("traits", each.traits), ("spells", each.spells))
            if names
        ]
        sections = {
            "Problems in the rules": problems,
            "Not used by the tactics": left_out,
            "Assumed": [*assumed, round_limit_text(last.scenario)],
        }
        paragraphs = (
            f"<b>{heading}</b><br>{'<br>'.join(escape(in_chosen_units(line)) for line in lines)}"
            for heading, lines in sections.items()
            if lines
        )
        place = self.verticalScrollBar().value()
        self.setHtml("".join(f'<p style="margin: 0 0 6px 0">{each}</p>' for each in paragraphs))
        self.verticalScrollBar().setValue(place)
