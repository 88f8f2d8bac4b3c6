"""Initiative, the turn order, and the length of a round."""

import math
from functools import lru_cache
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from gurps_desk.core.formula import Value
from gurps_desk.core.memo import cache_by_identity, cache_by_owner
from gurps_desk.core.numbers import Number
from gurps_desk.core.working import Worked
from gurps_desk.model.action import COUNTING
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Character
from gurps_desk.model.effect import actions_of
from gurps_desk.model.fight import Combatant
from gurps_desk.model.rule import Rulebook
from gurps_desk.play.base.lookups import (
    combatant_in,
    combatants_of,
    sheet_in,
    table_sheet,
    with_combatant,
    with_combatants,
)
from gurps_desk.play.state.weapon_state import weapon_situation, weapon_situation_with
from gurps_desk.rules.derived.attacks import Attack, WeaponState
from gurps_desk.rules.derived.hands import in_hand
from gurps_desk.rules.derived.sheet import Sheet, sheet_of
from gurps_desk.rules.derived.stat_sheet import StatSheet
from gurps_desk.rules.evaluation.ruleset import RuleSet
from gurps_desk.rules.evaluation.scope import Situation
from gurps_desk.rules.evaluation.sheet_cache import remembered

_TIE_BREAKS = ("initiative.tie_1", "initiative.tie_2", "initiative.tie_3")


class Fighter(NamedTuple):
    combatant: Combatant
    sheet: Sheet


def _facts(die: int | None, leader: bool) -> dict[str, Value]:
    return {"initiative.die": die or 0, "leader": leader}


def _situation(sheet: Sheet, die: int | None, leader: bool) -> Situation:
    """The situation for initiative. With two weapons in hand, the one that gives the lower score counts."""
    held = [in_hand(sheet), *filter(None, [sheet.attack(sheet.state.declaration.off_hand)])]
    situations = [weapon_situation(attack).given(_facts(die, leader)) for attack in held]
    if len(situations) == 1:
        return situations[0]
    return min(situations, key=lambda situation: sheet.work("initiative.score", situation).value)


def fresh_rank(sheet: Sheet, combatant: Combatant) -> tuple[Number, ...]:
    return _rank(sheet, combatant.die, combatant.leader)


@remembered
def _rank(sheet: Sheet, die: int | None, leader: bool) -> tuple[Number, ...]:
    if not _depends_on_weapon(sheet.rules):
        return _rank_in(sheet, Situation(_facts(die, leader)))
    if (held := in_hand(sheet)) and not sheet.state.declaration.off_hand:
        return _rank_holding(held, held.in_play, die, leader)
    return _rank_in(sheet, _situation(sheet, die, leader))


@lru_cache(maxsize=64)
def _depends_on_weapon(rules: RuleSet) -> bool:
    """Whether initiative reads the weapon. If not, none need be found, and a build's sheets can share their rank."""
    names = (name for slot in ("initiative.score", *_TIE_BREAKS) for name in rules.names_read_for(slot))
    return any("weapon." in name for name in names)


@remembered
def _rank_holding(attack: Attack, in_play: WeaponState, die: int | None, leader: bool) -> tuple[Number, ...]:
    """The rank with this weapon. Cached separately, since usually only the choice of weapon depends on play state."""
    return _rank_in(attack.sheet, weapon_situation_with(attack, in_play, False).given(_facts(die, leader)))


def _rank_in(sheet: StatSheet, situation: Situation) -> tuple[Number, ...]:
    return tuple(sheet.work(slot, situation).value for slot in ("initiative.score", *_TIE_BREAKS))


@cache_by_identity(256)
def initiative_of(sheet: Sheet, combatant: Combatant) -> Worked:
    """The initiative score that sets the combatant's place in this round."""
    worked = sheet.work("initiative.score", _situation(sheet, combatant.die, combatant.leader))
    if combatant.rank:
        worked = worked.becomes(combatant.rank[0], "as it stood when the round began")
    if combatant.placed is not None:
        worked = worked.becomes(combatant.placed, "placed by the GM")
    return worked.plus_all(sheet.work("initiative.boost", start=Worked()))


def initiative_score(combatant: Combatant, sheet: Sheet) -> Number:
    """The value of `initiative_of`, without its working. This is faster once a round has begun."""
    own = (combatant.rank or fresh_rank(sheet, combatant))[0] if combatant.placed is None else combatant.placed
    return own + boost if (boost := sheet.work("initiative.boost").value) else own


class _Ranked(NamedTuple):
    rank: tuple[float, ...]
    """Its score and tie-breaks, as floats because fractions are slow to sort. Higher acts first."""
    fighter: Fighter
    by_rank_alone: bool


@cache_by_owner
def _ranked(combatant: Combatant, character: Character, rulebook: Rulebook) -> _Ranked:
    sheet = sheet_of(character, rulebook)
    _, *ties = combatant.rank or fresh_rank(sheet, combatant)
    rank = tuple(map(float, (initiative_score(combatant, sheet), *ties, combatant.tie_roll or 0)))
    return _Ranked(rank, Fighter(combatant, sheet), combatant.placed is None and not _is_by_side(sheet.rules))


@cache_by_identity(8)
def fighters_in_order(campaign: Campaign) -> tuple[Fighter, ...]:
    """Everyone in the fight, in the order of acting."""
    find, rulebook = campaign.character, campaign.rulebook
    ranked = [_ranked(each.character, each, find(each.character), rulebook) for each in combatants_of(campaign)]
    ranked.sort(key=attrgetter("rank"), reverse=True)
    if all(map(attrgetter("by_rank_alone"), ranked)):
        return tuple(map(attrgetter("fighter"), ranked))
    ties = ([each.fighter for each in tie] for _, tie in groupby(ranked, lambda each: each.rank[0]))
    return tuple(each for tie in ties for each in _order_tie(tie))


@lru_cache(maxsize=64)
def _is_by_side(rules: RuleSet) -> bool:
    """Whether initiative reads a side's counter. Tied sides then act as groups, the best tie-break first."""
    actions = (action for check in rules.checks.values() for action in actions_of(check))
    shared = {f"counter.{each.name}" for each in actions if each.do in COUNTING and each.whom == "side"}
    return not shared.isdisjoint(rules.names_read_for("initiative.score"))


def _order_tie(tie: list[Fighter]) -> list[Fighter]:
    """Order combatants who have the same score: by their tie-breaks, except those that the GM has placed."""
    ordered = [each for each in tie if each.combatant.placed is None]
    if len(ordered) > 2 and _is_by_side(ordered[0].sheet.rules):
        sides = [each.combatant.side for each in ordered]
        ordered.sort(key=lambda each: sides.index(each.combatant.side))
    by_hand = (each for each in tie if each.combatant.placed is not None)
    for each in sorted(by_hand, key=lambda each: each.combatant.place_in_tie):
        ordered.insert(each.combatant.place_in_tie, each)
    return ordered


def in_order(campaign: Campaign) -> list[Combatant]:
    return [each.combatant for each in fighters_in_order(campaign)]


def opponents(campaign: Campaign, character_id: str) -> list[str]:
    """The ids of the foes who are still standing and not hidden, in turn order."""
    own = combatant_in(campaign, character_id)
    return [
        each.character
        for each, sheet in fighters_in_order(campaign)
        if own and each.side != own.side and not each.hidden and not sheet.out
    ]


def last_side_standing(campaign: Campaign) -> str:
    """The only side with anyone left standing. Empty while the fight is undecided."""
    standing = {each.side for each, sheet in fighters_in_order(campaign) if not sheet.out}
    sides = {each.side for each in combatants_of(campaign)}
    return standing.pop() if len(standing) == 1 and len(sides) > 1 else ""


def with_turn_position(campaign: Campaign, character_id: str, position: int) -> Campaign:
    """Move a combatant to this position. It takes the score of the one that it is put before."""
    others = [each for each in fighters_in_order(campaign) if each.combatant.character != character_id]
    if not others:
        return campaign
    position = max(0, min(position, len(others)))
    score = initiative_score(*others[min(position, len(others) - 1)])
    boost = sheet_in(campaign, character_id).work("initiative.boost").value
    campaign = with_combatant(campaign, character_id, placed=score - boost)
    others[position:position] = (
        each for each in fighters_in_order(campaign) if each.combatant.character == character_id
    )
    places = {
        each.character: {"place_in_tie": place}
        for _, tie in groupby(others, lambda fighter: initiative_score(*fighter))
        for place, (each, _) in enumerate(tie)
        if each.placed is not None
    }
    return with_combatants(campaign, places)


def round_limits(campaign: Campaign) -> tuple[int, int]:
    """The shortest and longest round the GM may set. They are equal if there is no choice."""
    sheet = table_sheet(campaign)
    return sheet.work("round.shortest").whole, sheet.work("round.longest").whole


def round_seconds(campaign: Campaign) -> int:
    shortest, longest = round_limits(campaign)
    chosen = campaign.fight.round_seconds if campaign.fight else None
    return chosen if chosen and shortest <= chosen <= longest else table_sheet(campaign).work("round.seconds").whole


def rounds_for(campaign: Campaign, book_turns: int) -> int:
    return math.ceil(book_turns / max(1, table_sheet(campaign).work("round.book_turns").whole))
