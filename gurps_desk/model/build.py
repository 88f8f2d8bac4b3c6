"""What a character is: everything that points and money bought."""

from collections.abc import Iterator
from typing import Literal, Self, get_args

from pydantic import Field, model_validator

from gurps_desk.core.base import Frozen
from gurps_desk.core.errors import DeskError
from gurps_desk.core.numbers import Exact
from gurps_desk.core.units import length_text, weight_text
from gurps_desk.model.body import Body
from gurps_desk.model.rows import Item, Learned, Note, Row, Skill, Spell, Trait, Unevaluated
from gurps_desk.model.rule import Rule
from gurps_desk.model.tree import leaves, walk

Section = Literal["traits", "skills", "spells", "carried", "stored", "notes"]

MOST_ROWS = 20_000


class Profile(Frozen):
    title: str = ""
    gender: str = ""
    age: str = ""
    height: Exact | None = None
    """Inches."""
    weight: Exact | None = None
    """Pounds."""
    tech_level: str = ""
    details: dict[str, str] = Field(default_factory=dict)
    """Anything else, by caption: hair, religion, handedness."""
    portrait: str = ""
    """An image file in base64."""

    def summary(self) -> list[str]:
        """Gender, age, height, weight and TL in words, leaving out any that is not given."""
        parts = (
            self.gender,
            self.age and f"age {self.age}",
            length_text(self.height) if self.height else "",
            weight_text(self.weight) if self.weight else "",
            self.tech_level and f"TL{self.tech_level}",
        )
        return list(filter(None, parts))


class Build(Frozen):
    profile: Profile = Profile()
    bought: dict[str, Exact] = Field(default_factory=dict)
    """Levels bought, by stat. Levels of a stat that no rule in force defines are kept, and cost nothing."""
    traits: tuple[Trait, ...] = ()
    skills: tuple[Skill, ...] = ()
    spells: tuple[Spell, ...] = ()
    carried: tuple[Item, ...] = ()
    stored: tuple[Item, ...] = ()
    notes: tuple[Note, ...] = ()
    cash: Exact = 0
    follows_wealth: bool = False
    """Whether `cash` is added to starting wealth, as it is for a new player character until the first point award."""
    pays_for_gear: bool = False
    body: Body | None = None
    """None means the edition's humanoid body plan."""
    own_rule: Rule | None = None
    """A rule with whatever this sheet defines differently from its edition. House rules override it."""
    counts_points: bool = True
    """False for an NPC given as final numbers."""
    unevaluated: tuple[Unevaluated, ...] = ()

    def all_rows(self) -> Iterator[Row]:
        """Every row, section by section, including containers."""
        return (row for section in get_args(Section) for row in walk(getattr(self, section)))

    def learned(self) -> list[Learned]:
        """Skills and spells, without their containers."""
        return [*leaves(self.skills), *leaves(self.spells)]

    @model_validator(mode="after")
    def _not_too_long(self) -> Self:
        if sum(1 for _ in self.all_rows()) > MOST_ROWS:
            raise DeskError(f"A sheet may have at most {MOST_ROWS:,} rows.")
        return self
