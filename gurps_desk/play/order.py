"""Who acts when."""

from gurps_desk.core.numbers import Number
from gurps_desk.core.working import Worked
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.fight import Combatant
from gurps_desk.play.draft import combatant_in, sheet_in, table_sheet
from gurps_desk.play.weapons import in_hand, weapon_situation
from gurps_desk.rules.scope import Situation
from gurps_desk.rules.sheet import Sheet

_TIE_BREAKS = ("initiative.tie_1", "initiative.tie_2", "initiative.tie_3")


def _situation(sheet: Sheet, combatant: Combatant) -> Situation:
    """With two weapons in hand, the one that gives the lower score counts."""
    held = [in_hand(sheet), *filter(None, [sheet.attack(sheet.state.declaration.off_hand)])]
    facts = {"initiative.die": combatant.die or 0, "leader": combatant.leader}
    situations = [weapon_situation(attack).given(facts) for attack in held]
    return min(situations, key=lambda situation: sheet.work("initiative.score", situation).value)


def fresh_rank(campaign: Campaign, combatant: Combatant) -> tuple[Number, ...]:
    sheet = sheet_in(campaign, combatant.character)
    situation = _situation(sheet, combatant)
    return tuple(sheet.work(slot, situation).value for slot in ("initiative.score", *_TIE_BREAKS))


def initiative(campaign: Campaign, combatant: Combatant) -> Worked:
    """The score that sets its place in this round."""
    sheet = sheet_in(campaign, combatant.character)
    worked = sheet.work("initiative.score", _situation(sheet, combatant))
    if combatant.rank:
        worked = worked.becomes(combatant.rank[0], "as it stood when the round began")
    if combatant.placed is not None:
        worked = worked.becomes(combatant.placed, "placed by the GM")
    return worked.plus_all(sheet.work("initiative.boost", start=Worked()))


def standing(campaign: Campaign, combatant: Combatant) -> tuple[Number, ...]:
    """Its score and tie-breaks. Higher acts first."""
    score, *ties = combatant.rank or fresh_rank(campaign, combatant)
    boost = sheet_in(campaign, combatant.character).work("initiative.boost").value
    return ((score if combatant.placed is None else combatant.placed) + boost, *ties, combatant.tie_roll or 0)


def in_order(campaign: Campaign) -> list[Combatant]:
    combatants = campaign.fight.combatants if campaign.fight else ()
    return sorted(combatants, key=lambda combatant: [-number for number in standing(campaign, combatant)])


def opponents(campaign: Campaign, character_id: str) -> list[str]:
    """Those on other sides who are still standing and in sight, in turn order."""
    own = combatant_in(campaign, character_id)
    others = (each for each in in_order(campaign) if own and each.side != own.side and not each.hidden)
    return [each.character for each in others if not sheet_in(campaign, each.character).out]


def round_limits(campaign: Campaign) -> tuple[int, int]:
    """The shortest and longest round the GM may set. They are equal if there is no choice."""
    sheet = table_sheet(campaign)
    return sheet.work("round.shortest").whole, sheet.work("round.longest").whole


def round_seconds(campaign: Campaign) -> int:
    shortest, longest = round_limits(campaign)
    chosen = campaign.fight.round_seconds if campaign.fight else None
    return chosen if chosen and shortest <= chosen <= longest else table_sheet(campaign).work("round.seconds").whole
