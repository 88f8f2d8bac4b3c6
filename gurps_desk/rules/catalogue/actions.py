"""The fixed things that an action may name."""

WEAPON_SKILL = "weapon_in_hand"
"""What a check may roll against besides a stat or a named skill."""
DEFENSES = ("dodge", "parry", "block")
"""The defenses that a check may roll against. It uses the best of that kind on the sheet."""
ROLL_PURPOSES = ("attack", "defend", "damage", "cast", "resist", "contest", "feint", "treat", "surgery", "other")
"""What `roll.purpose` may be, besides the id of a check."""
FIXED_NAMES = {
    "reroll": {"last": "The new roll", "best": "The one that suits one best"},
    "set_result": {
        "success": "Success",
        "critical_success": "Critical success",
        "failure": "Failure",
        "critical_failure": "Critical failure",
    },
}
