"""From rolled damage to injury, and all that the injury calls for."""

from dataclasses import replace

from gurps_desk.core.dice import parse_dice
from gurps_desk.core.errors import DeskError
from gurps_desk.core.formula import Value
from gurps_desk.core.working import Worked
from gurps_desk.model.declaration import RANDOM_LOCATION
from gurps_desk.model.state import Wound
from gurps_desk.model.task import TakeDamage
from gurps_desk.play.base.blow import Blow, damage_facts
from gurps_desk.play.base.damage_dice import DamageDice
from gurps_desk.play.base.draft import Draft
from gurps_desk.play.base.log_visibility import Secrets
from gurps_desk.play.base.lookups import is_npc_outside_fight
from gurps_desk.play.base.prompt import Prompt, Steps, ask_all
from gurps_desk.play.procedures.rule_checks import checks
from gurps_desk.play.procedures.rule_checks.rule_actions import CheckContext
from gurps_desk.play.procedures.trait_questions import with_current_victim
from gurps_desk.play.procedures.weapon_qualities import ask_about_weapon
from gurps_desk.play.state import lost_dr, pools
from gurps_desk.play.state.attacks.techniques import slam_dice
from gurps_desk.play.state.battle_map.forced_moves import knock_back
from gurps_desk.play.state.conditions import is_dead
from gurps_desk.play.state.hit_location import find_location, location_for_roll
from gurps_desk.play.state.roll_prompts import dice_prompt, rolled_damage, total_of
from gurps_desk.play.state.wounds import open_wound
from gurps_desk.rules import weapon_notation
from gurps_desk.rules.derived.hit_locations import HitLocation
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.evaluation.scope import Situation


def roll_locations(
    draft: Draft, roller: str, victim: Sheet, situation: Situation, count: int
) -> Steps[list[HitLocation]]:
    dice = parse_dice((victim.build.body or victim.rules.body).roll)
    rolls = range(dice.lowest, min(dice.highest, dice.lowest + 100) + 1)
    meanings = {roll: location_for_roll(victim, situation, roll).name for roll in rolls}
    on = "" if victim.character.id == roller or not victim.character.name else f" on {victim.character.name}"
    prompts = [
        Prompt("dice", f"location:{n}", f"Hit location{on}", roller, dice=dice, meanings=meanings) for n in range(count)
    ]
    places = []
    for answer in (yield from ask_all("locations", f"Hit locations{on}", prompts)):
        if (roll := total_of(answer)) is None:
            places.append(find_location(victim, ""))
            continue
        roll = max(dice.lowest, min(roll, dice.highest))
        places.append(location_for_roll(victim, situation, roll))
        text = f": hit location{on}, rolled {roll}: {places[-1].name.lower()}"
        draft.say(roller, text, veiled=text)
    return places


def apply_blow(draft: Draft, blow: Blow) -> Steps[None]:
    who = blow.victim.character.id
    blow = yield from ask_about_weapon(draft, with_current_victim(draft.sheet(who), blow))
    victim = draft.sheet(who)
    blow = with_current_victim(victim, blow)
    draft.blows.append(blow)
    cause = f"{blow.basic} {blow.aftermath.facts['damage.name']} to the {blow.place.name.lower()}"
    loss = pools.take(
        draft, who, blow.pool, max(0, blow.injury.whole), ", ".join((cause, *blow.injury_notes)), blow.injury
    )
    if not (loss.amount or loss.excess):
        draft.say(who, f"takes {cause}: no injury", blow.injury, veiled="takes no injury")
    lost_dr.lose(draft, who, blow.dr_lost)
    if is_dead(blow.victim) or blow.immune:
        return
    if loss.amount and blow.pool == "hp":
        wound = Wound(
            id=draft.new_id(),
            at=draft.campaign.clock,
            injury=loss.amount,
            damage_type=blow.arriving_type,
            tags=blow.tags,
            qualities=(*blow.qualities, *(["vulnerability"] * victim.flag("vulnerable", blow.aftermath))),
            location=blow.place.name,
            crippling=blow.crippling,
        )
        added = blow.added
        if added and 0 < added.injury.whole < wound.injury and victim.work("regeneration.seconds").value > 0:
            # The added harm is a separate wound, since that kind of harm may not regenerate.
            apart = wound.but(injury=added.injury.whole, damage_type=added.damage_type, tags=added.tags)
            open_wound(draft, who, apart.but(id=f"{wound.id}-added", crippling=False))
            wound = wound.but(injury=wound.injury - apart.injury)
        open_wound(draft, who, wound)
    slid = knock_back(draft, blow)
    yield from checks.play_pool_checks(draft, who, loss, blow.aftermath)
    yield from checks.play_checks(draft, "injured", CheckContext(who, blow.aftermath))
    if slid and (slid.into or slid.into_wall):
        yield from _collide(draft, who, slid.into.character if slid.into else "", blow.knockback.whole)


def _collide(draft: Draft, who: str, other: str, speed: int) -> Steps[None]:
    """Play a collision after knockback into someone, or else a wall. Each deals the other slam damage (B431)."""
    text = f"is thrown against {draft.name(other) if other else 'a wall'}"
    factor = draft.sheet(who).work("collision.factor", Situation({"collision.wall": not other})).value
    unapplied = "" if factor else ", which is the GM's to apply"
    draft.say(who, f"{text}: a collision at {speed} yd a second{unapplied}", veiled=text)
    own = slam_dice(draft.sheet(who), speed * factor)
    # What is struck deals no more dice than what strikes it.
    back = min(own, slam_dice(draft.sheet(other), speed * factor), key=lambda dice: dice.highest) if other else own
    for hurt, dice in ((who, back), (other, own)) if factor else ():
        if not hurt or is_dead(draft.sheet(hurt)):
            continue
        title = f"Collision: {dice} crushing to {draft.name(hurt)}"
        if rolled := rolled_damage((yield dice_prompt(f"collision:{hurt}", title, hurt, dice)), dice):
            victim, situation = draft.sheet(hurt), Situation({"attack.tags": "no knockback"})
            yield from apply_blow(draft, Blow(victim, situation, find_location(victim, ""), "cr", rolled))


def known_damage_type(sheet: Sheet, text: str) -> str:
    types = sheet.rules.choices("damage_types")
    if not (found := weapon_notation.damage_type(text, types)):
        raise DeskError(f"“{text.strip()[:40]}” is not a type of damage. Try {', '.join(types)}.")
    return found


def direct_blow(victim: Sheet, task: TakeDamage) -> Blow:
    """The blow for damage entered directly, before any dice are rolled for its location or amount."""
    dice, damage_type = parse_dice(task.amount), known_damage_type(victim, task.damage_type)
    facts: dict[str, Value] = {
        **{f"option.{name}": level for name, level in task.options.items()},
        **damage_facts(victim, damage_type),
        "hit.dice": dice.count,
        "hit.distance": task.distance,
        "attack.tags": ", ".join(task.tags),
        "attack.facing": "behind" if task.side == "back" else task.side,
    }
    place, rolled = find_location(victim, task.location), Worked.of(dice.lowest, "damage")
    return Blow(victim, Situation(facts), place, damage_type, rolled, task.armor_divisor, task.ignores_dr)


def take_damage(draft: Draft, task: TakeDamage) -> Steps[None]:
    """Damage entered directly, with no attack before it."""
    who, dice = task.character, parse_dice(task.amount)
    if task.cause:
        secrets = Secrets(draft.campaign)
        draft.secret = is_npc_outside_fight(draft.campaign, who) or bool(secrets.named_in(task.cause, [who]))
    blow = direct_blow(draft.sheet(who), task)
    if task.location == RANDOM_LOCATION and not blow.large_area:
        (place,) = yield from roll_locations(draft, who, blow.victim, blow.situation, 1)
        blow = replace(blow, hit_location=place)
    dealt = DamageDice.against(blow, dice)
    prompt = dice_prompt(f"damage:{who}", "Damage taken", who, dealt.left, dealt.hint)
    if rolled := dealt.rolled((yield prompt) if dealt.left.count else None):
        yield from apply_blow(draft, replace(blow, situation=blow.situation.given(dealt.facts), rolled=rolled))
