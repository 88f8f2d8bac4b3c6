"""Carrying a character from one set of rules to another."""

import hashlib
from collections.abc import Mapping
from typing import Literal, TypeVar

from gurps_desk.core.numbers import Number
from gurps_desk.model.character import Character, Conversion
from gurps_desk.model.rows import Learned
from gurps_desk.model.rule import Rulebook
from gurps_desk.model.tree import mapped
from gurps_desk.rules.derived.sheet import Sheet, sheet_of

Keep = Literal["scores", "points"]
L = TypeVar("L", bound=Learned)


def convert_character(character: Character, old: Rulebook, new: Rulebook, keep: Keep = "scores") -> Character:
    """Convert a character to new rules, keeping either its scores and levels (repriced) or what was bought.

    Converting back undoes either exactly.
    """
    before = sheet_of(character, old)
    source, destination = _fingerprint(before), _fingerprint(sheet_of(character, new))
    if source == destination:
        return character
    if (restored := _undo_conversions(character, destination, before, new)) is not None:
        return restored
    result = _with_levels_of(before, _with_scores_of(before, character, new), new) if keep == "scores" else character
    levels = {stat: n - character.build.bought.get(stat, 0) for stat, n in result.build.bought.items()}
    was, now = _points(character), _points(result)
    record = Conversion(
        before=source,
        after=destination,
        levels={stat: n for stat, n in levels.items() if n},
        points={row_id: (was[row_id], now[row_id]) for row_id in was if was[row_id] != now[row_id]},
    )
    return _without_zero_levels(result).but(conversions=(*character.conversions, record))


def _fingerprint(sheet: Sheet) -> str:
    """An id for the sheet's pricing: the edition, and a hash of house rules that define bought stats or skill costs."""
    rules = sheet.rules
    bought = [name for name, stat in rules.stats.items() if stat.keeps_score and stat.cost is not None]
    slots = [*bought, "skill.first_level", "skill.cost"]
    parts = [
        (slot, effect.formula, effect.when, [setting.value for setting in rule.settings])
        for slot in slots
        for effect, rule in rules.adjustments.get(slot, ())
        if effect.do == "define" and rule in rules.house
    ]
    return f"{rules.edition.id}-{hashlib.sha256(repr(parts).encode()).hexdigest()[:8]}"


def _undo_conversions(character: Character, destination: str, before: Sheet, new: Rulebook) -> Character | None:
    records = list(character.conversions)
    if not any(record.before == destination for record in records):
        return None
    edited: set[str] = set()
    while True:
        record = records.pop()
        bought, now = character.build.bought, _points(character)
        undone = {stat: bought.get(stat, 0) - levels for stat, levels in record.levels.items()}
        intact = {row_id: was for row_id, (was, became) in record.points.items() if now.get(row_id) == became}
        edited |= record.points.keys() - intact.keys()
        character = _with_points(character.with_build(bought={**bought, **undone}), intact)
        if record.before == destination:
            break
    # A skill that was raised in between keeps its new level.
    return _without_zero_levels(_with_levels_of(before, character, new, only=edited)).but(conversions=tuple(records))


def _with_scores_of(before: Sheet, character: Character, new: Rulebook) -> Character:
    for stat in sheet_of(character, new).rules.stats.values():
        sheet, bought = sheet_of(character, new), character.build.bought
        levels = bought.get(stat.id, 0)
        if stat.id not in before.rules.stats:
            levels += sheet.scope(stat).number(stat.on_arrival or "0")
        elif stat.keeps_score and stat.cost is not None:
            levels = sheet.levels_for_score(stat.id, before.score(stat.id))
        if levels != bought.get(stat.id, 0):
            character = character.with_build(bought={**bought, stat.id: levels})
    return character


def _with_levels_of(before: Sheet, character: Character, new: Rulebook, only: set[str] | None = None) -> Character:
    wanted = {row.id: level.whole for row in before.build.learned() if (level := before.skills.level(row))}
    repriced = before.rules.edition.id != new.edition
    # Several passes, since a skill bought up from another's default settles one pass after that skill.
    for _ in range(4):
        skills = sheet_of(character, new).skills
        changes = {
            row.id: skills.points_for(row, wanted[row.id]) or skills.next_points(row.but(points=0)) or row.points
            for row in character.build.learned()
            if row.points > 0 and row.id in wanted and row.fixed_level is None and (only is None or row.id in only)
            if repriced or (level := skills.level(row)) is None or level.whole != wanted[row.id]
        }
        character, earlier, repriced = _with_points(character, changes), character, False
        if character is earlier:
            break
    return character


def _points(character: Character) -> dict[str, Number]:
    return {row.id: row.points for row in character.build.learned()}


def _with_points(character: Character, points: Mapping[str, Number]) -> Character:
    def priced(row: L) -> L:
        return row.but(points=points[row.id]) if points.get(row.id, row.points) != row.points else row

    skills, spells = mapped(character.build.skills, priced), mapped(character.build.spells, priced)
    unchanged = skills is character.build.skills and spells is character.build.spells
    return character if unchanged else character.with_build(skills=skills, spells=spells)


def _without_zero_levels(character: Character) -> Character:
    return character.with_build(bought={stat: levels for stat, levels in character.build.bought.items() if levels})
