"""Updating a character from its file, with a report of the differences."""

from collections.abc import Iterator
from typing import Any, get_args

from gurps_desk.document.players.change_text import ChangeDescriber
from gurps_desk.document.players.merge import Change, Merge
from gurps_desk.document.players.sheet_parts import changed_parts, parts_of
from gurps_desk.document.reimport.file_merge import FileMerge
from gurps_desk.document.reimport.row_matching import with_known_ids
from gurps_desk.document.reimport.total_points import with_total_of
from gurps_desk.model.build import Build
from gurps_desk.model.character import Character
from gurps_desk.model.rows import Row
from gurps_desk.model.rule import Rulebook
from gurps_desk.rules.conversion import Keep, convert_character
from gurps_desk.rules.derived.sheet import sheet_of
from gurps_desk.storage.importing.last_import import compress_build, decompress_build
from gurps_desk.storage.importing.plain_rules import PLAIN_FOURTH

CHANGED_IN_BOTH = "Changed in both, so the file's is used"

_SETTINGS = ("own_rule", "counts_points", "unevaluated")
"""The fields of a build that are merged from the file separately, since `parts_of` leaves them out."""


def updated_from_file(
    here: Character, file: Character, rulebook: Rulebook, keep: Keep
) -> tuple[Character, tuple[str, ...]]:
    """Merge in `file`, which is plain fourth edition. `keep` is used only if the earlier choice cannot be inferred."""
    assert here.origin
    ancestor = decompress_build(here.origin.ancestor, file.build, here.build)
    build = with_known_ids(file.build, [ancestor, here.build] if ancestor else [here.build])

    def under_rules(plain: Build, keep: Keep) -> Character:
        # Its group and role in the campaign decide which rules apply to it.
        return convert_character(here.but(build=plain, conversions=()), PLAIN_FOURTH, rulebook, keep)

    bases = {each: under_rules(ancestor or build, each) for each in dict.fromkeys((keep, *get_args(Keep)))}
    keep = min(bases, key=lambda each: len(changed_parts(parts_of(bases[each]), parts_of(here))))
    theirs = under_rules(build, keep)
    merge = FileMerge(bases[keep] if ancestor else None, theirs, here)
    result = merge.result(set(merge.wanted))
    report = list(_taken_lines(merge, result, rulebook))

    if settings := _settings(ancestor or here.build, build, here.build):
        result = result.with_build(**settings)
        report += ["From the file: The sheet's settings changed"] if "own_rule" in settings else []
    if result is not here:
        known = {row.id for row in here.build.all_rows()}
        uses = {row.id: spent for row, spent in _uses_spent(file, build) if row.id not in known}
        result = result.but(conversions=theirs.conversions).with_state(uses_spent=here.state.uses_spent | uses)
    if build != ancestor:
        result = result.but(origin=here.origin.but(ancestor=compress_build(build)))
    if result.origin and file.origin and result.origin.remainder != file.origin.remainder:
        result = result.but(origin=result.origin.but(remainder=file.origin.remainder))
    result, totals = with_total_of(result, file)
    return result, (*report, *totals, *_kept_lines(theirs, result, rulebook))


def _settings(ancestor: Build, file: Build, here: Build) -> dict[str, Any]:
    values = {name: getattr(file, name) for name in _SETTINGS}
    return {name: new for name, new in values.items() if new not in (getattr(ancestor, name), getattr(here, name))}


def _uses_spent(file: Character, build: Build) -> Iterator[tuple[Row, int]]:
    """The file's spent uses, paired with the rows of `build`, which are the file's rows under other ids."""
    for old, new in zip(file.build.all_rows(), build.all_rows(), strict=True):
        if spent := file.state.uses_spent.get(old.id):
            yield new, spent


def _taken_lines(merge: FileMerge, result: Character, rulebook: Rulebook) -> Iterator[str]:
    """A line for each change taken from the file. Those that overwrote a change made here come first."""
    describer = ChangeDescriber(merge, rulebook, sheet_of(merge.gm, rulebook), result)
    texts = [describer.describe(change) for change in merge.wanted if _matters(change)]
    yield from (f"{CHANGED_IN_BOTH}: {each.text} (here: {each.conflict})" for each in texts if each.conflict)
    yield from (f"From the file: {each.text}" for each in texts if not each.conflict)


def _kept_lines(file: Character, result: Character, rulebook: Rulebook) -> Iterator[str]:
    merge = Merge(file, result, file)
    describer = ChangeDescriber(merge, rulebook, sheet_of(file, rulebook), result)
    return (f"Kept from here: {describer.describe(change).text}" for change in merge.changes if _matters(change))


def _matters(change: Change) -> bool:
    return change.field != "source_id"
