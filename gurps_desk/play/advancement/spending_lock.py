"""The lock on spending points during play, and the GM's overrides of it."""

from collections import Counter
from datetime import datetime

from gurps_desk.core.errors import DeskError
from gurps_desk.core.numbers import Number, signed
from gurps_desk.core.working import Secret
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Character
from gurps_desk.model.game_session import GameSession, Override
from gurps_desk.play.advancement.party import blank_player_sheet
from gurps_desk.play.base.log_visibility import announce
from gurps_desk.rules.derived.points import points_of
from gurps_desk.rules.derived.sheet import Sheet, sheet_of
from gurps_desk.rules.evaluation.scope import Situation

_IN_PLAY = Situation({"in_play": True})


def session_in_play(campaign: Campaign) -> GameSession | None:
    return campaign.sessions[-1] if campaign.sessions and campaign.sessions[-1].ended is None else None


def session_situation(campaign: Campaign) -> Situation:
    return Situation({"in_play": session_in_play(campaign) is not None})


def locks_during_play(campaign: Campaign) -> bool:
    """Whether the rules in force lock anyone at all."""
    sheets = (sheet_of(each, campaign.rulebook) for each in campaign.characters if each.role == "player")
    return any(not sheet.flag("spending.allowed", _IN_PLAY) for sheet in (blank_player_sheet(campaign), *sheets))


def open_overrides(campaign: Campaign) -> list[Override]:
    session = session_in_play(campaign)
    return [override for override in session.overrides if override.ended is None] if session else []


def lock_reason(campaign: Campaign, character: Character) -> str:
    """Why the character cannot spend points now; empty if it can."""
    overridden = any(override.character in ("", character.id) for override in open_overrides(campaign))
    return "" if overridden else _rules_reason(campaign, character)


def session_locking(campaign: Campaign, character: Character, moment: datetime) -> int | None:
    """The number of the game session that kept the character from spending at a real `moment`, if one did."""

    def covers(period: GameSession | Override) -> bool:
        return period.started <= moment and (period.ended is None or moment < period.ended)

    if character.role != "player" or sheet_of(character, campaign.rulebook).flag("spending.allowed", _IN_PLAY):
        return None
    for number, session in enumerate(campaign.sessions, 1):
        if covers(session) and not any(
            covers(each) for each in session.overrides if each.character in ("", character.id)
        ):
            return number
    return None


def refuse_if_locked(campaign: Campaign, character: Character) -> None:
    if reason := lock_reason(campaign, character):
        raise DeskError(f"{reason}. The GM can unlock spending on the Campaign page.")


def enforce_spending_lock(campaign: Campaign, before: Character, after: Character) -> Campaign:
    """Refuse a change to what a locked character's points are spent on. Under an override, log it."""
    if before.build is after.build or not _rules_reason(campaign, before):
        return campaign
    old, new = (sheet_of(each, campaign.rulebook) for each in (before, after))
    dropped, bought = _purchases(old) - _purchases(new), _purchases(new) - _purchases(old)
    if not (dropped or bought):
        return campaign
    refuse_if_locked(campaign, before)
    names = ", ".join(dict.fromkeys(name for name, _ in (*bought, *dropped)))
    difference = signed(points_of(new).spent.value - points_of(old).spent.value)
    return campaign.logged(f"{after.name} changes {names} by the GM's override", f"{difference} spent", "ruling")


def unlock(campaign: Campaign, now: datetime, character_id: str = "", reason: str = "") -> Campaign:
    """Lift the lock for one character, or for all, until `relock` or the end of the session."""
    if (session := session_in_play(campaign)) is None:
        raise DeskError("No game session is under way, so there is no lock to lift.")
    whom = campaign.character(character_id).name if character_id else "everyone"
    override = Override(character=character_id, reason=reason.strip(), started=now)
    campaign = with_last_session(campaign, session.but(overrides=(*session.overrides, override)))
    return announce(campaign, (), f"The GM unlocks spending for {whom}", Secret(override.reason), "ruling")


def relock(campaign: Campaign, now: datetime) -> Campaign:
    if not open_overrides(campaign):
        return campaign
    campaign = with_last_session(campaign, overrides_ended(campaign.sessions[-1], now))
    return announce(campaign, (), "The GM locks spending again", kind="ruling")


def overrides_ended(session: GameSession, now: datetime) -> GameSession:
    return session.but(overrides=tuple(each if each.ended else each.but(ended=now) for each in session.overrides))


def with_last_session(campaign: Campaign, session: GameSession) -> Campaign:
    return campaign.but(sessions=(*campaign.sessions[:-1], session))


def _rules_reason(campaign: Campaign, character: Character) -> str:
    if character.role != "player":
        return ""
    return sheet_of(character, campaign.rulebook).refusal("spending.allowed", session_situation(campaign))


def _purchases(sheet: Sheet) -> Counter[tuple[str, Number]]:
    """What points were spent on, by name and cost. The total alone would miss one skill being traded for another."""
    return Counter((term.label, term.amount) for kind in points_of(sheet).by_kind.values() for term in kind.terms)
