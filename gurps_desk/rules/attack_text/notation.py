"""A `Special` in one line, and back again: `cone 5 yd, cold, side effect: stunned (HT-1 resists), 5 s recharge`."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from pydantic import ValidationError

from gurps_desk.core.errors import DeskError
from gurps_desk.core.numbers import number_text, parse_number, signed
from gurps_desk.core.units import duration_text, parse_duration
from gurps_desk.model.payload import Payload, Special
from gurps_desk.rules.attack_text import words

EFFECTS_LABEL = "All effects:"
"""In a weapon's notes, introduces a `special_line`, which then overrides all other text about the attack."""

_LONGEST_LINE = 2000
_PARTS = {"main": "", "linked": "linked", "follow_up": "follow-up", "side_effect": "side effect:"}
_STATS = {"st": "ST", "dx": "DX", "iq": "IQ", "ht": "HT", "will": "Will", "per": "Per"}
_CONDITIONS = {each.replace("_", " "): each for each in words.CONDITIONS}
_NUMBER = r"\d{1,6}(?:[./]\d{1,6})?"
_DICE = r"\d+(?:d\d*)?(?:[+-]\d+)?(?:[x×]\d+)?"
_SPAN = r"\d+ (?:s|min|h|days?)(?: \d+ (?:s|min|h))?"
_PAYLOAD = re.compile(
    r"(?P<optional>optional )?(?P<part>(?:linked|follow-up|side effect:) )?"
    rf"(?:(?P<dice>{_DICE})(?:\((?P<divisor>{_NUMBER})\))? (?:(?P<type>{words.TYPE}) )?(?P<energy>by energy )?)?"
    rf"(?:(?:(?P<condition>{'|'.join(_CONDITIONS)})|[\"“](?P<named>[^\"”]+)[\"”]) (?:(?P<level>\d+) )?)?"
    r"(?:\[(?P<tags>[^\]]*)\] )?"
    rf"(?:\((?P<stat>\w+)(?P<modifier>[+-]\d+)? (?:resists|for (?P<lesser>{_DICE}))\) )?"
    rf"(?:armor divisor (?P<bare_divisor>{_NUMBER}) )?(?:for (?P<seconds>{_SPAN}) )?"
    r"(?:for (?P<times>\d+) times as long )?(?P<permanent>for good )?"
    rf"(?:after (?P<onset>{_SPAN}) )?(?:(?P<cycles>\d+) cycles of (?P<interval>{_SPAN}) )?",
    re.IGNORECASE,
)
_PHRASE = re.compile(r'(?:["“][^"”]*["”]|\[[^\]]*\]|[^,])+')


def special_line(special: Special, names: Mapping[str, str] | None = None) -> str:
    """The special as one line, empty for a plain attack.

    `names` gives display names for conditions and stats. A line that uses them cannot be parsed back.
    """
    size = f" {number_text(special.size)}{' yd' if special.affects_area else ''}" if special.size else ""
    phrases = (
        special.delivery and special.delivery + size,
        *(tag if tag in words.TAGS else f"tag {_quoted(tag)}" for tag in special.tags),
        *(" ".join(filter(None, _payload_words(each, names or {}))) for each in special.payloads),
        "no attack roll" if special.no_roll else "",
        f"{special.fp_cost} FP" if special.fp_cost else "",
        f"{special.uses_a_day} a day" if special.uses_a_day else "",
        f"{_exact_duration_text(special.recharge)} recharge" if special.recharge else "",
    )
    return ", ".join(filter(None, phrases))


def labelled_line(special: Special) -> str:
    return f"{EFFECTS_LABEL} {special_line(special) or 'none'}."


def take_special(notes: str) -> tuple[Special | None, str]:
    """Parse the special at the end of `notes`, and return it with the text before it. None if any phrase is unknown."""
    before, *after = re.split(re.escape(EFFECTS_LABEL), notes, maxsplit=1, flags=re.IGNORECASE)
    line = " ".join("".join(after).split()).removesuffix(".")
    if not 0 < len(line) <= _LONGEST_LINE:
        return None, notes
    special = Special()
    try:
        for phrase in () if line.lower() == "none" else _PHRASE.findall(line):
            special = special.but(**_parse_phrase(special, phrase.strip()))
    except (DeskError, ValidationError):
        return None, notes
    return special, before.strip()


def _payload_words(payload: Payload, names: Mapping[str, str]) -> Iterator[str]:
    divisor = number_text(payload.armor_divisor) if payload.armor_divisor != 1 else ""
    yield "optional" if payload.optional else ""
    yield _PARTS[payload.part]
    if payload.dice:
        yield payload.dice + (divisor and f"({divisor})")
        yield payload.damage_type
        yield "by energy" if payload.by_energy else ""
    if condition := payload.condition:
        known = condition in words.CONDITIONS
        yield names.get(condition, "").lower() or (condition.replace("_", " ") if known else _quoted(condition))
        yield str(payload.level) if payload.level > 1 else ""
    if payload.tags != _usual_tags(payload.damage_type):
        yield f"[{', '.join(payload.tags) or 'plain'}]"
    if stat := payload.resisted_by:
        modifier = signed(payload.resist_modifier) if payload.resist_modifier else ""
        roll = (names.get(stat) or _STATS.get(stat, stat)) + modifier
        yield f"({roll} for {payload.dice_if_resisted})" if payload.dice_if_resisted else f"({roll} resists)"
    yield f"armor divisor {divisor}" if divisor and not payload.dice else ""
    yield f"for {_exact_duration_text(payload.seconds)}" if payload.seconds else ""
    yield f"for {payload.lasts_times} times as long" if payload.lasts_times > 1 else ""
    yield "for good" if payload.permanent else ""
    yield f"after {_exact_duration_text(payload.onset)}" if payload.onset else ""
    yield f"{payload.cycles} cycles of {_exact_duration_text(payload.interval)}" if payload.cycles > 1 else ""


def _usual_tags(damage_type: str) -> tuple[str, ...]:
    return tuple(words.element_tags("", damage_type))


def _quoted(text: str) -> str:
    return "“" + re.sub('["“”]', "'", text) + "”"


def _exact_duration_text(seconds: int) -> str:
    text = duration_text(seconds)
    return text if parse_duration(text) == seconds else f"{seconds} s"


def _parse_phrase(special: Special, phrase: str) -> dict[str, Any]:
    """The fields of `special` that one more phrase changes."""
    text = phrase.lower()
    if found := re.fullmatch(rf"({'|'.join(words.DELIVERIES)})(?: ({_NUMBER})(?: yd)?)?", text):
        return {"delivery": found[1], "size": parse_number(found[2] or "0")}
    if (found := re.fullmatch(r'tag ["“](.+)["”]', text)) or text in words.TAGS:
        return {"tags": (*special.tags, found[1] if found else text)}
    if text == "no attack roll":
        return {"no_roll": True}
    if found := re.fullmatch(r"(\d+) (fp|a day)", text):
        return {"fp_cost" if found[2] == "fp" else "uses_a_day": int(found[1])}
    if found := re.fullmatch(rf"({_SPAN}) recharge", text):
        return {"recharge": parse_duration(found[1])}
    if found := _PAYLOAD.fullmatch(f"{phrase} "):
        return {"payloads": (*special.payloads, _payload(found.groupdict("")))}
    raise DeskError(f"“{phrase}” is not an effect.")


def _payload(said: dict[str, str]) -> Payload:
    part = next(key for key, name in _PARTS.items() if name == said["part"].strip().lower())
    damage_type, tags = words.type_named(said["type"].lower()), said["tags"].lower()
    listed = tuple(each.strip() for each in tags.split(",") if tags != "plain")
    return Payload.model_validate(
        {
            "part": part,
            "optional": bool(said["optional"]),
            "dice": said["dice"],
            "damage_type": damage_type,
            "by_energy": bool(said["energy"]),
            "armor_divisor": parse_number(said["divisor"] or said["bare_divisor"] or "1") or 1,
            "tags": listed if tags else _usual_tags(damage_type),
            "condition": said["named"] or _CONDITIONS.get(said["condition"].lower(), ""),
            "level": int(said["level"] or 1),
            "resisted_by": said["stat"].lower(),
            "resist_modifier": int(said["modifier"] or 0),
            "dice_if_resisted": said["lesser"],
            "lasts_times": int(said["times"] or 1),
            "permanent": bool(said["permanent"]),
            "cycles": int(said["cycles"] or 1),
        }
        | {key: parse_duration(said[key]) for key in ("seconds", "onset", "interval") if said[key]}
    )
