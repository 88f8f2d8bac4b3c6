"""The defender's choices, and playing them."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from gurps_desk.core.formula import Value
from gurps_desk.core.working import Worked
from gurps_desk.model.effect import Option
from gurps_desk.model.rows import Item
from gurps_desk.model.task import Answer
from gurps_desk.play import checks
from gurps_desk.play.checks import Occasion
from gurps_desk.play.draft import Draft
from gurps_desk.play.prompt import Choice, Prompt, Steps
from gurps_desk.play.rolls import Basis, fixed_prompt, record, roll_target
from gurps_desk.play.success import Result
from gurps_desk.play.weapons import in_hand, usable, weapon_situation
from gurps_desk.rules.attacks import Attack
from gurps_desk.rules.scope import Situation
from gurps_desk.rules.sheet import Sheet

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
    def label(self) -> str:
        if self.attack is None:
            return "Dodge" if self.kind == "dodge" else "Passive Defense only"
        return f"{self.kind.title()} ({self.attack.name if isinstance(self.attack.owner, Item) else 'unarmed'})"

    @property
    def basis(self) -> Basis:
        skill = self.attack.source.skill if self.attack and self.attack.source else None
        kind = "passive" if self.kind == "passive" else "defense"
        return Basis(self.level.summary(self.kind.title()) if self.level.terms else self.level, kind, "", skill)


def defenses_of(sheet: Sheet) -> list[Defense]:
    """Dodge, and the best Parry and Block of each weapon."""

    def merit(defense: Defense) -> tuple[object, ...]:
        """Of equal grips, the one-handed can be used in more places."""
        return defense.level.value, not (defense.attack and defense.attack.situation.facts["weapon.two_handed"])

    found = {"dodge": Defense("dodge", sheet.dodge())}
    for attack in usable(sheet):
        for kind, level in (("parry", attack.parry), ("block", attack.block)):
            defense = Defense(kind, level or Worked(), attack)
            if level and (defense.key not in found or merit(defense) > merit(found[defense.key])):
                found[defense.key] = defense
    return list(found.values())


@dataclass(frozen=True, eq=False)
class Defending:
    """One defender, as they stood when the attack came."""

    sheet: Sheet
    incoming: Situation
    attacker: Sheet
    tried: tuple[str, ...] = ()

    @cached_property
    def defenses(self) -> dict[str, Defense]:
        passive = Defense("passive", Worked())
        on_armor = self.sheet.flag("defense.passive_roll") and not self.tried and self.target(passive).value > 0
        return {each.key: each for each in (*defenses_of(self.sheet), *([passive] if on_armor else []))}

    def situation(self, defense: Defense | None = None, options: tuple[str, ...] = ()) -> Situation:
        facts = {name: value for name, value in self.incoming.facts.items() if not name.startswith("weapon.")}
        # One retreat covers every attack by that foe until the defender's next turn.
        held = [name for name, foe in self.sheet.state.stance.options_used.items() if foe == self.attacker.character.id]
        facts |= {f"option.{name}": 1 for name in (*options, *held)}
        if defense:
            facts |= {"defense": defense.kind, **(weapon_situation(defense.attack).facts if defense.attack else {})}
        return Situation(facts, self.attacker)

    def target(self, defense: Defense, options: tuple[str, ...] = ()) -> Worked:
        situation, level = self.situation(defense, options), defense.basis.level
        for slot in ("defense.shield", "defense.passive"):
            if (bonus := self.sheet.work(slot, situation)).value:
                level = level.plus_all(bonus)
        level = roll_target(self.sheet, defense.basis._replace(level=level), situation)
        return level if defense.kind == "passive" else self.sheet.work("defense.skill", situation, level).floored()

    def refusal(self, defense: Defense) -> str:
        if defense.kind == "passive":
            return ""
        if self.sheet.out:
            return "Out of the fight"
        if defense.kind in self.tried:
            return "The second defense must be a different one"
        if defense.attack and defense.attack.owner.id in self.sheet.state.unready:
            return f"{defense.attack.name} is not ready"
        return self.sheet.refusal("defense.allowed", self.situation(defense))

    @cached_property
    def options(self) -> list[Option]:
        options = [option for option in self.sheet.rules.options.values() if option.moment == "defense"]
        return [option for option in options if self.sheet.scope(option, self.situation()).evaluate(option.when)]

    @cached_property
    def likely(self) -> Defense | None:
        """The best that is allowed, preferring what is in hand to what is only carried."""
        held = in_hand(self.sheet)

        def merit(defense: Defense) -> tuple[object, ...]:
            stowed = defense.kind == "parry" and defense.attack and held and defense.attack.owner is not held.owner
            return not stowed, self.target(defense).value, defense.kind != "passive"

        return max((each for each in self.defenses.values() if not self.refusal(each)), key=merit, default=None)

    def prompt(self, roll: bool) -> Prompt:
        def targets(choice: str, options: tuple[str, ...]) -> Worked | None:
            return self.target(self.defenses[choice], options) if choice in self.defenses else None

        shortcuts = {each.key: each.kind[0].upper() for each in self.defenses.values() if each.kind != "passive"}
        choices = [Choice(k, each.label, self.refusal(each), shortcuts.get(k, "")) for k, each in self.defenses.items()]
        what = ("second defense" if self.tried else "defense") + f" against {self.attacker.character.name}"
        return Prompt(
            "success" if roll else "choice",
            f"{'defend' if roll else 'declare'}:{self.sheet.character.id}:{len(self.tried)}",
            what[0].upper() + what[1:] if roll else f"Declare a {what}",
            self.sheet.character.id,
            choices=(*choices, Choice(NO_DEFENSE, "No defense")),
            likely=self.likely.key if self.likely else NO_DEFENSE,
            options=tuple(Choice(option.id, option.name, shortcut=option.key) for option in self.options),
            targets=targets,
        )

    def given(self, facts: dict[str, Value]) -> "Defending":
        return replace(self, incoming=self.incoming.given(facts))


class Declared(NamedTuple):
    defending: Defending
    defense: Defense
    answer: Answer


def declare(draft: Draft, defending: Defending) -> Steps[list[Declared]]:
    """Choose before the attack is rolled. What is chosen is used up, hit or miss."""
    declared: list[Declared] = []
    _note_if_helpless(draft, defending)
    while defending.likely and len(declared) < _tries(defending):
        answer = yield defending.prompt(roll=False)
        if answer.skipped or (defense := defending.defenses.get(answer.choice)) is None:
            break
        taken = "".join(f", {defending.sheet.rules.name_of(option).lower()}" for option in answer.options)
        draft.say(
            defending.sheet.character.id, f"declares {defense.label}{taken} against {defending.attacker.character.name}"
        )
        declared.append(Declared(defending, defense, answer))
        yield from _use_up(draft, defending, defense, answer)
        defending = _after(draft, defending, defense)
    return declared


def on_armor_alone(defending: Defending) -> list[Declared]:
    """The roll that could not be declared while the location, and so the armor, was unknown."""
    passive = defending.defenses.get("passive")
    return [Declared(defending, passive, Answer())] if passive else []


def roll_declared(draft: Draft, declared: list[Declared], facts: dict[str, Value]) -> Steps[dict[str, Value]]:
    """Returns the `defense.…` variables, with `success`."""
    outcome: dict[str, Value] = {}
    for defending, defense, choice in declared:
        defending = defending.given(facts)
        if outcome.get("success") or not (yield from _prepared(draft, defending, defense)):
            continue
        target = defending.target(defense, choice.options).plus(choice.modifier, "GM's modifier")
        who = defending.sheet.character.id
        answer = yield fixed_prompt(f"defend:{who}:{defense.key}", defense.label, who, target)
        outcome = yield from _resolve(draft, defending, defense, answer.but(options=choice.options))
    return outcome


def defend(draft: Draft, defending: Defending) -> Steps[dict[str, Value]]:
    """Choose and roll in one step. Returns the `defense.…` variables, with `success`."""
    who = defending.sheet.character.id
    outcome: dict[str, Value] = {}
    _note_if_helpless(draft, defending)
    for _ in range(_tries(defending)):
        if outcome.get("success") or defending.likely is None:
            break
        answer = yield defending.prompt(roll=True)
        if answer.skipped or (defense := defending.defenses.get(answer.choice)) is None:
            draft.say(who, "does not defend")
            break
        if (yield from _prepared(draft, defending, defense)):
            outcome = yield from _resolve(draft, defending, defense, answer)
        yield from _use_up(draft, defending, defense, answer)
        defending = _after(draft, defending, defense)
    return outcome


def _note_if_helpless(draft: Draft, defending: Defending) -> None:
    if defending.likely is None:
        reason = defending.refusal(defending.defenses["dodge"])
        draft.say(defending.sheet.character.id, f"cannot defend. {reason}")


def _tries(defending: Defending) -> int:
    return min(3, defending.sheet.work("defense.tries", defending.situation()).whole)


def _after(draft: Draft, defending: Defending, defense: Defense) -> Defending:
    return replace(defending, sheet=draft.sheet(defending.sheet.character.id), tried=(*defending.tried, defense.kind))


def _occasion(defending: Defending, defense: Defense) -> Occasion:
    weapon = defense.attack.weapon.id if defense.attack else ""
    return Occasion(defending.sheet.character.id, defending.situation(defense), weapon)


def _prepared(draft: Draft, defending: Defending, defense: Defense) -> Steps[bool]:
    """Play any check that the defense depends on. Failing one loses the defense if the rules then forbid it."""
    occasion = _occasion(defending, defense)
    facts = yield from checks.moment(draft, "defending", occasion)
    failed = checks.any_failed(facts)
    reason = (
        draft.sheet(occasion.character).refusal("defense.allowed", occasion.situation.given(facts)) if failed else ""
    )
    if reason:
        draft.say(occasion.character, f"cannot defend. {reason}")
    return not reason


def _resolve(draft: Draft, defending: Defending, defense: Defense, answer: Answer) -> Steps[dict[str, Value]]:
    result = record(draft, defending.sheet.character.id, defense.label, answer, defense.basis.skill)
    if result is None:
        return {}
    facts = {**defense_facts(defense, result), **_taken(answer)}
    yield from checks.moment(draft, "after_defense", _occasion(defending, defense).given(facts))
    return facts


def _taken(answer: Answer) -> dict[str, Value]:
    return {f"option.{name}": 1 for name in answer.options}


def defense_facts(defense: Defense, result: Result) -> dict[str, Value]:
    return {
        "defense": defense.kind,
        "defense.rolled": True,
        "defense.margin": result.margin,
        "defense.critical": result.critical,
        "success": result.success,
    }


def _use_up(draft: Draft, defending: Defending, defense: Defense, answer: Answer) -> Steps[None]:
    who = defending.sheet.character.id
    sheet = draft.sheet(who)
    if reason := defending.refusal(defense):
        draft.say(who, f": The GM allows {defense.label} despite the rules. {reason}", kind="ruling")
    stance, aimed = (
        sheet.state.stance,
        sheet.attack(sheet.state.stance.focus.weapon if sheet.state.stance.focus else ""),
    )
    parried = (defense.attack.owner.id,) if defense.attack and defense.kind == "parry" else ()
    draft.set_stance(
        who,
        parried_with=(*stance.parried_with, *parried),
        blocks=stance.blocks + (defense.kind == "block"),
        options_used={**stance.options_used, **dict.fromkeys(answer.options, defending.attacker.character.id)},
        focus=None if aimed and aimed.weapon.ranged and defense.kind != "passive" else stance.focus,
    )
    for option in defending.options:
        if option.id in answer.options:
            yield from checks.carry_out(draft, option, option.then, _occasion(defending, defense).given(_taken(answer)))
