"""No word is marked as understood unless something applies it."""

import pytest

from gurps_desk.play.views.stat_card import stat_card
from gurps_desk.rules.derived.special_text import special_text
from gurps_desk.storage.stat_block.building.trial_build import checked_by_building
from gurps_desk.storage.stat_block.reading.reader import read_stat_blocks
from tests.support.stat_blocks import dr, printed

HEAD = "Eel Hound\nST 12; DX 12; IQ 10; HT 12.\n"


def marked(line):
    """The verdict of the line's piece, and the source's words that are marked as a note."""
    source = HEAD + line
    pieces = [
        each for each in checked_by_building(read_stat_blocks(source)[0], "4e").pieces if each.spans and each.field
    ]
    piece = next(each for each in pieces if each.spans[0][0] >= len(HEAD) and each.field != "notes")
    return piece.verdict, [source[start:end] for start, end in piece.noted_spans(source)]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("Bite (14): 1d cut. Reach C. Only from the water.", "Only from the water"),
        ("Bite (14): 1d cut. Reach C. Usually at the\nneck (-5).", "Usually at the\nneck (-5"),
        ("Club (14): 1d+1 cr, Reach 1, whalebone.", "whalebone"),
        ("Bite (13, or 15 in water): 1d cut. Reach C.", "or 15 in water"),
        ("Skills: Stealth-12 (14 in reeds)", "14 in reeds"),
        ("Move 5 (10 when swimming)", "10 when swimming"),
    ],
)
def test_words_that_change_nothing_are_marked_as_a_note(line, words):
    assert marked(line) == ("understood", [words])


@pytest.mark.parametrize(
    "line",
    [
        "Gaze (15 vs. Will): 1d-1 fatigue. Range 10.",
        "Bite (13): 1d cut. Reach C. Once attached it drains 1 HP per 2 seconds.",
        "Claw (12): 1d cut plus follow-up fever. Reach C.",
        "Sting (12): 1d imp + follow-up 2d toxic (HT-3 halves). Reach C.",
        "Traits: High Pain Threshold (only when berserk)",
        "Traits: Extra Attack 1 (Bite only)",
        "Traits: DR 4 (when curled up)",
        "Traits: DR 2 (freezing only)",
        "Mind Lash (15): A Quick Contest of skill vs. Will stuns the victim.",
        "Frost Dart (13): 1d burn per FP. Range 10/20.",
        "Traits: Striker (Tail; Crushing; Reach: 1, +100%; Clumsy: -1, -20%)",
        "Traits: Regeneration (Fast; Requires moonlight, -40%)",
    ],
)
def test_an_effect_or_a_limitation_that_is_not_applied_is_a_doubt(line):
    assert marked(line)[0] == "doubtful"


@pytest.mark.parametrize(
    "line",
    [
        "Traits: Damage Resistance 3 (Torso Only, -10%)",
        "Traits: Injury Tolerance (No Blood, No Neck)",
        "Traits: Regeneration (Fast, but not vs. fire or acid)",
        "Axe (13): 2d cut. Ranged, Acc 2, 14/21.",
        "Weapons: Regular Bow (Shoot): Level 13, Acc 2, Damage 1d+1 imp, Range 195/260",
        "Traits: Damage Resistance 4 (Fire only)",
        "Revolver (12): 2d pi, RoF 3, 6 shots",
    ],
)
def test_words_that_are_applied_are_not(line):
    assert marked(line) == ("understood", [])


@pytest.mark.parametrize(
    ("line", "effects"),
    [
        ("Fire Breath (14): 4d burning in a cone 3 yards wide and 12 yards long.", "cone 3 yd, fire"),
        ("Spit (14): 2d cor. Range 5/10. Once every 5 seconds.", "acid, 5 s recharge"),
        ("Sting (13): 1d imp plus poison (2d toxic, HT-2 resists). Reach C.", "follow-up 2d tox (HT-2 resists)"),
        ("Jaws (14): 1d cut, follow-up HT-3 aff (stun), Reach C", "follow-up stunned (HT-3 resists)"),
        ("Web (14): Binding ST 16, Sticky. Acc 3, Range 10.", "entangled 16"),
        (
            "Fangs (14): 1d imp + follow-up 1d toxic (HT to resist), repeating every 10 seconds for 6 cycles. Reach C.",
            "follow-up 1d tox (HT resists) 6 cycles of 10 s",
        ),
    ],
)
def test_effects_as_bestiaries_word_them(line, effects):
    assert (marked(line), special_text(printed(HEAD + line).attacks[0])) == (("understood", []), effects)


def test_a_cones_length_is_its_range():
    assert printed(HEAD + "Breath (14): 4d burn. Cone 3 yards wide by 12 yards long.").attacks[0].range_text == "12"


def test_a_limitation_in_a_traits_name_reaches_the_stat_card():
    (left,) = stat_card(printed(HEAD + "Traits: High Pain Threshold (only when berserk)")).left_to_gm
    assert left.text.startswith("Not applied: only when berserk.")


def test_a_priced_modifier_of_an_attack_among_the_traits_is_played():
    sheet = printed(HEAD + "Traits: Burning Attack 2d (Cone 3 yards, +80%; Costs Fatigue 2 FP, -10%)")
    assert special_text(sheet.attacks[0]) == "cone 3 yd, fire, 2 FP"


def test_a_dr_below_zero_is_taken_off_its_own_place_only():
    sheet = printed(HEAD + "Traits: DR 2 [10]; DR -2 (Skull Only -70%) [-3]")
    assert (dr(sheet, "torso", "cr"), dr(sheet, "skull", "cr")) == (2, 2)


@pytest.mark.parametrize(("sign", "kind"), [("+", "pi+"), ("-", "pi-")])
def test_the_third_editions_bare_sign_is_the_size_of_the_bullet(sign, kind):
    assert printed(HEAD + f"Revolver (12): 2d{sign}, SS 10, Acc 2").attacks[0].damage_text == f"2d {kind}"


@pytest.mark.parametrize(("traits", "carried"), [("Wild Animal", []), ("Unfazeable", ["Trunk"])])
def test_a_beasts_attack_is_no_gear_whatever_it_is_called(traits, carried):
    sheet = printed(f"Beast\nST 20; DX 11; IQ 7; HT 12.\nTrunk (11): 2d+1 crushing. Reach C-2.\nTraits: {traits}")
    assert [each.name for each in sheet.build.carried] == carried


@pytest.mark.parametrize("where", ["Front Only", "Shell only"])
def test_dr_that_is_only_in_some_place_is_not_limited_to_a_harm(where):
    assert dr(printed(HEAD + f"Traits: Damage Resistance 5 ({where})"), "torso", "cr") == 5


@pytest.mark.parametrize("trait", ["Damage Resistance-2 [10]", "DR-3", "DR -2 [10]"])
def test_a_dash_that_may_not_be_a_minus_is_doubted(trait):
    assert marked(f"Traits: {trait}")[0] == "doubtful"
