"""Preparing and starting a casting, and using a potion."""

import re
from dataclasses import replace

from gurps_desk.core.errors import DeskError
from gurps_desk.core.text import counted, normalize
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.fight import Countdown
from gurps_desk.model.magic import Casting
from gurps_desk.model.rows import Spell
from gurps_desk.model.task import Cast, PassTime, UseItem
from gurps_desk.model.tree import find, leaves
from gurps_desk.play import engine
from gurps_desk.play.base.draft import Draft
from gurps_desk.play.base.lookups import sheet_in, table_sheet
from gurps_desk.play.commands import turns
from gurps_desk.play.procedures.magic.item_use import usable_items
from gurps_desk.play.state import participants
from gurps_desk.play.state.attacks.map_areas import area_of_casting
from gurps_desk.play.state.attacks.strike import Strike
from gurps_desk.play.state.long_actions import maneuver_for, spend_turn
from gurps_desk.play.state.magic.casting_figures import CastingFigures, listed_seconds, plain_casting
from gurps_desk.play.state.magic.spell_effects import is_applied
from gurps_desk.play.state.targets import casting_distance
from gurps_desk.play.state.turn_order import rounds_for
from gurps_desk.rules.derived.sheet import Sheet


def usual_casting(
    campaign: Campaign, character_id: str, spell: Spell, subject: str = "", level: int = 1, radius: int = 1
) -> Casting:
    """The default casting for the GM to edit: the spell's listed figures, adjusted for skill, mana and subject size."""
    sheet = sheet_in(campaign, character_id)
    resisted = [word for word in re.findall(r"[a-z]+", normalize(spell.resisted_by)) if word in sheet.rules.stats]
    casting = plain_casting(campaign, sheet, spell).but(subject=subject, radius=radius)
    figures = CastingFigures(campaign, sheet, spell, casting)
    figures = replace(figures, casting=figures.casting.but(energy=figures.energy_for(level)))
    return figures.casting.but(
        upkeep=figures.usual_upkeep,
        seconds=max(1, figures.usual_time.whole),
        lasts=listed_seconds(spell.duration),
        resisted_by=next(iter(resisted), ""),
    )


def mana_levels(campaign: Campaign) -> dict[str, str]:
    return table_sheet(campaign).rules.choices("mana_levels")


def set_mana(campaign: Campaign, mana: str) -> Campaign:
    if mana == campaign.mana:
        return campaign
    if mana not in (levels := mana_levels(campaign)):
        raise DeskError(f"“{mana[:40]}” is not a mana level.")
    return campaign.but(mana=mana).logged(f"The mana here is now: {levels[mana].lower()}", kind="ruling")


def likely_spell(sheet: Sheet) -> str:
    """The id of the most recently used spell, or else of the first spell whose effect the program applies."""
    used = sheet.state.skills_used
    known = {each.id: each for each in leaves(sheet.build.spells)}
    first = next((key for key, each in known.items() if is_applied(sheet.rules, each)), "")
    return max(filter(known.__contains__, reversed(used)), key=used.__getitem__, default=first)


def begin_casting(campaign: Campaign, character_id: str, casting: Casting) -> Campaign:
    """Start a casting. In a fight it takes the caster's maneuver for as many turns as needed. Otherwise time passes."""
    sheet = sheet_in(campaign, character_id)
    if (spell := find(sheet.build.spells, casting.spell)) is None or sheet.out:
        raise DeskError(f"{sheet.character.name} cannot cast that now.")
    figures = CastingFigures(campaign, sheet, spell, casting)
    if figures.refusal:
        raise DeskError(f"{figures.refusal}.")
    if not (figures.is_area or figures.attack):
        casting = casting.but(measured=casting.distance == casting_distance(campaign, character_id, casting.subject))
    elif area := area_of_casting(campaign, character_id, casting):
        spared = tuple(each for each in area.caught if each not in casting.subjects)
        casting = casting.but(measured=casting.distance == area.yards_away, spared=spared)
    campaign = _ready_for(campaign, character_id, "concentrate")
    draft, fighting = Draft(campaign), participants.is_fighting(campaign, character_id)
    rounds = rounds_for(campaign, casting.seconds)
    if participants.fight_is_on(campaign) and rounds <= 1:
        return engine.queue(campaign, Cast(task="cast", character=character_id, casting=casting))
    spend_turn(draft, character_id, "concentrate")
    countdown = Countdown(id=draft.new_id(), label=f"Casting {spell.name}", character=character_id, casting=casting)
    if fighting:
        left = rounds - _has_the_turn(campaign, character_id)
        draft.say(character_id, f"starts casting {spell.name}: {counted(left, 'more turn')}")
        return draft.campaign.with_countdown(countdown.but(turns_left=left))
    draft.say(character_id, f": {countdown.label}")
    ends_at = campaign.clock + casting.seconds
    campaign = draft.campaign.with_countdown(countdown.but(ends_at=ends_at))
    if participants.fight_is_on(campaign):
        # While others fight, their rounds move the clock.
        return campaign
    return engine.queue(campaign, PassTime(task="time", until=ends_at))


def use_item(campaign: Campaign, character_id: str, item_id: str, subject_id: str) -> Campaign:
    """Use an item, such as a potion, on a subject. On the user's turn in a fight, this is a Ready maneuver."""
    sheet = sheet_in(campaign, character_id)
    if item_id not in usable_items(campaign, character_id):
        raise DeskError(f"{sheet.character.name} has none of that left.")
    if sheet.out:
        raise DeskError(f"{sheet.character.name} cannot use that now.")
    task = UseItem(task="use_item", character=character_id, item=item_id, subject=campaign.character(subject_id).id)
    return engine.queue(_ready_for(campaign, character_id, "ready"), task)


def maneuver_refusal(campaign: Campaign, character_id: str, action: str) -> str:
    """Why the character cannot take the maneuver for that action, as when stunned. Empty if it can."""
    sheet = sheet_in(campaign, character_id)
    if (maneuver := maneuver_for(sheet, action)) is None:
        return ""
    return turns.strike_for(campaign, character_id, sheet.state.declaration).maneuver_refusal(maneuver)


def turn_warnings(campaign: Campaign, character_id: str, action: str) -> list[str]:
    """What the GM should know before spending the character's turn on that action."""
    name = campaign.character(character_id).name
    if reason := maneuver_refusal(campaign, character_id, action):
        return [f"{reason}."]
    if not participants.is_fighting(campaign, character_id):
        return []
    if participants.is_waiting(campaign, character_id):
        return [f"This ends {name}’s Wait."]
    if not _has_the_turn(campaign, character_id):
        return [f"It is not {name}’s turn, so this is an extra action."]
    acted = turns.has_acted(campaign, character_id)
    return [f"{name} has already acted, so this is a second action in one turn."] if acted else []


def may_cast_instead(strike: Strike) -> bool:
    """Whether the attacker knows a spell, and could spend this turn on it."""
    knows_one = any(leaves(strike.attacker.build.spells))
    return knows_one and not maneuver_refusal(strike.campaign, strike.character, "concentrate")


def _has_the_turn(campaign: Campaign, character_id: str) -> bool:
    return participants.fight_is_on(campaign) and participants.whose_turn(campaign) == character_id


def _ready_for(campaign: Campaign, character_id: str, action: str) -> Campaign:
    """Refuse an action that the character cannot take now. One who is waiting stops, and gets the turn."""
    if participants.is_fighting(campaign, character_id):
        turns.refuse_if_busy(campaign)
    if reason := maneuver_refusal(campaign, character_id, action):
        raise DeskError(f"{reason}.")
    return turns.interrupt(campaign, character_id) if participants.is_waiting(campaign, character_id) else campaign
