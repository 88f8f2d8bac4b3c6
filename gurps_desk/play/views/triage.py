"""The wounds in order of urgency, and all that is counting down."""

import math
from typing import NamedTuple

from gurps_desk.core.text import counted
from gurps_desk.core.units import duration_text
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.state import Wound
from gurps_desk.play.base.lookups import sheet_in
from gurps_desk.play.commands import healing
from gurps_desk.play.state.conditions import condition_name, duration_kind
from gurps_desk.play.state.wounds import bleeds_with_another, wound_text


class WoundRow(NamedTuple):
    patient: str
    wound: Wound
    name: str
    hp: int
    full_hp: int
    description: str
    due_in: int | None
    healers: str
    shares_a_roll: bool
    """Whether it bleeds along with another of the patient's wounds, under rules with one roll for them all."""


class TimerRow(NamedTuple):
    key: str
    label: str
    owner: str
    left: str
    icon_name: str
    countdown: str = ""
    condition: tuple[str, str] = ("", "")
    """The id of the character who has the condition, and the condition's kind."""


def wound_rows(campaign: Campaign) -> list[WoundRow]:
    rows = []
    for patient, wound in healing.triage(campaign):
        sheet = sheet_in(campaign, patient.id)
        jobs = (
            job
            for job in campaign.countdowns
            if job.treatment and job.treatment.patient == patient.id and job.treatment.wound in ("", wound.id)
        )
        healers = ", ".join(dict.fromkeys(campaign.character(job.character).name for job in jobs))
        due_in = max(0, wound.bleeding.next_at - campaign.clock) if wound.bleeding else None
        hp = sheet.current("hp"), sheet.stat("hp").whole
        shares = bleeds_with_another(sheet, wound)
        rows.append(WoundRow(patient.id, wound, patient.name, *hp, wound_text(sheet, wound), due_in, healers, shares))
    return rows


def timer_rows(campaign: Campaign) -> list[TimerRow]:
    """Countdowns and lasting conditions, soonest first. Those counted in turns precede those on the clock."""
    rows: list[tuple[tuple[bool, float], TimerRow]] = []
    for each in campaign.countdowns:
        on_clock, owner = each.ends_at is not None, campaign.find(each.character)
        left = max(0, (each.ends_at or 0) - campaign.clock) if on_clock else each.turns_left or 0
        text = duration_text(left) if on_clock else counted(left, "turn")
        picture = "spell" if each.casting else "bandage" if each.treatment else "hourglass"
        row = TimerRow(each.id, each.label, owner.name if owner else "", text, picture, countdown=each.id)
        rows.append(((on_clock, left), row))
    for owner in campaign.characters:
        for place, condition in enumerate(owner.state.conditions):
            sheet, timed = sheet_in(campaign, owner.id), condition.ends_at is not None
            if timed or (owner.status == "active" and duration_kind(sheet, condition) == "until_removed"):
                left = max(0, (condition.ends_at or 0) - campaign.clock)
                label, text = condition_name(sheet, condition), duration_text(left) if timed else "until ended"
                row = TimerRow(f"{owner.id}:{place}", label, owner.name, text, "bolt")
                rows.append(((True, left if timed else math.inf), row._replace(condition=(owner.id, condition.kind))))
    return [row for _, row in sorted(rows, key=lambda each: each[0])]
