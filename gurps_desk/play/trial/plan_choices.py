"""What the GM may choose for a trial attack."""

from typing import NamedTuple

from gurps_desk.model.declaration import RANDOM_LOCATION
from gurps_desk.model.effect import AFTER_ROLL, Option
from gurps_desk.play.base.lookups import sheet_in
from gurps_desk.play.commands import turns
from gurps_desk.play.state.attacks.defense_choices import NO_DEFENSE, Defender
from gurps_desk.play.state.attacks.techniques import TECHNIQUES
from gurps_desk.play.trial.plan import Trial, states
from gurps_desk.play.trial.rehearsal import clamped_faces
from gurps_desk.rules.derived.hands import usable_attacks

MOST_TURNS_AIMED = 10
_UNARMED = ("shove", "slam", "grapple")


class PlanChoice(NamedTuple):
    value: str
    names: dict[str, str]


class Amount(NamedTuple):
    value: int
    least: int
    most: int


def choices(trial: Trial) -> dict[str, PlanChoice | Amount]:
    """For each field of the plan, what is on offer and what is in effect."""
    plan, arena = trial.plan, trial.arena(trial.after)
    strike, target = trial.strike(arena), sheet_in(arena, trial.pair[1].id)
    sheet, card, dice = strike.attacker, strike.declaration, strike.damage(strike.situation)
    cast = {each.id: each.name for each in trial.cast}
    weapons = {each.weapon.id: each.title for each in usable_attacks(sheet)} | {
        key: TECHNIQUES[key].name for key in _UNARMED
    }
    maneuvers = {key: each.name for key, each in sheet.rules.maneuvers.items() if each.action == "attack"}
    places = {"": "Not aimed", RANDOM_LOCATION: "Random"} | {place.name: place.name for place in target.hit_locations}
    defenses = {key: each.label for key, each in Defender(target, strike.situation, sheet).defenses.items()}
    return {
        "attacker": PlanChoice(plan.attacker, cast),
        "weapon": PlanChoice(card.weapon or card.technique, weapons),
        "target": PlanChoice(plan.target, cast),
        "skill": Amount(trial.own_skill if plan.skill is None else plan.skill, 0, 99),
        "attack_roll": Amount(plan.attack_roll, 3, 18),
        "defense_roll": Amount(plan.defense_roll, 3, 18),
        "damage_roll": Amount(clamped_faces(dice, plan.damage_roll), dice.count, dice.count * dice.sides),
        "maneuver": PlanChoice(card.maneuver, maneuvers),
        "location": PlanChoice(plan.location, places),
        "defense": PlanChoice(plan.defense, {"": "The best", **defenses, NO_DEFENSE: "None"}),
        "distance": Amount(int(strike.distance), 0, 99_999),
        "turns_aimed": Amount(plan.turns_aimed, 0, MOST_TURNS_AIMED),
        "facing": PlanChoice(plan.facing, {"front": "The front", "side": "The side", "behind": "Behind"}),
        "attacker_state": PlanChoice(plan.attacker_state, states(sheet)),
        "target_state": PlanChoice(plan.target_state, states(target)),
        "other_rolls": Amount(plan.other_rolls, 1, 18),
    }


def options(trial: Trial) -> dict[str, tuple[Option, int]]:
    """The options that either side could take in this attack under either set of rules, each with its highest level."""
    found: dict[str, tuple[Option, int]] = {}
    for rulebook in trial.rulebooks:
        strike = trial.strike(trial.arena(rulebook))
        defending = Defender(sheet_in(strike.campaign, trial.pair[1].id), strike.situation, strike.attacker)
        found |= strike.options
        found |= {each.id: (each, 1) for each in (*defending.options, *turns.free_options(strike.attacker))}
        every = (*strike.attacker.rules.options.values(), *defending.sheet.rules.options.values())
        found |= {each.id: (each, 1) for each in every if each.moment == AFTER_ROLL}
    return found
