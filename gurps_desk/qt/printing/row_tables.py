"""The printed tables of traits, skills, spells, gear and notes. Rows and modifiers in `hidden` are left out."""

from collections.abc import Container, Iterator
from dataclasses import replace

from gurps_desk.core.metric import as_typed
from gurps_desk.core.numbers import number_text
from gurps_desk.core.units import money_text, weight_text
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.rows import Item, Learned, Row, Spell, Trait, TraitModifier
from gurps_desk.model.state import PlayState
from gurps_desk.model.tree import R, active_modifiers, children_of
from gurps_desk.play.state.wounds import wound_text
from gurps_desk.play.views.usual_casting import UsualCasting, rituals_text
from gurps_desk.qt.printing.layout.tables import NONE, Line, Table
from gurps_desk.rules.derived.equipment import total_value, total_weight
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.derived.wealth import cash_of
from gurps_desk.rules.row_titles import skill_title


def _outline(rows: tuple[R, ...], hidden: Container[str], depth: int = 0) -> Iterator[tuple[R, int]]:
    for row in rows:
        if row.id not in hidden:
            yield row, depth
            yield from _outline(children_of(row), hidden, depth + 1)


def _named(row: Row, name: str) -> str:
    return f"{as_typed(name)} (GM only)".strip() if row.gm_only else as_typed(name)


def _joined(*parts: str) -> str:
    return "; ".join(filter(None, parts))


def _page(row: Row) -> str:
    return row.page.partition(",")[0]


def trait_title(sheet: Sheet, trait: Trait) -> str:
    level = f" {number_text(sheet.level_of(trait))}" if trait.levels is not None and not trait.container else ""
    roll = trait.self_control or trait.frequency
    return trait.name + level + (" (cannot resist)" if roll == 1 else f" ({roll} or less)" if roll else "")


def _modifier_text(modifier: Row) -> str:
    levels = f" {number_text(modifier.levels)}" if isinstance(modifier, TraitModifier) and modifier.levels else ""
    return modifier.name + levels + (f" ({as_typed(modifier.notes)})" if modifier.notes else "")


def _modifiers(row: Row, hidden: Container[str]) -> str:
    return _joined(*(_modifier_text(each) for each in active_modifiers(row) if each.id not in hidden))


def trait_table(sheet: Sheet, hidden: Container[str]) -> Table:
    lines = [
        Line(
            (_named(row, trait_title(sheet, row)), _page(row), str(sheet.trait_costs[row.id])),
            _joined("" if row.enabled else "Switched off", _modifiers(row, hidden), as_typed(row.notes)),
            depth,
            strong=row.container,
        )
        for row, depth in _outline(sheet.build.traits, hidden)
    ]
    return _without_points_if_uncounted(sheet, Table("Traits", ("Page", "Pts"), lines))


def _without_points_if_uncounted(sheet: Sheet, table: Table) -> Table:
    """Drop the table's last column, the points, if the character does not count points."""
    if sheet.build.counts_points:
        return table
    lines = [replace(line, cells=line.cells[: len(table.columns)]) for line in table.lines]
    return replace(table, columns=table.columns[:-1], lines=lines)


def _learned_line(sheet: Sheet, row: Learned, depth: int, figures: tuple[str, ...], note: str) -> Line:
    name = _named(row, skill_title(row))
    if row.container:
        return Line((name,), as_typed(row.notes), depth, strong=True)
    points = number_text(row.points) if row.fixed_level is None else NONE
    return Line((name, str(sheet.skills.level(row) or NONE), *figures, _page(row), points), note, depth)


def skill_table(sheet: Sheet, hidden: Container[str]) -> Table:
    lines = [
        _learned_line(sheet, row, depth, (sheet.skills.relative_text(row),), as_typed(row.notes))
        for row, depth in _outline(sheet.build.skills, hidden)
    ]
    return _without_points_if_uncounted(sheet, Table("Skills", ("Level", "Relative", "Page", "Pts"), lines, key=1))


_NORMAL_MANA = Campaign(name="")


def _spell_line(sheet: Sheet, row: Spell, depth: int) -> Line:
    note = _joined(row.resisted_by and f"Resisted by {row.resisted_by}", as_typed(row.notes))
    usual = UsualCasting(_NORMAL_MANA, sheet, row)
    casting = (str(usual.cost), str(usual.upkeep), str(usual.time), row.duration)
    return _learned_line(sheet, row, depth, (*casting, row.spell_class, ", ".join(row.colleges)), note)


def spell_table(sheet: Sheet, hidden: Container[str]) -> Table:
    lines = [_spell_line(sheet, row, depth) for row, depth in _outline(sheet.build.spells, hidden)]
    if rituals := rituals_text(_NORMAL_MANA, sheet, (row for row, _ in _outline(sheet.build.spells, hidden))):
        lines.append(Line(("",), f"Energy and time allow for skill, in normal mana. {rituals}"))
    columns = ("Level", "<Energy", "<Maintain", "<Time", "<Duration", "<Class", "<College", "Page", "Pts")
    return _without_points_if_uncounted(sheet, Table("Spells", columns, lines, key=1))


def _item_line(item: Item, depth: int, hidden: Container[str], uses_left: int, carried: bool) -> Line:
    count = f"{number_text(item.quantity)} × " if item.quantity != 1 else ""
    note = _joined(
        "Not equipped" if carried and not item.equipped else "",
        f"{uses_left} of {item.max_uses} uses left" if item.max_uses else "",
        _modifiers(item, hidden),
        as_typed(item.notes),
    )
    figures = (money_text(total_value(item)), weight_text(total_weight(item)))
    return Line((_named(item, count + item.name), *figures), note, depth, strong=bool(item.children))


def gear_tables(sheet: Sheet, hidden: Container[str], state: PlayState) -> list[Table]:
    build = sheet.build
    carried, stored = (
        [
            _item_line(item, depth, hidden, state.uses_left(item), items is build.carried)
            for item, depth in _outline(items, hidden)
        ]
        for items in (build.carried, build.stored)
    )
    if carried:
        totals = (money_text(sum(map(total_value, build.carried))), weight_text(sheet.carried_weight.value))
        carried.append(Line(("In all", *totals), strong=True, shaded=True))
    if cash := cash_of(sheet).value:
        carried.append(Line(("Cash", money_text(cash)), strong=True))
    return [Table("Carried gear", ("Value", "Weight"), carried), Table("Stored gear", ("Value", "Weight"), stored)]


def note_table(sheet: Sheet, hidden: Container[str]) -> Table:
    details = _joined(*(f"{caption}: {text}" for caption, text in sheet.build.profile.details.items()))
    notes = [
        Line(
            (_named(note, note.name),),
            as_typed(note.notes) + (f" ({note.page})" if note.page else ""),
            depth,
            strong=True,
        )
        for note, depth in _outline(sheet.build.notes, hidden)
    ]
    return Table("Notes", (), [Line(("",), details)] * bool(details) + notes)


def wound_table(sheet: Sheet) -> Table:
    wounds = [
        wound_text(sheet, wound)
        + (f" ({wound.healed} healed)" if wound.healed else "")
        + (", bleeding" if wound.bleeding else "")
        for wound in sheet.state.wounds
    ]
    return Table("Wounds", (), [Line((" · ".join(wounds),))] if wounds else [])


def house_rule_table(rule_names: list[str]) -> Table:
    return Table("House rules in force", (), [Line(("",), " · ".join(sorted(rule_names)))] if rule_names else [])
