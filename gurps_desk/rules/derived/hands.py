"""What a character has in each hand."""

from __future__ import annotations

from collections.abc import Callable

from gurps_desk.core.numbers import Number
from gurps_desk.model.rows import Item
from gurps_desk.rules.derived.attacks import ArmedSheet, Attack
from gurps_desk.rules.evaluation.sheet_cache import remembered


def usable_attacks(sheet: ArmedSheet) -> list[Attack]:
    return [attack for attack in sheet.attacks if not attack.weapon.hidden]


@remembered
def in_hand(sheet: ArmedSheet) -> Attack | None:
    """The weapon last declared or, if there is none yet, the likeliest. It may since have been dropped or thrown."""
    last = sheet.attack(sheet.state.declaration.weapon)
    if last and not takes_the_hand(last):
        return sheet.attack(sheet.state.wielding) or last
    return last or (None if (place := _likeliest_index(sheet)) is None else sheet.attacks[place])


@remembered
def _likeliest_index(sheet: ArmedSheet) -> int | None:
    """The index in `sheet.attacks` of the weapon most likely to be in hand."""
    attack = likeliest_among(sheet, usable_attacks(sheet))
    return sheet.attacks.index(attack) if attack else None


def likeliest_among(sheet: ArmedSheet, attacks: list[Attack]) -> Attack | None:
    """The attack that the character is most likely to use.

    Each test only breaks the ties left by those before it, so the costly figures are computed for few attacks.
    """
    tests: tuple[Callable[[Attack], Number], ...] = (
        lambda attack: bool(attack.damage_type),
        lambda attack: isinstance(attack.owner, Item) and attack.block is None,
        lambda attack: not (sheet.shield.value and attack.two_handed),
        lambda attack: not attack.is_grenade,
        # A repeating gun is preferred to a blade that is only a little better known.
        lambda attack: attack.level.value + 2 * (attack.magazine.capacity > 1),
        lambda attack: attack.damage.lowest + attack.damage.highest,
        # Between a fist and a bite that are otherwise alike, people use the one they can parry with.
        lambda attack: attack.parry is not None,
    )
    left = attacks
    for test in tests:
        if len(left) > 1:
            best = max(map(test, left))
            left = [each for each in left if test(each) == best]
    return left[0] if left else None


def in_off_hand(sheet: ArmedSheet) -> Attack | None:
    attack = sheet.attack(sheet.state.declaration.off_hand)
    return attack if attack and _is_a_weapon(attack) else None


def takes_the_hand(attack: Attack) -> bool:
    """Whether the attack occupies the weapon hand. A punch, a kick, a shield bash or an off-hand blow does not."""
    return _is_a_weapon(attack) and not attack.in_off_hand


def hands_are_known(sheet: ArmedSheet) -> bool:
    return not sheet.state.free_draw and sheet.has_weapon(sheet.state.declaration.weapon)


@remembered
def is_sheathed(attack: Attack) -> bool:
    """Whether the weapon is only carried, while something else is in hand."""
    if not _is_a_weapon(attack) or attack.sheet.work("hands.count").value > 2:
        return False
    if (held := in_hand(attack.sheet)) and held.owner is attack.owner:
        return False
    return not ((held := in_off_hand(attack.sheet)) and held.owner is attack.owner)


def needs_both_hands(attack: Attack) -> bool:
    """Whether the weapon takes two hands. A † melee weapon takes only one at 1.5 times its listed ST (B270)."""
    if not attack.two_handed:
        return False
    strong = "†" in attack.weapon.strength and attack.sheet.score("st") * 2 >= attack.minimum_st * 3
    return attack.weapon.ranged or not strong


def two_handed_weapon_held(sheet: ArmedSheet) -> Attack | None:
    """The weapon last declared, if it leaves no hand for a shield."""
    held = in_hand(sheet)
    declared = held and held.weapon.id in (sheet.state.declaration.weapon, sheet.state.wielding)
    return held if held and declared and _is_held(held) and needs_both_hands(held) else None


def hands_free(sheet: ArmedSheet) -> int:
    weapons = [each for each in (in_hand(sheet), in_off_hand(sheet)) if each and _is_held(each)]
    taken = sum(1 + needs_both_hands(each) for each in weapons) + bool(sheet.shield.value)
    return max(0, sheet.work("hands.count").whole - taken)


def _is_a_weapon(attack: Attack) -> bool:
    return isinstance(attack.owner, Item) and not attack.is_shield


def _is_held(attack: Attack) -> bool:
    return _is_a_weapon(attack) and attack.owner.id not in attack.sheet.state.dropped
