from fractions import Fraction

import pytest
from PySide6.QtCore import QEvent, QMimeData, QPointF, Qt
from PySide6.QtGui import QDropEvent, QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QApplication, QLabel

from gurps_desk.document.document import Document
from gurps_desk.document.editing import add_rows
from gurps_desk.model.bonus import ArmorBonus, SituationBonus
from gurps_desk.model.build import Build
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Award, Character
from gurps_desk.model.library import Library
from gurps_desk.model.matching import NumberTest
from gurps_desk.model.prerequisite import Prerequisite
from gurps_desk.model.rows import Item, Skill, Trait
from gurps_desk.model.state import Bleeding, Condition, Wound
from gurps_desk.model.task import Attempt
from gurps_desk.model.tree import walk
from gurps_desk.model.weapon import Damage, Default, Weapon
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.sheet.gear_tab import HandOver
from gurps_desk.qt.sheet.page import SheetPage
from gurps_desk.qt.sheet.row_fields import remarks
from gurps_desk.qt.sheet.transfer import ROWS_TYPE, rows_in, rows_mime
from gurps_desk.qt.widgets.models import TOOLTIP, WORKING
from gurps_desk.rules.packs import rulebook_with
from gurps_desk.storage.library_index import entries_of
from tests.modal import answering

Key, CTRL, ALT = Qt.Key, Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.AltModifier

THRUST = Weapon(
    id="thrust", damage=Damage(muscle="thrust", dice="+2", type="imp"), defaults=(Default(name="Spear"),), parry="0"
)
ROPE = Item(id="rope", name="Rope", weight=2, value=5, quantity=3)
ADA = Character(
    id="ada",
    name="Ada",
    ledger=(Award(points=100),),
    build=Build(
        traits=(
            Trait(id="temper", name="<b>Temper</b>", points=-10, self_control=12, gm_only=True),
            Trait(name="Charm", bonuses=(SituationBonus(to="reaction", situation="from everyone", amount=2),)),
        ),
        skills=(Skill(id="spear", name="Spear", points=2), Skill(id="climb", name="Climbing", points=1)),
        carried=(
            Item(id="pack", name="Pack", container=True, children=(ROPE,)),
            Item(id="pike", name="Pike", weight=4, weapons=(THRUST,)),
            Item(id="mail", name="Mail", bonuses=(ArmorBonus(to="dr", locations=("torso",), amount=4),)),
        ),
    ),
)


class Player:
    """Works the page by its keys and clicks."""

    def __init__(self, qtbot):
        campaign = Campaign(name="Test", characters=(ADA, Character(id="bo", name="Bo")), rulebook=rulebook_with())
        self.qtbot, self.desk = qtbot, Desk(Document(campaign))
        self.page = SheetPage(self.desk)
        self.heard, self.rolled = [], []
        self.desk.refused.connect(self.heard.append)
        self.desk.announced.connect(self.heard.append)
        self.desk.task_wanted.connect(lambda _, task: self.rolled.extend(task.attempts))
        self.desk.show_character("ada")
        qtbot.addWidget(self.page)
        self.page.resize(950, 660)
        with qtbot.waitActive(self.page):
            self.page.show()

    def build(self, who="ada"):
        return self.desk.campaign.character(who).build

    def press(self, *keys, modifier=Qt.KeyboardModifier.NoModifier):
        for key in keys:
            for each in key if isinstance(key, str) else [key]:
                self.qtbot.keyClick(QApplication.activePopupWidget() or self.page.focusWidget(), each, modifier)
                QApplication.processEvents()

    def type_in(self, field, *keys):
        field.setFocus()
        field.selectAll()
        self.press(*keys)

    def go(self, name, *keys):
        self.page.show_tab(name)
        tab = self.page.parts[name]
        if keys:
            tab.view.choose(keys)
        return tab

    def cell(self, view, key, title):
        return view.lines.index_of(key, [field.title for field in view.lines.fields].index(title))

    def change(self, **changes):
        self.desk.apply("Change", lambda campaign: campaign.changing("ada", lambda ada: ada.but(**changes)))


@pytest.fixture
def player(qtbot):
    yield Player(qtbot)
    QGuiApplication.clipboard().clear()


def names(rows):
    return [row.name for row in walk(rows)]


def test_a_score_recalculates_as_it_is_typed_and_undoes_in_one_step(player):
    player.type_in(player.page.stats.field("st"), "13")
    assert player.page.stats.field("hp").text() == "13"
    assert player.page.header.left.text() == "77 left"
    player.desk.document.undo()
    assert player.page.stats.field("st").text() == "10"
    assert player.desk.document.undo_label is None


@pytest.mark.parametrize(("last_key", "heard"), [(Key.Key_Return, ["“1x” is not a number."]), (Key.Key_Escape, [])])
def test_a_mistyped_score_leaves_no_trace(player, last_key, heard):
    player.type_in(player.page.stats.field("dx"), "1x", last_key)
    assert (player.page.stats.field("dx").text(), player.build().bought, player.heard) == ("10", {}, heard)
    assert player.desk.document.undo_label is None


def test_a_save_in_mid_typing_does_not_split_the_step(player, tmp_path):
    player.type_in(player.page.stats.field("dx"), "1")
    player.desk.document.mark_saved(tmp_path / "campaign.json")
    player.press("2", Key.Key_Escape)
    assert player.build().bought == {}
    assert player.desk.document.modified


def test_a_new_name_leads_on_to_the_attributes(player):
    player.page.start_naming()
    player.press("Ida & Co", Key.Key_Return, "12")
    assert (player.desk.campaign.character("ada").name, player.build().bought) == ("Ida & Co", {"st": 2})


def test_tab_runs_down_the_attributes_and_arrows_step(player):
    player.type_in(player.page.stats.field("st"), "11", Key.Key_Tab, "12", Key.Key_Tab, Key.Key_Up, Key.Key_Up)
    player.type_in(player.page.stats.field("basic_speed"), Key.Key_Up)
    assert player.build().bought == {"st": 1, "dx": 2, "iq": 2, "basic_speed": Fraction(1, 4)}


def test_half_typed_text_never_reaches_the_next_character(player):
    player.type_in(player.page.stats.field("current.hp"), "3")
    player.desk.show_character("bo")
    player.press(Key.Key_Return)
    assert [each.state.spent for each in player.desk.campaign.characters] == [{}, {}]


def test_a_pool_changes_only_on_enter(player):
    player.type_in(player.page.stats.field("current.fp"), "7")
    assert not player.desk.document.modified
    player.press(Key.Key_Return)
    assert player.desk.campaign.character("ada").state.spent == {"fp": 3}


def test_a_rules_stats_appear_when_it_is_switched_on(player):
    with pytest.raises(KeyError):
        player.page.stats.field("notice_vision")
    rules = rulebook_with("notice-and-recognition", "skill-limit")
    player.desk.apply("Rules", lambda campaign: campaign.but(rulebook=rules))
    assert player.page.stats.field("notice_vision").text() == "12"
    assert player.page.stats.field("notice_vision").parent() is player.page.stats.field("recognition_touch").parent()
    assert player.page.tabs.tabText(1) == "Skills 2 of 30"


def test_plus_raises_a_skill_and_says_what_it_cost(player):
    view = player.go("Skills", "spear").view
    player.press("+")
    assert [player.cell(view, "spear", title).data() for title in ("Level", "Points", "Next level")] == [
        "11",
        "4",
        "+4",
    ]
    assert player.heard == ["Spear is now 11, for 2 points. 105 left."]
    player.press("-")
    assert player.build().skills == ADA.build.skills


def test_typing_a_level_buys_it(player):
    player.go("Skills", "spear")
    player.press("13", Key.Key_Return)
    assert player.build().skills[0].points == 12


def test_a_skill_is_added_from_the_library_by_name(player):
    player.type_in(player.go("Skills").adder, "steal", Key.Key_Return, "+")
    stealth = player.build().skills[-1]
    assert (stealth.name, stealth.stat, stealth.difficulty, stealth.points) == ("Stealth", "dx", "average", 2)


def test_numbers_roll_by_click_and_by_key(player, qtbot):
    view = player.go("Skills").view
    level = view.visualRect(player.cell(view, "climb", "Level")).center()
    qtbot.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=level)
    for tab, key in (("Attacks", "thrust"), ("Traits", "temper")):
        player.go(tab, key)
        player.press("r")
    player.type_in(player.page.stats.field("ht"), "r")
    wanted = (("skill", "climb"), ("attack", "thrust"), ("self_control", "temper"), ("stat", "ht"))
    assert player.rolled == [Attempt(character="ada", kind=kind, name=name) for kind, name in wanted]


def test_cells_explain_themselves_and_names_stay_text(player):
    view = player.go("Attacks").view
    assert [player.cell(view, "thrust", title).data() for title in ("Level", "Damage", "Parry")] == [
        "10",
        "1d imp",
        "8",
    ]
    assert player.cell(view, "thrust", "Parry").data(WORKING).worked.terms[0].label == "Spear"
    view = player.go("Traits").view
    assert "&lt;b&gt;Temper" in player.cell(view, "temper", "Name").data(TOOLTIP)
    assert player.cell(view, "temper", "Notes").data() == "GM only"


def test_unequipping_armor_takes_its_dr_away(player):
    assert player.cell(player.go("Body").view, "Torso", "DR").data() == "4"
    player.go("Gear", "mail")
    player.press(Key.Key_Space)
    assert player.cell(player.go("Body").view, "Torso", "DR").data() == "0"


def test_weights_may_be_metric_and_bad_ones_lose_nothing(player):
    view = player.go("Gear", "rope").view
    for text in ("1,5 kg", "heavy"):
        view.type_in("Weight")
        player.press(text, Key.Key_Return)
    assert player.cell(view, "carried", "Total weight").data() == "13 lb"
    assert "is not a weight" in player.heard[0]


def test_selection_and_folding_survive_changes(player, qtmodeltester):
    view = player.go("Gear", "pike").view
    qtmodeltester.check(view.lines)
    view.collapse(view.lines.index_of("pack"))
    player.press(Key.Key_Down, modifier=ALT)
    player.press("d", modifier=CTRL)
    assert names(player.build().carried) == ["Pack", "Rope", "Mail", "Pike", "Pike"]
    view.choose(["pike"])
    for _ in range(2):
        player.desk.document.undo()
    assert player.build() == ADA.build
    assert [line.key for line in view.chosen] == ["pike"]
    assert not view.isExpanded(view.lines.index_of("pack"))


def test_a_filter_keeps_the_containers_of_what_it_finds(player):
    tab = player.go("Gear")
    player.type_in(tab.filter, "ROP")
    assert [line.key for line in tab.view.lines.lines()] == ["carried", "pack", "rope", "stored"]


def test_sorting_twice_reverses(player):
    tab = player.go("Skills")
    for order in (["Climbing", "Spear"], ["Spear", "Climbing"]):
        tab.view.header().sectionClicked.emit(0)
        assert names(player.build().skills) == order


def test_rows_are_cut_from_one_character_and_pasted_on_any_tab_of_another(player):
    player.go("Gear", "pack", "rope")
    player.press("x", modifier=CTRL)
    player.desk.show_character("bo")
    player.go("Skills").view.setFocus()
    player.press("v", modifier=CTRL)
    assert (names(player.build().carried), names(player.build("bo").carried)) == (["Pike", "Mail"], ["Pack", "Rope"])
    assert player.page.tabs.currentWidget() is player.page.parts["Gear"]


def test_dragging_stores_gear_under_its_own_id(player, qtbot):
    view = player.go("Gear").view
    mime = view.lines.mimeData([view.lines.index_of("pike")])
    place = QPointF(view.visualRect(view.lines.index_of("stored")).center())
    view.dropEvent(QDropEvent(place, Qt.DropAction.CopyAction, mime, Qt.MouseButton.LeftButton, Qt.KeyboardModifier(0)))
    qtbot.waitUntil(lambda: [item.id for item in player.build().stored] == ["pike"])
    assert names(player.build().carried) == ["Pack", "Rope", "Mail"]


def test_rows_travel_whole_and_strange_data_is_ignored(qapp):
    assert rows_in(rows_mime("carried", ADA.build.carried)).rows == ADA.build.carried
    strange = QMimeData()
    strange.setData(ROWS_TYPE, b'{"section": "carried", "rows": [{"weight": "lots"}], "owner": ""}')
    assert rows_in(strange) is None


def test_paying_from_cash_stops_at_the_last_coin(player):
    tab = player.go("Gear", "rope")
    player.type_in(tab.cash, "$7", Key.Key_Return)
    tab.paying.setChecked(True)
    player.go("Gear")
    player.press("++")
    assert (tab.cash.text(), player.build().carried[0].children[0].quantity) == ("$2", 4)
    assert player.heard == ["Ada has $2, and this takes $5."]


def test_handing_over_stays_open_until_the_amount_is_possible(player):
    tab = player.go("Gear", "rope")
    player.press("h")
    dialog = tab.findChild(HandOver)
    dialog.amount.edit.setText("5")
    dialog.accept()
    assert "has 3" in dialog.amount.refusal.text()
    dialog.amount.edit.setText("2")
    dialog.accept()
    assert player.build("bo").carried[0].quantity == 2


def test_a_note_is_written_beside_its_heading(player):
    player.go("Notes")
    player.press("Debts", Key.Key_Return, "Owes Bo")
    assert [(note.name, note.notes) for note in player.build().notes] == [("Debts", "Owes Bo")]


def test_an_award_adds_to_the_points_left(player):
    player.go("Points")
    player.press(Key.Key_Insert, "5", Key.Key_Return)
    assert player.page.header.left.text() == "112 left"


def test_overspending_is_flagged_unless_points_are_not_counted(player):
    player.type_in(player.page.stats.field("dx"), "16", Key.Key_Return)
    assert "Overspent by 13 points" in player.page.header.flags.text()
    player.page.header.counting.trigger()
    assert not player.page.header.flags.text()
    assert player.page.header.left.isHidden()
    assert not player.page.tabs.isTabVisible(player.page.tabs.indexOf(player.page.parts["Points"]))


def test_wounds_count_down_with_the_clock(player):
    wound = Wound(id="cut", at=0, injury=4, severity="serious", bleeding=Bleeding(next_at=600))
    player.change(
        state=ADA.state.but(spent={"hp": 4}, wounds=(wound,), conditions=(Condition(kind="Cursed", modifier=-1),))
    )
    tab = player.go("Wounds")
    player.desk.apply("Wait", lambda campaign: campaign.but(clock=9))
    assert player.cell(tab.view, "cut", "Bleeding").data() == "Roll in 9:51"
    assert tab.conditions.lines.index(0, 0).data() == "Cursed (-1 to rolls)"
    tab.view.choose(["cut"])
    player.press("b")
    assert player.cell(tab.view, "cut", "Bleeding").data() == ""


def test_an_unmet_prerequisite_is_marked_until_it_is_met(player):
    needy = Trait(
        id="needy",
        name="Mighty Blow",
        prerequisite=Prerequisite(kind="stat", stats=("st",), amount=NumberTest(number=12)),
    )
    player.change(build=ADA.build.but(traits=(needy,)))
    view = player.go("Traits").view
    assert player.cell(view, "needy", "Notes").data().startswith("Needs ST")
    assert "Prerequisites unmet: Mighty Blow" in player.page.header.flags.text()
    player.type_in(player.page.stats.field("st"), "12")
    assert (player.cell(view, "needy", "Notes").data(), player.page.header.flags.text()) == ("", "")


def test_reactions_are_listed(player):
    assert player.cell(player.go("Reactions").views["reaction"], "from everyone", "Modifier").data() == "+2"


def test_the_page_empties_when_its_character_goes(player):
    player.type_in(player.page.stats.field("current.hp"), "4")
    player.desk.apply("Delete", lambda campaign: campaign.but(characters=()))
    assert not player.page.header.isVisible()
    assert player.heard == []


def test_naming_a_known_skill_goes_to_it(player):
    player.type_in(player.go("Skills").adder, "climbing", Key.Key_Return, "+")
    assert [(skill.name, skill.points) for skill in player.build().skills] == [("Spear", 2), ("Climbing", 2)]


def test_a_row_added_from_elsewhere_is_brought_into_view(player):
    player.desk.apply("Add", lambda campaign: add_rows(campaign, "ada", "traits", [Trait(name="Luck")]))
    assert player.page.tabs.currentWidget().view.line.item.name == "Luck"


def add_by_name(player, tab, name):
    player.type_in(player.go(tab).adder, name, Key.Key_Return)


def test_a_technological_skill_takes_the_tech_level_and_is_learned_once(player):
    add_by_name(player, "Skills", "first aid")
    add_by_name(player, "Skills", "first aid")
    assert [(row.name, row.tech_level) for row in player.build().skills[2:]] == [("First Aid", "3")]
    assert player.heard == ["First Aid/TL3 is already on the sheet. Press + to raise it."]


def test_names_are_completed_from_the_users_folders_too(player):
    player.desk.folder_entries = entries_of(Library(skills=(Skill(name="Eel Wrangling", points=1),)), "Fen")
    add_by_name(player, "Skills", "eel")
    assert player.build().skills[-1].name == "Eel Wrangling"


def test_a_technique_without_its_skill_says_what_it_needs(player):
    add_by_name(player, "Skills", "jump kick")
    player.press("+")
    assert player.heard == ["More points cannot raise Jump Kick (Karate). Needs Karate."]
    assert "Prerequisites unmet: Jump Kick (Karate)" in player.page.header.flags.text()
    add_by_name(player, "Skills", "karate")
    assert "Prerequisites" not in player.page.header.flags.text()


def test_the_first_trait_can_be_typed_at_once_despite_natural_attacks(player):
    player.desk.apply("Add", lambda campaign: add_rows(campaign, "bo", "traits", [Trait(name="Natural Attacks")]))
    player.desk.show_character("bo")
    assert player.go("Traits").adder.hasFocus()


def test_undo_is_left_to_the_campaign_once_a_row_is_added(player):
    add_by_name(player, "Skills", "stealth")
    asked = QKeyEvent(QEvent.Type.ShortcutOverride, Key.Key_Z, CTRL)
    asked.ignore()
    QApplication.sendEvent(player.page.focusWidget(), asked)
    assert not asked.isAccepted()


def test_with_one_taker_the_amount_is_typed_at_once(player):
    tab = player.go("Gear", "rope")
    player.press("h")
    dialog = tab.findChild(HandOver)
    player.qtbot.keyClick(dialog.focusWidget(), Key.Key_Backspace)
    dialog.accept()
    assert "Type a number." in [label.text() for label in dialog.findChildren(QLabel)]
    player.qtbot.keyClicks(dialog.focusWidget(), "2\r")
    assert [(item.name, item.quantity) for item in player.build("bo").carried] == [("Rope", 2)]


def test_a_row_with_no_container_above_says_so(player):
    player.go("Gear", "mail")
    player.press(Key.Key_Right, modifier=ALT)
    assert "no container" in player.heard[0]


def test_alternative_abilities_are_marked_as_such(player):
    gifts = Trait(name="Gifts", container=True, grouping="alternatives")
    player.desk.apply("Add", lambda campaign: add_rows(campaign, "ada", "traits", [gifts]))
    assert remarks(player.go("Traits").view.line) == ["Alternative abilities"]


def test_one_enter_adds_a_condition_from_the_wounds_tab(player):
    def reply(dialog):
        player.qtbot.keyClicks(dialog.name.box, "stunned\r")

    player.go("Wounds").conditions.setFocus()
    with answering(reply):
        player.press(Key.Key_Insert)
    assert [each.kind for each in player.desk.campaign.character("ada").state.conditions] == ["stunned"]


def test_attacks_show_snap_shot_and_no_column_that_is_empty(player):
    bow = Item(name="Bow", weapons=(Weapon(ranged=True, snap_shot=13, accuracy="2"),))
    player.desk.apply("Add", lambda campaign: add_rows(campaign, "bo", "carried", [bow]))
    player.desk.show_character("bo")
    view = player.go("Attacks").view
    cells = {
        view.lines.headerData(column, Qt.Orientation.Horizontal): view.lines.index(0, column).data()
        for column in range(view.lines.columnCount())
        if not view.isColumnHidden(column)
    }
    assert (cells["SS"], cells["Acc"]) == ("13", "2")
    assert "Bulk" not in cells
