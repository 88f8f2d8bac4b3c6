"""The state of a weapon: ready, dropped or broken, and the Fast-Draw that goes with it."""

from collections import Counter

from gurps_desk.core.formula import Value
from gurps_desk.core.text import normalize
from gurps_desk.model.character import Character
from gurps_desk.model.rows import Item, Skill
from gurps_desk.model.tree import find, replaced
from gurps_desk.play.state.used_up import use_up
from gurps_desk.rules.derived.attacks import Attack, WeaponState
from gurps_desk.rules.derived.hands import hands_are_known, in_hand, is_sheathed, needs_both_hands, usable_attacks
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.evaluation.scope import Situation
from gurps_desk.rules.evaluation.sheet_cache import remembered
from gurps_desk.rules.row_titles import skill_title

_UNARMED = Situation({"weapon.natural": True})
_AMMUNITION = ("arrow", "bolt", "stone", "ammo")
_LOADED_WITH = {"bow": ("arrow",), "crossbow": ("arrow", "bolt"), "sling": ("stone",)}
_DRAWN_AS = {"rapier": "sword", "saber": "sword", "fencing": "sword", "rifle": "long arm", "shotgun": "long arm"}


def held_missile_spell(sheet: Sheet) -> Attack | None:
    """A missile spell that has been cast and not yet thrown."""
    held = sheet.state.charged
    return next((each for each in sheet.attacks if each.owner.id in held and each.is_missile_spell), None)


def without_spell_held(character: Character, spell_id: str) -> Character:
    """The character with that missile, jet or other spell no longer ready to attack with."""
    others = {spell: energy for spell, energy in character.state.charged.items() if spell != spell_id}
    return character.with_state(charged=others)


def is_fast_draw_for(skill: Skill, attack: Attack) -> bool:
    """Whether `skill` is a Fast-Draw whose specialty names this weapon or its skill."""
    specialty = normalize(skill.specialty)
    if normalize(skill.name) != "fast-draw" or not isinstance(attack.owner, Item) or specialty in ("", *_AMMUNITION):
        return False
    own = (each.specialty for each in attack.weapon.defaults if not each.modifier)
    names = [normalize(name) for name in (attack.owner.name, attack.skill_name, *own) if isinstance(name, str)]
    return any(specialty in name or specialty == _DRAWN_AS.get(name) for name in names)


def is_fast_reload_for(skill: Skill, attack: Attack) -> bool:
    """Whether `skill` is a Fast-Draw for this weapon's ammunition."""
    ammunition = _LOADED_WITH.get(normalize(attack.skill_name), ("ammo",))
    return normalize(skill.name) == "fast-draw" and normalize(skill.specialty) in ammunition


def weapon_situation(attack: Attack | None, reloading: bool = False) -> Situation:
    return weapon_situation_with(attack, attack.in_play, reloading) if attack else _UNARMED


@remembered
def weapon_situation_with(attack: Attack, in_play: WeaponState, reloading: bool) -> Situation:
    serves = is_fast_reload_for if reloading else is_fast_draw_for
    rows = (row for row in attack.sheet.skills.rows if row.is_trained)
    fast_draw = next((skill_title(row) for row in rows if serves(row, attack)), "")
    facts = {"weapon.name": normalize(attack.owner.name), "weapon.fast_draw": fast_draw}
    return attack.situation_with(in_play).given(facts)


def unready_reason(attack: Attack) -> str:
    """Why the weapon must be readied before use. Empty if it is ready."""
    if attack.shots_left == 0:
        return f"{attack.name} {'has been thrown' if attack.magazine.thrown else 'is empty'}: Ready it first"
    return f"{attack.name} is not ready" if attack.owner.id in attack.sheet.state.unready else ""


def can_wield(attack: Attack) -> bool:
    """Whether the rules would allow an attack with the weapon next turn, if it were ready and a foe in reach."""
    ranged = attack.weapon.ranged
    yards = 1 if ranged else max(attack.reach[0], min(1, attack.reach[1]))
    facts: dict[str, Value] = {"attack.ranged": ranged, "distance": yards, "weapon.parries": 0}
    return not attack.sheet.refusal("attack.allowed", weapon_situation(attack).given(facts))


def weapon_phrase(attack: Attack) -> str:
    """`the Spear`, or just `Bite`."""
    return f"the {attack.name}" if isinstance(attack.owner, Item) else attack.title_in_use


def readied(character: Character, attack: Attack) -> Character:
    """The character with the weapon ready and loaded. A thrown weapon is back in hand for all of its attacks."""
    state = character.state
    thrown = (each for each in attack.sheet.attacks if each.owner is attack.owner and each.magazine.thrown)
    loaded = {each.weapon.id for each in (attack, *thrown)}
    return character.with_state(
        shots_fired={weapon: shots for weapon, shots in state.shots_fired.items() if weapon not in loaded},
        unready=tuple(owner for owner in state.unready if owner != attack.owner.id),
        dropped=tuple(owner for owner in state.dropped if owner != attack.owner.id),
    )


def unreadied(character: Character, attack: Attack) -> Character:
    return character.with_state(unready=tuple(dict.fromkeys((*character.state.unready, attack.owner.id))))


def dropped(character: Character, attack: Attack) -> Character:
    gone = tuple(dict.fromkeys((*character.state.dropped, attack.owner.id)))
    return unreadied(character, attack).with_state(dropped=gone)


def broken(character: Character, attack: Attack) -> Character:
    """The character after the weapon breaks: it is unequipped, or one of several is used up. The hand is empty."""
    if not isinstance(item := find(character.build.carried, attack.owner.id), Item):
        return character
    held = in_hand(attack.sheet)
    if item.quantity > 1:
        return use_up(dropped(character, attack), item)
    item = item.but(equipped=False, notes=f"Broken. {item.notes}".strip())
    if held and held.owner.id == item.id:
        bare = next((each.weapon.id for each in usable_attacks(attack.sheet) if not isinstance(each.owner, Item)), "")
        character = character.with_state(declaration=character.state.declaration.but(weapon=bare), wielding="")
    return character.with_build(carried=replaced(character.build.carried, item))


def only_needs_drawing(attack: Attack) -> bool:
    """Whether a Ready only brings a fired weapon to hand: it was dropped, or has shots left and is not ready."""
    sheet = attack.sheet
    if attack.magazine.thrown or attack.weapon.id not in sheet.state.shots_fired:
        return False
    if not attack.shots_left:
        return attack.owner.id in sheet.state.dropped
    return attack.owner.id in sheet.state.unready or (hands_are_known(sheet) and is_sheathed(attack))


def turns_to_reload(attack: Attack) -> int:
    """The book turns that a Ready spends on reloading. 0 if it needs no loading, or must be drawn first."""
    if only_needs_drawing(attack):
        return 0
    magazine = attack.magazine
    fired = 0 if magazine.thrown else attack.sheet.state.shots_fired.get(attack.weapon.id, 0)
    return magazine.reload_turns * (fired if magazine.one_at_a_time else min(1, fired))


def readying_situation(attack: Attack, why: str) -> Situation:
    return weapon_situation(attack, reloading=why == "reload").given({"readying": why})


def can_fast_draw(attack: Attack) -> bool:
    return _can_fast_draw(attack, attack.in_play)


@remembered
def _can_fast_draw(attack: Attack, in_play: WeaponState) -> bool:
    return attack.sheet.any_due("readying", weapon_situation_with(attack, in_play, False).given({"readying": "draw"}))


def table_situation(sheet: Sheet, weapon_id: str) -> tuple[str, Situation]:
    """The weapon that a roll on a table is about, by default the one last attacked with, and its variables."""
    attack = sheet.attack(weapon_id or next(reversed(sheet.state.stance.struck_with), ""))
    if attack is None:
        return "", weapon_situation(None)
    facts: dict[str, Value] = {
        "table.weapon_damage": attack.damage,
        "damage.type": attack.damage_type,
        "table.defending": bool(weapon_id),
    }
    return attack.weapon.id, weapon_situation(attack).given(facts)


def held_weapon(sheet: Sheet) -> Attack | None:
    """The carried weapon that is in hand and has not been dropped."""
    held = in_hand(sheet)
    armed = held and isinstance(held.owner, Item) and not held.is_shield and held.owner.id not in sheet.state.dropped
    return held if armed else None


def repeated_attacks(sheet: Sheet, keys: tuple[str, ...]) -> int:
    """How many of these attacks, by weapon or technique, must use a weapon or limb that an earlier one used."""
    if len(keys) < 2:
        return 0
    uses = Counter(_limb(sheet, key) for key in keys)
    return sum(max(0, count - available) for (_, available), count in uses.items())


def _limb(sheet: Sheet, key: str) -> tuple[str, int]:
    """What an attack is made with, and how many of those the character can use."""
    if (attack := sheet.attack(key)) is None:
        return key, 1
    if isinstance(attack.owner, Item):
        hands = sheet.work("hands.count").whole
        # The sheet of a many-armed creature lists the kinds of weapon that it uses, and not one for each hand.
        held = hands if hands > 2 else int(attack.owner.quantity)
        return attack.owner.id, max(1, min(held, hands // (1 + needs_both_hands(attack))))
    return attack.body_part or key, max(1, sheet.work("weapon.limbs", weapon_situation(attack)).whole)
