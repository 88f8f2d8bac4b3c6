import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QPersistentModelIndex, Qt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QLabel, QToolButton, QWidget

from gurps_desk.core.bundled import UI
from gurps_desk.core.dice import Dice, parse_dice
from gurps_desk.core.working import Worked
from gurps_desk.document.document import Document
from gurps_desk.model.campaign import Campaign
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.widgets.designer_forms import find_child, load_designer_form
from gurps_desk.qt.widgets.fields import ParsedField, search_field
from gurps_desk.qt.widgets.icons import ICONS, icon
from gurps_desk.qt.widgets.labels import plain_tooltip, working_tooltip
from gurps_desk.qt.widgets.table_model import Column, KeyedTableModel
from gurps_desk.qt.widgets.theme import colour
from gurps_desk.qt.widgets.worked_label import WorkedLabel


def pairs_model():
    return KeyedTableModel([Column("Value", lambda row: str(row[1]))], key=lambda row: row[0])


def test_every_form_builds_without_a_warning(qtbot, qtlog):
    for form in UI.rglob("*.ui"):
        qtbot.addWidget(load_designer_form(form.relative_to(UI).with_suffix("").as_posix()))
    assert [record.message for record in qtlog.records] == []


def test_a_misnamed_child_is_an_error(qapp):
    with pytest.raises(LookupError, match="nobody"):
        find_child(QWidget(), QLabel, "nobody")


def test_icons_are_valid_and_take_their_tone(qapp):
    assert all(QSvgRenderer(str(path)).isValid() for path in ICONS.glob("*.svg"))
    assert icon("add", "bad").pixmap(48).toImage().pixelColor(24, 24) == colour("bad")


def test_tooltips_show_markup_as_typed(qapp):
    name = "<b>R&D</b>"
    assert QTextDocumentFragment.fromHtml(plain_tooltip(name)).toPlainText() == name
    assert QTextDocumentFragment.fromHtml(working_tooltip(name, Worked.of(1, name))).toPlainText().count(name) == 2


def test_a_worked_label_explains_and_clicks_by_keyboard(qtbot):
    desk = Desk(Document(Campaign(name="Test")))
    label, worked = WorkedLabel(desk, clickable=True), Worked.of(14, "Spear").plus(-3, "vitals")
    label.show_worked("Attack", worked)
    with qtbot.waitSignal(desk.why_asked) as asked:
        qtbot.keyClick(label, Qt.Key.Key_F1)
    with qtbot.waitSignal(label.clicked):
        qtbot.keyClick(label, Qt.Key.Key_Space)
    assert (label.text(), asked.args) == ("11", ["Attack", worked])


def test_a_field_keeps_refused_text_until_it_is_corrected(qtbot):
    field, entered = ParsedField(parse_dice, "Damage"), []
    field.entered.connect(entered.append)
    qtbot.keyClicks(field.edit, "2d+\r")
    assert "is not dice" in field.refusal.text()
    qtbot.keyClicks(field.edit, "1\r")
    assert (entered, field.refusal.text()) == ([Dice(2, 1)], "")


ROWS = st.lists(st.tuples(st.integers(0, 9), st.integers(0, 2)), unique_by=lambda row: row[0])


@given(before=ROWS, after=ROWS)
def test_an_index_follows_its_row_through_any_change(qapp, before, after):
    model = pairs_model()
    model.show_rows(before)
    held = {key: QPersistentModelIndex(model.index_of(key)) for key, _ in before}
    model.show_rows(after)
    places = {key: place for place, (key, _) in enumerate(after)}
    assert model.rows == after
    assert {key: index.row() for key, index in held.items()} == {key: places.get(key, -1) for key in held}


def test_only_changed_rows_are_refreshed(qtmodeltester):
    model, refreshed = pairs_model(), []
    model.show_rows([(1, 0), (2, 0), (3, 0)])
    qtmodeltester.check(model)
    model.dataChanged.connect(lambda first, last: refreshed.append((first.row(), last.row())))
    model.show_rows([(1, 0), (2, 5), (3, 0)])
    assert refreshed == [(1, 1)]


def test_a_search_field_can_be_cleared_by_its_button_from_the_first_letter(qtbot):
    qtbot.addWidget(field := search_field("Search"))
    field.show()
    qtbot.keyClicks(field, "a")
    button = max(field.findChildren(QToolButton), key=QToolButton.x)
    assert button.isVisible()
    assert button.property("opacity") == 1
    qtbot.mouseClick(button, Qt.MouseButton.LeftButton)
    assert field.text() == ""
