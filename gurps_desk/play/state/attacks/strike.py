"""An attack as declared: its figures, and whether the rules allow it. Nothing here changes the campaign."""

from collections.abc import Iterable
from dataclasses import replace

from gurps_desk.core.dice import MOST_DICE, Dice
from gurps_desk.core.formula import Value
from gurps_desk.core.memo import cache_by_identity, cached_property
from gurps_desk.core.numbers import Number, number_text
from gurps_desk.core.working import Worked
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.declaration import Declaration
from gurps_desk.model.effect import Maneuver, Option
from gurps_desk.play.base.blow import Blow, damage_facts
from gurps_desk.play.state.ammunition import is_loaded_ahead
from gurps_desk.play.state.attacks.attack_figures import with_attack_figures
from gurps_desk.play.state.attacks.attack_refusals import missing_for_attack, out_of_reach
from gurps_desk.play.state.attacks.declared_turn import DeclaredTurn
from gurps_desk.play.state.attacks.techniques import bases_of, slam_dice
from gurps_desk.play.state.option_costs import highest_level, is_on_offer
from gurps_desk.play.state.postures import UPRIGHT
from gurps_desk.play.state.roll_targets import RollBasis, attack_basis, best_basis, roll_facts, roll_target
from gurps_desk.play.state.weapon_state import (
    can_fast_draw,
    turns_to_reload,
    unready_reason,
    weapon_phrase,
)
from gurps_desk.rules.derived.hands import hands_are_known, is_sheathed
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.evaluation.reader import Reader
from gurps_desk.rules.evaluation.scope import ReaderScope, Situation


def maneuver_facts(maneuver: Maneuver) -> dict[str, Value]:
    """For asking the rules about a maneuver that has not been taken."""
    family = maneuver.family or maneuver.id
    return {"maneuver": maneuver.id, "maneuver_family": family, "maneuver_action": maneuver.action}


class Strike(DeclaredTurn):
    def now(self, campaign: Campaign) -> "Strike":
        """The same attack in a later campaign. Cached figures are reused unless something has changed in play."""
        if campaign is self.campaign:
            return self
        later = Strike(campaign, self.character, self.declaration, self.number, self.has_moved)
        if campaign.differs_only_in_log_and_agenda(self.campaign):
            later.__dict__ = self.__dict__ | {"campaign": campaign}
        return later

    @property
    def _begun(self) -> bool:
        """Whether the options for the whole turn are already chosen and paid for."""
        return bool(self.number) or self.ordinal > 1

    @property
    def maneuvers_offered(self) -> list[Maneuver]:
        """The maneuvers to list. An occasional maneuver is left out, rather than greyed, while it does not apply."""
        sheet, declared = self.attacker, self.declaration.maneuver
        return [
            each
            for each in sheet.rules.maneuvers.values()
            if not each.occasional or each.id == declared or sheet.scope(each, self._before_options).evaluate(each.when)
        ]

    @cached_property
    def disarms(self) -> bool:
        return self.attacker.flag("attack.disarms", self.situation)

    @property
    def seizes(self) -> bool:
        """Whether a hit takes hold of the foe, or of the foe's weapon, instead of doing damage."""
        return self.declaration.technique in ("grapple", "arm_lock") or self.disarms

    @property
    def unready(self) -> str:
        """Why the weapon must be readied first, if it must."""
        return unready_reason(self.attack) if self.attack and not self._in_earlier_burst else ""

    @property
    def damage_type(self) -> str:
        """The damage type. Empty if the attack does no damage that the program can apply."""
        return "" if self.disarms or not self._damage_type else str(self.situation.facts["damage.type"])

    @cached_property
    def dice(self) -> Dice:
        if self.attack:
            dice = self.attack.damage_for(self.attacker.state.charged.get(self.attack.owner.id, 0))
            return dice.repeated(min(self._pellets_together, MOST_DICE // max(1, dice.count)))
        if self.declaration.technique == "slam":
            return slam_dice(self.attacker, self.velocity)
        return self.attacker.basic_damage("thrust")

    @property
    def armor_divisor(self) -> Number:
        if self._loaded:
            return self.attacker.work("ammunition.armor_divisor", self._loaded).value
        return self.attack.armor_divisor if self.attack else 1

    @property
    def velocity(self) -> Number:
        """For a slam: the closing speed as declared, else the yards moved on a map, else the attacker's Move."""
        if not self.declaration.speed and (foe := self.movement.target):
            own, charge = self.movement.moved, foe.moved
            head_on = charge.yards if charge and charge.ran and self.movement.line.side == "front" else 0
            return max(1, own.yards if own else 0) + head_on
        return self.declaration.speed or max(1, self.attacker.move().value)

    def target_dr_values(self) -> list[int]:
        """The DR, before any divisor, at the location aimed at, or else each DR that a random location may have."""
        if (foe := self.foe) is None:
            return []
        if self.hit_location is None:
            return sorted({place.dr(self.damage_type).whole for place in foe.hit_locations})
        return [
            Blow(foe, self.situation.against(self.attacker), self.hit_location, self.damage_type, Worked()).dr.whole
        ]

    def damage(self, situation: Situation) -> Dice:
        """The damage dice, with the dice and adds from the maneuver and the rules."""
        count = max(0, min(MOST_DICE, self.dice_count(situation).whole))
        dice = self.dice if count == self.dice.count else replace(self.dice, count=count)
        return dice.plus(self.attacker.work("damage.adds", situation.given({"hit.dice": dice.count})).whole)

    def dice_count(self, situation: Situation) -> Worked:
        listed = Worked.of(self.dice.count, "dice as listed")
        return self.attacker.work("damage.dice", situation.given({"hit.dice": self.dice.count}), listed)

    @cached_property
    def options(self) -> dict[str, tuple[Option, int]]:
        """The attack options on offer, each with its highest level."""
        return self._on_offer(self.attacker.rules.options_at("attack"))

    @cached_property
    def _wanted_options(self) -> dict[str, tuple[Option, int]]:
        """The offered options that are declared or taken by default. Playing an attack need not test the rest."""
        sheet = self.attacker
        usual = () if self.contested else sheet.survey(_default_options, self._option_situation)
        if not (names := {*self.declaration.options, *usual}):
            return {}
        return self._on_offer(each for each in sheet.rules.options_at("attack") if each.id in names)

    def _on_offer(self, options: Iterable[Option]) -> dict[str, tuple[Option, int]]:
        sheet, begun = self.attacker, self._begun
        return {
            option.id: (option, highest_level(sheet, option, self._option_situation))
            for option in (() if self.contested else options)
            if not (begun and self._applies_to_whole_turn(option))
            if is_on_offer(sheet, option, self._option_situation)
        }

    @cached_property
    def levels(self) -> dict[str, int]:
        """The level of each option taken: as declared, or else its default, capped at its highest level."""
        levels = {
            name: min(self.declaration.options.get(name, self._default_level(option)), most)
            for name, (option, most) in self._wanted_options.items()
        }
        settled = self.attacker.state.stance.turn_options if self._begun else {}
        return {name: level for name, level in (levels | settled).items() if level > 0}

    @property
    def turn_options(self) -> dict[str, int]:
        """The levels of the options taken that apply to all of the turn's attacks."""
        offered = self._wanted_options.items()
        return {
            name: self.levels[name]
            for name, (each, _) in offered
            if name in self.levels and self._applies_to_whole_turn(each)
        }

    def with_option(self, name: str, level: int) -> Declaration:
        """The declaration with the option at `level`. A default level is not stored, so that it follows the sheet."""
        others = {each: chosen for each, chosen in self.declaration.options.items() if each != name}
        usual = self._default_level(self.attacker.rules.options[name])
        return self.declaration.but(options=others if level == usual else {**others, name: level})

    def _default_level(self, option: Option) -> int:
        return 0 if option.usual == "0" else self.attacker.whole(option, option.usual, self._option_situation)

    def _applies_to_whole_turn(self, option: Option) -> bool:
        return bool(option.then) or f"option.{option.id}" in self.attacker.rules.names_read_for("attack.count")

    @cached_property
    def situation(self) -> Situation:
        facts: dict[str, Value] = {f"option.{name}": level for name, level in self.levels.items()}
        if self.declaration.given_by:
            facts["attack.given_by"] = self.declaration.given_by
        if self.attack and (parry := self.attack.parry):
            facts["attack.parry"] = parry.value
        declared = self._before_options.given(facts)
        changed = self._damage_type and self.attacker.value("attack.damage_type", declared)
        typed = declared.given(damage_facts(self.attacker, str(changed))) if changed else declared
        return with_attack_figures(self.attacker, typed, self.unmodified)

    @cached_property
    def _option_situation(self) -> Situation:
        """What an option's formulas see: the attack as it would be with no option taken."""
        return with_attack_figures(self.attacker, self._before_options, self.unmodified)

    @cached_property
    def basis(self) -> RollBasis:
        if self.attack and self.attack.special.delivery == "malediction":
            return best_basis(self.attacker, "will")._replace(group="attacks")
        if self.attack:
            return attack_basis(self.attack)
        if self.contested:
            return self.grappling_basis(self.attacker, resisting=False)
        return self._unarmed_basis._replace(group="attacks")

    def grappling_basis(self, sheet: Sheet, *, resisting: bool) -> RollBasis:
        """One side's best stat or skill for a grappling contest, with penalties included in its level."""
        situation = self._before_options.given({"grapple.resisting": resisting}).against(
            self.attacker if resisting else self.foe
        )

        def counted(basis: RollBasis) -> RollBasis:
            rolled = situation.given(roll_facts(basis))
            return basis._replace(level=sheet.work("grapple.roll", rolled, roll_target(sheet, basis, rolled)).floored())

        bases = bases_of(sheet, self.technique.resisted_by if resisting else self.technique.rolls)
        return max(map(counted, bases), key=lambda basis: basis.level.value)

    def skill(self, facts: dict[str, Value] | None = None) -> Worked:
        if not facts:
            return self._skill
        return self._skill_in(situation := self.situation.given(facts), self.unmodified(situation))

    @cached_property
    def _skill(self) -> Worked:
        return self._skill_in(self.situation, self._unmodified)

    @cached_property
    def _unmodified(self) -> Worked:
        return self.unmodified(self.situation)

    def _skill_in(self, situation: Situation, start: Worked) -> Worked:
        return start if self.contested else self.attacker.work("attack.skill", situation, start).floored()

    def unmodified(self, situation: Situation) -> Worked:
        """The level to roll against, before the `attack.skill` modifiers that apply only to attack rolls."""
        level = self.basis.level if self.contested else roll_target(self.attacker, self.basis, situation)
        return level.plus(self.declaration.modifier, "modifier")

    @property
    def must_draw(self) -> bool:
        """Whether the maneuver uses a weapon that is still sheathed."""
        uses_it = self.attacks or bool(self.maneuver and self.maneuver.action in ("feint", "aim"))
        return bool(uses_it and self.attack and hands_are_known(self.attacker) and is_sheathed(self.attack))

    def maneuver_refusal(self, maneuver: Maneuver) -> str:
        """Why that maneuver could not be taken with the rest of this declaration."""
        taken = self.campaign.character(self.character).state.stance.maneuver
        if self.ordinal > 1 and maneuver.id != taken:
            return "The turn's maneuver is already chosen"
        situation = self._before_options.given(maneuver_facts(maneuver))
        if not self.attacker.holds(maneuver, maneuver.when, situation):
            return f"{maneuver.name} does not go with {self.title}"
        return self.attacker.refusal("maneuver.allowed", situation)

    def refusal(self, facts: dict[str, Value] | None = None) -> str:
        """Why the rules forbid the declaration; empty if they allow it."""
        return self._refusal_given(facts) if facts else self._refusal

    @cached_property
    def _refusal(self) -> str:
        return self._refusal_given({})

    def _refusal_given(self, facts: dict[str, Value]) -> str:
        if self.maneuver is None:
            return "That maneuver is not in the rules in force"
        reason = self.maneuver_refusal(self.maneuver) or self._not_in_hand_refusal or self._no_ammunition_refusal
        reason = reason or self.movement.refusal or (out_of_reach(self) if self.maneuver.action == "feint" else "")
        route = self.declaration.route
        if (self.posture if self.maneuver.action == "posture" else route and route.posture) in (UPRIGHT, "crouching"):
            reason = reason or self.attacker.refusal("may_stand")
        if reason or not self.attacks:
            return reason
        situation = self.situation.given(facts)
        situation = situation.given({"attack.skill": (self.unmodified(situation) if facts else self._unmodified).value})
        reason = missing_for_attack(self) or self.unready
        reason = reason or self.attacker.refusal("attack.allowed", situation) or out_of_reach(self)
        return reason or ("Effective skill is below 3" if self.needs_roll and self.skill(facts).value < 3 else "")

    @cached_property
    def unavoidable(self) -> bool:
        return self.attacker.flag("attack.unavoidable", self.situation)

    @property
    def needs_roll(self) -> bool:
        return (not self.attack or self.attack.needs_roll) and not self.unavoidable

    @property
    def caution(self) -> str:
        """A warning for the GM about an attack that the rules in force allow. Empty if there is none."""
        attack = self.attack
        if not (self.attacks and attack):
            return ""
        if not self.ranged and self.distance > attack.reach[1] and not self.too_far:
            return f"The target is {number_text(self.distance)} yd away, and {weapon_phrase(attack)} has reach C"
        return f"{attack.name} is not in hand: Fast-Draw is rolled first" if self.must_draw else ""

    @property
    def is_hindered(self) -> bool:
        """Whether the target is out of range or reach, or something is in the way."""
        line, (least, most) = self.movement.line, self.reach or (0, self.attack.ranges[1] if self.attack else 0)
        out_of_range = line.distance < least or (self.ranged and 0 < most < line.distance)
        return bool(self.too_far or out_of_range or line.between or line.facts.get("attack.blocked"))

    @property
    def _not_in_hand_refusal(self) -> str:
        if self.attack and self.must_draw and not can_fast_draw(self.attack):
            return f"{self.attack.name} is not in hand: Ready it first"
        return ""

    @property
    def _no_ammunition_refusal(self) -> str:
        gun, carried = self.attack, self.ammunition
        loading = self.is_readying and gun and is_loaded_ahead(gun) and turns_to_reload(gun)
        return f"{carried.name}: none is left" if loading and carried and carried.quantity <= 0 else ""


def _default_options(reader: Reader) -> tuple[str, ...]:
    """The ids of the options that apply and are taken by default. Most attacks have none."""
    options = (each for each in reader.rules.options_at("attack") if each.usual != "0")
    scopes = ((each, ReaderScope(reader, reader.rules.rule_of(each), part=each)) for each in options)
    return tuple(each.id for each, scope in scopes if scope.evaluate(each.when) and scope.whole(each.usual) > 0)


@cache_by_identity(8)
def _strikes_declared(declaration: Declaration) -> dict[str, Strike]:
    """The cache for `strike_of`: each character's latest `Strike` for this declaration."""
    return {}


def strike_of(campaign: Campaign, who: str, declaration: Declaration) -> Strike:
    """The cached `Strike` for a declaration, so that playing it reuses the figures worked out in choosing it."""
    known = _strikes_declared(declaration)
    strike = known[who] = known[who].now(campaign) if who in known else Strike(campaign, who, declaration)
    return strike
