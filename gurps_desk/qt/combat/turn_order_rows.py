"""The rows of the turn order, and what each column says of them."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from typing import NamedTuple

from PySide6.QtGui import QIcon

from gurps_desk.core.numbers import number_text, signed
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.fight import Combatant
from gurps_desk.model.rows import Item
from gurps_desk.play.state import participants, turn_order
from gurps_desk.play.state.conditions import is_dead
from gurps_desk.play.state.hit_location import find_location
from gurps_desk.play.views import combatant_status
from gurps_desk.qt.widgets.icons import icon
from gurps_desk.qt.widgets.table_model import CellWorking, Column
from gurps_desk.rules.derived.hands import in_hand
from gurps_desk.rules.derived.highlights import split_dr_text
from gurps_desk.rules.derived.hit_locations import HitLocation
from gurps_desk.rules.derived.sheet import Sheet


class TurnOrderRow(NamedTuple):
    """One combatant's row. Rows compare equal if nothing shown has changed. Numbers are worked out when painted."""

    combatant: Combatant
    sheet: Sheet
    has_turn: bool
    countdowns: tuple[str, ...]
    spells: tuple[str, ...]
    """The spell that this combatant is casting, if any, and then the spells that are active on it."""
    intention: Callable[[], str] | None
    """Returns the declared action in words. None unless actions are being declared."""

    @property
    def id(self) -> str:
        return self.combatant.character

    @property
    def name(self) -> str:
        return self.sheet.character.name

    @property
    def torso(self) -> HitLocation:
        return find_location(self.sheet, "")

    @property
    def holding(self) -> str:
        held = in_hand(self.sheet)
        armed = held and isinstance(held.owner, Item) and held.owner.id not in self.sheet.state.dropped
        return held.name.partition(",")[0] if held and armed and not self.sheet.out else ""

    @property
    def tone(self) -> str:
        return "muted" if self.sheet.out else ""

    @property
    def mark(self) -> QIcon:
        if self.has_turn:
            return icon("play", "accent")
        if self.sheet.out:
            return icon("skull" if is_dead(self.sheet) else "down", "muted")
        if self.combatant.waiting:
            return icon("pause", "warn")
        if self.combatant.hidden:
            return icon("hidden", "warn")
        return icon("person" if self.sheet.character.role == "player" else "npc", "muted")

    @property
    def status_notes(self) -> list[str]:
        return combatant_status.status_notes(self.sheet, self.spells)

    @property
    def status(self) -> str:
        combatant, stance, maneuvers = self.combatant, self.sheet.state.stance, self.sheet.rules.maneuvers
        taken = maneuvers.get(stance.maneuver)
        notes = {
            "Hidden": combatant.hidden,
            "Waiting": combatant.waiting,
            "Grappling": stance.grappling,
            combatant_status.weapon_note(self.sheet): True,
            combatant_status.focus_text(self.sheet): stance.focus,
            f"Feint {stance.feint.margin if stance.feint else ''}": stance.feint,
            taken.name if taken else "": taken and taken.family and not self.sheet.out,
            "Leader": combatant.leader,
        }
        return ", ".join([*self.status_notes, *(words for words, holds in notes.items() if words and holds)])

    @property
    def status_and_countdowns(self) -> str:
        """The status and the countdowns merged, so `Casting Sleep: 1 more turn` replaces `Casting Sleep`."""
        notes = [
            next((each for each in self.countdowns if each.startswith(f"{note}: ")), note)
            for note in filter(None, self.status.split(", "))
        ]
        return ", ".join(dict.fromkeys((*notes, *self.countdowns)))


def turn_order_rows(campaign: Campaign, *, declaring: bool) -> list[TurnOrderRow]:
    """In the order of acting or, while actions are declared, slowest first."""
    countdowns, spells = (
        combatant_status.countdowns_by_character(campaign, for_turn_order=True),
        combatant_status.spells_by_subject(campaign),
    )
    for each in (each for each in campaign.countdowns if each.being_cast):
        spells[each.character] = (each.label, *spells.get(each.character, ()))
    turn, rows = participants.whose_turn(campaign), []
    for combatant, sheet in turn_order.fighters_in_order(campaign):
        who = combatant.character
        intention = (
            cache(partial(combatant_status.declaration_text, campaign, who)) if declaring and not sheet.out else None
        )
        rows.append(
            TurnOrderRow(combatant, sheet, who == turn, countdowns.get(who, ()), spells.get(who, ()), intention)
        )
    return rows[::-1] if declaring else rows


def _shorten_countdowns(countdowns: str) -> str:
    """Shorten `Casting Sleep: 2 more turns` to `Sleep: 2 turns`, or a narrow column would cut off the count."""
    return re.sub(r"\bCasting ([^:,;]+: \d+) more\b", r"\1", countdowns)


def _initiative(row: TurnOrderRow) -> str:
    """The initiative score under the rules, with a star if the GM has placed the combatant by hand."""
    if row.combatant.placed is None:
        return number_text(turn_order.initiative_score(row.combatant, row.sheet))
    return f"{number_text(turn_order.initiative_score(row.combatant.but(placed=None), row.sheet))}*"


def _declaration(row: TurnOrderRow) -> str:
    return row.intention() if row.intention else ""


def _tone(row: TurnOrderRow) -> str:
    return row.tone


def _defense_column(kind: str) -> Column[TurnOrderRow]:
    def text(row: TurnOrderRow) -> str:
        target, refusal = combatant_status.defenses_now(row.sheet).get(kind, (None, ""))
        return "" if target is None else "–" if refusal else str(target)

    def working(row: TurnOrderRow) -> CellWorking | None:
        target, refusal = combatant_status.defenses_now(row.sheet).get(kind, (None, ""))
        return CellWorking(f"{row.name}’s {kind.title()}", target) if target and not refusal else None

    def why_not(row: TurnOrderRow) -> str:
        return combatant_status.defenses_now(row.sheet).get(kind, (None, ""))[1]

    return Column(kind.title(), text, numeric=True, working=working, tooltip=why_not, tone=_tone)


@dataclass(frozen=True)
class PoolColumn(Column[TurnOrderRow]):
    pool: str = ""


def pool_column(pool: str, title: str) -> PoolColumn:
    def text(row: TurnOrderRow) -> str:
        return f"{row.sheet.current(pool)} / {row.sheet.stat(pool)}" if row.sheet.score(pool) > 0 else ""

    def working(row: TurnOrderRow) -> CellWorking:
        return CellWorking(f"{row.name}’s full {title}", row.sheet.stat(pool))

    return PoolColumn(title, text, working=working, pool=pool)


NAME: Column[TurnOrderRow] = Column(
    "Name",
    lambda row: row.name,
    icon=lambda row: row.mark,
    tone=_tone,
    tooltip=lambda row: "\n".join(
        filter(None, (row.name, row.combatant.side, row.holding, row.status, *row.countdowns))
    ),
)
SIDE: Column[TurnOrderRow] = Column("Side", lambda row: row.combatant.side, tone=lambda row: "muted")
INITIATIVE: Column[TurnOrderRow] = Column(
    "Init",
    _initiative,
    numeric=True,
    working=lambda row: CellWorking(f"{row.name}’s initiative", turn_order.initiative_of(row.sheet, row.combatant)),
    tone=_tone,
)
PENALTY: Column[TurnOrderRow] = Column(
    "Penalty",
    lambda row: (
        signed(penalty) if (penalty := combatant_status.attack_penalty(row.sheet).value) and not row.sheet.out else ""
    ),
    numeric=True,
    working=lambda row: CellWorking(
        f"Penalty on {row.name}’s attacks and DX rolls", combatant_status.attack_penalty(row.sheet)
    ),
    tone=lambda row: "bad",
)
MOVE: Column[TurnOrderRow] = Column(
    "Move",
    lambda row: "–" if row.sheet.out else str(row.sheet.move()),
    numeric=True,
    working=lambda row: CellWorking(f"{row.name}’s Move", row.sheet.move()),
    tone=_tone,
)
HELD: Column[TurnOrderRow] = Column("In hand", lambda row: row.holding, tooltip=lambda row: row.holding)
DEFENSES = [_defense_column(kind) for kind in ("dodge", "parry", "block")]
ARMOR: Column[TurnOrderRow] = Column(
    "DR",
    lambda row: split_dr_text(row.torso),
    numeric=True,
    working=lambda row: CellWorking(f"DR of {row.name}’s torso", row.torso.usual_dr),
    tone=_tone,
)
STATUS: Column[TurnOrderRow] = Column(
    "Status",
    lambda row: row.status,
    tooltip=lambda row: row.status,
    tone=lambda row: "warn" if row.status_notes and not row.sheet.out else "muted",
)
STATUS_AND_COUNTDOWN: Column[TurnOrderRow] = Column(
    "Status, countdown",
    lambda row: _shorten_countdowns(row.status_and_countdowns),
    tooltip=lambda row: row.status_and_countdowns,
    tone=STATUS.tone,
)
"""Replaces `STATUS` and `COUNTDOWN` when there is no room for both."""
COUNTDOWN: Column[TurnOrderRow] = Column(
    "Countdown",
    lambda row: _shorten_countdowns("; ".join(row.countdowns)),
    tooltip=lambda row: "\n".join(row.countdowns),
)
DECLARATION: Column[TurnOrderRow] = Column("Declares, slowest first", _declaration, tooltip=_declaration)
