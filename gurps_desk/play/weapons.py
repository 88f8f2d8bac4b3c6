"""What a character has in hand, and the state it is in."""

from functools import lru_cache

from gurps_desk.core.memo import by_identity
from gurps_desk.core.text import folded
from gurps_desk.model.character import Character
from gurps_desk.model.rows import Item, Skill
from gurps_desk.rules.attacks import Attack
from gurps_desk.rules.scope import CALM, Situation
from gurps_desk.rules.sheet import Sheet
from gurps_desk.rules.skills import title

_AMMUNITION = ("arrow", "bolt", "stone", "ammo")
_LOADED_WITH = {"bow": ("arrow",), "crossbow": ("arrow", "bolt"), "sling": ("stone",)}
_DRAWN_AS = {"rapier": "sword", "saber": "sword", "fencing": "sword", "rifle": "long arm", "shotgun": "long arm"}


def usable(sheet: Sheet) -> list[Attack]:
    return [attack for attack in sheet.attacks if not attack.weapon.hidden]


@by_identity(1024)
def in_hand(sheet: Sheet) -> Attack | None:
    """The weapon last declared or, before any was, the likeliest."""

    def merit(attack: Attack) -> tuple[object, ...]:
        armed = isinstance(attack.owner, Item) and attack.block is None
        hand_free = not (sheet.shield.value and attack.situation.facts["weapon.two_handed"])
        harm = attack.damage.lowest + attack.damage.highest
        # Between a fist and a bite that are otherwise alike, people use the one they can parry with.
        return bool(attack.damage_type), armed, hand_free, attack.level.value, harm, attack.parry is not None

    last = sheet.attack(sheet.state.declaration.weapon)
    if last and not takes_the_hand(last):
        return sheet.attack(sheet.state.wielding) or last
    return last or max(usable(sheet), key=merit, default=None)


def fills_both_hands(sheet: Sheet) -> Attack | None:
    """The weapon last declared, if it leaves no hand for a shield. Half again its ST wields a † in one (B270)."""
    held = in_hand(sheet)
    declared = held and held.weapon.id in (sheet.state.declaration.weapon, sheet.state.wielding)
    if not (held and declared and held.situation.facts["weapon.two_handed"]):
        return None
    strong = "†" in held.weapon.strength and sheet.score("st") * 2 >= held.minimum_st * 3
    return None if strong and not held.weapon.ranged else held


def conjured(sheet: Sheet) -> Attack | None:
    """A missile spell that has been cast and not yet thrown."""
    held = sheet.state.charged
    return next((each for each in sheet.attacks if each.owner.id in held and each.is_missile_spell), None)


def takes_the_hand(attack: Attack) -> bool:
    """A kick, a bite or a shield bash leaves the weapon hand as it was."""
    return attack.block is None if isinstance(attack.owner, Item) else "punch" in folded(attack.title)


def is_stowed(attack: Attack, held: Attack) -> bool:
    """Whether it is a weapon that is only carried, while `held` is in hand."""
    off_hand = attack.sheet.attack(attack.sheet.state.declaration.off_hand)
    in_a_hand = attack.owner is held.owner or (off_hand and attack.owner is off_hand.owner)
    return isinstance(attack.owner, Item) and takes_the_hand(attack) and not in_a_hand


def draws(skill: Skill, attack: Attack) -> bool:
    """Whether `skill` is a Fast-Draw whose specialty names this weapon or its skill."""
    specialty = folded(skill.specialty)
    if folded(skill.name) != "fast-draw" or not isinstance(attack.owner, Item) or specialty in ("", *_AMMUNITION):
        return False
    own = (each.specialty for each in attack.weapon.defaults if not each.modifier)
    names = [folded(name) for name in (attack.owner.name, attack.skill_name, *own) if isinstance(name, str)]
    return any(specialty in name or specialty == _DRAWN_AS.get(name) for name in names)


def loads(skill: Skill, attack: Attack) -> bool:
    """Whether `skill` is a Fast-Draw for this weapon's ammunition."""
    ammunition = _LOADED_WITH.get(folded(attack.skill_name), ("ammo",))
    return folded(skill.name) == "fast-draw" and folded(skill.specialty) in ammunition


@lru_cache(maxsize=1024)
def weapon_situation(attack: Attack | None, reloading: bool = False) -> Situation:
    if attack is None:
        return CALM.given({"weapon.natural": True})
    rows = [row for row in attack.sheet.skills.rows if row.points > 0 or row.fixed_level is not None]
    fast_draw = next((title(row) for row in rows if (loads if reloading else draws)(row, attack)), "")
    return attack.situation.given({"weapon.name": folded(attack.owner.name), "weapon.fast_draw": fast_draw})


def unreadiness(attack: Attack) -> str:
    """Why it cannot be used just now; empty if it can."""
    if attack.shots_left == 0:
        return f"{attack.name} {'has been thrown' if attack.magazine.thrown else 'is empty'}: Ready it first"
    return f"{attack.name} is not ready" if attack.owner.id in attack.sheet.state.unready else ""


def named(attack: Attack) -> str:
    """`the Spear`, or just `Bite`."""
    return f"the {attack.name}" if isinstance(attack.owner, Item) else attack.title


def readied(character: Character, attack: Attack) -> Character:
    """Whichever way a thrown weapon is readied, it is back in hand for all of them."""
    state = character.state
    thrown = (each for each in attack.sheet.attacks if each.owner is attack.owner and each.magazine.thrown)
    loaded = {each.weapon.id for each in (attack, *thrown)}
    return character.with_state(
        shots_fired={weapon: shots for weapon, shots in state.shots_fired.items() if weapon not in loaded},
        unready=tuple(owner for owner in state.unready if owner != attack.owner.id),
    )


def unreadied(character: Character, attack: Attack) -> Character:
    return character.with_state(unready=tuple(dict.fromkeys((*character.state.unready, attack.owner.id))))
