"""The character's status: pools, penalty, conditions, wounds and countdowns."""

from PySide6.QtWidgets import QFrame, QProgressBar

from gurps_desk.core.numbers import number_text, signed
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.state import Wound
from gurps_desk.play.base.lookups import sheet_in
from gurps_desk.play.state.postures import posture_notes
from gurps_desk.play.state.wounds import wound_text
from gurps_desk.play.views import combatant_status as status
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.widgets.columns import Columns
from gurps_desk.qt.widgets.labels import plain_label, show_or_hide
from gurps_desk.qt.widgets.layouts import column_of, row_of
from gurps_desk.qt.widgets.theme import styled
from gurps_desk.qt.widgets.worked_label import WorkedLabel
from gurps_desk.rules.derived.sheet import Sheet

_MOST_LISTED = 5


class StatusBand(QFrame):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        styled(self, "card")
        self.name = plain_label(role="heading", wrap=True)
        self.move_score, self.penalty = WorkedLabel(desk, "strong"), WorkedLabel(desk, "strong")
        self.pools: dict[str, QProgressBar] = {}
        self._bars = Columns(22, fill=2)
        self.conditions = plain_label(role="strong", wrap=True)
        self.wounds = plain_label(tone="muted", wrap=True)
        top = row_of((self.name, 1), styled(self.penalty, tone="bad"), self.move_score, spacing=14)
        column_of(top, self._bars, self.conditions, self.wounds, on=self, margins=(10, 6, 10, 8), spacing=5)

    def show_character(self, campaign: Campaign, who: str) -> None:
        sheet = sheet_in(campaign, who)
        self.name.setText(sheet.character.name)
        self.move_score.show_worked("Move", sheet.move(), f"Move {sheet.move()}")
        penalty = status.attack_penalty(sheet)
        self.penalty.show_worked("To attack", penalty, f"{signed(penalty.value)} to attack")
        self.penalty.setVisible(bool(penalty.value))
        self._show_pools(sheet)
        notes = (status.focus_text(sheet), status.weapon_note(sheet))
        held = [*status.conditions_of(sheet), *sheet.badges, *posture_notes(sheet), *filter(None, notes)]
        styled(self.conditions, tone="bad" if sheet.out else "warn" if held else "muted")
        self.conditions.setText(" · ".join(held) or "No conditions")
        wounds = [_wound_text(sheet, each) for each in sheet.state.wounds]
        lines = {"Wounds": wounds, "Running": list(status.countdowns_by_character(campaign).get(who, ()))}
        show_or_hide(
            self.wounds, "\n".join(f"{title}: {_shortened_list(items)}" for title, items in lines.items() if items)
        )

    def _show_pools(self, sheet: Sheet) -> None:
        shown = {key: pool for key, pool in sheet.rules.pools.items() if sheet.score(key) > 0}
        for key, pool in shown.items():
            if key not in self.pools:
                self.pools[key] = QProgressBar(maximum=100)
            now, full = sheet.current(key), sheet.score(key)
            self.pools[key].setValue(max(0, min(100, int(100 * now / full))))
            self.pools[key].setFormat(f"{pool.name}  {number_text(now)} of {number_text(full)}")
            self.pools[key].setAccessibleName(self.pools[key].format())
        self._bars.hold([self.pools[key] for key in shown])


def _wound_text(sheet: Sheet, wound: Wound) -> str:
    notes = {wound.crippling_text: wound.crippling, "bleeding": wound.bleeding, f"{wound.healed} healed": wound.healed}
    return ", ".join((wound_text(sheet, wound), *(note for note, holds in notes.items() if holds)))


def _shortened_list(items: list[str]) -> str:
    more = len(items) - _MOST_LISTED
    return "; ".join(items[:_MOST_LISTED]) + (f"; and {more} more" if more > 0 else "")
