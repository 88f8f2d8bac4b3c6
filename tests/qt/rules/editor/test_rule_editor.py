import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit, QPlainTextEdit

from gurps_desk.document.authoring.rule_draft import copy_of_rule
from gurps_desk.document.authoring.rule_parts import parts_of
from gurps_desk.document.document import Document
from gurps_desk.document.rulebook import rules_in_force
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.rules.editor.table_grid import TableGrid
from gurps_desk.qt.rules.page import RulesPage
from gurps_desk.rules.derived.sheet import formula_failures
from tests.support.game import Game, ann, bo
from tests.support.modal_dialogs import answering

Key = Qt.Key


def press(text):
    return lambda box: next(each for each in box.buttons() if each.text() == text).click()


def box_of(hands, name="Formula"):
    return hands.field(name, QPlainTextEdit)


def judged(hands, name="Formula"):
    """What is said beneath a field once the cursor has left it."""
    hands.parts_editor.finish_editing()
    box_of(hands, name).left.emit()
    return box_of(hands, name).parent().message.text()


def test_an_unknown_name_is_shown_at_its_field_and_mended_with_a_click(write, qtbot):
    hands = write().pick("dodge").fill({"Formula": "Basic Sped / 2"})
    assert judged(hands) == "Nothing here is called “basic_sped”. Did you mean “basic_speed”?"
    assert [each.cursor.selectedText() for each in box_of(hands).extraSelections()] == ["Basic Sped"]
    qtbot.waitUntil(lambda: bool(hands.editor.trial.problem.text()), timeout=60_000)
    hands.button("Use “basic_speed”").click()
    assert (box_of(hands).toPlainText(), judged(hands), hands.status) == ("basic_speed / 2", "", "No mistakes")


def test_a_mistake_deep_in_a_check_is_shown_there_and_can_be_gone_to(write):
    hands = write().pick("check").action("Spend", {"Points": "'lots'"}).pick("dodge")
    assert hands.status == "1 mistake"
    hands.button("&Show Me").click()
    assert "a word where a number or dice is needed" in judged(hands, "Points")
    assert hands.editor.focusWidget() is box_of(hands, "Points")


def test_half_a_formula_is_neither_saved_nor_lost(write):
    hands = write().pick("dodge").fill({"Name of the rule": "Spry", "Formula": "min(dx, "})
    hands.editor.save.click()
    assert hands.editor.status.text().startswith("Not saved")
    hands.part("About")
    assert hands.editor.isVisible()
    assert (box_of(hands).toPlainText(), "brackets" in judged(hands)) == ("min(dx, ", True)


def test_a_rule_with_a_cycle_can_only_be_kept_switched_off(write, qtbot):
    hands = write().pick("iq").fill({"Name of the rule": "Loop", "Formula": "will"})
    assert "IQ needs Will, which needs IQ" in judged(hands)
    with answering(press("&Mend It")):
        hands.editor.save.click()
    assert hands.game.campaign.rulebook.rules == ()
    with answering(press("Save It Switched &Off")):
        hands.editor.save.click()
    assert [(rule.name, rule.on) for rule in hands.game.campaign.rulebook.rules] == [("Loop", False)]

    desk, told = Desk(Document(hands.game.campaign)), []
    qtbot.addWidget(page := RulesPage(desk))
    page.show()
    with answering(lambda box: (told.append(box.text()), box.accept())):
        qtbot.keyClick(page.tree, Key.Key_Space)
    assert ("Loop has a mistake" in told[0], desk.campaign.rulebook.rules[0].on) == (True, False)


def test_a_long_formula_is_listed_by_its_step_and_spelled_out_in_the_tooltip(write):
    hands = write().pick("dodge").fill({"Formula": " + ".join(["basic_speed"] * 9)})
    hands.parts_editor.finish_editing()
    assert hands.parts_editor.list.currentItem().text() == "Dodge: add…"
    assert "Basic Speed + Basic Speed" in hands.parts_editor.list.currentItem().toolTip()


@pytest.mark.parametrize(
    ("keys", "completed"),
    [
        ("2 * weapon.acc", "2 * weapon.accuracy"),
        ("Percep", "per"),
        ("foe.fright_c", "foe.fright_check"),
        ("location = 'vit", "location = 'vitals'"),
        ("lookup('post", "lookup('postures'"),
        ("skill('broad", "skill('Broadsword'"),
    ],
)
def test_names_and_words_are_completed(write, qtbot, keys, completed):
    box = box_of(write().pick("attack roll"))
    box.selectAll()
    qtbot.keyClicks(box, keys)
    qtbot.keyClick(box, Key.Key_Tab)
    assert box.toPlainText() == completed


def test_the_names_in_reach_follow_the_part_and_go_into_the_formula(write, qtbot):
    hands = write().pick("dodge")
    names = hands.parts_editor.names
    names.search.setText("margin")
    assert names.model.rows == []
    hands.pick("defense roll").fill({"Formula": "1 -"})
    assert [term.name for term in names.model.rows[:2]] == ["defense.margin", "attack.feint"]
    qtbot.keyClick(names.search, Key.Key_Return)
    assert hands.parts_editor.rule.effects[1].formula == "1 -defense.margin"


def test_an_example_passes_or_fails_as_the_rule_is_typed(write):
    hands = write().pick("dodge").example({"basic_speed": "6"}, {"dodge": "11"})
    assert (hands.status, hands.parts_editor.page.verdict.text()) == (
        "No mistakes · 1 example fails",
        "Fails: expected 11, got 10",
    )
    assert hands.part("Dodge").fill({"Formula": "2"}).status == "No mistakes · 1 example passes"


def test_an_example_that_supposes_something_unknown_fails(write):
    hands = write().pick("dodge").example({"basic_sped": "6"}, {"dodge": "9"})
    assert "1 example fails" in hands.status
    assert "Did you mean “basic_speed”?" in hands.parts_editor.page.verdict.text()


def test_the_preview_follows_the_typing(write, qtbot):
    hands = write().pick("dodge").fill({"Formula": "3"})
    table = hands.editor.trial.sheets.table.model()

    def cells():
        return {table.index(r, c).data() for r in range(table.rowCount()) for c in range(table.columnCount())}

    qtbot.waitUntil(lambda: "11" in cells(), timeout=20_000)
    assert "8" in cells()


def test_a_name_in_formulas_follows_the_words_until_it_is_used(write):
    hands = write().pick("attribute").fill({"Name": "Will"})
    assert hands.field("Name in formulas", QLineEdit).text() == "will_2"
    hands.fill({"Name": "Santé"}).pick("dodge").fill({"Formula": "Santé / 5"}).part("Stat").fill({"Name": "Vigor"})
    assert (hands.parts_editor.rule.effects[0].id, hands.status) == ("sante", "No mistakes")


def test_a_removed_part_can_be_brought_back(write):
    hands = write().pick("dodge").pick("tally")
    whole, tools = hands.parts_editor.rule, {each.text(): each for each in hands.parts_editor.list.actions()}
    tools["Remove"].trigger()
    assert len(hands.parts_editor.rule.effects) == 1
    tools["Bring Back"].trigger()
    assert hands.parts_editor.rule == whole


def test_the_grid_takes_typing_and_pasting_in_place_and_undoes_them(write):
    hands = write().pick("a table")
    cells = hands.shown(TableGrid)[0].cells
    keys = {each.text(): each for each in cells.actions()}
    cells.item(1, 0).setText("5,5")
    cells.setCurrentCell(1, 1)
    QApplication.clipboard().setText("1\tyes\n2\tno")
    keys["Paste"].trigger()
    assert hands.parts_editor.rule.effects[0].rows == ((5.5, 1, True), ("", 2, False))
    cells.item(2, 0).setText("1,000")
    assert (hands.refusals[0][:6], hands.parts_editor.finish_editing()) == ("Row 2:", False)
    keys["Undo"].trigger()
    keys["Undo"].trigger()
    assert (hands.parts_editor.rule.effects[0].rows, hands.parts_editor.finish_editing()) == (((5.5,),), True)


def test_saving_keeps_the_cell_that_is_being_typed(write, qtbot):
    hands = write().pick("a table").fill({"Name of the rule": "Ours"})
    cells = hands.shown(TableGrid)[0].cells
    cells.setFocus()
    cells.edit(cells.model().index(1, 0))
    qtbot.keyClicks(cells.focusWidget(), "42")
    hands.editor.accept()
    assert hands.game.campaign.rulebook.rules[0].effects[0].rows == ((42,),)


@pytest.mark.parametrize(
    ("search", "field", "slip", "meant"),
    [("an attribute", "Cost in points", "2", "2 * levels"), ("basic damage", "Formula", "50%", "50% of value")],
)
def test_a_flat_cost_and_an_added_percentage_are_queried(write, search, field, slip, meant):
    hands = write().pick(search).fill({field: slip})
    assert hands.status.endswith(f"write {meant}")
    assert hands.fill({field: meant}).status == "No mistakes"


def test_leaving_with_changes_asks_first(write):
    hands = write().pick("dodge")
    with answering(press("&Keep Editing")):
        hands.editor.reject()
    assert hands.editor.isVisible()
    with answering(press("&Discard")):
        hands.editor.reject()
    assert (hands.editor.isVisible(), hands.game.campaign.rulebook.rules) == (False, ())


def test_a_gms_words_stay_text(write):
    hands = write().pick("condition").fill({"Name": "<b>R&D</b>"})
    hands.parts_editor.finish_editing()
    labels = [each for each in hands.shown(QLabel) if "<b>" in each.text()]
    assert {each.textFormat() for each in labels} == {Qt.TextFormat.PlainText}
    assert "&lt;b&gt;R&amp;D" in hands.parts_editor.list.currentItem().toolTip()


def test_looking_at_each_kind_of_part_of_the_shipped_rules_changes_nothing(write):
    game, seen = Game(ann(), bo(), preset="all"), set()
    rulebook = game.campaign.rulebook
    for rule in rules_in_force(rulebook).in_force:
        kinds = {getattr(part, "do", type(part)): where for where, part in parts_of(rule).items()}
        if new := [where for kind, where in kinds.items() if kind not in seen]:
            seen |= kinds.keys()
            hands = write(game=game, rule=(copy := copy_of_rule(rule, rulebook)))
            for where in (*new, None):
                hands.parts_editor.list.chosen.emit(where)
                assert (hands.parts_editor.page.where, hands.refusals) == (where, [])
            assert hands.parts_editor.rule is copy
            hands.editor.reject()


def test_the_rules_page_copies_a_book_rule_then_edits_and_deletes_the_copy(qtbot):
    desk = Desk(Document(Game(ann()).campaign))
    qtbot.addWidget(page := RulesPage(desk))
    page.show()

    def saving(formula):
        def reply(editor):
            editor.parts_editor.page.formula_fields()[0].box.setPlainText(formula)
            editor.save.click()

        return answering(reply)

    page.show_rule("knockback")
    assert not page.writing.delete.isEnabled()
    with saving("1"):
        page.writing.edit.trigger()
    with saving("2"):
        page.writing.edit.trigger()
    (rule,) = desk.campaign.rulebook.rules
    assert (page.detail.rule.name, rule.in_place_of, rule.effects[0].formula) == ("Knockback (ours)", "knockback", "2")
    page.writing.delete.trigger()
    assert desk.campaign.rulebook.rules == ()


def test_a_house_rule_that_still_adds_to_ours_is_told_and_can_be_set_aside(write):
    hands = write(game=Game(ann(), bo(), rules=["rolled-initiative"]))
    hands.pick("initiative").fill({"How": "Make it", "Formula": "4 * basic_speed"})
    assert "Rolled initiative still changes Initiative" in hands.status
    assert "(yours replaces this): make it initiative.speed" in hands.parts_editor.page.neighbours.text()
    assert "Rolled initiative: add initiative.die" in hands.parts_editor.page.neighbours.text()
    hands.part("About").tick("Rolled initiative")
    assert hands.save().start().initiative("Ann") == 4 * 5.5


def test_the_books_words_for_a_formula_go_when_it_is_changed(write):
    game = write(ann(iq=2)).pick("stat: per").fill({"Starts at": "10"}).save()
    assert (game.sheet("Ann").score("per"), "IQ" in game.sheet("Ann").stat("per").inline()) == (10, False)


def test_a_new_example_supposes_what_the_rule_reads_and_fails_until_it_is_answered(write):
    hands = write().pick("basic damage").fill({"Formula": "attack.margin // 3"})
    hands.button("&Example").click()
    assert hands.parts_editor.rule.examples[0].facts == {"damage.basic": 10, "attack.margin": 0}
    assert "1 example fails" in hands.status


def test_a_formula_that_fails_in_the_preview_is_told_there_but_not_held_against_the_campaign(write, qtbot):
    hands = write().pick("dodge").fill({"Name of the rule": "Trap", "Formula": "1 // (dx - 12)"})
    qtbot.waitUntil(lambda: "fails in the preview" in hands.status, timeout=20_000)
    hands.editor.save.click()
    assert (hands.game.campaign.rulebook.rules[0].name, formula_failures(hands.game.campaign.rulebook)) == ("Trap", {})
