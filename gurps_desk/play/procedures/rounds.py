"""The procedures that move a fight from turn to turn and round to round."""

from collections import defaultdict
from collections.abc import Iterable

from gurps_desk.core.dice import Dice
from gurps_desk.core.numbers import Number
from gurps_desk.core.text import counted
from gurps_desk.model.declaration import Stance
from gurps_desk.model.effect import Plain
from gurps_desk.model.fight import Combatant
from gurps_desk.model.task import Milestone, Moment, PassTime, RunOut
from gurps_desk.play.base.draft import Draft
from gurps_desk.play.base.log_visibility import Secrets
from gurps_desk.play.base.lookups import (
    combatant_in,
    combatants_of,
    table_sheet,
    with_combatant,
    with_combatants,
    with_fight,
)
from gurps_desk.play.base.prompt import Prompt, Steps, ask_all
from gurps_desk.play.procedures.rule_checks import checks
from gurps_desk.play.state import conditions, turn_order
from gurps_desk.play.state.attacks.strike import Strike
from gurps_desk.play.state.long_actions import abandon_long_action, long_action_of, maneuver_for
from gurps_desk.play.state.roll_prompts import dice_prompt, total_of
from gurps_desk.play.state.weapon_state import weapon_phrase
from gurps_desk.rules.derived.hands import in_hand

_NO_STANCE = Stance()


def play_milestone(draft: Draft, task: Milestone) -> Steps[None]:
    if draft.campaign.fight is None:
        return
    match task.task:
        case "start_round":
            _start_round(draft)
        case "initiative":
            yield from _initiative(draft)
        case "declarations":
            yield from _declarations(draft)
        case "next_turn":
            _next_turn(draft)
        case "end_turn":
            _end_turn(draft)


def _standing_combatants(draft: Draft) -> list[Combatant]:
    return [each for each, sheet in turn_order.fighters_in_order(draft.campaign) if not sheet.out]


def _start_round(draft: Draft) -> None:
    assert draft.campaign.fight
    number, last_round = draft.campaign.fight.round + 1, combatants_of(draft.campaign)
    combatants = tuple(each.but(acted=False, rank=()) for each in last_round)
    draft.campaign = with_fight(draft.campaign, round=number, turn="", interrupted="", combatants=combatants)
    draft.say("", f"Round {number}", kind="turn")
    for combatant in combatants:
        who, sheet = combatant.character, draft.sheet(combatant.character)
        if any(conditions.duration_kind(sheet, each) == "round" for each in sheet.state.conditions):
            kept = [
                each
                for each in sheet.state.conditions
                if each.next_round or conditions.duration_kind(sheet, each) != "round"
            ]
            draft.set_state(who, conditions=tuple(each.but(next_round=False) for each in kept))
    for combatant in last_round:
        _log_new_initiative(draft, combatant)
    if number == 1:
        draft.then(*checks.moments_due(draft, "fight_start", (each.character for each in combatants), {}))
    standing = [each for each in combatants if not draft.sheet(each.character).out]
    draft.then(*_once_for_each_side(draft, standing))
    draft.then(*checks.moments_due(draft, "round_start", (each.character for each in standing), _fight_facts(draft)))
    draft.then(Milestone(task="initiative"), Milestone(task="declarations"), Milestone(task="next_turn"))


def _once_for_each_side(draft: Draft, standing: list[Combatant]) -> list[Moment]:
    """A `side_round` moment for each side, played by its leader if standing, or else the first who is not hidden."""
    moments: dict[str, Moment] = {}
    for each in sorted(standing, key=lambda each: (not each.leader, each.hidden)):
        for moment in checks.moments_due(draft, "side_round", [each.character], _fight_facts(draft)):
            moments.setdefault(each.side, moment)
    return list(moments.values())


def _log_new_initiative(draft: Draft, combatant: Combatant) -> None:
    sheet = draft.sheet(combatant.character)
    if not combatant.rank or combatant.placed is not None or sheet.out:
        return
    if turn_order.fresh_rank(sheet, combatant)[0] != combatant.rank[0]:
        score, held = turn_order.initiative_of(sheet, combatant.but(rank=())), in_hand(sheet)
        holding = f", holding {weapon_phrase(held)}" if held else ""
        draft.say(combatant.character, f"now has initiative {score}{holding}", score)


def _initiative(draft: Draft) -> Steps[None]:
    """Roll for whoever has not yet, and fix the rank of whoever has none for this round."""
    dice = {
        each.character: draft.sheet(each.character).dice("initiative.dice")
        for each in combatants_of(draft.campaign)
        if each.die is None
    }
    rolling = {who: each for who, each in dice.items() if each}
    yield from _roll_for(draft, "Initiative", "die", rolling)
    ranks = {}
    for combatant in combatants_of(draft.campaign):
        who, sheet = combatant.character, draft.sheet(combatant.character)
        if who in rolling:
            score = turn_order.initiative_of(sheet, combatant.but(rank=()))
            draft.say(who, f"has initiative {score}", score)
        if who in rolling or not combatant.rank:
            ranks[who] = {"rank": turn_order.fresh_rank(sheet, combatant)}
    draft.campaign = with_combatants(draft.campaign, ranks)
    tied = dict.fromkeys(_tied(draft), Dice(1))
    yield from _roll_for(draft, "Tie-break", "tie_roll", tied)
    if not tied:
        return
    # A roll with nobody in sight to tie with would give away one who is hidden.
    with draft.secretly(not Secrets(draft.campaign).hidden.isdisjoint(tied)):
        for combatant in combatants_of(draft.campaign):
            if combatant.character in tied:
                draft.say(combatant.character, f"rolls {combatant.tie_roll} to break a tie")


def _tied(draft: Draft) -> list[str]:
    """The combatants who need a tie-break roll. Copies of one foe go in their numbered order instead."""
    # After the first round there is seldom a new tie, which can be told without putting everyone in order.
    if not _tied_among(draft, combatants_of(draft.campaign)):
        return []
    return _tied_among(draft, _standing_combatants(draft))


def _tied_among(draft: Draft, combatants: Iterable[Combatant]) -> list[str]:
    ranks: dict[tuple[Number, ...], list[Combatant]] = defaultdict(list)
    for combatant in combatants:
        if combatant.placed is None:
            ranks[combatant.rank].append(combatant)
    find = draft.campaign.character
    groups = [group for group in ranks.values() if len({find(e.character).copy_of or e.character for e in group}) > 1]
    return [each.character for group in groups for each in group if each.tie_roll is None]


def _roll_for(draft: Draft, title: str, field: str, dice: dict[str, Dice]) -> Steps[None]:
    """Ask for each character's dice, and store the total in `field` of its combatant."""
    if not dice:
        return
    prompts = [dice_prompt(f"{title}:{who}", title, who, each) for who, each in dice.items()]
    answers = yield from ask_all(title, title, prompts)
    totals = {who: {field: total_of(answer) or 0} for who, answer in zip(dice, answers, strict=True)}
    draft.campaign = with_combatants(draft.campaign, totals)


def _declarations(draft: Draft) -> Steps[None]:
    style = table_sheet(draft.campaign).value("initiative.declarations")
    if draft.campaign.player_file:
        return
    if style == "grid" and _standing_combatants(draft):
        yield Prompt("declarations", "declarations", "Declare actions, slowest first")
    elif style == "spoken":
        names = ", ".join(
            draft.name(each.character) for each in reversed(_standing_combatants(draft)) if not each.hidden
        )
        draft.say("", f"Declare in this order: {names}")


def _next_turn(draft: Draft) -> None:
    fight = draft.campaign.fight
    assert fight
    if combatant_in(draft.campaign, fight.interrupted):
        draft.campaign = with_fight(draft.campaign, turn=fight.interrupted, interrupted="")
        return
    fighters = turn_order.fighters_in_order(draft.campaign)
    for combatant, sheet in fighters:
        if not (combatant.acted or sheet.out):
            _begin_turn(draft, combatant.character)
            return
    draft.campaign = with_fight(draft.campaign, turn="")
    for fallen in (each.character for each in combatants_of(draft.campaign) if not each.acted):
        _skip_fallen(draft, fallen)
    if not all(sheet.out for _, sheet in fighters):
        until = draft.campaign.clock + turn_order.round_seconds(draft.campaign)
        draft.then(PassTime(task="time", until=until, between_rounds=True), Milestone(task="start_round"))
    else:
        draft.say("", "Nobody is left standing.")


def _begin_turn(draft: Draft, who: str) -> None:
    draft.campaign = with_combatants(draft.campaign, {who: {"acted": True, "waiting": False}}, turn=who)
    old = draft.campaign.character(who).state.stance
    kept = _NO_STANCE.but(focus=old.focus, feint=old.feint, grappling=old.grappling, held_location=old.held_location)
    draft.set_state(who, stance=kept)
    conditions.expire(draft, who, "until_next_turn")
    conditions.expire_at_turn_of(draft, who)
    _queue_for_turn(draft, who, "turn_start")
    _continue_long_action(draft, who, old.maneuver)
    _count_down(draft, who)


def _continue_long_action(draft: Draft, who: str, last_maneuver: str) -> None:
    """Spend the turn on a casting or reload, or break it off if its maneuver is forbidden, as by a stun."""
    if (countdown := long_action_of(draft.campaign, who)) is None:
        return
    sheet, action = draft.sheet(who), "ready" if countdown.readies else "concentrate"
    last = sheet.rules.maneuvers.get(last_maneuver)
    maneuver = last if last and last.action == action else maneuver_for(sheet, action)
    card = sheet.state.declaration.but(maneuver=maneuver.id if maneuver else "")
    if maneuver and Strike(draft.campaign, who, card).maneuver_refusal(maneuver):
        abandon_long_action(draft, who)
    else:
        draft.set_stance(who, maneuver=card.maneuver)


def _skip_fallen(draft: Draft, who: str) -> None:
    """Skip a fallen character's turn. Conditions and countdowns that last for turns still run out."""
    draft.set_state(who, stance=_NO_STANCE)
    conditions.expire(draft, who, "until_next_turn", "through_next_turn", quietly=True)
    conditions.expire_at_turn_of(draft, who)
    abandon_long_action(draft, who)
    _count_down(draft, who)


def _count_down(draft: Draft, who: str) -> None:
    for countdown in draft.campaign.countdowns:
        if countdown.character != who or countdown.turns_left is None:
            continue
        left = countdown.turns_left - 1
        others = tuple(each.but(turns_left=left) if each is countdown else each for each in draft.campaign.countdowns)
        draft.campaign = draft.campaign.but(countdowns=others)
        if left <= 0:
            draft.then(RunOut(task="run_out", countdown=countdown.id))
        elif countdown.readies or countdown.casting:
            draft.say(who, f": {countdown.label}, {counted(left, 'more turn')}")


def _end_turn(draft: Draft) -> None:
    assert draft.campaign.fight
    who = draft.campaign.fight.turn
    if not draft.campaign.find(who):
        return
    state = draft.campaign.character(who).state
    feint, maneuver = state.stance.feint, draft.sheet(who).rules.maneuvers.get(state.stance.maneuver)
    if state.conditions:
        aged = tuple(
            c if c.turn_ends_left is None else c.but(turn_ends_left=c.turn_ends_left - 1) for c in state.conditions
        )
        draft.set_state(who, conditions=aged)
        conditions.end_conditions(draft, who, lambda condition: condition.turn_ends_left == 0)
    draft.set_stance(
        who,
        attacks=0,
        feint=feint.but(turn_ends_left=feint.turn_ends_left - 1) if feint and feint.turn_ends_left > 1 else None,
        focus=state.stance.focus if maneuver and maneuver.action in ("aim", "wait") else None,
    )
    draft.campaign = with_combatant(draft.campaign, who, declared=None)
    if state.stance.grappling:
        draft.then(*checks.moments_due(draft, "holding", [who], _fight_facts(draft)))
    _queue_for_turn(draft, who, "turn_end")


def _queue_for_turn(draft: Draft, who: str, moment: str) -> None:
    """Queue a turn's moment. It is skipped if no check is due, unless a task or countdown may change that first."""
    if draft.follow_ups or draft.campaign.countdowns:
        draft.then(*checks.moments_due(draft, moment, [who], _fight_facts(draft)))
    else:
        conditions.queue_moment(draft, who, moment, _fight_facts(draft))


def _fight_facts(draft: Draft) -> dict[str, Plain]:
    return {"fight.round": draft.campaign.fight.round if draft.campaign.fight else 0}
