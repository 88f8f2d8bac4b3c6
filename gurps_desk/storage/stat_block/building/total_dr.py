"""A printed DR is the total, of which a trait such as Damage Resistance and armor with a stated DR supply a part."""

import re
from collections import defaultdict

from gurps_desk.model.bonus import ArmorBonus
from gurps_desk.model.character import Character
from gurps_desk.model.rows import Item
from gurps_desk.rules.derived.armor_layers import layers_of
from gurps_desk.rules.derived.sheet import Sheet, sheet_of
from gurps_desk.storage.stat_block.parsing.armor import BALLISTIC, armor_bonuses
from gurps_desk.storage.stat_block.parsing.gear import NATURAL_DR, is_worn
from gurps_desk.storage.stat_block.parsing.traits_and_skills import stem_and_level
from gurps_desk.storage.stat_block.reading.assumptions import shooting_skill
from gurps_desk.storage.stat_block.reading.pieces import BlockReading


def is_natural(printed: str) -> bool:
    """Whether a printed DR says that it is the body's own, so that armor goes on top."""
    return bool(re.fullmatch(r"\d+\*? ?\((?:tough skin|natural|innate|racial)\)", printed, re.IGNORECASE))


def less_own_dr(sheet: Sheet, printed: list[ArmorBonus], *, natural: bool) -> tuple[Character, list[ArmorBonus]]:
    """The character, and the bonuses still needed to reach the printed DR.

    Traits keep their own DR and its qualities, unless they give more than was printed, when they are disabled.
    """
    character = sheet.character
    unclothed = sheet_of(character.with_build(carried=()), sheet.rulebook)
    if any(each.amount < 0 and not each.against for each in _missing_dr(unclothed, printed)):
        armored = {layer.owner.id for layer in layers_of(unclothed) if not (layer.only or layer.owner.weapons)}
        traits = (trait.but(enabled=False) if trait.id in armored else trait for trait in sheet.build.traits)
        character = character.with_build(traits=tuple(traits))
    rest = _missing_dr(sheet_of(character.with_build(carried=()) if natural else character, sheet.rulebook), printed)
    # A split that the gear has too must not count twice.
    split = not natural and any(each.to == "dr" and each.against for i in sheet.build.carried for each in i.bonuses)
    return character, [each for each in rest if each.amount > 0 or (each.against and each.amount and not split)]


def dr_doubt(reading: BlockReading, sheet: Sheet) -> str:
    """Why the printed DR may be only a part of the total."""
    printed = reading.block.figures["dr"]
    levels = (stem_and_level(each) for each in reading.texts("traits") if "(" not in each or "skin" in each.lower())
    tough = any(each.lower().startswith("toughness") for each in reading.texts("traits"))
    own = tough or any(stem == "damageresistance" for stem, _ in levels)
    as_armor = is_worn(printed) or any(re.match(r"(?i)armou?r", each) for each in reading.texts(""))
    as_armor |= any(is_worn(each) and len(each.split()) < 6 for each in reading.texts("notes"))
    if own and as_armor and not NATURAL_DR.search(printed):
        return "It is taken as the total, natural DR included."
    guns = any(each.weapon.recoil and isinstance(each.owner, Item) for each in sheet.attacks)
    bonuses, modern = armor_bonuses("dr", printed), guns or shooting_skill(reading) not in ("", "Innate Attack")
    if any(each.against == "crushing" for each in bonuses) and (modern or BALLISTIC.search(reading.block.gear)):
        return "The second figure is taken as against crushing. For a vest, write 5 (12 vs. piercing and cutting)."
    torso = (each.amount for each in bonuses if "torso" in each.locations)
    shown = next((place.usual_dr.whole for place in sheet.hit_locations if place.kind == "torso"), 0)
    if not (own or is_natural(printed)) and 0 < next(torso, 0) < shown:
        return "The armor among its gear gives more, and this is not added to that."
    return ""


def _missing_dr(sheet: Sheet, printed: list[ArmorBonus]) -> list[ArmorBonus]:
    own = {place.kind: place.usual_dr.whole - place.location.dr for place in sheet.hit_locations}
    return [each for bonus in printed for each in _minus_own_dr(bonus, own)]


def _minus_own_dr(bonus: ArmorBonus, own: dict[str, int]) -> list[ArmorBonus]:
    if bonus.to != "dr" or bonus.against:
        return [bonus]
    places = defaultdict[int, list[str]](list)
    for kind in bonus.locations:
        if kind in own:
            places[own[kind]].append(kind)
    if len(places) <= 1:
        return [bonus.but(amount=bonus.amount - next(iter(places), 0))]
    return [bonus.but(amount=bonus.amount - has, locations=tuple(kinds)) for has, kinds in places.items()]
