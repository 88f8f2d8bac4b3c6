"""Movement outside a character's own turn: retreats and knockback, with a map or without."""

from typing import NamedTuple

from gurps_desk.core.formula import Value
from gurps_desk.core.hexes import Hex, distance, edges_between, facing_toward
from gurps_desk.core.numbers import Number
from gurps_desk.model.battle_map import Position
from gurps_desk.model.fight import LastMove, pair_key
from gurps_desk.play.base.blow import Blow
from gurps_desk.play.base.draft import Draft
from gurps_desk.play.base.lookups import with_combatant, with_fight
from gurps_desk.play.state.battle_map.line_of_attack import away_from, retreat_hexes
from gurps_desk.play.state.battle_map.map_figures import Figure, figure_of, others_in
from gurps_desk.play.state.battle_map.map_walls import can_step
from gurps_desk.play.state.conditions import holders_of, release_grapple

_CENTRE = ("blast.q", "blast.r")


class SlideResult(NamedTuple):
    yards: int
    into_wall: bool = False
    into: Figure | None = None


def set_distance(draft: Draft, one: str, other: str, yards: Number) -> None:
    if (fight := draft.campaign.fight) and fight.distances.get(key := pair_key(one, other)) != yards:
        draft.campaign = with_fight(draft.campaign, distances={**fight.distances, key: yards})


def slide(draft: Draft, figure: Figure, direction: int, yards: int) -> SlideResult:
    """Move the figure in a straight line, keeping its facing, until something is in the way."""
    place, wall, other = figure.position.hex, False, None
    for _ in range(yards):
        ahead = place.step(direction)
        if not can_step(figure.map, place, ahead):
            wall = figure.map.holds(ahead)
            break
        there = others_in(draft.campaign, ahead, figure.character)
        if other := next((each for each in there if each.upright and each.level_with(figure)), None):
            break
        place = ahead
    if yards := distance(figure.position.hex, place):
        moved = figure.moved
        if moved and moved.away_from and moved.start:
            # Only the retreat's own step is forgiven to the foe's further attacks.
            moved = moved.but(start=moved.start.but(hex=moved.start.hex.step(direction, yards)))
        position = figure.position.but(hex=place)
        draft.campaign = with_combatant(draft.campaign, figure.character, position=position, moved=moved)
    return SlideResult(yards, wall, other)


def retreats_open(draft: Draft, who: str, foe: str) -> tuple[Hex, ...]:
    defender, attacker = figure_of(draft.campaign, who), figure_of(draft.campaign, foe)
    return tuple(retreat_hexes(draft.campaign, defender, attacker)) if defender and attacker else ()


def retreat_from(draft: Draft, who: str, foe: str, yards: int, chosen: Hex | None) -> None:
    """Retreat from a foe. On a map, go to the chosen or default hex, and turn up to one edge toward the attacker."""
    if not (fight := draft.campaign.fight):
        return
    release_grapple(draft, who)
    defender, attacker = figure_of(draft.campaign, who), figure_of(draft.campaign, foe)
    if not (defender and attacker):
        if _add_distance(draft, who, foe, 1):
            moved = LastMove(round=fight.round, yards=1, away_from=foe)
            draft.campaign = with_combatant(draft.campaign, who, moved=moved)
    elif hexes := retreat_hexes(draft.campaign, defender, attacker, yards):
        start, place = defender.position, chosen if chosen and chosen in hexes else hexes[0]
        wanted = facing_toward(place, attacker.nearest_to(place))
        facing = min(((start.facing + turn) % 6 for turn in (0, 1, -1)), key=lambda each: edges_between(each, wanted))
        moved = LastMove(round=fight.round, yards=distance(start.hex, place), start=start, away_from=foe)
        draft.campaign = with_combatant(draft.campaign, who, position=Position(hex=place, facing=facing), moved=moved)


def blast_facts(centre: Hex) -> dict[str, Value]:
    """The blast's centre as facts for a blow, so that knockback is away from it. Formulas cannot read them."""
    return dict(zip(_CENTRE, centre, strict=True))


def knock_back(draft: Draft, blow: Blow) -> SlideResult | None:
    """Apply knockback, straight away from the attacker or the blast (B378).

    Without a map, it adds to the distance between the two, and returns None.
    """
    who, foe, facts = blow.victim.character.id, blow.situation.foe, blow.situation.facts
    yards = draft.sheet(who).work("knockback.yards", blow.aftermath).whole
    if not (foe and yards > 0):
        return None
    victim, attacker = figure_of(draft.campaign, who), figure_of(draft.campaign, foe.character.id)
    if not (victim and attacker):
        if not facts.get("hit.distance"):
            _add_distance(draft, who, foe.character.id, yards)
        _break_holds(draft, who)
        return None
    head = victim.position.hex
    centre = Hex(*(int(str(facts[name])) for name in _CENTRE)) if _CENTRE[0] in facts else head
    slid = slide(draft, victim, away_from(attacker, head) if centre == head else facing_toward(centre, head), yards)
    if slid.yards:
        _break_holds(draft, who)
    return slid


def _break_holds(draft: Draft, who: str) -> None:
    """End the holds of, and on, one who is thrown clear."""
    for holder in (who, *holders_of(draft.campaign, who)):
        release_grapple(draft, holder)


def _add_distance(draft: Draft, who: str, foe: str, yards: int) -> bool:
    """Add `yards` to the distance recorded for the pair. Returns whether there was one."""
    known = draft.campaign.fight.distances.get(pair_key(who, foe)) if draft.campaign.fight else None
    if known is not None:
        set_distance(draft, who, foe, known + yards)
    return known is not None
