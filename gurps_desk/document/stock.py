"""What the libraries offer a campaign: its own rows, the starter library and the user's folders."""

from gurps_desk.core.memo import by_identity
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.library import Library
from gurps_desk.rules.notation import leading_number
from gurps_desk.storage.library import starter_libraries
from gurps_desk.storage.library_index import Entry, entries_of
from gurps_desk.storage.library_search import Stock, distinct

STARTER, OWN = "Starter library", "This campaign"


def whole_stock(campaign: Campaign, from_folders: list[Entry]) -> Stock:
    """Of rows alike in name and price, the first is offered: the campaign's, then ours, then the folders'."""
    return _whole_stock(campaign.library, campaign.rulebook.edition, from_folders)


def own_stock(campaign: Campaign) -> Stock:
    return Stock(entries_of(campaign.library, OWN))


def tech_level_for(campaign: Campaign, character_id: str) -> int:
    """The character's, or else the campaign's."""
    character = campaign.find(character_id)
    return leading_number(character.build.profile.tech_level if character else "", campaign.tech_level)


@by_identity(2)
def _whole_stock(own: Library, edition: str, from_folders: list[Entry]) -> Stock:
    starter = (entry for library in starter_libraries(edition) for entry in entries_of(library, STARTER))
    return Stock(distinct((*entries_of(own, OWN), *starter, *from_folders)))
