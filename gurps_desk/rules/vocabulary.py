"""The names that a formula may use at one place in a rule, and what they mean."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from typing import Literal, NamedTuple

from gurps_desk.core.dice import Dice
from gurps_desk.core.formula import Value
from gurps_desk.core.text import normalize
from gurps_desk.model.action import COUNTING
from gurps_desk.model.body import Body
from gurps_desk.model.effect import Adjustment, Stat, actions_of
from gurps_desk.model.rule import Rule, Rulebook
from gurps_desk.rules.catalogue.actions import ROLL_PURPOSES
from gurps_desk.rules.catalogue.attack_order import ROLES, role_at
from gurps_desk.rules.catalogue.functions import SIGNATURES
from gurps_desk.rules.catalogue.variables import SITUATION_TITLES, SITUATIONS
from gurps_desk.rules.derived.character_facts import FACTS, FAMILIES, SPELLED_OUT
from gurps_desk.rules.evaluation.dependencies import bare_name
from gurps_desk.rules.evaluation.ruleset import RuleSet
from gurps_desk.rules.known_words import CREATURE_PARTS, EFFECT_CLASSES, FIXED_WORDS, location_kinds, location_names
from gurps_desk.rules.packs import editions, house_rules, shipped_effects

Kind = Literal["a number", "yes or no", "a word", "dice"]

_WORD_FACTS = ("posture", "maneuver", "maneuver_family", "maneuver_action", "shield_size")
_DAMAGE_TYPES = ("damage.type", "wound.type", "weapon.damage_type", "attack.damage_type", "damage.arrives_as")
_EVERYDAY = ("damage.type", "location", "defense", "posture", "maneuver", "attack.technique", "attack.facing")


def kind_of(sample: Value) -> Kind:
    if isinstance(sample, bool):
        return "yes or no"
    return "a word" if isinstance(sample, str) else "dice" if isinstance(sample, Dice) else "a number"


def score_name(stat: Stat) -> str:
    return f"{stat.name}'s threshold" if stat.is_tally else stat.name


class Reach(NamedTuple):
    """The groups of variables that a formula can read, besides the character's own."""

    situations: tuple[str, ...] = ()
    value: Kind | None = None
    """The kind of `value`, where there is one."""
    place: str = ""
    """The slot or moment of an attack at which the formula is worked out, if it is at one."""


class FormulaName(NamedTuple):
    name: str
    label: str
    kind: Kind | None
    """None if the kind is not fixed, as for a figure or a table lookup."""
    group: str
    meaning: str = ""
    whose: str = ""
    """In an attack, the role of the fighter that the term is about."""


class Vocabulary:
    """The names and words that one rule's formulas may use. `rules` should include `rule`."""

    def __init__(self, rule: Rule, rules: RuleSet, bodies: Sequence[Body] | None = None) -> None:
        """`bodies` are the body plans of the campaign's characters, or None if they are not known."""
        self.rule, self.rules, self.bodies = rule, rules, bodies
        self._within: dict[Reach, dict[str, FormulaName]] = {}

    def within(self, reach: Reach) -> dict[str, FormulaName]:
        """The terms that a formula with this reach can use, by name, the most specific first."""
        if reach not in self._within:
            so_far = FormulaName("value", "the value so far", reach.value, "Here", "Before this kind of step.")
            situational = [
                FormulaName(each.name, each.label, kind_of(each.default), SITUATION_TITLES[name], each.meaning)
                for name in _latest_first(reach.situations)
                for each in SITUATIONS[name]
            ]
            terms = (*([so_far] if reach.value else []), *self._own, *situational, *self._by_role(reach))
            self._within[reach] = {}
            for term in terms:
                self._within[reach].setdefault(term.name, term)
        return self._within[reach]

    @cached_property
    def everything(self) -> dict[str, FormulaName]:
        return self.within(Reach(tuple(SITUATIONS)))

    def functions(self) -> list[FormulaName]:
        return [
            FormulaName(
                name, each.usage, None if each.gives is None else kind_of(each.gives), "Functions", each.meaning
            )
            for name, each in SIGNATURES.items()
        ]

    def words(self, name: str) -> Mapping[str, str]:
        """The words that a name may stand for, if they are known."""
        rules, name = self.rules, bare_name(name)
        maneuvers = {each.id: each.name for each in rules.maneuvers.values()}
        listed: dict[tuple[str, ...], Mapping[str, str]] = {
            ("posture",): rules.choices("postures"),
            _DAMAGE_TYPES: rules.choices("damage_types"),
            ("ammunition.damage_type",): rules.choices("damage_types"),
            ("wound.grade", "wound.severity"): rules.choices("wound_classes"),
            ("maneuver", "attack.aim_maneuver"): maneuvers,
            ("maneuver_family",): {each.family or each.id: each.name for each in rules.maneuvers.values()},
            ("loss.pool", "damage.pool"): self.members("current"),
            ("ended", "began", "recurring"): self.members("condition"),
            ("roll.stat",): {each.rolls_as: rules.name_of(each.rolls_as) for each in rules.stats.values()},
            ("location", "attack.location"): self._locations,
            ("grapple.location", "parry.strikes", "layer.location"): self._locations,
            ("damage.name",): {each: each for each in (*rules.choices("damage_types").values(), "special")},
            ("spell.mana",): rules.choices("mana_levels"),
            ("payload.condition",): self.members("condition"),
            ("checked",): {each.id: each.name for each in rules.checks.values()},
            ("attack.given_by",): {each: rules.name_of(each) for each in (*rules.checks, *rules.options)},
            ("table",): rules.choices("book_tables"),
            ("skill.stat", "skill.based_on"): self.members("base"),
            ("spell.pool", "spell.paid_from"): self.members("current"),
            ("location.name",): self._location_names,
            ("roll.purpose",): {each: rules.name_of(each) for each in (*ROLL_PURPOSES, *rules.checks)},
            ("attack.critical_table",): rules.choices("book_tables"),
            **{(f"setting.{each.id}",): each.choices for each in self.rule.settings},
        }
        fixed = {word: word.replace("_", " ") for word in FIXED_WORDS.get(name, ())}
        return next((words for names, words in listed.items() if name in names), fixed)

    def may_be(self, name: str, word: str, *, whole: bool = True) -> bool:
        """Whether `name` can ever equal `word` (or contain it, unless `whole`), under these or any built-in rules."""
        wanted = normalize(word)

        def among(words: Iterable[str]) -> bool:
            return any(wanted == each if whole else wanted in each for each in map(normalize, words))

        words = self.words(name)
        kind = EFFECT_CLASSES.get("setting" if name.startswith("setting.") else bare_name(name))
        if kind and among(shipped_ids(kind)):
            return True
        return not words or among(words) or any(among(each.words(name)) for each in _built_in_vocabularies())

    def test_for(self, word: str, reach: Reach) -> str:
        """`damage.type = 'cut'` for “cutting”. Empty if no name in reach stands for that word."""
        wanted = normalize(word.replace("_", " "))
        return next((test for test, words in self.tests(reach) if wanted in map(normalize, words)), "")

    def tests(self, reach: Reach) -> Iterator[tuple[str, tuple[str, str]]]:
        """The comparisons with everyday words that can be made here, each with the word and its name in full."""
        for name in (each for each in _EVERYDAY if each in self.within(reach)):
            yield from ((f"{name} = '{word}'", (word, label)) for word, label in self.words(name).items())

    @cached_property
    def _locations(self) -> dict[str, str]:
        kinds = (each for body in (self.rules.body, *(self.bodies or ())) for each in location_kinds(body))
        return dict(kinds) | {kind: kind for kind in CREATURE_PARTS}

    @cached_property
    def _location_names(self) -> dict[str, str]:
        names = [name for body in (self.rules.body, *(self.bodies or ())) for name in location_names(body)]
        return {name: name for name in (*names, *CREATURE_PARTS, "left wing", "right wing")}

    def members(self, family: str) -> dict[str, str]:
        """What may follow `current.`, `condition.` and the like."""
        rules = self.rules
        if family == "counter":
            actions = (action for rule in rules.in_force for effect in rule.effects for action in actions_of(effect))
            return {each.name: each.name.replace("_", " ") for each in actions if each.do in COUNTING and each.name}
        if family == "broken":
            return {name: name.replace("_", " ") for name in rules.limits}
        rolled = [each.id for each in rules.checks.values() if each.roll]
        ids: dict[str, Iterable[str]] = {
            **dict.fromkeys(("current", "lost"), rules.pools),
            **dict.fromkeys(("passed", "failed"), rolled),
            "condition": rules.conditions,
            "with_foe": [each.id for each in rules.conditions.values() if each.pair],
            "option": rules.options,
            "used": [each.id for each in rules.options.values() if each.moment == "defense"],
        }
        return {each: rules.name_of(each) for each in ids.get(family, rules.stats)}

    def _by_role(self, reach: Reach) -> list[FormulaName]:
        """The terms that are always in reach. In an attack, they are marked with the character's role.

        The commonest are then also offered for each fighter, as in `attacker.st` and `defender.st`.
        """
        if (role := role_at(reach.place)) is None:
            return self._always
        either = [
            term._replace(name=f"{each}.{term.name}", label=f"{each}'s {term.label}", group="The two fighters")
            for each in ROLES
            for term in self._always
            if term.name in ("maneuver", "maneuver_family", "posture", "st", "sm", "player_character")
        ]
        own = (each._replace(whose=role) if each.group == "The character" else each for each in self._always)
        return [*either, *own]

    @cached_property
    def _own(self) -> list[FormulaName]:
        settings = [
            FormulaName(f"setting.{each.id}", each.label, kind_of(each.value), "This rule")
            for each in self.rule.settings
        ]
        return [
            *(FormulaName(name, each.label, None, "This rule") for name, each in self.rule.figures.items()),
            *settings,
        ]

    @cached_property
    def _always(self) -> list[FormulaName]:
        rules = self.rules
        stats = [
            FormulaName(each.id, SPELLED_OUT.get(each.id, score_name(each)), "a number", "The character")
            for each in rules.stats.values()
        ]
        facts = [
            FormulaName(
                name, each.label, "a word" if name in _WORD_FACTS else "a number", "The character", each.meaning
            )
            for name, each in FACTS.items()
        ]
        members = [
            FormulaName(f"{family}.{member}", each.label.format(words), "a number", "State of play", each.meaning)
            for family, each in FAMILIES.items()
            for member, words in self.members(family).items()
        ]
        slots = [
            FormulaName(each.name, each.label, kind_of(each.default), "What the rules work out", each.meaning)
            for each in rules.slots.values()
        ]
        return [*stats, *facts, *members, *slots]


@cache
def shipped_ids(kind: type = object) -> frozenset[str]:
    """The ids of all built-in effects of this class, since a rule may refer to another that is switched off."""
    named = (each for each in shipped_effects() if not isinstance(each, Adjustment))
    return frozenset(each.id for each in named if isinstance(each, kind))


@cache
def _built_in_vocabularies() -> list[Vocabulary]:
    """A vocabulary for each edition, with and without the built-in house rules.

    A rule may use a word of the other edition, or of a built-in rule that is switched off.
    """
    house = tuple(rule.but(replaces=()) for rule in house_rules().values())
    return [
        Vocabulary(Rule(id="", name=""), RuleSet(Rulebook(edition=edition_id), rules, None, frozenset()))
        for edition_id in editions()
        for rules in ((), house)
    ]


def _latest_first(situations: tuple[str, ...]) -> list[str]:
    """Sort groups of variables with the latest in play first. The weapon's many figures come last."""
    latest_first = situations[::-1]
    return sorted(latest_first, key=lambda name: name == "weapon")
