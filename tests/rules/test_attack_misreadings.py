"""Words that must not be taken for more, or less, than they say."""

import time

import pytest

from gurps_desk.cli.sheet_json import sheet_json
from gurps_desk.model.character import Character
from gurps_desk.model.payload import Payload, Special
from gurps_desk.model.rows import Item
from gurps_desk.model.rule import Rulebook
from gurps_desk.model.weapon import Damage, Weapon
from gurps_desk.rules.derived.sheet import sheet_of
from gurps_desk.rules.derived.traits_in_play import traits_in_play
from gurps_desk.rules.evaluation.scope import Situation
from gurps_desk.rules.weapon_notation import reach
from tests.rules.test_special_attacks import POISON, attacks, power, read


def sheet_with(*traits):
    return sheet_of(Character(name="Ann").with_build(traits=traits), Rulebook())


def statuses(*traits):
    return [each.status for each in traits_in_play(sheet_with(*traits)).values()]


@pytest.mark.parametrize(
    "modifier",
    [
        "Double Knockback, Only against undead",
        "Accessibility, Not against holy or silver armor",
        "Delay, Set off by a magic word",
        "Cosmic, Irresistible attack, only when angry",
        "Limited Use|3-4 uses per day",
        "Sticky",
        "Armor Divisor|3",
        "Rapid Fire 7",
    ],
)
def test_a_narrowed_or_unapplied_modifier_is_only_a_reminder(modifier):
    special = read(power("Slap", modifier), "cr")
    assert special.but(reminder="") == Special()
    assert special.reminder.startswith(modifier.partition("|")[0])


@pytest.mark.parametrize(
    "modifier",
    [
        "Side Effect, Stunning and deafness",
        "Onset, 1 hour, exposure time",
        "Costs Fatigue, 1 FP per second",
        "Limited Use, 2 uses per day, Fast Reload",
        "Malediction 1, Receptive",
        "Based on Will, Own roll",
        "Radiation",
    ],
)
def test_a_word_left_over_is_a_reminder(modifier):
    assert read(power("Ray", modifier), "tox").reminder == modifier


@pytest.mark.parametrize(
    ("modifier", "fields"),
    [
        ("Cone 3", {"delivery": "cone", "size": 3}),
        ("Cone|12 yards long, 4 yards wide", {"delivery": "cone", "size": 4}),
        ("Area Effect, 1.5 yards", {"delivery": "area", "size": "3/2"}),
        ("Costs Fatigue|3 FP", {"fp_cost": 3}),
        ("Takes Recharge|15-second", {"recharge": 15}),
        ("Affects Insubstantial", {"tags": ("affects insubstantial",)}),
    ],
)
def test_a_modifiers_figure_is_read_wherever_it_stands(modifier, fields):
    assert read(power("Shout", modifier), "cr") == Special(**fields)


@pytest.mark.parametrize("modifiers", [("Malediction 2", "Area Effect 3"), ("Area Effect 3", "Malediction 2")])
def test_a_second_delivery_is_a_reminder(modifiers):
    special = read(power("Hex", *modifiers), "cr")
    assert (special.delivery, special.size, special.reminder) == ("malediction", 2, "Area, as well as malediction")


def test_a_contact_agent_passes_armor_only_over_an_area():
    assert "ignores dr" in read(power("Mist", "Contact Agent", "Area Effect 1"), "tox").tags
    smear = read(power("Smear", "Contact Agent"), "tox")
    assert "ignores dr" not in smear.tags
    assert "bare skin" in smear.reminder


@pytest.mark.parametrize(
    ("owner", "type", "tags"),
    [
        (power("Withering Gaze"), "tox", ("metabolic hazard",)),
        (power("Venomous Gaze"), "tox", ("poison",)),
        (power("Torch", "Accessibility, Not in the cold"), "burn", ("fire",)),
    ],
)
def test_what_an_attack_is_comes_from_its_own_names(owner, type, tags):
    assert read(owner, type).tags == tags


def test_a_roll_against_something_else_does_not_resist_the_damage():
    special = read(notes="Follow-Up: 1d tox, and the victim must roll HT-2 to keep hold of his sword")
    assert special.payloads == (Payload(dice="1d", **POISON),)
    assert special.reminder


@pytest.mark.parametrize(
    ("notes", "payload"),
    [
        (
            "Follow-Up: 2d tox after 1 minute (HT-1 to resist)",
            Payload(dice="2d", onset=60, resisted_by="ht", resist_modifier=-1, **POISON),
        ),
        (
            "Follow-Up: 3d tox, reduced to 1d tox with a HT roll",
            Payload(dice="3d", resisted_by="ht", dice_if_resisted="1d", **POISON),
        ),
        (
            "Follow-Up: paralysis for 10 seconds (HT-2 to resist)",
            Payload(condition="paralysed", seconds=10, resisted_by="ht", resist_modifier=-2),
        ),
    ],
)
def test_a_follow_up_has_its_timing_in_any_case_spacing_and_dashes(notes, payload):
    spaced = notes.replace("-", " - ").replace(":", " :").replace(" ", "\u00a0 ")
    for each in (notes, notes.upper(), spaced, *(notes.replace("-", dash) for dash in "\u2011\u2012\u2013\u2212")):
        assert read(notes=each) == Special(payloads=(payload,))


@pytest.mark.parametrize("notes", ["Apply the usual penalties", "Causes nausea", "Sets the grass alight"])
def test_notes_on_an_effect_are_not_taken_for_a_description(notes):
    assert read(notes=notes) == Special(reminder=notes)


def test_an_items_notes_are_a_reminder_for_an_attack_with_no_damage():
    wand = Item(name="Wand", notes="Half of DR helps")
    assert read(wand, "HT-1 aff", "").reminder == "Half of DR helps"
    assert read(wand, "cr").reminder == ""


@pytest.mark.parametrize(
    ("modifier", "condition"),
    [
        ("Accessibility, Only at night", "stunned"),
        ("Disadvantage, Deafness", "Deafness"),
        ("Irritant|Nausea", "nauseated"),
    ],
)
def test_an_affliction_stuns_unless_a_modifier_names_its_effect(modifier, condition):
    assert attacks(power("Affliction", modifier))[0].special.main.condition == condition


def test_resistible_keeps_the_stat_that_it_is_based_on():
    assert read(power("Hex", "Based on Will", "Resistible 2"), "tox").main.resisted_by == "will"


def test_a_renamed_trait_is_resisted_by_its_level():
    facts = Situation({"payload.by_level": True, "payload.level": 2, "payload.damaging": True})
    assert sheet_with(power("Sting", "Resistible 2")).work("resist.modifier", facts).whole == -4


def test_the_json_gives_an_attack_as_its_sheet_writes_it():
    spit = power("Spit", weapons=(Weapon(),)).but(notes="Corrosion Attack 2d-1")
    assert [each["damage"] for each in sheet_json(sheet_with(spit))["attacks"]] == ["cr"]


def test_notes_may_say_which_trait_it_is():
    (spit,) = attacks(power("Spit", weapons=(Weapon(),)).but(notes="Corrosion Attack 2d-1"))
    assert (spit.damage_text, spit.reminder) == ("2d-1 cor", "")


def test_an_implied_attack_has_the_figures_of_its_modifiers():
    modifiers = ("Armor Divisor|2", "Accurate 2", "Rapid Fire|RoF 5", "Increased 1/2D, 2x", "Reduced Range, 1/2")
    (bolt,) = attacks(power("Burning Attack 2d", *modifiers))
    weapon = bolt.weapon
    assert (bolt.armor_divisor, weapon.accuracy, weapon.rate_of_fire, weapon.range) == (2, "5", "5", "10/50")
    assert bolt.reminder == ""
    assert attacks(power("Burning Attack 2d", "Increased Range"))[0].reminder == "Increased Range"


def test_an_implied_malediction_is_listed_at_will_with_no_accuracy():
    (curse,) = attacks(power("Affliction", "Malediction 1"))
    assert (curse.level.whole, curse.weapon.accuracy) == (10, "")


def test_a_trait_that_no_attack_brings_into_play_is_not_applied():
    assert statuses(power("Innate Attack")) == ["reminder"]
    assert statuses(power("Affliction", "Accessibility, Self Only")) == ["reminder"]
    venom = power("Toxic Attack 1d", "Follow-Up, Stinger")
    stinger = power("Stinger", weapons=(Weapon(damage=Damage(dice="1d")),))
    assert (statuses(venom), statuses(venom, stinger)) == (["partly"], ["applied", "applied"])


@pytest.mark.parametrize("unit", [";", "[1d", "( ", "- ", "plus 1d burn ", "1"])
def test_long_text_is_read_quickly(unit):
    text, started = unit * (30000 // len(unit)), time.process_time()
    weapon = Weapon(usage=text, notes=text, damage=Damage(dice="1d", type=text))
    assert attacks(power("Affliction", f"{text}?|{text}", weapons=(weapon,)))[0].reminder
    assert time.process_time() - started < 3


@pytest.mark.parametrize(
    ("written", "yards"),
    [("C", (0, 0)), ("c,1-2", (0, 2)), ("C1", (0, 1)), ("Cl,1", (0, 1)), ("Special", (0, 1)), ("2 (spec.)", (2, 2))],
)
def test_a_c_within_a_word_is_not_close_combat(written, yards):
    assert reach(written) == yards
