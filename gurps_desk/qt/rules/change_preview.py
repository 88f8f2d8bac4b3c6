"""The dialog that previews a change of rules and asks for the GM's choices about it."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QButtonGroup, QHBoxLayout, QRadioButton, QWidget

from gurps_desk.core.pausable import Pausable
from gurps_desk.core.text import counted
from gurps_desk.document.rulebook import adopt_rulebook, with_conflict_settled
from gurps_desk.document.rules.sheet_comparison import SheetChange, changes_between
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.rule import Rulebook
from gurps_desk.qt.rules.keep_choice import KeepChoice
from gurps_desk.qt.rules.trial.comparison_table import ComparisonTable, SheetChangeRows
from gurps_desk.qt.widgets.dialogs import size_to_screen, with_progress
from gurps_desk.qt.widgets.form_dialog import FormDialog
from gurps_desk.qt.widgets.labels import escape_mnemonic, plain_label
from gurps_desk.qt.widgets.time_slicer import TimeSlicer
from gurps_desk.rules.evaluation.conflicts import Conflict, conflicts

_MOST_ASKED = 4
"""The most conflicts that the dialog asks about. More would not fit the screen."""


def conflict_text(conflict: Conflict) -> str:
    first, *others = conflict.over
    more = f", and {counted(len(others), 'other thing')}" if others else ""
    return f"{conflict.winner.name} and {conflict.loser.name} both decide: {first}{more}."


class ChangePreviewDialog(FormDialog):
    """Previews a change of rules. `outcome` is the campaign that the current choices would give."""

    starts_on_confirm = True

    def __init__(self, campaign: Campaign, rulebook: Rulebook, change: str, parent: QWidget) -> None:
        intro = f"{change}. Cancel leaves the rules as they are."
        super().__init__(parent, "Change the rules", intro, "Change the &Rules", "Make this change?")
        self._campaign, self._rulebook, self._change = campaign, rulebook, change
        self._unsettled = [conflict for conflict in conflicts(rulebook) if not conflict.settled]
        self.outcome = campaign
        self.keep, self._summary = KeepChoice(), plain_label(tone="muted", wrap=True)
        view = ComparisonTable("Numbers that change", ("Number", "Now", "Becomes"), "No number on any sheet changes.")
        self.model, self._slicer = view.comparisons, TimeSlicer(self, on_error=self._summary.setText)
        self.finished.connect(self._slicer.stop)

        for conflict in self._unsettled:
            self._rulebook = with_conflict_settled(self._rulebook, conflict.winner.id, conflict.loser.id)
        for conflict in self._unsettled[:_MOST_ASKED]:
            self.body.addWidget(plain_label(f"Conflict: {conflict_text(conflict)}", tone="warn", wrap=True))
            self.body.addLayout(self._winner_choice(conflict))
        if unasked := self._unsettled[_MOST_ASKED:]:
            words = f"The Rules page marks who yields in {counted(len(unasked), 'more conflict')}."
            self.body.addWidget(plain_label(words, tone="warn", wrap=True))
        self.body.addWidget(self.keep)
        self.body.addWidget(self._summary)
        self.body.addWidget(view, 1)
        size_to_screen(self, 95, 34)
        self.keep.changed.connect(self._refresh)
        self._refresh()
        pairs = zip(campaign.characters, self.outcome.characters, strict=True)
        # Keeping points leaves a build alone, except on the way back to earlier rules, where both choices agree.
        self._choice_matters = any(
            old.build != new.build and len(new.conversions) > len(old.conversions) for old, new in pairs
        )
        self.keep.setVisible(self._choice_matters)

    @property
    def worth_showing(self) -> bool:
        return bool(self.model.rows) or self.has_questions

    @property
    def has_questions(self) -> bool:
        return bool(self._unsettled or self._choice_matters)

    def _winner_choice(self, conflict: Conflict) -> QHBoxLayout:
        row, group = QHBoxLayout(), QButtonGroup(self)
        for winner, loser in ((conflict.winner, conflict.loser), (conflict.loser, conflict.winner)):
            choice = QRadioButton(f"{escape_mnemonic(winner.name)} wins")
            choice.setChecked(winner is conflict.winner)
            choice.toggled.connect(partial(self._settle, winner.id, loser.id))
            group.addButton(choice)
            row.addWidget(choice, 1)
        return row

    def _settle(self, winner: str, over: str, chosen: bool) -> None:
        if chosen:
            self._rulebook = with_conflict_settled(self._rulebook, winner, over)
            self._refresh()

    def _refresh(self) -> None:
        owner = self if self.isVisible() else self.parentWidget()
        converting = partial(with_progress, owner, "Converting…")
        self._slicer.stop()
        self.outcome = adopt_rulebook(self._campaign, self._rulebook, self.keep.value(), self._change, converting)
        # Compare only up to the first change, which proves there is something to show. The rest run in time slices.
        listing, rest = SheetChangeRows(), changes_between(self._campaign, self.outcome)
        for _ in with_progress(owner, "Comparing…", self._campaign.characters):
            listing.add(next(rest))
            if listing.rows:
                break
        self._show(listing)
        self._slicer.start(self._list_remaining(listing, rest))

    def _list_remaining(self, listing: SheetChangeRows, rest: Iterator[SheetChange]) -> Pausable[None]:
        for change in rest:
            listing.add(change)
            if listing.due():
                self._show(listing)
            yield
        self._show(listing)

    def _show(self, listing: SheetChangeRows) -> None:
        self.model.show_rows(listing.rows)
        moves = f"{counted(listing.numbers, 'number')} for {counted(len(listing.changed), 'character')}"
        left = len(self._campaign.characters) - listing.seen
        more = f" so far, with {left:,} to compare" if left else ""
        self._summary.setText(f"This moves {moves}{more}. Switching back restores them.")
        self._summary.setVisible(bool(listing.rows))
