"""Autocompletion for formulas."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from gurps_desk.core.formula_spelling import respelled
from gurps_desk.core.text import normalize, upper_first
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.tree import leaves
from gurps_desk.rules.catalogue.attack_order import ROLES
from gurps_desk.rules.evaluation.dependencies import bare_name
from gurps_desk.rules.vocabulary import FormulaName, Reach, Vocabulary

_OPEN_QUOTE = re.compile(r"((?:[^']*'[^']*')*[^']*)'([^']*)")
_COMPARED = re.compile(r"([\w.]+) (?:[=!]=|(?:not )?in \(.*)$")
_CALLED = re.compile(r"(\w+) \($")
_NAME = re.compile(r"(?<![\w.])(?:foe\.)?([^\W\d][\w.]*|(?<=foe\.))$", re.IGNORECASE)
_VALUE_ENDS = re.compile(r"(?:[)']|(?<![\w.])[\d.]+|True|False)$")
_WORD_BEFORE = re.compile(r"(?<![\w.])(?:foe\.)?([^\W\d][\w.]*) +$", re.IGNORECASE)
_KEYWORDS = ("and", "or", "not", "in", "if", "then", "else", "x", "of", "yes", "no")


class Completion(NamedTuple):
    text: str
    label: str
    replaces: int
    """How many characters before the cursor the completion replaces."""


def terms_at(reach: Reach, vocabulary: Vocabulary) -> list[FormulaName]:
    """The names and functions that a formula can use here. Functions go after the character's figures, before slots."""
    terms = list(vocabulary.within(reach).values())
    last = max(place for place, term in enumerate(terms) if term.group == "The character") + 1
    return [*terms[:last], *vocabulary.functions(), *terms[last:]]


def completion_text(term: FormulaName) -> str:
    return f"{term.name}(" if term.group == "Functions" else term.name


def term_help(term: FormulaName, vocabulary: Vocabulary) -> str:
    known = vocabulary.words(term.name) if term.kind == "a word" else {}
    words = ", ".join(
        f"'{word}'" + ("" if _spaced(word) == _spaced(label) else f" ({label})")
        for word, label in known.items()
        if word
    )
    kind = {"yes or no": " (yes or no)", "dice": " (dice)"}.get(term.kind or "", "")
    whose = f", the {term.whose}'s" if term.whose else ""
    label = term.label if term.group == "Functions" else f"{upper_first(term.label)}{whose}{kind}"
    return " ".join(filter(None, (f"{label}.", term.meaning, words and f"One of {words}.")))


def completions(before: str, reach: Reach, vocabulary: Vocabulary, campaign: Campaign, slot: str) -> list[Completion]:
    """The completions at the cursor. `before` is the text up to it, and `slot` is the formula's slot, if any."""
    if before.count("'") % 2 and (quoted := _OPEN_QUOTE.fullmatch(before)):
        words = _quoted_words(respelled(quoted[1]), vocabulary, campaign, slot)
        return _ranked({f"{word}'": label for word, label in words.items() if word}, quoted[2])
    if (typed := _partial_name(before)) is None:
        return []
    offered = {completion_text(term): term.label for term in terms_at(reach, vocabulary)}
    role, dot, member = typed.partition(".")
    found = _ranked(offered, member if dot and role.lower() in ROLES else typed)
    if dot and role.lower() in ROLES:
        typed, found = member, [each for each in found if bare_name(each.text) == each.text]
    tests = (each for each in vocabulary.tests(reach) if len(typed) > 2)
    found += [
        Completion(test, label, len(typed))
        for test, (word, label) in tests
        if any(_spaced(each).startswith(_spaced(typed)) for each in (word, label))
    ]
    # A finished name needs no list, which would only take the next Tab or Enter.
    return [] if found and _spaced(found[0].text) == _spaced(typed) else found


def _partial_name(before: str) -> str | None:
    """The name being typed: `Basic Sp` in `4 * Basic Sp`. None where no name can come, as in `10 min` or `2 and`."""
    if (name := _NAME.search(before)) is None or name[1].lower() in _KEYWORDS:
        return None
    if _VALUE_ENDS.search(respelled(before[: name.start()])):
        return None
    start = name.start(1)
    while (word := _WORD_BEFORE.search(before[:start])) and word[1].lower() not in _KEYWORDS:
        start = word.start(1)
    return before[start:]


def _spaced(name: str) -> str:
    return normalize(name.replace("_", " "))


def _quoted_words(spelled: str, vocabulary: Vocabulary, campaign: Campaign, slot: str) -> Mapping[str, str]:
    if called := _CALLED.search(spelled):
        if called[1] in ("lookup", "up_to", "over"):
            return {table.id: table.name for table in vocabulary.rules.tables.values()}
        if called[1] != "in":
            return dict.fromkeys(sorted(_row_names(campaign, called[1] in ("skill", "trained"))), "")
    return vocabulary.words(compared[1] if (compared := _COMPARED.search(spelled)) else slot)


def _row_names(campaign: Campaign, of_skills: bool) -> Iterator[str]:
    for build in (character.build for character in campaign.characters):
        names = [row.name for row in leaves(build.skills)] if of_skills else [row.name for row in leaves(build.traits)]
        yield from (name for name in names if "'" not in name)


def _ranked(offered: Mapping[str, str], typed: str) -> list[Completion]:
    wanted = _spaced(typed)
    ranks: dict[str, int] = {}
    for text, words in offered.items():
        name, label = _spaced(text), normalize(words)
        # The closest kind of match first.
        fits = (name == wanted, name.startswith(wanted), label.startswith(wanted), wanted in name, wanted in label)
        if any(fits):
            ranks[text] = fits.index(True)
    return [Completion(text, offered[text], len(typed)) for text in sorted(ranks, key=lambda text: ranks[text])]
