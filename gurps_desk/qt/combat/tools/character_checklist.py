"""A list of characters with check boxes."""

import math
from collections.abc import Collection, Sequence
from functools import partial

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtWidgets import QListView, QListWidget, QListWidgetItem

from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Character
from gurps_desk.play.base.lookups import sheet_in, table_sheet
from gurps_desk.play.state import participants
from gurps_desk.qt.combat.tools.tool_dialog import quick_picks
from gurps_desk.qt.widgets.fields import RefusableField
from gurps_desk.qt.widgets.labels import plain_label, plain_tooltip
from gurps_desk.rules.derived.sheet import Sheet

_ACROSS, _MOST_ROWS, _NAME_WIDTH = 3, 4, 23
_CHECK_BOX_WIDTH = 6
"""In characters, like `_NAME_WIDTH`. Longer names get fewer columns."""


class CharacterChecklist(RefusableField):
    changed = Signal()

    def __init__(self, campaign: Campaign, name: str, offered: Sequence[Character] | None = None) -> None:
        self.list = QListWidget()
        super().__init__(self.list)
        self._campaign = campaign
        self._offered = participants.living_characters(campaign) if offered is None else offered
        self._fill(name)
        everyone = [each.id for each in self._offered]
        groups = (
            {"&Party": participants.party(campaign), "&Fight": participants.fighters(campaign)}
            if offered is None
            else {}
        )
        groups = {text: members for text, members in groups.items() if members} | {"&Everyone": everyone, "&Nobody": []}
        buttons = quick_picks({text: partial(self.choose, members) for text, members in groups.items()})
        buttons.insertWidget(0, plain_label("Tick:", "caption"))
        buttons.addWidget(plain_label("Space ticks one name", "caption"))
        self.column.insertLayout(1, buttons)
        self.list.itemChanged.connect(self._changed)

    def chosen(self) -> list[str]:
        ticked = Qt.CheckState.Checked
        return [each.id for row, each in enumerate(self._offered) if self.list.item(row).checkState() == ticked]

    def sheets(self) -> list[Sheet]:
        """The ticked characters' sheets or, with none ticked, a blank sheet under the campaign's rules."""
        return [sheet_in(self._campaign, who) for who in self.chosen()] or [table_sheet(self._campaign)]

    def require_chosen(self) -> list[str]:
        if not (chosen := self.chosen()):
            raise self.error("Tick at least one character." if self._offered else "There are no characters yet.")
        return chosen

    def choose(self, character_ids: Collection[str]) -> None:
        listed = {each.id for each in self._offered}
        character_ids = {
            *character_ids,
            *participants.with_copies_substituted(self._campaign, set(character_ids) - listed),
        }
        with QSignalBlocker(self.list):
            for row, each in reversed(list(enumerate(self._offered))):
                wanted = each.id in character_ids
                self.list.item(row).setCheckState(Qt.CheckState.Checked if wanted else Qt.CheckState.Unchecked)
                if wanted:
                    self.list.scrollToItem(self.list.item(row))
        self._changed()

    def _changed(self) -> None:
        self.refuse()
        self.changed.emit()

    def _fill(self, name: str) -> None:
        view, metrics = self.list, self.fontMetrics()
        letter = metrics.averageCharWidth()
        width = letter * _NAME_WIDTH * _ACROSS
        longest = max((metrics.horizontalAdvance(each.name) for each in self._offered), default=0)
        across = min(_ACROSS, max(1, width // (longest + letter * _CHECK_BOX_WIDTH)))
        cell = QSize(width // across, metrics.height() + 8)
        view.setAccessibleName(name)
        view.setFlow(QListView.Flow.LeftToRight)
        view.setWrapping(True)
        view.setResizeMode(QListView.ResizeMode.Adjust)
        view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        rows = min(_MOST_ROWS, max(1, math.ceil(len(self._offered) / across)))
        view.setFixedHeight(cell.height() * rows + 6)
        view.setMinimumWidth(width + view.verticalScrollBar().sizeHint().width() + 10)
        for character in self._offered:
            item = QListWidgetItem(character.name, view)
            item.setCheckState(Qt.CheckState.Unchecked)
            item.setToolTip(plain_tooltip(character.name))
            item.setSizeHint(cell)
