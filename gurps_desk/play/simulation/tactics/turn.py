"""A combatant's position at its turn: the figures that each part of the tactics reads."""

from dataclasses import field

from gurps_desk.core.memo import cached_property
from gurps_desk.core.record import record
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.declaration import Declaration
from gurps_desk.model.effect import Maneuver
from gurps_desk.play.base.lookups import sheet_in
from gurps_desk.play.simulation.tactics.matchup import Matchup, matchup_of
from gurps_desk.play.simulation.tactics.styles import STYLES, Style
from gurps_desk.play.state import turn_order
from gurps_desk.play.state.attacks.strike import Strike, strike_of
from gurps_desk.play.state.targets import yards_between
from gurps_desk.rules.derived.hands import in_hand
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.evaluation.sheet_cache import remembered

NEAR = 2
"""Yards from which a foe can step in and strike."""
_PLAIN_ATTACK = Declaration()


@record
class Turn:
    campaign: Campaign
    who: str
    start: Campaign
    """The campaign as the fight began. Matchups are cached by its builds, since every arrow shot makes a new build."""
    dead_ends: set[tuple[str, tuple[int, int] | None]] = field(default_factory=set)
    """Pairs of a foe and a weapon's reach for which no route was found."""
    _cards: dict[str, Declaration] = field(default_factory=dict)
    _strikes: list[Strike] = field(default_factory=list)
    _matchups: dict[tuple[str, tuple[str, int] | None], Matchup] = field(default_factory=dict)
    _yards: dict[str, int] = field(default_factory=dict)

    @cached_property
    def sheet(self) -> Sheet:
        return sheet_in(self.campaign, self.who)

    @cached_property
    def style(self) -> Style:
        return STYLES[self.sheet.character.tactics]

    @cached_property
    def foes(self) -> list[str]:
        return turn_order.opponents(self.campaign, self.who)

    def yards_to(self, other: str) -> int:
        """The distance to `other`. If none is known, the attack card's default."""
        if other not in self._yards:
            yards = yards_between(self.campaign, self.who, other)
            self._yards[other] = round(max(1, self.strike(self.card(other)).distance) if yards is None else yards)
        return self._yards[other]

    @cached_property
    def is_engaged(self) -> bool:
        return any(self.yards_to(foe) <= NEAR for foe in self.foes)

    def matchup(self, foe: str, charged: tuple[str, int] | None = None) -> Matchup:
        if (key := (foe, charged)) not in self._matchups:
            own, other = self.start.character(self.who), self.start.character(foe)
            self._matchups[key] = matchup_of(own, other, self.campaign.rulebook, charged)
        return self._matchups[key]

    def card(self, foe: str) -> Declaration:
        """A plain attack with what is in hand."""
        if foe not in self._cards:
            last, held = self.sheet.state.declaration, in_hand(self.sheet)
            self._cards[foe] = _PLAIN_ATTACK.but(
                target=foe, weapon=held.weapon.id if held else "", off_hand=last.off_hand, ammunition=last.ammunition
            )
        return self._cards[foe]

    def strike(self, card: Declaration) -> Strike:
        if (known := next((each for each in self._strikes if each.declaration == card), None)) is None:
            self._strikes.append(known := strike_of(self.campaign, self.who, card))
        return known

    def maneuvers(self, action: str) -> list[Maneuver]:
        """The maneuvers with this action, except occasional ones, in the rules' order."""
        return _everyday_maneuvers(self.sheet, action)

    @cached_property
    def plain_maneuver(self) -> str:
        return next((each.id for each in self.maneuvers("attack")), "")

    def first_allowed(self, card: Declaration, maneuvers: list[Maneuver]) -> Declaration | None:
        cards = (card.but(maneuver=each.id) for each in maneuvers)
        return next((each for each in cards if not self.strike(each).refusal()), None)


@remembered
def _everyday_maneuvers(sheet: Sheet, action: str) -> list[Maneuver]:
    return [each for each in sheet.rules.maneuvers.values() if each.action == action and not each.occasional]


def share_left(sheet: Sheet, pool: str) -> float:
    """The fraction of a pool that is left. 1 for a pool that the character lacks."""
    return float(sheet.current(pool) / full) if pool in sheet.rules.pools and (full := sheet.score(pool)) > 0 else 1.0
