"""Which numbers a change of rules would move, and for whom."""

from collections.abc import Iterator
from typing import NamedTuple

from gurps_desk.core.numbers import shown
from gurps_desk.document.rulebook import Pace
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.rows import Learned
from gurps_desk.model.tree import leaves
from gurps_desk.rules.points import points_of
from gurps_desk.rules.sheet import Sheet, sheet_of
from gurps_desk.rules.skills import title


class Difference(NamedTuple):
    character: str
    """The character's id."""
    figure: str
    before: str
    after: str
    """Either is empty if those rules have no such figure."""


def differences(before: Campaign, after: Campaign, pace: Pace = iter) -> list[Difference]:
    found = []
    for old, new in zip(pace(before.characters), after.characters, strict=True):
        was = {key: rest for key, *rest in _figures(sheet_of(old, before.rulebook))}
        now = {key: rest for key, *rest in _figures(sheet_of(new, after.rulebook))}
        for key, (name, _) in (was | now).items():
            texts = [figures[key][1] if key in figures else "" for figures in (was, now)]
            if texts[0] != texts[1]:
                found.append(Difference(old.id, name, *texts))
    return found


def _figures(sheet: Sheet) -> Iterator[tuple[str, str, str]]:
    """A key that holds across rules, a name and a value for each number on the sheet."""
    if sheet.build.counts_points:
        yield "points", "Points spent", str(points_of(sheet).spent)
    for stats in sheet.panels.values():
        yield from ((f"stat {stat.id}", stat.name, sheet.stat_text(stat.id)) for stat in stats)
    yield "move", "Move", str(sheet.move())
    yield "dodge", "Dodge", str(sheet.dodge())
    yield "penalty", "Penalty to rolls", str(sheet.roll_penalty)
    yield from ((muscle, muscle.title(), str(sheet.basic_damage(muscle))) for muscle in ("thrust", "swing"))
    learned: list[Learned] = [*leaves(sheet.build.skills), *leaves(sheet.build.spells)]
    for row in learned:
        yield row.id, title(row), str(sheet.skills.level(row) or "")
        yield f"points {row.id}", f"{title(row)}, points", shown(row.points)
    for attack in sheet.attacks:
        figures = {"to hit": attack.level, "damage": attack.damage_text, "Parry": attack.parry, "Block": attack.block}
        for name, value in figures.items():
            yield f"{name} {attack.weapon.id}", f"{attack.title}, {name}", str(value or "")
