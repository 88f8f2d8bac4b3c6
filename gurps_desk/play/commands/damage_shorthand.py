"""Damage in one line, as it is said at the table: “Livia takes 7 cutting to the arm”."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from gurps_desk.core.errors import DeskError
from gurps_desk.core.numbers import parse_number
from gurps_desk.core.text import normalize
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.declaration import RANDOM_LOCATION
from gurps_desk.play.base.lookups import combatant_in, combatants_of, sheet_in, table_sheet
from gurps_desk.play.commands.direct_damage import (
    DirectDamage,
    checked_amount,
    checked_distance,
    checked_divisor,
    options_after_a_hit,
    options_for,
)
from gurps_desk.play.procedures.weapon_qualities import harm_named_by
from gurps_desk.play.state.participants import fighting_copies, living_characters, party
from gurps_desk.rules import weapon_notation
from gurps_desk.rules.damage_phrases import harm_words
from gurps_desk.rules.derived.sheet import Sheet

LONGEST_LINE = 300

_AMOUNT = re.compile(r"(?:^|(?<= ))(?:\d*d\d+|\d+d(?![a-z])|\d+d(?=x)|\d+)(?: ?[+-] ?\d+)*(?: ?[x*] ?[\d.]+)?")
_TAKES = re.compile(r"(?:^| )takes? (?=\d|d\d)")
_DIVISOR = re.compile(r"\(([^()]*)\)")
_NO_DR = re.compile(r"\b(?:ignor(?:e|es|ing)|no|past) (?:dr|armou?r)\b")
_DISTANCE = re.compile(r"(?<![\w.])(\d{1,6}(?:[.,]\d{1,3})?) ?(?:yards?|yds?|m|meters?|metres?)\b(?: away| off)?")
_SIDE = re.compile(r"\bfrom (?:the )?(front|side|back|behind|rear)\b")
_ABBREVIATIONS = {
    "ex": "explosion",
    "exp": "explosion",
    "dkb": "double knockback",
    "nkb": "no knockback",
    "kb": "no wounding",
    "nw": "no wounding",
    "nbt": "no blunt trauma",
    "inc": "incendiary",
    "tbb": "tight-beam",
}
_FILLER = re.compile(r"\b(?:points?|pts?|of|damage|dmg|to|in|on|at|as|an?|the|his|her|its|their|location)\b")


class DamageLine(NamedTuple):
    victims: tuple[str, ...]
    harm: DirectDamage


def read_damage(campaign: Campaign, line: str, chosen: Sequence[str] = ()) -> DamageLine:
    """Parse a line of damage. The victims default to `chosen`, the type to crushing and the location to the torso."""
    if len(line) > LONGEST_LINE:
        raise DeskError(f"The line may have up to {LONGEST_LINE} characters.")
    victims, amount, rest = _split(campaign, normalize(line).rstrip(".!"))
    victims = victims or tuple(chosen)
    sheets = [sheet_in(campaign, who) for who in victims] or [table_sheet(campaign)]
    harm = _with_details(DirectDamage(checked_amount(amount)), rest, sheets)
    if harm.distance and "explosion" not in harm.tags:
        harm = harm._replace(tags=(*harm.tags, "explosion"))
    fitting = {option.id for sheet in sheets for option in options_for(sheet, harm)}
    if unfit := [option for option in harm.options if option not in fitting]:
        raise DeskError(f"{sheets[0].rules.name_of(unfit[0])} does not apply to that kind of blow.")
    return DamageLine(victims, harm)


def _split(campaign: Campaign, line: str) -> tuple[tuple[str, ...], str, str]:
    """The victims, the amount and what follows it."""
    takes = _TAKES.search(line)
    amounts = [each for each in _AMOUNT.finditer(line) if not takes or each.start() == takes.end()]
    if not amounts:
        raise DeskError("Say how much, as in “Livia takes 7 cutting to the arm”.")
    # A name may end in a number, as in “Bandit 2 7 cut”, so try the longest name first.
    for amount in reversed(amounts[1:]):
        with suppress(DeskError):
            return _victims(campaign, line[: amount.start()]), amount[0], line[amount.end() :]
    first = amounts[0]
    return _victims(campaign, line[: (takes or first).start()]), first[0], line[first.end() :]


def _victims(campaign: Campaign, words: str) -> tuple[str, ...]:
    words = words.strip(" :,")
    whole = any(normalize(each.name) == words for each in campaign.characters)
    names = [words] if whole else filter(None, re.split(r" ?[,&] ?(?:and )?| and ", words))
    return tuple(dict.fromkeys(who for name in names for who in _ids_for_name(campaign, name)))


def _ids_for_name(campaign: Campaign, name: str) -> list[str]:
    """The ids that match a full name, a side, or the start of any word in a name. Combatants are preferred.

    The name of an NPC that fights as copies means the copies.
    """
    everyone = living_characters(campaign)
    side = name.removeprefix("the ")
    found = [each for each in everyone if normalize(each.name) == name]
    for original, copies in fighting_copies(campaign).items():
        if normalize(campaign.character(original).name) == name:
            found += [each for each in copies if each not in found]
    if not found:
        fighters = combatants_of(campaign)
        if side == "party" and (players := party(campaign)):
            return players
        standing = {each.id for each in everyone}
        if members := [
            each.character for each in fighters if normalize(each.side) == side and each.character in standing
        ]:
            return members
        found = [each for each in everyone if f" {name}" in f" {normalize(each.name)}"]
    found = [each for each in found if combatant_in(campaign, each.id)] or found
    if not found:
        raise DeskError(f"Nobody here is called “{name[:40]}”.")
    if len(found) > 1:
        raise DeskError(f"“{name[:40]}” could be {' or '.join(each.name for each in found[:4])}.")
    return [found[0].id]


def _with_details(harm: DirectDamage, words: str, sheets: list[Sheet]) -> DirectDamage:
    rules = sheets[0].rules
    if divisor := _DIVISOR.search(words):
        harm = harm._replace(armor_divisor=checked_divisor(parse_number(divisor[1])))
    words, ignoring = _NO_DR.subn(" ", _DIVISOR.sub(" ", words, count=1))
    if distance := _DISTANCE.search(words):
        harm = harm._replace(distance=checked_distance(distance[1]))
    if side := _SIDE.search(words):
        harm = harm._replace(side=side[1] if side[1] in ("front", "side") else "back")
    words, options = _without_filler(_SIDE.sub(" ", _DISTANCE.sub(" ", words, count=1), count=1)), []
    for option in options_after_a_hit(rules):
        words, named = re.subn(rf"\b{re.escape(_without_filler(normalize(option.name)))}\b", " ", words)
        if named:
            options.append(option.id)
    words, types = _without_filler(words), rules.choices("damage_types")
    if damage_type := weapon_notation.damage_type(words, types):
        name = normalize(types[damage_type])
        words = words.removeprefix(name if words.startswith(name) else damage_type).strip()
    places = {
        _without_filler(name): name
        for s in sheets
        for place in s.hit_locations
        for name in (place.kind, normalize(place.name))
    }
    places |= {"": "", RANDOM_LOCATION: RANDOM_LOCATION}
    tags: list[str] = []
    if words not in places:
        words, tags = _without_tags(words, sheets)
    if not damage_type and (damage_type := weapon_notation.damage_type(words, types)):
        words = words.removeprefix(normalize(types[damage_type])).removeprefix(damage_type).strip()
    usual = {tag: key for key, tag in rules.choices("usual_harm").items()}
    damage_type = damage_type or next((usual[tag] for tag in tags if tag in usual), "")
    if words not in places or (tags and not damage_type and not {*tags} <= {*_ABBREVIATIONS.values()}):
        wanted = "a hit location" if damage_type else f"a hit location or a type of damage ({', '.join(types)})"
        raise DeskError(f"“{(words or tags[0])[:40]}” is not {wanted}.")
    return harm._replace(
        damage_type=damage_type or harm.damage_type,
        location=places[words],
        ignores_dr=bool(ignoring),
        options=tuple(options),
        tags=tuple(tags),
    )


def _without_tags(words: str, sheets: list[Sheet]) -> tuple[str, list[str]]:
    """Split damage tags from the words. A tag must be known to the rules or the sheets, so typos are still refused."""
    known = harm_words(sheets[0].rules)
    named = {part for sheet in sheets for part in harm_named_by(sheet) if not known.is_evident(known.word(part))}
    tags = []
    for tag in sorted({*known.tags, *named, *_ABBREVIATIONS}, key=lambda each: (-len(each), each)):
        words, count = (
            re.subn(rf"(?<!\S){re.escape(_without_filler(tag))}(?!\S)", " ", words)
            if _without_filler(tag)
            else (words, 0)
        )
        if count:
            tags.append(_ABBREVIATIONS.get(tag, tag))
    return _without_filler(words), sorted(set(tags))


def _without_filler(words: str) -> str:
    return " ".join(_FILLER.sub(" ", words.replace(",", " ")).split())
