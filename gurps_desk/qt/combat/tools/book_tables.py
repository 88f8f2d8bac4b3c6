"""The GM's own words for results of the book's tables."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLineEdit, QScrollArea, QStackedWidget, QWidget

from gurps_desk.model.campaign import Campaign
from gurps_desk.play.commands import rulings
from gurps_desk.play.views.book_tables import BookTable, book_tables
from gurps_desk.qt.combat.tools.tool_dialog import ToolDialog
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.widgets.layouts import form_on, scroll_area


class BookTablesTool(ToolDialog):
    def __init__(self, parent: QWidget, desk: Desk) -> None:
        intro = (
            "The critical and fright tables are rolled for you, and the log gives the page of your book. "
            "Type your own note for a result here, and the log gives that instead."
        )
        super().__init__(parent, desk, "Notes on table results", intro, "Save")
        tables = book_tables(desk.campaign)
        self.table = self.choice_field("&Table", {table.id: f"{table.name} ({table.page})" for table in tables})
        self.lines: dict[str, dict[int, QLineEdit]] = {}
        pages = QStackedWidget()
        self.form.addRow(pages)
        self.resize(self.minimumWidth(), self.fontMetrics().height() * 32)
        for table in tables:
            pages.addWidget(self._page(table))
        self.table.currentIndexChanged.connect(pages.setCurrentIndex)
        self.table.setFocus()

    def change(self, campaign: Campaign) -> Campaign:
        for table, lines in self.lines.items():
            if any(line.isModified() for line in lines.values()):
                typed = {result: line.text() for result, line in lines.items()}
                campaign = rulings.fill_table(campaign, table, campaign.table_results.get(table, {}) | typed)
        return campaign

    def _page(self, table: BookTable) -> QScrollArea:
        kept, page = self.desk.campaign.table_results.get(table.id, {}), QWidget()
        form = form_on(page)
        form.setLabelAlignment(Qt.AlignmentFlag.AlignRight)
        form.setVerticalSpacing(4)
        self.lines[table.id] = {}
        for result in table.results:
            line = QLineEdit(kept.get(result, ""), placeholderText=f"see {table.page}", cursorPosition=0)
            line.setAccessibleName(f"{table.name}, result {result}")
            form.addRow(str(result), line)
            self.lines[table.id][result] = line
        area = scroll_area(page)
        area.setFrameShape(QFrame.Shape.NoFrame)
        return area
