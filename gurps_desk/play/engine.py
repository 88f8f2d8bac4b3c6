"""Running the agenda: queuing tasks, answering prompts, and rolling dice automatically."""

import random
from collections.abc import Callable, Iterable
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from gurps_desk.core.errors import DeskError
from gurps_desk.core.memo import cache_by_identity
from gurps_desk.core.units import duration_text
from gurps_desk.model.agenda import Procedure
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import DiceMode
from gurps_desk.model.effect import actions_of
from gurps_desk.model.snapshots import restored
from gurps_desk.model.task import Answer, Bleed, Milestone, Moment, PassTime, RunOut, Task
from gurps_desk.play.base import answers
from gurps_desk.play.base.draft import Draft
from gurps_desk.play.base.lookups import sheet_in
from gurps_desk.play.base.prompt import Prompt
from gurps_desk.play.state.conditions import DEAD

if TYPE_CHECKING:
    from gurps_desk.play.replay import Replay

ACTION_DROPPED = "An action was dropped"
"""The start of the log line for a procedure that could not go on."""
_MOST_AT_ONCE = 5000
"""The most procedures or rolls played in one call, since a rule could fill every second of a year with an event."""


Answerer = Callable[[Campaign, Prompt], Answer]
"""Answers a prompt, given the campaign at that prompt."""


class Progress(NamedTuple):
    prompt: Prompt
    answered: int


@cache
def _replay_class() -> type["Replay"]:
    # Imported late: it loads every procedure, and the window can open without them.
    from gurps_desk.play.replay import Replay

    return Replay


def _new_replay(campaign: Campaign, *, unattended: bool = False) -> "Replay":
    return _replay_class()(campaign, unattended=unattended)


@cache_by_identity(8)
def _replay(campaign: Campaign) -> "Replay":
    """The cached replay of the procedure in progress. It is shared, so never send it an answer."""
    return _new_replay(campaign)


def progress(campaign: Campaign) -> Progress | None:
    """The open prompt, and how many its procedure has had answered. None if nothing is being asked."""
    if (campaign := settle(campaign)).agenda and (replay := _replay(campaign)).prompt:
        return Progress(replay.prompt, replay.answered)
    return None


def settle(campaign: Campaign) -> Campaign:
    """Play on until something must be asked."""
    return _work_through(campaign, _up_to_a_prompt)


def run(
    campaign: Campaign,
    tasks: Iterable[Task],
    answerer: Answerer,
    watch: Callable[[Draft], None] | None = None,
    *,
    unattended: bool = False,
) -> Campaign:
    """Play `tasks`, and all that follows from them, straight through. Nothing is replayed.

    `watch` sees the draft before each prompt, and at the end of each procedure. `unattended` is as for a `Draft`.
    """

    def to_the_end(now: Campaign) -> Campaign:
        try:
            # A procedure that was begun at the table is replayed, and must write the same log as before.
            live = _new_replay(now, unattended=unattended and now.agenda[0].start is None)
        except DeskError as error:
            return _dropped_after_error(now, error)
        while True:
            if watch:
                watch(live.draft)
            if (prompt := live.prompt) is None:
                return live.committed()
            shown = live.draft.campaign
            given = answers.complete_answer(prompt, Answer(skipped=True) if live.lapsed else answerer(shown, prompt))
            try:
                live.send(given)
            except DeskError as error:
                return _dropped_after_error(shown, error)

    return _work_through(campaign.with_agenda(tasks, campaign.agenda), to_the_end)


def _work_through(campaign: Campaign, play_first: Callable[[Campaign], Campaign]) -> Campaign:
    """Play the first procedure on the agenda, again and again, until that changes nothing."""
    played = 0
    while campaign.agenda:
        task, played = campaign.agenda[0].task, played + 1
        if played > _MOST_AT_ONCE and isinstance(task, PassTime) and not task.between_rounds:
            left = duration_text(task.until - campaign.clock)
            campaign = _without_first_procedure(campaign).logged(
                f"The clock stops after a long run of events, with {left} to go."
            )
        elif (later := play_first(campaign)) is campaign:
            break
        else:
            campaign = later
    return campaign


def _up_to_a_prompt(campaign: Campaign) -> Campaign:
    try:
        replay = _replay(campaign)
        return _answered(campaign, Answer(skipped=True)) if replay.lapsed else replay.committed()
    except DeskError as error:
        return _dropped_after_error(campaign, error)


def _answered(campaign: Campaign, given: Answer) -> Campaign:
    replay = _new_replay(campaign)
    assert replay.prompt
    given = answers.complete_answer(replay.prompt, given)
    try:
        replay.send(given)
    except DeskError as error:
        return _dropped_after_error(campaign, error)
    return replay.committed()


def _without_first_procedure(campaign: Campaign) -> Campaign:
    return campaign.but(agenda=campaign.agenda[1:])


def _dropped_after_error(campaign: Campaign, error: DeskError) -> Campaign:
    """Drop and log a procedure that failed, as when an edit removed something it needs. Its changes so far are kept."""
    return _without_first_procedure(campaign).logged(f"{ACTION_DROPPED}. {error}", kind="ruling")


def queue(campaign: Campaign, *tasks: Task) -> Campaign:
    """Start `tasks` now, ahead of the procedure in progress. If any is a `PassTime`, they all go last instead."""
    new = tuple(Procedure(task=task) for task in tasks)
    if campaign.agenda and any(isinstance(task, PassTime) for task in tasks):
        return settle(campaign.but(agenda=(*campaign.agenda, *new)))
    campaign = campaign.but(agenda=(*new, *campaign.agenda))
    if new:
        _replay(campaign)  # A task that cannot even begin is refused, not dropped.
    return settle(campaign)


def answer(campaign: Campaign, given: Answer) -> Campaign:
    if not (campaign := settle(campaign)).agenda:
        raise DeskError("Nothing is waiting for an answer.")
    return settle(_answered(campaign, given))


def can_cancel(campaign: Campaign) -> bool:
    """Whether the GM started the procedure in progress, and it has landed no blow whose rolls would be lost."""
    called_for = Milestone | Moment | Bleed | RunOut | PassTime
    if not (campaign := settle(campaign)).agenda or isinstance(task := campaign.agenda[0].task, called_for):
        return False
    # A free attack must run to its end, which restores the turn's own attacks.
    return task.task != "free_attack" and not _replay(campaign).draft.blows


def has_landed_a_blow(campaign: Campaign, procedure: Procedure) -> bool:
    """Whether a procedure on the agenda has hit anyone so far."""
    try:
        return procedure.start is not None and bool(_replay(campaign.but(agenda=(procedure,))).draft.blows)
    except DeskError:
        # It will be dropped when its turn comes.
        return False


def cancel(campaign: Campaign) -> Campaign:
    """Call off the procedure in progress. Before any roll or edit it leaves no trace.

    If it cannot be called off, only its open prompt is skipped.
    """
    if not (campaign := settle(campaign)).agenda:
        return campaign
    if not can_cancel(campaign):
        return answer(campaign, Answer(skipped=True))
    replay, start = _replay(campaign), campaign.agenda[0].start
    if start and not replay.answered and not replay.edited:
        return settle(_without_first_procedure(restored(campaign, start)))
    return settle(break_off(campaign))


def break_off(campaign: Campaign) -> Campaign:
    """Drop the rest of the procedure in progress. What it has done stands."""
    draft = Draft(_without_first_procedure(campaign))
    if campaign.agenda[0].start and (prompt := (replay := _replay(campaign)).prompt):
        draft.secret = replay.draft.secret
        draft.say(prompt.character, f": {prompt.title} skipped", kind="ruling")
    return draft.campaign


def dice_mode(campaign: Campaign, prompt: Prompt) -> DiceMode:
    """The dice mode of the prompt's character or, for a grid, the least automatic mode among its rows."""
    characters = [campaign.find(each.character) for each in prompt.rows or (prompt,)]
    modes = {character.dice if character else "ask" for character in characters}
    return "own" if "own" in modes else "ask" if "ask" in modes else "automatic"


def roll_automatic(campaign: Campaign, source: random.Random) -> Campaign:
    """Answer for characters marked automatic, taking the likely choice, until someone must be asked."""
    return _roll_while(campaign, source, lambda now, prompt: dice_mode(now, prompt) == "automatic")


def roll_the_rest(campaign: Campaign, source: random.Random) -> Campaign:
    """Roll everything that is due. It stops for a decision, for real dice, and before a player's character may die."""

    def goes_on(now: Campaign, prompt: Prompt) -> bool:
        mode, decision = dice_mode(now, prompt), prompt.kind == "choice" and prompt.target() is None
        return mode == "automatic" or (mode == "ask" and not decision and not _may_kill_a_player(now, prompt))

    return _roll_while(campaign, source, goes_on)


def _may_kill_a_player(campaign: Campaign, prompt: Prompt) -> bool:
    """Whether the prompt is a check that can kill a player character. A check's id starts its prompt's key."""
    if (character := campaign.find(prompt.character)) is None or character.role != "player":
        return False
    check = sheet_in(campaign, character.id).rules.checks.get(prompt.key.partition(":")[0])
    return check is not None and any(each.do == "condition" and each.name == DEAD for each in actions_of(check))


def _roll_while(campaign: Campaign, source: random.Random, goes_on: Callable[[Campaign, Prompt], bool]) -> Campaign:
    for _ in range(_MOST_AT_ONCE):
        prompt = state.prompt if (state := progress(campaign)) else None
        if prompt is None or prompt.kind == "declarations" or prompt.asks_distances or not goes_on(campaign, prompt):
            break
        campaign = answer(campaign, answers.roll_answer(prompt, source))
    return settle(campaign)


def perform(campaign: Campaign, steps: Callable[[Draft], None]) -> Campaign:
    """Make a change that asks nothing, then play whatever it queued."""
    draft = Draft(campaign)
    steps(draft)
    return queue(draft.campaign, *draft.follow_ups) if draft.follow_ups else settle(draft.campaign)
