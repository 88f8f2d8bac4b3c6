"""Which weapons a trait is for, where it lists them: `Weapon Master (Swords and Bow)`."""

from __future__ import annotations

import re

from gurps_desk.core.text import normalize
from gurps_desk.model.rows import Trait
from gurps_desk.rules.derived.attacks import ArmedSheet
from gurps_desk.rules.derived.traits import traits_called


def covers(sheet: ArmedSheet, trait_name: str, weapon: str, skill: str) -> bool:
    return any(_lists(sheet, trait, weapon, skill) for trait in traits_called(sheet.build.traits, trait_name))


def weapons_covered(sheet: ArmedSheet, trait_name: str) -> int:
    return sum(covers(sheet, trait_name, attack.owner.name, attack.skill_name) for attack in sheet.attacks)


def _lists(sheet: ArmedSheet, trait: Trait, weapon: str, skill: str) -> bool:
    specialty = re.sub(r"@[^@]*@", "", trait.name.partition("(")[2])
    if not (listed := _words(specialty)).strip() or listed.startswith(" all "):
        return True
    listed += _words(trait.notes)
    classes = sheet.rules.choices("weapon_classes").items()
    names = [weapon, skill, *(name for name, skills in classes if normalize(skill) in normalize(skills).split(", "))]
    terms = map(_words, re.split(r"[,;/&)]| and | or ", specialty))
    return any(_within(_words(name), listed) for name in names) or any(_within(each, _words(weapon)) for each in terms)


def _words(text: str) -> str:
    """The words of `text` in the singular, with a space on each side of every word."""
    singular = (
        re.sub(r"(?<!s)s$", "", word.replace("knives", "knife")) for word in re.findall(r"\w+", normalize(text))
    )
    return f" {' '.join(singular)} "


def _within(part: str, whole: str) -> bool:
    return bool(part.strip()) and part in whole
