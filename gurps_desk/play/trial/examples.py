"""Running a rule's worked examples."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from gurps_desk.core.formula import Value, value_text
from gurps_desk.core.text import normalize
from gurps_desk.model.rule import Audience, Example, Rule, Rulebook
from gurps_desk.play.trial.example_situation import ROW_CALL, staged
from gurps_desk.rules.derived.character_facts import FAMILIES
from gurps_desk.rules.evaluation.dependencies import bare_name
from gurps_desk.rules.evaluation.scope import RuleScope
from gurps_desk.rules.packs import DEFAULT_PRESET, editions, house_packs, house_rules, presets
from gurps_desk.rules.validation.mistake import unknown_name_mistake
from gurps_desk.rules.vocabulary import Vocabulary


class TriedExample(NamedTuple):
    example: Example
    faults: tuple[str, ...]
    """Empty if it passed."""


def try_examples(rule: Rule, others: Iterable[Rule] = ()) -> list[TriedExample]:
    """Run a rule's examples, a built-in rule's with its original settings. `others` are the campaign's own rules."""
    original = house_rules().get(rule.id, rule)
    known = {each.id: each for each in others} | house_rules()
    return [
        TriedExample(example, _faults(rule.but(settings=original.settings), example, known))
        for example in rule.examples
    ]


def example_edition(rule: Rule) -> str:
    """The edition under which an example is tried if it names none."""
    pack = house_packs().get(rule.origin)
    return (pack and pack.edition) or "4e"


def _faults(rule: Rule, example: Example, known: Mapping[str, Rule]) -> tuple[str, ...]:
    edition = example.edition or example_edition(rule)
    if edition not in editions() or not all(each in known for each in example.with_rules):
        return ("it needs an edition or another rule that is not here",)
    settings = tuple(each.but(value=example.settings.get(each.id, each.value)) for each in rule.settings)
    rule = rule.but(on=True, audience=Audience(), settings=settings)
    company = (known[each].but(on=True, audience=Audience()) for each in example.with_rules if each != rule.id)
    rulebook = Rulebook(edition=edition, rules=(*company, rule), settlements=presets()[DEFAULT_PRESET].settlements)
    sheet, situation, slot = staged(example, rulebook)
    scope = RuleScope(sheet, rule, situation, part=slot)
    faults = list(_unread_inputs(example, Vocabulary(rule, sheet.rules)))
    for text, expected in example.expect.items():
        if not _agree(found := scope.evaluate(text), expected):
            got = f"expected {value_text(expected)}, got {value_text(found)}"
            faults.append(f"{text}: {got}" if len(example.expect) > 1 else got)
    return (*faults, *sheet.problems)


def _unread_inputs(example: Example, vocabulary: Vocabulary) -> Iterator[str]:
    """The example's inputs that no formula could read."""
    names = {each.name: each.label for each in vocabulary.everything.values()}
    for name in map(bare_name, (*example.facts, *example.scores)):
        if name not in names and not ROW_CALL.fullmatch(name) and name.partition(".")[0] not in FAMILIES:
            yield str(unknown_name_mistake((), name, names))


def _agree(found: Value, expected: Value) -> bool:
    return found == expected or normalize(value_text(found)) == normalize(value_text(expected))
