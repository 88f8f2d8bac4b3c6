"""GCA's attack modes as weapons, and its lists of defaults."""

import re
from collections.abc import Iterator
from typing import Any

from gurps_desk.core.dice import Dice, parse_dice
from gurps_desk.core.errors import DeskError
from gurps_desk.core.numbers import Number
from gurps_desk.model.rows import Unevaluated
from gurps_desk.model.weapon import Damage, Default, Weapon
from gurps_desk.storage.gca.source import stat_named
from gurps_desk.storage.gca.xml_nodes import Node

_DEFAULT = re.compile(r"(?:(\w\w):)?([^(:]+?)(?: ?\(([^()]*)\))?(?:::(\w+))?(?: ?([+-]) ?(\d{1,3}))?")
_DEFENSES = {"parrylevel": "parry", "blocklevel": "block"}
_MUSCLES: dict[str, Any] = {"thr": "thrust", "sw": "swing"}
_PLAIN_START = re.compile(r"@?(?:thr|sw)(?:\([^()]*\))? ?((?:\+ ?\d{1,3}d)? ?(?:[+-] ?\d{1,3})?)(?![\dd])")
_TIMES_ST = re.compile(r"(?:me::\w*st|st(?::[\w ]+)?)(?:::score)?(?: ?\* ?(\d*\.?\d+))?")
_STATISTICS = {"accuracy": "acc", "rate_of_fire": "rof", "shots": "shots", "bulk": "bulk", "recoil": "rcl"}


def defaults(node: Node, path: str) -> Iterator[Default]:
    """Parse a list of defaults such as `DX - 5, "SK:Shield (Buckler)" - 2`. Formulas are skipped."""
    for entry in node.entries(path):
        if not (found := _DEFAULT.fullmatch(entry.replace('"', "")[:200])) or re.search(r"[@$%÷*]", entry):
            continue
        prefix, name, specialty, tag, sign, size = found.groups("")
        modifier, prefix = int(sign + size or 0), prefix.lower()
        if stat := prefix != "sk" and ("dodge" if name.lower() == "dodge" else stat_named(name)):
            yield Default(base=stat, modifier=modifier)
        elif prefix in ("", "sk"):
            base = _DEFENSES.get(tag.lower(), "skill")
            yield Default(base=base, name=name.strip(), specialty=specialty or None, modifier=modifier)


def stated_dice(mode: Node) -> Dice | None:
    """The damage dice that GCA computed. None for a mode that is not an attack, or whose damage is in words."""
    try:
        dice = parse_dice(mode.text("chardamage").lstrip("~"))
    except DeskError:
        return None
    return dice if dice.count else None


def modes_of(row: Node) -> dict[str, Node]:
    """A row's attack modes, keyed by the source id of the weapon that each becomes."""
    return {f"{row.key}-{place}": mode for place, mode in enumerate(row.parts("attackmodes/attackmode"))}


def lacks_rated_st(mode: Node) -> bool:
    """Whether the mode is of a bow whose ST was never filled in. GCA gives it range 0 and the least damage."""
    return mode.text("charrangemax") == "0" and bool(_TIMES_ST.fullmatch(mode.text("rangemax").lower()))


def weapons(row: Node, levels: Number | None, kept: list[Unevaluated]) -> tuple[Weapon, ...]:
    if row.parts("weaponmodesdata/*") or row.text("weaponmodesdata"):
        kept.append(Unevaluated(what="its attacks, until the file is saved again in a newer GCA5"))
    found = []
    for source_id, mode in modes_of(row).items():
        written = mode.text("chardamage")
        if mode.number("charskillscore") <= 0:
            continue
        if stated_dice(mode) or mode.text("chardamtype").lower().startswith("aff"):
            found.append(_weapon(mode, source_id, levels))
        elif written not in ("", "0d"):
            kept.append(Unevaluated(what=f"the attack {mode.name}, with damage “{written}”".replace(" ,", ",")))
    return tuple(found)


def _weapon(mode: Node, source_id: str, levels: Number | None) -> Weapon:
    ranged = bool(mode.text("charrangemax"))
    parries = not ranged and mode.number("charparryscore") > 0
    statistics: dict[str, Any] = {ours: mode.text(f"char{theirs}") for ours, theirs in _STATISTICS.items()}
    return Weapon(
        source_id=source_id,
        usage="" if mode.name.startswith("[") else mode.name,
        ranged=ranged,
        damage=_damage(mode, levels),
        defaults=tuple(defaults(mode, "skillused")) or tuple(defaults(mode, "charskillused")) or (Default(base="dx"),),
        strength=mode.text("charminst"),
        reach="" if ranged else mode.text("charreach", "reach").lstrip("~"),
        parry=(mode.text("charparry") or "0") if parries else "",
        block="0" if mode.number("charblockscore") > 0 else "",
        range=_range(mode),
        **statistics,
    )


def _damage(mode: Node, levels: Number | None) -> Damage:
    """A mode's damage. Only the simple start of a formula, such as `sw+2`, is read. `differences` adds the rest."""
    written, dice = mode.text("damage").lower(), stated_dice(mode)
    kind, _, fragments = mode.text("chardamtype").partition("[")
    damage = Damage(
        type=kind.strip() + "/point" * mode.text("chardamage").startswith("~"),
        armor_divisor=mode.number("chararmordivisor") or 1,
        fragments=fragments.rstrip("]"),
    )
    if dice is None:
        return damage.but(type=f"{mode.text('chardamage')} {damage.type}".strip())
    if muscle := _MUSCLES.get(mode.text("dmg").lower()):
        start = _PLAIN_START.match(written)
        return damage.but(muscle=muscle, dice=start[1].replace(" ", "").removeprefix("+") if start else "")
    if "level" in written and dice == Dice(1).repeated(int(levels or 0)):
        return damage.but(dice_per_level="1d")
    return damage.but(dice=str(dice))


def _range(mode: Node) -> str:
    """A mode's range, as multiples of ST if GCA's formula has that form, so that it follows ST."""
    figures = [each for each in ("rangehalfdam", "rangemax") if mode.text(f"char{each}")]
    multiples = [_TIMES_ST.fullmatch(mode.text(each).lower()) for each in figures]
    if all(multiples):
        return "/".join(f"x{found[1] or 1}" for found in multiples if found)
    return "/".join(mode.text(f"char{each}").lstrip("~") for each in figures)
