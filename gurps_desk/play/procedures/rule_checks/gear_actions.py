"""What a rule's actions do to gear: dropping it, breaking it, damaging it and using it up."""

from functools import partial

from gurps_desk.core.numbers import number_text
from gurps_desk.model.action import ON_GEAR, Action
from gurps_desk.model.character import Character
from gurps_desk.model.rows import Item
from gurps_desk.model.tree import replaced
from gurps_desk.play.base.draft import Draft
from gurps_desk.play.state import lost_dr
from gurps_desk.play.state.hit_location import find_location
from gurps_desk.play.state.long_actions import abandon_reload_if_dropped
from gurps_desk.play.state.used_up import use_up
from gurps_desk.play.state.weapon_state import broken, dropped, unreadied
from gurps_desk.rules.damage_phrases import harm_words
from gurps_desk.rules.derived.gear_facts import amount_left, is_counted_by_uses, items_called
from gurps_desk.rules.derived.hands import in_hand, in_off_hand
from gurps_desk.rules.derived.hit_locations import Cover
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.evaluation.scope import Situation


def act_on_gear(
    draft: Draft, who: str, action: Action, amount: int, limit: int | None, weapon: str, situation: Situation
) -> None:
    """Apply an action to gear. `weapon` is the one that the moment is about, if any; gear breaks at `limit` damage."""
    sheet, action = draft.sheet(who), action if action.do in ON_GEAR else action.but(gear="weapon")
    if action.gear == "armor":
        cover = _armor_hit(sheet, situation)
        if cover and cover.loss and action.do == "damage_gear":
            lost_dr.lose(draft, who, [cover.loss.but(points=min(amount, cover.dr.whole))] if amount > 0 else [])
            return
        items = [cover.layer.owner] if cover and cover.layer and isinstance(cover.layer.owner, Item) else []
    else:
        items = _items(sheet, action, weapon)
    if not items and action.do == "use_up":
        draft.say(who, f"has no {action.name if action.gear == 'item' else action.gear} to use up")
    for item in items:
        with draft.secretly(item.gm_only):
            match action.do:
                case "damage_gear":
                    _damage(draft, who, item, amount, limit)
                case "use_up":
                    _use_up(draft, who, item, amount)
                case _:
                    _drop_break_or_unready(draft, who, item, action.do)


def _armor_hit(sheet: Sheet, situation: Situation) -> Cover | None:
    """The outermost piece of worn armor that still protects the location hit."""
    facts = situation.facts
    harm = harm_words(sheet.rules).of_hit(str(facts.get("damage.type", "")), ())
    place = find_location(sheet, str(facts.get("location.name", "")))
    covers = place.covers(harm, str(facts.get("attack.facing", "front")))
    return next((e for e in covers if e.layer and isinstance(e.layer.owner, Item) and e.dr.value > 0), None)


def _items(sheet: Sheet, action: Action, weapon: str) -> list[Item]:
    if action.gear == "item":
        return items_called(sheet, action.name)[:1]
    if action.gear == "shield":
        owners = [each.owner for each in sorted(sheet.granted("shield"), key=sheet.amount, reverse=True)][:1]
    else:
        held = [in_hand(sheet), in_off_hand(sheet) if action.do == "drop" else None]
        # A shield is strapped on, even when it is the only weapon.
        held = [each for each in held if not (each and each.is_shield and action.do == "drop")]
        owners = [each.owner for each in ([sheet.attack(weapon)] if weapon else held) if each]
    return [each for each in owners if isinstance(each, Item) and each.id not in sheet.state.dropped]


def _drop_break_or_unready(draft: Draft, who: str, item: Item, how: str) -> None:
    """Drop, break or unready an item. A weapon can be picked up or readied in the fight; other gear is unequipped."""
    if attack := next((each for each in draft.sheet(who).attacks if each.owner.id == item.id), None):
        change = {"drop": dropped, "break_weapon": broken, "unready": unreadied}[how]
        draft.change(who, partial(change, attack=attack))
    elif how == "break_weapon" and item.quantity > 1:
        draft.change(who, partial(use_up, item=item, count=1))
    else:
        notes = f"{'Dropped' if how == 'drop' else 'Broken'}. {item.notes}".strip()
        draft.change(who, partial(_with_item, item=item.but(equipped=False, notes=notes)))
    words = {"drop": "drops the {}", "break_weapon": ": the {} breaks", "unready": ": the {} is unready"}[how]
    draft.say(who, words.format(item.name))
    abandon_reload_if_dropped(draft, who)


def _damage(draft: Draft, who: str, item: Item, amount: int, limit: int | None) -> None:
    """Damage an item, or repair it if `amount` is negative. Once one of several breaks, the next is undamaged."""
    others = dict(draft.sheet(who).state.gear_damage)
    before = others.pop(item.id, 0)
    if (total := max(0, before + amount)) == before:
        return
    breaks = limit is not None and total >= limit
    draft.set_state(who, gear_damage=others if breaks or not total else {**others, item.id: total})
    change = f"takes {amount} damage" if amount > 0 else f"is repaired by {before - total}"
    tally = f"{total} in all" if limit is None else f"{total} of {limit}"
    draft.say(who, f": the {item.name} {change}, {tally}", veiled=f": the {item.name} is damaged" if amount > 0 else "")
    if breaks:
        _drop_break_or_unready(draft, who, item, "break_weapon")


def _use_up(draft: Draft, who: str, item: Item, amount: int) -> None:
    """Use up `amount` of an item. An item that has uses loses those instead, and stays on the sheet."""
    sheet = draft.sheet(who)
    had = amount_left(sheet, item)
    left = max(0, had - max(0, amount))
    if is_counted_by_uses(item):
        draft.set_state(who, uses_spent=sheet.state.uses_spent_with(item, int(left)))
    else:
        draft.change(who, partial(use_up, item=item, count=had - left))
    text = f"uses up {number_text(had - left)} of the {item.name}: {number_text(left)} left"
    draft.say(who, text, veiled=f"uses the {item.name}")


def _with_item(character: Character, item: Item) -> Character:
    return character.with_build(carried=replaced(character.build.carried, item))
