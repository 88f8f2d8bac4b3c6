from fractions import Fraction

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCheckBox, QLabel

from gurps_desk.model.bonus import ArmorBonus, SkillBonus
from gurps_desk.model.character import Character
from gurps_desk.model.magic import MagicEffect
from gurps_desk.model.matching import NumberTest, TextTest
from gurps_desk.model.prerequisite import Prerequisite
from gurps_desk.model.rows import Item, Note, Skill, Spell, Trait, TraitModifier, Unevaluated
from gurps_desk.model.rule import Rulebook
from gurps_desk.model.weapon import Default, Weapon
from gurps_desk.qt.editors.choice_labels import PREREQUISITES
from gurps_desk.qt.editors.open_editor import edit_row, row_editor
from gurps_desk.qt.editors.pages.bonuses import NEW_BONUSES
from gurps_desk.rules.derived.sheet import sheet_of
from gurps_desk.storage.stat_block.parsing.traits_and_skills import starter_row
from tests.support.editor_driver import EditorDriver

SPEAR = Skill(name="Spear", points=8)  # DX+2
RITUAL = Skill(name="Ritual Magic", specialty="Fire", stat="iq", difficulty="very_hard", points=8)  # IQ
SHEET = sheet_of(Character(name="Odo").with_build(bought={"st": 1, "dx": 2}, skills=(SPEAR, RITUAL)), Rulebook())


@pytest.fixture
def edit(qtbot):
    def opened(row):
        editor = row_editor(None, SHEET, row)
        qtbot.addWidget(editor)
        return EditorDriver(editor)

    return opened


def test_a_levelled_trait_with_a_limitation_shows_its_cost_as_it_is_typed(edit):
    hands = edit(Trait())
    hands.type("Name", "Iron Hide")
    hands.type("Levels", "4")
    hands.type("Cost per level", "5")
    assert hands.live == "20 points"
    hands.page("Modifiers")
    hands.add("modifier", "Limitation")
    hands.type("Name", "Tough Skin")
    hands.type("Amount", "−40%")
    assert hands.live == "12 points"
    hands.page("Trait")
    hands.tick("For the GM's eyes only")
    trait = hands.accept()
    assert (trait.name, trait.levels, trait.gm_only) == ("Iron Hide", 4, True)
    assert [(each.name, each.amount) for each in trait.modifiers] == [("Tough Skin", -40)]


def test_self_control_multiplies_the_cost(edit):
    hands = edit(Trait(points=-10))
    hands.choose("Self-control roll", "9 or less (fairly often)")
    assert hands.live == "-15 points"


def test_alternative_abilities_charge_a_fifth_for_the_cheaper(edit):
    hands = edit(Trait(container=True, children=(Trait(points=20), Trait(points=10))))
    hands.choose("Kind of container", "Alternative abilities")
    assert hands.live == "22 points"


def test_unticking_a_modifier_inside_a_group_stops_it_counting(edit, qtbot):
    group = TraitModifier(name="Options", container=True, children=(TraitModifier(name="Wide", amount=50),))
    hands = edit(Trait(name="Ward", points=10, modifiers=(group,)))
    hands.page("Modifiers")
    hands.select("Wide")
    qtbot.keyClick(hands.field("Modifier list"), Qt.Key.Key_Space)
    assert hands.live == "10 points"
    hands.type("Amount", "20")
    assert hands.accept().modifiers[0].children[0] == group.children[0].but(enabled=False, amount=20)


def test_a_skill_takes_its_level_from_a_default_and_then_from_points(edit):
    hands = edit(Skill(name="Staff"))
    hands.add("default", "From a skill")
    hands.type("Skill", "spear")
    hands.type("Modifier", "-2")
    assert hands.live.startswith("Level 12 (DX+0)")
    hands.type("Points", "2")
    assert hands.live.startswith("Level 13 (DX+1)")
    hands.type("Or a final level", "17")
    assert hands.live == "Level 17 (DX+5)"


def test_a_technique_stops_at_its_limit(edit):
    hands = edit(Skill(name="Sweep", points=9, defaults=(Default(name="Spear", modifier=-3),)))
    hands.tick("A technique")
    hands.type("Most above its skill", "0")
    assert hands.live.startswith("Level 14")


def test_a_ritual_spell_builds_on_its_college(edit):
    hands = edit(Spell(name="Kindle"))
    hands.type("Colleges", " Fire ,")
    hands.tick("Ritual magic")
    hands.type("Prerequisite count", "2")
    assert hands.live.startswith("Level 8")
    assert hands.accept().colleges == ("Fire",)


def test_a_weapon_is_built_from_nothing(edit):
    hands = edit(Item(name="Pike"))
    hands.type("Weight of one", "1,5 kg")
    hands.type("Value of one ($)", "$40")
    hands.page("Attacks")
    hands.add("attack", "Melee")
    hands.type("Usage", "Thrust")
    hands.choose("Damage", "Thrust")
    hands.type("Dice or adds", "+ 3")
    hands.type("Type", "Impaling")
    hands.type("Length", "180 cm")
    hands.choose("Hands", "Two")
    hands.add("skill", "From a skill")
    hands.type("Skill", "Spear")
    hands.press("More")
    hands.tick("Needs a crew")
    assert hands.live == "$40, 3 lb  ·  Thrust: 1d+2 imp, skill 14, Parry 10"
    (weapon,) = hands.accept().weapons
    assert (weapon.length, weapon.two_handed, weapon.crewed, weapon.mounted) == (6, True, True, False)


def test_a_ranged_weapon_has_snap_shot_and_a_missile_class(edit):
    hands = edit(Item(name="Ward", weapons=(Weapon(ranged=True),)))
    hands.page("Attacks")
    hands.type("Snap Shot", "13")
    hands.choose("Missile", "Arrow or bolt")
    hands.press("Duplicate")
    first, second = hands.accept().weapons
    assert (second.snap_shot, second.missile) == (13, "arrow")
    assert first.id != second.id


def test_a_cost_factor_raises_an_items_value(edit):
    hands = edit(Item(value=100, weight=Fraction(3, 2), quantity=2))
    hands.page("Modifiers")
    hands.add("modifier", "Modifier")
    hands.choose("Change to value", "Cost factor")
    next(line for line in hands.shown(type(hands.field("Name"))) if line.accessibleName() == "Amount").setText("3")
    assert hands.live == "$800, 3 lb"


def test_armor_and_skill_bonuses(edit):
    hands = edit(Item(name="Ward"))
    hands.page("Bonuses")
    hands.add("bonus", "Passive Defense (third edition)")
    hands.type("Amount", "3")
    hands.tick("Vitals")
    hands.add("bonus", "Skill")
    hands.type("Skill", "Guns")
    hands.choose("Skill: comparison", "starts with")
    assert hands.accept().bonuses == (
        ArmorBonus(to="pd", amount=3, locations=("torso", "vitals")),
        SkillBonus(to="skill", name=TextTest(text="Guns", compare="starts_with")),
    )


def test_every_kind_of_bonus_and_prerequisite_can_be_added_and_saved(edit):
    hands = edit(Item(name="Ward"))
    for page, noun, kinds in (("Bonuses", "bonus", NEW_BONUSES), ("Prereq", "prerequisite", PREREQUISITES.values())):
        hands.page(page)
        for kind in kinds:
            hands.add(noun, kind)
    item = hands.accept()
    assert len({bonus.to for bonus in item.bonuses}) == 12
    assert Item.model_validate_json(item.model_dump_json()) == item


def test_a_prerequisite_is_added_and_removed(edit):
    hands = edit(Spell(name="Ward"))
    hands.page("Prerequisites")
    hands.add("prerequisite", "A skill")
    hands.press("Remove prerequisite")
    hands.add("prerequisite", "A trait")
    hands.type("Trait", "Magery")
    hands.type("Level", "2")
    assert hands.accept().prerequisite.parts == (
        Prerequisite(kind="trait", name="Magery", amount=NumberTest(number=2)),
    )


@pytest.mark.parametrize(
    ("field", "bad", "good", "reason"),
    [
        ("Dice or adds", "lots", "2D6 + 1", "“lots” is not dice"),
        ("Type", "squishy", "CUT", "“squishy” is not a damage type"),
        ("Reach", "far", "c, 1", "such as C, 1-2*"),
        ("Length", "tall", "3'6\"", "“tall” is not a length"),
        ("Armor divisor", "0", "(2)", "more than 0"),
    ],
)
def test_a_bad_entry_is_refused_and_brought_back_into_view(edit, field, bad, good, reason):
    hands = edit(Item(name="Ward", weapons=(Weapon(usage="Swing"), Weapon(usage="Thrust"))))
    hands.page("Attacks")
    hands.type(field, bad)
    hands.select("Thrust")
    hands.page("Item")
    assert hands.accept() is None
    assert hands.editor.focusWidget().text() == bad
    assert reason in hands.refusals[0]
    hands.type(field, good)
    assert not hands.refusals
    assert hands.accept()


def test_a_row_that_the_rules_cannot_work_out_is_refused(edit):
    hands = edit(Trait(name="Ward", levels=1, weapons=(Weapon(damage={"dice_per_level": "1d"}),)))
    hands.type("Levels", "5000")
    assert hands.accept() is None
    assert "up to 1,000 dice" in hands.live


ODD = Trait(
    name="  <b>R&D</b> ",
    tags=("a, b",),
    points=Fraction(1, 7),
    self_control=11,
    bonuses=(SkillBonus(to="skill", name=TextTest(text="", negated=True)), ArmorBonus(to="dr", locations=("shell",))),
    weapons=(Weapon(parry="see notes", damage={"type": "goo"}, defaults=(Default(base="luck"),)),),
    prerequisite=Prerequisite(kind="trait", name="Wings"),
    unevaluated=(Unevaluated(what="a <i>script</i>"),),
    from_a_later_version=3,
)


@pytest.mark.parametrize(
    "row", [ODD, SPEAR, Spell(name="Ward", tech_level=""), Item(name="Ward"), Note(notes="a\r\nb\N{NO-BREAK SPACE}")]
)
def test_looking_at_every_page_changes_nothing(edit, row):
    hands = edit(row)
    hands.press("More")
    for page in range(hands.editor.tabs.count()):
        hands.editor.tabs.setCurrentIndex(page)
    assert hands.accept() is row


def test_what_was_not_evaluated_is_listed_as_it_came_and_kept(edit):
    hands = edit(ODD)
    hands.type("Page", "B1")
    hands.page("Not evaluated")
    (label,) = [label for label in hands.shown(QLabel) if "a <i>script</i>" in label.text()]
    assert label.textFormat() == Qt.TextFormat.PlainText
    assert hands.accept() == ODD.but(page="B1")


def test_tab_follows_the_order_on_screen_after_fields_come_and_go(edit):
    hands = edit(Spell(name="Ward"))
    hands.tick("Ritual magic")
    hands.field("Or a final level").setFocus()
    QTest.keyClick(hands.editor.focusWidget(), Qt.Key.Key_Tab)
    assert hands.editor.focusWidget().accessibleName() == "Builds on the skill"


@pytest.mark.parametrize(("key", "name"), [(Qt.Key.Key_Return, "Luck"), (Qt.Key.Key_Escape, None)])
def test_enter_accepts_and_escape_cancels(qtbot, key, name):
    def answer():
        line = QApplication.activeModalWidget().focusWidget()
        QTest.keyClicks(line, "Luck")
        QTest.keyClick(line, key)

    QTimer.singleShot(0, answer)
    row = edit_row(None, SHEET, Trait())
    assert (row and row.name) == name


def test_tab_visits_every_control_of_a_page_once(edit):
    hands = edit(Item(name="Ward", weapons=(Weapon(defaults=(Default(base="dx"),)),)))
    hands.page("Attacks")
    hands.field("Attack list").setFocus()
    stops = []
    for _ in range(25):
        QTest.keyClick(hands.editor.focusWidget(), Qt.Key.Key_Tab)
        stops.append(hands.editor.focusWidget())
    names = [stop.accessibleName() for stop in stops]
    assert names[3:7] == ["Move down", "Usage", "Damage", "Dice or adds"]
    assert names[14:18] == ["Hands", "From", "Modifier", "Remove skill"]
    assert len(set(stops)) == 25
    assert names[-1] == "Attack list"


@pytest.mark.parametrize(
    ("row", "title"),
    [(SPEAR, "Edit Spear"), (Skill(name="Eel Wrangling"), "New skill"), (Trait(container=True), "New container")],
)
def test_the_title_says_whether_the_row_is_new(edit, row, title):
    assert edit(row).editor.windowTitle() == title


@pytest.mark.parametrize("row", [Trait(), Skill(name=" "), Spell(), Item(container=True), Note()])
def test_a_row_needs_a_name(edit, row):
    hands, name = edit(row), "Heading" if isinstance(row, Note) else "Name"
    hands.editor.tabs.setCurrentIndex(hands.editor.tabs.count() - 1)
    assert hands.accept() is None
    assert (hands.live.endswith("first."), hands.editor.focusWidget().accessibleName()) == (True, name)
    hands.type(name, "Ward")
    assert hands.accept().name == "Ward"


def test_armor_shows_its_figures_and_the_locations_of_this_body(qtbot):
    sheet = sheet_of(SHEET.character, Rulebook(edition="3e"))
    qtbot.addWidget(editor := row_editor(None, sheet, starter_row(Item, "Chainmail Shirt", "3e")))
    hands = EditorDriver(editor)
    assert hands.live.endswith("PD 3 (1 against impaling)  ·  DR 4 (2 against impaling)")
    hands.page("Bonuses")
    boxes = {box.text() for box in hands.shown(QCheckBox)}
    assert {"Brain", "Head", "Arm", "Groin (not on this body)"} <= boxes


def test_the_dialog_fits_its_first_page_and_grows_for_what_needs_more(edit):
    hands, heights = edit(Item(name="Ward")), []
    for step in (lambda: None, lambda: hands.press("More"), lambda: hands.page("Attacks"), lambda: hands.page("Item")):
        step()
        QTest.qWait(1)
        heights.append(hands.editor.height())
    assert heights[0] < heights[1] < heights[2] == heights[3]


def test_a_spell_is_given_an_effect_that_grows_with_its_energy(edit):
    hands = edit(Spell(name="Barkskin"))
    hands.page("Effects")
    hands.add("effect", "Gives a condition")
    hands.choose("Condition", "Armor")
    hands.type("For each so much energy", "3")
    assert hands.accept().effects == (MagicEffect(name="armor_spell", energy=3),)
