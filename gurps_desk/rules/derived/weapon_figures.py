"""A weapon in one character's hands: its level, damage, reach and range."""

from __future__ import annotations

import math
from collections.abc import Hashable
from dataclasses import field
from fractions import Fraction
from typing import Any, NamedTuple

from gurps_desk.core.dice import MOST_DICE, Dice, parse_dice
from gurps_desk.core.memo import cached_property
from gurps_desk.core.numbers import Number, number_text
from gurps_desk.core.record import record
from gurps_desk.core.text import normalize
from gurps_desk.core.working import Worked
from gurps_desk.model.payload import Special
from gurps_desk.model.rows import Item, Row, Skill, Spell, Trait
from gurps_desk.model.weapon import Weapon
from gurps_desk.rules import weapon_notation
from gurps_desk.rules.attack_text import words
from gurps_desk.rules.attack_text.special_attacks import special_of
from gurps_desk.rules.derived.skill_defaults import DefaultSource
from gurps_desk.rules.derived.skill_sheet import SkillSheet
from gurps_desk.rules.derived.weapon_bonuses import WeaponBonuses
from gurps_desk.rules.derived.weapon_switches import SWITCHES
from gurps_desk.rules.evaluation.sheet_cache import remembered_property, shared_properties

_BODY_PARTS = {"punch": "hand", "kick": "foot", "bite": "face", "head butt": "skull", "elbow": "arm", "knee": "leg"}
_JET_RANGE = (5, 10)


class BasicDice(NamedTuple):
    """Damage before any bonus."""

    dice: Dice
    origin: str


@record
class WeaponFigures:
    sheet: SkillSheet
    owner: Row
    weapon: Weapon
    stateless: WeaponFigures | None = None
    results: dict[Hashable, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        """Apply on/off bonuses to `weapon`, by majority if they disagree, or copy the twin's cached properties."""
        if self.stateless:
            self.__dict__ = shared_properties(self.stateless) | self.__dict__
        elif offered := self.bonuses.figures & SWITCHES.keys():
            for figure in filter(offered.__contains__, SWITCHES):
                if votes := [1 if bonus.amount > 0 else -1 for bonus, _ in self.bonuses.on(figure)]:
                    object.__setattr__(self, "weapon", SWITCHES[figure](self.weapon, sum(votes) > 0))

    @cached_property
    def bonuses(self) -> WeaponBonuses:
        return WeaponBonuses(self.sheet, self.owner, self.weapon, self.name, lambda: self.sources)

    @remembered_property
    def body_part(self) -> str | None:
        """The kind of location that a natural attack strikes with. None for any other attack."""
        title = "" if isinstance(self.owner, Item) else normalize(f"{self.weapon.usage} {self.owner.name}")
        return next((part for word, part in _BODY_PARTS.items() if word in title), None)

    @remembered_property
    def name(self) -> str:
        levelled = isinstance(self.owner, Trait) and self.owner.levels is not None
        return f"{self.owner.name} {number_text(self._owner_level)}" if levelled else self.owner.name

    @remembered_property
    def title(self) -> str:
        """`Spear (thrust)`, or just `Punch`."""
        if self.body_part is not None and normalize(self.owner.name) == "natural attacks":
            return self.weapon.usage
        return f"{self.name} ({self.weapon.usage.lower()})" if self.weapon.usage else self.name

    @property
    def title_in_use(self) -> str:
        """The title during an attack. It omits “per point of energy”, since a cast spell's energy is known."""
        return self.name if self.energy_for_dice and len(self.owner.weapons) == 1 else self.title

    @remembered_property
    def sources(self) -> list[DefaultSource]:
        """Every default that is open to the character."""
        return [source for default in self.weapon.defaults for source in self.sheet.defaults.sources(default)]

    @remembered_property
    def source(self) -> DefaultSource | None:
        """The best of its defaults. A skill wins a tie with a stat, since Karate at DX level is still Karate."""
        return max(self.sources, key=lambda source: (source.level.value, source.skill is not None), default=None)

    @remembered_property
    def level(self) -> Worked:
        if self.weapon.fixed_level is not None:
            return Worked.of(self.weapon.fixed_level, self.title)
        if self.source is None:
            return Worked.of(0, "no skill or default")
        return self.source.level.plus_all(self._handling).plus_all(self._fencing_encumbrance).floored().at_least(0)

    @remembered_property
    def basic_dice(self) -> BasicDice:
        damage, levels = self.weapon.damage, math.floor(self._owner_level)
        dice = parse_dice(damage.dice) + parse_dice(damage.dice_per_level).repeated(levels)
        if damage.muscle == "none":
            return BasicDice(dice, "")
        strength = math.trunc(self._strength("striking_st") * damage.strength_multiplier)
        muscle = self.sheet.basic_damage(damage.muscle, strength)
        origin = f"{damage.muscle} {muscle} at ST {strength}" + (f", weapon {dice}" if dice else "")
        return BasicDice(dice + muscle.repeated(levels if damage.muscle_per_level and levels else 1), origin)

    @remembered_property
    def damage_adds(self) -> Worked:
        """The working of the adds; its first term names the dice."""
        dice, origin = self.basic_dice
        adds = Worked.of(dice.adds, f"adds of {dice or 0}", note=origin)
        for bonus, granted in self.bonuses.on("damage"):
            amount = self.sheet.amount(granted) * (dice.count if bonus.per_die else 1)
            if bonus.percent:
                amount = Fraction(dice.lowest + dice.highest, 200) * amount
            adds = adds.plus(math.trunc(amount), granted.label)
        return adds.plus(math.trunc(self.weapon.damage.adds_per_die * dice.count), "per die")

    @remembered_property
    def damage(self) -> Dice:
        dice = self.basic_dice.dice
        dice = dice.plus(self.damage_adds.whole - dice.adds)
        if dice.count and dice.sides == 6 and dice.adds > 0 and self.sheet.flag("damage.trade_adds"):
            pairs, rest = divmod(dice.adds, 7)
            extra = 2 * pairs + rest // 4
            dice += Dice(extra, -(7 * pairs + rest // 4 * 4))
        return dice

    @remembered_property
    def armor_divisor(self) -> Number:
        return self.bonuses.applied_to("armor_divisor", self.weapon.damage.armor_divisor)

    @remembered_property
    def damage_type(self) -> str:
        """One of the edition's types; empty for an attack with a special effect."""
        written, known = self.weapon.damage.type, self.sheet.rules.choices("damage_types")
        return weapon_notation.damage_type(written, known) or weapon_notation.damage_type(
            words.type_named(normalize(written)), known
        )

    @remembered_property
    def special(self) -> Special:
        special = special_of(self.owner, self.weapon)
        return special.but(delivery="jet") if self.is_jet_spell and not special.delivery else special

    @remembered_property
    def tags(self) -> tuple[str, ...]:
        """The tags of the attack's own damage, plus its delivery if that covers ground, as a cone does."""
        special = self.special
        return (*special.tags, special.delivery) if special.affects_area else special.tags

    @remembered_property
    def needs_roll(self) -> bool:
        """Whether it needs an attack roll. Sheets list no skill for a creature's attack that hits without one."""
        weapon, special = self.weapon, self.special
        unskilled = isinstance(self.owner, Trait) and not weapon.defaults and weapon.fixed_level is None
        return not (special.no_roll or (unskilled and special.delivery != "malediction"))

    @property
    def is_part_of_the_body(self) -> bool:
        """Whether using it means touching the target."""
        own = isinstance(self.owner, Trait | Skill | Spell) and not (self.weapon.ranged or self.is_jet_spell)
        return own and "counts as a weapon" not in self.special.tags

    @remembered_property
    def energy_for_dice(self) -> int:
        listed = f"{self.weapon.damage.type} {self.weapon.usage}"
        return weapon_notation.energy_for_dice(listed) if isinstance(self.owner, Spell) else 0

    def damage_for(self, energy: int) -> Dice:
        """The damage, scaled by `energy` for a spell whose dice depend on it."""
        if not (step := self.energy_for_dice) or self.weapon.damage.muscle != "none":
            return self.damage
        return self.damage.repeated(max(1, min(energy // step, MOST_DICE // max(1, self.damage.count))))

    @remembered_property
    def is_missile_spell(self) -> bool:
        return isinstance(self.owner, Spell) and "missile" in normalize(self.owner.spell_class)

    @remembered_property
    def is_jet_spell(self) -> bool:
        """Whether it is a jet or breath: a spell with a reach, which lasts a second and does damage by its energy."""
        if not (isinstance(self.owner, Spell) and self.energy_for_dice and self.weapon.reach.strip()):
            return False
        return normalize(self.owner.duration).startswith("1 s") and "regular" in normalize(self.owner.spell_class)

    @remembered_property
    def is_held_spell(self) -> bool:
        """Whether it must be cast before it is used, as a missile, a jet or a harmful touch must."""
        touch = isinstance(self.owner, Spell) and "melee" in normalize(self.owner.spell_class)
        return self.is_missile_spell or self.is_jet_spell or (touch and self.energy_for_dice > 0)

    @property
    def damage_text(self) -> str:
        divisor = f"({number_text(self.armor_divisor)})" if self.armor_divisor != 1 else ""
        fragments = f"[{self.weapon.damage.fragments}]" if self.weapon.damage.fragments else ""
        return " ".join(filter(None, (f"{self.damage}{divisor}", self.weapon.damage.type, fragments)))

    @remembered_property
    def minimum_st(self) -> Number:
        return self.bonuses.applied_to("minimum_st", weapon_notation.leading_number(self.weapon.strength))

    @remembered_property
    def reach(self) -> tuple[int, int]:
        least, most = weapon_notation.reach(self.weapon.reach)
        if self.is_jet_spell:
            most *= max(1, self.sheet.state.charged.get(self.owner.id, 0))
        least = int(self.bonuses.applied_to("min_reach", least))
        return least, max(least, int(self.bonuses.applied_to("max_reach", most)))

    @property
    def reach_text(self) -> str:
        if self.reach == weapon_notation.reach(self.weapon.reach):
            return self.weapon.reach
        return "-".join(str(yards or "C") for yards in sorted({*self.reach}))

    @remembered_property
    def ranges(self) -> tuple[int, int]:
        """1/2D and maximum, in yards; 0 where there is none."""
        half, most = weapon_notation.ranges(self.weapon.range, self._strength("throwing_st"))
        if not most and self.weapon.ranged and self.special.delivery == "jet":
            half, most = _JET_RANGE
        half, most = (
            int(self.bonuses.applied_to("half_damage_range", half)),
            int(self.bonuses.applied_to("max_range", most)),
        )
        return (half if half < most else 0), most

    @property
    def range_text(self) -> str:
        return "/".join(f"{yards:,}" for yards in self.ranges if yards) or self.weapon.range

    @remembered_property
    def magazine(self) -> weapon_notation.Magazine:
        return weapon_notation.magazine(self.weapon.shots)

    @property
    def is_grenade(self) -> bool:
        """Whether it is an item that is thrown and goes off, and so cannot be picked up again."""
        return self.magazine.thrown and isinstance(self.owner, Item) and self.special.affects_area

    @remembered_property
    def shots_left(self) -> int | None:
        """The shots left before reloading. None if the weapon never runs out."""
        capacity = self.magazine.capacity
        return max(0, capacity - self.sheet.state.shots_fired.get(self.weapon.id, 0)) if capacity else None

    @remembered_property
    def rate_of_fire(self) -> tuple[int, int]:
        return weapon_notation.rate_of_fire(self.weapon.rate_of_fire)

    @remembered_property
    def two_handed(self) -> bool:
        marked = any(mark in self.weapon.strength for mark in "†‡")
        return marked if self.weapon.two_handed is None else self.weapon.two_handed

    @remembered_property
    def skill_name(self) -> str:
        """The skill that the weapon is used with or, if the character lacks it, the skill that it is meant for."""
        if self.source and self.source.skill:
            return self.source.skill.name
        named = (d.name for d in self.weapon.defaults if isinstance(d.name, str) and not d.modifier)
        return "" if self.body_part is not None else next(named, "")

    @property
    def _owner_level(self) -> Number:
        return self.sheet.level_of(self.owner) if isinstance(self.owner, Trait | Item) else 0

    def _score(self, ordinary: str) -> Number:
        """What powers the weapon: usually the `ordinary` kind of ST."""
        kind = self.weapon.damage.strength
        if kind == "telekinesis":
            return self.sheet.trait_level("Telekinesis")
        return self.sheet.score({"iq": "iq", "lifting": "lifting_st"}.get(kind, ordinary))

    def _strength(self, ordinary: str) -> Number:
        rated = self.owner.rated_strength if isinstance(self.owner, Item) else 0
        strength = self.bonuses.applied_to("effective_st", rated or self._score(ordinary))
        return min(strength, 3 * self.minimum_st) if self.minimum_st > 0 else strength

    @remembered_property
    def _handling(self) -> Worked:
        crossbow = any(isinstance(d.name, str) and normalize(d.name) == "crossbow" for d in self.weapon.defaults)
        drawn = not self.weapon.ranged or (weapon_notation.scales_with_strength(self.weapon.range) and not crossbow)
        special = self.weapon.damage.strength in ("iq", "telekinesis")
        strength = self._score("") if special else self.sheet.score("striking_st" if drawn else "lifting_st")
        return self.bonuses.added_to(Worked(), "skill").plus(
            min(0, strength - self.minimum_st), "too weak for the weapon"
        )

    @property
    def _fencing_encumbrance(self) -> Worked:
        fencing = "F" in self.weapon.parry.upper()
        return Worked().plus(-self.sheet.encumbrance_for_skills if fencing else 0, "encumbrance, fencing")
