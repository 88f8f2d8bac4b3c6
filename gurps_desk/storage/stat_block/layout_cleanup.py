"""Rewriting the rarer layouts of a stat block as the usual one, so that the reader has only that to know."""

import re

from gurps_desk.storage.stat_block.armor import PLACES
from gurps_desk.storage.stat_block.headings import HEADING_WORDS
from gurps_desk.storage.stat_block.labelled_stats import LABEL
from gurps_desk.storage.stat_block.tables import without_tables
from gurps_desk.storage.stat_block.text_cleanup import DICE, unbroken, without_markup
from gurps_desk.storage.stat_block.traced_text import Traced, joined

_BROKEN_FIGURE = rf"(?i)\b(?:{LABEL}):?\n+(?=[+-]?\d|n/a)|\b(?:Basic|Hit)\n(?=Speed|Move|Lift|Points)"
_GLUED_LABEL = rf"(?:(?<=[\d*])|(?<=\d[UF]))(?=(?:{LABEL}):)"
_BROKEN_NAME = rf"(?<=\.\n)(?!(?i:{HEADING_WORDS})\n)[A-Z][a-z]+\n(?=[A-Z][a-z]+ \(\d\d?\):)"
_DR_BY_PLACE = rf"(?i)\b(?:DR|Hit Locations):?(?:[,;]? {PLACES}:? (?:DR )?\d[\d/*]{{0,7}}(?![\w-])){{1,14}}"
_ABBREVIATION = (
    r"(?i)(?:(?<=strength)|(?<=dexterity)|(?<=intelligence)|(?<=health)|(?<=points)) \((?:ST|DX|IQ|HT|[HF]P)\)"
)
_NUMBERED_ATTACK = rf"(?im)^(?:attack ?#?\d:|\d[.)]) (?=[^\n]{{1,80}}?{DICE})"
_SKILL_AFTER_NAME = (
    r"(?i)(?<=[a-z)])(?:[:,] (?:skill|level):? \d\d?[,;:]| level: \d\d?)"
    rf"(?= (?:(?:parry|block):? \w{{1,4}}[,;] )?(?:damage:? )?{DICE})"
)


def in_usual_layout(source: str) -> Traced:
    text = unbroken(without_tables(without_markup(source))).replaced(_GLUED_LABEL, " ")
    text = text.replaced(_BROKEN_FIGURE, _on_one_line).replaced(_BROKEN_NAME, _on_one_line)
    text = text.replaced(_DR_BY_PLACE, _figures_first).replaced(_NUMBERED_ATTACK, "")
    text = text.replaced(_ABBREVIATION, "").replaced(r"(?i)(?<=\d )(?:everywhere|anywhere) else", "elsewhere")
    return text.replaced(_SKILL_AFTER_NAME, lambda said: joined((" (", said.replaced(r"\D", ""), "):")))


def _on_one_line(text: Traced) -> Traced:
    return text.replaced("\n+", " ")


def _figures_first(text: Traced) -> Traced:
    """`DR: Head 5, Body 6` as `DR 5 (Head), 6 (Body)`."""
    layers = list(re.finditer(rf"(?i)({PLACES}):? (?:DR )?(\d[\d/*]*)", text))
    label = text[: layers[0].start()].replaced(r"(?i)hit locations", "DR")
    turned = (text[slice(*each.span(2))] + " (" + text[slice(*each.span(1))] + ")" for each in layers)
    return label + joined(turned, ", ")
