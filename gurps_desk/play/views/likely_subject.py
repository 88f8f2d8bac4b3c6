"""Who has potions to use, and whom a spell or a potion is probably meant for."""

from collections.abc import Iterable

from gurps_desk.model.campaign import Campaign
from gurps_desk.model.magic import MagicEffect
from gurps_desk.play.base.lookups import sheet_in, side_members
from gurps_desk.play.procedures.magic.item_use import usable_items
from gurps_desk.play.state import participants
from gurps_desk.play.state.magic.casting_figures import CastingFigures


def likely_subject(campaign: Campaign, figures: CastingFigures, selected: Iterable[str], target: str) -> str:
    """The id of a spell's likely subject, or empty if there is none. `target` is the attack card's target."""
    caster = figures.sheet.character.id
    if any(each.do == "restore" for each in figures.effects):
        return likely_patient(campaign, caster, figures.effects, (who for who in selected if who != caster))
    if figures.casting.resisted_by or any(each.do == "damage" for each in figures.effects):
        return target if caster == participants.whose_turn(campaign) and not figures.is_area else ""
    return caster if figures.effects and (campaign.player_file or not figures.is_area) else ""


def likely_patient(campaign: Campaign, user: str, effects: Iterable[MagicEffect], preferred: Iterable[str]) -> str:
    """The first of `preferred` who needs the pool restored, or else the worst off on the user's side, or empty."""
    pool = next((each.name for each in effects if each.do == "restore"), "")
    needy = [each.id for each in participants.living_characters(campaign) if each.state.spent.get(pool)]
    if first := next((who for who in preferred if who in needy), ""):
        return first

    def share_left(who: str) -> float:
        sheet = sheet_in(campaign, who)
        return float(sheet.current(pool) / max(1, sheet.score(pool)))

    return min((who for who in _side_of(campaign, user) if who in needy), key=share_left, default="")


def _side_of(campaign: Campaign, who: str) -> list[str]:
    side = side_members(campaign, who) or participants.party(campaign)
    return side if who in side else [who]


def potion_owners(campaign: Campaign, chosen: list[str]) -> dict[str, str]:
    """Potion owners' names by id. An NPC counts only if fighting or `chosen`, since copies are made from its sheet."""
    present = {*participants.party(campaign), *participants.fighters(campaign), *chosen}
    living = (each for each in participants.living_characters(campaign) if each.id in present)
    return {each.id: each.name for each in living if usable_items(campaign, each.id)}
