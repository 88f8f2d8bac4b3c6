"""Taking points from HP, FP and other pools, and giving them back."""

import math
from typing import NamedTuple

from gurps_desk.core.numbers import Number
from gurps_desk.core.working import Worked
from gurps_desk.model.effect import Plain
from gurps_desk.model.task import Moment
from gurps_desk.play.base.draft import Draft
from gurps_desk.play.state import lost_dr, wounds
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.evaluation.scope import Situation


class Loss(NamedTuple):
    pool: str
    amount: int = 0
    """Negative for points regained."""
    excess: int = 0
    """The points beyond the most that the pool can lose."""


def take(
    draft: Draft,
    character_id: str,
    pool: str,
    amount: int,
    reason: str,
    working: str | Worked = "",
    *,
    hurts: bool = True,
) -> Loss:
    """Change a pool and log it, with no consequences yet."""
    if pool == "hp" and amount < 0:
        lost_dr.heal(draft, character_id, -amount)
    sheet = draft.sheet(character_id)
    spent = sheet.state.spent.get(pool, 0)
    amount = max(amount, -spent)
    if not amount or pool not in sheet.rules.pools or (amount > 0 and sheet.score(pool) <= 0):
        return Loss(pool)
    most = sheet.work(f"{pool}.most_lost").whole
    excess = max(0, min(amount, spent + amount - most)) if most > 0 else 0
    if not (amount := amount - excess):
        return Loss(pool, 0, excess)
    totals = {**sheet.state.spent, pool: spent + amount}
    draft.set_state(character_id, spent={name: lost for name, lost in totals.items() if lost})
    rises = sheet.rules.pools[pool].counts_up
    worse, better = ("gains", "sheds") if rises else ("loses", "regains")
    verb = worse if amount > 0 else better
    left = f"{draft.sheet(character_id).current(pool)} of {sheet.stat(pool)}{'' if rises else ' left'}"
    text = f"{verb} {abs(amount)} {sheet.rules.name_of(pool)} ({reason}): {left}"
    veiled = f"{verb} {sheet.rules.name_of(pool)}"
    draft.say(character_id, text, working, "injury" if amount > 0 and hurts else "note", veiled)
    draft.campaign = draft.campaign.with_last_entry(pool=pool)
    if pool == "hp" and amount < 0:
        wounds.heal(draft, character_id)
    return Loss(pool, amount, excess)


def moment_after(draft: Draft, character_id: str, loss: Loss) -> Moment | None:
    """The task that plays the checks for a loss or recovery. None if nothing changed."""
    if not (loss.amount or loss.excess):
        return None
    facts = loss_facts(draft.sheet(character_id), loss)
    return Moment(task="moment", character=character_id, moment="recovery" if loss.amount < 0 else "loss", facts=facts)


def loss_facts(sheet: Sheet, loss: Loss) -> dict[str, Plain]:
    """The `loss.…` variables and `at_hp`. `sheet` must already include the loss."""
    now, before = (
        sheet.work("death.lines", Situation({"at_hp": sheet.current("hp") + more})).whole for more in (0, loss.amount)
    )
    return {
        "at_hp": sheet.current("hp"),
        "loss.pool": loss.pool,
        "loss.amount": loss.amount,
        "loss.excess": loss.excess,
        "loss.death_lines": now - before if loss.pool == "hp" else 0,
    }


def take_and_queue_checks(draft: Draft, character_id: str, pool: str, amount: int, reason: str) -> None:
    """Change a pool from outside any procedure, and queue the checks that follow."""
    if moment := moment_after(draft, character_id, take(draft, character_id, pool, amount, reason)):
        draft.then(moment)


def healing_multiplier(sheet: Sheet, pool: str) -> Number:
    """What restored points are multiplied by. Only HP scale, for a patient with many of them."""
    return sheet.work("healing.multiplier").value if pool == "hp" else 1


def healed_by(sheet: Sheet, points: int) -> int:
    """The HP that a treatment or spell gives this patient."""
    return math.floor(points * healing_multiplier(sheet, "hp"))
