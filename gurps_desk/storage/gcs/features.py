"""GCS's features as bonuses."""

import re
from typing import Any

from gurps_desk.core.numbers import parse_number
from gurps_desk.core.text import normalize
from gurps_desk.core.units import parse_weight
from gurps_desk.model import bonus as to
from gurps_desk.model.bonus import Bonus
from gurps_desk.model.rows import Unevaluated
from gurps_desk.rules.derived.weapon_switches import SWITCHES
from gurps_desk.storage.gcs.amounts import without_thousands_commas
from gurps_desk.storage.gcs.criteria import number_test, text_test
from gurps_desk.storage.gcs.json_nodes import Node
from gurps_desk.storage.gcs.standard_attributes import stat_id

WEAPON_FIGURES: dict[str, to.WeaponFigure] = {
    "weapon_bonus": "damage",
    "weapon_parry_bonus": "parry",
    "weapon_block_bonus": "block",
    "weapon_acc_bonus": "accuracy",
    "weapon_dr_divisor_bonus": "armor_divisor",
    "weapon_effective_st_bonus": "effective_st",
    "weapon_min_st_bonus": "minimum_st",
    "weapon_min_reach_bonus": "min_reach",
    "weapon_max_reach_bonus": "max_reach",
    "weapon_half_damage_range_bonus": "half_damage_range",
    "weapon_max_range_bonus": "max_range",
    "weapon_bulk_bonus": "bulk",
    "weapon_recoil_bonus": "recoil",
}
WEAPONS: dict[str, Any] = {
    "weapons_with_required_skill": "using_skill",
    "this_weapon": "own",
    "weapons_with_name": "named",
}
LIMITED_ST = {"striking_only": "striking_st", "lifting_only": "lifting_st", "throwing_only": "throwing_st"}
SPELL_TESTS = {
    "all_colleges": "",
    "college_name": "college",
    "power_source_name": "power_source",
    "spell_name": "name",
}
SHIELD_WORDS = "to dodge, parry & block against attacks from the front"


def says_flexible(notes: str) -> bool:
    """Whether a row's notes mark its armor as flexible, for which GCS has no field."""
    return "flexible" in re.sub(r"\b(?:in|un|non[- ]?|not (?:very )?)flexible", "", normalize(notes))


def bonuses(row: Node, kept: list[Unevaluated], gear: bool) -> tuple[Bonus, ...]:
    flexible = says_flexible(row.text("local_notes", "notes"))
    found = []
    for node in row.parts("features"):
        if node.flag("switchable") and not row.flag("switched_on"):
            kept.append(Unevaluated(what="a feature that is switched off", source=dict(node.data)))
        elif bonus := _weapon_bonus(node) or _learning_bonus(node) or _other_bonus(node, flexible):
            found.append(bonus)
        else:
            what = f"the feature “{node.text('type').replace('_', ' ')}”"
            kept.append(Unevaluated(what=what, source=dict(node.data)))
    return _with_shield(found) if gear else tuple(found)


def _with_shield(found: list[Bonus]) -> tuple[Bonus, ...]:
    """Merge equal bonuses to Dodge, Parry and Block into a shield bonus. Older sheets write a shield that way."""
    defenses = [b for b in found if isinstance(b, to.StatBonus) and b.stat in ("dodge", "parry", "block")]
    if len(defenses) != 3 or len({b.stat for b in defenses}) != 3 or defenses[0].amount <= 0:
        return tuple(found)
    if len({(b.amount, b.per_level) for b in defenses}) != 1:
        return tuple(found)
    shield = to.ShieldBonus(to="shield", amount=defenses[0].amount, per_level=defenses[0].per_level, listed=True)
    return (shield, *(b for b in found if b not in defenses))


def _amount_fields(node: Node) -> dict[str, Any]:
    return {"amount": node.number("amount"), "per_level": node.flag("per_level")}


def _weapon_bonus(node: Node) -> Bonus | None:
    kind = node.text("type")
    to_skill = kind == "skill_bonus" and node.text("selection_type") in ("this_weapon", "weapons_with_name")
    switch = next((each for each in SWITCHES if kind == "weapon_switch" and each == node.text("switch_type")), None)
    if not (to_skill or switch or kind in WEAPON_FIGURES):
        return None
    weapons = node.choice("selection_type", WEAPONS)
    by_skill = weapons == "using_skill"
    return to.WeaponBonus(
        to="weapon",
        figure=switch or WEAPON_FIGURES.get(kind, "skill"),
        weapons=weapons,
        amount=(1 if node.flag("switch_type_value") else -1) if switch else node.number("amount"),
        per_level=node.flag("per_level" if to_skill else "leveled"),
        per_die=not to_skill and (node.flag("per_die") or node.flag("per_level")),
        percent=node.flag("percent"),
        name=None if weapons == "own" else text_test(node, "name"),
        specialty=text_test(node, "specialization") if by_skill else None,
        usage=text_test(node, "usage" if by_skill else "specialization"),
        tags=text_test(node, "tags", "category"),
        relative_level=number_test(node, "level") if by_skill else None,
    )


def _learning_bonus(node: Node) -> Bonus | None:
    kind, name, tags = node.text("type"), text_test(node, "name"), text_test(node, "tags", "category")
    if kind in ("skill_bonus", "skill_point_bonus"):
        return to.SkillBonus(
            to="skill" if kind == "skill_bonus" else "skill_points",
            name=name,
            specialty=text_test(node, "specialization"),
            optional_specialty=text_test(node, "optional_specialization"),
            tags=tags,
            **_amount_fields(node),
        )
    if kind in ("spell_bonus", "spell_point_bonus"):
        tested = node.choice("match", SPELL_TESTS)
        fields = {**_amount_fields(node), tested: name} if tested else _amount_fields(node)
        return to.SpellBonus(to="spell" if kind == "spell_bonus" else "spell_points", tags=tags, **fields)
    return to.TraitBonus(to="trait", name=name, tags=tags, **_amount_fields(node)) if kind == "trait_bonus" else None


def _other_bonus(node: Node, flexible: bool) -> Bonus | None:
    stat, situation = stat_id(node.text("attribute")) or "st", node.text("situation")
    match node.text("type"):
        case "attribute_bonus":
            stat = LIMITED_ST.get(node.text("limitation"), stat) if stat == "st" else stat
            return to.StatBonus(to="stat", stat=stat, **_amount_fields(node))
        case "dr_bonus":
            against = node.text("specialization").lower()
            return to.ArmorBonus(
                to="dr",
                locations=tuple(kind.lower() for kind in node.texts("locations", "location")),
                against="" if against == "all" else against,
                flexible=flexible,
                **_amount_fields(node),
            )
        case "conditional_modifier" if normalize(situation).startswith(SHIELD_WORDS):
            return to.ShieldBonus(to="shield", **_amount_fields(node))
        case "conditional_modifier":
            return to.SituationBonus(to="situation", situation=situation, **_amount_fields(node))
        case "reaction_bonus":
            return to.SituationBonus(to="reaction", situation=situation, **_amount_fields(node))
        case "cost_reduction":
            return to.Discount(to="cost", stat=stat, amount=node.number("percentage"))
        case "contained_weight_reduction":
            text = without_thousands_commas(node.text("reduction")) or "0"
            percent = text.endswith("%")
            amount = parse_number(text[:-1]) if percent else parse_weight(text, node.weight_unit)
            return to.Lightening(to="contents", amount=amount, percent=percent)
    return None
