import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from gurps_desk.model.campaign import Campaign
from gurps_desk.model.rows import Spell
from gurps_desk.play.commands import direct_damage, fight, rulings
from gurps_desk.play.commands.direct_damage import DirectDamage
from gurps_desk.qt.combat.tools.damage import DamageTool
from gurps_desk.qt.combat.tools.end_fight import end_fight
from tests.support.modal_dialogs import answering
from tests.support.party_and_bandits import ambushed, asked, lost, named, rolling, shrugged_off, wayfarers

ENTER, TAB, SPACE, DOWN = Qt.Key.Key_Return, Qt.Key.Key_Tab, Qt.Key.Key_Space, Qt.Key.Key_Down
DAMAGE, ROLL, SECRET, CONTEST = "Ctrl+Shift+D", "Ctrl+R", "Ctrl+Shift+R", "Ctrl+Shift+X"
CONDITION, COUNTDOWN, CAST = "Ctrl+Shift+C", "Ctrl+Shift+L", "Ctrl+Shift+M"
ADVANCE, NEXT_EVENT, TABLES, HEAL = "Ctrl+T", "Ctrl+Shift+T", "Ctrl+Shift+B", "Ctrl+Shift+H"


def at(field):
    return lambda dialog: getattr(dialog, field).setFocus(Qt.FocusReason.TabFocusReason)


def answer(desk, *texts):
    for text in texts:
        assert desk.apply("Answer", rolling(text))


def test_a_line_deals_damage_as_one_undo_step(hands, desk):
    before = desk.campaign
    hands.using(DAMAGE, "Livia and Zoe take 3 cutting to the left arm", ENTER)
    # Cutting is ×1.5, rounded down.
    assert (lost(desk.campaign, "Livia"), lost(desk.campaign, "Zoë")) == (4, 4)
    assert named(desk.campaign, "Livia").state.wounds[0].location == "Left Arm"
    desk.document.undo()
    assert desk.campaign is before


@pytest.mark.parametrize(("line", "injury"), [("3 skull", 4), ("3(2) skull", 8), ("3 skull ignoring DR", 12)])
def test_the_injury_is_shown_before_it_is_dealt(hands, desk, line, injury):
    """The skull has DR 2, and what gets through counts four times."""
    hands.selected = ["Livia"]
    hands.using(DAMAGE, line)
    assert f"Livia loses {injury} HP" in hands.effect
    assert lost(desk.campaign, "Livia") == 0


def test_damage_by_fields_asks_for_the_location_and_the_dice(hands, desk):
    hands.selected = ["Zoë"]
    hands.using(DAMAGE, TAB, TAB, "1D6 + 1", TAB, "Imp", TAB, "Ran", ENTER)
    answer(desk, "10", "2")
    # A 10 is the torso, where impaling is doubled.
    assert lost(desk.campaign, "Zoë") == 4


def test_a_rules_option_is_offered_where_it_fits(hands, desk):
    desk.document.replace(wayfarers("stun-damage"))
    hands.selected, offered = ["Livia"], []

    def note(dialog):
        offered.append([box.text() for box in dialog.options.values() if box.isVisible()])

    hands.using(DAMAGE, "4 cut", note)
    hands.using(DAMAGE, "4 stun", note, ENTER)
    assert offered == [[], ["Stun damage"]]
    assert lost(desk.campaign, "Livia", "stun_points") == 4


@pytest.mark.parametrize(
    ("keys", "steps", "field", "reason"),
    [
        (DAMAGE, ["Livia takes 7 slashing"], "In a line", "“slashing” is not"),
        (DAMAGE, ["7 cut"], "Who takes it", "Tick at least one"),
        (DAMAGE, ["Livia 7", at("divisor"), "0"], "Armor divisor", "above 0"),
        (HEAL, [], "Recovers", "Give the points recovered or the new figure."),
        (HEAL, ["3", TAB, "8"], "Recovers", "not both"),
        (HEAL, ["3"], "Who is healed", "Tick at least one"),
        (ROLL, ["Juggling"], "Roll", "None of them has a skill, stat or sense called “Juggling”"),
        (ROLL, ["12"], "Roll", "“12” is not dice"),
        (ROLL, ["DX", TAB, "lots"], "Modifier", "not a number"),
        (CONTEST, [TAB, "Stealth"], "Their roll", "Zoë has no skill"),
        (CONDITION, [], "Condition", "Pick a condition"),
        (CONDITION, ["Dazed", TAB, "a while"], "Lasts", "not a span of time"),
        (COUNTDOWN, ["Fuse"], "Time", "Give a time or a number of turns."),
        (COUNTDOWN, ["Fuse", TAB, "5", TAB, "5"], "Time", "not both"),
        (CAST, [at("energy"), "-1"], "Energy", "below 0"),
        (ADVANCE, ["0"], "By", "a second to ten years"),
    ],
)
def test_a_bad_entry_is_refused_beside_its_field(hands, desk, keys, steps, field, reason):
    before = desk.campaign
    hands.using(keys, *steps, ENTER)
    assert (hands.left_open, hands.focused) == (True, field)
    assert [reason in each for each in hands.refusals] == [True]
    assert desk.campaign is before


@pytest.mark.parametrize("keys", [DAMAGE, HEAL, ROLL, SECRET, CONTEST, CONDITION, COUNTDOWN])
def test_an_empty_campaign_gets_a_reason(hands, desk, keys):
    desk.document.replace(Campaign(name="Empty"))
    hands.using(keys, ENTER)
    assert hands.left_open
    assert hands.refusals


@pytest.mark.parametrize(
    ("steps", "left"), [(["3"], 7), (["20"], 10), (["-2"], 2), ([TAB, "3"], 3), ([TAB, "+3"], 7), ([TAB, "-1"], -1)]
)
def test_healing_by_hand_adds_points_or_sets_them(hands, desk, steps, left):
    desk.document.replace(desk.campaign.with_character(named(desk.campaign, "Livia").with_state(spent={"hp": 6})))
    hands.selected = ["Livia"]
    hands.using(HEAL, *steps, ENTER)
    assert (10 - lost(desk.campaign, "Livia"), hands.effect) == (left, f"Livia: 4 → {left} of 10 HP")


def test_healing_by_dice_asks_for_them(hands, desk):
    desk.document.replace(desk.campaign.with_character(named(desk.campaign, "Livia").with_state(spent={"hp": 6})))
    hands.selected = ["Livia"]
    hands.using(HEAL, "1D6 + 1", ENTER)
    assert hands.effect == "Livia: 4 of 10 HP, and recovers 1d+1"
    answer(desk, "5")
    assert lost(desk.campaign, "Livia") == 1


def test_those_who_lack_a_skill_are_named(hands, desk):
    hands.using(ROLL, "ste", TAB, "-2", ENTER)
    assert hands.effect.splitlines() == ["Livia: Stealth 10 (50.0%)", "Not rolling, for lack of Stealth: Zoë"]
    assert desk.campaign.log[-1].text == "Not rolling, for lack of Stealth: Zoë"
    assert (asked(desk.campaign).character, asked(desk.campaign).target().whole) == ("Livia", 10)


def test_a_secret_sense_roll_takes_three_keys_and_leaves_the_open_prompt_alone(hands, desk):
    campaign = wayfarers("notice-and-recognition").changing("Livia", lambda each: each.but(dice="own"))
    desk.document.replace(direct_damage.deal_damage(campaign, ["Bandit"], DirectDamage("2d")))
    hands.using(SECRET, "h", ENTER)
    log = desk.campaign.log
    assert [entry.text.split()[0].rstrip(":") for entry in log if "Hearing notice" in entry.text] == ["Livia", "Zoë"]
    assert all(entry.secret for entry in log)
    assert asked(desk.campaign).title == "Damage taken"


def test_free_dice_take_the_modifier(hands, desk):
    hands.using(ROLL, "2D6", TAB, "+1", ENTER)
    assert [(row.character, str(row.dice)) for row in asked(desk.campaign).rows] == [("Livia", "2d+1"), ("Zoë", "2d+1")]


def test_a_contest_pits_one_roll_against_another(hands, desk):
    hands.selected = ["Livia", "Bandit"]
    hands.using(CONTEST, "stealth", TAB, TAB, TAB, "hear", TAB, "-1", ENTER)
    rows = asked(desk.campaign).rows
    assert [(row.character, row.title, row.target().whole) for row in rows] == [
        ("Livia", "Stealth", 12),
        ("Bandit", "Hearing", 9),
    ]


def test_the_gms_own_condition_weighs_on_rolls_until_it_runs_out(hands, desk):
    hands.selected = ["Livia"]
    hands.using(CONDITION, "Sand in the eyes", TAB, "30 s", TAB, "-3", ENTER)
    hands.using(ROLL, "Vision")
    assert "Vision 7" in hands.effect
    hands.using(ROLL, "DX")
    assert "DX 10" in hands.effect
    hands.actions[NEXT_EVENT].trigger()
    assert (desk.campaign.clock, named(desk.campaign, "Livia").state.conditions) == (30, ())


def test_a_condition_already_in_force_is_refused(hands, desk):
    hands.selected = ["Livia"]
    hands.using(CONDITION, "STUNNED", ENTER)
    hands.using(CONDITION, "stunned", ENTER)
    assert "already in force" in hands.refusals[0]
    assert [each.kind for each in named(desk.campaign, "Livia").state.conditions] == ["stunned"]


def test_a_long_action_is_counted_in_the_tables_rounds(hands, desk):
    desk.document.replace(fight.start(ambushed(wayfarers("three-second-round"))))
    hands.selected = ["Zoë"]
    hands.using(COUNTDOWN, "Picking the lock", TAB, TAB, "6", ENTER)
    assert [(each.character, each.turns_left) for each in desk.campaign.countdowns] == [("Zoë", 2)]


def test_a_spell_is_cast_resisted_and_kept_up(hands, desk):
    hands.using(CAST, TAB, "Ban", TAB, "4", ENTER)
    assert (desk.campaign.clock, asked(desk.campaign).title) == (2, "Ward on Bandit")
    answer(desk, "8", "15")
    assert lost(desk.campaign, "Livia", "fp") == 4
    hands.actions[NEXT_EVENT].trigger()
    assert desk.campaign.clock == 62
    assert "Keep it up for 2 FP" in [choice.label for choice in asked(desk.campaign).choices]


def test_a_healing_spell_follows_its_energy_and_needs_a_patient(hands, desk):
    healing = Spell(name="Major Healing", points=1, fixed_level=12, casting_cost="1 to 4")
    hurt = named(desk.campaign, "Livia").with_build(spells=(healing,)).with_state(spent={"hp": 7})
    desk.document.replace(desk.campaign.with_character(hurt))
    hands.using(CAST, lambda dialog: dialog.subject.choose(""), ENTER)
    assert (hands.refusals, hands.focused) == (["Choose who is healed."], "On")
    hands.selected = ["Livia"]
    hands.using(CAST, at("energy"), "3", ENTER)
    assert "Livia regains 6 HP." in hands.effect
    # Healing her own 7 HP of injury is at -7.
    answer(desk, "5")
    assert (lost(desk.campaign, "Livia", "hp"), lost(desk.campaign, "Livia", "fp")) == (1, 3)


def test_in_a_fight_a_long_casting_takes_turns_and_not_the_clock(hands, desk):
    desk.document.replace(fight.start(ambushed(wayfarers())).but(agenda=()))
    hands.using(CAST, at("time"), "3 s", ENTER)
    assert "Casting takes 3 turns. Success leaves 7 of 10 FP." in hands.effect
    assert (desk.campaign.clock, [each.label for each in desk.campaign.countdowns]) == (0, ["Casting Ward"])


def test_commands_with_nothing_to_work_on_say_so(hands, desk):
    desk.document.replace(Campaign(name="Empty"))
    refusals = []
    desk.refused.connect(refusals.append)
    hands.actions[CAST].trigger()
    hands.actions[NEXT_EVENT].trigger()
    assert [each.split(".")[0] for each in refusals] == ["Nobody knows a spell", "Nothing is counting down"]


def test_only_those_ticked_rest(hands, desk):
    desk.document.replace(
        shrugged_off(direct_damage.deal_damage(wayfarers(), ["Livia", "Zoë"], DirectDamage("4", "fat")))
    )
    hands.using(ADVANCE, "30", TAB, DOWN, Qt.Key.Key_Home, SPACE, ENTER)
    # One FP for every ten minutes.
    assert (desk.campaign.clock, lost(desk.campaign, "Livia", "fp"), lost(desk.campaign, "Zoë", "fp")) == (1800, 1, 4)


@pytest.mark.parametrize(("ticking", "clock"), [((), 600), ((TAB, TAB, SPACE), 660)])
def test_rolls_on_the_way_are_asked_or_made_at_once(hands, desk, ticking, clock):
    """A serious wound first bleeds after HT minutes."""
    desk.document.replace(
        shrugged_off(direct_damage.deal_damage(wayfarers("bleeding-wounds"), ["Livia"], DirectDamage("4", "cut")))
    )
    hands.using(ADVANCE, "11 min", *ticking, ENTER)
    assert "In 10 min: Bleeding roll (Livia)" in hands.effect
    assert (desk.campaign.clock, bool(asked(desk.campaign))) == (clock, not ticking)


def test_the_gms_words_for_a_result_reach_the_log(hands, desk):
    hands.using(TABLES, "Fr", lambda dialog: dialog.lines["fright"][21].setFocus(), "Hides under the cart", ENTER)
    hands.selected = ["Livia"]
    hands.using(ROLL, "fright", ENTER)
    # Missed by 5, and 16 on the table.
    answer(desk, "15", "16")
    assert any(entry.text.endswith("result 21: Hides under the cart") for entry in desk.campaign.log)


def under_way(campaign):
    return campaign.but(fight=campaign.fight.but(round=1))


def test_ending_a_fight_keeps_only_the_foes_ticked(hands, desk):
    desk.document.replace(under_way(ambushed(wayfarers())))
    with answering(hands.doing()):
        end_fight(desk, hands.window)
    assert desk.campaign.fight
    with answering(hands.doing(Qt.Key.Key_End, SPACE, ENTER)):
        end_fight(desk, hands.window)
    assert desk.campaign.fight is None
    assert [each.name for each in desk.campaign.characters] == ["Livia", "Zoë", "Bandit", "Bandit 2"]


def test_a_named_foe_that_is_not_followed_can_be_met_again(hands, desk):
    campaign = ambushed(wayfarers())
    bandit = named(campaign, "Bandit").id
    campaign = rulings.add_condition(under_way(fight.join(campaign, bandit)), bandit, "Dead")
    for keys, status in (((ENTER,), "dead"), ((Qt.Key.Key_End, SPACE, ENTER), "active")):
        desk.document.replace(campaign)
        with answering(hands.doing(*keys)):
            end_fight(desk, hands.window)
        assert [each.name for each in desk.campaign.characters] == ["Livia", "Zoë", "Bandit"]
        assert desk.campaign.character(bandit).status == status
    assert desk.campaign.character(bandit).state.conditions == ()


@pytest.mark.parametrize("keys", [DAMAGE, HEAL, ROLL, CONTEST, CONDITION, COUNTDOWN, CAST, ADVANCE])
def test_each_underlined_letter_reaches_its_field(hands, qtbot, keys):
    def try_each(dialog):
        labels = [each for each in dialog.findChildren(QLabel) if each.isVisible() and "&" in each.text()]
        for label in (each for each in labels if each.buddy() and each.buddy().isEnabled()):
            dialog.focusWidget() and dialog.focusWidget().clearFocus()
            qtbot.keyClick(
                dialog.windowHandle(), label.text().partition("&")[2][0].lower(), Qt.KeyboardModifier.AltModifier
            )
            reached.append(label.buddy().hasFocus() or label.text())

    reached = []
    hands.using(keys, try_each)
    assert set(reached) == {True}


@pytest.mark.parametrize("keys", [DAMAGE, HEAL, ROLL, CONDITION, CONTEST, COUNTDOWN])
def test_with_a_foes_sheet_on_show_a_tool_starts_on_its_copy_in_the_fight(hands, desk, keys):
    desk.apply("Join", lambda campaign: fight.join(campaign, "Bandit", copies=1))
    hands.selected, started = ["Bandit"], []

    def note(tool):
        who = getattr(tool, "first", tool).who
        started.extend([who.key] if keys in (CONTEST, COUNTDOWN) else who.chosen())

    hands.using(keys, note)
    assert started == [named(desk.campaign, "Bandit 1").id]


@pytest.mark.parametrize(("copies", "ticked"), [(1, ["Bandit 1"]), (2, [])])
def test_so_does_damage_from_the_sheet_unless_there_are_several(hands, desk, copies, ticked):
    desk.apply("Join", lambda campaign: fight.join(campaign, "Bandit", copies=copies))
    tool = DamageTool(hands.window, desk, ["Bandit"])
    assert [desk.campaign.character(who).name for who in tool.who.chosen()] == ticked


def test_a_spell_is_cast_on_the_copies_and_not_on_the_rosters_sheet(hands, desk):
    desk.apply("Join", ambushed)
    offered = []
    hands.using(CAST, lambda tool: offered.extend(map(tool.subject.itemText, range(tool.subject.count()))))
    assert offered == ["Nobody in particular", "Livia", "Zoë", "Bandit 1", "Bandit 2"]
