"""The figures of one casting: its cost, time, strength and roll. Nothing here changes the campaign."""

import math
import re
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from gurps_desk.core.errors import DeskError
from gurps_desk.core.formula import Value
from gurps_desk.core.numbers import Number
from gurps_desk.core.text import normalize
from gurps_desk.core.units import DAY, parse_duration
from gurps_desk.core.working import Worked
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.fight import Countdown
from gurps_desk.model.magic import Casting, MagicEffect
from gurps_desk.model.rows import Spell
from gurps_desk.model.tree import find
from gurps_desk.play.base.lookups import sheet_in
from gurps_desk.play.state.magic.running_spells import spells_on
from gurps_desk.play.state.magic.spell_effects import effects_of
from gurps_desk.play.state.roll_targets import roll_target, skill_basis
from gurps_desk.rules.derived.attacks import Attack
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.evaluation.scope import Situation

_LONGEST_CHARGE = 3
"""Seconds for which a missile may be built up (B240)."""


def spell_situation(campaign: Campaign, sheet: Sheet, spell: Spell) -> Situation:
    running = spells_on(campaign, sheet.character.id)
    facts: dict[str, Value] = {
        "spell.name": normalize(spell.name),
        "spell.level": (sheet.skills.level(spell) or Worked()).value,
        "spell.kind": normalize(spell.spell_class),
        "spell.college": normalize(next(iter(spell.colleges), "")),
        "spell.running": len(running),
        "spell.concentrating": sum(_needs_concentration(sheet, each) for each in running),
        "spell.mana": campaign.mana,
    }
    return Situation(facts)


def plain_casting(campaign: Campaign, sheet: Sheet, spell: Spell) -> Casting:
    """A casting with nothing chosen yet, paid from the pool that the rules name."""
    casting = Casting(spell=spell.id)
    if not sheet.rules.adjustments.get("spell.paid_from"):
        return casting
    pool = normalize(str(sheet.value("spell.paid_from", spell_situation(campaign, sheet, spell))))
    return casting.but(pool=pool) if pool in sheet.rules.pools else casting


def _needs_concentration(sheet: Sheet, running: Countdown) -> bool:
    spell = find(sheet.build.spells, running.casting.spell) if running.casting else None
    return bool(spell and sheet.flag("spell.needs_concentration", Situation({"spell.name": normalize(spell.name)})))


@dataclass(frozen=True, eq=False)
class CastingFigures:
    campaign: Campaign
    sheet: Sheet
    spell: Spell
    casting: Casting

    @property
    def is_area(self) -> bool:
        return "area" in normalize(self.spell.spell_class)

    @property
    def lacks_subject(self) -> bool:
        """Whether the spell has effects to apply, and nobody to apply them to."""
        return bool(self.effects) and not (self.casting.subjects or self.is_area)

    @cached_property
    def attack(self) -> Attack | None:
        """The attack that the casting readies: a missile, or one whose damage goes by the point."""
        own = (each for each in self.sheet.attacks if each.owner.id == self.spell.id)
        return next((each for each in own if each.energy_for_dice or each.is_missile_spell), None)

    @cached_property
    def effects(self) -> tuple[MagicEffect, ...]:
        if self.casting.heals:
            return (MagicEffect(do="restore", name="hp", amount=str(self.casting.heals)),)
        return tuple(each for each in effects_of(self.sheet.rules, self.spell) if each.do != "store")

    @cached_property
    def situation(self) -> Situation:
        """The casting's situation. Its foe is the subject, unless the spell is thrown or covers an area."""
        casting, today = self.casting, self.campaign.clock // DAY
        earlier = (each for each in self.sheet.state.castings if each.at // DAY == today)
        facts: dict[str, Value] = {
            "spell.cost": casting.energy,
            "spell.pool": casting.pool,
            "spell.distance": casting.distance,
            "spell.radius": casting.radius,
            "spell.on_self": casting.subject == self.sheet.character.id,
            "spell.repeats": sum((each.spell, each.subject) == (casting.spell, casting.subject) for each in earlier),
        }
        direct = self.campaign.find(casting.subject) and not (self.is_area or self.attack)
        subject = sheet_in(self.campaign, casting.subject) if direct else None
        return spell_situation(self.campaign, self.sheet, self.spell).given(facts).against(subject)

    @property
    def subjects_situation(self) -> Situation:
        """The situation as a resisting subject's rules see it, with the caster as the foe."""
        tags = ", ".join(filter(None, ("magic", str(self.situation.facts["spell.college"]))))
        return self.situation.given({"attack.tags": tags}).against(self.sheet)

    @cached_property
    def discount(self) -> int:
        return self.sheet.work("spell.discount", self.situation).whole

    @cached_property
    def scale(self) -> int:
        return max(1, self.sheet.work("spell.scale", self.situation).whole)

    @cached_property
    def talent(self) -> int:
        return self.sheet.work("spell.talent").whole

    @property
    def step(self) -> int:
        """The energy for each level of the spell. 0 if it has no levels."""
        return next(
            (each.energy for each in self.effects if each.energy), self.attack.energy_for_dice if self.attack else 0
        )

    @property
    def power(self) -> int:
        """The energy that goes into the effect: what is paid and what skill saves, for a subject of usual size."""
        return (self.casting.energy + self.discount) // self.scale

    @property
    def level(self) -> int:
        return max(1, self.power // self.step) if self.step else 1

    @property
    def most_levels(self) -> int:
        """The spell's highest level, or 0 for no limit. Talent may raise the listed limit (B237)."""
        if self.attack and self.attack.is_missile_spell:
            return _LONGEST_CHARGE * max(1, self.talent)
        if self.attack and (listed := re.match(r"\d+ ?(?:-|to) ?(\d{1,4})\b", normalize(self.spell.casting_cost))):
            return max(int(listed[1]) // self.step, self.talent)
        return next((max(each.most, self.talent) for each in self.effects if each.energy and each.most), 0)

    def times(self, effect: MagicEffect) -> int:
        """How many times over the energy buys this effect."""
        bought = max(1, self.power // effect.energy) if effect.energy else 1
        return min(bought, max(effect.most, self.talent)) if effect.most else bought

    def energy_for(self, level: int) -> int:
        listed = self.step * level if self.step else _listed_cost(self.spell.casting_cost)
        least = re.search(r"\bmin(?:imum)?\.? (\d{1,4})\b(?! ?(?:y|hex))", normalize(self.spell.casting_cost))
        return max(0, max(math.ceil(listed * self.scale), int(least[1]) if least else 0) - self.discount)

    @property
    def usual_upkeep(self) -> int | None:
        listed, paid = normalize(self.spell.maintenance_cost).rstrip("#*"), self.casting.energy
        # Where skill covers the whole cost, what is paid no longer tells what the cost was.
        whole = paid + self.discount if paid or self.step else _listed_cost(self.spell.casting_cost) * self.scale
        if listed in ("same", "half"):
            upkeep = whole * (1 if listed == "same" else Fraction(1, 2))
        elif listed[:1].isdigit():
            upkeep = _listed_cost(listed) * self.scale * (self.level if re.search(r"/\D|per ", listed) else 1)
        else:
            return None
        return max(0, math.ceil(upkeep) - self.discount)

    @property
    def usual_time(self) -> Worked:
        start = Worked.of(listed_seconds(self.spell.casting_time) or 1, "listed")
        if re.search(r"(/|=|per )(energy|cost|point)", normalize(self.spell.casting_time)):
            start = start.times(max(1, self.casting.energy + self.discount), "for each point of energy")
        if self.attack and self.attack.is_missile_spell:
            start = Worked.of(min(_LONGEST_CHARGE, math.ceil(Fraction(self.level, max(1, self.talent)))), "building it")
        return self.sheet.work("spell.seconds", self.situation, start)

    @property
    def target(self) -> Worked:
        start = roll_target(self.sheet, skill_basis(self.sheet, self.spell)).plus(self.casting.modifier, "modifier")
        return self.sheet.work("spell.skill", self.situation, start).floored()

    @property
    def refusal(self) -> str:
        return self.sheet.refusal("spell.allowed", self.situation)


def listed_seconds(text: str) -> int:
    """Parse a time such as `10 sec`, `1-3 sec` or `1 min#`. 0 for `Instant`, `Permanent`, `Varies` or `2d days`."""
    if found := re.match(r"(\d+)(?!d )(?: ?(?:-|to) ?\d+)? ?([a-z]+)", normalize(text)):
        with suppress(DeskError):
            return parse_duration(f"{found[1]} {found[2]}")
    return 0


def _listed_cost(text: str) -> Number:
    """The number that a cost entry starts with. For an area spell it may be a fraction below 1, such as `1/2`."""
    found = re.match(r"(\d{1,6})(?:/([1-9]\d{0,2})(?! ?\w))?", normalize(text))
    if found and found[1] == "1" and found[2]:
        return Fraction(1, int(found[2]))
    return int(found[1]) if found else 0
