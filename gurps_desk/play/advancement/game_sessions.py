"""Starting and closing a game session."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import datetime

from gurps_desk.core.errors import DeskError
from gurps_desk.core.formula import as_number
from gurps_desk.core.numbers import points_text
from gurps_desk.core.working import Secret, Worked
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.effect import Plain
from gurps_desk.model.game_session import GameSession, Grant, StandingAward
from gurps_desk.play import engine
from gurps_desk.play.advancement.party import blank_player_sheet, required_name
from gurps_desk.play.advancement.spending_lock import (
    locks_during_play,
    overrides_ended,
    session_in_play,
    with_last_session,
)
from gurps_desk.play.base.draft import Draft
from gurps_desk.play.base.log_visibility import announce
from gurps_desk.play.procedures.rule_checks import checks
from gurps_desk.play.state.character_points import with_ledger_line
from gurps_desk.play.state.idle_skills import mark_used


def start_session(campaign: Campaign, now: datetime) -> Campaign:
    if session_in_play(campaign):
        raise DeskError(f"Session {len(campaign.sessions)} is still under way.")
    campaign = campaign.but(sessions=(*campaign.sessions, GameSession(started=now, clock_at_start=campaign.clock)))
    lock = "Points cannot be spent until it ends." if locks_during_play(campaign) else ""
    campaign = announce(campaign, (), f"Session {len(campaign.sessions)} starts", lock)
    party_first = sorted(campaign.characters, key=lambda each: each.role != "player")
    living = (each.id for each in party_first if each.status == "active")
    return engine.queue(campaign, *checks.moments_due(Draft(campaign), "session_start", living, {}))


def end_session(
    campaign: Campaign,
    now: datetime,
    grants: Sequence[Grant] = (),
    skills_used: Mapping[str, Collection[str]] | None = None,
    notes: str = "",
) -> Campaign:
    """Enter each award in its ledger, and mark the skills ticked for each character as used today."""
    if (session := session_in_play(campaign)) is None:
        raise DeskError("No game session is under way.")
    number, grants = len(campaign.sessions), tuple(grant for grant in grants if grant.points)
    # A computer's clock can be set back, and a session must not end before it began.
    now = max(now, session.started)
    closed = overrides_ended(session, now).but(
        ended=now, clock_at_end=campaign.clock, grants=grants, notes=notes.strip()
    )
    campaign = announce(with_last_session(campaign, closed), (), f"Session {number} ends", Secret(closed.notes))
    for character_id, skill_ids in (skills_used or {}).items():
        campaign = mark_used(campaign, character_id, skill_ids, since=session.clock_at_start)
    for grant in grants:
        campaign = with_ledger_line(campaign, grant.character, grant.points, f"Session {number}: {grant.reason}")
    for character_id, earned in earnings(grants).items():
        name = campaign.character(character_id).name
        campaign = announce(campaign, [character_id], f"{name} earns {points_text(earned.value)}", earned)
    return campaign


def earnings(grants: Iterable[Grant]) -> dict[str, Worked]:
    """What each character was given, and for what."""
    given = defaultdict(list)
    for grant in grants:
        given[grant.character].append((grant.points, grant.reason))
    return {character_id: Worked.total(amounts) for character_id, amounts in given.items()}


def has_checklist(campaign: Campaign) -> bool:
    return blank_player_sheet(campaign).flag("session.checklist")


def checklist(campaign: Campaign) -> tuple[StandingAward, ...]:
    """The awards on offer when a session closes: the GM's own list, else the one in the rules."""
    if not has_checklist(campaign):
        return ()
    if campaign.awards is not None:
        return campaign.awards
    table = blank_player_sheet(campaign).rules.tables.get("awards")
    return tuple(_standing_award(*row[:2]) for row in table.keyed_rows) if table else ()


def _standing_award(reason: Plain, points: Plain = 0) -> StandingAward:
    """An award from a table row. Points that are blank or a word, as in a GM's own table, count as 0."""
    return StandingAward(reason=str(reason), points=0 if isinstance(points, str) else as_number(points))


def with_checklist(campaign: Campaign, awards: Sequence[StandingAward]) -> Campaign:
    return campaign.but(awards=tuple(each.but(reason=required_name(each.reason, "An award")) for each in awards))


def with_notes(campaign: Campaign, number: int, notes: str) -> Campaign:
    sessions = enumerate(campaign.sessions, 1)
    return campaign.but(
        sessions=tuple(each.but(notes=notes.strip()) if at == number else each for at, each in sessions)
    )
