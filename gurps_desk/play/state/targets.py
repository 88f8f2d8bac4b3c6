"""How far apart two combatants are, and whom someone is likeliest to attack."""

from collections import Counter
from itertools import islice

from gurps_desk.core.hexes import Hex, distance
from gurps_desk.core.numbers import Number
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.fight import pair_key
from gurps_desk.play.base.lookups import combatant_in, combatants_of, sheet_in
from gurps_desk.play.state.battle_map.map_figures import figure_of, figures, map_in_use, nearest_hexes
from gurps_desk.play.state.battle_map.map_walls import wall_between

_MOST_LOOKED_FOR = 3
_USUAL_RANGE, _LONGEST_MELEE = 10, 3


def yards_between(campaign: Campaign, one: str, other: str) -> Number | None:
    """The distance on the map, or else the one recorded for the pair. None if it is unknown."""
    if (first := figure_of(campaign, one)) and (second := figure_of(campaign, other)):
        return distance(*nearest_hexes(first, second))
    return campaign.fight.distances.get(pair_key(one, other)) if campaign.fight else None


def likeliest_range(campaign: Campaign, shooter: str, target: str, weapon_range: Number) -> Number:
    """The default distance to the target, capped at the weapon's range if that is known."""
    yards = _latest_range(campaign, shooter, target)
    return min(yards, weapon_range or yards)


def _latest_range(campaign: Campaign, shooter: str, target: str) -> Number:
    """The pair's distance, else the latest beyond melee range that involves the target, the shooter, or anyone."""
    known = campaign.fight.distances if campaign.fight else {}
    if (yards := known.get(pair_key(shooter, target))) is not None:
        return yards
    # A hidden sniper's range says nothing of where the others stand.
    hidden = {each.character for each in combatants_of(campaign) if each.hidden} - {shooter, target}
    apart = (pair for pair in reversed(known) if known[pair] > _LONGEST_MELEE and hidden.isdisjoint(pair.split()))
    nearest = max(apart, key=lambda pair: (target in pair.split(), shooter in pair.split()), default=None)
    return known[nearest] if nearest else _USUAL_RANGE


def casting_distance(campaign: Campaign, caster: str, subject: str) -> int | None:
    """A spell's distance to its subject, in yards. None unless both are on the map."""
    own, other = figure_of(campaign, caster), figure_of(campaign, subject)
    if not (own and other):
        return None
    return spell_distance_for(max(distance(*nearest_hexes(own, other)), abs(own.height - other.height)))


def spell_distance_for(yards: int) -> int:
    """The distance as a spell counts it: 0 for the next hex, which can be touched."""
    return yards if yards > 1 else 0


def nearest_visible_first(campaign: Campaign, character_id: str, foes: list[str]) -> list[str]:
    """Sort foes on the map: the nearest few in view first, then the rest by distance. Ties keep their order."""
    ends, battle_map = _nearest_hex_pairs(campaign, character_id), map_in_use(campaign)
    nearest = sorted((foe for foe in dict.fromkeys(foes) if foe in ends), key=lambda foe: distance(*ends[foe]))
    seen = list(islice((foe for foe in nearest if not wall_between(battle_map, *ends[foe])), _MOST_LOOKED_FOR))
    return list(dict.fromkeys((*seen, *nearest, *foes)))


def in_view(campaign: Campaign, character_id: str, yards: int) -> dict[str, int]:
    """The distance to each figure within `yards` on the map, with no wall between."""
    near = {who: ends for who, ends in _nearest_hex_pairs(campaign, character_id).items() if distance(*ends) <= yards}
    return {who: distance(*ends) for who, ends in near.items() if not wall_between(map_in_use(campaign), *ends)}


def _nearest_hex_pairs(campaign: Campaign, character_id: str) -> dict[str, tuple[Hex, Hex]]:
    own = figure_of(campaign, character_id)
    return {each.character: nearest_hexes(own, each) for each in figures(campaign)} if own else {}


def likeliest_target(campaign: Campaign, character_id: str, foes: list[str]) -> str:
    """The default target: a foe in melee with the character, else one shooting at it, else the least targeted.

    On a map, the nearest foe takes priority over all of these.
    """
    own = combatant_in(campaign, character_id)
    side = [each for each in combatants_of(campaign) if own and each.side == own.side]
    others = (each for each in side if each is not own and not sheet_in(campaign, each.character).out)
    taken = Counter((each.declared or campaign.character(each.character).state.declaration).target for each in others)
    # Those who choose at the same moment, as in declaring, each start from a different foe.
    first = side.index(own) % len(foes) if own and foes else 0

    def claim(foe: str) -> tuple[Number, ...]:
        card = campaign.character(foe).state.declaration
        weapon = sheet_in(campaign, foe).attack(card.weapon) if card.target == character_id else None
        yards = yards_between(campaign, character_id, foe) or 0
        hand_to_hand = bool(weapon and not weapon.weapon.ranged)
        return -max(1, yards) if own and own.position else 0, hand_to_hand, card.target == character_id, -taken[foe]

    return max(foes[first:] + foes[:first], key=claim, default="")
