"""One hit, from rolled damage through DR and wounding to injury and crippling. Nothing here changes the campaign."""

from collections.abc import Mapping
from fractions import Fraction
from typing import cast

from gurps_desk.core.formula import Value
from gurps_desk.core.memo import cached_property
from gurps_desk.core.numbers import Number, simplify
from gurps_desk.core.record import record
from gurps_desk.core.text import normalize
from gurps_desk.core.working import Secret, Worked
from gurps_desk.model.state import LostDR
from gurps_desk.play.base import armor
from gurps_desk.rules.damage_phrases import harm_words, tags_in
from gurps_desk.rules.derived.hit_locations import TOUCH, Cover, HitLocation, total_dr
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.evaluation.dependencies import final_slot_facts
from gurps_desk.rules.evaluation.scope import RuleScope, Situation
from gurps_desk.rules.evaluation.sheet_cache import remembered


def location_facts(place: HitLocation, damage_type: str = "") -> Mapping[str, Value]:
    return _location_facts(cast(Sheet, place.sheet), place.name, damage_type)


@remembered
def _location_facts(sheet: Sheet, name: str, damage_type: str) -> dict[str, Value]:
    place = next(each for each in sheet.hit_locations if each.name == name)
    return {
        "location": place.wounded_as,
        "location.name": normalize(place.name),
        "location.side": place.side,
        "location.to_hit": place.location.to_hit,
        "location.armored": place.worn,
        "location.pd": (place.pd_against(damage_type) if damage_type else place.pd).value,
    }


def damage_facts(sheet: Sheet, damage_type: str) -> dict[str, Value]:
    return {"damage.type": damage_type, "damage.name": _damage_name(sheet, damage_type)}


@remembered
def _damage_name(sheet: Sheet, damage_type: str) -> str:
    return sheet.rules.choices("damage_types").get(damage_type, "special")


@record
class Blow:
    """One hit on one victim. Each figure is worked out from the one before."""

    victim: Sheet
    situation: Situation
    hit_location: HitLocation
    damage_type: str
    rolled: Worked
    armor_divisor: Number = 1
    ignores_dr: bool = False
    """Whether the hit bypasses every layer. The tag `ignores dr` differs: it is a divisor that Hardened can reduce."""

    @cached_property
    def tags(self) -> tuple[str, ...]:
        return tags_in(str(self.situation.facts.get("attack.tags", "")))

    @cached_property
    def qualities(self) -> tuple[str, ...]:
        """The qualities, such as silver, that the GM has confirmed for the weapon or this hit."""
        facts, foe = self.situation.facts, self.situation.foe
        said = foe.character.state.weapon_qualities.get(str(facts.get("weapon.name", "")), {}) if foe else {}
        return tags_in(",".join((str(facts.get("hit.qualities", "")), *(word for word, so in said.items() if so))))

    @cached_property
    def harm(self) -> frozenset[str]:
        """Every kind of harm that the hit counts as, from its damage type, tags and qualities."""
        return harm_words(self.victim.rules).of_hit(self.damage_type, self.tags, ", ".join(self.qualities))

    @cached_property
    def _incoming_situation(self) -> Situation:
        return self.situation.given(
            {**damage_facts(self.victim, self.damage_type), "hit.qualities": ", ".join(self.qualities)}
        )

    @cached_property
    def large_area(self) -> bool:
        return bool(self.tags) and self.victim.flag("damage.large_area", self._incoming_situation)

    @cached_property
    def place(self) -> HitLocation:
        """The location that is wounded. For large-area injury, this is the torso."""
        return self._trunk if self.large_area else self.hit_location

    @property
    def _trunk(self) -> HitLocation:
        return next(each for each in self.victim.hit_locations if each.name == each.trunk)

    def _covers_at(self, place: HitLocation) -> list[Cover]:
        if self.ignores_dr or "follow-up" in self.tags:
            return []
        return place.covers(
            self.harm, str(self.situation.facts.get("attack.facing", "front")), self._incoming_situation
        )

    @cached_property
    def _covers(self) -> list[Cover]:
        return self._covers_at(self.place)

    @cached_property
    def _divisor(self) -> armor.Divisor:
        if self.ignores_dr or "follow-up" in self.tags or "ignores dr" in self.tags:
            return armor.Divisor(None, self.victim.rules, by_touch=bool(self.harm & TOUCH))
        plain = self.armor_divisor <= 0 or self.situation.facts.get("hit.distance")
        return armor.Divisor(1 if plain else self.armor_divisor, self.victim.rules)

    @cached_property
    def _exposed(self) -> list[tuple[HitLocation, list[Cover]]]:
        places = self.victim.hit_locations if self.large_area else ()
        return [
            (place, self._covers_at(place))
            for place in places
            if self.victim.flag("location.exposed", self._incoming_situation.given(location_facts(place)))
        ]

    @cached_property
    def _shares_divisor(self) -> bool:
        return self._divisor.is_shared_by([*self._covers, *(c for _, covers in self._exposed for c in covers)])

    def _dr_of(self, covers: list[Cover]) -> Worked:
        """The covers' total DR. It is left for the rules to divide, unless the layers have different divisors."""
        return total_dr(covers) if self._shares_divisor else armor.divided(covers, self._divisor)

    @cached_property
    def _armor_situation(self) -> Situation:
        rigid = None if self._divisor.value is None else armor.rigid_dr(self._covers)
        divisor = (self._shares_divisor and self._divisor.value) or 1
        facts: dict[str, Value] = {
            # Without this, a formula would treat a hit with no defense roll as if the defense were a dodge.
            "defense": self.situation.facts.get("defense", ""),
            "hit.armor_divisor": divisor,
            "hit.armor": self._armor.value if divisor == 1 else simplify(Fraction(self._armor.value) / divisor),
            "hit.unlayered_dr": self._unlayered.value,
            "hit.flexible": rigid is not None,
            "hit.rigid_dr": self._dr_of(rigid).whole if rigid else 0,
        }
        # Starting values, so that a rule on basic damage can read DR, and the reverse.
        starts = {"damage.basic": self.rolled.value, "damage.dr": self._armor.value}
        return self._incoming_situation.given({**location_facts(self.place, self.damage_type), **facts, **starts})

    def dice_stopped(self, dealt: int) -> Worked:
        """How many of the damage dice are not rolled."""
        if not self.victim.rules.adjustments.get("damage.dice_stopped"):
            return Worked()
        return self.victim.work("damage.dice_stopped", self._armor_situation.given({"hit.dice": dealt}))

    @cached_property
    def basic(self) -> Worked:
        facts = self.situation.facts
        if facts.get("hit.dice_stopped") and not facts.get("hit.dice"):
            return self.rolled
        return self.victim.work("damage.basic", self._armor_situation, self.rolled)

    @cached_property
    def arriving_type(self) -> str:
        """The damage type used for wounding, which rules may change. DR still applies against the original type."""
        if not self.victim.rules.adjustments.get("damage.arrives_as"):
            return self.damage_type
        changed = str(self.victim.value("damage.arrives_as", self._with_basic))
        return changed if changed in self.victim.rules.choices("damage_types") else self.damage_type

    @property
    def _with_basic(self) -> Situation:
        return self._armor_situation.given(
            {"hit.basic": self.basic.value, **final_slot_facts({"damage.basic": self.basic.value})}
        )

    @cached_property
    def _basic_damage_situation(self) -> Situation:
        return self._with_basic.given(damage_facts(self.victim, self.arriving_type))

    @cached_property
    def _armor(self) -> Worked:
        """The DR before the rules change it."""
        exposed = [(place, self._dr_of(covers)) for place, covers in self._exposed]
        return armor.large_area_dr(self._dr_of(self._covers), exposed)

    @property
    def _unlayered(self) -> Worked:
        if len(self._covers) < 2 and not self._exposed:
            return self._armor
        exposed = [(place, self._dr_of(armor.unlayered(covers))) for place, covers in self._exposed]
        return armor.large_area_dr(self._dr_of(armor.unlayered(self._covers)), exposed)

    @cached_property
    def dr(self) -> Worked:
        if self._divisor.value is None and not self._dr_of(self._covers).value:
            return Worked()
        return self.victim.work("damage.dr", self._basic_damage_situation, self._armor).at_least(0)

    @cached_property
    def dr_lost(self) -> list[LostDR]:
        if self.immune:
            return []
        corrosion = self.victim.work("damage.corrosion", self._penetrating_situation).whole
        return armor.dr_destroyed(self._covers, self._divisor, self.basic.whole, corrosion)

    @cached_property
    def scratches(self) -> bool:
        """Whether the hit reaches at least the skin, which is enough to deliver a poison."""
        skin = sum(self._divisor.share(each) for each in self._covers if each.layer and each.layer.skin)
        return not self.immune and self.basic.value > max(0, self.dr.value - skin)

    @cached_property
    def immune(self) -> bool:
        return self.victim.flag("immune", self._armor_situation)

    @cached_property
    def penetrating(self) -> Worked:
        if self.immune:
            return self.basic.becomes(0, self._immunity_label)
        label = "large-area DR" if self.large_area else "DR"
        if self.arriving_type != self.damage_type:
            dealt, now = (each.facts["damage.name"] for each in (self._armor_situation, self._basic_damage_situation))
            label += f" ({dealt} arrives as {now})"
        if not self.dr.value and self.armor_divisor > 1 and self._armor.value:
            return self.basic.noting(f"{label} after the armor divisor", self.dr.inline()).at_least(0, "stopped")
        return self.basic.plus(-self.dr.value, label, note=self.dr.inline()).at_least(0, "stopped")

    @property
    def resist_bonus(self) -> Number:
        return self.victim.work("resist.bonus", self._armor_situation).value

    @property
    def _immunity_label(self) -> str:
        """The label or name of the rule that makes the victim immune."""
        rules = self.victim.rules
        for effect, rule in reversed(rules.adjustments["immune"]):
            scope = RuleScope(self.victim, rule, self._armor_situation, part=rules.slots["immune"])
            if scope.evaluate(effect.when) and scope.evaluate(effect.formula):
                label = scope.words(effect.label) or rule.name
                return Secret(label) if any(rule is each for each in rules.secret_rules) else label
        return "immune"

    @cached_property
    def _penetrating_situation(self) -> Situation:
        return self._basic_damage_situation.given(
            {"hit.penetrating": self.penetrating.value, **final_slot_facts({"damage.dr": self.dr.value})}
        )

    @cached_property
    def _wounding_situation(self) -> Situation:
        return self._penetrating_situation.given(
            {"hit.blow": self.uncapped_injury.value, **final_slot_facts({"damage.blow": self.uncapped_injury.value})}
        )

    @cached_property
    def uncapped_injury(self) -> Worked:
        worked = self.penetrating
        if self.immune:
            return worked
        if worked.value:
            multiplier = self.victim.work("damage.multiplier", self._penetrating_situation)
            term = next(term for term in reversed(multiplier.terms) if term.step != "lost")
            worked = worked.times(multiplier.value, term.label, term.source)
        worked = self.victim.work("damage.blow", self._penetrating_situation, worked)
        if added := self.added:
            worked = worked.plus(
                added.uncapped_injury.value, added.rolled.terms[-1].label, note=added.uncapped_injury.inline()
            )
        return worked

    @cached_property
    def added(self) -> "Blow | None":
        """Harm of another kind that joins this wound, as a flaming weapon's fire does. It has its own multipliers."""
        if self.ignores_dr or not self.penetrating.value:
            return None
        amount = self.victim.work("damage.added", self._penetrating_situation)
        harm = (
            tags_in(str(self.victim.value("damage.added_harm", self._penetrating_situation)))
            if amount.value > 0
            else ()
        )
        if not harm:
            return None
        situation = Situation({"attack.tags": ", ".join(harm[1:])}, self.situation.foe)
        return Blow(self.victim, situation, self._trunk, harm[0], amount, ignores_dr=True)

    @cached_property
    def injury(self) -> Worked:
        if self.immune:
            return self.uncapped_injury
        return self.victim.work("damage.injury", self._wounding_situation, self.uncapped_injury).floored()

    @property
    def pool(self) -> str:
        return str(self.victim.value("damage.pool", self._penetrating_situation))

    @cached_property
    def crippling(self) -> bool:
        return (
            self.pool == "hp"
            and 0 < self.victim.work("injury.cripples_at", self._penetrating_situation).value <= self.injury.value
        )

    @property
    def injury_notes(self) -> list[str]:
        facts = self.aftermath.facts
        return [word for word, fact in (("crippling", "hit.crippled"), ("major wound", "hit.major")) if facts[fact]]

    @property
    def knockback(self) -> Worked:
        """The knockback, in yards."""
        return Worked() if self.immune else self.victim.work("knockback.yards", self.aftermath)

    @cached_property
    def aftermath(self) -> Situation:
        injury = self.injury.value if self.pool == "hp" else 0
        situation = self._wounding_situation.given(
            {
                "hit.injury": injury,
                "hit.crippled": self.crippling,
                **final_slot_facts({"damage.injury": self.injury.value}),
            }
        )
        return situation.given({"hit.major": injury > 0 and self.victim.flag("injury.major", situation)})
