"""Playing a defense: declaring it, rolling it, and using it up."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from gurps_desk.core.formula import Value
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.task import Answer
from gurps_desk.play.base.blow import Blow, damage_facts
from gurps_desk.play.base.draft import Draft
from gurps_desk.play.base.prompt import Prompt, Steps
from gurps_desk.play.procedures.injury import apply_blow
from gurps_desk.play.procedures.magic import blocking_spells
from gurps_desk.play.procedures.rule_checks import checks
from gurps_desk.play.procedures.rule_checks.rule_actions import CheckContext
from gurps_desk.play.procedures.success_rolls import log_roll, plain_roll
from gurps_desk.play.state.attacks.defense_choices import Defender, Defense, defense_facts
from gurps_desk.play.state.attacks.strike import Strike
from gurps_desk.play.state.battle_map.forced_moves import retreat_from, retreats_open
from gurps_desk.play.state.battle_map.map_figures import map_of
from gurps_desk.play.state.hit_location import find_location
from gurps_desk.play.state.roll_prompts import dice_prompt, fixed_prompt, rolled_damage
from gurps_desk.play.state.roll_targets import RollBasis, attack_basis
from gurps_desk.play.state.weapon_state import weapon_situation
from gurps_desk.rules.derived.attacks import Attack
from gurps_desk.rules.derived.hands import in_hand
from gurps_desk.rules.derived.sheet import Sheet, sheet_of
from gurps_desk.rules.evaluation.scope import Situation


class Declared(NamedTuple):
    defender: Defender
    defense: Defense
    answer: Answer


def declare(draft: Draft, defender: Defender, strike: Strike) -> Steps[list[Declared]]:
    """Choose a defense before the attack is rolled. It is used up, hit or miss."""
    declared: list[Declared] = []
    _note_if_helpless(draft, defender)
    while defender.likely and len(declared) < defender.tries:
        defender, answer = yield from _choose(draft, defender, strike, roll=False)
        if blocking_spells.is_chosen(answer):
            draft.say(defender.sheet.character.id, f"declares a spell against {defender.attacker.character.name}")
            return [*declared, Declared(defender, defender.defenses["dodge"], answer)]
        if answer.skipped or (defense := defender.defenses.get(answer.choice)) is None:
            break
        taken = "".join(f", {defender.sheet.rules.name_of(option).lower()}" for option in answer.options)
        draft.say(
            defender.sheet.character.id, f"declares {defense.label}{taken} against {defender.attacker.character.name}"
        )
        declared.append(Declared(defender, defense, answer))
        yield from _use_up(draft, defender, defense, answer)
        defender = _after_trying(draft, defender, defense)
    return declared


def passive_defense_only(defender: Defender) -> list[Declared]:
    """A roll on Passive Defense alone, which cannot be declared until the location is known."""
    passive = defender.defenses.get("passive")
    return [Declared(defender, passive, Answer())] if passive else []


def roll_declared(draft: Draft, declared: list[Declared], facts: dict[str, Value]) -> Steps[dict[str, Value]]:
    """Roll the defenses that were declared. Returns the `defense.…` variables, with `success`."""
    outcome: dict[str, Value] = {}
    for defender, defense, choice in declared:
        defender = defender.given(facts)
        if blocking_spells.is_chosen(choice) and not outcome.get("success"):
            return (yield from blocking_spells.cast_as_declared(draft, defender, choice))
        if outcome.get("success") or not (yield from checks_before_defense(draft, defender, defense)):
            continue
        build = partial(_declared_prompt, draft, Declared(defender, defense, choice), draft.campaign)
        answer = yield build().refreshed_by(build)
        outcome = yield from _resolve(draft, defender, defense, answer.but(options=choice.options))
    return outcome


def _declared_prompt(draft: Draft, declared: Declared, asked: Campaign) -> Prompt:
    defender, defense, choice = declared
    who = defender.sheet.character.id
    if draft.campaign is not asked:
        # The campaign was edited. Keep the stance from the declaration, since declaring has used the defense up.
        edited = draft.campaign.character(who).with_state(stance=defender.sheet.state.stance)
        defender = replace(defender, sheet=sheet_of(edited, draft.campaign.rulebook))
        defense = defender.defenses.get(defense.key, defense)
    target = defender.target(defense, choice.options).plus(choice.modifier, "GM's modifier")
    return fixed_prompt(f"defend:{who}:{defense.key}", defense.label, who, target)


def _choose(draft: Draft, defender: Defender, strike: Strike | None, *, roll: bool) -> Steps[tuple[Defender, Answer]]:
    """Ask for a defense. Returns the answer, and the defender updated for any edit made at the prompt."""
    before = draft.campaign

    def now() -> Defender:
        sheet = draft.sheet(defender.sheet.character.id)
        if strike and (edited := _facts_edited(strike, before, draft.campaign)):
            return replace(defender, sheet=sheet, incoming=defender.incoming.given(edited))
        return defender if sheet is defender.sheet else replace(defender, sheet=sheet)

    def prompt() -> Prompt:
        asked = blocking_spells.offered(draft, now(), now().prompt(roll))
        offered = asked.options if defender.incoming.facts.get("on_map") else ()
        if not (moving := tuple(each.key for each in offered if now().gives_ground((each.key,)))):
            return asked
        hexes = retreats_open(draft, asked.character, defender.attacker.character.id)
        return replace(asked, hexes=hexes, moving_options=moving)

    answer = yield prompt().refreshed_by(prompt)
    return now(), answer


def _facts_edited(strike: Strike, before: Campaign, after: Campaign) -> dict[str, Value]:
    """The attack's facts that an edit to the fight has changed, such as the side that it comes from."""
    if before.fight == after.fight or not all(map(after.find, (strike.character, strike.declaration.target))):
        return {}
    if map_of(before) and not map_of(after):
        # The blow still comes from where the map showed.
        return {}
    old, new = (strike.now(each).situation.facts for each in (before, after))
    return {name: new.get(name, 0) for name in {*old, *new} if old.get(name, 0) != new.get(name, 0)}


def defend(draft: Draft, defender: Defender, strike: Strike | None = None) -> Steps[dict[str, Value]]:
    """Choose and roll in one step. Returns the `defense.…` variables, with `success`."""
    who = defender.sheet.character.id
    outcome: dict[str, Value] = {}
    _note_if_helpless(draft, defender)
    for _ in range(defender.tries):
        if outcome.get("success") or defender.likely is None:
            break
        defender, answer = yield from _choose(draft, defender, strike, roll=True)
        if blocking_spells.is_chosen(answer):
            outcome = yield from blocking_spells.cast(draft, defender, answer)
            defender = replace(defender, sheet=draft.sheet(who), tried=(*defender.tried, "spell"))
            continue
        if answer.skipped or (defense := defender.defenses.get(answer.choice)) is None:
            draft.say(who, "does not defend")
            break
        if (yield from checks_before_defense(draft, defender, defense)):
            outcome = yield from _resolve(draft, defender, defense, answer)
        yield from _use_up(draft, defender, defense, answer)
        defender = _after_trying(draft, defender, defense)
    return outcome


def _note_if_helpless(draft: Draft, defender: Defender) -> None:
    if defender.likely is None:
        reason = defender.refusal(defender.defenses["dodge"])
        draft.say(defender.sheet.character.id, f"cannot defend. {reason}")


def _after_trying(draft: Draft, defender: Defender, defense: Defense) -> Defender:
    return replace(defender, sheet=draft.sheet(defender.sheet.character.id), tried=(*defender.tried, defense.kind))


def _context(defender: Defender, defense: Defense) -> CheckContext:
    weapon = defense.attack.weapon.id if defense.attack else ""
    return CheckContext(defender.sheet.character.id, defender.situation(defense), weapon)


def checks_before_defense(draft: Draft, defender: Defender, defense: Defense) -> Steps[bool]:
    """Play any check that the defense depends on. Failing one loses the defense if the rules then forbid it."""
    context = _context(defender, defense)
    facts = yield from checks.play_checks(draft, "defending", context)
    failed = checks.any_failed(facts)
    reason = draft.sheet(context.character).refusal("defense.allowed", context.situation.given(facts)) if failed else ""
    if reason:
        draft.say(context.character, f"cannot defend. {reason}")
    return not reason


def _resolve(draft: Draft, defender: Defender, defense: Defense, answer: Answer) -> Steps[dict[str, Value]]:
    result = log_roll(draft, defender.sheet.character.id, defense.label, answer, defense.basis.skill)
    if result is None:
        return {}
    facts = {**defense_facts(defense, result), **_option_facts(answer)}
    yield from checks.play_checks(draft, "after_defense", _context(defender, defense).given(facts))
    if result.success and defense.kind == "parry" and defense.attack:
        yield from _injure_attacker(draft, defender, defense.attack, defender.situation(defense).given(facts))
    return facts


def _injure_attacker(draft: Draft, defender: Defender, parrying: Attack, situation: Situation) -> Steps[None]:
    """After a parry, roll to strike the attacking limb, if the rules allow it (B376)."""
    sheet, foe_id = defender.sheet, defender.attacker.character.id
    who, held = sheet.character.id, in_hand(sheet)
    weapon = held if held and held.owner is parrying.owner and not held.weapon.ranged else parrying
    if not (weapon.damage_type and (location := str(sheet.value("parry.strikes", situation)))):
        return
    place = find_location(defender.attacker, location)
    limb = f"{draft.name(foe_id)}’s {place.name.lower()}"

    def basis(now: Sheet) -> RollBasis:
        own = attack_basis(now.attack(weapon.weapon.id) or weapon)
        return own._replace(level=now.work("parry.strike_roll", situation, own.level))

    result = yield from plain_roll(draft, "parry_strike", f"Striking {limb}", who, basis)
    if not (result and result.success):
        return
    facts = {
        **weapon_situation(weapon).facts,
        **damage_facts(sheet, weapon.damage_type),
        "hit.dice": weapon.damage.count,
    }
    title = f"Damage: {weapon.damage} {facts['damage.name']} to {limb}"
    if rolled := rolled_damage((yield dice_prompt("parry_damage", title, who, weapon.damage)), weapon.damage):
        foe = draft.sheet(foe_id)
        yield from apply_blow(
            draft, Blow(foe, Situation(facts, sheet), place, weapon.damage_type, rolled, weapon.armor_divisor)
        )


def _option_facts(answer: Answer) -> dict[str, Value]:
    return {f"option.{name}": 1 for name in answer.options}


def _use_up(draft: Draft, defender: Defender, defense: Defense, answer: Answer) -> Steps[None]:
    who = defender.sheet.character.id
    sheet = draft.sheet(who)
    if reason := defender.refusal(defense):
        draft.say(who, f": The GM allows {defense.label} despite the rules. {reason}", kind="ruling")
    stance = sheet.state.stance
    aimed = sheet.attack(stance.focus.weapon) if stance.focus else None
    if spoiled := aimed and aimed.weapon.ranged and defense.kind != "passive":
        draft.say(who, "loses the aim by defending")
    taken = [option for option in defender.options if option.id in answer.options] if answer.options else []
    # An option that is paid for covers one defense, whereas a retreat covers every defense against that foe.
    paid = {option.id for option in taken if any(each.do == "spend" for each in option.then)}
    foe = defender.attacker.character.id
    parried = (defense.attack.owner.id,) if defense.attack and defense.kind == "parry" else ()
    draft.set_stance(
        who,
        parried_with=(*stance.parried_with, *parried),
        blocks=stance.blocks + (defense.kind == "block"),
        options_used={**stance.options_used, **{name: "" if name in paid else foe for name in answer.options}},
        focus=None if spoiled else stance.focus,
    )
    if answer.options and (yards := defender.gives_ground(answer.options)):
        retreat_from(draft, who, foe, yards, answer.hex)
    for option in taken:
        yield from checks.apply_actions(
            draft, option, option.then, _context(defender, defense).given(_option_facts(answer))
        )
