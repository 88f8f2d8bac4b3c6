"""Matching a stat block's printed Parry and Block with weapon modifiers, so that house rules still affect them."""

import math
import re
from collections.abc import Callable
from typing import Literal

from gurps_desk.core.text import normalize
from gurps_desk.core.working import Worked
from gurps_desk.model.character import Character
from gurps_desk.model.rows import Item
from gurps_desk.model.rule import Rulebook
from gurps_desk.model.tree import R
from gurps_desk.model.weapon import Damage, Default, Weapon
from gurps_desk.rules.derived.attacks import Attack
from gurps_desk.rules.derived.sheet import Sheet, sheet_of
from gurps_desk.rules.weapon_notation import leading_number, offers_defense
from gurps_desk.storage.stat_block.block import BlockFieldError
from gurps_desk.storage.stat_block.parsing.gear import fields_for_name, weapon_called, weapon_like
from gurps_desk.storage.stat_block.parsing.list_splitting import split_outside_brackets

Defense = Literal["parry", "block"]

_FIGURE = re.compile(r"(\d{1,2}) ?([uf]{0,2})\b\*?(?:/\d{1,2})? ?\(?(.*?)\)?")
_UNFIT_TO_PARRY = re.compile(r"bite|teeth|fang|beak|kick|sting|tail|touch|trample", re.IGNORECASE)
_LIMB = re.compile(r"(?i)(?<!hind )(?<!rear )\b(?:claw|fist|punch|talon|tentacle|pincer|paw)s?\b")
_WEAPON_OF_A_SORT = re.compile(r"(?:long|short|large|small|light|heavy|great|war|battle) [a-z]+")
_NONE = ("no", "n/a", "none", "-", "0")
_UNARMED = re.compile(
    r"^(?:unarmed|bare.?hand\w*|fists?|hands?|sumo\b.*|brawling|boxing|karate|judo|wrestling)(?:$|,|/| or )"
)


def with_defense(character: Character, rulebook: Rulebook, kind: Defense, text: str, shield: int) -> Character:
    """Match a printed Parry or Block: `9`, `No` or `10 (Spear), 9 (Brawling)`.

    `shield` is how much of each figure a shield supplies.
    """
    if normalize(text) in _NONE:
        return with_weapons(character, lambda weapon: weapon.but(**{kind: "No"}) if not weapon.ranged else weapon)
    figures = [_FIGURE.fullmatch(part.strip()) for part in split_outside_brackets(normalize(text), ",;")]
    wanted: dict[str, tuple[int, str]] = {}
    for figure in figures:
        if figure is None:
            raise BlockFieldError(kind, f"“{text[:40]}” is not a figure such as 9, or No.")
        if kind == "parry" and (weapon := _missing_weapon(sheet_of(character, rulebook), figure[3], len(figures))):
            character = character.with_build(carried=(*character.build.carried, weapon))
        if len(figures) > 1 and _names_an_absent_weapon(sheet_of(character, rulebook), kind, figure[3]):
            continue
        if not _attacks_for(sheet := sheet_of(character, rulebook), kind, figure[3]):
            item = _generic_item(sheet, kind, int(figure[1]) - shield)
            character = character.with_build(carried=(*character.build.carried, item))
        for attack in _attacks_for(sheet_of(character, rulebook), kind, figure[3], int(figure[1]) - shield):
            wanted.setdefault(attack.weapon.id, (int(figure[1]) - shield, figure[2].upper()))
    # Nothing may beat the best printed figure, except a listed skill where the figures are all for other weapons.
    named = all(figure and figure[3][:1].isalpha() for figure in figures)
    best = max((figure for figure, _ in wanted.values()), default=math.inf)
    for attack in sheet_of(character, rulebook).attacks:
        own_skill = named and attack.source and attack.source.skill
        if (now := getattr(attack, kind)) and now.whole > best and not own_skill:
            wanted.setdefault(attack.weapon.id, (int(best), ""))
    return with_figures(character, rulebook, kind, wanted)


def with_figures(
    character: Character, rulebook: Rulebook, kind: Defense, wanted: dict[str, tuple[int, str]]
) -> Character:
    """Adjust weapons' Parry or Block modifiers. `wanted` holds the final figure and any U or F, by weapon id."""

    def enabled(weapon: Weapon) -> Weapon:
        if weapon.id not in wanted:
            return weapon
        return weapon.but(**{kind: "0" + (wanted[weapon.id][1] or re.sub("[^UF]", "", getattr(weapon, kind)))})

    def adjusted(weapon: Weapon) -> Weapon:
        now = getattr(sheet.attack(weapon.id), kind) if weapon.id in wanted else None
        if now is None or now.whole == wanted[weapon.id][0]:
            return weapon
        text = getattr(weapon, kind)
        modifier = leading_number(text) + wanted[weapon.id][0] - now.whole
        return weapon.but(**{kind: f"{modifier:+}{text.lstrip('+-0123456789')}"})

    character = with_weapons(character, enabled)
    # Twice, since a rule may take back part of a weapon's modifier, as the third edition does with a staff's.
    for _ in range(2):
        sheet = sheet_of(character, rulebook)
        character = with_weapons(character, adjusted)
    return character


def with_weapons(character: Character, change: Callable[[Weapon], Weapon]) -> Character:
    def changed(rows: tuple[R, ...]) -> tuple[R, ...]:
        return tuple(row.but(weapons=tuple(map(change, row.weapons))) for row in rows)

    build = character.build
    return character.with_build(
        traits=changed(build.traits), spells=changed(build.spells), carried=changed(build.carried)
    )


def has_stated_level(attack: Attack) -> bool:
    """Whether the block gives its level, or lists its skill."""
    return bool(attack.weapon.fixed_level or attack.sheet.skill_named(attack.skill_name, trained=True))


def with_a_parrying_limb(sheet: Sheet) -> Character:
    """The character with a printed claw or fist made able to parry, if no other natural attack can."""
    natural = [each for each in sheet.attacks if not (isinstance(each.owner, Item) or each.weapon.ranged)]
    limb = next((each.weapon for each in natural if _LIMB.search(each.title) and not each.weapon.parry), None)
    if limb is None or any(each.parry for each in natural):
        return sheet.character
    return with_weapons(sheet.character, lambda weapon: weapon.but(parry="0") if weapon.id == limb.id else weapon)


def _attacks_for(sheet: Sheet, kind: Defense, words: str, figure: int | None = None) -> list[Attack]:
    """The attacks that a printed defense names, or else a limb whose level alone gives it, or else the best weapon."""
    melee = [attack for attack in sheet.attacks if not attack.weapon.ranged]
    able = [attack for attack in melee if offers_defense(getattr(attack.weapon, kind))]
    if kind == "parry":
        others = (attack for attack in melee if not attack.weapon.block)
        able = able or sorted(others, key=lambda attack: bool(_UNFIT_TO_PARRY.search(attack.title)))[:1]
    natural = [attack for attack in able if not isinstance(attack.owner, Item)]
    named = [attack for attack in able if words and words in normalize(f"{attack.title} {attack.skill_name}")]
    if named or (_UNARMED.search(words) and natural):
        # Not a grip that goes by another skill, as a staff held like a sword does.
        skilled = max(named, key=lambda attack: attack.level.whole, default=None)
        return [each for each in named if skilled and each.skill_name == skilled.skill_name] or natural
    armed = [attack for attack in able if attack not in natural] or natural
    fitting = [
        attack for attack in filter(has_stated_level, able) if (own := getattr(attack, kind)) and own.whole == figure
    ]
    if fitting and not words and not any(attack in armed for attack in fitting):
        return fitting
    best = max(armed, key=lambda a: a.level.whole + 2 * leading_number(getattr(a.weapon, kind)), default=None)
    return [attack for attack in armed if best and attack.owner is best.owner]


def _names_an_absent_weapon(sheet: Sheet, kind: Defense, words: str) -> bool:
    """Whether the figure would go to a bare hand that it does not name. Such a figure is skipped, and so doubted."""
    words = words.removesuffix("s")
    found = _attacks_for(sheet, kind, words) if words and not _UNARMED.search(words) else []
    return any(not isinstance(each.owner, Item) and words not in normalize(each.title) for each in found)


def _missing_weapon(sheet: Sheet, words: str, parries: int) -> Item | None:
    """The starter weapon that a Parry names, unless one of the attacks may be it under another name."""
    edition, melee = sheet.rulebook.edition, [attack for attack in sheet.attacks if not attack.weapon.ranged]
    # Not words that only end in a weapon, as “unarmed, vs. sword” does.
    item = weapon_called(words, edition) if fields_for_name(words) or _WEAPON_OF_A_SORT.fullmatch(words) else None
    if not item or all(each.ranged for each in item.weapons):
        return None
    if any(words in normalize(f"{attack.title} {attack.skill_name}") or attack.name == item.name for attack in melee):
        return None
    armed = [attack for attack in melee if isinstance(attack.owner, Item)]
    too_few = len({each.owner.id for each in armed}) < parries
    is_another = sheet.skill_named(words, trained=True) or too_few
    is_another = is_another and all(weapon_like(each.name, edition) for each in armed)
    name = item.name if fields_for_name(words) else words.title()
    return item.but(name=name, weight=0) if is_another or not armed else None


def _generic_item(sheet: Sheet, kind: Defense, figure: int) -> Item:
    """A generic weapon or shield for a defense printed with no item. Its skill is inferred from the defense."""
    name = "Shield" if kind == "block" else "Weapon"
    levels = (level for level in range(1, 200) if sheet.defense_from(kind, Worked.of(level, name)).value >= figure)
    level = int(sheet.skill_named(name)) or next(levels, figure)
    weapon = Weapon(reach="1", damage=Damage(muscle="thrust"), fixed_level=level, defaults=(Default(name=name),))
    return Item(name=name, weapons=(weapon.but(**{kind: "0"}),))
