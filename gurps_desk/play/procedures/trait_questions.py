"""Asking the GM what a trait's row does not say, at the first hit or attack for which it matters."""

from dataclasses import replace

from gurps_desk.core.memo import cache_by_identity
from gurps_desk.model import tree
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Character
from gurps_desk.model.effect import Plain
from gurps_desk.model.rows import Trait
from gurps_desk.model.rule import Question
from gurps_desk.model.state import Condition
from gurps_desk.play.base.blow import Blow
from gurps_desk.play.base.draft import Draft
from gurps_desk.play.base.prompt import Choice, Prompt, Steps
from gurps_desk.play.state.attacks.strike import Strike
from gurps_desk.play.state.conditions import add_condition, is_dead
from gurps_desk.play.state.hit_location import find_location
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.evaluation.ruleset import rules_of_traits
from gurps_desk.rules.evaluation.scope import RuleScope, Situation
from gurps_desk.rules.evaluation.sheet_cache import remembered
from gurps_desk.rules.evaluation.trait_rules import BoundRule, parameter_key

_ANSWER_KEPT_HINT = "The answer is kept, and can be changed on the trait’s In play page."
_filled = cache_by_identity(256)(BoundRule.filled)


def with_current_victim(victim: Sheet, blow: Blow) -> Blow:
    """The blow, updated to the victim's current sheet."""
    if victim is blow.victim:
        return blow
    return replace(blow, victim=victim, hit_location=find_location(victim, blow.hit_location.name))


def unanswered_trait_questions(blow: Blow) -> list[str]:
    """The questions that the hit would raise in play."""
    asked = _questions(blow.victim, "hit")
    return [
        text for bound, _, question in asked if (text := _question_text(blow.victim, blow.aftermath, bound, question))
    ]


def ask_about_traits(draft: Draft, blow: Blow) -> Steps[Blow]:
    """The blow, once the GM has answered or skipped each question that it raises."""
    who = blow.victim.character.id
    for bound, number, question in _questions(blow.victim, "hit"):
        if text := _question_text(blow.victim, blow.aftermath, bound, question):
            yield from _ask(draft, who, bound, number, text)
            blow = with_current_victim(draft.sheet(who), blow)
    return blow


def ask_about_attacker(draft: Draft, strike: Strike) -> Steps[None]:
    for bound, number, question in _questions(strike.attacker, "attack"):
        now = strike.now(draft.campaign)
        if text := _question_text(now.attacker, now.situation, bound, question):
            yield from _ask(draft, strike.character, bound, number, text)


@remembered
def _questions(sheet: Sheet, before: str) -> list[tuple[BoundRule, int, Question]]:
    bound = rules_of_traits(sheet.build.traits, sheet.rulebook)
    return [(each, n, asked) for each in bound for n, asked in enumerate(each.rule.questions) if asked.before == before]


def _question_text(sheet: Sheet, situation: Situation, bound: BoundRule, question: Question) -> str:
    """The question's text, or empty if it does not apply to the situation."""
    scope = RuleScope(sheet, _filled(bound), situation)
    return scope.words(question.text) if not is_dead(sheet) and scope.evaluate(question.when) else ""


def _ask(draft: Draft, who: str, bound: BoundRule, number: int, text: str) -> Steps[None]:
    replies = {str(n): each for n, each in enumerate(bound.rule.questions[number].replies)}
    answer = yield Prompt(
        "choice",
        f"trait:{bound.row.id}:{bound.rule.id}:{number}",
        f"{draft.name(who)}: {text}",
        hint=_ANSWER_KEPT_HINT if any(each.parameters for each in replies.values()) else "",
        choices=tuple(Choice(key, each.label) for key, each in replies.items()),
        likely="0",
    )
    if not answer.skipped and (reply := replies.get(answer.choice)):
        corrections = {parameter_key(bound.rule, name): value for name, value in reply.parameters.items()}
        draft.campaign = _with_trait_parameters(draft.campaign, who, bound.row.id, corrections)
        if reply.condition:
            add_condition(draft, who, Condition(kind=reply.condition))


def _with_trait_parameters(campaign: Campaign, who: str, row_id: str, corrections: dict[str, Plain]) -> Campaign:
    """Set parameters on a trait. The original and all of its copies are changed, since their traits are identical."""
    original = campaign.character(who).copy_of or who
    alike: list[Character] = [each for each in campaign.characters if original in (each.id, each.copy_of)]
    for each in alike if corrections else ():
        if isinstance(row := tree.find(each.build.traits, row_id), Trait):
            row = row.but(parameters=row.parameters | corrections)
            campaign = campaign.with_character(each.with_build(traits=tree.replaced(each.build.traits, row)))
    return campaign
