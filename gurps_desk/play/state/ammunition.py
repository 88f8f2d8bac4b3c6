"""What a missile weapon holds, and the arrows, rounds or magazines carried for it."""

import math
import re

from gurps_desk.core.numbers import number_text
from gurps_desk.core.text import counted, normalize
from gurps_desk.model.character import Character
from gurps_desk.model.declaration import Declaration
from gurps_desk.model.rows import Item
from gurps_desk.model.tree import leaves
from gurps_desk.play.state.used_up import use_up
from gurps_desk.rules.derived.attacks import Attack
from gurps_desk.rules.derived.weapon_facts import weapon_facts
from gurps_desk.rules.evaluation.sheet_cache import remembered

_SHOOTS = {"bow": "arrow", "crossbow": "bolt|quarrel", "sling": "sling (bullet|stone)"}
_MAGAZINE = re.compile(r"\b(magazine|clip|speedloader)s?\b")
_ROUND = re.compile(r"\b(ammo|ammunition|bullets?|cartridges?|rounds?|shells?)\b")
_NOT_COUNTED = re.compile(
    r"\b(bag|bandolier|belt|box|case|mou?ld|pouch|shield|vest)\b|\(\d+\)|^\d+ (rounds|bullets|shells)"
)
_CALIBRE = re.compile(r"(?<!\d)\.\d+|\d+(?:\.\d+)?(?=x\d| ?mm|g\b| gauge)")


@remembered
def is_loaded_ahead(attack: Attack) -> bool:
    """Whether ammunition leaves the pack when it is loaded, as for a gun, rather than when shot, as for a bow."""
    return bool(weapon_facts(attack)["weapon.firearm"])


def is_out_of_ammunition(attack: Attack) -> bool:
    """Whether the weapon's carried ammunition has run out, with none left loaded."""
    carried = supply(attack)
    return bool(carried and carried.quantity <= 0 and not (is_loaded_ahead(attack) and attack.shots_left))


@remembered
def supplies(attack: Attack) -> list[Item]:
    """The carried items that the weapon shoots. A bundle, such as `Arrows (20)`, is left for the GM to count."""
    if not attack.weapon.ranged:
        return []
    carried = [each for each in leaves(attack.sheet.build.carried) if each is not attack.owner]
    if is_loaded_ahead(attack):
        return [each for each in carried if attack.magazine.capacity and _is_ammunition_for(each, attack)]
    if (missile := _SHOOTS.get(normalize(attack.skill_name))) is None:
        return []
    named = re.compile(rf"([a-z -]+ )?({missile})s?(,[a-z -]*| \([a-z -]*\))?")
    return [each for each in carried if named.fullmatch(normalize(each.name))]


def _is_ammunition_for(item: Item, gun: Attack) -> bool:
    """Whether the item is ammunition for the gun: by calibre if both give one, else by name or as the only gun."""
    name, gun_name = normalize(item.name), normalize(gun.owner.name)
    if item.weapons or _NOT_COUNTED.search(name) or not (_MAGAZINE.search(name) or _ROUND.search(name)):
        return False
    if (own := _CALIBRE.search(name)) and (wanted := _CALIBRE.search(gun_name)):
        return own[0] == wanted[0]
    others = (each for each in gun.sheet.attacks if each.owner is not gun.owner and each.weapon.ranged)
    return gun_name.partition(",")[0] in name or not any(map(is_loaded_ahead, others))


def supply(attack: Attack, card: Declaration | None = None) -> Item | None:
    """The ammunition chosen on `card` (by default, the last card), or else the plainest kind that has any left."""
    if not (carried := supplies(attack)):
        return None
    chosen = (card or attack.sheet.state.declaration).ammunition.get(attack.weapon.id)
    usual = max(carried, key=lambda each: (each.quantity > 0, _is_a_magazine(each), -len(each.name)))
    # The last rounds of a kind may still be in the gun.
    in_gun = is_loaded_ahead(attack) and attack.shots_left
    return next((each for each in carried if each.id == chosen and (each.quantity > 0 or in_gun)), usual)


def _is_a_magazine(item: Item) -> bool:
    return bool(_MAGAZINE.search(normalize(item.name)))


def after_loading(before: Attack, character: Character) -> Character:
    """Use up the magazine or the loose rounds that fill a gun. Too few rounds fill it only in part."""
    fired, item = before.sheet.state.shots_fired.get(before.weapon.id, 0), supply(before)
    if not (fired and item and item.quantity > 0 and is_loaded_ahead(before)):
        return character
    used = 1 if _is_a_magazine(item) else min(fired, before.magazine.capacity)
    state, weapon = character.state, before.weapon.id
    short = {weapon: math.ceil(used - item.quantity)} if used > item.quantity else {}
    card = state.declaration.but(ammunition={**state.declaration.ammunition, weapon: item.id})
    character = character.with_state(shots_fired={**state.shots_fired, **short}, declaration=card)
    return use_up(character, item, used)


def unloaded(character: Character, attack: Attack) -> Character:
    """Empty the weapon for another kind of ammunition. Loose rounds go back in the pack, as does a full magazine."""
    item, left, capacity = supply(attack), attack.shots_left or 0, attack.magazine.capacity
    if item and is_loaded_ahead(attack):
        kept = int(left == capacity) if _is_a_magazine(item) else left
        character = use_up(character, item, -kept)
    return character.with_state(shots_fired={**character.state.shots_fired, attack.weapon.id: capacity})


def after_shooting(character: Character, attack: Attack, shots: int) -> Character:
    state, weapon = character.state, attack.weapon.id
    character = character.with_state(
        shots_fired={**state.shots_fired, weapon: state.shots_fired.get(weapon, 0) + shots}
    )
    item = None if is_loaded_ahead(attack) else supply(attack)
    return use_up(character, item, shots) if item else character


def load_text(attack: Attack) -> str:
    """`loaded, 19 carried` or `5 of 8 loaded`. Empty for a weapon that needs no loading."""
    left, magazine = attack.shots_left, attack.magazine
    if left is None:
        return ""
    if magazine.thrown:
        count = attack.owner.quantity if isinstance(attack.owner, Item) else 1
        if attack.is_grenade or (left and count > 1):
            return f"{number_text(count)} carried"
        return "" if left else "thrown"
    loaded = "empty" if not left else "loaded" if magazine.capacity == 1 else f"{left} of {magazine.capacity} loaded"
    item = supply(attack)
    if item and _is_a_magazine(item):
        return f"{loaded}, {counted(int(item.quantity), 'magazine')}"
    return f"{loaded}, {number_text(item.quantity)} carried" if item else loaded
