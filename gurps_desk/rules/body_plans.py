"""Whether a body plan's locations fit its roll."""

from collections.abc import Iterator

from gurps_desk.core.dice import parse_dice
from gurps_desk.core.text import counted
from gurps_desk.model.body import Body


def hit_table(body: Body) -> Iterator[str]:
    """`Skull 3–4`, `Face 5` and so on, without the locations that can only be aimed at."""
    first = parse_dice(body.roll).lowest
    for location in body.locations:
        if location.slots:
            last = first + location.slots - 1
            yield f"{location.name} {'–'.join(map(str, sorted({first, last})))}".strip()
            first = last + 1


def roll_coverage_problems(body: Body, of: str = "") -> Iterator[str]:
    dice = parse_dice(body.roll)
    spare = dice.highest - dice.lowest + 1 - sum(location.slots for location in body.locations)
    if spare > 0:
        yield f"No location for {counted(spare, 'result')} of the {body.roll} roll{of}."
    elif spare < 0:
        yield f"{counted(-spare, 'result')} more than the {body.roll} roll{of} has."
    for location in body.locations:
        if location.parts:
            yield from roll_coverage_problems(location.parts, f" for {location.name}")
