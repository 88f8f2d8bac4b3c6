"""The editor's summary line: the level, cost or weight that a row would have on the sheet."""

from collections.abc import Iterator

from gurps_desk.core.numbers import points_text
from gurps_desk.core.units import money_text, weight_text
from gurps_desk.document.libraries.preview_sheet import sheet_with_row
from gurps_desk.model import tree
from gurps_desk.model.rows import Item, Learned, Note, Row, Trait
from gurps_desk.qt.editors.entry_text import protection_text
from gurps_desk.rules.derived.attacks import Attack
from gurps_desk.rules.derived.equipment import total_value, total_weight
from gurps_desk.rules.derived.sheet import Sheet

_MOST_ATTACKS = 3


def _figures(sheet: Sheet, row: Row) -> Iterator[str]:
    if isinstance(row, Trait):
        yield points_text(sheet.trait_costs[row.id].value)
    elif isinstance(row, Item):
        yield f"{money_text(total_value(row))}, {weight_text(total_weight(row))}"
    elif isinstance(row, Learned) and row.container:
        yield points_text(sum(leaf.points for leaf in tree.leaves([row])))
    elif isinstance(row, Learned):
        level = sheet.skills.level(row)
        yield f"Level {level} ({sheet.skills.relative_text(row)})" if level else "No level yet"
        if row.fixed_level is None and (more := sheet.skills.next_points(row)) is not None:
            yield f"{'next' if level else 'first'} level at {points_text(more)}"


def _attack_text(attack: Attack) -> str:
    skill = f"skill {attack.level}" if attack.level.value else "no skill"
    parry = f", Parry {attack.parry_text}" if attack.parry else ""
    return f"{attack.weapon.usage or 'Attack'}: {attack.damage_text}, {skill}{parry}"


def row_summary_line(sheet: Sheet, row: Row) -> str:
    if isinstance(row, Note):
        return ""
    sheet = sheet_with_row(sheet, row)
    attacks = [_attack_text(Attack(sheet, row, weapon)) for weapon in row.weapons]
    more = ["…"] if len(attacks) > _MOST_ATTACKS else []
    return "  ·  ".join((*_figures(sheet, row), *protection_text(row), *attacks[:_MOST_ATTACKS], *more))
