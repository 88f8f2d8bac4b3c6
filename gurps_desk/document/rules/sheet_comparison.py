"""Comparing each character's numbers before and after a change of rules."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from gurps_desk.core.formula import formulas_in, value_text
from gurps_desk.core.memo import cache_by_identity
from gurps_desk.core.numbers import number_text
from gurps_desk.core.pausable import Pausable
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Character
from gurps_desk.model.effect import Adjustment
from gurps_desk.model.fight import Combatant
from gurps_desk.model.rule import Rulebook
from gurps_desk.play.state import turn_order
from gurps_desk.play.trial.comparison import FigureComparison, Figures, TrialFigure, compared
from gurps_desk.play.trial.plan import Trial
from gurps_desk.play.trial.rehearsal import clamped_faces
from gurps_desk.play.trial.sample_fighters import SAMPLE_FIGHTERS
from gurps_desk.rules.catalogue.sheet_slots import BODY, SKILLS
from gurps_desk.rules.derived.build_limits import broken_limits
from gurps_desk.rules.derived.points import points_of
from gurps_desk.rules.derived.sheet import NOBODY, Sheet, sheet_of
from gurps_desk.rules.evaluation.dependencies import names_read, slot_definitions, slots_behind
from gurps_desk.rules.evaluation.ruleset import RuleSet
from gurps_desk.rules.evaluation.sheet_cache import remembered
from gurps_desk.rules.row_titles import skill_title

WHOLE_TABLE = NOBODY.but(name="The whole table")
USUAL_INITIATIVE_ROLL = 7
_SAMPLE_SIZE = 12
_ABILITY_SLOTS = tuple(slot.name for topic in (BODY, SKILLS) for slot in topic.slots)
_DEFENSE_SLOTS = ("roll.penalty", "dodge", "parry.share", "parry.adds", "block.share", "block.adds")
_CAMPAIGN_SLOTS = ("round.", "points.", "session.", "retirement.offered", "initiative.declarations")
_SHOWN_ANYWAY = ("move", "dodge", "basic_lift", "initiative.dice")
_Part = Callable[[Sheet], Iterator[tuple[str, TrialFigure]]]


class SheetChange(NamedTuple):
    character: Character
    rows: list[FigureComparison]
    """The figures that differ."""
    problems: list[str]
    """Formulas that fail under the new rules."""
    in_full: bool = False
    """Whether the sheet's own numbers had to be worked out, which is slow."""


def changes_between(before: Campaign, after: Campaign) -> Iterator[SheetChange]:
    """The numbers that differ between two versions of a campaign, for each character in turn."""
    for old, new in zip(before.characters, after.characters, strict=True):
        was, now = sheet_of(old, before.rulebook), sheet_of(new, after.rulebook)
        parts = _affected_parts(was.rules, now.rules) if old.build is new.build else (_abilities, _defenses)
        rows = compared(_numbers(was, parts), _numbers(now, parts), old.id)
        yield SheetChange(old, [row for row in rows if row.differs], [])


def trial_characters(trial: Trial) -> list[Character]:
    """The characters to preview a rule on: the campaign's, players first, or stand-ins if it has none."""
    return sorted(trial.campaign.characters or SAMPLE_FIGHTERS, key=lambda each: each.role != "player")


def sheet_changes(trial: Trial, initiative_roll: int = USUAL_INITIATIVE_ROLL) -> Iterator[SheetChange]:
    """The campaign-wide values first, then each character. Builds are not converted to the new rules."""
    return (_change(trial, character, initiative_roll) for character in (WHOLE_TABLE, *trial_characters(trial)))


def shows_on_sheets(trial: Trial) -> Pausable[bool]:
    """Whether the rule changes any sheet, judged by the first few characters that it applies to."""
    for character in (WHOLE_TABLE, *islice(filter(trial.binds, trial_characters(trial)), _SAMPLE_SIZE)):
        change = _change(trial, character, USUAL_INITIATIVE_ROLL)
        if change.rows or change.problems:
            return True
        yield
    return False


def rolls_initiative(rulebook: Rulebook) -> bool:
    return bool(sheet_of(NOBODY, rulebook).dice("initiative.dice"))


def _change(trial: Trial, character: Character, initiative_roll: int) -> SheetChange:
    if not trial.binds(character):
        return SheetChange(character, [], [])
    was, now = (sheet_of(character, rulebook) for rulebook in trial.rulebooks)
    parts = _affected_parts(was.rules, now.rules)
    old, new = (_all_values(trial, sheet, initiative_roll, parts) for sheet in (was, now))
    rows = [row for row in compared(old, new, character.id) if row.differs]
    problems = [problem for problem in now.problems if problem not in was.problems]
    return SheetChange(character, rows, problems, bool(parts))


def _all_values(trial: Trial, sheet: Sheet, initiative_roll: int, parts: tuple[_Part, ...]) -> Figures:
    if sheet.character is WHOLE_TABLE:
        return dict(_other_slots(trial, sheet, shared=True))
    numbers = _numbers(sheet, parts)
    return {**numbers, **dict(_hidden_values(sheet, initiative_roll)), **dict(_other_slots(trial, sheet))}


@cache_by_identity(64)
def _affected_parts(old: RuleSet, new: RuleSet) -> tuple[_Part, ...]:
    """The parts of a sheet that could differ. Most rules of combat reach none, which saves much time."""

    def ability_inputs(rules: RuleSet) -> object:
        slots = [*_ABILITY_SLOTS, *rules.stats, *(f"{name}.cost" for name in rules.stats)]
        for stat in rules.stats.values():
            slots += names_read(rules.rule_of(stat), *formulas_in(stat.shown_as))
        made = slot_definitions(rules, slots_behind(rules, slots))
        return rules.edition.id, rules.stats, rules.tables, rules.conditions, rules.maneuvers, made

    if ability_inputs(old) != ability_inputs(new):
        return _abilities, _defenses
    was, now = (slot_definitions(rules, slots_behind(rules, _DEFENSE_SLOTS)) for rules in (old, new))
    return () if was == now else (_defenses,)


@remembered
def _numbers(sheet: Sheet, parts: tuple[_Part, ...]) -> Figures:
    return {key: figure for part in parts for key, figure in part(sheet)}


def _abilities(sheet: Sheet) -> Iterator[tuple[str, TrialFigure]]:
    if sheet.build.counts_points:
        yield "points", TrialFigure.of("Points spent", points_of(sheet).spent)
    for stats in sheet.panels.values():
        for stat in stats:
            start = "0 of " if stat.is_tally else ""
            yield f"stat {stat.id}", TrialFigure(stat.name, start + sheet.stat_text(stat.id), sheet.stat(stat.id))
    yield "lift", TrialFigure.of("Basic Lift", sheet.work("basic_lift"))
    yield "move", TrialFigure.of("Move", sheet.move())
    yield from (
        (muscle, TrialFigure(muscle.title(), str(sheet.basic_damage(muscle)))) for muscle in ("thrust", "swing")
    )
    for row in sheet.build.learned():
        yield f"level {row.id}", TrialFigure.of(skill_title(row), sheet.skills.level(row))
        yield f"points {row.id}", TrialFigure(f"{skill_title(row)}, points", number_text(row.points))
    for attack in sheet.attacks:
        name, key = attack.title, attack.weapon.id
        yield f"hit {key}", TrialFigure.of(f"{name}, to hit", attack.level)
        yield f"damage {key}", TrialFigure(f"{name}, damage", attack.damage_text, attack.damage_adds)


def _defenses(sheet: Sheet) -> Iterator[tuple[str, TrialFigure]]:
    yield "dodge", TrialFigure.of("Dodge", sheet.dodge())
    yield "penalty", TrialFigure.of("Penalty to rolls", sheet.roll_penalty)
    for attack in sheet.attacks:
        name, key = attack.title, attack.weapon.id
        yield f"parry {key}", TrialFigure.of(f"{name}, Parry", attack.parry)
        yield f"block {key}", TrialFigure.of(f"{name}, Block", attack.block)


def _hidden_values(sheet: Sheet, initiative_roll: int) -> Iterator[tuple[str, TrialFigure]]:
    """Hidden stats, broken limits, badges and initiative."""
    for stat in sheet.rules.stats.values():
        if not stat.panel:
            yield f"stat {stat.id}", TrialFigure.of(stat.name, sheet.stat(stat.id))
    yield from ((f"limit {label}", TrialFigure(f"Limit: {label}", "broken")) for label in broken_limits(sheet))
    yield from ((f"badge {label}", TrialFigure(f"Badge: {label}", "shown")) for label in sheet.badges)
    dice = sheet.dice("initiative.dice")
    combatant = Combatant(character=sheet.character.id, side="", die=dice.total(clamped_faces(dice, initiative_roll)))
    yield "initiative dice", TrialFigure("Initiative dice", str(dice))
    yield "initiative", TrialFigure.of("Turn-order score", turn_order.initiative_of(sheet, combatant))


def _other_slots(trial: Trial, sheet: Sheet, shared: bool = False) -> Iterator[tuple[str, TrialFigure]]:
    """The slots that the rule changes which are on no sheet and need no situation, such as the time to bandage."""
    for name in dict.fromkeys(effect.slot for effect in trial.rule.effects if isinstance(effect, Adjustment)):
        slot = sheet.rules.slots.get(name)
        if slot is None or name in sheet.rules.stats or name in _SHOWN_ANYWAY:
            continue
        if name.startswith(_CAMPAIGN_SLOTS) == shared and (shared or not slot.situations):
            worked = sheet.work(name) if slot.is_number else None
            yield name, TrialFigure(slot.label, value_text(sheet.value(name)), worked)
