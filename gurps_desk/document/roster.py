"""Creating, renaming, grouping and deleting the campaign's characters."""

from collections.abc import Collection
from itertools import count
from typing import Literal

from gurps_desk.core.base import new_id
from gurps_desk.core.text import normalize
from gurps_desk.model.build import Build, Profile
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Award, Character
from gurps_desk.model.state import PlayState
from gurps_desk.play.advancement.party import STARTING_POINTS, required_name, starting_points
from gurps_desk.play.commands.fight import remove_character
from gurps_desk.storage.libraries.starter import natural_attacks


def new_character(campaign: Campaign, *, npc: bool = False, group: str = "") -> Character:
    """A blank character for this campaign, not yet in it."""
    return Character(
        name=unused_name(campaign, "New NPC" if npc else "New character"),
        role="npc" if npc else "player",
        group=group,
        ledger=(Award(points=starting_points(campaign).value, reason=STARTING_POINTS),),
        build=Build(
            profile=Profile(tech_level=str(campaign.tech_level)),
            traits=(natural_attacks(campaign.rulebook.edition),),
            follows_wealth=not npc,
            pays_for_gear=not npc,
        ),
    )


def duplicate_of(campaign: Campaign, character_id: str) -> Character:
    """An unhurt character of the same build, with no tie to the original or its imported file."""
    original = campaign.character(character_id)
    return original.but(
        id=new_id(),
        name=unused_name(campaign, original.name),
        status="active",
        copy_of="",
        origin=None,
        ledger=tuple(award.but(id=new_id()) for award in original.ledger),
        state=PlayState(),
    )


def unused_name(campaign: Campaign, name: str) -> str:
    taken = {normalize(character.name) for character in campaign.characters}
    if normalize(name) not in taken:
        return name
    return next(numbered for number in count(2) if normalize(numbered := f"{name} {number}") not in taken)


def rename(campaign: Campaign, character_id: str, name: str) -> Campaign:
    name = required_name(name, "A character")
    character = campaign.character(character_id)
    return campaign if name == character.name else campaign.with_character(character.but(name=name))


def regroup(campaign: Campaign, character_ids: Collection[str], group: str) -> Campaign:
    """Move characters to a group. A name that differs only in case from an existing group's means that group."""
    others = (character.side for character in campaign.characters if character.id not in character_ids)
    group = next((side for side in others if normalize(side) == normalize(group)), " ".join(group.split()))
    moved = tuple(each.but(group=group) if each.id in character_ids else each for each in campaign.characters)
    return campaign if moved == campaign.characters else campaign.but(characters=moved)


def set_role(campaign: Campaign, character_ids: Collection[str], role: Literal["player", "npc"]) -> Campaign:
    """Make them player characters or NPCs. Those in no group of their own move between Party and Foes."""

    def recast(character: Character) -> Character:
        pays = character.build.pays_for_gear and role == "player"
        return character.with_build(pays_for_gear=pays).but(role=role)

    cast = tuple(recast(each) if each.id in character_ids else each for each in campaign.characters)
    return campaign if cast == campaign.characters else campaign.but(characters=cast)


def rename_group(campaign: Campaign, old: str, new: str) -> Campaign:
    """Rename a group, and update the rules that apply to it."""
    new = required_name(new, "A group")
    campaign = regroup(campaign, {each.id for each in campaign.characters if each.side == old}, new)
    rules = tuple(
        rule.but(audience=rule.audience.but(name=new))
        if rule.audience.kind == "side" and normalize(rule.audience.name) == normalize(old)
        else rule
        for rule in campaign.rulebook.rules
    )
    return campaign if rules == campaign.rulebook.rules else campaign.but(rulebook=campaign.rulebook.but(rules=rules))


def delete(campaign: Campaign, character_ids: Collection[str]) -> Campaign:
    for character_id in character_ids:
        if campaign.find(character_id):
            campaign = remove_character(campaign, character_id)
    return campaign


def add_npc(campaign: Campaign, npc: Character) -> Campaign:
    """Add a ready-made NPC under an unused name, at the campaign's tech level."""
    named = npc.but(name=unused_name(campaign, npc.name))
    return campaign.with_character(named.with_build(profile=npc.build.profile.but(tech_level=str(campaign.tech_level))))
