"""What the GM can do to the selected combatants."""

from collections.abc import Callable, Mapping
from functools import partial, reduce

from PySide6.QtCore import QObject, QPoint
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from gurps_desk.core.text import lower_first
from gurps_desk.model.campaign import Campaign
from gurps_desk.play.commands import combatants, fight, rulings, turns
from gurps_desk.play.commands.weapon_choice import put_in_hand, weapons_to_hold
from gurps_desk.play.state.conditions import condition_name
from gurps_desk.qt.apply_in_play import apply_in_play_or_report
from gurps_desk.qt.combat.turn_order_rows import TurnOrderRow
from gurps_desk.qt.combat.turn_order_table import TurnOrderTable
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.widgets.actions import action, native_keys
from gurps_desk.qt.widgets.choice_boxes import DICE_MODES
from gurps_desk.qt.widgets.labels import escape_mnemonic, plain_tooltip
from gurps_desk.qt.widgets.name_dialog import NameDialog
from gurps_desk.rules.derived.hands import in_hand

CombatantChange = Callable[[Campaign, str], Campaign]
"""An operation on one character."""


class CombatantActions(QObject):
    """The commands for the selected combatants. Their one-letter shortcuts work while the turn order has the focus."""

    def __init__(self, desk: Desk, table: TurnOrderTable) -> None:
        super().__init__(table)
        self._desk, self._table = desk, table
        on_rows = partial(action, table, local=True)
        self.act_now = on_rows(
            "Act Now, from a Wait", lambda: self._apply_to_first("Act now", turns.interrupt), "A", "play"
        )
        self.reload = on_rows(
            "Reload and Ready Now", lambda: self._apply_to_each("Reload", rulings.make_all_ready), "R", "reload"
        )
        self.hidden = on_rows("Hide or Reveal", self._toggle_hidden, "H", "hidden")
        self.end_condition = on_rows("End a Condition…", self._end_condition, "E")
        self.use_option = on_rows("Extra Effort or Other Option…", self._use_option, "X", "star")
        self.commands = [
            on_rows("Show the Sheet", lambda: desk.show_character(self._rows[0].id), "V", "person"),
            self.act_now,
            self.use_option,
            on_rows("Set HP or FP…", self._set_pool, "=", "heart"),
            on_rows("Posture…", self._choose_posture, "P"),
            self.end_condition,
            on_rows("Weapon in Hand…", partial(self._choose_weapon, off_hand=False), "W", "sword"),
            on_rows("Off Hand…", partial(self._choose_weapon, off_hand=True), "O"),
            self.reload,
            on_rows("Side…", self._choose_side, "S", "people"),
            self.hidden,
            on_rows("Whose Dice…", self._choose_dice_mode, "D", "dice"),
            on_rows("Tactics…", self._choose_tactics, "C", "fight"),
            on_rows("Leader or Not", self._toggle_leader, "L", "flag"),
            on_rows("Move Up the Order", partial(self._move, "Move up", -1), "Ctrl+Up", "up"),
            on_rows("Move Down the Order", partial(self._move, "Move down", 1), "Ctrl+Down", "down"),
            on_rows(
                "Place by the Rules",
                lambda: self._apply_to_each("Place", lambda c, who: combatants.move_to(c, who, None)),
            ),
            on_rows("Remove from the Fight", lambda: self._apply_to_each("Remove", fight.leave), "Del", "remove"),
        ]
        self.option_actions: dict[str, QAction] = {}
        """An action for each any-time option in the rules, such as spending fatigue, by option id."""
        table.selectionModel().selectionChanged.connect(self.refresh)

    @property
    def _rows(self) -> list[TurnOrderRow]:
        chosen = set(self._table.selected() if self._table.isVisible() else ())
        return [row for row in self._table.order.rows if row.id in chosen]

    def refresh(self) -> None:
        rows = self._rows
        for each in self.commands:
            each.setEnabled(bool(rows))
        self.act_now.setEnabled(bool(rows) and rows[0].combatant.waiting)
        self.end_condition.setEnabled(any(row.sheet.state.conditions for row in rows))
        in_force = {
            name: option
            for rules in dict.fromkeys(row.sheet.rules for row in self._table.order.rows)
            for name, option in rules.options.items()
            if option.moment == "any_time"
        }
        for name, option in in_force.items():
            if name not in self.option_actions:
                self.option_actions[name] = self._option_action(name, option.name, option.key)
        offered = {option.id for row in rows if not row.sheet.out for option in turns.free_options(row.sheet)}
        for name, each in self.option_actions.items():
            each.setVisible(name in in_force)
            each.setEnabled(name in offered)
        self.use_option.setEnabled(bool(offered))

    def _option_action(self, option_id: str, name: str, key: str) -> QAction:
        def use() -> None:
            self._apply_to_each(
                name.partition(":")[0], lambda campaign, who: turns.use_option(campaign, who, option_id)
            )

        if any(each.shortcut() == QKeySequence(key) for each in self._table.actions()):
            # Qt ignores a shortcut that two actions share.
            key = ""
        made = action(self._table, escape_mnemonic(name), use, key, "star", local=True)
        made.setIconText(escape_mnemonic(name.partition(":")[0]) + (f" ({key})" if key else ""))
        if key:
            # A second shortcut for the card and prompts, where a bare letter would be typed into a field.
            action(self._table, "", made.trigger, anywhere := f"Alt+Shift+{key}")
            made.setToolTip(plain_tooltip(f"{name} ({key} in the turn order, {native_keys(anywhere)} elsewhere)"))
        return made

    def _use_option(self) -> None:
        offered = {option.id: option.name for row in self._rows for option in turns.free_options(row.sheet)}
        self._pick(offered, lambda option: self.option_actions[option].trigger())

    def _apply_to_each(self, label: str, change: CombatantChange, rows: list[TurnOrderRow] | None = None) -> None:
        if rows := rows or self._rows:
            whom = rows[0].name if len(rows) == 1 else f"{len(rows)} combatants"
            apply_in_play_or_report(
                self._desk, f"{label}: {whom}", lambda start: reduce(change, (row.id for row in rows), start)
            )

    def _apply_to_first(self, label: str, change: CombatantChange) -> None:
        self._apply_to_each(label, change, self._rows[:1])

    def _pick(self, choices: Mapping[str, str], then: Callable[[str], object], current: str | None = None) -> None:
        """Pop up a menu of `choices` at the current row, and call `then` with the chosen key."""
        menu = QMenu(self._table.window())
        menu.aboutToHide.connect(menu.deleteLater)
        for key, words in choices.items():
            choice = action(menu, f"&{escape_mnemonic(words)}", partial(then, key))
            choice.setCheckable(current is not None)
            choice.setChecked(key == current)
            if key == current or not menu.activeAction():
                menu.setActiveAction(choice)
        below = self._table.rowViewportPosition(self._table.currentIndex().row()) + self._table.rowHeight(0)
        menu.popup(self._table.viewport().mapToGlobal(QPoint(self._table.columnWidth(0), below)))
        # Without the focus, the table's one-letter shortcuts would win over the menu's.
        menu.setFocus()

    def _move(self, label: str, places: int) -> None:
        self._apply_to_first(label, lambda campaign, who: combatants.move_by(campaign, who, places))

    def _toggle_hidden(self) -> None:
        hide = not self._rows[0].combatant.hidden
        self._apply_to_each(
            "Hide" if hide else "Reveal", lambda campaign, who: combatants.set_hidden(campaign, who, hide)
        )

    def _toggle_leader(self) -> None:
        leads = not self._rows[0].combatant.leader
        self._apply_to_first("Leader", lambda campaign, who: combatants.set_leader(campaign, who, leads))

    def _choose_dice_mode(self) -> None:
        self._pick(
            DICE_MODES,
            lambda mode: self._apply_to_each("Dice", lambda campaign, who: combatants.set_dice(campaign, who, mode)),
            self._rows[0].sheet.character.dice,
        )

    def _choose_tactics(self) -> None:
        # Imported here, so that the window opens without the simulator.
        from gurps_desk.play.simulation.tactics.styles import STYLES

        self._pick(
            {key: f"{style.name}: {lower_first(style.summary)}" for key, style in STYLES.items()},
            lambda style: self._apply_to_each(
                "Tactics", lambda campaign, who: combatants.set_tactics(campaign, who, style)
            ),
            self._rows[0].sheet.character.tactics,
        )

    def _choose_posture(self) -> None:
        sheet = self._rows[0].sheet
        self._pick(
            sheet.rules.choices("postures"),
            lambda posture: self._apply_to_each(
                "Posture", lambda campaign, who: rulings.set_posture(campaign, who, posture)
            ),
            sheet.state.posture,
        )

    def _end_condition(self) -> None:
        held = {each.kind: condition_name(row.sheet, each) for row in self._rows for each in row.sheet.state.conditions}
        self._pick(
            held,
            lambda kind: self._apply_to_each(f"End {held[kind]}", lambda c, who: rulings.end_condition(c, who, kind)),
        )

    def _choose_weapon(self, *, off_hand: bool) -> None:
        first = self._rows[0].sheet
        held = weapons_to_hold(first, off_hand=off_hand)
        weapons, main = {each.weapon.id: each.title for each in held}, in_hand(first)
        self._pick(
            {"": "Nothing", **weapons} if off_hand or not weapons else weapons,
            lambda weapon: self._apply_to_each(
                "Weapon in hand", partial(put_in_hand, weapon_id=weapon, off_hand=off_hand)
            ),
            first.state.declaration.off_hand if off_hand or not main else main.weapon.id,
        )

    def _choose_side(self) -> None:
        def join(side: str) -> str:
            if not side.strip():
                return "A side needs a name."
            self._apply_to_each("Change side", lambda campaign, who: combatants.set_side(campaign, who, side))
            return ""

        def change(side: str) -> object:
            return join(side) if side else NameDialog(self._table, "New side", "Change Side", join).run()

        sides = {row.combatant.side: row.combatant.side for row in self._table.order.rows}
        self._pick({**sides, "": "A New Side…"}, change, self._rows[0].combatant.side)

    def _set_pool(self) -> None:
        from gurps_desk.qt.combat.tools.heal import HealTool

        HealTool(self._table, self._desk, [row.id for row in self._rows], setting=True).run()
