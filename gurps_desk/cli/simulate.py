"""`gurps-desk simulate`."""

import json
import sys
from argparse import Namespace
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from gurps_desk.cli.error_output import print_error
from gurps_desk.cli.input_files import campaign_in
from gurps_desk.cli.simulation_report import comparison_json, comparison_text, summary_json, summary_text
from gurps_desk.core.errors import DeskError
from gurps_desk.core.garbage_collection import collect_seldom
from gurps_desk.core.numbers import Number
from gurps_desk.core.text import normalize
from gurps_desk.core.units import parse_length
from gurps_desk.document.rulebook import with_only_preset, with_rules
from gurps_desk.play.simulation import scenario as scenarios
from gurps_desk.play.simulation.comparison import RulesComparison
from gurps_desk.play.simulation.playthrough import replay
from gurps_desk.play.simulation.pool import MOST_JOBS, Outcomes, Pool, play_each, usual_jobs
from gurps_desk.play.simulation.scenario import Scenario
from gurps_desk.play.simulation.summary import Summary
from gurps_desk.play.simulation.tactics.styles import STYLES
from gurps_desk.rules.conversion import convert_character
from gurps_desk.rules.packs import house_rules
from gurps_desk.storage.campaign_file import read_campaign
from gurps_desk.storage.character_files import is_character_file

_MOST_FIGHTS = 1_000_000
_MOST_ROUNDS = 10_000
_MOST_YARDS = 10_000
_BAR_WIDTH = 30
_MINOR_FOES_DROP = "minor-foes-drop"


def run(options: Namespace) -> int:
    fights, seed = (
        _parse_whole_option(options.fights, "--fights", 1, _MOST_FIGHTS),
        _parse_whole_option(options.seed, "--seed", -(2**64), 2**64),
    )
    jobs = usual_jobs() if options.jobs is None else _parse_whole_option(options.jobs, "--jobs", 1, MOST_JOBS)
    played = [_scenario(options)]
    if options.versus is not None:
        played.append(scenarios.under_rules(played[0], with_only_preset(played[0].campaign.rulebook, options.versus)))
    scenario, *versus = map(_with_minor_foes, played) if options.minor else played
    if options.show is not None:
        (last,) = deque(replay(scenario, seed, _parse_whole_option(options.show, "--show", 1, _MOST_FIGHTS)), maxlen=1)
        print(*(entry.text for entry in last.log), sep="\n")
        return 0
    if not versus:
        summary = Summary(scenario)
        for outcomes in _outcomes_with_progress([scenario], fights, seed, jobs):
            summary.add(*outcomes)
        print(json.dumps(summary_json(summary, seed)) if options.json else summary_text(summary, seed))
        problems = summary.problems
    else:
        comparison = RulesComparison(scenario, *versus)
        for outcomes in _outcomes_with_progress(comparison.scenarios, fights, seed, jobs):
            comparison.add(*outcomes)
        report = comparison, seed, options.versus
        print(json.dumps(comparison_json(*report)) if options.json else comparison_text(*report))
        problems = comparison.before.problems | comparison.after.problems
    for problem in sorted(problems):
        print_error(problem)
    return 0


def _parse_whole_option(text: str, option: str, least: int, most: int) -> int:
    try:
        number = int(text)
    except ValueError:
        number = least - 1
    if not least <= number <= most:
        span = f" from {least} to {most:,}" if least > 0 else " of up to 19 digits"
        raise DeskError(f"{option} takes a whole number{span}, not “{text[:40]}”.")
    return number


def _parse_distance(text: str | None) -> Number | None:
    try:
        yards = None if text is None else parse_length(text, "yd")
    except DeskError:
        yards = -1
    if text is not None and (yards is None or "-" in text or not 0 <= yards <= _MOST_YARDS):
        raise DeskError(f"--distance takes yards, from 0 to {_MOST_YARDS:,}, not “{text[:40]}”.")
    return yards


def _scenario(options: Namespace) -> Scenario:
    if (options.campaign is not None) == bool(options.side) or len(options.side) == 1:
        raise DeskError("Give either a campaign, or --side with some sheets for each of two or more sides.")
    if options.side and options.encounter is not None:
        raise DeskError("--encounter goes with a campaign, not with --side.")
    yards = _parse_distance(options.distance)
    scenario = _scenario_from_sides(options, yards) if options.side else _scenario_from_campaign(options, yards)
    if options.tactics is not None:
        if (style := next((each for each in STYLES if each == normalize(options.tactics)), None)) is None:
            raise DeskError(f"--tactics takes one of {', '.join(STYLES)}, not “{options.tactics[:40]}”.")
        scenario = scenarios.with_style(scenario, style)
    if options.rounds is not None:
        scenario = replace(scenario, round_limit=_parse_whole_option(options.rounds, "--rounds", 1, _MOST_ROUNDS))
    return scenario


def _with_minor_foes(scenario: Scenario) -> Scenario:
    rulebook = with_rules(scenario.campaign.rulebook, [house_rules()[_MINOR_FOES_DROP].but(on=True)])
    return scenarios.with_everyone_minor(replace(scenario, campaign=scenario.campaign.but(rulebook=rulebook)))


def _scenario_from_sides(options: Namespace, yards: Number | None) -> Scenario:
    """The scenario for `--side`. A file named twice is read once, so that its characters share their odds."""
    files = {name: campaign_in(Path(name), options.rules) for side in options.side for name in side}
    rulebook = next(iter(files.values())).rulebook
    if options.rules is not None:
        rulebook = with_only_preset(rulebook, options.rules)
    characters = {
        name: [
            each if file.rulebook == rulebook else convert_character(each, file.rulebook, rulebook)
            for each in file.characters
            if each.status == "active"
        ]
        for name, file in files.items()
    }
    sides = [[each for name in side for each in characters[name]] for side in options.side]
    return scenarios.of_sides(sides, rulebook, yards)


def _scenario_from_campaign(options: Namespace, yards: Number | None) -> Scenario:
    if is_character_file(path := Path(options.campaign)):
        raise DeskError(f"{path} is a character sheet. Put --side before each side's sheets.")
    campaign = read_campaign(path)
    known = {normalize(each.name): each for each in campaign.encounters}
    names = ", ".join(f"“{each.name}”" for each in campaign.encounters)
    choices = f"Its encounters are {names}." if names else "It has no prepared encounters."
    if options.encounter is None:
        if campaign.fight is None:
            raise DeskError(f"{path} has no fight in progress, so give --encounter. {choices}")
        scenario = scenarios.of_fight(campaign, yards)
    elif encounter := known.get(normalize(options.encounter)):
        scenario = scenarios.of_encounter(campaign, encounter.id, yards)
    else:
        raise DeskError(f"{path} has no encounter “{options.encounter[:40]}”. {choices}")
    if options.rules is None:
        return scenario
    return scenarios.under_rules(scenario, with_only_preset(campaign.rulebook, options.rules))


def _outcomes_with_progress(played: Sequence[Scenario], fights: int, seed: int, jobs: int) -> Iterator[Outcomes]:
    """Yield each fight's outcomes, with a progress bar if stderr is a terminal."""
    watched = sys.stderr.isatty()

    def draw(done: int) -> None:
        bar = "#" * (_BAR_WIDTH * done // fights)
        print(f"\r[{bar:-<{_BAR_WIDTH}}] {done:,} of {fights:,} fights", end="", file=sys.stderr, flush=True)

    try:
        if watched:
            draw(0)
        for done, outcomes in enumerate(_outcomes(played, fights, seed, jobs), 1):
            yield outcomes
            if watched:
                draw(done)
    finally:
        if watched:
            print(f"\r{'':{_BAR_WIDTH + 33}}\r", end="", file=sys.stderr, flush=True)


def _outcomes(played: Sequence[Scenario], fights: int, seed: int, jobs: int) -> Iterator[Outcomes]:
    if min(jobs, fights) == 1:
        collect_seldom()
        yield from (play_each(played, seed, number) for number in range(1, fights + 1))
        return
    with Pool(played, fights, seed, jobs) as pool:
        while not pool.done:
            yield from pool.poll(1)
