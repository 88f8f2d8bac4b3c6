"""The weapons implied by attack traits that list none, such as an Innate Attack."""

import math
import re
from fractions import Fraction

from gurps_desk.core.numbers import Number, parse_number
from gurps_desk.model.rows import Row, Trait
from gurps_desk.model.tree import active_modifiers
from gurps_desk.model.weapon import Damage, Default, Weapon
from gurps_desk.rules.attack_text import words
from gurps_desk.rules.attack_text.modifiers import KIND_ALONE, owner_kind

_MOST_LEVELS = 1000


def weapons_of(row: Row) -> tuple[Weapon, ...]:
    """The row's weapons. An attack trait that lists none gets the book's default attack (B35, B40, B61)."""
    if not isinstance(row, Trait) or not (kind := owner_kind(row)):
        return row.weapons
    damage = _named_damage(row) if kind == "innate" else Damage(type="")
    if row.weapons:
        first = row.weapons[0]
        blank = len(row.weapons) == 1 and first.damage == Damage() and kind == "innate"
        return (first.but(damage=damage),) if blank and damage else row.weapons
    modifiers = words.plain(" ; ".join(f"{each.name} {each.notes}" for each in active_modifiers(row)))
    if not damage or words.holds(modifiers, "self only"):
        return ()
    if found := re.search(r"armor divisor\W{1,4}(\d{1,3}(?:\.\d)?)(?![\d%])", modifiers):
        damage = damage.but(armor_divisor=parse_number(found[1]) or 1)
    weapon = Weapon(id=f"{row.id} attack", damage=damage)
    if words.holds(modifiers, f"{words.FOLLOW_UP}|aura"):
        return (weapon,)
    if words.holds(modifiers, "melee attack"):
        reach = re.search(r"reach ([c\d](?:[,-] ?\d)?)", modifiers)
        defaults = (Default(base="dx"), Default(name="Brawling"))
        return (weapon.but(reach=reach[1].upper() if reach else "C", defaults=defaults),)
    if words.holds(modifiers, "malediction"):
        return (weapon.but(ranged=True, defaults=(Default(base="will"),)),)
    defaults = (Default(name="Innate Attack"), Default(base="dx", modifier=-4))
    usual = (5, 10) if words.holds(modifiers, "jet") else (0, 100) if kind == "binding" else (10, 100)
    return (
        weapon.but(
            ranged=True,
            accuracy=str(max(0, 3 + _number_of(row, "accurate") - _number_of(row, "inaccurate"))),
            range=_range(row, *usual),
            rate_of_fire=str(_number_of(row, "rapid fire") or 1),
            recoil=str(_number_of(row, "extra recoil") or ""),
            defaults=defaults,
        ),
    )


def _number_of(row: Trait, name: str) -> int:
    """The number in the modifier called `name`, as in `Rapid Fire 5` or `Rapid Fire (RoF 5)`. 0 if there is none."""
    for each in active_modifiers(row):
        text = words.plain(f"{each.name} {each.notes}")
        if found := re.fullmatch(rf"{name}\W{{0,4}}(?:(?:rof|rcl) ?)?(\d{{1,3}})?\W?", text):
            # The levels of Rapid Fire and Extra Recoil are steps of cost, and not the figure.
            return int(found[1] or (getattr(each, "levels", 0) if name.endswith("accurate") else 0))
    return 0


def _range(row: Trait, half_damage: Number, most: Number) -> str:
    """The range after the trait's range modifiers, as in `10/100`. Empty if a modifier does not say by how much."""
    for modifier in active_modifiers(row):
        name = words.plain(modifier.name)
        if not (words.holds(name, "increased|reduced|decreased") and words.holds(name, "range|1/2 ?d|max")):
            continue
        text = re.sub(r"1/2 ?d\b", "", words.plain(f"{name} {modifier.notes}"))
        found = re.search(r"(?:\bx ?|1/)([1-9]\d{0,3})\b|\b([1-9]\d{0,3})(?: ?x| range divisor)\b", text)
        if not found:
            return ""
        factor = Fraction(found[1] or found[2]) ** (1 if words.holds(name, "increased") else -1)
        half_damage *= 1 if words.holds(name, "max") else factor
        most *= 1 if words.holds(name, "1/2 ?d") else factor
    return "/".join(str(math.ceil(min(each, most))) for each in (half_damage, most) if each)


def _named_damage(row: Trait) -> Damage | None:
    """The damage that a name such as `Burning Attack 2d-1` gives, or `Innate Attack (Burn)` with its level."""
    notes = words.plain(row.notes)
    name = notes if KIND_ALONE.fullmatch(notes) else words.plain(row.name)
    written, levels = re.search(rf"\b(?!0){words.DICE}", name), min(_MOST_LEVELS, int(row.levels or 0))
    damage_type = words.type_named(name) or words.type_named(name.partition("(")[2])
    if not (damage_type and (written or levels > 0)):
        return None
    return Damage(dice=written[0] if written else f"{levels}d", type=damage_type)
