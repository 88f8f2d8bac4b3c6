"""What a character has in hand, and the state it is in."""

from gurps_desk.core.text import folded
from gurps_desk.model.character import Character
from gurps_desk.model.rows import Item, Skill
from gurps_desk.rules.attacks import Attack
from gurps_desk.rules.scope import CALM, Situation
from gurps_desk.rules.sheet import Sheet
from gurps_desk.rules.skills import title

_DRAWN_AS = {"bow": "arrow", "crossbow": "arrow", "sling": "stone", "guns": "ammo", "rapier": "sword", "saber": "sword"}


def usable(sheet: Sheet) -> list[Attack]:
    return [attack for attack in sheet.attacks if not attack.weapon.hidden]


def in_hand(sheet: Sheet) -> Attack | None:
    """The weapon last declared or, before any was, the likeliest."""

    def merit(attack: Attack) -> tuple[object, ...]:
        armed = isinstance(attack.owner, Item) and attack.block is None
        hand_free = not (sheet.shield.value and attack.situation.facts["weapon.two_handed"])
        harm = attack.damage.lowest + attack.damage.highest
        # Between a fist and a bite that are otherwise alike, people use the one they can parry with.
        return bool(attack.damage_type), armed, hand_free, attack.level.value, harm, attack.parry is not None

    return sheet.attack(sheet.state.declaration.weapon) or max(usable(sheet), key=merit, default=None)


def draws(skill: Skill, attack: Attack) -> bool:
    """Whether `skill` is a Fast-Draw whose specialty names this weapon, its skill or its ammunition."""
    if folded(skill.name) != "fast-draw" or not isinstance(attack.owner, Item) or not skill.specialty:
        return False
    used_with = folded(attack.skill_name)
    return folded(skill.specialty) in f"{folded(attack.owner.name)}|{used_with}|{_DRAWN_AS.get(used_with, '')}"


def weapon_situation(attack: Attack | None) -> Situation:
    if attack is None:
        return CALM.given({"weapon.natural": True})
    rows = [row for row in attack.sheet.skills.rows if row.points > 0 or row.fixed_level is not None]
    fast_draw = next((title(row) for row in rows if draws(row, attack)), "")
    return attack.situation.given({"weapon.name": folded(attack.owner.name), "weapon.fast_draw": fast_draw})


def unreadiness(attack: Attack) -> str:
    """Why it cannot be used just now; empty if it can."""
    if attack.shots_left == 0:
        return f"{attack.name} {'has been thrown' if attack.magazine.thrown else 'is empty'}: Ready it first"
    return f"{attack.name} is not ready" if attack.owner.id in attack.sheet.state.unready else ""


def readied(character: Character, attack: Attack) -> Character:
    state = character.state
    return character.with_state(
        shots_fired={weapon: shots for weapon, shots in state.shots_fired.items() if weapon != attack.weapon.id},
        unready=tuple(owner for owner in state.unready if owner != attack.owner.id),
    )


def unreadied(character: Character, attack: Attack) -> Character:
    return character.with_state(unready=tuple(dict.fromkeys((*character.state.unready, attack.owner.id))))
