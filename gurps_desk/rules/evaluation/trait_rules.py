"""Binding a trait's rule to each row of that trait, with its parameters read from the row."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from gurps_desk.core.memo import cache_by_identity
from gurps_desk.core.text import normalize
from gurps_desk.model.effect import Plain
from gurps_desk.model.rows import Item, Row, Trait, TraitModifier
from gurps_desk.model.rule import Reading, Rule, Setting
from gurps_desk.model.tree import leaves, walk
from gurps_desk.rules.evaluation.row_names import named_for_row
from gurps_desk.rules.row_titles import PLACEHOLDER

_QUALIFIES = re.compile(
    r"\b(?:accessibility|costs|except|if|limited|mitigat\w+|not|only|requires|temporary|unless|unreliable|when|while)\b"
)


class BoundRule(NamedTuple):
    """A trait's rule, and one row that it is for."""

    rule: Rule
    row: Trait | Item
    values: dict[str, Plain]
    """The parameters that the row gives, by setting id. Other settings keep the rule's own value."""
    secret: bool
    """Whether the row, or one of its modifiers, is GM-only."""

    @property
    def missing(self) -> list[Setting]:
        """The required parameters that the row does not give. The rule cannot be applied without them."""
        needed = (each for each in self.rule.settings if each.reading and each.reading.needed)
        return [each for each in needed if self.values.get(each.id, "") == ""]

    def reads(self, modifier: Row) -> bool:
        """Whether the rule takes account of one of the row's modifiers."""
        readings = [each.reading for each in self.rule.settings if each.reading]
        spelled = (_name_parts(each)[1] for each in (self.rule.audience.name, *self.rule.audience.spellings))
        phrases = (
            *self.rule.known_modifiers,
            *(detail for details in spelled for detail in details),
            *(phrase for each in readings for phrase in (*each.phrases, *each.names)),
        )
        named = any(each.source == "details" for each in readings) and _names_the_subject(modifier)
        return named or names_any(modifier, phrases)

    def value(self, setting: Setting) -> Plain:
        return self.values.get(setting.id, setting.value)

    def filled(self) -> Rule:
        settings = tuple(each.but(value=self.value(each)) for each in self.rule.settings)
        return named_for_row(self.rule.but(settings=settings))


class _Wording(NamedTuple):
    """What a row says, normalized."""

    details: tuple[str, ...]
    """The bracketed parts of the row's name, and the names of its enabled modifiers."""
    names: str
    """The row's name, if it is a trait, followed by `details`."""
    text: str
    """`names`, followed by the notes of the modifiers and of the row."""


def parameter_key(rule: Rule, setting_id: str) -> str:
    """The setting's key in a row's `parameters`. A copy of a book rule uses the original's, to share corrections."""
    return f"{rule.in_place_of or rule.id}.{setting_id}"


def bound_rules(traits: tuple[Trait, ...], rules: tuple[Rule, ...]) -> Iterator[BoundRule]:
    """Each trait's rule, once for each enabled row that it is for."""
    by_word, open_rows = _by_first_word(rules), {row.id for row in walk(traits, lambda each: not each.gm_only)}
    for row in leaves(traits, lambda each: each.enabled):
        for rule in by_word.get(_first_word(row.name), ()):
            spellings = (rule.audience.name, *rule.audience.spellings)
            if wording := next(filter(None, (_as_spelled(row, each) for each in spellings)), None):
                secret = row.id not in open_rows or any(each.gm_only for each in walk(row.modifiers))
                yield BoundRule(rule, row, dict(_parameters(rule, row, wording)), secret)


def bound_to_armor(rule: Rule, row: Trait | Item) -> BoundRule:
    """Bind an armor rule to any row that gives DR. The row's level is ignored, and so is an item's name.

    The level is not a level of the rule's trait, and an item's name only says what kind of item it is.
    """
    details = _name_parts(row.name)[1] if isinstance(row, Trait) else ()
    levels = {each.id for each in rule.settings if each.reading and each.reading.source == "level"}
    values = {key: value for key, value in _parameters(rule, row, _wording(row, details)) if key not in levels}
    return BoundRule(rule, row, values, row.gm_only or any(each.gm_only for each in walk(row.modifiers)))


@cache_by_identity(64)
def _by_first_word(rules: tuple[Rule, ...]) -> dict[str, list[Rule]]:
    found: dict[str, list[Rule]] = {}
    for rule in rules:
        for word in {_first_word(each) for each in (rule.audience.name, *rule.audience.spellings)}:
            found.setdefault(word, []).append(rule)
    return found


@lru_cache(maxsize=4096)
def _first_word(name: str) -> str:
    return found[0] if (found := re.search(r"\w+", normalize(name))) else ""


@lru_cache(maxsize=4096)
def _name_parts(name: str) -> tuple[str, tuple[str, ...]]:
    """The stem, without a level that follows it, and the details in brackets."""
    stem, _, rest = normalize(name).partition("(")
    return re.sub(r" \d+$", "", stem.strip()), tuple(filter(None, map(str.strip, re.split(r"[;()]", rest))))


def _modifiers(row: Trait | Item) -> list[Row]:
    """Enabled modifiers, except an item's that grant bonuses: “Hardened Steel” is a material, not the enhancement."""
    if isinstance(row, Trait):
        return [each for each in leaves(row.modifiers) if each.enabled]
    return [each for each in leaves(row.modifiers) if each.enabled and not each.bonuses]


def _names_the_subject(modifier: Row) -> bool:
    """Whether a modifier says what a trait is about, as `Fire` does.

    Enhancements and limitations do not. They are recognized by a percentage cost or by words such as `only`.
    """
    priced = isinstance(modifier, TraitModifier) and modifier.kind == "percent" and modifier.amount
    return not (priced or _QUALIFIES.search(normalize(modifier.name)))


def _as_spelled(row: Trait, spelling: str) -> _Wording | None:
    """The row's wording, if this is a spelling of its trait."""
    (stem, details), (wanted, wanted_details) = _name_parts(row.name), _name_parts(spelling.removesuffix("…"))
    if spelling.endswith("…") and f"{stem} ".startswith(f"{wanted} "):
        stem, details = wanted, tuple(filter(None, (stem.removeprefix(wanted).strip(), *details)))
    if stem != wanted:
        return None
    wording = _wording(row, details)
    named = " ; ".join(wording.details) or wording.text
    return wording if all(_has_phrase(named, each) for each in wanted_details) else None


def _wording(row: Trait | Item, in_name: tuple[str, ...]) -> _Wording:
    modifiers = _modifiers(row)
    details = (*in_name, *(normalize(each.name) for each in modifiers))
    names = normalize(" ; ".join((row.name if isinstance(row, Trait) else "", *details)))
    return _Wording(details, names, normalize(" ; ".join((names, *(each.notes for each in (*modifiers, row))))))


def _phrase_pattern(phrase: str) -> str:
    """A pattern for a normalized phrase that is not part of a longer word."""
    return rf"(?<!\w){re.escape(phrase)}(?!\w)"


def _has_phrase(text: str, phrase: str) -> bool:
    phrase = normalize(phrase)
    return phrase in text and bool(re.search(_phrase_pattern(phrase), text))


def names_any(row: Row, phrases: Iterable[str]) -> bool:
    return any(_has_phrase(normalize(row.name), each) for each in phrases)


def _parameters(rule: Rule, row: Trait | Item, wording: _Wording) -> Iterator[tuple[str, Plain]]:
    for setting in rule.settings:
        if setting.reading:
            value = row.parameters.get(parameter_key(rule, setting.id))
            if value is None or isinstance(value, str) != isinstance(setting.value, str):
                value = _read(setting.reading, rule, row, wording)
            # Ignore a library placeholder that was never filled in.
            if value is not None and not (isinstance(value, str) and PLACEHOLDER.fullmatch(value)):
                yield setting.id, value


def _read(reading: Reading, rule: Rule, row: Trait | Item, wording: _Wording) -> Plain | None:
    """Read one parameter from the row. None if the row does not give it."""
    match reading.source:
        case "level" if isinstance(row, Trait):
            written = re.search(r" (\d{1,4})$", row.name.partition("(")[0].strip())
            return row.levels if row.levels is not None else int(written[1]) if written else None
        case "self_control" if isinstance(row, Trait):
            return row.self_control
        case "notes":
            return _value_in_notes(row, reading.names) or row.notes.strip() or None
        case "phrase":
            # Names first, since notes often describe other grades of the trait too.
            texts = (wording.names, wording.text)
            return next(
                (value for t in texts for phrase, value in reading.phrases.items() if _has_phrase(t, phrase)), None
            )
        case "modifier":
            return _value_in_modifier(row, reading.names)
        case "modifier_level":
            levels = [max(1, getattr(each, "levels", 0)) for each in _modifiers(row) if names_any(each, reading.names)]
            patterns = (rf"\b{re.escape(normalize(name))},? (\d{{1,2}})(?![\d%])" for name in reading.names)
            in_words = (int(found[1]) for each in patterns if (found := re.search(each, wording.text)))
            return max((*levels, *in_words), default=None)
        case "details":
            others = (each.reading for each in rule.settings if each.reading)
            taken = [phrase for each in others for phrase in (*each.phrases, *each.names)]
            unread = {normalize(each.name) for each in _modifiers(row) if not _names_the_subject(each)}
            details = (each for each in wording.details if each not in unread)
            left = ", ".join(each for each in details if not any(_has_phrase(each, t) for t in taken))
            return (
                left
                or _value_in_modifier(row, reading.names)
                or _without(", ".join(_name_parts(row.name)[1]), taken)
                or _value_in_notes(row, reading.names)
            )
    return None


def _without(text: str, phrases: list[str]) -> str:
    """`fire x2` without `x2` is `fire`."""
    for phrase in sorted(phrases, key=len, reverse=True):
        text = re.sub(_phrase_pattern(normalize(phrase)), "", text)
    return ", ".join(filter(None, (each.strip(" :-") for each in text.split(","))))


def _value_in_notes(row: Trait | Item, names: tuple[str, ...]) -> str | None:
    """The text of the row's notes after the first of `names` that they contain."""
    notes = normalize(row.notes)
    return (
        next((notes.partition(normalize(each))[2].strip(" .") for each in names if _has_phrase(notes, each)), "")
        or None
    )


def _value_in_modifier(row: Trait | Item, names: tuple[str, ...]) -> str | None:
    """What follows the name in `Bane (Fire)` or `Bane, Fire`, or else that modifier's notes."""
    said = []
    for written, notes in [
        *((each.name, each.notes) for each in _modifiers(row)),
        *((d, "") for d in _name_parts(row.name)[1]),
    ]:
        for name in map(normalize, names):
            if re.match(_phrase_pattern(name), text := normalize(written)):
                said.append(text.removeprefix(name).strip(" ,:-()") or normalize(notes))
    return ", ".join(filter(None, said)) or None
