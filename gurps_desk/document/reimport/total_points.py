"""Bringing a change in a file's total points into the ledger, without counting an award twice."""

from gurps_desk.core.numbers import Number, number_text, signed
from gurps_desk.model.character import IMPORTED_AWARD, Award, Character


def with_total_of(here: Character, file: Character) -> tuple[Character, list[str]]:
    """Apply and report a change in the file's total, assuming that it includes awards and deductions made here."""
    origin = here.origin
    assert origin
    own = [award for award in here.ledger if not award.id.startswith(IMPORTED_AWARD)]
    imported = here.total_points - sum(award.points for award in own)
    last_total = imported if origin.total_points is None else origin.total_points
    change = file.total_points - last_total
    awarded = max(0, sum(award.points for award in own if award.points > 0) - origin.awarded)
    deducted = min(0, sum(award.points for award in own if award.points < 0) - origin.deducted)
    overlap = max(deducted, min(change, awarded))
    origin = origin.but(awarded=origin.awarded + max(0, overlap), deducted=origin.deducted + min(0, overlap))
    result, report = here.but(origin=origin.but(total_points=file.total_points)), []
    if change:
        result = result.but(ledger=(*_imported_lines(file, imported + change - overlap), *own))
        counted = f", which is taken to include {signed(overlap)} awarded here" if overlap else ""
        report.append(
            f"From the file: Total points {number_text(last_total)} → {number_text(file.total_points)}{counted}"
        )
    if ahead := result.total_points - file.total_points:
        report.append(f"Kept from here: Total points {number_text(result.total_points)}, {signed(ahead)} on the file's")
    return result, report


def _imported_lines(file: Character, points: Number) -> list[Award]:
    """The file's ledger, adjusted to total `points`."""
    record = [award for award in file.ledger if award.id.startswith(f"{IMPORTED_AWARD}-")]
    line = next((award for award in file.ledger if award not in record), None)
    line = line or Award(id=IMPORTED_AWARD, points=0, reason="Imported")
    rest = points - sum(award.points for award in record)
    line = line.but(points=rest, reason=line.reason + _ledger_note(file.total_points, points))
    return [line, *record] if rest or not record else record


def _ledger_note(total: Number, points: Number) -> str:
    word = "less" if total > points else "before"
    return "" if total == points else f": {number_text(total)}, {word} {number_text(total - points)} entered below"
