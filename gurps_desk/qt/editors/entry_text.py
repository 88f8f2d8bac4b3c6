"""How a library entry is described."""

from textwrap import shorten

from gurps_desk.core.numbers import number_text, signed
from gurps_desk.core.units import weight_text
from gurps_desk.document.libraries.library_edits import rows_in_template
from gurps_desk.document.libraries.template_choices import has_picks, is_unpriced, listed_points, points_in
from gurps_desk.model.bonus import ArmorBonus
from gurps_desk.model.library import Library
from gurps_desk.model.rows import Item, ItemModifier, Learned, Row, Skill, Spell, Trait, TraitModifier
from gurps_desk.model.weapon import Weapon
from gurps_desk.rules.derived.equipment import total_value, total_weight, unit_value
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.storage.libraries.entry import Entry

_DIFFICULTIES = {"easy": "E", "average": "A", "hard": "H", "very_hard": "VH", "wildcard": "W"}
_MUSCLES = {"thrust": "thr", "swing": "sw", "none": ""}
_PRICINGS = {"add": "{1} $", "percent": "{1}%", "multiply": "×{0}", "cost_factor": "{1} CF"}
_LONGEST_NOTE, _LONGEST_PREREQUISITES = 400, 100


def entry_title(entry: Entry, tech_level: int) -> str:
    """The entry's title, prefixed by its TL if that is above `tech_level`, so that a narrow list cannot hide it."""
    return f"TL{entry.tech_level} · {entry.title}" if entry.tech_level > tech_level else entry.title


def completion_text(entry: Entry, tech_level: int, learner: Sheet | None = None) -> str:
    """An entry on one line, for a list of completions. It ends with any prerequisites that `learner` lacks."""
    row = entry.content
    gear = [*dict.fromkeys(map(_damage, row.weapons)), *protection_text(row)] if isinstance(row, Item) else []
    needs = (
        shorten(". ".join(learner.unmet(row)), _LONGEST_PREREQUISITES, placeholder="…")
        if learner and isinstance(row, Row)
        else ""
    )
    return "   ·   ".join(
        filter(None, (entry_title(entry, tech_level), ", ".join(gear), entry_cost_text(entry), needs))
    )


def protection_text(row: Row, *, brief: bool = False) -> list[str]:
    """A row's protection, such as `PD 3`, `DR 4 (2 against impaling)` or `Defense +2`. With `brief`, `DR 4/2`."""
    figures = []
    for kind in ("pd", "dr"):
        layers = [bonus for bonus in row.bonuses if isinstance(bonus, ArmorBonus) and bonus.to == kind]
        plain = sorted({bonus.amount for bonus in layers if not bonus.against and bonus.amount > 0}) or [0]
        special = {bonus.against: number_text(plain[-1] + bonus.amount) for bonus in layers if bonus.against}
        if brief and plain[-1]:
            exceptions = "".join(f"/{amount}" for amount in dict.fromkeys(special.values()))
        elif exceptions := ", ".join(f"{amount} against {kind}" for kind, amount in special.items()):
            exceptions = f" ({exceptions})"
        if layers:
            rate = " a level" if any(bonus.per_level for bonus in layers) else ""
            figures.append(f"{kind.upper()} {' or '.join(map(number_text, plain))}{rate}{exceptions}")
    return figures + [f"Defense {signed(bonus.amount)}" for bonus in row.bonuses if bonus.to == "shield"]


def entry_cost_text(entry: Entry) -> str:
    """The short figure shown beside an entry's name: its price, points or difficulty."""
    row = entry.content
    if isinstance(row, Item):
        lot = f"{number_text(row.quantity)} × " if row.quantity > 1 else ""
        return f"{lot}${number_text(unit_value(row).value if lot else total_value(row))}"
    if isinstance(row, Trait) and is_unpriced(row):
        return "varies"
    if isinstance(row, Trait):
        per_level = row.points_per_level and not row.points
        return f"{number_text(row.points_per_level)}/level" if per_level else number_text(points_in(row))
    if isinstance(row, Learned) and not row.container:
        stat = row.stat.upper() if len(row.stat) == 2 else row.stat.replace("_", " ").capitalize()
        return f"{'Tech' if isinstance(row, Skill) and row.technique else stat}/{_DIFFICULTIES[row.difficulty]}"
    return modifier_cost_text(row) if isinstance(row, Row) else _template_points(row)


def _template_points(template: Library) -> str:
    return number_text(sum(map(listed_points, rows_in_template(template))))


def modifier_cost_text(row: Row) -> str:
    if isinstance(row, TraitModifier) and not row.container:
        unit = "%" if row.kind == "percent" else ""
        price = f"×{number_text(row.amount)}" if row.kind == "multiplier" else signed(row.amount) + unit
        return f"{price} × {number_text(row.levels)}" if row.levels > 1 else price
    if isinstance(row, ItemModifier) and row.value:
        return _PRICINGS[row.value.kind].format(number_text(row.value.amount), signed(row.value.amount))
    return ""


def entry_details(entry: Entry) -> str:
    row = entry.content
    if isinstance(row, Library) and row.own_rule:
        return "Enter gives the sheet these attributes."
    if isinstance(row, Library) and row.body and not rows_in_template(row):
        return "Enter puts this body plan in place of the sheet’s."
    if isinstance(row, Library):
        about = "about " if has_picks(rows_in_template(row)) else ""
        return f"A template of {about}{_template_points(row)} points. Enter shows what is in it."
    figures = (figure.replace(" lb", "\N{NO-BREAK SPACE}lb") for figure in _figures(row))
    return " · ".join(filter(None, (*figures, row.page, entry.source)))


def entry_tooltip(entry: Entry) -> str:
    notes = "" if isinstance(entry.content, Library) else entry.content.notes[:_LONGEST_NOTE]
    return "\n".join(filter(None, (entry.title, entry_details(entry), ", ".join(entry.tags), notes)))


def _figures(row: Row) -> list[str]:
    figures = [", ".join(dict.fromkeys(map(_damage, row.weapons))), *protection_text(row)]
    if isinstance(row, Item):
        figures += [weight_text(total_weight(row)), row.tech_level and f"TL{row.tech_level}"]
    if isinstance(row, Spell) and not row.container:
        figures += [row.casting_cost and f"Cost {row.casting_cost}", row.casting_time]
    return [*figures, f"{len(row.children)} inside" if row.children else ""]


def _damage(weapon: Weapon) -> str:
    damage = weapon.damage
    dice = damage.dice or (damage.dice_per_level and f"{damage.dice_per_level} a level")
    plus = "+" if damage.muscle != "none" and dice[:1].isdecimal() else ""
    return f"{_MUSCLES[damage.muscle]}{plus}{dice} {damage.type}".strip()
