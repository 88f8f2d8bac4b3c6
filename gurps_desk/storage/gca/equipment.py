"""GCA's equipment, sorted by its current load-out into what is carried and what is stored."""

import re
from fractions import Fraction

from gurps_desk.core.units import parse_weight
from gurps_desk.model.rows import Item, ItemModifier
from gurps_desk.storage.gca.rows import modifier_fields, row_fields
from gurps_desk.storage.gca.source import Source
from gurps_desk.storage.gca.weapons import lacks_rated_st, modes_of
from gurps_desk.storage.gca.xml_nodes import Node


def equipment(source: Source, *, carried: bool) -> tuple[Item, ...]:
    """The carried or the stored items. An item leaves its container if only one of the two is carried."""
    listed = _loadout_keys(source, "items")
    rows = [row for row in source.rows("equipment") if (listed is None or row.key in listed) == carried]
    branches, worn = source.branches(rows), _loadout_keys(source, "armoritems")

    def branch(node: Node) -> Item:
        item, contents = _item(source, node), map(branch, branches.get(node.key, ()))
        # GCA's quantity of the contents is for the whole stack, but ours is per container.
        children = tuple(each.but(quantity=Fraction(each.quantity, item.quantity or 1)) for each in contents)
        only_armor = any(each.to == "dr" for each in item.bonuses) and not (item.weapons or children)
        packed = carried and only_armor and worn is not None and node.key not in worn
        return item.but(container=bool(node.keys("childkeylist")), children=children, equipped=not packed)

    return tuple(map(branch, branches[""]))


def _loadout_keys(source: Source, name: str) -> set[str] | None:
    """The item keys in a list of the current load-out. None if there is no load-out: all is then carried and worn."""
    return {item.key for item in source.loadout.parts(f"{name}/item")} if source.loadout else None


def _item(source: Source, node: Node) -> Item:
    """Convert one item. GCA's price and weight already include its modifiers."""
    fields, modes = row_fields(source, node), modes_of(node).values()
    armed = bool(fields["weapons"])
    modifiers = (modifier_fields(source, each, None, armed=armed) for each in node.parts("modifiers/modifier"))
    in_name = re.search(r"\bST ?(\d{1,3})\b", fields["name"])
    rated = node.number("calcs/charweaponst", "calcs/weaponst", "weaponst") or (int(in_name[1]) if in_name else 0)
    if any(map(lacks_rated_st, modes)):
        used = f"ST {rated}" if rated else "its user's ST"
        source.doubts.append(f"GCA has no ST for {fields['name']}, and so a range of 0. Here it has {used}.")
    return Item(
        **fields,
        quantity=node.number("count") if node.text("count") else 1,
        value=node.number("calcs/precountcost", "calcs/basecost"),
        weight=node.number("calcs/precountweight", "calcs/baseweight") * parse_weight("1", _weight_unit(node)),
        tech_level=node.text("ref/techlvl"),
        legality=next(filter(None, (mode.text("lc") for mode in modes)), ""),
        rated_strength=rated if armed else 0,
        modifiers=tuple(ItemModifier(**each) for each in modifiers),
    )


def _weight_unit(node: Node) -> str:
    unit = node.text("ref/charunits").lower()
    return unit if unit in ("kg", "g", "oz") else "lb"
