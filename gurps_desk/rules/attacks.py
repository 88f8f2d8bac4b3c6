"""A weapon in one character's hands: its level, defenses, damage and reach."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

from gurps_desk.core.dice import Dice, parse_dice
from gurps_desk.core.formula import Value
from gurps_desk.core.numbers import Number, shown
from gurps_desk.core.text import folded
from gurps_desk.core.working import Worked
from gurps_desk.model.bonus import WeaponBonus, WeaponFigure
from gurps_desk.model.rows import Item, Row, Trait
from gurps_desk.model.weapon import Default, Weapon
from gurps_desk.rules import notation
from gurps_desk.rules.bonuses import Granted
from gurps_desk.rules.scope import Situation
from gurps_desk.rules.skills import Source
from gurps_desk.rules.weapon_bonuses import bonuses_for

if TYPE_CHECKING:
    from gurps_desk.rules.sheet import Sheet

_FIREARM_SKILLS = ("guns", "gunner", "beam weapons", "artillery")
_BODY_PARTS = {"punch": "hand", "kick": "foot", "bite": "", "head butt": "skull", "elbow": "arm", "knee": "leg"}


@dataclass(frozen=True, eq=False)
class Attack:
    sheet: Sheet
    owner: Row
    weapon: Weapon

    @property
    def name(self) -> str:
        levelled = isinstance(self.owner, Trait) and self.owner.levels is not None
        return f"{self.owner.name} {shown(self._owner_level)}" if levelled else self.owner.name

    @property
    def title(self) -> str:
        """`Spear (thrust)`, or just `Punch`."""
        if self._body_part is not None and folded(self.owner.name) == "natural attacks":
            return self.weapon.usage
        return f"{self.name} ({self.weapon.usage.lower()})" if self.weapon.usage else self.name

    @cached_property
    def source(self) -> Source | None:
        """The best of its defaults."""
        return max(self.sources, key=lambda source: source.level.value, default=None)

    @cached_property
    def level(self) -> Worked:
        if self.weapon.fixed_level is not None:
            return Worked.of(self.weapon.fixed_level, self.title)
        if self.source is None:
            return Worked.of(0, "no skill or default")
        return self.source.level.plus_all(self._handling).plus_all(self._fencing_load).floored().at_least(0)

    @cached_property
    def parry(self) -> Worked | None:
        return self._defense("parry", self.weapon.parry)

    @cached_property
    def block(self) -> Worked | None:
        return self._defense("block", self.weapon.block)

    @property
    def parry_text(self) -> str:
        marks = "".join(mark for mark in "FU" if mark in self.weapon.parry.upper())
        return f"{self.parry}{marks}" if self.parry else ""

    @cached_property
    def damage_adds(self) -> Worked:
        """The working of the adds; its first term names the dice."""
        dice, origin = self._dice
        adds = Worked.of(dice.adds, f"adds of {dice or 0}", note=origin)
        for bonus, granted in bonuses_for(self, "damage"):
            amount = self._amount(bonus, granted)
            if bonus.percent:
                amount = Fraction(dice.lowest + dice.highest, 200) * amount
            adds = adds.plus(math.trunc(amount), granted.label)
        return adds.plus(math.trunc(self.weapon.damage.adds_per_die * dice.count), "per die")

    @cached_property
    def damage(self) -> Dice:
        dice = self._dice[0]
        dice = dice.plus(self.damage_adds.whole - dice.adds)
        if dice.count and dice.sides == 6 and dice.adds > 0 and self.sheet.flag("damage.trade_adds"):
            pairs, rest = divmod(dice.adds, 7)
            extra = 2 * pairs + rest // 4
            dice += Dice(extra, -(7 * pairs + rest // 4 * 4))
        return dice

    @property
    def armor_divisor(self) -> Number:
        return self._improved("armor_divisor", self.weapon.damage.armor_divisor)

    @property
    def damage_type(self) -> str:
        """One of the edition's types; empty for an attack with a special effect."""
        return notation.damage_type(self.weapon.damage.type, self.sheet.rules.choices("damage_types"))

    @property
    def damage_text(self) -> str:
        divisor = f"({shown(self.armor_divisor)})" if self.armor_divisor != 1 else ""
        fragments = f"[{self.weapon.damage.fragments}]" if self.weapon.damage.fragments else ""
        return " ".join(filter(None, (f"{self.damage}{divisor}", self.weapon.damage.type, fragments)))

    @cached_property
    def reach(self) -> tuple[int, int]:
        least, most = notation.reach(self.weapon.reach)
        least = int(self._improved("min_reach", least))
        return least, max(least, int(self._improved("max_reach", most)))

    @cached_property
    def ranges(self) -> tuple[int, int]:
        """1/2D and maximum, in yards; 0 where there is none."""
        half, most = notation.ranges(self.weapon.range, self._strength("throwing_st"))
        half, most = int(self._improved("half_damage_range", half)), int(self._improved("max_range", most))
        return (half if half < most else 0), most

    @property
    def range_text(self) -> str:
        return "/".join(f"{yards:,}" for yards in self.ranges if yards) or self.weapon.range

    @property
    def magazine(self) -> notation.Magazine:
        return notation.magazine(self.weapon.shots)

    @property
    def shots_left(self) -> int | None:
        """None if it never runs out."""
        capacity = self.magazine.capacity
        return max(0, capacity - self.sheet.state.shots_fired.get(self.weapon.id, 0)) if capacity else None

    @property
    def rate_of_fire(self) -> tuple[int, int]:
        return notation.rate_of_fire(self.weapon.rate_of_fire)

    @property
    def skill_name(self) -> str:
        """The skill it is used with or, lacking that, meant for."""
        if self.source and self.source.skill:
            return self.source.skill.name
        named = (d.name for d in self.weapon.defaults if isinstance(d.name, str) and not d.modifier)
        return "" if self._body_part is not None else next(named, "")

    @cached_property
    def situation(self) -> Situation:
        """The `weapon.…` variables."""
        weapon, stance, skill = self.weapon, self.sheet.state.stance, folded(self.skill_name)
        natural = not isinstance(self.owner, Item) and (self._body_part is not None or weapon.damage.muscle != "none")
        estimate = 0 if natural or weapon.ranged else 3 * self.reach[1] or 1
        two_handed = any(mark in weapon.strength for mark in "†‡") if weapon.two_handed is None else weapon.two_handed
        facts: dict[str, Value] = {
            "skill": skill,
            "ranged": weapon.ranged,
            "thrown": self.magazine.thrown,
            "firearm": weapon.ranged and skill in _FIREARM_SKILLS,
            "missile": self.missile,
            "natural": natural,
            "bare": self.bare,
            "fencing": "F" in weapon.parry.upper(),
            "unbalanced": "U" in weapon.parry.upper(),
            "parry_modifier": notation.leading_number(weapon.parry),
            "two_handed": two_handed,
            "too_heavy_to_stay_ready": "‡" in weapon.strength and self.sheet.score("st") * 2 < self._minimum_st * 3,
            "mounted": weapon.mounted,
            "crewed": weapon.crewed,
            "length": estimate if weapon.length is None else weapon.length,
            "length_estimated": weapon.length is None,
            "bulk": self._improved("bulk", notation.leading_number(weapon.bulk)),
            "min_reach": self.reach[0],
            "max_reach": self.reach[1],
            "accuracy": self._improved("accuracy", sum(notation.numbers_in(weapon.accuracy))),
            "recoil": max(1, self._improved("recoil", notation.leading_number(weapon.recoil))),
            "snap_shot": weapon.snap_shot or 0,
            "half_damage_range": self.ranges[0],
            "max_range": self.ranges[1],
            "dice": self._dice[0].count,
            "attacked": self.owner.id in stance.attacked_with,
            "parries": stance.parried_with.count(self.owner.id),
        }
        return Situation({f"weapon.{name}": value for name, value in facts.items()})

    @property
    def missile(self) -> str:
        if self.weapon.missile or not self.weapon.ranged:
            return self.weapon.missile or ""
        skill = folded(self.skill_name)
        if skill in ("bow", "crossbow", "blowpipe"):
            return "arrow"
        if skill == "sling" or skill in _FIREARM_SKILLS:
            return "bullet"
        return "rock" if skill in ("throwing", "dropping") else "spear"

    @property
    def bare(self) -> bool:
        """A blunt body part with nothing worn on it."""
        if self.weapon.bare is not None:
            return self.weapon.bare
        if self._body_part is None or self.damage_type != "cr":
            return False
        armed = any(self.sheet.has_trait(name) for name in ("Claws", "Blunt Claws", "Hooves"))
        worn = any(place.worn for place in self.sheet.places if place.kind == self._body_part)
        return not worn and not (armed and self._body_part in ("hand", "foot"))

    @property
    def _body_part(self) -> str | None:
        words = "" if isinstance(self.owner, Item) else folded(f"{self.weapon.usage} {self.owner.name}")
        return next((part for word, part in _BODY_PARTS.items() if word in words), None)

    @cached_property
    def sources(self) -> list[Source]:
        """Every default that is open to the character."""
        return [source for default in self.weapon.defaults for source in self.sheet.skills.sources(default)]

    @property
    def _owner_level(self) -> Number:
        return self.sheet.level_of(self.owner) if isinstance(self.owner, Trait | Item) else 0

    @property
    def _minimum_st(self) -> Number:
        return self._improved("minimum_st", notation.leading_number(self.weapon.strength))

    def _score(self, ordinary: str) -> Number:
        """What powers the weapon: usually the `ordinary` kind of ST."""
        kind = self.weapon.damage.strength
        if kind == "telekinesis":
            return self.sheet.trait_level("Telekinesis")
        return self.sheet.score({"iq": "iq", "lifting": "lifting_st"}.get(kind, ordinary))

    def _strength(self, ordinary: str) -> Number:
        rated = self.owner.rated_strength if isinstance(self.owner, Item) else 0
        strength = self._improved("effective_st", rated or self._score(ordinary))
        return min(strength, 3 * self._minimum_st) if self._minimum_st > 0 else strength

    @cached_property
    def _dice(self) -> tuple[Dice, str]:
        damage, levels = self.weapon.damage, math.floor(self._owner_level)
        dice = parse_dice(damage.dice) + parse_dice(damage.dice_per_level).repeated(levels)
        if damage.muscle == "none":
            return dice, ""
        strength = math.trunc(self._strength("striking_st") * damage.strength_multiplier)
        muscle = self.sheet.basic_damage(damage.muscle, strength)
        origin = f"{damage.muscle} {muscle} at ST {strength}" + (f", weapon {dice}" if dice else "")
        return dice + muscle.repeated(levels if damage.muscle_per_level and levels else 1), origin

    @cached_property
    def _handling(self) -> Worked:
        crossbow = any(isinstance(d.name, str) and folded(d.name) == "crossbow" for d in self.weapon.defaults)
        drawn = not self.weapon.ranged or ("x" in folded(self.weapon.range) and not crossbow)
        special = self.weapon.damage.strength in ("iq", "telekinesis")
        strength = self._score("") if special else self.sheet.score("striking_st" if drawn else "lifting_st")
        return self._plus(Worked(), "skill").plus(min(0, strength - self._minimum_st), "too weak for the weapon")

    @property
    def _fencing_load(self) -> Worked:
        fencing = "F" in self.weapon.parry.upper()
        return Worked().plus(-self.sheet.encumbrance_for_skills if fencing else 0, "encumbrance, fencing")

    def _defense(self, kind: WeaponFigure, entry: str) -> Worked | None:
        if not notation.offers_defense(entry):
            return None
        if self.weapon.fixed_level is not None:
            options = [self.sheet.defense_from(kind, self.level, self.situation)]
        else:
            options = [option for default in self.weapon.defaults for option in self._defenses_by(kind, default)]
        if not options:
            return None
        best = max(options, key=lambda option: option.value).plus(notation.leading_number(entry), self.name)
        return self._plus(best.plus_all(self._fencing_load), kind).floored().at_least(0)

    def _defenses_by(self, kind: str, default: Default) -> Iterator[Worked]:
        # A default that is already a defense takes its modifier after the halving.
        after = default.modifier if default.base in ("parry", "block") else None
        for source in self.sheet.skills.sources(default if after is None else default.but(base="skill", modifier=0)):
            situation = self.situation.given({"weapon.skill": folded(source.skill.name) if source.skill else ""})
            defense = self.sheet.defense_from(kind, source.level.plus_all(self._handling), situation)
            yield defense.plus(after or 0, "default")

    def _plus(self, worked: Worked, figure: WeaponFigure) -> Worked:
        start = worked.value
        for bonus, granted in bonuses_for(self, figure):
            worked = worked.plus(
                self._amount(bonus, granted) * (Fraction(start, 100) if bonus.percent else 1), granted.label
            )
        return worked

    def _improved(self, figure: WeaponFigure, value: Number) -> Number:
        return self._plus(Worked(value), figure).value

    def _amount(self, bonus: WeaponBonus, granted: Granted) -> Number:
        return self.sheet.amount(granted) * (self._dice[0].count if bonus.per_die and bonus.figure == "damage" else 1)
