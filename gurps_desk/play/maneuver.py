"""Carrying out a declared maneuver."""

from gurps_desk.model.state import RANDOM_LOCATION, Declaration, Feint, Focus
from gurps_desk.model.task import TakeTurn
from gurps_desk.play import checks, close_combat, conditions, order
from gurps_desk.play.attack import attack
from gurps_desk.play.deeds import Occasion
from gurps_desk.play.draft import Draft, with_combatant, with_fight
from gurps_desk.play.prompt import Choice, Prompt, Steps
from gurps_desk.play.readying import ready
from gurps_desk.play.strike import Strike, pair_key
from gurps_desk.play.weapons import in_hand, takes_the_hand, unreadiness

_MOST_ATTACKS = 10
_HOLD = "none"


def take_maneuver(draft: Draft, task: TakeTurn) -> Steps[None]:
    who, declaration = task.character, task.declaration
    strike = Strike(draft.campaign, who, declaration)
    if (maneuver := strike.maneuver) is None:
        return
    if reason := strike.refusal():
        draft.say(who, f": The GM allows {maneuver.name} despite the rules. {reason}", kind="ruling")
    elif strike.caution:
        draft.say(who, f": {strike.caution}", kind="ruling")
    abandon_long_action(draft, who)
    if maneuver.action == "ready" and (weapon := draft.sheet(who).attack(declaration.weapon)):
        takes_the_turn = yield from ready(draft, who, weapon)
        _remember(draft, strike)
        draft.set_stance(who, maneuver=maneuver.id if takes_the_turn else "")
        return
    _remember(draft, strike)
    draft.set_stance(who, maneuver=maneuver.id)
    if strike.attacks:
        yield from _attacks(draft, task, strike)
        return
    at_whom = f" at {strike.foe.character.name}" if strike.foe and maneuver.action == "aim" else ""
    draft.say(who, f": {maneuver.name}{at_whom}")
    match maneuver.action:
        case "feint":
            yield from close_combat.feint(draft, strike)
        case "aim":
            draft.set_stance(who, focus=_focus(strike))
        case "posture":
            conditions.set_posture(draft, who, strike.posture)
        case "wait":
            draft.campaign = with_combatant(draft.campaign, who, waiting=True)


def _attacks(draft: Draft, task: TakeTurn, strike: Strike) -> Steps[None]:
    if strike.maneuver and strike.maneuver.family:
        draft.say(task.character, f": {strike.maneuver.name}")
    task = task.but(declaration=task.declaration.but(options=strike.levels))
    for option, _ in strike.options.values():
        if task.declaration.options.get(option.id):
            yield from checks.carry_out(draft, option, option.then, Occasion(task.character, strike.situation))
    if strike.attacker.flag("attack.feints_first", strike.situation):
        yield from close_combat.feint(draft, strike)
    count = min(_MOST_ATTACKS, strike.attacker.work("attack.count", strike.situation).whole)
    yield from attack(draft, task)
    # A feint lasts for all of this turn's attacks, and no longer.
    if feint := draft.campaign.character(task.character).state.stance.feint:
        draft.set_stance(task.character, feint=Feint(target=feint.target, margin=feint.margin, turn_ends_left=1))
    draft.then(*[task.but(task="attack")] * (count - 1))


def attack_again(draft: Draft, task: TakeTurn) -> Steps[None]:
    """A turn's further attack. The last one may have felled the foe, or left the weapon useless."""
    who, card = task.character, task.declaration
    strike = Strike(draft.campaign, who, card)
    if reason := "Out of the fight" if strike.attacker.out else strike.attack and unreadiness(strike.attack):
        draft.say(who, f"cannot attack again. {reason}")
        return
    if card.target and (strike.foe is None or strike.foe.out):
        choices = [Choice(foe, draft.name(foe)) for foe in order.opponents(draft.campaign, who)]
        if strike.foe and not conditions.is_dead(strike.foe):
            choices.append(Choice(card.target, f"{strike.foe.character.name}, who is down"))
        picked = _HOLD
        if choices:
            choices.append(Choice(_HOLD, "Nobody", shortcut="N"))
            likely = _HOLD if choices[0].key == card.target else choices[0].key
            title = "Target of the next attack"
            answer = yield Prompt("choice", f"retarget:{who}", title, who, choices=tuple(choices), likely=likely)
            picked = _HOLD if answer.skipped else answer.choice
        if picked == _HOLD:
            draft.say(who, "makes no further attack")
            return
        if picked != card.target:
            card = card.but(target=picked, location=card.location if card.location == RANDOM_LOCATION else "")
            card = card.but(facing="front")
    yield from attack(draft, task.but(declaration=card))


def _focus(strike: Strike) -> Focus:
    declaration, old = strike.declaration, strike.attacker.state.stance.focus
    focus = Focus(target=declaration.target, weapon=declaration.weapon, maneuver=declaration.maneuver)
    return focus.but(turns=old.turns + 1) if old and old.but(turns=1) == focus else focus


def _remember(draft: Draft, strike: Strike) -> None:
    """Keep the card for next time. The distance is kept for the pair, since it is the same from either end."""
    declaration, fight = strike.declaration, draft.campaign.fight
    if fight and declaration.distance is not None and declaration.target:
        distances = {**fight.distances, pair_key(strike.character, declaration.target): declaration.distance}
        draft.campaign = with_fight(draft.campaign, distances=distances)
        declaration = declaration.but(distance=None)
    if strike.maneuver and strike.maneuver.action != "attack":
        earlier = strike.attacker.state.declaration
        declaration = declaration.but(maneuver=earlier.maneuver or Declaration().maneuver)
    held = in_hand(strike.attacker)
    wielding = held.weapon.id if held and takes_the_hand(held) else ""
    draft.set_state(strike.character, declaration=declaration.but(modifier=0, posture=""), wielding=wielding)
    draft.campaign = with_combatant(draft.campaign, strike.character, declared=None)


def abandon_long_action(draft: Draft, who: str) -> None:
    for countdown in draft.campaign.countdowns:
        if countdown.character == who and countdown.turns_left is not None and (countdown.readies or countdown.casting):
            draft.campaign = draft.campaign.without_countdown(countdown)
            draft.say(who, f"breaks off: {countdown.label}")
