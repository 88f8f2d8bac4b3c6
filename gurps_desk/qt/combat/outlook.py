"""What an attack is likely to do, in figures that fill in while the GM looks at the card."""

from collections.abc import Iterator

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QHideEvent

from gurps_desk.core.numbers import shown
from gurps_desk.play import odds
from gurps_desk.play.forecast import Forecast, forecasts
from gurps_desk.play.strike import Strike
from gurps_desk.qt.combat.figures import Figures
from gurps_desk.qt.desk import Desk

_PAUSE_MS = 100


class Outlook(Figures):
    """The forecast is worked out a step at a time between events, so a key never waits for it."""

    finished = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._harm, self._contested = "", False
        self._forecasts: Iterator[Forecast] = iter(())
        self._working = QTimer(self, singleShot=True)
        self._working.timeout.connect(self._work)

    def show_strike(self, strike: Strike) -> None:
        self._harm, self._contested, self._forecasts = _harm(strike), strike.contested, forecasts(strike)
        self.show_target(strike.title, strike.skill(), self._words(next(self._forecasts)))
        self._working.start(_PAUSE_MS)

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._working.stop()

    def _work(self) -> None:
        if forecast := next(self._forecasts, None):
            self.odds.setText(self._words(forecast))
            self._working.start(0)
        else:
            self.finished.emit()

    def _words(self, forecast: Forecast) -> str:
        parts = [self._harm, f"{odds.percent(forecast.hit)} to {'succeed' if self._contested else 'hit'}"]
        if forecast.past_defense is not None:
            parts.append(f"{odds.percent(forecast.past_defense)} past the defense")
        if forecast.injury is not None:
            parts.append(f"{float(forecast.injury):.1f} injury expected")
        return " · ".join(filter(None, parts))


def _harm(strike: Strike) -> str:
    """`2d+1(2) cut against DR 4`."""
    if not strike.damage_type:
        return ""
    divisor = "" if strike.armor_divisor == 1 else f"({shown(strike.armor_divisor)})"
    return f"{strike.damage(strike.situation)}{divisor} {strike.damage_type}{_armor(strike)}"


def _armor(strike: Strike) -> str:
    """Where the blow is aimed or, if it may land anywhere, from the least to the most."""
    if strike.foe is None:
        return ""
    places = [strike.place] if strike.place else strike.foe.places
    drs = sorted({place.dr(strike.damage_type).whole for place in places})
    return f" against DR {drs[0]}" + (f"–{drs[-1]}" if drs[1:] else "")
