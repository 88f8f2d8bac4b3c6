"""Handing cash or gear to another character, and using gear up."""

from collections.abc import Collection

from gurps_desk.core.errors import DeskError
from gurps_desk.core.numbers import Number, number_text
from gurps_desk.core.text import normalize
from gurps_desk.core.units import money_text
from gurps_desk.document.sheet_edits.cash_edits import pay
from gurps_desk.document.sheet_edits.row_edits import change_row, edit_character, outermost, with_rows, without_rows
from gurps_desk.model import tree
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Character
from gurps_desk.model.gm_only import gm_only_ids
from gurps_desk.model.rows import Item
from gurps_desk.play.base.log_visibility import announce


def hand_over_cash(campaign: Campaign, giver_id: str, taker_id: str, amount: Number) -> Campaign:
    if amount <= 0:
        raise DeskError("Type how much to hand over.")
    handed = pay(pay(campaign, giver_id, amount), taker_id, -amount)
    return _logged(handed, giver_id, taker_id, money_text(amount))


def hand_over_gear(
    campaign: Campaign, giver_id: str, taker_id: str, row_ids: Collection[str], quantity: Number | None = None
) -> Campaign:
    """Hand over whole rows, or `quantity` of each. Spent uses and fired shots go with the item."""
    giver = campaign.character(giver_id)
    items = list(outermost((*giver.build.carried, *giver.build.stored), row_ids))
    for item in items:
        count = item.quantity if quantity is None else quantity
        if quantity is not None and not 0 < quantity <= item.quantity:
            raise DeskError(f"{giver.name} has {number_text(item.quantity)} of {item.name} to hand over.")
        what = item.name if count == 1 else f"{number_text(count)} × {item.name}"
        campaign = _logged(_with_item_moved(campaign, giver, taker_id, item, count), giver_id, taker_id, what)
    return campaign


def set_uses_left(campaign: Campaign, character_id: str, item: Item, left: int) -> Campaign:
    if not 0 <= left <= item.max_uses:
        raise DeskError(f"{item.name} has from 0 to {item.max_uses} uses.")

    def change(character: Character) -> Character:
        return character.with_state(uses_spent=character.state.uses_spent_with(item, left))

    return edit_character(campaign, character_id, change)


def _with_item_moved(campaign: Campaign, giver: Character, taker_id: str, item: Item, count: Number) -> Campaign:
    from gurps_desk.storage.stat_block.loose_weapons import without_printed_figures

    # Copies of one foe share row ids, so the taker needs new ones.
    copy = tree.fresh_copy(item).but(quantity=count, gm_only=item.id in gm_only_ids(giver.build))
    copy = without_printed_figures(copy, giver, campaign.rulebook.edition)

    def take(taker: Character) -> Character:
        return with_state_of_item(with_rows(taker, "carried", [copy]), copy, giver, item)

    if count < item.quantity:
        campaign = change_row(campaign, giver.id, item.id, quantity=item.quantity - count)
    else:
        campaign = edit_character(campaign, giver.id, lambda character: without_rows(character, {item.id}))
    return edit_character(campaign, taker_id, take)


def with_state_of_item(taker: Character, copy: Item, giver: Character, item: Item) -> Character:
    """Copy the uses, shots, damage and weapon qualities of the giver's `item` to the taker's `copy`."""
    renamed, was, state = dict(zip(_ids(item), _ids(copy), strict=True)), giver.state, taker.state
    names = {normalize(row.name) for row in tree.walk([item]) if row.weapons}

    def under_new_ids(counts: dict[str, int]) -> dict[str, int]:
        return {new: counts[old] for old, new in renamed.items() if old in counts}

    answers = {
        weapon: said
        for weapon, said in was.weapon_qualities.items()
        if not names.isdisjoint((normalize(weapon), normalize(weapon.rpartition(" (")[0])))
    }
    return taker.with_state(
        uses_spent=state.uses_spent | under_new_ids(was.uses_spent),
        shots_fired=state.shots_fired | under_new_ids(was.shots_fired),
        gear_damage=state.gear_damage | under_new_ids(was.gear_damage),
        lost_dr=(*state.lost_dr, *(each.but(row=renamed[each.row]) for each in was.lost_dr if each.row in renamed)),
        weapon_qualities=answers | state.weapon_qualities,
    )


def is_used(owner: Character, item: Item) -> bool:
    """Whether the item, or anything in it, has lost uses or DR, or is damaged."""
    state = owner.state
    return not {*state.uses_spent, *state.gear_damage, *(each.row for each in state.lost_dr)}.isdisjoint(_ids(item))


def _ids(item: Item) -> list[str]:
    return [each for row in tree.walk([item]) for each in (row.id, *(weapon.id for weapon in row.weapons))]


def _logged(campaign: Campaign, giver_id: str, taker_id: str, what: str) -> Campaign:
    text = f"{campaign.character(giver_id).name} hands {what} to {campaign.character(taker_id).name}."
    return announce(campaign, [giver_id, taker_id], text)
