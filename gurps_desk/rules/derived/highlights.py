"""What a summary of a character shows: the torso's armor, and the best attacks."""

from gurps_desk.core.numbers import Number
from gurps_desk.rules.derived.attacks import Attack
from gurps_desk.rules.derived.hands import usable_attacks
from gurps_desk.rules.derived.hit_locations import HitLocation
from gurps_desk.rules.derived.sheet import Sheet


def torso_of(sheet: Sheet) -> HitLocation | None:
    """The torso or, on a body with none, the location that is wounded as a torso."""
    return next((location for location in sheet.hit_locations if location.name == location.trunk), None)


def uses_pd(sheet: Sheet) -> bool:
    """Whether the rules use Passive Defense. Third-edition armor keeps its PD under rules that do not."""
    return bool(sheet.rules.adjustments.get("defense.passive"))


def torso_pd(sheet: Sheet) -> Number:
    return torso.pd.value if uses_pd(sheet) and (torso := torso_of(sheet)) else 0


def best_attacks(sheet: Sheet) -> list[Attack]:
    """The best use of each weapon, with the best melee and ranged attacks first."""
    best: dict[tuple[str, bool], Attack] = {}
    for attack in sorted(usable_attacks(sheet), key=_rank, reverse=True):
        best.setdefault((attack.owner.id, attack.weapon.ranged), attack)
    leading = {attack.weapon.ranged: attack for attack in reversed(best.values())}
    return sorted(best.values(), key=lambda attack: attack is not leading[attack.weapon.ranged])


def _rank(attack: Attack) -> Number:
    """A sort key that ranks a trained sword above a punch, and a punch above an unskilled gun."""
    return max(0, attack.level.value - 6) * attack.damage.highest


def split_dr_text(place: HitLocation) -> str:
    """`4/2` for mail and `8/2` for a vest: as in the armor tables, the first figure is against cutting."""
    cutting = [place.dr("cut").whole] if place.special_dr else []
    return "/".join(map(str, dict.fromkeys([*cutting, place.usual_dr.whole, *place.special_dr.values()])))
