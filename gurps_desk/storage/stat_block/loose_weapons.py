"""Removing an NPC's printed level and damage from a weapon, so that another character can use it."""

from gurps_desk.core.dice import parse_dice
from gurps_desk.core.numbers import signed
from gurps_desk.model.character import Character
from gurps_desk.model.rows import Item
from gurps_desk.model.weapon import Damage, Default, Weapon
from gurps_desk.rules.derived.sheet import Sheet, sheet_of
from gurps_desk.storage.importing.plain_rules import plain_rules
from gurps_desk.storage.stat_block.parsing.gear import weapon_like
from gurps_desk.storage.stat_block.parsing.traits_and_skills import name_key, split_detail

_BY_STRENGTH = ("cr", "cut", "imp")


def without_printed_figures(item: Item, owner: Character, edition: str) -> Item:
    """The item with the skills, weight and price of the closest starter weapon, and damage by ST if that has it."""
    if owner.build.counts_points or all(each.fixed_level is None for each in item.weapons):
        return item
    usual = weapon_like(split_detail(item.name)[0], edition) or Item()
    wielder = None if name_key(usual.name) == name_key(item.name) else sheet_of(owner, plain_rules(edition))

    def freed(weapon: Weapon) -> Weapon:
        alike = [each for each in usual.weapons if each.ranged == weapon.ranged]
        if not alike:
            unknown = (Default(name=item.name), Default(base="dx", modifier=-4))
            return weapon.but(fixed_level=None, defaults=unknown, parry=weapon.parry and "0")
        model = max(alike, key=lambda each: (each.damage.type == weapon.damage.type, each.usage == weapon.usage))
        damage = _by_strength(weapon.damage, model.damage, wielder)
        figures = {} if weapon.ranged else {"parry": model.parry, "strength": model.strength}
        return weapon.but(fixed_level=None, defaults=model.defaults, damage=damage, **figures)

    weapons = tuple(map(freed, item.weapons))
    return item.but(weapons=weapons, weight=item.weight or usual.weight, value=item.value or usual.value)


def _by_strength(printed: Damage, usual: Damage, wielder: Sheet | None) -> Damage:
    """Convert printed dice to thrust or swing damage.

    `wielder` is given for an unusual weapon of its kind, which keeps what it added to that wielder's basic damage.
    """
    if usual.muscle == "none" or printed.muscle != "none" or printed.type.partition(" ")[0] not in _BY_STRENGTH:
        return printed
    dice, own = parse_dice(printed.dice), wielder and wielder.basic_damage(usual.muscle)
    adds = signed(dice.adds - own.adds) if own and own.count == dice.count else usual.dice
    return printed.but(muscle=usual.muscle, dice=adds)
