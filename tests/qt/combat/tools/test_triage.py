import pytest
from PySide6.QtCore import Qt

from gurps_desk.core.units import DAY
from gurps_desk.play.commands import fight, game_clock, rulings
from gurps_desk.play.commands.direct_damage import DirectDamage, deal_damage
from gurps_desk.qt.combat.tools.triage import TriagePanel
from tests.support.modal_dialogs import answering
from tests.support.party_and_bandits import ambushed, asked, lost, named, rolling, shrugged_off, wayfarers


@pytest.fixture
def panel(qtbot, desk):
    """Of 10 HP, Zoë has lost 3, a light wound, and Livia 6, a serious one."""
    campaign = shrugged_off(deal_damage(wayfarers("bleeding-wounds"), ["Zoë"], DirectDamage("2", "cut")))
    desk.document.replace(shrugged_off(deal_damage(campaign, ["Livia"], DirectDamage("4", "cut"))))
    panel = TriagePanel(desk)
    qtbot.addWidget(panel)
    with qtbot.waitActive(panel):
        panel.show()
    panel.setFocus()
    return panel


def cells(view):
    model = view.model()
    return [[model.index(r, c).data() for c in range(model.columnCount())] for r in range(model.rowCount())]


def test_wounds_are_listed_by_the_next_roll_due(panel, desk):
    panel.steps["1 min"].trigger()
    assert desk.campaign.clock == 60
    assert cells(panel.wounds.table) == [
        ["Livia", "4/10", "Serious 6 cut, torso", "", "roll in 9 min"],
        ["Zoë", "7/10", "Light 3 cut, torso", "", "stops in 2 min"],
    ]
    assert panel.wounds.healer.currentText() == "Zoë 12"


def test_a_countdown_runs_out_into_rolls_and_the_clock_can_be_stopped(panel, desk):
    panel.steps["1 h"].trigger()
    assert (desk.campaign.clock, asked(desk.campaign).title) == (600, "Bleeding")
    assert not panel.steps["1 h"].isEnabled()
    desk.apply("Stop", game_clock.stop_clock)
    desk.apply("Answer", rolling("12"))
    assert (desk.campaign.clock, lost(desk.campaign, "Livia"), asked(desk.campaign)) == (600, 8, None)


def test_bandaging_runs_the_clock_to_the_roll(qtbot, panel, desk):
    qtbot.keyClick(panel.wounds.table, Qt.Key.Key_B)
    assert (desk.campaign.clock, asked(desk.campaign).title) == (60, "Bandaging Livia")
    desk.apply("Answer", rolling("12"))
    assert named(desk.campaign, "Livia").state.wounds[0].bleeding is None
    assert not panel.wounds.bandage.isEnabled()


def test_several_healers_work_at_once(qtbot, panel, desk):
    wounds = panel.wounds
    wounds.wait.click()
    wounds.bandage.trigger()
    qtbot.keyClick(wounds.table, Qt.Key.Key_Down)
    qtbot.keyClicks(wounds.healer, "Liv")
    wounds.bandage.trigger()
    assert [row[3] for row in cells(wounds.table)] == ["Zoë", "Livia"]
    assert cells(panel.timers) == [["Bandaging Livia", "Zoë", "1 min"], ["Bandaging Zoë", "Livia", "1 min"]]
    panel.next_event.trigger()
    desk.apply("Answers", shrugged_off)
    assert (desk.campaign.clock, [row[4] for row in cells(wounds.table)]) == (60, ["no", "no"])


def test_in_a_fight_treatment_never_moves_the_clock(qtbot, panel, desk):
    desk.apply("Fight", lambda campaign: fight.start(ambushed(campaign)))
    qtbot.keyClick(panel.wounds.table, Qt.Key.Key_F)
    assert (desk.campaign.clock, panel.wounds.wait.isVisible()) == (0, False)
    assert [row[:2] for row in cells(panel.timers)] == [["Bandaging Livia", "Zoë"], ["First Aid for Livia", "Zoë"]]
    qtbot.keyClick(panel.wounds.table, Qt.Key.Key_F)
    assert panel.refusal.text() == "Someone is already seeing to that."


def test_the_gm_overrules_a_wound(qtbot, panel, desk):
    table = panel.wounds.table
    next(each for each in panel.wounds.classes.actions() if each.text() == "Critical").trigger()
    assert cells(table)[0][2::2] == ["Critical 6 cut, torso", "roll in 5 min"]
    qtbot.keyClick(table, Qt.Key.Key_S)
    assert [(row[0], row[4]) for row in cells(table)] == [("Zoë", "stops in 3 min"), ("Livia", "no")]
    qtbot.keyClick(table, Qt.Key.Key_Delete)
    assert ([row[0] for row in cells(table)], lost(desk.campaign, "Livia")) == (["Zoë"], 0)


def test_a_day_of_rest_brings_a_healing_roll_each(panel, desk):
    panel.wounds.stop_bleeding.trigger()
    panel.rest.trigger()
    desk.apply("Answers", shrugged_off)
    assert (desk.campaign.clock, lost(desk.campaign, "Livia"), lost(desk.campaign, "Zoë")) == (DAY, 5, 2)


def test_countdowns_and_timed_conditions_can_be_called_off(panel, desk):
    desk.apply("Torch", lambda campaign: rulings.add_countdown(campaign, "<b>Torch</b>", seconds=90))
    desk.apply("Drunk", lambda campaign: rulings.add_condition(campaign, "Zoë", "Tipsy", 45))
    assert cells(panel.timers) == [["Tipsy", "Zoë", "45 s"], ["<b>Torch</b>", "", "1 min 30 s"]]
    panel.cancel.trigger()
    panel.cancel.trigger()
    assert (cells(panel.timers), panel.cancel.isEnabled()) == ([], False)
    assert "Tipsy" not in [each.kind for each in named(desk.campaign, "Zoë").state.conditions]


def test_stopping_the_clock_still_asks_every_roll_due_at_that_instant(panel, desk):
    desk.apply("Another", lambda campaign: shrugged_off(deal_damage(campaign, ["Bandit"], DirectDamage("4", "cut"))))
    panel.steps["1 h"].trigger()
    desk.apply("Stop", game_clock.stop_clock)
    desk.apply("Answer", rolling("9"))
    assert (desk.campaign.clock, asked(desk.campaign).character) == (600, "Bandit")
    desk.apply("Answer", rolling("9"))
    assert (desk.campaign.clock, asked(desk.campaign)) == (600, None)


def test_a_narrow_panel_keeps_the_wounds_in_view(qtbot, panel):
    letter = panel.fontMetrics().averageCharWidth()
    for width, columns in ((170 * letter, 5), (64 * letter, 4)):
        panel.resize(width, 320)
        table = panel.wounds.table
        qtbot.waitUntil(lambda: sum(not table.isColumnHidden(n) for n in range(5)) == columns)  # noqa: B023
        assert (panel.width(), panel.timers.isVisible()) == (width, columns == 5)


def test_one_key_goes_on_to_the_next_wound_that_needs_a_bandage(qtbot, panel, desk):
    desk.apply("Another", lambda campaign: shrugged_off(deal_damage(campaign, ["Zoë"], DirectDamage("4", "cut"))))
    for patient in ("Livia", "Zoë"):
        qtbot.keyClick(panel.wounds.table, Qt.Key.Key_B)
        assert asked(desk.campaign).title == f"Bandaging {patient}"
        desk.apply("Answer", rolling("9"))


def test_rest_gives_the_party_back_a_point_of_fatigue_in_ten_minutes(panel, desk):
    desk.document.replace(wayfarers().changing("Livia", lambda livia: livia.with_state(spent={"fp": 3})))

    def rest(dialog):
        assert "Livia has 7 of 10 FP." in dialog.effect.text()
        dialog.accept()

    with answering(rest):
        panel.other.trigger()
    assert desk.campaign.character("Livia").state.spent == {"fp": 2}
