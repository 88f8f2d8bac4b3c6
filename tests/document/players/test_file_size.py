"""A player's file grows with what is in it, and each edit is still reviewed once."""

import base64
import random
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gurps_desk.core.errors import DeskError
from gurps_desk.document.players.edit_history import with_edit_recorded, with_player_edit
from gurps_desk.document.players.export import as_exported
from gurps_desk.document.players.review import Review
from gurps_desk.model.build import Profile
from gurps_desk.model.rows import Item
from gurps_desk.play.advancement.game_sessions import end_session, start_session
from gurps_desk.storage.campaign_file import campaign_from_json, serialize_campaign
from gurps_desk.storage.json_text import parse_json
from tests.support.player_files import (
    adding,
    ann,
    building,
    edited,
    imported,
    legion,
    moving,
    preview,
    raising,
    row,
    sent,
    setting,
)
from tests.support.random_edits import FILE as PACKED_FILE
from tests.support.random_edits import GM as PACKED_GM
from tests.support.random_edits import edits
from tests.support.small_campaigns import EVENING, MIDNIGHT

GM = legion()
FILE = sent(GM)
TEXT = " ".join(f"word{n}" for n in range(600))[:4000]
PORTRAITS = [base64.b64encode(random.Random(seed).randbytes(30_000)).decode() for seed in (1, 2)]


class Player:
    """Makes a change every `pace` seconds."""

    def __init__(self, file=FILE, at=EVENING, pace=0.2):
        self.file, self.at, self.pace, self.unsaved = file, at, pace, set()

    def does(self, *changes):
        for change in changes:
            self.at += timedelta(seconds=self.pace)
            self.file = with_player_edit(self.file, change(self.file), self.at, self.unsaved)
        return self

    def returns_to(self, file):
        self.file = with_edit_recorded(self.file, file, self.at, self.unsaved)

    def saves(self):
        self.unsaved.clear()
        return campaign_from_json(parse_json(serialize_campaign(self.file, Path())))

    def growth(self, since=FILE):
        return len(serialize_campaign(self.file, Path())) - len(serialize_campaign(since, Path()))


@pytest.mark.parametrize(
    "typing", [lambda text: setting("Rope", notes=text), lambda text: building(profile=Profile(details={"Past": text}))]
)
@pytest.mark.parametrize(("saves_every", "most"), [(4000, 12_000), (100, 25_000)])
def test_typing_grows_the_file_with_the_text(typing, saves_every, most):
    player = Player(pace=2)
    for length in range(10, len(TEXT) + 1, 10):
        player.does(typing(TEXT[:length]))
        if length % saves_every == 0:
            file = player.saves()
    assert player.growth() < most
    assert (ann(imported(GM, file)), ann(as_exported(file))) == (ann(file), ann(FILE))


def test_corrections_at_both_ends_of_a_text_do_not_store_its_middle():
    player = Player(start := sent(edited(GM, setting("Rope", notes=TEXT))))
    for number in range(10):
        player.does(setting("Rope", notes=f"{number} {TEXT} {number}")).saves()
    assert player.growth(start) < 2 * len(TEXT)
    assert row(as_exported(player.file), "Rope").notes == TEXT


@pytest.mark.parametrize(
    "changes",
    [
        [building(cash=cash) for cash in range(200)],
        [raising("Spear"), building(cash=5), raising("Spear", -1), building(cash=6)] * 50,
        [moving("Axe", "skills", index=0), moving("Spear", "skills", index=0)] * 100,
    ],
)
def test_spinning_and_reordering_leave_an_edit_for_each_thing(changes):
    assert Player().does(*changes).growth() < 1000


def test_undo_and_redo_do_not_grow_the_file():
    player = Player()
    roots = [FILE, *(player.does(adding("carried", Item(name=name))).file for name in "ABC")]
    before = player.file
    for root in [*roots[-2::-1], *roots[1:]] * 20:
        player.returns_to(root)
    assert player.growth(before) == 0
    assert (preview(GM, player.file), ann(as_exported(player.file))) == (["A added", "B added", "C added"], ann(FILE))


def test_a_portrait_is_stored_once_however_often_it_is_swapped_and_saved():
    player, gm = Player(), GM
    for portrait in PORTRAITS * 5:
        review = Review(gm, player.does(building(profile=Profile(portrait=portrait))).saves())
        assert [(each.text, each.conflict) for each in review.proposals] == [("Portrait changed", "")]
        gm = review.merged(review.uncontested)
    # Both are in the record, and one is on the sheet.
    assert player.growth() < 3 * len(PORTRAITS[0]) + 5000


def test_a_change_just_after_sending_is_an_edit_of_its_own():
    player = Player()
    first = player.does(building(cash=70), building(cash=60)).saves()
    second = player.does(building(cash=55), building(cash=50)).saves()
    gm = imported(GM, first)
    assert preview(gm, second) == ["Cash $60 → $50"]
    assert preview(imported(gm, second), first) == []


@pytest.mark.parametrize(
    ("moments", "flagged"),
    [
        ([EVENING - timedelta(seconds=20), EVENING - timedelta(seconds=10)], False),
        ([EVENING - timedelta(seconds=20), EVENING + timedelta(seconds=10)], True),
        ([MIDNIGHT - timedelta(seconds=20), MIDNIGHT + timedelta(seconds=10)], True),
        ([EVENING - timedelta(hours=1), EVENING + timedelta(hours=1), MIDNIGHT + timedelta(hours=1)], True),
        ([EVENING - timedelta(hours=1), MIDNIGHT + timedelta(hours=1)], False),
    ],
)
def test_the_lock_judges_each_of_a_run_of_purchases(moments, flagged):
    gm = end_session(start_session(legion("spend-between-sessions"), EVENING), MIDNIGHT)
    player = Player(sent(gm))
    for player.at in moments:
        player.does(raising("Spear"))
    assert [bool(each.warning) for each in Review(gm, player.saves()).proposals] == [flagged]


texts = st.lists(st.sampled_from(["rope ", "tar ", "é", "\n", TEXT[:300]]), max_size=6).map("".join)
typed = st.lists(st.builds(setting, st.just("Rope"), notes=texts), max_size=4)


@given(st.lists(edits | typed, max_size=4), st.randoms())
def test_each_saved_file_brings_the_gm_to_that_sheet(sittings, dice):
    player, gm, roots = Player(PACKED_FILE), PACKED_GM, [PACKED_FILE]
    for changes in sittings:
        for change in changes:
            with suppress(DeskError):
                roots.append(player.does(change).file)
            if dice.random() < 0.3:
                player.returns_to(dice.choice(roots))
        gm = imported(gm, file := player.saves())
        assert (ann(gm).build, ann(as_exported(file)).build) == (ann(file).build, ann(PACKED_FILE).build)
