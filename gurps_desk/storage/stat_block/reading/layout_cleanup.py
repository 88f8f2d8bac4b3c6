"""Rewriting the rarer layouts of a stat block as the usual layout, so that the reader handles only one."""

import re

from gurps_desk.storage.stat_block.parsing.armor import PLACES
from gurps_desk.storage.stat_block.parsing.labelled_stats import LABEL
from gurps_desk.storage.stat_block.parsing.text_cleanup import (
    DICE,
    PRICE,
    WEIGHT,
    with_clean_whitespace,
    without_markup,
)
from gurps_desk.storage.stat_block.parsing.traced_text import Traced, joined
from gurps_desk.storage.stat_block.reading.headings import HEADING_WORDS
from gurps_desk.storage.stat_block.reading.tables import without_tables

_BROKEN_FIGURE = rf"(?i)\b(?:{LABEL}):?\n+(?=[+-]?\d|n/a)|\b(?:Basic|Hit)\n(?=Speed|Move|Lift|Points)"
_BEFORE_COLON = r"(?<=[A-Za-z]) (?=:(?:\s|$))"
_GLUED_LABEL = rf"(?:(?<=[\d*])|(?<=\d[UF]))(?=(?:{LABEL}):)"
_BROKEN_NAME = rf"(?<=\.\n)(?!(?i:{HEADING_WORDS})\n)[A-Z][a-z]+\n(?=[A-Z][a-z]+ \(\d\d?\):)"
_DR_BY_PLACE = rf"(?i)\b(?:DR|Hit Locations):?(?:[,;]? {PLACES}:? (?:DR )?\d[\d/*]{{0,7}}(?![\w-])){{1,14}}"
_ABBREVIATION = (
    r"(?i)(?:(?<=strength)|(?<=dexterity)|(?<=intelligence)|(?<=health)|(?<=points)) \((?:ST|DX|IQ|HT|[HF]P)\)"
)
_NUMBERED_ATTACK = rf"(?im)^(?:attack ?#?\d:|\d[.)]) (?=[^\n]{{1,80}}?(?:{DICE}|\b(?:sw|thr)\b))"
_SKILL_AFTER_NAME = (
    r"(?i)(?<=[a-z)])(?:[:,] (?:skill|level):? \d\d?[,;:]| level: \d\d?|: \d\d,(?= \S+ [a-z]))"
    rf"(?= (?:(?:parry|block):? \w{{1,4}}[,;] )?(?:damage:? )?{DICE})"
)
_FOUR_IN_BRACKETS = r"\bST \[\d\d?\],? DX \[\d\d?\],? IQ \[\d\d?\],? HT \[\d\d?\]"
_FOUR_AFTER_COSTS = r"(?:\s?\([+-]?\d{1,3}\) (?:ST|DX|IQ|HT):? \d\d?){4}"
_COST_IN_ROUND_BRACKETS = r"(?<=[a-z)\d]-\d\d) \((?:0?\.5|[124568])\)(?=[,;.\n]|$)"
_PRICE_IN_BRACKETS = rf" \[{PRICE}\s?[;,] {WEIGHT}\.?\]"
_SPELLINGS = {
    # Dodge- 7
    rf"(?:{'|'.join(f'(?<={each})' for each in ('Dodge', 'Parry', 'Block', 'Move', 'Speed'))})- (?=\d)": " ",
    # Traits Amphibious; Catfall
    r"(?m)(?:(?<=^Traits)|(?<=^Skills)|(?<=^Attacks)|(?<=^Notes)) (?=[A-Z])": ": ",
    # Tracking-12*. * Includes +2 for Outdoorsman
    r"(?<=[.\]]) (?=\*+ ?(?:Includes|Factors))": "\n",
    # Boots* (DR 2) [* flexible]
    r" (?=\[\* ?[a-z][^\]\n]{0,120}\](?:\n|$))": "\nNote: ",
    # Spear - 16 (DX+4) Knife - 14 (DX+2)
    r"(?<=\((?:DX|IQ|HT)[+-]\d\)) (?=[A-Z][a-z]+ - \d)": "; ",
    # Weapon skill: 13, shield 14
    r"(?i)(?<=weapon skill: \d\d), ": "\nSkills: ",
    # Size: -2
    r"\bSize:? (?=[+-]\d\b(?! ?[a-z]))": "SM ",
    # Thrust Damage: 1d
    r"(?:(?<=Thrust)|(?<=Swing)) Damage(?=:)": "",
    # Disadvantages: [-29]
    r"(?m)(?:(?<=tages:)|(?<=ibutes:)|(?<=Skills:)|(?<=Quirks:)) (?:\[-?\d+\]|-\d+)$": "",
    # Thrust: 1d, with Swing: 2d on the next line
    r"(?<=[\dd])\n\n?(?=Swing: \d)": ", ",
    # Skills: Skills: Brawling-12
    r"\b([A-Z][a-z]+): (?=\1:)": "",
}
"""Patterns for unusual punctuation and labels, each with its usual replacement."""


def in_usual_layout(source: str) -> Traced:
    text = with_clean_whitespace(without_tables(without_markup(source).replaced(_BEFORE_COLON, ""))).replaced(
        _GLUED_LABEL, " "
    )
    text = text.replaced(_BROKEN_FIGURE, _on_one_line).replaced(_BROKEN_NAME, _on_one_line)
    text = text.replaced(_DR_BY_PLACE, _figures_first).replaced(_NUMBERED_ATTACK, "")
    text = text.replaced(_ABBREVIATION, "").replaced(r"(?i)(?<=\d )(?:everywhere|anywhere) else", "elsewhere")
    for pattern, usual in _SPELLINGS.items():
        text = text.replaced(pattern, usual)
    text = text.replaced(_FOUR_IN_BRACKETS, lambda four: four.replaced(r"[\[\]]", ""))
    text = text.replaced(_FOUR_AFTER_COSTS, lambda four: four.replaced(r"\s?\(\S+\) ", "\n"))
    text = text.replaced(_COST_IN_ROUND_BRACKETS, lambda cost: cost.replaced(r"\(", "[").replaced(r"\)", "]"))
    text = text.replaced(_PRICE_IN_BRACKETS, lambda price: price[:-1].replaced(r" \[|\s?; ", ", "))
    return text.replaced(_SKILL_AFTER_NAME, lambda said: joined((" (", said.replaced(r"\D", ""), "):")))


def _on_one_line(text: Traced) -> Traced:
    return text.replaced("\n+", " ")


def _figures_first(text: Traced) -> Traced:
    """Rewrite `DR: Head 5, Body 6` as `DR 5 (Head), 6 (Body)`."""
    layers = list(re.finditer(rf"(?i)({PLACES}):? (?:DR )?(\d[\d/*]*)", text))
    label = text[: layers[0].start()].replaced(r"(?i)hit locations", "DR")
    turned = (text[slice(*each.span(2))] + " (" + text[slice(*each.span(1))] + ")" for each in layers)
    return label + joined(turned, ", ")
