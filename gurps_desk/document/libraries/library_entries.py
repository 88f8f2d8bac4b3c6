"""The library entries available to a campaign: its own rows, the starter library and the user's folders."""

from gurps_desk.core.memo import cache_by_identity
from gurps_desk.core.text import normalize
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.library import Library
from gurps_desk.model.rows import Spell
from gurps_desk.model.tree import leaves
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.weapon_notation import leading_number
from gurps_desk.storage.libraries.entry import Entry, entries_of
from gurps_desk.storage.libraries.search import LibraryIndex, distinct_entries
from gurps_desk.storage.libraries.starter import starter_libraries

STARTER, OWN = "Starter library", "This campaign"


def all_entries(campaign: Campaign, from_folders: list[Entry]) -> LibraryIndex:
    """Every entry. Of rows with the same name and price, the campaign's wins, then the starter's, then a folder's."""
    return _merged_index(campaign.library, campaign.rulebook.edition, from_folders)


def campaign_entries(campaign: Campaign) -> LibraryIndex:
    return LibraryIndex(entries_of(campaign.library, OWN))


def next_spells(sheet: Sheet, index: LibraryIndex) -> list[Entry]:
    """The spells that a character does not know: its own colleges first, then by fewest unmet prerequisites."""
    known = list(leaves(sheet.build.spells))
    names = {normalize(spell.name) for spell in known}
    colleges = {normalize(college) for spell in known for college in spell.colleges}
    ranked = [
        (colleges.isdisjoint(map(normalize, row.colleges)), len(sheet.unmet(row)), entry)
        for entry in index.entries
        if isinstance(row := entry.content, Spell) and not row.container and normalize(row.name) not in names
    ]
    return [entry for *_, entry in sorted(ranked, key=lambda each: each[:2])]


def tech_level_for(campaign: Campaign, character_id: str) -> int:
    """The character's tech level, or else the campaign's."""
    character = campaign.find(character_id)
    return leading_number(character.build.profile.tech_level if character else "", campaign.tech_level)


@cache_by_identity(2)
def _merged_index(own: Library, edition: str, from_folders: list[Entry]) -> LibraryIndex:
    starter = (entry for library in starter_libraries(edition) for entry in entries_of(library, STARTER))
    return LibraryIndex(distinct_entries((*entries_of(own, OWN), *starter, *from_folders)))
