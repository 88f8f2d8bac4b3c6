"""Which fields the attack card shows, and what its lists offer, by key."""

from collections import Counter
from collections.abc import Sequence

from gurps_desk.core.numbers import number_text, signed
from gurps_desk.model.declaration import RANDOM_LOCATION
from gurps_desk.play.commands.weapon_choice import weapons_to_ready
from gurps_desk.play.state import turn_order
from gurps_desk.play.state.ammunition import load_text, supplies
from gurps_desk.play.state.attacks.strike import Strike
from gurps_desk.play.state.attacks.techniques import TECHNIQUES
from gurps_desk.rules.derived.attacks import Attack
from gurps_desk.rules.derived.hands import usable_attacks
from gurps_desk.rules.row_titles import with_level


def fields_in_use(strike: Strike) -> list[str]:
    """The names of the `Declaration` fields that matter to this turn, in the card's order."""
    action, technique = strike.maneuver.action if strike.maneuver else "none", strike.declaration.technique
    blow = strike.attacks and not strike.contested
    mapped, approaches = strike.movement.uses_the_map, strike.movement.approaches
    known = strike.movement.known_distance is not None
    closing = approaches and strike.foe and not strike.movement.figure
    sighting = action == "aim" and strike.ranged and strike.foe
    matters = {
        "maneuver": True,
        "weapon": action in ("attack", "feint", "aim", "ready") or (approaches and strike.foe),
        "target": (action in ("attack", "feint", "aim") or approaches) and not strike.foe_unknown,
        "posture": action == "posture",
        "ammunition": strike.may_change_ammunition and len(ammunition_choices(strike)) > 1,
        "location": blow and strike.body_aimed_at and technique in ("strike", "grapple") and not strike.engulfs,
        "size": blow and not strike.foe and not mapped,
        "distance": (blow or closing or sighting or (action == "feint" and known)) and not mapped,
        "closes": closing and (known or not blow),
        "facing": blow and strike.foe and not mapped,
        "shots": blow and strike.shots and strike.most_shots > 1,
        "speed": blow and (strike.ranged or technique == "slam"),
        "modifier": strike.attacks or action == "feint",
    }
    return [name for name, used in matters.items() if used]


def weapon_choices(strike: Strike) -> dict[str, str]:
    if strike.is_readying and strike.declaration.technique == "strike":
        return _weapon_texts(weapons_to_ready(strike))
    techniques = {key: each.name for key, each in TECHNIQUES.items() if key == strike.key or strike.offers(key)}
    return _weapon_texts(usable_attacks(strike.attacker)) | techniques


def ammunition_choices(strike: Strike) -> dict[str, str]:
    carried = supplies(strike.attack) if strike.attack else []
    return {each.id: f"{each.name} ×{number_text(each.quantity)}" for each in carried}


def target_choices(strike: Strike) -> dict[str, str]:
    """Foes who are standing come first."""
    foes = turn_order.opponents(strike.campaign, strike.character)
    names = {each.character: sheet.character.name for each, sheet in turn_order.fighters_in_order(strike.campaign)}
    targets = {who: names[who] for who in foes}
    for each, sheet in turn_order.fighters_in_order(strike.campaign):
        if each.character not in targets and each.character != strike.character:
            note = "down" if sheet.out else "hidden" if each.hidden else "ally"
            targets[each.character] = f"{sheet.character.name} ({note})"
    if strike.foe:
        targets.setdefault(strike.foe.character.id, strike.foe.character.name)
    return targets | {"": "Nobody, or an object"}


def location_choices(strike: Strike) -> dict[str, str]:
    if strike.must_roll_location:
        return {RANDOM_LOCATION: "Random"}
    body = strike.body_aimed_at
    places = sorted(body.hit_locations, key=lambda place: -place.location.to_hit) if body else []
    aimed = [(p.name, f"{p.name} {signed(p.location.to_hit)}" if p.location.to_hit else p.name) for p in places]
    # Random comes just after the torso, so that typing R finds it before Right Arm.
    return dict([*aimed[:1], (RANDOM_LOCATION, "Random"), *aimed[1:]])


def _weapon_texts(attacks: Sequence[Attack]) -> dict[str, str]:
    """A label for each attack, by weapon id. Attacks with the same title also show their damage."""
    titles = Counter(each.title for each in attacks)
    return {each.weapon.id: _weapon_text(each, with_damage=titles[each.title] > 1) for each in attacks}


def _weapon_text(attack: Attack, *, with_damage: bool) -> str:
    title = attack.title_in_use
    title = with_level(title, attack.level.whole) if attack.needs_roll else title
    parts = title, attack.damage_text if with_damage else "", load_text(attack)
    return " · ".join(filter(None, parts))
