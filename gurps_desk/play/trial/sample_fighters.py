"""Plain characters to try a rule on. Their round figures make its effect easy to check by hand."""

from typing import Any

from gurps_desk.model.bonus import ArmorBonus, ShieldBonus
from gurps_desk.model.build import Build
from gurps_desk.model.character import Award, Character
from gurps_desk.model.rows import Item, Skill, Trait
from gurps_desk.model.weapon import Damage, Default, Weapon

_SKILL = 12
_SKILLS = ("Broadsword", "Axe/Mace", "Thrown Weapon", "Bow", "Guns", "Shield")


def _weapon(name: str, skill: str, dice: str, damage_type: str, **figures: Any) -> Item:
    damage, key = Damage(dice=dice, type=damage_type), name.lower()
    return Item(id=key, name=name, weapons=(Weapon(id=key, damage=damage, defaults=(Default(name=skill),), **figures),))


_POINTS = 150
"""More points than the sample fighters cost, so that a rule can spend some."""
_ARMS = (
    _weapon("Sword", "Broadsword", "2d", "cut", reach="1", parry="0"),
    _weapon("Maul", "Axe/Mace", "3d", "cr", reach="1", parry="0U"),
    _weapon("Javelin", "Thrown Weapon", "2d", "imp", ranged=True, accuracy="2", range="15/25", shots="T(1)"),
    _weapon("Bow", "Bow", "2d", "imp", ranged=True, accuracy="3", range="150/200", shots="1(2)", bulk="-6"),
    _weapon("Pistol", "Guns", "2d", "pi", ranged=True, accuracy="2", range="150/1,500", shots="6(3)", bulk="-2"),
)
_SHIELD = _weapon("Shield", "Shield", "1d", "cr", reach="1", parry="No", block="0").but(
    bonuses=(ShieldBonus(to="shield", amount=2),)
)
_ARMOR = Item(
    id="armor",
    name="Armor",
    bonuses=(ArmorBonus(to="dr", amount=4, locations=("all",)), ArmorBonus(to="pd", amount=2, locations=("all",))),
)
_PUNCH = Weapon(
    id="punch", usage="Punch", reach="C", parry="0", damage=Damage(muscle="thrust"), defaults=(Default(base="dx"),)
)


def _stand_in(name: str, role: str, *gear: Item) -> Character:
    build = Build(
        bought={"dx": 2, "ht": 2},
        traits=(Trait(id="fists", name="Natural Attacks", weapons=(_PUNCH,)),),
        skills=tuple(Skill(id=skill, name=skill, points=2, fixed_level=_SKILL) for skill in _SKILLS),
        carried=(*_ARMS, *gear),
    )
    ledger = (Award(points=_POINTS, reason="Starting points"),)
    return Character(id=name.lower(), name=name, build=build, ledger=ledger).but(role=role)


HERO = _stand_in("Stand-in hero", "player")
FOE = _stand_in("Stand-in foe", "npc")
GUARD = _stand_in("Stand-in guard", "npc", _SHIELD, _ARMOR)
SAMPLE_FIGHTERS = (HERO, FOE, GUARD)
