"""Play state that a player tracked is neither lost nor counted twice."""

from datetime import timedelta
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gurps_desk.core.errors import DeskError
from gurps_desk.document.document import Document
from gurps_desk.document.players.export import standalone_player_file
from gurps_desk.document.players.new_character import admit_character, purchase_lines
from gurps_desk.document.players.play_merge import CONTESTED_PLAY, PLAY
from gurps_desk.document.players.review import Review
from gurps_desk.model.campaign import LogEntry
from gurps_desk.model.rows import Item, Trait
from gurps_desk.model.state import Bleeding, Wound
from gurps_desk.model.task import Answer
from gurps_desk.play import engine
from gurps_desk.play.base.draft import Draft
from gurps_desk.play.base.lookups import sheet_in
from gurps_desk.play.commands import healing, rulings
from gurps_desk.play.commands.direct_damage import DirectDamage, deal_damage
from gurps_desk.play.state.ammunition import after_shooting
from gurps_desk.play.state.character_points import spend_character_points
from gurps_desk.storage.campaign_file import read_campaign, write_campaign
from gurps_desk.storage.player_file import export_player_file
from tests.support.game import BOW
from tests.support.player_files import NEXT_DAY, ann, edited, imported, preview, raising, row, sent, setting
from tests.support.small_campaigns import hero, table

ARCHER = hero(Bow=4).with_build(
    bought={"hp": 40, "fp": 40}, carried=(BOW, Item(id="Arrows", name="Arrows", quantity=20))
)
GM = table("", ARCHER)
LATER = NEXT_DAY + timedelta(days=1)


def hit(points, who="Ann"):
    def deal(campaign):
        campaign = deal_damage(campaign, [who], DirectDamage(str(points)))
        while campaign.agenda:
            campaign = engine.answer(campaign, Answer(skipped=True))
        return campaign

    return deal


def tire(points):
    return lambda campaign: healing.restore(campaign, "Ann", "fp", -points, "running")


def shoot(campaign):
    return campaign.with_character(after_shooting(ann(campaign), sheet_in(campaign, "Ann").attack("bow"), 1))


def sicken(campaign):
    return rulings.add_condition(campaign, "Ann", "Seasick", 600)


def state(campaign):
    own = ann(campaign).state
    sick = any(each.kind == "Seasick" for each in own.conditions)
    return own.spent, [each.injury for each in own.wounds], row(campaign, "Arrows").quantity, sick


def rebased(newer, older, *also):
    review = Review(newer, older)
    return review.rebased({*review.uncontested, *also})


EVENTS = st.lists(st.sampled_from([hit(2), hit(3), tire(1), shoot, sicken]), min_size=1, max_size=4)
few = settings(max_examples=5)


@few
@given(EVENTS, st.data())
def test_what_either_or_both_tracked_counts_once_however_often_it_is_imported(events, data):
    also_by_gm = data.draw(st.lists(st.booleans(), min_size=len(events), max_size=len(events)))
    file = edited(sent(GM), *events)
    gm = imported(edited(GM, *(each for each, both in zip(events, also_by_gm, strict=True) if both)), file)
    assert state(gm) == state(edited(GM, *events))
    assert (preview(gm, file), imported(gm, file)) == ([], gm)


@few
@given(EVENTS)
def test_the_same_events_are_no_change_and_the_gms_alone_stay(events):
    gm = edited(GM, *events)
    assert preview(gm, edited(sent(GM), *events)) == []
    assert state(imported(gm, edited(sent(GM), raising("Bow")))) == state(gm)


@few
@given(EVENTS, EVENTS, st.booleans(), st.booleans())
def test_play_goes_on_across_sendings_and_newer_files(first, second, gm_has_it, newer_file):
    early = edited(sent(GM), *first)
    gm = imported(GM, early) if gm_has_it else GM
    late = edited(early, *second, at=LATER)
    if newer_file:
        review = Review(sent(gm, NEXT_DAY), late)
        assert not review.contested
        late = review.rebased(review.uncontested)
    assert not Review(gm, late).contested
    gm = imported(gm, late)
    assert state(gm) == state(late) == state(edited(GM, *first, *second))
    assert preview(gm, early) == []


def test_it_is_one_change_in_words_apart_from_what_was_bought():
    file = edited(sent(GM), hit(3), shoot, tire(2), setting("Arrows", quantity=29))
    assert preview(GM, file) == [
        "Arrows: quantity 20 → 30",
        "Tracked in play: HP 47 of 50 (3 cr torso); FP 48 of 50; bow: 1 shot since loading; Arrows: 1 used up",
    ]
    assert row(imported(edited(GM, shoot), file), "Arrows").quantity == 29


def test_different_figures_for_a_wound_are_a_choice_that_leaves_the_rest():
    review = Review(edited(GM, hit(4)), edited(sent(GM), hit(3), tire(2)))
    assert review.proposals[0][:3] == (
        CONTESTED_PLAY,
        "Tracked in play: HP 47 of 50 (3 cr torso)",
        "HP 46 of 50 (4 cr torso)",
    )
    assert ann(review.merged({PLAY})).state.spent == {"hp": 4, "fp": 2}


def test_a_wound_that_the_gm_tracked_and_healed_does_not_come_back_unasked():
    gm, file = healing.set_pool(edited(GM, hit(3)), "Ann", "hp", 50), edited(sent(GM), hit(3))
    assert Review(gm, file).play.changes == Review(sent(gm, LATER), file).play.changes == {CONTESTED_PLAY: True}


def test_a_line_that_only_reads_like_a_loss_is_no_conflict():
    gm = GM.with_entry(LogEntry(at=0, text="Ann asks about HP (again)", about="Ann"))
    assert Review(gm, edited(sent(GM), hit(3))).play.changes == {PLAY: False}


def test_rejected_state_is_told_and_does_not_come_back_with_a_newer_file():
    file = edited(sent(GM), hit(3), raising("Bow"))
    newer = sent(gm := imported(GM, file, rejecting="Tracked"), LATER)
    told = [(each.text, each.accepted) for each in newer.rulings["Ann"]]
    assert told == [("Bow 11 → 12, 4 points", True), ("Tracked in play: HP 47 of 50 (3 cr torso)", False)]
    assert (ann(rebased(newer, file)).state.spent, rebased(newer, file).log) == ({}, file.log)
    assert len(imported(gm, edited(newer, tire(1), at=LATER)).rulings["Ann"]) == 1


def test_secrets_outlive_an_import_and_reach_no_file():
    wound = Wound(id="0-1", at=0, injury=2, tags=("hush",), bleeding=Bleeding(next_at=60))
    cursed = ARCHER.with_build(traits=(Trait(name="hush", gm_only=True),)).with_state(spent={"hp": 2}, wounds=(wound,))
    gm = rulings.add_condition(table("", cursed), "Ann", "hush")
    gm = imported(gm.but(clock=50), edited(sent(gm), hit(3)))
    first, _ = ann(gm).state.wounds
    assert (first.tags, first.bleeding.next_at, ann(gm).state.conditions[0].kind) == (("hush",), 50 + 60, "hush")
    assert "hush" not in sent(gm, LATER).model_dump_json()


def test_undoing_play_after_it_was_sent_takes_it_back():
    document = Document(sent(GM))
    document.apply("Shoot", shoot)
    gm = imported(GM, document.campaign)
    document.undo()
    assert (state(imported(gm, document.campaign)), document.campaign.player_file.edits) == (state(GM), ())


def test_an_export_does_not_replace_state_that_is_still_to_import(tmp_path):
    write_campaign(file := edited(sent(GM), tire(1)), path := tmp_path / "ann.gurps")
    with pytest.raises(DeskError, match="not imported"):
        export_player_file(sent(GM, LATER), path)
    export_player_file(sent(imported(GM, file), LATER), path)


def test_a_file_from_the_last_release_is_played_in_and_merged():
    formats = Path(__file__).parents[2] / "storage" / "formats"
    file = read_campaign(formats / "2-player.gurps")
    who = file.characters[0]
    gm = file.but(player_file=None, id=file.player_file.campaign)
    gm, file = imported(gm, file), edited(file, lambda now: healing.restore(now, who.id, "fp", -2, "running"))
    assert imported(gm, file).character(who.id).state.spent["fp"] == who.state.spent.get("fp", 0) + 2


@pytest.mark.parametrize(("as_played", "expected"), [(True, ({"fp": 2}, [], 19, False)), (False, ({}, [], 20, False))])
def test_a_new_character_joins_as_played_or_fresh(as_played, expected):
    file = edited(standalone_player_file(GM, ARCHER.with_build(cash=35)), tire(2), shoot)
    gm = admit_character(GM.but(characters=()), file, 50, "scores", as_played=as_played)
    assert (state(gm), preview(gm, file)) == (expected, [])
    assert purchase_lines(gm, ann(gm))[-2:] == [f"Carried: bow, Arrows ×{expected[2]}", "Cash: $35"]


def reroll(campaign):
    draft = Draft(campaign)
    spend_character_points(draft, "Ann", 1, "Reroll")
    return draft.campaign


@pytest.mark.parametrize("gm", [GM, reroll(GM)], ids=["only the player", "both"])
def test_a_point_spent_on_a_roll_leaves_the_gms_ledger_once(gm):
    file = edited(sent(GM), reroll)
    assert ann(file).total_points == ann(GM).total_points - 1
    once = imported(gm, file)
    assert ann(once).total_points == ann(imported(once, file)).total_points == ann(GM).total_points - 1
    assert ann(rebased(sent(gm, LATER), file)).total_points == ann(GM).total_points - 1
