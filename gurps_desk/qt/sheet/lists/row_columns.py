"""The columns that every list of rows has, and those of traits and notes."""

from collections.abc import Callable
from typing import Any

from PySide6.QtGui import QIcon

from gurps_desk.core.errors import DeskError
from gurps_desk.core.metric import as_typed
from gurps_desk.core.numbers import Number, number_text, parse_number
from gurps_desk.document.sheet_edits.row_edits import change_row
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.rows import Item, Learned, Note, Row, Trait
from gurps_desk.model.task import Attempt
from gurps_desk.model.tree import R, active_modifiers, walk
from gurps_desk.qt.editors.choice_labels import GROUPINGS
from gurps_desk.qt.editors.entry_text import protection_text
from gurps_desk.qt.sheet.lists.list_model import Line, SheetColumn
from gurps_desk.qt.widgets.icons import icon
from gurps_desk.qt.widgets.table_model import CellWorking
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.derived.study import study_text
from gurps_desk.rules.derived.trait_parameters import parameter_lines
from gurps_desk.rules.row_titles import row_title


def counts_points(sheet: Sheet) -> bool:
    return sheet.build.counts_points


def clipped(text: str, most: int) -> str:
    """Shorten `text`, so that one long cell cannot widen a column that fits its contents."""
    return text if len(text) <= most else f"{text[: most - 1]}…"


def parse_amount(text: str) -> Number:
    if (amount := parse_number(text)) < 0:
        raise DeskError(f"“{text.strip()}” is less than nothing. Type 0 or more.")
    return amount


def field_setter(name: str, parse: Callable[[Any], object]) -> Callable[[Campaign, Line[Any], Any], Campaign]:
    """A cell's edit operation: parse the input and store it in the row's field `name`."""
    return lambda campaign, line, value: change_row(campaign, line.owner, line.key, **{name: parse(value)})


def remarks(line: Line[R]) -> list[str]:
    """What is special about the row, most urgent first."""
    if line.heading:
        return []
    row = line.item
    found = [*unmet_prerequisites(line)]
    found += ["Switched off"] if isinstance(row, Trait) and not row.enabled else []
    found += [GROUPINGS[row.grouping]] if isinstance(row, Trait) and row.grouping == "alternatives" else []
    found += ["GM only"] if row.gm_only else []
    found += [f"Not calculated: {part.what}" for part in row.unevaluated]
    found += [line.sheet.skills.bonuses(row).inline()] if isinstance(row, Learned) and not row.container else []
    found += [", ".join(protection_text(row, brief=True))] if isinstance(row, Item) else []
    found += [f"Up to level {number_text(row.max_levels)}"] if isinstance(row, Trait) and row.max_levels else []
    found += [study_text(row.study)] if isinstance(row, Trait | Learned) and row.study else []
    found += _parameters(line)
    found += [as_typed(modifier.name) for modifier in active_modifiers(row)]
    found += [] if isinstance(row, Note) else [as_typed(row.notes.strip())]
    return [remark for remark in found if remark]


def _parameters(line: Line[R]) -> list[str]:
    if not isinstance(line.item, Trait | Item):
        return []
    return parameter_lines(line.item, line.sheet.build.traits, line.sheet.rulebook)


def unmet_prerequisites(line: Line[R]) -> list[str]:
    return [] if line.heading else list(line.sheet.unmet(line.item))


def _row_icon(line: Line[R]) -> QIcon | None:
    row = line.item
    if unmet_prerequisites(line):
        return icon("warning", "warn")
    if row.gm_only:
        return icon("hidden", "muted")
    if row.unevaluated:
        return icon("info", "muted")
    return icon("folder", "muted") if row.container and not line.heading else None


def _parse_name(text: str) -> str:
    if not text.strip():
        raise DeskError("A row needs a name.")
    return " ".join(text.split())


def _name_tooltip(line: Line[R]) -> str:
    return "\n".join([as_typed(row_title(line.item)), *remarks(line)])


NAME: SheetColumn[Any] = SheetColumn(
    "Name",
    lambda line: as_typed(row_title(line.item)),
    tooltip=_name_tooltip,
    tone=lambda line: "muted" if isinstance(line.item, Trait) and not line.item.enabled else "",
    icon=_row_icon,
    wide=True,
    typed=lambda line: line.item.name,
    enter=field_setter("name", _parse_name),
)
REMARKS: SheetColumn[Any] = SheetColumn(
    "Notes",
    lambda line: " ".join("; ".join(remarks(line)).split()),
    tooltip=lambda line: "\n".join(remarks(line)),
    tone=lambda line: "warn" if unmet_prerequisites(line) else "muted",
    wide=True,
    gauge=lambda line: line.item.notes,
)
PAGE: SheetColumn[Any] = SheetColumn(
    "Page",
    lambda line: clipped(line.item.page.partition(",")[0], 10),
    tooltip=lambda line: line.item.page,
    tone=lambda _: "muted",
)


def _cost(line: Line[Trait]) -> CellWorking:
    return CellWorking(f"Cost of {line.item.name}", line.sheet.trait_costs[line.key])


def _levels(line: Line[Trait]) -> str:
    if line.item.levels is None:
        return ""
    free = line.sheet.level_of(line.item) - line.item.levels
    return number_text(line.item.levels) + (f" + {number_text(free)}" if free else "")


def _flat_price(line: Line[Trait]) -> str | None:
    """The trait's cost as text to edit, or None if levels, modifiers or children contribute to it."""
    trait = line.item
    flat = not trait.container and trait.levels is None and _cost(line).worked.value == trait.points
    return number_text(trait.points) if flat else None


TRAIT_COLUMNS: tuple[SheetColumn[Trait], ...] = (
    NAME,
    SheetColumn("On", lambda _: "", ticked=lambda line: line.item.enabled, tick=field_setter("enabled", bool)),
    SheetColumn(
        "Level",
        _levels,
        numeric=True,
        typed=lambda line: None if line.item.levels is None else number_text(line.item.levels),
        enter=field_setter("levels", parse_amount),
        order=lambda line: line.item.levels or 0,
    ),
    SheetColumn(
        "Points",
        lambda line: str(_cost(line).worked),
        numeric=True,
        working=_cost,
        typed=_flat_price,
        enter=field_setter("points", parse_number),
        order=lambda line: _cost(line).worked.value,
        wanted=counts_points,
    ),
    SheetColumn(
        "Self-control",
        lambda line: str(line.item.self_control or ""),
        numeric=True,
        tone=lambda _: "accent",
        attempt=lambda line: attempt_at(line, "self_control") if line.item.self_control else None,
        order=lambda line: line.item.self_control or 0,
        wanted=lambda sheet: any(trait.self_control for trait in walk(sheet.build.traits)),
    ),
    REMARKS,
    PAGE,
)
NOTE_COLUMNS: tuple[SheetColumn[Row], ...] = (NAME, PAGE)


def attempt_at(line: Line[Any], kind: Any) -> Attempt:
    return Attempt(character=line.owner, kind=kind, name=line.key)
