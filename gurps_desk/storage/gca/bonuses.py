"""GCA's worked-out bonuses as our own, so that they follow their trait or item."""

import re
from collections.abc import Iterator
from fractions import Fraction
from string import capwords
from typing import Any, NamedTuple

from gurps_desk.core.numbers import Number
from gurps_desk.core.text import normalize
from gurps_desk.model.bonus import Bonus, SituationBonus, SkillBonus, SpellBonus, StatBonus, WeaponBonus
from gurps_desk.storage.gca.source import Source, stat_named
from gurps_desk.storage.gca.xml_nodes import Node, comma_list

_PER_LEVEL, _MULTIPLIER = 1, 4
_PREFIXES = {"attributes": "st", "stats": "st", "skills": "sk", "spells": "sp"}
_TARGET = re.compile(r"(?:(\w\w):)?([^(]*)(?:\((.*)\))?")
_REACTIONS = {
    "reaction": "from everyone",
    "appealing": "from those attracted to your kind",
    "unappealing": "from those not attracted to your kind",
}
_MANY_COLLEGES = 12
"""A bonus to this many colleges applies to every spell. Magery lists every college that GCA has."""


class _Target(NamedTuple):
    prefix: str
    name: str
    specialty: str = ""


def bonuses(source: Source, giver: Node, levels: Number | None, *, armed: bool) -> tuple[Bonus, ...]:
    """A row's or modifier's bonuses. `levels` scales per-level bonuses, and `armed` is whether the row has attacks."""
    found: list[Bonus] = []
    for node in giver.parts("bonuses/bonus"):
        # A formula's value is only a stand-in.
        if not node.number("value") or node.whole("bonustype") == _MULTIPLIER or node.text("stringvalue"):
            continue
        size, tag = _amount_fields(node, levels), node.text("targettag").lower()
        if node.text("targettype").lower() in ("me", "owner"):
            found += [WeaponBonus(to="weapon", figure="skill", **size)] if armed and tag == "skillscore" else []
        else:
            found += (bonus for target in _targets(source, node) for bonus in _bonuses_to(source, target, tag, size))
    conditionals = (node for node in giver.parts("conditionals/bonus") if node.number("value"))
    return (*found, *(_situational(node, levels) for node in conditionals if not node.text("stringvalue")))


def _amount_fields(node: Node, levels: Number | None) -> dict[str, Any]:
    if levels and node.whole("bonustype") == _PER_LEVEL:
        return {"amount": Fraction(node.number("value"), levels), "per_level": True}
    return {"amount": node.number("value")}


def _targets(source: Source, node: Node) -> Iterator[_Target]:
    """The targets of a bonus, with lists and groups expanded."""
    name = node.text("targetname").lower()
    prefix = node.text("targetprefix").lower() or _PREFIXES.get(node.text("targettype").lower(), "")
    named = [_Target(prefix, name, node.text("targetext"))]
    if name.startswith("("):
        listed = (_TARGET.match(each.strip('"')) for each in comma_list(name[1:].removesuffix(")")))
        named = [_Target(each[1] or prefix, each[2].strip(), each[3] or "") for each in listed if each]
    for target in named:
        members = source.groups.get(normalize(target.name), []) if target.prefix == "gr" else []
        source.count_targets(1 + len(members))
        if target.prefix != "gr":
            yield target
        for member in members:
            yield _Target(_PREFIXES.get(member.text("itemtype").lower(), ""), member.name, member.text("nameext"))


def _bonuses_to(source: Source, target: _Target, tag: str, size: dict[str, Any]) -> Iterator[Bonus]:
    name, specialty = capwords(target.name), capwords(target.specialty) or None
    match target.prefix, tag:
        case "st", "" | "score":
            yield from _bonuses_to_attribute(source, normalize(name), size)
        case "sk", "" | "level" | "points" if normalize(name) != "skill name here":
            yield SkillBonus(to="skill_points" if tag == "points" else "skill", name=name, specialty=specialty, **size)
        case "sk", "parryat" | "parrylevel" | "blockat" | "blocklevel":
            figure: Any = tag[:5]
            yield WeaponBonus(to="weapon", figure=figure, weapons="using_skill", name=name, specialty=specialty, **size)
        case "cl", "" | "level":
            yield SkillBonus(to="skill", tags=name, **size)
        case "sp", "" | "level":
            yield SpellBonus(to="spell", name=name, **size)
        case "co", "" | "level":
            yield SpellBonus(to="spell", college=name, **size)


def _bonuses_to_attribute(source: Source, name: str, size: dict[str, Any]) -> Iterator[Bonus]:
    if stat := name if name in ("dodge", "parry", "block") else stat_named(name):
        yield StatBonus(to="stat", stat=stat, **size)
    elif name in _REACTIONS:
        yield SituationBonus(to="reaction", situation=_REACTIONS[name], **size)
    elif attribute := source.attribute(name):
        # Magery and its like reach spells through a hidden attribute.
        passed_on = (target for node in attribute.parts("bonuses/bonus") for target in _targets(source, node))
        if colleges := [capwords(target.name) for target in passed_on if target.prefix == "co"]:
            yield SpellBonus(to="spell", college=",".join(colleges) if len(colleges) < _MANY_COLLEGES else None, **size)


def _situational(node: Node, levels: Number | None) -> Bonus:
    name, when = node.text("targetname"), node.text("notes")
    if name.lower() in _REACTIONS:
        return SituationBonus(
            to="reaction", situation=f"from others: {when}" if when else "from some", **_amount_fields(node, levels)
        )
    name = name.upper() if len(name) == 2 else capwords(name)
    return SituationBonus(to="situation", situation=f"to {name}: {when or 'at times'}", **_amount_fields(node, levels))
