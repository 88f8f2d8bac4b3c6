"""A simulation's results as text, and as JSON."""

from collections.abc import Iterator, Sequence

from gurps_desk.core.text import counted, upper_first
from gurps_desk.play.simulation import sentences
from gurps_desk.play.simulation.comparison import RulesComparison
from gurps_desk.play.simulation.summary import RISKS, MemberSummary, Summary
from gurps_desk.play.simulation.unused import unused


def summary_json(summary: Summary, seed: int) -> dict[str, object]:
    rounds = summary.rounds.mean
    sides = [
        {
            "wins": summary.wins[side],
            "name": name,
            "chance": summary.chance_to_win(side)._asdict(),
            "members": [_member_json(each) for each in summary.members if each.member.side == side],
        }
        for side, name in enumerate(summary.scenario.sides)
    ]
    return {
        "fights": summary.fights,
        "sides": sides,
        "draws": summary.wins[None],
        "rounds": {"mean": rounds.value, "low": rounds.low, "high": rounds.high, "median": summary.median_rounds},
        "round_limit": summary.scenario.round_limit,
        "turns": summary.turns,
        "seed": seed,
        "typical_fight": summary.typical_fight,
        "worst_fight": summary.worst_fight,
        "assumed": summary.assumed,
        "unused": [each._asdict() for each in unused(summary)],
        "problems": sorted(summary.problems),
    }


def _member_json(each: MemberSummary) -> dict[str, object]:
    return {
        "name": each.member.name,
        **{risk: each.counts[risk] for risk in RISKS},
        "injury_taken": each.injury_taken.mean.value,
        "injury_dealt": each.injury_dealt.mean.value,
        "used_up": each.used_up,
    }


def comparison_json(comparison: RulesComparison, seed: int, preset: str) -> dict[str, object]:
    changes = {
        each.key: {**each.change._asdict(), "within_noise": each.within_noise} for each in comparison.differences
    }
    versus = {"rules": preset, **summary_json(comparison.after, seed)}
    return {**summary_json(comparison.before, seed), "versus": versus, "difference": changes}


def summary_text(summary: Summary, seed: int) -> str:
    return "\n\n".join(filter(None, ("\n".join(each) for each in _sections(summary, seed))))


def _sections(summary: Summary, seed: int) -> Iterator[list[str]]:
    scenario, rounds = summary.scenario, summary.rounds.mean
    yield [sentences.summary_sentence(summary)]
    wins = [
        (f"{upper_first(sentences.side_name(scenario, side))} wins", sentences.chance_text(summary.chance_to_win(side)))
        for side in range(len(scenario.sides))
    ]
    draws = f"Draw (nobody standing, or {counted(scenario.round_limit, 'round')})"
    yield _table(
        *wins,
        (draws, sentences.chance_text(summary.chance_to_win(None))),
        ("Rounds", f"{rounds.value:.1f} ({max(1, rounds.low):.1f}–{rounds.high:.1f})"),
    )
    risks = [risk for risk in RISKS if risk != "fled" or any(each.counts[risk] for each in summary.members)]
    rows = (
        (
            each.member.name,
            *(sentences.percent_text(each.chance(risk).value) for risk in risks),
            *(f"{tally.mean.value:.1f}" for tally in (each.injury_taken, each.injury_dealt)),
        )
        for each in sorted(summary.members, key=lambda each: each.member.side)
    )
    yield _table(("", *(sentences.RISK_NAMES[risk] for risk in risks), "HP lost", "HP dealt"), *rows)
    used = (f"{each.member.name}: {sentences.used_up_text(each.used_up)}" for each in summary.members if each.used_up)
    yield _listed("Used up in a fight", list(used))
    left = (f"{each.name}: {'; '.join((*each.traits, *each.spells))}" for each in unused(summary))
    yield _listed("Not used", list(left))
    yield _listed("Assumed", summary.assumed)
    yield [
        f"{counted(summary.fights, 'fight')} from seed {seed}, with 95% intervals. Read a typical one with "
        f"--show {summary.typical_fight}, or the worst with --show {summary.worst_fight}."
    ]


def comparison_text(comparison: RulesComparison, seed: int, preset: str) -> str:
    rows = (
        (
            each.label,
            *(sentences.figure_text(figure, each.unit) for figure in (each.before, each.after)),
            sentences.change_text(each),
        )
        for each in comparison.differences
    )
    table = "\n".join(_table(("", "As above", f"Under {preset}", "Difference"), *rows))
    versus = f"Under {preset} instead. {sentences.comparison_sentence(comparison)}"
    return "\n\n".join((summary_text(comparison.before, seed), versus, table))


def _table(*rows: Sequence[str]) -> list[str]:
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return ["  ".join((name.ljust(first), *map(str.rjust, cells, widths))) for name, *cells in rows]


def _listed(title: str, lines: list[str]) -> list[str]:
    return [f"{title}:", *(f"  {line}" for line in lines)] if lines else []
