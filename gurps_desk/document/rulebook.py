"""Changing a campaign's rules. Each change makes a new rulebook, which `adopt_rulebook` then puts in force."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache

from gurps_desk.core.memo import cache_by_identity
from gurps_desk.document.rule_settings import with_checked_value
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Character
from gurps_desk.model.effect import Plain
from gurps_desk.model.rule import Audience, Preset, Rule, Rulebook, Settlement
from gurps_desk.rules.conversion import Keep, convert_character
from gurps_desk.rules.derived.sheet import NOBODY, sheet_of
from gurps_desk.rules.evaluation.ruleset import RuleSet
from gurps_desk.rules.packs import edition, house_rules, preset_rulebook, presets

ProgressIterator = Callable[[Sequence[Character]], Iterable[Character]]
"""Yields the characters one by one, so that a caller can show progress."""


def offered_rules(rulebook: Rulebook) -> dict[str, Rule]:
    """The campaign's own copies and, switched off, every shipped rule that it has no copy of."""
    own = {rule.id: rule for rule in rulebook.rules}
    return {rule.id: own.get(rule.id) or rule.but(on=False) for rule in house_rules().values()} | own


def book_rules(rulebook: Rulebook) -> dict[str, Rule]:
    return {rule.id: rule for rule in edition(rulebook.edition).rules}


@cache_by_identity(16)
def rules_in_force(rulebook: Rulebook) -> RuleSet:
    """Every rule that is on, whoever it applies to. That includes the rule of every trait."""
    return RuleSet(rulebook, sheet_of(NOBODY, rulebook).rules.house, None, frozenset())


def set_aside_by(rulebook: Rulebook) -> dict[str, Rule]:
    """For the id of each rule that is set aside, the rule that takes its place."""
    return {name: rule for rule in rulebook.rules if rule.on for name in (rule.in_place_of, *rule.replaces) if name}


def with_rules(rulebook: Rulebook, rules: Iterable[Rule]) -> Rulebook:
    """Add the rules. Each replaces the rule with the same id, or else is appended."""
    held = {rule.id: rule for rule in (*rulebook.rules, *rules)}
    return rulebook.but(rules=tuple(held.values()))


def with_rules_switched(rulebook: Rulebook, rule_ids: Collection[str], on: bool) -> Rulebook:
    """Switch rules on or off. A rule that is switched off stays in the campaign, with its settings."""
    offered = offered_rules(rulebook)
    return with_rules(rulebook, (offered[each].but(on=on) for each in rule_ids if offered[each].on != on))


def with_setting(rulebook: Rulebook, rule_id: str, setting_id: str, value: Plain) -> Rulebook:
    rule = offered_rules(rulebook)[rule_id]
    settings = tuple(with_checked_value(each, value) if each.id == setting_id else each for each in rule.settings)
    return with_rules(rulebook, [rule.but(settings=settings)])


def with_audience(rulebook: Rulebook, rule_id: str, audience: Audience) -> Rulebook:
    return with_rules(rulebook, [offered_rules(rulebook)[rule_id].but(audience=audience)])


def with_edition(rulebook: Rulebook, edition_id: str) -> Rulebook:
    return rulebook.but(edition=edition(edition_id).id)


def with_preset(rulebook: Rulebook, preset_id: str) -> Rulebook:
    """Take the preset's edition and switches. The GM's settings, conflict settlements and own rules stay."""
    preset = preset_rulebook(preset_id)
    wanted = [rule.id for rule in preset.rules]
    rulebook = with_rules_switched(rulebook, _in_some_preset() - set(wanted), on=False)
    rulebook = with_rules_switched(rulebook, wanted, on=True)
    return with_edition(with_settlements(rulebook, preset.settlements), preset.edition)


def with_only_preset(rulebook: Rulebook, preset_id: str) -> Rulebook:
    """Apply the preset, and switch off every rule outside it. No rule is removed."""
    others = [rule.id for rule in rules_outside_presets(rulebook)]
    return with_preset(with_rules_switched(rulebook, others, on=False), preset_id)


def with_settlements(rulebook: Rulebook, settlements: Iterable[Settlement]) -> Rulebook:
    """Add the settlements, skipping any whose conflict is already settled."""
    for new in settlements:
        if all({each.winner, each.over} != {new.winner, new.over} for each in rulebook.settlements):
            rulebook = with_conflict_settled(rulebook, new.winner, new.over)
    return rulebook


def with_conflict_settled(rulebook: Rulebook, winner: str, over: str) -> Rulebook:
    others = (each for each in rulebook.settlements if {each.winner, each.over} != {winner, over})
    return rulebook.but(settlements=(*others, Settlement(winner=winner, over=over)))


def matching_preset(rulebook: Rulebook) -> Preset | None:
    def switches(book: Rulebook) -> tuple[str, set[str]]:
        return book.edition, {rule.id for rule in book.rules if rule.on and rule.id in _in_some_preset()}

    return next((each for each in presets().values() if switches(preset_rulebook(each.id)) == switches(rulebook)), None)


def rules_outside_presets(rulebook: Rulebook) -> list[Rule]:
    """The rules that are on and belong to no preset."""
    return [rule for rule in rulebook.rules if rule.on and rule.id not in _in_some_preset()]


def adopt_rulebook(
    campaign: Campaign, rulebook: Rulebook, keep: Keep, change: str, progress: ProgressIterator = iter
) -> Campaign:
    """Put `rulebook` in force, convert every character to it, and log the `change`."""
    characters = tuple(
        convert_character(each, campaign.rulebook, rulebook, keep) for each in progress(campaign.characters)
    )
    # On the way back to earlier rules, a character is restored instead.
    pairs = zip(characters, campaign.characters, strict=True)
    any_converted = any(len(new.conversions) > len(old.conversions) for new, old in pairs)
    new_settlements = [each for each in rulebook.settlements if each not in campaign.rulebook.settlements]
    names = {rule.id: rule.name for rule in offered_rules(rulebook).values()}
    notes = [f"{names.get(each.winner)} outranks {names.get(each.over)}." for each in new_settlements]
    notes += [f"Characters keep their {keep}."] if any_converted else []
    return campaign.but(rulebook=rulebook, characters=characters).logged(f"Rules: {change}", " ".join(notes), "ruling")


@cache
def _in_some_preset() -> frozenset[str]:
    return frozenset(rule.id for preset in presets() for rule in preset_rulebook(preset).rules)
