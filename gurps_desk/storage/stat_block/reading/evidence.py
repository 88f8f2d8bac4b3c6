"""What a piece must show to count as understood.

The reader guesses from a piece's position. Here its whole text must fit a strict form, and its name must be known as
that kind of thing or stand under that heading. Each function says what is lacking, and is empty if nothing is.
"""

import re
from functools import lru_cache

from gurps_desk.core.errors import DeskError
from gurps_desk.model.rows import Trait
from gurps_desk.rules.attack_text.modifiers import owner_kind
from gurps_desk.rules.attack_text.notation import EFFECTS_LABEL
from gurps_desk.storage.stat_block.block import figure_value
from gurps_desk.storage.stat_block.parsing.armor import armor_bonuses, armor_doubt
from gurps_desk.storage.stat_block.parsing.attack_rows import row_for_attack
from gurps_desk.storage.stat_block.parsing.attacks import has_damage, parse_attack, split_off_effects
from gurps_desk.storage.stat_block.parsing.gear import (
    fields_for_name,
    has_usual_skill,
    item_from,
    names_a_weapon,
    usual_gun,
    weapon_called,
    without_protection,
)
from gurps_desk.storage.stat_block.parsing.labelled_stats import LABEL
from gurps_desk.storage.stat_block.parsing.list_splitting import ends_sentence, list_entries
from gurps_desk.storage.stat_block.parsing.text_cleanup import DICE, has_figure
from gurps_desk.storage.stat_block.parsing.traits_and_skills import (
    is_known_trait,
    lacks_its_level,
    parse_level,
    similar_trait,
    split_detail,
    trait_from,
    trait_parts,
    trait_within,
)
from gurps_desk.storage.stat_block.parsing.unheaded_lines import list_field_for
from gurps_desk.storage.stat_block.reading.note_doubts import has_fight_figure

_WORD = r"(?!(?:or|one|two|any|either|DX|IQ)(?: |$))[^\W\d](?:[^\W\d]|['/!&-])*"
_NAME = re.compile(rf"{_WORD}(?:(?: | & |\. ){_WORD}){{0,5}}", re.IGNORECASE)
_TITLE = re.compile(r"(?:[^\s:;()]+ ?){1,7}+(?:\([^():]*\)(?: \d\d?)?)?")
_DEFENSE = re.compile(
    r"(?:\d+ ?[UF]{0,2}\*?|no)(?: ?\((?:\d\d?|.*[a-z].*)\))?(?:[,;] \d+[UF]{0,2} ?\(.*[a-z].*\))*", re.I
)
_MAY_BE_THROWN = re.compile(r"\b(?:rock|stone|boulder|bolt|blast|hurl\w*)s?$", re.IGNORECASE)
_AFTER_BRACKETS = re.compile(r"[)\]],? (?:and |or |& |- )?[A-Z][a-z][^()]*(?:\(|$)(?![^(]*\)[^(]*\))")
_KINDS = {"traits": "a trait", "skills": "a skill", "spells": "a spell", "gear": "an item"}


@lru_cache(4096)
def lack_of_evidence(field: str, text: str, edition: str, *, headed: bool = True) -> str:
    """Why the text may have been misread, or empty. Raises a `DeskError` if the field cannot take it at all."""
    if text.count("(") != text.count(")") or text.count("[") != text.count("]"):
        return "A bracket is not closed, so it may hold more than one thing."
    match field:
        case "attacks":
            return _attack_doubt(text, edition)
        case "skills" | "spells":
            return _skill_doubt(field, text, headed)
        case "traits":
            return _trait_doubt(text, edition)
        case "gear":
            return _gear_doubt(text, edition)
        case "dr" | "pd":
            armor_bonuses(field, text)
            return armor_doubt(text)
        case "parry" | "block":
            return "" if _DEFENSE.fullmatch(text) else "The first figure was taken."
        case "name" if re.search(r"(?i)\S form$", text):
            return "It may be one form of a creature. Each is a separate NPC, with only the lines that follow it."
        case "name":
            return "" if _TITLE.fullmatch(text) and not ends_sentence(text) else "It does not look like a name."
        case "damage" | "notes":
            return ""
    figure_value(field, text)
    return ""


def _kind_doubt(field: str, name: str, headed: bool) -> str:
    kinds = fields_for_name(name)
    if kinds and field not in kinds:
        return f"It was read as {_KINDS[field]}, but that is the name of {_KINDS[kinds[0]]}."
    return "" if kinds or headed else f"It was taken for {_KINDS[field]}, with no heading to say so."


def _attack_doubt(text: str, edition: str) -> str:
    attack = parse_attack(text)
    weapons = row_for_attack(attack, edition).weapons
    familiar = has_usual_skill(attack.name, edition)
    if EFFECTS_LABEL.lower() in text.lower() and not split_off_effects(text)[1]:
        return "Some of its list of effects is not understood."
    if attack.name == "Attack" and not text.lower().startswith("attack"):
        return "It has no name."
    is_innate = bool(owner_kind(Trait(name=attack.name)))
    if not _TITLE.fullmatch(attack.name) or (has_fight_figure(split_detail(attack.name)[0]) and not is_innate):
        return "Its name may hold more than a name."
    if attack.level is None and not ("resist" in text.lower() or familiar):
        return "It has no skill level."
    if doubt := _up_to_dice_doubt(text) or _remark_doubt(attack.remark):
        return doubt
    usual = weapon_called(attack.name, edition)
    if attack.level is None and attack.remark and any(not damage.type for _, damage in attack.damages):
        return "It has no level, and no type of damage."
    one_type = (familiar and attack.ranged) or (usual and len({each.damage.type for each in usual.weapons}) == 1)
    if any(not damage.type for _, damage in attack.damages) and not one_type:
        return "It has no type of damage."
    if not attack.damages and (gun := usual_gun(attack.name, edition)):
        return f"It has no damage, so it is taken for this: {gun}."
    special = re.search(r"resist|binding|afflict|grappl|all effects:|\bvs\b|\bR-|: special\.", text, re.IGNORECASE)
    if not attack.damages and not special and any(weapon.damage.type == "special" for weapon in weapons):
        return "No damage was found, so its words are only kept as its note."
    if any(weapon.ranged for weapon in weapons):
        return "It has a reach, but was read as a ranged attack." if "reach" in attack.statistics else ""
    blow = attack.damages and all(damage.type in ("cr", "cut") for _, damage in attack.damages)
    # With no level, it is an aura or the like, which is not aimed.
    at_hand = special and (attack.level is None or re.search(r"(?i)grappl|all effects:|: special\.", text))
    if not (familiar or (blow and not _MAY_BE_THROWN.search(attack.name)) or at_hand or "reach" in attack.statistics):
        return "It has no reach or range, so it was taken for a melee attack."
    return ""


def _up_to_dice_doubt(attack: str) -> str:
    if re.search(rf"(?i)\): up to {DICE}", attack):
        return "It is taken at its most. For a missile spell, give the dice for each point, as in 1d burn per FP."
    return ""


def _remark_doubt(remark: str) -> str:
    if listed := next(filter(list_field_for, list_entries(split_off_effects(remark)[0])), ""):
        return f"“{listed}” may be a trait or a skill, but is only kept in the attack's note."
    if (other := re.search(r"\b([a-z]+) \(\d\d?\)", remark, re.IGNORECASE)) and names_a_weapon(other[1]):
        return f"“{other[0]}” may be another attack. Give each a line of its own."
    return ""


def _skill_doubt(field: str, text: str, headed: bool) -> str:
    if not (found := parse_level(text)):
        raise DeskError("It needs a level, as in Stealth-13.")
    name, specialty = split_detail(re.sub(r"/TL ?[\d+^]*", "", found[0]))
    if not _NAME.fullmatch(name) or re.search(r"\d|[()]", specialty):
        return "It is not just a name and a level."
    if re.fullmatch(r"(?:or )?\d\d", found[2]):
        return "It is not clear which level is meant."
    return _kind_doubt(field, name, headed)


def _trait_doubt(text: str, edition: str) -> str:
    trait_from(text, edition)
    stem, _, detail = trait_parts(text)
    if has_damage(text):
        return "It may be an attack."
    if _AFTER_BRACKETS.search(text):
        return "It may hold more than one trait."
    if lacks_its_level(text, edition):
        return "It has no level, and none follows from its cost."
    if is_known_trait(text):
        return "It holds figures that are not applied." if has_figure(stem.replace("360", "")) else ""
    if re.fullmatch(rf"(?:{LABEL})(?: ?-\d)?", stem):
        # A racial modifier, which `sheet_check` doubts unless the block states the final figure.
        return ""
    if has_figure(stem) or re.search(DICE, detail) or "[" in stem:
        return "It holds a figure, but is only kept by name."
    if similar := similar_trait(stem):
        return f"It is only kept by name. As {similar}, it would have an effect."
    if named := trait_within(text):
        return f"It names {named}, but is only kept by name."
    return _kind_doubt("traits", stem, headed=True)


def _gear_doubt(text: str, edition: str) -> str:
    item = item_from(text, edition)
    if not re.search(r"[^\W\d_]", item.name) or re.search(r"[:()\[\]$]", item.name):
        return "It is not just the name of an item."
    unread = without_protection(item.notes) if item.bonuses else item.notes
    if has_fight_figure(f"{item.name} {unread}"):
        return "Its figures are not applied."
    if gun := usual_gun(split_detail(text)[0], edition):
        return f"It has no damage, so it is taken for this: {gun}." if item.weapons else ""
    return ""
