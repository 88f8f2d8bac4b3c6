"""Updating the party when the GM changes the campaign's starting points or tech level."""

from collections.abc import Collection
from typing import NamedTuple, TypeVar

from gurps_desk.core.numbers import Number, points_text
from gurps_desk.model import tree
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Character
from gurps_desk.model.rows import Learned
from gurps_desk.play.advancement.party import STARTING_POINTS, starting_points
from gurps_desk.play.base.log_visibility import announce
from gurps_desk.play.state.participants import living_party

L = TypeVar("L", bound=Learned)


class StartingValues(NamedTuple):
    points: Number
    tech_level: str

    def __str__(self) -> str:
        return f"{points_text(self.points)} and TL{self.tech_level}"


def starting_values_of(campaign: Campaign) -> StartingValues:
    return StartingValues(starting_points(campaign).value, str(campaign.tech_level))


def characters_to_update(campaign: Campaign, former: Collection[StartingValues]) -> list[Character]:
    """Updated copies of the party members who still have one of the `former` starting values."""
    now = starting_values_of(campaign)
    points, levels = ({each[place] for each in former} - {now[place]} for place in (0, 1))

    def updated(character: Character) -> Character:
        first = character.ledger[0] if character.ledger else None
        if first and first.reason == STARTING_POINTS and first.points in points:
            character = character.but(ledger=(first.but(points=now.points), *character.ledger[1:]))
        return _at_tech_level(character, now.tech_level) if character.build.profile.tech_level in levels else character

    return [new for old in living_party(campaign) if (new := updated(old)) is not old]


def with_characters_updated(campaign: Campaign, former: Collection[StartingValues]) -> Campaign:
    for character in characters_to_update(campaign, former):
        news = f"{character.name} is brought to the campaign's {starting_values_of(campaign)}"
        campaign = announce(campaign.with_character(character), [character.id], news, kind="ruling")
    return campaign


def _at_tech_level(character: Character, level: str) -> Character:
    """The character at a new tech level. Skills and spells at the old tech level move with it."""
    build = character.build

    def moved(row: L) -> L:
        return row.but(tech_level=level) if row.tech_level == build.profile.tech_level else row

    skills, spells = tree.mapped(build.skills, moved), tree.mapped(build.spells, moved)
    return character.with_build(profile=build.profile.but(tech_level=level), skills=skills, spells=spells)
