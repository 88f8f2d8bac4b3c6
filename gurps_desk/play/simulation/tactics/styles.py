"""The named styles of fighting."""

from fractions import Fraction
from typing import NamedTuple

from gurps_desk.model.character import StyleName


class Style(NamedTuple):
    name: str
    summary: str
    plain: bool = False
    """Only plain attacks at the torso and plain defenses: no option, spell or potion."""
    all_out: bool = False
    """Whether it gives up its defense for a better attack."""
    retreats: bool = True
    """Whether it retreats, and takes any other defense option that costs nothing."""
    guards: bool = False
    """Whether it takes All-Out Defense when it would probably miss."""
    keeps_away: bool = False
    flees_at: Fraction | None = None
    """The share of its HP at or below which it runs."""


STYLES: dict[StyleName, Style] = {
    "steady": Style("Steady", "Makes its best attack, keeps its defense, retreats, and fights to the end."),
    "reckless": Style("Reckless", "Makes All-Out Attacks, and never retreats or flees.", all_out=True, retreats=False),
    "cautious": Style(
        "Cautious",
        "Only defends while a wound spoils its attack, and flees at a third of its HP.",
        guards=True,
        flees_at=Fraction(1, 3),
    ),
    "skirmisher": Style(
        "Skirmisher",
        "Shoots while it can, backs away from a slower foe, and flees at half its HP.",
        keeps_away=True,
        flees_at=Fraction(1, 2),
    ),
    "plain": Style("Plain", "Makes plain attacks at the torso, with no retreat or other option.", True, retreats=False),
}
