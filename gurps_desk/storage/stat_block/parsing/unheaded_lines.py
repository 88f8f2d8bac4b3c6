"""Classifying the text of a stat block that has no heading."""

import re
from collections.abc import Iterator

from gurps_desk.model.rows import Skill, Spell, Trait
from gurps_desk.rules.attack_text.modifiers import owner_kind
from gurps_desk.rules.attack_text.words import condition_in
from gurps_desk.storage.stat_block.parsing.gear import fields_for_name, is_shield, weapon_called
from gurps_desk.storage.stat_block.parsing.labelled_stats import LABEL
from gurps_desk.storage.stat_block.parsing.list_splitting import list_entries
from gurps_desk.storage.stat_block.parsing.text_cleanup import DICE
from gurps_desk.storage.stat_block.parsing.traced_text import Traced
from gurps_desk.storage.stat_block.parsing.traits_and_skills import (
    is_known_trait,
    parse_level,
    split_detail,
    starter_row,
)

Entry = tuple[str, Traced]
"""A field, and the text that goes in it."""

_SMALL_WORDS = re.compile(r"\b(?:an?|the|s?he|it|they|his|her|its|their|when|if|not|but|is|are|to)\b", re.IGNORECASE)
_JOINING_WORDS = re.compile(
    rf"{_SMALL_WORDS.pattern}|\b(?:in|of|on|for|per|with|by|as|from|that|this|can|may|ha(?:s|ve)|and)\b", re.IGNORECASE
)
_FIGURES = re.compile(rf";|{DICE}|\b(?:reach|range|acc)\b", re.IGNORECASE)
_RUN_ON_ATTACK = re.compile(
    rf"(?:[A-Z][a-z]+ )?[A-Z][a-z]+(?:\(x\d\))?(?:-\d\d?| \(\d\d?\):?)"
    rf" {DICE}(?:\([\d.]+\))? [a-z+-]+(?: [C\d](?:[,-]\d)*\b)?"
)
_WITH_COST = re.compile(rf"(?!(?:{LABEL}):? ?[+-]?\d)[A-Z][^\[\]]{{1,80}} \[-?\d+\]")
_LONGEST_NAME = 5


def is_sentence(line: str) -> bool:
    """Whether a line is prose, and not the rest of a list or an attack that has wrapped."""
    words = re.sub(r"\([^()]*\)", "", line)
    begun = re.match(r"[A-Z][a-z']*(?: [a-z']+,?){3}", words)
    return bool(begun and _SMALL_WORDS.search(words) and not _FIGURES.search(words))


def is_prose(sentence: str) -> bool:
    """Whether it is mostly ordinary words. Unlike `is_sentence`, it may hold dice or begin anyhow."""
    words = [word for word in re.sub(r"\([^()]*\)", "", sentence).split() if re.search(r"\w", word)]
    ordinary = [word for word in words if re.fullmatch(r"\"?[a-z][a-z'/-]*\W*", word)]
    return len(ordinary) >= max(3, 0.4 * len(words)) and bool(_JOINING_WORDS.search(sentence))


def sentences_in(text: str) -> list[str]:
    """Split text into sentences. A line break also ends a sentence, unless the line has only wrapped."""
    parts = re.split(r"(?<!\bvs\.)(?<!\bp\.)(?<!\bpp\.)(?<=[.!?])\s+(?=[A-Z\d])|(?<=[\d)])\n(?=[A-Z(])", text)
    return [" ".join(part.split()) for part in parts if part.strip()]


def known_entries(line: Traced) -> list[Entry]:
    """The entries of `Spear 12, Stealth 11, Greed`, if half are known and the rest look like names."""
    parts = (part for each in list_entries(line) for part in each.parts(r"(?<=[a-z)][ -]\d\d) or (?=[A-Z])"))
    entries = [(_known_field(entry), entry) for entry in parts]
    known = [field for field, _ in entries if field]
    if not all(field or _is_name(entry) for field, entry in entries):
        return []
    shaped = [(field or ("skills" if has_skill_level(entry) else "traits"), entry) for field, entry in entries]
    if len(shaped) > 1 and all(has_skill_level(entry) for _, entry in shaped):
        # A name that the library lacks goes with most of its neighbors.
        usual = "spells" if known.count("spells") > known.count("skills") else "skills"
        return [({"": usual, "spells": "spells"}.get(field, "skills"), entry) for field, entry in entries]
    return shaped if 2 * len(known) >= len(entries) else []


def run_on_entries(text: Traced) -> Iterator[Entry]:
    """Split attacks, traits and skills that have only spaces between them. Any other words become notes."""
    words, place, unread = list(re.finditer(r"\S+", text)), 0, 0
    while place < len(words):
        start = words[place].start()
        ends = [word.end() for word in words[place : place + _LONGEST_NAME]]
        known = ((field, end) for end in reversed(ends) if (field := _known_field(text[start:end].strip(",;."))))
        field, end = next(known, ("", start + 1))
        if (attack := _RUN_ON_ATTACK.match(text, start)) and field != "traits":
            field, end = "attacks", attack.end()
        if field:
            yield from (("notes", text[unread:start]), (field, text[start:end].trimmed(",;.")))
            unread = end
        while place < len(words) and words[place].start() < end:
            place += 1
    yield "notes", text[unread:]


def has_run_on_attack(text: str) -> bool:
    return bool(_RUN_ON_ATTACK.search(text))


def has_skill_level(entry: str) -> bool:
    return bool(parse_level(entry) and re.search(r"[a-z)\]]-(?:[6-9]|\d\d)\b", entry))


def list_field_for(entry: str) -> str:
    """`traits` or `skills` for a known trait or skill. Empty otherwise, or for an attack's effect like `Binding 10`."""
    if (found := parse_level(entry)) and found[1] > 5 and "skills" in fields_for_name(split_detail(found[0])[0]):
        return "skills"
    is_effect = owner_kind(Trait(name=entry)) or condition_in(entry.lower())
    return "traits" if entry[:1].isupper() and is_known_trait(entry) and not is_effect else ""


def _is_name(entry: str) -> bool:
    name = re.sub(r"\(.*\)", "", entry)
    return name[:1].isupper() and ":" not in name and len(name.split()) <= _LONGEST_NAME and not _FIGURES.search(name)


def _known_field(entry: str) -> str:
    if _WITH_COST.fullmatch(entry) and len(re.sub(r"\(.*\)", "", entry).split()) < 8:
        # Only traits and skills have a cost in points.
        return "skills" if parse_level(entry) and re.search(r"- ?\d\d?\W? \[", entry) else "traits"
    name = split_detail(re.sub(r"/TL\d*", "", found[0]))[0] if (found := parse_level(entry)) else ""
    for edition in ("4e", "3e") if name else ():
        if len(name.split()) <= 2 and not is_shield(name) and weapon_called(name, edition):
            return "attacks"
        if starter_row(Skill, name, edition):
            return "skills"
        if starter_row(Spell, name, edition) and has_skill_level(entry):
            return "spells"
    return "traits" if is_known_trait(entry) else ""
