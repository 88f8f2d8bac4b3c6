"""A rule as data. Editions and house rules share this format."""

from typing import Literal

from pydantic import Field

from gurps_desk.core.base import Frozen
from gurps_desk.core.numbers import Exact
from gurps_desk.model.effect import Effect, Plain
from gurps_desk.model.formula_text import FormulaText

Occasion = Literal["turn", "attacked"]
"""When a reminder is shown: on the character's turn, or when the character is the target of an attack or damage."""


class Reading(Frozen):
    """How a trait's rule reads one of its settings from the trait's row."""

    source: Literal["level", "self_control", "phrase", "modifier", "modifier_level", "details", "notes"]
    """`details` is what the row's name and modifiers say that no other setting reads."""
    phrases: dict[str, Plain] = Field(default_factory=dict)
    """For `phrase`: the value for each phrase. Of those found in the row, the first in this list is used."""
    names: tuple[str, ...] = ()
    """For `modifier` and `modifier_level`: its spellings.

    For `details`: the details to ignore, such as how common the thing is.

    For `notes`: the words after which the value is written."""
    needed: bool = False
    """Whether the rule is left to the GM when the row does not give this value."""


class Setting(Frozen):
    """A value the GM may change. Formulas read it as `setting.<id>`."""

    id: str
    label: str
    value: Plain
    choices: dict[str, str] = Field(default_factory=dict)
    least: Exact | None = None
    most: Exact | None = None
    reading: Reading | None = None
    """Set if this is a parameter: a setting whose value is read from each row of the trait."""


class Figure(Frozen):
    """A formula that the rule's other formulas use by name."""

    label: str
    formula: FormulaText


class Reply(Frozen):
    label: str
    parameters: dict[str, Plain] = Field(default_factory=dict)
    """The parameters that this reply sets on the row, by setting id."""
    condition: str = ""
    """A condition that this reply gives, for an answer that is only temporary."""


class Question(Frozen):
    """A question that the GM is asked while `when` is true. Each reply should make `when` false."""

    before: Literal["hit", "attack"] = "hit"
    """When to ask: before a hit on a character with the trait, or before an attack by that character."""
    text: str
    """May hold `{formulas}`."""
    when: FormulaText
    replies: tuple[Reply, ...] = Field(min_length=2)


class Example(Frozen):
    """A worked example: a bare character, a situation, and what each formula in `expect` must give."""

    text: str
    edition: str = ""
    with_rules: tuple[str, ...] = ()
    settings: dict[str, Plain] = Field(default_factory=dict)
    bought: dict[str, Exact] = Field(default_factory=dict)
    """Levels bought, by stat."""
    scores: dict[str, Exact] = Field(default_factory=dict)
    """Stats bought up or down to these scores."""
    current: dict[str, int] = Field(default_factory=dict)
    """What is left in each pool."""
    traits: dict[str, dict[str, Exact]] = Field(default_factory=dict)
    """Each trait's name, and its bonuses by stat."""
    skills: dict[str, int] = Field(default_factory=dict)
    conditions: tuple[str, ...] = ()
    facts: dict[str, Plain] = Field(default_factory=dict)
    """The situation, by variable. A key that names a slot gives that slot's starting value."""
    expect: dict[FormulaText, Plain] = Field(min_length=1)


class Audience(Frozen):
    """Who a rule applies to. `name` is a side, a character's id, or a trait."""

    kind: Literal["everyone", "players", "npcs", "side", "character", "trait"] = "everyone"
    name: str = ""
    spellings: tuple[str, ...] = ()
    """A trait's other names. `Fragile (Brittle)` needs that detail, and `Immunity to …` takes any ending."""
    any_armor: bool = False
    """Whether a trait's rule also reads every other row that gives DR, be it an item or a trait."""


class Rule(Frozen):
    id: str
    name: str
    summary: str = ""
    rulings: tuple[str, ...] = ()
    page: str = ""
    origin: str = ""
    """The pack it was copied from."""
    revision: int = 1
    on: bool = True
    audience: Audience = Audience()
    needs: tuple[str, ...] = ()
    """The pools that a character must have for the rule to apply."""
    replaces: tuple[str, ...] = ()
    """Rules that are set aside while it applies."""
    in_place_of: str = ""
    """The book rule that this is a copy of. It ranks as that did, below sheets' own rules and other house rules."""
    settings: tuple[Setting, ...] = ()
    figures: dict[str, Figure] = Field(default_factory=dict)
    effects: tuple[Effect, ...] = ()
    examples: tuple[Example, ...] = ()
    left_to_gm: str = ""
    """For a trait's rule: what the program does not apply. May hold `{formulas}`."""
    remind_at: tuple[Occasion, ...] = ()
    """When the GM is reminded of `left_to_gm`, besides on the stat card."""
    questions: tuple[Question, ...] = ()
    """For a trait's rule: what to ask where the row does not say."""
    known_modifiers: tuple[str, ...] = ()
    """The trait's modifiers that no parameter reads, but that are applied elsewhere or change nothing in a fight."""


class Pack(Frozen):
    """An edition, or one group's set of house rules."""

    id: str
    name: str
    edition: str = ""
    """The edition that a set of house rules was written for."""
    includes: tuple[str, ...] = ()
    """Packs whose rules an edition shares with another."""
    supplements: tuple[str, ...] = ()
    """Packs whose rules come after the edition's own."""
    rules: tuple[Rule, ...]


class Settlement(Frozen):
    """The GM's choice between two rules that define the same thing."""

    winner: str
    over: str


class Rulebook(Frozen):
    """A campaign's rules. House rules are copies, so an upgrade never changes them unasked."""

    edition: str = "4e"
    rules: tuple[Rule, ...] = ()
    settlements: tuple[Settlement, ...] = ()


class Preset(Frozen):
    id: str
    name: str
    summary: str
    edition: str
    packs: tuple[str, ...] = ()
    settlements: tuple[Settlement, ...] = ()
