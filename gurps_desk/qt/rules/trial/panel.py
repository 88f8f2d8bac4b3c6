"""What a rule does, shown while it is being written."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QTabWidget, QWidget

from gurps_desk.core.pausable import Pausable
from gurps_desk.document.rules.sheet_comparison import shows_on_sheets
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.rule import Rule, Rulebook
from gurps_desk.play.trial.find_difference import affects_attacks, find_difference
from gurps_desk.play.trial.odds_curves import changes_other_rolls
from gurps_desk.play.trial.plan import AttackPlan, Trial
from gurps_desk.qt.rules.trial.attack_tab import AttackTab
from gurps_desk.qt.rules.trial.odds_tab import OddsTab
from gurps_desk.qt.rules.trial.sheets_tab import SheetsTab
from gurps_desk.qt.widgets.labels import error_label, plain_label, plain_tooltip, show_or_hide
from gurps_desk.qt.widgets.layouts import column_of
from gurps_desk.qt.widgets.time_slicer import TimeSlicer

_PAUSE_MS = 200
_Tab = SheetsTab | AttackTab | OddsTab


class TrialPanel(QWidget):
    """Chooses the tab and the trial attack that best show the rule's effect, until the GM chooses them."""

    judged = Signal()
    """Emitted when `problem` and `fails` have been updated."""

    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self._campaign = campaign
        self._trial: Trial | None = None
        self._tab_picked = self._plan_picked = self._searched = self._switching_tab = False
        self.sheets, self.attack, self.odds = SheetsTab(), AttackTab(), OddsTab()
        self.tabs = QTabWidget()
        self.tabs.setAccessibleName("Preview of the rule")
        for tab, title in ((self.sheets, "Sheets"), (self.attack, "Trial attack"), (self.odds, "Odds")):
            self.tabs.addTab(tab, title)
        self.problem = error_label()
        self.fails = False
        """Whether the latest draft fails. Until it has been tried, `problem` still describes the previous draft."""
        column_of((self.tabs, 1), self.problem, on=self, margins=0)

        self._slicer = TimeSlicer(self, on_error=self._fail)
        working = plain_label("Working…", "caption")
        self.tabs.setCornerWidget(working)
        working.hide()
        self._slicer.slow.connect(working.setVisible)
        self.tabs.tabBarClicked.connect(self._keep_tab)
        self.tabs.currentChanged.connect(self._tab_changed)
        self.sheets.changed.connect(self._keep_tab)
        self.sheets.changed.connect(self._refresh)
        self.attack.form.edited.connect(self._use_plan)
        self.attack.suggest.clicked.connect(self._suggest)

    @property
    def busy(self) -> bool:
        return self._slicer.busy

    def show_rule(self, before: Rulebook, after: Rulebook, rule: Rule) -> None:
        """Preview `rule` by comparing `before`, which lacks it, with `after`, which has it switched on."""
        last = self._trial
        # Reuse the earlier object, since sheets are cached by the rulebook's identity.
        before = last.before if last and last.before == before else before
        self._trial = Trial(self._campaign, before, after, rule, last.plan if last else AttackPlan())
        self._searched = self.fails = False
        self._refresh(_PAUSE_MS)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._slicer.stop()

    @property
    def _tab(self) -> _Tab:
        return (self.sheets, self.attack, self.odds)[self.tabs.currentIndex()]

    def _keep_tab(self) -> None:
        self._tab_picked = True

    def _tab_changed(self) -> None:
        self._tab.clear()
        if not self._switching_tab:
            self._keep_tab()
            self._refresh()

    def _use_plan(self, plan: AttackPlan) -> None:
        self._tab_picked = self._plan_picked = True
        self._trial = self._trial and replace(self._trial, plan=plan)
        self._refresh()

    def _suggest(self) -> None:
        self._plan_picked = self._searched = False
        self.attack.table.setFocus()
        self._refresh()

    def _refresh(self, after_ms: int = 0) -> None:
        self.attack.suggest.setVisible(self._plan_picked)
        if self._trial and self.isVisible():
            self._slicer.start(self._work(self._trial), after_ms)

    def _work(self, trial: Trial) -> Pausable[None]:
        if not self._tab_picked and (best := (yield from self._best_tab(trial))):
            self._switching_tab = True
            self.tabs.setCurrentWidget(best)
            self._switching_tab = False
        settled = self._plan_picked or self._searched or self._tab is self.sheets
        if not settled and self._tab is self.odds and not affects_attacks(trial.rule):
            settled = yield from changes_other_rolls(trial)
        if not settled:
            yield from self._search(trial)
        self._report((yield from self._tab.work(self._trial or trial)))

    def _best_tab(self, trial: Trial) -> Pausable[_Tab | None]:
        if (yield from shows_on_sheets(trial)):
            return self.sheets
        on_odds = yield from changes_other_rolls(trial)
        if on_odds and not affects_attacks(trial.rule):
            return self.odds
        if (yield from self._search(trial)):
            return self.attack
        return self.odds if on_odds else None

    def _search(self, trial: Trial) -> Pausable[bool]:
        plan = yield from find_difference(trial)
        self._trial, self._searched = trial.with_plan(plan or trial.plan), True
        return plan is not None

    def _report(self, problems: list[str]) -> None:
        problems = [each for each in problems if self._trial and each.startswith(f"{self._trial.rule.name}: ")]
        more = f" ({len(problems) - 1} more)" if len(problems) > 1 else ""
        self._show_problem(
            f"A formula fails, and is left out. {problems[0]}{more}" if problems else "", "\n".join(problems)
        )

    def _fail(self, cause: str) -> None:
        self._tab.clear()
        self._show_problem(f"The rule cannot be tried as it stands. {cause}")

    def _show_problem(self, text: str, detail: str = "") -> None:
        self.fails = bool(text)
        show_or_hide(self.problem, text)
        self.problem.setToolTip(plain_tooltip(detail))
        self.judged.emit()
