"""On a map, a weapon with a starred reach stays at the reach of its last blow until it is readied (B269)."""

from gurps_desk.model.campaign import Campaign
from gurps_desk.play.base.draft import Draft
from gurps_desk.play.base.lookups import combatant_in, with_combatant
from gurps_desk.rules.derived.attacks import Attack


def reach_held(campaign: Campaign, who: str, weapon: Attack) -> int | None:
    """The reach at which the weapon is fixed, or None if any of its reaches may be used."""
    combatant = combatant_in(campaign, who) if _is_starred(weapon) else None
    held = combatant.reaches.get(weapon.owner.id) if combatant and combatant.position else None
    return held if held is not None and weapon.reach[0] <= held <= weapon.reach[1] else None


def hold_reach(draft: Draft, who: str, weapon: Attack, yards: int | None) -> None:
    """Fix the weapon's reach at `yards` or, with None, allow any reach again."""
    combatant = combatant_in(draft.campaign, who) if _is_starred(weapon) else None
    if combatant and combatant.position and draft.sheet(who).flag("reach.needs_ready"):
        others = {owner: held for owner, held in combatant.reaches.items() if owner != weapon.owner.id}
        reaches = others if yards is None else others | {weapon.owner.id: yards}
        draft.campaign = with_combatant(draft.campaign, who, reaches=reaches)


def _is_starred(weapon: Attack) -> bool:
    return "*" in weapon.weapon.reach and weapon.reach[0] < weapon.reach[1]
