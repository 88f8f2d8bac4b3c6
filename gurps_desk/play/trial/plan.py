"""What is being tried: a rule, and one attack to try it on."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal, NamedTuple

from gurps_desk.core.memo import cache_by_identity
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Character
from gurps_desk.model.declaration import Declaration
from gurps_desk.model.fight import Combatant, Fight
from gurps_desk.model.rows import Trait
from gurps_desk.model.rule import Rule, Rulebook
from gurps_desk.model.state import Condition, PlayState
from gurps_desk.play.state.attacks.strike import Strike
from gurps_desk.play.state.attacks.techniques import TECHNIQUES
from gurps_desk.play.state.postures import UPRIGHT
from gurps_desk.play.trial.sample_fighters import FOE, HERO, SAMPLE_FIGHTERS
from gurps_desk.rules.derived.hands import in_hand
from gurps_desk.rules.derived.sheet import Sheet, sheet_of
from gurps_desk.rules.evaluation.ruleset import rules_of_traits, ruleset_for
from gurps_desk.rules.evaluation.trait_rules import parameter_key

_POINT_BLANK = 2
_DEPENDENT_FIELDS = {"attacker": ("skill",), "weapon": ("skill", "distance"), "target": ("location", "defense")}
_SHARES = {"half": Fraction(1, 2), "a quarter": Fraction(1, 4)}


class AttackPlan(NamedTuple):
    """The choices and dice of a trial attack. The same ones are played under both sets of rules."""

    attacker: str = HERO.id
    target: str = FOE.id
    weapon: str = "sword"
    """A weapon's id, or a technique such as `shove`."""
    skill: int | None = None
    """Overrides the attacker's skill."""
    maneuver: str = "attack"
    location: str = ""
    facing: Literal["front", "side", "behind"] = "front"
    distance: int | None = None
    turns_aimed: int = 0
    options: tuple[tuple[str, int], ...] = ()
    """Each option's id and level, whether it is the attacker's or the target's."""
    defense: str = ""
    """Empty for the likeliest."""
    attacker_state: str = ""
    target_state: str = ""
    """Keys from `states`."""
    attack_roll: int = 10
    defense_roll: int = 12
    damage_roll: int = 8
    """The sum of the faces, without adds."""
    other_rolls: int = 10

    def with_field(self, name: str, value: Any) -> "AttackPlan":
        """The plan with one field changed, and the fields that depend on it reset to their defaults."""
        changes: dict[str, Any] = {each: self._field_defaults[each] for each in _DEPENDENT_FIELDS.get(name, ())}
        return self._replace(**changes | {name: value})

    def with_option(self, option_id: str, level: int) -> "AttackPlan":
        levels = {**dict(self.options), option_id: level}
        return self._replace(options=tuple(sorted(each for each in levels.items() if each[1])))


@dataclass(frozen=True, eq=False)
class Trial:
    campaign: Campaign
    before: Rulebook
    after: Rulebook
    rule: Rule
    plan: AttackPlan = field(default_factory=AttackPlan)

    def with_plan_changed(self, **changes: Any) -> "Trial":
        return replace(self, plan=self.plan._replace(**changes))

    def with_plan(self, plan: AttackPlan) -> "Trial":
        return replace(self, plan=plan)

    @property
    def rulebooks(self) -> tuple[Rulebook, Rulebook]:
        return self.before, self.after

    @property
    def cast(self) -> tuple[Character, ...]:
        return (*stand_ins(self.rule), *(each for each in self.campaign.characters if not each.copy_of))

    def binds(self, character: Character) -> bool:
        """Whether the character's rules are changed at all."""
        if self.rule.audience.kind == "trait":
            return any(each.rule.id == self.rule.id for each in rules_of_traits(character.build.traits, self.after))
        old, new = (ruleset_for(book, character).house for book in self.rulebooks)
        return old != new

    @cached_property
    def pair(self) -> tuple[Character, Character]:
        """The attacker and the target, whole and rested but for the states that the plan gives them."""
        cast, plan = {each.id: each for each in self.cast}, self.plan
        attacker, target = _rested(cast.get(plan.attacker, HERO)), _rested(cast.get(plan.target, FOE))
        if target is attacker:
            target = target.but(id=f"{target.id} twin", name=f"{target.name} 2", copy_of=target.id)
        return (
            _in_state(sheet_of(attacker, self.after), plan.attacker_state),
            _in_state(sheet_of(target, self.after), plan.target_state),
        )

    def arena(self, rulebook: Rulebook) -> Campaign:
        """A fight between the two, just before the attacker's turn."""
        attacker, target = self.pair
        fighters = (Combatant(character=attacker.id, side="1"), Combatant(character=target.id, side="2", acted=True))
        return Campaign(
            name="",
            tech_level=self.campaign.tech_level,
            table_results=self.campaign.table_results,
            characters=self.pair,
            rulebook=rulebook,
            fight=Fight(combatants=fighters, round=1),
        )

    @cached_property
    def _card(self) -> Declaration:
        plan, sheet = self.plan, sheet_of(self.pair[0], self.before)
        attack = None if plan.weapon in TECHNIQUES else sheet.attack(plan.weapon) or in_hand(sheet)
        unarmed = plan.weapon if plan.weapon in TECHNIQUES else "shove"
        return Declaration(
            maneuver=plan.maneuver,
            weapon=attack.weapon.id if attack else "",
            target=self.pair[1].id,
            location=plan.location,
            facing=plan.facing,
            distance=_POINT_BLANK if plan.distance is None and attack and attack.weapon.ranged else plan.distance,
            options=dict(plan.options),
        ).but(technique="strike" if attack else unarmed)

    @cached_property
    def own_skill(self) -> int:
        """The attacker's skill with the weapon, without the rule."""
        return Strike(self.arena(self.before), self.pair[0].id, self._card).basis.level.whole

    def strike(self, arena: Campaign, skill: int | None = None) -> Strike:
        """The planned attack. Under rules that lack its maneuver, it is made with their first attack."""
        who, wanted = self.pair[0].id, self.plan.skill if skill is None else skill
        card = self._card.but(modifier=0 if wanted is None else wanted - self.own_skill)
        maneuvers = ruleset_for(arena.rulebook, self.pair[0]).maneuvers
        if card.maneuver not in maneuvers:
            card = card.but(maneuver=next((key for key, each in maneuvers.items() if each.action == "attack"), ""))
        return Strike(arena, who, card)


def states(sheet: Sheet) -> dict[str, str]:
    """The ways in which a character can start the trial, by key."""
    rules = sheet.rules
    return {
        "": "Fresh",
        **{f"pool:{pool.id}:{share}": f"{pool.name} at {share}" for pool in rules.pools.values() for share in _SHARES},
        **{f"posture:{key}": name for key, name in rules.choices("postures").items() if key != UPRIGHT},
        **{f"condition:{kind.id}": kind.name for kind in rules.conditions.values() if not kind.out},
    }


@cache_by_identity(16)
def stand_ins(rule: Rule) -> tuple[Character, ...]:
    """The sample fighters. For a trait's rule they have the trait, with the parameters of the rule's first example."""
    if rule.audience.kind != "trait":
        return SAMPLE_FIGHTERS
    supposed = rule.examples[0].settings if rule.examples else {}
    values = {parameter_key(rule, each.id): supposed.get(each.id, each.value) for each in rule.settings}
    trait = Trait(id="tried", name=rule.audience.name, parameters=values)
    return tuple(each.with_build(traits=(*each.build.traits, trait)) for each in SAMPLE_FIGHTERS)


@cache_by_identity(16)
def _rested(character: Character) -> Character:
    return character.but(state=PlayState(), status="active")


def _in_state(sheet: Sheet, key: str) -> Character:
    character = sheet.character
    match key.split(":") if key in states(sheet) else []:
        case ["pool", pool, share]:
            level = int(sheet.stat(pool).whole * _SHARES[share])
            return character.with_state(spent={pool: sheet.spent_to_reach(pool, level)})
        case ["posture", posture]:
            return character.with_state(posture=posture)
        case ["condition", kind]:
            return character.with_state(conditions=(Condition(kind=kind),))
    return character
