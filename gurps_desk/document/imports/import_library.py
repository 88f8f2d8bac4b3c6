"""Taking a GCS library or template into the campaign's own library."""

from gurps_desk.core.text import counted, normalize
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.library import Library
from gurps_desk.model.rows import Row
from gurps_desk.rules.row_titles import row_title
from gurps_desk.storage.libraries.entry import LIBRARY_FIELDS, entries_of


def import_library(campaign: Campaign, library: Library) -> Campaign:
    """Add a library to the campaign's own. Rows and templates imported before are replaced, not duplicated."""
    own = campaign.library
    if library.template:
        others = (each for each in own.templates if normalize(each.name) != normalize(library.name))
        return campaign.but(library=own.but(templates=(*others, library)))
    lists = {field: _merged(getattr(own, field), getattr(library, field)) for field in LIBRARY_FIELDS}
    return campaign.but(library=own.but(**lists))


def library_summary(library: Library) -> str:
    what = "a template" if library.template else counted(len(entries_of(library, library.name)), "row")
    return f"{what} in the campaign's library"


def _merged(own: tuple[Row, ...], new: tuple[Row, ...]) -> tuple[Row, ...]:
    replaced = {(row.source_id, row_title(row)) for row in new}
    return (*(row for row in own if (row.source_id, row_title(row)) not in replaced), *new) if new else own
