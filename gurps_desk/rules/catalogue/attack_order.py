"""The order in which an attack's figures become known, and which of the two fighters each belongs to."""

from collections.abc import Mapping
from enum import IntEnum
from typing import Literal

from gurps_desk.model.effect import Check, Maneuver, Named, Option
from gurps_desk.rules.catalogue.declaration import Slot
from gurps_desk.rules.catalogue.fight_slots import ATTACKING, DEFENDING
from gurps_desk.rules.catalogue.injury_slots import INJURY
from gurps_desk.rules.catalogue.payload_slots import RESISTING, SPECIAL_ATTACKS

Role = Literal["attacker", "defender"]
ROLES: tuple[Role, ...] = ("attacker", "defender")


class Stage(IntEnum):
    CHOOSING = 0
    DECLARED = 1
    ROLLED = 2
    DEFENDED = 3
    AT_THE_ARMOR = 4
    LANDED = 5
    STRUCK = 6
    THROUGH = 7
    WOUNDING = 8
    INJURED = 9


def _by_name(stages: dict[Stage, str]) -> dict[str, Stage]:
    return {name: stage for stage, names in stages.items() for name in names.split()}


REACHED_WHEN = {
    Stage.DECLARED: "an attack is declared",
    Stage.ROLLED: "the attack is rolled",
    Stage.DEFENDED: "the defense is rolled",
    Stage.AT_THE_ARMOR: "the blow meets the armor",
    Stage.LANDED: "the damage is rolled",
    Stage.STRUCK: "basic damage is worked out",
    Stage.THROUGH: "DR is taken off",
    Stage.WOUNDING: "the wounding multiplier is applied",
    Stage.INJURED: "the injury is worked out",
}
KNOWN_FROM = _by_name(
    {
        Stage.DECLARED: "attack.skill",
        Stage.ROLLED: "attack.margin attack.rolled attack.missed attack.critical attack.fumble attack.hits",
        Stage.DEFENDED: "defense.rolled defense.margin defense.critical defense.skill damage.adds",
        Stage.AT_THE_ARMOR: "hit.armor hit.unlayered_dr hit.armor_divisor hit.flexible hit.rigid_dr",
        Stage.LANDED: "damage.basic damage.dr",
        Stage.STRUCK: "hit.basic",
        Stage.THROUGH: "hit.penetrating damage.multiplier damage.corrosion",
        Stage.WOUNDING: "hit.blow damage.blow",
        Stage.INJURED: "hit.injury hit.crippled hit.major damage.injury injury.major knockback.yards",
    }
)
"""The stage at which each of these slots and variables first has a value."""
ASKED_AT = _by_name(
    {
        Stage.CHOOSING: "maneuver.allowed attack.random_location attack.pellets_together ammunition.damage_type"
        " ammunition.armor_divisor attack.damage_type",
        Stage.DECLARED: "attack.skill attack.aim range.modifier size.modifier attack.allowed attack.count"
        " attack.changes_target attack.unavoidable"
        " attack.feints_first attack.disarms attack.shots_wasted defense.declared_first before_attack attacked"
        " after_roll",
        Stage.ROLLED: "attack.hits attack.near_miss attack.unreadies defense.skill defense.allowed defense.shield"
        " defense.passive defense.tries defense.facing defense.may_retreat defending after_attack",
        Stage.DEFENDED: "damage.adds damage.maximum attack.location attack.critical_table defense.hits_avoided"
        " parry.strikes parry.strike_roll dr.bonus damage.large_area location.exposed damage.dice after_defense",
        Stage.AT_THE_ARMOR: "damage.dice_stopped",
        Stage.LANDED: "damage.basic immune resist.bonus",
        Stage.STRUCK: "damage.dr damage.arrives_as",
        Stage.THROUGH: "damage.multiplier damage.blow damage.corrosion damage.pool injury.cripples_at"
        " injury.can_cripple damage.added damage.added_harm",
        Stage.WOUNDING: "damage.injury",
    }
)
"""The stage at which each slot is worked out, or each moment occurs."""
SETTLED_AT_DECLARATION = tuple(
    slot.name for slot in ATTACKING.slots if ASKED_AT.get(slot.name) == Stage.DECLARED and slot.name != "attack.allowed"
)
"""The attacker's slots that later steps, the defender's included, read as they were when the attack was made."""

_ROLES: dict[str, Role] = {
    **{slot.name: "attacker" for topic in (ATTACKING, SPECIAL_ATTACKS) for slot in topic.slots},
    **{slot.name: "defender" for topic in (DEFENDING, INJURY, RESISTING) for slot in topic.slots},
    **dict.fromkeys(("maneuver.allowed", "attack", "before_attack", "hit_landed", "after_attack"), "attacker"),
    **dict.fromkeys(("defense", "attacked", "defending", "after_defense", "injured"), "defender"),
}


def place_of(part: Slot | Named, checks: Mapping[str, Check]) -> str:
    """The slot or moment at which a part's formulas are worked out. An option's is `attack` or `defense`."""
    if isinstance(part, Slot):
        check = checks.get(part.name.rpartition(".")[0]) if part.name not in _ROLES else None
        return check.moment if check else part.name if "attack" in part.situations else ""
    return part.moment if isinstance(part, Check | Option) else "maneuver.allowed" if isinstance(part, Maneuver) else ""


def role_at(place: str) -> Role | None:
    """The fighter whose sheet the formulas at `place` read. None if it may be either, or there is no attack."""
    return _ROLES.get(place)


def stage_at(place: str) -> Stage | None:
    return {"attack": Stage.DECLARED, "defense": Stage.ROLLED}.get(place, ASKED_AT.get(place))
