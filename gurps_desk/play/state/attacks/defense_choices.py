"""Dodge, Parry and Block: which a defender may use, and at what level. Nothing here changes the campaign."""

from collections.abc import Hashable
from dataclasses import field, replace
from functools import lru_cache
from typing import NamedTuple

from gurps_desk.core.formula import Value
from gurps_desk.core.memo import cached_property
from gurps_desk.core.record import record
from gurps_desk.core.text import upper_first
from gurps_desk.core.working import Worked
from gurps_desk.model.effect import Option
from gurps_desk.model.rows import Item
from gurps_desk.play.base.blow import location_facts
from gurps_desk.play.base.prompt import Choice, Prompt
from gurps_desk.play.base.success import Result
from gurps_desk.play.state.battle_map.movement_costs import step_of
from gurps_desk.play.state.hit_location import find_location
from gurps_desk.play.state.option_costs import is_on_offer
from gurps_desk.play.state.roll_targets import RollBasis, roll_target
from gurps_desk.play.state.weapon_state import weapon_phrase, weapon_situation
from gurps_desk.rules.derived.attacks import Attack
from gurps_desk.rules.derived.hands import (
    hands_are_known,
    hands_free,
    in_hand,
    is_sheathed,
    two_handed_weapon_held,
    usable_attacks,
)
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.evaluation.scope import NO_SITUATION, Situation

NO_DEFENSE = "none"


class Defense(NamedTuple):
    kind: str
    """`dodge`, `parry`, `block` or `passive`."""
    level: Worked
    attack: Attack | None = None

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.attack.owner.id}" if self.attack else self.kind

    @property
    def facts(self) -> dict[str, Value]:
        return {"defense": self.kind, "defense.base": self.level.value}

    @property
    def bare_handed(self) -> bool:
        return bool(self.attack and self.attack.body_part == "hand")

    @property
    def label(self) -> str:
        if self.attack is None:
            return "Dodge" if self.kind == "dodge" else "Passive Defense only"
        unarmed = self.bare_handed and not isinstance(self.attack.owner, Item)
        return f"{self.kind.title()} ({'unarmed' if unarmed else self.attack.name})"

    @property
    def basis(self) -> RollBasis:
        skill = self.attack.source.skill if self.attack and self.attack.source else None
        kind = "passive" if self.kind == "passive" else "defense"
        return RollBasis(self.level.summary(self.kind.title()) if self.level.terms else self.level, kind, "", skill)


_PASSIVE = Defense("passive", Worked())


@lru_cache(maxsize=256)
def _weapon_fact_names(names: tuple[str, ...]) -> list[str]:
    """The `weapon.…` names among `names`. Cached, since most attacks have the same set of fact names."""
    return [name for name in names if name.startswith("weapon.")]


def defenses_of(sheet: Sheet) -> list[Defense]:
    """Dodge, and the best Parry and Block of each weapon."""

    def rank(defense: Defense) -> tuple[object, ...]:
        """Rank by level, then prefer a one-handed grip, which can be used in more situations."""
        return defense.level.value, not (defense.attack and defense.attack.two_handed)

    found = {"dodge": Defense("dodge", sheet.dodge())}
    for attack in usable_attacks(sheet):
        for kind, level in (("parry", attack.parry), ("block", attack.block)):
            if level is None:
                continue
            defense = Defense(kind, level, attack)
            if (key := defense.key) not in found or rank(defense) > rank(found[key]):
                found[key] = defense
    return list(found.values())


@record
class Defender:
    """A character facing one attack, with the defenses open to them."""

    sheet: Sheet
    incoming: Situation
    attacker: Sheet
    tried: tuple[str, ...] = ()
    hits: int = 1
    _situations: dict[Hashable, Situation] = field(default_factory=dict, init=False)
    _targets: dict[Hashable, Worked] = field(default_factory=dict, init=False)
    _refusals: dict[Hashable, str] = field(default_factory=dict, init=False)

    @cached_property
    def defenses(self) -> dict[str, Defense]:
        on_armor = self.sheet.flag("defense.passive_roll") and not self.tried and self.target(_PASSIVE).value > 0
        active = (each for each in defenses_of(self.sheet) if not each.bare_handed or hands_free(self.sheet))
        return {each.key: each for each in (*active, *([_PASSIVE] if on_armor else []))}

    @cached_property
    def _attack_facts(self) -> dict[str, Value]:
        """The attack's facts without its `weapon.…` variables, which the defender's weapon replaces."""
        facts = dict(self.incoming.facts)
        for name in _weapon_fact_names(tuple(facts)):
            del facts[name]
        return facts

    def situation(self, defense: Defense | None = None, options: tuple[str, ...] = ()) -> Situation:
        key = defense and (defense.kind, defense.attack, defense.level.value), options
        if key not in self._situations:
            self._situations[key] = self._new_situation(defense, options)
        return self._situations[key]

    def _new_situation(self, defense: Defense | None, options: tuple[str, ...]) -> Situation:
        # One retreat covers every attack by that foe until the defender's next turn.
        held = [name for name, foe in self.sheet.state.stance.options_used.items() if foe == self.attacker.character.id]
        facts = self._attack_facts | {f"option.{name}": 1 for name in (*options, *held)}
        if self._in_both_hands:
            facts["shield"] = 0
        if defense:
            facts |= {**defense.facts, **(weapon_situation(defense.attack).facts if defense.attack else {})}
        return Situation(facts, self.attacker)

    def target(self, defense: Defense, options: tuple[str, ...] = ()) -> Worked:
        if (target := self._targets.get(key := (defense.kind, defense.attack, defense.level.key, options))) is None:
            target = self._targets[key] = self._new_target(defense, options)
        return target

    def _new_target(self, defense: Defense, options: tuple[str, ...]) -> Worked:
        situation, basis = self.situation(defense, options), defense.basis
        level = basis.level
        for slot in ("defense.shield", "defense.passive"):
            if (bonus := self.sheet.work(slot, situation)).value:
                level = level.plus_all(bonus)
        level = roll_target(self.sheet, basis._replace(level=level), situation)
        return level if defense.kind == "passive" else self.sheet.work("defense.skill", situation, level).floored()

    def refusal(self, defense: Defense) -> str:
        if (key := (defense.kind, defense.attack, defense.level.value)) not in self._refusals:
            self._refusals[key] = self._new_refusal(defense)
        return self._refusals[key]

    def _new_refusal(self, defense: Defense) -> str:
        if defense.kind == "passive":
            return ""
        if self.sheet.out:
            return "Out of the fight"
        if defense.kind in self.tried:
            return "The second defense must be a different one"
        if defense.attack and defense.attack.owner.id in self.sheet.state.unready:
            return f"{defense.attack.name} is not ready"
        if (
            defense.attack
            and self._not_main_weapon(defense)
            and hands_are_known(self.sheet)
            and is_sheathed(defense.attack)
        ):
            return f"{defense.attack.name} is not in hand"
        held = self._in_both_hands
        if held and defense.kind == "block" and defense.attack and defense.attack.owner is not held.owner:
            return f"Both hands are on {weapon_phrase(held)}"
        return self.sheet.refusal("defense.allowed", self.situation(defense))

    def gives_ground(self, options: tuple[str, ...]) -> int:
        """The yards that taking these options moves the defender."""
        taken = self.incoming.given({f"option.{name}": 1 for name in options}).against(self.attacker)
        return self.sheet.work("defense.steps_back", taken.given({"movement.step": step_of(self.sheet).value})).whole

    @property
    def tries(self) -> int:
        return min(3, self.sheet.work("defense.tries", self.situation()).whole)

    @cached_property
    def options(self) -> list[Option]:
        situation = self.situation()
        return [each for each in self.sheet.rules.options_at("defense") if is_on_offer(self.sheet, each, situation)]

    @cached_property
    def likely(self) -> Defense | None:
        """The best defense that is allowed, preferring what is in hand to what is only carried."""
        for carried in (False, True):
            group = (each for each in self.defenses.values() if self._not_main_weapon(each) == carried)
            if allowed := [each for each in group if not self.refusal(each)]:
                return max(allowed, key=lambda each: (self.target(each).value, each.kind != "passive"))
        return None

    @cached_property
    def _in_both_hands(self) -> Attack | None:
        return two_handed_weapon_held(self.sheet)

    def _not_main_weapon(self, defense: Defense) -> bool:
        held = in_hand(self.sheet)
        attack = defense.attack if defense.kind == "parry" else None
        return bool(attack and held and attack.owner is not held.owner and not attack.in_off_hand)

    def _choice(self, defense: Defense) -> Choice:
        shortcut = "A" if defense.kind == "passive" else defense.kind[0].upper()
        carried = defense.attack and is_sheathed(defense.attack) and not hands_are_known(self.sheet)
        label = defense.label
        others = (each for each in self.defenses.values() if each.kind == defense.kind and each is not defense)
        if defense.attack and any(each.label == label for each in others):
            label = f"{defense.kind.title()} ({defense.attack.name})"
        return Choice(defense.key, label, self.refusal(defense), shortcut, "not in hand" if carried else "")

    def prompt(self, roll: bool) -> Prompt:
        def targets(choice: str, options: tuple[str, ...]) -> Worked | None:
            return self.target(self.defenses[choice], options) if choice in self.defenses else None

        what = ("second defense" if self.tried else "defense") + f" against {self.attacker.character.name}"
        what += f" ({self.hits} hits)" if self.hits > 1 else ""
        return Prompt(
            "success" if roll else "choice",
            f"{'defend' if roll else 'declare'}:{self.sheet.character.id}:{len(self.tried)}",
            upper_first(what) if roll else f"Declare a {what}",
            self.sheet.character.id,
            choices=(*map(self._choice, self.defenses.values()), Choice(NO_DEFENSE, "No defense")),
            likely=self.likely.key if self.likely else NO_DEFENSE,
            find_options=lambda: tuple(Choice(option.id, option.name, shortcut=option.key) for option in self.options),
            targets=targets,
        )

    def given(self, facts: dict[str, Value]) -> "Defender":
        return replace(self, incoming=self.incoming.given(facts))


def baseline_defense(sheet: Sheet) -> Defender:
    """The character facing a plain blow at the torso from the front, for showing defenses outside an attack."""
    return Defender(sheet, NO_SITUATION.given(location_facts(find_location(sheet, ""))), sheet.stranger)


def defense_facts(defense: Defense, result: Result) -> dict[str, Value]:
    return {
        **defense.facts,
        **result.target_as("defense.skill"),
        "defense.rolled": True,
        "defense.margin": result.margin,
        "defense.critical": result.critical,
        "success": result.success,
    }
