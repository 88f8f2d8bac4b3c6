"""Bonuses as GCS's features, and prerequisites."""

from collections.abc import Iterator

from gurps_desk.core.text import upper_first
from gurps_desk.model import bonus as to
from gurps_desk.model.prerequisite import Prerequisite
from gurps_desk.model.rows import Row
from gurps_desk.rules.derived.weapon_switches import SWITCHES
from gurps_desk.storage.gcs.features import LIMITED_ST, SHIELD_WORDS, SPELL_TESTS, WEAPON_FIGURES, WEAPONS
from gurps_desk.storage.gcs.writing.values import (
    Json,
    decimal,
    decimal_text,
    gcs_stat,
    number_test,
    pounds,
    text_test,
    without_blanks,
    word_for,
)


def features(row: Row) -> list[Json]:
    """A row's bonuses as GCS features, except Passive Defense, which GCS lacks. Unevaluated features are unchanged."""
    kept = [each.source for each in row.unevaluated if isinstance(each.source, dict) and "feature" in each.what]
    return [*(feature for bonus in row.bonuses if bonus.to != "pd" for feature in _features(bonus)), *kept]


def _features(bonus: to.Bonus) -> Iterator[Json]:
    size = {"amount": decimal(bonus.amount)} | without_blanks(per_level=bonus.per_level)
    if isinstance(bonus, to.ShieldBonus) and bonus.listed:
        yield from ({"type": "attribute_bonus", "attribute": each, **size} for each in ("dodge", "parry", "block"))
    elif isinstance(bonus, to.WeaponBonus):
        yield _weapon_feature(bonus)
    elif isinstance(bonus, to.Discount):
        yield {"type": "cost_reduction", "attribute": gcs_stat(bonus.stat), "percentage": size["amount"]}
    elif isinstance(bonus, to.Lightening):
        reduction = f"{decimal_text(bonus.amount)}%" if bonus.percent else pounds(bonus.amount)
        yield {"type": "contained_weight_reduction", "reduction": reduction}
    else:
        yield without_blanks(**_target(bonus)) | size


def _target(bonus: to.Bonus) -> Json:
    match bonus:
        case to.StatBonus():
            limitation = word_for(bonus.stat, LIMITED_ST)
            stat = "st" if limitation else gcs_stat(bonus.stat)
            return {"type": "attribute_bonus", "attribute": stat, "limitation": limitation}
        case to.SkillBonus():
            return {
                "type": "skill_bonus" if bonus.to == "skill" else "skill_point_bonus",
                "selection_type": bonus.to == "skill" and "skills_with_name",
                "name": text_test(bonus.name),
                "specialization": text_test(bonus.specialty),
                "optional_specialization": text_test(bonus.optional_specialty),
                "tags": text_test(bonus.tags),
            }
        case to.SpellBonus():
            tested = next(
                (each for each in ("name", "college", "power_source") if getattr(bonus, each) is not None), ""
            )
            return {
                "type": "spell_bonus" if bonus.to == "spell" else "spell_point_bonus",
                "match": word_for(tested, SPELL_TESTS),
                "name": tested and text_test(getattr(bonus, tested)),
                "tags": text_test(bonus.tags),
            }
        case to.TraitBonus():
            return {"type": "trait_bonus", "name": text_test(bonus.name), "tags": text_test(bonus.tags)}
        case to.ArmorBonus():
            return {"type": "dr_bonus", "locations": list(bonus.locations), "specialization": bonus.against}
        case to.SituationBonus():
            kind = "reaction_bonus" if bonus.to == "reaction" else "conditional_modifier"
            return {"type": kind, "situation": bonus.situation}
    return {"type": "conditional_modifier", "situation": f"{upper_first(SHIELD_WORDS)} or shield side"}


def _weapon_feature(bonus: to.WeaponBonus) -> Json:
    """Convert a weapon bonus. GCS has no level bonus for all weapons that use a skill, so the skill gets it."""
    by_skill, to_level = bonus.weapons == "using_skill", bonus.figure == "skill"
    size: Json = {"amount": decimal(bonus.amount)}
    if bonus.figure in SWITCHES:
        size = {"type": "weapon_switch", "switch_type": bonus.figure, "switch_type_value": bonus.amount > 0}
    return (
        without_blanks(
            type="skill_bonus" if to_level else word_for(bonus.figure, WEAPON_FIGURES),
            selection_type="skills_with_name" if by_skill and to_level else word_for(bonus.weapons, WEAPONS),
            name=text_test(bonus.name),
            specialization=text_test(bonus.specialty if by_skill else bonus.usage),
            usage=by_skill and text_test(bonus.usage),
            tags=text_test(bonus.tags),
            level=number_test(bonus.relative_level),
            percent=bonus.percent,
            per_die=bonus.per_die,
            **{"per_level" if to_level else "leveled": bonus.per_level},
        )
        | size
    )


def prerequisites(need: Prerequisite | None) -> Json | None:
    """Convert a prerequisite. GCS always has a list at the top level."""
    if need is None:
        return None
    return _prerequisite(need if need.kind in ("all", "any") else Prerequisite(kind="all", parts=(need,)))


def _prerequisite(need: Prerequisite) -> Json:
    if need.kind in ("all", "any"):
        listed = without_blanks(when_tl=number_test(need.tech_level), prereqs=list(map(_prerequisite, need.parts)))
        return {"type": "prereq_list", "all": need.kind == "all", **listed}
    return without_blanks(**_requirement(need)) | {"has": need.has}


def _requirement(need: Prerequisite) -> Json:
    name, amount = text_test(need.name), number_test(need.amount)
    match need.kind:
        case "trait":
            return {"type": "trait_prereq", "name": name, "level": amount, "notes": text_test(need.notes)}
        case "skill":
            return {"type": "skill_prereq", "name": name, "level": amount, "specialization": text_test(need.specialty)}
        case "stat":
            stats = dict(zip(("which", "combined_with"), map(gcs_stat, need.stats), strict=False))
            return {"type": "attribute_prereq", "qualifier": amount, **stats}
        case "spell" | "colleges":
            tests = {"name": name, "tag": text_test(need.tags), "college": text_test(need.college)}
            by = next(filter(tests.get, tests), "any" if need.kind == "spell" else "college_count")
            quantity = amount or {"compare": "at_least", "qualifier": 1}
            return {"type": "spell_prereq", "sub_type": by, "qualifier": tests.get(by), "quantity": quantity}
        case "contents_weight":
            weight = need.amount and {"compare": need.amount.compare, "qualifier": pounds(need.amount.number)}
            return {"type": "contained_weight_prereq", "qualifier": weight}
        case "contents_count":
            return {"type": "contained_quantity_prereq", "qualifier": amount}
    return {"type": "equipped_equipment", "name": name, "tags": text_test(need.tags)}
