"""When a caster or a poor fighter leaves the melee to its friends."""

from gurps_desk.model.rows import Spell
from gurps_desk.play.base.lookups import combatant_in, combatants_of, sheet_in, side_members
from gurps_desk.play.simulation.tactics.harm import mean
from gurps_desk.play.simulation.tactics.plan import Plan
from gurps_desk.play.simulation.tactics.positioning import advance, defend_only
from gurps_desk.play.simulation.tactics.turn import Turn
from gurps_desk.play.simulation.tactics.weapons import POOR_SKILL
from gurps_desk.play.state.targets import yards_between
from gurps_desk.play.state.turn_order import round_seconds
from gurps_desk.rules.derived.attacks import Attack
from gurps_desk.rules.derived.hands import usable_attacks
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.evaluation.sheet_cache import remembered

_GOOD_SKILL = 14
_LIGHT_BLOW = 7
"""The mean of 2d."""
_LEAST_SHARE_OF_FIGHTERS = 1 / 3
"""A mob with one leader does not leave the fight to the leader."""
_PATIENCE_ROUNDS = 10
_SAFE_YARDS = 5


def stays_back(turn: Turn) -> bool:
    """Whether a poor fighter stays out of the melee. To avoid a stall, it joins in if no foe is being wounded."""
    if turn.style.plain or turn.style.all_out or not _is_poor_in_melee(sheet_in(turn.start, turn.who)):
        return False
    if turn.is_engaged:
        return False
    standing = _standing_on_its_side(turn)
    fighters = sum(not _is_poor_in_melee(sheet_in(turn.start, who)) for who in standing)
    return fighters >= len(standing) * _LEAST_SHARE_OF_FIGHTERS and not _has_stalled(turn)


def _standing_on_its_side(turn: Turn) -> list[str]:
    return [who for who in side_members(turn.campaign, turn.who) if not sheet_in(turn.campaign, who).out]


def is_melee_weapon(attack: Attack) -> bool:
    """Touch spells do not count, because one that is paid for must be delivered."""
    return not (attack.weapon.ranged or isinstance(attack.owner, Spell))


@remembered
def _is_poor_in_melee(sheet: Sheet) -> bool:
    enough = _GOOD_SKILL if sheet.build.spells else POOR_SKILL
    weapons = filter(is_melee_weapon, usable_attacks(sheet))
    return all(each.needs_roll and each.level.whole < enough and mean(each.damage) <= _LIGHT_BLOW for each in weapons)


def _has_stalled(turn: Turn) -> bool:
    campaign, own = turn.campaign, combatant_in(turn.campaign, turn.who)
    if not (campaign.fight and own) or campaign.fight.round <= _PATIENCE_ROUNDS:
        return False
    lately = campaign.clock - _PATIENCE_ROUNDS * round_seconds(campaign)
    foes = (campaign.character(each.character) for each in combatants_of(campaign) if each.side != own.side)
    return not any(wound.at >= lately for each in foes for wound in each.state.wounds)


def stay_back(turn: Turn, foe: str) -> Plan | None:
    """A plan to follow behind its friends, so as to be in range for its spells, or else to defend."""
    card, after_a_run = turn.card(foe), turn.yards_to(foe) - turn.sheet.move().value
    friends = (yards_between(turn.campaign, who, foe) for who in _standing_on_its_side(turn) if who != turn.who)
    is_behind = any(yards is not None and yards < after_a_run for yards in friends)
    if after_a_run >= _SAFE_YARDS and is_behind and (plan := advance(turn, card)):
        return plan
    waiting = defend_only(turn, card)
    return Plan(waiting.card, "Leaves the melee to its friends") if waiting else None
