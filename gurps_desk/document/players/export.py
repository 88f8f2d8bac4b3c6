"""Making a player's file. It is built only from what the player may know, so no secret can slip in."""

from datetime import datetime

from gurps_desk.core.errors import DeskError
from gurps_desk.document.players.edit_history import before_edits
from gurps_desk.document.players.tracked_state import tracked_state_of, with_used_up_restored
from gurps_desk.document.roster import new_character
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Character
from gurps_desk.model.gm_only import build_without_gm_only, rows_without_gm_only
from gurps_desk.model.library import Library
from gurps_desk.model.player_file import PlayerFile
from gurps_desk.model.rows import Row, Trait
from gurps_desk.model.rule import Audience, Rulebook
from gurps_desk.play.views.for_players import character_for_players, only
from gurps_desk.rules.evaluation.ruleset import rules_of_traits, ruleset_for
from gurps_desk.storage.libraries.entry import LIBRARY_FIELDS


def player_file_for(campaign: Campaign, character_id: str, now: datetime) -> Campaign:
    character = campaign.character(character_id)
    if character.role != "player":
        raise DeskError(f"{character.name} is an NPC. Only a player character has a player's file.")
    start = tracked_state_of(campaign, character)
    return Campaign(
        name=f"{character.name} - {campaign.name}",
        starting_points=campaign.starting_points,
        disadvantage_limit=campaign.disadvantage_limit,
        tech_level=campaign.tech_level,
        clock=campaign.clock,
        mana=campaign.mana,
        calendar=campaign.calendar,
        arrivals=only(campaign.arrivals, {character_id}),
        received=only(campaign.received, {character_id}),
        play_received=only(campaign.play_received, {character_id}),
        rulings=only(campaign.rulings, {character_id}),
        countdowns=start.countdowns,
        characters=(character_for_players(campaign, character),),
        library=_open_library(campaign.library),
        rulebook=_rules_for(campaign.rulebook, character, rows_without_gm_only(campaign.library.traits)),
        player_file=PlayerFile(campaign=campaign.id, exported=now, start=start),
    )


def standalone_player_file(terms: Campaign, character: Character | None = None) -> Campaign:
    """A file for a player with none from a GM, under the rules and starting points of `terms`. It may start blank."""
    character = (character or new_character(terms)).but(role="player")
    return blank_campaign_like(terms).but(name=character.name, characters=(character,), player_file=PlayerFile())


def blank_campaign_like(campaign: Campaign) -> Campaign:
    """An empty campaign with the same rules, library and limits."""
    kept = ("name", "starting_points", "disadvantage_limit", "tech_level", "library", "rulebook")
    return Campaign(**{name: getattr(campaign, name) for name in kept})


def as_exported(file: Campaign) -> Campaign:
    """A player's file as it was before they touched it."""
    own = file.player_file
    assert own
    character = before_edits(with_used_up_restored(file.characters[0], own), own.edits)
    start = own.start or tracked_state_of(file, character)
    return file.but(
        characters=(character.but(state=start.state, status=start.status),),
        clock=start.clock,
        countdowns=start.countdowns,
        player_file=own.but(edits=(), played=None),
    )


def _open_library(library: Library) -> Library:
    lists = {field: rows_without_gm_only(getattr(library, field)) for field in LIBRARY_FIELDS}
    return library.but(**lists, templates=tuple(map(_open_library, library.templates)))


def _rules_for(rulebook: Rulebook, character: Character, on_offer: tuple[Row, ...]) -> Rulebook:
    """Only the rules that apply to the character, since a rule for others could reveal who they are.

    A rule for a homemade trait is included only if the player can see that trait, on the sheet or in `on_offer`.
    """
    in_sight = (*build_without_gm_only(character.build).traits, *(row for row in on_offer if isinstance(row, Trait)))
    known = {each.rule.id for each in rules_of_traits(in_sight, rulebook)}
    house = ruleset_for(rulebook, character).house
    ids = {rule.id for rule in house if rule.audience.kind != "trait" or rule.in_place_of or rule.id in known}
    binding = (rule for rule in rulebook.rules if rule.id in ids)
    rules = tuple(
        rule if rule.audience.kind in ("players", "trait") else rule.but(audience=Audience()) for rule in binding
    )
    settlements = tuple(each for each in rulebook.settlements if {each.winner, each.over} <= ids)
    return Rulebook(edition=rulebook.edition, rules=rules, settlements=settlements)
