import json
import os
import subprocess
import sys

import pytest

from gurps_desk.cli import main
from gurps_desk.storage.campaign_file import read_campaign
from tests.gcs_files import ferrywoman, gear, written


@pytest.fixture
def file(tmp_path):
    return str(written(tmp_path, ferrywoman()))


def test_json_has_the_computed_sheet(file, capsys):
    assert main(["sheet", file, "--json"]) == 0
    sheet = json.loads(capsys.readouterr().out)
    assert (sheet["file"], sheet["stats"]["basic_speed"], sheet["swing"]) == (file, 5.5, "1d+2")
    assert (sheet["points"], sheet["move_by_encumbrance"]) == ({"spent": 74, "unspent": 26}, [5, 4, 3, 2, 1])
    assert (sheet["attacks"][0]["source_id"], sheet["attacks"][0]["parry"]) == ("wSwing", 11)


def test_json_gives_back_a_shield_that_the_file_counted_in(tmp_path, capsys):
    triple = [{"type": "attribute_bonus", "attribute": name, "amount": 2} for name in ("dodge", "parry", "block")]
    main(["sheet", str(written(tmp_path, ferrywoman(equipment=[gear("e1", "Lid", features=triple)]))), "--json"])
    assert json.loads(capsys.readouterr().out)["stats"]["dodge"] == 10


def test_a_bad_file_does_not_stop_the_rest(file, capsys):
    assert main(["sheet", "gone.gcs", file]) == 1
    out, err = capsys.readouterr()
    assert "HP 9/12" in out
    assert err.count("\n") == 1
    assert "gone.gcs" in err


def test_import_creates_and_then_updates(file, tmp_path, capsys):
    into = tmp_path / "river.json"
    assert main(["import", file, "--into", str(into), "--rules", "3e"]) == 0
    assert main(["import", file, "gone.gcs", "--into", str(into)]) == 1
    campaign, out = read_campaign(into), capsys.readouterr().out
    assert (len(campaign.characters), campaign.rulebook.edition) == (1, "3e")
    assert "Updated Ysolde" in out
    assert "skipped 1 file" in out


def test_import_leaves_an_unreadable_campaign_alone(file, tmp_path):
    (into := tmp_path / "notes.txt").write_text("mine")
    assert main(["import", file, "--into", str(into)]) == 1
    assert into.read_text() == "mine"


def test_rules_are_listed_by_id(capsys):
    assert main(["rules", "all"]) == 0
    ids = [line.split()[0] for line in capsys.readouterr().out.splitlines()]
    assert (len(ids), "three-second-round" in ids) == (36, True)
    assert main(["rules", "5e"]) == 1


def test_pdf(file, tmp_path, qapp):
    assert main(["sheet", file, "--pdf", str(tmp_path / "out.pdf")]) == 0
    assert (tmp_path / "out.pdf").read_bytes().startswith(b"%PDF")
    assert main(["sheet", file, "--pdf", file]) == 1


def test_an_ascii_console_without_qt(file):
    command = [sys.executable, "-X", "importtime", "-m", "gurps_desk", "sheet", file]
    done = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "ascii"}, check=True)
    assert done.stdout.startswith(b"Ysolde Br?nn")
    assert b"PySide6" not in done.stderr


@pytest.mark.skipif(os.name == "nt", reason="Windows reports a closed pipe differently")
def test_a_closed_pipe_is_quiet(file):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([sys.executable, "-m", "gurps_desk", "sheet", file], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert done.stderr == b""


def test_a_new_campaign_has_all_the_house_rules_unless_told_otherwise(file, tmp_path):
    assert main(["import", file, "--into", str(tmp_path / "new.gurps")]) == 0
    assert len(read_campaign(tmp_path / "new.gurps").rulebook.rules) == 36
