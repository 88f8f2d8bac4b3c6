"""The dialog that shows an import's progress, and asks whether to keep scores or points."""

from itertools import takewhile
from pathlib import Path

from PySide6.QtCore import QThread, Signal
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QProgressBar, QWidget

from gurps_desk.document.imports.batch import ImportBatch, find_sheet_files
from gurps_desk.qt.rules.keep_choice import KeepChoice
from gurps_desk.qt.widgets.dialogs import dialog_buttons, run_modal
from gurps_desk.qt.widgets.labels import plain_label
from gurps_desk.qt.widgets.layouts import column_of
from gurps_desk.rules.conversion import Keep
from gurps_desk.rules.derived.points import points_of
from gurps_desk.rules.derived.sheet import sheet_of


class _Reader(QThread):
    progressed = Signal(int, int)

    def __init__(self, paths: list[Path], batch: ImportBatch) -> None:
        super().__init__()
        self._paths, self._batch = paths, batch
        self.complete = False

    def run(self) -> None:
        files = sorted(set(takewhile(lambda _: not self.isInterruptionRequested(), find_sheet_files(self._paths))))
        for done, path in enumerate(files):
            if self.isInterruptionRequested():
                return
            self.progressed.emit(done, len(files))
            self._batch.add(path)
        self.complete = True


class ImportDialog(QDialog):
    """Shows progress, then stays open only if it has a question. It is modal, so the campaign cannot change."""

    def __init__(self, paths: list[Path], batch: ImportBatch, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Import Characters")
        self._batch, self._reader = batch, _Reader(paths, batch)
        self._heading, self._bar = plain_label("Reading sheets…", "heading"), QProgressBar(maximum=0, format="%v of %m")
        self.keep, self.example = KeepChoice(), plain_label(wrap=True)
        buttons, self._confirm = dialog_buttons(self, "&Import")
        buttons.button(QDialogButtonBox.StandardButton.Cancel).setAutoDefault(False)
        column_of(self._heading, self._bar, self.keep, self.example, buttons, on=self, spacing=12)
        self.keep.hide()
        self._confirm.setEnabled(False)
        self.setMinimumWidth(self.keep.sizeHint().width() + 40)

        self._reader.progressed.connect(self._advance)
        self._reader.finished.connect(self._on_reader_finished)

    def ask(self) -> Keep | None:
        """Read the files, and return whether to keep scores or points. None if the user cancels."""
        self._reader.start()
        accepted = run_modal(self)
        self._reader.requestInterruption()
        self._reader.wait()
        return self.keep.value() if accepted else None

    def _advance(self, done: int, total: int) -> None:
        self._bar.setMaximum(total)
        self._bar.setValue(done)

    def _on_reader_finished(self) -> None:
        if not self._reader.complete:
            self.reject()
        elif not self._batch.choice_matters:
            self.accept()
        else:
            self._heading.setText("This campaign's rules differ from plain fourth edition")
            self.example.setText(_example(self._batch))
            self._bar.hide()
            self.keep.show()
            self._confirm.setEnabled(True)
            self._confirm.setDefault(True)
            self.keep.scores.setFocus()
            self.resize(self.width(), self.heightForWidth(self.width()))


def _example(batch: ImportBatch) -> str:
    """What the choice does to the first sheet for which it matters."""
    kept, moved = batch.campaigns["scores"], batch.campaigns["points"]
    pairs = zip(kept.characters, moved.characters, strict=True)
    one, other = next(pair for pair in pairs if pair[0].build != pair[1].build)
    scores, points = sheet_of(one, kept.rulebook), sheet_of(other, moved.rulebook)
    moves = [
        f"{stat.name} {scores.stat_text(stat.id)} becomes {points.stat_text(stat.id)}"
        for stats in scores.panels.values()
        for stat in stats
        if scores.stat_text(stat.id) != points.stat_text(stat.id)
    ]
    changes = f": {', '.join(moves[:3])}" if moves else ""
    return (
        f"For example, {one.name} comes to {points_of(scores).spent} points by keeping scores,"
        f" and to {points_of(points).spent} by keeping points{changes}."
    )
