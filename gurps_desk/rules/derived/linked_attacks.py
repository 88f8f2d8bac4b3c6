"""Follow-ups and linked attacks, together called riders: which attack carries each, and the payloads it adds."""

import re
from collections.abc import Iterator, Sequence
from typing import TypeVar

from gurps_desk.model.payload import Part, Payload
from gurps_desk.model.tree import active_modifiers
from gurps_desk.rules.attack_text import words
from gurps_desk.rules.attack_text.modifiers import owner_kind
from gurps_desk.rules.derived.weapon_figures import WeaponFigures

Rider = TypeVar("Rider", bound=WeaponFigures)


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
    """The name of the attack that this one follows up. Empty if it names none. None unless it is only a follow-up."""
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
