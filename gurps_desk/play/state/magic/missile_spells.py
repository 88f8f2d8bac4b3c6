"""A missile spell that is held, and goes off in the hand."""

from gurps_desk.model.task import TakeDamage
from gurps_desk.play.base.draft import Draft
from gurps_desk.play.state.weapon_state import held_missile_spell


def detonate_held_missile(draft: Draft, who: str) -> None:
    """Make the held missile spell, if there is one, strike its own caster (B241)."""
    sheet = draft.sheet(who)
    if (missile := held_missile_spell(sheet)) is None:
        return
    held = dict(sheet.state.charged)
    dice = missile.damage_for(held.pop(missile.owner.id))
    draft.set_state(who, charged=held)
    if not (dice and missile.damage_type):
        draft.say(who, f"is struck by the held {missile.name}", "What it does is left to the GM.")
        return
    draft.say(who, f"is struck by the held {missile.name}")
    blow = TakeDamage(task="damage", character=who, amount=str(dice), damage_type=missile.damage_type)
    draft.then(blow.but(armor_divisor=missile.armor_divisor, tags=("magic",), cause=missile.name))
