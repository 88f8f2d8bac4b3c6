"""The GM's overrides of conditions, postures, wounds and countdowns. Each is logged."""

from collections.abc import Callable

from gurps_desk.core.errors import DeskError
from gurps_desk.core.text import counted, normalize
from gurps_desk.core.units import duration_text
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.fight import Countdown
from gurps_desk.model.state import Condition, RollGroup, Wound
from gurps_desk.play import engine
from gurps_desk.play.base.draft import Draft
from gurps_desk.play.base.lookups import combatant_in, sheet_in
from gurps_desk.play.procedures.readying import finish_readying
from gurps_desk.play.procedures.rule_checks import checks
from gurps_desk.play.state import conditions, pools, postures, wounds
from gurps_desk.play.state.magic import running_spells
from gurps_desk.play.state.turn_order import rounds_for
from gurps_desk.play.state.weapon_state import unready_reason
from gurps_desk.rules.derived.hands import usable_attacks

USUAL_ROLLS: tuple[RollGroup, ...] = ("attacks", "sight")
"""The rolls that a condition's modifier applies to by default: the ones that darkness or smoke would hinder."""


def add_condition(
    campaign: Campaign,
    character_id: str,
    name: str,
    seconds: int | None = None,
    modifier: int = 0,
    level: int = 1,
    applies_to: tuple[RollGroup, ...] = USUAL_ROLLS,
) -> Campaign:
    """Add a condition named in the rules, or in the GM's own words. `modifier` applies to the rolls in `applies_to`."""
    if not name.strip():
        raise DeskError("A condition needs a name.")
    if modifier and not applies_to:
        raise DeskError("Say which rolls take the modifier.")
    kinds = sheet_in(campaign, character_id).rules.conditions.values()
    kind = next((each.id for each in kinds if normalize(name) in (each.id, normalize(each.name))), name.strip())
    condition = Condition(kind=kind, modifier=modifier, level=level, applies_to=applies_to if modifier else ())
    return _change_conditions(
        campaign, character_id, lambda draft: conditions.add_condition(draft, character_id, condition, seconds)
    )


def end_condition(campaign: Campaign, character_id: str, kind: str) -> Campaign:
    return _change_conditions(
        campaign,
        character_id,
        lambda draft: conditions.end_conditions(draft, character_id, lambda each: each.kind == kind),
    )


def end_one_condition(campaign: Campaign, character_id: str, condition: Condition) -> Campaign:
    """End this condition, and leave any others of its kind, such as a second dose of poison."""
    held = next((each for each in campaign.character(character_id).state.conditions if each == condition), None)
    return _change_conditions(
        campaign,
        character_id,
        lambda draft: conditions.end_conditions(draft, character_id, lambda each: each is held),
    )


def _change_conditions(campaign: Campaign, character_id: str, change: Callable[[Draft], None]) -> Campaign:
    def with_consequences(draft: Draft) -> None:
        before = draft.sheet(character_id)
        change(draft)
        if moment := conditions.fall_or_revival(before, draft.sheet(character_id)):
            draft.then(*checks.moments_due(draft, moment, [character_id], {}))

    return engine.perform(campaign, with_consequences)


def set_posture(campaign: Campaign, character_id: str, posture: str) -> Campaign:
    return engine.perform(campaign, lambda draft: postures.set_posture(draft, character_id, posture))


def make_ready(campaign: Campaign, character_id: str, weapon_id: str) -> Campaign:
    """Load and ready a weapon at no cost in time."""
    return engine.perform(campaign, lambda draft: finish_readying(draft, character_id, weapon_id))


def make_all_ready(campaign: Campaign, character_id: str) -> Campaign:
    def change(draft: Draft) -> None:
        for attack in usable_attacks(draft.sheet(character_id)):
            now = draft.sheet(character_id).attack(attack.weapon.id)
            if now and (unready_reason(now) or now.sheet.state.shots_fired.get(now.weapon.id)):
                finish_readying(draft, character_id, now.weapon.id)

    return engine.perform(campaign, change)


def stop_bleeding(campaign: Campaign, character_id: str, wound_id: str = "") -> Campaign:
    return engine.perform(campaign, lambda draft: wounds.stop_bleeding(draft, character_id, wound_id))


def reclass_wound(campaign: Campaign, character_id: str, wound_id: str, severity: str) -> Campaign:
    """Change a wound's severity to one in `wound_classes`. Unless it is bandaged, its bleeding starts over."""

    def change(draft: Draft) -> None:
        wound = _wound(draft, character_id, wound_id)
        draft.say(
            character_id,
            f": the GM calls the {wounds.wound_text(draft.sheet(character_id), wound)} {severity}",
            kind="ruling",
        )
        sheet, reclassed = draft.sheet(character_id), wound.but(severity=severity)
        # If the wound is not bleeding though it could not have stopped by itself, it was bandaged.
        bandaged = not wound.bleeding and sheet.flag("bleeding.needs_rolls", wounds.wound_situation(wound))
        if bandaged or conditions.is_dead(sheet):
            wounds.put_wound(draft, character_id, reclassed)
        else:
            wounds.open_wound(draft, character_id, reclassed)

    return engine.perform(campaign, change)


def remove_wound(campaign: Campaign, character_id: str, wound_id: str) -> Campaign:
    """Take a wound away, and give back the HP it still costs."""

    def change(draft: Draft) -> None:
        wound, sheet = _wound(draft, character_id, wound_id), draft.sheet(character_id)
        draft.set_state(character_id, wounds=tuple(each for each in sheet.state.wounds if each is not wound))
        draft.say(character_id, f": the GM removes the {wounds.wound_text(sheet, wound)}", kind="ruling")
        pools.take_and_queue_checks(draft, character_id, "hp", wound.healed - wound.injury, "wound removed")

    return engine.perform(campaign, change)


def add_countdown(
    campaign: Campaign, label: str, character_id: str = "", seconds: int = 0, book_turns: int = 0
) -> Campaign:
    """Add a countdown on the game clock or, for a combatant with `book_turns`, in the equivalent number of rounds."""
    if not label.strip() or max(seconds, book_turns) <= 0:
        raise DeskError("A countdown needs a name and a length.")
    draft = Draft(campaign)
    countdown = Countdown(id=draft.new_id(), label=label.strip(), character=character_id)
    if book_turns and combatant_in(campaign, character_id):
        rounds = rounds_for(campaign, book_turns)
        countdown, span = countdown.but(turns_left=rounds), counted(rounds, "turn")
    else:
        countdown = countdown.but(ends_at=campaign.clock + (seconds or book_turns))
        span = duration_text(seconds or book_turns)
    draft.say(character_id, f": {countdown.label}, {span} to go")
    return draft.campaign.with_countdown(countdown)


def cancel_countdown(campaign: Campaign, countdown_id: str) -> Campaign:
    def change(draft: Draft) -> None:
        if countdown := next((each for each in campaign.countdowns if each.id == countdown_id), None):
            draft.campaign = draft.campaign.without_countdown(countdown)
            draft.say(countdown.character, f": {countdown.label} is called off", kind="ruling")
            running_spells.lift(draft, countdown)

    return engine.perform(campaign, change)


def fill_table(campaign: Campaign, table_id: str, results: dict[int, str]) -> Campaign:
    """Store the GM's text for the results of a table in `book_tables`. The log shows it when that result is rolled."""
    kept = {roll: words.strip() for roll, words in results.items() if words.strip()}
    return campaign.but(table_results={**campaign.table_results, table_id: kept})


def _wound(draft: Draft, character_id: str, wound_id: str) -> Wound:
    if (wound := wounds.find_wound(draft.sheet(character_id), wound_id)) is None:
        raise DeskError("That wound has healed.")
    return wound
