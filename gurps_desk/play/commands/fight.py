"""Setting a fight up, changing who is in it, and ending it."""

from collections.abc import Collection
from functools import reduce
from itertools import chain, repeat

from gurps_desk.core.base import new_id
from gurps_desk.core.errors import DeskError
from gurps_desk.core.units import duration_text
from gurps_desk.model.agenda import Procedure
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Character
from gurps_desk.model.declaration import Stance
from gurps_desk.model.fight import MOST_COPIES, Combatant, Entrant, Fight
from gurps_desk.model.state import PlayState
from gurps_desk.model.task import Answer, MakeRolls, Milestone, Moment, PassTime, RollDice, TakeTurn, Task
from gurps_desk.play import engine
from gurps_desk.play.base.draft import Draft
from gurps_desk.play.base.lookups import combatant_in, combatants_of, with_combatants, with_fight
from gurps_desk.play.commands.maps import with_empty_map
from gurps_desk.play.procedures.rule_checks import checks
from gurps_desk.play.state import conditions, participants, postures, turn_order
from gurps_desk.play.state.battle_map.map_figures import map_of
from gurps_desk.play.state.battle_map.map_placement import with_everyone_placed
from gurps_desk.play.state.long_actions import abandon_long_action
from gurps_desk.play.state.magic import running_spells


def join(campaign: Campaign, character_id: str, copies: int = 0, side: str = "", hidden: bool = False) -> Campaign:
    """Add a character, or that many separately tracked copies of it. This sets a fight up if there is none."""
    side = side or usual_side(campaign, campaign.character(character_id))
    return _place_arrivals(
        campaign,
        _enter(campaign, Entrant(character=character_id, copies=min(copies, MOST_COPIES), side=side, hidden=hidden)),
    )


def add(campaign: Campaign, character_ids: Collection[str], copies: int, side: str, hidden: bool) -> Campaign:
    """Add these characters: that many copies of each or, with 0, the characters themselves."""
    if not copies and all(combatant_in(campaign, who) for who in character_ids):
        names = ", ".join(campaign.character(who).name for who in character_ids)
        raise DeskError(f"Already in the fight: {names}.")
    sides = {who: side or usual_side(campaign, campaign.character(who)) for who in character_ids}
    entrants = (Entrant(character=who, copies=copies, side=sides[who], hidden=hidden) for who in character_ids)
    return _place_arrivals(campaign, reduce(_enter, entrants, campaign))


def usual_side(campaign: Campaign, character: Character) -> str:
    """The default side: its roster group. An ungrouped NPC joins the party's only enemy, or it would fight both."""
    combatants = combatants_of(campaign)
    party = {each.side for each in combatants if campaign.character(each.character).role == "player"}
    enemies = {each.side for each in combatants} - party
    is_loose = character.role == "npc" and not character.group
    return enemies.pop() if is_loose and party and len(enemies) == 1 else character.side


def joins_as_itself(campaign: Campaign, character: Character) -> bool:
    """Whether a character joins as itself by default. An unhurt foe joins as a copy, so its sheet stays unhurt."""
    if character.role == "player":
        return True
    ally = any(each.role == "player" and each.side == character.side for each in campaign.characters)
    free = character.status == "active" and not combatant_in(campaign, character.id)
    return free and (ally or bool(character.state.spent))


def join_as_usual(campaign: Campaign, character_ids: Collection[str]) -> Campaign:
    """Add each character as itself or as one copy, as `joins_as_itself` decides."""
    for who in character_ids:
        campaign = join(campaign, who, copies=0 if joins_as_itself(campaign, campaign.character(who)) else 1)
    return campaign


def join_party(campaign: Campaign) -> Campaign:
    if not (party := [who for who in participants.party(campaign) if not campaign.character(who).copy_of]):
        raise DeskError("There are no player characters yet.")
    return _place_arrivals(campaign, reduce(_enter, (Entrant(character=who) for who in party), campaign))


def join_encounter(campaign: Campaign, encounter_id: str, hidden: bool = False) -> Campaign:
    before, encounter = campaign, next(each for each in campaign.encounters if each.id == encounter_id)
    if encounter.map and not map_of(campaign):
        campaign = with_empty_map(campaign, encounter.map)
    on_its_map = bool(encounter.map and (in_use := map_of(campaign)) and in_use.id == encounter.map.id)
    for entrant in encounter.entrants:
        sent = entrant if on_its_map else entrant.but(positions=(), heights=())
        campaign = _enter(campaign, sent.but(hidden=hidden or entrant.hidden))
    return _place_arrivals(before, with_fight(campaign, name=encounter.name))


def start(campaign: Campaign) -> Campaign:
    if not campaign.fight or not campaign.fight.combatants:
        raise DeskError("Add someone to the fight first.")
    if campaign.fight.round:
        return campaign
    return engine.queue(campaign.logged(participants.FIGHT_BEGINS, kind="turn"), Milestone(task="start_round"))


def leave(campaign: Campaign, character_id: str) -> Campaign:
    """Take someone out of the fight. A copy ceases to exist."""
    if campaign.character(character_id).copy_of:
        return remove_character(campaign, character_id)
    attacking = any(isinstance(e.task, TakeTurn) and e.task.character == character_id for e in campaign.agenda)
    return engine.settle(_withdraw(_finish_blows(campaign) if attacking else campaign, character_id))


def remove_character(campaign: Campaign, character_id: str) -> Campaign:
    """Delete a character, and everything in play that refers to it."""
    if combatant_in(campaign, character_id):
        campaign = _finish_blows(campaign, [character_id])
    campaign = _without_pending(_withdraw(campaign, character_id), character_id)
    encounters = (
        e.but(entrants=tuple(n for n in e.entrants if n.character != character_id)) for e in campaign.encounters
    )
    others = tuple(each for each in campaign.characters if each.id != character_id)
    return engine.settle(campaign.but(characters=others, encounters=tuple(encounters)))


def end(campaign: Campaign, keep: Collection[str] = (), renew: Collection[str] = ()) -> Campaign:
    """End the fight. Wounds stay, combat conditions end, and copies are deleted unless they are in `keep`.

    The characters in `renew` are restored to life and full health, to be met again.
    """
    if campaign.fight is None:
        return campaign
    fighters, rounds = participants.fighters(campaign), campaign.fight.round
    copies = (who for who in fighters if campaign.character(who).copy_of and who not in keep)
    campaign = with_fight(_drop_turns(_finish_blows(campaign, {*copies, *renew}), ["", *fighters]), turn="")
    for character in map(campaign.character, fighters):
        campaign = leave(
            campaign.with_character(character.but(copy_of="")) if character.id in keep else campaign, character.id
        )
    campaign = campaign.logged("The fight ends.", kind="turn") if rounds else campaign
    campaign = reduce(_restored_to_health, renew, campaign.but(fight=None))
    veterans = filter(campaign.find, fighters if rounds else ())
    return engine.queue(campaign, *checks.moments_due(Draft(campaign), "fight_end", veterans, {"fight.round": rounds}))


def set_round_seconds(campaign: Campaign, seconds: int) -> Campaign:
    shortest, longest = turn_order.round_limits(campaign)
    if not shortest <= seconds <= longest:
        raise DeskError(f"A round lasts from {shortest} to {longest} seconds.")
    words = f"The GM makes a round {duration_text(seconds)}."
    return with_fight(campaign, round_seconds=seconds).logged(words, kind="ruling", secret=True)


def _enter(campaign: Campaign, entrant: Entrant) -> Campaign:
    original, fight = campaign.character(entrant.character), campaign.fight or Fight()
    arrivals = _copies(campaign, original, entrant.copies) if entrant.copies else [original]
    arrivals = [each for each in arrivals if not combatant_in(campaign, each.id)]
    side = entrant.side or original.side
    led = any(each.leader and each.side == side for each in fight.combatants)
    positions, heights = chain(entrant.positions, repeat(None)), chain(entrant.heights, repeat(0))
    combatants = [
        Combatant(
            character=each.id,
            side=side,
            hidden=entrant.hidden,
            leader=each.state.leads and not led,
            position=position,
            height=height,
        )
        for each, position, height in zip(arrivals, positions, heights, strict=False)
    ]
    characters = (*campaign.characters, *(arrivals if entrant.copies else ()))
    draft = Draft(campaign.but(characters=characters, fight=fight.but(combatants=(*fight.combatants, *combatants))))
    for arrival in arrivals:
        postures.get_up(draft, arrival.id)
        if fight.round:
            draft.say(arrival.id, "joins the fight")
    return draft.campaign


def _place_arrivals(before: Campaign, campaign: Campaign) -> Campaign:
    """Place new combatants on the map. If the fight has begun, it now begins for them too."""
    prepared = _prepared_positions(campaign)
    if waiting := prepared.keys() & {each.character for each in combatants_of(campaign) if not each.position}:
        campaign = with_combatants(campaign, {who: prepared[who] for who in waiting})
    campaign = with_everyone_placed(campaign)
    if not participants.fight_is_on(campaign):
        return campaign
    new = (who for who in participants.fighters(campaign) if not combatant_in(before, who))
    starting = checks.moments_due(Draft(campaign), "fight_start", new, {})
    return engine.queue(campaign, *starting, Milestone(task="initiative"))


def _prepared_positions(campaign: Campaign) -> dict[str, dict[str, object]]:
    """The party's starting positions and heights in the current encounter, by character id."""
    if not (fight := campaign.fight) or not fight.map:
        return {}
    played = (e for e in campaign.encounters if e.map and (e.name, e.map.id) == (fight.name, fight.map.id))
    if not (encounter := next(played, None)):
        return {}
    return {
        who: {"position": position, "height": encounter.party_heights.get(who, 0)}
        for who, position in encounter.party_positions.items()
    }


def _copies(campaign: Campaign, original: Character, count: int) -> list[Character]:
    original = campaign.find(original.copy_of) or original
    taken = {character.name for character in campaign.characters}
    names = [name for n in range(1, len(taken) + count + 1) if (name := f"{original.name} {n}") not in taken][:count]
    build = original.build.but(profile=original.build.profile.but(portrait=""))
    state = PlayState(declaration=original.state.declaration.but(target=""), free_draw=True)
    model = original.but(
        role="npc", group=original.side, status="active", origin=None, player="", build=build, state=state
    )
    return [model.but(id=new_id(), name=name, copy_of=original.id) for name in names]


def _restored_to_health(campaign: Campaign, character_id: str) -> Campaign:
    character = campaign.character(character_id)
    fresh = character.but(status="active", state=PlayState(declaration=character.state.declaration, free_draw=True))
    return _without_pending(campaign, character_id).with_character(fresh)


def _without_pending(campaign: Campaign, character_id: str) -> Campaign:
    """The campaign without the countdowns and tasks that concern the character."""
    countdowns = (
        c for c in campaign.countdowns if character_id not in (c.character, c.treatment and c.treatment.patient)
    )
    agenda = (each.but(task=task) for each in campaign.agenda if (task := _task_without(each.task, character_id)))
    return campaign.but(countdowns=tuple(countdowns), agenda=tuple(agenda))


def _withdraw(campaign: Campaign, character_id: str) -> Campaign:
    if campaign.fight is None or (combatant := combatant_in(campaign, character_id)) is None:
        return campaign
    draft = Draft(_drop_turns(campaign, [character_id]))
    draft.set_state(character_id, leads=combatant.leader)
    fight = draft.campaign.fight or campaign.fight
    for holder in draft.campaign.characters:
        if character_id in (holder.id, holder.state.stance.grappling):
            conditions.release_grapple(draft, holder.id)
    conditions.expire(draft, character_id, "fight", "until_next_turn", "through_next_turn", "round", quietly=True)
    sheet = draft.sheet(character_id)
    running_spells.drop_jets(draft, character_id)
    declaration = sheet.state.declaration.but(target="", distance=None, options={}, facing="front")
    if (held := sheet.attack(declaration.weapon)) and held.is_grenade:
        declaration = declaration.but(weapon="")
    posture = postures.posture_at_ease(sheet)
    picked_up = {attack.weapon.id for attack in sheet.attacks if attack.magazine.thrown}
    fired = {weapon: shots for weapon, shots in sheet.state.shots_fired.items() if weapon not in picked_up}
    draft.set_state(character_id, stance=Stance(), posture=posture, declaration=declaration)
    draft.set_state(character_id, unready=(), dropped=(), free_draw=True, shots_fired=fired, charged={})
    abandon_long_action(draft, character_id)
    a_round = turn_order.round_seconds(draft.campaign)
    countdowns = (
        each.on_the_clock(campaign.clock, a_round) if each.character == character_id else each
        for each in draft.campaign.countdowns
    )
    return with_fight(
        draft.campaign.but(countdowns=tuple(countdowns)),
        combatants=tuple(each for each in fight.combatants if each.character != character_id),
        turn="" if fight.turn == character_id else fight.turn,
        interrupted="" if fight.interrupted == character_id else fight.interrupted,
    )


def _task_without(task: Task, character_id: str) -> Task | None:
    """What is left of a task once a character is gone."""
    if isinstance(task, MakeRolls):
        attempts = tuple(each for each in task.attempts if each.character != character_id)
        return task.but(attempts=attempts) if attempts else None
    if isinstance(task, RollDice) and character_id in task.characters:
        rollers = tuple(each for each in task.characters if each != character_id)
        return task.but(characters=rollers) if rollers else None
    if isinstance(task, PassTime):
        return task.but(resting=tuple(each for each in task.resting if each != character_id))
    return None if getattr(task, "character", "") == character_id else task


def _needs_a_fight(task: Task) -> bool:
    return (
        isinstance(task, Milestone | TakeTurn)
        or (isinstance(task, PassTime) and task.between_rounds)
        or (isinstance(task, Moment) and task.moment in ("fight_start", "turn_start", "turn_end"))
    )


def _finish_blows(campaign: Campaign, discarded: Collection[str] = ()) -> Campaign:
    """Play out an attack that has landed, skipping the rolls of those who are about to be `discarded`.

    Anyone else's roll must be answered first, or a death check or the rest of a blast would be lost.
    """
    while any(isinstance(e.task, TakeTurn) and engine.has_landed_a_blow(campaign, e) for e in campaign.agenda):
        if (state := engine.progress(campaign)) is None:
            return engine.settle(campaign)
        if any(each.character not in discarded for each in state.prompt.rows or (state.prompt,)):
            raise DeskError("A blow has landed. Answer or skip the rolls that it calls for first.")
        campaign = engine.answer(campaign, Answer(skipped=True))
    return campaign


def _drop_turns(campaign: Campaign, fighters: Collection[str]) -> Campaign:
    """Drop the turns in progress of those who stop fighting."""

    def stays(procedure: Procedure) -> bool:
        return not (_needs_a_fight(procedure.task) and getattr(procedure.task, "character", "") in fighters)

    if campaign.agenda and not stays(campaign.agenda[0]):
        campaign = engine.break_off(campaign)
    return campaign.but(agenda=tuple(filter(stays, campaign.agenda)))
