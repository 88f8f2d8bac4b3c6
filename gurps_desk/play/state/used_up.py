"""Using up items in play, such as ammunition, grenades and potions, and the tally of them."""

from gurps_desk.core.memo import cache_by_identity
from gurps_desk.core.numbers import Number
from gurps_desk.model.build import Build
from gurps_desk.model.character import Character
from gurps_desk.model.rows import Item
from gurps_desk.model.tree import find, replaced


def use_up(character: Character, item: Item, count: Number = 1) -> Character:
    """Reduce the item's quantity and add to the tally. A negative count puts some back."""
    fewer = character.but(build=with_fewer(character.build, item.id, count))
    return with_used_up(fewer, item.id, min(count, item.quantity))


def with_used_up(character: Character, item_id: str, count: Number) -> Character:
    """Add to the tally, leaving the item's quantity to the caller."""
    tally = character.state.used_up | {item_id: character.state.used_up.get(item_id, 0) + count}
    return character.with_state(used_up={key: total for key, total in tally.items() if total})


@cache_by_identity(256)
def with_fewer(build: Build, item_id: str, count: Number) -> Build:
    """The build with `count` fewer of the item. Cached, so that replays and simulated fights reuse its sheet."""
    for section in ("carried", "stored") if count else ():
        if isinstance(item := find(rows := getattr(build, section), item_id), Item):
            return build.but(**{section: replaced(rows, item.but(quantity=max(0, item.quantity - count)))})
    return build
