"""Cutting a line into passages, and a passage into the entries of its field."""

import re
from collections.abc import Iterator

from gurps_desk.storage.stat_block.block import LISTS
from gurps_desk.storage.stat_block.parsing.attack_lines import (
    choices_in,
    is_weapon_attack,
    modes_in,
    split_attacks,
)
from gurps_desk.storage.stat_block.parsing.attacks import has_damage
from gurps_desk.storage.stat_block.parsing.gear import fields_for_name
from gurps_desk.storage.stat_block.parsing.labelled_stats import labelled_stats_in
from gurps_desk.storage.stat_block.parsing.list_splitting import ends_mid_list, list_entries, split_outside_brackets
from gurps_desk.storage.stat_block.parsing.text_cleanup import DICE, PRICE
from gurps_desk.storage.stat_block.parsing.traced_text import Traced, joined
from gurps_desk.storage.stat_block.parsing.traits_and_skills import (
    is_advantage,
    is_known_trait,
    parse_level,
    split_detail,
)
from gurps_desk.storage.stat_block.parsing.unheaded_lines import (
    Entry,
    is_prose,
    is_sentence,
    known_entries,
    list_field_for,
)
from gurps_desk.storage.stat_block.reading.headings import HEADING
from gurps_desk.storage.stat_block.reading.note_doubts import EITHER_LEVEL

_ATTACK_HEAD = (
    r"(?:(?<=[\d+])|(?<= cr| pi)|(?<= cut| imp|ting|ling|hing|cing)|(?<=N/A))"
    r" (?=(?:[A-Z][\w'-]+ ){1,3}\(\d\d?\):)"
)


_SHARED_LEVEL = r"(?i)^\(?[\w ]{0,20}(?:\bat|@) (?:skill )?(\d\d)\)?:|,? \(?all (?:at|@) (?:skill )?(\d\d)\)?\.?$"


_ONE_LEVEL = r"(?i)(?:one of )?(\D{1,300}?),? (?:(?:all|both)(?: at)?|at) (\d\d)"
"""`Climbing, Jumping and Stealth at 15`."""


_OUTSIDE_BRACKETS = r"(?![^()]{0,200}\))"


_LIST_ENDS = rf"(?:(?<=[\d)\]])|(?<=[a-z]{{4}}))\. (?=[A-Z]){_OUTSIDE_BRACKETS}"


_ONE_OF = r"(?i)\bone of (?=[^,;]+-\d)|(?<=-\d\d)(?:,? or|,) (?=[a-z])"
"""The separators in `one of Axe-13, Flail-12, or Spear-13`. The NPC gets all of those skills."""


_ENTRY_ENDS = rf"(?:(?<=[a-z)]-\d\d)|(?<=[a-z)]-\d)|(?<=\d\])),? (?=[A-Z][a-z]){_OUTSIDE_BRACKETS}"


_SPACED_SKILL = rf"(?i)(?<=[a-z)] \d\d) [a-z/-]+(?= \d\d\b){_OUTSIDE_BRACKETS}"
"""The later names in `Spear 13 bow 12`."""


def entries_of(field: str, lines: list[Traced]) -> Iterator[Entry]:
    if field == "attacks":
        passage = joined(lines, " ")
        choices = choices_in(passage)
        if choices and (unclear := re.match(rf"[^:]*{EITHER_LEVEL}", passage)):
            # One doubt serves for all the weapons that share these levels.
            yield "notes", passage[: unclear.end()]
            passage = passage[: unclear.start(1)] + passage[unclear.end(1) :]
        yield from (entry for each in split_attacks(passage) for entry in _split_off_list(each))
        if choices:
            # The name that the choices share is only their heading.
            yield "", passage
    elif field in LISTS:
        text = _unwrapped(lines)
        if shared := field in ("skills", "spells") and re.search(_SHARED_LEVEL, text):
            yield "", text[shared.start() : shared.end()]
            text = text[: shared.start()] + text[shared.end() :]
        text = text.replaced(_ONE_OF, "; ") if field == "skills" and "one of" in text.lower() else text
        text = _with_skills_separated(text) if field == "skills" else text
        for place, sentence in enumerate(text.parts(_LIST_ENDS)):
            if _is_statement(field, sentence, after_entries=place > 0):
                yield "notes", sentence
                continue
            entries = (part for each in list_entries(sentence) for part in each.parts(_ENTRY_ENDS))
            for entry in (part for each in entries for part in _split_joined_entries(field, each)):
                level = f"-{shared[1] or shared[2]}" if shared and not parse_level(entry) else ""
                if field == "gear" and re.match(r"(?i)no |\$|\w+ encumbrance|encumbrance", entry):
                    yield "prose", entry
                elif field == "gear" and (has_damage(entry) or re.search(rf"\(Dam(?:age)?:? {DICE}", entry)):
                    yield from (("attacks", mode) for mode in modes_in(entry))
                elif field in ("skills", "spells") and (several := re.fullmatch(_ONE_LEVEL, entry)):
                    names = entry[slice(*several.span(1))].parts(rf"(?:,? (?:and|or) |, ){_OUTSIDE_BRACKETS}")
                    yield from ((field, name + f"-{several[2]}") for name in names)
                    yield "", entry
                else:
                    yield field, entry + level
    else:
        yield field, joined(lines, "\n").trimmed(" \n")


def _split_joined_entries(field: str, entry: Traced) -> list[Traced]:
    """Split `Axe-13 or Spear-12`, `Magery 2 and Luck`, or two traits with only a comma between, into two entries."""
    parts = entry.parts(rf"(?:,? (?:and|or|&)|,) (?=[A-Z]){_OUTSIDE_BRACKETS}")
    if field == "traits":
        # A choice of traits is the GM's to make.
        is_choice = re.search(rf" or {_OUTSIDE_BRACKETS}", entry)
        whole = is_known_trait(parts[-1]) and all(is_known_trait(each) or each[-1:] in ")]" for each in parts)
        return parts if whole and not is_choice else [entry]
    return parts if field != "gear" and all(map(parse_level, parts)) else [entry]


def _split_off_list(attack: Traced) -> list[Entry]:
    """Split off the traits and skills that follow an attack, as in `Axe-15 (2d cut), Combat Reflexes, Stealth-12`."""
    parts, end = list(split_outside_brackets(attack, ",;")) if has_damage(attack) else [], len(attack)
    listed: list[Entry] = []
    while len(parts) > 1 and (field := list_field_for(entry := parts[-1].trimmed(" ."))):
        if field == "traits" and not is_advantage(entry):
            # It may be what the attack inflicts.
            break
        listed.insert(0, (field, entry))
        end -= len(parts.pop()) + 1
    return [("attacks", attack[:end]), *listed]


def _with_skills_separated(text: Traced) -> Traced:
    """Add separators to `Spear 13 bow 12`, but only before a known skill, since `Axe 13 parry 9` is one entry."""
    mark = ";" if ";" in text else ","
    return text.replaced(
        _SPACED_SKILL, lambda name: joined((mark, name)) if "skills" in fields_for_name(name) else name
    )


def _is_statement(field: str, sentence: str, *, after_entries: bool) -> bool:
    """Whether a sentence of a list is prose. Quirks read much like it, so among traits it needs a subject."""
    if field == "traits":
        subject = re.match(r"(?:It|They|He|She) [a-z][^;\[\d]*$", sentence)
        return bool(subject) and not any(map(is_known_trait, list_entries(sentence)))
    if is_sentence(sentence) and sentence.endswith("."):
        return True
    listed = (parse_level(entry) or fields_for_name(split_detail(entry)[0]) for entry in list_entries(sentence))
    return field != "gear" and after_entries and is_prose(sentence) and not any(listed)


def passages_in(line: Traced) -> Iterator[Traced]:
    """The parts of a line that each begin something new."""
    for part in _split_at_attack_heads(line):
        yield from _split_run_on_line(part)


def _split_at_attack_heads(line: Traced) -> list[Traced]:
    """Split before each attack such as `Bite (12):`, which text from a PDF may run in with no punctuation."""
    colon = line.find(": ")
    if colon < 0 or ((heading := HEADING.match(line)) and heading.lastgroup != "attacks"):
        return [line]
    first, *others = line[colon:].parts(_ATTACK_HEAD)
    return [line[:colon] + first, *others]


def _split_run_on_line(line: Traced) -> Iterator[Traced]:
    """Split a block typed on one line at the full stops before its attacks and lists."""
    start = place = 0
    for part in () if HEADING.match(line) else split_outside_brackets(line, "."):
        figures_before = place and next(labelled_stats_in(line[start : start + 80]), None)
        if place and (is_weapon_attack(part.strip()) or ((figures_before or start) and known_entries(part))):
            yield line[start:place].trimmed()
            start = place
        place += len(part) + 1
    yield line[start:].trimmed()


def _unwrapped(lines: list[Traced]) -> Traced:
    """Join the lines of a wrapped list, unless it was written with one entry per line."""
    text = joined(lines, "\n").replaced(r"\n(?=\d\d?(?:\n|$))", " ")
    if not any(len(list_entries(line)) > 1 or ends_mid_list(line) for line in lines):
        return text
    if len(lines) > 2 and all(re.search(rf"{PRICE}.*[.)]$", line) for line in lines if line):
        return text.replaced("\n", ";\n") + ";"
    return text.replaced(r"(?<=[\]\d])\n(?=[A-Z])", "; " if ";" in text else ", ").replaced("\n", " ")
