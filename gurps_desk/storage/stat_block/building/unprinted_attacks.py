"""The default punch, kick and bite that a block does not print, adjusted for the creature's body and size."""

import re
from collections.abc import Iterable

from gurps_desk.core.numbers import Number
from gurps_desk.model.rows import Trait
from gurps_desk.model.weapon import Weapon
from gurps_desk.rules import weapon_notation
from gurps_desk.storage.libraries.starter import NATURAL_ATTACKS, natural_attacks
from gurps_desk.storage.stat_block.parsing.traits_and_skills import split_detail

_LACKING = {
    "Quadruped": ("Punch",),
    "No Legs": ("Kick",),
    **dict.fromkeys(("Vermiform", "Ichthyoid", "No Manipulators"), ("Punch", "Kick")),
}
_ADDED_REACH = (0, 0, 1, 2, 3, 5, 7, 10, 15, 20, 30)
"""In yards, by Size Modifier (B402)."""
_LONG = re.compile(r"(?i)\blong\b(?:,? \+?(\d))?")


def unarmed_attacks(traits: list[Trait], edition: str) -> Trait:
    """The default unarmed attacks, less any that a trait such as Sharp Teeth replaces or that the body rules out."""
    unarmed = natural_attacks(edition)
    improved = {weapon.usage for trait in traits for weapon in trait.weapons}
    lacking = {usage for name in _names(traits) for usage in _LACKING.get(name, ())}
    return unarmed.but(weapons=tuple(each for each in unarmed.weapons if each.usage not in improved | lacking))


def fitted_to_body(traits: tuple[Trait, ...], size_modifier: Number) -> tuple[Trait, ...]:
    """Adjust the damage and reach of unprinted attacks for body and size. Printed attacks already allow for both."""
    names = _names(traits)

    def fitted(trait: Trait, weapon: Weapon) -> Weapon:
        if weapon.usage == "Bite" and "Weak Bite" in names:  # B161
            weapon = weapon.but(damage=weapon.damage.but(adds_per_die=-2))
        if weapon.usage == "Kick" and "Quadruped" in names and trait.name == NATURAL_ATTACKS:  # B460
            weapon = weapon.but(damage=weapon.damage.but(adds_per_die=-1))
        long = _LONG.search(" ".join((split_detail(trait.name)[1], *(each.name for each in trait.modifiers))))
        more = int(long[1] or 1) if long and "Striker" in trait.name else 0  # B88
        return _with_reach_for(weapon, int(size_modifier) + more)

    return tuple(trait.but(weapons=tuple(fitted(trait, each) for each in trait.weapons)) for trait in traits)


def _with_reach_for(weapon: Weapon, size_modifier: int) -> Weapon:
    if size_modifier < 1 or weapon.ranged or not weapon.reach.startswith("C"):
        return weapon
    most = weapon_notation.reach(weapon.reach)[1] + _ADDED_REACH[min(size_modifier, len(_ADDED_REACH) - 1)]
    return weapon.but(reach=f"C-{most}" if most > 1 else "C,1")


def _names(traits: Iterable[Trait]) -> set[str]:
    return {split_detail(trait.name)[0] for trait in traits}
