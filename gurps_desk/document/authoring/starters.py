"""All that a rule could change or add, in the game's words, each as a part to start from."""

from collections.abc import Iterator
from typing import NamedTuple

from gurps_desk.core.formula import formula
from gurps_desk.core.text import folded
from gurps_desk.document.authoring.parts import NamedFigure, Part, Where, names_in, unused_name, with_new, words_of
from gurps_desk.model import effect as effects
from gurps_desk.model.effect import Adjustment, Named
from gurps_desk.model.rule import Example, Rule, Setting
from gurps_desk.rules.catalogue.character import SPELLED_OUT
from gurps_desk.rules.catalogue.declaration import Slot
from gurps_desk.rules.catalogue.slots import TOPICS, slots_opened_by
from gurps_desk.rules.describing import described
from gurps_desk.rules.ruleset import RuleSet
from gurps_desk.rules.validation.declarations import steps_for
from gurps_desk.rules.validation.places import places
from gurps_desk.rules.vocabulary import kind_of

NEW = "Something new"
REWRITE = "Rewrite"

KIND_NAMES: dict[type[Part], str] = {
    effects.Stat: "Stat",
    effects.Table: "Table",
    effects.BodyPlan: "Hit locations",
    effects.ConditionKind: "Condition",
    effects.Maneuver: "Maneuver",
    effects.Option: "Option",
    effects.Check: "Check",
    effects.Limit: "Limit",
    effects.Badge: "Badge",
    Setting: "Setting",
    NamedFigure: "Figure",
    Example: "Example",
}
_FIRST_FORMULAS = {"a number": "1", "yes or no": "yes", "a word": "value", "dice": "1d"}


class Starter(NamedTuple):
    title: str
    group: str
    meaning: str
    part: Part


def starters(rules: RuleSet) -> list[Starter]:
    changes = [_change(slot, topic.title) for topic in TOPICS for slot in topic.slots]
    stats = [_change(slot, "Attributes and pools") for each in rules.stats.values() for slot in slots_opened_by(each)]
    checks = [
        _change(slot, "Rolls that the rules call for")
        for each in rules.checks.values()
        for slot in reversed(slots_opened_by(each))
        if each.roll or slot.name.endswith(".due")
    ]
    return [*_new_things(rules), *changes, *stats, *checks, *_rewrites(rules)]


def matching(offered: list[Starter], search: str) -> list[Starter]:
    """Those with every word. Words in the title count for more, and a short title for more than a long one."""
    words = folded(search).split()

    def rank(starter: Starter) -> tuple[object, ...]:
        title = folded(starter.title)
        return -sum(word in title for word in words), starter.group == REWRITE, starter.group != NEW, len(title)

    found = [each for each in offered if all(word in folded(" ".join(each[:3])) for word in words)]
    return sorted(found, key=rank) if words else found


def started(rule: Rule, starter: Starter, rules: RuleSet, because_of: Part | None = None) -> tuple[Rule, Where]:
    """`because_of` is an option, condition or maneuver of this rule, to which a change is then tied."""
    part = starter.part
    if isinstance(part, Adjustment):
        part = _tied(part, because_of)
    elif isinstance(part, Example):
        part = _first_example(rule, rules)
    elif starter.group == REWRITE and isinstance(part, Named):
        rule = _borrowing(rule, rules.rule_of(part).but(effects=(part,)), rules)
        part = part.but(setting="")
    else:
        part = part.but(id=unused_name(words_of(part), rule, rules))
    return with_new(rule, part)


def duplicated(rule: Rule, part: Part, rules: RuleSet) -> tuple[Rule, Where]:
    """The part is added again, under another name in formulas if the rule still has its own."""
    if not isinstance(part, Adjustment | Example | effects.BodyPlan) and part.id in names_in(rule):
        part = part.but(id=unused_name(part.id, rule, rules))
    return with_new(rule, part)


def _change(slot: Slot, group: str) -> Starter:
    kind = kind_of(slot.default)
    part = Adjustment.model_validate({"do": steps_for(kind)[0], "slot": slot.name, "formula": _FIRST_FORMULAS[kind]})
    return Starter(slot.label, group, SPELLED_OUT.get(slot.name, slot.meaning), part)


def _new_things(rules: RuleSet) -> Iterator[Starter]:
    def new(title: str, meaning: str, part: Part) -> Starter:
        return Starter(title, NEW, meaning, part)

    option = effects.Option(do="option", id="", name="New option", moment="attack")
    yield new("An attack option", "A choice on the attack card, with levels or a cost.", option)
    yield new("A defense option", "A choice made with a defense, like retreating.", option.but(moment="defense"))
    yield new("An option for any time", "Such as extra effort.", option.but(moment="any_time"))
    check = effects.Check(do="check", id="", name="New check", moment="injured")
    by_margin = (effects.Outcome(when="not success"),)
    yield new("A check", "A roll at some moment, with outcomes by margin.", check.but(roll="'ht'", outcomes=by_margin))
    always = (effects.Outcome(),)
    yield new("An event", "Something that just happens: each day, after a spell.", check.but(outcomes=always))
    by_dice = (effects.Outcome(when="rolled <= 6"),)
    yield new("A roll on a table", "Dice, with outcomes by their total.", check.but(dice="3d", outcomes=by_dice))
    stat = effects.Stat(do="stat", id="", name="New stat", base="10", panel="House rules")
    yield new("An attribute", "A new stat to buy and roll against.", stat.but(cost="5 * levels", rolls_as="iq"))
    yield new("A derived stat", "A new number on the sheet.", stat)
    pool = stat.but(name="New pool", kind="pool", panel=rules.pools["hp"].panel if "hp" in rules.pools else stat.panel)
    yield new("A pool", "Points to spend and regain, like FP.", pool)
    yield new("A tally", "A pool that rises from 0, like stress.", pool.but(name="New tally", counts_up=True))
    limit = effects.Limit(do="limit", id="", excess="no", label="Past a limit")
    yield new("A limit", "A bound on building characters.", limit)
    condition = effects.ConditionKind(do="condition", id="", name="New condition")
    yield new("A condition", "A state such as being stunned, with a duration.", condition)
    table = effects.Table(do="table", id="", name="New table", columns=("key", "value"), rows=())
    yield new("A table", "Rows for formulas to look up. Paste them from a spreadsheet.", table)
    yield new("A maneuver", "Another way to spend a turn.", effects.Maneuver(do="maneuver", id="", name="New maneuver"))
    badge = effects.Badge(do="badge", id="", label="New badge", when="no")
    yield new("A badge", "A word beside a character while something holds.", badge)
    setting = Setting(id="", label="New setting", value=1)
    yield new("A setting", "A number or switch to change later on the Rules page.", setting)
    yield new(
        "A figure", "A formula with a name, for this rule's other formulas.", NamedFigure(id="", label="New figure")
    )
    yield new("An example", "Numbers that the rule must give, tried as you type.", Example(text="", expect={"0": 0}))


def _rewrites(rules: RuleSet) -> Iterator[Starter]:
    kinds = (rules.tables, rules.options, rules.checks, rules.conditions, rules.maneuvers, rules.stats)
    things: list[Named] = [thing for kind in kinds for thing in kind.values()]
    for thing in (*things, effects.BodyPlan(do="body", body=rules.body)):
        title = ": ".join(filter(None, (KIND_NAMES[type(thing)], words_of(thing))))
        yield Starter(title, REWRITE, described(thing, rules, rules.rule_of(thing)).partition(": ")[2], thing)


def _tied(change: Adjustment, cause: Part | None) -> Adjustment:
    match cause:
        case effects.Option():
            per_level = change.do == "add" and cause.most != "1"
            tie = f"option.{cause.id}"
            return change.but(when=tie, label=cause.name, formula=tie if per_level else change.formula)
        case effects.ConditionKind():
            return change.but(when=f"condition.{cause.id}", label=cause.name)
        case effects.Maneuver():
            return change.but(when=f"maneuver = '{cause.id}'", label=cause.name)
    return change


def _first_example(rule: Rule, rules: RuleSet) -> Example:
    """It asks about the first thing that the rule decides."""
    asked = {effects.Stat: "{}", effects.Limit: "broken.{}", effects.Check: "{}.due"}
    names = (
        each.slot if isinstance(each, Adjustment) else asked.get(type(each), "").format(each.id)
        for each in rule.effects
    )
    return Example(text="", edition=rules.edition.id, expect={next(filter(None, names), "st"): 0})


def _borrowing(rule: Rule, source: Rule, rules: RuleSet) -> Rule:
    """With the figures and settings that the effects of `source` use."""
    waiting = [text for place in places(source.but(figures={}), rules) for text in place.formulas]
    names: set[str] = set()
    while waiting:
        new = formula(waiting.pop()).names - names
        names |= new
        waiting += (source.figures[name].formula for name in new if name in source.figures)
    own = {each.id for each in rule.settings}
    settings = (each for each in source.settings if f"setting.{each.id}" in names and each.id not in own)
    figures = {name: each for name, each in source.figures.items() if name in names}
    return rule.but(figures=figures | rule.figures, settings=(*rule.settings, *settings))
