"""The figures that an NPC fights with, though neither its block nor the book's formulas give them."""

from collections import defaultdict
from collections.abc import Iterator

from gurps_desk.core.numbers import number_text
from gurps_desk.model.bonus import ArmorBonus
from gurps_desk.model.rows import Item, Trait
from gurps_desk.rules.derived.attacks import Attack
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.storage.libraries.starter import NATURAL_ATTACKS
from gurps_desk.storage.stat_block.block import StatBlock
from gurps_desk.storage.stat_block.building.sheet_check import attacks_for
from gurps_desk.storage.stat_block.building.stated_figures import figure_texts
from gurps_desk.storage.stat_block.parsing.armor import PRINTED_ARMOR, places_in
from gurps_desk.storage.stat_block.parsing.attack_lines import split_attacks
from gurps_desk.storage.stat_block.parsing.attacks import distances_in_yards, has_damage
from gurps_desk.storage.stat_block.parsing.text_cleanup import clean_pasted_text
from gurps_desk.storage.stat_block.writing.writer import listed_attacks

_OFTEN_UNSAID = ("neck", "hand", "foot")
"""Locations that an author who writes `limbs` and `head` may also mean."""


def unstated_figures(block: StatBlock, sheet: Sheet) -> list[str]:
    """A phrase for each weapon, shield and piece of armor with figures that were assumed."""
    wielded: dict[str, list[Attack]] = {}
    for attack in listed_attacks(sheet):
        if attack.owner.name != NATURAL_ATTACKS and not attack.block:
            wielded.setdefault(attack.name, []).append(attack)
    lines = [str(each) for line in block.attacks.splitlines() for each in split_attacks(clean_pasted_text(line))]
    printed = defaultdict[str, str](str)
    for line in lines:
        for name in {attack.name for attack in attacks_for(line, sheet)}:
            printed[name] += f" {distances_in_yards(line)}"
    found = {name: list(_of_weapon(attacks, printed[name])) for name, attacks in wielded.items()}
    for item in sheet.build.carried:
        found.setdefault(item.name, []).extend(_of_armor(item, sheet))
    return [f"{name}: {', '.join(figures)}" for name, figures in found.items() if figures]


def _of_weapon(attacks: list[Attack], printed: str) -> Iterator[str]:
    best = max(attacks, key=lambda attack: (_is_trained(attack), not attack.weapon.ranged, attack.level.whole))
    weapon, stated = best.weapon, figure_texts(printed)
    if not (_is_trained(best) or (isinstance(best.owner, Trait) and not (weapon.ranged or printed))):
        yield f"level {best.level} by default"
    if weapon.damage.type != "special" and not has_damage(printed) and not figure_texts(best.damage) & stated:
        yield best.damage_text
    if weapon.ranged and not figure_texts(weapon.range) & stated:
        yield f"range {best.range_text}" if best.range_text else "no limit to its range"
    elif not weapon.ranged and weapon.reach not in ("C", "1") and weapon.reach not in printed.upper().replace(" ", ""):
        yield f"reach {weapon.reach}"


def _is_trained(attack: Attack) -> bool:
    """Whether the attack has a printed level or its own skill, and not a default from another skill or specialty."""
    source = attack.source
    own = source and source.skill in attack.sheet.build.skills and source.default.modifier >= 0
    return bool(attack.weapon.fixed_level or own)


def _of_armor(item: Item, sheet: Sheet) -> Iterator[str]:
    stated, placed = figure_texts(item.notes), places_in(item.notes.lower())
    bare = [kind for kind in _OFTEN_UNSAID if any(each.kind == kind and not each.worn for each in sheet.hit_locations)]
    if item.name == PRINTED_ARMOR and bare and any(each.kind == "arm" and each.worn for each in sheet.hit_locations):
        yield f"does not cover {', '.join(bare)}"
    for bonus in item.bonuses if item.name != PRINTED_ARMOR else ():
        amount = number_text(bonus.amount)
        if bonus.to == "shield" and amount not in stated:
            yield f"bonus +{amount}"
        if isinstance(bonus, ArmorBonus) and bonus.to == "dr" and not (bonus.against or (placed and amount in stated)):
            places = ", ".join(bonus.locations)
            yield f"covers {places}" if amount in stated else f"DR {amount} ({places})"
    if not sheet.shield.value and any(each.block for each in sheet.attacks if each.owner.id == item.id):
        yield "no bonus to defenses"
