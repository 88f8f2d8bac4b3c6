"""The results in plain words."""

from fractions import Fraction

from gurps_desk.core.text import counted, lower_first, upper_first
from gurps_desk.play.simulation.comparison import Difference, RulesComparison, Unit
from gurps_desk.play.simulation.estimates import Estimate
from gurps_desk.play.simulation.headcount import Headcount
from gurps_desk.play.simulation.outcome import FightOutcome
from gurps_desk.play.simulation.scenario import HELPLESS_TURNS_TO_LOSE, Scenario
from gurps_desk.play.simulation.summary import Summary

NOTHING_YET = "No fight has been played yet."
RISK_NAMES = {"hurt": "Hurt", "crippled": "Crippled", "knocked_out": "Knocked out", "killed": "Killed", "fled": "Fled"}
_NOTABLE_DRAWS = 0.05


def odds_text(count: int, total: int) -> str:
    """The nearest simple odds, such as `4 in 5` or `1 in 12`."""
    if count in (0, total):
        return f"{'all' if count else 'none of'} {total} fights" if total > 1 else f"{count} of 1 fight"
    rarer = Fraction(min(count, total - count), total)
    if rarer < Fraction(1, 5):
        whole = round(1 / rarer)
        rarer = Fraction(
            1, whole if whole <= 20 else int(float(f"{whole:.1g}")) if whole > 50 else 5 * round(whole / 5)
        )
    else:
        simple = (Fraction(n, d) for n, d in ((1, 5), (1, 4), (3, 10), (1, 3), (2, 5), (1, 2)))
        rarer = min(simple, key=lambda each: abs(each - rarer))
    odds = rarer if count * 2 <= total else 1 - rarer
    return f"{odds.numerator} in {odds.denominator}"


def percent_text(value: float) -> str:
    """A whole percentage. Only exactly 0 and 1 are shown as 0% and 100%."""
    return "<1%" if 0 < value < 0.005 else ">99%" if 0.995 <= value < 1 else f"{value:.0%}"


def chance_text(chance: Estimate) -> str:
    """`71% (68–74%)`."""
    return f"{percent_text(chance.value)} ({chance.low * 100:.0f}–{chance.high:.0%})"


def used_up_text(means: dict[str, float]) -> str:
    """`FP 3.0, Longbow shots <0.1`. A small mean is never shown as 0.0."""
    return ", ".join(f"{name} {'<0.1' if mean < 0.05 else f'{mean:.1f}'}" for name, mean in means.items())


def side_name(scenario: Scenario, side: int) -> str:
    """A side as the subject of a sentence: `the party`, a lone combatant's name, or the side's name."""
    members = [each for each in scenario.members if each.side == side]
    if len(members) == 1:
        return members[0].name
    if {each.side for each in scenario.members if each.is_player} == {side}:
        return "the party"
    name = scenario.sides[side]
    return lower_first(name) if name.startswith("Side ") else f"the side “{name}”"


def outcome_sentence(scenario: Scenario, outcome: FightOutcome) -> str:
    """`The party wins in round 6; Livia is killed.`"""
    won = "it is a draw" if outcome.winner is None else f"{side_name(scenario, outcome.winner)} wins"
    parts = [f"{won} in round {outcome.rounds}"]
    own = [(each.name, fate) for each, fate in zip(scenario.members, outcome.fates, strict=True) if each.side == 0]
    for risk in ("killed", "knocked_out"):
        if names := [name for name, fate in own if getattr(fate, risk)]:
            listed = f"{', '.join(names[:-1])} and {names[-1]} are" if names[1:] else f"{names[0]} is"
            parts.append(f"{listed} {RISK_NAMES[risk].lower()}")
    return upper_first("; ".join(parts)) + "."


def summary_sentence(summary: Summary) -> str:
    """`The party wins 4 in 5; Livia dies in 1 of 12.`"""
    if not (fights := summary.fights):
        return NOTHING_YET
    parts = [f"{side_name(summary.scenario, 0)} wins {odds_text(summary.wins[0], fights)}"]
    if summary.wins[None] >= fights * _NOTABLE_DRAWS:
        parts.append(f"it is a draw in {_odds_with_of(summary.wins[None], fights)}")
    own = [each for each in summary.members if each.member.side == 0]
    likeliest = max(own, key=lambda each: (each.counts["killed"], each.counts["knocked_out"]))
    if deaths := likeliest.counts["killed"]:
        parts.append(f"{likeliest.member.name} dies in {_odds_with_of(deaths, fights)}")
    elif falls := likeliest.counts["knocked_out"]:
        parts.append(f"{likeliest.member.name} is knocked out in {_odds_with_of(falls, fights)}")
    return upper_first("; ".join(parts)) + "."


def _odds_with_of(count: int, total: int) -> str:
    return odds_text(count, total).replace(" in ", " of ")


def headcount_sentence(headcount: Headcount) -> str:
    fewest, first = next(iter(headcount.summaries.items()))
    if not first.fights:
        return NOTHING_YET
    side, most = upper_first(side_name(first.scenario, 0)), headcount.most_beaten

    def wins(count: int) -> str:
        return odds_text(headcount.summaries[count].wins[0], first.fights)

    if not most:
        return f"{side} is not safe even against {fewest} × {headcount.name}, and wins {wins(fewest)}."
    beyond = next((count for count in headcount.summaries if count > most), None)
    text = f"{side} can take {most} × {headcount.name}"
    if beyond is None:
        return f"{text}, the most that were tried, and wins {wins(most)}."
    return f"{text}, and wins {wins(most)}. Against {beyond} of them it wins {wins(beyond)}."


def figure_text(value: float, unit: Unit) -> str:
    return percent_text(value) if unit == "chance" else f"{value:.1f} {'HP' if unit == 'hp' else 'rounds'}"


def change_text(difference: Difference) -> str:
    """`+4.0 points (+1.2 to +6.8)`, with a note if it may be only luck."""
    scale, unit = {"chance": (100, "points"), "hp": (1, "HP"), "rounds": (1, "rounds")}[difference.unit]
    value, low, high = (each * scale for each in difference.change)
    return f"{value:+z.1f} {unit} ({low:+z.1f} to {high:+z.1f})" + ", within the noise" * difference.within_noise


def comparison_sentence(comparison: RulesComparison) -> str:
    if not (fights := comparison.before.fights):
        return NOTHING_YET
    changes = [
        f"the {lower_first(each.label)} {'rises' if each.after > each.before else 'falls'} "
        f"from {figure_text(each.before, each.unit)} to {figure_text(each.after, each.unit)}"
        for each in comparison.differences
        if not each.within_noise
    ]
    if not changes:
        return f"After {counted(fights, 'fight')} each way, every difference is within the noise."
    rest = " The rest is within the noise." * (len(changes) < len(comparison.differences))
    return f"For {side_name(comparison.before.scenario, 0)}, {'; '.join(changes)}.{rest}"


def round_limit_text(scenario: Scenario) -> str:
    return (
        f"A fight that is undecided after {counted(scenario.round_limit, 'round')} is a draw, "
        f"but a side that was helpless for its last {HELPLESS_TURNS_TO_LOSE} turns loses."
    )
