import json

import pytest
from pydantic import BaseModel

from gurps_desk.core.bundled import RESOURCES
from gurps_desk.model.bonus import SkillBonus, WeaponBonus
from gurps_desk.model.prerequisite import Prerequisite
from gurps_desk.model.weapon import Default, Weapon
from gurps_desk.storage.library import natural_attacks, starter_libraries
from gurps_desk.storage.library_index import row_title

both_editions = pytest.mark.parametrize("edition", ["4e", "3e"])


def rows(edition, kind):
    return [row for library in starter_libraries(edition) for row in getattr(library, kind)]


def parts(value, kind):
    """Every model of this kind, however deep."""
    if isinstance(value, kind):
        yield value
    if isinstance(value, BaseModel):
        value = tuple(field for _, field in value)
    if isinstance(value, tuple):
        for each in value:
            yield from parts(each, kind)


def test_there_is_enough_to_build_an_adventurer():
    counts = {kind: len(rows("4e", kind)) for kind in ("skills", "traits", "items", "spells")}
    wanted = {"skills": 140, "traits": 115, "items": 100, "spells": 25}
    assert {kind: count for kind, count in counts.items() if count < wanted[kind]} == {}


@both_editions
def test_no_field_is_misspelled(edition):
    assert [part.model_extra for part in parts(starter_libraries(edition), BaseModel) if part.model_extra] == []


def test_the_files_hold_no_ids():
    keys = set()
    for path in (RESOURCES / "library").glob("*.json"):
        json.loads(path.read_bytes(), object_hook=keys.update)
    assert "name" in keys
    assert "id" not in keys


@both_editions
@pytest.mark.parametrize("kind", ["skills", "traits", "items", "spells"])
def test_no_row_is_listed_twice(edition, kind):
    titles = [row_title(row) for row in rows(edition, kind)]
    assert len(titles) == len(set(titles))


@both_editions
def test_every_default_names_a_skill_that_exists(edition):
    known = {(skill.name, specialty) for skill in rows(edition, "skills") for specialty in (None, skill.specialty)}
    for_both = [library for library in starter_libraries(edition) if library.spells]
    wanted = {
        (default.name, default.specialty)
        for library in starter_libraries(edition)
        for default in parts(library, Default)
        if default.base == "skill" and "@" not in default.name and library not in for_both
    }
    assert wanted - known == set()


def test_every_bonus_and_missile_spell_names_something_that_exists():
    everything = starter_libraries("4e") + starter_libraries("3e")
    names = {row.name for library in everything for row in (*library.skills, *library.traits)}
    wanted = {bonus.name for bonus in parts(everything, SkillBonus | WeaponBonus)}
    wanted |= {default.name for default in parts(tuple(rows("4e", "spells")), Default)}
    assert wanted - names == {None}


@both_editions
def test_every_prerequisite_can_be_met(edition):
    known = {(kind, row.name) for kind in ("trait", "spell") for row in rows(edition, f"{kind}s")}
    assert {(each.kind, each.name) for each in parts(starter_libraries(edition), Prerequisite) if each.name} <= known


@both_editions
def test_every_weapon_of_an_item_has_a_length_and_every_missile_a_class(edition):
    weapons = list(parts(tuple(rows(edition, "items")), Weapon))
    assert all(weapon.length for weapon in weapons)
    assert all(weapon.missile for weapon in weapons if weapon.ranged)
    assert {weapon.snap_shot is not None for weapon in weapons if weapon.ranged} == {edition == "3e"}


def test_natural_attacks_are_new_each_time():
    first, second = natural_attacks(), natural_attacks()
    assert [weapon.usage for weapon in first.weapons] == ["Punch", "Kick", "Bite"]
    assert not {first.id, *(w.id for w in first.weapons)} & {second.id, *(w.id for w in second.weapons)}
