"""Files saved by releases. They are never regenerated: every later version must open them whole."""

import json
from pathlib import Path

import pytest

from gurps_desk.core.hexes import Hex
from gurps_desk.document.document import Document
from gurps_desk.play.commands import fight, game_clock
from gurps_desk.play.views.player_display import display_state
from gurps_desk.storage.campaign_file import read_campaign, write_campaign
from gurps_desk.storage.older_formats.migrations import FORMAT_VERSION
from tests.support import player_files
from tests.support.game import Game

FOLDER = Path(__file__).parent / "formats"


def test_every_format_has_its_files():
    expected = {f"{version}-{kind}" for version in range(1, FORMAT_VERSION + 1) for kind in ("campaign", "player")}
    assert {path.stem for path in FOLDER.iterdir()} >= expected


@pytest.mark.parametrize("path", sorted(FOLDER.iterdir()), ids=lambda path: path.stem)
def test_each_saves_as_it_was_read_but_for_its_version(path, tmp_path):
    write_campaign(read_campaign(path), tmp_path / path.name)
    expected = json.loads(path.read_bytes()) | {"format_version": FORMAT_VERSION}
    assert json.loads((tmp_path / path.name).read_bytes()) == expected


def test_a_fight_saved_in_format_one_carries_on():
    """Bo, with 14 HP and HT 11, has a 9-point wound, and has declared a dodge against a sword that hit by 4."""
    game = Game()
    game.campaign = read_campaign(FOLDER / "1-campaign.gurps")
    assert (len(game.campaign.rulebook.rules), game.left(), game.turn) == (36, 5, "Ann")
    assert game.target() == 8 - 1 - 2
    game.roll(5).do(game_clock.advance, 11 * 60).choose("end")
    assert (game.prompt.title, game.target(), game.conditions("Ann")) == ("Bleeding", 11, {})


def test_a_fight_saved_in_format_two_carries_on():
    """Ann's 5 damage has gone through DR 2. Her Will is 10, and 1d+2 of Stress is still to be rolled against 5."""
    game = Game()
    game.campaign = Document(read_campaign(FOLDER / "2-campaign.gurps")).campaign
    assert (game.left(), game.sheet().state.counters) == (17, {"wear torso": 1})
    assert (game.roll(7).left("stress", "Ann"), game.prompt.title, game.target()) == (7, "Cracking", 10 - 2)
    assert game.roll(8).do(fight.end).roll(3, 1).left("stress", "Ann") == 4


def test_a_second_attack_saved_in_format_two_keeps_its_rapid_strike(tmp_path):
    data = json.loads((FOLDER / "1-campaign.gurps").read_bytes()) | {"format_version": 2, "rulebook": {}}
    card = data["agenda"][0]["task"]["declaration"] | {"options": {"rapid_strike": 1}}
    data["agenda"] = [{"task": {"task": "attack", "character": "Ann", "declaration": card}}]
    (path := tmp_path / "old.gurps").write_text(json.dumps(data))
    game = Game()
    game.campaign = read_campaign(path)
    assert "-6 Rapid Strike" in game.prompt.target().inline()


def test_a_fight_saved_in_format_three_carries_on():
    """Ann's first of two blows took Bo to 3 HP. He was given HT 12 at the damage roll, and 2 HP at this one."""
    game = Game()
    game.campaign = read_campaign(FOLDER / "3-campaign.gurps")
    assert (game.left(), game.prompt.title, game.target()) == (5, "Knockdown", 12)
    assert (game.roll(12).left(), game.again().target()) == (5, 14 - 6 - 1)


def test_a_fight_saved_on_a_map_carries_on():
    """Ann has stepped up to Bo and hit. He has Dodge 8 and a shield of DB 2, and Cy is hidden under covered hexes."""
    game = Game()
    game.campaign = read_campaign(FOLDER / "3-map.gurps")
    assert (game.target("dodge"), game.target("dodge", "retreat")) == (10, 13)
    game.roll(13, choice="dodge", options=("retreat",))
    places = {each.name: each.hexes for each in display_state(game.campaign, "words").map.tokens}
    assert places == {"Ann": (Hex.in_grid(6, 6),), "Bo": (Hex.in_grid(6, 4),)}


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*-player.gurps")), ids=lambda path: path.stem)
def test_a_players_file_of_any_format_can_be_merged(path):
    assert player_files.preview(player_files.legion(), read_campaign(path)) == ["Spear 13 → 14, 4 points"]


def from_format_two(tmp_path, change):
    data = json.loads((FOLDER / "2-campaign.gurps").read_bytes())
    change(data)
    (tmp_path / "old.gurps").write_text(json.dumps(data))
    return read_campaign(tmp_path / "old.gurps")


@pytest.mark.parametrize(("typed", "kind"), [("dazed", "Dazed"), ("stunned", "stunned"), ("blessed", "blessed")])
def test_a_condition_that_the_gm_typed_does_not_become_a_newer_book_condition(tmp_path, typed, kind):
    state = {"conditions": [{"kind": typed, "modifier": -2}]}
    old = from_format_two(tmp_path, lambda data: data["characters"][0].update(state=state))
    assert [each.kind for each in old.characters[0].state.conditions] == [kind]
