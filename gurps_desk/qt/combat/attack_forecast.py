"""What an attack is likely to do, in figures that fill in while the GM looks at the card."""

from fractions import Fraction

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent

from gurps_desk.core.numbers import number_text
from gurps_desk.core.pausable import Pausable
from gurps_desk.core.text import upper_first
from gurps_desk.play.base import odds
from gurps_desk.play.state.attacks.strike import Strike
from gurps_desk.play.views.attack_odds import AttackOdds, dice_at_target, has_exact_odds
from gurps_desk.qt.combat.target_number import TargetNumber
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.widgets.time_slicer import TimeSlicer
from gurps_desk.rules.derived.special_text import special_text

_PAUSE_MS, _SLICE_MS = 100, 3


class AttackForecast(TargetNumber):
    """The forecast is worked out a step at a time between events, so a key never waits for it."""

    finished = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._slicer = TimeSlicer(self, slice_ms=_SLICE_MS)

    def show_strike(self, strike: Strike) -> None:
        self._slicer.stop()
        if not strike.needs_roll:
            self.show_no_roll(_damage_text(strike))
            return
        skill = strike.skill()
        self.show_target(strike.title, skill, _summary(strike, odds.chance(skill.whole)))

    def forecast(self, strike: Strike, *, at_once: bool) -> None:
        """Start working out the odds: `at_once`, or after a pause in case another key follows."""
        if strike.needs_roll:
            self._slicer.start(self._forecast(strike), 0 if at_once else _PAUSE_MS)

    def show_no_roll(self, damage: str) -> None:
        self.number.hide()
        self.odds.setText(upper_first(damage))
        self.terms.clear()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._slicer.stop()

    def _forecast(self, strike: Strike) -> Pausable[None]:
        if strike.foe and has_exact_odds(strike):
            attack = AttackOdds(strike, strike.foe)
            chances = yield from attack.at(strike.skill().whole)
            past = f"{odds.percent(chances.past_defense)} past the defense"
            injury = f"{float(chances.injury):.1f} injury expected" if attack.can_compute_injury else ""
            if injury and strike.attack and any(each.dice for each in strike.attack.further_payloads):
                injury += " from the blow alone"
            self.odds.setText(_summary(strike, chances.hit, past, injury))
        self.finished.emit()


def _summary(strike: Strike, hit: Fraction, *more: str) -> str:
    chance = f"{odds.percent(hit)} to {'make the roll, before the foe’s' if strike.contested else 'hit'}"
    return " · ".join(filter(None, (_damage_text(strike), chance, *more)))


def _damage_text(strike: Strike) -> str:
    """`2d+1(2) burn against DR 4, cone 5 yd`."""
    special = special_text(strike.attack) if strike.attack else ""
    if not strike.damage_type:
        return special
    divisor = "" if strike.armor_divisor == 1 else f"({number_text(strike.armor_divisor)})"
    damage = (
        f"{strike.damage(strike.situation)}{divisor}{_fragments_text(strike)} {strike.damage_type}{_armor_text(strike)}"
    )
    together = "pellets together" if "attack.damage_factor" in strike.situation.facts else ""
    return ", ".join(filter(None, (damage, together, special)))


def _fragments_text(strike: Strike) -> str:
    return f" [{dice}]" if strike.attack and (dice := strike.attack.weapon.damage.fragments) else ""


def _armor_text(strike: Strike) -> str:
    if (dealt := dice_at_target(strike)) and dealt.note:
        return f", {dealt.left or 'no dice'} past the armor"
    drs = strike.target_dr_values()
    return f" against DR {drs[0]}" + (f"–{drs[-1]}" if drs[1:] else "") if drs else ""
