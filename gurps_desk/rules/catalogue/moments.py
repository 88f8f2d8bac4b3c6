"""The moments at which a rule can ask for a check."""

from gurps_desk.rules.catalogue.declaration import ANYWHERE, ATTACK, DEFENSE, HIT, WEAPON, Moment

MOMENTS = {
    "fight_start": Moment("When a fight begins"),
    "round_start": Moment("At the start of a round, before initiative", ("fight",)),
    "side_round": Moment("At the start of a round, once for each side", ("fight",)),
    "turn_start": Moment("At the start of one's turn", ("fight",)),
    "readying": Moment("Instead of taking time to ready a weapon", (*WEAPON, "occasion")),
    "readied": Moment("After one readies a weapon or shield", WEAPON),
    "before_attack": Moment("Before one attacks", ATTACK),
    "attacked": Moment("Before one is attacked", ATTACK),
    "defending": Moment("Before one's defense roll", DEFENSE),
    "after_defense": Moment("After one's defense roll", (*DEFENSE, "activity")),
    "injured": Moment("After one is hit", (*HIT, "activity")),
    "hit_landed": Moment("After one's blow lands", HIT),
    "after_attack": Moment("After one attacks, hit or miss", ATTACK),
    "hold": Moment("After one takes hold of a foe, or wins a contest in a grapple", (*HIT, "grapple")),
    "table_rolled": Moment("After one rolls on one of the book's tables", (*ATTACK, "table")),
    "felled": Moment("When one is put out of the fight"),
    "foe_felled": Moment("When one of one's enemies is put out of the fight"),
    "revived": Moment("When one is no longer out of the fight"),
    "turn_end": Moment("At the end of one's turn", ("fight",)),
    "holding": Moment("At the end of one's turn, with a living foe in one's grip", ("fight",)),
    "fight_end": Moment("When a fight ends", ("fight",)),
    "loss": Moment("After one spends or loses from a pool", ("loss", *HIT, "occasion", "activity")),
    "recovery": Moment("After one recovers in a pool", ("loss",)),
    "carrying_on": Moment("Outside a fight, when one has lost HP or is about to treat someone"),
    "surgery": Moment("After a surgeon's roll on one", ("check",)),
    "began": Moment("When one gets a condition", ("occasion",)),
    "interval": Moment("Each time the interval of one of one's conditions passes", ("occasion", "fight")),
    "lifted": Moment("When one of one's conditions has ended, for any reason", ("occasion", "fight")),
    "rolled": Moment("After the roll for a check, and before its outcome", ANYWHERE),
    "after_roll": Moment("After any roll, while it can still be changed", (*ATTACK, "reroll", "check")),
    "expired": Moment("When one of one's conditions runs out on the clock", ("occasion",)),
    "bleeding": Moment("When a bleeding roll is due", ("wound",)),
    "spell_cast": Moment("After one casts a spell", ("spell", "check", "activity")),
    "spell_kept_up": Moment("After one pays to keep a spell up", ("spell",)),
    "day": Moment("At the end of each day"),
    "day_of_rest": Moment("After a day of rest"),
    "session_start": Moment("When a game session starts"),
    "called": Moment("When the GM calls for it"),
    "follow_up": Moment("When another check or an option calls for it", ANYWHERE),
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
