"""Attacks that a sheet implies: those of attack traits that list no weapon, and follow-ups and linked attacks."""

import math
import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import TypeVar

from gurps_desk.core.numbers import Number, parse_number
from gurps_desk.model.payload import Part, Payload
from gurps_desk.model.rows import Row, Trait
from gurps_desk.model.tree import active_modifiers
from gurps_desk.model.weapon import Damage, Default, Weapon
from gurps_desk.rules.attack_text import words
from gurps_desk.rules.attack_text.modifiers import KIND_ALONE, owner_kind
from gurps_desk.rules.derived.weapon_figures import WeaponFigures

Rider = TypeVar("Rider", bound=WeaponFigures)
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


def is_follow_up(attack: WeaponFigures) -> bool:
    return _carrier_named(attack) is not None


def has_carrier(attack: WeaponFigures, attacks: Sequence[WeaponFigures]) -> bool:
    """Whether the attack is only a follow-up, and one of `attacks` carries it."""
    return is_follow_up(attack) and any(any(riders(each, [attack])) for each in attacks)


def own_payloads(attack: WeaponFigures) -> Iterator[Payload]:
    """The attack's own payloads. A further part with a damage type but no dice gets the weapon's dice."""
    for each in attack.special.payloads:
        shares = each.part != "main" and each.damage_type and not each.dice
        yield each.but(dice=str(attack.damage)) if shares else each


def riders(carrier: WeaponFigures, attacks: Sequence[Rider]) -> Iterator[tuple[Rider, Part]]:
    """The `attacks` that follow up `carrier` or are linked to it."""
    for other in attacks:
        if other.weapon is carrier.weapon or _carrier_named(carrier) is not None:
            continue
        if (named := _carrier_named(other)) is not None:
            if _is_called(carrier, named) if named else _carries_unnamed(carrier, other):
                yield other, "follow_up"
        elif _is_linked(carrier, other):
            yield other, "linked"


def as_payloads(rider: WeaponFigures, part: Part) -> Iterator[Payload]:
    """All that `rider` delivers, as parts of its carrier's attack."""
    damage = {"dice": str(rider.damage), "damage_type": rider.damage_type} if rider.damage and rider.damage_type else {}
    optional = is_optional(rider, part)
    if main := rider.special.main or (Payload() if damage else None):
        divisor, tags = main.armor_divisor * rider.armor_divisor, (*rider.special.tags, *main.tags)
        yield main.but(part=part, tags=tags, armor_divisor=divisor, optional=optional, **damage)
    yield from (each.but(optional=optional or each.optional) for each in own_payloads(rider) if each.part != "main")


def is_optional(rider: WeaponFigures, part: Part) -> bool:
    """Whether the attacker may leave the rider out: true of a follow-up with a cost, never of a linked attack."""
    return part == "follow_up" and rider.special.has_costs


def _modifier_text(attack: WeaponFigures, pattern: str) -> str | None:
    """The rest of the name of the first modifier that starts with `pattern`. None if there is no such modifier."""
    found = (re.match(rf"(?:{pattern})\b(.*)", words.plain(each.name)) for each in active_modifiers(attack.owner))
    return next((each[1].strip(" ,:()-") for each in found if each), None)


def _carrier_named(attack: WeaponFigures) -> str | None:
    """The name of the attack that this one follows up. Empty if it names none, and None if it is not a follow-up."""
    weapon = attack.weapon
    before, *after = re.split(rf"{words.FOLLOW_UP}(?: to)?", words.plain(weapon.usage), maxsplit=1)
    if after:
        return before.strip(" ,:()-") or after[0].strip(" ,:()-")
    if found := re.match(rf"{words.FOLLOW_UP} to ([\w ]+)", words.plain(weapon.notes)):
        return found[1]
    if not owner_kind(attack.owner) or _modifier_text(attack, "melee attack") is not None:
        return None
    return _modifier_text(attack, words.FOLLOW_UP)


def _singular_words(text: str) -> set[str]:
    return {each.removesuffix("s") for each in re.findall(r"[a-z]+", words.plain(text))}


def _is_called(attack: WeaponFigures, name: str) -> bool:
    modifiers = " ".join(each.name for each in active_modifiers(attack.owner))
    return _singular_words(name) <= _singular_words(f"{attack.owner.name} {attack.weapon.usage} {modifiers}")


def _carries_unnamed(carrier: WeaponFigures, rider: WeaponFigures) -> bool:
    """Whether `carrier` carries a follow-up that names no carrier.

    It does if the two share a row, or if `carrier` is marked Follow-Up but has no payloads of its own.
    """
    marked = _modifier_text(carrier, words.FOLLOW_UP) == "" and len(carrier.owner.weapons) == 1
    return carrier.owner is rider.owner or (marked and not carrier.special.payloads)


def _is_linked(carrier: WeaponFigures, other: WeaponFigures) -> bool:
    if other.owner is carrier.owner:
        return words.holds(words.plain(other.weapon.usage), "linked")
    named = _modifier_text(other, "link|linked")
    return named is not None and _modifier_text(carrier, "link|linked") is not None
