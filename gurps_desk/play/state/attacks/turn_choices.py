"""What a declaration stands for: who does what to whom, with which weapon, and from how far."""

from gurps_desk.core.memo import cached_property
from gurps_desk.core.numbers import Number
from gurps_desk.core.record import record
from gurps_desk.core.working import Worked
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Character
from gurps_desk.model.declaration import Declaration
from gurps_desk.model.effect import Maneuver
from gurps_desk.play.base.draft import intern_character
from gurps_desk.play.base.lookups import sheet_in
from gurps_desk.play.state.attacks.held_reach import reach_held
from gurps_desk.play.state.attacks.techniques import STRIKE, TECHNIQUES, Technique
from gurps_desk.play.state.attacks.turn_movement import TurnMovement
from gurps_desk.play.state.targets import likeliest_range
from gurps_desk.play.state.weapon_state import (
    weapon_situation,
)
from gurps_desk.rules.derived.attacks import Attack
from gurps_desk.rules.derived.sheet import Sheet, sheet_of
from gurps_desk.rules.evaluation.scope import Situation
from gurps_desk.rules.evaluation.sheet_cache import remembered


@record
class TurnChoices:
    campaign: Campaign
    character: str
    declaration: Declaration
    number: int = 0
    """This attack's number in the turn, once the maneuver has begun. 0 for the attack to be declared next."""
    has_moved: bool = False
    """Whether the declared movement is already in the campaign."""

    @cached_property
    def ordinal(self) -> int:
        stance = self.campaign.character(self.character).state.stance
        return self.number or (stance.attacks_made + 1 if stance.attacks_made < stance.attacks else 1)

    @cached_property
    def attacker(self) -> Sheet:
        character = self.campaign.character(self.character)
        if character.state.stance.maneuver != self.declaration.maneuver:
            character = _with_maneuver(sheet_of(character, self.campaign.rulebook), self.declaration.maneuver)
        if (route := self.declaration.route) and route.posture and not (self.number or self.has_moved):
            character = intern_character(character, character.with_state(posture=route.posture))
        return sheet_of(character, self.campaign.rulebook)

    @cached_property
    def foe(self) -> Sheet | None:
        aimed_at = self.campaign.find(self.declaration.target) and not self.declaration.at_hex
        return sheet_in(self.campaign, self.declaration.target) if aimed_at else None

    @property
    def foe_unknown(self) -> bool:
        """Whether the attack is made from a player's own sheet, at a foe whose figures only the GM has."""
        return self.campaign.player_file is not None

    @property
    def body_aimed_at(self) -> Sheet | None:
        """The sheet whose hit locations are offered. An unknown foe has the default ones."""
        return self.foe or (self.attacker.stranger if self.foe_unknown else None)

    @cached_property
    def maneuver(self) -> Maneuver | None:
        return self.attacker.rules.maneuvers.get(self.declaration.maneuver)

    @cached_property
    def attack(self) -> Attack | None:
        return self.attacker.attack(self.declaration.weapon) if self.declaration.technique == "strike" else None

    @cached_property
    def attacks(self) -> bool:
        """Whether this turn has an attack roll in it."""
        if not (self.maneuver and self.maneuver.action == "attack"):
            return False
        aimed = self.body_aimed_at or self.declaration.at_hex
        return not self.maneuver.attack_optional or bool(aimed and not (self.foe and self.too_far))

    @property
    def technique(self) -> Technique:
        return TECHNIQUES.get(self.declaration.technique, STRIKE)

    def offers(self, technique: str) -> bool:
        """Whether the technique is available. A hold needs a grappled target, and a rule that allows it."""
        if not TECHNIQUES.get(technique, STRIKE).needs_grapple:
            return True
        held = self.foe and self.attacker.state.stance.grappling == self.declaration.target
        return bool(
            held and self.attacker.flag("grapple.offered", Situation({"attack.technique": technique}, self.foe))
        )

    @property
    def contested(self) -> bool:
        """Whether a contest settles the attack, in which case modifiers to attack rolls do not apply."""
        return bool(self.technique.resisted_by)

    @property
    def title(self) -> str:
        return self.attack.title_in_use if self.attack else self.technique.name

    @property
    def key(self) -> str:
        """The weapon's id, or else the technique."""
        return self.declaration.weapon if self.declaration.technique == "strike" else self.declaration.technique

    @cached_property
    def ranged(self) -> bool:
        return bool(self.attack and self.attack.weapon.ranged)

    @cached_property
    def movement(self) -> TurnMovement:
        done, further = self.has_moved or bool(self.number), self.ordinal > 1
        return TurnMovement(
            self.campaign, self.attacker, self.declaration, self.reach, self._usual_distance, done, further
        )

    @cached_property
    def distance(self) -> Number:
        """Yards to the target when the attack is made."""
        line = self.movement.line
        if not (self.attack and self.ranged and line.facts.get("attack.height")):
            return line.distance
        situation = weapon_situation(self.attack).given(line.facts)
        return self.attacker.work("attack.distance", situation, Worked.of(line.distance, "across the ground")).value

    @cached_property
    def reach(self) -> tuple[int, int] | None:
        """The shortest and longest reach, in yards. None for a ranged attack, or a hold on a foe already grappled."""
        if self.attack:
            held = self.reach_held
            return None if self.ranged else self.attack.reach if held is None else (held, held)
        if self.contested or self.technique.needs_grapple or self.declaration.technique == "strike":
            return None
        size = int(self.attacker.score("sm"))
        # Long arms (B402).
        return 0, max(1, size - 1) if size > 0 and self.declaration.technique != "slam" else 0

    @property
    def reach_held(self) -> int | None:
        return reach_held(self.campaign, self.character, self.attack) if self.attack else None

    @cached_property
    def too_far(self) -> bool:
        """Whether the target is beyond reach or behind a wall. Without a map, one yard is within any reach."""
        if not (self.reach and self.movement.uses_the_map):
            return bool(self.reach and self.distance > max(1, self.reach[1]))
        return self.distance > self.reach[1] or self.movement.line.facts["attack.blocked"] == "wall"

    @property
    def _usual_distance(self) -> Number:
        """The default distance to the target, chosen to suit the weapon."""
        if self.attack is None:
            return 0
        if self.ranged:
            yards = likeliest_range(self.campaign, self.character, self.declaration.target, self.attack.ranges[1])
            return 1 if self._in_melee_with_target else yards
        least, most = self.attack.reach
        return max(least, min(1, most))

    @property
    def _in_melee_with_target(self) -> bool:
        """Whether the target's last turn was a melee attack on the attacker."""
        if (foe := self.foe) is None or not foe.state.stance.attacked_with:
            return False
        weapon = foe.attack(foe.state.declaration.weapon)
        return foe.state.declaration.target == self.character and not (weapon and weapon.weapon.ranged)


@remembered
def _with_maneuver(sheet: Sheet, maneuver: str) -> Character:
    """The character with `maneuver` in its stance. Cached, so that all of the turn's cards share one sheet."""
    return sheet.character.with_stance(maneuver=maneuver)


def maneuvers_taken(sheet: Sheet) -> int:
    """So far this turn. A long action that goes on sets the maneuver without counting it."""
    return max(sheet.state.stance.maneuvers_taken, int(bool(sheet.state.stance.maneuver)))
