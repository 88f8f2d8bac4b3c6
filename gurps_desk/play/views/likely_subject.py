"""Whom a spell or a potion is probably meant for."""

from collections.abc import Iterable

from gurps_desk.model.campaign import Campaign
from gurps_desk.model.magic import MagicEffect
from gurps_desk.play.base.lookups import combatant_in, combatants_of, sheet_in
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
    """The first of `preferred` who needs healing, or else the worst off on the user's side. Empty if nobody does."""
    pool = next((each.name for each in effects if each.do == "restore"), "")
    needy = [each.id for each in participants.living_characters(campaign) if each.state.spent.get(pool)]
    if first := next((who for who in preferred if who in needy), ""):
        return first

    def share_left(who: str) -> float:
        sheet = sheet_in(campaign, who)
        return float(sheet.current(pool) / max(1, sheet.score(pool)))

    return min((who for who in _side_of(campaign, user) if who in needy), key=share_left, default="")


def _side_of(campaign: Campaign, who: str) -> list[str]:
    if own := combatant_in(campaign, who):
        return [each.character for each in combatants_of(campaign) if each.side == own.side]
    return party if who in (party := participants.party(campaign)) else [who]
