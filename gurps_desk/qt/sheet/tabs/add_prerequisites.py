"""The command that adds a row's missing prerequisites, with a button that shows only while some are missing."""

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QSizePolicy

from gurps_desk.core.errors import DeskError
from gurps_desk.core.numbers import points_text
from gurps_desk.core.text import counted
from gurps_desk.document.libraries.library_entries import all_entries
from gurps_desk.document.libraries.prerequisite_edits import add_prerequisites
from gurps_desk.document.libraries.template_choices import has_options
from gurps_desk.document.sheet_edits.row_edits import added_ids, chosen_rows, replace_row
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.rows import Trait
from gurps_desk.play.base.lookups import sheet_in
from gurps_desk.qt.sheet.lists.row_columns import unmet_prerequisites
from gurps_desk.qt.sheet.tabs.rows_tab import RowsTab
from gurps_desk.qt.widgets.actions import tool_button
from gurps_desk.rules.derived.points import points_of
from gurps_desk.rules.row_titles import row_title

_MOST_NAMED = 6


class AddPrerequisites(QObject):
    def __init__(self, tab: RowsTab) -> None:
        super().__init__(tab)
        self._tab = tab
        adding = tab.view.offer("Add Prerequisites", self._add, "Ctrl+Return; Ctrl+Enter", "add", unmet_prerequisites)
        # The shortcut must also work from the quick-add field.
        tab.addAction(adding)
        adding.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        self.button = tool_button(adding, with_text=True)
        # Ignore the button's height, so that the list does not jump when the button appears.
        self.button.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        adding.enabledChanged.connect(self.button.setVisible)
        tab.bar.insertWidget(tab.bar.count() - 2, self.button)

    def _add(self) -> None:
        tab, desk = self._tab, self._tab.desk
        if (line := tab.view.line) is None:
            return
        before = tab.sheet
        try:
            bought = self._with_prerequisites(desk.campaign, line.owner, line.key)
        except DeskError as error:
            desk.refused.emit(str(error))
            return
        if bought and desk.apply(f"Add Prerequisites of {row_title(line.item)}", lambda _: bought):
            after, old = tab.sheet, {row.id: row for row in before.build.all_rows()}
            names = [row_title(row) for row in after.build.all_rows() if not row.container and row != old.get(row.id)]
            what = ", ".join(names) if len(names) <= _MOST_NAMED else counted(len(names), "row")
            points = points_of(after).spent.value - points_of(before).spent.value
            price = f", for {points_text(points)}" if after.build.counts_points else ""
            tab.wanted_in_front.emit()
            tab.reveal([line.key])
            desk.announced.emit(f"Added {what}{price}.")

    def _with_prerequisites(self, campaign: Campaign, owner: str, row_id: str) -> Campaign | None:
        """The campaign with the prerequisites, once each new trait's options are chosen. None if cancelled."""
        from gurps_desk.qt.library.trait_dialog import ask_trait_options

        desk = self._tab.desk
        bought = add_prerequisites(campaign, owner, row_id, all_entries(campaign, desk.folder_entries))
        before, after = sheet_in(campaign, owner), bought.character(owner).build
        for trait in chosen_rows(after, added_ids(before.build, after, ["traits"])):
            if isinstance(trait, Trait) and has_options(trait, campaign.rulebook):
                if (chosen := ask_trait_options(self._tab, desk, before, trait, alone=False)) is None:
                    return None
                bought = replace_row(bought, owner, chosen)
        return bought
