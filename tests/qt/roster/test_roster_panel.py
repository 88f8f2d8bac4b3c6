import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit

from gurps_desk.document.document import Document
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Character
from gurps_desk.play.commands.fight import join
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.roster.grouping import roster_entries, same_roster
from gurps_desk.qt.roster.panel import RosterPanel
from tests.support.game import Game, ann, bo
from tests.support.modal_dialogs import answering

CAMPAIGN = Campaign(
    name="Test",
    characters=(
        Character(id="w", name="Wolf", role="npc"),
        Character(id="w1", name="Wolf 1", role="npc", copy_of="w"),
        Character(id="z", name="Zoë", player="Sam"),
        Character(id="a", name="Ann"),
        Character(id="o", name="Old Tom", status="retired"),
    ),
)


@pytest.fixture
def desk(qapp):
    return Desk(Document(CAMPAIGN))


@pytest.fixture
def panel(qtbot, desk):
    qtbot.addWidget(panel := RosterPanel(desk))
    panel.show()
    return panel


def names(entries):
    return {entry.name: names(entry.children) for entry in entries}


def typing(text):
    def reply(dialog):
        dialog.findChild(QLineEdit).setText(text)
        dialog.accept()

    return reply


def test_the_party_comes_first_copies_are_nested_and_the_retired_apart():
    assert list(names(roster_entries(CAMPAIGN)).items()) == [
        ("Party", {"Ann": {}, "Zoë": {}}),
        ("Foes", {"Wolf": {"Wolf 1": {}}}),
        ("Dead and retired", {"Old Tom": {}}),
    ]


@pytest.mark.parametrize(("search", "found"), [("ZOE", {"Party": {"Zoë": {}}}), ("wolf 1", {"Foes": {"Wolf 1": {}}})])
def test_search(search, found):
    assert names(roster_entries(CAMPAIGN, search)) == found


def test_the_sheet_follows_the_arrow_keys_and_a_renamed_character_stays_selected(qtbot, panel, desk):
    panel.tree.setFocus()
    qtbot.keyClick(panel.tree, Qt.Key.Key_Down)
    assert desk.shown_character == "z"
    with answering(typing("Abe")):
        panel.rename.trigger()
    assert [entry.name for entry in panel.tree.selected()] == ["Abe"]


def test_deleting_moves_on_to_someone_else_and_can_be_undone(panel, desk):
    panel.delete.trigger()
    assert (desk.campaign.find("a"), desk.shown_character) == (None, "z")
    desk.document.undo()
    assert desk.campaign is CAMPAIGN


def test_a_new_npc_is_shown_and_can_move_to_a_new_group(panel, desk):
    panel.new_npc.trigger()
    with answering(typing("Bandits")):
        panel.regroup.trigger()
    made = desk.campaign.character(desk.shown_character)
    assert (made.name, made.role, made.group) == ("New NPC", "npc", "Bandits")


def test_a_whole_group_joins_the_fight(qtbot, panel, desk):
    qtbot.keyClick(panel.tree, Qt.Key.Key_Up)
    panel.join.trigger()
    assert {combatant.character for combatant in desk.campaign.fight.combatants} == {"a", "z"}


def test_a_character_changes_between_player_character_and_npc(panel, desk):
    desk.show_character("a")
    for offered, folder in (("&Make NPC", "Foes"), ("&Make Player Character", "Party")):
        assert panel.toggle_npc.text() == offered
        panel.toggle_npc.trigger()
        assert "Ann" in names(roster_entries(desk.campaign))[folder]


@pytest.mark.parametrize(
    "change",
    [{"name": "Anne"}, {"group": "Scouts"}, {"role": "npc"}, {"status": "dead"}, {"copy_of": "w"}, {"player": "Kit"}],
)
def test_the_list_follows_all_that_it_shows_or_searches(change):
    assert not same_roster(CAMPAIGN, CAMPAIGN.changing("a", lambda ann: ann.but(**change)))


def test_the_list_follows_who_is_fighting_but_not_how_they_fare():
    assert not same_roster(CAMPAIGN, join(CAMPAIGN, "a"))
    assert same_roster(CAMPAIGN, CAMPAIGN.changing("a", lambda ann: ann.with_state(spent={"hp": 3})))


def test_a_dead_foe_joins_a_fight_as_a_fresh_copy(panel, desk):
    desk.apply("Kill", lambda campaign: campaign.changing("w", lambda wolf: wolf.but(status="dead")))
    desk.show_character("w")
    panel.join.trigger()
    (joined,) = (desk.campaign.character(each.character) for each in desk.campaign.fight.combatants)
    assert (joined.copy_of, joined.status) == ("w", "active")


def test_after_a_deletion_the_selection_stays_in_the_folder(panel, desk):
    for name in ("Bear", "Yeti"):
        desk.apply(
            "Add", lambda campaign, name=name: campaign.with_character(Character(id=name, name=name, role="npc"))
        )
    desk.show_character("Yeti")
    panel.delete.trigger()
    assert (desk.shown_character, panel.tree.current().name) == ("w", "Wolf")
    desk.show_character("Bear")
    panel.delete.trigger()
    assert desk.shown_character == "w"


def test_an_automatic_npc_who_joins_late_rolls_initiative_unasked(panel, desk):
    game = Game(ann(), bo(), rules=["rolled-initiative"]).start(6, 1)
    # So quick that no roll ties, which would ask the others to roll again.
    wolf = Character(id="w", name="Wolf", role="npc", dice="automatic").with_build(bought={"dx": 60})
    desk.document.apply("Set up", lambda _: game.campaign.with_character(wolf))
    desk.show_character("w")
    panel.join.trigger()
    assert (len(desk.campaign.fight.combatants), desk.campaign.agenda) == (3, ())


def test_a_refused_name_keeps_the_dialog_open_with_the_reason(panel, desk):
    def reply(dialog):
        typing(" ")(dialog)
        assert (dialog.isVisible(), dialog.refusal.text()) == (True, "A character needs a name.")
        typing("Abe")(dialog)

    desk.show_character("a")
    with answering(reply):
        panel.rename.trigger()
    assert desk.campaign.character("a").name == "Abe"


def test_down_goes_from_the_search_to_its_first_match(qtbot, panel, desk):
    with qtbot.waitActive(panel):
        panel.activateWindow()
    panel.setFocus()
    qtbot.keyClicks(panel.search, "zo")
    qtbot.keyClick(panel.search, Qt.Key.Key_Down)
    assert (desk.shown_character, panel.tree.hasFocus()) == ("z", True)
