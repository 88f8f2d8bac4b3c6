"""Weapons, armor and other gear from the names that people give them."""

import re
from fractions import Fraction
from functools import cache

from gurps_desk.core.text import normalize
from gurps_desk.model.bonus import ArmorBonus, ShieldBonus
from gurps_desk.model.rows import Item, Skill, Spell, Trait
from gurps_desk.storage.stat_block.block import figure_value
from gurps_desk.storage.stat_block.parsing.armor import ARMOR, BALLISTIC, PLACES, armor_bonuses, places_of_garment
from gurps_desk.storage.stat_block.parsing.text_cleanup import PRICE, WEIGHT
from gurps_desk.storage.stat_block.parsing.traits_and_skills import (
    name_key,
    parse_level,
    split_detail,
    starter_row,
    starter_rows,
)

NO_NATURAL_ATTACKS = "No Natural Attacks"
"""A marker among a block's traits: the NPC gets no default punch, kick, bite or weapons for its skills."""
STOWED = "stowed"
"""Marks a weapon or armor that is carried but not in use."""
NOT_INCLUDED = "not included above"
"""Marks a shield whose bonus the printed defenses leave out."""

NATURAL_DR = re.compile(r"\b(?:natural|skin|innate|racial|total)\b", re.IGNORECASE)
_WORN = re.compile(r"(?:mail|plate|leather|helm|helmet|vest|cuirass|jerkin|jacket|cloth|\w armou?r)\b", re.IGNORECASE)
NATURAL = re.compile(
    r"\b(attack|bite|breath|beak|butt|claw|fang|fist|gaze|gore|grapple|horn|hoof|hoove|kick|peck|pincer|punch|slam"
    r"|spine|spit|sting|stinger|tail|talon|teeth|tentacle|touch|trample|tusk|web|engulf|headbutt|mandible|pseudopod"
    r"|stomp|jaw|maw|paw|tendril|(?:antler|elbow|knee)(?=s?(?: strike)?$))s?\b"
)
# Everyday names, each with the starter rows that it may mean. The first that the edition has is taken.
_GUNS = {
    "assaultrifle": ("Assault Rifle, 5.56mm",),
    "grenade": ("Fragmentation Grenade",),
    "machinegun": ("Light Machine Gun, 7.62mm",),
    "musket": ("Flintlock Musket, .75",),
    "revolver": ("Revolver, .38",),
    "rifle": ("Bolt-Action Rifle, 7.62mm",),
    "shotgun": ("Pump Shotgun, 12G",),
    **dict.fromkeys(("pistol", "automatic", "autopistol", "handgun"), ("Auto Pistol, 9mm",)),
    **dict.fromkeys(("smg", "submachinegun"), ("Submachine Gun, 9mm",)),
}
_WEAPONS = _GUNS | {
    "axemace": ("Axe",),
    "battleaxe": ("Axe",),
    "blackjack": ("Sap",),
    "bow": ("Regular Bow",),
    "club": ("Light Club",),
    "gladius": ("Shortsword",),
    "knife": ("Large Knife",),
    "longsword": ("Thrusting Broadsword",),
    "pilum": ("Javelin", "Spear"),
    "staff": ("Quarterstaff",),
    "sword": ("Broadsword",),
    "twohandedsword": ("Greatsword",),
    "xbow": ("Crossbow",),
}
_ARMOR = {
    "buckler": ("Light Buckler",),
    "cloth": ("Cloth Armor",),
    "lorica": ("Lorica Segmentata",),
    "scale": ("Scale Armor",),
    "scutum": ("Large Shield",),
    "shield": ("Medium Shield",),
    **dict.fromkeys(("helm", "helmet"), ("Pot-Helm",)),
    **dict.fromkeys(("leather", "heavyleather"), ("Leather Armor", "Heavy Leather Armor")),
    **dict.fromkeys(("mail", "chain", "chainmail", "mailshirt", "chainmailshirt"), ("Mail Shirt", "Chainmail Shirt")),
    **dict.fromkeys(("plate", "platemail"), ("Steel Corselet",)),
}
_SHIELD = re.compile(r"(?!.*\b(?:no|with|without|mind) )[a-z ]{0,20}\b(?:shield|buckler)", re.IGNORECASE)
_NOT_ITS_WEIGHT = re.compile(
    rf"\b(?:holds?|supports?|carries|lifts?|capacity:?(?: of)?|up to) {WEIGHT}"
    r"|\b(?:wallet|purse|cash|money)\W{1,3}\d{1,4} pounds",
    re.IGNORECASE,
)
_PROTECTION = re.compile(
    rf"\b(DR|PD|DB):? ?\+?(\d{{1,3}}(?:/\d{{1,3}})?(?:\*|F\b)?)(?:,? (?:on )?(?:the )?({PLACES}))?", re.I
)


def weapons_for(skills: list[str], edition: str) -> list[str]:
    """What someone with these skills would carry, for a block that names neither attacks nor gear."""
    weapons = (_weapon(found[0], edition) for found in map(parse_level, skills) if found)
    return [weapon.name for weapon in weapons if weapon]


def weapon_called(name: str, edition: str) -> Item | None:
    """The starter weapon that the name is or ends in: a Rusty Spear is a Spear, and a Bow the regular one."""
    words = normalize(name).split()[-4:]
    return next(filter(None, (_weapon(" ".join(words[start:]), edition) for start in range(len(words)))), None)


def usual_gun(name: str, edition: str) -> str:
    """The name of the starter gun assumed for an everyday name. Guns of one sort differ far more than swords do."""
    item = None if starter_row(Item, name, edition) else weapon_called(name, edition)
    return item.name if item and (item.weapons[0].recoil or (item.name,) in _GUNS.values()) else ""


def weapon_like(name: str, edition: str) -> Item | None:
    """A starter weapon of the same sort, which tells how it is held and used but not what damage it does."""
    words = normalize(name).split()
    if item := weapon_called(name, edition) or next(filter(None, (_weapon(w, edition) for w in words[::-1])), None):
        return item
    armed = (row for row in starter_rows(edition).values() if isinstance(row, Item) and row.weapons)
    return next((item for item in armed if normalize(item.name).partition(",")[0].split()[-1] in words), None)


def names_a_weapon(name: str) -> bool:
    """Whether it is a few words that end in a weapon or a natural attack, as `Rusty Spear` and `Bite` do."""
    words = normalize(name).partition("(")[0].split()
    if not 0 < len(words) <= 3 or words[-1] == "attack":
        return False
    return bool(NATURAL.fullmatch(words[-1]) or weapon_like(words[-1], "4e"))


def has_usual_skill(name: str, edition: str) -> bool:
    """Whether an attack of this name finds its level among the character's skills."""
    return bool(NATURAL.search(normalize(name)) or weapon_like(name, edition))


def fields_for_name(name: str) -> list[str]:
    """The lists of a stat block in which the starter libraries know this name."""
    kinds = {"skills": Skill, "spells": Spell, "traits": Trait, "gear": Item}
    known = [starter_rows(edition) for edition in ("4e", "3e")]
    found = [field for field, kind in kinds.items() if any((kind, name_key(name)) in rows for rows in known)]
    return found or ["gear"] * (name_key(name) in _ARMOR or name_key(name) in _WEAPONS)


def is_armor(name: str) -> bool:
    return bool(re.search(ARMOR, normalize(name)))


def is_worn(name: str) -> bool:
    """Whether it names a kind of armor that is put on, and not a hide or just `armor`."""
    return bool(_WORN.search(name)) and not NATURAL_DR.search(name)


def states_dr(item: Item) -> bool:
    return any(label.upper() == "DR" for label, _, _ in _PROTECTION.findall(_labels_first(item.notes)))


def without_protection(detail: str) -> str:
    """An item's brackets, less the DR, PD and DB that `item_from` reads."""
    return _PROTECTION.sub("", _labels_first(detail))


def _labels_first(detail: str) -> str:
    figures = re.sub(r"(?i)PD/DR:? ?(\d+)/(\d+)", r"PD \1, DR \2", detail)
    return re.sub(r"(?<![\w] )\+?\b(\d+) (DR|PD|DB)\b(?! ?\d)", r"\2 \1", figures)


def is_shield(entry: str) -> bool:
    return bool(_SHIELD.fullmatch(split_detail(entry)[0]))


def item_from(entry: str, edition: str) -> Item:
    """Parse a gear entry.

    It weighs only what the block says, since the printed Move allows for a load that may not all be listed.
    """
    price, weight = re.search(PRICE, entry), re.search(WEIGHT, _NOT_ITS_WEIGHT.sub("", entry))
    entry = re.sub(rf"(?:[,.] (?:{PRICE}|{WEIGHT}))+\.?$", "", entry)
    entry = re.sub(
        r"(?i)^(?!.*(?:scope|binoc|goggle|lens|sight))([^()]+?) \(?x ?(\d{1,4})\)?(?= \(|$)", r"\2 x \1", entry
    )
    counted = re.fullmatch(r"(?:(\d{1,4})(?: or \d{1,4}| ?x?) |an? )?(.+)", entry, re.IGNORECASE | re.DOTALL)
    quantity, text = counted.groups() if counted else (None, entry)
    name, detail = split_detail(_protection_in_brackets(text))
    usual = _ARMOR.get(re.sub("armou?r$", "", name_key(name)), ())
    item = _first_starter_item((name, name.removesuffix("s"), *usual), edition) or _weapon(name, edition)
    if item is None and is_shield(name):
        item = (_first_starter_item(_ARMOR["shield"], edition) or Item()).but(name=name)
    item = (item or Item(name=name)).but(
        quantity=int(quantity or 1), weight=0, notes=detail, equipped=detail.lower() != STOWED
    )
    # A printed price or weight is for the whole quantity, unless it says `each`.
    sharing = 1 if re.search(r"\b(?:each|apiece)\b", detail) else item.quantity or 1
    if price:
        item = item.but(value=Fraction(price[0][1:].replace(",", "")) / sharing)
    if weight:
        item = item.but(weight=Fraction(figure_value("weight", weight[0])) / sharing)
    printed = _PROTECTION.findall(_labels_first(detail))
    for kind in dict.fromkeys(label.lower() for label, _, _ in printed):
        item = _with_protection(item, kind, [(each[1], each[2]) for each in printed if each[0].lower() == kind])
    return item


def _protection_in_brackets(text: str) -> str:
    """Rewrite `Mail DR 4 (torso)` as `Mail (DR 4, torso)`. Only armor and shields: a car's DR is not its owner's."""
    figure = r"(?:DR|PD|DB):? ?\d{1,3}(?:/\d{1,3})?[*F]?"
    found = re.fullmatch(rf"([^()]{{1,60}}?):? ({figure}(?:,? {figure})?(?: (?:on )?{PLACES})?)(?: ?\((.*)\))?", text)
    if not (found and (is_armor(found[1]) or is_shield(found[1]))) or _PROTECTION.search(found[1]):
        return text
    return f"{found[1]} ({', '.join(filter(None, found.groups()[1:]))})"


def _with_protection(item: Item, kind: str, layers: list[tuple[str, str]]) -> Item:
    """The item with its printed DR, PD or DB, which overrides the library's. Armor covers the torso by default."""
    amount, placed = int(re.split(r"\D", layers[0][0])[0]), any(places for _, places in layers)
    if any(bonus.to == "shield" for bonus in item.bonuses):
        bonuses = (each.but(amount=amount) if each.to == "shield" and kind != "dr" else each for each in item.bonuses)
        return item.but(bonuses=tuple(bonuses))
    if kind == "db":
        return item.but(bonuses=(*item.bonuses, ShieldBonus(to="shield", amount=amount)))
    own = [bonus for bonus in item.bonuses if bonus.to == kind]
    if own and own[0].amount == amount and not (placed or layers[0][0].upper().endswith("F")):
        return item
    worn = next((bonus.locations for bonus in item.bonuses if isinstance(bonus, ArmorBonus)), ())
    usual, sort = places_of_garment(item.name) or "torso", " ballistic" if BALLISTIC.search(item.name) else ""
    printed = armor_bonuses(kind, ", ".join(f"{figure} ({places or usual}{sort})" for figure, places in layers))
    printed = [each.but(locations=worn) for each in printed] if worn and not placed else printed
    return item.but(bonuses=(*(bonus for bonus in item.bonuses if bonus.to != kind), *printed))


def _weapon(name: str, edition: str) -> Item | None:
    usual = _WEAPONS.get(name_key(name)) or _WEAPONS.get(name_key(name).removesuffix("s"), ())
    item = _first_starter_item(
        (name, name.removesuffix("s"), *usual, *_guns_by_sort(edition).get(name_key(name), ())), edition
    )
    return item if item and item.weapons else None


@cache
def _guns_by_sort(edition: str) -> dict[str, tuple[str, ...]]:
    """The first starter gun of each sort, keyed by its name without the caliber, as in `Sniper Rifle`."""
    names = [row.name for row in starter_rows(edition).values() if isinstance(row, Item) and "," in row.name]
    return {name_key(name.partition(",")[0]): (name,) for name in reversed(names)}


def _first_starter_item(names: tuple[str, ...], edition: str) -> Item | None:
    return next(filter(None, (starter_row(Item, name, edition) for name in names)), None)
