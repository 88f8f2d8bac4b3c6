"""GCS's hit locations as a body plan."""

from gurps_desk.core.dice import parse_dice
from gurps_desk.model.body import Body, Location
from gurps_desk.storage.gcs.json_nodes import Node
from gurps_desk.storage.gcs.standard_attributes import standard_body


def body(node: Node) -> Body | None:
    """The body plan, or None for the standard humanoid."""
    plan = _plan(node)
    return None if plan is None or _shape(plan) == _shape(standard_body()) else plan


def _plan(node: Node) -> Body | None:
    locations = tuple(
        Location(
            kind=each.text("id").lower(),
            name=each.text("table_name", "choice_name", "id"),
            slots=each.whole("slots"),
            to_hit=each.whole("hit_penalty"),
            dr=each.whole("dr_bonus"),
            parts=_plan(each.part("sub_table")),
        )
        for each in node.parts("locations")
    )
    roll = str(parse_dice(node.text("roll"))) or "3d"
    return Body(name=node.text("name"), roll=roll, locations=locations) if locations else None


def _shape(plan: Body) -> object:
    return plan.roll, [(each.kind, each.slots, each.to_hit, each.dr, each.parts) for each in plan.locations]
