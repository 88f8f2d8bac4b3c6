"""GCS's `{compare, qualifier}` tests, and the defaults and prerequisites made of them."""

from typing import Any

from gurps_desk.core.units import parse_weight
from gurps_desk.model.matching import NumberTest, TextTest, Wanted
from gurps_desk.model.prerequisite import Prerequisite
from gurps_desk.model.rows import Unevaluated
from gurps_desk.model.weapon import Default
from gurps_desk.storage.gcs.amounts import without_thousands_commas
from gurps_desk.storage.gcs.json_nodes import Node
from gurps_desk.storage.gcs.standard_attributes import stat_id

TEXT_TESTS: dict[str, tuple[Any, bool]] = {
    "is_not": ("is", True),
    "contains": ("contains", False),
    "does_not_contain": ("contains", True),
    "starts_with": ("starts_with", False),
    "does_not_start_with": ("starts_with", True),
    "ends_with": ("ends_with", False),
    "does_not_end_with": ("ends_with", True),
}
_NUMBER_TESTS: dict[str, Any] = {name: name for name in ("is", "is_not", "at_least", "at_most")}


def text_test(node: Node, *keys: str) -> Wanted:
    key = next((key for key in keys if node.has(key)), keys[0])
    if not isinstance(node.data.get(key), dict):
        return node.text(key) or None
    test = node.part(key)
    if test.text("compare") == "is":
        return test.text("qualifier")
    if test.text("compare") not in TEXT_TESTS:
        return None
    compare, negated = TEXT_TESTS[test.text("compare")]
    return TextTest(text=test.text("qualifier"), compare=compare, negated=negated)


def number_test(node: Node, key: str, pounds: bool = False) -> NumberTest | None:
    test = node.part(key)
    if (compare := _NUMBER_TESTS.get(test.text("compare"))) is None:
        return None
    text = without_thousands_commas(test.text("qualifier")) or "0"
    number = parse_weight(text, node.weight_unit) if pounds else test.number("qualifier")
    return NumberTest(number=number, compare=compare)


def default(node: Node) -> Default:
    specialty = text_test(node, "specialization")
    return Default(
        base=stat_id(node.text("type")) or "dx",
        name=text_test(node, "name"),
        specialty=specialty or None,
        modifier=node.whole("modifier"),
        tech_level=number_test(node, "when_tl"),
    )


def prerequisite(node: Node, kept: list[Unevaluated]) -> Prerequisite | None:
    """Convert a prerequisite. None if it requires nothing that we can check."""
    if not node.data:
        return None
    if node.text("type") in ("prereq_list", ""):
        listed = [prerequisite(part, kept) for part in node.parts("prereqs")]
        parts = tuple(filter(None, listed))
        # An alternative that we cannot check may be the one that is met.
        if not parts or (len(parts) < len(listed) and not node.flag("all")):
            return None
        return Prerequisite(
            kind="all" if node.flag("all") else "any", parts=parts, tech_level=number_test(node, "when_tl")
        )
    if (fields := _requirement(node)) is None:
        what = "a JavaScript prerequisite" if node.has("script") else f"the prerequisite “{node.text('type')}”"
        kept.append(Unevaluated(what=what, source=dict(node.data)))
        return None
    return Prerequisite(**{"has": node.flag("has"), **fields})


def _requirement(node: Node) -> dict[str, Any] | None:
    named = {"name": text_test(node, "name"), "amount": number_test(node, "level")}
    match node.text("type"):
        case "trait_prereq" | "advantage_prereq":
            return {"kind": "trait", "notes": text_test(node, "notes"), **named}
        case "skill_prereq":
            return {"kind": "skill", "specialty": text_test(node, "specialization"), **named}
        case "attribute_prereq":
            stats = tuple(stat_id(node.text(key)) for key in ("which", "combined_with") if node.text(key))
            return {"kind": "stat", "stats": stats, "amount": number_test(node, "qualifier")}
        case "spell_prereq":
            by = node.text("sub_type")
            tested = {"name": "name", "": "name", "tag": "tags", "category": "tags", "college": "college"}.get(by)
            fields = {"kind": "colleges" if by == "college_count" else "spell", "amount": number_test(node, "quantity")}
            return {**fields, tested: text_test(node, "qualifier")} if tested else fields
        case "contained_weight_prereq":
            return {"kind": "contents_weight", "amount": number_test(node, "qualifier", pounds=True)}
        case "contained_quantity_prereq":
            return {"kind": "contents_count", "amount": number_test(node, "qualifier")}
        case "equipped_equipment":
            return {"kind": "equipped", "has": True, "name": text_test(node, "name"), "tags": text_test(node, "tags")}
    return None
