"""Asking the GM what only the GM knows of a weapon, such as whether it is silver."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from gurps_desk.core.formula import FormulaError
from gurps_desk.core.memo import cache_by_identity
from gurps_desk.core.text import normalize
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.effect import Adjustment, Check, Named
from gurps_desk.model.rule import Rule
from gurps_desk.play.base.blow import Blow
from gurps_desk.play.base.draft import Draft
from gurps_desk.play.base.prompt import Choice, Prompt, Steps
from gurps_desk.play.procedures.trait_questions import ask_about_traits
from gurps_desk.play.state.conditions import is_dead
from gurps_desk.play.state.pools import Loss, loss_facts
from gurps_desk.rules.damage_phrases import harm_words, phrase_parts
from gurps_desk.rules.derived.armor_layers import FRONTAL, layers_of
from gurps_desk.rules.derived.sheet import Sheet, sheet_of
from gurps_desk.rules.evaluation.dependencies import names_behind
from gurps_desk.rules.evaluation.rule_formulas import first_arguments, formulas_of
from gurps_desk.rules.evaluation.ruleset import RuleSet
from gurps_desk.rules.evaluation.sheet_cache import remembered

_CIRCUMSTANCE = re.compile(r"\b(?:if|after|when|while|unless|in|during)\b", re.IGNORECASE)
_NO_OR_YES = (Choice("no", "No", shortcut="n"), Choice("yes", "Yes", shortcut="y"))
_SLOTS_OF_THE_HIT = ("immune", "vulnerable", "resist.bonus", "damage.")


def _settings_tested(rule: Rule, effect: Adjustment | Named, function: str) -> set[str]:
    """The names that the effect's formulas pass to `function`, directly or through the rule's figures."""
    texts = list(formulas_of(effect))
    with suppress(FormulaError):
        texts += (rule.figures[name].formula for name in names_behind(rule, *texts) & rule.figures.keys())
    return {each.id for text in texts for each in first_arguments(text, (function,)) if isinstance(each, ast.Name)}


def _is_covered_by_outcome(effect: Adjustment | Named, rules: RuleSet) -> bool:
    """Whether `_outcome` shows all that the effect does."""
    if not isinstance(effect, Adjustment):
        return isinstance(effect, Check) and effect.moment == "loss"
    check = rules.checks.get(effect.slot.removesuffix(".due"))
    return effect.slot.startswith(_SLOTS_OF_THE_HIT) or bool(check and check.moment == "loss")


@cache_by_identity(256)
def _tested_phrases(rules: RuleSet) -> list[tuple[str, bool]]:
    """The settings' phrases that hits are tested against, and whether each may matter later."""
    found = []
    for rule in rules.in_force:
        phrases = {f"setting.{each.id}": each.value for each in rule.settings if isinstance(each.value, str)}
        for effect in rule.effects if any(phrases.values()) else ():
            for function in ("is_a", "injury_from"):
                lasting = function == "injury_from" or not _is_covered_by_outcome(effect, rules)
                names = _settings_tested(rule, effect, function)
                found += [(phrase, lasting) for name, phrase in phrases.items() if phrase and name in names]
    return found


@remembered
def _circumstances(sheet: Sheet) -> list[str]:
    """The tested phrases that are circumstances, such as “only after its arms are crippled”, and vary by hit."""
    return list(dict.fromkeys(phrase for phrase, _ in _tested_phrases(sheet.rules) if _CIRCUMSTANCE.search(phrase)))


@remembered
def harm_named_by(sheet: Sheet) -> dict[str, bool]:
    """The kinds of harm that a sheet's traits and armor name, and whether each still matters after the hit."""
    armor = (
        (phrase, False)
        for layer in layers_of(sheet)
        for phrase in (layer.only, layer.bane, *(each.against for each in layer.points))
        if phrase and phrase != FRONTAL
    )
    traits = (each for each in _tested_phrases(sheet.rules) if not _CIRCUMSTANCE.search(each[0]))
    found: dict[str, bool] = {}
    for phrase, lasting in (*traits, *armor):
        for part in phrase_parts(phrase):
            found[part] = lasting or found.get(part, False)
    return found


def _counting_as(blow: Blow, phrase: str) -> Blow:
    return replace(blow, situation=blow.situation.given({"hit.qualities": ", ".join((*blow.qualities, phrase))}))


def _outcome(blow: Blow) -> tuple[object, ...]:
    """The injury, the DR lost, and the checks that the loss would call for, such as a roll to stay alive."""
    victim, amount = blow.victim, max(0, blow.injury.whole)
    spent = victim.state.spent | {blow.pool: victim.state.spent.get(blow.pool, 0) + amount}
    hurt = sheet_of(victim.character.with_state(spent=spent), victim.rulebook) if amount else victim
    situation = blow.aftermath.given(loss_facts(hurt, Loss(blow.pool, amount)))
    due = [each.id for each in hurt.rules.checks_at("loss") if amount and hurt.flag(f"{each.id}.due", situation)]
    return amount, blow.dr_lost, due


def _would_matter(blow: Blow, phrase: str, *, lasting: bool, resisted: bool) -> bool:
    other = _counting_as(blow, phrase)
    if resisted:
        return (other.immune, other.resist_bonus) != (blow.immune, blow.resist_bonus)
    return not is_dead(blow.victim) and ((lasting and blow.injury.value > 0) or _outcome(other) != _outcome(blow))


def unknown_qualities(blow: Blow, *, resisted: bool = False) -> Iterator[str]:
    """The kinds of harm that the hit is not yet known to be, and that would change its result or a roll to resist."""
    words = harm_words(blow.victim.rules)
    for part, lasting in harm_named_by(blow.victim).items():
        settled = all(words.is_evident(word) or word in blow.harm for word in words.named_by(part))
        if not settled and _would_matter(blow, part, lasting=lasting, resisted=resisted):
            yield part


def with_qualities(campaign: Campaign, owner: str, weapon: str, said: dict[str, bool]) -> Campaign:
    """Store the GM's answers about a weapon for its owner and identical foes. An empty `said` clears them."""
    original = campaign.character(owner).copy_of or owner
    for each in campaign.characters:
        if original in (each.id, each.copy_of):
            known = {
                name: answers for name, answers in (each.state.weapon_qualities | {weapon: said}).items() if answers
            }
            campaign = campaign.with_character(each.with_state(weapon_qualities=known))
    return campaign


def ask_about_weapon(draft: Draft, blow: Blow, *, resisted: bool = False) -> Steps[Blow]:
    """The blow, once the GM has answered all that matters to it."""
    blow = yield from ask_about_traits(draft, blow)
    blow = yield from _ask_what_it_is(draft, blow, resisted=resisted)
    for phrase in _circumstances(blow.victim):
        if _would_matter(blow, phrase, lasting=(phrase, True) in _tested_phrases(blow.victim.rules), resisted=resisted):
            title = f"{blow.victim.character.name}: does “{phrase}” hold for this hit?"
            answer = yield Prompt("choice", f"circumstance:{phrase}", title, choices=_NO_OR_YES, likely="no")
            blow = _counting_as(blow, phrase) if answer.choice == "yes" and not answer.skipped else blow
    return blow


def _ask_what_it_is(draft: Draft, blow: Blow, *, resisted: bool) -> Steps[Blow]:
    foe, weapon = blow.situation.foe, str(blow.situation.facts.get("weapon.name", ""))
    if not (foe and weapon and harm_named_by(blow.victim)):
        return blow
    who, words = foe.character.id, harm_words(blow.victim.rules)
    while any(each.id == who for each in draft.campaign.characters):
        attacker = draft.sheet(who)
        blow = replace(blow, situation=blow.situation.against(attacker))
        known = attacker.state.weapon_qualities.get(weapon, {})
        flesh = blow.situation.facts.get("weapon.natural") and not attacker.flag("body.no_blood")
        answered = words.named_by(", ".join((*known, *(attacker.rules.choices("materials") if flesh else ()))))
        unknown = [part for part in unknown_qualities(blow, resisted=resisted) if not words.named_by(part) <= answered]
        if not unknown:
            break
        if named := next((part for part in unknown if _is_named_for(weapon, part)), ""):
            draft.campaign = with_qualities(draft.campaign, who, weapon, known | {named: True})
            continue
        answer = yield _question(attacker, weapon, unknown)
        if answer.skipped:
            break
        said = {answer.choice: True} if answer.choice in unknown else dict.fromkeys(unknown, False)
        draft.campaign = with_qualities(draft.campaign, who, weapon, known | said)
    return blow


def _is_named_for(weapon: str, part: str) -> bool:
    """Whether the name implies the quality: Silver Dagger does, but not Silver-Hilted Dagger, or the poison on one."""
    return f"{normalize(weapon)} ".startswith(f"{part} ") and "(" not in weapon


def _question(attacker: Sheet, weapon: str, unknown: list[str]) -> Prompt:
    one = len(unknown) == 1
    choices = (
        Choice("-", "No" if one else "None of these", shortcut="n"),
        *(Choice(part, f"Yes, {part}", shortcut="y" if one else "") for part in unknown),
    )
    return Prompt(
        "choice",
        f"quality:{weapon}:{','.join(unknown)}",
        f"Does {attacker.character.name}’s {weapon} count as {' or '.join(unknown)}?",
        hint="It matters against this target. The answer is kept, and can be changed on the attacker’s Wounds tab.",
        choices=choices,
        likely=next((part for part in unknown if part in normalize(weapon)), "-"),
    )
