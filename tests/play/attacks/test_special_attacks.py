"""Follow-ups, afflictions, cycles, auras and costs."""

import pytest

from gurps_desk.model.rows import Spell, Trait, TraitModifier
from gurps_desk.model.task import PassTime
from gurps_desk.model.weapon import Damage, Weapon
from gurps_desk.play import engine
from gurps_desk.play.commands import turns
from tests.support.game import FISTS, SHIELD, SWORD, Game, ann, armor, bo, fighter, power, trait, weapon

SKILLED = {"Broadsword": 12, "Shield": 12}


def hit(attack, *worn, **victim):
    """Ann hits, and Bo fails to dodge."""
    return Game(ann(attack), bo(*worn, hp=20, **victim)).start().act().roll(10, 16)


def wait(game, seconds):
    return game.do(engine.queue, PassTime(task="time", until=game.campaign.clock + seconds))


def test_a_follow_up_passes_the_armor_that_its_carrier_got_through():
    sting = weapon("sting", "Spear", "1d", "pi", notes="Follow-Up: 1d cor")
    assert hit(sting, armor(3)).roll(4, 2).left() == 30 - 1 - 2
    assert hit(sting, armor(3)).roll(3, 4).left() == 30 - 1


def test_poison_does_nothing_unless_its_carrier_gets_through_and_may_be_resisted():
    fang = weapon("fang", "Spear", "1d", "pi", notes="Follow-Up: 2d tox (HT-4 to resist)")
    stopped = hit(fang, armor(3)).roll(3)
    assert (stopped.prompt, stopped.left()) == (None, 30)
    game = hit(fang, armor(3)).roll(4)
    assert game.target() == 6
    assert game.roll(7, 5).left() == 30 - 1 - 5
    assert hit(fang, armor(3)).roll(4, 6).left() == 29


def test_tough_skin_does_not_keep_a_follow_up_poison_out():
    hide = Trait(name="Damage Resistance", bonuses=armor(3).bonuses, modifiers=(TraitModifier(name="Tough Skin"),))
    assert hit(weapon("fang", "Spear", "1d", "pi", notes="Follow-Up: 2 tox"), hide).roll(2).left() == 28


def test_a_touch_spell_adds_its_dice_by_energy_to_an_unchanged_punch_and_is_spent():
    punch = Weapon(damage=Damage(muscle="thrust", type="cr +1d+1 burn/point"), fixed_level=14)
    spell = Spell(id="shock", name="Shocking Touch", weapons=(punch,))
    game = Game(fighter("Ann", dx=2).with_build(spells=(spell,)), bo(hp=20)).start()
    game.campaign = game.campaign.with_character(game.campaign.character("Ann").with_state(charged={"shock": 3}))
    assert str(game.act().roll(10, 16).prompt.dice) == "1d-2"
    assert str(game.roll(1).prompt.dice) == "3d+3"
    assert game.sheet("Ann").state.charged == {}


def test_an_engulfing_binding_pins_only_those_that_it_says():
    mass = power("Binding", "Engulfing, Only on smaller targets", "Unbreakable", levels=12)
    assert hit(mass).conditions().keys() == {"entangled", "unbreakable_binding"}
    assert hit(mass, sm=-1).strike("Bo", technique="shove").refusal().startswith("Engulfed")


def test_each_linked_part_meets_armor_by_itself():
    assert hit(weapon("prod", "Spear", "1d", "pi", notes="Linked: 1d cor"), armor(3)).roll(5, 4).left() == 30 - 2 - 1


def test_an_affliction_is_resisted_by_level_with_dr_and_lasts_by_the_margin():
    game = hit(power("Affliction", "Paralysis", levels=3), armor(1))
    assert game.target() == 10 + 1 - 3 + 1
    game.roll(11)
    assert [(each.kind, each.ends_at) for each in game.sheet().state.conditions] == [("paralysed", 120)]


def test_a_second_affliction_does_not_cut_the_first_short():
    game = hit(power("Affliction", "Paralysis")).roll(15).next_turn(2).act().roll(10, 11)
    assert [each.ends_at for each in game.sheet().state.conditions] == [5 * 60]


def test_a_stun_is_rolled_off_at_the_same_penalty_without_dr():
    game = hit(power("Stunner", type="HT-3 aff"), armor(2))
    assert game.target() == 9
    game.roll(10).next_turn()
    assert game.target() == 7
    assert "stunned_penalty" not in game.roll(7).next_turn().conditions()


def test_a_side_effect_is_harder_to_resist_the_more_gets_through():
    shock = power("Shock", "Side Effect|Stunning", dice="2d", type="pi")
    assert hit(shock, armor(2)).roll(7).target() == 8
    assert hit(shock, armor(2)).roll(7, 9).conditions().keys() == {"shock", "stunned"}
    assert hit(shock, armor(2)).roll(2).prompt is None


def test_cyclic_poison_comes_again_on_the_clock_until_it_is_resisted():
    venom = power("Venom", "Cyclic, 1 minute, 5 cycles", "Resistible, HT-1", dice="1d", type="tox")
    game = hit(venom, armor(2)).roll(12, 3)
    assert game.left() == 29
    assert wait(game, 600).campaign.clock == 60
    assert game.target() == 9
    assert game.roll(12, 3).left() == 26
    game.roll(5)
    assert (game.campaign.clock, game.left(), game.campaign.countdowns) == (600, 26, ())


def test_cycles_run_out():
    game = hit(weapon("dart", "Spear", "1", "pi", notes="Follow-up: 1 tox every second for 3 seconds"))
    assert wait(game, 10).left() == 30 - 1 - 3


def test_what_does_not_breathe_is_not_gassed():
    gas = power("Affliction", "Respiratory Agent", "Sleep")
    assert hit(gas, armor(5)).target() == 10
    assert hit(gas, Trait(name="Doesn't Breathe")).prompt is None


def test_a_malediction_is_a_contest_of_will_with_no_defense():
    curse = power("Affliction", "Malediction 1", ranged=True)
    game = Game(ann(curse, will=5), bo(armor(5))).start().act(distance=3)
    assert game.target() == 12
    assert game.roll(10).target() == 8


def test_a_binding_entangles_and_a_further_layer_adds_one():
    game = hit(power("Binding", levels=12))
    assert game.conditions() == {"entangled": 12}
    assert game.act().roll(10, 16).conditions() == {"entangled": 13}


@pytest.mark.parametrize(("modifier", "allowed"), [("Jet", {"dodge", "block:shield"}), ("Magical", {"dodge"})])
def test_a_breath_is_not_parried(modifier, allowed):
    breath = power("Breath", modifier, dice="1d", type="burn", ranged=True, range="10")
    game = Game(ann(breath), bo(SWORD, SHIELD, skills=SKILLED)).start().act(distance=4)
    assert game.target() == (14 if modifier == "Jet" else 12)
    assert {each.key for each in game.roll(10).prompt.choices if not each.refusal} == allowed | {"none"}


def test_an_attack_costs_fatigue_and_waits_to_recharge():
    game = Game(ann(power("Bolt", "Costs Fatigue 2", "Takes Recharge|5 seconds", dice="1d", type="cr")), bo())
    game.start().act().roll(15)
    assert game.left("fp", "Ann") == 8
    assert game.strike().refusal() == "Bolt can be used again in 5 s"
    assert wait(game, 5).strike().refusal() == ""


def test_limited_uses_come_back_after_a_day():
    game = Game(ann(power("Bolt", "Limited Use|2 uses per day", dice="1d", type="cr")), bo()).start()
    assert game.act().roll(15).strike().refusal() == ""
    assert "again" in game.act().roll(15).strike().refusal()
    assert wait(game, 86400).strike().refusal() == ""


def test_a_creatures_attack_with_no_skill_needs_no_roll():
    game = Game(ann(power("Drain", dice="1d", type="tox", fixed_level=None)), bo()).start()
    assert game.strike().refusal() == ""
    assert game.act().roll(16, 3).left() == 7


def test_what_is_left_to_the_gm_is_shown_at_the_roll_and_kept_from_players():
    game = Game(ann(weapon("hook", "Spear", notes="Any hit may trip the victim")), bo()).start().act()
    assert "may trip" in game.prompt.hint
    assert [each.players_see for each in game.campaign.log if "trip" in each.text] == ["nothing"]


def test_an_aura_burns_the_fist_but_not_the_swordsman():
    flames = power("Flames", "Aura", dice="1d", type="burn", fixed_level=None)
    punch = Game(ann(FISTS), bo(flames, hp=20)).start().act().roll(10, 16, 2).choose("yes").roll(2)
    assert punch.left(who="Ann") == 8
    sword = Game(ann(), bo(flames, hp=20)).start().act().roll(10, 16, 2)
    assert (sword.prompt, sword.left(who="Ann")) == (None, 10)


def test_a_critical_hit_counts_for_resisted_damage_but_not_for_a_malediction():
    venom = power("Venom", "Resistible, HT-1", dice="1d", type="tox")
    assert Game(ann(venom), bo(hp=20)).start().act().roll(3, 16, 3, 2).left() == 30 - 2 * 3
    curse = power("Curse", "Malediction 1", dice="1d", type="tox", ranged=True)
    assert Game(ann(curse, will=5), bo(hp=20)).start().act(distance=1).roll(3, 16, 2).left() == 28


def test_a_condition_lasts_longer_or_for_good_as_its_modifiers_say():
    longer = hit(power("Affliction", "Paralysis", "Extended Duration, 10x")).roll(12)
    assert [each.ends_at for each in longer.sheet().state.conditions] == [2 * 60 * 10]
    acid = power("Acid", "Side Effect|Roll vs. HT to avoid blindness (permanent)", dice="1d", type="cor")
    assert [each.ends_at for each in hit(acid).roll(2, 15).sheet().state.conditions if each.kind == "blind"] == [None]


def test_a_seizure_fells_and_costs_fatigue_when_it_ends():
    game = hit(power("Affliction", "Seizure")).roll(11)
    assert game.sheet().state.posture == "lying"
    assert wait(game, 60).roll(4).left("fp") == 6


def test_a_saw_edge_bleeds_only_one_that_it_wounds_and_that_has_blood():
    saw = weapon("saw", "Spear", "1d", "cr", notes="Follow-Up: 1 HP of bleeding injury from rough edge.")
    assert hit(saw, armor(3)).roll(4).left() == 30 - 1 - 1
    assert hit(saw, armor(3)).roll(3).left() == 30
    assert hit(saw, Trait(name="Injury Tolerance (No Blood)")).roll(1).left() == 29
    assert hit(saw, Trait(name="Immunity to Poison")).roll(1).left() == 28


def test_a_surge_disables_only_what_is_electrical():
    bolt = power("Bolt", "Surge", dice="2d", type="pi")
    assert hit(bolt).roll(11).prompt is None
    assert "paralysed" in hit(bolt, Trait(name="Electrical")).roll(11, 13).conditions()


def test_a_horn_that_counts_as_a_weapon_is_not_hurt_by_a_parry():
    def parried(notes):
        horn = power("Horn", notes=notes, usage="Butt", type="cr", reach="1")
        horn = horn.but(weapons=(horn.weapons[0].but(damage=Damage(muscle="thrust", type="cr")),))
        return Game(ann(horn), bo(SWORD, skills=SKILLED)).start().act().roll(10).roll(8, choice="parry:sword")

    assert parried("").prompt.title.startswith("Striking")
    assert parried("Treat as weapon, not as body part.").prompt is None


def touch_spell(name, type):
    punch = Weapon(damage=Damage(muscle="thrust", type=type), fixed_level=14)
    spell = Spell(id="touch", name=name, spell_class="Melee", weapons=(punch,))
    return fighter("Ann", dx=2).with_build(spells=(spell,))


def test_deathtouch_is_cast_before_the_blow_and_passes_armor_even_on_the_unliving():
    caster = touch_spell("Deathtouch", "cr +1d/point")
    assert Game(caster, bo()).strike().refusal() == "The spell must be cast first"
    undead = bo(armor(5), Trait(name="Immunity to Metabolic Hazards"), hp=20)
    game = Game(caster, undead).start()
    game.campaign = game.campaign.with_character(game.campaign.character("Ann").with_state(charged={"touch": 2}))
    assert game.act().roll(10, 16, 1, 7).left() == 30 - 7


def test_the_lightning_spell_stuns():
    bolt = Weapon(damage=Damage(dice="1d-1", type="burn/point"), ranged=True, range="50", fixed_level=14)
    caster = fighter("Ann", dx=2).with_build(spells=(Spell(id="bolt", name="Lightning", weapons=(bolt,)),))
    game = Game(caster, bo(hp=20)).start().act(distance=2).roll(10, 16, 5)
    assert game.target() == 10 - 2
    assert "stunned" in game.roll(9).conditions()


def test_venom_that_goes_in_at_an_arm_is_not_limited_by_it_and_does_not_cripple_it():
    fang = weapon("fang", "Broadsword", "1d", "pi", notes="Follow-Up: 2d tox")
    game = Game(ann(fang), bo()).start().act(location="Right Arm").roll("success").choose("none").roll(1, 8)
    assert (game.left(), [wound.crippling for wound in game.sheet().state.wounds]) == (10 - 1 - 8, [False, False])


def test_a_creature_whose_other_attacks_cannot_reach_is_not_offered_its_breath_again():
    breath = power("Breath", "Jet", dice="2d", type="burn", ranged=True, range="10")
    game = Game(ann(breath, FISTS, trait("Extra Attack", 1)), bo()).start().act(weapon="Breath", distance=9)
    assert turns.has_acted(game.roll("failure").campaign, "Ann")


def test_a_knockdown_leaves_a_shield_on_even_if_it_is_the_only_weapon():
    game = Game(bo(SHIELD, skills=SKILLED)).hurt(6).roll("failure")
    assert (game.sheet().state.posture, game.sheet().state.dropped) == ("lying", ())
