"""Shares and means from a sample of fights, each with its 95% interval."""

import math
from dataclasses import dataclass
from statistics import NormalDist
from typing import NamedTuple

Z_95 = NormalDist().inv_cdf(0.975)


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def proportion_with_interval(count: int, total: int) -> Estimate:
    """The proportion `count / total`, with Wilson's interval, which stays accurate near 0 and 1."""
    if not total:
        return Estimate(0, 0, 1)
    value, spread = count / total, Z_95**2 / total
    middle = (value + spread / 2) / (1 + spread)
    margin = math.sqrt(spread * value * (1 - value) + spread**2 / 4) / (1 + spread)
    return Estimate(value, max(0, min(value, middle - margin)), min(1, max(value, middle + margin)))


@dataclass
class Tally:
    """Running sums for a mean and its interval. They are integers, so the order of the values changes nothing."""

    count: int = 0
    total: int = 0
    squares: int = 0

    def add(self, value: int) -> None:
        self.count, self.total, self.squares = self.count + 1, self.total + value, self.squares + value * value

    @property
    def mean(self) -> Estimate:
        if self.count < 2:
            return Estimate(self.total, self.total, self.total)
        value = self.total / self.count
        variance = (self.count * self.squares - self.total**2) / (self.count * (self.count - 1))
        margin = Z_95 * math.sqrt(variance / self.count)
        return Estimate(value, value - margin, value + margin)
