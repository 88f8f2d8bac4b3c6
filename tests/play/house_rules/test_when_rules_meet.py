"""Rules from different sets together: the examples, played through the real procedures."""

from gurps_desk.model.rows import Item
from gurps_desk.play.commands import combatants, fight, game_clock, turns
from tests.support.game import BOW, COMBAT_REFLEXES, Game, ann, armor, bo, trait, weapon
from tests.support.house_rule_fights import at, target_of


class TestWhenRulesMeet:
    def test_a_round_is_three_seconds_and_training_counts_once(self):
        leader = ann(weapon("gladius", "Broadsword", length=2), COMBAT_REFLEXES, iq=2, dx=3)
        game = Game(leader, bo(), preset="all").do(fight.join, "Ann").do(combatants.set_leader, "Ann", True).start(4, 1)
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
    game = Game(bo(), rules=["bleeding-wounds", "no-knockdown"], settings=settings).hurt(6).do(game_clock.advance, 100)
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
