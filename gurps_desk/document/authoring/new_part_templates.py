"""Templates for what a rule can add to the game: options, checks, stats, conditions and so on."""

from collections.abc import Iterator
from typing import NamedTuple

from gurps_desk.document.authoring.rule_parts import NamedFigure, RulePart
from gurps_desk.model.action import CHARACTER_POINTS, COUNTING, Action
from gurps_desk.model.effect import (
    AFTER_ROLL,
    Adjustment,
    Badge,
    Check,
    ConditionKind,
    Limit,
    Maneuver,
    Option,
    Outcome,
    Stat,
    Table,
    actions_of,
)
from gurps_desk.model.rule import Example, Reading, Setting
from gurps_desk.rules.catalogue.actions import WEAPON_SKILL
from gurps_desk.rules.evaluation.ruleset import RuleSet
from gurps_desk.rules.validation.declarations import action_name_choices
from gurps_desk.rules.vocabulary import Vocabulary

NEW = "Something new"

_OPTION = Option(do="option", id="", name="New option", moment="attack")
_EVENT = Check(do="check", id="", name="New event", moment="injured", outcomes=(Outcome(),))
_CHECK = _EVENT.but(name="New check", roll="'ht'", outcomes=(Outcome(when="not success"),))
_STAT = Stat(do="stat", id="", name="New stat", base="10", panel="House rules")
_REROLL = Action(do="reroll", name="last")
_SECOND_CHANCE = _OPTION.but(moment=AFTER_ROLL, when="success if roll.by = 'foe' else not success")
_DEFAULT_TARGETS = {"spend": "fp", "restore": "fp", "condition": "stunned", "end": "stunned", "posture": "lying"}


class PartTemplate(NamedTuple):
    title: str
    group: str
    meaning: str
    part: RulePart


def new_part_templates(rules: RuleSet) -> Iterator[PartTemplate]:
    pool = _STAT.but(name="New pool", kind="pool", panel=rules.pools.get("hp", _STAT).panel)
    by_dice = _EVENT.but(name="New roll", dice="3d", outcomes=(Outcome(when="rolled <= 6"),))
    counting = _EVENT.but(outcomes=(Outcome(then=(Action(do="count", name="count"),)),))
    table = Table(do="table", id="", name="New table", columns=("key", "value"), rows=())
    price = Action(do="spend", name=CHARACTER_POINTS)
    buying = _SECOND_CHANCE.but(when="not success", then=(price, Action(do="set_result", name="success")))
    weapons, won = repr(WEAPON_SKILL), (Outcome(when="success"),)
    contest = _CHECK.but(name="New contest", moment="called", roll=weapons, opposed_by=weapons, outcomes=won)
    shared = Action(do="set", name="side_roll", amount="rolled", whom="side")
    for_sides = _event("Roll for the side", "side_round", shared).but(dice="1d")
    poison = Action(do="damage", name="tox", amount="1d", text="follow-up", key="location.name", whom="foe")
    follow_up = _event("New follow-up", "hit_landed", poison).but(when="hit.penetrating")
    stun = Action(do="condition", name="stunned", whom="foe", resisted_by="ht")
    affliction = _event("New affliction", "hit_landed", stun)
    riposte = _event("Riposte", "after_defense", Action(do="attack"))
    riposte = riposte.but(when="defense = 'parry' and success and defense.critical", optional=True)
    level = Setting(id="", label="Level", value=1, reading=Reading(source="level"))
    templates: tuple[tuple[str, str, RulePart], ...] = (
        ("An attack option", "A choice on the attack card, with levels or a cost.", _OPTION),
        ("A defense option", "A choice made with a defense, like retreating.", _OPTION.but(moment="defense")),
        ("An option for any time", "Such as extra effort.", _OPTION.but(moment="any_time")),
        ("An option after a roll", "Reroll it, or buy a success with a character point.", buying),
        ("A check", "A roll at some moment, with outcomes by margin.", _CHECK),
        ("A Quick Contest", "Both parties roll, with outcomes by who wins.", contest),
        ("A roll for each side", "Dice that a whole side shares for a round, as for initiative.", for_sides),
        ("A follow-up", "More damage when one's blow gets through, as from poison.", follow_up),
        ("An affliction", "A condition that one's blow gives, unless it is resisted.", affliction),
        ("A free attack", "Outside one's maneuver: a riposte, a cleave, an attack of opportunity.", riposte),
        ("An event", "Something that just happens: each day, after a spell.", _EVENT),
        ("A roll on a table", "Dice, with outcomes by their total.", by_dice),
        ("A counter", "For formulas to read: dodges this turn, wear on armor.", counting),
        ("An attribute", "A new stat to buy and roll against.", _STAT.but(cost="5 * levels", rolls_as="iq")),
        ("A derived stat", "A new number on the sheet.", _STAT),
        ("A pool", "Points to spend and regain, like FP.", pool),
        ("A tally", "A pool that rises from 0, like stress.", pool.but(name="New tally", counts_up=True)),
        ("A limit", "A bound on building characters.", Limit(do="limit", id="", excess="no", label="Past a limit")),
        ("A condition", "A state with a duration.", ConditionKind(do="condition", id="", name="New condition")),
        ("A table", "Rows for formulas to look up. Paste them from a spreadsheet.", table),
        ("A maneuver", "Another way to spend a turn.", Maneuver(do="maneuver", id="", name="New maneuver")),
        ("A badge", "A word shown beside a character.", Badge(do="badge", id="", label="New badge", when="no")),
        ("A setting", "A number or switch to change on the Rules page.", Setting(id="", label="New setting", value=1)),
        ("A trait's level", "A parameter that each row of the rule's trait gives.", level),
        ("A figure", "A formula with a name, for this rule's others.", NamedFigure(id="", label="New figure")),
        ("An example", "Numbers that the rule must give, tried as you type.", Example(text="", expect={"0": 0})),
    )
    return (PartTemplate(title, NEW, meaning, part) for title, meaning, part in templates)


def pool_templates(pool: Stat) -> Iterator[PartTemplate]:
    """The parts that a pool or tally usually needs beside it."""
    name, spend = pool.name, (Action(do="spend", name=pool.id),)
    worse, better = ("rises", "falls") if pool.counts_up else ("is spent", "comes back")
    spent = _EVENT.but(name=f"{name} {worse}", outcomes=(Outcome(then=spend),))
    yield PartTemplate(f"It {worse} at some moment", NEW, "After a spell, a hit or the like.", spent)
    restore = (Outcome(then=(Action(do="restore", name=pool.id),)),)
    restored = _EVENT.but(name=f"{name} {better}", moment="day", outcomes=restore)
    yield PartTemplate(f"It {better} at some moment", NEW, "Each day, each session or the like.", restored)
    edge, test = ("passes its threshold", f"> {pool.id}") if pool.counts_up else ("runs out", "<= 0")
    when = f"loss.pool = '{pool.id}' and current.{pool.id} {test}"
    check = _CHECK.but(name=f"{name} check", moment="loss", when=when)
    yield PartTemplate(f"A check when it {edge}", NEW, "With outcomes by margin.", check)
    affordable = "True" if pool.counts_up else f"current.{pool.id} > 0"
    yield PartTemplate("An option that is paid for with it", NEW, "", _OPTION.but(when=affordable, then=spend))
    reroll = _SECOND_CHANCE.but(name="Reroll", then=(*spend, _REROLL))
    yield PartTemplate("A reroll that is paid for with it", NEW, "Offered after a roll that goes badly.", reroll)


def condition_templates(kind: ConditionKind) -> Iterator[PartTemplate]:
    """The events that belong to one condition."""
    harm = Action(do="damage", name="tox", text="ignores dr")
    for title, moment, variable, actions in (
        ("It deals damage at each of its intervals", "interval", "recurring", (harm,)),
        ("Something happens when it begins", "began", "began", ()),
        ("Something happens when it ends", "lifted", "ended", ()),
    ):
        event = _event(kind.name, moment, *actions).but(when=f"{variable} = '{kind.id}'")
        yield PartTemplate(title, NEW, "", event)


def _event(name: str, moment: str, *actions: Action) -> Check:
    return _EVENT.but(name=name, moment=moment, outcomes=(Outcome(then=actions),))


def default_action(do: str, vocabulary: Vocabulary) -> Action:
    """A new action, aimed at the rule's latest pool or condition, or else a common one. A `check` gets no name."""
    # Offer only this rule's counters, and not the edition's.
    counted = (each.name for effect in vocabulary.rule.effects for each in actions_of(effect) if each.do in COUNTING)
    counters = [*counted, "count"] if do in COUNTING else []
    choices = [] if do == "check" else list(action_name_choices(do, vocabulary.rules) or counters)
    own = [each.id for each in reversed(vocabulary.rule.effects) if not isinstance(each, Adjustment)]
    name = next((each for each in (*own, _DEFAULT_TARGETS.get(do), *choices) if each in choices), "")
    amount, gear = "0" if do in ("consult", "set") else "1", "item" if do == "use_up" else "weapon"
    return Action.model_validate({"do": do, "name": name, "amount": amount, "gear": gear})
