"""What the GM does with a turn: declare it in advance, take it, and pass it on."""

from gurps_desk.core.errors import DeskError
from gurps_desk.model.battle_map import TOTAL_DARKNESS, Route
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.declaration import Declaration
from gurps_desk.model.effect import Option
from gurps_desk.model.task import Milestone, TakeTurn, UseOption
from gurps_desk.play import engine
from gurps_desk.play.base.draft import Draft
from gurps_desk.play.base.lookups import combatant_in, sheet_in, with_combatant, with_fight
from gurps_desk.play.commands.declarations import further_attack
from gurps_desk.play.state import turn_order
from gurps_desk.play.state.attacks.strike import Strike, strike_of
from gurps_desk.play.state.attacks.turn_choices import maneuvers_taken
from gurps_desk.play.state.conditions import too_late_this_round
from gurps_desk.play.state.long_actions import long_action_of
from gurps_desk.play.state.option_costs import is_on_offer
from gurps_desk.play.state.participants import is_waiting
from gurps_desk.rules.derived.sheet import Sheet


def has_acted(campaign: Campaign, character_id: str) -> bool:
    """Whether the turn's maneuver is spent, or cannot be taken, so that the natural next step is the next turn."""
    sheet = sheet_in(campaign, character_id)
    if sheet.out or not sheet.state.stance.maneuver:
        return sheet.out
    return further_attack(campaign, character_id) is None and not _has_another_maneuver(campaign, sheet)


def _has_another_maneuver(campaign: Campaign, sheet: Sheet) -> bool:
    """Whether the turn allows a further maneuver. False during a Wait or a long action, which it would break off."""
    if maneuvers_taken(sheet) >= sheet.work("maneuver.count").whole or not sheet.flag("maneuver.may_continue"):
        return False
    who = sheet.character.id
    return not (long_action_of(campaign, who) or is_waiting(campaign, who))


def is_undeclared(campaign: Campaign, who: str) -> bool:
    """Whether a suggestion may fill the card: nothing is declared, and there is no last attack to repeat."""
    combatant, last = combatant_in(campaign, who), campaign.character(who).state.declaration
    return bool(combatant and not combatant.declared and last.target not in turn_order.opponents(campaign, who))


def predeclare(campaign: Campaign, character_id: str, declaration: Declaration) -> Campaign:
    """Note what someone means to do this round."""
    return with_combatant(campaign, character_id, declared=declaration)


def hold(campaign: Campaign, character_id: str, weapon_id: str, off_hand: str = "") -> Campaign:
    """Set what a character has in hand, at no cost in time, as before a fight."""
    card = campaign.character(character_id).state.declaration.but(weapon=weapon_id, off_hand=off_hand)
    return campaign.changing(
        character_id, lambda character: character.with_state(declaration=card, wielding="", free_draw=False)
    )


def take(campaign: Campaign, character_id: str, declaration: Declaration, overrule: bool = False) -> Campaign:
    refuse_if_busy(campaign)
    strike = strike_for(campaign, character_id, declaration)
    if (reason := strike.refusal()) and not overrule:
        raise DeskError(f"{reason}.")
    if figure := strike.movement.figure:
        # Store the route, so that a replay need not search for it again.
        declaration = declaration.but(route=strike.movement.route or Route(facing=figure.position.facing))
    further = strike.ordinal > 1 and strike.attacks
    task = TakeTurn(task="attack" if further else "maneuver", character=character_id, declaration=declaration)
    return engine.queue(strike.campaign, task)


def strike_for(campaign: Campaign, character_id: str, declaration: Declaration) -> Strike:
    """The turn's further attack if one can be made, and otherwise a new maneuver."""
    if campaign.character(character_id).state.stance.attacks and not further_attack(campaign, character_id):
        campaign = campaign.changing(character_id, lambda character: character.with_stance(attacks=0))
    return strike_of(campaign, character_id, declaration)


def set_darkness(campaign: Campaign, darkness: int) -> Campaign:
    if campaign.fight is None:
        raise DeskError("There is no fight.")
    if not 0 <= darkness <= TOTAL_DARKNESS:
        raise DeskError("Darkness is from -1 to -9, or total.")
    return with_fight(campaign, darkness=darkness).logged(f"{darkness_text(darkness)}.", kind="ruling")


def darkness_text(darkness: int) -> str:
    return {0: "No darkness", TOTAL_DARKNESS: "Total darkness"}.get(darkness, f"Darkness -{darkness}")


def next_turn(campaign: Campaign) -> Campaign:
    refuse_if_busy(campaign)
    if not campaign.fight or not campaign.fight.round:
        raise DeskError("The fight has not started.")
    draft, who = Draft(campaign), campaign.fight.turn
    if campaign.find(who) and not has_acted(campaign, who):
        draft.say(who, "makes no further attack" if further_attack(campaign, who) else "passes the turn")
    return engine.queue(draft.campaign, Milestone(task="end_turn"), Milestone(task="next_turn"))


def interrupt(campaign: Campaign, character_id: str) -> Campaign:
    """Let someone who is waiting act now. The turn they broke into resumes afterwards."""
    refuse_if_busy(campaign)
    fight = campaign.fight
    if not (fight and is_waiting(campaign, character_id)) or sheet_in(campaign, character_id).out:
        raise DeskError(f"{campaign.character(character_id).name} is not waiting.")
    draft = Draft(campaign)
    if fight.interrupted and fight.turn not in ("", character_id) and not has_acted(campaign, fight.turn):
        _keep_waiting(draft, fight.turn)
    resumes = fight.interrupted or (fight.turn if fight.turn != character_id else "")
    campaign = with_combatant(draft.campaign, character_id, waiting=False)
    draft.campaign = with_fight(campaign, turn=character_id, interrupted=resumes)
    draft.set_stance(character_id, maneuver="")
    draft.say(character_id, "stops waiting and acts")
    return draft.campaign


def _keep_waiting(draft: Draft, who: str) -> None:
    """Give back the Wait of one who broke into a turn, when another breaks in before that action is taken."""
    if draft.state(who).stance.maneuver:
        raise DeskError(f"{draft.name(who)} is still acting. Finish that, or end it with Next Turn.")
    draft.campaign = with_combatant(draft.campaign, who, waiting=True)
    draft.say(who, "goes on waiting")


def free_options(sheet: Sheet) -> list[Option]:
    """The options that the character may use at any time, such as extra effort."""
    options = (option for option in sheet.rules.options.values() if option.moment == "any_time")
    return [option for option in options if is_on_offer(sheet, option)]


def use_option(campaign: Campaign, character_id: str, option_id: str) -> Campaign:
    sheet = sheet_in(campaign, character_id)
    if (option := next((each for each in free_options(sheet) if each.id == option_id), None)) is None or sheet.out:
        raise DeskError(f"{sheet.character.name} cannot do that now.")
    for kind in filter(None, (sheet.rules.conditions.get(each.name) for each in option.then if each.do == "condition")):
        late = too_late_this_round(campaign, character_id, kind)
        if any(each.kind == kind.id and each.next_round == late for each in sheet.state.conditions):
            raise DeskError(f"{sheet.character.name} has already done that for {'the next' if late else 'this'} round.")
    return engine.queue(campaign, UseOption(task="option", character=character_id, option=option_id))


def refuse_if_busy(campaign: Campaign) -> None:
    if engine.progress(campaign):
        raise DeskError("Answer or skip the open prompt first.")
