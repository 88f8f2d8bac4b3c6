"""Bonuses that turn one of a weapon's properties on or off, by rewriting its entry in the table."""

import re
from collections.abc import Callable

from gurps_desk.model.bonus import WeaponFigure
from gurps_desk.model.weapon import Weapon
from gurps_desk.rules import weapon_notation


def _defense(field: str) -> Callable[[Weapon, bool], Weapon]:
    def switched(weapon: Weapon, on: bool) -> Weapon:
        if weapon_notation.offers_defense(getattr(weapon, field)) == on:
            return weapon
        return weapon.but(**{field: "0" if on else "No"})

    return switched


def _parry_mark(mark: str) -> Callable[[Weapon, bool], Weapon]:
    def switched(weapon: Weapon, on: bool) -> Weapon:
        if not weapon_notation.offers_defense(weapon.parry):
            return weapon
        return weapon.but(parry=weapon.parry.upper().replace(mark, "") + mark * on)

    return switched


def _close_combat(weapon: Weapon, on: bool) -> Weapon:
    yards = re.sub(r"[Cc]", "", weapon.reach).strip(" ,-")
    return weapon.but(reach=f"C,{yards}".rstrip(",") if on else yards or "1")


SWITCHES: dict[WeaponFigure, Callable[[Weapon, bool], Weapon]] = {
    "can_parry": _defense("parry"),
    "can_block": _defense("block"),
    "fencing": _parry_mark("F"),
    "unbalanced": _parry_mark("U"),
    "close_combat": _close_combat,
    "two_handed": lambda weapon, on: weapon.but(two_handed=on),
    "mounted": lambda weapon, on: weapon.but(mounted=on),
}
"""How to switch each property on or off. Order matters: Parry must be switched on before it is marked F or U."""
