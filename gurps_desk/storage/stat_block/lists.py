"""Traits, skills, spells and gear from their printed names. Those in the starter library get its workings."""

import re
from functools import cache
from typing import TypeVar

from gurps_desk.core.text import folded
from gurps_desk.model.rows import Item, Row, Skill, Spell, Trait
from gurps_desk.model.tree import fresh_copy
from gurps_desk.storage.library import starter_libraries
from gurps_desk.storage.stat_block.block import FieldError

R = TypeVar("R", bound=Row)

_COST = re.compile(r" ?\[([+-]?\d{1,4})\]| ?\[(?:1/2|\.5|0\.5)\]")
_STAT = "(?:ST|DX|IQ|HT|Will|Per)"
_RELATIVE = re.compile(
    rf" ?\((?:[PM]/)?(?:E|A|H|VH)\)| \({_STAT}(?:[+-]\d\d?)?\)| {_STAT}(?:[+-]\d\d?(?= ?\[|[ -]\d)|(?= ?\[))", re.I
)
_LEVEL = re.compile(r"(.*?[^\s:-])(?: ?[-:] ?| )\(?(\d{1,2})\)?[*†‡]*(?: \((.*)\))?")
_SELF_CONTROL = re.compile(r" \((?:CR:? ?)?(6|9|12|15)\)", re.IGNORECASE)
_USUAL_WEAPONS = {"axemace": "Axe", "bow": "Regular Bow", "knife": "Large Knife", "staff": "Quarterstaff"}
NATURAL = re.compile(
    r"\b(attack|bite|breath|beak|butt|claw|fang|fist|gaze|gore|grapple|horn|hoof|hoove|kick|peck|pincer|punch|slam"
    r"|spit|sting|stinger|tail|talon|teeth|tentacle|touch|trample|tusk|web)s?\b"
)
_OTHER_NAMES = {"dr": "damage resistance"}


def parse_level(entry: str) -> tuple[str, int, str] | None:
    """The name, level and remark of `Spear-13`, `Spear 13` or `Spear (A) DX+2 [8]-13`."""
    found = _LEVEL.fullmatch(_COST.sub("", _RELATIVE.sub("", entry))) if len(entry) < 200 else None
    return (found[1], int(found[2]), found[3] or "") if found else None


def starter_row(kind: type[R], name: str, edition: str) -> R | None:
    row = _starter_rows(edition).get((kind, _key(name)))
    return fresh_copy(row) if isinstance(row, kind) else None


def weapons_for(skills: list[str], edition: str) -> list[str]:
    """What someone with these skills would carry, for a block that names neither attacks nor gear."""
    names = (found[0] for found in map(parse_level, skills) if found)
    items = (starter_row(Item, _USUAL_WEAPONS.get(_key(name), name), edition) for name in names)
    return [item.name for item in items if item and item.weapons]


def weapon_like(name: str, edition: str) -> Item | None:
    """The starter weapon of that name or else of that sort: a Rusty Spear is a Spear, and a Bow one of the bows."""
    words = folded(name).split()
    for candidate in (name, *reversed(words)):
        if (item := starter_row(Item, _USUAL_WEAPONS.get(candidate, candidate), edition)) and item.weapons:
            return item
    armed = (row for row in _starter_rows(edition).values() if isinstance(row, Item) and row.weapons)
    return next((item for item in armed if folded(item.name).partition(",")[0].split()[-1] in words), None)


def names_a_weapon(name: str) -> bool:
    """Whether it is a few words that end in a weapon or a natural attack, as `Rusty Spear` and `Bite` do."""
    words = folded(name).partition("(")[0].split()
    if not 0 < len(words) <= 3 or words[-1] == "attack":
        return False
    return bool(NATURAL.fullmatch(words[-1]) or weapon_like(words[-1], "4e"))


def skill_from(entry: str, edition: str) -> Skill:
    text, level, remark = _levelled("skills", entry)
    tech_level = re.search(r"/TL ?(\d{1,2})?\^?", text, re.IGNORECASE)
    name, specialty = _detailed(text.replace(tech_level[0], "") if tech_level else text)
    return (starter_row(Skill, name, edition) or Skill(name=name)).but(
        specialty=specialty,
        tech_level=tech_level[1] if tech_level else None,
        fixed_level=level,
        points=0,
        defaults=(),
        technique=False,
        notes=remark,
    )


def spell_from(entry: str, edition: str) -> Spell:
    name, level, remark = _levelled("spells", entry)
    spell = starter_row(Spell, name, edition) or Spell(name=name)
    return spell.but(fixed_level=level, points=0, prerequisite=None, notes=remark)


def trait_from(entry: str, edition: str) -> Trait:
    cost, control = _COST.search(entry), _SELF_CONTROL.search(entry)
    text = _SELF_CONTROL.sub("", _COST.sub("", entry)).strip(" *†") or entry
    stem, detail = _detailed(text)
    levelled = re.fullmatch(r"(.*\D) \+?(\d{1,3})", stem)
    stem, levels = (levelled[1], int(levelled[2])) if levelled else (stem, None)
    name = f"{stem} ({detail})" if detail else stem
    trait = starter_row(Trait, name, edition)
    if trait is None:
        trait = (starter_row(Trait, stem, edition) or Trait()).but(name=name, modifiers=())
    if cost and cost[1] and not trait.tags:
        trait = trait.but(points=int(cost[1]))
    return trait.but(
        levels=trait.levels if levels is None else levels,
        self_control=int(control[1]) if control else trait.self_control,
    )


def item_from(entry: str, edition: str) -> Item:
    """Weightless, since the printed Move and Dodge already allow for the load."""
    counted = re.fullmatch(r"(?:(\d{1,4}) ?x? |an? )?(.+)", entry, re.IGNORECASE | re.DOTALL)
    quantity, text = counted.groups() if counted else (None, entry)
    name, detail = _detailed(text)
    known = starter_row(Item, name, edition) or starter_row(Item, name.removesuffix("s"), edition)
    return (known or Item(name=name)).but(quantity=int(quantity or 1), weight=0, notes=detail)


def _levelled(field: str, entry: str) -> tuple[str, int, str]:
    if (found := parse_level(entry)) is None:
        example = "Spear-13" if field == "skills" else "Light-13"
        raise FieldError(field, f"“{entry[:40]}” needs a level, as in {example}.")
    return found


def _detailed(text: str) -> tuple[str, str]:
    """`Guns (Pistol)` as its two parts."""
    name, bracket, detail = text.partition("(")
    return (name.strip(), detail[:-1]) if bracket and name and detail.endswith(")") else (text, "")


def _key(name: str) -> str:
    return re.sub(r"\W", "", _OTHER_NAMES.get(folded(name), folded(name)))


@cache
def _starter_rows(edition: str) -> dict[tuple[type[Row], str], Row]:
    return {
        (type(row), _key(row.name)): row
        for library in starter_libraries(edition)
        for row in (*library.traits, *library.skills, *library.spells, *library.items)
        if "@" not in row.name
    }
