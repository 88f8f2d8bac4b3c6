"""The house rules' examples, played through the real procedures."""

from fractions import Fraction

import pytest

from gurps_desk.core.errors import DeskError
from gurps_desk.model.build import Profile
from gurps_desk.model.rows import Item
from gurps_desk.model.task import Attempt, MakeRolls
from gurps_desk.play import engine, fight, recovery, rulings, turns
from gurps_desk.play.readying import rounds_for
from tests.play.game import (
    BOW,
    COMBAT_REFLEXES,
    FISTS,
    MACE,
    RIFLE,
    SHIELD,
    SPEAR,
    SWORD,
    Game,
    ann,
    armor,
    bo,
    fighter,
    trait,
    weapon,
)

DEFENDER = {"Broadsword": 12, "Shield": 12}
KNIFE = weapon("knife", "Broadsword", reach="C", length=1)
GREATSWORD = weapon("greatsword", "Broadsword", reach="1,2", length=5, strength="10†")


def at(game, **pools):
    for pool, left in pools.items():
        game.do(recovery.set_pool, "Bo", pool, left).shrug_off()
    return game


def target_of(game, kind, name=""):
    return game.call_for("Bo", kind, name).shrug_off()[0][1]


class TestThreeSecondRound:
    def test_rounds(self):
        game = Game(ann(BOW), bo(), rules=["three-second-round"]).start()
        assert [rounds_for(game.campaign, turns) for turns in (1, 3, 4, 10)] == [1, 1, 2, 4]
        game.act(distance=2).roll(15).next_turn(2).act(maneuver="ready")
        assert (game.campaign.clock, game.sheet("Ann").attacks[0].shots_left) == (3, 1)

    @pytest.mark.parametrize(("more", "melee", "ranged"), [([], 1, 3), (["three-second-round"], 3, 5)])
    def test_merged_aim(self, more, melee, ranged):
        for gear, bonus in ((SWORD, melee), (RIFLE, ranged)):
            game = Game(ann(gear), bo(), rules=["merged-maneuvers", *more]).start().act(maneuver="aim_evaluate")
            assert game.next_turn(2).strike(distance=1).skill().value == 14 + bonus

    @pytest.mark.parametrize("attacks", [True, False])
    def test_merged_move_limits_only_one_who_attacks(self, attacks):
        game = Game(ann(), bo(SWORD, skills=DEFENDER), rules=["merged-maneuvers"]).start()
        game.act(maneuver="move_may_attack", target="Bo" if attacks else "")
        if attacks:
            assert game.target() == 9
            game.roll(12)
        assert bool(game.next_turn().act("Bo").roll(10).refusal("parry:sword")) == attacks

    def test_effort_initiative(self):
        game = Game(fighter("Cy", dx=10), ann(), bo(dx=8), rules=["effort-initiative"]).start()
        game.do(rulings.add_condition, "Cy", "busy").do(turns.use_option, "Ann", "hurry")
        with pytest.raises(DeskError, match="already"):
            game.do(turns.use_option, "Ann", "hurry")
        assert [game.next_turn().turn for _ in range(5)] == ["Ann", "Bo", "Cy", "Bo", "Ann"]
        assert game.left("fp", "Ann") == 9

    def test_effort_after_acting_counts_next_round(self):
        game = (
            Game(ann(), bo(dx=8), rules=["effort-initiative"]).start().next_turn().do(turns.use_option, "Ann", "hurry")
        )
        assert [game.next_turn().turn for _ in range(4)] == ["Ann", "Bo", "Bo", "Ann"]

    def test_effort_move(self):
        game = Game(ann(Item(name="Pack", weight=30)), bo(), rules=["effort-move"]).start()
        assert game.sheet("Ann").move().value == 4
        assert game.do(turns.use_option, "Ann", "sprint").sheet("Ann").move().value == 5
        assert game.next_turn(2).sheet("Ann").move().value == 4

    @pytest.mark.parametrize(("edition", "expected"), [("4e", [8, 9, 11]), ("3e", [5, 6, 8])])
    def test_shield_block_only(self, edition, expected):
        game = Game(ann(), bo(SWORD, SHIELD, skills=DEFENDER), rules=["shield-block-only"], edition=edition)
        game.start().act().roll(10)
        assert [game.target(key) for key in ("dodge", "parry:sword", "block:shield")] == expected

    @pytest.mark.parametrize(
        ("skill", "roll", "shots", "hits", "penalty"),
        [(14, 10, 1, 1, -2), (14, 13, 1, 1, 0), (18, 10, 3, 3, -2), (18, 15, 3, 2, 0)],
    )
    def test_margin_lowers_defense(self, skill, roll, shots, hits, penalty):
        game = Game(ann(RIFLE, skill=skill), bo(), rules=["margin-lowers-defense"]).start()
        assert game.act(distance=2, shots=shots).roll(roll).target() == 8 + penalty
        assert max(1, len(game.roll(12).prompt.rows)) == hits

    @pytest.mark.parametrize(
        ("most", "left", "penalty", "pain", "hardy"),
        [
            (10, 6, 0, None, 0),
            (10, 5, -1, None, 0),
            (10, 0, -2, "Moderate pain", -1),
            (10, -5, -3, "Moderate pain", -1),
            (10, -10, -4, "Severe pain", -2),
            (10, -20, -6, "Terrible pain", -3),
            (11, 6, 0, None, 0),
            (11, 5, -1, None, 0),
        ],
    )
    def test_wound_penalties(self, most, left, penalty, pain, hardy):
        for traits, expected in (((), penalty), ((trait("High Pain Threshold"),), hardy)):
            game = at(Game(bo(*traits, hp=most - 10), rules=["wound-penalties"]), hp=left)
            assert [target_of(game, "stat", stat) - 10 for stat in ("dx", "will", "ht", "st")] == [expected] * 2 + [
                0,
                0,
            ]
            assert game.sheet().move().value == max(0, 5 + expected)
            assert game.sheet().badges == ([pain] if pain else [])

    def test_the_wound_penalty_hits_each_roll_once_and_there_is_no_shock(self):
        game = Game(bo(SWORD, skills={"Broadsword": 14}), rules=["wound-penalties"]).hurt(5, "burn").hurt(5, "burn")
        assert (target_of(game, "attack", "sword"), target_of(game, "parry"), game.conditions()) == (12, 8, {})

    @pytest.mark.parametrize(
        ("hardy", "hp", "fp", "penalty", "strength"),
        [(False, 10, 5, -1, -1), (False, 0, 5, -2, -1), (False, 5, 0, -2, -2), (True, 0, 0, -2, -2)],
    )
    def test_fatigue_penalties(self, hardy, hp, fp, penalty, strength):
        game = Game(bo(*[trait("High Pain Threshold")] * hardy), rules=["wound-penalties", "fatigue-penalties"])
        at(game, hp=hp, fp=fp)
        assert (target_of(game, "stat", "iq"), target_of(game, "stat", "st")) == (10 + penalty, 10 + strength)
        assert game.sheet().work("basic_lift").value == 20

    def test_no_knockdown(self):
        game = Game(bo(), rules=["no-knockdown"]).hurt(8)
        assert (game.prompt, "knocked back" in game.log) == (None, False)
        marked = Game(bo(), rules=["no-knockdown"]).hurt(8, options={"for_knockdown": 1})
        assert {title for title, _ in marked.shrug_off()} == {"Knockdown", "Keeping one's feet"}


class TestUniversalTurn:
    @staticmethod
    def game(*characters, rules, **more):
        return Game(*characters, rules=rules.split(), **{"edition": "3e", **more})

    def test_three_part_will(self):
        game = self.game(bo(iq=3, ht=1, will=1, will_emotional=2), rules="three-part-will").call_for(
            "Bo", "stat", "will"
        )
        assert game.prompt.title == "Mental Will"
        assert [game.target(f"will_{part}") for part in ("mental", "physical", "emotional")] == [14, 12, 13]
        assert target_of(game.roll(10), "check", "fright") == 13

    def test_notice_then_recognition_for_the_party_in_secret(self):
        keen = bo(trait("Alertness", per=1), trait("Acute Vision", vision=2), iq=-1)
        game = self.game(ann(), keen, fighter("Cy"), rules="notice-and-recognition")
        attempts = tuple(Attempt(character=who, kind="sense", name="vision") for who in ("Ann", "Bo", "Cy"))
        game.do(engine.queue, MakeRolls(task="rolls", attempts=attempts, secret=True))
        assert [row.target().value for row in game.prompt.rows] == [12, 15, 12]
        assert [row.target().value for row in game.grid(13, 13, 12).prompt.rows] == [12, 10]
        assert game.grid(12, 12).log.endswith("Ann notices nothing\nBo recognizes it\nCy notices something")
        assert all(entry.secret for entry in game.campaign.log)
        assert game.call_for("Bo", "sense", "hearing").shrug_off() == [
            ("Hearing notice", 13),
            ("Hearing recognition", 10),
        ]

    @pytest.mark.parametrize(("ht", "lines"), [(10, [-10, -15, -20, -25]), (11, [-11, -17, -22, -28])])
    def test_death_checks_by_ht(self, ht, lines):
        game = self.game(bo(ht=ht - 10), rules="death-checks-by-ht")
        assert [hp for hp in range(0, -29, -1) if game.do(recovery.set_pool, "Bo", "hp", hp).shrug_off()] == lines

    def test_one_blow_may_cross_three_lines_and_healing_arms_them_again(self):
        game = at(self.game(bo(ht=2), rules="death-checks-by-ht"), hp=-5)
        assert [title for title, _ in game.hurt(20, "burn").shrug_off()].count("Staying alive") == 3
        assert len(at(game, hp=-23).do(recovery.set_pool, "Bo", "hp", -24).shrug_off()) == 1

    @pytest.mark.parametrize(
        ("usage", "damage", "stun", "hp"), [("punch", 7, 13, 9), ("punch", 3, 17, 10), ("kick", 7, 20, 3)]
    )
    def test_stun_damage(self, usage, damage, stun, hp):
        game = self.game(ann(FISTS, armor(2, "foot")), bo(), rules="stun-damage").start().act(weapon=usage)
        game.roll(10, 15, damage)
        assert (game.left("stun_points"), game.left()) == (stun, hp)

    def test_no_stun_points_is_unconsciousness_until_a_minutes_rest(self):
        game = (
            self.game(bo(hp=90, st=90), rules="stun-damage").hurt(7, options={"bare": 1}).hurt(7, options={"bare": 1})
        )
        game.hurt(7, options={"bare": 1})
        assert (game.left("stun_points"), game.sheet().out) == (0, True)
        game.do(recovery.advance, 60)
        assert (game.left("stun_points"), game.sheet().out) == (1, False)

    def test_reaction_speed(self):
        quick = fighter("Cy", COMBAT_REFLEXES, skills={"Tactics": 13}, iq=2, dx=3)
        game = self.game(ann(iq=1), bo(COMBAT_REFLEXES, iq=2, dx=3), quick, rules="reaction-speed").start()
        assert [(who, game.initiative(who)) for who in game.order] == [("Cy", 8.875), ("Bo", 7.25), ("Ann", 5.75)]

    @pytest.mark.parametrize(("skill", "block"), [(12, 8), (14, 9), (15, 10)])
    def test_two_thirds_block(self, skill, block):
        plain = SHIELD.but(bonuses=())
        assert target_of(self.game(bo(plain, skills={"Shield": skill}), rules="two-thirds-block"), "block") == block

    @pytest.mark.parametrize(("ht", "dr", "damage", "penalty"), [(10, 0, 8, -3), (12, 2, 5, -1)])
    def test_head_blows(self, ht, dr, damage, penalty):
        game = self.game(bo(armor(dr), ht=ht - 10), rules="head-blows").hurt(damage, "cr", "Head")
        assert ("Avoiding a knock-out", ht + penalty) in game.shrug_off()

    def test_sapping(self):
        game = self.game(ann(weapon("Sap", "Axe/Mace", type="cr")), bo(), rules="head-blows").start()
        assert game.act(location="Head", facing="behind").roll(8, 4).shrug_off() == [("Avoiding a knock-out", 6)]

    @pytest.mark.parametrize("rules", ["head-blows", "head-blows no-knockdown"])
    def test_a_head_blow_replaces_knockdown_on_the_fourth_edition(self, rules):
        game = self.game(bo(), rules=rules, edition="4e").hurt(6, "cr", "Face")
        assert game.target() == 8
        assert (game.roll(9).prompt, "unconscious" in game.conditions()) == (None, True)

    @pytest.mark.parametrize(("rule", "first", "longest"), [("universal-turn", 5, 60), ("elastic-round", 10, 30)])
    def test_turns_of_any_length(self, rule, first, longest):
        game = self.game(ann(), bo(), rules=rule).start().next_turn(2)
        assert game.campaign.clock == first
        assert game.do(fight.set_round_seconds, longest).next_turn(4).campaign.clock == first + 2 * longest
        with pytest.raises(DeskError):
            game.do(fight.set_round_seconds, longest + 1)

    @pytest.mark.parametrize(
        ("edition", "more", "keep", "skill", "level", "kind", "before", "after"),
        [
            ("3e", "", False, "Broadsword", 14, "parry", 7, 9),
            ("3e", "", False, "Staff", 14, "parry", 9, 14),
            ("4e", "", False, "Broadsword", 14, "parry", 10, 12),
            ("4e", "two-thirds-block shield-block-only", False, "Shield", 12, "block", 10, 14),
            ("4e", "two-thirds-block shield-block-only", True, "Shield", 12, "block", 13, 17),
            ("3e", "two-thirds-block", False, "Shield", 12, "block", 8 + 2, 12 + 2),
        ],
    )
    def test_defense_step_up(self, edition, more, keep, skill, level, kind, before, after):
        defender = bo(SHIELD if kind == "block" else weapon("arm", skill), skills={skill: level})
        game = self.game(
            ann(), defender, rules=f"defense-step-up {more}", edition=edition, settings={"keep_three": keep}
        )
        assert target_of(game.start().next_turn(), kind) == before
        assert target_of(game.act("Bo", maneuver="defense_step_up"), kind) == after

    @pytest.mark.parametrize(
        ("injury", "severity"),
        [(1, "Superficial"), (2, "Light"), (5, "Light"), (6, "Serious"), (10, "Serious"), (11, "Critical")],
    )
    def test_classes_of_wound(self, injury, severity):
        assert self.game(bo(), rules="bleeding-wounds").hurt(injury).sheet().state.wounds[0].severity == severity

    def bleeding(self, injury, *traits, **bought):
        game = self.game(ann(skills={"First Aid": 12}), bo(*traits, **bought), rules="bleeding-wounds").hurt(injury)
        game.shrug_off()
        return game

    def test_a_serious_wound(self):
        game, seen = self.bleeding(6).do(recovery.advance, 720), []
        for roll in (9, 12, 8):
            seen.append((game.campaign.clock, game.target(), game.roll(roll).left()))
        assert seen == [(600, 10, 4), (660, 9, 1), (720, 8, 1)]
        assert len(game.sheet().state.wounds) == 1

    def test_a_critical_wound_asks_for_each_roll_skipped_over(self):
        game, seen = self.bleeding(12, ht=1).do(recovery.advance, 420), []
        while game.prompt:
            seen.append((game.campaign.clock, game.target()))
            game.roll("success")
        assert seen == [(330, 11), (360, 10), (390, 9), (420, 8)]

    def test_a_seventeen_costs_at_least_one(self):
        game = self.bleeding(11, ht=8).do(recovery.advance_to_next_event)
        assert game.roll(17).left() == 18 - 11 - 1

    def test_minor_and_bloodless_wounds_do_no_more_harm(self):
        light = self.bleeding(3).do(recovery.advance_to_next_event)
        assert (light.campaign.clock, light.prompt, light.sheet().state.wounds[0].bleeding) == (180, None, None)
        assert self.bleeding(9, trait("No Blood")).sheet().state.wounds[0].bleeding is None

    def test_bandaging_takes_a_minute_and_a_roll(self):
        game = self.bleeding(6)
        wound = game.sheet().state.wounds[0].id
        assert game.do(recovery.treat, "Ann", "Bo", wound).roll(13).sheet().state.wounds[0].bleeding
        assert not game.do(recovery.treat, "Ann", "Bo", wound).roll(12).sheet().state.wounds[0].bleeding
        assert game.campaign.clock == 120

    def test_reclassing(self):
        game = self.bleeding(3)
        game.do(rulings.reclass_wound, "Bo", game.sheet().state.wounds[0].id, "Critical")
        assert game.do(recovery.advance_to_next_event).campaign.clock == 300

    @pytest.mark.parametrize(
        ("yards", "modifier"), [(1, 1), (4, 1), (5, 0), (10, -1), (11, -2), (100, -7), (1001, -20)]
    )
    def test_range_table(self, yards, modifier):
        game = self.game(ann(RIFLE, skill=30), bo(), rules="range-and-size-tables").start()
        assert game.act(distance=yards).target() == 30 + modifier

    @pytest.mark.parametrize(("inches", "modifier"), [(4, -2), (84, 0), (372, 5), (Fraction(1, 20), -15), (72, -1)])
    def test_size_table(self, inches, modifier):
        game = self.game(ann(RIFLE, skill=30), rules="range-and-size-tables").start()
        assert game.act(distance=5, size=inches).target() == 30 + modifier

    @pytest.mark.parametrize(("sm", "height", "modifier"), [(0, 60, 0), (1, 130, 1), (2, None, 2)])
    def test_size_of_a_combatant(self, sm, height, modifier):
        target = bo(sm=sm).with_build(profile=Profile(height=height))
        assert (
            self.game(ann(RIFLE), target, rules="range-and-size-tables").strike(distance=5).skill().value
            == 14 + modifier
        )


class TestCivisRomanus:
    def test_rolled_initiative(self):
        pike = weapon("pike", "Spear", length=6, two_handed=True)
        leader = ann(weapon("gladius", "Broadsword", length=2), pike, COMBAT_REFLEXES, skills={"Tactics": 12})
        game = Game(leader, bo(), rules=["rolled-initiative"]).do(fight.join, "Ann").do(fight.set_leader, "Ann", True)
        assert game.start(4, 3).initiative("Ann") == 12.5
        assert game.act(maneuver="ready", weapon="pike").initiative("Ann") == 12.5
        assert (game.next_turn(2).initiative("Ann"), game.order) == (7.5, ["Bo", "Ann"])

    def test_ties_go_to_the_shorter_weapon_then_move_then_per(self):
        crowd = [
            fighter("Long", weapon("w", "Spear", length=3)),
            fighter("Keen", per=1),
            fighter("Fleet", basic_move=1),
            bo(),
        ]
        assert Game(*crowd, rules=["rolled-initiative"]).start(4, 1, 1, 1).order == ["Fleet", "Keen", "Bo", "Long"]

    def test_of_two_weapons_the_worse_counts(self):
        game = Game(ann(KNIFE, GREATSWORD), bo(), rules=["rolled-initiative"]).do(
            turns.hold, "Ann", "knife", "greatsword"
        )
        assert game.start(4, 1).initiative("Ann") == 5.5 + 4 - 6

    def test_a_declaration_prefills_the_turn(self):
        game = Game(ann(), bo(), rules=["rolled-initiative"]).start(6, 1).next_turn().do(turns.next_turn)
        assert game.prompt.kind == "declarations"
        game.do(turns.predeclare, "Ann", game.card(maneuver="determined")).past_declarations()
        assert turns.proposal(game.campaign, "Ann").maneuver == "determined"

    @pytest.mark.parametrize(
        ("gear", "roll", "place"),
        [(SPEAR, 3, "Eye"), (SPEAR, 4, "Skull"), (SPEAR, 18, "Vitals"), (SWORD, 3, "Skull"), (SWORD, 18, "Neck")],
    )
    def test_piercing_locations(self, gear, roll, place):
        game = Game(ann(gear), bo(), rules=["piercing-locations"]).start().act(location="random").roll(10, 15, roll, 5)
        assert game.sheet().state.wounds[0].location == place

    @pytest.mark.parametrize(("gear", "place"), [(SPEAR, "Vitals"), (MACE, "Torso")])
    def test_a_critical_hit_at_the_torso(self, gear, place):
        game = Game(ann(gear), bo(), rules=["piercing-locations"]).start().act().roll(3, 10, 4)
        assert game.sheet().state.wounds[0].location == place

    @pytest.mark.parametrize(("gear", "target"), [(KNIFE, 13), (GREATSWORD, 8)])
    def test_weapon_bulk_applies_to_fast_draw(self, gear, target):
        drawer = bo(SPEAR, gear, skills={f"Fast-Draw ({gear.name})": 14})
        game = Game(drawer, rules=["weapon-bulk", "fast-draw-recovery"]).do(turns.hold, "Bo", "spear").start()
        assert target_of(game, "skill", f"Fast-Draw{gear.name}") == target
        assert game.act("Bo", maneuver="ready", weapon=gear.id).shrug_off() == [("Fast-Draw", target)]
        assert not turns.has_acted(game.campaign, "Bo")

    @pytest.mark.parametrize(("roll", "ready"), [(7, True), (8, False)])
    def test_fast_draw_recovers_an_unready_weapon(self, roll, ready):
        maul = weapon("maul", "Axe/Mace", length=6, strength="10‡")
        game = (
            Game(ann(maul, skills={"Fast-Draw (Maul)": 14}), bo(), rules=["fast-draw-recovery"]).start().act().roll(15)
        )
        assert game.target() == 7
        assert (not game.roll(roll).sheet("Ann").state.unready) == ready

    @pytest.mark.parametrize(("roll", "hit"), [("success", False), ("failure", True)])
    def test_fast_draw_lets_an_unbalanced_weapon_parry(self, roll, hit):
        game = Game(
            ann(MACE, skills={"Fast-Draw (Mace)": 14}), bo(SWORD, skills=DEFENDER), rules=["fast-draw-recovery"]
        )
        game.start().act().roll(15).next_turn().act("Bo").roll(10).roll(6, choice="parry:mace").roll(roll)
        assert (game.prompt is not None) == hit

    @pytest.mark.parametrize(
        ("yards", "sm", "option", "modifier"), [(30, -2, "ambush", -4), (30, -2, "practice", 1), (20, 2, "ambush", -1)]
    )
    def test_calm_shots(self, yards, sm, option, modifier):
        game = Game(ann(RIFLE), bo(sm=sm), rules=["calm-shots"]).start()
        assert game.act(distance=yards, options={option: 1}).target() == 14 + modifier

    @pytest.mark.parametrize(("roll", "target"), [(10, 11), (11, 7)])
    def test_calm_in_doubt(self, roll, target):
        game = Game(ann(RIFLE), bo(), rules=["calm-shots"]).start().act(distance=30, options={"steady": 1})
        assert game.roll(roll).target() == target

    def test_a_declared_parry_is_used_up_by_a_miss(self):
        game = Game(ann(), bo(SWORD, skills=DEFENDER), rules=["declare-defense-first"]).start().act(maneuver="double")
        assert game.choose("parry:sword").roll(15).target("parry:sword") == 9 - 4

    def test_declaring_no_defense_goes_straight_to_damage(self):
        assert (
            Game(ann(), bo(), rules=["declare-defense-first"]).start().act().choose("none").roll(10).prompt.kind
            == "dice"
        )

    def test_close_combat_reach(self):
        rifle = RIFLE.but(weapons=(RIFLE.weapons[0].but(strength="9†"),))
        game = Game(ann(KNIFE, GREATSWORD, rifle), bo(KNIFE, GREATSWORD, skills=DEFENDER), rules=["close-combat-reach"])
        assert not game.start().strike(weapon="greatsword").refusal()
        game.act(weapon="knife", distance=0).roll(10)
        assert (bool(game.refusal("parry:greatsword")), game.refusal("parry:knife")) == (True, "")
        game.roll("success")
        assert all(game.strike(who, weapon=w).refusal() for who, w in (("Ann", "rifle"), ("Bo", "greatsword")))

    def test_dodge_awareness(self):
        target = bo(trait("Acute Vision", vision=1), COMBAT_REFLEXES, SHIELD, skills=DEFENDER, per=2)
        game = Game(ann(BOW), target, rules=["dodge-awareness"]).start().act(distance=20)
        assert game.target() == 4
        game.roll(9, 7)
        assert (bool(game.refusal("dodge")), game.refusal("block:shield")) == (True, "")


class TestWhenRulesMeet:
    def test_a_round_is_three_seconds_and_training_counts_once(self):
        leader = ann(weapon("gladius", "Broadsword", length=2), COMBAT_REFLEXES, iq=2, dx=3)
        game = Game(leader, bo(), preset="all").do(fight.join, "Ann").do(fight.set_leader, "Ann", True).start(4, 1)
        assert game.initiative("Ann") == 11.25
        assert game.do(turns.use_option, "Bo", "hurry").initiative("Bo") == 5 + 1 + 2
        assert game.next_turn(2).campaign.clock == 3

    def test_an_arrow_is_noticed_then_declared_against_then_rolled(self):
        game = Game(ann(BOW), bo(), preset="all").start(6, 1).act(distance=20, options={"steady": 1})
        assert game.prompt.likely == "will_emotional"
        assert (game.roll(15).prompt.likely, game.target()) == ("notice_vision", 12 - 3 - 4)
        assert game.roll(5).prompt.kind == "choice"
        assert game.choose("dodge").target() == 14 - 3

    def test_margin_feint_and_deception_add_up(self):
        game = Game(ann(skill=18), bo(), preset="all").start(6, 1).act(maneuver="feint").roll(16, 10).next_turn(2)
        assert game.act(options={"deceptive": 1}).choose("dodge").roll(12).target() == 8 - 2 - 1 - 2

    def test_wounds_weigh_on_the_new_rolls_and_lost_stun_points_do_not(self):
        game = at(Game(bo(), preset="all"), stun_points=1)
        stats = ("notice_vision", "recognition_touch", "will_mental", "will_physical", "will_emotional")
        assert [target_of(game, "stat", stat) for stat in stats] == [12, 10, 10, 10, 10]
        assert [target_of(at(game, hp=5), "stat", stat) for stat in stats] == [11, 9, 9, 9, 9]

    def test_move_is_lost_after_halving_and_before_encumbrance(self):
        laden = bo(trait("High Pain Threshold"), Item(name="Pack", weight=30))
        assert at(Game(laden, preset="all"), hp=0).sheet().move().value == 3

    def test_on_the_third_edition_wounds_spare_dodge_order_and_pd(self):
        game = Game(ann(dx=4), bo(armor(0, pd=4)), rules=["wound-penalties", "effort-move"], edition="3e").start()
        at(game, hp=0).do(turns.use_option, "Bo", "sprint")
        assert (game.sheet().dodge().value, game.initiative("Bo")) == (5, 5)
        game.act().roll(10)
        assert (game.target("dodge"), game.target("passive")) == (5 + 4 - 2, 4)


def test_the_times_of_bleeding_are_settings():
    settings = {"serious_delay": 6, "serious_interval": 20, "each_roll": -2}
    game = Game(bo(), rules=["bleeding-wounds", "no-knockdown"], settings=settings).hurt(6).do(recovery.advance, 100)
    assert game.shrug_off() == [("Bleeding", 10), ("Bleeding", 8), ("Bleeding", 6)]
    assert [entry.at for entry in game.campaign.log if entry.kind == "success"] == [60, 80, 100]


def test_each_merger_of_maneuvers_can_be_switched_off():
    offered = Game(bo(), rules=["merged-maneuvers"], settings={"aim": False}).sheet().rules.maneuvers.keys()
    assert offered & {"aim", "aim_evaluate", "move", "move_may_attack"} == {"aim", "move_may_attack"}


def test_passive_defense_needs_no_declaring_when_the_location_is_rolled():
    game = Game(ann(), bo(armor(1, pd=3)), rules=["declare-defense-first"], edition="3e").start()
    assert game.act(facing="behind", location="random").roll(10, 10).shrug_off() == [("Passive Defense only", 3)]


def test_a_grapple_must_reach():
    game = Game(ann(), bo(), rules=["close-combat-reach"]).start()
    assert [game.strike(technique="grapple", distance=yards).refusal() for yards in (1, 5)] == [
        "",
        "Out of arm's reach",
    ]


def test_recognition_is_by_the_sense_that_noticed():
    game = Game(bo(hearing=2), rules=["notice-and-recognition"]).call_for("Bo", "sense", "vision")
    assert game.roll(10, choice="notice_hearing").shrug_off() == [("Hearing recognition", 12)]


def test_a_shove_in_the_face_is_no_head_blow():
    game = Game(ann(st=4), bo(st=4), rules=["head-blows"]).start().act(technique="shove", location="Face")
    assert game.roll(7).choose("none").roll(4).prompt is None
