"""A character's play state: wounds, conditions and ammunition."""

from typing import Literal, Self

from pydantic import Field

from gurps_desk.core.base import Frozen
from gurps_desk.core.numbers import Exact
from gurps_desk.model.declaration import Declaration, Stance
from gurps_desk.model.magic import PastCasting
from gurps_desk.model.rows import Item

RollGroup = Literal["attacks", "sight", "defenses", "skills", "other"]
PART_OF_AN_FP = "part_of_an_fp"
"""The counter that carries over a fraction of an FP, for a character who tires faster or slower than normal."""


class Bleeding(Frozen):
    next_at: int
    """The game time of the next bleeding roll or, if no rolls are needed, when the bleeding stops."""
    needs_rolls: bool = True
    rolls_made: int = 0
    successes_running: int = 0


class Wound(Frozen):
    id: str
    at: int
    injury: int
    damage_type: str = ""
    tags: tuple[str, ...] = ()
    """What kind of harm it was, such as `fire`."""
    qualities: tuple[str, ...] = ()
    """What the GM said that the weapon was, such as `silver`."""
    location: str = ""
    severity: str = ""
    crippling: bool = False
    permanent: bool = False
    """Whether the part stays crippled once the HP have healed, until the GM removes the wound."""
    healed: int = 0
    bleeding: Bleeding | None = None
    first_aid_given: bool = False
    bandaged: bool = False
    """Whether the patient has already regained the HP for bandaging since taking this wound."""

    @property
    def is_open(self) -> bool:
        return self.healed < self.injury or bool(self.bleeding)

    @property
    def disables(self) -> bool:
        """Whether the part cannot be used now."""
        return self.permanent or (self.crippling and self.healed < self.injury)

    @property
    def crippling_text(self) -> str:
        return "crippled for good" if self.permanent else "crippling" if self.crippling else ""

    @property
    def next_roll(self) -> int | None:
        """The game time of its next bleeding roll. None if it does not bleed, or will stop by itself."""
        return self.bleeding.next_at if self.bleeding and self.bleeding.needs_rolls else None


class Condition(Frozen):
    kind: str
    """A condition that the rules define, or the GM's own words."""
    level: int = 1
    ends_at: int | None = None
    turn_ends_left: int | None = None
    next_round: bool = False
    """Whether the condition was declared too late for this round, and so starts in the next."""
    modifier: int = 0
    """The GM's modifier to the character's rolls while it lasts."""
    applies_to: tuple[RollGroup, ...] = ()
    """The rolls that take the modifier. Empty means all."""
    next_at: int | None = None
    """The game time at which it next does harm, if it does so at intervals."""
    real_end: int | None = None
    """The Unix time at which it ends, if it lasts for real time and not game time."""
    other: str = ""
    """The other party, if it holds between a pair or lasts until their turn."""


class LostDR(Frozen):
    """Points of one layer of DR that have been ablated or corroded."""

    row: str
    """The id of the trait or item. Empty for a location's own DR."""
    location: str = ""
    """Empty means everywhere."""
    points: int
    natural: bool = False
    """Whether it heals."""


class PlayState(Frozen):
    spent: dict[str, int] = Field(default_factory=dict)
    """What is missing from each pool."""
    wounds: tuple[Wound, ...] = ()
    conditions: tuple[Condition, ...] = ()
    lost_dr: tuple[LostDR, ...] = ()
    gear_damage: dict[str, int] = Field(default_factory=dict)
    """By item: the damage that rules have dealt to it."""
    weapon_qualities: dict[str, dict[str, bool]] = Field(default_factory=dict)
    """By the name of a weapon: what the GM has said that it is or is not, such as `silver`."""
    castings: tuple[PastCasting, ...] = ()
    """The spells cast today, for rules that penalize casting a spell on the same subject again."""
    posture: str = "standing"
    shots_fired: dict[str, int] = Field(default_factory=dict)
    """The shots fired from each weapon since it was last loaded."""
    unready: tuple[str, ...] = ()
    """Ids of the rows whose weapons must be readied before use."""
    dropped: tuple[str, ...] = ()
    """The ids in `unready` whose weapons have left the hand."""
    wielding: str = ""
    """The weapon that stays in hand through a punch, a kick, a shield bash or an off-hand blow."""
    free_draw: bool = False
    """Whether any carried weapon may count as in hand. True until the character's first maneuver of a fight."""
    uses_spent: dict[str, int] = Field(default_factory=dict)
    used_up: dict[str, Exact] = Field(default_factory=dict)
    """By item: how many were ever shot, loaded or drunk. A merge uses this to tell use from buying and selling."""
    charged: dict[str, int] = Field(default_factory=dict)
    """By spell: the energy in its last casting, for a spell whose damage scales with energy."""
    counters: dict[str, Exact] = Field(default_factory=dict)
    rested: dict[str, int] = Field(default_factory=dict)
    """Seconds of rest toward the next point of each pool."""
    skills_used: dict[str, int] = Field(default_factory=dict)
    """The game time at which each skill was last used or checked."""
    checks_owed: dict[str, int] = Field(default_factory=dict)
    """Maintenance checks that were already due when a skill was used again."""
    leads: bool = False
    """Whether the character led its side in the last fight, and so will in the next."""
    declaration: Declaration = Declaration()
    """The last declaration made, which prefills the next."""
    stance: Stance = Stance()

    def uses_left(self, item: Item) -> int:
        """The doses or charges in the one that is in use. More may have been spent than an edited item now holds."""
        return max(0, item.max_uses - self.uses_spent.get(item.id, 0))

    def uses_spent_with(self, item: Item, left: int) -> dict[str, int]:
        """What `uses_spent` becomes when the item has that many `left`."""
        spent = self.uses_spent | {item.id: item.max_uses - left}
        return {row_id: uses for row_id, uses in spent.items() if uses}

    def with_stance(self, **changes: object) -> Self:
        return self._with({"stance": self.stance.but(**changes)})
