"""The moments at which a rule can ask for a check."""

from gurps_desk.rules.catalogue.declaration import ANYWHERE, ATTACK, DEFENSE, HIT, WEAPON, MomentDeclaration

MOMENTS = {
    "fight_start": MomentDeclaration("When a fight begins, or on joining it late"),
    "round_start": MomentDeclaration("At the start of a round, before initiative", ("fight",)),
    "side_round": MomentDeclaration("At the start of a round, once for each side", ("fight",)),
    "turn_start": MomentDeclaration("At the start of one's turn", ("fight",)),
    "readying": MomentDeclaration("Instead of taking time to ready a weapon", (*WEAPON, "occasion")),
    "readied": MomentDeclaration("After one readies a weapon or shield", WEAPON),
    "before_attack": MomentDeclaration("Before one attacks", ATTACK),
    "attacked": MomentDeclaration("Before one is attacked", ATTACK),
    "defending": MomentDeclaration("Before one's defense roll", DEFENSE),
    "after_defense": MomentDeclaration("After one's defense roll", (*DEFENSE, "activity")),
    "injured": MomentDeclaration("After one is hit", (*HIT, "activity")),
    "hit_landed": MomentDeclaration("After one's blow lands", HIT),
    "after_attack": MomentDeclaration("After one attacks, hit or miss", ATTACK),
    "hold": MomentDeclaration("After one takes hold of a foe, or wins a contest in a grapple", (*HIT, "grapple")),
    "table_rolled": MomentDeclaration("After one rolls on one of the book's tables", (*ATTACK, "table")),
    "felled": MomentDeclaration("When one is put out of the fight"),
    "foe_felled": MomentDeclaration("When one of one's enemies is put out of the fight"),
    "revived": MomentDeclaration("When one is no longer out of the fight"),
    "turn_end": MomentDeclaration("At the end of one's turn", ("fight",)),
    "holding": MomentDeclaration("At the end of one's turn, with a living foe in one's grip", ("fight",)),
    "fight_end": MomentDeclaration("When a fight ends", ("fight",)),
    "loss": MomentDeclaration("After one spends or loses from a pool", ("loss", *HIT, "occasion", "activity")),
    "recovery": MomentDeclaration("After one recovers in a pool", ("loss",)),
    "carrying_on": MomentDeclaration("Outside a fight, when one has lost HP or is about to treat someone"),
    "surgery": MomentDeclaration("After a surgeon's roll on one", ("check",)),
    "began": MomentDeclaration("When one gets a condition", ("occasion",)),
    "interval": MomentDeclaration("Each time the interval of one of one's conditions passes", ("occasion", "fight")),
    "lifted": MomentDeclaration("When one of one's conditions has ended, for any reason", ("occasion", "fight")),
    "rolled": MomentDeclaration("After the roll for a check, and before its outcome", ANYWHERE),
    "after_roll": MomentDeclaration("After any roll, while it can still be changed", (*ATTACK, "reroll", "check")),
    "expired": MomentDeclaration("When one of one's conditions runs out on the clock", ("occasion",)),
    "bleeding": MomentDeclaration("When a bleeding roll is due", ("wound",)),
    "spell_cast": MomentDeclaration("After one casts a spell", ("spell", "check", "activity")),
    "spell_kept_up": MomentDeclaration("After one pays to keep a spell up", ("spell",)),
    "day": MomentDeclaration("At the end of each day"),
    "day_of_rest": MomentDeclaration("After a day of rest"),
    "session_start": MomentDeclaration("When a game session starts"),
    "called": MomentDeclaration("When the GM calls for it"),
    "follow_up": MomentDeclaration("When another check or an option calls for it", ANYWHERE),
}
OPTION_SITUATIONS = {
    "attack": ATTACK,
    "defense": DEFENSE,
    "any_time": (),
    "after_roll": MOMENTS["after_roll"].situations,
}
"""What an option can read, by when it is offered."""


def situations_at(moment: str) -> tuple[str, ...]:
    """The groups of variables in reach at a moment.

    An unknown moment gets `ANYWHERE`, so that it is one mistake, and not one more for each name that its check reads.
    """
    return MOMENTS[moment].situations if moment in MOMENTS else ANYWHERE
