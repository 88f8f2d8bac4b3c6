"""The bar under the simulator's pages: the run's progress, and buttons that open one of its fights."""

import math
from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QProgressBar, QSpinBox, QWidget

from gurps_desk.play.simulation.summary import Summary
from gurps_desk.qt.combat.form_keys import FormKeys
from gurps_desk.qt.simulation.question_page import QuestionPage
from gurps_desk.qt.simulation.replay_window import ReplayWindow
from gurps_desk.qt.widgets.actions import push_button
from gurps_desk.qt.widgets.choice_boxes import ChoiceBox
from gurps_desk.qt.widgets.labels import plain_label
from gurps_desk.qt.widgets.layouts import row_of


class RunBar(QWidget):
    def __init__(self, page: Callable[[], QuestionPage]) -> None:
        super().__init__()
        self._page = page
        self.progress = QProgressBar()
        self.progress.setAccessibleName("Fights played")
        # One button both stops and plays, so that the focus is never left on a hidden button.
        self.switch = push_button("&Stop", self._stop_or_play)
        self.switch.setMinimumWidth(self.fontMetrics().horizontalAdvance("Play 1,000 More") + 32)
        self.variant, self.number = ChoiceBox("Which of the fights to open"), QSpinBox(minimum=1, prefix="No. ")
        self.variant.setMinimumContentsLength(14)
        self.number.setAccessibleName("Number of the fight to open")
        self.number.setMinimumWidth(self.fontMetrics().horizontalAdvance("No. 10000") + 28)
        self.typical = push_button("Ty&pical", partial(self._open, "a typical one", lambda each: each.typical_fight))
        self.worst = push_button("&Worst", partial(self._open, "the worst", lambda each: each.worst_fight))
        self.open = push_button("&Open", self._open_by_number)
        self._opening = (plain_label("Read a fight:"), self.variant, self.typical, self.worst, self.number, self.open)
        line = row_of((self.progress, 1), self.switch, *self._opening, on=self, margins=0)
        line.insertSpacing(2, 18)
        FormKeys(self, lambda: {"Enter": self._open_by_number}).watch(self.number)

    def refresh(self) -> None:
        page = self._page()
        run, each = page.run, " each" if len(page.summaries) > 1 else ""
        # Until the first fight ends, the bar is only a busy indicator.
        self.progress.setRange(0, 0 if run.running and not run.played else max(1, run.wanted))
        self.progress.setValue(run.played)
        count = f"{run.played:,} of {run.wanted:,}" if run.running else f"{run.played:,}"
        left = f" · {math.ceil(seconds / 60)} min left" if (seconds := run.seconds_left or 0) > 45 else ""
        self.progress.setFormat(f"{count} fight{'' if count == '1' else 's'}{each}{left}")
        self.switch.setText("&Stop" if run.running else f"Play {page.fights:,} &More")
        self.switch.setEnabled(bool(run.scenarios))
        kept = run.played and self.variant.key in page.summaries
        self.variant.offer({name: name for name in page.summaries}, None if kept else page.featured)
        self.variant.setVisible(bool(each))
        if self.number.maximum() < run.played or not self.number.hasFocus():
            self.number.setMaximum(max(1, run.played))
        for control in self._opening:
            control.setEnabled(bool(run.played))

    def _stop_or_play(self) -> None:
        page = self._page()
        if page.run.running:
            page.run.stop()
        else:
            page.run.play_more(page.fights)

    def _open_by_number(self) -> None:
        self.number.interpretText()
        self._open("", lambda _: self.number.value())

    def _open(self, kind: str, pick: Callable[[Summary], int | None]) -> None:
        summaries = self._page().summaries
        if (summary := summaries.get(self.variant.key)) and (number := pick(summary)):
            self.number.setValue(number)
            title = ", ".join(filter(None, (f"Fight {number:,}", kind)))
            title += f" · {self.variant.key}" if len(summaries) > 1 else ""
            ReplayWindow(self.window(), summary.scenario, number, title).show()
