"""The printed tables of a sheet's stats, encumbrance, armor and attacks."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from gurps_desk.core.metric import as_typed
from gurps_desk.core.numbers import number_text, signed
from gurps_desk.core.units import weight_text
from gurps_desk.core.working import Worked
from gurps_desk.model.effect import Stat
from gurps_desk.qt.printing.layout.tables import NONE, Line, Table
from gurps_desk.qt.printing.sheet_header import cost_text, tiled_stats
from gurps_desk.rules.derived.attacks import Attack
from gurps_desk.rules.derived.highlights import torso_pd, uses_pd
from gurps_desk.rules.derived.hit_locations import HitLocation
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.derived.stat_sheet import ENCUMBRANCE_NAMES


def stat_tables(sheet: Sheet) -> list[Table]:
    pools = (stat for stats in sheet.panels.values() for stat in stats if stat.kind == "pool")
    left_out = {stat.id for stat in (*tiled_stats(sheet), *pools)}

    def line(stat: Stat) -> Line:
        cost = cost_text(sheet, stat) if sheet.build.bought.get(stat.id) else ""
        return Line((f"{stat.name} {cost}".strip(), sheet.stat_text(stat.id)))

    return [
        Table(panel, ("",), [line(stat) for stat in stats if stat.id not in left_out], key=1)
        for panel, stats in sheet.panels.items()
    ]


def combat_table(sheet: Sheet) -> Table:
    shield, pd = sheet.shield.value, torso_pd(sheet)
    figures = {
        "Thrust / swing": f"{sheet.basic_damage('thrust')} / {sheet.basic_damage('swing')}",
        "Basic Lift": weight_text(sheet.work("basic_lift").value),
        "Move": sheet.move(),
        "Dodge": sheet.dodge(),
        "Best Parry": sheet.best_defense("parry"),
        "Best Block": sheet.best_defense("block"),
        "Shield adds": signed(shield) if shield else None,
        "Torso PD adds": signed(pd) if pd else None,
    }
    return Table("Combat", ("",), [Line((name, str(value))) for name, value in figures.items() if value], key=1)


def encumbrance_table(sheet: Sheet) -> Table:
    lines = [
        Line(
            (name, weight_text(sheet.weight_limit(level).value), str(sheet.move(level)), str(sheet.dodge(level))),
            strong=level == sheet.encumbrance,
            shaded=level == sheet.encumbrance,
        )
        for level, name in enumerate(ENCUMBRANCE_NAMES)
    ]
    return Table("Load", ("Up to", "Move", "Dodge"), lines)


def _armor_line(place: HitLocation, known: HitLocation, with_pd: bool) -> Line:
    dr = f"{place.usual_dr}{'*' if place.flexible else ''}"
    figures = (place.roll_text or NONE, str(place.location.to_hit), *([str(place.pd)] * with_pd), dr)
    exceptions = defaultdict[str, list[str]](list)
    for label, amounts in (("PD", place.special_pd if with_pd else {}), ("DR", place.special_dr)):
        for kind, amount in amounts.items():
            if kind in (known.special_pd if label == "PD" else known.special_dr):
                exceptions[kind].append(f"{label} {number_text(amount)}")
    special = ", ".join(f"{' and '.join(amounts)} against {kind}" for kind, amounts in exceptions.items())
    return Line((place.location.name, *figures), special, depth=int(place.parent is not None))


def armor_table(sheet: Sheet, known: Sheet) -> Table:
    """The table of hit locations and armor. Special PD and DR are listed only for damage types that `known` lists."""
    with_pd = uses_pd(sheet) and any(place.pd.value for place in sheet.hit_locations)
    columns = ("Roll", "To hit", *(["PD"] * with_pd), "DR")
    lines = [_armor_line(*places, with_pd) for places in zip(sheet.hit_locations, known.hit_locations, strict=True)]
    if any(place.flexible for place in sheet.hit_locations):
        lines.append(Line(("",), "* flexible"))
    return Table("Armor", columns, lines, key=len(columns), whole=True)


_Columns = dict[str, Callable[[Attack], object]]
_COMMON: _Columns = {"Skill": lambda attack: attack.level.value, "<Damage": lambda attack: attack.damage_text}
_MELEE: _Columns = {
    **_COMMON,
    "Reach": lambda attack: attack.reach_text,
    "Parry": lambda attack: attack.parry_text,
    "Block": lambda attack: attack.block,
    "Bulk": lambda attack: attack.bulk_text,
    "ST": lambda attack: attack.weapon.strength,
}
_RANGED: _Columns = {
    **_COMMON,
    "SS": lambda attack: attack.weapon.snap_shot,
    "Acc": lambda attack: attack.weapon.accuracy,
    "Range": lambda attack: attack.range_text,
    "RoF": lambda attack: attack.weapon.rate_of_fire,
    "Shots": lambda attack: attack.weapon.shots,
    "Bulk": lambda attack: attack.bulk_text,
    "Rcl": lambda attack: attack.weapon.recoil,
    "ST": lambda attack: attack.weapon.strength,
}


def _attack_table(title: str, columns: _Columns, attacks: Sequence[Attack]) -> Table:
    used = {name: read for name, read in columns.items() if name in _COMMON or any(map(read, attacks))}
    lines = [
        Line((attack.title, *(str(read(attack) or NONE) for read in used.values())), as_typed(attack.weapon.notes))
        for attack in attacks
    ]
    return Table(title, tuple(used), lines, key=1, roomy=True)


def attack_tables(attacks: Sequence[Attack]) -> list[Table]:
    return [
        _attack_table("Melee attacks", _MELEE, [attack for attack in attacks if not attack.weapon.ranged]),
        _attack_table("Ranged attacks", _RANGED, [attack for attack in attacks if attack.weapon.ranged]),
    ]


def modifier_table(title: str, modifiers: dict[str, Worked]) -> Table:
    return Table(title, ("",), [Line((when, signed(worked.value))) for when, worked in modifiers.items()], key=1)
