"""Looking for an attack in which a rule makes a difference, so that the GM need not set one up."""

from collections.abc import Iterator
from typing import Any

from gurps_desk.core.pausable import Pausable
from gurps_desk.model.declaration import RANDOM_LOCATION
from gurps_desk.model.effect import Adjustment, BodyPlan, Check, ConditionKind, Maneuver, Named, Option, Stat, Table
from gurps_desk.model.rule import Rule
from gurps_desk.play.trial.plan import AttackPlan, Trial, states
from gurps_desk.play.trial.plan_choices import options
from gurps_desk.play.trial.rehearsal import Rehearsal, compare_rehearsals
from gurps_desk.play.trial.sample_fighters import FOE, GUARD, HERO
from gurps_desk.rules.derived.sheet import sheet_of

_LOWEST_PLAIN_HIT = 5
_MOMENTS_OUTSIDE_ATTACKS = (
    "fight_end",
    "expired",
    "bleeding",
    "spell_cast",
    "spell_kept_up",
    "day",
    "day_of_rest",
    "session_start",
    "called",
)
_USUAL_VARIANTS: tuple[dict[str, Any], ...] = (
    {},
    {"weapon": "maul", "damage_roll": 17},
    {"weapon": "javelin"},
    {"weapon": "bow"},
    {"weapon": "bow", "turns_aimed": 3},
    {"attack_roll": 12, "defense_roll": 10},
    {"target": GUARD.id, "defense_roll": 14},
    {"target": GUARD.id, "defense": "block:shield"},
    {"defense": "parry:sword"},
    {"defense": "parry:sword", "defense_roll": 8},
    {"defense_roll": 8},
    {"weapon": "pistol", "distance": 20, "skill": 18},
    {"weapon": "bow", "turns_aimed": 5},
    {"turns_aimed": 3},
    {"damage_roll": 2},
    {"damage_roll": 12, "other_rolls": 16},
    *({"attack_roll": roll} for roll in (4, 13, 18)),
    *({"defense_roll": roll} for roll in (4, 18)),
    *({"weapon": weapon} for weapon in ("punch", "shove", "slam", "grapple")),
    *({"location": place, "skill": 18} for place in ("Skull", "Face", "Right Arm", "Right Leg", RANDOM_LOCATION)),
    {"weapon": "bow", "location": "Vitals", "skill": 18},
    {"weapon": "javelin", "damage_roll": 12},
    *({"weapon": "bow", "location": RANDOM_LOCATION, "other_rolls": roll} for roll in (5, 10)),
    {"distance": 0},
    *({"facing": facing} for facing in ("side", "behind")),
)


def affects_attacks(rule: Rule) -> bool:
    """Whether the rule can change an attack, and not only other rolls and checks."""
    own = {effect.id for effect in rule.effects if isinstance(effect, Check)}
    return bool(rule.replaces) or not all(_is_unrelated_to_attacks(effect, own) for effect in rule.effects)


def _is_unrelated_to_attacks(effect: Adjustment | Named, own: set[str]) -> bool:
    if isinstance(effect, Check):
        return effect.moment in (*_MOMENTS_OUTSIDE_ATTACKS, "follow_up")
    if isinstance(effect, Adjustment):
        return effect.slot.startswith(("roll.", "spell.")) or effect.slot.removesuffix(".target") in own
    return not isinstance(effect, Option | Maneuver | BodyPlan | Table)


def find_difference(trial: Trial) -> Pausable[AttackPlan | None]:
    """The first attack that the rule changes or fails in, trying the current plan and then many ordinary ones."""
    is_new = len(trial.before.rules) < len(trial.after.rules)
    if is_new and not trial.rule.effects and not trial.rule.replaces:
        return None
    own = {effect.id for effect in trial.rule.effects if isinstance(effect, Option)}
    # First with the rule's own options taken, if it has any, and then without.
    for wanted in (own, set()) if own else (own,):
        for plan in _plans(trial):
            yield
            candidate = trial.with_plan(plan)
            offered = options(candidate) if wanted else {}
            if wanted and wanted.isdisjoint(offered):
                continue
            for option_id in (wanted & offered.keys()) - dict(plan.options).keys():
                candidate = candidate.with_plan(candidate.plan.with_option(option_id, 1))
            if (yield from compare_rehearsals(candidate)).differs:
                return (yield from _plan_that_hits(candidate))
    return None


def _plans(trial: Trial) -> Iterator[AttackPlan]:
    yield trial.plan
    rules, effects = sheet_of(trial.cast[0], trial.after).rules, trial.rule.effects
    pairs = [AttackPlan(), AttackPlan(attacker=FOE.id, target=HERO.id)]
    hero, foe = (trial.binds(each) for each in trial.cast[:2])
    if not (hero or foe):
        bound = next((each.id for each in trial.cast if trial.binds(each)), HERO.id)
        pairs = [AttackPlan(attacker=bound), AttackPlan(target=bound)]
    elif hero and foe:
        pairs = pairs[:1]
    formulas = " ".join(f"{each.formula} {each.when}" for each in effects if isinstance(each, Adjustment))
    own = {each.id for each in effects if isinstance(each, Maneuver | ConditionKind | Stat)}
    maneuvers = [key for key, each in rules.maneuvers.items() if each.action == "attack"]
    every_state = [key for key in states(sheet_of(trial.cast[0], trial.after)) if key]
    named = [key for key in every_state if _rule_mentions(key, formulas, own)]
    worn_down = [key for key in every_state if key.startswith("pool:") and key not in named]
    variants = [
        *({"maneuver": key} for key in maneuvers if key in own),
        *_in_states(named),
        *_USUAL_VARIANTS,
        *({"maneuver": key} for key in maneuvers),
        *({"options": ((key, 1),)} for key in rules.options),
        *_in_states(worn_down),
    ]
    for variant in variants:
        yield from (pair._replace(**variant) for pair in pairs)


def _rule_mentions(state: str, formulas: str, own: set[str]) -> bool:
    kind, name, *_ = state.split(":")
    return name in own or (kind != "pool" and name in formulas)


def _in_states(keys: list[str]) -> Iterator[dict[str, Any]]:
    return ({whose: key} for key in keys for whose in ("attacker_state", "target_state"))


def _plan_that_hits(trial: Trial) -> Pausable[AttackPlan]:
    """The trial with an attack roll that hits under both rule sets, if the rule still makes a difference then."""
    skills = [trial.strike(Rehearsal(trial, book).prepare()).skill().whole for book in trial.rulebooks]
    if _LOWEST_PLAIN_HIT <= min(skills) < trial.plan.attack_roll:
        lower = trial.with_plan_changed(attack_roll=min(skills))
        return lower.plan if (yield from compare_rehearsals(lower)).differs else trial.plan
    return trial.plan
