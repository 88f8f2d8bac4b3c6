"""What an option or a check's outcome can make happen."""

from typing import Literal

from gurps_desk.core.base import Frozen
from gurps_desk.model.formula_text import FormulaText

Gear = Literal["weapon", "shield", "armor", "item"]
"""The gear that an action affects. `armor` is the outermost piece at the hit location; `item` is found by `name`."""
CHARACTER_POINTS = "character_points"
"""The `name` that makes `spend` and `restore` act on character points instead of a pool."""
CHOSEN = "chosen"
"""The `name` that makes a `posture` action ask which posture to take."""


class Action(Frozen):
    """One thing that happens. `name` is what it concerns: a condition, pool, counter, check, item and so on."""

    do: Literal[
        "condition",
        "end",
        "posture",
        "spend",
        "restore",
        "count",
        "set",
        "check",
        "consult",
        "say",
        "stop_bleeding",
        "drop",
        "unready",
        "damage",
        "break_weapon",
        "lose_aim",
        "lose_concentration",
        "damage_gear",
        "use_up",
        "reroll",
        "set_result",
        "modify_roll",
        "attack",
        "maim",
    ]
    name: str = ""
    amount: FormulaText = "1"
    """`amount` and `seconds` may evaluate to dice, in which case a roll is asked for."""
    seconds: FormulaText | None = None
    text: str = ""
    """For `say`, the log text. For `damage` and a roll to resist, comma-separated tags. May hold `{formulas}`."""
    key: FormulaText | None = None
    """A separate count is kept for each value of this, such as each location. For `damage`, the hit location."""
    whom: Literal["self", "foe", "allies", "enemies", "side", "nearby"] = "self"
    """Who is affected. The action's formulas still refer to the character who triggered it."""
    gear: Gear = "weapon"
    limit: FormulaText | None = None
    """For `damage_gear`, the total damage at which the gear breaks."""
    resisted_by: str = ""
    """The stat that each affected character may roll against to avoid the action."""
    modifier: FormulaText = "0"
    """The modifier to the `resisted_by` roll."""


COUNTING = ("count", "set")
"""The actions that name a counter."""
ON_GEAR = ("drop", "break_weapon", "damage_gear", "use_up")
"""The actions that read `gear`."""
ON_THE_ROLL = ("reroll", "set_result", "modify_roll")
"""The actions that change the roll just made."""
