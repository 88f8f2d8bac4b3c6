"""The columns of gear."""

from collections.abc import Callable

from gurps_desk.core.metric import parse_typed_weight, shown_weight
from gurps_desk.core.numbers import Number, number_text, parse_whole
from gurps_desk.core.units import money_text, parse_money, weight_text
from gurps_desk.core.working import Worked, WorkedWeight
from gurps_desk.document.sheet_edits.gear_edits import set_uses_left
from gurps_desk.model.rows import Item
from gurps_desk.model.tree import walk
from gurps_desk.qt.sheet.lists.list_model import Line, SheetColumn
from gurps_desk.qt.sheet.lists.row_columns import NAME, PAGE, REMARKS, field_setter, parse_amount
from gurps_desk.qt.widgets.table_model import CellWorking
from gurps_desk.rules.derived.equipment import total_value, total_weight, unit_value, unit_weight


def _uses_left(line: Line[Item]) -> int:
    return line.sheet.state.uses_left(line.item)


def _total(item: Item, unit: Worked, total: Callable[[Item], Number]) -> Worked:
    for child in item.children:
        unit = unit.plus(total(child), child.name)
    return unit.times(item.quantity, "quantity").becomes(total(item), "with its contents lightened")


def _weight(line: Line[Item]) -> CellWorking:
    unit = Worked() if line.heading else unit_weight(line.item)
    return CellWorking(f"Weight of {line.item.name}", WorkedWeight.from_worked(_total(line.item, unit, total_weight)))


def _value(line: Line[Item]) -> CellWorking:
    unit = Worked() if line.heading else unit_value(line.item)
    return CellWorking(f"{line.item.name}, in $", _total(line.item, unit, total_value))


GEAR_COLUMNS: tuple[SheetColumn[Item], ...] = (
    NAME,
    SheetColumn(
        "Equipped",
        lambda _: "",
        ticked=lambda line: line.item.equipped if line.section == "carried" else None,
        tick=field_setter("equipped", bool),
        order=lambda line: not line.item.equipped,
    ),
    SheetColumn(
        "Qty",
        lambda line: "" if line.heading else number_text(line.item.quantity),
        numeric=True,
        typed=lambda line: number_text(line.item.quantity),
        enter=field_setter("quantity", parse_amount),
        order=lambda line: line.item.quantity,
    ),
    SheetColumn(
        "Uses",
        lambda line: f"{_uses_left(line)} of {line.item.max_uses}" if line.item.max_uses else "",
        numeric=True,
        typed=lambda line: str(_uses_left(line)) if line.item.max_uses else None,
        enter=lambda campaign, line, text: set_uses_left(campaign, line.owner, line.item, parse_whole(text)),
        order=_uses_left,
        wanted=lambda sheet: any(item.max_uses for item in walk((*sheet.build.carried, *sheet.build.stored))),
    ),
    SheetColumn(
        "Price",
        lambda line: "" if line.heading else money_text(unit_value(line.item).value),
        numeric=True,
        working=lambda line: (
            None if line.heading else CellWorking(f"One {line.item.name}, in $", unit_value(line.item))
        ),
        typed=lambda line: number_text(line.item.value),
        enter=field_setter("value", parse_money),
        order=lambda line: unit_value(line.item).value,
    ),
    SheetColumn(
        "Weight",
        lambda line: "" if line.heading else weight_text(unit_weight(line.item).value),
        numeric=True,
        working=lambda line: (
            None
            if line.heading
            else CellWorking(f"One {line.item.name}", WorkedWeight.from_worked(unit_weight(line.item)))
        ),
        typed=lambda line: shown_weight(line.item.weight),
        enter=field_setter("weight", parse_typed_weight),
        order=lambda line: unit_weight(line.item).value,
    ),
    SheetColumn(
        "Total price",
        lambda line: money_text(total_value(line.item)),
        numeric=True,
        working=_value,
        order=lambda line: total_value(line.item),
    ),
    SheetColumn(
        "Total weight",
        lambda line: weight_text(total_weight(line.item)),
        numeric=True,
        working=_weight,
        order=lambda line: total_weight(line.item),
    ),
    REMARKS,
    PAGE,
)
