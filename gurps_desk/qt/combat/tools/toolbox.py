"""Opening each tool on the characters that are selected."""

from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from gurps_desk.play.views.likely_subject import potion_owners
from gurps_desk.qt.combat.tools.advance_time import AdvanceTimeTool, to_next_event
from gurps_desk.qt.combat.tools.book_tables import BookTablesTool
from gurps_desk.qt.combat.tools.cast_spell import CastSpellTool, casters
from gurps_desk.qt.combat.tools.conditions_and_countdowns import ConditionTool, CountdownTool
from gurps_desk.qt.combat.tools.damage import DamageTool
from gurps_desk.qt.combat.tools.heal import HealTool
from gurps_desk.qt.combat.tools.rolls import ContestTool, RollTool
from gurps_desk.qt.combat.tools.use_item import UseItemTool
from gurps_desk.qt.desk import Desk


class Toolbox(NamedTuple):
    parent: QWidget
    desk: Desk
    chosen: list[str]
    target: str
    """The id of the default subject of a harmful spell."""

    def damage(self) -> None:
        DamageTool(self.parent, self.desk, self.chosen).run()

    def heal(self) -> None:
        HealTool(self.parent, self.desk, self.chosen).run()

    def roll(self) -> None:
        RollTool(self.parent, self.desk, self.chosen).run()

    def secret_roll(self) -> None:
        RollTool(self.parent, self.desk, [], secret=True).run()

    def contest(self) -> None:
        ContestTool(self.parent, self.desk, self.chosen).run()

    def condition(self) -> None:
        ConditionTool(self.parent, self.desk, self.chosen).run()

    def countdown(self) -> None:
        CountdownTool(self.parent, self.desk, self.chosen).run()

    def cast(self) -> None:
        if casters(self.desk.campaign):
            CastSpellTool(self.parent, self.desk, self.chosen, self.target).run()
        else:
            self.desk.refused.emit("Nobody knows a spell. Add one to a character’s sheet first.")

    def use_potion(self) -> None:
        if potion_owners(self.desk.campaign, self.chosen):
            UseItemTool(self.parent, self.desk, self.chosen).run()
        else:
            self.desk.refused.emit(
                "Nobody has a potion to hand. Any item becomes one when it is given an effect in its editor."
            )

    def advance_time(self) -> None:
        AdvanceTimeTool(self.parent, self.desk).run()

    def next_event(self) -> None:
        if reason := to_next_event(self.desk):
            self.desk.refused.emit(reason)

    def table_notes(self) -> None:
        BookTablesTool(self.parent, self.desk).run()
