"""Telling where each attack begins."""

import re
from collections.abc import Iterator

from gurps_desk.storage.stat_block.parsing.attacks import (
    DAMAGE,
    HEAD,
    has_damage,
    in_table_notation,
    parse_attack,
    split_off_effects,
)
from gurps_desk.storage.stat_block.parsing.gear import names_a_weapon
from gurps_desk.storage.stat_block.parsing.list_splitting import split_outside_brackets
from gurps_desk.storage.stat_block.parsing.text_cleanup import DICE
from gurps_desk.storage.stat_block.parsing.traced_text import Traced, joined, traced

_BARE = re.compile(
    rf"([^\W\d][\w' -]{{0,30}}?)(?:(?: \([^()]{{1,40}}\)|, [\w.]{{2,8}})?: | \()(?:swing |thrust )?{DICE}", re.I
)
_LABELLED_DAMAGE = re.compile(rf"[A-Z][\w' -]{{0,30}}(?:(?:, [\w.]{{2,8}})?:)? (?=(?i:damage|dmg):? {DICE} [a-z])")
_MODES = re.compile(r"([^():]{1,60}) \(((?:Reach|Acc|Range|Dam(?:age)?|Dmg)\b[^()]{1,300})\)", re.IGNORECASE)
_RESISTED = re.compile(
    r"[^\W\d][\w' -]{0,40} \((?:(?:resist|auto)[^()]{0,40}|[*-]|n/a|(?:HT|Will)(?:[+-]\d)?)\):", re.IGNORECASE
)
_FIGURE = rf"\(?{DICE}|(?:sw|thr)\b"
_SPACED = re.compile(
    rf"(?:and |or )?([^\W\d][^\d:;,.]{{0,30}}?)[ :,-]{{1,3}}(?:{_FIGURE}|\(?\d\d?\)?(?:$|[:;,.]| (?:{_FIGURE})))", re.I
)
_STATISTIC = re.compile(r"(?:range|reach|acc|parry)\b", re.IGNORECASE)
_NEXT_USE = (
    r"(?i)(?:[,;.]? or |[;.] |(?<=[\dC*)]), (?=\S+ [a-z+-]+(?: thrown)?,? \(?(?:reach|range|acc) [xC\d]))"
    rf"(?=(?:(?:swing|swung|thrust|thrown):? )?{DICE})"
)
_NAME_AND_FIGURE = 60
_NOT_NAMES = re.compile(r"\b(?:damage|dmg|follow-up|linked|plus|swing|thrust|thrown$|or|and)\b", re.IGNORECASE)
_CHOICE = re.compile(
    rf"(?:^|[,;.]? or |[,;.] )(?:an? )?(?P<name>(?:[a-z'-]+ ){{1,3}}?)(?:does |for |\()(?P<damage>{DICE}[^;.()]*?"
    r"(?:\([\d.]+\)[^;.()]*?)?)(?:\)|(?=[;.]|$|,? or [a-z]|, [a-z ]+ does))",
    re.IGNORECASE,
)


def begins_attack(line: str) -> bool:
    """Whether a line starts an attack. Stricter than `parse_attack`: not `Bad Temper (12)`, nor prose with dice."""
    if _RESISTED.match(line) or ((bare := _BARE.match(line)) and names_a_weapon(bare[1])):
        return True
    if (named := _LABELLED_DAMAGE.match(line)) and names_a_weapon(re.split("[,:]", named[0])[0]):
        return True
    if _names_its_damage(line):
        return True
    head = HEAD.match(line)
    if not head or len(re.sub(r"\(.*\)", "", head["name"]).split()) > 8 or re.search(r"[a-z]{4}\. [A-Z]", head["name"]):
        return False
    rest = in_table_notation(line[head.end() :].lstrip(" (-"))
    armed = has_damage(rest) and bool(_STATISTIC.match(rest)) and names_a_weapon(head["name"])
    return bool(head["bracketed"] and head[0].endswith(":")) or bool(DAMAGE.match(rest)) or armed


def is_weapon_attack(line: str) -> bool:
    """Whether a line is like `Bite 14, 1d-2 cut`, which is an attack wherever it stands."""
    head = HEAD.match(line)
    return bool(head and begins_attack(line) and names_a_weapon(head["name"])) or _names_its_damage(line)


def _names_its_damage(line: str) -> bool:
    """Whether a line is a weapon and its damage with no level, such as `Bite 1d-1 imp`."""
    named = re.match(rf"((?:[A-Z][a-z]+ ){{1,2}})(?:\(x\d\) )?(?={DICE})", line)
    damage = named and DAMAGE.match(line, named.end())
    return bool(named and damage and damage["type"] and names_a_weapon(named[1]))


def is_bare_attack(line: str) -> bool:
    """Whether a line is like `Spear: 1d+2 imp` or `Spear 1d+2 imp`, which count only among other attacks."""
    if found := _BARE.match(line):
        return found[1].lower() not in ("damage", "follow-up", "swing", "thrust")
    found = _SPACED.match(line)
    if not found or _NOT_NAMES.search(found[1]):
        return False
    # Prose mentions dice too, so the name must be a weapon's, or look like one and lead straight to its damage.
    titled = found[1].istitle() and DAMAGE.match(line, found.end(1) + 1)
    return names_a_weapon(found[1]) or bool(titled)


def split_attacks(text: str) -> list[Traced]:
    """Split a passage into its attacks, which may be separated by semicolons, commas or full stops."""
    before, effects = split_off_effects(str(text))
    if effects:
        *others, last = split_attacks(traced(text)[: len(before)]) or [traced("")]
        return [*others, last + traced(text)[len(before) :]]
    if choices := choices_in(traced(text).trimmed()):
        return choices
    found: list[list[Traced]] = []
    for part in filter(None, (each.trimmed() for each in split_outside_brackets(text, ";"))):
        if found and not is_bare_attack(part) and (not begins_attack(part) or not parse_attack(f"A: {part}").remark):
            found[-1].append(part)
        else:
            found.append([part])
    return [
        use for parts in found for attack in _split_at_weapon_names(joined(parts, "; ")) for use in _split_uses(attack)
    ]


def is_gear_with_attacks(line: str) -> bool:
    """Whether a line is like `Clothing; Knife (Reach C, 1d imp)`, which is gear even with no heading."""
    first, *others = (each.strip(" .") for each in split_outside_brackets(line, ";."))
    modes = filter(None, map(_MODES.fullmatch, others))
    return ":" not in first and not has_damage(first) and any(names_a_weapon(m[1]) and has_damage(m[2]) for m in modes)


def modes_in(entry: Traced) -> list[Traced]:
    """Split a gear entry such as `Knife (Reach C, 1d imp / Range 8/16, 1d imp)` into one attack per mode."""
    if not (found := _MODES.fullmatch(entry)):
        return [entry]
    return [entry[: found.end(1)] + ": " + mode for mode in entry[slice(*found.span(2))].parts(" / ")]


def choices_in(line: Traced) -> list[Traced]:
    """Split `Axe or Spear (13): Axe does 2d cut; spear does 1d imp. Reach 1` into attacks that share the rest."""
    if not (head := HEAD.match(line)):
        return []
    body = line[head.end() :].trimmed()
    choices = list(_CHOICE.finditer(body))
    if len(choices) < 2 or choices[0].start() or not all(names_a_weapon(each["name"]) for each in choices):
        return []
    level, shared = line[head.end("name") : head.end()], body[choices[-1].end() :]
    ends = [*(each.start() for each in choices[1:]), choices[-1].end()]
    lines = []
    for each, end in zip(choices, ends, strict=True):
        name, damage = body[slice(*each.span("name"))].trimmed(), body[slice(*each.span("damage"))]
        lines.append(joined((name, level, " ", damage, body[each.end() : end], shared)))
    return lines


def _split_uses(line: Traced) -> list[Traced]:
    """Split `Pike (12): 2d cut, Reach 2; or 1d imp, Reach 3` into one attack per damage with its own reach or range."""
    head = HEAD.match(line)
    uses = line[head.end() :].parts(_NEXT_USE) if head else []
    if not head or len(uses) < 2 or not all(has_damage(use) and _STATISTIC.search(use.lower()) for use in uses):
        return [line]
    return [line[: head.end()] + " " + use.trimmed() for use in uses]


def _split_at_weapon_names(line: Traced) -> Iterator[Traced]:
    """Split at commas and full stops, but only before a weapon's name, as they also separate statistics and remarks."""
    start = place = 0
    for part in split_outside_brackets(line, ",."):
        named = _SPACED.match(line[place : place + _NAME_AND_FIGURE].strip())
        if (
            named
            and names_a_weapon(named[1])
            and not re.match(r"(?i)(?:this|it|they) ", named[1])
            and re.search(r"\dd|\d\)|[a-z][ -]\d\d?$", line[start : max(0, place - 1)], re.I)
        ):
            yield line[start : place - 1].trimmed()
            start = place
        place += len(part) + 1
    yield line[start:].trimmed()
