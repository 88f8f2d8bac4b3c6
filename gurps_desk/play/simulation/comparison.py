"""What a rule does: the same fights, on the same dice, under two sets of rules."""

import math
from collections.abc import Callable
from typing import Literal, NamedTuple

from gurps_desk.play.simulation.estimates import Estimate, Tally
from gurps_desk.play.simulation.outcome import FightOutcome
from gurps_desk.play.simulation.scenario import Scenario
from gurps_desk.play.simulation.summary import Summary, first_side_fates

Unit = Literal["chance", "rounds", "hp"]


class Difference(NamedTuple):
    key: str
    label: str
    unit: Unit
    before: float
    after: float
    change: Estimate

    @property
    def within_noise(self) -> bool:
        return self.change.low <= 0 <= self.change.high


class _Measure(NamedTuple):
    key: str
    label: str
    unit: Unit
    of: Callable[[Scenario, FightOutcome], int]


_MEASURES = (
    _Measure("wins", "Chance to win", "chance", lambda scenario, outcome: outcome.winner == 0),
    _Measure("death", "Chance of a death", "chance", lambda *both: any(f.killed for f in first_side_fates(*both))),
    _Measure(
        "crippling", "Chance of a crippling", "chance", lambda *both: any(f.crippled for f in first_side_fates(*both))
    ),
    _Measure("injury", "Injury taken", "hp", lambda *both: sum(f.injury_taken for f in first_side_fates(*both))),
    _Measure("rounds", "Length", "rounds", lambda scenario, outcome: outcome.rounds),
)


class RulesComparison:
    """The first side's results under two sets of rules. Differences are taken fight by fight, to cancel much luck."""

    def __init__(self, before: Scenario, after: Scenario) -> None:
        self.before, self.after = Summary(before), Summary(after)
        self._tallies = {each.key: (Tally(), Tally()) for each in _MEASURES}

    @property
    def scenarios(self) -> tuple[Scenario, ...]:
        return self.before.scenario, self.after.scenario

    def add(self, before: FightOutcome, after: FightOutcome) -> None:
        self.before.add(before)
        self.after.add(after)
        for measure in _MEASURES:
            old, new = measure.of(self.before.scenario, before), measure.of(self.after.scenario, after)
            base, change = self._tallies[measure.key]
            base.add(old)
            change.add(new - old)

    @property
    def differences(self) -> list[Difference]:
        found = []
        for key, label, unit, _ in _MEASURES:
            base, change = self._tallies[key]
            old = base.mean.value
            found.append(Difference(key, label, unit, old, old + change.mean.value, _interval(change)))
        return found


def _interval(change: Tally) -> Estimate:
    """The mean change. Its interval is widened by one fake fight each way, so a few that agree prove nothing."""
    value = change.mean.value
    if change.count < 2:
        return Estimate(value, -abs(value) - 1, abs(value) + 1)
    step = max(1, math.ceil(abs(value)))
    padded = Tally(change.count + 2, change.total, change.squares + 2 * step**2).mean
    return Estimate(value, min(value, padded.low), max(value, padded.high))
