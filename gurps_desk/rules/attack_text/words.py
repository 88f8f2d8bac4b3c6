"""The words that sheets use for tags, conditions, resistance and cycles. The parsers take text from `plain`."""

import re
from typing import Any

from gurps_desk.core.dice import parse_dice
from gurps_desk.core.errors import DeskError
from gurps_desk.core.numbers import parse_number
from gurps_desk.core.text import normalize
from gurps_desk.core.units import DAY, HOUR
from gurps_desk.rules import weapon_notation
from gurps_desk.rules.damage_spellings import DAMAGE_SPELLINGS

DICE = r"\d{1,2}d6?(?: ?[+-] ?\d{1,2}(?![\dd]))?(?: ?x ?\d{1,2})?"
_LOOSER_SPELLINGS = {"cr": "|kb|knock(?:back)?", "burn": "|fire|cold", "cor": "|acid", "fat": "|fp"}
_TYPES = {key: names + _LOOSER_SPELLINGS.get(key, "") for key, names in DAMAGE_SPELLINGS.items()}
TYPE = rf"(?:{'|'.join(_TYPES.values())})(?![a-z])"
DAMAGE = re.compile(
    rf"(?<![\w+-])(?!0\d)({DICE}|\d{{1,3}})(?: ?\((\d{{1,3}}(?:\.\d)?)\))? ?(?:points? (?:of )?)?({TYPE})(?: damage)?"
)
_ELEMENTS = {
    "burn": {
        "fire": r"fire\w*|flam\w+|heat|pyrokinesis",
        "cold": r"cold(?! iron)|ice|icy|frost\w*|freez\w+|chill\w*",
        "electricity": r"lightning|electric\w*|shocking|surge",
    },
    "cor": {"acid": "acid"},
    "tox": {
        "poison": r"poison\w*|venom\w*",
        "disease": r"disease\w*",
        "radiation": "radiation",
        "metabolic hazard": r"gaze|necrotic|drain\w*|curse\w*|death ?touch",
    },
    "fat": {"poison": r"poison\w*|venom\w*", "cold": r"cold|freezing"},
    "": {"poison": r"poison\w*|venom\w*", "disease": r"disease\w*"},
}
"""The pattern for each element tag, by damage type, since a flaming sword's cut is not fire."""
_USUAL_ELEMENT = {"burn": "fire", "cor": "acid", "tox": "poison"}
_NATURES = {
    "silver": r"silver(?![ -](?:coat|plat|dragon))",
    "magic": r"magic|magical|enchanted|sorcery",
    "holy": "holy",
    "cold iron": "cold iron",
}
HANDLING = {
    "double knockback": "double knockback|dkb",
    "no knockback": "no knockback|nkb",
    "no wounding": "no wounding|nw|kb|knock(?=/)",
    "no blunt trauma": "no blunt trauma|nbt",
    "incendiary": "incendiary|inc",
    "tight-beam": "tight[ -]beam|tbb",
    "ignores dr": "ignor(?:es|ing) (?:all )?(?:dr|armor)|irresistible attack|malediction|respiratory agent",
    "respiratory": "respiratory agent",
    "contact": "contact agent",
    "blockable": "blockable",
    "surge": "surge",
    "affects insubstantial": "affects insubstantial",
}
SENTENCES = {
    "grapples": r"(?:an?|any) (?:successful )?(?:hit|bite) counts as a grapple(?:, even if no damage penetrates dr)?",
    "counts as a weapon": r"treat as (?:a )?weapon, not (?:as )?(?:a )?body part(?:, to parry)?",
}
"""Tags that only a whole sentence gives, since more words could narrow it."""
TAGS = frozenset({*(tag for tags in _ELEMENTS.values() for tag in tags), *_NATURES, *HANDLING, *SENTENCES})
BLEEDING = re.compile(r"([1-9]\d?) hp of bleeding injury(?: from [a-z]+(?: [a-z]+)?)?\.?")
HANDLING_MARKS = "|".join(HANDLING.values())
CONDITIONAL = r"only(?! on smaller)|if|when|while|unless|except|against|vs|versus|not"
"""Words that narrow what they stand beside."""
_CONDITIONS = {
    "paralysed": r"paraly[sz](?:is|ed)",
    "unconscious": r"ko|unconscious(?:ness)?",
    "sleeping": r"sleep|asleep",
    "dazed": r"dazed?",
    "nauseated": r"nausea(?:ted)?",
    "coughing": r"coughing|sneezing",
    "agony": "agony",
    "choking": "choking",
    "retching": "retching",
    "seizure": "seizures?",
    "blind": r"blind(?:ed|ness)?",
    "moderate_pain": "moderate pain",
    "severe_pain": "severe pain",
    "terrible_pain": "terrible pain",
    "stunned": r"stun(?:ned|ning)?",
}
BINDINGS = {
    "engulfing": "engulfed",
    "unbreakable": "unbreakable_binding",
    "constricting": "constricted",
    "suffocating": "smothered",
    "no dr": "binding_without_dr",
}
"""The condition that each of a Binding's own modifiers adds."""
CONDITIONS = (*_CONDITIONS, "entangled", *BINDINGS.values())
CONDITION = re.compile(rf"\b(?:{'|'.join(_CONDITIONS.values())})\b")
_STAT = r"(ht|will|iq|dx|st|per)\b(?: ?([+-]) ?(\d{1,2})(?![\dd]))?"
_RESISTANCES = [
    re.compile(each)
    for each in (
        rf"\b{_STAT}(?: roll)? (?:to (?:resist|avoid)|resists\b)",
        rf"\b(?:resist(?:ed|ible|s)?(?: by| with| at|,)?|r-|roll(?: vs\.?| against)?) ?{_STAT}",
        rf"\b(?:fails?|makes?) an? {_STAT} roll",
        rf"^{_STAT}(?= ?\(| aff| or |$)",
    )
]
_PARTIAL_RESISTANCES = [
    re.compile(rf"\bor (?P<dice>{DICE})(?: {TYPE})? (?:with|on) (?:a )?successful {_STAT} roll"),
    re.compile(rf"\breduced to (?P<dice>{DICE})(?: {TYPE})? (?:with|on|by) an? (?:successful )?{_STAT} roll"),
    re.compile(rf"\bsuc+ess vs\.? {_STAT} means only (?P<dice>{DICE})(?: injury)?"),
]
_UNITS = {"s": 1, "m": 60, "h": HOUR, "d": DAY, "w": 7 * DAY}
SPAN = r"(?<![\w.])(?:(\d{1,4})[ -]?)?(sec(?:ond)?|min(?:ute)?|hour|day|week)s?\b"
_EVERY = re.compile(rf"\b(?:every|each|per) {SPAN} for {SPAN}")
_CYCLES = re.compile(r"\b([1-9]\d{0,3}) cycles?\b")
FOLLOW_UP = r"follow ?-? ?up"
DELIVERIES = {
    "aura": "aura",
    "malediction": "malediction",
    "cone": "cone",
    "area": "area|emanation",
    "explosion": r"ex|exp|explosion|explosive",
    "jet": "jet",
}
MARKS = re.compile(rf"\b(?:{'|'.join((*HANDLING.values(), *DELIVERIES.values()))})\b")
YARDS = r"(?<![\d.])(\d{1,4}(?:\.\d{1,2})?)[ -]?(?:yards?|yds?|m|meters?|metres?)\b"
NO_ROLL = r"no (?:die |attack )?roll (?:is )?(?:required|needed|necessary)|no attack roll"
TIMES = {"once": 1, "twice": 2}
IN_THE_FIGURES = re.compile(
    r"melee attack|(?:\d+x )?(?:increased|reduced|decreased) (?:max |1/2 ?d|range|damage)|damage (?:[+-]|reduction)"
    r"|armor divisor|accurate|inaccurate|rapid fire|always on|no signature|low signature|long$|sm ?\+|extra damage type"
    r"|magical|sorcery|psionic|divine|biological|telepathy|\w+kinesis|variable|selective|underwater"
    r"|(?:chi|spirit|super|nature|elemental|mana sensitive|power modifier|holy|magic)\b"
    r"|cannot parry|impaling|cutting|crushing|incapacitating condition$|irritating condition$"
    r"|provided by|muscle powered|one[ -]shot$|extra recoil"
)
"""Modifiers that the weapon's listed statistics already include, or that change only its price."""
AFFECTS_ATTACK = re.compile(
    rf"\d|{FOLLOW_UP}|resist|poison|venom|grappl|stun|paraly|drain|ignor|knock|\b(?:only|must|can|cannot|may|if|when|unless"
    r"|treat|counts?|roll|see|plus|no|not|ht|will|dr|victims?|targets?|affects?|hits?|damage|injury|requires?"
    r"|anyone|everyone|within|yards?|penalt\w+|bonus\w*|appl\w+|adds?|caus\w+|inflict\w*|entangl\w+|ignit\w+|sets?"
    r"|twice|attacks)\b"
    rf"|{CONDITION.pattern}|{MARKS.pattern}"
)
"""Words that mark notes as affecting the attack, unlike a description such as “the blunt end”."""
STATISTICS = re.compile(
    r"\b(?:reach|parry|acc|range|1/2 ?d|max|rof|shots|bulk|rcl):? ?[-+]?(?:c\b|\d)(?:[\d/*x+]|[,-] ?\d(?![\dd]))*"
    r"|\[\d+d[^\]]{0,20}\]|\branged\b"
)
"""Weapon statistics, such as `Acc 3`, that pasted notes repeat."""
PER_POINT = r"(?:/|\bper )(?:\d+ )?points?\b"


_DASHES = dict.fromkeys((0x2010, 0x2012, 0x2015), "-") | {0xAD: ""}


def plain(text: str) -> str:
    """`normalize`, which here also converts the rarer dashes and drops a space before a comma or a colon."""
    return re.sub(r" (?=[,:])", "", normalize(text).translate(_DASHES))


def holds(text: str, pattern: str) -> bool:
    return bool(re.search(rf"\b(?:{pattern})\b", text))


def type_named(text: str) -> str:
    """The damage type that `text` starts with. Cold is burning that does not ignite, and `kb` is crushing."""
    return next((key for key, names in _TYPES.items() if re.match(rf"(?:{names})(?![a-z])", text)), "")


def element_tags(text: str, damage_type: str) -> list[str]:
    found = [tag for tag, words in _ELEMENTS.get(damage_type, {}).items() if holds(text, words)]
    if len(found) > 1 and "metabolic hazard" in found:
        found.remove("metabolic hazard")
    return found or ([_USUAL_ELEMENT[damage_type]] if damage_type in _USUAL_ELEMENT else [])


def nature_tags(text: str) -> list[str]:
    return [tag for tag, words in _NATURES.items() if holds(text, words)]


def handling_tags(text: str) -> list[str]:
    return [tag for tag, words in HANDLING.items() if holds(text, words)]


def condition_in(text: str) -> str:
    return next((name for name, words in _CONDITIONS.items() if holds(text, words)), "")


def is_only_a_condition(text: str) -> bool:
    """Whether `text` says no more than the name of one condition."""
    return not says_more(CONDITION.sub("", text, count=1))


def malediction_level(text: str) -> int:
    """A Malediction's level, from the range penalties that `text` names. 0 if it names none."""
    return 3 if holds(text, "long[ -]distance") else 2 if holds(text, "speed ?/ ?range") else 0


def seconds_in(text: str) -> int:
    found = re.search(SPAN, text)
    return _seconds(found[1], found[2]) if found else 0


def _seconds(count: str | None, unit: str) -> int:
    return int(count or 1) * _UNITS[unit[0]]


def damage_fields(found: re.Match[str]) -> dict[str, Any]:
    """A `Payload`'s fields, from a match of `DAMAGE`."""
    dice, divisor, kind = found.groups("")
    return {"dice": dice, "armor_divisor": parse_number(divisor or "1") or 1, "damage_type": type_named(kind)}


def take_resistance(text: str) -> tuple[dict[str, Any], str]:
    """A `Payload`'s fields for the roll to resist, and the text without it."""
    for pattern in (*_PARTIAL_RESISTANCES, *_RESISTANCES):
        if found := pattern.search(text):
            lesser = found.groupdict().get("dice", "")
            stat, sign, amount = (each for n, each in enumerate(found.groups(""), 1) if n != _dice_group(pattern))
            fields = {"resisted_by": stat, "resist_modifier": int(sign + (amount or "0")), "dice_if_resisted": lesser}
            return fields, without(text, found)
    return {}, text


def take_own_resistance(text: str) -> tuple[dict[str, Any], str]:
    """Like `take_resistance`, for the text after some damage.

    A roll further on is ignored, since it may be against something else.
    """
    fields, rest = take_resistance(text)
    if fields:
        found = next(filter(None, (pattern.search(text) for pattern in (*_PARTIAL_RESISTANCES, *_RESISTANCES))))
        before = re.sub(r"\b(?:poison|venom)\b", "", _without_timing(text[: found.start()]))
        after = _without_timing(re.split(r"[,;().]", text[found.end() :])[0])
        if says_more(before) or says_more(re.sub(r"\b(?:resist|avoid|it)\b", "", after)):
            return {}, text
    return fields, rest


def _without_timing(text: str) -> str:
    return take_cycles(take_onset(text)[1])[1]


def _dice_group(pattern: re.Pattern[str]) -> int:
    return pattern.groupindex.get("dice", 0)


def take_cycles(text: str) -> tuple[dict[str, Any], str]:
    """Parse `every second for 10 seconds` or `1 minute, 10 cycles`. Return `Payload` fields and the remaining text."""
    if found := _EVERY.search(text):
        interval = max(1, _seconds(found[1], found[2]))
        return {"interval": interval, "cycles": max(1, _seconds(found[3], found[4]) // interval)}, without(text, found)
    if (found := _CYCLES.search(text)) and (interval := seconds_in(text)):
        rest = re.sub(rf"(?:\b(?:every|each) )?{SPAN}", " ", without(text, found), count=1)
        rest = re.sub(r"\b(?:cyclic|repeating|repeats|for(?= +(?:[,;.)]|$)))", "", rest)
        return {"interval": interval, "cycles": int(found[1])}, rest
    return {}, text


def take_onset(text: str) -> tuple[dict[str, Any], str]:
    """Parse `after 1 minute`, `onset 1 minute` or `1-minute delay`. Return `Payload` fields and the remaining text."""
    found = re.search(rf"\b(?:after|onset(?: of|:)?) {SPAN}|{SPAN} (?:delay|onset)\b", text)
    return ({"onset": seconds_in(found[0])}, without(text, found)) if found else ({}, text)


def take_duration(text: str) -> tuple[dict[str, Any], str]:
    """Parse `for 10 seconds`, but not `for 1 minute per point of failure`. Return `Payload` fields and the rest."""
    found = re.search(rf"\bfor {SPAN}(?! (?:per|x|times|each|for)\b| ?[/*])", text)
    return ({"seconds": seconds_in(found[0])}, without(text, found)) if found else ({}, text)


def without(text: str, found: re.Match[str]) -> str:
    return f"{text[: found.start()]} {text[found.end() :]}"


def says_more(rest: str) -> bool:
    """Whether anything but punctuation and joining words is left."""
    return bool(re.sub(r"\b(?:or|and|plus|with|of|to|be|damage|dmg)\b|[\W_]", "", rest))


def fragments(text: str) -> dict[str, Any]:
    """A `Payload`'s fields, from `2d`, `[2d]` or `1d(0.2) burn`. Empty if it is not dice."""
    found = re.match(rf"\[?({DICE})(?: ?\([\d.]{{1,5}}\))?\]? ?(.*)", text)
    try:
        return {"dice": str(parse_dice(found[1])), "damage_type": type_named(found[2]) or "cut"} if found else {}
    except DeskError:
        return {}


def parse_damage_type(types: dict[str, str], entered: str) -> str:
    """Parse a damage type given as `cut` or `Cutting`. Further words are allowed, as in `cr ex`."""
    special = normalize(entered).startswith(("spec", "aff", "ht", "r-", "will")) or type_named(normalize(entered))
    if not (special or weapon_notation.damage_type(entered, types)):
        raise DeskError(f"“{entered[:40]}” is not a damage type. Type one of {', '.join(types)} or special.")
    return next((key for key, name in types.items() if normalize(entered) in (key, normalize(name))), entered)
