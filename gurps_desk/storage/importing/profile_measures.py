"""The height and weight that other programs keep as free text."""

from collections.abc import Callable

from gurps_desk.core.errors import DeskError
from gurps_desk.core.units import parse_length, parse_weight
from gurps_desk.model.build import Profile


def with_height_and_weight(profile: Profile, height: str, weight: str, weight_unit: str = "lb") -> Profile:
    """The profile with its height and weight parsed. Text that does not parse, such as `tall`, goes in `details`."""
    readers: dict[str, tuple[str, Callable[[str], object]]] = {
        "height": (height, parse_length),
        "weight": (weight, lambda text: parse_weight(text, weight_unit)),
    }
    for field, (text, read) in readers.items():
        try:
            profile = profile.but(**{field: read(text or "0") or None})
        except DeskError:
            profile = profile.but(details=profile.details | {field.title(): text})
    return profile
