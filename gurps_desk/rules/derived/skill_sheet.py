"""The second layer of a `Sheet`: skills and hit locations."""

import re

from gurps_desk.core.memo import cached_property
from gurps_desk.core.numbers import Number
from gurps_desk.core.text import normalize
from gurps_desk.core.working import Worked
from gurps_desk.model.rows import Learned, Row
from gurps_desk.model.tree import leaves
from gurps_desk.model.weapon import Default
from gurps_desk.rules.derived.hit_locations import HitLocation, hit_locations_of
from gurps_desk.rules.derived.skill_defaults import Defaults
from gurps_desk.rules.derived.skills import Skills
from gurps_desk.rules.derived.stat_sheet import StatSheet


class SkillSheet(StatSheet):
    @cached_property
    def skills(self) -> Skills:
        return Skills(self, self.stateless.skills if self.stateless else None)

    @property
    def defaults(self) -> Defaults:
        return self.skills.defaults

    def skill_named(self, name: str, specialty: str = "", trained: bool = False) -> Number:
        """The best level of the skill with this name or, unless `trained`, of a spell if there is no such skill."""
        sources = self.defaults.sources(Default(name=name, specialty=specialty), trained)
        levels = [source.level.value for source in sources]
        if not (levels or specialty) and (title := re.fullmatch(r"(.+?) ?\((.+)\)", name)):
            levels = list(filter(None, [self.skill_named(title[1], title[2], trained)]))
        if self.build.spells and not (levels or trained):
            levels = [
                self.level_of(each) for each in leaves(self.build.spells) if normalize(each.name) == normalize(name)
            ]
        return max(levels, default=0) if name else 0

    def level_of(self, row: Row) -> Number:
        return (self.skills.level(row) or Worked()).value if isinstance(row, Learned) else super().level_of(row)

    @cached_property
    def hit_locations(self) -> list[HitLocation]:
        if self.stateless:
            return [self.hit_location_at(place) for place in range(len(self.stateless.hit_locations))]
        return list(hit_locations_of(self, self.build.body or self.rules.body))

    def hit_location_at(self, place: int) -> HitLocation:
        """The location at an index. Each is created on first use, as a sheet in a fight may last for only one step."""
        if self.stateless is None:
            return self.hit_locations[place]
        if (key := (HitLocation, place)) not in self.results:
            twins = self.stateless.hit_locations
            twin = twins[place]
            parent = twin.parent and self.hit_location_at(twins.index(twin.parent))
            self.results[key] = HitLocation(self, twin.location, twin.name, twin.rolls, parent, twin.trunk, twin)
        location: HitLocation = self.results[key]
        return location
