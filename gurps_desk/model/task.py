"""The tasks that procedures carry out, and the answers given to their prompts."""

from typing import Annotated, Literal

from pydantic import Field

from gurps_desk.core.base import Frozen
from gurps_desk.core.hexes import Hex
from gurps_desk.core.numbers import Exact
from gurps_desk.model.declaration import Declaration
from gurps_desk.model.effect import Plain
from gurps_desk.model.magic import Casting

Verdict = Literal["success", "failure", "critical_success", "critical_failure"]


class Answer(Frozen):
    """The reply to one prompt. It keeps its target, so a later edit cannot change a roll already made."""

    key: str = ""
    choice: str = ""
    options: tuple[str, ...] = ()
    modifier: int = 0
    total: int | None = None
    faces: tuple[int, ...] = ()
    """The individual dice, if the program rolled them."""
    verdict: Verdict | None = None
    """The result as stated by the user, in place of dice."""
    skipped: bool = False
    target: int | None = None
    working: str = ""
    open_working: bool = False
    """Whether no term of the working was a secret."""
    rows: tuple["Answer", ...] = ()
    hex: Hex | None = None
    """The hex chosen from the prompt's `hexes`. None means the first."""


class Milestone(Frozen):
    """A step in the order of play."""

    task: Literal["start_round", "initiative", "declarations", "next_turn", "end_turn"]


class TakeTurn(Frozen):
    task: Literal["maneuver", "attack", "free_attack"]
    character: str
    declaration: Declaration


class TakeDamage(Frozen):
    task: Literal["damage"]
    character: str
    amount: str
    """A number, or dice to be rolled."""
    damage_type: str = "cr"
    location: str = ""
    armor_divisor: Exact = 1
    ignores_dr: bool = False
    options: dict[str, int] = Field(default_factory=dict)
    tags: tuple[str, ...] = ()
    """What kind of harm it is, such as `fire` or `silver`."""
    distance: Exact = Field(default=0, ge=0)
    """Yards from the centre of an explosion."""
    side: Literal["front", "side", "back"] = "front"
    cause: str = ""
    """The name of the check or option that deals it, if a rule does."""


class Defend(Frozen):
    """A defense with no attack before it."""

    task: Literal["defend"]
    character: str


class Moment(Frozen):
    """Play the checks that rules attach to a moment, or just the one named."""

    task: Literal["moment"]
    character: str
    moment: str
    check: str = ""
    facts: dict[str, Plain] = Field(default_factory=dict)


class Attempt(Frozen):
    """One character's side of a roll."""

    character: str
    kind: Literal["stat", "skill", "spell", "self_control", "check", "sense", "dodge", "parry", "block", "attack"]
    name: str = ""
    """The id of the stat, row, check or weapon."""
    modifier: int = 0


class MakeRolls(Frozen):
    task: Literal["rolls", "contest"]
    attempts: tuple[Attempt, ...] = Field(min_length=1)
    secret: bool = False


class RollDice(Frozen):
    task: Literal["dice"]
    dice: str
    label: str = ""
    characters: tuple[str, ...] = ()
    secret: bool = False
    restores: str = ""
    """The pool, if any, to which each roller gets the total back."""


class PassTime(Frozen):
    task: Literal["time"]
    until: int
    resting: tuple[str, ...] = ()
    between_rounds: bool = False
    dead: int | None = None
    """How many characters were dead at the start. Another death stops the clock, except between rounds."""


class Bleed(Frozen):
    task: Literal["bleed"]
    character: str
    wound: str


class Cast(Frozen):
    task: Literal["cast"]
    character: str
    casting: Casting


class UseOption(Frozen):
    task: Literal["option"]
    character: str
    option: str


class UseItem(Frozen):
    task: Literal["use_item"]
    character: str
    item: str
    subject: str


class RunOut(Frozen):
    task: Literal["run_out"]
    countdown: str


Task = Annotated[
    Milestone
    | TakeTurn
    | TakeDamage
    | Defend
    | Moment
    | MakeRolls
    | RollDice
    | PassTime
    | Bleed
    | Cast
    | UseOption
    | UseItem
    | RunOut,
    Field(discriminator="task"),
]
