"""Playing a trial attack through the real procedures, and noting each step."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from gurps_desk.core.dice import Dice
from gurps_desk.core.errors import DeskError
from gurps_desk.core.memo import cache_by_identity
from gurps_desk.core.numbers import number_text, signed
from gurps_desk.core.pausable import Pausable
from gurps_desk.core.working import Worked
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.declaration import Declaration
from gurps_desk.model.effect import AFTER_ROLL, actions_of
from gurps_desk.model.rule import Rulebook
from gurps_desk.model.task import Answer, Milestone, Moment, TakeTurn, Task, UseOption
from gurps_desk.model.tree import walk
from gurps_desk.play import engine
from gurps_desk.play.base.blow import Blow
from gurps_desk.play.base.draft import Draft
from gurps_desk.play.base.lookups import sheet_in, with_combatant
from gurps_desk.play.base.prompt import Prompt
from gurps_desk.play.base.success import judge
from gurps_desk.play.commands import turns
from gurps_desk.play.state.attacks.defense_choices import NO_DEFENSE
from gurps_desk.play.state.conditions import condition_name
from gurps_desk.play.state.lost_dr import lost_dr_text
from gurps_desk.play.state.postures import posture_name
from gurps_desk.play.trial.comparison import FigureComparison, Figures, TrialFigure, compared
from gurps_desk.play.trial.plan import AttackPlan, Trial
from gurps_desk.rules.derived.sheet import Sheet

_MOST_PROMPTS = 200


class RehearsalResult(NamedTuple):
    steps: list[FigureComparison]
    problems: list[str]
    """Formulas that failed under the new rules."""

    @property
    def differs(self) -> bool:
        return bool(self.problems) or any(step.differs for step in self.steps)


def compare_rehearsals(trial: Trial) -> Pausable[RehearsalResult]:
    plan = trial.plan
    # Cache the rehearsal without the rule, unless the plan has a state, which the rule being edited may define.
    known = {} if plan.attacker_state or plan.target_state else _rehearsal_cache(trial.campaign, trial.before)
    if plan not in known:
        known[plan] = Rehearsal(trial, trial.before).play()
        yield
    (before, old_problems), (after, problems) = known[plan], Rehearsal(trial, trial.after).play()
    yield
    return RehearsalResult(compared(before, after), [problem for problem in problems if problem not in old_problems])


@cache_by_identity(2)
def _rehearsal_cache(campaign: Campaign, rulebook: Rulebook) -> dict[AttackPlan, tuple[Figures, list[str]]]:
    return {}


class Rehearsal:
    """The trial under one set of rules."""

    def __init__(self, trial: Trial, rulebook: Rulebook) -> None:
        self._trial, self._plan = trial, trial.plan
        self._campaign = trial.arena(rulebook)
        self._who = trial.pair[0].id
        self._figures: dict[str, TrialFigure] = {}
        self._sheets: dict[Sheet, None] = {}
        self._asked: Counter[str] = Counter()
        self._blows: list[Blow] = []

    def prepare(self) -> Campaign:
        """Start the fight, spend the turns of aiming, and begin the turn of the attack."""
        for moment in ("fight_start", "side_round", "round_start"):
            self._run(*(Moment(task="moment", character=each.id, moment=moment) for each in self._trial.pair))
        for _ in range(self._plan.turns_aimed):
            self._begin_turn()
            strike = self._trial.strike(self._campaign)
            aims = [each for each in strike.attacker.rules.maneuvers.values() if each.action == "aim"]
            if aim := next((each for each in aims if not strike.maneuver_refusal(each)), None):
                self._take(strike.declaration.but(maneuver=aim.id))
            self._run(Milestone(task="end_turn"))
        self._begin_turn()
        for option in turns.free_options(sheet_in(self._campaign, self._who)):
            if option.id in dict(self._plan.options):
                self._run(UseOption(task="option", character=self._who, option=option.id))
        return self._campaign

    def play(self) -> tuple[Figures, list[str]]:
        """Each step, and the formulas that failed."""
        start = self._campaign
        strike = self._trial.strike(self.prepare())
        self._sheets[strike.attacker] = None
        if reason := "Out of the fight" if strike.attacker.out else strike.refusal():
            self._figures["refused"] = TrialFigure("Cannot attack", reason)
        else:
            self._take(strike.declaration)
            if (further := self._campaign.character(self._who).state.stance.attacks - 1) > 0:
                self._figures["further"] = TrialFigure("Further attacks", str(further))
            self._run(Milestone(task="end_turn"))
        for character in self._trial.pair:
            self._figures.update(_changes(sheet_in(start, character.id), sheet_in(self._campaign, character.id)))
        self._figures.update(_announcements(self._campaign))
        return self._figures, list({problem: None for sheet in self._sheets for problem in sheet.problems})

    def _begin_turn(self) -> None:
        if not sheet_in(self._campaign, self._who).out:
            self._campaign = with_combatant(self._campaign, self._who, acted=False)
            self._run(Milestone(task="next_turn"))

    def _take(self, card: Declaration) -> None:
        self._run(TakeTurn(task="maneuver", character=self._who, declaration=card))

    def _run(self, *tasks: Task) -> None:
        self._campaign = engine.run(self._campaign, tasks, lambda _, prompt: self._answer(prompt), self._note_blows)

    def _note_blows(self, draft: Draft) -> None:
        self._sheets.update(dict.fromkeys(draft.sheet(each.id) for each in self._trial.pair))
        for blow in draft.blows:
            if blow not in self._blows:
                self._blows.append(blow)
                self._figures.update((f"{each.name} {len(self._blows)}", each) for each in self._blow(blow))

    def _blow(self, blow: Blow) -> Iterator[TrialFigure]:
        victim = blow.victim
        whose = "" if victim.character.id != self._who else " to the attacker"
        if blow.hit_location.kind != "torso" or self._plan.location:
            yield TrialFigure(f"Location{whose}", blow.hit_location.name)
        yield TrialFigure.of(f"Damage{whose}", blow.basic, f"{blow.basic} {blow.arriving_type}")
        yield TrialFigure.of(f"DR{whose}", blow.dr)
        yield TrialFigure.of(f"Injury{whose}", blow.injury, f"{blow.injury} {victim.rules.name_of(blow.pool)}")
        marks = [word for word in ("major", "crippled") if blow.aftermath.facts[f"hit.{word}"]]
        if marks:
            yield TrialFigure(f"Wound{whose}", ", ".join(marks))
        if (yards := victim.work("knockback.yards", blow.aftermath)).value:
            yield TrialFigure.of(f"Knockback{whose}", yards, f"{yards} yd")

    def _answer(self, prompt: Prompt) -> Answer:
        self._asked[prompt.key] += 1
        if self._asked.total() > _MOST_PROMPTS:
            raise DeskError(f"This one attack calls for more than {_MOST_PROMPTS} rolls.")
        step = prompt.key.partition(":")[0]
        key = f"{step if step == 'defend' else prompt.key} {self._asked[prompt.key]}"
        if prompt.kind == "grid":
            return Answer(rows=tuple(map(self._answer, prompt.rows)))
        if step in ("declare", "defend"):
            return self._defend(prompt, key)
        if prompt.kind == "success":
            name = (
                "Attack roll"
                if step == "attack"
                else f"{prompt.title} ({self._campaign.character(prompt.character).name})"
            )
            total = self._plan.attack_roll if step == "attack" else self._plan.other_rolls
            return self._roll(key, name, prompt.target(), Answer(total=total))
        if step == AFTER_ROLL:
            return self._after_roll(prompt, key)
        if prompt.kind != "dice":
            return Answer()
        name = "Damage roll" if step == "damage" else prompt.title
        faces = self._plan.damage_roll if step == "damage" else self._plan.other_rolls
        total = prompt.dice.total(clamped_faces(prompt.dice, faces))
        self._figures[key] = TrialFigure(name, f"{total} on {prompt.dice}")
        return Answer(total=total)

    def _after_roll(self, prompt: Prompt, key: str) -> Answer:
        taken = next((each for each in prompt.choices if each.key in dict(self._plan.options)), prompt.choices[0])
        self._figures[key] = TrialFigure(f"Choice of {self._campaign.character(prompt.character).name}", taken.label)
        return Answer(choice=taken.key)

    def _defend(self, prompt: Prompt, key: str) -> Answer:
        chosen = next((each for each in prompt.choices if each.key == self._plan.defense), None)
        # A second defense must be another one, so only the first is the plan's.
        if chosen is None or not prompt.key.endswith(":0"):
            chosen = next((each for each in prompt.choices if each.key == prompt.likely), None)
        if "defend 1" in self._figures:
            key = prompt.key
        if chosen and (chosen.refusal or chosen.key == NO_DEFENSE):
            self._figures[f"{key} name"] = TrialFigure("Defense", chosen.refusal or chosen.label)
            return Answer(choice=NO_DEFENSE)
        options = tuple(each.key for each in prompt.options if each.key in dict(self._plan.options))
        answer = Answer(choice=chosen.key if chosen else "", options=options)
        if prompt.kind != "success":
            self._figures[key] = TrialFigure("Declared beforehand", chosen.label if chosen else "")
            return answer
        self._figures[f"{key} name"] = TrialFigure("Defense", chosen.label if chosen else prompt.title)
        target = prompt.target(answer.choice, options)
        return self._roll(key, "Defense roll", target, answer.but(total=self._plan.defense_roll))

    def _roll(self, key: str, name: str, target: Worked | None, answer: Answer) -> Answer:
        if target and answer.total:
            self._figures[key] = TrialFigure.of(name, target)
            self._figures[f"{key} result"] = TrialFigure(
                f"    rolls {answer.total}", judge(target.whole, answer.total).text
            )
        return answer


def clamped_faces(dice: Dice, faces: int) -> int:
    return max(dice.count, min(faces, dice.count * dice.sides))


def _changes(start: Sheet, end: Sheet) -> Iterator[tuple[str, TrialFigure]]:
    """A figure for each way in which the attack changed the character."""
    rules, found = end.rules, {}
    for pool in rules.pools.values():
        if end.current(pool.id) != start.current(pool.id):
            found[pool.name] = f"{end.current(pool.id)} of {end.stat(pool.id)}"
    for name, count in end.state.counters.items():
        found[rules.name_of(name)] = number_text(count)
    if end.state.posture != start.state.posture:
        found["posture"] = posture_name(end, end.state.posture)
    found["conditions"] = ", ".join(
        condition_name(end, each) for each in end.state.conditions if each.kind in rules.conditions
    )
    found["badges"] = ", ".join(end.badges)
    found["bleeding"] = "yes" if any(wound.bleeding for wound in end.state.wounds) else ""
    found["unready"] = ", ".join({each.name: None for each in end.attacks if each.owner.id in end.state.unready})
    found["gear"] = ", ".join(_gear_changes(start, end))
    if points := end.character.total_points - start.character.total_points:
        found["character points"] = signed(points)
    for what, text in found.items():
        if text:
            yield f"{end.character.id} {what}", TrialFigure(f"{end.character.name}: {what}", text)


def _gear_changes(start: Sheet, end: Sheet) -> Iterator[str]:
    yield from (f"{lost_dr_text(end, each)} loses {each.points} DR" for each in end.state.lost_dr)
    for before, item in zip(walk(start.build.carried), walk(end.build.carried), strict=False):
        if damage := end.state.gear_damage.get(item.id):
            yield f"{item.name} takes {damage}"
        if (item.equipped, item.quantity) != (before.equipped, before.quantity):
            yield f"{item.name} is lost"


def _announcements(campaign: Campaign) -> Iterator[tuple[str, TrialFigure]]:
    """The lines of the log that house rules wrote in their own words."""
    effects = [effect for rule in campaign.rulebook.rules for effect in rule.effects]
    actions = [action for effect in effects for action in actions_of(effect)]
    parts = [re.split(r"\{[^{}]*\}", action.text) for action in actions if action.do == "say"]
    for entry in campaign.log:
        if any("".join(words).strip() and all(each in entry.text for each in words) for words in parts):
            yield f"said {entry.text}", TrialFigure(entry.text, "told")
