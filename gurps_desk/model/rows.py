"""The rows of a sheet or a library. Each kind forms a tree."""

from typing import Literal, Self

from pydantic import Field, JsonValue

from gurps_desk.core.base import Frozen, new_id
from gurps_desk.core.numbers import Exact
from gurps_desk.model.bonus import Bonus
from gurps_desk.model.effect import Plain
from gurps_desk.model.magic import MagicEffect
from gurps_desk.model.matching import NumberTest
from gurps_desk.model.prerequisite import Prerequisite
from gurps_desk.model.weapon import Default, Weapon

Difficulty = Literal["easy", "average", "hard", "very_hard", "wildcard"]
Stage = Literal["original", "base", "final_base", "final"]
"""When a modifier changes an item's value or weight, in the order of applying."""


class Unevaluated(Frozen):
    """Data from an imported file that the program cannot evaluate, kept unchanged."""

    what: str
    source: JsonValue = None


class Pick(Frozen):
    """A template's instruction to choose among a container's children."""

    by: Literal["count", "points"] = "count"
    amount: NumberTest | None = None


class StudyPeriod(Frozen):
    kind: Literal["teacher", "self", "job", "intensive"] = "teacher"
    hours: Exact = 0
    note: str = ""


class Study(Frozen):
    """The time put toward the next point in a trait, skill or spell."""

    hours_needed: Exact = 200
    periods: tuple[StudyPeriod, ...] = ()


class Row(Frozen):
    id: str = Field(default_factory=new_id)
    source_id: str = ""
    """Its id in the file it was imported from."""
    name: str = ""
    notes: str = ""
    page: str = ""
    tags: tuple[str, ...] = ()
    gm_only: bool = False
    container: bool = False
    children: tuple[Self, ...] = ()
    pick: Pick | None = None
    bonuses: tuple[Bonus, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    prerequisite: Prerequisite | None = None
    unevaluated: tuple[Unevaluated, ...] = ()


class TraitModifier(Row):
    enabled: bool = True
    kind: Literal["percent", "points", "multiplier"] = "percent"
    amount: Exact = 0
    affects: Literal["total", "base", "levels"] = "total"
    levels: Exact = 0
    uses_trait_level: bool = False


class Trait(Row):
    """An advantage, disadvantage, perk or quirk."""

    enabled: bool = True
    points: Exact = 0
    points_per_level: Exact = 0
    levels: Exact | None = None
    """None if it has no levels."""
    max_levels: Exact | None = None
    round_down: bool = False
    """Whether to round the cost down. For alternative abilities, each one-fifth cost is rounded."""
    alternative_slots: int = Field(default=1, ge=1)
    """How many alternative abilities can be used at once. That many of the most expensive cost their full price."""
    study: Study | None = None
    self_control: int | None = None
    self_control_effect: str = ""
    frequency: int | None = None
    modifiers: tuple[TraitModifier, ...] = ()
    grouping: Literal["group", "ancestry", "meta_trait", "attributes", "alternatives"] = "group"
    parameters: dict[str, Plain] = Field(default_factory=dict)
    """Overrides for the parameters that rules read from this trait, keyed by `<rule id>.<setting id>`."""


class Learned(Row):
    """What skills and spells share."""

    stat: str = "dx"
    difficulty: Difficulty = "average"
    points: Exact = 0
    tech_level: str | None = None
    fixed_level: int | None = None
    """A stat block's final number, in place of points."""
    study: Study | None = None

    @property
    def is_trained(self) -> bool:
        return self.points > 0 or self.fixed_level is not None


class Skill(Learned):
    specialty: str = ""
    optional_specialty: str = ""
    defaults: tuple[Default, ...] = ()
    chosen_default: Default | None = None
    """The default that its points were bought up from."""
    encumbrance_penalty: int = 0
    """The penalty per level of encumbrance."""
    physical: bool | None = None
    """Whether the skill is physical, for third-edition costs. None means that this follows from `stat`."""
    technique: bool = False
    """A technique builds on its first default."""
    limit: int | None = None


class Spell(Learned):
    stat: str = "iq"
    difficulty: Difficulty = "hard"
    colleges: tuple[str, ...] = ()
    power_source: str = ""
    spell_class: str = ""
    resisted_by: str = ""
    casting_cost: str = ""
    maintenance_cost: str = ""
    casting_time: str = ""
    duration: str = ""
    ritual_skill: str | None = None
    """If given, the spell is a technique of this skill."""
    prerequisite_count: int = 0
    effects: tuple[MagicEffect, ...] = ()
    """If not empty, these replace the effects that the rules list under the spell's name."""


class ItemChange(Frozen):
    """What a modifier does to an item's value or weight."""

    stage: Stage = "original"
    kind: Literal["add", "percent", "multiply", "cost_factor"] = "add"
    amount: Exact = 0
    per_level: bool = False
    per_pound: bool = False


class ItemModifier(Row):
    enabled: bool = True
    value: ItemChange | None = None
    weight: ItemChange | None = None


class Item(Row):
    quantity: Exact = 1
    value: Exact = 0
    weight: Exact = 0
    """Pounds."""
    equipped: bool = True
    level: Exact = 0
    tech_level: str = ""
    legality: str = ""
    rated_strength: Exact = 0
    max_uses: int = 0
    weightless_for_skills: bool = False
    bought_at: int | None = None
    """The game time at which the item was bought for cash. It can be returned until the clock moves on."""
    modifiers: tuple[ItemModifier, ...] = ()
    effects: tuple[MagicEffect, ...] = ()
    """What using the item does. If not empty, these replace the effects that the rules list under its name."""
    parameters: dict[str, Plain] = Field(default_factory=dict)
    """For armor: overrides for the parameters that its rule reads, as in `Trait.parameters`."""


class Note(Row):
    """Its text is in `notes`; `name` is an optional heading."""
