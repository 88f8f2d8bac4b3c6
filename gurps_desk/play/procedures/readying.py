"""Drawing, reloading and recovering weapons."""

from gurps_desk.core.dice import Dice
from gurps_desk.core.text import counted
from gurps_desk.model.fight import Countdown
from gurps_desk.play.base.draft import Draft
from gurps_desk.play.base.prompt import Steps
from gurps_desk.play.procedures.rule_checks import checks
from gurps_desk.play.procedures.rule_checks.rule_actions import CheckContext
from gurps_desk.play.state.ammunition import after_loading, supply
from gurps_desk.play.state.conditions import queue_moment
from gurps_desk.play.state.long_actions import long_action_of
from gurps_desk.play.state.turn_order import rounds_for
from gurps_desk.play.state.weapon_state import (
    only_needs_drawing,
    readied,
    readying_situation,
    turns_to_reload,
    weapon_phrase,
    weapon_situation,
)
from gurps_desk.rules.derived.attacks import Attack
from gurps_desk.rules.derived.hands import in_hand


def fast_draw(draft: Draft, character_id: str, attack: Attack, why: str) -> Steps[bool]:
    """Offer any roll that readies the weapon at once, and return whether it succeeded. It only shortens a reload."""
    context = CheckContext(character_id, readying_situation(attack, why), attack.weapon.id)
    passed = checks.any_passed((yield from checks.play_checks(draft, "readying", context)))
    if passed and why != "reload":
        finish_readying(draft, character_id, attack.weapon.id, loads=not only_needs_drawing(attack))
    return passed


def ready(draft: Draft, character_id: str, attack: Attack) -> Steps[bool]:
    """The Ready maneuver. Returns whether it takes up the turn."""
    sheet, held = attack.sheet, in_hand(attack.sheet)
    gone = any(each.owner is attack.owner and each.magazine.thrown and not each.shots_left for each in sheet.attacks)
    # The one try at recovering a weapon came when it became unready.
    had_its_try = attack.owner.id in sheet.state.unready and not gone
    if turns := turns_to_reload(attack):
        # Where a round is several of the book's turns, one saved may save nothing.
        if rounds_for(draft.campaign, turns - 1) < rounds_for(draft.campaign, turns):
            turns -= yield from fast_draw(draft, character_id, attack, "reload")
    else:
        why = "grip" if held is not None and held.owner is attack.owner and not gone else "draw"
        if gone:
            others = tuple(each for each in sheet.state.unready if each != attack.owner.id)
            draft.set_state(
                character_id, unready=others, dropped=tuple(each for each in sheet.state.dropped if each in others)
            )
        if not had_its_try and (yield from fast_draw(draft, character_id, attack, why)):
            return False
        turns = 1
    if not had_its_try and attack.owner.id in draft.sheet(character_id).state.unready:
        return True
    rounds = rounds_for(draft.campaign, turns)
    if rounds <= 1:
        finish_readying(draft, character_id, attack.weapon.id, loads=not only_needs_drawing(attack))
        return rounds == 1
    label = f"Reloading {attack.name}"
    countdown = Countdown(
        id=draft.new_id(), label=label, character=character_id, turns_left=rounds - 1, readies=attack.weapon.id
    )
    draft.campaign = draft.campaign.with_countdown(countdown)
    draft.say(character_id, f"starts reloading {weapon_phrase(attack)}: {counted(rounds - 1, 'more turn')}")
    return True


def finish_readying(draft: Draft, character_id: str, weapon_id: str, *, loads: bool = True) -> None:
    if attack := draft.sheet(character_id).attack(weapon_id):
        fired = attack.sheet.state.shots_fired
        if (reloading := long_action_of(draft.campaign, character_id)) and reloading.readies == weapon_id:
            draft.campaign = draft.campaign.without_countdown(reloading)
        if loads:
            draft.change(character_id, lambda character: after_loading(attack, readied(character, attack)))
        else:
            draft.change(character_id, lambda character: readied(character, attack).with_state(shots_fired=fired))
        weapon = weapon_phrase(attack)
        carried = supply(attack)
        lacking = f", though no {carried.name} is left" if carried and carried.quantity <= 0 else ""
        reloads = loads and turns_to_reload(attack)
        draft.say(character_id, f"reloads {weapon}{lacking}" if reloads else f"has {weapon} ready")
        facts = {name: each for name, each in weapon_situation(attack).facts.items() if not isinstance(each, Dice)}
        queue_moment(draft, character_id, "readied", facts)
