"""Reading and writing the trait parameters that a name does not give, as in `Dread (Of what = garlic)`."""

import re
from collections.abc import Iterator

from gurps_desk.core.formula import value_text
from gurps_desk.core.numbers import parse_number
from gurps_desk.core.text import normalize
from gurps_desk.model.effect import Plain
from gurps_desk.model.rows import Trait
from gurps_desk.model.rule import Rulebook, Setting
from gurps_desk.rules.evaluation.ruleset import rules_of_traits
from gurps_desk.rules.evaluation.trait_rules import parameter_key

_YES_OR_NO = {"yes": True, "no": False}


def parameters_of(trait: Trait, rulebook: Rulebook) -> dict[str, tuple[Setting, Plain]]:
    """The setting and value of each of the trait's parameters, by its key in `Trait.parameters`."""
    return {
        parameter_key(bound.rule, setting.id): (setting, bound.value(setting))
        for bound in rules_of_traits((trait,), rulebook)
        for setting in bound.rule.settings
        if setting.reading
    }


def lacking_parameters(trait: Trait, copy: Trait, rulebook: Rulebook) -> Iterator[str]:
    """A `label = value` phrase for each parameter of `trait` that has another value in `copy`."""
    copied = parameters_of(copy, rulebook)
    for key, (setting, value) in parameters_of(trait, rulebook).items():
        if key in copied and parameter_text(copied[key][1]).lower() != parameter_text(value).lower():
            yield f"{_words(setting.label)} = {parameter_text(value)}"


def with_parameters(trait: Trait, phrases: list[str], rulebook: Rulebook) -> tuple[Trait, list[str]]:
    """The trait with parameters set from `label = value` phrases, and the phrases that could not be used."""
    known = {
        normalize(_words(setting.label)): (key, setting) for key, (setting, _) in parameters_of(trait, rulebook).items()
    }
    given, unread = dict(trait.parameters), []
    for phrase in phrases:
        label, _, text = (each.strip() for each in phrase.partition("="))
        key, setting = known.get(normalize(_words(label)), ("", None))
        if setting and (value := _value(setting, text)) is not None:
            given[key] = value
        else:
            unread.append(phrase)
    return trait.but(parameters=given), unread


def _value(setting: Setting, text: str) -> Plain | None:
    if isinstance(setting.value, bool):
        return _YES_OR_NO.get(text.lower())
    if isinstance(setting.value, str):
        said = "" if text.lower() == "none" else text
        return next((key for key in setting.choices if key.lower() == said.lower()), None if setting.choices else said)
    return parse_number(text) if re.fullmatch(r"[+-]?\d{1,6}(?:\.\d{1,3})?", text) else None


def parameter_text(value: Plain) -> str:
    return (_words(value) or "none") if isinstance(value, str) else value_text(value)


def _words(text: str) -> str:
    """The text without the punctuation that separates a block's entries."""
    return " ".join(re.sub(r"[;:=|()\[\]]", " ", text).split()).strip(".")
