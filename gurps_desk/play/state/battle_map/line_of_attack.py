"""What the map says of an attack: how far, from which side, and what is in the way (B388-392)."""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from gurps_desk.core.formula import Value
from gurps_desk.core.hexes import Hex, angle_off, distance, facing_toward, line, straight_distance
from gurps_desk.core.numbers import Number
from gurps_desk.model.campaign import Campaign
from gurps_desk.play.state.battle_map.map_figures import Figure, is_free_for, nearest_hexes, others_in
from gurps_desk.play.state.battle_map.map_walls import open_neighbors, wall_between
from gurps_desk.play.state.battle_map.movement_costs import step_of

Side = Literal["front", "side", "behind"]

_SM_THAT_BLOCKS = 2


class LineOfAttack(NamedTuple):
    distance: Number
    side: Side
    """The side of the target that the attack comes from."""
    facts: Mapping[str, Value] = {}
    """The variables that only a map can give. Empty without one."""
    ends: tuple[Hex, Hex] | None = None
    between: tuple[Figure, ...] = ()
    runaround: bool = False

    @property
    def notes(self) -> list[str]:
        """What bears on the attack, in words."""
        facts, up = self.facts, int(str(self.facts.get("attack.height", 0)))
        flank = f"{facts['attack.flank']} " if facts.get("attack.flank") else ""
        sides = {"front": "", "side": f"from the {flank}side", "behind": "from behind"}
        notes = (
            "a runaround, which counts as from the side" if self.runaround else sides[self.side],
            f"{abs(up)} yd {'below' if up > 0 else 'above'}" if up else "",
            "behind a wall" if facts.get("attack.blocked") == "wall" else "",
            "behind cover" if facts.get("attack.covered") else "",
            "in close combat with another" if facts.get("attack.into_close") else "",
            f"past {', '.join(each.sheet.character.name for each in self.between)}" if self.between else "",
        )
        return [note for note in notes if note]


def line_to_hex(attacker: Figure, place: Hex) -> LineOfAttack:
    """The line for an attack aimed at the ground, which passes over anyone in between."""
    start = attacker.nearest_to(place)
    facts = _attackers_facts(attacker, start, place) | {"attack.at_hex": True, "attack.height": attacker.height}
    return LineOfAttack(distance(start, place), "front", facts, (start, place))


def line_between(campaign: Campaign, attacker: Figure, target: Figure, *, ranged: bool) -> LineOfAttack:
    """The line of attack between two figures. `attacker.moved` must be this turn's movement, if any."""
    battle_map, moved, level = attacker.map, attacker.moved, attacker.level_with(target)
    start, end = nearest_hexes(attacker, target)
    began = moved.start.hex if moved and moved.start else attacker.position.hex
    in_close = level and start == end and (began in target.hexes or not (moved and moved.yards))
    angle = 0 if in_close else _angle(target, moved.last_left if start == end and moved and moved.last_left else start)
    side = _side(target, angle)
    runaround = not ranged and side == "behind" and began != start and sees(target, began)
    yards = line(start, end)[:-1] if distance(start, end) > 1 else []
    between = _in_the_way(campaign, yards, attacker, target)
    shelter = (*(yards[-1] if yards else ()), *((end,) if ranged else ())) if target.height <= 0 else ()
    facts = _attackers_facts(attacker, start, end)
    tallest = max(attacker.sheet.score("sm"), target.sheet.score("sm")) + _SM_THAT_BLOCKS if between else 0
    if not facts["attack.blocked"] and any(each.sheet.score("sm") >= tallest for each in between):
        facts["attack.blocked"] = "figure"
    others = [each for each in in_close_combat_with(campaign, target) if each.character != attacker.character]
    allies = sum(each.side == attacker.side for each in between)
    facts |= {
        "attack.angle": round(target.sheet.work("arc.side").value if runaround else abs(angle)),
        "attack.flank": "" if side != "side" else "weapon" if angle > 0 else "shield",
        "attack.covered": any(battle_map.terrain_at(each) in ("cover", "barricade", "wall") for each in shelter),
        "attack.allies_between": allies,
        "attack.foes_between": len(between) - allies,
        "attack.height": attacker.height - target.height,
        "attack.in_close": in_close,
        "attack.into_close": start != end and bool(others),
        "target_terrain": target.footing_at(target.position.hex),
        "target_cornered": not ranged and not any(_further_from(campaign, target, attacker)),
        "target_sprinted": bool(target.moved and target.moved.sprinted),
    }
    return LineOfAttack(distance(start, end), "side" if runaround else side, facts, (start, end), between, runaround)


def in_close_combat_with(campaign: Campaign, figure: Figure) -> list[Figure]:
    """The foes who share a hex with the figure. Having fallen across someone's feet does not count."""
    sharing = (other for place in figure.hexes for other in others_in(campaign, place) if not figure.sheet.out)
    close = (o for o in sharing if o.position.hex == figure.position.hex or (o.upright and figure.upright))
    return list(
        {other.character: other for other in close if other.opposes(figure) and other.level_with(figure)}.values()
    )


def retreat_hexes(campaign: Campaign, defender: Figure, attacker: Figure, yards: int | None = None) -> list[Hex]:
    """The free hexes within a step that are further from the attacker, with one straight back first (B391)."""
    battle_map, head = defender.map, defender.position.hex
    found, back = _further_from(campaign, defender, attacker, yards), head.step(away_from(attacker, head))
    return sorted(
        found, key=lambda to: (distance(head, to), battle_map.terrain_at(to) != "open", straight_distance(to, back))
    )


def _further_from(campaign: Campaign, defender: Figure, attacker: Figure, yards: int | None = None) -> Iterator[Hex]:
    edge, threat = [defender.position.hex], attacker.nearest_to(defender.position.hex)
    for _ in range(step_of(defender.sheet).whole if yards is None else yards):
        around = ((place, to) for place in edge for to in open_neighbors(defender.map, place))
        further = dict.fromkeys(to for place, to in around if distance(to, threat) > distance(place, threat))
        edge = []
        for to in further:
            if is_free_for(campaign, defender, to):
                edge.append(to)
                yield to


def away_from(attacker: Figure, place: Hex) -> int:
    """The direction from the attacker to `place`. In close combat, this is the way that the attacker faces."""
    threat = attacker.nearest_to(place)
    return attacker.position.facing if threat == place else facing_toward(threat, place)


def _attackers_facts(attacker: Figure, start: Hex, end: Hex) -> dict[str, Value]:
    return {
        "on_map": True,
        "attack.bearing": 0 if start == end else round(abs(_angle(attacker, end))),
        "attack.blocked": "wall" if wall_between(attacker.map, start, end) else "",
        "attack.terrain": attacker.footing_at(attacker.position.hex),
    }


def _angle(figure: Figure, place: Hex) -> float:
    return angle_off(figure.position.hex, figure.position.facing, place)


def _side(target: Figure, angle: float) -> Side:
    if abs(angle) <= target.sheet.work("arc.front").value:
        return "front"
    return "side" if abs(angle) <= target.sheet.work("arc.side").value else "behind"


def sees(figure: Figure, place: Hex) -> bool:
    in_arc = abs(_angle(figure, place)) <= figure.sheet.work("arc.sight").value
    return in_arc and not wall_between(figure.map, figure.position.hex, place)


def _in_the_way(campaign: Campaign, yards: list[tuple[Hex, ...]], *ends: Figure) -> tuple[Figure, ...]:
    """The figures that obstruct a line. Where it runs along an edge, both hexes must be filled, and one counts."""
    found: dict[str, Figure] = {}
    for yard in yards:
        there = (others_in(campaign, place, *(end.character for end in ends)) for place in yard)
        filled = [[each for each in figures if each.upright and each.level_with(*ends)] for figures in there]
        if all(filled):
            found |= {each.character: each for each in (filled[0] if len(yard) == 1 else filled[0][:1])}
    return tuple(found.values())
