"""Writing a whole character as the top object of a GCS sheet."""

import base64
import binascii
from contextlib import suppress
from datetime import date

from gurps_desk.model.build import Profile
from gurps_desk.model.character import Award, Character
from gurps_desk.storage.gcs.writing.rows import RowWriter
from gurps_desk.storage.gcs.writing.settings import settings
from gurps_desk.storage.gcs.writing.values import Ids, Json, decimal, decimal_text, pounds, without_blanks

DETAILS = ("organization", "religion", "birthday", "eyes", "hair", "skin", "handedness")
"""The details of a profile that GCS has fields for."""


def sheet_json(character: Character) -> Json:
    """The sheet's JSON. It is deterministic, so has no file dates yet. Empty lists are written for the Game Aid."""
    build, rows = character.build, RowWriter(Ids(), character.state)
    return {
        "version": 5,
        "id": sheet_id(character),
        "total_points": decimal(character.total_points),
        "points_record": list(map(_award, reversed(character.ledger))),
        "profile": without_blanks(name=character.name, player_name=character.player, SM=int(build.bought.get("sm", 0)))
        | _profile(build.profile),
        "settings": settings(build),
        "traits": list(map(rows.trait, build.traits)),
        "skills": list(map(rows.skill, build.skills)),
        "spells": list(map(rows.spell, build.spells)),
        "equipment": list(map(rows.item, build.carried)),
        "other_equipment": list(map(rows.item, build.stored)),
        "notes": list(map(rows.note, build.notes)),
    }


def sheet_id(character: Character) -> str:
    """A GCS id that is the same at every export. An origin id not from GCS is not unique, so the name is added."""
    origin = character.origin
    source_id = origin and (origin.id if len(origin.id) == len("A") + 16 else origin.id + origin.name)
    return Ids().new("A", source_id or "", character.id)


def _award(award: Award) -> Json:
    written = {"points": decimal(award.points)} | without_blanks(reason=award.reason)
    with suppress(ValueError):
        written["when"] = f"{date.fromisoformat(award.date)}T12:00:00Z"
    return written


def _profile(profile: Profile) -> Json:
    details = {caption.lower(): text for caption, text in profile.details.items() if caption.lower() in DETAILS}
    feet, inches = divmod(profile.height or 0, 12)
    return without_blanks(
        title=profile.title,
        gender=profile.gender,
        age=profile.age,
        height=profile.height and f"{feet}'{decimal_text(inches)}\"",
        weight=profile.weight and pounds(profile.weight),
        tech_level=profile.tech_level,
        portrait=_portrait(profile.portrait),
        **details,
    )


def _portrait(text: str) -> str:
    """The portrait as padded base64 on one line. GCS refuses the whole file otherwise."""
    try:
        return base64.b64encode(base64.b64decode(text + "==")).decode()
    except (binascii.Error, ValueError):
        return ""
