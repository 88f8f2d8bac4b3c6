"""Whether text that is only kept as a note looks like a part of the block that was missed.

The figures of prose are left to `sheet_check`. A number outside prose is always a cause for doubt.
"""

import re

from gurps_desk.storage.stat_block.parsing.attacks import has_damage
from gurps_desk.storage.stat_block.parsing.gear import fields_for_name, is_shield
from gurps_desk.storage.stat_block.parsing.labelled_stats import LABEL
from gurps_desk.storage.stat_block.parsing.list_splitting import split_outside_brackets
from gurps_desk.storage.stat_block.parsing.text_cleanup import DICE, has_figure
from gurps_desk.storage.stat_block.parsing.traits_and_skills import is_known_trait, split_detail
from gurps_desk.storage.stat_block.parsing.unheaded_lines import has_skill_level, is_prose, sentences_in

EITHER_LEVEL = r"\(\d\d?( or \d\d?)\)"

_ABILITY = re.compile(r"[A-Z][\w'-]{0,30}(?: [A-Z][\w'-]{0,30}){0,3}(?: ?\([^()]{0,80}\))?: ")
_TERM = rf"\b(?:{LABEL}|Swing|DB|Acc|Range|RoF|Shots|damage|injury|skill)\b"
_FIGHT_FIGURE = re.compile(
    rf"{DICE}|{_TERM}[^.;\d]{{0,16}}\d|\d ?{_TERM}|(?<![\w'\"])[+x-]\d|[a-z)]-\d\d\b|[a-z] \(\d\d?\):"
)
_DESCRIPTION = re.compile(
    r"(?im)^(?:class|(?:creature )?type|setting|habitats?|origin|source|size|length|age|treasure|loot|reactions?"
    r"|combat effectiveness rating|CER|control max\w*|fright check|encumbrance|number appearing|cost|TL"
    r"|tech(?:nology)? level|(?:points? )?total|(?:(?:total|unused|unspent) )?points"
    r"|encounter|wealth|sex|hair|race|time|rating|discovered"
    r"|status(?=:\D*$)|range(?=: [a-z][a-z. ]*(?:$|:))) ?:.*$"
    r"|^\*? ?(?:includes|factors in) .*$"
)


def has_fight_figure(text: str) -> bool:
    """Whether it has dice, a modifier, a skill level, or a number beside the name of a statistic."""
    return has_figure(text) and bool(_FIGHT_FIGURE.search(text))


def note_doubt(text: str, *, headed: bool) -> str:
    """Why a note may be a missed part of the block, or empty. `headed` means the block itself calls it a note."""
    if re.search(rf"{EITHER_LEVEL}$", text):
        return "It is not clear which level is meant, so the first is taken."
    if not headed and _ABILITY.match(text) and has_damage(text):
        return "It deals damage, but is only kept as a note."
    for sentence in sentences_in(_DESCRIPTION.sub("", text)):
        prose = is_prose(sentence) or (headed and not has_fight_figure(sentence))
        if doubt := "" if prose else _line_doubt(sentence, headed):
            return doubt
    return ""


def _line_doubt(line: str, headed: bool) -> str:
    entries = [each.strip() for each in split_outside_brackets(line, ",;.:")]
    if any(map(has_skill_level, entries)) if headed else has_figure(line):
        return "It holds figures, but is only kept as a note."
    for entry in entries:
        if is_known_trait(entry) or fields_for_name(split_detail(entry)[0]) or is_shield(entry):
            return f"It names {entry}, but is only kept as a note."
    return ""
