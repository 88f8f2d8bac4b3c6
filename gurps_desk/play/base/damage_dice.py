"""The damage dice that are rolled, once the victim's rules have stopped any."""

from dataclasses import replace
from typing import NamedTuple

from gurps_desk.core.dice import Dice
from gurps_desk.core.formula import Value
from gurps_desk.core.working import Secret, Worked
from gurps_desk.model.task import Answer
from gurps_desk.play.base.blow import Blow
from gurps_desk.rules.derived.sheet import Sheet


class DamageDice(NamedTuple):
    dealt: Dice
    stopped: Worked
    secret: bool = False
    """Whether the attacker is an NPC, whose dice are kept out of the players' log."""

    @staticmethod
    def against(blow: Blow, dealt: Dice) -> "DamageDice":
        """The dice that `blow` deals to its victim. `blow` is the hit before its damage is rolled."""
        stopped = blow.dice_stopped(dealt.count).floored().at_least(0) if dealt.count else Worked()
        attacker = blow.situation.foe
        return DamageDice(dealt, stopped, isinstance(attacker, Sheet) and attacker.character.role != "player")

    @property
    def left(self) -> Dice:
        """The dice that remain to be rolled. If every die is stopped, the adds are dropped too."""
        if not self.stopped.whole:
            return self.dealt
        count = self.dealt.count - self.stopped.whole
        return replace(self.dealt, count=count) if count > 0 else Dice()

    @property
    def facts(self) -> dict[str, Value]:
        return {"hit.dice": self.left.count, "hit.dice_stopped": self.dealt.count - self.left.count}

    @property
    def note(self) -> str:
        """Text such as `3d less 1d for armor`. Empty if no dice were stopped."""
        if not self.stopped.whole:
            return ""
        causes = [term.label for term in self.stopped.terms if term.step in ("start", "add")]
        text = f"{self.dealt} less {self.stopped.whole}d for {', '.join(causes) or 'armor'}"
        return Secret(text) if any(isinstance(each, Secret) for each in causes) else text

    @property
    def hint(self) -> str:
        return f"That is {self.note}." if self.note else ""

    def rolled(self, answer: Answer | None) -> Worked | None:
        """The damage rolled, or None if the roll was skipped. With no answer, the dice count as their maximum."""
        left = self.left
        if answer is None:
            unrolled = "with no dice left" if self.stopped.whole else "damage"
            return self._start(left.highest, f"the most on {left}" if left.count else unrolled)
        if answer.total is None:
            return None
        return self._start(answer.total, f"rolled on {left}").plus(answer.modifier, "GM's modifier")

    def _start(self, amount: int, label: str) -> Worked:
        note = self.note
        label = type(note)(f"{label} ({note})") if note else label
        return Worked.of(amount, Secret(label) if self.secret else label, note=self.stopped.inline())
