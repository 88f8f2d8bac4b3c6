"""A character as a stat block, in the form that `reader` reads back to the same figures."""

import re
from collections.abc import Iterable, Iterator

from gurps_desk.core.numbers import number_text
from gurps_desk.core.text import normalize
from gurps_desk.model.character import Character
from gurps_desk.model.gm_only import build_without_gm_only
from gurps_desk.model.rows import Item, Learned, Trait
from gurps_desk.model.rule import Rulebook
from gurps_desk.model.state import PlayState
from gurps_desk.model.tree import leaves, walk
from gurps_desk.rules.attack_text.notation import labelled_line, special_line
from gurps_desk.rules.attack_text.special_attacks import special_of
from gurps_desk.rules.derived.armor_layers import layers_of
from gurps_desk.rules.derived.attacks import Attack
from gurps_desk.rules.derived.highlights import uses_pd
from gurps_desk.rules.derived.linked_attacks import is_optional
from gurps_desk.rules.derived.sheet import Sheet, sheet_of
from gurps_desk.rules.derived.special_text import special_as_played
from gurps_desk.rules.row_titles import skill_title
from gurps_desk.storage.importing.plain_rules import plain_rules
from gurps_desk.storage.libraries.starter import NATURAL_ATTACKS
from gurps_desk.storage.stat_block.block import FIGURES
from gurps_desk.storage.stat_block.building.computed_stats import stat_block_figures
from gurps_desk.storage.stat_block.building.npc import AS_GIVEN, HOUSE_RULED
from gurps_desk.storage.stat_block.parsing.armor import PRINTED_ARMOR
from gurps_desk.storage.stat_block.parsing.attack_rows import row_for_attack
from gurps_desk.storage.stat_block.parsing.attacks import parse_attack
from gurps_desk.storage.stat_block.parsing.gear import NATURAL, NO_NATURAL_ATTACKS, NOT_INCLUDED, STOWED
from gurps_desk.storage.stat_block.parsing.trait_parameters import lacking_parameters
from gurps_desk.storage.stat_block.parsing.traits_and_skills import trait_from
from gurps_desk.storage.stat_block.writing.written_armor import dr_text, pd_text, with_qualities

_LINES = (
    ("st", "dx", "iq", "ht"),
    ("hp", "will", "per", "fp", "sm"),
    ("basic_speed", "move", "damage", "basic_lift"),
    ("dodge", "dr", "pd"),
)
_LABELS = FIGURES | {"basic_speed": "Basic Speed", "basic_lift": "BL"}


def sheet_for_stat_block(character: Character, rulebook: Rulebook, *, secrets: bool) -> Sheet:
    """The unwounded sheet that a block is written from. Without `secrets`, GM-only rows are left out altogether."""
    build = character.build if secrets else build_without_gm_only(character.build)
    return sheet_of(character.but(build=build, state=PlayState()), rulebook)


def stat_block_text(character: Character, rulebook: Rulebook, *, markdown: bool = False, secrets: bool = False) -> str:
    sheet = sheet_for_stat_block(character, rulebook, secrets=secrets)
    build, figures = sheet.build, _figures(sheet)

    def labelled(label: str, text: str) -> str:
        return f"**{_escaped(label)}** {_escaped(text)}" if markdown else f"{label} {text}"

    name = " ".join(character.name.split())
    lines = [f"### {_escaped(name)}" if markdown else name]
    lines += [
        "; ".join(labelled(_LABELS[key], figures[key]) for key in keys if key in figures) + "." for keys in _LINES
    ]
    attacks = [labelled(_head(each), _attack(sheet, each)) for each in listed_attacks(sheet)]
    lines += ["\n".join(f"- {each}" if markdown else each for each in attacks)] if attacks else []
    lists = {
        "Traits:": [_trait(sheet, row) for row in leaves(build.traits, lambda row: row.enabled) if _is_listed(row)],
        "Skills:": list(_levels(sheet, leaves(build.skills))),
        "Spells:": list(_levels(sheet, leaves(build.spells))),
        "Gear:": [_item(sheet, row) for row in walk(build.carried) if _is_gear(row)],
    }
    if not any(map(_is_unarmed, listed_attacks(sheet))):
        lists["Traits:"].append(NO_NATURAL_ATTACKS)
    for heading, entries in lists.items():
        # A lone entry with a comma needs a semicolon to be read as one.
        end = ";" if len(entries) == 1 and "," in entries[0] else "."
        lines += [labelled(heading, "; ".join(entries) + end)] if entries else []
    if any(rule is not build.own_rule for rule in sheet.rules.house):
        lines.append(labelled("Notes:", f"{HOUSE_RULED}."))
    return ("\n\n" if markdown else "\n").join(lines) + "\n"


def listed_attacks(sheet: Sheet) -> list[Attack]:
    """The attacks that get a line. A follow-up that always comes with another attack is written as part of it."""
    riders = (rider for attack in sheet.attacks if not attack.weapon.hidden for rider in attack.riders)
    carried = {rider for rider, part in riders if part == "follow_up" and not is_optional(rider, part)}
    return [attack for attack in sheet.attacks if not attack.weapon.hidden and attack not in carried]


def _is_unarmed(attack: Attack) -> bool:
    """Whether the reader will take it for a natural attack, in place of the usual ones."""
    return not attack.energy_for_dice and bool(NATURAL.search(normalize(parse_attack(_head(attack)).name)))


def _figures(sheet: Sheet) -> dict[str, str]:
    figures = stat_block_figures(sheet) | {"dr": dr_text(sheet)}
    figures["basic_lift"] += " lb"
    if uses_pd(sheet):
        figures["pd"] = pd_text(sheet)
    return figures


def _head(attack: Attack) -> str:
    return f"{_plain(attack.title)} ({attack.level}):"


def _attack(sheet: Sheet, attack: Attack) -> str:
    weapon, damage = attack.weapon, _plain(attack.damage_text)
    statistics: dict[str, object]
    if weapon.ranged:
        statistics = {
            "Acc": weapon.accuracy,
            "SS": weapon.snap_shot if uses_pd(sheet) else None,
            "Range": attack.range_text,
            "RoF": weapon.rate_of_fire,
            "Shots": weapon.shots,
            "Bulk": attack.bulk_text,
            "Rcl": weapon.recoil,
        }
    else:
        statistics = {"Reach": attack.reach_text or "C,1", "Parry": attack.parry_text or "No", "Block": attack.block}
    given = [f"{label} {figure}" for label, figure in statistics.items() if str(figure or "").strip("- ")]
    damage = damage if attack.damage else "Special"
    carrier = next((each for each in sheet.attacks if (attack, "follow_up") in each.riders), None)
    follows = [f"Follow-up to {carrier.weapon.usage or _plain(carrier.name)}"] if carrier else []
    text = ". ".join((damage, ", ".join(["Ranged"] * weapon.ranged + given), *follows)) + "."
    special = special_as_played(attack)
    # An optional follow-up has its own line, with its cost.
    if any(is_optional(*rider) for rider in attack.riders):
        special = special.but(payloads=tuple(each for each in special.payloads if not each.optional))
    row = row_for_attack(parse_attack(f"{_head(attack)} {text}"), sheet.rulebook.edition)
    implied = special_of(row, row.weapons[0])
    return text if special_line(implied) == special_line(special) else f"{text} {labelled_line(special)}"


def _is_listed(trait: Trait) -> bool:
    """Whether to list a trait. Rows that the figures or attacks already show, such as a pasted attack's, are not."""
    pasted = trait.weapons and all(each.fixed_level for each in trait.weapons)
    only_an_attack = pasted and NATURAL.search(normalize(trait.name)) and not (trait.modifiers or trait.page)
    return bool(trait.name.strip()) and trait.name not in (AS_GIVEN, NATURAL_ATTACKS) and not only_an_attack


def _is_gear(item: Item) -> bool:
    """Whether to list an item. The row that only holds a pasted DR is not listed, since the figures show it."""
    only_dr = item.name == PRINTED_ARMOR and not (item.notes or item.value or item.weight)
    return bool(item.name.strip() and item.quantity) and not only_dr


def _trait(sheet: Sheet, trait: Trait) -> str:
    stem, _, detail = _plain(trait.name).partition(" (")
    level = "" if trait.levels is None else f" {number_text(sheet.level_of(trait))}"
    modifiers = with_qualities([_plain(each.name) for each in leaves(trait.modifiers) if each.enabled], trait, sheet)

    def entry(*more: str) -> str:
        details = "; ".join(filter(None, dict.fromkeys((detail.removesuffix(")"), *modifiers, *more))))
        return _balanced(stem + level + "".join(f" ({each})" for each in (details, trait.self_control) if each))

    # The qualities of DR are among the modifiers already.
    is_armor = any(layer.owner.id == trait.id for layer in layers_of(sheet))
    edition = sheet.rulebook.edition
    return (
        entry() if is_armor else entry(*lacking_parameters(trait, trait_from(entry(), edition), plain_rules(edition)))
    )


def _levels(sheet: Sheet, rows: Iterable[Learned]) -> Iterator[str]:
    for row in rows:
        if (level := sheet.skills.level(row)) is not None and level.value >= 0:
            yield f"{_plain(skill_title(row))}-{level}"


def _item(sheet: Sheet, item: Item) -> str:
    shield = sum(sheet.amount(each) for each in sheet.granted("shield") if each.owner.id == item.id)
    name = _plain(item.name) + (f" (DB {number_text(shield)}, {NOT_INCLUDED})" if shield else "")
    name += f" ({STOWED})" if not item.equipped and (item.weapons or item.bonuses) else ""
    return f"{number_text(item.quantity)} x {name}" if item.quantity != 1 or name[:1].isdecimal() else name


def _plain(name: str) -> str:
    """The name without the punctuation that separates a block's entries."""
    return _balanced(re.sub(r"[;:|]", ",", " ".join(name.split())).lstrip(" ,").rstrip(" .,"))


def _balanced(text: str) -> str:
    paired = text.count("(") == text.count(")") and text.count("[") == text.count("]")
    return text if paired else re.sub(r"[()\[\]]", "", text)


def _escaped(text: str) -> str:
    return re.sub(r"[\\*_\[\]<>#`~]", r"\\\g<0>", text)
