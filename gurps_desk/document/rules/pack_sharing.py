"""Exporting a campaign's rules as a pack, and reviewing a pack before importing its rules."""

from collections.abc import Collection, Iterator, Mapping
from itertools import chain, count
from typing import Literal, NamedTuple

from gurps_desk.core.base import new_id
from gurps_desk.core.errors import DeskError
from gurps_desk.core.text import normalize
from gurps_desk.document.rulebook import offered_rules, with_rules, with_settlements
from gurps_desk.document.rules.builtin_updates import updated_rule
from gurps_desk.document.rules.rule_diff import rule_differences
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.rule import Rule, Rulebook, Settlement
from gurps_desk.rules.evaluation.conflicts import Conflict, conflicts
from gurps_desk.rules.evaluation.ruleset import rules_with
from gurps_desk.rules.packs import edition, editions, house_rules
from gurps_desk.rules.validation import mistakes
from gurps_desk.storage.rule_pack import RulePack

Choice = Literal["add", "replace", "both", "skip"]
IncomingStatus = Literal["new", "same", "differs"]

CHOICES: dict[IncomingStatus, tuple[Choice, ...]] = {
    "new": ("add", "skip"),
    "same": ("skip",),
    "differs": ("replace", "both", "skip"),
}


def pack_of(campaign: Campaign, rule_ids: Collection[str], name: str) -> RulePack:
    """A pack of these rules, with the GM's settings and the settlements of conflicts among them."""
    rules = tuple(rule for rule in offered_rules(campaign.rulebook).values() if rule.id in rule_ids)
    if not rules:
        raise DeskError("Tick at least one rule to export.")
    settlements = tuple(each for each in campaign.rulebook.settlements if {each.winner, each.over} <= set(rule_ids))
    bound = (campaign.find(rule.audience.name) for rule in rules if rule.audience.kind == "character")
    rulebook = Rulebook(edition=campaign.rulebook.edition, rules=rules, settlements=settlements)
    return RulePack(name.strip() or campaign.name, rulebook, {each.id: each.name for each in bound if each})


class IncomingRule(NamedTuple):
    rule: Rule
    held: Rule | None
    """The campaign's rule of the same id."""
    missing_audience: str
    """The character or group that it applies to, if that is missing from the campaign."""

    @property
    def status(self) -> IncomingStatus:
        return "new" if self.held is None else "same" if self.held == self.rule else "differs"

    @property
    def default_choice(self) -> Choice:
        """The default choice, which never overwrites or switches off a rule of the GM's."""
        if self.held is None:
            return "add"
        return "replace" if not self.held.on and self.held.but(on=True) == self.rule else "skip"


class PackOutcome(NamedTuple):
    rulebook: Rulebook
    taken: dict[str, Rule]
    """The imported rules as they are in the rulebook. This and the fields below are keyed by incoming rule id."""
    mistakes: dict[str, list[str]]
    conflicts: dict[str, list[Conflict]]


class PackReview:
    def __init__(self, campaign: Campaign, pack: RulePack) -> None:
        self.campaign, self.pack = campaign, pack
        held = {rule.id: rule for rule in campaign.rulebook.rules}
        self._ids: dict[str, str] = {}
        self.incoming: dict[str, IncomingRule] = {}
        for sent in pack.rulebook.rules:
            rule, missing_audience = self._with_local_audience(_as_own_if_edited(sent))
            if rule.id in self.incoming:
                rule = rule.but(id=new_id())
            self._ids[sent.id] = rule.id
            self.incoming[rule.id] = IncomingRule(rule, held.get(rule.id), missing_audience)

    @property
    def remark(self) -> str:
        theirs, ours = (edition(book.edition).name.lower() for book in (self.pack.rulebook, self.campaign.rulebook))
        return f"These rules were played under the {theirs}; this campaign plays the {ours}." if theirs != ours else ""

    def differences(self, entry: IncomingRule) -> list[str]:
        if (held := entry.held) is None:
            return []
        lines = rule_differences(held, entry.rule, self.campaign)
        if entry.rule.origin and entry.rule.revision != held.revision:
            age = "an older" if entry.rule.revision < held.revision else "a newer"
            return [f"It comes from {age} GURPS Desk.", *lines]
        return lines

    def outcome(self, choices: Mapping[str, Choice]) -> PackOutcome:
        """The import's result. A rule with no choice gets its default, and a rule with mistakes is switched off."""
        taken = dict(self._taken(choices))
        book = self._rulebook_with(taken)
        wrong = {key: found for key, rule in taken.items() if (found := _mistakes(rule, book))}
        taken |= {key: taken[key].but(on=False) for key in wrong}
        book = self._rulebook_with(taken)
        clashes: dict[str, list[Conflict]] = {}
        for conflict in conflicts(book):
            for key in taken.keys() & {conflict.winner.id, conflict.loser.id}:
                clashes.setdefault(key, []).append(conflict)
        return PackOutcome(book, taken, wrong, clashes)

    def _taken(self, choices: Mapping[str, Choice]) -> Iterator[tuple[str, Rule]]:
        names = {normalize(rule.name) for rule in offered_rules(self.campaign.rulebook).values()}
        for key, entry in self.incoming.items():
            choice, rule = choices.get(key, entry.default_choice), entry.rule
            if choice == "both":
                # Off, or whatever the two have in common would count twice.
                rule = rule.but(id=new_id(), origin="", revision=1, on=False)
            if choice != "skip":
                if choice != "replace" and not rule.origin:
                    rule = rule.but(name=_free_name(rule.name, names))
                names.add(normalize(rule.name))
                yield key, rule

    def _rulebook_with(self, taken: dict[str, Rule]) -> Rulebook:
        book = with_rules(self.campaign.rulebook, taken.values())
        held = {rule.id for rule in book.rules}
        for each in self.pack.rulebook.settlements:
            winner, over = pair = [self._ids.get(name, name) for name in (each.winner, each.over)]
            if taken.keys() & pair and held.issuperset(pair):
                book = with_settlements(book, [Settlement(winner=winner, over=over)])
        return book

    def _with_local_audience(self, rule: Rule) -> tuple[Rule, str]:
        """The rule and the name of its audience if that is missing. An unknown character id is matched by name."""
        audience, characters = rule.audience, self.campaign.characters
        if audience.kind == "side" and all(normalize(each.side) != normalize(audience.name) for each in characters):
            return rule, f"the group {audience.name}"
        if audience.kind != "character" or self.campaign.find(audience.name):
            return rule, ""
        name = self.pack.character_names.get(audience.name, "")
        namesakes = [
            each for each in characters if name and normalize(each.name) == normalize(name) and not each.copy_of
        ]
        if len(namesakes) == 1:
            return rule.but(audience=audience.but(name=namesakes[0].id)), ""
        return rule, name or "one character"


def _as_own_if_edited(rule: Rule) -> Rule:
    """A rule that has a built-in rule's id but differs from it becomes one of the GM's own."""
    shipped = house_rules().get(rule.id)
    if shipped and rule.origin == shipped.origin and (rule.revision != shipped.revision or updated_rule(rule) == rule):
        return rule
    reserved = shipped or any(rule.id == each.id for book in editions().values() for each in book.rules)
    return rule.but(origin="", id=f"{rule.id}-edited" if reserved else rule.id)


def _free_name(name: str, taken: set[str]) -> str:
    numbered = (f"{name} (imported {number})" for number in count(2))
    return next(each for each in chain([name, f"{name} (imported)"], numbered) if normalize(each) not in taken)


def _mistakes(rule: Rule, rulebook: Rulebook) -> list[str]:
    return [str(mistake) for mistake in mistakes(rule, rules_with(rulebook, rule))]
