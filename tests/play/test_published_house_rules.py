"""Kinds of rule that groups have published, and what keeps such rules honest. The editor would accept each."""

import pytest

from gurps_desk.document.authoring.rule_draft import RuleDraft
from gurps_desk.document.document import Document
from gurps_desk.model.character import Award
from gurps_desk.model.rows import Skill, Spell, Trait
from gurps_desk.model.rule import Rule, Rulebook
from gurps_desk.model.task import Answer
from gurps_desk.model.weapon import Default
from gurps_desk.play import engine
from gurps_desk.play.commands import cast_spell, turns
from gurps_desk.play.state.hit_location import find_location, location_hit
from gurps_desk.rules.derived.build_limits import broken_limits
from gurps_desk.rules.derived.points import points_of
from gurps_desk.rules.evaluation.scope import NO_SITUATION
from tests.support.game import RIFLE, SWORD, Game, ann, armor, bo, fighter, trait, weapon


def drafted(*effects, cast=()):
    return RuleDraft(Rulebook(), Rule.model_validate({"id": "ours", "name": "Ours", "effects": effects}), cast)


def playing(cast, *effects):
    game, draft = Game(*cast), drafted(*effects, cast=cast)
    assert draft.mistakes == []
    game.campaign = game.campaign.but(rulebook=draft.in_force)
    return game


def change(slot, formula, when="True", do="define"):
    return {"do": do, "slot": slot, "formula": formula, "when": when}


def event(moment, when, *actions):
    return {
        "do": "check",
        "id": "ours",
        "name": "Ours",
        "moment": moment,
        "when": when,
        "outcomes": [{"then": actions}],
    }


def stat(name, base, kind="whole"):
    return {"do": "stat", "id": name.lower(), "name": name, "base": base, "kind": kind}


def option(name, moment, *actions, **more):
    return {"do": "option", "id": name, "name": name, "moment": moment, "then": actions, **more}


def test_a_bare_critical_hit_gets_no_table_and_a_better_one_no_dull_result():
    bare = change("attack.critical_table", "''", "attack.rolled = max(4, min(6, attack.skill - 10))")
    dull = "attack.critical and 9 <= table.result <= 11"
    again = event("table_rolled", dull, {"do": "consult", "name": "critical_hit", "amount": "0"})
    game = playing((ann(skill=16), bo(hp=30)), bare, again).start()
    assert game.act().roll(6, 4).left() == 40 - 6
    assert game.next_turn(2).act().roll(5, 10, 9, 5, 4).left() == 34 - 2 * 6


def test_a_critical_miss_that_is_rolled_again_has_only_its_second_result():
    consult = {"do": "consult", "name": "critical_miss", "amount": "0"}
    game = playing((ann(), bo()), event("table_rolled", "attack.fumble and not table.rerolled", consult))
    game.start().act().roll(18, 9, 7)
    assert (game.sheet("Ann").state.dropped, game.conditions("Ann")) == ((), {"lost_balance": 1})


def test_criticals_are_played_with_the_books_tables_set_aside():
    game = Game(ann(), bo(hp=30))
    book = game.sheet().rules.rule_of(game.sheet().rules.tables["book_tables"]).id
    game.campaign = game.campaign.but(rulebook=Rulebook(rules=(Rule(id="ours", name="Ours", replaces=(book,)),)))
    assert game.start().act().roll(18).prompt is None
    assert game.next_turn(2).act().roll(3, 4).left() == 40 - 6


def test_a_miss_at_a_hand_may_hit_its_arm():
    game = playing(
        (ann(), bo(hp=30)),
        change("attack.near_miss", "yes", "location = 'hand' and attack.margin >= -2"),
        change("attack.location", "'arm'", "attack.missed and location = 'hand'"),
        change("attack.location", "'eye'", "location = 'face'"),
    ).start()
    assert game.act(location="Hand").roll(13).prompt is None
    assert "misses by 2, and hits the right arm" in game.next_turn(2).act(location="Hand").roll(12, 15, 2).log
    assert game.next_turn(2).act(location="Face").roll(10, 15).prompt.title.endswith("to the torso")


def test_a_blow_that_is_moved_stays_on_its_side():
    sheet = playing((bo(),), change("attack.location", "'arm'", "location = 'leg'")).sheet()
    assert location_hit(sheet, NO_SITUATION, find_location(sheet, "Left Leg")).name == "Left Arm"


def test_every_gun_malfunctions_on_14():
    when = "roll.purpose = 'attack' and weapon.firearm and rolled >= 14 and success"
    jam = event("after_roll", when, {"do": "set_result", "name": "failure"}, {"do": "break_weapon"})
    game = playing((ann(RIFLE, SWORD, skill=16), bo()), jam).start()
    assert game.act(distance=2, shots=1).roll(14).prompt is None
    assert "rifle breaks" in game.log
    assert game.next_turn(2).act(weapon="sword", distance=1).roll(14).prompt.character == "Bo"


def test_a_thrown_weapon_is_still_known_after_the_defense_roll():
    knife = weapon("knife", "Spear", type="imp", ranged=True, range="10/20", shots="T(1)")
    saved = event("after_roll", "roll.purpose = 'defend' and attack.thrown", {"do": "set_result", "name": "success"})
    assert playing((ann(knife), bo()), saved).start().act(distance=2).roll(8, 12).prompt is None


def test_disadvantages_give_no_points():
    hero = fighter("Ann", Trait(id="temper", name="Bad Temper", points=-10), Trait(name="Fit", points=5))
    sheet = playing((hero,), change("trait.cost", "0", do="at_least")).sheet("Ann")
    assert (sheet.trait_costs["temper"].value, points_of(sheet).spent.value) == (0, 5)


def test_a_cost_that_reads_the_total_of_costs_is_reported():
    game = Game(fighter("Ann", Trait(name="Fit", points=5)))
    game.campaign = game.campaign.but(rulebook=drafted(change("trait.cost", "points_in('traits')", do="add")).in_force)
    points_of(game.sheet("Ann"))
    assert [each.partition(":")[0] for each in game.sheet("Ann").problems] == ["Ours"]


def test_skills_take_a_year_for_each_two_points():
    def aged(years):
        sage = fighter(years).with_build(skills=(Skill(name="Law", points=60), Skill(name="Poetry", points=30)))
        return sage.with_build(profile=sage.build.profile.but(age=f"{years} years"))

    limit = {"do": "limit", "id": "young", "label": "Too young", "excess": "points_in('skills') > 2 * age_in_years"}
    game = playing((aged("44"), aged("45")), limit)
    assert [broken_limits(game.sheet(each)) for each in ("44", "45")] == [["Too young"], []]


def test_wildcard_skills_give_a_pool():
    wild = (Skill(name=name, difficulty="wildcard", points=points) for name, points in (("Gun!", 36), ("Spy!", 60)))
    hero = fighter("Ann").with_build(skills=(*wild, Skill(name="Law", points=8)))
    pool = stat("Wild", "floor(2 * number_of('wildcard') + levels_in('wildcard') / 2)", "pool")
    assert playing((hero,), pool).left("wild", "Ann") == 2 * 2 + (1 + 3) // 2


def test_a_new_attribute_carries_the_social_skills():
    diplomacy = Skill(name="Diplomacy", stat="iq", difficulty="hard", points=4, tags=("Social",))
    acting = Skill(name="Acting", stat="iq", points=0, tags=("Social",), defaults=(Default(base="iq", modifier=-5),))
    rows = (diplomacy, acting, diplomacy.but(id="law", name="Law", tags=()))
    rebased = change("skill.based_on", "'intuition'", "'social' in skill.tags")
    skills = playing((bo().with_build(skills=rows),), stat("Intuition", "13"), rebased).sheet().skills
    assert [skills.level(each).value for each in rows] == [13, 8, 10]
    assert skills.relative_text(diplomacy) == "Intuition+0"


def test_spirit_pays_for_spells_and_is_halved_when_low():
    spell = Spell(name="Light", fixed_level=12, casting_cost="9", casting_time="1 sec")
    stats = stat("SP", "12", "pool"), stat("Spirit", "sp / 2 if current.sp < sp / 3 else sp")
    game = playing((bo(trait("Magery", 1)).with_build(spells=(spell,)),), *stats, change("spell.paid_from", "'sp'"))
    game.do(cast_spell.begin_casting, "Bo", cast_spell.usual_casting(game.campaign, "Bo", spell)).roll(10)
    assert (game.left("sp"), game.left("fp"), game.sheet().score("spirit")) == (3, 10, 6)


def test_only_the_best_piece_of_armor_counts():
    game = playing((bo(armor(4), armor(2), hp=30),), change("damage.dr", "hit.unlayered_dr"))
    assert game.hurt(7).left() == 40 - 3
    assert game.hurt(7, armor_divisor=2).left() == 37 - 5
    assert game.hurt(7, location="Skull").left() == 32 - 4 * (7 - 4 - 2)


def test_sealed_armor_has_its_weakest_dr_squared_against_a_blast():
    sealed = change("damage.dr", "least_dr(damage.type) ^ 2 if has('Sealed') else 0", "'explosion' in attack.tags")
    game = playing((bo(armor(10), armor(30, "torso"), trait("Sealed")),), sealed)
    assert game.hurt(103, tags=("explosion",)).left() == 10 - 3


def test_training_in_plate_offsets_its_weight():
    knight = fighter("Ann", armor(6).but(name="Heavy Plate Corselet", weight=50), skills={"Armor": 16})
    bonus = "min(encumbrance, skill('Armor') >= 14) + (skill('Armor') >= 16)"
    cast = knight, bo(armor(1).but(name="Template"), skills={"Armor": 16})
    game = playing(cast, change("dodge", bonus, "carried('plate')", "add"))
    assert [game.sheet(each).dodge().value for each in ("Ann", "Bo")] == [8 - 2 + 2, 8]


@pytest.mark.parametrize(
    ("effect", "is_wrong"),
    [
        (change("damage.dr", "0", "location.name = 'left arm'"), False),
        (change("damage.dr", "0", "'left' in location.name"), False),
        (change("damage.dr", "0", "location.name = 'arm'"), True),
        (change("damage.dr", "least_dr('concussion')"), True),
        (event("after_roll", "roll.purpose in ('defend', 'knockdown')"), False),
        (event("after_roll", "roll.purpose = 'defense'"), True),
        (event("after_roll", "attack.margin > 2"), True),
    ],
)
def test_a_word_or_figure_that_would_never_be_there_is_a_mistake(effect, is_wrong):
    assert bool(drafted(effect).mistakes) == is_wrong


def test_no_option_is_offered_beyond_what_its_pool_can_pay():
    spend = {"do": "spend", "name": "chi"}
    surge = option("surge", "attack", spend | {"amount": "2 * option.surge"}, most="9")
    options = surge, option("slip", "defense", spend), option("focus", "any_time", spend)
    game = playing((ann(), bo()), stat("Chi", "4 if dx > 10 else 0", "pool"), *options).start()
    assert (game.strike().options["surge"][1], "surge" in game.strike("Bo").options) == (2, False)
    assert [[each.id for each in turns.free_options(game.sheet(who))] for who in ("Ann", "Bo")] == [["focus"], []]
    game.act(options={"surge": 5}).roll(10)
    assert (game.left("chi", "Ann"), "slip" in (each.key for each in game.prompt.options)) == (0, False)


def test_a_modifier_typed_with_a_reroll_counts():
    game = playing((bo(),), option("again", "after_roll", {"do": "reroll", "name": "last"}))
    game.call_for("Bo", "stat", "dx").roll(15).choose("again").do(engine.answer, Answer(total=12, modifier=2))
    assert "rolled 12 against 12: success" in game.log


def test_sides_with_tied_dice_go_side_by_side():
    party = (fighter(name, dx=dx).but(group="Party") for name, dx in (("Ann", 4), ("Cy", 0)))
    foes = (fighter(name, role="npc", dx=dx).but(group="Foes") for name, dx in (("Bo", 6), ("Di", 2)))
    roll = event("side_round", "True", {"do": "set", "name": "roll", "amount": "1d", "whom": "side"})
    game = playing((*party, *foes), roll, change("initiative.score", "counter.roll")).start().roll(3, 3)
    assert game.order == ["Bo", "Di", "Ann", "Cy"]


def test_undo_gives_back_a_character_point_spent_on_a_roll():
    grit = option(
        "grit", "after_roll", {"do": "spend", "name": "character_points"}, {"do": "set_result", "name": "success"}
    )
    game = playing((bo().but(ledger=(Award(points=1, reason="Start"),)),), grit).call_for("Bo", "stat", "dx").roll(15)
    document = Document(game.campaign)
    document.apply("Grit", lambda campaign: engine.answer(campaign, Answer(choice="grit")))

    def seen():
        game.campaign = document.campaign
        return points_of(game.sheet()).unspent.value, game.prompt and game.prompt.title

    assert seen() == (0, None)
    document.undo()
    assert seen() == (1, "Use grit?")
    document.redo()
    assert (seen(), len(game.sheet().character.ledger)) == ((0, None), 2)
