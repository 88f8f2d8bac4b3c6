"""Which hit location a name, an aimed blow or a location roll means."""

from itertools import chain

from gurps_desk.core.text import normalize
from gurps_desk.play.base.blow import location_facts
from gurps_desk.rules.derived.hit_locations import HitLocation
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.evaluation.scope import Situation
from gurps_desk.rules.evaluation.sheet_cache import remembered


def find_location(sheet: Sheet, name: str) -> HitLocation:
    """Find a hit location by name or kind. Defaults to the torso or, with no torso, the easiest place to hit."""
    return sheet.hit_location_at(_location_index(sheet, name))


@remembered
def _location_index(sheet: Sheet, name: str) -> int:
    wanted, places = normalize(name), sheet.hit_locations
    by_name = (each for each in places if normalize(each.name) == wanted)
    by_kind = (each for each in places if each.kind == wanted)
    return places.index(next(chain(by_name, by_kind, (each for each in places if each.name == each.trunk))))


def location_hit(victim: Sheet, situation: Situation, place: HitLocation, roll: int = 0) -> HitLocation:
    """Where a hit on `place` lands, after any rule that moves it."""
    kind = victim.value("attack.location", situation.given({**location_facts(place), "location.roll": roll}))
    if not kind:
        return place
    moved = (each for each in victim.hit_locations if kind == each.wounded_as)
    words = set(normalize(place.name).split())
    # A blow at the left hand that is moved to an arm finds the left one.
    return max(moved, key=lambda each: len(words.intersection(normalize(each.name).split())), default=place)


def location_of_near_miss(victim: Sheet, situation: Situation, aimed_at: HitLocation) -> HitLocation:
    """Where a near miss lands: the torso, unless a rule moves misses in particular."""
    missed = situation.given(location_facts(aimed_at))
    hit = missed.given({"attack.missed": False, "attack.margin": 0})
    moved = victim.value("attack.location", missed) not in ("", victim.value("attack.location", hit))
    return location_hit(victim, situation, aimed_at) if moved else find_location(victim, "")


def location_for_roll(victim: Sheet, situation: Situation, roll: int) -> HitLocation:
    place = next(
        (each for each in victim.hit_locations if roll in each.rolls and not each.parent), find_location(victim, "")
    )
    return location_hit(victim, situation, place, roll)
