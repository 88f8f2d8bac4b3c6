"""The headings of a stat block, and the field that each one opens."""

import re

_TRAITS = "traits?|(?:dis)?(?:advantages?|advs?|ads)|disad|perks?|quirks?|features?|languages?|powers|talents|abilities"
_AND = "(?: ?/ ?|,? and | & |, )"
_FIELDS = {
    "template": r"(?:attribute|secondary characteristics?) modifiers",
    "traits": rf"(?:{_TRAITS})(?:{_AND}(?:{_TRAITS})){{0,3}}",
    "skills": rf"skills?(?:{_AND}(?:techniques|spells|maneuvers))?|techniques|maneuvers",
    "spells": r"spells|spell lists?(?: #?\d)?",
    "gear": rf"(?:equipment|gear|possessions|inventory|loadout)(?:{_AND}\w+)?|armou?r(?=: ?(?!(?:PD|DR)\b)[a-z])",
    "attacks": rf"(?:attacks?|weapons?)(?:{_AND}(?:attacks|armou?r))?|melee|ranged"
    r"|damage(?=: ?(?!thr\b|thrust|swing|cut|imp|crush|special|none|by |see )[a-z]{3}[a-z ]*[: (]+\d+d)",
    "figures": r"attributes|characteristics|secondaries|secondary(?=:)|stats|statistics|defen[sc]es|combat|armou?r",
    "name": "name(?!$)",
    "notes": "notes?|description|tactics|class|background|habitat",
}
_QUALIFIERS = (
    "primary|secondary|background|racial|mental|physical|social|other|combat|special|natural|melee|ranged|hand"
    "|typical|basic|active|innate|additional|optional|derived|wizardly|clerical|druidic|known|notable|key|weapon"
)
_ANY = "|".join(f"(?P<{field}>{names})" for field, names in _FIELDS.items())

_TOTAL = r" ?[\[({]-?\d+(?: ?(?:points|pts\.?)| spells[^()]{0,30})?[\])}]"
_ATTACK_WITH_LEVEL = r"(?:attack|weapons?|melee|ranged) \(\d\d?\):"

HEADING = re.compile(
    rf"(?!{_ATTACK_WITH_LEVEL})"
    rf"(?:(?:{_QUALIFIERS}) )?(?:{_ANY})(?:{_TOTAL})?(?: ?: ?| - |$)",
    re.I,
)
HEADING_WORDS = rf"(?:(?:{_QUALIFIERS}) )?(?:{'|'.join(_FIELDS.values())})"
"""The words of `HEADING`, as a pattern with no groups."""
