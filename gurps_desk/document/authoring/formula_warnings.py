"""Warnings about formulas that are valid but seldom what was meant."""

import ast
import re
from collections.abc import Iterator
from difflib import get_close_matches

from gurps_desk.core.formula import FormulaError
from gurps_desk.core.formula_syntax import quoted_word, read
from gurps_desk.core.text import normalize
from gurps_desk.document.authoring.rule_draft import RuleDraft
from gurps_desk.model.effect import Adjustment, Check, Stat
from gurps_desk.model.tree import leaves
from gurps_desk.play.state.roll_targets import SELF_CONTROL
from gurps_desk.rules.catalogue.injury_slots import INJURY
from gurps_desk.rules.derived.character_facts import FACTS
from gurps_desk.rules.derived.gear_facts import items_called
from gurps_desk.rules.derived.row_groups import GROUP_FUNCTIONS, rows_in
from gurps_desk.rules.derived.sheet import sheet_of
from gurps_desk.rules.evaluation.dependencies import bare_name, names_read
from gurps_desk.rules.known_words import SKILL_NAMES
from gurps_desk.rules.row_titles import skill_title
from gurps_desk.rules.rule_text import OTHER_ROLLS, rolled_against
from gurps_desk.rules.validation.formula_sites import formula_sites

_PLUS_A_SHARE = re.compile(r"(?<![\w.])([^\W\d][\w.]*) ?[-+] ?([\d.,]+%) *(?:$|\))")
_ROW_FUNCTIONS = {"has": "trait", "trait_level": "trait", "skill": "skill", "trained": "skill"}


def formula_warnings(draft: RuleDraft) -> Iterator[str]:
    for effect in draft.rule.effects:
        if isinstance(effect, Stat) and effect.cost and re.fullmatch(r"[1-9][\d.,]*", effect.cost):
            yield f"{effect.name} costs {effect.cost} in all; for that much a level, write {effect.cost} * levels"
        elif isinstance(effect, Adjustment) and effect.do == "add" and re.fullmatch(r"[-+\d., ]+%", effect.formula):
            yield f"{effect.formula} alone is a share of 1; for a share of the whole, write {effect.formula} of value"
        elif isinstance(effect, Adjustment) and (found := _PLUS_A_SHARE.search(effect.formula)):
            yield f"{found[2]} alone is a share of 1; for a share of {found[1]}, write {found[2]} of {found[1]}"
        elif isinstance(effect, Adjustment) and not (draft.rule.in_place_of or effect.in_place_of):
            yield from _damage_warnings(effect, draft)
        elif isinstance(effect, Check) and not draft.rule.in_place_of:
            yield from _roll_warnings(effect, draft)
    for node in () if draft.rule.in_place_of else _nodes(draft):
        yield from _pool_warnings(node, draft)
        yield from _misspelling_warnings(node, draft)
        yield from _item_and_group_warnings(node, draft)


def _damage_warnings(change: Adjustment, draft: RuleDraft) -> Iterator[str]:
    on_damage = any(slot.name == change.slot for slot in INJURY.slots)
    for name in sorted(names_read(draft.rule, change.when, change.formula)) if on_damage else ():
        if name.startswith("maneuver") and name in FACTS:
            yield f"On damage, {name} is that of the one who is hit; write attacker.{name} or defender.{name}"
    changes = [each for each in draft.rule.effects if isinstance(each, Adjustment) and each.slot == change.slot]
    if change.slot == "damage.injury" and changes == [change] and change.do == "round_up":
        yield f"Injury starts from a whole number; round up “{draft.rules.name_of('damage.blow')}” instead"


def _roll_warnings(check: Check, draft: RuleDraft) -> Iterator[str]:
    """Warn of a roll against a stat or skill that no character has."""
    rows = [row for each in draft.characters for row in each.build.learned()]
    known = {*draft.rules.stats, *OTHER_ROLLS, SELF_CONTROL, *(row.name for row in rows), *map(skill_title, rows)}
    for roll in filter(None, (check.roll, check.opposed_by)):
        if (name := _plain_word(roll)) and draft.characters and normalize(name) not in map(normalize, known):
            yield f"Nobody has a stat or skill called “{name}”, so {check.name} would be rolled against 0"


def _plain_word(text: str) -> str | None:
    try:
        return rolled_against(text)
    except FormulaError:
        return None


def _nodes(draft: RuleDraft) -> Iterator[ast.AST]:
    for text in (text for site in formula_sites(draft.rule, draft.rules) for text in site.formulas):
        try:
            yield from ast.walk(read(text).tree)
        except FormulaError:
            continue


def _pool_warnings(node: ast.AST, draft: RuleDraft) -> Iterator[str]:
    """Warn of `hp <= 0` or `hp < hp / 3`, where `current.hp` was surely meant."""
    match node:
        case ast.Compare(ast.Name(name), [ast.Lt() | ast.LtE()], [limit]) if bare_name(name) in draft.rules.pools:
            names = {each.id for each in ast.walk(limit) if isinstance(each, ast.Name)}
            if names <= {name}:
                yield f"{name} is the full score; for what is left, write current.{bare_name(name)}"


def _misspelling_warnings(node: ast.AST, draft: RuleDraft) -> Iterator[str]:
    """Warn of a likely misspelling of a character's trait or skill. Other unknown names may be meant."""
    kind, words = _rows_named(node)
    builds = [each.build for each in draft.characters] if words else []
    rows = (row for build in builds for row in (leaves(build.traits) if kind == "trait" else build.learned()))
    known = {normalize(row.name): row.name for row in rows}
    for word in words:
        name = normalize(word.partition(" (")[0])
        if not {name, normalize(word)} & known.keys() and (near := get_close_matches(name, known, n=1, cutoff=0.85)):
            yield f"Nobody has the {kind} “{word}”. Did you mean “{known[near[0]]}”?"


def _item_and_group_warnings(node: ast.AST, draft: RuleDraft) -> Iterator[str]:
    """Warn of an item or a group that is on no character's sheet."""
    match node:
        case ast.Call(ast.Name(name), [first]) if (word := quoted_word(first)) and draft.characters:
            sheets = (sheet_of(each, draft.in_force) for each in draft.characters)
            if bare_name(name) == "carried" and not any(items_called(each, word) for each in sheets):
                yield f"Nobody carries anything called “{word}”"
            elif bare_name(name) in GROUP_FUNCTIONS and not any(rows_in(each, word) for each in sheets):
                yield f"Nobody has a trait, skill or spell in the group “{word}”"


def _rows_named(node: ast.AST) -> tuple[str, list[str]]:
    match node:
        case ast.Call(ast.Name(name), [first, *_]) if bare_name(name) in _ROW_FUNCTIONS and quoted_word(first):
            return _ROW_FUNCTIONS[bare_name(name)], [quoted_word(first) or ""]
        case ast.Compare(ast.Name(name), _, [ast.Constant(value)]) if name in SKILL_NAMES:
            return "skill", [str(each) for each in (value if isinstance(value, tuple) else (value,))]
    return "", []
