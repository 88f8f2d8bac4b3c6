"""The roster dock."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from gurps_desk.core.text import counted
from gurps_desk.document import roster
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Character
from gurps_desk.play.commands.fight import join_as_usual
from gurps_desk.qt.apply_in_play import apply_in_play_or_report
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.roster.grouping import roster_entries, same_roster
from gurps_desk.qt.roster.tree import RosterTree
from gurps_desk.qt.widgets.actions import action, native_keys, tool_button
from gurps_desk.qt.widgets.fields import search_field
from gurps_desk.qt.widgets.layouts import column_of, row_of
from gurps_desk.qt.widgets.name_dialog import NameDialog


class RosterPanel(QWidget):
    def __init__(self, desk: Desk, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setAccessibleName("Roster")
        self._desk = desk
        self.browsing = False
        """True while a character is shown because the selection moved, which must not switch the layout."""
        self.search, self.tree = search_field("Find a character"), RosterTree()
        self.new_character = action(self, "&New Character", lambda: self._create(npc=False), "Ctrl+N", "person")
        self.new_npc = action(self, "New N&PC", lambda: self._create(npc=True), "Ctrl+Shift+N", "npc")
        self.join = action(self.tree, "Add to the &Fight", self._join, "Ctrl+J", "fight")
        self.rename = action(self.tree, "&Rename…", self._rename, "F2", "edit", local=True)
        self.regroup = action(self.tree, "Move to &Group…", self._regroup, "Ctrl+G", "folder")
        self.toggle_npc = action(self.tree, "&Make NPC", self._toggle_npc, icon_name="npc")
        self.duplicate = action(self.tree, "D&uplicate Character", self._duplicate, "Ctrl+D", "copy", local=True)
        self.delete = action(self.tree, "&Delete Character", self._delete, "Del", "delete", local=True)
        self.selection_actions = [self.join, self.rename, self.regroup, self.toggle_npc, self.duplicate, self.delete]
        self.tree.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)

        buttons = row_of(spacing=0)
        for each, caption in ((self.new_character, "New"), (self.new_npc, "NPC"), (self.join, "Fight")):
            each.setIconText(caption)
            buttons.addWidget(tool_button(each, with_text=True))
        buttons.insertStretch(2)
        column_of(self.search, self.tree, buttons, on=self, margins=(6, 2, 6, 2), spacing=4)
        self.setFocusProxy(self.search)

        self.search.textChanged.connect(self._search)
        self.search.returnPressed.connect(self._open_first)
        action(self.search, "", self._go_down_to_list, "Down", local=True)
        self.tree.picked.connect(self._browse)
        self.tree.activated.connect(self._open_current)
        self.tree.selectionModel().selectionChanged.connect(self._enable_actions)
        desk.character_shown.connect(self.tree.select)
        desk.changed.connect(self._changed)
        self._refresh()

    def _changed(self, before: Campaign, after: Campaign) -> None:
        if not same_roster(before, after):
            self._refresh()

    def _refresh(self) -> None:
        desk, searching = self._desk, self.search.text()
        self.tree.empty_text = (
            "Nobody matches." if searching else f"Nobody yet. Press {native_keys('Ctrl+N')}, or drop sheets here."
        )
        self.tree.show_entries(roster_entries(desk.campaign, searching))
        if not desk.campaign.find(desk.shown_character) and self.tree.first_character() != desk.shown_character:
            self._browse(self.tree.first_character())
        self._enable_actions()

    def _search(self, text: str) -> None:
        self._refresh()
        self.tree.select(self._desk.shown_character)
        if text:
            self.tree.expandAll()

    def _enable_actions(self) -> None:
        selected = self.tree.selected()
        for each in self.selection_actions:
            each.setEnabled(bool(selected))
        self.rename.setEnabled(len(selected) == 1 and selected[0].kind != "departed")
        self.duplicate.setEnabled(len(selected) == 1 and selected[0].kind == "character")
        self.toggle_npc.setText("&Make Player Character" if self._only_npcs() else "&Make NPC")

    def _only_npcs(self) -> bool:
        return {each.role for each in map(self._desk.campaign.find, self._chosen()) if each} == {"npc"}

    def _browse(self, character_id: str) -> None:
        self.browsing = True
        self._desk.show_character(character_id)
        self.browsing = False

    def _open_first(self) -> None:
        if first := self.tree.first_character():
            self._desk.show_character(first)
            self.tree.setFocus()

    def _go_down_to_list(self) -> None:
        if first := self.tree.first_character():
            self._browse(first if self.search.text() else self._desk.shown_character)
            self.tree.setFocus()

    def _open_current(self) -> None:
        if (entry := self.tree.current()) and entry.kind == "character":
            self._desk.show_character(entry.key)

    def _chosen(self) -> list[str]:
        return list(dict.fromkeys(each for entry in self.tree.selected() for each in entry.character_ids()))

    def _name_or_count(self, ids: list[str]) -> str:
        return self._desk.campaign.character(ids[0]).name if len(ids) == 1 else counted(len(ids), "character")

    def _add(self, made: Character) -> None:
        if self._desk.apply(f"Add {made.name}", lambda campaign: campaign.with_character(made)):
            self.search.clear()
            self._desk.show_character(made.id)

    def _create(self, *, npc: bool) -> None:
        folder = next((entry.key for entry in self.tree.selected() if entry.kind == "group"), "")
        self._add(roster.new_character(self._desk.campaign, npc=npc, group=folder))

    def _duplicate(self) -> None:
        self._add(roster.duplicate_of(self._desk.campaign, self._chosen()[0]))

    def _rename(self) -> None:
        entry = self.tree.selected()[0]
        change = roster.rename if entry.kind == "character" else roster.rename_group

        def rename(name: str) -> str:
            return self._desk.attempt(f"Rename {entry.name}", lambda campaign: change(campaign, entry.key, name))

        NameDialog(self, "Rename", "Rename", rename, entry.name).run()

    def _regroup(self) -> None:
        ids, campaign = self._chosen(), self._desk.campaign
        groups = sorted({character.side for character in campaign.characters})

        def move(group: str) -> str:
            return self._desk.attempt(f"Move {self._name_or_count(ids)}", lambda now: roster.regroup(now, ids, group))

        NameDialog(self, "Move to group", "Move", move, campaign.character(ids[0]).side, groups).run()

    def _toggle_npc(self) -> None:
        ids, npc = self._chosen(), not self._only_npcs()
        label = f"Make {self._name_or_count(ids)} {'NPC' if npc else 'player character'}"
        if self._desk.apply(label, lambda campaign: roster.set_role(campaign, ids, "npc" if npc else "player")):
            self.tree.select(ids[0])

    def _delete(self) -> None:
        who = self._name_or_count(ids := self._chosen())
        neighbour = self.tree.neighbour(ids)
        if self._desk.apply(f"Delete {who}", lambda campaign: roster.delete(campaign, ids)):
            if neighbour:
                self._browse(neighbour)
            self._desk.announced.emit(f"Deleted {who}. {native_keys('Ctrl+Z')} brings them back.")

    def _join(self) -> None:
        who = self._name_or_count(ids := self._chosen())
        if apply_in_play_or_report(self._desk, f"Add {who} to the fight", partial(join_as_usual, character_ids=ids)):
            self._desk.announced.emit(
                f"Added {who} to the fight. {native_keys('F4')} switches between the sheet and the table."
            )
