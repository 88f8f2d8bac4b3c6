"""Why a declared attack cannot be made under any rules. Each function gives "" if its reason does not apply."""

from gurps_desk.core.numbers import number_text
from gurps_desk.play.state.ammunition import is_loaded_ahead
from gurps_desk.play.state.attacks.declared_turn import DeclaredTurn
from gurps_desk.play.state.attacks.limited_uses import recharge_refusal
from gurps_desk.play.state.attacks.turn_choices import TurnChoices
from gurps_desk.play.state.conditions import GRAPPLED
from gurps_desk.play.state.targets import yards_between
from gurps_desk.play.state.weapon_state import weapon_phrase


def out_of_reach(turn: DeclaredTurn) -> str:
    if not (turn.reach and turn.too_far):
        return ""
    name = turn.foe.character.name if turn.foe else "The target"
    what = weapon_phrase(turn.attack) if turn.attack else f"a {turn.title.lower()}"
    yards = number_text(turn.distance)
    return f"{name} is {yards} yd away, and {what} has reach {turn.reach[1] or 'C'}: close first"


def missing_for_attack(turn: DeclaredTurn) -> str:
    """The refusal for an attack that lacks a weapon, ammunition, a target or a grapple."""
    technique = turn.declaration.technique
    if technique == "strike":
        carried = turn.ammunition if turn.attack and not is_loaded_ahead(turn.attack) else None
        if carried and carried.quantity <= 0:
            return f"{carried.name}: none is left"
        return recharge_refusal(turn.campaign, turn.attack) if turn.attack else "Choose a weapon"
    if turn.foe is None:
        return "" if turn.foe_unknown and not turn.contested else "Choose a target"
    if not turn.offers(technique):
        return f"{turn.title} needs a grapple first"
    if technique == "takedown" and turn.attacker.state.stance.grappling != turn.declaration.target:
        return "A takedown needs a grapple first"
    if technique == "break_free":
        return "" if turn.attacker.condition_level(GRAPPLED) else "Not grappled"
    return _too_far_to_hold(turn) if turn.contested else ""


def _too_far_to_hold(turn: DeclaredTurn) -> str:
    """The refusal for a hold on a foe whom the GM has put beyond all of the holder's reach."""
    yards = yards_between(turn.campaign, turn.character, turn.declaration.target) or 0
    grapple = TurnChoices(turn.campaign, turn.character, turn.declaration.but(technique="grapple")).reach or (0, 0)
    longest = max([grapple[1], *(each.reach[1] for each in turn.attacker.attacks if not each.weapon.ranged)])
    # The extra yard is for a foe who was caught while retreating.
    return f"The grappled foe is {number_text(yards)} yd away" if yards > longest + 1 else ""
