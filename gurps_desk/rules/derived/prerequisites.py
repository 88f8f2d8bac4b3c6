"""Which of a row's prerequisites a character does not meet, in plain words."""

from __future__ import annotations

from collections.abc import Callable

from gurps_desk.core.numbers import number_text
from gurps_desk.core.text import normalize
from gurps_desk.core.working import Worked
from gurps_desk.model.matching import NumberTest, Wanted, any_matches, number_matches, text_matches
from gurps_desk.model.prerequisite import Prerequisite
from gurps_desk.model.rows import Item, Row, Skill, Spell, Trait
from gurps_desk.model.tree import active_modifiers, leaves
from gurps_desk.rules.derived.bonuses import enabled_traits
from gurps_desk.rules.derived.equipment import contents_weight, is_equipped
from gurps_desk.rules.derived.skill_sheet import SkillSheet
from gurps_desk.rules.evaluation.sheet_cache import remembered

_AT_LEAST_ONE = NumberTest(number=1)
_BOUNDS = {"at_least": "{} or more", "at_most": "{} or less", "is": "exactly {}", "is_not": "other than {}"}
_COUNTS = {**_BOUNDS, "at_least": "at least {}", "at_most": "at most {}"}
_NAMES = {
    "is": ("{}", "anything but {}"),
    "contains": ("“…{}…”", "anything but “…{}…”"),
    "starts_with": ("“{}…”", "anything but “{}…”"),
    "ends_with": ("“…{}”", "anything but “…{}”"),
}


def unmet(sheet: SkillSheet, row: Row) -> list[str]:
    """A sentence for each unmet prerequisite, such as `Needs Magery 2 or more`. Empty for a disabled trait."""
    if isinstance(row, Trait) and not row.enabled:
        return []
    lacks = _unmet_phrases(sheet, row, row.prerequisite) if row.prerequisite else []
    return [f"Needs {lack}" for lack in (*(lacks or _missing_base(sheet, row)), *_past_maximum(row))]


@remembered
def rows_with_unmet(sheet: SkillSheet) -> list[Row]:
    rows = sheet.build.all_rows()
    return [row for row in rows if unmet(sheet, row)]


def prerequisites_of(sheet: SkillSheet, row: Row) -> list[Prerequisite]:
    """The row's prerequisite and, for a technique whose base skill is missing, that skill."""
    base = row.defaults[0] if isinstance(row, Skill) and _missing_base(sheet, row) else None
    skill = base and Prerequisite(kind="skill", name=base.name, specialty=base.specialty)
    return [need for need in (row.prerequisite, skill) if need]


def is_met(sheet: SkillSheet, row: Row, need: Prerequisite) -> bool:
    return not _unmet_phrases(sheet, row, need)


def _missing_base(sheet: SkillSheet, row: Row) -> list[str]:
    """The name of a technique's base skill, if it is missing. A technique cannot be used without it (B229)."""
    if isinstance(row, Skill) and row.technique and row.defaults and sheet.skills.level(row) is None:
        base = row.defaults[0]
        return [_named(base.name) + _named(base.specialty, " ({})")] if base.name else []
    return []


def _past_maximum(row: Row) -> list[str]:
    if isinstance(row, Trait) and row.max_levels is not None and (row.levels or 0) > row.max_levels:
        return [f"to be at level {number_text(row.max_levels)} or less"]
    return []


def _unmet_phrases(sheet: SkillSheet, row: Row, need: Prerequisite) -> list[str]:
    if not number_matches(need.tech_level, sheet.tech_level()):
        return []
    if need.kind not in ("all", "any"):
        met = _TESTS[need.kind](sheet, row, need) == need.has
        return [] if met else [("" if need.has else "to be without ") + _describe_need(sheet, need)]
    parts = [_unmet_phrases(sheet, row, part) for part in need.parts]
    if need.kind == "all" or len(parts) < 2:
        return [lack for part in parts for lack in part]
    choices = (" and ".join(part).removeprefix("either ") for part in parts)
    return [f"either {', or '.join(choices)}"] if all(parts) else []


def _has_trait(sheet: SkillSheet, row: Row, need: Prerequisite) -> bool:
    def notes(trait: Trait) -> str:
        modifiers = (f"{each.name} ({each.notes})" if each.notes else each.name for each in active_modifiers(trait))
        return "; ".join(filter(None, (trait.notes, *modifiers)))

    return any(
        trait.id != row.id
        and text_matches(need.name, trait.name)
        and text_matches(need.notes, notes(trait))
        and number_matches(need.amount, sheet.level_of(trait))
        for trait in enabled_traits(sheet.build)
    )


def _has_skill(sheet: SkillSheet, row: Row, need: Prerequisite) -> bool:
    return any(
        skill.id != row.id
        and text_matches(need.name, skill.name)
        and text_matches(need.specialty, skill.specialty)
        and number_matches(need.amount, (sheet.skills.level(skill) or Worked()).value)
        for skill in sheet.skills.rows
    )


def _spells(sheet: SkillSheet, row: Row, need: Prerequisite) -> list[Spell]:
    return [
        spell
        for spell in leaves(sheet.build.spells)
        if spell.id != row.id
        and spell.is_trained
        and text_matches(need.name, spell.name)
        and any_matches(need.college, spell.colleges)
        and any_matches(need.tags, spell.tags)
    ]


def _has_colleges(sheet: SkillSheet, row: Row, need: Prerequisite) -> bool:
    colleges = {normalize(college) for spell in _spells(sheet, row, need) for college in spell.colleges}
    return number_matches(need.amount or _AT_LEAST_ONE, len(colleges))


def _has_contents(sheet: SkillSheet, row: Row, need: Prerequisite) -> bool:
    if not isinstance(row, Item):
        return need.has
    by_weight = need.kind == "contents_weight"
    return number_matches(need.amount, contents_weight(row) if by_weight else sum(c.quantity for c in row.children))


_TESTS: dict[str, Callable[[SkillSheet, Row, Prerequisite], bool]] = {
    "trait": _has_trait,
    "skill": _has_skill,
    "stat": lambda sheet, _, need: number_matches(need.amount, sum(map(sheet.score, need.stats))),
    "spell": lambda sheet, row, need: number_matches(need.amount or _AT_LEAST_ONE, len(_spells(sheet, row, need))),
    "colleges": _has_colleges,
    "equipped": lambda sheet, row, need: is_equipped(sheet.build, need),
    "contents_weight": _has_contents,
    "contents_count": _has_contents,
}


def _named(wanted: Wanted, phrase: str = "{}") -> str:
    if wanted is None or isinstance(wanted, str):
        return phrase.format(wanted) if wanted else ""
    return phrase.format(_NAMES[wanted.compare][wanted.negated].format(wanted.text))


def _count(test: NumberTest | None, noun: str) -> str:
    test = test or _AT_LEAST_ONE
    return f"{_COUNTS[test.compare].format(number_text(test.number))} {noun}{'' if test.number == 1 else 's'}"


def _describe_need(sheet: SkillSheet, need: Prerequisite) -> str:
    amount, tagged = need.amount, _named(need.tags, " tagged {}")
    trivial = amount is None or (amount.compare, amount.number) == ("at_least", 0)
    level = "" if amount is None or trivial else " " + _BOUNDS[amount.compare].format(number_text(amount.number))
    match need.kind:
        case "trait" | "skill":
            detail = _named(need.specialty or need.notes, " ({})")
            return f"{_named(need.name) or f'a {need.kind}'}{detail}{level}"
        case "stat":
            return " + ".join(map(sheet.rules.name_of, need.stats)) + level
        case "spell" if isinstance(need.name, str) and amount in (None, _AT_LEAST_ONE):
            return f"the spell {need.name}"
        case "spell":
            kind = _named(need.name, " named {}") + _named(need.college, " of the college {}")
            return _count(amount, "spell") + kind + tagged
        case "colleges":
            return f"spells from {_count(amount, 'college')}"
        case "equipped":
            return f"{_named(need.name) or 'gear'}{tagged} equipped"
    return f"contents of {_count(amount, 'pound' if need.kind == 'contents_weight' else 'item')}"
