"""Splitting a list into its entries, and telling whether a line ends one."""

import re
from collections.abc import Iterator

from gurps_desk.storage.stat_block.parsing.text_cleanup import DICE, PRICE, WEIGHT
from gurps_desk.storage.stat_block.parsing.traced_text import Traced, traced


def split_outside_brackets(text: str, separators: str) -> Iterator[Traced]:
    text, depth, start = traced(text), 0, 0
    for found in re.finditer(rf"[()\[\]]|(?![.,]\d)[{separators}]", text):
        depth = max(0, depth + (found[0] in "([") - (found[0] in ")]"))
        if found[0] in separators and not depth:
            yield text[start : found.start()]
            start = found.end()
    yield text[start:]


def list_entries(text: str) -> list[Traced]:
    """The entries of a list. Commas separate them only in a line that has no semicolons."""
    found: list[Traced] = []
    for line in traced(text).parts("\n"):
        parts = list(split_outside_brackets(line, ";"))
        for part in parts if len(parts) > 1 or line.endswith(";") else split_outside_brackets(line, ","):
            if found and re.match(rf" ?(?:or \d|{DICE} [a-z]|(?:{PRICE}|{WEIGHT})\.?$)", part):
                found[-1] = found[-1] + "," + part
            else:
                found.append(part)
    entries = (part.trimmed(" .").replaced(r"^and ", "") for part in found)
    return [entry for entry in entries if entry and entry.lower() not in ("none", "n/a", "-")]


def ends_sentence(text: str) -> bool:
    """Whether the text ends in a full stop that does not belong to initials."""
    return bool(re.search(r"(?<!\.\w)\.$", text))


def ends_mid_list(text: str) -> bool:
    return text.endswith((";", ",", ":"))
