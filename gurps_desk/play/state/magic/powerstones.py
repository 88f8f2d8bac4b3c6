"""Items that hold energy for spells. A stone's uses are its points of energy."""

from typing import NamedTuple

from gurps_desk.model.rows import Item
from gurps_desk.model.tree import walk
from gurps_desk.play.base.draft import Draft
from gurps_desk.play.state.magic.spell_effects import effects_of
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.evaluation.scope import Situation


class Stone(NamedTuple):
    item: Item
    left: int


def stones_of(sheet: Sheet) -> dict[str, Stone]:
    """The powerstones that the character carries, by id."""
    items = (each for each in walk(sheet.build.carried) if each.max_uses and each.quantity > 0)
    return {
        item.id: Stone(item, sheet.state.uses_left(item))
        for item in items
        if any(each.do == "store" for each in effects_of(sheet.rules, item))
    }


def energy_payable(sheet: Sheet, stone_id: str, energy: int) -> int:
    """How much of that energy the stone can pay."""
    stone = stones_of(sheet).get(stone_id) if stone_id else None
    return min(energy, stone.left) if stone else 0


def draw(draft: Draft, who: str, stone_id: str, energy: int, reason: str) -> int:
    """Take what the stone can pay. Returns what is still owed."""
    sheet = draft.sheet(who)
    if drawn := energy_payable(sheet, stone_id, energy):
        item, left = stones_of(sheet)[stone_id]
        _set_left(draft, who, item, left - drawn)
        text = f"draws {drawn} from {item.name} ({reason}): {left - drawn} of {item.max_uses} left"
        draft.say(who, text, veiled="draws on stored energy")
    return energy - drawn


def recharge(draft: Draft, since: int) -> None:
    """Recharge all stones for the time from `since` to now. Each gains as if it were kept apart from the others."""
    now = draft.campaign.clock
    for character in draft.campaign.characters:
        if not character.state.uses_spent:
            continue
        sheet = draft.sheet(character.id)
        interval = sheet.work("spell.recharge", Situation({"spell.mana": draft.campaign.mana})).whole
        if interval <= 0 or now // interval == since // interval:
            continue
        for item, left in stones_of(sheet).values():
            if gained := min(item.max_uses - left, now // interval - since // interval):
                _set_left(draft, character.id, item, left + gained)
                draft.say(character.id, f": {item.name} recharges to {left + gained} of {item.max_uses}")


def _set_left(draft: Draft, who: str, item: Item, left: int) -> None:
    draft.set_state(who, uses_spent=draft.state(who).uses_spent_with(item, left))
