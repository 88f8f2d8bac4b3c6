"""Telling where each block of a paste begins, and which of its lines is the name."""

import re
from itertools import pairwise, takewhile
from typing import NamedTuple

from gurps_desk.storage.stat_block.parsing.attack_lines import begins_attack
from gurps_desk.storage.stat_block.parsing.labelled_stats import labelled_stats_in
from gurps_desk.storage.stat_block.parsing.list_splitting import ends_sentence
from gurps_desk.storage.stat_block.parsing.traced_text import Traced
from gurps_desk.storage.stat_block.parsing.unheaded_lines import is_prose
from gurps_desk.storage.stat_block.reading.headings import HEADING

AFTER_NAME = r"(?: \([^()\d]{1,40})?[ ,-]{1,3}[(\[]?-?\d[\d,]* ?(?:points?|pts\.?|cp)[)\]]?$| \[[^\[\]]+\]$"

_CLASS = re.compile(
    r"(?:(?:dire|giant|wild) )?animal|mundane|undead|construct|hybrid|faerie|secondary|typical stats|character sheet",
    re.IGNORECASE,
)
"""A creature class or similar label, which is printed under a name and could be mistaken for it."""
_SECTION = re.compile(
    r"(?:(?:for|in|any|the|gurps|dfrpg|games?|general|systems?|rules|source|stats?|statistics|block|conversion|write-?up|version"
    r"|[34](?:e|rd|th)|third|fourth|edition)\b[ .:]*)+(?:\([^()]*\))?:?",
    re.IGNORECASE,
)
_BYLINE = re.compile(r"^by |\b(?:entered|written|created|posted|converted) by ", re.IGNORECASE)
_LONGEST_NAME = 60
_LINES_TO_DX = 6


class BlockLines(NamedTuple):
    lines: list[Traced]
    name_line: int | None
    name_doubt: str


def blocks_in(lines: list[Traced]) -> list[BlockLines]:
    """Split lines into blocks. Each has one ST with a DX soon after, and starts at the title above, or at the ST."""
    lines = _with_title_apart(lines)
    keys = [{key for stat in labelled_stats_in(line) for key in stat.figures} for line in lines]

    def is_anchor(place: int) -> bool:
        if "st" not in keys[place] or before_figures(lines[place]) is None:
            return False
        below = takewhile(lambda each: "st" not in keys[each], range(place + 1, min(place + _LINES_TO_DX, len(lines))))
        dx_below = any("dx" in keys[each] and before_figures(lines[each]) is not None for each in below)
        # A weapon has an ST of its own.
        return "dx" in keys[place] or (dx_below and not begins_attack(lines[place]))

    first_figure = next((place for place, each in enumerate(keys) if each), len(lines))
    anchors = list(filter(is_anchor, range(len(lines)))) or [first_figure]
    titles = [_title(lines, above + 1, anchor) for above, anchor in pairwise([-1, *anchors])]
    above = [line for line in lines[: anchors[0]] if _is_title(line) and not _BYLINE.search(line)]
    if len(anchors) == 1 and titles[0] and _is_title(lines[0]) and not HEADING.match(lines[titles[0]]):
        titles[0] = 0
    name = "" if titles[0] is None else lines[titles[0]]
    # Several blocks often have a heading in common.
    others = [str(line) for line in above if len(anchors) == 1 and not (line in name or name in line or "[" in line)]
    doubt = f"The name may be “{others[-1]}” instead." if others else ""
    if len(anchors) == 1 and not doubt and titles[0] and _may_head_a_section(lines, titles[0]):
        doubt = "It may be a heading, since it follows prose and nothing else uses it."
    starts = [0, *(anchor if title is None else title for anchor, title in zip(anchors[1:], titles[1:], strict=True))]
    return [
        BlockLines(lines[start:end], None if title is None else title - start, doubt)
        for (start, end), title in zip(pairwise([*starts, len(lines)]), titles, strict=True)
    ]


def is_section_heading(text: str) -> bool:
    """Whether it is a heading such as `For Any Game` or `GURPS Stats`, which only announces the figures."""
    return len(text) <= _LONGEST_NAME and bool(_SECTION.fullmatch(text))


def _with_title_apart(lines: list[Traced]) -> list[Traced]:
    """Split a first line such as `Bestiary: Trolls` in two, if a later sentence starts `Trolls are`."""
    found = re.match(r"[^:\d]+: (?=[A-Z])", lines[0]) if lines else None
    if not found or HEADING.match(lines[0]) or not _is_title(name := lines[0][found.end() :]):
        return lines
    subject = any(re.match(rf"(?i)(?:the |an? )?{re.escape(name)} (?:is|are) ", line) for line in lines)
    return [lines[0][: found.end() - 1], name, *lines[1:]] if subject else lines


def _may_head_a_section(lines: list[Traced], title: int) -> bool:
    words = {word.lower().removesuffix("s") for word in re.findall(r"\w{4,}|^\w+$", lines[title].partition("(")[0])}
    prose = " ".join(filter(is_prose, lines[:title] + lines[title + 1 :])).lower()
    used = words and all(word in prose for word in words)
    return any(map(is_prose, lines[:title])) and not used and not HEADING.match(lines[title])


def before_figures(line: Traced) -> Traced | None:
    """What stands before the line's first figure, which may be a name. None if that is prose."""
    if heading := HEADING.match(line):
        return Traced() if heading.lastgroup == "figures" else None
    first = next(labelled_stats_in(line), None)
    before = line[: first.start if first else None].trimmed(" :;,.-(")
    in_sentence = first and re.search(r"\b(?:ha[sv]e?|with|is|are|to|of|and|add|use|gets?) $", line[: first.start])
    return None if in_sentence or len(before) > 2 * _LONGEST_NAME else before


def _title(lines: list[Traced], start: int, anchor: int) -> int | None:
    """The index of the name line above a block's figures: the first of the last run of lines that look like titles."""
    if anchor < len(lines) and _is_title(before_figures(lines[anchor]) or ""):
        return None
    # A racial template may stand between the name and the figures, with titles of its own.
    headings = ((place, HEADING.match(lines[place])) for place in range(start, anchor))
    end = next((place for place, heading in headings if heading and heading["template"]), anchor)
    for place in reversed(range(start, end)):
        above = lines[place - 1] if place > start else ""
        if (heading := HEADING.match(lines[place])) and heading.lastgroup == "name":
            return place
        in_list = above.endswith((",", ";")) or HEADING.fullmatch(above)
        if _is_title(lines[place]) and not _is_title(above) and not in_list:
            return place
    first = lines[0] if lines and not start and anchor else ""
    short = 0 < len(first) <= _LONGEST_NAME and not is_section_heading(first)
    return 0 if short and not (HEADING.match(first) or begins_attack(first) or any(labelled_stats_in(first))) else None


def _is_title(line: str) -> bool:
    name = re.sub(AFTER_NAME, "", line, flags=re.IGNORECASE)
    if not 0 < len(name) <= _LONGEST_NAME or HEADING.match(line) or not re.match(r"[\"']?[^\W\d_]", name):
        return False
    words = re.sub(r"\([^()]*\)", "", name).split()
    prose = sum(word.islower() for word in words) > 3 or name.endswith((",", "!", "?")) or ends_sentence(name)
    label = _CLASS.fullmatch(name) or is_section_heading(name)
    return not (prose or label or re.search(r"[;:]|\w-\d|\dd\b", name) or any(labelled_stats_in(name)))
