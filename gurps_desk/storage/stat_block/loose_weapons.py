"""A stat block gives a weapon's level and damage in its owner's hands. They must not go with it to another's."""

from gurps_desk.model.character import Character
from gurps_desk.model.rows import Item
from gurps_desk.model.weapon import Default, Weapon
from gurps_desk.storage.stat_block.gear import weapon_like
from gurps_desk.storage.stat_block.traits_and_skills import split_detail


def in_other_hands(item: Item, owner: Character, edition: str) -> Item:
    """With the skills, weight and price of the starter weapon most like it, and its damage if that goes by ST."""
    if owner.build.counts_points or all(each.fixed_level is None for each in item.weapons):
        return item
    usual = weapon_like(split_detail(item.name)[0], edition) or Item()

    def freed(weapon: Weapon) -> Weapon:
        alike = [each for each in usual.weapons if each.ranged == weapon.ranged]
        model = max(
            alike, key=lambda each: (each.damage.type == weapon.damage.type, each.usage == weapon.usage), default=None
        )
        if model is None:
            unknown = (Default(name=item.name), Default(base="dx", modifier=-4))
            return weapon.but(fixed_level=None, defaults=unknown, parry=weapon.parry and "0")
        if model.damage.muscle == "none":
            return weapon.but(fixed_level=None, defaults=model.defaults)
        return model.but(id=weapon.id, notes=weapon.notes)

    weapons = tuple(map(freed, item.weapons))
    return item.but(weapons=weapons, weight=item.weight or usual.weight, value=item.value or usual.value)
