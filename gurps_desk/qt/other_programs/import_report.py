"""What an import brought in, could not evaluate, and skipped."""

from collections import Counter
from html import escape
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QHBoxLayout, QPushButton, QTextBrowser, QWidget

from gurps_desk.core.text import counted
from gurps_desk.document.imports.batch import FileResult, broken_limits_of
from gurps_desk.document.imports.third_edition_stats import with_suggested_pd_and_ss
from gurps_desk.document.roster import set_role
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.widgets.actions import push_button
from gurps_desk.qt.widgets.labels import plain_label
from gurps_desk.qt.widgets.layouts import column_of, row_of
from gurps_desk.qt.widgets.theme import colour


class ImportReport(QDialog):
    """Its buttons supply what a character file does not record, such as who is an NPC. Each is one undo step."""

    def __init__(self, desk: Desk, results: list[FileResult], parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Import report")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._desk = desk
        found = (desk.campaign.find(each.character) for each in results if each.outcome == "Added")
        added = [] if desk.campaign.player_file else list(filter(None, found))
        self._players = [each.id for each in added if each.role == "player"]
        self._npcs = [each.id for each in added if each.role == "npc"]
        self._lacking_pd_or_ss = [result.character for result in results if result.suggested]
        tally = Counter(result.outcome for result in results)
        self.heading = plain_label(
            ", ".join(f"{n} {outcome.lower()}" for outcome, n in sorted(tally.items())), "heading"
        )
        self.text = QTextBrowser()
        self.text.setAccessibleName("Import report")
        self._results = sorted(
            results, key=lambda result: (bool(result.character), not result.differences, not result.unevaluated)
        )
        self.text.setHtml("".join(map(_paragraph, self._results)))
        self.note = plain_label(_who_joined(len(self._players), len(self._npcs)), tone="muted")
        self.foes = push_button(
            "&Make Them NPCs" if len(added) > 1 else "&Make This an NPC", lambda: self._give_role("npc")
        )
        self.party = push_button(
            "Make Them &Players" if len(added) > 1 else "Make This a &Player", lambda: self._give_role("player")
        )
        self.suggested = push_button("Enter the &Usual Figures", self._enter_usual_figures)
        column_of(self.heading, self.text, self._buttons(), on=self)
        lines = 10 + sum(
            3 + 2 * len(each.broken_limits) + len(each.suggested) // 3 + len(each.unevaluated) for each in results
        )
        lines += sum(len(each.differences) for each in results)
        self.resize(self.fontMetrics().averageCharWidth() * 100, self.fontMetrics().height() * min(lines, 32))

    def _buttons(self) -> QHBoxLayout:
        done = push_button("OK", self.accept, primary=True)
        done.setDefault(True)
        for each, wanted in (
            (self.foes, self._players),
            (self.party, self._npcs),
            (self.suggested, self._lacking_pd_or_ss),
        ):
            if not wanted:
                each.hide()
        return row_of(self.note, self.foes, self.party, self.suggested, None, done)

    def _give_role(self, role: Literal["player", "npc"]) -> None:
        added, to_npcs = [*self._players, *self._npcs], role == "npc"
        if self._desk.apply("Make NPCs" if to_npcs else "Make players", lambda each: set_role(each, added, role)):
            self._desk.show_character(added[0])
            self.note.setText(_who_joined(0, len(added)) if to_npcs else _who_joined(len(added), 0))
            self.party.setEnabled(False)
            self._finish_with(self.foes)

    def _enter_usual_figures(self) -> None:
        if self._desk.apply(
            "Enter the usual figures", lambda campaign: with_suggested_pd_and_ss(campaign, self._lacking_pd_or_ss)
        ):
            self.text.setHtml("".join(_paragraph(self._rechecked(each), entered=True) for each in self._results))
            self._finish_with(self.suggested)

    def _rechecked(self, result: FileResult) -> FileResult:
        campaign = self._desk.campaign
        return (
            result._replace(broken_limits=broken_limits_of(campaign, result.character)) if result.suggested else result
        )

    def _finish_with(self, button: QPushButton) -> None:
        button.setEnabled(False)
        self.text.setFocus()
        if not any(each.isVisible() and each.isEnabled() for each in (self.foes, self.party, self.suggested)):
            self.accept()


def _who_joined(players: int, npcs: int) -> str:
    counts = [counted(count, noun) for count, noun in ((players, "player character"), (npcs, "NPC")) if count]
    return f"{' and '.join(counts)} joined." if counts else ""


def _paragraph(result: FileResult, *, entered: bool = False) -> str:
    def toned(words: str, tone: str) -> str:
        return f'<span style="color:{colour(tone).name()}">{escape(words)}</span>'

    usual = toned("Usual figures entered:", "good") if entered else toned("Usual figures:", "muted")
    outcome = toned(result.outcome, "bad" if result.outcome == "Skipped" else "good")
    differences = (line.partition(":") for line in result.differences)
    lines = [
        f"<b>{outcome} {escape(result.name)}</b>",
        toned(result.summary, "muted"),
        *(
            toned(lead + colon, "warn" if lead == "Check" else "muted") + escape(rest)
            for lead, colon, rest in differences
        ),
        *(f"{toned('Under this campaign’s rules:', 'warn')} {escape(line)}." for line in result.broken_limits),
        *([f"{usual} {escape(', '.join(result.suggested))}."] if result.suggested else []),
        *(f"{toned('Kept, but not evaluated:', 'warn')} {escape(line)}" for line in result.unevaluated),
    ]
    return f'<p style="margin:6px">{"<br>".join(lines)}</p>'
