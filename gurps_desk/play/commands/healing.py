"""Treatment and healing, as the GM orders them."""

import math
from collections.abc import Collection
from typing import NamedTuple

from gurps_desk.core.dice import Dice
from gurps_desk.core.errors import DeskError
from gurps_desk.core.units import duration_text
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Character
from gurps_desk.model.fight import Countdown, Treatment
from gurps_desk.model.state import Wound
from gurps_desk.model.task import PassTime, RollDice
from gurps_desk.play import engine
from gurps_desk.play.base.draft import Draft
from gurps_desk.play.base.lookups import sheet_in
from gurps_desk.play.procedures.treatment import (
    healing_basis,
    healing_situation,
    job_name,
    needs_a_bandage,
    surgery_basis,
)
from gurps_desk.play.state import pools
from gurps_desk.play.state.roll_targets import roll_target
from gurps_desk.play.state.wounds import find_wound
from gurps_desk.rules.derived.sheet import Sheet


class PatientWound(NamedTuple):
    patient: Character
    wound: Wound


def triage(campaign: Campaign) -> list[PatientWound]:
    """The wounds of active characters, grouped by patient: the party first, then by the soonest bleeding roll."""

    def urgency(wound: Wound) -> tuple[float, bool, bool, int]:
        next_roll = math.inf if wound.next_roll is None else wound.next_roll
        return next_roll, not wound.bleeding, wound.first_aid_given, -wound.injury

    patients = [each for each in campaign.characters if each.status == "active" and each.state.wounds]
    patients.sort(key=lambda each: (each.role != "player", min(map(urgency, each.state.wounds))))
    listed = (PatientWound(each, wound) for each in patients for wound in sorted(each.state.wounds, key=urgency))
    return [each for each in listed if each.wound.is_open or not each.wound.permanent]


def healers(campaign: Campaign) -> list[tuple[Character, int]]:
    """Each character able to treat a wound, with their current target number: the party first, then by skill."""
    able = [sheet_in(campaign, each.id) for each in campaign.characters if each.status == "active"]
    rated = [(sheet.character, roll_target(sheet, healing_basis(sheet)).whole) for sheet in able if not sheet.out]
    return sorted(rated, key=lambda each: (each[0].role != "player", -each[1]))


def treat(campaign: Campaign, healer_id: str, patient_id: str, wound_id: str = "", wait: bool = True) -> Campaign:
    """Bandage one wound or, with no wound named, give First Aid. It starts when the healer is next free.

    A bandage goes ahead of the healer's pending First Aid, which is delayed by the time that it takes.
    With `wait`, the clock runs on to the roll. Without, others can be set to work at the same time.
    """
    healer, patient = sheet_in(campaign, healer_id), sheet_in(campaign, patient_id)
    treatment = Treatment(patient=patient_id, wound=wound_id)
    name, wound = patient.character.name, find_wound(patient, wound_id)
    _check_able(campaign, healer, treatment)
    if wound_id and not (wound and needs_a_bandage(patient, wound)):
        raise DeskError("That wound needs no bandage.")
    if not wound_id and all(each.first_aid_given for each in patient.state.wounds):
        raise DeskError(f"{name} has no wound that First Aid has not been tried on.")
    campaign = campaign if wound else _bandage_all(campaign, healer_id, patient.character)
    situation = healing_situation(healer, campaign.tech_level)
    seconds = patient.work("bandage.seconds").whole if wound else healer.work("first_aid.seconds", situation).whole
    jobs = [each for each in campaign.countdowns if each.character == healer_id and each.treatment]
    put_back = [each for each in jobs if wound and each.treatment and not each.treatment.wound]
    starts_at = max([campaign.clock, *(each.ends_at or 0 for each in jobs if each not in put_back)])
    ends_at = starts_at + max(1, seconds)
    return _schedule_treatment(
        Draft(_delayed(campaign, put_back, ends_at - starts_at)), healer_id, treatment, ends_at, wait=wait
    )


def operate(campaign: Campaign, healer_id: str, patient_id: str, wait: bool = True) -> Campaign:
    """Schedule one attempt to stabilize the patient. It starts when the surgeon is next free."""
    healer, patient = sheet_in(campaign, healer_id), sheet_in(campaign, patient_id)
    treatment = Treatment(patient=patient_id, surgery=True)
    _check_able(campaign, healer, treatment)
    if not patient.flag("surgery.needed"):
        raise DeskError(f"{patient.character.name} needs no surgery.")
    if surgery_basis(healer) is None:
        raise DeskError(f"{healer.character.name} has no Surgery, nor a medical skill to default it from.")
    busy = (each.ends_at or 0 for each in campaign.countdowns if each.character == healer_id and each.treatment)
    ends_at = max([campaign.clock, *busy]) + max(1, patient.work("surgery.seconds").whole)
    return _schedule_treatment(Draft(campaign), healer_id, treatment, ends_at, wait=wait)


def _check_able(campaign: Campaign, healer: Sheet, treatment: Treatment) -> None:
    if healer.out:
        raise DeskError(f"{healer.character.name} is in no state to help.")
    if any(each.treatment == treatment for each in campaign.countdowns):
        raise DeskError("Someone is already seeing to that.")


def _schedule_treatment(draft: Draft, healer_id: str, treatment: Treatment, ends_at: int, *, wait: bool) -> Campaign:
    label = job_name(draft.sheet(treatment.patient), treatment)
    countdown = Countdown(id=draft.new_id(), label=label, character=healer_id, ends_at=ends_at, treatment=treatment)
    draft.say(healer_id, f": {label}, done in {duration_text(ends_at - draft.campaign.clock)}")
    if not treatment.wound:
        _warn_of_bleeding(draft, ends_at)
    campaign = draft.campaign.with_countdown(countdown)
    return engine.queue(campaign, PassTime(task="time", until=ends_at)) if wait else campaign


def _delayed(campaign: Campaign, jobs: list[Countdown], seconds: int) -> Campaign:
    later = (each.but(ends_at=(each.ends_at or 0) + seconds) if each in jobs else each for each in campaign.countdowns)
    return campaign.but(countdowns=tuple(later))


def _warn_of_bleeding(draft: Draft, until: int) -> None:
    """Log each party member with an untreated wound whose bleeding roll comes before `until`."""
    campaign, warned = draft.campaign, set()
    for patient, wound in triage(campaign):
        if (due := wound.next_roll) is None or due >= until or _is_tended(campaign, patient, wound):
            continue
        if patient.role == "player" and patient.id not in warned:
            warned.add(patient.id)
            when = duration_text(max(0, due - campaign.clock))
            draft.say(patient.id, f"is still bleeding, with a roll in {when}", "A bandage can go first.", "injury")


def _bandage_all(campaign: Campaign, healer_id: str, patient: Character) -> Campaign:
    """Bandage each bleeding wound first, since First Aid takes too long to stop it in time."""
    for wound in patient.state.wounds:
        if wound.next_roll is not None and not _is_tended(campaign, patient, wound):
            campaign = treat(campaign, healer_id, patient.id, wound.id, wait=False)
    return campaign


def _is_tended(campaign: Campaign, patient: Character, wound: Wound) -> bool:
    return Treatment(patient=patient.id, wound=wound.id) in (each.treatment for each in campaign.countdowns)


def set_pool(campaign: Campaign, character_id: str, pool: str, current: int) -> Campaign:
    """Set what is left in a pool. Any roll that the change calls for follows."""
    sheet = sheet_in(campaign, character_id)
    points = sheet.state.spent.get(pool, 0) - sheet.spent_to_reach(pool, current)
    return restore(campaign, character_id, pool, points, "set by hand")


def restore(campaign: Campaign, character_id: str, pool: str, points: int, reason: str) -> Campaign:
    """Give back points, as a potion does, or take them away if `points` is negative."""
    return engine.perform(
        campaign, lambda draft: pools.take_and_queue_checks(draft, character_id, pool, -points, reason)
    )


def restore_by_dice(campaign: Campaign, characters: Collection[str], pool: str, dice: Dice) -> Campaign:
    """Ask each character to roll `dice`, and restore that many points to the pool."""
    return engine.queue(
        campaign, RollDice(task="dice", dice=str(dice), label="Healing", characters=tuple(characters), restores=pool)
    )
