"""Dice in the game's notation: `2d+1`, `1d3`, `6dx2`."""

import math
import random
import re
from dataclasses import dataclass
from functools import lru_cache

from gurps_desk.core.errors import DeskError
from gurps_desk.core.numbers import Number, number_text, parse_number, signed
from gurps_desk.core.text import normalize

MOST_DICE = 1000
MOST_SIDES = 1000

_NOTATION = re.compile(
    r"(?:(\d{0,6})d(\d{0,6})|(?=[+-]?\d))((?:[+-]?\d{1,9})?(?:[+-]\d{1,9}){0,9})(?:[x*]([\d.,]{1,9}))?"
)


@dataclass(frozen=True, slots=True)
class Dice:
    count: int = 0
    adds: int = 0
    sides: int = 6
    multiplier: Number = 1

    def __post_init__(self) -> None:
        if not (0 <= self.count <= MOST_DICE and 1 <= self.sides <= MOST_SIDES):
            raise DeskError(f"A roll may have up to {MOST_DICE:,} dice, of 1 to {MOST_SIDES:,} sides.")

    def __str__(self) -> str:
        if self.count:
            text = f"{self.count}d{self.sides if self.sides != 6 else ''}{signed(self.adds) if self.adds else ''}"
        else:
            text = str(self.adds) if self.adds else ""
        return f"{text}x{number_text(self.multiplier)}" if text and self.multiplier != 1 else text

    def __bool__(self) -> bool:
        return bool(self.count or self.adds)

    def __add__(self, other: "Dice") -> "Dice":
        sides = self.sides if self.count else other.sides
        return Dice(self.count + other.count, self.adds + other.adds, sides, self.multiplier * other.multiplier)

    def plus(self, adds: int) -> "Dice":
        return Dice(self.count, self.adds + adds, self.sides, self.multiplier)

    def repeated(self, times: int) -> "Dice":
        return Dice(self.count * times, self.adds * times, self.sides, self.multiplier)

    def total(self, pips: int) -> int:
        """The result when the faces add up to `pips`."""
        return math.floor((pips + self.adds) * self.multiplier)

    @property
    def lowest(self) -> int:
        return self.total(self.count)

    @property
    def highest(self) -> int:
        return self.total(self.count * self.sides)

    def faces(self, source: random.Random) -> tuple[int, ...]:
        return tuple(source.randint(1, self.sides) for _ in range(self.count))


THREE_DICE = Dice(3)


@lru_cache(maxsize=1024)
def parse_dice(text: str) -> Dice:
    """Read `2d+1`, `2D6 + 1`, `6d×2` or bare adds. Empty text is no dice."""
    clean = normalize(text)
    if not clean:
        return Dice()
    found = None if re.search(r"\d \d", clean) else _NOTATION.fullmatch(clean.replace(" ", ""))
    if not found:
        raise DeskError(f"“{text.strip()[:40]}” is not dice, such as 2d+1.")
    count, sides, adds, multiplier = found.groups()
    return Dice(
        count=0 if count is None else int(count or 1),
        adds=sum(map(int, re.findall(r"[+-]?\d+", adds))),
        sides=int(sides or 6),
        multiplier=parse_number(multiplier or "1"),
    )
