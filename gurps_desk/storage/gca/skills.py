"""GCA's skills, techniques and spells."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from gurps_desk.core.text import normalize
from gurps_desk.model.rows import Learned, Skill, Spell
from gurps_desk.model.weapon import Default
from gurps_desk.storage.gca.rows import row_fields
from gurps_desk.storage.gca.source import Source, stat_named
from gurps_desk.storage.gca.weapons import defaults
from gurps_desk.storage.gca.xml_nodes import Node
from gurps_desk.storage.libraries.starter import natural_attacks, starter_libraries

L = TypeVar("L", bound=Learned)

_DIFFICULTIES = {"e": "easy", "a": "average", "h": "hard", "vh": "very_hard", "wc": "wildcard"}
_MAINTAINED = re.compile(r"(.*)/ ?(\d+(?: to \d+)?|h|s|half|same|varies)", re.IGNORECASE)
_MAINTENANCE = {"h": "Half", "s": "Same"}


def skills(source: Source) -> tuple[Skill, ...]:
    return _tree(source, "skills", _skill)


def spells(source: Source) -> tuple[Spell, ...]:
    return _tree(source, "spells", _spell)


def _tree(source: Source, name: str, read: Callable[[Source, Node], L]) -> tuple[L, ...]:
    branches = source.branches(source.rows(name))

    def branch(node: Node) -> L:
        row, children = read(source, node), tuple(map(branch, branches.get(node.key, ())))
        return row.but(container=True, children=children, points=0) if children else row

    return tuple(map(branch, branches[""]))


def _training(node: Node, usual_stat: str) -> dict[str, Any]:
    stat, _, difficulty = node.text("type").lower().partition("/")
    return {
        "stat": stat_named(stat) or usual_stat,
        "difficulty": _DIFFICULTIES.get(difficulty.strip(), "hard"),
        "points": node.number("points"),
        "tech_level": node.text("tl") or None,
    }


def _is_technique(node: Node) -> bool:
    return node.text("type").lower().startswith(("tech/", "combo/"))


def _skill(source: Source, node: Node) -> Skill:
    fields = row_fields(source, node)
    fields["name"] = node.name
    skill = Skill(**fields, **_training(node, "dx"), specialty=node.text("nameext"), defaults=_defaults(node))
    if _is_technique(node):
        base = skill.defaults[0] if skill.defaults else Default(base="dx")
        # The level of a technique that builds on a Parry is that Parry, and is not to be halved again.
        weapons = tuple(each.but(parry="") if base.base == "parry" else each for each in skill.weapons)
        return skill.but(technique=True, defaults=(base,), limit=_limit(node), weapons=weapons)
    # GCA repeats the natural attacks under unarmed skills, and has their bonuses and encumbrance only in formulas.
    natural = {weapon.usage for weapon in natural_attacks().weapons} if skill.weapons else ()
    usual = _usual_skills().get(normalize(node.name), Skill())
    return skill.but(
        weapons=tuple(weapon for weapon in skill.weapons if weapon.usage.title() not in natural),
        bonuses=(*skill.bonuses, *usual.bonuses),
        encumbrance_penalty=usual.encumbrance_penalty,
    )


def _defaults(node: Node) -> tuple[Default, ...]:
    """The skill's defaults, starting with the default that GCA chose."""
    chosen = normalize(node.text("calcs/deffrom").partition("(")[0])
    return tuple(sorted(defaults(node, "ref/default"), key=lambda each: normalize(str(each.name)) != chosen))


def _limit(node: Node) -> int | None:
    """A technique's maximum above its base skill, parsed from `prereq + 4` or `"SK:Judo::level"`."""
    found = re.fullmatch(r'(?:prereq|"[^"]*"|\w\w:[^+*/-]*?) ?(?:([+-]) ?(\d\d?))?', node.text("calcs/upto")[:200])
    return int("".join(found.groups("")) or 0) if found else None


@cache
def _usual_skills() -> dict[str, Skill]:
    return {normalize(skill.name): skill for library in starter_libraries("4e") for skill in library.skills}


def _spell(source: Source, node: Node) -> Spell:
    fields = row_fields(source, node)
    spell_class, _, resisted_by = node.text("ref/class").partition("R-")
    cost = node.text("ref/castingcost").replace("#", "")
    cast, maintain = found.groups() if (found := _MAINTAINED.fullmatch(cost)) else (cost, "")
    spell = Spell(
        **fields,
        **_training(node, "iq"),
        colleges=tuple(each.lstrip("~") for each in fields["tags"] or node.entries("cat")),
        spell_class=spell_class.strip("/ "),
        resisted_by=resisted_by,
        casting_cost=cast.strip(),
        maintenance_cost=_MAINTENANCE.get(maintain.lower(), maintain),
        casting_time=node.text("ref/time").replace("#", ""),
        duration=node.text("ref/duration").replace("#", ""),
    )
    base = next((each for each in _defaults(node) if isinstance(each.name, str)), None)
    if base and _is_technique(node):
        return spell.but(ritual_skill=base.name, prerequisite_count=-base.modifier)
    return spell
