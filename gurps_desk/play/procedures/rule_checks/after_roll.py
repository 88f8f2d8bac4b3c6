"""The moment after a roll, at which the roller's rules or another's may change it.

This wraps a procedure and intercepts its answers, so it covers every roll without the procedure knowing.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from gurps_desk.core.formula import Value
from gurps_desk.core.memo import cache_by_identity, cached_property
from gurps_desk.core.record import record
from gurps_desk.core.text import normalize
from gurps_desk.model.action import ON_THE_ROLL
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.effect import AFTER_ROLL, Check, Option, RollKind, actions_of
from gurps_desk.model.rule import Rulebook
from gurps_desk.model.task import Answer, TakeTurn, Task
from gurps_desk.play.base.draft import Draft
from gurps_desk.play.base.lookups import side_members
from gurps_desk.play.base.prompt import Choice, Prompt, Steps
from gurps_desk.play.base.success import result_of
from gurps_desk.play.procedures.rule_checks import checks
from gurps_desk.play.procedures.rule_checks.roll_changes import OpenRoll
from gurps_desk.play.procedures.rule_checks.rule_actions import CheckContext
from gurps_desk.play.state import participants
from gurps_desk.play.state.attacks.strike import Strike
from gurps_desk.play.state.option_costs import is_on_offer, price_text
from gurps_desk.rules.catalogue.actions import ROLL_PURPOSES
from gurps_desk.rules.evaluation.ruleset import RuleSet
from gurps_desk.rules.evaluation.scope import NO_SITUATION, Situation

_KEEP = "keep the roll"
"""The key of the choice to keep the roll. It cannot clash with an option's id, since those have no spaces."""
_BY = {"own": "self", "damage_dealt": "self", "ally": "ally"}
_OF_AN_ATTACK = ("attack", "defend", "damage")


@record
class _Attack:
    """The attack under way, as it stood at its roll: a thrown weapon has left the hand by the defense."""

    campaign: Campaign
    task: TakeTurn

    @cached_property
    def situation(self) -> Situation:
        who = self.task.character
        number = self.campaign.character(who).state.stance.attacks_made
        return Strike(self.campaign, who, self.task.declaration, number).situation


class _Party(NamedTuple):
    """A character whom a roll concerns, the kind of roll it is for them, and their other party, if any."""

    who: str
    kind: RollKind
    other: str
    attack: Situation = NO_SITUATION
    weapon: str = ""

    def in_attack(self, attack: _Attack) -> "_Party":
        weapon = attack.task.declaration.weapon if self.who == attack.task.character else ""
        return self._replace(attack=attack.situation, weapon=weapon)


def with_moments_after_rolls(draft: Draft, task: Task, steps: Steps[None]) -> Steps[None]:
    """Run `steps`, letting rules change each roll before the procedure sees it."""
    prompt, attack = next(steps, None), None
    while prompt:
        answer = yield prompt
        if isinstance(task, TakeTurn) and (attack is None or _purpose(prompt) == "attack"):
            attack = _Attack(draft.campaign, task)
        settled = []
        for row, reply in zip(prompt.rows or (prompt,), answer.rows or (answer,), strict=False):
            roll = OpenRoll(row, reply)
            if (reply.total is not None or reply.verdict) and draft.campaign.find(row.character):
                parties = [each for each in _parties(draft, task, row) if _effects(draft, each)]
                if parties and attack and _purpose(row) in _OF_AN_ATTACK:
                    parties = [each.in_attack(attack) for each in parties]
                if parties:
                    yield from _play_reactions(draft, roll, parties)
            settled.append(roll.answer)
        try:
            prompt = steps.send(answer.but(rows=tuple(settled)) if answer.rows else settled[0])
        except StopIteration:
            return


def _purpose(prompt: Prompt) -> str:
    return prompt.key.partition(":")[0]


def _parties(draft: Draft, task: Task, prompt: Prompt) -> Iterator[_Party]:
    roller, purpose = prompt.character, _purpose(prompt)
    attacker, target = (task.character, task.declaration.target) if isinstance(task, TakeTurn) else ("", "")
    other = {attacker: target, target: attacker}.get(roller, "")
    if purpose == "damage" and roller == attacker:
        yield from (_Party(roller, "damage_dealt", other), _Party(other, "damage_taken", roller))
    # To hit a bystander by mistake is no success, so nothing that helps a roll is offered for it.
    elif prompt.kind == "success" and purpose != "stray":
        yield _Party(roller, "own", other)
        if _allies_matter(draft.campaign.rulebook):
            yield from (_Party(ally, "ally", roller) for ally in _allies(draft, roller))
        if purpose in (("attack", "contest") if roller == attacker else ("defend", "resist")):
            yield _Party(other, "attacker" if roller == attacker else "defender", roller)


@cache_by_identity(16)
def _allies_matter(rulebook: Rulebook) -> bool:
    """Whether any rule reacts to an ally's roll. Only house rules do, so most rolls need not read allies' sheets."""
    effects = (each for rule in rulebook.rules if rule.on for each in rule.effects if isinstance(each, Option | Check))
    return any(each.moment == AFTER_ROLL and "ally" in each.after for each in effects)


def _allies(draft: Draft, who: str) -> list[str]:
    """The standing members of the same side or, for a player character outside a fight, the rest of the party."""
    side = side_members(draft.campaign, who) or participants.party(draft.campaign)
    return [each for each in side if each != who and not draft.sheet(each).out] if who in side else []


@lru_cache(maxsize=256)
def _after_roll_effects(rules: RuleSet) -> list[Option | Check]:
    every: list[Option | Check] = [*rules.checks.values(), *rules.options.values()]
    return [each for each in every if each.moment == AFTER_ROLL]


def _effects(draft: Draft, party: _Party) -> list[Option | Check]:
    if not draft.campaign.find(party.who):
        return []
    return [each for each in _after_roll_effects(draft.sheet(party.who).rules) if party.kind in each.after]


def _context(draft: Draft, roll: OpenRoll, party: _Party) -> CheckContext:
    result, purpose = result_of(roll.answer), _purpose(roll.prompt)
    is_named = purpose in ROLL_PURPOSES or purpose in draft.sheet(roll.prompt.character).rules.checks
    own_figures = draft.sheet(party.who).facts
    facts: dict[str, Value] = {
        # The attacker's maneuver must not stand in for another party's.
        **{name: value for name, value in party.attack.facts.items() if name not in own_figures},
        "roll.purpose": purpose if is_named else "other",
        "roll.name": normalize(roll.prompt.title),
        "roll.by": _BY.get(party.kind, "foe"),
        **(result.facts if result else {"rolled": roll.answer.total or 0}),
    }
    other = draft.sheet(party.other) if draft.campaign.find(party.other) else None
    return CheckContext(party.who, Situation(facts, other), party.weapon, roll=roll)


def _play_reactions(draft: Draft, roll: OpenRoll, parties: list[_Party]) -> Steps[None]:
    """Play the checks that change the roll, then offer options, then play the checks that only react to it.

    After each change everyone may choose again, but an option can be used only once for one roll.
    """
    yield from _play_checks(draft, roll, parties, changing=True)
    taken: set[tuple[str, str]] = set()
    declined: dict[_Party, Answer] = {}
    while party := next((each for each in parties if declined.get(each) != roll.answer), None):
        if option := (yield from _offer(draft, roll, party, taken)):
            taken.add((party.who, option.id))
            context = _context(draft, roll, party).given({f"option.{option.id}": 1})
            yield from checks.apply_actions(draft, option, option.then, context)
        else:
            declined[party] = roll.answer
    yield from _play_checks(draft, roll, parties, changing=False)


def _play_checks(draft: Draft, roll: OpenRoll, parties: list[_Party], *, changing: bool) -> Steps[None]:
    for party in parties:
        for check in _effects(draft, party):
            if isinstance(check, Check) and any(each.do in ON_THE_ROLL for each in actions_of(check)) == changing:
                yield from checks.play_check(draft, check, _context(draft, roll, party))


def _offer(draft: Draft, roll: OpenRoll, party: _Party, taken: set[tuple[str, str]]) -> Steps[Option | None]:
    who, situation = party.who, _context(draft, roll, party).situation
    options = [each for each in _effects(draft, party) if isinstance(each, Option) and (who, each.id) not in taken]
    if not options:
        return None
    sheet = draft.sheet(who)
    offered = {each.id: each for each in options if is_on_offer(sheet, each, situation)}
    if not offered:
        return None
    names, keys = [each.name for each in offered.values()], iter("UIOP")
    uses = (Choice(each.id, f"Use {each.name}", shortcut=next(keys, "")) for each in offered.values())
    whose = "" if who == roll.prompt.character else f"{draft.name(roll.prompt.character)}, "
    prices = (price_text(sheet, each, situation) for each in offered.values())
    hint = " ".join(filter(None, (f"{whose}{roll.prompt.title}: {roll.text}.", *prices)))
    choices = (Choice(_KEEP, "Keep the roll", shortcut="K"), *uses)
    title = f"Use {' or '.join(names)}?"
    answer = yield Prompt("choice", f"{AFTER_ROLL}:{who}", title, who, hint, choices=choices, likely=_KEEP)
    return None if answer.skipped else offered.get(answer.choice)
