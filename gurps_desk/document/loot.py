"""The gear of fallen foes, and taking it when a fight ends."""

from collections.abc import Collection
from typing import NamedTuple

from gurps_desk.core.numbers import number_text
from gurps_desk.core.units import money_text, weight_text
from gurps_desk.document.sheet_edits.gear_edits import is_used, with_state_of_item
from gurps_desk.document.sheet_edits.row_edits import with_rows, without_rows
from gurps_desk.model import tree
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Character
from gurps_desk.model.rows import Item
from gurps_desk.play.base.log_visibility import announce
from gurps_desk.play.base.lookups import sheet_in
from gurps_desk.rules.derived.equipment import total_value, total_weight
from gurps_desk.rules.row_titles import row_title
from gurps_desk.storage.stat_block.loose_weapons import without_printed_figures


class Loot(NamedTuple):
    """An item, and the foes who carry one. Identical foes' items are grouped, unless they have been used."""

    item: Item
    owners: tuple[str, ...]

    @property
    def title(self) -> str:
        quantity = self.item.quantity * len(self.owners)
        return row_title(self.item) + (f" ×{number_text(quantity)}" if quantity != 1 else "")

    @property
    def title_and_worth(self) -> str:
        """`Axe ×2 · $100 · 8 lb`: the totals for every owner's item, including contents."""
        price, weight = (len(self.owners) * total(self.item) for total in (total_value, total_weight))
        return " · ".join(
            filter(None, (self.title, money_text(price) if price else "", weight_text(weight) if weight else ""))
        )


def fallen_foes(campaign: Campaign) -> list[Character]:
    """NPCs who are dead or out of the fight, on a side with no player character."""
    fighters = [(campaign.character(e.character), e.side) for e in campaign.fight.combatants] if campaign.fight else []
    friendly = {side for character, side in fighters if character.role == "player"}
    foes = (character for character, side in fighters if side not in friendly)
    return [each for each in foes if each.status == "dead" or sheet_in(campaign, each.id).out]


def loot_on_offer(campaign: Campaign) -> list[Loot]:
    found: dict[str, Loot] = {}
    for foe in fallen_foes(campaign):
        for item in (each for each in foe.build.carried if each.quantity > 0):
            key = item.model_dump_json() + (foe.id if is_used(foe, item) else "")
            found[key] = Loot(item, (*(found[key].owners if key in found else ()), foe.id))
    return list(found.values())


def take_loot(campaign: Campaign, taker_id: str, loot: Collection[Loot], renewed: Collection[str] = ()) -> Campaign:
    """Put the loot in the taker's stored gear, so that it changes no DR or encumbrance until it is carried.

    The sheets of `renewed` foes keep their gear, since they will be met again as they were.
    """
    if not loot:
        return campaign
    for item, owners in loot:
        for owner in (campaign.character(each) for each in owners if each not in renewed):
            campaign = campaign.with_character(without_rows(owner, {item.id}))
    items = tuple(
        without_printed_figures(tree.fresh_copy(item), campaign.character(owners[0]), campaign.rulebook.edition).but(
            quantity=item.quantity * len(owners)
        )
        for item, owners in loot
    )
    taker = with_rows(campaign.character(taker_id), "stored", [Item(name="Loot", container=True, children=items)])
    for copy, (item, owners) in zip(items, loot, strict=True):
        taker = with_state_of_item(taker, copy, campaign.character(owners[0]), item)
    text = f"{taker.name} takes: {'; '.join(each.title for each in loot)}."
    return announce(campaign.with_character(taker), [taker_id], text)
