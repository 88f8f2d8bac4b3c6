"""The attacks on a sheet, with their Parry and Block, and the third layer of a `Sheet`, which lists them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from gurps_desk.core.memo import cached_property
from gurps_desk.core.numbers import Number
from gurps_desk.core.record import record
from gurps_desk.core.text import normalize
from gurps_desk.core.working import Worked
from gurps_desk.model.bonus import WeaponFigure
from gurps_desk.model.payload import Part, Payload
from gurps_desk.model.rows import Trait
from gurps_desk.model.weapon import Default
from gurps_desk.rules import weapon_notation
from gurps_desk.rules.derived.bonuses import active_rows
from gurps_desk.rules.derived.innate_attacks import weapons_of
from gurps_desk.rules.derived.linked_attacks import (
    as_payloads,
    has_carrier,
    is_follow_up,
    is_optional,
    own_payloads,
    riders,
)
from gurps_desk.rules.derived.skill_sheet import SkillSheet
from gurps_desk.rules.derived.weapon_facts import weapon_facts
from gurps_desk.rules.derived.weapon_figures import WeaponFigures
from gurps_desk.rules.evaluation.scope import Situation
from gurps_desk.rules.evaluation.sheet_cache import remembered, remembered_property


class WeaponState(NamedTuple):
    """The `weapon.…` variables that change in play. Used as a cache key, so sheets that agree on them share results."""

    attacked: bool
    parries: int
    off_hand: bool
    uncast: bool


_IDLE_WEAPON = WeaponState(attacked=False, parries=0, off_hand=False, uncast=False)


class _DefenseSkill(NamedTuple):
    level: Worked
    situation: Situation
    after_halving: Number = 0


@record
class Attack(WeaponFigures):
    sheet: ArmedSheet

    @cached_property
    def situation(self) -> Situation:
        """The `weapon.…` variables."""
        return self.situation_with(self.in_play)

    @cached_property
    def in_play(self) -> WeaponState:
        state, owner = self.sheet.state, self.owner.id
        stance = state.stance
        if not (stance.attacked_with or stance.parried_with or state.declaration.off_hand or self.is_held_spell):
            return _IDLE_WEAPON
        return WeaponState(
            attacked=owner in state.stance.attacked_with,
            parries=state.stance.parried_with.count(owner),
            off_hand=self.in_off_hand,
            uncast=self.is_held_spell and owner not in state.charged,
        )

    @remembered
    def situation_with(self, in_play: WeaponState) -> Situation:
        facts = in_play._asdict() | {"follows_up": self._is_carried, "optional_part": self._has_optional_part}
        return Situation(weapon_facts(self) | {f"weapon.{name}": value for name, value in facts.items()})

    @property
    def riders(self) -> list[tuple[Attack, Part]]:
        """The sheet's other attacks that follow this one up, or are linked to it."""
        return list(riders(self, self.sheet.attacks)) if self._has_riders else []

    @remembered_property
    def _has_riders(self) -> bool:
        return any(riders(self, self.sheet.attacks))

    @remembered_property
    def further_payloads(self) -> tuple[Payload, ...]:
        """Every payload but the main one: the attack's own extra parts, then those of its `riders`."""
        own = (each for each in own_payloads(self) if each.part != "main")
        ridden = (each for rider in riders(self, self.sheet.attacks) for each in as_payloads(*rider))
        return (*own, *ridden)

    @remembered_property
    def _has_optional_part(self) -> bool:
        """Whether any payload is optional. Finding riders is slow, so is skipped unless a trait's attack has costs."""
        costly = any(isinstance(each.owner, Trait) and each.special.has_costs for each in self.sheet.attacks)
        return any(each.optional for each in (self.further_payloads if costly else self.special.payloads))

    @remembered_property
    def _is_carried(self) -> bool:
        return has_carrier(self, self.sheet.attacks)

    @remembered_property
    def own_reminder(self) -> str:
        """The parts of this attack that the GM must apply by hand."""
        alone = "Follow-Up, as no attack is marked to carry it" if is_follow_up(self) and not self._is_carried else ""
        return "; ".join(filter(None, (self.special.reminder, alone)))

    @remembered_property
    def reminder(self) -> str:
        """The parts that the GM must apply by hand, of this attack and of its riders that are not optional."""
        ridden = (rider for rider, part in riders(self, self.sheet.attacks) if not is_optional(rider, part))
        others = (f"{rider.name}: {rider.special.reminder}" for rider in ridden if rider.special.reminder)
        return ". ".join(filter(None, (self.own_reminder, *others)))

    @remembered_property
    def is_shield(self) -> bool:
        return weapon_notation.offers_defense(self.weapon.block)

    @property
    def in_off_hand(self) -> bool:
        """Whether the weapon is in the off hand. False for one of a pair whose other is in the main hand."""
        sheet, card = self.sheet, self.sheet.state.declaration
        if not card.off_hand:
            return False
        off_hand, main = sheet.attack(card.off_hand), sheet.attack(sheet.state.wielding) or sheet.attack(card.weapon)
        return bool(off_hand and main and off_hand.owner is self.owner is not main.owner and not self.is_shield)

    @remembered_property
    def parry(self) -> Worked | None:
        return self._defense("parry", self.weapon.parry)

    @remembered_property
    def block(self) -> Worked | None:
        return self._defense("block", self.weapon.block)

    @property
    def parry_text(self) -> str:
        marks = "".join(mark for mark in "FU" if mark in self.weapon.parry.upper())
        return f"{self.parry}{marks}" if self.parry else ""

    @property
    def bulk_text(self) -> str:
        """The listed Bulk, or the Bulk derived from length and handling if a rule in force uses that."""
        slot = "weapon.unwieldiness"
        return str(self.sheet.work(slot, self.situation)) if self.sheet.rules.reads(slot) else self.weapon.bulk

    def _defense(self, kind: WeaponFigure, entry: str) -> Worked | None:
        if not weapon_notation.offers_defense(entry):
            return None
        return self._defense_with(kind, entry, self.in_play)

    @remembered
    def _defense_with(self, kind: WeaponFigure, entry: str, in_play: WeaponState) -> Worked | None:
        options = [
            self.sheet.defense_from(kind, level, situation).plus(after, "default")
            for level, situation, after in self._skills_for_defense(in_play)
        ]
        if not options:
            return None
        best = max(options, key=lambda option: option.value).plus(weapon_notation.leading_number(entry), self.name)
        best = best.plus_all(self._fencing_encumbrance)
        return (self.bonuses.added_to(best, kind) if self._has_bonus_to(kind) else best).floored().at_least(0)

    @remembered
    def _has_bonus_to(self, kind: WeaponFigure) -> bool:
        return bool(self.bonuses.on(kind))

    @remembered
    def _skills_for_defense(self, in_play: WeaponState) -> list[_DefenseSkill]:
        """The skills that could give a Parry or Block. Cached apart from the defense, which may need play state."""
        situation = self.situation_with(in_play)
        if self.weapon.fixed_level is not None:
            return [_DefenseSkill(self.level, situation)]
        return [each for default in self.weapon.defaults for each in self._skills_by(default, situation)]

    def _skills_by(self, default: Default, situation: Situation) -> Iterator[_DefenseSkill]:
        # A default that is already a defense takes its modifier after the halving.
        after = default.modifier if default.base in ("parry", "block") else None
        for source in self.sheet.defaults.sources(default if after is None else default.but(base="skill", modifier=0)):
            with_skill = situation.given({"weapon.skill": normalize(source.skill.name) if source.skill else ""})
            yield _DefenseSkill(source.level.plus_all(self._handling), with_skill, after or 0)


class ArmedSheet(SkillSheet):
    @cached_property
    def attacks(self) -> list[Attack]:
        if self.stateless:
            return [self._attack_at(place) for place in range(len(self.stateless.attacks))]
        return [Attack(self, row, weapon) for row in active_rows(self.build) for weapon in weapons_of(row)]

    @property
    def auras(self) -> list[Attack]:
        return [each for each in self.attacks if each.special.delivery == "aura"]

    def has_weapon(self, weapon_id: str) -> bool:
        return weapon_id in self._index_by_weapon_id

    def attack(self, weapon_id: str) -> Attack | None:
        if (place := self._index_by_weapon_id.get(weapon_id)) is None:
            return None
        return self.results.get((Attack, place)) or self._attack_at(place)

    def _attack_at(self, place: int) -> Attack:
        """The attack at an index. Each is created on first use, since a sheet in a fight may last for only one step."""
        if self.stateless is None:
            return self.attacks[place]
        if (key := (Attack, place)) not in self.results:
            twin = self.stateless.attacks[place]
            self.results[key] = Attack(self, twin.owner, twin.weapon, twin)
        attack: Attack = self.results[key]
        return attack

    @remembered_property
    def _index_by_weapon_id(self) -> dict[str, int]:
        """The index in `attacks` of each weapon id."""
        return {attack.weapon.id: place for place, attack in reversed(list(enumerate(self.attacks)))}

    def best_defense(self, kind: str) -> Worked | None:
        """The highest `parry` or `block` of any weapon."""
        options = [attack.parry if kind == "parry" else attack.block for attack in self.attacks]
        return max(filter(None, options), key=lambda worked: worked.value, default=None)
