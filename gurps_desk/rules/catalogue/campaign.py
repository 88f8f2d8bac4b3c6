"""What the rules decide between fights: new characters, spending points, idle skills and awards."""

from gurps_desk.rules.catalogue.declaration import Slot, Variable

CAMPAIGN_SLOTS = (
    Slot("points.starting", "Starting points"),
    Slot("points.replacement", "Points for a character who joins later", 0, ("succession",)),
    Slot("retirement.offered", "A character may retire", False),
    Slot("retirement.allowed", "A character may retire now", True, ("session",)),
    Slot("patron.cost", "Cost of a retired character as a Patron"),
    Slot("spending.allowed", "Points may be spent or converted", True, ("session",)),
    Slot("maintenance.months", "Idle months that put a skill to a check (0 for never)"),
    Slot("maintenance.spells", "Idle spells are checked too", False),
    Slot("maintenance.target", "Roll to keep an idle skill"),
    Slot("maintenance.levels_lost", "Levels that an idle skill loses", 0, ("check",)),
    Slot("maintenance.least_points", "Points that always stay in a skill"),
    Slot("session.checklist", "A game session closes with the table of awards", False),
)

CAMPAIGN_SITUATIONS = {
    "succession": (Variable("predecessor.points", "points of the character to follow"),),
    "session": (Variable("in_play", "a game session is under way", False),),
}
