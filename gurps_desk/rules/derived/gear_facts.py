"""What formulas can know about the things that a character carries."""

import re
from collections.abc import Mapping

from gurps_desk.core.numbers import Number
from gurps_desk.core.text import normalize
from gurps_desk.model.rows import Item
from gurps_desk.model.tree import walk
from gurps_desk.rules.catalogue.declaration import Lookup
from gurps_desk.rules.derived.stat_sheet import StatSheet


def items_called(sheet: StatSheet, name: str) -> list[Item]:
    """The equipped items, not used up, with a word that starts with `name`.

    Exact matches come first, then names that start with `name`.
    """
    wanted = normalize(name)
    word = re.compile(rf"(?<!\w){re.escape(wanted)}")
    found = [each for each in walk(sheet.build.carried) if wanted and word.search(normalize(each.name))]
    left = (each for each in found if each.equipped and amount_left(sheet, each) > 0)
    return sorted(left, key=lambda each: (normalize(each.name) != wanted, normalize(each.name).find(wanted) > 0))


def is_counted_by_uses(item: Item) -> bool:
    return bool(item.max_uses) and item.quantity == 1


def amount_left(sheet: StatSheet, item: Item) -> Number:
    return sheet.state.uses_left(item) if is_counted_by_uses(item) else item.quantity


GEAR_FUNCTIONS: Mapping[str, Lookup] = {
    "carried": Lookup(
        "{} carried", lambda sheet, name: sum(amount_left(sheet, e) for e in items_called(sheet, str(name)))
    )
}
