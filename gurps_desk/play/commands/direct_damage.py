"""Damage that the GM deals with no attack before it: a fall, a trap, a blow settled at the table."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from gurps_desk.core.dice import parse_dice
from gurps_desk.core.errors import DeskError
from gurps_desk.core.numbers import Number, parse_number
from gurps_desk.core.text import normalize
from gurps_desk.model.campaign import Campaign, LogEntry
from gurps_desk.model.declaration import RANDOM_LOCATION
from gurps_desk.model.effect import Adjustment, Check, Option
from gurps_desk.model.task import TakeDamage
from gurps_desk.play import engine
from gurps_desk.play.base.blow import Blow, damage_facts, location_facts
from gurps_desk.play.base.lookups import sheet_in
from gurps_desk.play.procedures.injury import direct_blow
from gurps_desk.play.state.hit_location import find_location
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.evaluation.ruleset import RuleSet
from gurps_desk.rules.evaluation.scope import Situation


class DirectDamage(NamedTuple):
    amount: str
    damage_type: str = "cr"
    location: str = ""
    armor_divisor: Number = 1
    ignores_dr: bool = False
    options: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    distance: Number = 0
    side: str = "front"


def checked_amount(text: str) -> str:
    dice = parse_dice(text)
    if dice.highest <= 0:
        raise DeskError("Give the damage as a number above 0, or as dice such as 2d+1.")
    return str(dice)


def checked_divisor(divisor: Number) -> Number:
    if divisor <= 0:
        raise DeskError("An armor divisor is above 0, such as 2 or 0.5.")
    return divisor


def checked_distance(text: str) -> Number:
    if (yards := parse_number(re.sub(r" ?(?:yards?|yds?|m|meters?|metres?)\.?$", "", normalize(text)) or "0")) < 0:
        raise DeskError("The distance from an explosion is 0 yards or more.")
    return yards


def damage_task(sheet: Sheet, harm: DirectDamage) -> TakeDamage:
    places = [name for place in sheet.hit_locations for name in (place.kind, normalize(place.name))]
    if normalize(harm.location) not in ("", "torso", RANDOM_LOCATION, *places):
        raise DeskError(f"{sheet.character.name} has no {harm.location.lower()[:40]}.")
    if harm.distance and "explosion" not in harm.tags:
        raise DeskError("Only an explosion has a distance. Add “ex” after the type of damage.")
    figures = harm._asdict() | {"options": dict.fromkeys(harm.options, 1)}
    return TakeDamage.model_validate({"task": "damage", "character": sheet.character.id, **figures})


def fixed_blow(campaign: Campaign, victim: str, harm: DirectDamage) -> Blow:
    """The `Blow` for damage whose amount and location need no dice."""
    sheet = sheet_in(campaign, victim)
    return direct_blow(sheet, damage_task(sheet, harm))


def deal_damage(campaign: Campaign, victims: Sequence[str], harm: DirectDamage) -> Campaign:
    """Queue the damage for each victim. Dice and random locations are rolled separately for each."""
    return engine.queue(campaign, *(damage_task(sheet_in(campaign, who), harm) for who in victims))


def preview_injury(campaign: Campaign, victim: str, harm: DirectDamage) -> LogEntry | None:
    """The log entry that the injury would produce. None if it depends on dice."""
    after = deal_damage(campaign.but(agenda=(), log=()), [victim], harm)
    return next(iter(after.log), None)


def options_for(victim: Sheet, harm: DirectDamage) -> list[Option]:
    facts = {**damage_facts(victim, harm.damage_type), **location_facts(find_location(victim, harm.location))}
    options = options_after_a_hit(victim.rules)
    return [option for option in options if victim.scope(option, Situation(facts)).evaluate(option.when)]


def options_after_a_hit(rules: RuleSet) -> list[Option]:
    """The attack options that still matter once a blow has landed, such as stun damage."""
    formulas = [figure.formula for rule in rules.in_force for figure in rule.figures.values()]
    for effect in (effect for rule in rules.in_force for effect in rule.effects):
        if isinstance(effect, Adjustment) and not effect.slot.startswith(("attack.", "defense.")):
            formulas += effect.formula, effect.when
        elif isinstance(effect, Check) and effect.moment == "injured":
            formulas.append(effect.when)
    read = set(re.findall(r"\boption\.(\w+)", " ".join(formulas)))
    return [option for option in rules.options.values() if option.moment == "attack" and option.id in read]
