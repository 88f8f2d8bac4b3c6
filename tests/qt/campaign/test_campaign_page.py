import random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLabel

from gurps_desk.document.document import Document
from gurps_desk.document.roster import new_character
from gurps_desk.play.advancement.game_sessions import checklist, start_session
from gurps_desk.play.state import idle_skills
from gurps_desk.qt.campaign import party_rows
from gurps_desk.qt.campaign.page import CampaignPage
from gurps_desk.qt.desk import Desk
from gurps_desk.rules.packs import preset_rulebook
from tests.support.modal_dialogs import answering
from tests.support.small_campaigns import EVENING, MONTH, after, hero, skill_points, table

PARTY = hero("Ann", 75, player="Alex", Spear=8, Axe=2), hero("Bob", 40, player="Bea", Bow=1)


@pytest.fixture
def opened(qtbot):
    def open_page(preset="civis-romanus", prepare=lambda campaign: campaign):
        campaign = prepare(table("", *PARTY).but(rulebook=preset_rulebook(preset)))
        desk = Desk(Document(campaign), random.Random(1))
        qtbot.addWidget(page := CampaignPage(desk))
        page.resize(950, 660)
        page.show()
        return desk, page

    return open_page


def fill(**texts):
    def reply(step):
        for name, text in texts.items():
            (getattr(step, name).focusProxy() or getattr(step, name)).setText(text)
        step.confirm.click()
        assert not step.refusal.text()

    return reply


def type_into(qtbot, view, row, column, text):
    view.setCurrentIndex(view.model().index(row, column))
    view.edit(view.currentIndex())
    editor = view.indexWidget(view.currentIndex())
    editor.setText(text)
    qtbot.keyClick(editor, Qt.Key.Key_Return)
    QApplication.processEvents()


def totals(desk):
    return [each.total_points for each in desk.campaign.characters]


@pytest.mark.parametrize("preset", ["civis-romanus", "all"])
def test_a_session_is_played_and_closed(opened, qtbot, qtmodeltester, preset):
    desk, page = opened(preset, lambda campaign: after(campaign, months=2))
    page.session.play.click()
    assert page.session.lock_state.text().startswith("Locked")

    def close(step):
        qtmodeltester.check(step.awards)
        assert step.awards.index(1, 0).data() == "On time and ready to play (+1)"
        qtbot.keyClick(step.grid, Qt.Key.Key_Down)
        qtbot.keyClick(step.grid, Qt.Key.Key_Space)
        type_into(qtbot, step.grid, 2, 2, "lots")
        assert "not a number" in step.refusal.text()
        type_into(qtbot, step.grid, 2, 2, "2,5")
        type_into(qtbot, step.grid, 2, 0, "Held the bridge")
        step.skills.item(0).child(0).setCheckState(Qt.CheckState.Checked)
        assert step.effect.text() == "Ann +3.5  ·  Bob +1"
        fill(notes="<b>R&D</b>")(step)

    with answering(close):
        page.session.play.click()
    assert totals(desk) == [78.5, 41]
    assert desk.campaign.character("Ann").state.skills_used == {"Spear": 2 * MONTH}
    assert page.ledger.model.index(0, 1).data() == "Session 1: Held the bridge"
    assert page.history.account.toPlainText().startswith("<b>R&D</b>")
    assert page.history.model.index(0, 3).data() == "1 to 3.5"
    desk.document.undo()
    assert (totals(desk), page.session.state.text()) == ([75, 40], "Session 1 is under way")


def test_without_house_rules_sessions_still_give_points(opened, qtbot):
    desk, page = opened("4e", lambda campaign: after(campaign, months=12))
    page.session.play.click()
    ruled = (page.session.lock_state, page.session.override, page.calendar.checks, page.party.retire)
    assert not any(each.isVisible() for each in ruled)
    assert not page.tabs.isTabVisible(page.tabs.indexOf(page.checklist))

    def close(step):
        assert not step.tree.isVisible()
        assert not any("box" in label.text() for label in step.findChildren(QLabel))
        type_into(qtbot, step.grid, 0, 1, "3")
        step.grid.setFocus()
        qtbot.keyClick(step.grid, Qt.Key.Key_Return)
        assert (step.isVisible(), step.effect.text()) == (True, "Everyone gets 3 points.")
        step.confirm.click()

    with answering(close):
        page.session.play.click()
    assert totals(desk) == [78, 43]
    assert page.ledger.model.index(0, 1).data() == "Session 1: Points for play"
    assert page.history.model.index(0, 3).data() == "3 each"


def test_the_gm_unlocks_a_conversion_and_locks_again(opened, qtbot):
    desk, page = opened(prepare=lambda campaign: start_session(campaign, EVENING))
    with qtbot.waitSignal(desk.refused):
        page.ledger.convert.click()
    with answering(fill(reason="Ransom"), fill(points="2", rate="50")):
        page.session.override.click()
        page.ledger.convert.click()
    assert (totals(desk), desk.campaign.character("Ann").build.cash) == ([73, 40], 100)
    page.session.override.click()
    assert page.session.lock_state.text().startswith("Locked")


def test_advancing_asks_for_time_to_pass(opened, qtbot):
    desk, page = opened()
    page.calendar.amount.setValue(7)
    page.calendar.unit.setCurrentText("months")
    with qtbot.waitSignal(desk.task_wanted) as asked:
        page.calendar.advance.click()
    assert asked.args[1].until == 7 * MONTH


def test_idle_skills_are_announced_and_rolled_in_one_grid(opened, qtbot):
    desk, page = opened(prepare=lambda campaign: after(campaign, months=12))
    assert page.calendar.notice.text() == "Idle skills: 4 maintenance checks due for Ann."

    def roll(step):
        type_into(qtbot, step.table, 0, 2, "19")
        assert "cannot be 19" in step.refusal.text()
        for row, text in enumerate(["missed by 2", "Success", "6 6 6"]):
            type_into(qtbot, step.table, row, 2, text)
        assert step.model.index(3, 3).data() == "Nothing left to lose"
        step.confirm.click()

    with answering(roll):
        page.calendar.checks.click()
    assert (skill_points(desk.campaign), totals(desk)) == ({"Spear": 4, "Axe": 1}, [70, 40])
    assert not page.calendar.checks.isVisible()


def test_the_program_rolls_the_checks_that_were_not_typed(opened):
    desk, page = opened(prepare=lambda campaign: after(campaign, months=6))

    def roll(step):
        step.confirm.click()
        assert step.refusal.text() == "Dice are still needed for 2 checks."
        step.roll.click()
        step.confirm.click()

    with answering(roll):
        page.calendar.checks.click()
    assert [entry.text.count("rolled") for entry in desk.campaign.log] == [1, 1]


def test_a_death_leads_to_the_next_sheet(opened):
    desk, page = opened()

    def replace(step):
        assert step.effect.text().endswith("starts with 50 points, worked out from the starting 25 and Ann’s 75.")
        fill(name="Cato")(step)

    with answering(replace):
        page.party.death.click()
    cato = desk.campaign.character(desk.shown_character)
    assert (cato.name, cato.player, cato.total_points) == ("Cato", "Alex", 50)
    assert desk.campaign.character("Ann").status == "dead"


def test_a_retirement_with_a_patron(opened):
    _, page = opened()

    def retire(step):
        step.patron.click()
        step.price.show_text("15")
        assert "takes 8 of them" in step.effect.text()
        step.confirm.click()

    with answering(retire):
        page.party.retire.click()
    assert [(seat.state, seat.unspent.value) for seat in page.party.model.rows[:2]] == [("", 42), ("Retired", 65)]


def test_a_refused_new_player_keeps_what_was_typed(opened):
    desk, page = opened()

    def join(step):
        step.name.setText("Cato")
        step.player.setText("ALEX")
        step.confirm.click()
        assert "already a player" in step.refusal.text()
        fill(player="Cy")(step)

    with answering(join):
        page.party.new_player.click()
    assert (desk.campaign.characters[-1].name, totals(desk)) == ("Cato", [75, 40, 41])


def test_the_gm_edits_the_checklist_and_the_date(opened):
    desk, page = opened()
    with answering(fill(reason="Wrote the recap", points="2"), fill(day="9", month="2", year="412", names="Wet, Dry")):
        page.checklist.add.click()
        page.calendar.set_date.click()
    page.checklist.delete.trigger()
    assert [(award.reason, award.points) for award in checklist(desk.campaign)] == [("Wrote the recap", 2)]
    assert page.calendar.date.text() == "9 Dry 412"


def test_the_campaigns_figures_are_edited_in_place(opened, qtbot):
    desk, page = opened()
    details = page.details
    for field, text in (
        (details.points, "40"),
        (details.limit, "-30"),
        (details.tech_level, "13"),
        (details.name, " "),
    ):
        field.edit.selectAll()
        qtbot.keyClicks(field.edit, text)
        qtbot.keyClick(field.edit, Qt.Key.Key_Return)
    campaign = desk.campaign
    assert (details.points.edit.text(), campaign.disadvantage_limit) == ("40", 30)
    assert (campaign.tech_level, campaign.name, details.name.refusal.text()) == (3, "Test", "A campaign needs a name.")


def test_columns_are_wide_enough_for_rows_that_arrive_later(opened):
    desk, page = opened()
    with answering(fill(points="2", reason="A rescue")):
        page.ledger.award.click()
    QApplication.processEvents()
    assert totals(desk) == [77, 40]
    assert page.ledger.table.columnWidth(0) > page.fontMetrics().horizontalAdvance("Day 1, month 1, year 1")


@pytest.mark.parametrize(
    "button", [lambda page: page.ledger.award, lambda page: page.ledger.convert, lambda page: page.calendar.set_date]
)
def test_typing_replaces_a_dialogs_suggested_figure(opened, qtbot, button):
    def type_two(step):
        qtbot.keyClicks(field := step.focusWidget(), "2")
        assert field.text() == "2"
        step.reject()

    _, page = opened()
    with answering(type_two):
        button(page).click()


def test_set_date_is_todays(opened):
    _, page = opened(prepare=lambda campaign: after(campaign, months=1, seconds=32 * 60))

    def set_date(step):
        assert (step.day.edit.text(), step.month.edit.text()) == ("1", "2")
        fill(day="5", month="1", year="412")(step)

    with answering(set_date):
        page.calendar.set_date.click()
    assert page.calendar.date.text() == "Day 5, month 1, year 412"
    assert page.calendar.elapsed.text().startswith("Time of day 00:32")


def test_the_ledger_is_of_whoever_was_last_picked_here_or_in_the_roster(opened):
    desk, page = opened()
    page.hide()
    desk.show_character("Bob")
    page.show()
    assert page.ledger.whose.text() == "Bob"
    page.party.table.selectRow(0)
    with answering(fill(points="2")):
        page.ledger.award.click()
    assert (page.ledger.whose.text(), totals(desk)) == ("Ann", [77, 40])


@pytest.mark.parametrize(("answer", "points", "tech_level"), [("accept", 100, "2"), ("decline", 25, "3")])
def test_new_starting_figures_are_offered_to_characters_begun_on_the_old(opened, qtbot, answer, points, tech_level):
    desk, page = opened(prepare=lambda campaign: campaign.with_character(new_character(campaign)))
    details = page.details
    assert not details.offer.isVisible()
    for field, text in ((details.points, "100"), (details.tech_level, "2")):
        field.edit.selectAll()
        qtbot.keyClicks(field.edit, text)
        qtbot.keyClick(field.edit, Qt.Key.Key_Return)
    assert details.offer.isVisible()
    getattr(details.offer, answer).click()
    assert (totals(desk), desk.campaign.characters[-1].build.profile.tech_level) == ([75, 40, points], tech_level)
    assert not details.offer.isVisible()


def test_only_sheets_in_sight_are_worked_out_and_none_while_hidden(opened, monkeypatch):
    def counting(module, name):
        function = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *arguments: calls.append(name) or function(*arguments))

    calls, crowd = [], tuple(hero(f"Hero {number}", Spear=8) for number in range(200))
    counting(party_rows, "points_of")
    counting(idle_skills, "points_after_decay")
    desk, page = opened(prepare=lambda campaign: campaign.but(characters=crowd))
    QApplication.processEvents()
    assert (0 < calls.count("points_of") < 40, calls.count("points_after_decay")) == (True, 1)
    calls.clear()
    page.notes.insertPlainText("Remember the goat")
    page.hide()
    desk.apply("Wait", lambda campaign: after(campaign, months=12))
    assert calls == []


def test_a_skill_rolled_in_the_session_stays_ticked_and_legible(opened):
    def close(step):
        ann = step.skills.item(0)
        ann.setCheckState(Qt.CheckState.Checked)
        ann.setCheckState(Qt.CheckState.Unchecked)
        spear, axe = ann.child(0), ann.child(1)
        assert (spear.checkState(), axe.checkState()) == (Qt.CheckState.Checked, Qt.CheckState.Unchecked)
        assert (spear.isEnabled(), spear.isCheckable()) == (True, False)
        step.reject()

    _, page = opened(prepare=lambda campaign: idle_skills.mark_used(start_session(campaign, EVENING), "Ann", ["Spear"]))
    with answering(close):
        page.session.play.click()
