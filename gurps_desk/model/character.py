"""A character: a build, a play state, and a place in the campaign."""

from operator import itemgetter
from typing import Any, Literal, Self

from pydantic import Field

from gurps_desk.core.base import Frozen, new_id
from gurps_desk.core.numbers import Exact, Number
from gurps_desk.model.build import Build
from gurps_desk.model.state import PlayState

DiceMode = Literal["own", "ask", "automatic"]
StyleName = Literal["steady", "reckless", "cautious", "skirmisher", "plain"]

IMPORTED_AWARD = "imported"
"""The id of the ledger line that holds an imported sheet's total, so that importing again can change it.

If the file lists its awards, their ids begin with this, and that line holds only the rest of the total.
"""


class Award(Frozen):
    """A line of the point ledger."""

    id: str = Field(default_factory=new_id)
    points: Exact
    reason: str = ""
    date: str = ""
    in_play: bool = False
    """Whether a rule spent or gave the points, as for a reroll. A player's file may add only such lines."""


class Origin(Frozen):
    """The imported sheet that a character came from. Sheet ids are not unique, so a match needs the name too."""

    id: str
    name: str
    ancestor: str = ""
    """The build as last imported, as JSON in zlib and base64. It includes rows that were made GM-only since."""
    remainder: str = ""
    """The GCS file's unused data, packed as `ancestor` is, so that an export can restore it."""
    total_points: Exact | None = None
    """The file's point total at the last import."""
    awarded: Exact = 0
    deducted: Exact = 0
    """`awarded` and `deducted` are the ledger changes made here that the file's total also includes."""


class Conversion(Frozen):
    """What a change of rules did to a build, kept so that changing back restores it exactly."""

    before: str
    after: str
    """Fingerprints of the two sets of rules."""
    levels: dict[str, Exact] = Field(default_factory=dict)
    """Levels added, by stat."""
    points: dict[str, tuple[Exact, Exact]] = Field(default_factory=dict)
    """Points before and after, by skill or spell."""


class Character(Frozen):
    id: str = Field(default_factory=new_id)
    name: str
    role: Literal["player", "npc"] = "player"
    group: str = ""
    """Its folder in the roster, and its side when it joins a fight."""
    player: str = ""
    status: Literal["active", "dead", "retired"] = "active"
    dice: DiceMode = "ask"
    tactics: StyleName = "steady"
    """The fighting style used in simulations, and for suggested actions in play."""
    copy_of: str = ""
    """For one of several identical foes, the character it was copied from."""
    origin: Origin | None = None
    ledger: tuple[Award, ...] = ()
    conversions: tuple[Conversion, ...] = ()
    build: Build = Build()
    state: PlayState = PlayState()

    @property
    def side(self) -> str:
        return self.group or ("Party" if self.role == "player" else "Foes")

    @property
    def points_spent_in_play(self) -> Number:
        return -sum(each.points for each in self.ledger if each.in_play)

    @property
    def total_points(self) -> Number:
        return sum(award.points for award in self.ledger)

    def differs_only_in_state(self, other: "Character") -> bool:
        """Whether the two share one build, and agree in every other field."""
        own, others = self.__dict__, other.__dict__
        return own["build"] is others["build"] and _all_but_state(own) == _all_but_state(others)

    def with_build(self, **changes: Any) -> Self:
        return self.but(build=self.build.but(**changes))

    def with_state(self, **changes: Any) -> Self:
        return self._with({"state": self.state.but(**changes)})

    def with_stance(self, **changes: Any) -> Self:
        return self._with({"state": self.state.with_stance(**changes)})


_all_but_state = itemgetter(*Character.model_fields.keys() - {"state"})
