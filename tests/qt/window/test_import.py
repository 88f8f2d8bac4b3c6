import json

import pytest
from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtGui import QDropEvent

from gurps_desk.core.errors import DeskError
from gurps_desk.document.imports.batch import ImportBatch
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.rule import Rulebook
from gurps_desk.qt.other_programs.import_report import ImportReport
from gurps_desk.rules.derived.sheet import sheet_of
from gurps_desk.rules.packs import preset_rulebook
from gurps_desk.storage.campaign_file import read_campaign
from tests.support.gcs_files import ferrywoman, gear, written
from tests.support.modal_dialogs import answering


@pytest.fixture
def folder(tmp_path):
    profile = {"name": "<b>Sage</b>", "player_name": "Pat"}
    sage = {"version": 5, "total_points": 60, "profile": profile, "attributes": [{"attr_id": "iq", "adj": 3}]}
    (tmp_path / "party").mkdir()
    (tmp_path / "party" / "Sage.GCS").write_text(json.dumps(sage))
    (tmp_path / "torn.gcs").write_text("{")
    (tmp_path / "notes.txt").write_text("Not a sheet")
    return tmp_path


def once_asked(qtbot, reply):
    def wait_then_reply(dialog):
        qtbot.waitUntil(dialog.keep.isVisible)
        reply(dialog)

    return wait_then_reply


@pytest.mark.parametrize(("keep", "will"), [("scores", 13), ("points", 10)])
def test_a_folder_is_imported_as_one_step_and_reported(qtbot, window, folder, keep, will):
    def choose(dialog):
        getattr(dialog.keep, keep).click()
        dialog.accept()

    def read(report):
        assert report.heading.text() == "1 added, 1 skipped"
        assert "Skipped torn.gcs" in report.text.toPlainText()
        assert "Added <b>Sage</b>" in report.text.toPlainText()
        report.accept()

    with answering(once_asked(qtbot, choose)):
        window.open_paths([folder])
        read(window.findChild(ImportReport))
    campaign = window.desk.campaign
    assert sheet_of(campaign.character(window.desk.shown_character), campaign.rulebook).score("will") == will
    window.desk.document.undo()
    assert not window.desk.document.modified


def test_the_report_of_an_update_says_what_differs(window, tmp_path):
    batch = ImportBatch(Campaign(name="River"))
    for skills in ([], [], [{"id": "sBow", "name": "<i>Bow</i>", "difficulty": "dx/a", "points": 2}]):
        batch.add(written(tmp_path, ferrywoman(skills=skills)))
    window.desk.document.replace(batch.campaigns["scores"])
    text = ImportReport(window.desk, batch.results, window).text.toPlainText()
    assert text.count("No differences.") == 1
    assert "From the file: <i>Bow</i> added at level 12, 2 points" in text


def test_cancelling_imports_nobody(qtbot, window, folder):
    with answering(once_asked(qtbot, lambda dialog: dialog.reject())):
        window.open_paths([folder])
    assert not window.desk.document.modified


def test_a_sheet_dropped_on_the_welcome_page_starts_a_campaign_with_no_question_on_plain_rules(qtbot, start, folder):
    window, data = start(), QMimeData()
    window.welcome.presets["4e"].click()
    data.setUrls([QUrl.fromLocalFile(folder / "party" / "Sage.GCS")])
    window.dropEvent(QDropEvent(QPoint(9, 9), Qt.CopyAction, data, Qt.LeftButton, Qt.NoModifier))
    qtbot.waitUntil(lambda: window.findChild(ImportReport) is not None)
    assert [character.name for character in window.desk.campaign.characters] == ["<b>Sage</b>"]
    assert window.workspace.isVisible()


def test_a_folder_without_sheets_says_so(window, tmp_path):
    window.open_paths([tmp_path])
    assert "no character files (.gcs" in window.banner.label.text()


@pytest.mark.parametrize(("edition", "told"), [("3e", True), ("4e", False)])
def test_the_report_says_what_a_sheet_lacks_for_the_edition(qtbot, window, tmp_path, edition, told):
    mail = {"id": "e1", "description": "Mail", "quantity": 1, "equipped": True}
    mail["features"] = [{"type": "dr_bonus", "locations": ["torso"], "amount": 4}]
    (path := tmp_path / "guard.gcs").write_text(
        json.dumps({"version": 5, "attributes": [], "profile": {}, "equipment": [mail]})
    )
    batch = ImportBatch(window.desk.campaign.but(rulebook=Rulebook(edition=edition)))
    batch.add(path)
    window.desk.apply("Import", lambda _: batch.campaigns["scores"])
    report = ImportReport(window.desk, batch.results, window)
    assert ("No Passive Defense is entered for 1 of" in report.text.toPlainText()) == told


def test_the_question_shows_what_hangs_on_it_and_the_report_makes_foes(qtbot, window, folder):
    def read(dialog):
        said.append(dialog.example.text())
        dialog.accept()

    said = []
    with answering(once_asked(qtbot, read)):
        window.open_paths([folder])
        window.findChild(ImportReport).foes.click()
    assert "Will 13 becomes 10" in said[0]
    assert [(each.role, each.side) for each in window.desk.campaign.characters] == [("npc", "Foes")]


def test_a_rule_pack_goes_to_the_rules_page_and_never_opens_as_a_campaign(window, tmp_path, monkeypatch):
    brought, before = [], window.desk.campaign
    monkeypatch.setattr(window.workspace.rules.sharing, "import_file", brought.append)
    (pack := tmp_path / "Ours.GURPS-RULES").write_text('{"format_version": 1, "kind": "rule-pack", "name": "Ours"}')
    window.open_paths([pack])
    assert (brought, window.workspace.rules.isVisible(), window.desk.campaign is before) == ([pack], True, True)
    with pytest.raises(DeskError, match="pack of house rules, not a campaign"):
        read_campaign(pack)


def test_the_report_enters_the_third_editions_usual_figures(qtbot, window, tmp_path):
    window.files.start(Campaign(name="Old", rulebook=preset_rulebook("3e")))
    batch = ImportBatch(window.desk.campaign)
    mail = gear("eMail", "Mail Shirt", features=[{"type": "dr_bonus", "locations": ["torso"], "amount": 4}])
    batch.add(written(tmp_path, ferrywoman(equipment=[mail])))
    window.desk.apply("Import", lambda _: batch.campaigns["scores"])
    report = ImportReport(window.desk, batch.results, window)
    report.show()
    assert "Usual figures: Mail Shirt PD 3" in report.text.toPlainText()
    report.suggested.click()
    bonuses = window.desk.campaign.characters[0].build.carried[0].bonuses
    assert [bonus.amount for bonus in bonuses if bonus.to == "pd"] == [3]
    assert "Usual figures entered: Mail Shirt PD 3" in report.text.toPlainText()
    assert "No Passive Defense" not in report.text.toPlainText()
    assert (report.suggested.isEnabled(), report.isVisible()) == (False, True), "Make This an NPC may still be wanted"
    report.accept()


def test_the_report_makes_a_stat_block_a_player_character(window, tmp_path):
    (block := tmp_path / "guide.txt").write_text("Guide\nST 11; DX 12; IQ 10; HT 11.")
    window.open_paths([block])
    report = window.findChild(ImportReport)
    assert (report.note.text(), report.foes.isHidden()) == ("1 NPC joined.", True)
    report.party.click()
    assert [each.role for each in window.desk.campaign.characters] == ["player"]
