"""Judging a success roll."""

from typing import NamedTuple

from gurps_desk.core.formula import Value
from gurps_desk.model.task import Answer
from gurps_desk.rules.evaluation.dependencies import final_slot_facts


class Result(NamedTuple):
    success: bool
    margin: int
    """Never negative on a success, nor positive on a failure."""
    critical: bool = False
    total: int = 0
    target: int | None = None

    @property
    def facts(self) -> dict[str, Value]:
        return {"success": self.success, "margin": self.margin, "critical": self.critical, "rolled": self.total}

    def target_as(self, slot: str) -> dict[str, Value]:
        """The number that was rolled against, for later formulas that read its slot."""
        return {} if self.target is None else final_slot_facts({slot: self.target})

    @property
    def text(self) -> str:
        word = ("critical " if self.critical else "") + ("success" if self.success else "failure")
        return f"{word} by {abs(self.margin)}" if self.total else word


def judge(target: int, total: int) -> Result:
    margin = target - total
    if total <= 4 or (total <= 6 and margin >= 10):
        return Result(True, max(0, margin), True, total, target)
    if total == 18 or (total == 17 and target < 16) or margin <= -10:
        return Result(False, min(0, margin), True, total, target)
    success = margin >= 0 and total < 17
    return Result(success, margin if success else min(0, margin), False, total, target)


def result_of(answer: Answer) -> Result | None:
    """Judge an answer, or return None if it was skipped. A verdict with no dice gets the narrowest margin."""
    if answer.verdict:
        success = answer.verdict.endswith("success")
        return Result(success, 0 if success else -1, answer.verdict.startswith("critical"), 0, answer.target)
    if answer.total is None or answer.target is None:
        return None
    return judge(answer.target, answer.total)


def contest_margin(first: Result, second: Result) -> int:
    """By how much the first side wins a Quick Contest; 0 is a tie."""
    lead = first.margin - second.margin
    if first.success != second.success and not lead:
        return 1 if first.success else -1
    return lead
