"""Finding `ST 12 [20]`, `Speed: 6.00`, `PD/DR: 1/2` and `Rapier Parry 13` in a line."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gurps_desk.storage.stat_block.parsing.armor import CRUSHING, PLACES, layers_text
from gurps_desk.storage.stat_block.parsing.text_cleanup import DICE

LABELS = {
    "st": "ST|Strength",
    "dx": "DX|Dexterity",
    "iq": "IQ|Intelligence",
    "ht": "HT|Health",
    "hp": "HP|Hit[ -]Points|Hits",
    "will": "Will|Willpower",
    "per": "Per|Perception",
    "fp": "FP|Fatigue Points|Fatigue",
    "basic_speed": "Basic Speed|B\\. ?Speed|Speed|Spd|BS",
    "basic_move": "Basic Move|B\\. ?Move|BM",
    "move": "Ground Move|Move|Mv",
    "sm": "SM|Size Modifier",
    "basic_lift": "BL|Basic Lift|B\\. ?Lift",
    "dodge": "Dodge",
    "parry": "Parry",
    "block": "Block",
    "dr": "DR|Damage Resistance(?=:)",
    "damage": "Basic Damage|Damage|Dmg|Thrust|Thr",
    "reach": "Reach",
    "pd": "PD|Passive Defen[sc]e",
    "height": "Height",
    "weight": "Weight|Wt",
}
LABEL = "|".join(LABELS.values())

_NUMBER = r"[+-]?\d{1,6}(?:[.,]\d{1,3}| [13]/[24])?(?!\d| ?d\b)"
_NOTHING = r"n/a|none|no\b|-(?!\d)"
_REMARK = r"\([^()]{0,120}\)"
_FIGURE = r"\d{1,4}(?:/\d{1,4})?[*UF]?†?(?![\w%])"
_WHERE = rf" ?{_REMARK}| (?:(?:on|over|for|to) )?(?:the |its )?{PLACES}(?!:| DR)(?: only)?| elsewhere"
_SPAN = rf"{_NUMBER}(?:-\d{{1,4}})?"
_MASS = r"\d[\d,.]{0,8}(?:-\d[\d,]{0,6})? ?(?:lbs?|pounds|kg|kilos|tons?)\b"
_HEIGHT = r"\d{1,2}' ?(?:\d{1,2}(?:\"|'')?)?|\d{2,3} ?cm\b|\d[.,]\d\d ?m\b"
_VALUES = {
    "damage": rf"(?:thr(?:ust)?:? )?{DICE}(?:(?: thr(?:ust)?)?(?: ?[/,;] ?(?:sw(?:ing)?:? )?| sw(?:ing)?:? ){DICE}"
    r"(?: sw(?:ing)?\b(?!:? \d))?| (?:cut|imp|cr|pi|burn)[a-z+]*)?",
    "reach": r"[C\d](?:[,-] ?\d)*(?!\w)",
    "dr": rf"{_FIGURE}(?:{_WHERE})?(?: {CRUSHING})?"
    rf"(?:(?:[,;] |(?<=\)) |(?<=[a-z)]) ?/ ?){_FIGURE}(?:{_WHERE})){{0,20}}",
    "parry": rf"{_FIGURE}(?: ?{_REMARK})?(?:[,;] {_FIGURE} ?{_REMARK}){{0,20}}",
    "basic_lift": rf"{_MASS}|{_NUMBER}",
    "height": _HEIGHT,
    "weight": _MASS,
}
_VALUES["pd"], _VALUES["block"] = _VALUES["dr"], _VALUES["parry"]
_LABEL = re.compile(
    rf"(?<![\w/])(?:(?P<first>{LABEL})(?: ?/ ?(?P<second>{LABEL}))?(?![a-z])(?: ?\((?P<of>[a-z /-]{{2,30}})\))?"
    rf" ?[:=]? ?|(?<![^;,.] )(?<![(\d])(?<!\d[.,])(?:(?P<height>{_HEIGHT})|(?P<weight>{_MASS}))(?= ?(?:[;,.]|$)))",
    re.IGNORECASE,
)
_VALUE = {key: re.compile(rf"{_VALUES.get(key, rf'{_SPAN}(?:/{_SPAN})?')}|{_NOTHING}", re.I) for key in LABELS}
_PAIR = re.compile(rf"({_SPAN}[UF*]?|{_NOTHING})(?: ?/ ?({_SPAN}[UF*]?|{_NOTHING}))?", re.IGNORECASE)
_COST = r"(?: ?[\[{] ?[+-]?\d{1,5} ?[\]}])?"
_TRAILER = re.compile(
    rf"[*†‡#]*(?: ?(?:m/s|yds?/s(?:ec)?|yards|yds?|m|ground)\b)?{_COST}"
    rf"( ?{_REMARK}|(?:, \d\d? (?:air|water|tunnel|fly|flight|swim|climb|burrow)[a-z]*)+)?{_COST}"
)
_OWNER = {
    "dr": re.compile(rf"\b({PLACES})(?: ?[:-] ?| )$", re.IGNORECASE),
    "parry": re.compile(r"(?:^|(?<=[;,.] ))((?:[A-Z][a-z/-]+ ){1,2})$"),
}
_OWNER["pd"], _OWNER["block"] = _OWNER["dr"], _OWNER["parry"]
_OTHER_KIND = re.compile(r"\b(?:air|water|flying|flight|swim\w*|enhanced|striking|lifting|arm|extra|min|max) $", re.I)
_ALIKE = (["parry", "block"], ["move", "dodge"])
"""Paired labels that may share one figure, as in `Parry/Block 9`."""
_LOOK_BACK = 60


class LabelledStat(NamedTuple):
    """One label and its value, or a pair of each."""

    start: int
    end: int
    figures: dict[str, str]
    says_more: bool = False
    """Whether there is a remark that the figures leave out."""
    doubt: str = ""

    @property
    def third_edition(self) -> bool:
        return list(self.figures) == ["ht", "hp"]


def labelled_stats_in(line: str) -> Iterator[LabelledStat]:
    line, position, floor = str(line), 0, 0
    has_capitals = not line.islower()
    while label := _LABEL.search(line, position):
        position, before = label.end(), line[max(floor, label.start() - _LOOK_BACK) : label.start()]
        if not label["first"]:
            key = "height" if label["height"] else "weight"
            yield LabelledStat(*label.span(), {key: label[key]})
        elif (has_capitals and label["first"] in ("per", "will", "hits")) or _OTHER_KIND.search(before):
            continue
        elif stat := _stat_at(label, before):
            yield stat
            position = floor = stat.end


def _stat_at(label: re.Match[str], before: str) -> LabelledStat | None:
    keys = [_key(name) for name in (label["first"], label["second"]) if name]
    value = (_PAIR if label["second"] else _VALUE[keys[0]]).match(label.string, label.end())
    if not value or not (trailer := _TRAILER.match(label.string, value.end())):
        return None
    start, remark = label.start(), trailer[1] or ""
    speeds = re.fullmatch(r"(\d+)/(\d+)", value[0]) if keys == ["move"] else None
    sprints = bool(speeds and 0 < 1.5 * int(speeds[1]) <= int(speeds[2]))
    if label["second"]:
        values = [value[1], value[2] or value[1]] if value[2] or keys in _ALIKE else [value[1]]
    elif keys[0] in _VALUES or re.fullmatch(_NOTHING, value[0], re.IGNORECASE):
        values = [value[0]]
    else:
        values = value[0].split("/")
        values = values[:1] if sprints or (keys != ["ht"] and len(set(values)) == 1) else values
        keys += ["hp"] if keys == ["ht"] and len(values) > 1 else []
    owner = label["of"] or ""
    if keys[0] in _OWNER and not owner and (named := _OWNER[keys[0]].search(before)):
        start, owner = start - len(named[0]), named[1].strip()
    if owner and keys[0] not in _OWNER and owner.lower() != "ground":
        return None
    figures, spans = dict[str, str](), False
    doubt = "" if len(values) == len(keys) else "It is not clear which figure is meant."
    for key, text in zip(keys, values, strict=False):
        if re.fullmatch(_NOTHING, text, re.IGNORECASE) or (key in ("parry", "block") and text == "0"):
            figures |= {"parry": {key: "No"}, "fp": {key: "0"}, "dr": {key: "0"}, "dodge": {key: "0"}}.get(key, {})
            doubt = "It has none, but play needs a figure." if key in ("st", "dx", "iq", "ht", "hp") else doubt
        elif key in _OWNER:
            text = f"{text.partition('(')[0].strip()} ({owner})" if owner else text
            figures[key] = layers_text(text) if key in ("dr", "pd") else text.replace("†", "")
        elif key != "sm" and re.match(r"\+|-\d(?!\d)", text):
            return None
        else:
            # In `ST-12` the dash only parts the label from its value.
            text = text if key == "sm" else text.removeprefix("-")
            figures[key] = text if key in ("damage", "reach") else re.sub(r"(?<=\d)-[\d,]+", "", text)
            spans |= figures[key] != text and key != "weight"
    if figures.get("move") == "0" and (other := re.search(r"\d+", remark)):
        # A creature that only flies or swims uses that Move.
        figures["move"] = other[0]
    says_more = bool(re.search(r"[a-z]", remark, re.IGNORECASE) or (owner and "(" in value[0]) or sprints or spans)
    return LabelledStat(start, trailer.end(), figures, says_more, doubt)


def _key(label: str) -> str:
    return next(key for key, names in LABELS.items() if re.fullmatch(f"(?:{names}):", f"{label}:", re.IGNORECASE))
