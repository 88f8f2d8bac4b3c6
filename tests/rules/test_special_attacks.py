"""Reading delivery, tags and payloads from the words on a sheet."""

import pytest

from gurps_desk.model.character import Character
from gurps_desk.model.payload import Payload, Special
from gurps_desk.model.rows import Item, Spell, Trait, TraitModifier
from gurps_desk.model.rule import Rulebook
from gurps_desk.model.weapon import Damage, Weapon
from gurps_desk.rules.attack_text.special_attacks import special_of, special_without_secrets
from gurps_desk.rules.derived.sheet import sheet_of
from gurps_desk.rules.derived.special_text import special_text
from gurps_desk.storage.stat_block.parsing.attack_rows import row_for_attack
from gurps_desk.storage.stat_block.parsing.attacks import parse_attack

POISON = {"damage_type": "tox", "tags": ("poison",)}


def power(name, *modifiers, levels=None, weapons=()):
    written = (each.partition("|") for each in modifiers)
    rows = tuple(TraitModifier(name=n, notes=notes) for n, _, notes in written)
    return Trait(name=name, levels=levels, modifiers=rows, weapons=weapons)


def read(owner=None, type="cut", dice="1d", **fields):
    return special_of(owner or Item(name="Blade"), Weapon(damage=Damage(dice=dice, type=type), **fields))


@pytest.mark.parametrize(
    ("notes", "payload"),
    [
        ("Follow-Up: 1d burn", Payload(dice="1d", damage_type="burn", tags=("fire",))),
        (
            "FOLLOW UP 2D6 + 1 toxic (HT - 4 to resist).",
            Payload(dice="2d+1", resisted_by="ht", resist_modifier=-4, **POISON),
        ),
        ("Follow-Up: 1 FP", Payload(dice="1", damage_type="fat")),
        ("Follow-Up: 2 cold", Payload(dice="2", damage_type="burn", tags=("cold",))),
        (
            "follow-up 4d tox, or 2d with successful HT roll",
            Payload(dice="4d", resisted_by="ht", dice_if_resisted="2d", **POISON),
        ),
        ("Follow-up: 1 tox every second for 10 seconds", Payload(dice="1", cycles=10, **POISON)),
        ("HT or 2 tox damage", Payload(dice="2", resisted_by="ht", **POISON)),
        ("2d tox (HT-4 to resist)", Payload(dice="2d", resisted_by="ht", resist_modifier=-4, **POISON)),
        ("Linked 1d(2) cor", Payload(part="linked", dice="1d", armor_divisor=2, damage_type="cor", tags=("acid",))),
        ("Side Effect: stun", Payload(part="side_effect", condition="stunned", resisted_by="ht")),
    ],
)
def test_a_further_part_is_read_from_the_notes(notes, payload):
    assert read(notes=notes) == Special(payloads=(payload,))


@pytest.mark.parametrize(
    ("type", "dice", "special"),
    [
        ("cr ex", "6d", Special(delivery="explosion")),
        ("cr dkb nw", "2d", Special(tags=("double knockback", "no wounding"))),
        (
            "pi inc",
            "2d",
            Special(
                tags=("incendiary",), payloads=(Payload(part="linked", dice="1", damage_type="burn", tags=("fire",)),)
            ),
        ),
        (
            "R-HT-2 or KO",
            "",
            Special(payloads=(Payload(part="main", condition="unconscious", resisted_by="ht", resist_modifier=-2),)),
        ),
        (
            "HT-3(0.5) aff",
            "",
            Special(
                payloads=(
                    Payload(
                        part="main", condition="stunned", resisted_by="ht", resist_modifier=-3, armor_divisor="1/2"
                    ),
                )
            ),
        ),
        ("cr + Paralysis", "1d", Special(payloads=(Payload(part="linked", condition="paralysed", resisted_by="ht"),))),
        ("tox + fat", "1d", Special(tags=("poison",), payloads=(Payload(part="linked", damage_type="fat"),))),
    ],
)
def test_the_damage_type_may_say_more(type, dice, special):
    assert read(type=type, dice=dice) == special


def test_modifiers_give_delivery_cycles_and_costs():
    modifiers = ("Cone|5 yards", "Cyclic - 1 day|4 cycles", "Costs Fatigue 2", "Limited Use|Twice per day")
    main = Payload(part="main", cycles=4, interval=86400)
    assert read(power("Frost Breath", *modifiers, "Takes Recharge|15 seconds"), "burn") == Special(
        delivery="cone", size=5, tags=("cold",), payloads=(main,), fp_cost=2, uses_a_day=2, recharge=15
    )
    assert read(power("Cloud", "Area Effect 3"), "tox").size == 8


@pytest.mark.parametrize(
    ("owner", "type", "tags"),
    [
        (Item(name="Silver Dagger"), "imp", ("silver",)),
        (Item(name="Flaming Sword"), "cut", ()),
        (Item(name="Cold Iron Mace"), "cr", ("cold iron",)),
        (Spell(name="Lightning"), "burn/point", ("electricity", "magic")),
        (Item(name="Laser Rifle"), "burn", ("fire", "tight-beam")),
    ],
)
def test_tags_come_from_plain_words(owner, type, tags):
    assert read(owner, type).tags == tags


@pytest.mark.parametrize(
    "notes", ["Follow-Up: 1 HP of bleeding", "Victims must roll HT-2 to resist the smell", "+ 99999d burn"]
)
def test_what_is_not_understood_is_a_reminder_and_does_nothing(notes):
    assert read(notes=notes) == Special(reminder=notes)


def test_a_description_is_no_reminder_and_a_correction_wins():
    assert read(notes="The blunt end") == Special()
    assert read(notes="Follow-Up: 1d burn", special=Special(delivery="jet")) == Special(delivery="jet")


def test_a_traits_own_notes_count_when_it_has_one_attack():
    storm = Trait(name="Storm", notes="5-yard by 20-yard cone. 1/day.", weapons=(Weapon(),))
    assert read(storm, "cr") == Special(delivery="cone", size=5, uses_a_day=1)
    assert read(storm.but(weapons=(Weapon(), Weapon())), "cr") == Special()


@pytest.mark.parametrize(
    ("line", "special"),
    [
        (
            "Bite (14): 1d+1 cutting + follow-up 2d toxic. Reach C, 1.",
            Special(payloads=(Payload(dice="2d", **POISON),)),
        ),
        ("Grenade (12): 4d [2d] cr ex. Range 30", Special(delivery="explosion")),
        ("Frost Touch (12): 1d cold", Special(tags=("cold",))),
        ("Spit (12): 2d cor. Jet, range 5/10. 3/day.", Special(delivery="jet", tags=("acid",), uses_a_day=3)),
    ],
)
def test_a_pasted_line_is_read_too(line, special):
    row = row_for_attack(parse_attack(line), "4e")
    assert special_of(row, row.weapons[0]) == special


def test_a_correction_holds_nothing_of_a_gm_only_modifier_which_becomes_a_reminder():
    owner = Trait(name="Bite", modifiers=(TraitModifier(name="Costs Fatigue 2", gm_only=True),))
    weapon = Weapon(damage=Damage(dice="1d"))
    assert (special_of(owner, weapon), special_without_secrets(owner, weapon)) == (Special(fp_cost=2), Special())
    assert special_of(owner, weapon.but(special=Special())).reminder == "Costs Fatigue 2"


def attacks(*traits):
    return sheet_of(Character(name="Ann").with_build(traits=traits), Rulebook()).attacks


def test_a_trait_with_no_weapon_rides_on_the_carrier_that_it_names():
    teeth = power("Teeth, Sharp", weapons=(Weapon(usage="Bite", damage=Damage(dice="1d", type="cut")),))
    tail = power("Tail", weapons=(Weapon(damage=Damage(dice="1d")),))
    venom = power("Innate Attack (Toxic)", "Follow-Up, Sharp Teeth", "Resistible, HT-3", levels=2)
    bite, lash, _ = attacks(teeth, tail, venom)
    assert bite.further_payloads == (Payload(dice="2d", resisted_by="ht", resist_modifier=-3, **POISON),)
    assert special_text(bite) == "follow-up 2d tox (HT-3 resists), no attack roll"
    assert lash.further_payloads == ()
