"""Everything derived from one character under one set of rules. The window, the dock and the printout all read this.

`Sheet` is built up in layers, each of which knows only those before it: `StatSheet`, `SkillSheet` and `ArmedSheet`.
"""

from collections.abc import Callable, Mapping
from functools import lru_cache

from gurps_desk.core.memo import MOST_OWNERS, cache_by_identity, cached_property
from gurps_desk.model.build import Build
from gurps_desk.model.character import Character
from gurps_desk.model.gm_only import build_without_gm_only
from gurps_desk.model.rows import Row
from gurps_desk.model.rule import Rule, Rulebook
from gurps_desk.rules.catalogue.declaration import Lookup
from gurps_desk.rules.derived.attacks import ArmedSheet
from gurps_desk.rules.derived.character_facts import FACTS, FAMILIES, FUNCTIONS
from gurps_desk.rules.derived.gear_facts import GEAR_FUNCTIONS
from gurps_desk.rules.derived.injury_facts import INJURY_FUNCTIONS
from gurps_desk.rules.derived.prerequisites import unmet
from gurps_desk.rules.derived.row_groups import GROUP_FUNCTIONS
from gurps_desk.rules.evaluation.ruleset import WHOLE_TABLE, RuleSet, have_same_rules, ruleset_for
from gurps_desk.rules.evaluation.sheet_cache import NeedsPlayState, remembered

NOBODY = Character(id=WHOLE_TABLE, name="", role="npc")
_FUNCTIONS: Mapping[str, Lookup] = {**FUNCTIONS, **INJURY_FUNCTIONS, **GEAR_FUNCTIONS, **GROUP_FUNCTIONS}


class Sheet(ArmedSheet):
    """A character's derived values, each computed on first use and cached. Get one from `sheet_of`."""

    facts, families, functions = FACTS, FAMILIES, _FUNCTIONS

    @cached_property
    def stranger(self) -> "Sheet":
        return sheet_of(NOBODY, self.rulebook)

    @cached_property
    def without_secrets(self) -> "Sheet | None":
        if (build := build_without_gm_only(self.build)) is self.build:
            return None
        twin = self.stateless.without_secrets if self.stateless else None
        return Sheet(build, self.rulebook, self.rules, (self.character.but(build=build), twin) if twin else None)

    def report(self, rule: Rule, problem: str) -> None:
        if self.stateless is None:
            # Keep the result from being shared, so that each character's sheet hits the problem and reports it.
            raise NeedsPlayState
        for problems in (self.problems, formula_failures(self.rulebook)):
            problems[f"{rule.name}: {problem}"] = None

    def unmet(self, row: Row) -> list[str]:
        """The prerequisites of the row that this character does not meet, in words."""
        return unmet(self, row)


class _Sheets:
    """A cache of the latest few sheets of one character under one rulebook."""

    def __init__(self, rulebook: Rulebook, twins: Callable[[Build, RuleSet], Sheet]) -> None:
        self._rulebook, self._twins = rulebook, twins
        self.of = cache_by_identity(16)(self.new)
        self._pattern: Sheet | None = None
        """A sheet whose rules and twin the next can usually reuse. None if its missing pools depend on play state."""

    def new(self, character: Character) -> Sheet:
        build, rulebook, last = character.build, self._rulebook, self._pattern
        if last and last.stateless and have_same_rules(character, last.character):
            sheet = Sheet(build, rulebook, last.rules, (character, last.stateless))
            # `have_same_rules` has checked that the conditions are the same.
            sheet.condition_levels, sheet.out = last.condition_levels, last.out
            return sheet
        twin, shared = self._twins(build, rules := ruleset_for(rulebook, character)), True
        try:
            lacking = _pools_lacking(twin)
        except NeedsPlayState:
            lacking, shared = _pools_lacking(Sheet(build, rulebook, rules, (character, twin))), False
        if lacking:
            twin = self._twins(build, rules := ruleset_for(rulebook, character, lacking))
        sheet = Sheet(build, rulebook, rules, (character, twin))
        self._pattern = sheet if shared else None
        return sheet


class _Cache:
    """The sheets of one rulebook, evicted together because the rule editor makes a new rulebook at each keystroke."""

    def __init__(self, rulebook: Rulebook) -> None:
        twins: Callable[[Build, RuleSet], Sheet] = cache_by_identity(1024)(
            lambda build, rules: Sheet(build, rulebook, rules)
        )
        self.sheets: Callable[[str], _Sheets] = lru_cache(MOST_OWNERS)(lambda _: _Sheets(rulebook, twins))
        self.failures: dict[str, None] = {}
        # This cache may evict one that the entries of `_latest` came from.
        _latest.clear()


_cache_for = cache_by_identity(16)(_Cache)
_latest: dict[str, tuple[Sheet, _Sheets]] = {}
"""By character id, the sheet last asked for and its cache. That sheet is nearly always the next one wanted."""


def sheet_of(character: Character, rulebook: Rulebook) -> Sheet:
    latest = _latest.get(who := character.id)
    if latest and latest[0].rulebook is rulebook:
        sheet, sheets = latest
        if sheet.character is character:
            return sheet
    else:
        if len(_latest) > MOST_OWNERS:
            _latest.clear()
        sheets = _cache_for(rulebook).sheets(who)
    _latest[who] = (sheet := sheets.of(character)), sheets
    return sheet


def formula_failures(rulebook: Rulebook) -> dict[str, None]:
    """The `problems` of every sheet so far under these rules, including short-lived sheets made in mid-attack."""
    return _cache_for(rulebook).failures


def new_sheet(character: Character, rulebook: Rulebook) -> Sheet:
    """A new sheet that is not cached. It leaves out the rules that need a pool which the character lacks."""
    return _cache_for(rulebook).sheets(character.id).new(character)


@remembered
def _pools_lacking(sheet: Sheet) -> frozenset[str]:
    return frozenset(pool for pool in sheet.rules.needed_pools if sheet.score(pool) <= 0)
