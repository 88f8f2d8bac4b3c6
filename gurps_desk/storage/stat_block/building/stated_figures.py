"""Finding every number and dice roll in a text, with the words around it, whatever the layout."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gurps_desk.storage.stat_block.parsing.attacks import dice_as_digits
from gurps_desk.storage.stat_block.parsing.labelled_stats import LABELS
from gurps_desk.storage.stat_block.parsing.text_cleanup import DICE, without_harmless_figures
from gurps_desk.storage.stat_block.parsing.unheaded_lines import sentences_in

_LABELS = LABELS | {
    "pd": "PD/DR|PD|Passive Defen[sc]e",
    "dr": "DR|Damage Resistance|Armou?r",
    "db": "DB|Defen[sc]e Bonus",
    "accuracy": "Acc|Accuracy",
    "range": "Range|Max|Half",
    "rate_of_fire": "RoF",
    "shots": "Shots",
    "level": "Skill|Level|To Hit",
}
_LABEL = "|".join(f"(?P<{key}>{names})" for key, names in _LABELS.items())
_BEFORE = re.compile(rf"\b(?!(?-i:per|will|hits)\b)(?:{_LABEL})(?:[ :=(+-]| (?:of|is|at|still|only)\b)*$", re.I)
_AFTER = re.compile(r"\*? ?(?:points? of )?(?:(?P<dr>DR)|(?P<pd>PD)|(?P<db>DB))\b(?!:? ?\+?\d)")
_POOL = re.compile(r" (?:(?P<hp>HP|hit points)|(?P<fp>FP|fatigue))", re.IGNORECASE)
_FIGURE = re.compile(rf"(?<![^\W_x])(?:(?P<dice>{DICE})|\d+(?:,\d{{3}}\b)*(?:\.\d+)?(?![\d%]))", re.IGNORECASE)
_NOT_FIGURES = re.compile(r"1/2 ?(?:D(?:am)?\b|(?=\d))|[\[{] ?[+-]?[\d./]+\*? ?[\]}]|360°", re.IGNORECASE)
_NEAR, _FAR = 40, 200


class StatedFigure(NamedTuple):
    text: str
    """Unsigned, and spelled in one way, so that equal figures have equal text."""
    label: str
    """The key of the statistic whose name stands beside it."""
    before: str
    """The sentence up to the figure, cut short if it is long."""
    after: str

    @property
    def sentence(self) -> str:
        return f"{self.before}{self.text}{self.after}"

    @property
    def is_dice(self) -> bool:
        return "d" in self.text

    @property
    def is_modifier(self) -> bool:
        """Whether it is like `+2`, `x2` or `HT-3`. In `Stealth-12` the dash only separates a name from its level."""
        return bool(re.search(r"(?:[+x]|(?:^|[^\w)]|\b(?:ST|DX|IQ|HT|Will|Per|SM))-) ?$", self.before))

    @property
    def aside(self) -> str:
        """The text of the brackets around the figure. Empty if it is not in brackets."""
        opened = re.search(r"\(([^()]*)$", self.before)
        return f"{opened[1]}{self.text}{self.after.partition(')')[0]}" if opened else ""

    @property
    def is_for_other_rules(self) -> bool:
        """Whether it is marked as being for variant rules, as in `(KYOS: 1d+1)`."""
        return bool(re.match(r"(?!DR|PD|DB)[A-Z]{3,}: ", self.aside))

    @property
    def quoted(self) -> str:
        """The figure in quotation marks with the words next to it, so that the user can find it."""
        before, after = re.search(r"(?:[^\s(]+ )?[^\s(]*$", self.before), re.match(r"\S*(?<![,;.)])", self.after)
        return f"“{before[0] if before else ''}{self.text}{after[0] if after else ''}”"


def figures_in(text: str) -> Iterator[StatedFigure]:
    """Every figure in the text except point costs, prices, weights, ages and pages."""
    for sentence in sentences_in(without_harmless_figures(_NOT_FIGURES.sub("", dice_as_digits(text)))):
        label, end = "", 0
        for found in _FIGURE.finditer(sentence):
            start, stop = found.span()
            before, after = sentence[max(0, start - _FAR) : start], sentence[stop : stop + _FAR]
            # The figures of `Range 5/10` share its label.
            if not (end and re.fullmatch(r"\*?[/-]x?|,", sentence[end:start])):
                owned = re.search(r"\bha(?:s|ve) (?:\d+ \w+ and )?$", before)
                named = _BEFORE.search(before[-_NEAR:]) or _AFTER.match(after) or (owned and _POOL.match(after))
                label = (named.lastgroup or "") if named else ""
            elif label == "pd":
                label = "dr"
            end = stop
            yield StatedFigure(_normalized(found[0]), label, before, after)


def figure_texts(*shown: object) -> set[str]:
    return {_normalized(found[0]) for each in shown for found in _FIGURE.finditer(str(each))}


def _normalized(figure: str) -> str:
    return re.sub(r"[ ,]|(?<=d)6|[+-]0$|\.0+$|(?<=\.\d)0$", "", figure.lower())
