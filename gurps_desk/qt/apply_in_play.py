"""Applying a change in play, followed by the automatic characters' rolls."""

import time

from gurps_desk.document.document import Operation
from gurps_desk.model.campaign import Campaign
from gurps_desk.play import engine
from gurps_desk.play.commands.real_time import update_real_time_conditions
from gurps_desk.qt.desk import Desk


def apply_in_play(desk: Desk, label: str, operation: Operation, undo_group: object = None) -> str:
    """Make a change and roll for the automatic characters, as one undo step. Returns the reason if it was refused."""

    def played(campaign: Campaign) -> Campaign:
        return update_real_time_conditions(engine.roll_automatic(operation(campaign), desk.dice), int(time.time()))

    return desk.attempt(label, played, undo_group)


def apply_in_play_or_report(desk: Desk, label: str, operation: Operation, undo_group: object = None) -> bool:
    """Like `apply_in_play`, but the window shows any refusal. For commands that have no field to show it at."""
    if reason := apply_in_play(desk, label, operation, undo_group):
        desk.refused.emit(reason)
    return not reason
