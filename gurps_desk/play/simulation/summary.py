"""Running totals of outcomes. Memory does not grow with the number of fights, and their order changes nothing."""

from collections import Counter
from typing import Literal, get_args

from gurps_desk.play.simulation.estimates import Estimate, Tally, proportion_with_interval
from gurps_desk.play.simulation.outcome import Fate, FightOutcome
from gurps_desk.play.simulation.scenario import Member, Scenario

Risk = Literal["hurt", "crippled", "knocked_out", "killed", "fled"]
RISKS: tuple[Risk, ...] = get_args(Risk)


class MemberSummary:
    def __init__(self, member: Member) -> None:
        self.member = member
        self.counts: Counter[Risk] = Counter()
        self.injury_taken, self.injury_dealt = Tally(), Tally()
        self._used_up: Counter[str] = Counter()

    def add(self, fate: Fate) -> None:
        self.counts.update(risk for risk in RISKS if getattr(fate, risk))
        self.injury_taken.add(fate.injury_taken)
        self.injury_dealt.add(fate.injury_dealt)
        self._used_up.update(dict(fate.used_up))

    def chance(self, risk: Risk) -> Estimate:
        return proportion_with_interval(self.counts[risk], self.injury_taken.count)

    @property
    def used_up(self) -> dict[str, float]:
        """The mean amount of each pool or supply used in a fight, by name."""
        return {name: total / self.injury_taken.count for name, total in sorted(self._used_up.items())}


class Summary:
    """Totals over one scenario's fights. The first side, the party if there is one, is the one whose risks matter."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.fights = self.turns = 0
        self.wins: Counter[int | None] = Counter()
        """By side. None is for draws."""
        self.rounds = Tally()
        self.lengths: Counter[int] = Counter()
        """How many fights ended in each round."""
        self.members = [MemberSummary(each) for each in scenario.members]
        self.deadly = self.costly = 0
        """Fights in which someone on the first side was killed (`deadly`), or killed or knocked out (`costly`)."""
        self.rows_used: set[tuple[int, str]] = set()
        self.problems: set[str] = set()
        self._assumed: set[str] = set()
        self._examples: dict[tuple[int | None, int], int] = {}
        self._worst: tuple[int, ...] = ()

    def add(self, outcome: FightOutcome) -> None:
        self.fights, self.turns = self.fights + 1, self.turns + outcome.turns
        self.wins[outcome.winner] += 1
        self.rounds.add(outcome.rounds)
        self.lengths[outcome.rounds] += 1
        for member, fate in zip(self.members, outcome.fates, strict=True):
            member.add(fate)
        own = first_side_fates(self.scenario, outcome)
        killed, down = sum(each.killed for each in own), sum(each.knocked_out for each in own)
        self.deadly, self.costly = self.deadly + bool(killed), self.costly + bool(killed + down)
        self.rows_used |= outcome.rows_used
        self.problems |= outcome.problems
        self._assumed |= outcome.assumed
        kind = outcome.winner, outcome.rounds
        self._examples[kind] = min(outcome.number, self._examples.get(kind, outcome.number))
        badness = killed, outcome.winner != 0, down, sum(each.injury_taken for each in own), -outcome.number
        self._worst = max(self._worst, badness)

    def chance_to_win(self, side: int | None = 0) -> Estimate:
        """None gives the chance of a draw."""
        return proportion_with_interval(self.wins[side], self.fights)

    @property
    def chance_of_a_death(self) -> Estimate:
        return proportion_with_interval(self.deadly, self.fights)

    @property
    def chance_of_a_casualty(self) -> Estimate:
        """The chance that someone on the first side is killed or knocked out."""
        return proportion_with_interval(self.costly, self.fights)

    @property
    def assumed(self) -> list[str]:
        return [*self.scenario.assumed, *sorted(self._assumed)]

    @property
    def median_rounds(self) -> int:
        passed = 0
        for length in sorted(self.lengths):
            if (passed := passed + self.lengths[length]) * 2 >= self.fights:
                return length
        return 0

    @property
    def typical_fight(self) -> int | None:
        """The number of a fight with the commonest result, and the length nearest to the median."""
        median = self.median_rounds
        ranked = ((-self.wins[side], abs(rounds - median), n) for (side, rounds), n in self._examples.items())
        return min(ranked)[-1] if self.fights else None

    @property
    def worst_fight(self) -> int | None:
        """The number of the first side's worst fight: by deaths, then defeat, then knockouts, then injury."""
        return -self._worst[-1] if self._worst else None


def first_side_fates(scenario: Scenario, outcome: FightOutcome) -> list[Fate]:
    return [fate for member, fate in zip(scenario.members, outcome.fates, strict=True) if member.side == 0]
