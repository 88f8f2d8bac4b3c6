"""Carrying out a declared maneuver."""

from dataclasses import replace
from functools import partial

from gurps_desk.core.text import counted
from gurps_desk.model.declaration import Declaration, Feint, Focus
from gurps_desk.model.task import TakeTurn
from gurps_desk.play.base.draft import Draft
from gurps_desk.play.base.lookups import with_combatant
from gurps_desk.play.base.prompt import Steps
from gurps_desk.play.procedures import moving
from gurps_desk.play.procedures.attacks import close_combat
from gurps_desk.play.procedures.attacks.attack import attack
from gurps_desk.play.procedures.readying import fast_draw, ready
from gurps_desk.play.procedures.rule_checks import checks
from gurps_desk.play.procedures.rule_checks.rule_actions import CheckContext
from gurps_desk.play.state import postures
from gurps_desk.play.state.ammunition import after_shooting, supply, unloaded
from gurps_desk.play.state.attacks.held_reach import hold_reach
from gurps_desk.play.state.attacks.strike import Strike, strike_of
from gurps_desk.play.state.attacks.turn_choices import maneuvers_taken
from gurps_desk.play.state.long_actions import abandon_long_action, abandon_treatments, maneuver_for, stops_treating
from gurps_desk.play.state.weapon_state import can_fast_draw, weapon_phrase
from gurps_desk.rules.derived.hands import hands_are_known, in_hand, takes_the_hand

_MOST_ATTACKS = 10
_FOR_ONE_TURN = {"assumed_distance": None, "closes": None, "route": None, "at_hex": None, "modifier": 0, "posture": ""}
"""The fields of a card that are cleared for the next turn."""


def take_maneuver(draft: Draft, task: TakeTurn) -> Steps[None]:
    who, declaration = task.character, task.declaration
    strike = strike_of(draft.campaign, who, declaration)
    if (maneuver := strike.maneuver) is None:
        return
    _note_ruling(draft, strike)
    abandon_long_action(draft, who)
    if draft.campaign.countdowns and stops_treating(strike):
        abandon_treatments(draft, who)
    taken = maneuvers_taken(draft.sheet(who))
    draft.set_stance(who, attacks=0, maneuvers_taken=taken + 1)
    _change_ammunition(draft, strike)
    moving.forget_retreats(draft, who)
    if not (yield from _move(draft, strike)):
        _save_card(draft, strike, maneuver=maneuver.id)
        return
    if maneuver.action == "ready" and (weapon := draft.sheet(who).attack(declaration.weapon)):
        takes_the_turn = yield from ready(draft, who, weapon)
        hold_reach(draft, who, weapon, None)
        _save_card(
            draft, strike, maneuver=maneuver.id if takes_the_turn else "", maneuvers_taken=taken + takes_the_turn
        )
        return
    if not (yield from _draw(draft, strike)):
        _save_card(draft, strike, maneuver=(maneuver_for(strike.attacker, "ready") or maneuver).id)
        return
    _save_card(draft, strike, maneuver=maneuver.id)
    if strike.attacks:
        yield from _first_attack(draft, strike)
        yield from moving.move_after(draft, strike)
        return
    at_whom = f" at {strike.foe.character.name}" if strike.foe and maneuver.action == "aim" else ""
    if not (strike.movement.goes_somewhere and strike.movement.approaches):
        draft.say(who, f": {maneuver.name}{at_whom}")
    match maneuver.action:
        case "feint":
            yield from close_combat.feint(draft, replace(strike, campaign=draft.campaign, has_moved=True))
        case "aim":
            draft.set_stance(who, focus=_focus(strike))
        case "posture":
            postures.set_posture(draft, who, strike.posture)
        case "wait":
            draft.campaign = with_combatant(draft.campaign, who, waiting=True)


def _move(draft: Draft, strike: Strike) -> Steps[bool]:
    """Move, and return whether the maneuver goes on. Someone stopped on the way may still have the target in reach."""
    if (yield from moving.move_before(draft, strike)):
        return True
    return not (strike.attacks and replace(strike, campaign=draft.campaign, has_moved=True).too_far)


def _change_ammunition(draft: Draft, strike: Strike) -> None:
    """Switch to the declared ammunition. That needs a reload, except as a fight begins, when it counts as loaded."""
    who, weapon = strike.character, strike.attack
    if not (weapon and strike.may_change_ammunition and strike.ammunition):
        return
    if strike.ammunition is not supply(weapon):
        draft.say(who, f"changes to {strike.ammunition.name}")
        if strike.is_readying:
            draft.change(who, partial(unloaded, attack=weapon))
    draft.set_state(who, declaration=draft.state(who).declaration.but(ammunition=strike.declaration.ammunition))


def _note_ruling(draft: Draft, strike: Strike) -> None:
    if strike.maneuver and (reason := strike.refusal()):
        draft.say(
            strike.character, f": The GM allows {strike.maneuver.name} despite the rules. {reason}", kind="ruling"
        )
    elif strike.caution and not strike.must_draw and strike.ordinal == 1 and strike.declaration.distance is None:
        # A later attack is made from where the first was, and a typed distance is the GM's word.
        draft.say(strike.character, f": {strike.caution}", kind="ruling")


def _draw(draft: Draft, strike: Strike) -> Steps[bool]:
    """Fast-Draw if needed, and return whether the weapon is in hand in time. A failure takes the turn (B194)."""
    who, weapon = strike.character, strike.attack
    if not (weapon and strike.must_draw and can_fast_draw(weapon)) or (
        yield from fast_draw(draft, who, weapon, "draw")
    ):
        return True
    if weapon.owner.id not in draft.state(who).dropped:
        draft.say(who, f"spends the turn drawing {weapon_phrase(weapon)}")
    return False


def _first_attack(draft: Draft, strike: Strike) -> Steps[None]:
    who, count = strike.character, strike.attacker.work("attack.count", strike.situation).whole
    if strike.maneuver and strike.maneuver.family:
        draft.say(who, f": {strike.maneuver.name}")
    draft.set_stance(
        who,
        attacks=min(_MOST_ATTACKS, count),
        attacks_made=0,
        turn_options=strike.turn_options,
        struck_with=(),
        targets=(),
        shots=0,
    )
    for name in strike.turn_options:
        option = strike.attacker.rules.options[name]
        yield from checks.apply_actions(draft, option, option.then, CheckContext(who, strike.situation))
    if strike.attacker.flag("attack.feints_first", strike.situation):
        yield from close_combat.feint(draft, replace(strike, campaign=draft.campaign, has_moved=True))
    # A feint lasts for all of this turn's attacks, and no longer.
    if feint := draft.campaign.character(who).state.stance.feint:
        draft.set_stance(who, feint=Feint(target=feint.target, margin=feint.margin, turn_ends_left=1))
    yield from _attack(draft, strike)


def _attack(draft: Draft, strike: Strike) -> Steps[None]:
    """Play one attack, and note what it has used for the turn's others."""
    who, weapon, before = strike.character, strike.attack, draft.state(strike.character).stance
    wasted = min(strike.attacker.work("attack.shots_wasted", strike.situation).whole, strike.most_shots - 1)
    if weapon and wasted > 0:
        draft.change(who, partial(after_shooting, attack=weapon, shots=wasted))
        draft.say(who, f"loses {counted(wasted, 'shot')} between targets")
    draft.set_stance(
        who,
        attacks_made=before.attacks_made + 1,
        struck_with=(*before.struck_with, strike.key),
        targets=(*before.targets, strike.declaration.target),
    )
    blows = len(draft.blows)
    yield from attack(draft, who, strike.declaration)
    if strike.declaration.technique == "slam" and len(draft.blows) == blows:
        moving.overrun(draft, strike)
    if weapon and strike.movement.uses_the_map and not strike.ranged:
        hold_reach(draft, who, weapon, int(strike.distance))
    if strike.ranged:
        draft.set_stance(who, shots=before.shots + max(0, wasted) + strike.shots)


def attack_again(draft: Draft, task: TakeTurn) -> Steps[None]:
    """Play a turn's second or later attack, which has its own weapon and target."""
    who, declaration = task.character, task.declaration
    strike = strike_of(draft.campaign, who, declaration)
    _note_ruling(draft, strike)
    drawn = (yield from _move(draft, strike)) and (yield from _draw(draft, strike))
    if strike.must_draw:
        draft.set_state(who, declaration=draft.state(who).declaration.but(weapon=declaration.weapon), wielding="")
    if drawn:
        yield from _attack(draft, strike)
        yield from moving.move_after(draft, strike)
    else:
        draft.set_stance(who, attacks=0)


def _focus(strike: Strike) -> Focus:
    declaration, old = strike.declaration, strike.attacker.state.stance.focus
    focus = Focus(target=declaration.target, weapon=declaration.weapon, maneuver=declaration.maneuver)
    return focus.but(turns=old.turns + 1) if old and old.but(turns=1) == focus else focus


def _save_card(draft: Draft, strike: Strike, **stance: object) -> None:
    """Save the card for next turn, and what is now in hand. `stance` gives the stance fields to change."""
    state, held = draft.state(strike.character), in_hand(strike.attacker)
    draft.set_state(
        strike.character,
        stance=state.stance.but(**stance),
        declaration=_card_to_keep(draft, strike),
        wielding=held.weapon.id if held and takes_the_hand(held) else "",
        free_draw=False,
    )
    draft.campaign = with_combatant(draft.campaign, strike.character, declared=None)


def _card_to_keep(draft: Draft, strike: Strike) -> Declaration:
    card, earlier = strike.declaration, strike.attacker.state.declaration
    changes: dict[str, object] = {**_FOR_ONE_TURN, "ammunition": draft.state(strike.character).declaration.ammunition}
    if draft.campaign.fight and card.target:
        changes["distance"] = None
    action = strike.maneuver.action if strike.maneuver else "none"
    ran_up = strike.reach and strike.movement.goes_somewhere and strike.movement.approaches
    if action != "attack" or ran_up:
        changes["maneuver"] = earlier.maneuver or Declaration().maneuver
    uses_a_weapon = strike.attack and (strike.attacks or action in ("feint", "aim", "ready"))
    if not uses_a_weapon and hands_are_known(strike.attacker):
        changes["weapon"] = earlier.weapon
    return card if card.already_has(**changes) else card.but(**changes)
