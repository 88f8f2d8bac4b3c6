"""What the rules decide about moving, facing and size on a hex map."""

from gurps_desk.rules.catalogue.declaration import ATTACK, DEFENSE, Slot, Topic, Variable

_MOVING = ("movement",)

MOVING = Topic(
    "Moving and facing",
    "The one who moves or looks. Costs are in movement points.",
    (
        Slot(
            "movement.kind",
            "How the maneuver moves: none, step, forward or free",
            "none",
            meaning="A step goes in any direction, whatever the costs.",
        ),
        Slot("movement.points", "Movement points in a turn", 0, _MOVING, meaning="Begins from Move."),
        Slot("movement.step", "Yards in a step", 0, _MOVING, meaning="Begins from Move."),
        Slot("movement.closes", "The maneuver goes toward its target", False, meaning="Even one out of its reach."),
        Slot("movement.forward", "Cost of a hex forward", 1),
        Slot("movement.sideways", "Cost of a hex sideways or backward", 1),
        Slot("movement.turn", "Cost of turning one edge", 1),
        Slot("movement.extra", "Further cost of a hex", 0, _MOVING, meaning="For posture and terrain."),
        Slot("movement.obstruction", "Further cost for each ally or body in a hex"),
        Slot("movement.free_turn", "Edges that may be turned for nothing at the end", 0, _MOVING),
        Slot("defense.steps_back", "Yards that a defense gives ground", 0, DEFENSE, meaning="As in a retreat."),
        Slot(
            "evade.roll",
            "Roll in the contest to get past a foe",
            0,
            (*ATTACK, "grapple"),
            meaning="Begins from DX.",
        ),
        Slot("arc.front", "Degrees to each side that count as the front", 90, meaning="For attacks on the figure."),
        Slot("arc.side", "Degrees to each side at which the back begins", 120),
        Slot("arc.melee", "Degrees to each side for a normal melee attack", 60),
        Slot("arc.sight", "Degrees to each side for seeing and shooting", 90),
        Slot("figure.length", "Hexes that a figure is long", 1, meaning="From its head backward. At most 30."),
        Slot("figure.width", "Hexes that a figure is wide", 1, meaning="At most 30."),
        Slot("figure.obstructs", "Is in the way of movement and shots", True, meaning="No for someone low down."),
        Slot("reach.needs_ready", "Changing a starred reach takes a Ready", False, meaning="On a map."),
        Slot(
            "attack.distance",
            "Yards that count for a shot up or down",
            0,
            ATTACK,
            meaning="Begins from the distance across the ground.",
        ),
        Slot("cover.takes_hits", "Cover may take a hit on a random location", False, ATTACK),
        Slot("cover.hides", "Chances in 6 that cover takes the hit", 0, ATTACK),
        Slot(
            "collision.factor",
            "Multiple of a slam's dice for knockback into something",
            0,
            _MOVING,
            meaning="0 leaves the damage to the GM.",
        ),
        Slot(
            "attack.stray_skill",
            "Roll to hit the wrong target (0 for none)",
            0,
            ATTACK,
            meaning="Begins from the real chance. The foe is the one who may be hit.",
        ),
    ),
)

MOVEMENT_VARIABLES = (
    Variable("movement.terrain", "terrain", "open", meaning="Such as cover, bad_footing or deep_water."),
    Variable("movement.allowed", "movement points", meaning="All that the maneuver gives."),
    Variable("movement.spent", "movement points spent"),
    Variable("movement.running", "ran forward last turn", False),
    Variable("collision.wall", "thrown against a wall", False),
)
POSITION_VARIABLES = (
    Variable("on_map", "both are on the map", False),
    Variable("attack.at_hex", "aimed at a hex", False),
    Variable("attack.reach", "attack's longest reach", meaning="In yards. 0 is C, or a ranged attack."),
    Variable("attack.least_reach", "attack's shortest reach", meaning="Of a starred reach, the one that is held."),
    Variable("attack.height", "yards above the target", meaning="On a map. Below 0 for an attacker who is lower."),
    Variable("attack.angle", "degrees off the target's facing", meaning="Where the attacker is. 0 without a map."),
    Variable("attack.bearing", "degrees off the attacker's facing", meaning="Where the target is. 0 without a map."),
    Variable("attack.flank", "side attacked", "", meaning="On a map: 'weapon', 'shield', or empty."),
    Variable("attack.blocked", "what blocks the line", "", meaning="On a map, 'wall' or 'figure'."),
    Variable("attack.covered", "target has cover on the map", False),
    Variable("attack.foes_between", "foes in the way", meaning="On a map, those in the line who are not allies."),
    Variable("attack.allies_between", "allies in the way"),
    Variable(
        "attack.in_close",
        "already in close combat",
        False,
        meaning="On a map, sharing a hex before moving. Without one, grappling each other.",
    ),
    Variable("attack.into_close", "target is in close combat with another", False),
    Variable("attack.terrain", "attacker's terrain", "open"),
    Variable("target_terrain", "target's terrain", "open"),
    Variable("target_cornered", "target has no hex to retreat to", False),
    Variable("target_sprinted", "target has just sprinted", False),
)
