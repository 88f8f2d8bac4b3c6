import pytest

from gurps_desk.document.document import Document
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.npc.copy_dialog import CopyDialog
from tests.support.game import SWORD, Game, ann, bo, power, trait

LEECH = power("Leech", dice="1", type="HP", reach="C", fixed_level=12)


@pytest.mark.parametrize(("rows", "ending"), [((SWORD,), ""), ((SWORD, LEECH), "Leech.")])
def test_it_names_what_would_not_come_back(qtbot, rows, ending):
    character = ann(*rows)
    qtbot.addWidget(dialog := CopyDialog(Desk(Document(Game(character).campaign)), character))
    dialog.refresh()
    assert dialog.effect.text().partition("these would differ: ")[2] == ending


def test_another_character_can_be_chosen_and_keeps_its_secrets(qtbot):
    campaign = Game(ann(), bo(trait("Traitor").but(gm_only=True))).campaign
    qtbot.addWidget(dialog := CopyDialog(Desk(Document(campaign)), campaign.character("Ann")))
    dialog.secrets.setChecked(True)
    dialog.who.setCurrentText("Bo")
    assert dialog.text.toPlainText().startswith("Bo\n")
    assert "Traitor" not in dialog.text.toPlainText()
