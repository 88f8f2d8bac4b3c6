"""The GM's corrections to lost DR, damaged gear and weapon qualities."""

from gurps_desk.model.campaign import Campaign
from gurps_desk.model.rows import Item
from gurps_desk.model.state import LostDR
from gurps_desk.play.base.draft import Draft
from gurps_desk.play.procedures.weapon_qualities import with_qualities
from gurps_desk.play.state.lost_dr import lost_dr_text


def repair(campaign: Campaign, who: str, loss: LostDR) -> Campaign:
    draft = Draft(campaign)
    sheet = draft.sheet(who)
    draft.set_state(who, lost_dr=tuple(each for each in sheet.state.lost_dr if each != loss))
    draft.say(who, f"has {loss.points} DR back on {lost_dr_text(sheet, loss)}", veiled="has DR back")
    return draft.campaign


def repair_item(campaign: Campaign, who: str, item: Item) -> Campaign:
    """Clear the damage that rules have dealt to an item."""
    draft = Draft(campaign)
    damage = draft.sheet(who).state.gear_damage
    draft.set_state(who, gear_damage={each: points for each, points in damage.items() if each != item.id})
    with draft.secretly(item.gm_only):
        draft.say(who, f": the {item.name} is repaired")
    return draft.campaign


def toggle_weapon_quality(campaign: Campaign, who: str, weapon: str, quality: str) -> Campaign:
    """Reverse the GM's answer about a weapon, such as whether it is silver."""
    said = campaign.character(who).state.weapon_qualities.get(weapon, {})
    return with_qualities(campaign, who, weapon, said | {quality: not said.get(quality)})
