"""What the turn order shows of each combatant: defenses, penalty, conditions and countdowns."""

from collections.abc import Iterable

from gurps_desk.core.memo import cache_by_identity
from gurps_desk.core.text import counted
from gurps_desk.core.units import MINUTE, duration_text
from gurps_desk.core.working import Worked
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.declaration import RANDOM_LOCATION
from gurps_desk.model.state import Condition
from gurps_desk.model.task import Bleed, Moment, RunOut
from gurps_desk.play.base.lookups import sheet_in
from gurps_desk.play.commands.declarations import default_declaration
from gurps_desk.play.state.attacks.defense_choices import Defense, baseline_defense, defenses_of
from gurps_desk.play.state.attacks.strike import Strike
from gurps_desk.play.state.clock_events import upcoming_events
from gurps_desk.play.state.conditions import condition_name, ends_in_a_roll, is_dead
from gurps_desk.play.state.postures import posture_notes
from gurps_desk.play.state.roll_targets import RollBasis, roll_target
from gurps_desk.play.state.weapon_state import held_missile_spell
from gurps_desk.play.state.wounds import bleeding_notes
from gurps_desk.rules.derived.hands import hands_free, in_hand, is_sheathed
from gurps_desk.rules.derived.sheet import Sheet

_LONGEST_FIGHT = 10 * MINUTE
"""The turn order does not say when the fallen will wake, if that is later than this."""
_CLOTS = "clots"


def best_defenses(sheet: Sheet) -> dict[str, Defense]:
    """The best Dodge, Parry and Block, preferring the weapon in hand, and then whatever needs no drawing."""
    held = in_hand(sheet)

    def rank(defense: Defense) -> tuple[object, ...]:
        wielded = bool(held and defense.attack and defense.attack.owner is held.owner)
        return wielded, not _why_not_at_hand(sheet, defense), defense.level.value

    return {defense.kind: defense for defense in sorted(defenses_of(sheet), key=rank)}


@cache_by_identity(256)
def defenses_now(sheet: Sheet) -> dict[str, tuple[Worked, str]]:
    """For each kind of defense, its target against a frontal blow to the torso, and any reason that it is refused."""
    defender = baseline_defense(sheet)
    return {
        kind: (defender.target(each), defender.refusal(each) or _why_not_at_hand(sheet, each))
        for kind, each in best_defenses(sheet).items()
    }


def _why_not_at_hand(sheet: Sheet, defense: Defense) -> str:
    if defense.attack and _needs_drawing(defense):
        return f"{defense.attack.name} is not in hand"
    return "No hand is free" if _needs_a_hand(sheet, defense) else ""


def _needs_drawing(defense: Defense) -> bool:
    return bool(defense.attack and defense.kind == "parry" and is_sheathed(defense.attack))


def _needs_a_hand(sheet: Sheet, defense: Defense) -> bool:
    return defense.bare_handed and not hands_free(sheet)


def defense_remark(sheet: Sheet, defense: Defense) -> str:
    """How one of the `best_defenses` stands at present, in a few words: `unarmed, 7 now` or `not in hand`."""
    if defense.attack and _needs_a_hand(sheet, defense):
        return "needs a free hand"
    roll, refusal = defenses_now(sheet)[defense.kind]
    unarmed = defense.attack and defense.attack.situation.facts["weapon.natural"]
    barred = "not in hand" if _needs_drawing(defense) else "not now"
    now = barred if refusal else f"{roll} now" if roll.value != defense.level.value else ""
    return ", ".join(filter(None, ("unarmed" if unarmed else "", now)))


def attack_penalty(sheet: Sheet) -> Worked:
    """What wounds, fatigue, shock and the GM's conditions take from an attack."""
    return roll_target(sheet, RollBasis(Worked(), "attack", "dx"))


def most_urgent_first(sheet: Sheet, conditions: Iterable[Condition]) -> list[Condition]:
    """Sort conditions for a line that may be cut short: incapacitating, then maneuver-limiting, and leveled last."""
    limiting = sheet.rules.names_read_for("maneuver.allowed")

    def rank(condition: Condition) -> tuple[bool, ...]:
        kind = sheet.rules.conditions.get(condition.kind)
        return not (kind and kind.out), f"condition.{condition.kind}" not in limiting, bool(kind and kind.has_levels)

    return sorted(conditions, key=rank)


def conditions_of(sheet: Sheet) -> list[str]:
    """The names of the character's conditions, one for each kind: two shocks read `Shock 3+2`."""
    if not sheet.state.conditions:
        return []
    names: dict[tuple[str, bool], str] = {}
    for each in most_urgent_first(sheet, sheet.state.conditions):
        key, kind = (each.kind, each.next_round), sheet.rules.conditions.get(each.kind)
        stacks = key in names and kind and kind.has_levels
        names[key] = f"{names[key]}+{each.level}" if stacks else condition_name(sheet, each)
    return list(names.values())


def focus_text(sheet: Sheet) -> str:
    """`Evaluate 2`: the maneuver that is building a bonus, and for how many turns."""
    focus = sheet.state.stance.focus
    maneuver = sheet.rules.maneuvers.get(focus.maneuver) if focus else None
    return f"{maneuver.name} {focus.turns}" if focus and maneuver else ""


def weapon_note(sheet: Sheet) -> str:
    """A missile spell that is waiting to be thrown, or a weapon that must be readied before it is used again."""
    if sheet.out or not (sheet.state.charged or sheet.state.unready):
        return ""
    if missile := held_missile_spell(sheet):
        return f"Holds {missile.damage_for(sheet.state.charged[missile.owner.id])} {missile.name}"
    held = in_hand(sheet)
    if held and held.owner.id in sheet.state.dropped:
        return "Weapon thrown" if held.magazine.thrown and not held.shots_left else "Weapon dropped"
    return "Weapon unready" if held and held.owner.id in sheet.state.unready else ""


def crippling_notes(sheet: Sheet) -> list[str]:
    return [f"{wound.location} crippled" for wound in sheet.state.wounds if wound.disables]


def status_notes(sheet: Sheet, spells: Iterable[str] = ()) -> list[str]:
    conditions = conditions_of(sheet)
    if is_dead(sheet):
        return conditions
    # Bleeding comes early, since it goes on unnoticed and the end of the line may not fit.
    notes = [*conditions[:1], *bleeding_notes(sheet), *conditions, *spells, *posture_notes(sheet)]
    return list(dict.fromkeys([*notes, *crippling_notes(sheet), *sheet.badges]))


def spells_by_subject(campaign: Campaign) -> dict[str, tuple[str, ...]]:
    """The names of the spells that are running on each character."""
    found: dict[str, tuple[str, ...]] = {}
    for each in campaign.countdowns:
        if each.cast and each.casting and not each.casting.leaves and (subject := campaign.find(each.casting.subject)):
            found[subject.id] = (*found.get(subject.id, ()), each.label.removesuffix(f" on {subject.name}"))
    return found


def countdowns_by_character(campaign: Campaign, *, for_turn_order: bool = False) -> dict[str, tuple[str, ...]]:
    """Each character's countdowns in words, soonest first. Wounds that will clot by themselves come last."""
    found: dict[str, list[str]] = {}
    for countdown in campaign.countdowns:
        if countdown.turns_left is not None:
            words = (
                f"{countdown.label}: {counted(countdown.turns_left, 'more turn') if countdown.turns_left else 'now'}"
            )
            found.setdefault(countdown.character, []).append(words)
    running = {each.id for each in campaign.countdowns if each.cast}
    for event in upcoming_events(campaign):
        label = event.label
        if isinstance(event.task, Bleed):
            wounds = campaign.character(event.character).state.wounds
            rolls = any(w.id == event.task.wound and w.next_roll is not None for w in wounds)
            label = "bleeding roll" if rolls else _CLOTS
        elif isinstance(event.task, Moment) and event.task.moment == "interval":
            label += ": next"
        elif isinstance(event.task, Moment):
            sheet = sheet_in(campaign, event.character)
            if for_turn_order and sheet.out and event.at - campaign.clock > _LONGEST_FIGHT:
                continue
            rolled = ends_in_a_roll(sheet, str(event.task.facts["ended"]))
            label += ": roll" if rolled else " ends"
        elif isinstance(event.task, RunOut) and event.task.countdown in running:
            label += " ends"
        found.setdefault(event.character, []).append(f"{label} in {duration_text(max(0, event.at - campaign.clock))}")
    return {who: tuple(sorted(words, key=lambda each: each.startswith(_CLOTS))) for who, words in found.items()}


def is_anything_due_soon(campaign: Campaign) -> bool:
    """Whether a countdown may end within the minute that few fights outlast."""
    in_turns = any(each.turns_left is not None for each in campaign.countdowns)
    return in_turns or any(event.at - campaign.clock <= MINUTE for event in upcoming_events(campaign))


def lasting_effect_lines(campaign: Campaign, character_ids: Iterable[str]) -> list[str]:
    """A line for each active character who is under a condition or a spell: `Ann: Nauseated (for 2 min).`"""
    spells, lines = spells_by_subject(campaign), []
    for sheet in (sheet_in(campaign, who) for who in character_ids if campaign.find(who)):
        cast = spells.get(sheet.character.id, ())
        names = [
            name + (f" (for {duration_text(max(0, each.ends_at - campaign.clock))})" if each.ends_at else "")
            for each in sheet.state.conditions
            if not (name := condition_name(sheet, each)).startswith(cast)
        ]
        if (names or cast) and sheet.character.status == "active":
            lines.append(f"{sheet.character.name}: {', '.join((*names, *cast))}.")
    return lines


def declaration_text(campaign: Campaign, character_id: str) -> str:
    """What someone means to do, in a line: `Attack → Frank · Spear (thrust) · vitals`."""
    strike = Strike(campaign, character_id, default_declaration(campaign, character_id))
    maneuver, card = strike.maneuver, strike.declaration
    if maneuver is None:
        return ""
    parts = [maneuver.name + (f" → {strike.foe.character.name}" if strike.foe and maneuver.has_target else "")]
    if strike.attacks or maneuver.action in ("feint", "aim", "ready"):
        parts.append(strike.title)
    if strike.attacks and strike.foe and card.location:
        parts.append("anywhere" if card.location == RANDOM_LOCATION else card.location.lower())
    return " · ".join(parts)
