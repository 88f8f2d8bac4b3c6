"""Asking several characters for one roll, by its name."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from gurps_desk.core.errors import DeskError
from gurps_desk.core.text import normalize
from gurps_desk.core.working import Worked
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.task import Attempt, MakeRolls, RollDice
from gurps_desk.play import engine
from gurps_desk.play.base import answers
from gurps_desk.play.base.lookups import sheet_in
from gurps_desk.play.procedures.requested_rolls import available_rolls

_KINDS = ("sense", "stat", "check", "dodge", "skill", "self_control", "spell")


class RollRequest(NamedTuple):
    name: str
    attempts: tuple[Attempt, ...]
    lacking: tuple[str, ...]
    """The names of the characters who cannot make this roll."""


def roll_names(campaign: Campaign, characters: Sequence[str]) -> list[str]:
    """Every roll that any of the characters has: senses, stats and checks in the rules' order, the rest by name."""
    kinds = {name: each.kind for who in characters for name, each in available_rolls(sheet_in(campaign, who)).items()}

    def place(name: str) -> tuple[int, str]:
        rank = _KINDS.index(kinds[name])
        return rank, normalize(name) if rank > _KINDS.index("dodge") else ""

    return sorted(kinds, key=place)


def roll_request(campaign: Campaign, characters: Sequence[str], typed: str, modifier: int = 0) -> RollRequest:
    """Find a roll for the characters. `typed` is a roll's name, its start, or the start of any word in it."""
    wanted, names = normalize(typed), roll_names(campaign, characters)
    if not wanted:
        raise DeskError("Name a skill, stat or sense.")
    fitting = (
        [name for name in names if normalize(name) == wanted]
        or [name for name in names if normalize(name).startswith(wanted)]
        or [name for name in names if f" {wanted}" in normalize(name).replace("(", " ")]
    )
    if not fitting:
        whose = f"{campaign.character(characters[0]).name} has no" if len(characters) == 1 else "None of them has a"
        raise DeskError(f"{whose} skill, stat or sense called “{typed.strip()[:40]}”.")
    found = {who: available_rolls(sheet_in(campaign, who)).get(fitting[0]) for who in characters}
    return RollRequest(
        fitting[0],
        tuple(attempt.but(modifier=modifier) for attempt in found.values() if attempt),
        tuple(campaign.character(who).name for who, attempt in found.items() if not attempt),
    )


def target_of(campaign: Campaign, attempt: Attempt) -> Worked:
    """The number that the prompt will ask for."""
    state = engine.progress(engine.queue(campaign.but(agenda=()), MakeRolls(task="rolls", attempts=(attempt,))))
    return (state.prompt.target() if state else None) or Worked()


def left_out_text(call: RollRequest) -> str:
    return f"Not rolling, for lack of {call.name}: {', '.join(call.lacking)}" if call.lacking else ""


def ask(campaign: Campaign, call: RollRequest, secret_dice: random.Random | None = None) -> Campaign:
    """Start the requested rolls, and log who is left out. With `secret_dice` they are rolled at once, in secret."""
    secret = secret_dice is not None
    if call.lacking:
        campaign = campaign.logged(left_out_text(call), secret=secret)
    return start(campaign, MakeRolls(task="rolls", attempts=call.attempts), secret_dice)


def start(campaign: Campaign, task: MakeRolls | RollDice, secret_dice: random.Random | None = None) -> Campaign:
    """Queue a roll. A secret one is made at once, even for players who roll their own dice: asking would reveal it."""
    if secret_dice is None:
        return engine.queue(campaign, task)
    waiting = campaign.agenda
    campaign = engine.queue(campaign.but(agenda=()), task.but(secret=True))
    while state := engine.progress(campaign):
        campaign = engine.answer(campaign, answers.roll_answer(state.prompt, secret_dice))
    return engine.settle(campaign.but(agenda=waiting))
