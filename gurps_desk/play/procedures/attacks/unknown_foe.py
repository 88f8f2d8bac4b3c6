"""Attacks and defenses from a player's own sheet, where the foe's figures are with the GM."""

from dataclasses import replace

from gurps_desk.core.dice import Dice, parse_dice
from gurps_desk.core.numbers import number_text
from gurps_desk.core.text import counted
from gurps_desk.model.task import Defend
from gurps_desk.play.base.draft import Draft
from gurps_desk.play.base.prompt import Steps, ask_all
from gurps_desk.play.procedures.attacks.active_defense import defend
from gurps_desk.play.state.attacks.defense_choices import baseline_defense
from gurps_desk.play.state.attacks.strike import Strike
from gurps_desk.play.state.roll_prompts import dice_prompt, rolled_damage
from gurps_desk.rules.derived.sheet import NOBODY, sheet_of
from gurps_desk.rules.derived.special_text import special_text
from gurps_desk.rules.evaluation.scope import Situation


def defend_alone(draft: Draft, task: Defend) -> Steps[None]:
    """Defend against an unknown attack. Each counts as a new foe's, so that an earlier retreat is not carried over."""
    attacker = sheet_of(NOBODY.but(id=draft.new_id(), name="an attack"), draft.campaign.rulebook)
    yield from defend(draft, replace(baseline_defense(draft.sheet(task.character)), attacker=attacker))


def roll_basic_damage(draft: Draft, strike: Strike, situation: Situation, hits: int) -> Steps[None]:
    """Roll what each hit does before DR, for the player to tell the GM."""
    if not hits:
        return
    who, attack = strike.character, strike.attack
    critical = bool(situation.facts.get("attack.critical"))
    if hits > 1:
        draft.say(who, f"scores {counted(hits, 'hit')}")
    if attack and (special := special_text(attack)):
        draft.say(who, f": {attack.name}, {special} (the GM applies that)")
    if strike.damage_type and not strike.seizes:
        divisor = "" if strike.armor_divisor == 1 else f"({number_text(strike.armor_divisor)}) "
        aimed = strike.hit_location if strike.declaration.location else None
        kind = f"{divisor}{situation.facts['damage.name']}" + (f" to the {aimed.name.lower()}" if aimed else "")
        hint = "A critical hit: ask the GM what it adds." if critical else "Skip it if the foe defends."
        hint += " Past half-damage range, the GM halves it." * bool(situation.facts.get("attack.long_range"))
        yield from _roll(draft, who, strike.damage(situation), kind, hits, hint)
    else:
        draft.say(who, f"hits with {strike.title}, unless the foe defends (the GM applies the effect)")
    for payload in attack.further_payloads if attack else ():
        if payload.dice and not payload.by_energy:
            kind = f"{payload.damage_type} ({payload.part.replace('_', '-')})"
            yield from _roll(draft, who, parse_dice(payload.dice), kind, hits, "Skip it if it does not take effect.")


def _roll(draft: Draft, who: str, dice: Dice, kind: str, hits: int, hint: str) -> Steps[None]:
    if not dice.count:
        draft.say(who, f"does {dice} {kind}" + " with each hit" * (hits > 1))
        return
    prompts = [dice_prompt(f"damage:{n}", f"Damage: {dice} {kind}", who, dice, hint) for n in range(hits)]
    answers = yield from ask_all("damage", "Damage", prompts)
    if rolls := [rolled for answer in answers if (rolled := rolled_damage(answer, dice)) is not None]:
        totals = ", ".join(str(max(0, each.whole)) for each in rolls)
        draft.say(who, f"does {totals} {kind}, before DR", "; ".join(each.inline() for each in rolls), "success")
