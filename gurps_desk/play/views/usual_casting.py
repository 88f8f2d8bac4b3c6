"""A spell's cost, upkeep, time and ritual for one caster before any subject is chosen, as the sheet shows them."""

import re
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from gurps_desk.core.text import normalize
from gurps_desk.core.units import duration_text
from gurps_desk.core.working import Worked
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.magic import Casting
from gurps_desk.model.rows import Spell
from gurps_desk.play.state.magic.casting_figures import CastingFigures, listed_seconds
from gurps_desk.rules.derived.sheet import Sheet

_SPAN = re.compile(r"(\d{1,6})(?: ?(?:-|–|to) ?(\d{1,6}))?")
_ONE_TIME = re.compile(r"\d+ ?[a-z]+\.?")


class CastingFigure(NamedTuple):
    text: str
    worked: Worked | None = None
    """None where the text is the listed one, or is not one number."""
    saving: int = 0
    """What skill takes off, where that could not be worked into the text."""

    def __str__(self) -> str:
        return f"{self.text}, less {self.saving}" if self.saving else self.text


class UsualCasting:
    """A spell's listed cost, upkeep and time, adjusted for skill.

    An area's cost or upkeep, or one that is neither a number nor a range, stays as listed, followed by the saving.
    """

    def __init__(self, campaign: Campaign, sheet: Sheet, spell: Spell) -> None:
        self._sheet, self._spell = sheet, spell
        self._known = not spell.container and sheet.skills.level(spell) is not None
        self._figures = CastingFigures(campaign, sheet, spell, Casting(spell=spell.id))

    @property
    def cost(self) -> CastingFigure:
        return self._energy(self._spell.casting_cost)

    @property
    def upkeep(self) -> CastingFigure:
        listed, cost = self._spell.maintenance_cost, self._spell.casting_cost
        if normalize(listed) == "same" and str(self.cost) != cost:
            return self.cost
        if normalize(listed) == "half" and cost.isdecimal() and self.cost.worked:
            return self._energy(str((int(cost) + 1) // 2))
        return self._energy(listed) if re.match(r"\d|half|varies", normalize(listed)) else CastingFigure(listed)

    @property
    def time(self) -> CastingFigure:
        listed = self._spell.casting_time
        if not self._known or not (seconds := listed_seconds(listed)):
            return CastingFigure(listed)
        worked = self._sheet.work("spell.seconds", self._figures.situation, Worked.of(seconds, "listed, in seconds"))
        if worked.value == seconds:
            return CastingFigure(listed)
        shortest = duration_text(worked.whole)
        return CastingFigure(shortest if _ONE_TIME.fullmatch(normalize(listed)) else f"{shortest} or more", worked)

    @property
    def ritual(self) -> str:
        return str(self._sheet.value("spell.ritual", self._figures.situation)) if self._known else ""

    def _energy(self, listed: str) -> CastingFigure:
        if not self._known or normalize(listed) in ("", "-", "none", "0") or not (saved := self._figures.discount):
            return CastingFigure(listed)
        # An area's cost is multiplied by its radius before the saving comes off.
        if self._figures.is_area or not (span := _SPAN.fullmatch(listed.strip())):
            return CastingFigure(listed, saving=saved)
        if span[2]:
            return CastingFigure("-".join(str(max(0, int(end) - saved)) for end in span.groups()))
        worked = Worked.of(int(span[1]), "listed").plus(-saved, "high skill").at_least(0)
        return CastingFigure(str(worked), worked)


def rituals_text(campaign: Campaign, sheet: Sheet, spells: Iterable[Spell]) -> str:
    """`Ritual at level 15-17: a word or a small gesture.` Spells are named instead if the ranges of levels overlap."""
    groups: dict[str, dict[str, int]] = {}
    for spell in spells:
        if ritual := UsualCasting(campaign, sheet, spell).ritual:
            groups.setdefault(ritual, {})[spell.name] = int(sheet.level_of(spell))
    spans = sorted((min(each.values()), max(each.values()), ritual) for ritual, each in groups.items())
    by_level = all(lower[1] < higher[0] for lower, higher in pairwise(spans))
    sentences = []
    for low, high, ritual in spans:
        levels = f"at level {low}" if low == high else f"at levels {low}-{high}"
        sentences.append(f"Ritual {levels if by_level else 'for ' + ', '.join(groups[ritual])}: {ritual.lower()}.")
    return " ".join(sentences)
