"""A plot of the odds without a rule (dashed) and with it (solid)."""

from gurps_desk.play.trial.odds_curves import LEVELS, Curve
from gurps_desk.qt.widgets.plot import Chart, Plot, Series


class OddsPlot(Plot):
    def __init__(self) -> None:
        super().__init__("Odds by skill level")
        self.curve: Curve | None = None

    def show_curve(self, curve: Curve | None) -> None:
        same = self.curve and curve and (self.curve.key, self.curve.differs) == (curve.key, curve.differs)
        self.curve = curve
        self.show_chart(_chart(curve) if curve else None, curve.widest if curve and not same else None)


def _chart(curve: Curve) -> Chart:
    lines = (
        Series("With the rule", [float(each) for each in curve.after]),
        Series("Without", [float(each) for each in curve.before], "text", "dashed"),
    )
    named = [each if each.values else each._replace(name=f"{each.name}: no roll") for each in lines]
    return Chart(curve.title, curve.axis, LEVELS, named, curve.reading, curve.is_chance, 1 if curve.is_chance else None)
