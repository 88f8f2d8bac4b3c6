import json
import sys

import pytest

from gurps_desk.cli import main
from gurps_desk.play.commands import encounters, fight
from gurps_desk.storage.campaign_file import write_campaign
from tests.support.duels import duelist
from tests.support.game import Game
from tests.support.gcs_files import ferrywoman, written


@pytest.fixture
def campaign(tmp_path):
    game = Game(duelist("Ann", 16, 100), duelist("Bo", 16, 100, role="npc"))
    game.do(fight.join, "Bo", 1).do(encounters.save_encounter, "The Gate").do(fight.end)
    write_campaign(game.campaign, path := tmp_path / "river.gurps")
    return str(path)


def test_sheets_fight_and_the_counts_add_up(tmp_path, capsys):
    sheet = str(written(tmp_path, ferrywoman()))
    words = ["--fights", "2", "--jobs", "1", "--tactics", "Plain", "--minor", "--rounds", "2", "--json"]
    assert main(["simulate", "--side", sheet, "--side", sheet, *words]) == 0
    result = json.loads(capsys.readouterr().out)
    assert sum(side["wins"] for side in result["sides"]) + result["draws"] == result["fights"] == 2
    assert 1 <= result["rounds"]["mean"] <= 2


def test_an_encounter_is_reported_in_words_with_a_bar_on_a_terminal(campaign, capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert main(["simulate", campaign, "--encounter", "the gate", "--fights=3", "--jobs=1", "--versus=4e"]) == 0
    printed = capsys.readouterr()
    assert printed.out.startswith("Ann wins")
    assert "every difference is within the noise" in printed.out
    assert "3 of 3 fights" in printed.err


def test_one_fight_can_be_read(campaign, capsys):
    assert main(["simulate", campaign, "--encounter", "The Gate", "--show", "2"]) == 0
    assert capsys.readouterr().out.startswith("The fight begins.\nRound 1\n")


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("", "Its encounters are “The Gate”"),
        ("--encounter Moat", "no encounter “Moat”"),
        ("--fights 0", "--fights takes a whole number from 1"),
        ("--jobs many", "--jobs takes a whole number"),
        ("--distance -3", "--distance takes yards"),
        ("--side a.gcs", "either a campaign, or --side"),
    ],
)
def test_bad_input_gets_one_line(campaign, capsys, words, complaint):
    assert main(["simulate", campaign, *words.split()]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert complaint in line


def test_third_edition_stat_blocks_fight_under_their_own_edition(tmp_path, capsys):
    lines = ["Guard", "ST 12, DX 12, IQ 10, HT 11. Speed 5.75, Move 5.", "Dodge 5, Parry 7. PD 2, DR 2."]
    (block := tmp_path / "guard.txt").write_text("\n".join([*lines, "Skills: Broadsword-14.", "Broadsword: 1d+3 cut"]))
    command = ["simulate", "--side", str(block), "--side", str(block), "--show", "1"]
    logs = [(main([*command, *rules]), capsys.readouterr().out) for rules in ([], ["--rules", "3e"], ["--rules", "4e"])]
    assert logs[0] == logs[1] != logs[2]
