"""Reading the times, counts and modifiers that are typed in the tools' fields."""

from gurps_desk.core.errors import DeskError
from gurps_desk.core.numbers import parse_whole
from gurps_desk.core.units import parse_duration
from gurps_desk.play.commands.game_clock import LONGEST_ADVANCE

_LARGEST_MODIFIER = 99


def parse_time_span(text: str, assumed: str = "s") -> int:
    if not 0 < (seconds := parse_duration(text, assumed)) <= LONGEST_ADVANCE:
        raise DeskError("Give anything from a second to ten years.")
    return seconds


def parse_optional_time_span(text: str) -> int:
    return parse_time_span(text) if text.strip() not in ("", "0") else 0


def parse_count(text: str) -> int:
    if (number := parse_whole(text.strip() or "0")) < 0:
        raise DeskError("This cannot be below 0.")
    return number


def parse_modifier(text: str) -> int:
    if abs(number := parse_whole(text.strip() or "0")) > _LARGEST_MODIFIER:
        raise DeskError(f"A modifier is from -{_LARGEST_MODIFIER} to +{_LARGEST_MODIFIER}.")
    return number
