"""The columns of skills and spells."""

from collections.abc import Callable
from typing import Any

from gurps_desk.core.numbers import Number, number_text, parse_whole, signed
from gurps_desk.core.working import Worked
from gurps_desk.document.sheet_edits.point_edits import at_level
from gurps_desk.document.sheet_edits.row_edits import replace_row
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.rows import Learned, Skill, Spell
from gurps_desk.model.task import Attempt
from gurps_desk.model.tree import leaves
from gurps_desk.play.views.usual_casting import CastingFigure, UsualCasting
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.sheet.lists.list_model import Line, SheetColumn
from gurps_desk.qt.sheet.lists.row_columns import (
    NAME,
    PAGE,
    REMARKS,
    attempt_at,
    clipped,
    counts_points,
    field_setter,
    parse_amount,
)
from gurps_desk.qt.widgets.table_model import CellWorking
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.row_titles import skill_title


def difficulty_text(sheet: Sheet, row: Learned) -> str:
    """The controlling attribute and difficulty, such as `DX/Average`."""
    if row.container or row.fixed_level is not None:
        return ""
    base = "Technique" if isinstance(row, Skill) and row.technique else sheet.rules.name_of(sheet.skills.stat_of(row))
    return f"{base}/{row.difficulty.replace('_', ' ').title()}"


def _level(line: Line[Learned]) -> Worked | None:
    return line.sheet.skills.level(line.item)


def _working(line: Line[Learned]) -> CellWorking | None:
    return CellWorking(skill_title(line.item), level) if (level := _level(line)) else None


def _attempt(line: Line[Learned]) -> Attempt | None:
    return attempt_at(line, "spell" if isinstance(line.item, Spell) else "skill") if _level(line) else None


def _set_level(campaign: Campaign, line: Line[Learned], text: str) -> Campaign:
    return replace_row(campaign, line.owner, at_level(line.sheet, line.item, parse_whole(text)))


def _points(line: Line[Learned]) -> Number:
    return sum(row.points for row in leaves([line.item]))


def _bought(line: Line[Learned]) -> bool:
    return not line.item.container and line.item.fixed_level is None


def _next_level(line: Line[Learned]) -> CellWorking | None:
    row = line.item
    if not _bought(line) or (points := line.sheet.skills.next_points(row)) is None:
        return None
    price = Worked.of(points, "points for the next level").plus(-row.points, "already spent")
    return CellWorking(f"Raising {skill_title(row)}", price)


_LEVEL: SheetColumn[Any] = SheetColumn(
    "Level",
    lambda line: "" if line.item.container else str(_level(line) or "–"),
    numeric=True,
    working=_working,
    tone=lambda _: "accent",
    typed=lambda line: None if line.item.container else str(_level(line) or ""),
    gauge=lambda _: "",
    enter=_set_level,
    attempt=_attempt,
    order=lambda line: (_level(line) or Worked()).value,
)
_RELATIVE: SheetColumn[Any] = SheetColumn(
    "Relative",
    lambda line: line.sheet.skills.relative_text(line.item),
    numeric=True,
    working=_working,
    gauge=lambda line: f"{line.sheet.rules.name_of(line.item.stat)}+00",
    order=lambda line: line.sheet.skills.relative(line.item) or 0,
    wanted=counts_points,
)
_POINTS: SheetColumn[Any] = SheetColumn(
    "Points",
    lambda line: number_text(_points(line)),
    numeric=True,
    typed=lambda line: number_text(line.item.points) if _bought(line) else None,
    enter=field_setter("points", parse_amount),
    order=_points,
    wanted=counts_points,
)
_NEXT: SheetColumn[Any] = SheetColumn(
    "Next level",
    lambda line: signed(price.worked.value) if (price := _next_level(line)) else "",
    numeric=True,
    working=_next_level,
    gauge=lambda _: "",
    tone=lambda _: "muted",
    order=lambda line: price.worked.value if (price := _next_level(line)) else 0,
    wanted=counts_points,
)


def _spell_column(heading: str, name: str) -> SheetColumn[Spell]:
    def words(line: Line[Spell]) -> str:
        value = getattr(line.item, name)
        return value if isinstance(value, str) else ", ".join(value)

    return SheetColumn(heading, lambda line: clipped(words(line), 12), tooltip=words)


SKILL_COLUMNS: tuple[SheetColumn[Skill], ...] = (
    NAME,
    SheetColumn("Difficulty", lambda line: difficulty_text(line.sheet, line.item), wanted=counts_points),
    _LEVEL,
    _RELATIVE,
    _POINTS,
    _NEXT,
    REMARKS,
    PAGE,
)


def _short(figure: CastingFigure) -> str:
    return str(figure._replace(text=clipped(figure.text, 12)))


def spell_columns(desk: Desk) -> tuple[SheetColumn[Spell], ...]:
    """The spell list's columns. They take `desk` because the casting figures depend on the campaign's mana."""

    def figure(heading: str, read: Callable[[UsualCasting], CastingFigure]) -> SheetColumn[Spell]:
        def of(line: Line[Spell]) -> CastingFigure:
            return read(UsualCasting(desk.campaign, line.sheet, line.item))

        def working(line: Line[Spell]) -> CellWorking | None:
            return CellWorking(f"{heading}: {line.item.name}", worked) if (worked := of(line).worked) else None

        return SheetColumn(heading, lambda line: _short(of(line)), tooltip=lambda line: str(of(line)), working=working)

    return (
        NAME,
        _LEVEL,
        _POINTS,
        _NEXT,
        _spell_column("College", "colleges"),
        figure("Cast", lambda casting: casting.cost),
        figure("Maintain", lambda casting: casting.upkeep),
        figure("Time", lambda casting: casting.time),
        _spell_column("Duration", "duration"),
        REMARKS,
        PAGE,
    )
