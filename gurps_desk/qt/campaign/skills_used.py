"""The skills that saw use in a game session, to be ticked as it closes."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QWidget

from gurps_desk.core.text import counted
from gurps_desk.core.units import DAY
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Character
from gurps_desk.play.state.idle_skills import idle_since, maintained_skills, used_this_session
from gurps_desk.rules.derived.sheet import sheet_of
from gurps_desk.rules.row_titles import skill_title

_TICKED, _CLEAR = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class SkillsUsedModel(QStandardItemModel):
    """Each character's skills, under a box that ticks them all."""

    def __init__(self, campaign: Campaign, party: list[Character], parent: QWidget) -> None:
        super().__init__(0, 2, parent)
        self._boxes: dict[str, dict[str, QStandardItem]] = {}
        for character in party:
            heading, boxes = _box(character.name), {}
            for row in maintained_skills(sheet_of(character, campaign.rulebook)):
                box, days = _box(skill_title(row)), (campaign.clock - idle_since(campaign, character, row.id)) // DAY
                note = f"idle for {counted(days, 'day')}" if days else ""
                if used_this_session(campaign, character, row.id):
                    box.setCheckState(_TICKED)
                    box.setCheckable(False)
                    note = "rolled in this session"
                else:
                    boxes[row.id] = box
                heading.appendRow([box, QStandardItem(note)])
            if heading.hasChildren():
                self._boxes[character.id] = boxes
                self.appendRow([heading, QStandardItem()])
        self.itemChanged.connect(self._tick_all)

    def ticked(self) -> dict[str, list[str]]:
        return {
            character_id: [row_id for row_id, box in boxes.items() if box.checkState() == _TICKED]
            for character_id, boxes in self._boxes.items()
        }

    def _tick_all(self, heading: QStandardItem) -> None:
        for box in map(heading.child, range(heading.rowCount())):
            if box.isCheckable():
                box.setCheckState(heading.checkState())


def _box(text: str) -> QStandardItem:
    item = QStandardItem(text)
    item.setCheckable(True)
    item.setCheckState(_CLEAR)
    return item
