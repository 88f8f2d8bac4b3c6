"""One part of an attack meeting one victim: its situation, and the roll to resist it. Nothing here changes play."""

from dataclasses import dataclass, replace

from gurps_desk.core.formula import Value
from gurps_desk.core.working import Worked
from gurps_desk.model.payload import Payload
from gurps_desk.play.base.blow import Blow, damage_facts
from gurps_desk.play.base.prompt import Prompt
from gurps_desk.play.state.hit_location import find_location
from gurps_desk.play.state.roll_prompts import named_prompt
from gurps_desk.play.state.roll_targets import RollBasis, roll_target
from gurps_desk.rules.damage_phrases import tags_in
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.evaluation.scope import Situation

_INHERITED_FACTS = ("attack.facing", "attack.ranged", "attack.long_range", "distance", "hit.distance")
"""The facts that a secondary payload inherits from the attack. A critical hit, for example, is not inherited."""
AREA_TAGS = ("cone", "area", "explosion")


def is_internal_harm(tags: tuple[str, ...]) -> bool:
    """Whether the tags mean poison, disease or bleeding, which must get past armor once and then ignore it."""
    return any(each in tags for each in ("poison", "disease", "bleeding"))


def is_secretly_immune(victim: Sheet, situation: Situation) -> bool:
    """For a victim who is immune: whether the immunity comes only from GM-only rows."""
    return not (victim.without_secrets or victim).flag("immune", situation)


@dataclass(frozen=True)
class Exposure:
    """A victim's exposure to an attack. `situation` is as the victim's rules see it, with the attacker as the foe."""

    victim: str
    situation: Situation
    location: str = ""
    penetrating: int = 0
    """How much of the weapon's own damage got through."""
    scratched: bool = False
    """Whether the hit got far enough to deliver a poison, as it does on reaching tough skin."""

    @property
    def tags(self) -> tuple[str, ...]:
        return tags_in(str(self.situation.facts.get("attack.tags", "")))

    @property
    def is_critical(self) -> bool:
        """Whether the attack is a critical hit. A malediction never is, because it is a contest."""
        facts = self.situation.facts
        return bool(facts.get("attack.critical")) and facts.get("attack.delivery") != "malediction"

    def given(self, facts: dict[str, Value]) -> "Exposure":
        return replace(self, situation=self.situation.given(facts))

    def after(self, blow: Blow | None) -> "Exposure":
        """A copy that records the outcome of the weapon's own damage, if any was dealt."""
        through = blow.penetrating.whole if blow and blow.injury.value > 0 else 0
        return replace(self, penetrating=through, scratched=bool(blow and blow.scratches))

    def lets_in(self, payload: Payload) -> bool:
        return self.penetrating > 0 or (
            self.scratched and payload.part == "follow_up" and is_internal_harm(payload.tags)
        )

    def to(self, payload: Payload, victim: Sheet) -> "Exposure":
        """A copy whose situation describes `payload`, one part of the attack."""
        facts, tags = dict(self.situation.facts), self.tags
        if payload.part != "main":
            facts = {name: facts[name] for name in _INHERITED_FACTS if name in facts}
            if weapon := self.situation.facts.get("weapon.name"):
                # The GM's answers about a silver blade do not hold for the poison on it.
                same = payload.part == "linked" and not (payload.dice or payload.resisted_by)
                facts["weapon.name"] = weapon if same else f"{weapon} ({payload.part.replace('_', ' ')})"
            inside = payload.part != "linked" and self.lets_in(payload)
            kept = ("magic",) if inside else ("magic", *AREA_TAGS)
            tags = (*(each for each in tags if each in kept), *(("follow-up",) if inside else ()))
            if payload.part != "linked":
                facts["attack.long_range"] = False
            if inside:
                facts["hit.distance"] = 0
        named = (payload.condition.replace("_", " "),) if payload.condition and not payload.dice else ()
        facts |= {
            **damage_facts(victim, payload.damage_type),
            "attack.tags": ", ".join(dict.fromkeys((*tags, *payload.tags, *named))),
            "payload.part": payload.part,
            "payload.condition": payload.condition,
            "payload.damaging": bool(payload.dice),
            "payload.level": payload.level,
            "payload.by_level": payload.resist_modifier is None,
            "payload.penetrating": self.penetrating,
        }
        return replace(self, situation=Situation(facts, self.situation.foe))

    def blow(self, payload: Payload, victim: Sheet, rolled: Worked) -> Blow:
        # Poison that has got in harms the whole body, so it is not limited by a limb and cripples none.
        in_the_blood = "follow-up" in self.tags and is_internal_harm(self.tags)
        place = find_location(victim, "" if in_the_blood else self.location)
        return Blow(victim, self.situation, place, payload.damage_type, rolled, payload.armor_divisor)

    def resist_modifier(self, payload: Payload, victim: Sheet) -> Worked:
        """The attack's own modifier to the roll to resist."""
        written, attacker = Worked().plus(payload.resist_modifier or 0, "the attack"), self.situation.foe
        if not isinstance(attacker, Sheet):
            return written
        return attacker.work("resist.modifier", self.situation.against(victim), written)

    def resist_prompt(self, payload: Payload, victim: Sheet, key: str, title: str) -> Prompt:
        situation = self.situation.given({"payload.dr": self.blow(payload, victim, Worked()).dr.whole})

        def target(basis: RollBasis) -> Worked:
            start = roll_target(victim, basis, situation).plus_all(self.resist_modifier(payload, victim))
            start = start.plus_all(victim.work("resist.bonus", situation, Worked()))
            return victim.work("resist.target", situation, start).floored()

        known = payload.resisted_by in victim.rules.stats or payload.resisted_by in victim.rules.stand_ins
        return named_prompt(victim, key, title, payload.resisted_by if known else "ht", target)
