"""Importing one player's file: a new character, changes to review, or nothing new."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from gurps_desk.document.players.new_character import was_deleted
from gurps_desk.document.players.review import Review, sole_character
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.players.new_character_dialog import NewCharacterDialog
from gurps_desk.qt.players.review_dialogs import ReviewDialog
from gurps_desk.qt.widgets.dialogs import inform
from gurps_desk.storage.campaign_file import read_campaign


def import_player_file(window: QWidget, desk: Desk, path: Path) -> None:
    sent = sole_character(file := read_campaign(path))
    if was_deleted(desk.campaign, file):
        inform(window, f"{path.name} has nothing new, and {sent.name} is no longer in the campaign.")
    elif not desk.campaign.find(sent.id):
        if NewCharacterDialog(window, desk, file).run():
            desk.show_character(sent.id)
    elif not (review := Review(desk.campaign, file)).proposals:
        # Edits with no net effect are still marked as received.
        desk.apply(f"Import {sent.name}", lambda _: review.merged(()))
        inform(window, f"{path.name} has nothing new for {review.character.name}.")
    elif ReviewDialog(window, desk, review).run():
        desk.show_character(sent.id)
