"""Auras, which strike whoever touches their owner or is touched."""

from gurps_desk.play.base.draft import Draft
from gurps_desk.play.base.prompt import Choice, Prompt, Steps
from gurps_desk.play.procedures.attacks import payloads
from gurps_desk.play.state.attacks.payload_exposure import Exposure
from gurps_desk.play.state.attacks.strike import Strike
from gurps_desk.play.state.conditions import is_dead
from gurps_desk.rules.derived.attacks import Attack
from gurps_desk.rules.evaluation.scope import Situation

_ANSWERS = (Choice("yes", "It does", shortcut="Y"), Choice("no", "It does not", shortcut="N"))


def after_contact(draft: Draft, strike: Strike) -> Steps[None]:
    """After a hit in melee, apply each side's auras to the other."""
    attack, foe = strike.attack, strike.foe
    if foe is None or strike.ranged:
        return
    by_body = attack is None or attack.is_part_of_the_body
    for aura in foe.auras:
        if by_body:
            yield from _touch(draft, aura, strike.character, (attack and attack.body_part) or "")
        elif attack and aura.damage:
            text = f": {aura.title}, {aura.damage_text}, strikes {attack.name} (the GM applies any harm to it)"
            draft.say(foe.character.id, text, kind="ruling")
    if by_body and not (attack and attack.special.delivery == "aura"):
        for aura in strike.attacker.auras:
            yield from _touch(draft, aura, foe.character.id, strike.hit_location.name if strike.hit_location else "")


def _touch(draft: Draft, aura: Attack, victim: str, location: str) -> Steps[None]:
    """Ask the GM whether an aura affects the victim, since it may be off or selective, and deliver it if so."""
    owner, main = aura.sheet.character.id, payloads.main_payload(aura, aura.damage)
    if is_dead(draft.sheet(victim)):
        return
    if not (main.dice or main.condition or aura.further_payloads):
        payloads.remind(draft, aura)
        return
    title = f"Does {aura.title} affect {draft.name(victim)}?"
    key = f"aura:{owner}:{aura.weapon.id}"
    answer = yield Prompt("choice", key, title, owner, aura.reminder, choices=_ANSWERS, likely="yes")
    if answer.choice == "yes" and not answer.skipped:
        draft.say(owner, f": {aura.title} touches {draft.name(victim)}")
        situation = Situation({"attack.tags": ", ".join(aura.tags), "attack.delivery": "aura"}, draft.sheet(owner))
        yield from payloads.deliver_all(draft, aura, main, [Exposure(victim, situation, location)])
