"""Deaths and retirements, and the starting points of a replacement or of a new player's character."""

from datetime import datetime
from fractions import Fraction

from gurps_desk.core.errors import DeskError
from gurps_desk.core.numbers import Number, points_text, simplify
from gurps_desk.core.working import Worked
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Award, Character
from gurps_desk.model.rows import Trait, TraitModifier
from gurps_desk.model.state import Condition
from gurps_desk.play.advancement.calendar import today
from gurps_desk.play.advancement.party import add_player, blank_player_sheet, required_name, starting_points
from gurps_desk.play.advancement.spending_lock import lock_reason, session_situation, unlock
from gurps_desk.play.base.draft import Draft
from gurps_desk.play.base.log_visibility import announce
from gurps_desk.play.base.lookups import combatant_in
from gurps_desk.play.commands.fight import leave
from gurps_desk.play.state.conditions import DEAD, add_condition, end_conditions
from gurps_desk.play.state.participants import living_party
from gurps_desk.rules.derived.sheet import sheet_of
from gurps_desk.rules.evaluation.scope import Situation


def predecessor_points(campaign: Campaign, predecessor: Character | None) -> Number | None:
    """The predecessor's point total or, with no `predecessor`, the living party's average if there is one."""
    followed = [predecessor] if predecessor else living_party(campaign)
    return simplify(Fraction(sum(each.total_points for each in followed), len(followed))) if followed else None


def replacement_points(campaign: Campaign, predecessor: Character | None) -> Worked:
    """The starting points of a replacement, or of a new player's character."""
    start = starting_points(campaign).summary("starting points")
    if (total := predecessor_points(campaign, predecessor)) is None:
        return start
    return blank_player_sheet(campaign).work("points.replacement", Situation({"predecessor.points": total}), start)


def has_replacement_rule(campaign: Campaign) -> bool:
    """Whether the rules give later characters anything but the starting points."""
    return bool(blank_player_sheet(campaign).rules.adjustments.get("points.replacement"))


def record_death(campaign: Campaign, character_id: str) -> Campaign:
    character = campaign.character(character_id)
    if character.status == "dead":
        return campaign
    draft = Draft(campaign)
    add_condition(draft, character_id, Condition(kind=DEAD))
    return draft.campaign


def return_to_play(campaign: Campaign, character_id: str) -> Campaign:
    draft = Draft(campaign.changing(character_id, lambda character: character.but(status="active")))
    end_conditions(draft, character_id, lambda condition: condition.kind == DEAD, quietly=True)
    draft.say(character_id, "is back in play", kind="ruling")
    return draft.campaign


def offers_retirement(campaign: Campaign) -> bool:
    sheets = (blank_player_sheet(campaign), *(sheet_of(each, campaign.rulebook) for each in living_party(campaign)))
    return any(sheet.flag("retirement.offered") for sheet in sheets)


def retirement_refusal(campaign: Campaign, character: Character) -> str:
    """Why the character cannot retire now; empty if it can."""
    if character.status != "active":
        return f"{character.name} is {character.status}"
    sheet = sheet_of(character, campaign.rulebook)
    return sheet.refusal("retirement.offered") or sheet.refusal("retirement.allowed", session_situation(campaign))


def retire(campaign: Campaign, character_id: str) -> Campaign:
    character = campaign.character(character_id)
    if reason := retirement_refusal(campaign, character):
        raise DeskError(f"{reason}.")
    if combatant_in(campaign, character_id):
        campaign = leave(campaign, character_id)
    campaign = campaign.changing(character_id, lambda each: each.but(status="retired"))
    return announce(campaign, [character_id], f"{character.name} retires")


def patron_cost(campaign: Campaign, retired: Character, price: Number) -> Worked:
    """The cost of a retired character as a Patron. `price` is what such a Patron would cost anyone else."""
    if price <= 0:
        raise DeskError("A Patron's usual cost must be above 0.")
    return sheet_of(retired, campaign.rulebook).work("patron.cost", start=Worked.of(price, "usual cost"))


def with_patron(campaign: Campaign, heir: Character, retired: Character, price: Number) -> Character:
    saving = patron_cost(campaign, retired, price).value - price
    discount = TraitModifier(name="Retired character", kind="points", amount=saving)
    patron = Trait(
        name=f"Patron ({retired.name})", points=price, page="B72", tags=("Advantage", "Social"), modifiers=(discount,)
    )
    return heir.with_build(traits=(*heir.build.traits, patron))


def add_replacement(campaign: Campaign, predecessor_id: str, heir: Character, now: datetime) -> Campaign:
    """Add the blank character `heir` for the player of a dead or retired one."""
    old = campaign.character(predecessor_id)
    if old.status == "active":
        raise DeskError(f"{old.name} has neither died nor retired.")
    heir = heir.but(player=old.player, group=old.group, dice=old.dice)
    return _with_new_character(campaign, heir, replacement_points(campaign, old), f"following {old.name}", now)


def add_new_player(campaign: Campaign, player: str, first: Character, now: datetime, like_id: str = "") -> Campaign:
    """Add a player with a blank character, whose points are based on the party's or on the character `like_id`."""
    campaign = add_player(campaign, player)
    like = campaign.character(like_id) if like_id else None
    party = living_party(campaign)
    first = first.but(player=campaign.players[-1], group=party[0].group if party else first.group)
    return _with_new_character(
        campaign, first, replacement_points(campaign, like), f"for a new player, {first.player}", now
    )


def _with_new_character(campaign: Campaign, character: Character, points: Worked, why: str, now: datetime) -> Campaign:
    ledger = (Award(points=points.value, reason=f"Starting points, {why}", date=today(campaign)),)
    character = character.but(name=required_name(character.name, "A character"), ledger=ledger)
    text = f"{character.name} joins with {points_text(points.value)}, {why}"
    campaign = announce(campaign.with_character(character), [character.id], text, points)
    # Otherwise a player whose character fell early would have nobody to play all evening.
    if lock_reason(campaign, character):
        return unlock(campaign, now, character.id, "A new character is being built")
    return campaign
