"""How much of a hit the layers of DR at one location stop, and how much DR they lose to it."""

import math
from fractions import Fraction
from typing import NamedTuple

from gurps_desk.core.numbers import Number, number_text
from gurps_desk.core.working import Worked
from gurps_desk.model.rows import Item
from gurps_desk.model.state import LostDR
from gurps_desk.rules.derived.hit_locations import Cover, HitLocation
from gurps_desk.rules.evaluation.ruleset import RuleSet


class Divisor(NamedTuple):
    """A hit's armor divisor, before Hardened. A `value` of None means that the hit ignores DR."""

    value: Number | None
    rules: RuleSet
    by_touch: bool = False
    """Whether the hit ignores DR because it only needs to touch. A force field prevents that."""

    def against(self, cover: Cover) -> Number | None:
        if self.by_touch and cover.layer and cover.layer.force_field:
            return 1
        if not cover.hardened:
            return self.value
        value, steps = self.value, [Fraction(step) for step in self.rules.choices("divisor_steps") if step.isdigit()]
        for _ in range(min(cover.hardened, len(steps))):
            value = max((step for step in steps if value is None or step < value), default=value)
        return value

    def share(self, cover: Cover) -> Number:
        """The part of the cover's DR that counts."""
        return 0 if (divisor := self.against(cover)) is None else Fraction(cover.dr.value) / divisor

    def is_shared_by(self, covers: list[Cover]) -> bool:
        return self.value is not None and all(self.against(each) == self.value for each in covers)


def divided(covers: list[Cover], divisor: Divisor) -> Worked:
    """The total DR, with each layer divided by the armor divisor that applies to that layer."""
    worked = Worked()
    for cover in covers:
        if cover.dr.value and (own := divisor.against(cover)) is not None:
            hardened = f", Hardened {cover.hardened}" if cover.hardened and own != divisor.value else ""
            label = type(cover.label)(f"{cover.label} ({cover.dr} ÷ {number_text(own)}{hardened})")
            worked = worked.plus(divisor.share(cover), label, "B47")
    return worked


def large_area_dr(trunk: Worked, others: list[tuple[HitLocation, Worked]]) -> Worked:
    """The mean of the torso's DR and the weakest exposed location's, rounded up."""
    place, weakest = min(others, key=lambda each: each[1].value, default=(None, trunk))
    if place is None or weakest.value >= trunk.value:
        return trunk
    mean = math.ceil(Fraction(trunk.value + max(0, weakest.value), 2))
    return trunk.becomes(mean, f"averaged with {weakest} on the {place.name.lower()}", "B400")


def unlayered(covers: list[Cover]) -> list[Cover]:
    """The covers without layered armor: all natural DR, and only the best worn item."""
    worn = [each for each in covers if each.layer and isinstance(each.layer.owner, Item)]
    lesser = sorted(worn, key=lambda each: each.dr.value)[:-1]
    return [each for each in covers if not any(each is other for other in lesser)]


def rigid_dr(covers: list[Cover]) -> list[Cover] | None:
    """The rigid layers among the covers, or None if no layer is flexible."""
    counting = [each for each in covers if each.dr.value]
    rigid = [each for each in counting if not each.flexible]
    return rigid if len(rigid) < len(counting) else None


def dr_destroyed(covers: list[Cover], divisor: Divisor, rolled: int, corrosion: int) -> list[LostDR]:
    """The DR that a hit destroys: ablation, then corrosion from the outside in. No layer goes below 0."""
    losses, arriving = [], Fraction(rolled)
    for cover in covers:
        if cover.loss is None or (left := cover.dr.whole) <= 0 or divisor.against(cover) is None:
            arriving -= divisor.share(cover)
            continue
        layer, stopped = cover.layer, max(0, math.floor(min(arriving, divisor.share(cover))))
        arriving -= divisor.share(cover)
        ablated = 0
        if layer and (layer.ablative or layer.wears_per > 0):
            ablated = min(left, stopped if layer.ablative else rolled // layer.wears_per)
            # A trait is one store of DR for the whole body.
            losses.append(cover.loss.but(points=ablated, location="" if cover.loss.natural else cover.loss.location))
        corroded = 0 if layer and layer.force_field else min(corrosion, left - ablated)
        corrosion -= corroded
        losses.append(cover.loss.but(points=corroded))
    return [each for each in losses if each.points]
