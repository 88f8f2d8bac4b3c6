"""Which weapons a character may use, hold or ready, and putting one in a hand."""

from gurps_desk.model.campaign import Campaign
from gurps_desk.model.declaration import Declaration
from gurps_desk.model.rows import Item
from gurps_desk.play.base.lookups import sheet_in, table_sheet
from gurps_desk.play.commands import declarations, turns
from gurps_desk.play.state.attacks.strike import Strike
from gurps_desk.play.state.turn_order import rounds_for
from gurps_desk.play.state.weapon_state import turns_to_reload
from gurps_desk.rules.derived.attacks import Attack
from gurps_desk.rules.derived.hands import usable_attacks
from gurps_desk.rules.derived.sheet import Sheet


def card_for_weapon(strike: Strike, key: str) -> Declaration:
    """The card for a newly chosen weapon or technique, with whatever movement it takes to use that.

    A maneuver that runs up to the target is replaced by a plain attack, if the new weapon needs no run.
    """
    campaign, who = strike.campaign, strike.character
    chosen = Strike(campaign, who, card := declarations.with_weapon(strike, key))
    if not (strike.foe and strike.maneuver) or strike.is_readying:
        return card
    if card.location and chosen.refusal() and not (anywhere := Strike(campaign, who, card.but(location=""))).refusal():
        # The location was for the last weapon, as the vitals are for a gun and not for a grenade.
        chosen, card = anywhere, anywhere.declaration
    if card.route and chosen.attacks and not chosen.refusal():
        return card
    if card.route and not (unrouted := Strike(campaign, who, card.but(route=None))).refusal():
        card = unrouted.declaration
    running_up = strike.maneuver.action == "none" or (strike.reach and strike.movement.goes_somewhere)
    if strike.ordinal == 1 and strike.movement.approaches and running_up:
        attack = Strike(campaign, who, card.but(maneuver=Declaration().maneuver, route=None, closes=None))
        card = attack.declaration if attack.maneuver and not attack.maneuver_refusal(attack.maneuver) else card
    return declarations.closing_in(campaign, who, card)


def weapons_to_ready(strike: Strike) -> list[Attack]:
    """Carried weapons, and the one already declared even if it is a natural attack."""
    declared = strike.declaration.weapon
    return [
        each for each in usable_attacks(strike.attacker) if isinstance(each.owner, Item) or each.weapon.id == declared
    ]


def reload_turns(strike: Strike) -> int:
    """How many turns the declared Ready takes to reload its weapon. 0 for any other maneuver."""
    return rounds_for(strike.campaign, turns_to_reload(strike.attack)) if strike.is_readying and strike.attack else 0


def aim_bonus(strike: Strike) -> int:
    """What the declared Aim or Evaluate will add to the next attack. 0 for any other maneuver."""
    if not (strike.maneuver and strike.maneuver.action == "aim"):
        return 0
    facts, maneuver = strike.situation.facts, strike.maneuver.id
    so_far = int(str(facts["attack.aim_turns"])) if facts["attack.aim_maneuver"] == maneuver else 0
    aimed = so_far + table_sheet(strike.campaign).work("round.book_turns").whole
    after = strike.situation.given({"attack.aim_turns": aimed, "attack.aim_maneuver": maneuver})
    return strike.attacker.work("attack.aim", after).whole


def needs_readying(sheet: Sheet, attack: Attack) -> bool:
    """Whether the weapon has been fired or left unready."""
    return bool(sheet.state.shots_fired.get(attack.weapon.id)) or attack.owner.id in sheet.state.unready


def weapons_to_hold(sheet: Sheet, *, off_hand: bool) -> list[Attack]:
    """The weapons that a hand can be given. Natural attacks are left out for the off hand."""
    return [each for each in usable_attacks(sheet) if not off_hand or isinstance(each.owner, Item)]


def put_in_hand(campaign: Campaign, character_id: str, weapon_id: str, *, off_hand: bool) -> Campaign:
    """Change what one hand holds. A character who lacks the weapon is left as they are."""
    sheet = sheet_in(campaign, character_id)
    if weapon_id and not sheet.attack(weapon_id):
        return campaign
    held = sheet.state.declaration
    return turns.hold(campaign, character_id, *((held.weapon, weapon_id) if off_hand else (weapon_id, held.off_hand)))
