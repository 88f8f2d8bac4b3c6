"""Paying, and buying, returning and selling gear."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gurps_desk.core.errors import DeskError
from gurps_desk.core.numbers import Number, number_text
from gurps_desk.core.units import money_text
from gurps_desk.document.sheet_edits.row_edits import change_row, delete_rows, set_build
from gurps_desk.model import tree
from gurps_desk.model.build import Build
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Character
from gurps_desk.model.rows import Item, Row
from gurps_desk.play.base.lookups import sheet_in
from gurps_desk.rules.derived.equipment import total_value, unit_value
from gurps_desk.rules.derived.wealth import cash_of


class _Holding(NamedTuple):
    item: Item
    quantity: Number
    """The total quantity: the item's own, times that of each container around it."""

    @property
    def price(self) -> Number:
        return unit_value(self.item).value * self.quantity


def set_cash(campaign: Campaign, character_id: str, cash: Number) -> Campaign:
    sheet = sheet_in(campaign, character_id)
    return set_build(campaign, character_id, cash=sheet.build.cash + cash - cash_of(sheet).value)


def pay(campaign: Campaign, character_id: str, amount: Number, advice: str = "") -> Campaign:
    """Spend cash, if there is enough. A negative amount is received."""
    sheet = sheet_in(campaign, character_id)
    if amount > max(0, cash := cash_of(sheet).value):
        raise DeskError(f"{sheet.character.name} has {money_text(cash)}, and this takes {money_text(amount)}.{advice}")
    return set_cash(campaign, character_id, cash - amount)


def paid_if_due(before: Campaign, after: Campaign, character_id: str) -> Campaign:
    """`after`, with the change in gear paid for or refunded if this character pays for gear."""
    if not before.character(character_id).build.pays_for_gear:
        return after
    return _charge_for_gear(before, after, character_id, " On the Gear tab, untick “Pay from cash” to take it free.")


def is_gift_or_move(receiver: Character, rows: Iterable[Row], owner: str) -> bool:
    """Whether pasted gear is free: it is another character's, or was cut from this one. A library's has no `owner`."""
    cut = {row.id for row in receiver.build.all_rows()}.isdisjoint(row.id for row in rows)
    return bool(owner) and (cut or owner != receiver.id)


def buy_another(campaign: Campaign, character_id: str, item: Item) -> Campaign:
    return _charge_for_gear(
        campaign, change_row(campaign, character_id, item.id, quantity=item.quantity + 1), character_id
    )


def resale_price(campaign: Campaign, character_id: str, item: Item, quantity: Number) -> Number:
    return total_value(item.but(quantity=quantity)) * sheet_in(campaign, character_id).work("wealth.resale").value


def sell(campaign: Campaign, character_id: str, item: Item, quantity: Number, price: Number) -> Campaign:
    if not 0 < quantity <= item.quantity:
        name = campaign.character(character_id).name
        raise DeskError(f"{name} has {number_text(item.quantity)} of {item.name} to sell.")
    if price < 0:
        raise DeskError("A price cannot be below 0.")
    if quantity < item.quantity:
        campaign = change_row(campaign, character_id, item.id, quantity=item.quantity - quantity)
    else:
        campaign = delete_rows(campaign, character_id, {item.id})
    return pay(campaign, character_id, -price)


def price_of_rejected(base: Build, sent: Build, merged: Build) -> Number:
    """What a player paid for new gear that the merge of their file leaves out."""
    others = {*_holdings(base), *_holdings(merged)}
    bought = (each for each in _holdings(sent).values() if each.item.bought_at is not None)
    return sum(each.price for each in bought if each.item.id not in others)


def _charge_for_gear(before: Campaign, after: Campaign, character_id: str, advice: str = "") -> Campaign:
    """Gear bought since the clock last moved is charged or refunded for any change in its price.

    Other gear, which may be loot, a gift or used up, is only charged for a higher quantity.
    """
    build = after.character(character_id).build
    old, new = _holdings(before.character(character_id).build), _holdings(build)
    if old == new:
        return after
    returnable = {key for key, each in old.items() if each.item.bought_at == before.clock}
    price: Number = -sum(old[key].price for key in returnable)
    for key, each in new.items():
        kept = old[key].quantity if key in old and key not in returnable else 0
        price += _Holding(each.item, max(0, each.quantity - kept)).price

    def dated(item: Item) -> Item:
        return item if item.id in old else item.but(bought_at=before.clock)

    lists = {"carried": tree.mapped(build.carried, dated), "stored": tree.mapped(build.stored, dated)}
    return pay(set_build(after, character_id, **lists), character_id, price, advice)


def _holdings(build: Build) -> dict[str, _Holding]:
    def within(items: Iterable[Item], containers: Number) -> Iterator[_Holding]:
        for item in items:
            yield _Holding(item, containers * item.quantity)
            yield from within(item.children, containers * item.quantity)

    return {each.item.id: each for each in within((*build.carried, *build.stored), 1)}
