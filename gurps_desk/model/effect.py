"""The things that a rule can do."""

import re
from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field, PlainSerializer, PlainValidator

from gurps_desk.core.base import Frozen
from gurps_desk.core.numbers import Exact, Number, exact, for_json
from gurps_desk.model.action import COUNTING, Action
from gurps_desk.model.body import Body
from gurps_desk.model.formula_text import FormulaText


def _plain(value: object) -> bool | str | Number:
    """Validate a bool, a string or a number. JSON has no fractions, so a string such as "1/3" is read as a number."""
    if isinstance(value, bool) or (isinstance(value, str) and not re.fullmatch(r"-?\d+/\d+", value)):
        return value
    return exact(value)


Plain = Annotated[
    bool | str | Number,
    PlainValidator(_plain, json_schema_input_type=bool | float | str),
    PlainSerializer(lambda value: value if isinstance(value, bool | str) else for_json(value), when_used="json"),
]


AdjustmentKind = Literal[
    "define", "add", "multiply", "round_down", "round_up", "at_least", "at_most", "forbid", "switch_off"
]


class BaseEffect(Frozen):
    editions: tuple[str, ...] = ()
    """The editions it is meant for; empty means all."""
    setting: str = ""
    """The id of a yes-or-no setting of the rule that switches this effect on and off."""


class Step(Frozen):
    """A reference to another rule's adjustment. It copies the text as picked, to find it again after rewording."""

    rule: str
    do: AdjustmentKind
    formula: FormulaText = "0"
    when: FormulaText = "True"
    label: str = ""


class Adjustment(BaseEffect):
    """Defines or changes a slot. Adjustments apply in the order that `do` lists, whichever rules they come from."""

    do: AdjustmentKind
    slot: str
    formula: FormulaText = "0"
    when: FormulaText = "True"
    label: str = ""
    """How the working names this step; for `forbid`, the reason given. May hold `{formulas}`."""
    group: str = ""
    """Of the adds in one group, only the one furthest from zero counts."""
    in_place_of: Step | None = None
    """Another rule's step on the same slot, which this one replaces. With `switch_off`, the step is just removed."""


STEPS_WITHOUT_FORMULA = ("round_down", "round_up", "forbid", "switch_off")
"""The adjustments that take no formula."""


class Stat(BaseEffect):
    """An attribute, derived figure or pool. It opens the slots `<id>` and `<id>.cost`."""

    do: Literal["stat"]
    id: str
    name: str
    kind: Literal["whole", "decimal", "pool"] = "whole"
    base: FormulaText = "0"
    label: str = ""
    """The `base` formula in words."""
    cost: FormulaText | None = None
    """The point cost, as a formula of the `levels` bought. None if the stat cannot be bought."""
    step: Exact = 1
    size_discount: Exact = 0
    """Percent off the cost per point of positive Size Modifier."""
    panel: str = ""
    """The heading it appears under on the sheet. Empty keeps it off the sheet."""
    players_only: bool = False
    """Whether to keep it off NPCs' sheets."""
    rolls_as: str = ""
    """The attribute whose penalties its rolls take. Empty if it is not rolled."""
    stands_for: str = ""
    """The stat that it replaces in skills, rolls and formulas."""
    alternatives: str = ""
    """The name of a group of stats. When one of the group is to be rolled, the GM may pick another."""
    keeps_score: bool = True
    """Whether levels are bought to hold this score when the rules change and the character keeps its scores."""
    on_arrival: FormulaText | None = None
    """The levels bought when a change of rules first gives this stat to a character who keeps its scores."""
    shown_as: str = ""
    """Text with `{formulas}` to show in place of the bare number."""
    counts_up: bool = False
    """For a pool: it starts at 0 and rises toward its score, as a tally does."""

    @property
    def is_tally(self) -> bool:
        """Whether this is a pool that counts up. The editor may leave `counts_up` set on other kinds of stat."""
        return self.kind == "pool" and self.counts_up


class Table(BaseEffect):
    """A lookup table, whose rows are keyed by their first cell."""

    do: Literal["table"]
    id: str
    name: str
    columns: tuple[str, ...] = Field(min_length=2)
    rows: tuple[tuple[Plain, ...], ...]

    @property
    def keyed_rows(self) -> list[tuple[Plain, ...]]:
        """The rows that are not empty."""
        return [row for row in self.rows if row]


class BodyPlan(BaseEffect):
    """The hit locations of a character whose sheet has none of its own."""

    do: Literal["body"]
    id: Literal["body"] = "body"
    body: Body


Span = Literal["until_removed", "fight", "until_next_turn", "through_next_turn", "round", "until_foes_turn"]


class ConditionKind(BaseEffect):
    do: Literal["condition"]
    id: str
    name: str
    lasts: Span = "fight"
    pair: bool = False
    """Whether it holds between its bearer and the other party alone. Formulas then read it as `with_foe.<id>`."""
    out: bool = False
    """Whether it takes the character out of the fight."""
    has_levels: bool = False
    sets_order: bool = False
    """Whether it changes the turn order. If so, a one-round condition gained on one's own turn starts next round."""
    seconds: FormulaText | None = None
    """How long it lasts on the game clock, unless its cause says otherwise."""
    real_time: bool = False
    """Whether `seconds` is real time, and not game time."""
    every: FormulaText | None = None
    """The seconds between its `interval` moments; 0 for none."""
    ends_with: str = ""
    """Another condition that it cannot outlast."""


class Maneuver(BaseEffect):
    do: Literal["maneuver"]
    id: str
    name: str
    action: Literal["none", "attack", "feint", "aim", "ready", "posture", "concentrate", "wait"] = "none"
    attack_optional: bool = False
    family: str = ""
    """What formulas see as `maneuver_family`, shared by the variants of one maneuver."""
    when: FormulaText = "True"
    occasional: bool = False
    """Whether the card lists it only while `when` holds."""
    withdraws: tuple[str, ...] = ()
    """Maneuvers that it takes the place of."""

    @property
    def has_target(self) -> bool:
        return self.action in ("attack", "feint", "aim")


RollKind = Literal["own", "attacker", "defender", "ally", "damage_dealt", "damage_taken"]
"""How a roll relates to the character whose rule it triggers."""
AFTER_ROLL = "after_roll"


class Option(BaseEffect):
    """Something a combatant may choose. Formulas read the level chosen as `option.<id>`."""

    do: Literal["option"]
    id: str
    name: str
    moment: Literal["attack", "defense", "any_time", "after_roll"]
    after: tuple[RollKind, ...] = ("own",)
    """The kinds of roll that trigger it, if `moment` is `after_roll`."""
    when: FormulaText = "True"
    most: FormulaText = "1"
    usual: FormulaText = "0"
    """For an attack option, the level that the card starts with."""
    occasional: bool = False
    """For an attack option: the card keeps it under More until it is taken."""
    then: tuple[Action, ...] = ()
    key: str = ""


class Outcome(Frozen):
    when: FormulaText = "True"
    then: tuple[Action, ...] = ()


class Check(BaseEffect):
    """What happens at a moment of play: a roll, if it has one, and the first outcome that fits.

    It opens the slots `<id>.due`, `<id>.roll` and `<id>.target`.
    """

    do: Literal["check"]
    id: str
    name: str
    moment: str
    after: tuple[RollKind, ...] = ("own",)
    """The kinds of roll that trigger it, if `moment` is `after_roll`."""
    when: FormulaText = "True"
    times: FormulaText = "1"
    roll: FormulaText | None = None
    """A formula for the id of the stat, or the name of the skill, to roll against."""
    modifier: FormulaText = "0"
    opposed_by: FormulaText | None = None
    """What the other party rolls, which makes it a Quick Contest. The outcomes then read the margin of victory."""
    opposing_modifier: FormulaText = "0"
    dice: FormulaText | None = None
    """For a check with no `roll`: dice to ask for, whose total the outcomes read as `rolled`."""
    optional: bool = False
    skip_hint: str = ""
    """For an optional roll, the prompt's hint on when to skip it."""
    outcomes: tuple[Outcome, ...] = ()


class Limit(BaseEffect):
    """A bound on building player characters, broken while `excess` is above 0."""

    do: Literal["limit"]
    id: str
    excess: FormulaText
    label: str
    binds_npcs: bool = False
    refuses: bool = False
    """Whether an edit that raises the excess is refused, rather than only flagged."""


class Badge(BaseEffect):
    """A word shown beside a character while `when` holds."""

    do: Literal["badge"]
    id: str
    label: str
    when: FormulaText


Named = Stat | Table | BodyPlan | ConditionKind | Maneuver | Option | Check | Limit | Badge
Effect = Annotated[Adjustment | Named, Field(discriminator="do")]


def actions_of(effect: Adjustment | Named) -> tuple[Action, ...]:
    if isinstance(effect, Check):
        return tuple(action for outcome in effect.outcomes for action in outcome.then)
    return effect.then if isinstance(effect, Option) else ()


def counters_of(effects: Iterable[Adjustment | Named]) -> set[str]:
    """The names of the counters that the effects' actions add to or set."""
    return {action.name for effect in effects for action in actions_of(effect) if action.do in COUNTING}
