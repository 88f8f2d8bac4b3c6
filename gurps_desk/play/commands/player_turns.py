"""A fight from one player's sheet. It has that character alone, and begins when it is first needed.

Between the player's turns it is nobody's turn, which is when foes attack.
"""

from gurps_desk.model.agenda import Procedure
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.declaration import Declaration
from gurps_desk.model.task import Defend, Milestone, Task
from gurps_desk.play import engine
from gurps_desk.play.base.draft import Draft
from gurps_desk.play.base.lookups import sheet_in, with_fight
from gurps_desk.play.commands import declarations, fight, game_clock, turns
from gurps_desk.play.commands.direct_damage import DirectDamage, damage_task
from gurps_desk.play.procedures.rule_checks import checks
from gurps_desk.play.state import participants, turn_order
from gurps_desk.play.state.attacks.strike import Strike
from gurps_desk.play.state.long_actions import maneuver_for


def may_act(campaign: Campaign, who: str) -> bool:
    return participants.whose_turn(campaign) == who and not turns.has_acted(campaign, who)


def next_turn(campaign: Campaign, who: str) -> Campaign:
    """Go on to the player's next turn. If the character is out of the fight, one round just passes."""
    if sheet_in(campaign, who).out and participants.fight_is_on(campaign) and not campaign.agenda:
        return game_clock.advance(campaign, turn_order.round_seconds(campaign))
    if participants.fight_is_on(campaign):
        return turns.next_turn(campaign)
    return _queue_last(_in_a_fight(campaign, who), Milestone(task="next_turn"))


def ready_to_act(campaign: Campaign, who: str) -> Campaign:
    """Go on to the next turn if this one is spent."""
    return campaign if may_act(campaign, who) else next_turn(campaign, who)


def plain_attack(campaign: Campaign, who: str, weapon: str, modifier: int = 0) -> Declaration:
    """An attack card with no options, or a Ready if the weapon needs one. A repeated shot keeps its range and shots."""
    last = declarations.default_declaration(campaign, who)
    card = Declaration(weapon=weapon, off_hand=last.off_hand, ammunition=last.ammunition, modifier=modifier)
    if declarations.further_attack(campaign, who):
        card = card.but(maneuver=last.maneuver)
    strike = Strike(campaign, who, card)
    must_ready = strike.unready or (strike.must_draw and strike.refusal())
    if must_ready and (ready := maneuver_for(strike.attacker, "ready")):
        card = card.but(maneuver=ready.id)
    return card.but(distance=last.distance, shots=last.shots) if strike.ranged and last.weapon == weapon else card


def defend(campaign: Campaign, who: str) -> Campaign:
    return _queue_attack(campaign, who, Defend(task="defend", character=who))


def take_hit(campaign: Campaign, who: str, harm: DirectDamage) -> Campaign:
    return _queue_attack(campaign, who, damage_task(sheet_in(campaign, who), harm))


def pass_time(campaign: Campaign, who: str, seconds: int, *, resting: bool) -> Campaign:
    """End any fight, then advance the clock."""
    return game_clock.advance(fight.end(campaign), seconds, [who] * resting)


def _queue_attack(campaign: Campaign, who: str, task: Task) -> Campaign:
    """Play an attack on the player. It ends the player's turn first, which affects how long shock lasts."""
    if campaign.agenda:
        return engine.queue(campaign, task)
    campaign = _in_a_fight(campaign, who)
    if participants.whose_turn(campaign) == who:
        campaign = with_fight(engine.queue(campaign, Milestone(task="end_turn")), turn="")
    return _queue_last(campaign, task)


def _in_a_fight(campaign: Campaign, who: str) -> Campaign:
    if participants.fight_is_on(campaign):
        return campaign
    # Joining makes the character stand, but the player may have knelt or lain down for this very shot.
    posture = campaign.character(who).state.posture
    campaign = fight.join(campaign, who).changing(who, lambda character: character.with_state(posture=posture))
    campaign = with_fight(campaign, round=1).logged(participants.FIGHT_BEGINS, kind="turn")
    return engine.queue(
        campaign, *checks.moments_due(Draft(campaign), "fight_start", [who], {}), Milestone(task="initiative")
    )


def _queue_last(campaign: Campaign, task: Task) -> Campaign:
    """Play `task` after whatever is already due."""
    if not campaign.agenda:
        return engine.queue(campaign, task)
    return engine.settle(campaign.but(agenda=(*campaign.agenda, Procedure(task=task))))
