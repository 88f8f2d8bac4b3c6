"""A summary's figures as bars, columns and charts."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from gurps_desk.play.simulation.estimates import Estimate, proportion_with_interval
from gurps_desk.play.simulation.sentences import RISK_NAMES, chance_text, percent_text
from gurps_desk.play.simulation.summary import MemberSummary, Risk, Summary
from gurps_desk.qt.simulation.estimate_table import Bar, bar_column
from gurps_desk.qt.widgets.plot import Chart, Series
from gurps_desk.qt.widgets.table_model import Column

INTERVALS_NOTE = "Thin lines show where the true figure lies, 19 times in 20."
_TONES = {"crippled": "warn", "knocked_out": "warn", "killed": "bad"}


class CombatantRow(NamedTuple):
    figures: MemberSummary
    summary: Summary
    name: str
    note: str


def chance_bar(chance: Estimate, fights: int, tone: str = "accent") -> Bar:
    return Bar(chance, percent_text(chance.value) if fights else "…", chance_text(chance), tone)


def risk_column(risk: Risk) -> Column[CombatantRow]:
    """A column of bars for one risk. Only the first side's bars are in warning colours."""

    def bar(row: CombatantRow) -> Bar:
        tone = "muted" if row.figures.member.side else _TONES.get(risk, "accent")
        return chance_bar(row.figures.chance(risk), row.summary.fights, tone)

    return bar_column(RISK_NAMES[risk], bar)


def injury_column() -> Column[CombatantRow]:
    def bar(row: CombatantRow) -> Bar:
        dealt, most = row.figures.injury_dealt.mean, max(each.injury_dealt.mean.high for each in row.summary.members)
        tooltip = f"{dealt.value:.1f} HP in a fight ({max(0, dealt.low):.1f}–{dealt.high:.1f})"
        text = f"{dealt.value:.{0 if dealt.value >= 10 else 1}f}" if row.summary.fights else "…"
        return Bar(dealt, text, tooltip, "muted" if row.figures.member.side else "good", (0, most))

    return bar_column("Injury dealt (HP)", bar)


def length_chart(summary: Summary) -> Chart | None:
    if not summary.lengths:
        return None
    rounds, chance = range(min(summary.lengths), max(summary.lengths) + 1), partial(_ending_in, summary)
    bars = series_of("How long it lasts", [chance(each) for each in rounds])._replace(look="bars")
    reading = partial(reading_of, "Round {}", {"it ends in": chance})
    return Chart(bars.name, "The round in which it ends", rounds, [bars], reading, percent=True)


def lengths_compared(summaries: Mapping[str, Summary]) -> Chart | None:
    """A chart of two summaries' fight lengths, the first dashed. Cumulative, since ragged lines would hide the gap."""
    if not (lengths := [length for each in summaries.values() for length in each.lengths]):
        return None
    rounds = range(min(lengths) - 1, max(lengths) + 1)
    chances = {name: partial(_over_by, each) for name, each in summaries.items()}
    before, after = (series_of(name, [chance(each) for each in rounds]) for name, chance in chances.items())
    lines = [before._replace(tone="text", look="dashed"), after]
    reading = partial(reading_of, "Over by round {}", chances)
    return Chart(
        "Length of the fight", "Fights that are over by this round", rounds, lines, reading, percent=True, top=1
    )


def series_of(name: str, chances: list[Estimate]) -> Series:
    return Series(name, [each.value for each in chances], intervals=[(each.low, each.high) for each in chances])


def reading_of(pattern: str, chances: Mapping[str, Callable[[int], Estimate]], place: int) -> str:
    values = (f"{name} {chance_text(chance(place))}" for name, chance in chances.items())
    return f"{pattern.replace('{}', str(place), 1)}: {' · '.join(values)}"


def _ending_in(summary: Summary, length: int) -> Estimate:
    return proportion_with_interval(summary.lengths[length], summary.fights)


def _over_by(summary: Summary, last: int) -> Estimate:
    return proportion_with_interval(
        sum(count for length, count in summary.lengths.items() if length <= last), summary.fights
    )
