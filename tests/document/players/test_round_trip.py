from datetime import timedelta
from pathlib import Path

import pytest

from gurps_desk.core.errors import DeskError
from gurps_desk.document.document import Document
from gurps_desk.document.players.export import standalone_player_file
from gurps_desk.document.players.new_character import admit_character, purchase_lines, was_deleted
from gurps_desk.document.players.review import Review, broken_rules, points_left
from gurps_desk.document.roster import delete, rename
from gurps_desk.document.rulebook import adopt_rulebook, with_edition
from gurps_desk.document.sheet_edits.point_edits import add_award, set_score
from gurps_desk.model.build import Profile
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.rows import Item, Skill, Trait, TraitModifier
from gurps_desk.model.weapon import Weapon
from gurps_desk.play.advancement.game_sessions import end_session, start_session
from gurps_desk.play.advancement.spending_lock import relock, unlock
from gurps_desk.play.commands.healing import set_pool
from tests.support.player_files import (
    MORNING,
    NEXT_DAY,
    adding,
    ann,
    building,
    conflicts,
    deleting,
    edited,
    imported,
    legion,
    level,
    moving,
    outline,
    preview,
    raising,
    row,
    sent,
    setting,
)
from tests.support.small_campaigns import EVENING, LATER, MIDNIGHT

GM = legion()
FILE = sent(GM)
SWORD = adding("carried", Item(id="Sword", name="Sword"))


def test_both_sides_changes_are_kept():
    file = edited(FILE, raising("Spear"), lambda file: set_score(file, "Ann", "st", 11), building(cash=60))
    gm = edited(GM, SWORD, building(cash=300), raising("Axe"))
    gm = set_pool(add_award(gm, "Ann", 5), "Ann", "hp", 6)
    assert set(preview(gm, file)) == {"Spear 13 → 14, 4 points", "ST 10 → 11, 10 points", "Cash $300 → $260"}
    assert not conflicts(gm, file)
    merged = imported(gm, file)
    assert (level(merged, "Spear"), level(merged, "Axe"), ann(merged).build.cash) == (14, 11, 260)
    assert outline(ann(merged).build.carried) == ["Javelin", {"Pack": ["Rope"]}, "Sword"]
    assert ann(merged).state.spent == {"hp": 4}
    assert points_left(merged, ann(merged)) == 55 - 24 - 4 - 10 - 2
    assert merged.log[-1].text == "Ann: 3 changes from the player's file"


WIDE = row(GM, "Luck").modifiers[0]


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (raising("Spear", -1), "Spear 13 → 12, 4 points back"),
        (adding("skills", Skill(name="Bow", points=2)), "Bow added at level 10, 2 points"),
        (adding("traits", Trait(name="Greed", points=-15)), "Greed added, 15 points back"),
        (adding("carried", Item(name="Torch", quantity=2, value=3)), "Torch ×2 ($6) added"),
        (deleting("Luck"), "Luck removed, 10 points back"),
        (moving("Javelin", parent="Pack"), "Javelin moved to Pack"),
        (moving("Rope", "stored"), "Rope moved to stored gear"),
        (moving("Axe", "skills", index=0), "New order for skills"),
        (setting("Luck", modifiers=(WIDE.but(enabled=True),)), "Luck › Wide switched on, 5 points"),
        (setting("Luck", modifiers=(WIDE, TraitModifier(name="Odd", amount=-20))), "Luck › Odd added, 2 points back"),
        (
            setting("Javelin", weapons=(Weapon(id="throw", usage="Thrown", bulk="-4"),)),
            "Javelin › Thrown: bulk none → “-4”",
        ),
        (setting("Javelin", weapons=()), "Javelin › Thrown removed"),
        (setting("Javelin", equipped=False), "Javelin put away"),
        (setting("Rope", tags=("Tool",)), "Rope: tags changed"),
        (building(profile=Profile(age="31")), "Age none → “31”"),
        (building(profile=Profile(details={"Hair": "Red"})), "Hair none → “Red”"),
        (building(profile=Profile(portrait="AAAA")), "Portrait changed"),
        (lambda file: rename(file, "Ann", "Anna"), "Name “Ann” → “Anna”"),
    ],
)
def test_each_kind_of_change_is_told_and_made(edit, words):
    file = edited(FILE, edit)
    assert preview(GM, file) == [words]
    assert ann(imported(GM, file)) == ann(file)
    assert ann(imported(GM, file, rejecting=words)) == ann(GM)


@pytest.mark.parametrize(
    ("players", "gms", "expected"),
    [
        (raising("Spear"), raising("Spear", -1), [("Spear 12 → 14, 8 points", "Spear 12")]),
        (raising("Spear"), deleting("Spear"), [("Spear kept, and changed, 16 points", "Spear removed")]),
        (deleting("Spear"), raising("Spear"), [("Spear removed, 16 points back", "Spear kept, and changed")]),
        (deleting("Javelin"), setting("Javelin", weapons=()), [("Javelin removed", "Javelin kept, and changed")]),
        (moving("Rope"), moving("Rope", "stored"), [("Rope moved to carried gear", "Rope in stored gear")]),
        (raising("Spear"), raising("Spear"), []),
        (raising("Spear"), setting("Spear", notes="Taught by Bob"), []),
        (deleting("Spear"), deleting("Spear"), []),
        (setting("Rope", notes="Frayed"), moving("Rope", "stored"), []),
        (setting("Javelin", quantity=5), setting("Javelin", quantity=2), []),
    ],
)
def test_only_true_conflicts_are_asked_about(players, gms, expected):
    assert conflicts(edited(GM, gms), edited(FILE, players)) == expected


LONG = "Bought in the market at Eboracum from a one-eyed chandler, and "


@pytest.mark.parametrize(
    ("players", "gms", "texts"),
    [
        (setting("Rope", notes=f"{LONG}frayed"), setting("Rope", notes=f"{LONG}tarred"), ("frayed”", "tarred”")),
        (setting("Spear", points=16), setting("Spear", points=17), ("→ 14 [16]", "14 [17]")),
    ],
)
def test_the_two_sides_of_a_conflict_never_read_alike(players, gms, texts):
    [(player, gm)] = conflicts(edited(GM, gms), edited(FILE, players))
    assert (texts[0] in player, texts[1] in gm) == (True, True)


def test_a_conflict_says_when_the_player_made_the_change():
    [proposal] = Review(edited(GM, raising("Spear", -1)), edited(FILE, raising("Spear"))).proposals
    assert proposal.made == NEXT_DAY


def test_what_a_newcomer_bought_is_told_with_its_scores():
    assert "Attributes 20: ST 12 [20]" in purchase_lines(GM, ann(set_score(GM, "Ann", "st", 12)))


def test_a_tech_level_does_not_run_into_a_skills_level():
    soldier = adding("skills", Skill(id="Soldier", name="Soldier", tech_level="2", points=1))
    assert preview(GM, edited(FILE, soldier)) == ["Soldier/TL2 added at level 9, 1 point"]
    gm = edited(GM, soldier)
    assert preview(gm, edited(sent(gm), raising("Soldier"))) == ["Soldier/TL2: 9 → 10, 1 point"]


def test_javelins_bought_and_javelins_thrown_both_count():
    merged = imported(edited(GM, setting("Javelin", quantity=2)), edited(FILE, setting("Javelin", quantity=5)))
    assert row(merged, "Javelin").quantity == 4


def test_a_row_outlives_its_container():
    curse = Item(id="Curse", name="Curse", gm_only=True)
    gm = edited(GM, adding("carried", curse, "Pack"))
    assert outline(ann(imported(gm, edited(sent(gm), deleting("Pack")))).build.carried) == ["Javelin", "Curse"]
    file = edited(FILE, adding("carried", Item(name="Bread"), "Pack"))
    assert sorted(outline(ann(imported(edited(GM, deleting("Pack")), file)).build.carried)) == ["Bread", "Javelin"]


def test_two_containers_put_into_each_other_lose_nothing():
    gm = edited(GM, adding("carried", Item(id="Sack", name="Sack", container=True)))
    file, gm = edited(sent(gm), moving("Sack", parent="Pack")), edited(gm, moving("Pack", parent="Sack"))
    assert conflicts(gm, file) == [("Sack moved to Pack", "Sack in carried gear")]
    assert all(row(imported(gm, file), name) for name in ("Sack", "Pack", "Rope"))


def test_secrets_survive_and_are_marked_in_the_totals():
    secret = TraitModifier(name="Cursed", amount=200, gm_only=True)
    gm = edited(GM, setting("Luck", modifiers=(secret,)))
    file = edited(sent(gm), setting("Luck", notes="Mine"), raising("Spear"), raising("Spear"))
    merged = imported(gm, file)
    assert (row(merged, "Luck").modifiers, row(merged, "Luck").notes) == ((secret,), "Mine")
    assert points_left(file, ann(file)) == 18
    assert broken_rules(merged, ann(merged)) == ["Overspent by 2 points, counting GM-only rows"]


def test_overspending_and_the_skill_limit_are_flagged():
    file = edited(FILE, *(adding("skills", Skill(name=f"Knack {n}", points=1)) for n in range(29)))
    merged = imported(legion("skill-limit").but(id=GM.id), file)
    overspent, limit = broken_rules(merged, ann(merged))
    assert (overspent, limit) == ("Overspent by 3 points", "31 skills, but IQ + Will + Per allows 30")


def test_the_same_or_an_outdated_file_brings_nothing_back():
    first = edited(FILE, raising("Spear"), raising("Axe"), building(cash=60))
    second = edited(first, building(cash=50))
    gm = edited(imported(GM, first, rejecting="Axe"), raising("Spear", -1))
    assert preview(gm, first) == []
    assert imported(gm, first) is gm
    assert preview(gm, second) == ["Cash $60 → $50"]
    gm = imported(gm, second)
    assert [preview(gm, file) for file in (FILE, first, second)] == [[], [], []]
    assert (level(gm, "Spear"), level(gm, "Axe"), ann(gm).build.cash) == (13, 10, 50)


def test_an_undo_after_sending_reaches_the_gm():
    player = Document(FILE)
    player.apply("Raise", raising("Spear"))
    player.mark_saved(Path("ann.gurps"))
    gm = imported(GM, player.campaign)
    player.undo()
    assert preview(gm, player.campaign) == ["Spear 14 → 13, 4 points back"]
    assert preview(GM, player.campaign) == []


def test_typing_undo_and_redo_between_saves_are_one_edit():
    player = Document(FILE)
    for text in ("T", "Ta", "Tar"):
        player.apply("Type", setting("Rope", notes=text))
    player.undo()
    player.redo()
    assert len(player.campaign.player_file.edits) == 1


def test_undoing_the_restoring_of_a_backup_keeps_the_record():
    player = Document(latest := edited(FILE, raising("Spear")))
    player.apply("Restore a backup", lambda _: FILE)
    player.undo()
    assert player.campaign is latest


LOCKED = start_session(legion("spend-between-sessions"), EVENING)
EXCUSED = relock(unlock(LOCKED, LATER, "Ann"), LATER + timedelta(minutes=5))


@pytest.mark.parametrize(
    ("gm", "bought", "flagged"),
    [
        (LOCKED, MORNING, False),
        (LOCKED, LATER, True),
        (end_session(LOCKED, MIDNIGHT), LATER, True),
        (end_session(LOCKED, MIDNIGHT), NEXT_DAY, False),
        (EXCUSED, LATER, False),
        (EXCUSED, LATER + timedelta(minutes=6), True),
        (unlock(LOCKED, EVENING, "Bob"), LATER, True),
        (start_session(GM, EVENING), LATER, False),
    ],
)
def test_the_lock_judges_when_a_purchase_was_made(gm, bought, flagged):
    file = edited(sent(gm), raising("Spear"), setting("Rope", notes="Free"), at=bought)
    breaches = [each.warning for each in Review(gm, file).proposals]
    assert breaches == ["Made in session 1, while spending was locked" if flagged else "", ""]
    assert level(imported(gm, file), "Spear") == 14


@pytest.mark.parametrize("purchase", [raising("Spear"), adding("skills", Skill(id="Bow", name="Bow", points=1))])
def test_a_note_written_during_play_is_no_purchase(purchase):
    file = edited(sent(LOCKED), purchase, at=MORNING)
    file = edited(file, *(setting(skill.id, notes="Useful") for skill in ann(file).build.skills), at=LATER)
    assert {each.warning for each in Review(LOCKED, file).proposals} == {""}


def test_a_purchase_taken_back_during_play_and_made_again_later_is_lawful():
    gm = end_session(LOCKED, MIDNIGHT)
    file = edited(edited(sent(gm), raising("Spear"), raising("Spear", -1), at=LATER), raising("Spear"))
    assert [each.warning for each in Review(gm, file).proposals] == [""]


@pytest.mark.parametrize(
    ("keep", "words", "axe"), [("scores", "Spear 13 → 14, 8 points", 10), ("points", "Spear 12 → 13, 4 points", 10)]
)
def test_the_gm_changes_edition_meanwhile(keep, words, axe):
    # In the third edition a physical skill costs 2, 4, 8, 16 and 24 points from DX to DX+4.
    gm = adopt_rulebook(GM, with_edition(GM.rulebook, "3e"), keep, "Third edition")
    file = edited(FILE, raising("Spear"))
    assert (preview(gm, file), conflicts(gm, file)) == ([words], [])
    assert "rules have changed" in Review(gm, file).remarks[0]
    assert level(imported(gm, file), "Axe") == axe


def test_a_player_builds_a_character_and_the_gm_admits_it():
    file = standalone_player_file(Campaign(name="", starting_points=400))
    mine = file.characters[0].id
    file = edited(file, lambda file: rename(file, mine, "Cato"), lambda file: set_score(file, mine, "dx", 12))
    gm = admit_character(GM.but(rulebook=with_edition(GM.rulebook, "3e")), file, 100, "scores")
    cato = gm.character(mine)
    assert (file.name, cato.name, cato.total_points, points_left(gm, cato)) == ("Cato", "Cato", 100, 80)
    assert preview(gm, file) == []
    assert preview(gm, edited(file, lambda file: set_score(file, mine, "dx", 13))) == ["DX 12 → 13, 10 points"]
    assert was_deleted(delete(gm, [mine]), file)
    assert not was_deleted(GM, file)


def test_a_whole_campaign_is_not_imported():
    with pytest.raises(DeskError, match="not a player's file"):
        Review(GM, GM)


def test_a_skills_levels_are_told_without_a_rise_in_dx_that_was_rejected():
    campaign = legion()
    file = edited(sent(campaign), building(bought={"dx": 1}), raising("Spear"))
    assert "Spear 14 → 15, 4 points" in preview(campaign, file)
    assert "Spear 13 → 14, 4 points" in imported(campaign, file, rejecting=("DX",)).log[-1].working
