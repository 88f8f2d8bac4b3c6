"""Using a potion, or another item that has effects."""

from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Character
from gurps_desk.model.magic import MagicEffect
from gurps_desk.model.rows import Item
from gurps_desk.model.task import UseItem
from gurps_desk.model.tree import walk
from gurps_desk.play.base.draft import Draft
from gurps_desk.play.base.lookups import sheet_in
from gurps_desk.play.base.prompt import Steps
from gurps_desk.play.procedures.magic import magic_effects
from gurps_desk.play.procedures.magic.spell_resistance import resistance_prompt
from gurps_desk.play.procedures.success_rolls import success_roll
from gurps_desk.play.state.long_actions import spend_turn
from gurps_desk.play.state.magic.spell_effects import effects_of
from gurps_desk.play.state.participants import is_fighting
from gurps_desk.play.state.used_up import use_up
from gurps_desk.rules.evaluation.scope import NO_SITUATION


def usable_items(campaign: Campaign, who: str) -> dict[str, tuple[Item, tuple[MagicEffect, ...]]]:
    """The items that have effects and uses left, by id. Stored gear is out of reach in a fight."""
    sheet, found = sheet_in(campaign, who), {}
    for item in walk(sheet.build.carried + (() if is_fighting(campaign, who) else sheet.build.stored)):
        effects = tuple(each for each in effects_of(sheet.rules, item) if each.do != "store")
        if effects and total_uses_left(sheet.character, item):
            found[item.id] = (item, effects)
    return found


def total_uses_left(character: Character, item: Item) -> int:
    """The uses in the whole stack. An item that lists no uses has one."""
    spent = item.max_uses - character.state.uses_left(item)
    return max(0, int(item.quantity) * max(1, item.max_uses) - spent)


def use_item(draft: Draft, task: UseItem) -> Steps[None]:
    who, subject = task.character, task.subject
    if not (draft.campaign.find(subject) and (found := usable_items(draft.campaign, who).get(task.item))):
        return
    spend_turn(draft, who, "ready")
    item, effects = found
    left = total_uses_left(draft.campaign.character(who), item) - 1
    draft.change(who, lambda character: _with_use_spent(character, item))
    text = f"uses {item.name}" + ("" if subject == who else f" on {draft.name(subject)}")
    draft.say(who, f"{text}: {left} left", veiled=text)
    # Resistance to magic cannot be switched off, even for a welcome potion (B67).
    if draft.sheet(subject).work("spell.resistance").value > 0:
        result = yield from success_roll(
            draft, lambda: resistance_prompt(draft, subject, "ht", item.name, NO_SITUATION)
        )
        if result and result.success:
            draft.say(subject, f"resists {item.name}")
            return
    for effect in effects:
        yield from magic_effects.apply_effect(draft, subject, effect, item.name)


def _with_use_spent(character: Character, item: Item) -> Character:
    """The character with one use of the item spent. The last item with uses stays, empty, so it can be refilled."""
    spent = dict(character.state.uses_spent)
    uses = spent.pop(item.id, 0) + 1
    if uses < item.max_uses or (item.max_uses and item.quantity < 2):
        return character.with_state(uses_spent={**spent, item.id: uses})
    # An empty one was set aside, so this use came from the next.
    spent |= {item.id: 1} if item.max_uses and uses > item.max_uses else {}
    return use_up(character.with_state(uses_spent=spent), item)
