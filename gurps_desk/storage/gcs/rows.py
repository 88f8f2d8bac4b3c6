"""GCS's traits, skills, spells, equipment, modifiers and notes as rows."""

import re
from collections.abc import Callable
from typing import Any, get_args

from gurps_desk.core.errors import DeskError
from gurps_desk.core.numbers import Number, parse_number
from gurps_desk.core.units import parse_weight
from gurps_desk.model.rows import (
    Item,
    ItemChange,
    ItemModifier,
    Note,
    Pick,
    Skill,
    Spell,
    Stage,
    Study,
    StudyPeriod,
    Trait,
    TraitModifier,
    Unevaluated,
)
from gurps_desk.storage.gcs.amounts import parse_adjustment, parse_amount, parse_price, signed_weight
from gurps_desk.storage.gcs.criteria import default, number_test, prerequisite
from gurps_desk.storage.gcs.features import bonuses
from gurps_desk.storage.gcs.json_nodes import Node
from gurps_desk.storage.gcs.standard_attributes import stat_id
from gurps_desk.storage.gcs.weapons import weapon

_OLD_TAGS = ("mental", "physical", "social", "exotic", "supernatural")
DIFFICULTIES = {"e": "easy", "a": "average", "h": "hard", "vh": "very_hard", "w": "wildcard"}
AFFECTS: dict[str, Any] = {"total": "total", "base_only": "base", "levels_only": "levels"}
GROUPINGS: dict[str, Any] = {
    "group": "group",
    "ancestry": "ancestry",
    "race": "ancestry",
    "meta_trait": "meta_trait",
    "attributes": "attributes",
    "alternative_abilities": "alternatives",
}
_STUDY: dict[str, Any] = {kind: kind for kind in ("self", "job", "teacher", "intensive")}
_STAGES = get_args(Stage)
_EMBEDDED_SCRIPT = re.compile(r"<script>|\|\|[^|\n]+\|\|")


def trait(node: Node) -> Trait:
    node = node.as_row()
    levelled = not _is_container(node) and bool(
        node.flag("can_level") or node.number("levels") or node.number("points_per_level")
    )
    effect = node.text("cr_adj")
    kept: list[Unevaluated] = []
    most = parse_amount(node.text("max_levels"), "maximum level", parse_number, kept) if levelled else 0
    return Trait(
        **_common_fields(node, trait, kept, levelled),
        enabled=not node.flag("disabled"),
        points=node.number("base_points"),
        points_per_level=node.number("points_per_level"),
        levels=node.number("levels") if levelled else None,
        max_levels=most if most > 0 else None,
        round_down=node.flag("round_down"),
        alternative_slots=max(1, node.whole("alternative_slots")),
        study=_study(node),
        self_control=node.whole("cr") or None,
        self_control_effect="" if effect == "none" else effect,
        frequency=node.whole("frequency") or None,
        modifiers=tuple(map(trait_modifier, node.parts("modifiers"))),
        grouping=node.choice("container_type", GROUPINGS),
    )


def trait_modifier(node: Node) -> TraitModifier:
    kept: list[Unevaluated] = []
    pattern = node.choice("cost_type", {"percentage": "{}%", "points": "{}", "multiplier": "x{}"})
    text = node.text("cost_adj") or pattern.format(node.text("cost") or 0)
    kind, amount = parse_adjustment(text, parse_number, kept)
    kinds: dict[str, Any] = {"percent": "percent", "multiply": "multiplier"}
    return TraitModifier(
        **_common_fields(node, trait_modifier, kept),
        enabled=not node.flag("disabled"),
        kind=kinds.get(kind, "points"),
        amount=amount,
        affects=node.choice("affects", AFFECTS),
        levels=node.number("levels"),
        uses_trait_level=node.flag("use_level_from_trait"),
    )


def skill(node: Node) -> Skill:
    node = node.as_row()
    technique = _has_type(node, "technique", "q")
    return Skill(
        **_common_fields(node, skill),
        **_training(node, "dx"),
        specialty=node.text("specialization"),
        optional_specialty=node.text("optional_specialization"),
        defaults=tuple(map(default, [node.part("default")] if technique else node.parts("defaults"))),
        chosen_default=default(node.part("defaulted_from")) if node.has("defaulted_from") else None,
        encumbrance_penalty=node.whole("encumbrance_penalty_multiplier"),
        technique=technique,
        limit=node.whole("limit") if node.has("limit") else None,
    )


def spell(node: Node) -> Spell:
    node = node.as_row()
    listed = isinstance(node.data.get("college"), list)
    colleges = node.texts("college") if listed else re.split(r"/| or ", node.text("college"))
    return Spell(
        **_common_fields(node, spell),
        **_training(node, "iq"),
        colleges=tuple(filter(None, map(str.strip, colleges))),
        power_source=node.text("power_source"),
        spell_class=node.text("spell_class"),
        resisted_by=node.text("resist"),
        casting_cost=node.text("casting_cost"),
        maintenance_cost=node.text("maintenance_cost"),
        casting_time=node.text("casting_time"),
        duration=node.text("duration"),
        ritual_skill=node.text("base_skill") if _has_type(node, "ritual_magic_spell", "r") else None,
        prerequisite_count=node.whole("prereq_count"),
    )


def item(node: Node, in_library: bool = False) -> Item:
    """A library's item is equipped, and has a quantity of 1 if the file gives none."""
    node = node.as_row()
    kept: list[Unevaluated] = []
    value = parse_amount(node.text("base_value", "value"), "value", parse_price, kept)
    weight = parse_amount(
        node.text("base_weight", "weight"), "weight", lambda x: parse_weight(x, node.weight_unit), kept
    )
    uncounted = in_library or node.text("type") == "equipment_container"
    return Item(
        **_common_fields(node, lambda child: item(child, in_library), kept, node.number("level") > 0, gear=True),
        quantity=node.number("quantity", absent=int(uncounted)),
        value=value,
        weight=weight,
        equipped=in_library or node.flag("equipped"),
        level=node.number("level"),
        tech_level=node.text("tech_level"),
        legality=node.text("legality_class"),
        rated_strength=node.number("rated_strength"),
        max_uses=node.whole("max_uses"),
        weightless_for_skills=node.flag("ignore_weight_for_skills"),
        modifiers=tuple(map(item_modifier, node.parts("modifiers"))),
    )


def item_modifier(node: Node) -> ItemModifier:
    kept: list[Unevaluated] = []
    value = _item_change(node, "cost", parse_price, kept)
    weight = _item_change(node, "weight", lambda text: signed_weight(text, node.weight_unit), kept)
    common = _common_fields(node, item_modifier, kept, gear=True)
    return ItemModifier(**common, enabled=not node.flag("disabled"), value=value, weight=weight)


def note(node: Node) -> Note:
    return Note(**_common_fields(node.as_row(), note))


def _has_type(node: Node, old_type: str, id_prefix: str) -> bool:
    return node.text("type") == old_type if node.has("type") else node.text("id").startswith(id_prefix)


def _is_container(node: Node) -> bool:
    marked = node.text("type").endswith("_container") if node.has("type") else node.text("id")[:1].isupper()
    return marked or bool(node.data.get("children"))


def _common_fields(
    node: Node,
    read_child: Callable[[Node], object],
    unread: list[Unevaluated] | None = None,
    levelled: bool = False,
    gear: bool = False,
) -> dict[str, Any]:
    kept = list(unread or ())
    name = node.text("name", "description")
    notes = "\n".join(filter(None, (node.text("local_notes", "notes", "markdown", "text"), node.text("userdesc"))))
    if _EMBEDDED_SCRIPT.search(notes):
        kept.append(Unevaluated(what="a script in its notes", source=notes))
    old_tags = [part.strip() for category in node.texts("categories") for part in category.split("/")]
    tags = (*node.texts("tags"), *old_tags, *(tag.title() for tag in _OLD_TAGS if node.flag(tag)))
    try:
        fields = {
            "pick": _pick(node.part("template_picker")),
            "bonuses": bonuses(node, kept, gear),
            "weapons": tuple(weapon(each, levelled, kept) for each in node.parts("weapons")),
            "prerequisite": prerequisite(node.part("prereqs"), kept),
        }
    except DeskError as error:
        raise DeskError(f"{name[:60]}: {error}") from error
    return {
        **fields,
        "source_id": node.text("id"),
        "name": name,
        "notes": notes,
        "page": node.text("reference"),
        "tags": tuple(dict.fromkeys(filter(None, tags))),
        "container": _is_container(node),
        "children": tuple(map(read_child, node.parts("children"))),
        "unevaluated": tuple(kept),
    }


def _pick(node: Node) -> Pick | None:
    if node.text("type") not in ("count", "points"):
        return None
    return Pick(by="count" if node.text("type") == "count" else "points", amount=number_test(node, "qualifier"))


def _training(node: Node, usual_stat: str) -> dict[str, Any]:
    stat, _, difficulty = node.text("difficulty").lower().rpartition("/")
    return {
        "stat": stat_id(stat.strip()) or usual_stat,
        "difficulty": DIFFICULTIES.get(difficulty.strip(), "easy"),
        "points": node.number("points"),
        "tech_level": node.text("tech_level") if node.has("tech_level") else None,
        "study": _study(node),
    }


def _study(node: Node) -> Study | None:
    periods = tuple(
        StudyPeriod(kind=each.choice("type", _STUDY), hours=each.number("hours"), note=each.text("note"))
        for each in node.parts("study")
    )
    needed = node.text("study_hours_needed")
    study = Study(hours_needed=int(needed), periods=periods) if needed.isdecimal() else Study(periods=periods)
    return None if study == Study() else study


def _item_change(node: Node, key: str, read: Callable[[str], Number], kept: list[Unevaluated]) -> ItemChange | None:
    if not node.text(key):
        return None
    kind, amount = parse_adjustment(node.text(key), read, kept)
    stages: dict[str, Any] = {f"to_{stage}_{key}": stage for stage in _STAGES}
    return ItemChange(
        stage=node.choice(f"{key}_type", stages),
        kind=kind,
        amount=amount,
        per_level=node.flag(f"{key}_is_per_level"),
        per_pound=node.flag(f"{key}_is_per_pound"),
    )
