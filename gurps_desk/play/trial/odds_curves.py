"""Exact odds across skill levels, without a rule and with it."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from gurps_desk.core.pausable import Pausable
from gurps_desk.core.working import Worked
from gurps_desk.model.effect import Check, Outcome
from gurps_desk.model.rows import Spell
from gurps_desk.model.rule import Rulebook
from gurps_desk.play.base.lookups import sheet_in
from gurps_desk.play.base.odds import chance, percent, success_roll_results
from gurps_desk.play.base.success import judge
from gurps_desk.play.procedures.attacks.attack import attack_facts
from gurps_desk.play.procedures.rule_checks.check_rolls import first_outcome
from gurps_desk.play.state.attacks.defense_choices import Defender, Defense
from gurps_desk.play.state.magic.casting_figures import spell_situation
from gurps_desk.play.state.roll_targets import RollBasis, named_basis, roll_target, stat_basis
from gurps_desk.play.trial.plan import Trial
from gurps_desk.play.trial.rehearsal import Rehearsal
from gurps_desk.play.views.attack_odds import AttackOdds, Chances
from gurps_desk.rules.derived.sheet import Sheet, sheet_of
from gurps_desk.rules.evaluation.dependencies import slot_definitions
from gurps_desk.rules.evaluation.scope import NO_SITUATION

LEVELS = range(3, 21)
_SPELL = Spell(id="spell", name="Spell")


class CurveLine(NamedTuple):
    """One curve under one set of rules."""

    title: str
    axis: str
    values: tuple[Fraction, ...]
    is_chance: bool = True
    note: str = ""
    """Whose roll it is, and what is left aside."""


class Curve(NamedTuple):
    key: str
    title: str
    axis: str
    """The skill or stat that is varied over `LEVELS`."""
    before: tuple[Fraction, ...]
    after: tuple[Fraction, ...]
    """`before` or `after` is empty if those rules have no such roll."""
    is_chance: bool = True
    note: str = ""

    @property
    def differs(self) -> bool:
        return self.before != self.after

    def text(self, value: Fraction) -> str:
        return percent(value) if self.is_chance else f"{float(value):.2f}"

    def reading(self, level: int) -> str:
        at = LEVELS.index(level)
        old, new = (self.text(side[at]) if side else "no roll" for side in (self.before, self.after))
        return f"{self.axis} {level}: {old} without the rule, {new} with it"

    @property
    def widest(self) -> int:
        """The level at which the rule makes the most difference; 12 if it is the same everywhere."""
        if not (self.before and self.after and self.differs):
            return 12
        gaps = [abs(new - old) for old, new in zip(self.before, self.after, strict=True)]
        return LEVELS[gaps.index(max(gaps))]


class Curves(NamedTuple):
    curves: list[Curve]
    """The curves that the rule changes come first."""
    problems: list[str]


def curves(trial: Trial, attack: bool = True) -> Pausable[Curves]:
    sides: list[dict[str, CurveLine]] = []
    problems: list[dict[str, None]] = []
    changed = _changed_checks(trial)
    for rulebook in trial.rulebooks:
        sheets = [sheet_of(each, rulebook) for each in trial.pair]
        roller = next((each for each in sheets if trial.binds(each.character)), sheets[0])
        lines: dict[str, CurveLine] = {}
        for key, line in (*_check_lines(roller, changed), *_roll_lines(trial, roller)):
            lines[key] = line()._replace(note=f"For {roller.character.name}.")
            yield
        if attack:
            arena, plan = Rehearsal(trial, rulebook).prepare(), trial.plan
            odds = AttackOdds(trial.strike(arena), sheet_in(arena, trial.pair[1].id), plan.defense, dict(plan.options))
            sheets += [odds.strike.attacker, odds.foe]
            fought = (yield from _attack_lines(trial, odds)) | (yield from _defense_lines(trial, odds))
            note = f"{odds.strike.title} against {odds.foe.character.name}, critical tables aside."
            lines |= {key: line._replace(note=note) for key, line in fought.items()}
        sides.append(lines)
        problems.append({problem: None for sheet in sheets for problem in sheet.problems})
    found = [
        Curve(key, line.title, line.axis, _values(sides[0], key), _values(sides[1], key), line.is_chance, line.note)
        for key, line in (sides[0] | sides[1]).items()
    ]
    # Of the plain rolls that the rule does not change, only the DX-based skill roll is shown.
    found = [each for each in found if each.differs or not each.key.startswith(("stat", "skill iq"))]
    return Curves(sorted(found, key=lambda each: not each.differs), [p for p in problems[1] if p not in problems[0]])


def changes_other_rolls(trial: Trial) -> Pausable[bool]:
    """Whether the rule changes, or fails in, a roll that is no part of the trial attack."""
    found = yield from curves(trial, attack=False)
    return bool(found.problems) or any(curve.differs for curve in found.curves)


def _values(lines: dict[str, CurveLine], key: str) -> tuple[Fraction, ...]:
    return lines[key].values if key in lines else ()


def _line(title: str, axis: str, target: Callable[[Worked], Worked]) -> CurveLine:
    return CurveLine(title, axis, tuple(chance(target(Worked.of(level, axis)).whole) for level in LEVELS))


def _attack_lines(trial: Trial, odds: AttackOdds) -> Pausable[dict[str, CurveLine]]:
    chances: list[Chances] = []
    for level in LEVELS:
        strike = trial.strike(odds.strike.campaign, level)
        chances.append(Chances() if strike.refusal() else (yield from odds.at(strike.skill().whole)))
    hit, past, injury = zip(*chances, strict=True)
    lines = {
        "hit": CurveLine("Trial attack: chance to hit", "Weapon skill", hit),
        "past": CurveLine("Trial attack: chance to get past the defense", "Weapon skill", past),
    }
    if odds.can_compute_injury:
        lines["injury"] = CurveLine("Trial attack: mean injury per try", "Weapon skill", injury, is_chance=False)
    return lines


def _defense_lines(trial: Trial, odds: AttackOdds) -> Pausable[dict[str, CurveLine]]:
    skill = odds.strike.skill().whole
    defending, options = odds.defending(attack_facts(judge(skill, max(3, min(skill, trial.plan.attack_roll)))))
    lines: dict[str, CurveLine] = {}
    for defense in defending.defenses.values():
        if defense.kind != "passive" and defense.kind not in lines:
            name = defense.kind.title()
            axis = {"dodge": "Dodge", "parry": "Weapon skill", "block": "Shield skill"}[defense.kind]
            target = partial(_defense_target, trial.before, defending, defense, options)
            line = _line(f"{name} against the trial attack", axis, target)
            refused = defending.refusal(defense)
            lines[defense.kind] = line._replace(values=(Fraction(),) * len(LEVELS)) if refused else line
            yield
    return lines


def _defense_target(
    before: Rulebook, defending: Defender, defense: Defense, options: tuple[str, ...], level: Worked
) -> Worked:
    """The defense as it would be at that level, keeping whatever the weapon or the rule adds to it."""
    sheet, attack = defending.sheet, defense.attack
    if attack:
        own = sheet.defense_from(defense.kind, attack.level, attack.situation)
        level = sheet.defense_from(defense.kind, level, attack.situation)
    else:
        own = sheet_of(sheet.character, before).dodge()
    return defending.target(defense._replace(level=level.plus(defense.level.value - own.value, "other")), options)


def _roll_lines(trial: Trial, sheet: Sheet) -> Iterator[tuple[str, Callable[[], CurveLine]]]:
    def target(basis: RollBasis, level: Worked) -> Worked:
        return roll_target(sheet, basis._replace(level=level))

    def casting(level: Worked) -> Worked:
        situation = spell_situation(trial.arena(sheet.rulebook), sheet, _SPELL).given({"spell.level": level.value})
        start = target(RollBasis(level, "skill", "iq", _SPELL), level)
        return sheet.work("spell.skill", situation.given({"spell.cost": 1}), start)

    for stat_id in ("dx", "iq"):
        title, basis = f"A skill roll based on {sheet.rules.name_of(stat_id)}", RollBasis(Worked(), "skill", stat_id)
        yield f"skill {stat_id}", partial(_line, title, "Skill", partial(target, basis))
    yield "spell", partial(_line, "Casting a spell", "Spell skill", casting)
    for stat in sheet.rules.stats.values():
        if stat.rolls_as == stat.id:
            basis = stat_basis(sheet, stat.id)
            yield f"stat {stat.id}", partial(_line, f"A roll against {stat.name}", stat.name, partial(target, basis))


def _changed_checks(trial: Trial) -> set[str]:
    def parts(sheet: Sheet, check_id: str) -> object:
        slots = [f"{check_id}.{part}" for part in ("due", "roll", "target")]
        return sheet.rules.checks.get(check_id), slot_definitions(sheet.rules, slots)

    pairs = [[sheet_of(each, book) for book in trial.rulebooks] for each in trial.pair]
    return {
        key for old, new in pairs for key in old.rules.checks | new.rules.checks if parts(old, key) != parts(new, key)
    }


def _check_lines(sheet: Sheet, changed: set[str]) -> Iterator[tuple[str, Callable[[], CurveLine]]]:
    for check in sheet.rules.checks.values():
        if check.id not in changed or not (name := str(sheet.value(f"{check.id}.roll"))):
            continue
        basis = named_basis(sheet, name) or RollBasis(Worked(), "skill")
        axis = sheet.rules.name_of(name)
        starts = (roll_target(sheet, basis._replace(level=Worked.of(level, axis))) for level in LEVELS)
        targets = [sheet.work(f"{check.id}.target", NO_SITUATION, start).whole for start in starts]
        yield (
            f"check {check.id}",
            partial(CurveLine, f"{check.name}: chance of success", axis, tuple(map(chance, targets))),
        )
        for number, outcome in enumerate(check.outcomes):
            title = f"{check.name}: chance of {_outcome_name(sheet, outcome, number)}"
            yield f"check {check.id} {number}", partial(_outcome_line, sheet, check, outcome, title, axis, targets)


def _outcome_line(sheet: Sheet, check: Check, outcome: Outcome, title: str, axis: str, targets: list[int]) -> CurveLine:
    def share(target: int) -> Fraction:
        rolls = ((NO_SITUATION.given(result.facts), odds) for result, odds in success_roll_results(target))
        return sum((odds for rolled, odds in rolls if first_outcome(sheet, check, rolled) is outcome), Fraction())

    return CurveLine(title, axis, tuple(map(share, targets)))


def _outcome_name(sheet: Sheet, outcome: Outcome, number: int) -> str:
    names = [sheet.rules.name_of(action.name) for action in outcome.then if action.name]
    return f"outcome {number + 1}" + (f" ({', '.join(names)})" if names else "")
