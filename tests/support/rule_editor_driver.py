"""Writes a rule in the editor as a GM would: by the words on its fields, lists and buttons."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QLineEdit, QPlainTextEdit, QPushButton, QWidget

from gurps_desk.document.rulebook import adopt_rulebook
from gurps_desk.qt.rules.editor.name_value_list import NameValueList
from gurps_desk.qt.rules.editor.window import RuleEditor
from tests.support.editor_driver import EditorDriver
from tests.support.modal_dialogs import answering


class RuleEditorDriver(EditorDriver):
    """Saving puts the rule in force in `game`."""

    def __init__(self, game, rule):
        self.game = game
        super().__init__(RuleEditor(None, game.campaign, rule, self._keep))
        self.parts_editor = self.editor.parts_editor

    def _keep(self, change, rulebook):
        self.game.campaign = adopt_rulebook(self.game.campaign, rulebook, "points", change)
        return True

    def pick(self, search, button="&Add…"):
        """Add the first thing that the search finds."""

        def first_found(picker):
            picker.search.setText(search)
            QTest.keyClick(picker.search, Qt.Key.Key_Return)

        with answering(first_found):
            if self.parts_editor.rule.effects:
                self.button(button).click()
        return self

    def tie(self, search):
        self.parts_editor.finish_editing()
        return self.pick(search, self.parts_editor.page.follow_up_button.text())

    def button(self, text):
        return [button for button in self.shown(QPushButton) if button.text() == text][-1]

    def fill(self, entries):
        for name, text in entries.items():
            match self.field(name, QLineEdit | QPlainTextEdit | QComboBox):
                case QPlainTextEdit() as box:
                    box.selectAll()
                    box.insertPlainText(text)
                case QComboBox():
                    self.choose(name, text)
                case _:
                    self.type(name, text)
        return self

    def field(self, name, kind):
        """The lowest on the page, if several share the name."""
        named = [each for each in self.shown(object) if isinstance(each, kind) and each.accessibleName() == name]
        return max(named, key=lambda each: each.mapTo(self.editor, each.rect().topLeft()).y())

    def shown(self, kind):
        for _ in range(3):
            QApplication.processEvents()
        return [each for each in self.editor.findChildren(QWidget) if isinstance(each, kind) and each.isVisible()]

    def action(self, kind, entries=None):
        self.parts_editor.finish_editing()
        buttons = [each for each in self.shown(QPushButton) if each.text() == "Add action"]
        next(each for each in buttons[-1].menu().actions() if each.text().startswith(kind)).trigger()
        return self.fill(entries or {})

    def outcome(self, when):
        self.add("outcome")
        return self.fill({"If": when})

    def part(self, start):
        self.parts_editor.finish_editing()
        self.parts_editor.list.setCurrentItem(self.parts_editor.list.findItems(start, Qt.MatchFlag.MatchStartsWith)[0])
        return self

    def example(self, suppose, then):
        self.button("&Example").click()
        for pairs, wanted in zip(self.shown(NameValueList), (suppose, then), strict=True):
            entries = [*wanted.items(), *[("", "")] * (len(pairs.lines) - len(wanted))]
            for place, (name, value) in enumerate(entries):
                pairs.lines[place][0].box.setPlainText(name)
                pairs.lines[place][1].setText(value)
        return self

    @property
    def status(self):
        self.parts_editor.finish_editing()
        return self.editor.status.text()

    def save(self, name="Ours"):
        self.fill({"Name of the rule": name})
        assert self.status.startswith("No mistakes"), self.status
        assert "fail" not in self.status
        self.editor.save.click()
        assert not self.editor.isVisible()
        return self.game
