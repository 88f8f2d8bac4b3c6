"""A turn as declared: its shots, its hit location, and the situation that the rules see before any option."""

from gurps_desk.core.formula import Value
from gurps_desk.core.memo import cached_property
from gurps_desk.core.text import normalize
from gurps_desk.model.declaration import RANDOM_LOCATION, Stance
from gurps_desk.model.rows import Item
from gurps_desk.play.base.blow import damage_facts, location_facts
from gurps_desk.play.base.lookups import table_sheet
from gurps_desk.play.state.ammunition import supply
from gurps_desk.play.state.attacks.techniques import bases_of
from gurps_desk.play.state.attacks.turn_choices import TurnChoices
from gurps_desk.play.state.hit_location import find_location
from gurps_desk.play.state.postures import UPRIGHT
from gurps_desk.play.state.roll_targets import RollBasis
from gurps_desk.play.state.weapon_state import (
    held_weapon,
    repeated_attacks,
    weapon_situation,
    weapon_situation_with,
)
from gurps_desk.rules.derived.attacks import Attack, WeaponState
from gurps_desk.rules.derived.hands import hands_are_known
from gurps_desk.rules.derived.hit_locations import HitLocation
from gurps_desk.rules.derived.weapon_facts import is_swung
from gurps_desk.rules.evaluation.scope import Situation
from gurps_desk.rules.evaluation.sheet_cache import remembered

_FROM_THE_WEAPON = {
    **{name: name for name in ("ranged", "thrown", "firearm", "bare", "natural", "body_part", "weight", "flail")},
    "missile": "missile",
    "recoil": "recoil",
    "tags": "tags",
    **{name: name for name in ("delivery", "size", "innate", "spell")},
    "weapon_name": "name",
    "weapon_skill": "skill",
}
"""Maps each `attack.…` variable to the `weapon.…` one it copies. In a defense, `weapon.…` is the defender's weapon."""
_COPIED_FACTS = [(f"attack.{name}", f"weapon.{source}") for name, source in _FROM_THE_WEAPON.items()]
_NO_STANCE = Stance()


@remembered
def _attack_with(attack: Attack, in_play: WeaponState) -> Situation:
    return _weapon_in_attack(weapon_situation_with(attack, in_play, False), attack.rate_of_fire, swung=is_swung(attack))


def _weapon_in_attack(weapon: Situation, rate_of_fire: tuple[int, int], *, swung: bool) -> Situation:
    """The part of an attack's situation that depends only on the weapon."""
    copied = {name: weapon.facts[source] for name, source in _COPIED_FACTS if source in weapon.facts}
    rounds, projectiles = rate_of_fire
    return weapon.given(
        {**copied, "attack.rate_of_fire": rounds, "attack.projectiles": projectiles, "attack.swung": swung}
    )


_WITH_NO_WEAPON = _weapon_in_attack(weapon_situation(None), (1, 1), swung=False)


class DeclaredTurn(TurnChoices):
    @property
    def most_shots(self) -> int:
        if self.attack is None:
            return 1
        return max(1, min(self.attack.rate_of_fire[0], self.attack.shots_left or self.attack.rate_of_fire[0]))

    @cached_property
    def shots(self) -> int:
        """The rounds of ammunition that the attack uses."""
        return 0 if self._in_earlier_burst else min(self.declaration.shots, self.most_shots)

    @property
    def _in_earlier_burst(self) -> bool:
        return self.ordinal > 1 and self.attacker.flag("attack.one_burst")

    @cached_property
    def _earlier_stance(self) -> Stance:
        """The stance that records the weapons and shots of this maneuver's earlier attacks."""
        return self.attacker.state.stance if self.ordinal > 1 else _NO_STANCE

    @property
    def _rounds(self) -> int:
        """The number of rounds fired at the target."""
        return self.shots or max(1, self._earlier_stance.shots)

    @cached_property
    def ammunition(self) -> Item | None:
        """The carried item that is shot, or that a Ready would load."""
        return supply(self.attack, self.declaration if self.may_change_ammunition else None) if self.attack else None

    @property
    def may_change_ammunition(self) -> bool:
        """Whether another kind may be chosen: on a Ready, or before the character's first maneuver in a fight."""
        return self.is_readying or not hands_are_known(self.attacker)

    @property
    def is_readying(self) -> bool:
        return bool(self.maneuver and self.maneuver.action == "ready")

    @property
    def engulfs(self) -> bool:
        """Whether the attack is a cone or an area, which cannot be aimed at a part of the body."""
        return bool(self.attack and self.attack.special.delivery in ("cone", "area"))

    @cached_property
    def hit_location(self) -> HitLocation | None:
        """The location aimed at. None if it is to be rolled, or the target is an object."""
        if self.foe and self.engulfs:
            return find_location(self.foe, "")
        body = self.body_aimed_at
        if body is None or self.declaration.location == RANDOM_LOCATION or self.must_roll_location:
            return None
        # The holds that follow a grapple have locations of their own.
        return find_location(body, "" if self.technique.needs_grapple else self.declaration.location)

    @cached_property
    def must_roll_location(self) -> bool:
        return not self.contested and self.attacker.flag("attack.random_location", self._before_location)

    @property
    def posture(self) -> str:
        """For Change Posture, the new posture: as declared, else a step up, or down to one knee."""
        return self.declaration.posture or (
            "kneeling" if self.attacker.state.posture in (UPRIGHT, "lying") else UPRIGHT
        )

    @cached_property
    def _damage_type(self) -> str:
        if self.attack is None:
            return "cr" if self.declaration.technique in ("shove", "slam") else ""
        changed = self._loaded and self.attacker.value("ammunition.damage_type", self._loaded)
        return str(changed or self.attack.damage_type) if self.attack.damage else ""

    @cached_property
    def _loaded(self) -> Situation | None:
        """The situation for ammunition rules, if any apply. A listed divisor is taken to include the ammunition's."""
        if not (self.attack and self.ammunition and self.attack.armor_divisor == 1):
            return None
        facts = {"attack.ammunition": normalize(self.ammunition.name), "damage.type": self.attack.damage_type}
        return weapon_situation(self.attack).given(facts)

    @cached_property
    def _unarmed_basis(self) -> RollBasis:
        return max(bases_of(self.attacker, self.technique.rolls), key=lambda basis: basis.level.value)

    @cached_property
    def _pellets_together(self) -> int:
        several = self.attack and self.attack.rate_of_fire[1] > 1
        return max(1, self.attacker.work("attack.pellets_together", self._before_pellets).whole) if several else 1

    @cached_property
    def _before_options(self) -> Situation:
        """The attack's situation, without the `option.…` variables."""
        if self._pellets_together == 1:
            return self._before_pellets
        return self._before_pellets.given(
            {"attack.shots": self._rounds, "attack.damage_factor": self._pellets_together}
        )

    @cached_property
    def _before_pellets(self) -> Situation:
        place = location_facts(self.hit_location, self._damage_type) if self.hit_location else {}
        return self._before_location.given({"attack.aimed": self.hit_location is not None, **place})

    @cached_property
    def _before_location(self) -> Situation:
        declaration, stance, attack = self.declaration, self.attacker.state.stance, self.attack
        weapon = _attack_with(attack, attack.in_play) if attack else _WITH_NO_WEAPON
        focus = stance.focus
        if focus and (focus.target != declaration.target or (self.ranged and focus.weapon != declaration.weapon)):
            focus = None
        half_range = self.attack.ranges[0] if self.attack else 0
        facts: dict[str, Value] = {
            **weapon.facts,
            "attack.number": self.ordinal,
            "attack.technique": declaration.technique,
            "attack.reach": self.reach[1] if self.reach else 0,
            "attack.least_reach": self.reach[0] if self.reach else 0,
            "attack.facing": self.movement.line.side,
            **self.movement.line.facts,
            "attack.shots": self._rounds * (self.attack.rate_of_fire[1] if self.attack else 1),
            "attack.rounds_used": self._earlier_stance.shots + self.shots,
            "attack.ammunition": normalize(self.ammunition.name) if self.ammunition else "",
            "attack.repeats": repeated_attacks(
                self.attacker, (*self._earlier_stance.struck_with[: self.ordinal - 1], self.key)
            ),
            "attack.holding": bool(stance.grappling) and stance.grappling == declaration.target,
            "attack.held_location": stance.held_location,
            "darkness": self.campaign.fight.darkness if self.campaign.fight else 0,
            "attack.aim_turns": focus.turns * table_sheet(self.campaign).work("round.book_turns").whole if focus else 0,
            "attack.aim_maneuver": focus.maneuver if focus else "",
            "attack.feint": stance.feint.margin if stance.feint and stance.feint.target == declaration.target else 0,
            "attack.long_range": 0 < half_range <= self.distance,
            "distance": self.distance,
            "target_speed": declaration.speed if self.ranged else 0,
            "target_size": declaration.size or 0,
            **damage_facts(self.attacker, self._damage_type),
        }
        if self._locked_together:
            facts["attack.in_close"] = True
        if self.attack is None:
            facts["attack.weapon_skill"] = normalize(skill.name) if (skill := self._unarmed_basis.skill) else ""
        if self.foe and (held := held_weapon(self.foe)):
            facts["target_weapon"] = normalize(held.name)
            facts["target_weapon.reach"] = 0 if held.weapon.ranged else held.reach[1]
            facts["target_weapon.bulk"] = held.situation.facts["weapon.bulk"] if held.weapon.ranged else 0
        return Situation(facts, self.foe)

    @property
    def _locked_together(self) -> bool:
        """Whether, without a map, a grapple puts the two in close combat. A large holder can grapple from afar."""
        if not self.foe or self.movement.uses_the_map or self.distance > 1:
            return False
        pairs = ((self.attacker, self.foe), (self.foe, self.attacker))
        return any(one.state.stance.grappling == other.character.id and one.score("sm") < 1 for one, other in pairs)
