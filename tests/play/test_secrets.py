"""Every secret thing carries a marker word, which must be in nothing that the players get."""

import random
import re
from contextlib import suppress
from datetime import UTC, datetime

import pytest

from gurps_desk.core.errors import DeskError
from gurps_desk.document.log_text import log_text, players_log_text
from gurps_desk.document.players.export import player_file_for
from gurps_desk.document.sheet_edits import row_edits
from gurps_desk.document.sheet_edits.gear_edits import hand_over_gear
from gurps_desk.model.bonus import StatBonus
from gurps_desk.model.character import Award
from gurps_desk.model.gm_only import gm_only_ids
from gurps_desk.model.magic import MagicEffect
from gurps_desk.model.rows import Item, ItemModifier, Note, Skill, Trait, TraitModifier
from gurps_desk.model.rule import Rule
from gurps_desk.model.task import Answer, Attempt, MakeRolls, PassTime, RollDice, UseItem
from gurps_desk.play import engine
from gurps_desk.play.advancement import calendar, game_sessions, point_ledger, skill_maintenance
from gurps_desk.play.base.lookups import sheet_in
from gurps_desk.play.commands import cast_spell, combatants, fight, group_rolls, rulings
from gurps_desk.play.views.for_players import character_for_players
from gurps_desk.play.views.player_display import display_state
from gurps_desk.rules.packs import house_rules
from gurps_desk.rules.secret_names import is_from_a_trait
from tests.support.battle import Battle, S
from tests.support.game import COMBAT_REFLEXES, FISTS, SPEAR, SWORD, Game, ann, armor, bo, fighter, power, trait, weapon
from tests.support.random_play import SPELL, any_step, with_fight_ended

NOW = datetime(2026, 1, 1, tzinfo=UTC)
MARKER = re.compile(
    "xyzzy|pain threshold|unfazeable|vulnerab|regenerat|unkillable|dormant|weakness|exposed|dread|unhealing"
    "|able.to.heal|berserk|hard to kill|seeming|resistance|immune|fitness|spent.on.spells|part.of.an|luck"
    "|cycles left",
    re.IGNORECASE,
)
NPC_FIGURES = re.compile(r"(of|/) 97\b|against [4-6]\d")
"""Cy has 97 HP and a skill of 55."""

NIMBLE = (StatBonus(to="stat", stat="dodge", amount=1), StatBonus(to="stat", stat="parry", amount=1))
BLADE = weapon("blade", "Broadsword").but(name="Xyzzy blade", gm_only=True)
DART = weapon("dart", "Spear", ranged=True, range="10/20", shots="1(3)").but(name="Xyzzy dart")
CACHE = Item(id="cache", name="Xyzzy cache", gm_only=True, container=True, children=(DART,))
RUNES = ItemModifier(
    name="Runes", gm_only=True, container=True, children=(ItemModifier(name="Xyzzy rune", bonuses=NIMBLE),)
)
CHARM = SPELL.but(id="charm", name="Xyzzy charm", gm_only=True)
HEX = SPELL.but(id="hex", name="Xyzzy hex")
LORE = Skill(id="lore", name="Xyzzy lore", points=12, gm_only=True)
STOIC = trait("High Pain Threshold").but(gm_only=True)
STOIC_RULE = Rule(
    id="stoic",
    name="Stoicism",
    effects=[
        {
            "do": "add",
            "slot": "roll.target",
            "formula": "1",
            "when": "has('High Pain Threshold')",
            "label": "xyzzy grit",
        },
        {
            "do": "add",
            "slot": "attack.skill",
            "formula": "-1",
            "when": "foe.has('High Pain Threshold')",
            "label": "xyzzy glare",
        },
        {"do": "badge", "id": "calm", "label": "Xyzzy calm", "when": "has('High Pain Threshold')"},
        {
            "do": "check",
            "id": "shrug",
            "name": "Xyzzy shrug",
            "moment": "injured",
            "when": "has('High Pain Threshold') and hit.injury",
            "roll": "'ht'",
        },
    ],
)


def secretly(name, *modifiers, **more):
    return Trait(name=name, gm_only=True, modifiers=tuple(TraitModifier(name=each) for each in modifiers), **more)


CURSES = (
    secretly("Vulnerability (Xyzzy, Cutting x2)"),
    secretly("Regeneration (Very Fast)"),
    secretly("Unkillable 2", "Achilles' Heel (Xyzzy)"),
    secretly("Weakness (Xyzzy; 1d per minute)"),
    secretly("Dread (Xyzzy)"),
    secretly("Unhealing (Partial)"),
    secretly("Berserk", self_control=12),
    secretly("Hard to Kill 4"),
    secretly("Magic Resistance 3"),
    secretly("Immunity to Poison"),
    secretly("Very Fit"),
    secretly("Luck"),
)
ROT = TraitModifier(name="Side Effect", notes="xyzzy rot", gm_only=True)
STING = power("Sting", dice="2d", type="imp").but(modifiers=(ROT,))
FANG = weapon("fang", "Spear", notes="Follow-Up: 1d tox (HT-4 to resist), 3 cycles, every 2 seconds")


def cast(curses=()):
    hero = ann(
        BLADE,
        CACHE,
        SPEAR.but(modifiers=(RUNES,)),
        FISTS,
        STOIC,
        STING,
        *curses,
        trait("Unfazeable").but(gm_only=True),
        Trait(name="Xyzzy temper", self_control=12, gm_only=True, bonuses=NIMBLE),
        skills={"First Aid": 12},
        ht=4,
        hp=20,
    )
    secret_note = Note(name="Xyzzy", notes="Xyzzy is her father", gm_only=True)
    return (
        hero.with_build(skills=(*hero.build.skills, LORE), spells=(SPELL, CHARM), notes=(secret_note,)),
        bo(SWORD, FANG, FISTS, armor(2).but(name="Xyzzy mail", gm_only=True), skills={"Broadsword": 13}, hp=20),
        fighter("Cy", weapon("club", "Clubs", "1d", "cr"), skills={"Clubs": 55}, role="npc", hp=87),
        fighter("Xyzzy Lurker", FANG.but(name="Xyzzy fang"), FISTS, role="npc").but(id="lurker"),
        fighter("Witch", FISTS, role="npc").with_build(spells=(HEX,)),
    )


def given_to_players(campaign, foe_health="words"):
    """The rules themselves are no secret."""
    party = [each.id for each in campaign.characters if each.role == "player"]
    files = [player_file_for(campaign, who, NOW).model_dump_json(exclude={"rulebook"}) for who in party]
    return "\n".join([str(display_state(campaign, foe_health)), players_log_text(campaign), *files])


def any_secret_step(campaign, rng):
    build = campaign.character("Ann").build
    row = rng.choice(
        [each for each in build.all_rows() if each.id in gm_only_ids(build) and not isinstance(each, Note)]
    )

    kinds = sheet_in(campaign, "Ann").rules.conditions
    of_traits = [each for each in kinds if is_from_a_trait(each, campaign.rulebook)]

    def casting(who, spell):
        return cast_spell.begin_casting(campaign, who, cast_spell.usual_casting(campaign, who, spell).but(subject="Bo"))

    return rng.choice(
        [
            lambda: casting("Ann", CHARM),
            lambda: casting("Witch", HEX),
            lambda: group_rolls.start(campaign, RollDice(task="dice", dice="1d", label="Xyzzy patrol"), rng),
            lambda: group_rolls.ask(campaign, group_rolls.roll_request(campaign, ["Ann", "Bo"], "Fright")),
            lambda: rulings.add_countdown(campaign, f"{row.name} wakes", "Ann", seconds=2),
            lambda: rulings.add_countdown(campaign, "Xyzzy tide", seconds=2),
            lambda: rulings.add_condition(campaign, "Ann", f"Under {row.name}", seconds=3, modifier=-1),
            lambda: rulings.add_condition(campaign, "Ann", rng.choice(["Blessed", *of_traits]), seconds=3),
            lambda: engine.queue(campaign, calendar.pass_time_task(campaign, 61)),
            lambda: point_ledger.award(campaign, "Ann", 1, f"Playing {row.name}"),
            lambda: hand_over_gear(campaign, "Ann", "Bo", {rng.choice(["blade", "dart"])}),
            lambda: row_edits.delete_rows(campaign, "Ann", {row.id} - {STOIC.id}),
        ]
    )()


@pytest.mark.parametrize("seed", range(8))
def test_no_secret_reaches_the_players_in_random_play(seed):
    rng = random.Random(seed)
    rules = rng.sample(sorted(house_rules()), rng.choice([0, 5, 15]))
    campaign = Game(*cast(rng.sample(CURSES, 6)), rules=rules, edition=("4e", "3e")[seed % 2]).campaign
    rulebook = campaign.rulebook.but(rules=(*campaign.rulebook.rules, STOIC_RULE))
    campaign = game_sessions.start_session(campaign.but(notes="Xyzzy plot", rulebook=rulebook), NOW)
    for who in ("Ann", "Bo", "Cy", "lurker"):
        campaign = fight.join(campaign, who, hidden=who == "lurker")
    campaign = rulings.add_countdown(fight.start(campaign), "Xyzzy fuse", "lurker", seconds=3)
    for step in range(150):
        with suppress(DeskError):
            campaign = (any_secret_step if rng.random() < 0.15 else any_step)(campaign, rng)
        if step % 10 == 0:
            assert not MARKER.findall(given_to_players(campaign, "numbers"))
            assert not NPC_FIGURES.findall(given_to_players(campaign))
    campaign = game_sessions.end_session(with_fight_ended(campaign), NOW, notes="Xyzzy did it")
    for who in ("Ann", "Bo"):
        campaign = row_edits.delete_rows(campaign, who, gm_only_ids(campaign.character(who).build))
    given = given_to_players(campaign)
    assert not [line for line in given.splitlines() if MARKER.search(line) or NPC_FIGURES.search(line)]
    assert MARKER.search(log_text(campaign.log))
    assert "rolled" in players_log_text(campaign)


def test_the_players_log_keeps_their_own_rolls_and_tells_an_npcs_without_figures():
    game = Game(ann(), bo(role="npc")).start().act().roll(9).roll(12).roll(2)
    lines = [line.strip() for line in players_log_text(game.do(fight.end).campaign).splitlines()]
    assert "14 Broadsword" in lines
    assert [line.removeprefix("0:00").strip() for line in lines if "Bo" in line][:3] == [
        "Ann: sword at Bo, rolled 9 against 14: success by 5",
        "Bo: Dodge, rolled 12: failure",
        "Bo loses HP",
    ]


@pytest.mark.parametrize("gm_only", [False, True])
def test_a_term_that_a_rule_adds_for_a_trait_is_as_secret_as_the_trait(gm_only):
    game = Game(ann(), bo(STOIC.but(gm_only=gm_only))).hurt(6).roll(10)
    told = players_log_text(game.campaign)
    assert "Knockdown, rolled 10 against 13" in told
    assert ("+3 High Pain Threshold" in told) is not gm_only


def test_a_secret_of_one_character_does_not_silence_anothers_open_row():
    game = Game(ann(), bo(SWORD.but(gm_only=True), COMBAT_REFLEXES)).start().act().roll(16)
    assert "Ann: sword at Bo" in players_log_text(game.campaign)


def test_what_is_revealed_is_told_from_then_on():
    game = Game(ann(), bo(role="npc"))
    game.do(fight.join, "Ann").do(fight.join, "Bo", hidden=True).do(fight.start).call_for("Bo", "stat", "iq").roll(8)
    game.do(combatants.set_hidden, "Bo", False).call_for("Bo", "stat", "ht").roll(9).do(fight.end)
    assert re.findall("Bo.*", players_log_text(game.campaign)) == ["Bo: HT, rolled 9: success"]


def test_an_npcs_spell_outside_a_fight_is_withheld_even_from_one_who_knows_it():
    witch = fighter("Witch", role="npc", iq=5).with_build(spells=(SPELL,))
    game = Game(ann().with_build(spells=(SPELL,)), witch)
    game.do(
        cast_spell.begin_casting, "Witch", cast_spell.usual_casting(game.campaign, "Witch", SPELL).but(subject="Ann")
    )
    game.roll(8).roll(15)
    assert "Ann succumbs to Daze" in game.log
    assert not re.findall(r"Witch|Daze\b", players_log_text(game.campaign))


def test_a_secret_skill_that_lies_idle_is_not_named_in_the_ledger():
    skills = (LORE, Skill(id="riding", name="Riding", points=12))
    game = Game(ann().with_build(skills=skills), preset="all")
    game.do(engine.queue, calendar.pass_time_task(game.campaign, 6 * calendar.MONTH))
    due = skill_maintenance.due_checks(game.campaign, game.campaign.character("Ann"))
    game.do(skill_maintenance.settle, "Ann", dict.fromkeys(due, Answer(total=16)))
    sent, kept = (each.character("Ann") for each in (player_file_for(game.campaign, "Ann", NOW), game.campaign))
    assert {each.reason for each in kept.ledger} == {"Xyzzy lore lay idle", "Riding lay idle"}
    assert {each.reason for each in sent.ledger} == {"From the GM", "Riding lay idle"}
    assert sent.total_points == kept.total_points
    assert not MARKER.findall(given_to_players(game.campaign))


def test_an_idle_skill_that_is_on_the_sheet_no_more_is_not_known_to_be_safe():
    campaign = Game(ann().but(ledger=(Award(points=-4, reason="Xyzzy lore lay idle"),))).campaign
    assert not MARKER.findall(given_to_players(campaign))


def test_an_entry_that_does_not_say_what_players_see_is_for_the_gm_alone():
    saved = {"at": 0, "text": "Ann: Xyzzy blade at Bo", "working": "+1 Xyzzy rune", "kind": "success", "about": "Ann"}
    game = Game(ann(), bo()).start()
    campaign = game.campaign.but(log=(*game.campaign.log, saved))
    assert len(MARKER.findall(log_text(campaign.log))) == 2
    assert not MARKER.findall(given_to_players(campaign, "numbers"))


def told(game):
    return given_to_players(game.campaign)


def wait(game, seconds):
    return game.do(engine.queue, PassTime(task="time", until=game.campaign.clock + seconds))


def test_a_poisons_countdown_is_the_gms_but_its_harm_is_told():
    game = Game(ann(FANG), bo(hp=20)).start().act().roll(10, 16, 2, 12, 1)
    assert "2 cycles left" in game.log
    assert "Resisting fang" in told(game)
    assert "cycles left" not in told(game)


@pytest.mark.parametrize("hidden", [False, True])
def test_no_cycle_of_a_poison_is_told_if_its_blade_or_its_wielder_is_secret(hidden):
    game = Game(ann(FANG.but(gm_only=not hidden), role="npc"), bo(hp=20)).start()
    game.do(combatants.set_hidden, "Ann", hidden).act().roll(10, 16, 2, 12, 1)
    wait(game.do(fight.end), 2).roll(12, 3)
    assert game.left() == 30 - 3 - 1 - 3
    assert not re.findall("fang|toxic|poison|Resisting", players_log_text(game.campaign))


def test_what_a_secret_modifier_adds_to_an_open_attack_is_not_told():
    game = Game(ann(STING), bo(hp=20)).start().act().roll(10, 16, 2, 15)
    assert "xyzzy rot" in game.conditions()
    assert "Sting at Bo" in told(game)
    assert not re.findall("xyzzy|Resisting", told(game))


@pytest.mark.parametrize("gm_only", [False, True])
def test_regeneration_immunity_and_magic_resistance_are_as_secret_as_their_traits(gm_only):
    names = ("Regeneration (Fast)", "Immunity to Poison", "Magic Resistance 3")
    caster = ann(FANG).with_build(spells=(SPELL,))
    game = Game(caster, bo(*(Trait(name=each, gm_only=gm_only) for each in names), hp=20))
    wait(game.start().act().roll(10, 16, 2).do(fight.end), 60)
    game.do(cast_spell.begin_casting, "Ann", cast_spell.usual_casting(game.campaign, "Ann", SPELL).but(subject="Bo"))
    log = players_log_text(game.roll(14).campaign)
    assert [each in log for each in ("regeneration", "immune", "resistance")] == [not gm_only] * 3


def test_a_correction_does_not_give_away_a_secret_modifier():
    heel = TraitModifier(name="Achilles' Heel", gm_only=True)
    row = Trait(name="Unkillable 1", modifiers=(heel,), parameters={"unkillable.heel": "xyzzy"})
    assert "xyzzy" not in told(Game(ann(row)))


def test_the_conditions_of_an_npcs_traits_are_not_shown():
    game = Game(ann(), bo(trait("Hard to Kill", 2), trait("Weakness (Xyzzy; 1d per minute)"), role="npc")).start()
    for kind in ("stunned", next(each for each in game.sheet().rules.conditions if "xyzzy" in each), "seeming_dead"):
        game.do(rulings.add_condition, "Bo", kind)
    assert "Stunned" in told(game)
    assert not MARKER.findall(given_to_players(game.campaign, "numbers"))


def test_a_token_does_not_tell_the_seemingly_dead_from_the_dead():
    def token(kind):
        game = Battle(ann(), bo(trait("Hard to Kill", 2), role="npc")).on_map(Bo=(0, -1, S)).pose("Bo", "prone")
        game.do(rulings.add_condition, "Bo", "unconscious").do(rulings.add_condition, "Bo", kind)
        shown = display_state(game.campaign, "words").map.tokens
        return next(each for each in shown if each.name == "Bo")

    assert token("seeming_dead") == token("dead")


@pytest.mark.parametrize(("role", "margin"), [("npc", ""), ("player", " by 4")])
def test_a_contest_that_is_won_does_not_tell_a_foes_margin(role, margin):
    attempts = tuple(Attempt(character=who, kind="stat", name="st") for who in ("Ann", "Bo"))
    game = Game(ann(), bo(role=role)).start().do(engine.queue, MakeRolls(task="contest", attempts=attempts)).grid(8, 12)
    assert game.log.endswith("Ann wins the Quick Contest by 4")
    assert players_log_text(game.campaign).strip().endswith(f"Ann wins the Quick Contest{margin}")


@pytest.mark.parametrize("gm_only", [False, True])
def test_the_contest_of_a_secret_trait_is_not_told(gm_only):
    check = {"do": "check", "id": "stare", "name": "Stare", "moment": "follow_up", "roll": "'iq'", "opposed_by": "'iq'"}
    rule = {"id": "gaze", "name": "Gaze", "audience": {"kind": "trait", "name": "Gaze"}, "effects": [check]}
    game = Game(ann(Trait(name="Gaze", gm_only=gm_only)), bo(role="npc"))
    game.campaign = game.campaign.but(rulebook=game.campaign.rulebook.but(rules=(Rule.model_validate(rule),)))
    game.start().call_for("Ann", "check", "stare").roll(8, 12)
    assert "Ann wins the Quick Contest by 4" in game.log
    assert ("Contest" in told(game), "by 4" in told(game)) == (not gm_only, False)


def test_a_hidden_foes_potion_is_not_named():
    draught = Item(id="draught", name="Xyzzy draught", effects=(MagicEffect(do="modifier", amount="-2"),))
    game = Game(ann(), bo(draught, role="npc")).start().do(combatants.set_hidden, "Bo", True)
    game.do(engine.queue, UseItem(task="use_item", character="Bo", item="draught", subject="Ann"))
    assert "Xyzzy draught" in game.conditions("Ann")
    assert not MARKER.findall(told(game))


def test_a_rules_damage_to_an_npc_outside_a_fight_is_secret():
    game = Game(ann(), bo(role="npc")).hurt(6, "burn", cause="On fire").roll(8)
    assert "Knockdown" in game.log
    assert "Bo" not in players_log_text(game.campaign)


def test_a_condition_that_outlasts_its_secret_trait_stays_secret():
    curse = secretly("Dread (Xyzzy)")
    game = Game(ann(curse))
    game.do(
        rulings.add_condition,
        "Ann",
        next(each for each in game.sheet("Ann").rules.conditions if "xyzzy" in each),
        seconds=5,
    )
    assert not MARKER.findall(told(game.do(row_edits.delete_rows, "Ann", {curse.id})))
    assert not MARKER.findall(told(wait(game, 6)))
    assert "xyzzy ends" in game.log


def test_a_counter_does_not_tell_of_a_trait_that_is_gone():
    tired = ann().with_state(spent={"fp": 3}, counters={"fp_spent_on_spells": 3})
    fit = tired.with_build(traits=(trait("Fit"),))
    told = [character_for_players(Game(each).campaign, each).state.counters for each in (tired, fit)]
    assert told == [{}, {"fp_spent_on_spells": 3}]
