"""Rolls that the GM calls for: skills, stats, senses, contests and free dice."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from gurps_desk.core.dice import parse_dice
from gurps_desk.core.errors import DeskError
from gurps_desk.core.working import Worked
from gurps_desk.model.effect import Check
from gurps_desk.model.rows import Learned
from gurps_desk.model.task import Attempt, MakeRolls, RollDice
from gurps_desk.model.tree import find, leaves
from gurps_desk.play.base.draft import Draft
from gurps_desk.play.base.prompt import Prompt, Steps, ask_all
from gurps_desk.play.base.success import Result, contest_margin
from gurps_desk.play.procedures.rule_checks import checks
from gurps_desk.play.procedures.rule_checks.check_rolls import check_prompt
from gurps_desk.play.procedures.rule_checks.contests import say_who_won
from gurps_desk.play.procedures.rule_checks.rule_actions import CheckContext
from gurps_desk.play.procedures.success_rolls import log_roll
from gurps_desk.play.state import pools
from gurps_desk.play.state.attacks.defense_choices import Defense, baseline_defense, defenses_of
from gurps_desk.play.state.roll_prompts import dice_prompt, fixed_prompt, named_prompt, total_of
from gurps_desk.play.state.roll_targets import (
    SELF_CONTROL,
    RollBasis,
    attack_basis,
    basis_or_default,
    named_basis,
    roll_target,
    skill_basis,
)
from gurps_desk.play.state.weapon_state import is_fast_draw_for, weapon_situation
from gurps_desk.rules.derived.bonuses import enabled_traits
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.evaluation.scope import NO_SITUATION
from gurps_desk.rules.row_titles import skill_title

SENSES = ("vision", "hearing", "taste_smell", "touch")


class AttemptPrompt(NamedTuple):
    prompt: Prompt
    skill: Learned | None = None


def available_rolls(sheet: Sheet) -> dict[str, Attempt]:
    """All that the character can be asked to roll, by name. Names are shared, so a group can be asked at once."""
    who, rules = sheet.character.id, sheet.rules
    found = {
        stat.name: Attempt(character=who, kind="stat", name=stat.id) for stat in rules.stats.values() if stat.rolls_as
    }
    found |= {rules.name_of(sense): Attempt(character=who, kind="sense", name=sense) for sense in SENSES}
    found |= {
        check.name: Attempt(character=who, kind="check", name=check.id) for check in sheet.rules.checks_at("called")
    }
    found["Dodge"] = Attempt(character=who, kind="dodge")
    for trait in enabled_traits(sheet.build):
        if trait.self_control:
            found[f"Self-control: {trait.name}"] = Attempt(character=who, kind="self_control", name=trait.id)
    found |= {skill_title(row): Attempt(character=who, kind="skill", name=row.id) for row in sheet.skills.rows}
    return found | {
        skill_title(row): Attempt(character=who, kind="spell", name=row.id) for row in leaves(sheet.build.spells)
    }


def target_for(sheet: Sheet, attempt: Attempt) -> Worked | None:
    """The number that the attempt's prompt would ask for. None for a check that has no roll."""
    attempt = _as_check(sheet, attempt)
    return None if _separate_check(sheet, attempt) else _attempt_prompt(sheet, attempt, "").prompt.target()


def make_rolls(draft: Draft, task: MakeRolls) -> Steps[None]:
    draft.secret = task.secret
    attempts = [_as_check(draft.sheet(attempt.character), attempt) for attempt in task.attempts]
    attempts = [attempt for attempt in attempts if not _exempt(draft, attempt)]
    for attempt in attempts:
        if check := _separate_check(draft.sheet(attempt.character), attempt):
            yield from checks.play_check(draft, check, CheckContext(attempt.character))
    attempts = [attempt for attempt in attempts if not _separate_check(draft.sheet(attempt.character), attempt)]
    rolled = yield from _roll(draft, "rolls", attempts)
    results = [result for _, result in rolled]
    if task.task == "contest" and len(results) == 2 and results[0] and results[1]:
        say_who_won(draft, attempts[0].character, attempts[1].character, contest_margin(results[0], results[1]))
    for attempt, result in rolled:
        check = draft.sheet(attempt.character).rules.checks.get(attempt.name)
        if attempt.kind == "check" and check and result:
            yield from checks.apply_outcome(draft, check, CheckContext(attempt.character).given(result.facts))
    yield from _recognize(draft, [(each, result) for each, result in rolled if each.kind == "sense"])


def roll_dice(draft: Draft, task: RollDice) -> Steps[None]:
    draft.secret = task.secret
    dice, rollers = parse_dice(task.dice), task.characters or ("",)
    if not dice.count:
        raise DeskError("Give at least one die, such as 1d or 2d+1.")
    label = task.label or "Dice"
    answers = yield from ask_all("dice", label, [dice_prompt(f"dice:{who}", label, who, dice) for who in rollers])
    for who, answer in zip(rollers, answers, strict=True):
        if (total := total_of(answer)) is not None:
            text = f": {label}, {dice}: {total}"
            draft.say(who, text, " ".join(map(str, answer.faces)), veiled=text)
            if task.restores:
                yield from _restore(draft, who, task.restores, max(1, total))


def _restore(draft: Draft, who: str, pool: str, rolled: int) -> Steps[None]:
    """Restore rolled points to a pool. Healing counts for more with high HP, as First Aid does."""
    points = Worked.of(rolled, "rolled").times(pools.healing_multiplier(draft.sheet(who), pool), "high HP").floored()
    yield from checks.play_pool_checks(draft, who, pools.take(draft, who, pool, -points.whole, "healing", points))


def _as_check(sheet: Sheet, attempt: Attempt) -> Attempt:
    """A stat that exists for one check, as Fright Check does, is rolled as that check."""
    if attempt.kind != "stat":
        return attempt
    for check in sheet.rules.checks_at("called"):
        if sheet.value(f"{check.id}.roll") == attempt.name and check.name == sheet.rules.name_of(attempt.name):
            return attempt.but(kind="check", name=check.id)
    return attempt


def _separate_check(sheet: Sheet, attempt: Attempt) -> Check | None:
    """The attempt's check, if it must be played outside the grid because it has no roll or has an opponent."""
    if (check := sheet.rules.checks.get(attempt.name) if attempt.kind == "check" else None) is None:
        return None
    name = str(sheet.value(f"{check.id}.roll"))
    return None if name and not check.opposed_by and basis_or_default(sheet, name) else check


def _exempt(draft: Draft, attempt: Attempt) -> bool:
    sheet = draft.sheet(attempt.character)
    check = sheet.rules.checks.get(attempt.name) if attempt.kind == "check" else None
    if check and (reason := sheet.refusal(f"{check.id}.due")):
        draft.say(attempt.character, f"makes no {check.name}. {reason}")
        return True
    return False


def _roll(draft: Draft, key: str, attempts: list[Attempt]) -> Steps[list[tuple[Attempt, Result | None]]]:
    """Ask for the rolls. A sense roll comes back with the sense that was used, since the GM may pick another."""
    asked = [
        _attempt_prompt(draft.sheet(attempt.character), attempt, f"{key}:{n}") for n, attempt in enumerate(attempts)
    ]
    titles = {each.prompt.title for each in asked}

    def again(number: int) -> Prompt:
        return _attempt_prompt(draft.sheet(attempts[number].character), attempts[number], f"{key}:{number}").prompt

    prompts = [replace(each.prompt, refresh=partial(again, n)) for n, each in enumerate(asked)]
    answers = yield from ask_all(key, titles.pop() if len(titles) == 1 else "Rolls", prompts)
    results = []
    for attempt, (prompt, skill), answer in zip(attempts, asked, answers, strict=True):
        renamed = next((choice.label for choice in prompt.choices if choice.key == answer.choice != prompt.likely), "")
        made = attempt.but(name=answer.choice.removeprefix("notice_")) if renamed else attempt
        result = log_roll(draft, prompt.character, renamed or prompt.title, answer, skill)
        results.append((made if attempt.kind == "sense" else attempt, result))
    return results


def _recognize(draft: Draft, sensed: list[tuple[Attempt, Result | None]]) -> Steps[None]:
    """Make the recognition rolls of those who noticed something, under rules with a second roll for each sense."""
    staged = [(a, r) for a, r in sensed if r and f"recognition_{a.name}" in draft.sheet(a.character).rules.stats]
    second = [a.but(kind="stat", name=f"recognition_{a.name}") for a, result in staged if result.success]
    results = {a.character: result for a, result in (yield from _roll(draft, "recognition", second))}
    for attempt, noticed in staged:
        recognized = results.get(attempt.character)
        what = "recognizes it" if recognized and recognized.success else "notices something"
        draft.say(attempt.character, what if noticed.success else "notices nothing")


def _attempt_prompt(sheet: Sheet, attempt: Attempt, key: str) -> AttemptPrompt:
    who, name = sheet.character.id, attempt.name

    def fixed(label: str, target: Worked, skill: Learned | None = None) -> AttemptPrompt:
        return AttemptPrompt(fixed_prompt(key, label, who, target.plus(attempt.modifier, "modifier")), skill)

    if attempt.kind == "check" and name in sheet.rules.checks:
        return AttemptPrompt(check_prompt(sheet, sheet.rules.checks[name], NO_SITUATION, attempt.modifier))
    if attempt.kind == "sense" and f"notice_{name}" in sheet.rules.stats:
        name = f"notice_{name}"
    if attempt.kind in ("stat", "sense") and named_basis(sheet, name):
        label = sheet.rules.name_of(sheet.rules.stand_ins.get(name, name))
        return AttemptPrompt(
            named_prompt(sheet, key, label, name, lambda b: roll_target(sheet, b).plus(attempt.modifier, "modifier"))
        )
    if skill := find(sheet.build.skills, name):
        if skill.technique and skill.defaults and (kind := skill.defaults[0].base) in ("parry", "block", "dodge"):
            return fixed(
                skill_title(skill),
                baseline_defense(sheet).target(Defense(kind, skill_basis(sheet, skill).level)),
                skill,
            )
        drawn = weapon_situation(next((attack for attack in sheet.attacks if is_fast_draw_for(skill, attack)), None))
        return fixed(skill_title(skill), roll_target(sheet, skill_basis(sheet, skill), drawn), skill)
    if spell := find(sheet.build.spells, name):
        return fixed(skill_title(spell), roll_target(sheet, skill_basis(sheet, spell)), spell)
    if (trait := find(sheet.build.traits, name)) and trait.self_control:
        basis = RollBasis(Worked.of(trait.self_control, "self-control number"), SELF_CONTROL)
        return fixed(f"Self-control: {trait.name}", roll_target(sheet, basis))
    if attempt.kind == "attack" and (attack := sheet.attack(name)):
        basis = attack_basis(attack)
        return fixed(attack.title, roll_target(sheet, basis), basis.skill)
    defender, weapon = baseline_defense(sheet), sheet.attack(name)
    fitting = [d for d in defenses_of(sheet) if d.kind == attempt.kind]
    fitting = [d for d in fitting if weapon and d.attack and d.attack.owner is weapon.owner] or fitting
    if not fitting:
        raise DeskError(f"{sheet.character.name} has nothing to roll that against.")
    defense = max(fitting, key=lambda each: each.level.value)
    return fixed(defense.label, defender.target(defense))
