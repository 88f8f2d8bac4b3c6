"""Delivering the parts of an attack: the roll to resist, the damage, the condition and the later cycles."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from gurps_desk.core.dice import MOST_DICE, Dice, parse_dice
from gurps_desk.core.units import duration_text
from gurps_desk.core.working import Worked
from gurps_desk.model.fight import Countdown
from gurps_desk.model.payload import Dose, Payload
from gurps_desk.model.state import Condition
from gurps_desk.play.base.blow import Blow
from gurps_desk.play.base.damage_dice import DamageDice
from gurps_desk.play.base.draft import Draft
from gurps_desk.play.base.log_visibility import Secrets, with_name_withheld
from gurps_desk.play.base.lookups import is_npc_outside_fight
from gurps_desk.play.base.prompt import Prompt, Steps, ask_all
from gurps_desk.play.procedures.attacks.critical_hits import roll_critical_hit
from gurps_desk.play.procedures.injury import apply_blow
from gurps_desk.play.procedures.rule_checks import checks
from gurps_desk.play.procedures.rule_checks.rule_actions import CheckContext
from gurps_desk.play.procedures.success_rolls import log_roll
from gurps_desk.play.procedures.weapon_qualities import ask_about_weapon
from gurps_desk.play.state import conditions
from gurps_desk.play.state.attacks.limited_uses import note_use, recharge_refusal
from gurps_desk.play.state.attacks.payload_exposure import AREA_TAGS, Exposure, is_internal_harm, is_secretly_immune
from gurps_desk.play.state.hit_location import find_location
from gurps_desk.play.state.roll_prompts import dice_prompt
from gurps_desk.rules.derived.attacks import Attack
from gurps_desk.rules.derived.linked_attacks import is_optional
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.evaluation.scope import Situation

_PARTS = {"main": "", "linked": "linked ", "follow_up": "follow-up ", "side_effect": ""}


def remind(draft: Draft, attack: Attack) -> None:
    """Tell the GM alone what the program does not apply."""
    if attack.reminder:
        with draft.secretly():
            text = f": {attack.title_in_use}. Not fully applied: {attack.reminder}"
            draft.say(attack.sheet.character.id, text, kind="ruling")


def pay_for(draft: Draft, attack: Attack, situation: Situation) -> Steps[None]:
    """Spend the FP and uses of the attack and of what rides on it, hit or miss."""
    yield from _pay(draft, attack)
    for rider, part in attack.riders:
        known = attack.sheet.without_secrets
        if is_optional(rider, part):
            if not _adds_optional(attack, situation):
                continue
            remind(draft, rider)
        with draft.secretly(known is not None and known.attack(rider.weapon.id) is None):
            if reason := recharge_refusal(draft.campaign, rider):
                text = f": The GM allows {rider.name} despite the rules. {reason}"
                draft.say(attack.sheet.character.id, text, kind="ruling")
            yield from _pay(draft, rider)


def _pay(draft: Draft, attack: Attack) -> Steps[None]:
    note_use(draft, attack)
    if attack.special.fp_cost and "fp" in attack.sheet.rules.pools:
        yield from checks.spend(draft, attack.sheet.character.id, "fp", attack.special.fp_cost, attack.name)


def _adds_optional(attack: Attack, situation: Situation) -> bool:
    return attack.sheet.flag("attack.adds_optional", situation)


def is_secret(draft: Draft, attack: Attack, payload: Payload | None) -> bool:
    """Whether the attacker is hidden, or a GM-only row affects the payload. Pass None for the weapon's own damage."""
    if attack.sheet.character.id in Secrets(draft.campaign).hidden:
        return True
    if (sheet := attack.sheet.without_secrets) is None:
        return False
    if (known := sheet.attack(attack.weapon.id)) is None:
        return True
    if payload is None:
        return known.special.main != attack.special.main
    return not payload.by_energy and payload not in known.further_payloads


def main_payload(attack: Attack, dice: Dice, damage_type: str = "") -> Payload:
    """The weapon's own damage as a payload, with any roll to resist. `damage_type` is the type after rules apply."""
    main = attack.special.main or Payload(part="main")
    main = main.but(armor_divisor=main.armor_divisor * attack.armor_divisor)
    damage_type = damage_type or attack.damage_type
    return main.but(dice=str(dice), damage_type=damage_type) if attack.damage and damage_type else main


def deliver_all(draft: Draft, attack: Attack, main: Payload, exposed: Sequence[Exposure]) -> Steps[None]:
    if main.dice or main.condition:
        with draft.secretly(is_secret(draft, attack, None)):
            exposed = yield from deliver(draft, attack.name, main, exposed)
    elif not attack.further_payloads:
        for each in exposed:
            draft.say(each.victim, f"is hit by {attack.title_in_use} (the GM applies the effect)")
    yield from deliver_further(draft, attack, exposed)


def deliver_further(draft: Draft, attack: Attack, exposed: Sequence[Exposure]) -> Steps[None]:
    """Deliver the attack's other payloads, after the weapon's own damage has been dealt."""
    for payload in _with_energy(draft, attack):
        reached, poison = [], payload.part == "follow_up" and is_internal_harm(payload.tags)
        for each in exposed:
            if payload.optional and not _adds_optional(attack, each.situation.against(draft.sheet(each.victim))):
                continue
            if each.lets_in(payload) or not (payload.part == "side_effect" or (poison and attack.damage)):
                reached.append(each)
            elif poison:
                with draft.secretly():
                    draft.say(each.victim, ": nothing got through, so the follow-up does nothing")
        with draft.secretly(is_secret(draft, attack, payload)):
            yield from deliver(draft, attack.name, payload, reached)


def _with_energy(draft: Draft, attack: Attack) -> list[Payload]:
    """The attack's other payloads, scaled by a held spell's energy, which is spent. An uncast spell is left out."""
    who, parts = attack.sheet.character.id, attack.further_payloads
    if not any(each.by_energy for each in parts):
        return list(parts)
    charged = dict(draft.sheet(who).state.charged)
    times = charged.pop(attack.owner.id, 0) // max(1, attack.energy_for_dice)
    draft.set_state(who, charged=charged)
    if not times:
        draft.say(who, f": {attack.name} has not been cast")

    def powered(payload: Payload) -> Payload:
        dice = parse_dice(payload.dice)
        return payload.but(dice=str(dice.repeated(min(times, MOST_DICE // max(1, dice.count)))))

    return [powered(each) if each.by_energy else each for each in parts if times or not each.by_energy]


def deliver(draft: Draft, cause: str, payload: Payload, exposed: Sequence[Exposure]) -> Steps[list[Exposure]]:
    """Deliver one payload to each victim. Returns the exposures, updated with the damage that got through."""
    met = {}
    for n, each in enumerate(exposed):
        victim = draft.sheet(each.victim)
        if conditions.is_dead(victim):
            continue
        each = each.to(payload, victim)
        if payload.resisted_by or payload.condition:
            known = yield from ask_about_weapon(draft, each.blow(payload, victim, Worked()), resisted=True)
            each, victim = each.given({"hit.qualities": ", ".join(known.qualities)}), draft.sheet(each.victim)
        if victim.flag("immune", each.situation):
            with draft.secretly(is_secretly_immune(victim, each.situation)):
                draft.say(each.victim, f"is immune to {_title(victim, cause, payload)}", veiled="is not affected")
        elif payload.onset:
            _schedule(draft, cause, payload.but(onset=0), each, payload.onset)
        else:
            met[n] = each
    blows = yield from _take_effect(draft, cause, payload, met)
    return [each.after(blows.get(n)) for n, each in enumerate(exposed)]


def _take_effect(draft: Draft, cause: str, payload: Payload, met: dict[int, Exposure]) -> Steps[dict[int, Blow]]:
    failed_by = yield from _resist(draft, cause, payload, met)
    dice = {n: parse_dice(payload.dice if n in failed_by else payload.dice_if_resisted) for n in met}
    blows = yield from _damage(draft, payload, met, {n: each for n, each in dice.items() if each})
    for n, margin in failed_by.items():
        if payload.condition:
            yield from _inflict_condition(draft, payload, met[n].given({"payload.failed_by": margin}))
        start_cycles(draft, cause, payload, met[n].after(blows.get(n)))
    return blows


def _title(victim: Sheet, cause: str, payload: Payload) -> str:
    what = conditions.condition_name(victim, Condition(kind=payload.condition)).lower()
    what = f"{_PARTS[payload.part]}{f'{payload.dice} {payload.damage_type}' if payload.dice else what}"
    return cause if what in ("", cause.lower()) else f"{cause} ({what})"


def _resist(draft: Draft, cause: str, payload: Payload, met: dict[int, Exposure]) -> Steps[dict[int, int]]:
    """Roll to resist. Returns each fully affected victim's margin of failure. A skipped roll spares its victim."""
    if not payload.resisted_by:
        return dict.fromkeys(met, 0)

    def build(n: int) -> Prompt:
        victim = draft.sheet(met[n].victim)
        return met[n].resist_prompt(payload, victim, f"resist:{n}", f"Resisting {_title(victim, cause, payload)}")

    prompts = [replace(build(n), refresh=partial(build, n)) for n in met]
    answers = yield from ask_all("resist", f"Resisting {cause}", prompts)
    results = [log_roll(draft, row.character, row.title, given) for row, given in zip(prompts, answers, strict=True)]
    return {n: max(1, -result.margin) for n, result in zip(met, results, strict=True) if result and not result.success}


def _damage(draft: Draft, payload: Payload, met: dict[int, Exposure], dice: dict[int, Dice]) -> Steps[dict[int, Blow]]:
    met, prompts, dealt, critical_rolled = dict(met), {}, {}, False
    for n, each in dice.items():
        victim, attacker, hint = draft.sheet(met[n].victim), met[n].situation.foe, ""
        roller = attacker.character.id if attacker and draft.campaign.find(attacker.character.id) else met[n].victim
        if met[n].is_critical and not critical_rolled:
            place = find_location(victim, met[n].location)
            situation, place, hint = yield from roll_critical_hit(draft, roller, victim, met[n].situation, place)
            met[n], critical_rolled = replace(met[n], situation=situation, location=place.name), True
        dealt[n] = DamageDice.against(met[n].blow(payload, victim, Worked()), each)
        left, hint = dealt[n].left, f"{hint} {dealt[n].hint}".strip()
        what = f"{_PARTS[payload.part]}{left} {met[n].situation.facts['damage.name']}"
        if left.count and not victim.flag("damage.maximum", met[n].situation):
            prompts[n] = dice_prompt(f"damage:{n}", f"Damage: {what} to {victim.character.name}", roller, left, hint)
    answers = dict(zip(prompts, (yield from ask_all("damage", "Damage", list(prompts.values()))), strict=True))
    blows = {}
    for n in dice:
        rolled = dealt[n].rolled(answers.get(n))
        if rolled and not conditions.is_dead(victim := draft.sheet(met[n].victim)):
            landed = len(draft.blows)
            yield from apply_blow(draft, met[n].given(dealt[n].facts).blow(payload, victim, rolled))
            blows[n] = draft.blows[landed]
            if payload.part == "main":
                yield from play_hit_landed_checks(draft, blows[n])
    return blows


def play_hit_landed_checks(draft: Draft, blow: Blow, weapon: str = "") -> Steps[None]:
    """Play the attacker's `hit_landed` checks for the weapon's own damage. A later cycle has no attacker."""
    if (attacker := blow.situation.foe) and draft.campaign.find(attacker.character.id):
        situation = blow.aftermath.against(draft.sheet(blow.victim.character.id))
        yield from checks.play_checks(draft, "hit_landed", CheckContext(attacker.character.id, situation, weapon))


def _inflict_condition(draft: Draft, payload: Payload, exposure: Exposure) -> Steps[None]:
    who, victim, attacker = exposure.victim, draft.sheet(exposure.victim), exposure.situation.foe
    if conditions.is_dead(victim):
        return
    kind = victim.rules.conditions.get(payload.condition)
    if draft.secret and kind is None:
        draft.campaign = with_name_withheld(draft.campaign, payload.condition)
    level = payload.level if kind and kind.has_levels else 1
    if kind and kind.has_levels and (held := victim.condition_level(kind.id)) and isinstance(attacker, Sheet):
        level = max(level - held, attacker.work("binding.layer", exposure.situation.against(victim)).whole)
        if not level:
            draft.say(who, f"is {kind.name.lower()} already, and this adds nothing")
    usual = victim.work("affliction.seconds", exposure.situation).whole * payload.lasts_times
    seconds = 0 if payload.permanent else payload.seconds or usual
    if not (seconds and _outlasts(victim, payload.condition, draft.campaign.clock + seconds)):
        name = kind.id if kind else payload.condition.replace("_", " ")
        conditions.add_condition(draft, who, Condition(kind=name, level=level), seconds or None)
    # Where the rules have a condition such as `stunned_penalty`, it carries the modifier to the roll to recover.
    penalty, modifier = f"{payload.condition}_penalty", exposure.resist_modifier(payload, victim).whole
    lingers = payload.part != "side_effect" and penalty in victim.rules.conditions
    if lingers and (more := -modifier - victim.condition_level(penalty)) > 0:
        conditions.add_condition(draft, who, Condition(kind=penalty, level=more))
    yield from checks.felled_or_revived(draft, victim)


def _outlasts(victim: Sheet, kind_id: str, end: int) -> bool:
    """Whether the victim already has the condition beyond `end`. Of two like afflictions, the worse counts (B36)."""
    kind = victim.rules.conditions.get(kind_id)
    later = (each for each in victim.state.conditions if each.kind == kind_id and (each.ends_at or 0) > end)
    return bool(kind and not kind.has_levels and any(later))


def start_cycles(draft: Draft, cause: str, payload: Payload, exposure: Exposure) -> None:
    """Put the next cycle on the clock, if there is one. Poison that armor stopped has none."""
    in_the_body = is_internal_harm(exposure.tags)
    if payload.cycles < 2 or (payload.dice and in_the_body and not exposure.penetrating):
        return
    if in_the_body:
        tags = (each for each in exposure.tags if each not in AREA_TAGS)
        exposure = exposure.given({"attack.tags": ", ".join(dict.fromkeys((*tags, "follow-up"))), "hit.distance": 0})
    _schedule(draft, cause, payload.but(cycles=payload.cycles - 1), exposure, payload.interval)


def _schedule(draft: Draft, cause: str, payload: Payload, exposure: Exposure, seconds: int) -> None:
    who, victim, facts = exposure.victim, draft.sheet(exposure.victim), exposure.situation.facts
    if conditions.is_dead(victim):
        return
    modifier = exposure.resist_modifier(payload, victim).whole
    dose = Dose(
        cause=cause,
        payload=payload.but(part="main", tags=exposure.tags, resist_modifier=modifier),
        location=exposure.location,
        distance=int(str(facts.get("hit.distance", 0))),
        secret=draft.secret,
    )
    label = _title(victim, cause, dose.payload) + (f", {payload.cycles} cycles left" if payload.cycles > 1 else "")
    countdown = Countdown(
        id=draft.new_id(), label=label, character=who, ends_at=draft.campaign.clock + seconds, dose=dose
    )
    draft.campaign = draft.campaign.with_countdown(countdown)
    with draft.secretly():
        draft.say(who, f": {label}, in {duration_text(seconds)}")


def take_dose(draft: Draft, countdown: Countdown, dose: Dose) -> Steps[None]:
    """Deliver a cycle or a delayed effect whose countdown has run out."""
    draft.campaign = draft.campaign.without_countdown(countdown)
    exposure = Exposure(countdown.character, Situation({"hit.distance": dose.distance}), dose.location)
    with draft.secretly(dose.secret or is_npc_outside_fight(draft.campaign, countdown.character)):
        yield from deliver(draft, dose.cause, dose.payload, [exposure])
