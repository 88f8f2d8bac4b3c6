"""Comparing text the way people type it, and putting words together."""

import unicodedata
from functools import lru_cache

_TYPOGRAPHY = str.maketrans({"−": "-", "–": "-", "—": "-", "×": "x", "’": "'", "”": '"', "“": '"'})


@lru_cache(maxsize=65536)
def normalize(text: str) -> str:
    """`text` in a form for comparing, which ignores case, accents, spacing and typographic dashes and quotes."""
    if text.isascii():
        return " ".join(text.lower().split())
    letters = unicodedata.normalize("NFKD", text.translate(_TYPOGRAPHY))
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).casefold().split())


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def upper_first(text: str) -> str:
    """Capitalize the first letter. Unlike `str.capitalize`, this keeps the case of later names and abbreviations."""
    return text[:1].upper() + text[1:]


def lower_first(text: str) -> str:
    return text[:1].lower() + text[1:]
