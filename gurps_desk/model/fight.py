"""A fight in progress, fights prepared for later, and countdowns on the game clock."""

from pydantic import Field

from gurps_desk.core.base import Frozen, new_id
from gurps_desk.core.hexes import Hex
from gurps_desk.core.numbers import Exact
from gurps_desk.model.battle_map import (
    MOST_HEXES_ACROSS,
    TOTAL_DARKNESS,
    USUAL_YARDS_APART,
    BattleMap,
    Height,
    Position,
)
from gurps_desk.model.declaration import Declaration
from gurps_desk.model.magic import Casting
from gurps_desk.model.payload import Dose

MOST_COPIES = 200


def pair_key(first: str, second: str) -> str:
    return f"{first} {second}" if first < second else f"{second} {first}"


class LastMove(Frozen):
    """A combatant's latest movement, for the rules that look back at it."""

    round: int
    yards: Exact = 0
    start: Position | None = None
    """None without a map."""
    last_left: Hex | None = None
    """The hex before the one in which it ended."""
    ran: bool = False
    """Whether it was a whole turn's run forward."""
    sprinted: bool = False
    away_from: str = ""
    """For a retreat, the id of the foe retreated from. The retreat does not escape that foe's further attacks."""


class Combatant(Frozen):
    character: str
    side: str
    hidden: bool = False
    leader: bool = False
    die: int | None = None
    """Its initiative roll, under rules that have one."""
    tie_roll: int | None = None
    rank: tuple[Exact, ...] = ()
    """The turn-order score and tie-breaks, fixed at the start of each round."""
    placed: Exact | None = None
    """A turn-order score set by the GM, which overrides the rules."""
    place_in_tie: int = Field(default=0, ge=0)
    """How many combatants tied with the `placed` score go before this one."""
    acted: bool = False
    waiting: bool = False
    declared: Declaration | None = None
    position: Position | None = None
    height: Height = 0
    """Yards above the map's ground, in flight or on a ledge."""
    moved: LastMove | None = None
    reaches: dict[str, int] = Field(default_factory=dict)
    """The reach in yards at which each weapon with a starred reach is held, by the id of the weapon's row."""


class Fight(Frozen):
    name: str = ""
    combatants: tuple[Combatant, ...] = ()
    round: int = 0
    """0 while the fight is being set up."""
    turn: str = ""
    """The character whose turn it is."""
    interrupted: str = ""
    """The character whose turn resumes after a Wait."""
    round_seconds: int | None = None
    """The length of a round, under rules that let the GM choose it."""
    distances: dict[str, Exact] = Field(default_factory=dict)
    """Yards between two characters, keyed by their sorted ids."""
    darkness: int = Field(default=0, ge=0, le=TOTAL_DARKNESS)
    """The penalty to see, as a positive number."""
    map: BattleMap | None = None
    yards_apart: int = Field(default=USUAL_YARDS_APART, ge=0, le=MOST_HEXES_ACROSS)
    """How far from the first side a newly added side lines up on the map."""


class Entrant(Frozen):
    character: str
    copies: int = Field(default=0, ge=0, le=MOST_COPIES)
    """How many copies join the fight. With 0, the character itself joins."""
    side: str = ""
    hidden: bool = False
    positions: tuple[Position, ...] = ()
    """The starting positions on the encounter's map, one for each combatant that joins."""
    heights: tuple[Height, ...] = ()
    """The height of each of `positions`."""


class Encounter(Frozen):
    id: str = Field(default_factory=new_id)
    name: str
    entrants: tuple[Entrant, ...] = ()
    map: BattleMap | None = None
    party_positions: dict[str, Position] = Field(default_factory=dict)
    """Where the player characters start on its map."""
    party_heights: dict[str, Height] = Field(default_factory=dict)


class Treatment(Frozen):
    patient: str
    wound: str = ""
    """The wound to bandage; empty for First Aid to the whole patient."""
    surgery: bool = False


class Countdown(Frozen):
    """A long action, a running spell or an effect of the GM's. It counts game time, or its owner's turns."""

    id: str
    label: str
    character: str = ""
    ends_at: int | None = None
    turns_left: int | None = None
    readies: str = ""
    """The weapon that is loaded and ready when it ends."""
    limits: str = ""
    """For the wait until a limited attack can be used again: the key of the limit, such as its recharge."""
    dose: Dose | None = None
    treatment: Treatment | None = None
    casting: Casting | None = None
    cast: bool = False
    """Whether the spell is already running."""

    @property
    def being_cast(self) -> bool:
        return bool(self.casting) and not self.cast

    def on_the_clock(self, now: int, round_seconds: int) -> "Countdown":
        """The countdown with any turns that are left counted as game time."""
        if self.turns_left is None:
            return self
        return self.but(turns_left=None, ends_at=now + self.turns_left * round_seconds)
