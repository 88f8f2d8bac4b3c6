"""How many can they take: the same fight against more or fewer of one foe."""

from collections.abc import Sequence
from dataclasses import replace

from gurps_desk.core.errors import DeskError
from gurps_desk.model.fight import pair_key
from gurps_desk.play import engine
from gurps_desk.play.base.lookups import with_fight
from gurps_desk.play.commands import fight
from gurps_desk.play.simulation.outcome import FightOutcome
from gurps_desk.play.simulation.scenario import Member, Scenario, of_fight, shared_name
from gurps_desk.play.simulation.summary import Summary
from gurps_desk.play.state import participants
from gurps_desk.play.state.targets import yards_between

_MOST_COUNTS = 8
SAFE_WIN = 0.9
"""The least chance to win at which a number of foes counts as safe."""


def kinds_of_foe(scenario: Scenario) -> dict[str, tuple[str, int]]:
    """By `Member.kind`, the name and present number of each foe of the first side. The most numerous is first."""
    found: dict[str, tuple[str, int]] = {}
    for each in (each for each in scenario.members if each.side):
        name = shared_name(scenario.campaign.character(each.id))
        found[each.kind] = name, found.get(each.kind, ("", 0))[1] + 1
    return dict(sorted(found.items(), key=lambda pair: -pair[1][1]))


def usual_counts(present: int, most: int = 0) -> list[int]:
    """The numbers of foes to try, with `present`: from 1 to `most`, by default twice `present` and at least 6."""
    most = most or max(6, 2 * present)
    step = -(-most // _MOST_COUNTS)
    return sorted({1, min(present, most), most, *range(step, most + 1, step)})


def with_count(scenario: Scenario, kind: str, count: int) -> Scenario:
    """The scenario with `count` foes of one kind. Added foes are unhurt, and stand with the first of their kind."""
    present = [each for each in scenario.members if each.kind == kind and each.side]
    if not present or count < 1:
        raise DeskError("Choose a foe who is in the fight, and a number from 1 up.")
    campaign = scenario.campaign
    if present[count:]:
        # Nobody can be removed in the middle of a blow, and there is nobody to answer its rolls.
        campaign = campaign.but(agenda=tuple(e for e in campaign.agenda if not engine.has_landed_a_blow(campaign, e)))
    for extra in present[count:]:
        campaign = fight.remove_character(campaign, extra.id)
    scenario = replace(scenario, campaign=campaign)
    if count > len(present):
        scenario = _with_more(scenario, present[0], count - len(present))
    return replace(scenario, campaign=of_fight(scenario.campaign).campaign)


def _with_more(scenario: Scenario, model: Member, count: int) -> Scenario:
    before = scenario.campaign
    first = before.character(model.id)
    # `fight.join` copies this stand-in, since the scenario may not hold the real original.
    original = first.but(name=shared_name(first), copy_of="", id=first.copy_of or first.id)
    after = fight.join(before.with_character(original), original.id, count, scenario.sides[model.side])
    new = [who for who in participants.fighters(after) if not before.find(who)]
    # The copies keep the first foe's role and `copy_of`, so that if it fights to the last, they do too.
    arrivals = (after.character(who).but(copy_of=first.copy_of, role=first.role, build=first.build) for who in new)
    after = after.but(characters=(*before.characters, *arrivals))
    if after.fight and not after.fight.map:
        foes = (each.id for each in scenario.members if each.side != model.side)
        yards = {foe: yards_between(before, model.id, foe) or 1 for foe in foes}
        distances = {pair_key(who, foe): each for who in new for foe, each in yards.items()}
        after = with_fight(after, distances=after.fight.distances | distances)
    return replace(scenario, campaign=after)


class Headcount:
    """A summary for each number of the foe."""

    def __init__(self, scenario: Scenario, kind: str, counts: Sequence[int] = ()) -> None:
        if kind not in (kinds := kinds_of_foe(scenario)):
            raise DeskError("Choose a foe who is in the fight.")
        self.name, self.present = kinds[kind]
        numbers = sorted(set(counts)) or usual_counts(self.present)
        self.summaries = {count: Summary(with_count(scenario, kind, count)) for count in numbers}

    @property
    def scenarios(self) -> tuple[Scenario, ...]:
        return tuple(each.scenario for each in self.summaries.values())

    def add(self, *outcomes: FightOutcome) -> None:
        for summary, outcome in zip(self.summaries.values(), outcomes, strict=True):
            summary.add(outcome)

    @property
    def most_beaten(self) -> int:
        """The largest number of foes beaten nine times in ten, with every smaller number beaten too. 0 if none is."""
        most = 0
        for count, summary in self.summaries.items():
            if summary.chance_to_win().value < SAFE_WIN:
                break
            most = count
        return most
