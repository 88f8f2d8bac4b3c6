import pytest
from PySide6.QtWidgets import QMessageBox

from gurps_desk.document.roster import new_character
from gurps_desk.qt.window import open_and_save
from gurps_desk.qt.window.crash_handler import CrashHandler
from gurps_desk.qt.window.welcome import SAMPLES
from gurps_desk.storage.campaign_file import read_campaign
from tests.support.modal_dialogs import answering, press

Button = QMessageBox.StandardButton


@pytest.fixture
def path(tmp_path, monkeypatch):
    """Where the user chooses to save."""
    chosen = tmp_path / "Été, part 2.gurps"
    monkeypatch.setattr(open_and_save, "ask_where_to_save", lambda *_: chosen)
    return chosen


def add_character(window):
    window.workspace.roster.new_character.trigger()


def test_a_new_campaign_is_what_the_welcome_page_describes(start, qtbot):
    window = start()
    window.welcome.presets["universal-turn"].click()
    window.welcome.points.setValue(75)
    qtbot.keyClicks(window.welcome.name, "R&D\r")
    campaign = window.desk.campaign
    assert (campaign.name, campaign.starting_points, campaign.rulebook.edition) == ("R&D", 75, "3e")
    assert window.workspace.isVisible()
    assert window.windowTitle() == "R&D[*] – GURPS Desk"


def test_starting_points_follow_the_preset_until_the_gm_enters_others(start):
    welcome = start().welcome
    welcome.presets["all"].click()
    assert welcome.points.value() == 25
    welcome.presets["4e"].click()
    assert welcome.points.value() == 150
    welcome.points.setValue(75)
    welcome.presets["civis-romanus"].click()
    assert new_character(welcome.campaign_from_form()).total_points == 75


def test_quitting_asks_to_save_and_the_next_start_carries_on(window, start, path):
    add_character(window)
    window.workspace.swap_layout()
    with answering(press(Button.Cancel)):
        assert not window.close()
    with answering(press(Button.Save)):
        assert window.close()
    again = start()
    again.reopen_last()
    assert (again.desk.campaign, again.desk.document.path) == (window.desk.campaign, path)
    assert again.workspace.layout_name == "table"


def test_a_failed_save_keeps_the_window_open(window, monkeypatch, tmp_path):
    monkeypatch.setattr(open_and_save, "ask_where_to_save", lambda *_: tmp_path / "no such folder" / "game.gurps")
    add_character(window)
    with answering(press(Button.Save), QMessageBox.reject):
        assert not window.close()
    assert window.isWindowModified()


def test_an_unreadable_file_is_named_and_the_open_campaign_stays(window, path):
    def read(box):
        assert box.text() == f"{path} cannot be opened: It is empty."
        box.accept()

    path.touch()
    before = window.desk.campaign
    with answering(read):
        window.open_paths([path])
    assert window.desk.campaign is before


def test_a_sample_opens_as_a_copy(start, path):
    window = start()
    assert len(window.welcome.samples) == len(list(SAMPLES.glob("*.gurps"))) > 0
    window.welcome.samples[0].click()
    assert window.desk.document.path is None
    window.files.save()
    assert read_campaign(path).characters == window.desk.campaign.characters != ()


def test_an_unexpected_fault_is_shown_once_and_offers_to_save(window, path, qtbot):
    add_character(window)
    mishaps = CrashHandler(window, window.desk, window.files.save_as)
    for _ in range(2):
        mishaps.report(KeyError, KeyError("lost"), None)
    qtbot.waitUntil(lambda: mishaps.box is not None)
    assert "KeyError: 'lost'" in mishaps.box.detailedText()
    assert len(window.findChildren(QMessageBox)) == 1
    next(button for button in mishaps.box.buttons() if button.text() == "Save As…").click()
    assert len(read_campaign(path).characters) == 1
