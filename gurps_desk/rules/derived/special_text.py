"""A one-line summary of the special effects that the program applies for an attack."""

from gurps_desk.model.payload import Payload, Special
from gurps_desk.rules.attack_text.notation import special_line
from gurps_desk.rules.derived.attacks import Attack
from gurps_desk.rules.evaluation.scope import Situation


def special_text(attack: Attack) -> str:
    """`cone 5 yd, cold, side effect: stunned (HT resists), 5 s recharge`. Empty for a plain attack."""
    rules, special = attack.sheet.rules, special_as_played(attack)
    used = {name for each in special.payloads for name in (each.condition, each.resisted_by)}
    named = (rules.stats.get(each) or rules.conditions.get(each) for each in used)
    return special_line(special, {each.id: each.name for each in named if each})


def special_as_played(attack: Attack) -> Special:
    """The attack's `Special`, with its riders' payloads added and each modifier to resist worked out."""
    payloads = (*filter(None, [attack.special.main]), *attack.further_payloads)
    return attack.special.but(
        payloads=tuple(_worked_out(attack, each) for each in payloads), no_roll=not attack.needs_roll
    )


def _worked_out(attack: Attack, payload: Payload) -> Payload:
    kind = attack.sheet.rules.conditions.get(payload.condition)
    modifier = payload.resist_modifier
    if modifier is None:
        damaging = bool(payload.dice or (payload.part == "main" and attack.damage))
        facts = {"payload.level": payload.level, "payload.damaging": damaging}
        # Only what the level adds, since other rules add their part again at the roll.
        by_level, otherwise = (
            attack.sheet.work("resist.modifier", Situation(facts | {"payload.by_level": each})).whole
            for each in (True, False)
        )
        modifier = by_level - otherwise
    return payload.but(resist_modifier=modifier, level=payload.level if kind and kind.has_levels else 1)
