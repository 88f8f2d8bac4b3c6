"""Cleaning up text pasted from PDFs, forums and word processors."""

import html
import re
import unicodedata

from gurps_desk.storage.stat_block.parsing.traced_text import Traced, traced

DICE = r"\d{1,3} ?d(?:6|3\b)?(?![a-wyz\d])(?: ?[+-] ?\d{1,3}(?![\dd]))?(?: ?x ?\d{1,4})?"
PRICE = r"\$\d{1,3}(?:,?\d{3}){0,3}(?:\.\d\d?)?(?![\dKM])"
_WEIGHT_UNIT = r"lbs?|pounds?|oz|ounces?|kgs?|kilo(?:gram)?s?|grams?|(?<=\d{3} )g|(?<=\d{3})g"
"""A `g` after two digits may be a shotgun's gauge."""
WEIGHT = rf"(?<![\d.,/-])\d{{1,4}}(?:[.,]\d{{1,3}})? ?(?:{_WEIGHT_UNIT})\b"

_DASHES = "\N{HYPHEN}\N{NON-BREAKING HYPHEN}\N{FIGURE DASH}\N{EN DASH}\N{EM DASH}\N{MINUS SIGN}"
_INVISIBLE = "\N{ZERO WIDTH NO-BREAK SPACE}\N{ZERO WIDTH SPACE}\N{SOFT HYPHEN}"
_PLAIN = str.maketrans(
    dict.fromkeys(_DASHES, "-")
    | dict.fromkeys(_INVISIBLE)
    | dict.fromkeys("“”", '"')
    | {"×": "x", "’": "'", "\N{PRIME}": "'", "\N{FRACTION SLASH}": "/"}
)
_TAGS = "b|i|u|em|strong|p|div|span|h[1-6]|ul|li|size|color|font|url|quote|code|center|indent|list|spoiler"
_ESCAPED = r"\\[\\*_|\[\]<>#`~.+-]"
_CLOSED = r"\([^()]{0,200}\)"
_HARMLESS = re.compile(
    r"\$[\d,.]+|\b(?:\d+ )?[13]/[24] (?:lbs?|tons?)\b"
    rf"|\d[\d,.-]{{0,20}} ?(?:{_WEIGHT_UNIT}|tons?|hex(?:es)?|points?(?! of)|pts|years?)\b|\d' ?\d{{0,2}}|\b\d0s\b"
    r"|\b(?:[A-Z]{2,4}\d\d?,? (?=pp?\.))?(?:age|TL|page|pp?\.):? ?[A-Z]{0,3}[\d-]+|\bB\d{2,3}\b",
    re.IGNORECASE,
)


def has_figure(text: str) -> bool:
    """Whether the text has a number other than a price, weight, size, age, point total or page.

    Every other number counts, since no list of labels is complete.
    """
    return bool(re.search(r"\d", without_harmless_figures(text)))


def without_harmless_figures(text: str) -> str:
    return _HARMLESS.sub("", text)


def without_markup(text: str) -> Traced:
    """Plain characters, with none of the marks of Markdown, BBCode, wikis or HTML. Tables keep their cells."""
    return (
        traced(text)
        .replaced(r"\r\n?|[\f\v\x85\u2028\u2029]|(?i:<br ?/?>)", "\n")
        .replaced(r"&#?\w{2,8};", lambda entity: html.unescape(str(entity)))
        .replaced(r"\N{SOFT HYPHEN}\s+|\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f]", "")
        .replaced(r"(?<=\d)(?=[¼½¾])", " ")
        .replaced(r"[^\x00-\x7f][\u0300-\u036f]*|[a-zA-Z][\u0300-\u036f]+", _plain_character)
        .replaced(rf"(?i)(?<!\\)[\[<]/?(?:{_TAGS})(?:[= ][^\]>\n]{{0,200}})?[\]>]|\[\*\]", "")
        .replaced(r"\[[^\[\]\n]{1,80}\]\(https?:[^()\s]{1,300}\)", lambda link: link[1 : link.index("]")])
        .replaced(r"(?<![\\*])\*{2,3}(?=[^\s*])[^*\n]{1,200}\*{2,3}", lambda bold: bold.trimmed("*"))
        .replaced(r"(?<![\w\\*])([*_]{1,2})(?=[^\W\d_])[^*_\n]{1,200}(?<!\\)\1(?!\w)", lambda it: it.trimmed("*_"))
        .replaced(r"(?m)^\{\|.*|^\|\}$", "")
        .replaced(r"(?m)'{3,5}|(?<!\\)`+|^ {0,9}(?:> ?)+|^={2,6} ?| ?={2,6}$|\\$", "")
        .replaced(r"(?m)^ {0,9}(?:[•●▪·◦■] ?|[*-] (?=\D)|\+ (?=[A-Z])|#{1,6} (?:\d\d?\. )?)", "")
        .replaced(_ESCAPED, lambda escaped: escaped[1:])
    )


def _plain_character(character: str) -> str:
    return unicodedata.normalize("NFKC", str(character)).translate(_PLAIN)


def with_clean_whitespace(text: Traced) -> Traced:
    """The text with single spaces, and no line break inside a word, a sum or a pair of brackets."""
    return (
        text.replaced(r"[^\S\n]{2,}|[^\S\n ]", " ")
        .replaced(r"(?m)^ | $", "")
        .replaced(r"(?m)^[-=_*~]{3,}$", "")
        .replaced(r"(?<=[a-z])-\n(?=[a-z])(?!up\b|handed)|(?<=[A-Z]{3})-\n(?=[A-Z]{3})", "")
        .replaced(r"(?<=[\w)\]]-)\n(?=\w)|(?<=\dd\+)\n(?=\d)|(?<=[\w)]/)\n(?=\w)|(?<=[a-z)])\n(?=-\d)", "")
        .replaced(_CLOSED, lambda group: group if re.search(r"\bDX\b.*\n", group) else group.replaced("\n", " "))
        .replaced(r"(?<=\S)\n(?=[(\[{]|lbs?\b)", " ")
        .trimmed(" \n")
    )


def clean_pasted_text(text: str) -> Traced:
    return with_clean_whitespace(without_markup(text))
