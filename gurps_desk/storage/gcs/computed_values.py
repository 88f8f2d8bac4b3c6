"""The `calc` objects of a GCS sheet. GCS ignores them, but Foundry's Game Aid computes almost nothing for itself."""

from collections.abc import Iterator
from typing import Any

from gurps_desk.core.numbers import Number, signed
from gurps_desk.core.working import Worked
from gurps_desk.model.bonus import ShieldBonus
from gurps_desk.model.rows import Item, Learned, Row, Trait
from gurps_desk.rules.derived.attacks import Attack
from gurps_desk.rules.derived.equipment import total_value, total_weight, unit_value, unit_weight
from gurps_desk.rules.derived.hit_locations import HitLocation
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.derived.stat_sheet import ENCUMBRANCE_NAMES
from gurps_desk.storage.gcs.standard_attributes import attribute_id
from gurps_desk.storage.gcs.writing.remainder import SECTIONS
from gurps_desk.storage.gcs.writing.values import Json, decimal, pounds, without_blanks


def add_computed_values(written: Json, sheet: Sheet) -> None:
    """Add the `calc` objects. `sheet` is `written` read back, unwounded: the Game Aid halves Move and Dodge itself."""
    shields = (each for each in sheet.granted("shield") if isinstance(each.bonus, ShieldBonus) and each.bonus.listed)
    # A shield that the file counts into its defenses stays counted, as GCS would count it.
    listed, loads = sum(map(sheet.amount, shields)), range(len(ENCUMBRANCE_NAMES))
    written["calc"] = {
        "swing": str(sheet.basic_damage("swing")),
        "thrust": str(sheet.basic_damage("thrust")),
        "basic_lift": pounds(sheet.work("basic_lift").value),
        "move": [sheet.move(load).whole for load in loads],
        "dodge": [int(sheet.dodge(load).value + listed) for load in loads],
        **{f"{name}_bonus": decimal(sheet.bonus_to(name).value + listed) for name in ("dodge", "parry", "block")},
    }
    for entry in written["attributes"]:
        _add_to_attribute(entry, sheet)
    for entry, place in zip(_locations(written["settings"]["body_type"]), sheet.hit_locations, strict=True):
        entry["calc"] = {"roll_range": place.roll_text.replace("–", "-") or "-", "dr": _dr(place)}
    entries = (entry for section in SECTIONS for entry in _rows(written[section]))
    for entry, row in zip(entries, sheet.build.all_rows(), strict=True):
        _add_to_row(entry, row, sheet)
        for mode, weapon in zip(entry.get("weapons", ()), row.weapons, strict=True):
            mode["calc"] = _weapon(Attack(sheet, row, weapon), listed)


def _rows(entries: list[Json]) -> Iterator[Json]:
    for entry in entries:
        yield entry
        yield from _rows(entry.get("children", []))


def _locations(body: Any) -> Iterator[Json]:
    for entry in (body or {}).get("locations") or ():
        yield entry
        yield from _locations(entry.get("sub_table"))


def _add_to_attribute(entry: Json, sheet: Sheet) -> None:
    if (stat := attribute_id(entry["attr_id"])) not in sheet.rules.stats:
        return
    entry["calc"] = {"value": decimal(sheet.score(stat)), "points": decimal(sheet.stat_cost(stat).value)}
    if stat in sheet.rules.pools:
        entry["calc"]["current"] = sheet.stat(stat).whole - entry.get("damage", 0)


def _dr(place: HitLocation) -> dict[str, int]:
    """A location's DR in GCS's form: `all` is the base, and any other key is a damage type with its increment."""
    usual, types = place.usual_dr.whole, place.sheet.rules.choices("damage_types")
    special = {kind: place.dr(kind).whole - usual for kind in types} if place.special_dr else {}
    return (
        {"all": place.dr().whole} | without_blanks(**special)
        if usual == place.dr().whole
        else {"all": place.dr().whole}
    )


def _add_to_row(entry: Json, row: Row, sheet: Sheet) -> None:
    if isinstance(row, Trait):
        entry["calc"] = {"points": decimal(sheet.trait_costs[row.id].value)}
    elif isinstance(row, Learned) and not row.container:
        entry["calc"] = {"level": _whole(sheet.skills.level(row)), "rsl": sheet.skills.relative_text(row) or "-"}
    elif isinstance(row, Item):
        weight = pounds(unit_weight(row).value)
        entry["calc"] = {
            "value": decimal(unit_value(row).value),
            "extended_value": decimal(total_value(row)),
            "weight": weight,
            "extended_weight": pounds(total_weight(row)),
        }
        # The Game Aid sums encumbrance from this old key, and takes a shield's DB from the notes.
        entry.update(weight=weight, base_weight=entry.get("base_weight") or pounds(0))
        defense = sum(each.amount for each in row.bonuses if isinstance(each, ShieldBonus) and not each.listed)
        if defense and "DB]" not in f"{row.notes}{entry.get('vtt_notes')}":
            entry["vtt_notes"] = f"{entry.get('vtt_notes', '')} [{signed(defense)} DB]".strip()


def _weapon(attack: Attack, shield: Number) -> Json:
    written: Json = {"level": attack.level.whole, "damage": attack.damage_text}
    if attack.weapon.ranged:
        return written | without_blanks(range=attack.range_text)
    marks = attack.parry_text.lstrip("0123456789")
    parry = f"{int(attack.parry.value + shield)}{marks}" if attack.parry else "No"
    return written | {"parry": parry, "block": str(int(attack.block.value + shield)) if attack.block else "No"}


def _whole(level: Worked | None) -> int:
    return level.whole if level else 0
