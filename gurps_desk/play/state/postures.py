"""Naming and changing a character's posture."""

from gurps_desk.model.state import PlayState
from gurps_desk.play.base.draft import Draft
from gurps_desk.rules.derived.sheet import Sheet

UPRIGHT = PlayState().posture


def posture_name(sheet: Sheet, posture: str) -> str:
    return sheet.rules.choices("postures").get(posture, posture)


def posture_notes(sheet: Sheet) -> list[str]:
    """The posture's name, unless it is the usual one."""
    posture = sheet.state.posture
    return [] if posture == UPRIGHT else [posture_name(sheet, posture)]


def set_posture(draft: Draft, character_id: str, posture: str) -> None:
    sheet = draft.sheet(character_id)
    if posture != sheet.state.posture:
        draft.set_state(character_id, posture=posture)
        if not sheet.out:
            draft.say(character_id, f"is {posture_name(sheet, posture).lower()}")


def force_posture(draft: Draft, character_id: str, posture: str) -> None:
    """Change a posture involuntarily. A character who cannot fall is not brought down, unless out of the fight."""
    sheet = draft.sheet(character_id)
    if posture == UPRIGHT or sheet.out or sheet.flag("may_fall"):
        set_posture(draft, character_id, posture)


def posture_at_ease(sheet: Sheet) -> str:
    """Upright if the character can stand, or else the current posture."""
    return UPRIGHT if not sheet.out and sheet.flag("may_stand") else sheet.state.posture


def get_up(draft: Draft, character_id: str) -> None:
    """Have the character stand and pick up dropped weapons, if able. For use outside a fight."""
    state = draft.campaign.character(character_id).state
    if (state.posture != UPRIGHT or state.dropped) and not (sheet := draft.sheet(character_id)).out:
        unready = tuple(each for each in state.unready if each not in state.dropped)
        draft.set_state(character_id, posture=posture_at_ease(sheet), unready=unready, dropped=())
