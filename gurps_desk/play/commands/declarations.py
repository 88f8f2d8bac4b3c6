"""What the attack card starts with, and how it follows a change of target or weapon."""

from collections.abc import Iterator
from itertools import chain

from gurps_desk.core.memo import cache_by_identity
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.declaration import Declaration
from gurps_desk.play.base.lookups import combatant_in, sheet_in
from gurps_desk.play.state import turn_order
from gurps_desk.play.state.ammunition import is_out_of_ammunition
from gurps_desk.play.state.attacks.limited_uses import recharge_refusal
from gurps_desk.play.state.attacks.strike import Strike, maneuver_facts, strike_of
from gurps_desk.play.state.attacks.techniques import TECHNIQUES
from gurps_desk.play.state.conditions import GRAPPLED, holders_of
from gurps_desk.play.state.targets import likeliest_target, nearest_visible_first
from gurps_desk.play.state.weapon_state import can_fast_draw, can_wield, held_missile_spell, unready_reason
from gurps_desk.rules.derived.attacks import Attack
from gurps_desk.rules.derived.hands import in_hand, likeliest_among, usable_attacks
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.evaluation.scope import Situation

_FOES_TRIED = 3


def default_declaration(campaign: Campaign, character_id: str) -> Declaration:
    """What the attack card starts with: this round's declaration, else the last, corrected where it is stale."""
    if further := further_attack(campaign, character_id):
        return further
    sheet, combatant = sheet_in(campaign, character_id), combatant_in(campaign, character_id)
    declared = combatant.declared if combatant else None
    card, weapon = declared or sheet.state.declaration, in_hand(sheet)
    last = sheet.attack(card.weapon)
    if not declared and (spell := held_missile_spell(sheet) or _running_jet(sheet)):
        card = card.but(weapon=spell.weapon.id, technique="strike")
    elif last is None or (last.in_play.uncast and not declared):
        card = card.but(weapon=weapon.weapon.id if weapon else "", technique=card.technique if weapon else "shove")
    foes = turn_order.opponents(campaign, character_id)
    if card.target not in foes and not (declared and campaign.find(card.target)):
        card = with_target(sheet, card, likeliest_target(campaign, character_id, foes)).but(location="", facing="front")
    if card.technique == "grapple" and not declared and Strike(campaign, character_id, card).offers("constrict"):
        card = card.but(technique="constrict")
    if card.technique != "strike" and weapon and not declared and Strike(campaign, character_id, card).refusal():
        card = card.but(technique="strike")
    if not declared and (escape := _only_escape(campaign, sheet, card)):
        return escape
    strike, maneuvers = Strike(campaign, character_id, card), list(sheet.rules.maneuvers.values())
    if not declared and (other := _in_place_of_useless_weapon(strike)):
        strike = Strike(campaign, character_id, card := other)
    if _must_ready(strike) and not (declared and not strike.attacks):
        preferred = [each for each in maneuvers if each.action == "ready"]
    else:
        preferred = [each for each in maneuvers if each.id == card.maneuver]
    # An occasional maneuver, such as breaking a binding, is there to end whatever forbids the usual one.
    ways_out = (each for each in maneuvers if each.occasional)
    allowed = next((each for each in (*preferred, *ways_out, *maneuvers) if not strike.maneuver_refusal(each)), None)
    card = card.but(maneuver=allowed.id) if allowed else card
    if card.route and Strike(campaign, character_id, card).movement.refusal:
        # Declared from a hex that the character has since left.
        card = card.but(route=None)
    return (
        card
        if declared
        else _with_allowed_action(campaign, character_id, _within_reach(campaign, character_id, card, foes))
    )


def _with_allowed_action(campaign: Campaign, character_id: str, card: Declaration) -> Declaration:
    """Replace a refused attack, such as one below skill 3, with a plain attack, an escape, an Aim or a Wait."""
    strike = strike_of(campaign, character_id, card)
    if not (strike.foe and strike.attacks and strike.refusal()):
        return card
    tries = (card.but(location="", options={}), *_without_attacking(strike.attacker, card, may_aim=strike.ranged))
    return next((each for each in tries if not Strike(campaign, character_id, each).refusal()), card)


def _without_attacking(sheet: Sheet, card: Declaration, *, may_aim: bool = False) -> Iterator[Declaration]:
    """The card with each maneuver that just passes the turn. Occasional ones, such as breaking a binding, are first."""
    actions = ("aim", "wait", "none") if may_aim else ("wait", "none")
    maneuvers = [each for each in sheet.rules.maneuvers.values() if each.action in actions]
    maneuvers.sort(key=lambda each: (not each.occasional, actions.index(each.action)))
    return (card.but(maneuver=each.id) for each in maneuvers)


def _in_place_of_useless_weapon(strike: Strike) -> Declaration | None:
    """The card with another weapon, if its own is unusable (a bow with a crippled arm or no arrows). Otherwise None."""

    def serves(attack: Attack) -> bool:
        return can_wield(attack) and not (recharge_refusal(strike.campaign, attack) or is_out_of_ammunition(attack))

    if not strike.attack or serves(strike.attack):
        return None
    other = likeliest_among(strike.attacker, list(filter(serves, usable_attacks(strike.attacker))))
    return with_weapon(strike, other.weapon.id).but(location="", options={}, shots=1) if other else None


def _must_ready(strike: Strike) -> bool:
    attack = strike.attack
    return bool(attack and (unready_reason(attack) or (strike.must_draw and not can_fast_draw(attack))))


def _within_reach(campaign: Campaign, character_id: str, card: Declaration, foes: list[str]) -> Declaration:
    """The card, changed if distance or position rules out its attack, so that Enter always has something to do."""
    strike = Strike(campaign, character_id, card)
    if not (strike.foe and strike.movement.uses_the_map):
        return closing_in(campaign, character_id, card) if strike.foe and strike.too_far else card
    if not (strike.is_hindered and (strike.too_far or strike.refusal())):
        return card
    easiest = nearest_visible_first(campaign, character_id, [card.target, *foes])[:_FOES_TRIED]
    cards = [with_target(strike.attacker, card, foe) for foe in easiest]
    tries = chain(
        cards,
        (closing_in(campaign, character_id, each) for each in cards[:1]),
        # The fallback when there is nobody to strike and nowhere to go, as behind a rank of allies.
        _without_attacking(strike.attacker, cards[0]),
    )
    return next((each for each in tries if not Strike(campaign, character_id, each).refusal()), cards[0])


def closing_in(campaign: Campaign, character_id: str, card: Declaration) -> Declaration:
    """If the target is out of reach, the card changed to Move and Attack if that reaches it, or else to Move."""
    strike = strike_of(campaign, character_id, card)
    if not (strike.foe and strike.attacks and strike.too_far) or strike.ordinal > 1:
        return card
    maneuvers = sorted(strike.attacker.rules.maneuvers.values(), key=lambda each: each.action != "attack")
    for maneuver in maneuvers:
        if not strike.attacker.flag("movement.closes", Situation(maneuver_facts(maneuver))):
            continue
        other = strike_of(campaign, character_id, card.but(maneuver=maneuver.id))
        if (other.movement.route or other.movement.closes) and not other.refusal():
            return other.declaration
    return card


def card_for_target(campaign: Campaign, character_id: str, card: Declaration, target: str) -> Declaration:
    """The card for a newly chosen target, with whatever movement it takes to get there.

    A maneuver that was proposed only to reach the previous target is replaced by the character's usual one.
    """
    sheet = sheet_in(campaign, character_id)
    card = with_target(sheet, card, target).but(at_hex=None)
    chosen = Strike(campaign, character_id, card)
    route_serves = card.route and chosen.attacks and not chosen.refusal()
    if not (chosen.foe and chosen.maneuver) or chosen.ordinal > 1 or route_serves:
        return card
    card = card.but(route=None) if chosen.attacks else card
    stopgap = chosen.maneuver.action == "wait" or (chosen.reach and chosen.movement.approaches)
    if stopgap and card.maneuver == default_declaration(campaign, character_id).maneuver:
        usual = Strike(campaign, character_id, card.but(route=None, maneuver=sheet.state.declaration.maneuver))
        card = usual.declaration if usual.maneuver and not usual.maneuver_refusal(usual.maneuver) else card
    return closing_in(campaign, character_id, card)


def with_weapon(strike: Strike, key: str) -> Declaration:
    """The card with another weapon or technique, at the same distance."""
    card, movement = strike.declaration.but(at_hex=None), strike.movement
    if strike.foe and movement.known_distance is None and not movement.uses_the_map:
        card = card.but(assumed_distance=max(1, movement.distance_before))
    return card.but(technique=key) if key in TECHNIQUES else card.but(technique="strike", weapon=key)


def _only_escape(campaign: Campaign, sheet: Sheet, card: Declaration) -> Declaration | None:
    """A card for breaking free, if the character is held and may neither attack nor grapple back. Otherwise None."""
    who = sheet.character.id
    if not (sheet.condition_level(GRAPPLED) and (holders := holders_of(campaign, who))):
        return None
    card = with_target(sheet, card, holders[0]).but(maneuver=Declaration().maneuver)
    escape, counter = (Strike(campaign, who, card.but(technique=each)) for each in ("break_free", "grapple"))
    return (
        escape.declaration
        if counter.refusal() and Strike(campaign, who, card).refusal() and not escape.refusal()
        else None
    )


def _running_jet(sheet: Sheet) -> Attack | None:
    running = sheet.state.charged
    return next((e for e in sheet.attacks if e.is_jet_spell and e.owner.id in running), None) if running else None


@cache_by_identity(2)
def further_attack(campaign: Campaign, character_id: str) -> Declaration | None:
    """The card for the turn's next attack. None if there is none, or no foe or weapon is left for it.

    Cached, since it decides whether the turn is over, what the card shows, and whether that may be taken.
    """
    sheet = sheet_in(campaign, character_id)
    stance, card = sheet.state.stance, sheet.state.declaration
    if sheet.out or stance.attacks_made >= stance.attacks or not sheet.flag("maneuver.may_continue"):
        return None
    foes = turn_order.opponents(campaign, character_id)
    card = card.but(maneuver=stance.maneuver)
    if stance.turn_options and sheet.flag("attack.changes_target", Strike(campaign, character_id, card).situation):
        spared = [each for each in foes if each not in stance.targets]
        card = with_target(sheet, card, likeliest_target(campaign, character_id, spared)) if spared else card
    if card.target and not (campaign.find(card.target) and not sheet_in(campaign, card.target).out):
        if not foes:
            return None
        card = with_target(sheet, card, likeliest_target(campaign, character_id, foes)).but(location="", facing="front")
    same = Strike(campaign, character_id, card)
    if same.movement.uses_the_map and same.too_far:
        nearest = nearest_visible_first(campaign, character_id, [card.target, *foes])[0]
        same = Strike(campaign, character_id, card := with_target(sheet, card, nearest))
    if same.maneuver and same.maneuver_refusal(same.maneuver):
        return None
    lost = same.unready or (same.movement.uses_the_map and same.too_far)
    if not (lost or (same.situation.facts["attack.repeats"] and same.refusal())):
        return card
    weapons = sorted(
        usable_attacks(sheet),
        key=lambda each: (each.weapon.ranged != same.ranged, -each.damage.lowest - each.damage.highest),
    )
    others = [Strike(campaign, character_id, card.but(weapon=each.weapon.id, technique="strike")) for each in weapons]
    other = next((each.declaration for each in others if not (each.refusal() or each.caution)), None)
    # A refused card is shown if the GM can still fix it, as by changing a shot or allowing a blow of reach C.
    all_used = all(each.situation.facts["attack.repeats"] for each in others if not each.ranged)
    shoots = same.ranged and same.attack and (same.attack.shots_left is not None or same.most_shots > 1)
    beyond_others = not shoots and (same.movement.uses_the_map or same.distance > 1 or all_used)
    return other or (None if lost or beyond_others else card)


def with_target(sheet: Sheet, card: Declaration, target: str) -> Declaration:
    """The card with another target. Occasional options, such as cover, applied to the old target and are dropped."""
    offered = sheet.rules.options
    kept = {name: level for name, level in card.options.items() if not (name in offered and offered[name].occasional)}
    return card.but(target=target, options=kept, assumed_distance=None, closes=None) if target != card.target else card
