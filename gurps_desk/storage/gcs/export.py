"""A plain fourth-edition character as a GCS file."""

import json
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from functools import partial
from typing import get_args

from gurps_desk.core.working import Worked
from gurps_desk.model.bonus import Bonus, SkillBonus, SpellBonus, StatBonus, WeaponBonus, WeaponFigure
from gurps_desk.model.build import Section
from gurps_desk.model.character import Character
from gurps_desk.model.rows import Learned, Row, Skill, Trait
from gurps_desk.model.state import PlayState
from gurps_desk.model.tree import mapped
from gurps_desk.model.weapon import Default, Weapon
from gurps_desk.rules.derived.attacks import Attack
from gurps_desk.rules.derived.sheet import Sheet, sheet_of
from gurps_desk.storage.gcs.computed_values import add_computed_values
from gurps_desk.storage.gcs.json_nodes import Node
from gurps_desk.storage.gcs.sheet_file import character_in
from gurps_desk.storage.gcs.standard_attributes import attribute_id
from gurps_desk.storage.gcs.writing.as_exported import set_embedded_copy
from gurps_desk.storage.gcs.writing.remainder import restore_remainder
from gurps_desk.storage.gcs.writing.settings import settings
from gurps_desk.storage.gcs.writing.sheet import sheet_json
from gurps_desk.storage.gcs.writing.values import Json, decimal, without_blanks
from gurps_desk.storage.importing.added_bonuses import with_bonuses
from gurps_desk.storage.importing.plain_rules import PLAIN_FOURTH

_HOLDER = Trait(id="as-in-gurps-desk", name="As in GURPS Desk")
_FIGURES: dict[WeaponFigure, str] = {"skill": "level", "damage": "damage_adds", "parry": "parry", "block": "block"}
_Bonuses = Iterator[tuple[str, Bonus]]


def gcs_file_content(character: Character, now: datetime) -> bytes:
    """The content of a .gcs file. Its computed values come from reading the export back, so they match the file."""
    written, read = _written_and_read(character, now)
    # A sheet that came from GCS has the last import as its ancestor.
    set_embedded_copy(written, wanted=not character.origin or character.origin.id != written["id"])
    add_computed_values(written, _unwounded(read))
    return (json.dumps(written, ensure_ascii=False, indent="\t") + "\n").encode()


def gcs_round_trip(character: Character) -> Character:
    """The character that exporting to GCS and importing again would give."""
    return _written_and_read(character, datetime.now(UTC))[1]


def _written_and_read(character: Character, now: datetime) -> tuple[Json, Character]:
    """The export's JSON, and the character that it reads back as.

    GCS has no fixed levels, as a stat block has, so they become points and bonuses that give the same level.
    """
    wanted = _unwounded(character)
    written = _written(_without_fixed_levels(wanted, character), now)
    read = character_in(Node(written), character.name)
    if (matched := _with_matching_bonuses(read, wanted)) is not read:
        written = _written(matched, now)
        read = character_in(Node(written), character.name)
    return written, read


def _unwounded(character: Character) -> Sheet:
    return sheet_of(character.but(state=PlayState()), PLAIN_FOURTH)


def _written(character: Character, now: datetime) -> Json:
    written = sheet_json(character)
    restore_remainder(written, character.origin.remainder if character.origin else "")
    stamp, bought = now.astimezone().isoformat(timespec="seconds"), character.build.bought
    written.update(created_date=written.get("created_date") or stamp, modified_date=stamp)
    for award in written["points_record"]:
        award["when"] = award.get("when") or written["created_date"]
    defined = {attribute_id(str(each.get("id"))): each for each in written["settings"]["attributes"]}
    # The file's own list may lack an attribute that has been bought here since.
    usual = {attribute_id(each["id"]): each for each in settings(character.build)["attributes"]}
    missing = {stat: each for stat, each in usual.items() if stat in bought and stat not in defined}
    written["settings"]["attributes"] += missing.values()
    written["attributes"] = [
        {"attr_id": str(each.get("id")), "adj": decimal(bought.get(stat, 0))}
        | without_blanks(damage=character.state.spent.get(stat))
        for stat, each in (defined | missing).items()
    ]
    return written


def _without_fixed_levels(sheet: Sheet, character: Character) -> Character:
    def unfixed_weapon(weapon: Weapon) -> Weapon:
        if weapon.fixed_level is None:
            return weapon
        return weapon.but(fixed_level=None, defaults=(Default(base="10", modifier=weapon.fixed_level - 10),))

    def unfixed(row: Row) -> Row:
        if isinstance(row, Learned) and (level := row.fixed_level) is not None:
            bought = row.but(fixed_level=None)
            if sheet.skills.level(bought.but(points=2)) is None:
                # A technique or ritual spell, with nothing on the sheet to build on.
                bought = bought.but(technique=False) if isinstance(bought, Skill) else bought.but(ritual_skill=None)
            row = bought.but(points=max(1, sheet.skills.points_for(bought, level)))
        fixed = any(weapon.fixed_level is not None for weapon in row.weapons)
        return row.but(weapons=tuple(map(unfixed_weapon, row.weapons))) if fixed else row

    return character.with_build(**{name: mapped(getattr(sheet.build, name), unfixed) for name in get_args(Section)})


def _with_matching_bonuses(read: Character, wanted: Sheet) -> Character:
    """`read` with bonuses that match it to `wanted`, whose rows are in the same order. `read` itself if it matches."""
    stages: list[Callable[[Sheet, Sheet], _Bonuses]] = [
        partial(_stat_bonuses, stat) for stat in _stats_in_order(wanted)
    ]
    stages += [partial(_level_bonuses, False), partial(_level_bonuses, True)]
    stages += [partial(_attack_bonuses, figure) for figure in _FIGURES]
    result = read.with_build(traits=(*read.build.traits, _HOLDER))
    start, sheet = result, _unwounded(result)
    for stage in stages:
        if bonuses := [(row_id, bonus) for row_id, bonus in stage(wanted, sheet) if bonus.amount]:
            result = result.but(build=with_bonuses(result.build, bonuses))
            sheet = _unwounded(result)
    *traits, holder = result.build.traits
    return read if result is start else result if holder.bonuses else result.with_build(traits=tuple(traits))


def _stats_in_order(sheet: Sheet) -> list[str]:
    """The stats to match, with priced stats first, so that ST comes before Lifting ST and the like."""
    return [*sorted(sheet.rules.stats, key=lambda stat: sheet.rules.stats[stat].cost is None), "dodge"]


def _stat_bonuses(stat: str, wanted: Sheet, sheet: Sheet) -> _Bonuses:
    if stat == "dodge":
        yield _HOLDER.id, StatBonus(to="stat", stat=stat, amount=wanted.dodge(0).value - sheet.dodge(0).value)
    elif stat in sheet.rules.stats:
        yield _HOLDER.id, StatBonus(to="stat", stat=stat, amount=wanted.score(stat) - sheet.score(stat))


def _level_bonuses(built_on_others: bool, wanted: Sheet, sheet: Sheet) -> _Bonuses:
    for theirs, row in zip(wanted.build.learned(), sheet.build.learned(), strict=False):
        if (not isinstance(row, Skill) or row.technique) != built_on_others or theirs.name != row.name:
            continue
        amount = _shortfall(wanted.skills.level(theirs), sheet.skills.level(row))
        if isinstance(row, Skill):
            yield row.id, SkillBonus(to="skill", name=row.name, specialty=row.specialty, amount=amount)
        else:
            yield row.id, SpellBonus(to="spell", name=row.name, amount=amount)


def _attack_bonuses(figure: WeaponFigure, wanted: Sheet, sheet: Sheet) -> _Bonuses:
    rows = (row for row in sheet.build.all_rows() if row.id != _HOLDER.id)
    for theirs, row in zip(wanted.build.all_rows(), rows, strict=True):
        for their_weapon, weapon in zip(theirs.weapons, row.weapons, strict=True):
            pair = Attack(wanted, theirs, their_weapon), Attack(sheet, row, weapon)
            amount = _shortfall(*(getattr(attack, _FIGURES[figure]) for attack in pair))
            yield row.id, WeaponBonus(to="weapon", figure=figure, usage=weapon.usage, amount=amount)


def _shortfall(wanted: Worked | None, got: Worked | None) -> int:
    return wanted.whole - got.whole if wanted and got else 0
