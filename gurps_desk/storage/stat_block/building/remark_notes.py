"""Turning wordy remarks on an attack, skill or weapon into notes, so that they appear on the stat card."""

import re
from collections.abc import Iterator

from gurps_desk.model.build import Build
from gurps_desk.model.rows import Item, Note, Trait
from gurps_desk.model.weapon import Weapon
from gurps_desk.rules.attack_text.special_attacks import special_of
from gurps_desk.storage.stat_block.parsing.gear import NOT_INCLUDED
from gurps_desk.storage.stat_block.parsing.unheaded_lines import sentences_in


def statement_notes(build: Build) -> Iterator[Note]:
    """A note for each row whose remark has a sentence with no figures."""
    remarks = [(skill.name, _statements(skill.notes)) for skill in build.skills]
    remarks += [(item.name, _statements(item.notes)) for item in build.carried if item.weapons or item.bonuses]
    owners: tuple[Trait | Item, ...] = (*build.traits, *build.carried)
    remarks += [
        (row.name, [each for weapon in row.weapons for each in _weapon_statements(row, weapon)]) for row in owners
    ]
    return (Note(name=name, notes=" ".join(dict.fromkeys(said))) for name, said in remarks if said)


def _weapon_statements(owner: Trait | Item, weapon: Weapon) -> list[str]:
    """The statements in a weapon's notes. Empty if the notes give it an effect or reminder, which the card shows."""
    said = _statements(weapon.notes)
    return said if said and special_of(owner, weapon) == special_of(owner, weapon.but(notes="")) else []


def _statements(remark: str) -> list[str]:
    """The sentences of a remark that have no figures. Single words, such as `cheap`, only describe and are skipped."""
    return [each for each in sentences_in(remark) if " " in each and not re.search(rf"\d|{NOT_INCLUDED}", each)]
