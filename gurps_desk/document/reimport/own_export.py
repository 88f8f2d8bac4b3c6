"""Updating a character from a GCS sheet that was exported from it, and is not the file that it came from."""

from gurps_desk.core.numbers import number_text
from gurps_desk.document.reimport.row_matching import with_known_ids
from gurps_desk.document.reimport.update import CHANGED_IN_BOTH, updated_from_file
from gurps_desk.model.build import Build
from gurps_desk.model.character import Award, Character, Origin
from gurps_desk.model.gm_only import build_without_gm_only
from gurps_desk.model.rows import Learned, Row
from gurps_desk.model.rule import Rulebook
from gurps_desk.model.tree import mapped
from gurps_desk.rules.conversion import Keep, convert_character
from gurps_desk.rules.derived.sheet import sheet_of
from gurps_desk.storage.gcs.export import gcs_round_trip
from gurps_desk.storage.gcs.writing.sheet import sheet_id
from gurps_desk.storage.importing.last_import import compress_build, decompress_build
from gurps_desk.storage.importing.plain_rules import PLAIN_FOURTH


def is_export_of(here: Character, file: Character) -> bool:
    if file.origin is None or (here.origin and here.origin.id == file.origin.id):
        return False
    # A player's copy of the character has no origin.
    return file.origin.name == here.name and file.origin.id in (sheet_id(here), sheet_id(here.but(origin=None)))


def updated_from_export(
    here: Character, file: Character, rulebook: Rulebook, keep: Keep
) -> tuple[Character, tuple[str, ...]]:
    """Merge in an export of `here`. The ancestor is the copy inside the export; without it, the merge is cautious.

    The character keeps its origin, so that its own file still updates it.
    """
    assert file.origin
    plain = convert_character(here, rulebook, PLAIN_FOURTH, "scores")
    exported = decompress_build(file.origin.ancestor)
    changed, lines = _with_changes_of(file, plain, exported)
    origin = Origin(id="", name=here.name, total_points=here.total_points)
    origin = origin.but(ancestor=compress_build(plain.build)) if exported else origin
    result, report = updated_from_file(here.but(origin=origin), changed.but(ledger=here.ledger), rulebook, keep)
    if exported:
        report = (*(line for line in lines if line.startswith(CHANGED_IN_BOTH)), *report)
    result = result.but(origin=here.origin)
    if (gained := file.total_points - here.total_points) > 0:
        result = result.but(ledger=(*here.ledger, Award(points=gained, reason="Imported from GCS")))
        report += (f"From the file: Total points {number_text(here.total_points)} → {number_text(file.total_points)}",)
    return result, report


def _with_changes_of(file: Character, plain: Character, exported: Build | None) -> tuple[Character, tuple[str, ...]]:
    """Apply the file's changes since an export, ignoring what exporting adds, such as points for a fixed level."""
    exported = exported or gcs_round_trip(plain.but(build=build_without_gm_only(plain.build))).build
    # The copy has no portrait.
    exported = exported.but(profile=exported.profile.but(portrait=plain.build.profile.portrait))
    origin = Origin(id="", name=plain.name, ancestor=compress_build(with_known_ids(exported, [plain.build])))
    changed, report = updated_from_file(plain.but(origin=origin), file, PLAIN_FOURTH, "scores")
    return _with_levels_bought(changed, plain, file).but(origin=None), report


def _with_levels_bought(changed: Character, before: Character, file: Character) -> Character:
    """Turn points spent in GCS on a skill or spell with a fixed level, as in a stat block, into a new fixed level."""
    points = {row.id: row.points for row in before.build.learned()}
    sheet = sheet_of(file.but(build=with_known_ids(file.build, [changed.build])), PLAIN_FOURTH)
    in_file = {row.id: row for row in sheet.build.learned()}

    def bought(row: Row) -> Row:
        fixed = isinstance(row, Learned) and row.fixed_level is not None and row.points != points.get(row.id)
        level = sheet.skills.level(in_file[row.id]) if fixed and row.id in in_file else None
        return row.but(fixed_level=level.whole, points=points.get(row.id, 0)) if level else row

    return changed.with_build(skills=mapped(changed.build.skills, bought), spells=mapped(changed.build.spells, bought))
