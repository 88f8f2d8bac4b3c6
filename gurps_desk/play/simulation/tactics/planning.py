"""The plan for a turn: the first thing on a short list that applies and that the rules allow."""

from gurps_desk.core.pausable import Pausable
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.declaration import Declaration
from gurps_desk.play.base.lookups import sheet_in
from gurps_desk.play.commands import declarations, turns
from gurps_desk.play.simulation.tactics import magic, positioning, staying_back, weapons
from gurps_desk.play.simulation.tactics.matchup import most_shots
from gurps_desk.play.simulation.tactics.plan import Plan
from gurps_desk.play.simulation.tactics.turn import NEAR, Turn, share_left
from gurps_desk.play.state import turn_order
from gurps_desk.play.state.targets import likeliest_target

_MOST_TARGETS = 3
"""How many foes are considered, when the first cannot be hurt or reached."""


def plan_turn(campaign: Campaign, who: str, start: Campaign | None = None) -> Pausable[Plan | None]:
    """Plan a combatant's turn, or None to pass. `start` is the campaign as a simulated fight began."""
    further = declarations.further_attack(campaign, who)
    if not further and campaign.character(who).state.stance.attacks:
        # A second maneuver in the turn, for which the first one's attacks no longer count.
        campaign = turns.strike_for(campaign, who, Declaration()).campaign
    turn = Turn(campaign, who, start or campaign)
    if not turn.foes:
        return None
    if further:
        return (yield from _further_attack(turn, further))
    targets = _targets(turn)
    card = turn.card(targets[0])
    if turn.sheet.state.conditions and (plan := _helpless(turn, card)):
        return plan
    if plan := _escape(turn, card) or positioning.get_up(turn, card) or _flee(turn, card):
        return plan
    if plan := magic.heal(turn, card.target):
        return plan
    stays_back = staying_back.stays_back(turn)
    for foe in targets:
        if plan := (yield from _attack(turn, foe, stays_back=stays_back)):
            return plan
    if stays_back and (plan := staying_back.stay_back(turn, card.target)):
        return plan
    return (yield from _attack(turn, card.target, harmless=True)) or _last_resort(turn, card)


def _targets(turn: Turn) -> list[str]:
    """The foes to consider, likeliest first. The current target stays first while no other is nearer."""
    last = turn.sheet.state.declaration.target
    yards = {each: turn.yards_to(each) for each in turn.foes}
    foes = sorted(yards, key=yards.__getitem__)
    near = max(NEAR, yards[foes[0]])
    nearest = [each for each in foes if yards[each] <= near]
    first = last if last in nearest else likeliest_target(turn.campaign, turn.who, nearest)
    return [first, *(each for each in foes if each != first)][:_MOST_TARGETS]


def _further_attack(turn: Turn, card: Declaration) -> Pausable[Plan | None]:
    """Plan the turn's next attack. If the weapon is spent or the card swapped it, the weapons are ranked again."""
    ways, attack = [card, card.but(location="", options={})], turn.strike(card).attack
    changed = card.weapon != turn.sheet.state.declaration.weapon
    if attack and card.target and (changed or weapons.is_spent(turn, attack)):
        prospects = yield from weapons.prospects(turn, card.target)
        worthwhile = (each.attack for each in prospects if each.rough_value or not each.attack.special.has_costs)
        strikes = (turn.strike(ways[1].but(weapon=each.weapon.id, shots=most_shots(each))) for each in worthwhile)
        ways = [each.declaration for each in strikes if not positioning.endangers_friends(turn, each)]
    return next((Plan(each, "Its next attack") for each in ways if not turn.strike(each).refusal()), None)


def _helpless(turn: Turn, card: Declaration) -> Plan | None:
    """A plan for a combatant whose only allowed maneuver does nothing, as when stunned. Otherwise None."""
    strike = turn.strike(card)
    allowed = (each for each in turn.sheet.rules.maneuvers.values() if not strike.maneuver_refusal(each))
    only = next(allowed, None)
    if only is None or only.action != "none" or next(allowed, None):
        return None
    return Plan(card.but(maneuver=only.id), "All that it can do", helpless=True)


def _escape(turn: Turn, card: Declaration) -> Plan | None:
    """Plan an occasional maneuver that ends a condition, such as burning or a binding.

    That is worth a turn if the combatant has just been burned, or is held in place.
    """
    if not (sheet := turn.sheet).state.conditions:
        return None
    ways = [each for each in sheet.rules.maneuvers.values() if each.occasional and each.action == "none"]
    if not (ways := [each for each in ways if sheet.holds(each, each.when)]):
        return None
    lately = turn.campaign.clock - turn_order.round_seconds(turn.campaign)
    burned = any(each.damage_type == "burn" and each.at >= lately for each in sheet.state.wounds)
    hindered = any(map(turn.strike(card).maneuver_refusal, turn.maneuvers("posture")))
    way_out = turn.first_allowed(card, ways) if burned or hindered else None
    return Plan(way_out, sheet.rules.maneuvers[way_out.maneuver].name) if way_out else None


def _flee(turn: Turn, card: Declaration) -> Plan | None:
    if turn.style.flees_at is None or share_left(turn.sheet, "hp") > turn.style.flees_at:
        return None
    if away := positioning.move_away(turn, card):
        return Plan(away, "Flees", flees=True)
    # At the edge of the map it slips off, unless it is cornered.
    waiting = not turn.is_engaged and positioning.defend_only(turn, card)
    return Plan(waiting.card, "Flees", flees=True) if waiting else None


def _attack(turn: Turn, foe: str, *, harmless: bool = False, stays_back: bool = False) -> Pausable[Plan | None]:
    """Plan an attack or spell on `foe`. With `harmless`, try only free attacks that need a critical hit to do harm."""
    prospects = yield from weapons.prospects(turn, foe)
    for prospect in (each for each in prospects if bool(each.rough_value) != harmless):
        if harmless and prospect.attack.special.has_costs:
            continue
        if stays_back and staying_back.is_melee_weapon(prospect.attack):
            continue
        yield
        if plan := (yield from weapons.use(turn, foe, prospect)):
            plan = _keeping_away(turn, foe, prospect) or plan
            if not magic.spellbook(turn).harming:
                return plan
            return (yield from magic.attack_spell(turn, foe, (yield from prospect.value()))) or plan
    return None if harmless else (yield from magic.attack_spell(turn, foe, 0))


def _keeping_away(turn: Turn, foe: str, prospect: weapons.Prospect) -> Plan | None:
    if not (turn.style.keeps_away and prospect.attack.weapon.ranged and turn.yards_to(foe) <= NEAR):
        return None
    if turn.sheet.state.stance.focus:
        # It would lose its aim, aim again, and never shoot.
        return None
    if 0 < prospect.attack.ranges[1] < NEAR + turn.sheet.move().value:
        # It would be out of range, and only have to come back.
        return None
    quicker = turn.sheet.move().value > sheet_in(turn.campaign, foe).move().value + 1
    away = positioning.move_away(turn, turn.card(foe)) if quicker else None
    return Plan(away, "Backs away to shoot") if away else None


def _last_resort(turn: Turn, card: Declaration) -> Plan | None:
    """Go nearer, or else whatever the attack card would offer, such as breaking free or doing nothing."""
    blocked = turn.yards_to(card.target) > 1
    if blocked and (plan := positioning.advance(turn, card)):
        return plan
    if turn.sheet.attacks and not turn.yards_to(card.target) and (away := positioning.move_away(turn, card)):
        return Plan(away, "Makes room for its weapon")
    usual = declarations.default_declaration(turn.campaign, turn.who)
    strike = turn.strike(usual)
    if not strike.refusal() and (not strike.attack or (strike.maneuver and strike.maneuver.action == "none")):
        return Plan(usual, "All that it can do")
    return positioning.defend_only(turn, card)
