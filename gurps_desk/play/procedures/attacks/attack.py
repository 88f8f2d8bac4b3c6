"""One attack, from the roll to the wound."""

from dataclasses import replace

from gurps_desk.core.dice import Dice
from gurps_desk.core.formula import Value
from gurps_desk.core.text import counted
from gurps_desk.core.working import Worked
from gurps_desk.model.declaration import Declaration
from gurps_desk.model.rows import Item
from gurps_desk.play.base.blow import Blow, location_facts
from gurps_desk.play.base.damage_dice import DamageDice
from gurps_desk.play.base.draft import Draft
from gurps_desk.play.base.prompt import Prompt, Steps, ask_all
from gurps_desk.play.base.success import Result
from gurps_desk.play.procedures.attacks import auras, close_combat, payloads
from gurps_desk.play.procedures.attacks.active_defense import (
    Declared,
    declare,
    defend,
    passive_defense_only,
    roll_declared,
)
from gurps_desk.play.procedures.attacks.area_attack import resolve_area_attack
from gurps_desk.play.procedures.attacks.cover import past_cover
from gurps_desk.play.procedures.attacks.critical_hits import roll_critical_hit
from gurps_desk.play.procedures.attacks.unknown_foe import roll_basic_damage
from gurps_desk.play.procedures.attacks.wrong_target import MISSED, roll_for_wrong_targets
from gurps_desk.play.procedures.injury import apply_blow, roll_locations
from gurps_desk.play.procedures.readying import fast_draw
from gurps_desk.play.procedures.rule_checks import checks
from gurps_desk.play.procedures.rule_checks.rule_actions import CheckContext
from gurps_desk.play.procedures.success_rolls import note_use, success_roll
from gurps_desk.play.procedures.trait_questions import ask_about_attacker
from gurps_desk.play.state.ammunition import after_shooting
from gurps_desk.play.state.attacks.defense_choices import Defender
from gurps_desk.play.state.attacks.payload_exposure import Exposure
from gurps_desk.play.state.attacks.strike import Strike
from gurps_desk.play.state.conditions import is_dead
from gurps_desk.play.state.hit_location import find_location, location_hit, location_of_near_miss
from gurps_desk.play.state.roll_prompts import dice_prompt, fixed_prompt
from gurps_desk.play.state.used_up import use_up
from gurps_desk.play.state.weapon_state import dropped, readied, unreadied, without_spell_held
from gurps_desk.rules.derived.attacks import Attack
from gurps_desk.rules.derived.hands import in_hand, takes_the_hand
from gurps_desk.rules.derived.hit_locations import HitLocation
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.evaluation.scope import Situation

_MOST_HITS = 100


def attack(draft: Draft, who: str, declaration: Declaration) -> Steps[None]:
    """Play one attack. The stance's `attacks_made` must already include it."""
    strike = Strike(draft.campaign, who, declaration, draft.state(who).stance.attacks_made)
    if strike.contested:
        yield from close_combat.play_grappling_contest(draft, strike)
        return
    yield from ask_about_attacker(draft, strike)
    if (facts := (yield from play_checks_before_attack(draft, strike := strike.now(draft.campaign)))) is None:
        return
    declared, strike = None, strike.now(draft.campaign)
    spreads = bool(strike.attack and strike.attack.special.affects_area)
    if strike.attack:
        payloads.remind(draft, strike.attack)
    if strike.foe and not spreads and strike.foe.flag("defense.declared_first", strike.situation):
        declared = yield from declare(
            draft, Defender(strike.foe, strike.situation.given(facts), strike.attacker), strike
        )
    if (result := (yield from _roll_to_hit(draft, strike, facts))) is None:
        return
    rolled_against = strike.basis.skill if strike.needs_roll else None
    strike, facts = strike.now(draft.campaign), facts | attack_facts(result)
    # Noted only now, since any earlier change to the attacker would have forced the strike to be recomputed.
    note_use(draft, who, rolled_against)
    _use_up_weapon(draft, strike)
    if strike.attack:
        yield from payloads.pay_for(draft, strike.attack, strike.situation)
    if draft.campaign.player_file:
        situation = strike.situation.given(facts)
        hits = 1 if spreads else hits_scored(strike, situation) if result.success else 0
        yield from roll_basic_damage(draft, strike, situation, hits)
    elif strike.attack and spreads:
        yield from resolve_area_attack(draft, strike, strike.attack, facts, result)
    else:
        landed = strike.foe and lands(strike, result, strike.situation.given(facts))
        stopped_by = (yield from _resolve_hit(draft, strike, facts, result, declared)) if landed else MISSED
        yield from roll_for_wrong_targets(draft, strike, _resolve_hit, stopped_by)
    if result.critical and not result.success:
        unarmed = strike.situation.facts.get("weapon.natural")
        table = "unarmed_critical_miss" if unarmed else "critical_miss"
        yield from checks.roll_on_table(draft, who, table, cause=CheckContext(who, strike.situation.given(facts)))
    yield from checks.play_checks(
        draft, "after_attack", CheckContext(who, strike.situation.given(facts), declaration.weapon)
    )
    weapon = draft.sheet(who).attack(declaration.weapon) if strike.attack else None
    # A grenade that a critical miss has broken is already used up.
    if weapon and strike.attack and weapon.is_grenade and weapon.owner == strike.attack.owner:
        _use_up_grenade(draft, who, weapon)
    elif weapon and strike.attacker.flag("attack.unreadies", strike.situation):
        draft.change(who, lambda character: unreadied(character, weapon))
        draft.say(who, f": {weapon.name} is unready")
        yield from fast_draw(draft, who, weapon, "recover")


def _roll_to_hit(draft: Draft, strike: Strike, facts: dict[str, Value]) -> Steps[Result | None]:
    who = strike.character
    if not strike.needs_roll:
        draft.say(who, f": {strike.title}{f' at {strike.foe.character.name}' if strike.foe else ''}, with no roll")
        return Result(True, 0)

    def prompt() -> Prompt | None:
        now = strike.now(draft.campaign)
        if now.attacker.out or (strike.attack and not now.attack) or (strike.foe and not now.foe):
            return None
        title = now.title + (f" at {now.foe.character.name}" if now.foe else "")
        hint = f"Not fully applied: {now.attack.reminder}" if now.attack and now.attack.reminder else ""
        return fixed_prompt(f"attack:{who}", title, who, now.skill(facts), hint)

    return (yield from success_roll(draft, prompt))


def play_checks_before_attack(draft: Draft, strike: Strike) -> Steps[dict[str, Value] | None]:
    """Play both sides' checks. Returns which were passed and failed, or None if the attack is lost."""
    who = strike.character
    facts = yield from checks.play_checks(
        draft, "before_attack", CheckContext(who, strike.situation, strike.declaration.weapon)
    )
    before, strike = strike, strike.now(draft.campaign)
    # A failed check loses the attack, but not for a reason that the GM has already overruled.
    reason = strike.refusal(facts) if checks.any_failed(facts) else ""
    if strike.attacker.out or (reason and reason != before.refusal()):
        draft.say(who, f"cannot attack. {reason or 'Out of the fight'}")
        return None
    return facts | (yield from _targets_checks(draft, strike, strike.foe, facts)) if strike.foe else facts


def attack_facts(result: Result) -> dict[str, Value]:
    return {
        **result.target_as("attack.skill"),
        "attack.margin": result.margin,
        "attack.rolled": result.total,
        "attack.missed": not result.success,
        "attack.critical": result.success and result.critical,
        "attack.fumble": result.critical and not result.success,
    }


def lands(strike: Strike, result: Result, situation: Situation) -> bool:
    """Whether the attack hits. A near miss counts, although it hits another location."""
    return result.success or strike.attacker.flag("attack.near_miss", situation)


def hits_scored(strike: Strike, situation: Situation) -> int:
    return min(_MOST_HITS, strike.attacker.work("attack.hits", situation).whole)


def hits_left(foe: Sheet, situation: Situation, hits: int, outcome: dict[str, Value]) -> int:
    if not outcome.get("success"):
        return hits
    return max(0, hits - foe.work("defense.hits_avoided", situation.given(outcome)).whole)


def hit_situation(strike: Strike, situation: Situation, dice: Dice) -> Situation:
    """The situation of a hit, as the victim's rules see it."""
    return situation.given({"hit.dice": dice.count}).against(strike.attacker)


def _targets_checks(draft: Draft, strike: Strike, foe: Sheet, facts: dict[str, Value]) -> Steps[dict[str, Value]]:
    if foe.out:
        return {}
    # The target's own speed hinders the shooter, not the target's senses.
    situation = Defender(foe, strike.situation.given({**facts, "target_speed": 0}), strike.attacker).situation()
    return (yield from checks.play_checks(draft, "attacked", CheckContext(foe.character.id, situation)))


def _use_up_weapon(draft: Draft, strike: Strike) -> None:
    state, weapon = draft.campaign.character(strike.character).state, strike.attack
    if weapon and weapon.shots_left is not None:
        draft.change(strike.character, lambda character: after_shooting(character, weapon, strike.shots))
        if weapon.magazine.thrown and isinstance(weapon.owner, Item):
            draft.change(strike.character, lambda character: dropped(character, weapon))
    if weapon and weapon.is_missile_spell:
        draft.change(strike.character, lambda character: without_spell_held(character, weapon.owner.id))
    used = weapon.owner.id if weapon else strike.declaration.technique
    draft.set_stance(strike.character, attacked_with=(*state.stance.attacked_with, used))


def _use_up_grenade(draft: Draft, who: str, grenade: Attack) -> None:
    """Use up a grenade. After the last one, the likeliest other weapon must be readied."""
    item = grenade.owner
    assert isinstance(item, Item)
    draft.change(who, lambda character: use_up(character, item))
    if item.quantity > 1:
        return
    draft.change(who, lambda character: readied(character, grenade))
    if (other := in_hand(draft.sheet(who))) and takes_the_hand(other):
        draft.change(who, lambda character: unreadied(character, other))
        draft.set_state(who, declaration=draft.state(who).declaration.but(weapon=other.weapon.id), wielding="")


def _resolve_hit(
    draft: Draft, strike: Strike, facts: dict[str, Value], result: Result, declared: list[Declared] | None
) -> Steps[str]:
    """Play the defense and the effects of a hit. Returns the kind of defense that stopped it, or empty."""
    who, foe = strike.character, draft.sheet(strike.declaration.target)
    situation = strike.situation.given(facts)
    hits = hits_scored(strike, situation)
    places = [location_hit(foe, situation, strike.hit_location)] * hits if strike.hit_location else []
    if not result.success:
        instead = location_of_near_miss(foe, situation, strike.hit_location or find_location(foe, ""))
        places, told = [instead] * hits, f"and hits the {instead.name.lower()} instead"
        draft.say(who, f"misses by {-result.margin}, {told}" if result.margin < 0 else f"misses, {told}")
    if hits > 1 or strike.shots > 1:
        draft.say(who, f"scores {counted(hits, 'hit')}" + f" with {strike.shots} shots" * (strike.shots > 1))
    if not places and foe.flag("defense.passive_roll"):
        # The armor there helps the defense, so the location must be known first.
        places = yield from roll_locations(draft, who, foe, situation, hits)
    facts = {**facts, **(location_facts(places[0], strike.damage_type) if places else {})}
    outcome: dict[str, Value] = {}
    if (result.success and result.critical) or strike.unavoidable:
        draft.say(foe.character.id, "gets no defense" + " against a critical hit" * result.critical)
    elif declared is None:
        outcome = yield from defend(
            draft, Defender(draft.sheet(foe.character.id), situation.given(facts), strike.attacker, hits=hits), strike
        )
    else:
        if not declared and strike.hit_location is None:
            declared = passive_defense_only(Defender(foe, situation.given(facts), strike.attacker))
        outcome = yield from roll_declared(draft, declared, facts)
    scored, hits, situation = hits, hits_left(foe, situation, hits, outcome), situation.given(outcome)
    if not hits:
        return str(outcome.get("defense", ""))
    if hits < scored:
        draft.say(foe.character.id, text := f"avoids {scored - hits} of the {scored} hits", veiled=text)
    if strike.hit_location is None and strike.attacker.flag("cover.takes_hits", situation):
        places = places[:hits] or (yield from roll_locations(draft, who, foe, situation, hits))
        places = yield from past_cover(draft, strike, situation, places)
        hits = len(places)
    if hits:
        yield from _take_effect(draft, strike, situation, places[:hits], hits)
    return ""


def _take_effect(
    draft: Draft, strike: Strike, situation: Situation, places: list[HitLocation], hits: int
) -> Steps[None]:
    """Apply the hits that were not defended. `places` is empty if the locations are still to be rolled."""
    who, foe = strike.character, draft.sheet(strike.declaration.target)
    if strike.seizes:
        yield from close_combat.grapple_or_disarm(draft, strike)
    elif strike.attack and _needs_payloads(strike.attack):
        main = payloads.main_payload(strike.attack, strike.damage(situation), strike.damage_type)
        if main.dice and not places:
            places = yield from roll_locations(draft, who, foe, situation, hits)
        names = [place.name for place in places] or [""] * hits
        exposed = [Exposure(foe.character.id, situation.against(strike.attacker), name) for name in names]
        yield from payloads.deliver_all(draft, strike.attack, main, exposed)
    elif not strike.damage_type:
        draft.say(who, f"hits: {strike.attack.damage_text if strike.attack else ''} (the GM applies the effect)")
    else:
        places = places or (yield from roll_locations(draft, who, foe, situation, hits))
        yield from _roll_damage(draft, strike, situation, places)
    yield from _after_contact(draft, strike)


def _after_contact(draft: Draft, strike: Strike) -> Steps[None]:
    holds_on = strike.attack and "grapples" in strike.attack.tags and not strike.seizes
    if holds_on and not is_dead(draft.sheet(strike.declaration.target)):
        yield from close_combat.grapple_or_disarm(draft, strike)
    yield from auras.after_contact(draft, strike)


def _needs_payloads(attack: Attack) -> bool:
    """Whether the attack must be delivered as payloads: it is resisted, delayed, or not plain damage."""
    main = attack.special.main
    if not (attack.damage and attack.damage_type):
        return bool(attack.further_payloads or (main and main.condition))
    return bool(main and (main.resisted_by or main.condition or main.onset))


def _roll_damage(draft: Draft, strike: Strike, situation: Situation, places: list[HitLocation]) -> Steps[None]:
    who, foe_id = strike.character, strike.declaration.target
    dice, foe = strike.damage(situation), draft.sheet(foe_id)
    plain = hit_situation(strike, situation, dice)
    situations, hint = [plain] * len(places), ""
    if plain.facts.get("attack.critical"):
        situations[0], places[0], hint = yield from roll_critical_hit(draft, who, foe, plain, places[0])
    blows = [
        Blow(foe, each, place, strike.damage_type, Worked(), strike.armor_divisor)
        for each, place in zip(situations, places, strict=True)
    ]
    dealt, count = [DamageDice.against(blow, dice) for blow in blows], strike.dice_count(situation)
    hint += f" Dice: {count.inline()}." if count.whole != strike.dice.count else ""
    prompts = {}
    for n, (blow, each) in enumerate(zip(blows, dealt, strict=True)):
        if each.left.count and not foe.flag("damage.maximum", blow.situation):
            title = f"Damage: {each.left} {plain.facts['damage.name']} to the {places[n].name.lower()}"
            prompts[n] = dice_prompt(f"damage:{n}", title, who, each.left, f"{hint} {each.hint}".strip())
    answers = dict(zip(prompts, (yield from ask_all("damage", "Damage", list(prompts.values()))), strict=True))
    for n, place in enumerate(places):
        if (rolled := dealt[n].rolled(answers.get(n))) is None or (n and is_dead(draft.sheet(foe_id))):
            continue
        landed = len(draft.blows)
        yield from apply_blow(draft, replace(blows[n], situation=situations[n].given(dealt[n].facts), rolled=rolled))
        yield from payloads.play_hit_landed_checks(draft, draft.blows[landed], strike.declaration.weapon)
        if (weapon := strike.attack) and (weapon.special.main or weapon.further_payloads):
            exposure = Exposure(foe_id, plain, place.name).after(draft.blows[landed])
            with draft.secretly(payloads.is_secret(draft, weapon, None)):
                main = payloads.main_payload(weapon, dice, strike.damage_type)
                payloads.start_cycles(draft, weapon.name, main, exposure)
            yield from payloads.deliver_further(draft, weapon, [exposure])
        if strike.declaration.technique == "slam":
            yield from close_combat.slam_aftermath(draft, strike, rolled.whole)
