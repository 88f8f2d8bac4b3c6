"""Universal Turn: the examples, played through the real procedures."""

from fractions import Fraction

import pytest

from gurps_desk.core.errors import DeskError
from gurps_desk.model.build import Profile
from gurps_desk.model.task import Attempt, MakeRolls
from gurps_desk.play import engine
from gurps_desk.play.commands import fight, game_clock, healing, rulings
from tests.support.game import COMBAT_REFLEXES, FISTS, RIFLE, SHIELD, Game, ann, armor, bo, fighter, trait, weapon
from tests.support.house_rule_fights import at, target_of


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
        assert [hp for hp in range(0, -29, -1) if game.do(healing.set_pool, "Bo", "hp", hp).shrug_off()] == lines

    def test_one_blow_may_cross_three_lines_and_healing_arms_them_again(self):
        game = at(self.game(bo(ht=2), rules="death-checks-by-ht"), hp=-5)
        assert [title for title, _ in game.hurt(20, "burn").shrug_off()].count("Staying alive") == 3
        assert len(at(game, hp=-23).do(healing.set_pool, "Bo", "hp", -24).shrug_off()) == 1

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
        game.do(game_clock.advance, 60)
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
        game, seen = self.bleeding(6).do(game_clock.advance, 720), []
        for roll in (9, 12, 8):
            seen.append((game.campaign.clock, game.target(), game.roll(roll).left()))
        assert seen == [(600, 10, 4), (660, 9, 1), (720, 8, 1)]
        assert len(game.sheet().state.wounds) == 1

    def test_a_critical_wound_asks_for_each_roll_skipped_over(self):
        game, seen = self.bleeding(12, ht=1).do(game_clock.advance, 420), []
        while game.prompt:
            seen.append((game.campaign.clock, game.target()))
            game.roll("success")
        assert seen == [(330, 11), (360, 10), (390, 9), (420, 8)]

    def test_a_seventeen_costs_at_least_one(self):
        game = self.bleeding(11, ht=8).do(game_clock.advance_to_next_event)
        assert game.roll(17).left() == 18 - 11 - 1

    def test_minor_and_bloodless_wounds_do_no_more_harm(self):
        light = self.bleeding(3).do(game_clock.advance_to_next_event)
        assert (light.campaign.clock, light.prompt, light.sheet().state.wounds[0].bleeding) == (180, None, None)
        assert self.bleeding(9, trait("No Blood")).sheet().state.wounds[0].bleeding is None

    def test_bandaging_takes_a_minute_and_a_roll(self):
        game = self.bleeding(6)
        wound = game.sheet().state.wounds[0].id
        assert game.do(healing.treat, "Ann", "Bo", wound).roll(13).sheet().state.wounds[0].bleeding
        assert not game.do(healing.treat, "Ann", "Bo", wound).roll(12).sheet().state.wounds[0].bleeding
        assert game.campaign.clock == 120

    def test_reclassing(self):
        game = self.bleeding(3)
        game.do(rulings.reclass_wound, "Bo", game.sheet().state.wounds[0].id, "Critical")
        assert game.do(game_clock.advance_to_next_event).campaign.clock == 300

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
