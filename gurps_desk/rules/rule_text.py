"""What a rule does, in words."""

import re

from gurps_desk.core.formula_syntax import quoted_word, read
from gurps_desk.core.text import counted, lower_first
from gurps_desk.model import effect as effects
from gurps_desk.model.action import CHOSEN, Action
from gurps_desk.model.effect import Adjustment, Named
from gurps_desk.model.rule import Rule
from gurps_desk.rules.catalogue.actions import DEFENSES, FIXED_NAMES, WEAPON_SKILL
from gurps_desk.rules.catalogue.injury_slots import INJURY
from gurps_desk.rules.catalogue.moments import MOMENTS
from gurps_desk.rules.catalogue.variables import VARIABLES
from gurps_desk.rules.derived.character_facts import FACTS, FAMILIES
from gurps_desk.rules.evaluation.dependencies import PARTIES
from gurps_desk.rules.evaluation.ruleset import RuleSet
from gurps_desk.rules.evaluation.steps import is_source
from gurps_desk.rules.vocabulary import score_name

SPANS = {
    "fight": "the fight ends",
    "until_removed": "it is removed",
    "until_next_turn": "one's next turn begins",
    "through_next_turn": "one's next turn ends",
    "round": "the round ends",
    "until_foes_turn": "the other party's next turn begins",
}
OPTION_MOMENTS = {
    "attack": "when attacking",
    "defense": "when defending",
    "any_time": "at any time",
    "after_roll": "after a roll",
}
ROLL_KINDS = {
    "own": "one's own success roll",
    "ally": "an ally's success roll",
    "attacker": "an attack roll against one",
    "defender": "a roll to defend against one",
    "damage_dealt": "one's damage roll",
    "damage_taken": "a damage roll against one",
}
SUBJECTS = {
    "self": "oneself",
    "foe": "the other party",
    "allies": "each ally",
    "enemies": "each enemy",
    "side": "one's whole side",
    "nearby": "those whom the GM says are near",
}
GEAR = {"weapon": "the weapon", "shield": "the shield", "armor": "the armor that was hit", "item": "an item, by name"}
OTHER_ROLLS = {WEAPON_SKILL: "Skill with the weapon in hand", **{each: each.title() for each in DEFENSES}}

_STEPS = {
    "define": "{} is {}",
    "add": "{}: add {}",
    "multiply": "{} × {}",
    "round_down": "{} is rounded down",
    "round_up": "{} is rounded up",
    "at_most": "{} is at most {}",
    "at_least": "{} is at least {}",
    "forbid": "{}: no",
    "switch_off": "{}",
}
_ACTION_TEXTS = {
    "condition": "become {name}{level}{span}",
    "end": "no longer {name}",
    "posture": "now {name}",
    "spend": "lose {amount} {name}",
    "gain": "gain {amount} {name}",
    "restore": "regain {amount} {name}",
    "shed": "shed {amount} {name}",
    "count": "add {amount} to {name}{key}",
    "set": "set {name}{key} to {amount}",
    "attack": "make a free attack",
    "maim": "the part that was hit is crippled for good",
    "check": "check {name}",
    "consult": "roll on the {name} table",
    "say": "“{text}”",
    "stop_bleeding": "the bleeding stops",
    "drop": "drop {gear}",
    "unready": "the weapon is unready",
    "damage": "take {amount} {name} damage",
    "break_weapon": "{gear} breaks",
    "damage_gear": "{gear} takes {amount} damage{limit}",
    "use_up": "use up {amount} of {gear}",
    "reroll": "roll {again}, and keep {name}",
    "set_result": "the roll counts as a {name}",
    "modify_roll": "add {amount} to the number rolled against",
    "lose_aim": "lose the aim",
    "lose_concentration": "lose the spell being cast",
}
_SIGNS = {"*": "×", "**": "^", "==": "=", "!=": "≠", "<=": "≤", ">=": "≥", "true": "yes", "false": "no"}
# A word in quotes, which is left alone; a sign; or a name that is not a function's.
_PART = re.compile(r"""'[^']*'|"[^"]*"|[=!<>]=|\*\*?|(?<![\w.])[^\W\d][\w.]*+(?!\()""")
_NO_RULE = Rule(id="", name="")


def describe_rule_effect(effect: Adjustment | Named, rules: RuleSet, rule: Rule = _NO_RULE) -> str:
    """One effect in words. `rule` supplies the labels of its own figures and settings."""
    return _Describer(rules, rule).effect(effect)


def describe_text(template: str, rules: RuleSet, rule: Rule) -> str:
    """A text template, with each `{formula}` in it described in words."""
    return _Describer(rules, rule).text(template)


def effect_label(change: Adjustment, rules: RuleSet) -> str:
    """The slot that an effect changes, and the effect's label, without its formula. Empty if it has no label."""
    words = re.sub(r"\{[^{}]*\}", "…", change.label).strip()
    return f"{rules.name_of(change.slot)}: {words}" if re.search(r"\w", words) else ""


def rolled_against(roll: str | None) -> str | None:
    """The stat or skill that a check's roll names as a literal. None if there is no roll, or it is computed."""
    return quoted_word(read(roll).tree) if roll else None


def _after_roll_text(effect: effects.Option | effects.Check) -> str:
    """The rolls that the effect follows, as in `after one's damage roll`. Empty unless its moment is after a roll."""
    kinds = " or ".join(ROLL_KINDS[each] for each in effect.after)
    return f"after {kinds or 'no roll'}" if effect.moment == effects.AFTER_ROLL else ""


class _Describer:
    def __init__(self, rules: RuleSet, rule: Rule) -> None:
        self._rules, self._rule = rules, rule
        self._is_injury_slot = False

    def effect(self, effect: Adjustment | Named) -> str:
        match effect:
            case Adjustment():
                return self._with_replaced_step(effect)
            case effects.Stat():
                return self._stat(effect)
            case effects.Table():
                return f"{effect.name}: a table of {counted(len(effect.rows), 'row')}"
            case effects.BodyPlan():
                return f"Hit locations: {', '.join(each.name for each in effect.body.locations)}"
            case effects.ConditionKind():
                span = f"for {self._formula(effect.seconds)} seconds, or " if effect.seconds else ""
                out = ", which puts one out of the fight" if effect.out else ""
                pair = "between two fighters, " if effect.pair else ""
                return f"{effect.name}: a condition {pair}{span}until {SPANS[effect.lasts]}{out}"
            case effects.Maneuver():
                return f"{effect.name}: a maneuver{self._if(effect.when)}"
            case effects.Option():
                levels = f", up to {self._formula(effect.most)} levels" if effect.most != "1" else ""
                actions = f": {self._actions(effect.then)}" if effect.then else ""
                moment = _after_roll_text(effect) or OPTION_MOMENTS[effect.moment]
                return f"{effect.name}: an option {moment}{self._if(effect.when)}{levels}{actions}"
            case effects.Check():
                return self._check(effect)
            case effects.Limit():
                how = "Refused" if effect.refuses else "Flagged"
                test = "" if re.search("[<>=≤≥≠]", effect.excess) else " > 0"
                return f"{how} as “{self.text(effect.label)}” if {self._formula(effect.excess)}{test}"
            case effects.Badge():
                return f"Marked “{self.text(effect.label)}”{self._if(effect.when)}"

    def _with_replaced_step(self, change: Adjustment) -> str:
        if (step := change.in_place_of) is None:
            return self._adjustment(change)
        source = next((each for each in self._rules.in_force if is_source(step, each)), _NO_RULE)
        old = Adjustment(do=step.do, slot=change.slot, formula=step.formula, when=step.when)
        words = f"“{describe_rule_effect(old, self._rules, source)}”" + (f" of {source.name}" if source.name else "")
        if change.do == "switch_off":
            return f"Switched off: the step {words}"
        return f"{self._adjustment(change)}, in place of the step {words}"

    def _adjustment(self, change: Adjustment) -> str:
        self._is_injury_slot = any(change.slot == slot.name for slot in INJURY.slots)
        amount = self._formula(change.formula)
        if change.do == "multiply" and " " in amount:
            amount = f"({amount})"
        is_base = change.do == "define" and change.slot in self._rules.stats
        wording = "{} starts at {}" if is_base else _STEPS[change.do]
        return wording.format(self._rules.name_of(change.slot), amount) + self._if(change.when)

    def _stat(self, stat: effects.Stat) -> str:
        kind = "starts at"
        if stat.kind == "pool":
            kind = "a tally, with a threshold of" if stat.counts_up else "a pool of"
        cost = f"; its cost in points is {self._formula(stat.cost)}" if stat.cost else ""
        return f"{stat.name}: {kind} {self._formula(stat.base)}{cost}"

    def _check(self, check: effects.Check) -> str:
        moment = MOMENTS[check.moment].label if check.moment in MOMENTS else check.moment
        steps = []
        if check.roll:
            own = self._roll(check.roll, check.modifier)
            theirs = self._roll(check.opposed_by, check.opposing_modifier) if check.opposed_by else ""
            steps.append(f"A Quick Contest of {own} against their {theirs}" if theirs else f"Roll against {own}")
        elif check.dice:
            steps.append(f"Roll {self._formula(check.dice)}")
        for place, outcome in enumerate(check.outcomes):
            always = "Otherwise" if place else "Then"
            lead = always if outcome.when == "True" else f"If {self._formula(outcome.when)}"
            steps.append(f"{lead}: {self._actions(outcome.then) or 'nothing'}")
        return ". ".join(
            (f"{check.name}: {_after_roll_text(check) or lower_first(moment)}{self._if(check.when)}", *steps)
        )

    def _roll(self, roll: str, modifier: str) -> str:
        name = rolled_against(roll) or ""
        other = OTHER_ROLLS.get(name, "")
        rolled = (other if name in DEFENSES else lower_first(other)) or self._rules.name_of(name) or self._formula(roll)
        return rolled + self._at(modifier)

    def _at(self, modifier: str) -> str:
        return f" at {self._formula(modifier)}" if modifier != "0" else ""

    def _actions(self, actions: tuple[Action, ...]) -> str:
        return "; ".join(map(self._action, actions))

    def _action(self, action: Action) -> str:
        rules, amount = self._rules, self._formula(action.amount)
        do = (
            {"spend": "gain", "restore": "shed"}.get(action.do, action.do) if rules.is_tally(action.name) else action.do
        )
        tables = rules.choices("book_tables") if do == "consult" else {}
        fixed = {CHOSEN: "in a posture of one's choice"} if do == "posture" else FIXED_NAMES.get(do, {})
        words = _ACTION_TEXTS[do].format(
            name=tables.get(action.name) or lower_first(fixed.get(action.name, "")) or rules.name_of(action.name),
            gear=action.name if action.gear == "item" else GEAR[action.gear],
            limit=f", and breaks at {self._formula(action.limit)}" if action.limit else "",
            again="again" if amount == "1" else f"{amount} more times",
            amount=amount,
            level=f" {amount}" if amount != "1" else "",
            span=f" for {self._formula(action.seconds)} seconds" if action.seconds else "",
            key=f" for that {self._formula(action.key)}" if action.key else "",
            text=self.text(action.text),
        )
        if action.resisted_by:
            words += f", unless resisted by {rules.name_of(action.resisted_by)}{self._at(action.modifier)}"
        return words if action.whom == "self" else f"{words} ({SUBJECTS[action.whom]})"

    def _if(self, when: str) -> str:
        return "" if when == "True" else f", if {self._formula(when)}"

    def text(self, template: str) -> str:
        return re.sub(r"\{([^{}]+)\}", lambda found: f"[{self._formula(found[1])}]", template)

    def _formula(self, text: str) -> str:
        return _PART.sub(lambda found: _SIGNS.get(found[0].lower()) or self._name(found[0]), " ".join(text.split()))

    def _name(self, typed: str) -> str:
        name, rule = typed.lower(), self._rule
        family, _, member = name.partition(".")
        labelled = self._rules.slots.get(name) or FACTS.get(name) or VARIABLES.get(name)
        if name in self._rules.stats and name not in rule.figures:
            return score_name(self._rules.stats[name])
        if name.startswith("maneuver") and name in FACTS and self._is_injury_slot:
            return f"defender's {FACTS[name].label}"
        if known := rule.figures.get(name) or labelled:
            return known.label or typed
        if family in PARTIES and member:
            return f"{family}'s " + self._name(member).removeprefix("defender's ")
        if family in FAMILIES and member:
            return FAMILIES[family].label.format(self._rules.name_of(member))
        settings = {f"setting.{each.id}": each.label for each in rule.settings}
        return {"value": "its value so far", **settings}.get(name, typed)
