"""The places where the engine asks the rules for a value."""

from gurps_desk.core.dice import Dice
from gurps_desk.model.effect import Check, Stat
from gurps_desk.rules.catalogue.campaign import CAMPAIGN_SLOTS
from gurps_desk.rules.catalogue.declaration import Slot

WEAPON = ("weapon",)
ATTACK = (*WEAPON, "attack")
DEFENSE = (*ATTACK, "defense")
HIT = (*DEFENSE, "hit")
ANYWHERE = (*HIT, "roll", "loss", "wound", "spell", "occasion", "check")


_SHEET = (
    Slot("basic_lift", "Basic Lift"),
    Slot("thrust", "Thrust damage", Dice(), ("strength",)),
    Slot("swing", "Swing damage", Dice(), ("strength",)),
    Slot("damage.trade_adds", "Large damage adds become dice", False),
    Slot("trait.multiplicative", "Enhancements and limitations multiply", False),
    Slot("encumbrance.limit", "Weight at which a level of encumbrance ends"),
    Slot("move.unencumbered", "Move before encumbrance"),
    Slot("move", "Move"),
    Slot("move.unhurt", "Move, wounds and fatigue aside"),
    Slot("dodge", "Dodge"),
    Slot("parry.share", "Share of skill that counts toward Parry", 0, WEAPON),
    Slot("parry.adds", "Flat part of Parry", 0, WEAPON),
    Slot("block.share", "Share of skill that counts toward Block", 0, WEAPON),
    Slot("block.adds", "Flat part of Block", 0, WEAPON),
    Slot("skill.first_level", "Level that the first points in a skill buy", 0, ("price",)),
    Slot("skill.cost", "Points for a skill level", 0, ("price",)),
    Slot("default.cap", "Highest score that counts toward a default", 20),
    Slot("default.stat", "Score that skills are based on", 0),
    Slot("weapon.unwieldiness", "Bulk by length and handling", 0, WEAPON),
)
_ROLLS = (
    Slot("roll.penalty", "Wound and fatigue penalty", 0, ("roll",)),
    Slot("roll.target", "Any success roll", 0, ("roll", "occasion", *WEAPON)),
)
_ORDER = (
    Slot("round.seconds", "Length of a round", 1),
    Slot("round.shortest", "Shortest round that the GM may set", 1),
    Slot("round.longest", "Longest round that the GM may set", 1),
    Slot("round.book_turns", "Book turns that fit in a round", 1),
    Slot("initiative.speed", "Speed for turn order"),
    Slot("initiative.dice", "Dice rolled for initiative", Dice()),
    Slot("initiative.score", "Initiative", 0, ("initiative", *WEAPON)),
    Slot("initiative.boost", "Change to initiative within a round"),
    Slot("initiative.tie_1", "First tie-break", 0, WEAPON),
    Slot("initiative.tie_2", "Second tie-break", 0, WEAPON),
    Slot("initiative.tie_3", "Third tie-break", 0, WEAPON),
    Slot("initiative.declarations", "Declaring actions: none, grid or spoken", "none"),
    Slot("maneuver.allowed", "May take a maneuver", True),
)
_ATTACKING = (
    Slot("range.modifier", "Speed and range modifier", 0, ATTACK),
    Slot("size.modifier", "Target size modifier", 0, ATTACK),
    Slot("attack.allowed", "May attack", True, ATTACK),
    Slot("attack.skill", "Attack roll", 0, ATTACK),
    Slot("attack.aim", "Bonus from aiming or evaluating", 0, ATTACK),
    Slot("attack.count", "Attacks in the turn", 1, ATTACK),
    Slot("attack.feints_first", "A feint comes before the attack", False, ATTACK),
    Slot("attack.hits", "Hits scored", 1, ATTACK),
    Slot("attack.near_miss", "A miss hits the torso instead", False, ATTACK),
    Slot("attack.location", "Location struck", "", ATTACK),
    Slot("attack.critical_table", "Table for a critical hit", "critical_hit", ATTACK),
    Slot("attack.unreadies", "Attacking leaves the weapon unready", False, ATTACK),
    Slot("weapon.may_recover", "An unbalanced weapon may both attack and parry", False, WEAPON),
    Slot("defense.declared_first", "The defense is chosen before the attack roll", False, ATTACK),
    Slot("defense.allowed", "May use a defense", True, DEFENSE),
    Slot("defense.skill", "Defense roll", 0, DEFENSE),
    Slot("defense.shield", "Shield's bonus to a defense", 0, DEFENSE),
    Slot("defense.passive", "Armor's bonus to a defense", 0, DEFENSE),
    Slot("defense.passive_roll", "Armor and shield alone give a defense roll", False, DEFENSE),
    Slot("defense.tries", "Defenses against one attack", 1, ATTACK),
    Slot("defense.hits_avoided", "Hits avoided by a defense", 1, DEFENSE),
)
_INJURY = (
    Slot("damage.adds", "Adds to the damage dice", 0, HIT),
    Slot("damage.maximum", "The dice count as their highest", False, HIT),
    Slot("damage.basic", "Basic damage", 0, HIT),
    Slot("damage.dr", "DR against the blow", 0, HIT),
    Slot("damage.multiplier", "Wounding multiplier", 1, HIT),
    Slot("damage.blow", "Damage after DR and wounding", 0, HIT),
    Slot("damage.injury", "Injury", 0, HIT),
    Slot("damage.pool", "Pool that the injury comes off", "hp", HIT),
    Slot("injury.cripples_at", "Least injury that cripples (0 for none)", 0, HIT),
    Slot("injury.major", "It is a major wound", False, HIT),
    Slot("knockback.yards", "Yards of knockback", 0, HIT),
    Slot("death.lines", "Death checks due by a given HP", 0, ("loss",)),
    Slot("wound.severity", "Class of a wound", "", ("wound",)),
    Slot("bleeding.starts", "A wound bleeds", False, ("wound",)),
    Slot("bleeding.per_wound", "Each wound has its own countdown", False),
    Slot("bleeding.needs_rolls", "The bleeding calls for rolls", True, ("wound",)),
    Slot("bleeding.first", "Seconds to the first bleeding roll, or to its stopping", 60, ("wound",)),
    Slot("bleeding.interval", "Seconds between bleeding rolls", 60, ("wound",)),
    Slot("bandage.seconds", "Seconds to bandage a wound", 60),
    Slot("first_aid.dice", "HP restored by First Aid", Dice(), ("healing",)),
    Slot("first_aid.seconds", "Seconds that First Aid takes", 1800, ("healing",)),
    Slot("spell.skill", "Casting roll", 0, ("spell",)),
    Slot("spell.discount", "Energy saved by high skill", 0, ("spell",)),
    Slot("spell.energy", "Energy spent on a casting", 0, ("spell", "check")),
)

SLOTS = {slot.name: slot for slot in (*_SHEET, *_ROLLS, *_ORDER, *_ATTACKING, *_INJURY, *CAMPAIGN_SLOTS)}


def slots_opened_by(effect: object) -> tuple[Slot, ...]:
    if isinstance(effect, Stat):
        cost = Slot(f"{effect.id}.cost", f"Cost of {effect.name}", 0, ("price",))
        rest = Slot(f"{effect.id}.rest", f"Seconds of rest for a point of {effect.name} (0 for none)")
        return (Slot(effect.id, effect.name), cost, *((rest,) if effect.kind == "pool" else ()))
    if isinstance(effect, Check):
        return (
            Slot(f"{effect.id}.due", f"{effect.name} is called for", False, ANYWHERE),
            Slot(f"{effect.id}.roll", f"What is rolled for {effect.name}", "", ANYWHERE),
            Slot(f"{effect.id}.target", effect.name, 0, ANYWHERE),
        )
    return ()
