"""Bringing the procedure in progress back to its open prompt, from its snapshots and answers."""

from gurps_desk.core.errors import DeskError
from gurps_desk.model.agenda import Snapshot
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.snapshots import restored, snapshot_of
from gurps_desk.model.task import (
    Answer,
    Bleed,
    Cast,
    Defend,
    MakeRolls,
    Milestone,
    Moment,
    PassTime,
    RollDice,
    RunOut,
    TakeDamage,
    TakeTurn,
    Task,
    UseItem,
    UseOption,
)
from gurps_desk.play.base import answers
from gurps_desk.play.base.draft import Draft
from gurps_desk.play.base.prompt import Steps
from gurps_desk.play.procedures import clock, requested_rolls, rounds
from gurps_desk.play.procedures.attacks import payloads
from gurps_desk.play.procedures.attacks.free_attack import free_attack
from gurps_desk.play.procedures.attacks.unknown_foe import defend_alone
from gurps_desk.play.procedures.injury import take_damage
from gurps_desk.play.procedures.magic import item_use, spellcasting
from gurps_desk.play.procedures.maneuver import attack_again, take_maneuver
from gurps_desk.play.procedures.rule_checks import checks
from gurps_desk.play.procedures.rule_checks.after_roll import with_moments_after_rolls


def steps_for(draft: Draft, task: Task) -> Steps[None]:  # noqa: C901 (one case for each task)
    match task:
        case Milestone():
            return rounds.play_milestone(draft, task)
        case TakeTurn(task="free_attack"):
            return free_attack(draft, task)
        case TakeTurn():
            return (take_maneuver if task.task == "maneuver" else attack_again)(draft, task)
        case TakeDamage():
            return take_damage(draft, task)
        case Defend():
            return defend_alone(draft, task)
        case Moment():
            return clock.play_moment(draft, task)
        case MakeRolls():
            return requested_rolls.make_rolls(draft, task)
        case RollDice():
            return requested_rolls.roll_dice(draft, task)
        case PassTime():
            return clock.pass_time(draft, task)
        case Bleed():
            return clock.bleed(draft, task)
        case Cast():
            return spellcasting.cast_in_one_turn(draft, task)
        case UseItem():
            return item_use.use_item(draft, task)
        case UseOption():
            return checks.use_option(draft, task.character, task.option)
        case RunOut():
            return _run_out(draft, task)


def _run_out(draft: Draft, task: RunOut) -> Steps[None]:
    due = next((each for each in draft.campaign.countdowns if each.id == task.countdown), None)
    return payloads.take_dose(draft, due, due.dose) if due and due.dose else clock.run_out(draft, task)


class Replay:
    """The first procedure on the agenda, waiting at a prompt or ended."""

    def __init__(self, campaign: Campaign, *, unattended: bool = False) -> None:
        self._campaign, saved = campaign, campaign.agenda[0]
        self._answers: list[Answer] = []
        self._edits: dict[int, Snapshot] = {}
        self.draft = Draft(restored(campaign, saved.start) if saved.start else campaign, unattended=unattended)
        self._steps = with_moments_after_rolls(self.draft, saved.task, steps_for(self.draft, saved.task))
        self.prompt = next(self._steps, None)
        self.lapsed = False
        """Whether an edit has made the open prompt unnecessary."""
        for index, given in enumerate(saved.answers):
            if edit := saved.edits.get(index):
                self._continue_from(restored(campaign, edit))
            if not (self.prompt and answers.fits(self.prompt, given)):
                if saved.start:
                    # Asking again would apply the procedure's effects twice.
                    raise DeskError("Its rolls no longer fit.")
                return
            self.send(given)
        if saved.start:
            self._continue_from(campaign)

    @property
    def answered(self) -> int:
        return len(self._answers)

    @property
    def edited(self) -> bool:
        return bool(self._edits)

    def send(self, given: Answer) -> None:
        assert self.prompt
        for row, reply in zip(self.prompt.rows or (self.prompt,), given.rows or (given,), strict=False):
            if row.kind == "dice" and reply.skipped:
                self.draft.say(row.character, f": {row.title} skipped", kind="ruling")
        self._answers.append(given)
        self.lapsed = False
        try:
            self.prompt = self._steps.send(given)
        except StopIteration:
            self.prompt = None

    def committed(self) -> Campaign:
        """The campaign with all that the procedure has done. Once it has ended, its follow-ups take its place."""
        campaign, now = self._campaign, self.draft.campaign
        if self.prompt is None:
            return now.with_agenda(self.draft.follow_ups, campaign.agenda[1:])
        procedure = campaign.agenda[0].but(answers=tuple(self._answers), edits=self._edits)
        if now is not campaign and procedure.start is None:
            procedure = procedure.but(start=snapshot_of(campaign))
        elif now is campaign and procedure.answers == campaign.agenda[0].answers:
            return campaign
        return now.but(agenda=(procedure, *campaign.agenda[1:]))

    def _continue_from(self, campaign: Campaign) -> None:
        """Continue from the campaign as it was at this prompt, and refresh the prompt if it was edited there."""
        played, self.draft.campaign = self.draft.campaign, campaign
        if self.prompt and (snapshot := snapshot_of(campaign)) != snapshot_of(played):
            self._edits[self.answered] = snapshot
            refreshed = self.prompt.refreshed()
            self.prompt, self.lapsed = refreshed or self.prompt, refreshed is None
