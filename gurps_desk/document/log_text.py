"""The log as text, for searching and export."""

from collections.abc import Iterable

from gurps_desk.core.metric import in_chosen_units
from gurps_desk.core.text import normalize
from gurps_desk.core.units import clock_text
from gurps_desk.model.campaign import Campaign, LogEntry
from gurps_desk.play.views.for_players import entries_for_players, shows_clock


def headline(entry: LogEntry) -> str:
    return in_chosen_units(f"(Secret) {entry.text}" if entry.secret else entry.text)


def working(entry: LogEntry) -> str:
    return in_chosen_units(entry.working)


def mentions(entry: LogEntry, words: Iterable[str]) -> bool:
    """Whether the entry contains all of `words`, which must be normalized."""
    return all(word in normalize(f"{headline(entry)} {working(entry)}") for word in words)


def players_log_text(campaign: Campaign) -> str:
    return log_text(entries_for_players(campaign, campaign.log), timed=shows_clock(campaign))


def log_text(entries: Iterable[LogEntry], *, timed: bool = True) -> str:
    lines = []
    for entry in entries:
        time = f"{clock_text(entry.at):>7}  " if timed else ""
        lines.append(f"{time}{headline(entry)}\n")
        lines += [f"{' ' * len(time)}  {line}\n" for line in working(entry).splitlines()]
    return "".join(lines)
