"""A turn's choices, and what carries from one turn of a fight to the next."""

from typing import Literal

from pydantic import Field

from gurps_desk.core.base import Frozen
from gurps_desk.core.hexes import Hex
from gurps_desk.core.numbers import Exact
from gurps_desk.model.battle_map import Route

RANDOM_LOCATION = "random"

Technique = Literal[
    "strike", "shove", "slam", "grapple", "break_free", "takedown", "pin", "choke", "arm_lock", "wrench", "constrict"
]


class Declaration(Frozen):
    """A turn's choices, as on the attack card."""

    maneuver: str = "attack"
    weapon: str = ""
    off_hand: str = ""
    """A second weapon, where holding one matters."""
    target: str = ""
    size: Exact | None = None
    """Inches, for a target that is not a character."""
    technique: Technique = "strike"
    location: str = ""
    """A location's name, `random`, or empty for the torso."""
    distance: Exact | None = None
    """Yards, with 0 for close combat. None means the distance last set for this pair, or else the weapon's reach."""
    assumed_distance: Exact | None = None
    """The distance that the card showed for a pair with none set. It is kept when the weapon changes."""
    closes: Exact | None = None
    """Without a map, yards moved toward the target (negative is away). None means as close as the weapon needs."""
    speed: Exact = 0
    """The target's speed, in yards per second."""
    shots: int = Field(default=1, ge=1, le=10_000)
    ammunition: dict[str, str] = Field(default_factory=dict)
    """By weapon, the carried item that it is loaded from, where the GM has chosen one."""
    facing: Literal["front", "side", "behind"] = "front"
    options: dict[str, int] = Field(default_factory=dict)
    modifier: int = 0
    posture: str = ""
    """The posture to change to."""
    route: Route | None = None
    """On a map, where the character moves. None means as far as the attack needs."""
    at_hex: Hex | None = None
    """On a map, where a cone, an area or an explosive is aimed, if not at the target."""
    given_by: str = ""
    """For a free attack, which is no part of a maneuver: the check or option that gives it."""


class Focus(Frozen):
    """Turns spent aiming at or evaluating one foe."""

    target: str
    weapon: str
    maneuver: str
    turns: int = 1


class Feint(Frozen):
    target: str
    margin: int
    turn_ends_left: int = 2


class Stance(Frozen):
    """What carries from one turn of a fight to the next."""

    maneuver: str = ""
    maneuvers_taken: int = 0
    attacks: int = 0
    """The number of attacks that the maneuver gives."""
    attacks_made: int = 0
    turn_options: dict[str, int] = Field(default_factory=dict)
    """The attack options that hold for the whole turn: those that cost something, or give more attacks."""
    attacked_with: tuple[str, ...] = ()
    """Ids of the rows that own the weapons used. `parried_with` holds the same kind of id."""
    struck_with: tuple[str, ...] = ()
    """The weapon, or else the technique, of each of the maneuver's attacks so far."""
    targets: tuple[str, ...] = ()
    """The target of each attack in `struck_with`."""
    shots: int = 0
    """The rounds of ammunition that the maneuver's attacks have used."""
    parried_with: tuple[str, ...] = ()
    blocks: int = 0
    options_used: dict[str, str] = Field(default_factory=dict)
    """Each defense option taken since the last turn, and against whom."""
    focus: Focus | None = None
    feint: Feint | None = None
    grappling: str = ""
    held_location: str = "torso"
    """The hit location by which the grappled foe is held, as formulas name it."""
