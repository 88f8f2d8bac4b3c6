"""Words that a GM may search for, which the names and meanings of the slots do not use."""

_TYPES = "cutting impaling crushing piercing burning corrosion toxic fatigue slashing stabbing blunt bullets fire"
_PLACES = "head skull face eyes neck vitals groin torso limbs arms legs hands feet"

EVERYDAY_WORDS = {
    "damage.multiplier": f"{_TYPES} {_PLACES} modifier",
    "damage.basic": f"{_TYPES} grazes glancing critical all-out strong",
    "damage.dr": f"{_TYPES} armour protection penetration chinks layers layered stacking",
    "damage.injury": f"{_TYPES} {_PLACES} wounds blow-through",
    "damage.adds": "bonus extra mighty blows",
    "attack.skill": f"{_PLACES} to hit accuracy penalty bonus melee shooting called shot",
    "attack.count": "rapid strike multiple dual-weapon",
    "attack.hits": "burst autofire recoil",
    "defense.skill": "defence dodging parrying blocking retreat penalty bonus",
    "defense.allowed": "defence dodging parrying blocking",
    "injury.cripples_at": f"crippling dismember {_PLACES}",
    "knockback.yards": "crushing shove push",
    "initiative.score": "turn order sequence who goes first",
    "roll.penalty": "shock pain tired",
    "move": "running sprint speed movement",
    "encumbrance.limit": "load carrying",
    "spell.energy": "mana fatigue magic cost",
    "spell.paid_from": "mana energy reserve source",
    "trait.cost": "advantages disadvantages quirks perks price points",
    "skill.based_on": "attribute controlling governing",
    "skill.level": "cap limit maximum highest",
    "default.modifier": "defaults related similar familiarity untrained",
}
"""Extra search words, by slot."""
