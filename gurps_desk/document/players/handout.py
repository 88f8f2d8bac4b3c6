"""Making a player's file. It is built up from what a player may know, so nothing else can slip in."""

from datetime import datetime
from typing import TypeVar

from gurps_desk.core.errors import DeskError
from gurps_desk.document.players.journal import before_edits
from gurps_desk.document.players.parts import SECTIONS, things_in
from gurps_desk.document.roster import new_character
from gurps_desk.model import tree
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Character
from gurps_desk.model.exchange import PlayerFile
from gurps_desk.model.rows import Item, Row, Trait
from gurps_desk.model.rule import Audience, Rulebook
from gurps_desk.model.state import PlayState
from gurps_desk.rules.ruleset import ruleset_for
from gurps_desk.storage.library_index import SHELVES

T = TypeVar("T")


def handout(campaign: Campaign, character_id: str, now: datetime) -> Campaign:
    character = campaign.character(character_id)
    if character.role != "player":
        raise DeskError(f"{character.name} is an NPC. Only a player character has a player's file.")
    shelves = {shelf: _public_rows(getattr(campaign.library, shelf)) for shelf in SHELVES}
    return Campaign(
        name=f"{character.name} - {campaign.name}",
        starting_points=campaign.starting_points,
        disadvantage_limit=campaign.disadvantage_limit,
        tech_level=campaign.tech_level,
        clock=campaign.clock,
        calendar=campaign.calendar,
        arrivals=_only(campaign.arrivals, {character_id}),
        received=_only(campaign.received, {character_id}),
        characters=(as_known_to_player(character),),
        library=campaign.library.but(**shelves),
        rulebook=_rules_binding(campaign.rulebook, character),
        player_file=PlayerFile(campaign=campaign.id, exported=now),
    )


def own_file(terms: Campaign) -> Campaign:
    """A blank character under the rules and starting points of `terms`, for a player with no file from the GM."""
    character = new_character(terms)
    return terms.but(name=character.name, characters=(character,), player_file=PlayerFile())


def as_sent(file: Campaign) -> Campaign:
    """A player's file as it was before they touched it."""
    assert file.player_file
    character = before_edits(file.characters[0], file.player_file.edits)
    return file.but(characters=(character,), player_file=file.player_file.but(edits=()))


def as_known_to_player(character: Character) -> Character:
    """Without GM-only rows, whatever refers to them, and whatever refers to foes."""
    build = character.build.but(**{section: _public_rows(getattr(character.build, section)) for section in SECTIONS})
    ids, state = {placed.thing.id for placed in things_in(build).values()}, character.state
    public_state = PlayState(
        spent=state.spent,
        wounds=state.wounds,
        conditions=state.conditions,
        posture=state.posture,
        counters=state.counters,
        shots_fired=_only(state.shots_fired, ids),
        unready=tuple(row_id for row_id in state.unready if row_id in ids),
        uses_spent=_only(state.uses_spent, ids),
        skills_used=_only(state.skills_used, ids),
        checks_owed=_only(state.checks_owed, ids),
    )
    conversions = tuple(each.but(points=_only(each.points, ids)) for each in character.conversions)
    return character.but(build=build, state=public_state, conversions=conversions, copy_of="", origin=None)


def _public_rows(rows: tuple[Row, ...]) -> tuple[Row, ...]:
    def public(row: Row) -> Row | None:
        if row.gm_only:
            return None
        return row.but(modifiers=_public_rows(row.modifiers)) if isinstance(row, Trait | Item) else row

    return tree.mapped(rows, public)


def _rules_binding(rulebook: Rulebook, character: Character) -> Rulebook:
    """A rule for others could give away who they are."""
    ids = {rule.id for rule in ruleset_for(rulebook, character).house}
    binding = (rule for rule in rulebook.rules if rule.id in ids)
    rules = tuple(rule if rule.audience.kind == "players" else rule.but(audience=Audience()) for rule in binding)
    settlements = tuple(each for each in rulebook.settlements if {each.winner, each.over} <= ids)
    return Rulebook(edition=rulebook.edition, rules=rules, settlements=settlements)


def _only(by_id: dict[str, T], ids: set[str]) -> dict[str, T]:
    return {key: value for key, value in by_id.items() if key in ids}
