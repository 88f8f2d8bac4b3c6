"""The names and notes on a campaign's sheets that have a measure in them, which stay as typed under metric."""

from gurps_desk.core.memo import cache_by_identity
from gurps_desk.core.metric import lines_with_measures
from gurps_desk.model.build import Build
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.gm_only import rows_and_modifiers
from gurps_desk.model.rows import Item, Learned, Trait
from gurps_desk.rules.row_titles import row_summary


@cache_by_identity(1)
def typed_measures(campaign: Campaign) -> tuple[str, ...]:
    return lines_with_measures(text for each in campaign.characters for text in (each.name, *_on_sheet(each.build)))


@cache_by_identity(256)
def _on_sheet(build: Build) -> tuple[str, ...]:
    rows = list(rows_and_modifiers(build))
    texts = (text for row in rows for text in (row.name, row.notes, row_summary(row)))
    armed = (row for row in rows if isinstance(row, Trait | Item | Learned))
    on_weapons = (weapon.notes for row in armed for weapon in row.weapons)
    return lines_with_measures((*texts, *on_weapons, build.profile.title, *build.profile.details.values()))
