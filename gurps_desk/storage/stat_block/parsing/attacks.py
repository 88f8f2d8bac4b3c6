"""Parsing one attack line, such as `Short Bow (13): 1d-1 impaling. Acc 1, Range 120/180`."""

import re
from dataclasses import dataclass, field, replace
from string import capwords
from typing import Any

from gurps_desk.core.numbers import parse_number
from gurps_desk.model.weapon import Damage
from gurps_desk.rules.attack_text.notation import take_special
from gurps_desk.rules.damage_spellings import DAMAGE_SPELLINGS
from gurps_desk.rules.weapon_notation import LENGTHS, in_yards
from gurps_desk.storage.stat_block.parsing.text_cleanup import DICE, WEIGHT

_TYPES = DAMAGE_SPELLINGS | {"cold": "cold", "control": "control|ctrl", "kb": "knockback|knock|kb"}
REACH = r"reach:? ?([C\d]\*?(?:(?:, ?\d|- ?\d\d?)(?![\dd]|\.\d| ?lb)\*?)*)"
_STATISTICS = {
    "reach": REACH,
    "parry_modifier": r"(?<=[,;.] )parry:? ?([+-][1-3][UF]?|0[UF]?)(?=[,;)]|\.?$|\. )",
    "parry": r"parry:? ?(\d{1,2}[UF]{0,2}|no)\b",
    "block": r"block:? ?([1-9]\d?|no)\b",
    "accuracy": r"acc(?:uracy)?:? ?\+?(\d{1,2}(?:\+\d)?)",
    "range": r"(?:range:? ?(?:-/)?|(?=x[\d.]+/x))(x?\d[\d,.]{0,7}(?<=\d)(?:/x?\d[\d,.]{0,7}(?<=\d))?)",
    "half": r"(?:1/2(?: ?D(?:am)?:? ?| )|half: ?)(\d(?:,?\d){0,6})",
    "max": r"max(?: range)?:? ?(\d(?:,?\d){0,6})",
    "rate_of_fire": r"rof:? ?(\d{1,3}(?:x\d{1,3})?!?)",
    "shots": r"shots:? ?((?:T|\d{1,4}(?:\+\d)?)(?: ?\(\d{1,3}i?\))?)",
    "bulk": r"bulk:? ?(-?\d{1,2})",
    "recoil": r"(?:rcl|recoil):? ?-?(1/2|\d{1,2}(?:[./]\d)?)",
    "strength": r"(?<=[,;.] )(?:min )?st:? ?(\d{1,2}[BMR]?[†‡]?)",
    "weight": rf"(?<=[,;.] )({WEIGHT})",
    "snap_shot": r"(?:ss|snap ?shot):? ?(\d{1,2})",
}
_RANGED = {"accuracy", "range", "rate_of_fire", "shots", "snap_shot", "recoil"}
_TYPE = "|".join(_TYPES.values())
_ADDED_DICE = rf"(?: ?\+ ?{DICE}(?: (?:{_TYPE}))?)"
_MARKS = rf"(?: (?:ex|exp|inc|sur|dkb|dbt|nkb|rad)\b(?:/\d\b(?! point))?)*(?:{_ADDED_DICE}?/(?:[1-9] )?points?\b)?"
_ENERGY = r"(?:FP|energy(?: points?)?|points?(?: of energy)?)\b(?: spent)?"
_MUSCLES = {"sw": "swing ", "thr": "thrust "}
_COUNTS = ("one", "two", "three", "four", "five", "six")
_FIGURE_ENDS = r"(?=[,;.)]|$| (?:\+|or|plus|acc|reach|range|parry)(?![a-z]))"
_YARDS = r"(?: ?(?:m|meters|metres|yds?|yards)\b)?"

DAMAGE = re.compile(
    rf"(?<![\w/])(?:(swing|swung|thrust|thrown):? )?"
    rf"(?:({DICE})|(sw|thr)(?:ing|ust)?(?=[+-]\d| (?:{_TYPE})\b|(?<![gt])\b)"
    rf"( ?[+-] ?\d{{1,2}})?|^ ?(?P<flat>\d{{1,3}})"
    rf"(?: (?:points?|HP)(?: of)?\b|(?=(?:\([\d.]+\))? (?:{_TYPE})(?![a-z]))))"
    rf"(?: ?\((\d{{1,7}}(?:\.\d{{1,2}})?)\))?(?: ?(?P<type>{_TYPE})(?![a-z])({_MARKS}))?",
    re.IGNORECASE,
)
HEAD = re.compile(
    r"(?P<name>\.?[^\W_][^:;]{0,100}?)"
    r"(?: ?\((?:skill:? )?(?P<bracketed>\d{1,2})(?P<remark>(?:[,;/] ?| vs?\b| or )[^()]{1,80})?\)(?! ?\(\d)"
    r"|(?: ?- ?(?P<dashed>\d{1,2})(?! \d\d(?:$|:| \d))"
    r"|,? (?:skill:? )?(?P<spaced>\d{1,2}))(?![^():]{0,60}\)|[^:]{0,60}\(\d\d?\):))"
    r"(?: ?:|[,;.]? |\.?$)(?!d\b)",
    re.IGNORECASE,
)
_FILLER = re.compile(
    r"(?i)\b(?:or|and|at|with|damage|dmg|dam|injury|(?:ranged|melee)(?: attack)?|delivers|does)\b|[\W_]"
)
_LOOSE_ENDS = re.compile(r"^(?:[ ,;]|damage\b)+|(?<![ ,;])[ ,;]+$")
_UNLABELLED = {
    r"^([^,;.:]*[a-z])(?i:(?<!acc)(?<!rof)(?<!rcl)),? (C(?:[,-] ?\d)*\b|\d(?:[,-] ?\d)*(?=\.?$))": r"\1 Reach \2",
    r"(?<=[,;]) (\d{1,3}(?:,?\d{3})?/(?:[2-9]\d|[1-9]\d?,?\d{3}|[1-9]\d\d))(?=[,;.] |\)|\.?$)": r" Range \1",
    r"(?<=,) (\d{1,4}(?:/\d{1,4})?) (?:yards|yds)\.?$": r" Range \1",
}
_USAGE = re.compile(r"(.+) \(((?!.*resist)[a-z][^A-Z()]*|Swing|Swung|Thrust|Thrown)\)")
_GRIP = re.compile(r" \(?((?:one|two)[- ]hand(?:ed|s)?|swing|swung|thrust)(?:(?<=\w)\)|(?=[,;.]|$))", re.IGNORECASE)
_THROWN = re.compile(r"(?:thrown|throwing|javelin|pilum)\b", re.IGNORECASE)
_FRAGMENTS = re.compile(rf" ?\[({DICE}(?: [a-z+-]{{2,10}})?)\]", re.IGNORECASE)
_CONE = re.compile(
    r"(?i)\b(?:(?:in|as) )?(?:an? )?(?P<named>cone(?: of| that is|,)? (?:up to )?)?"
    r"(?P<width>\d\d?)[ -](?:yards?|yds?|m)[ -]?wide(?: at (?:its|the) end)?,? (?:(?:and|by|x) )?"
    r"(?P<length>\d{1,3})[ -](?:yards?|yds?|m)[ -]?long\b(?(named)| cone)"
)
_SPAN = re.compile(r"(?<=\dd)(?:-| to )\d{1,2}d\b", re.IGNORECASE)


@dataclass
class PrintedAttack:
    name: str
    level: int | None = None
    usage: str = ""
    quantity: int = 1
    damages: list[tuple[str, Damage]] = field(default_factory=list)
    """Each with its usage, if one was given."""
    statistics: dict[str, Any] = field(default_factory=dict)
    """By the field names of `Weapon`, but with `parry` and `block` as final numbers.

    Besides those, its item's `weight`, and the `parry_modifier` of a table of weapons.
    """
    ranged: bool = False
    remark: str = ""
    """The words left after parsing the figures, or their whole sentences if the words alone make no sense."""
    unread: str = ""
    """Only the words left after parsing the figures, never their whole sentences."""


def has_damage(text: str) -> bool:
    """Whether it holds dice with a type of damage."""
    plain = in_table_notation(_FRAGMENTS.sub("", text))
    return any(found["type"] and not found["flat"] for found in DAMAGE.finditer(plain))


def dice_as_digits(text: str) -> str:
    """Rewrite `one die plus 2` as `1d+2`."""

    def in_figures(found: re.Match[str]) -> str:
        count = _COUNTS.index(found[1].lower()) + 1 if found[1].isalpha() else found[1]
        return f"{count}d" + {"plus": "+", "minus": "-"}.get((found[2] or "").lower(), "")

    return re.sub(rf"(?i)\b(\d{{1,2}}|{'|'.join(_COUNTS)}) di(?:ce|e)\b(?: (plus|minus) (?=\d))?", in_figures, text)


def distances_in_yards(text: str) -> str:
    """Rewrite `Range 1 km/4 km` and `Reach 9 ft` as `Range 1000/4000` and `Reach 3`."""
    text = re.sub(
        rf"(?i)\b(reach:? ?)((?:C, ?)?\d\d?(?:[,-] ?\d\d?){{0,3}}) ?(?:ft|feet|foot){_FIGURE_ENDS}",
        lambda found: found[1] + re.sub(r"\d+", lambda feet: in_yards(f"{feet[0]} ft"), found[2]),
        text,
    )
    label = r"\b(?:range:? ?(?!1/2 ?D)|1/2 ?D(?:am)?:? ?|half: ?|max(?: range)?:? ?)"
    return re.sub(rf"(?i)({label})({LENGTHS})(?![\dx/]|[.,]\d)", lambda found: found[1] + in_yards(found[2]), text)


def in_table_notation(text: str) -> str:
    """Rewrite `Cut 1d+3`, `1d cut/imp` and `5d pi (2)` as `1d+3 Cut`, `1d cut or 1d imp` and `5d(2) pi`."""
    text = re.sub(rf"(?i)\b(sw|thr)\.? (?={DICE})", lambda found: _MUSCLES[found[1].lower()], dice_as_digits(text))
    text = re.sub(rf"(?i)({DICE} (?:{_TYPE})) ?/ ?(?={DICE} (?:{_TYPE}))", r"\1 or ", text)
    text = re.sub(rf"(?i)\b({DICE})(?= or {DICE} ({_TYPE})\b)", r"\1 \2", text)
    text = re.sub(rf"(?i)({DICE} (?:{_TYPE}))(?: per |/){_ENERGY}", r"\1/point", text)
    text = re.sub(rf"(?i)({DICE} (?:{_TYPE}))(?: per |/)([2-9]) {_ENERGY}", r"\1/\2 points", text)
    # The third edition marks a large or a small bullet by a bare sign.
    text = re.sub(rf"(?i)({DICE}) ?(\+\+?|-)(?=[,;)]|\.?$)", r"\1 pi\2", text)
    text = re.sub(r"(?i) (tight[- ]beam) (burn(?:ing)?)\b", r" \2, \1", text)
    text = re.sub(rf"(?i)({DICE})( (?:{_TYPE}){_MARKS}) ?(\((?:[235]|0?\.\d\d?)\)){_FIGURE_ENDS}", r"\1\3\2", text)
    text = re.sub(rf"(?i)(^ ?|[:,;] | or )({_TYPE}):? ({DICE})(?! ?(?:{_TYPE})\b)", r"\1\3 \2", text)
    return re.sub(
        rf"(?i)({DICE}(?:\([\d.]+\))?) ({_TYPE})(?: or | ?/ ?)(?=(?:{_TYPE})(?![a-z]))", r"\1 \2 or \1 ", text
    )


def parse_attack(line: str) -> PrintedAttack:
    """A name, then optionally a level, damage and statistics. Any other words become its remark."""
    line, effects = split_off_effects(str(line))
    line = re.sub(r"(?i)^(?:and|or) ", "", distances_in_yards(line))
    damage, aside = DAMAGE.search(in_table_notation(line)), ""
    head = HEAD.match(line)
    if head and (head[0].endswith("):") or not (damage and damage.start() < head.end("name"))):
        aside = head["remark"] or ""
        attack = PrintedAttack(head["name"], int(head["bracketed"] or head["dashed"] or head["spaced"]))
        rest = line[head.end() :]
    else:
        name = line[: damage.start() if damage else None].partition(":")[0].removesuffix("damage ").removesuffix("Dam ")
        attack, rest = PrintedAttack(name), line[len(name) :]
    attack.name = re.sub(r"^(SM ?[+-]\d) (.+)", r"\2 (\1)", attack.name)
    attack.name = attack.name.lstrip(" ,:(-").rstrip(" ,.:(-") or "Attack"
    if several := re.fullmatch(r"(?i)([2-9]|1\d) (?:x )?([a-z][a-z ]*(?:grenade|javelin|dart|bomb))s", attack.name):
        attack.quantity, attack.name = int(several[1]), several[2]
    if used := _USAGE.fullmatch(attack.name):
        attack.name, attack.usage = used[1], used[2].capitalize()
    attack.name = capwords(attack.name) if attack.name.islower() else attack.name
    rest = _with_cone_length(rest.removeprefix("- "))
    if attack.level is None and (level := re.match(r"(?i):? ?(?:level|skill):? (\d\d?)[,;] ", rest)):
        attack.level, rest = int(level[1]), rest[level.end() :]
    whole, rest = rest.strip(" :,"), in_table_notation(rest.lstrip(" :"))
    for unlabelled, labelled in _UNLABELLED.items():
        if has_damage(rest) and not re.search(rf"(?i)\b{labelled.split()[-2]}(?![a-z])", rest):
            rest = re.sub(unlabelled, labelled, rest, count=1)
    rest = re.sub(r"(?i)(?:range:? ?)?x[\d.]+/x[\d.]+ \((\d+/\d+)\)", r"Range \1", rest)
    rest = re.sub(r"\((\d{1,3}) shots\)", r"Shots \1", rest)
    rest = re.sub(r"(?i)(\brof\b.{0,80}[,;] )(\d{1,3}(?:\+1)?) shots(?=[,;.]|$)", r"\1Shots \2", rest)
    rest = re.sub(rf"(?<=\d) \(({WEIGHT})\.?\)$", r", \1", rest)
    for key, pattern in _STATISTICS.items():
        if found := re.search(rf"\b{pattern}{_YARDS}", rest, re.IGNORECASE):
            attack.statistics[key] = int(found[1]) if key == "snap_shot" else found[1].replace(" ", "")
            rest = rest[: found.start()] + rest[found.end() :]
    if "reach" in attack.statistics:
        attack.statistics["reach"] = attack.statistics["reach"].upper()
    if limits := [attack.statistics.pop(key) for key in ("half", "max") if key in attack.statistics]:
        attack.statistics["range"] = "/".join(limits)
    attack.ranged = not _RANGED.isdisjoint(attack.statistics) or "ranged" in rest.lower()
    attack.ranged |= (
        bool(_THROWN.match(attack.name) or _THROWN.match(attack.usage)) and "reach" not in attack.statistics
    )
    fragments = _FRAGMENTS.search(rest)
    rest = _FRAGMENTS.sub("", rest, count=1)
    rest, spans = _SPAN.subn("", rest)
    rest = _take_damages(attack, rest)
    if fragments:
        attack.damages = [(usage, damage.but(fragments=fragments[1])) for usage, damage in attack.damages]
    remark = whole if spans else _remark(whole, rest)
    rest = re.sub(r" ?\(\)| \.(?= )|^ ?or (?=[,;])|(?<=[,;]) +[,;](?: +[,;])*", "", rest).strip(" ,;.")
    attack.unread = ". ".join(filter(None, (rest if remark == whole else remark, aside.lstrip(",;/ "))))
    aside = aside and f"Skill {attack.level}{aside}"
    # Before a list of effects, `Special` only stands in place of damage, and is not a remark.
    attack.remark = ". ".join(filter(None, ("" if effects and remark.lower() == "special" else remark, aside, effects)))
    return attack


def _with_cone_length(text: str) -> str:
    """Rewrite a cone's length as its range, unless the text gives a range."""
    if not (cone := _CONE.search(text)) or re.search(r"(?i)\b(?:range|max)\b", text):
        return text
    before, after = text[: cone.start()].rstrip(" ,;."), text[cone.end() :]
    limit = "Max" if re.search(_STATISTICS["half"], text, re.IGNORECASE) else "Range"
    return f"{before}. {limit} {cone['length']}. Cone {cone['width']} yards{'.' * after.startswith(' ')}{after}"


def split_off_effects(line: str) -> tuple[str, str]:
    """An attack's line, and the list of all its effects that may end it. That list is read by `attack_text`."""
    special, before = take_special(line)
    return (line, "") if special is None else (before, line[len(before) :].strip())


def _remark(whole: str, unread: str) -> str:
    """Only the unread words, unless taking the figures out has left a hole in a sentence."""
    parts = (_LOOSE_ENDS.sub("", part) for part in re.split(r"(?<!\bvs)(?<!\bp)(?<!\bpp)\.(?: |$)", unread))
    sentences = [part for part in parts if _FILLER.sub("", part)]
    if not all(each in whole for each in sentences):
        return whole
    return re.sub(r"^\+ ?(?=follow|linked)|^(\+ ?)", lambda plus: "plus " * bool(plus[1]), ". ".join(sentences))


def with_levels_shared(attacks: list[PrintedAttack]) -> list[PrintedAttack]:
    """Merge `Mace damage 2d cr` on one line and `Mace-12` on another into one attack."""
    bare = {each.name.lower(): each for each in attacks if not (each.damages or each.statistics or each.remark)}
    wanting = {each.name.lower() for each in attacks if each.damages and each.level is None} & bare.keys()
    return [
        replace(each, level=each.level or bare[name].level) if name in wanting else each
        for each in attacks
        if (name := each.name.lower()) not in wanting or each is not bare[name]
    ]


def _take_damages(attack: PrintedAttack, text: str) -> str:
    """Move the first damage and its alternatives into `attack`. Return the rest, including any follow-up damage."""
    rest, position = "", 0
    for found in DAMAGE.finditer(text):
        between = text[position : found.start()]
        follows = re.match(r"(?i) \(?(?:follow-?up|linked)(?! \d)", text[found.end() :])
        if attack.damages and (follows or "+" in between or _FILLER.sub("", between)):
            break
        usage, dice, muscle, adds, flat, divisor, kind, marks = found.groups("")
        # `1 HP` is the injury itself, which crushing leaves as it is.
        plain = "cr" if flat else ""
        damage = Damage(
            muscle="none" if not muscle else "swing" if muscle.lower() == "sw" else "thrust",
            dice=(dice or adds or flat).replace(" ", ""),
            armor_divisor=parse_number(divisor or "1") or 1,
            type=next((key for key, names in _TYPES.items() if re.fullmatch(names, kind, re.I)), plain) + marks,
        )
        grip = _GRIP.match(text, found.end())
        attack.damages.append(((grip[1] if grip else usage).capitalize(), damage))
        rest, position = rest + between, (grip or found).end()
    return rest + text[position:]
