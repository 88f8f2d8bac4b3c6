import pytest

from gurps_desk.core.errors import DeskError
from gurps_desk.document.players.export import player_file_for
from gurps_desk.document.roster import rename
from gurps_desk.storage.campaign_file import read_campaign, write_campaign
from gurps_desk.storage.file_names import safe_file_stem
from gurps_desk.storage.player_file import export_player_file, export_player_file_to_folder
from tests.support.player_files import MORNING, edited, imported, legion, raising, sent

GM = legion()


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("../<b>A:B</b>?", "bABb"),
        ("nul.x", "_nul.x"),
        (" . ", "Untitled"),
        ("😀" * 70, "😀" * 50),
        ("a" * 59 + ". b", "a" * 59),
    ],
)
def test_any_name_makes_a_file_name(name, stem):
    assert safe_file_stem(name) == stem


def test_namesakes_get_a_file_each_and_the_same_one_next_time(tmp_path):
    gm = rename(GM, "Bob", "ANN")
    for _ in range(2):
        names = [
            export_player_file_to_folder(player_file_for(gm, each, MORNING), tmp_path).name for each in ("Ann", "Bob")
        ]
        assert names == ["Ann - Test.gurps", "ANN - Test (2).gurps"]


def test_edits_that_the_gm_has_not_imported_are_not_overwritten(tmp_path):
    write_campaign(file := edited(sent(GM), raising("Spear")), path := tmp_path / "Ann - Test.gurps")
    assert export_player_file_to_folder(sent(GM), tmp_path).name == "Ann - Test (2).gurps"
    assert read_campaign(path) == file
    assert export_player_file_to_folder(sent(imported(GM, file)), tmp_path) == path


def test_a_campaign_is_never_replaced_by_a_players_file(tmp_path):
    write_campaign(GM, path := tmp_path / "Ann - Test.gurps")
    with pytest.raises(DeskError, match="It is a campaign"):
        export_player_file(sent(GM), path)
    assert export_player_file_to_folder(sent(GM), tmp_path) != path
    assert read_campaign(path) == GM


@pytest.mark.parametrize("content", ['{"format_version": 99, "name": "Mine"}', '{"format_version": 1, "name": "Mi'])
def test_nor_is_one_that_is_damaged_or_from_a_newer_version(tmp_path, content):
    (path := tmp_path / "Mine.gurps").write_text(content)
    with pytest.raises(DeskError, match="It is a campaign"):
        export_player_file(sent(GM), path)
    assert path.read_text() == content


def test_a_returned_file_is_replaced_only_once_it_is_imported(tmp_path):
    write_campaign(file := edited(sent(GM), raising("Spear")), path := tmp_path / "Returned.gurps")
    with pytest.raises(DeskError, match="not imported"):
        export_player_file(sent(GM), path)
    with pytest.raises(DeskError, match="another character"):
        export_player_file(player_file_for(GM, "Bob", MORNING), path)
    assert read_campaign(path) == file
    export_player_file(newer := sent(imported(GM, file)), path)
    assert read_campaign(path) == newer


def test_a_players_file_that_cannot_be_read_is_not_replaced(tmp_path):
    (path := tmp_path / "Ann.gurps").write_text(content := '{"format_version": 99, "player_file": {}}')
    with pytest.raises(DeskError, match="cannot be read"):
        export_player_file(sent(GM), path)
    assert path.read_text() == content
