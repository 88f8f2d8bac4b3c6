"""Collecting the bonuses that a build grants."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from gurps_desk.core.memo import cache_by_identity
from gurps_desk.core.working import Secret
from gurps_desk.model.bonus import Bonus, SituationBonus, SkillBonus, StatBonus
from gurps_desk.model.build import Build
from gurps_desk.model.rows import Item, Row, Trait
from gurps_desk.model.tree import active_modifiers, leaves, walk

_SELF_CONTROL_PENALTIES = {6: -4, 9: -3, 12: -2, 15: -1}


class GrantedBonus(NamedTuple):
    bonus: Bonus
    owner: Row
    modifier: Row | None = None

    @property
    def label(self) -> str:
        detail = self.modifier.name if self.modifier else self.bonus.reason
        label = f"{self.owner.name} ({detail})" if self.modifier or detail else self.owner.name
        return Secret(label) if self.owner.gm_only or (self.modifier and self.modifier.gm_only) else label


def enabled_traits(build: Build) -> Iterator[Trait]:
    return walk(build.traits, lambda trait: trait.enabled)


def equipped_items(build: Build) -> Iterator[Item]:
    return walk(build.carried, lambda item: item.equipped and item.quantity > 0)


def active_rows(build: Build) -> Iterator[Row]:
    """The rows whose bonuses and weapons count."""
    yield from equipped_items(build)
    yield from enabled_traits(build)
    yield from leaves(build.skills)
    yield from leaves(build.spells)


def granted_by(row: Row) -> Iterator[GrantedBonus]:
    if not (isinstance(row, Trait) and row.container):
        yield from (GrantedBonus(bonus, row) for bonus in (*row.bonuses, *_from_self_control(row)))
    for modifier in active_modifiers(row):
        yield from (GrantedBonus(bonus, row, modifier) for bonus in modifier.bonuses)


def _from_self_control(row: Row) -> Iterator[Bonus]:
    if isinstance(row, Trait) and (penalty := _SELF_CONTROL_PENALTIES.get(row.self_control or 0)):
        if row.self_control_effect == "major_cost_of_living_increase":
            yield SkillBonus(to="skill", name="Merchant", amount=penalty)
        elif row.self_control_effect == "reaction_penalty":
            yield SituationBonus(to="reaction", situation=f"from others when {row.name} shows", amount=penalty)


@cache_by_identity(1024)
def bonuses_of(build: Build) -> dict[str, list[GrantedBonus]]:
    """The build's active bonuses, keyed by what they apply to, such as `dr`, `skill` or `stat dx`."""
    found: dict[str, list[GrantedBonus]] = defaultdict(list)
    for row in active_rows(build):
        for granted in granted_by(row) if row.bonuses or isinstance(row, Trait | Item) else ():
            bonus = granted.bonus
            found[f"stat {bonus.stat}" if isinstance(bonus, StatBonus) else bonus.to].append(granted)
    return dict(found)
