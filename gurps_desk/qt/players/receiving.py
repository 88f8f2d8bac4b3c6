"""Taking in one player's file, whatever it turns out to hold."""

from pathlib import Path

from PySide6.QtWidgets import QMessageBox, QWidget

from gurps_desk.document.players.newcomer import was_dismissed
from gurps_desk.document.players.review import Review, sole_character
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.players.joining import JoiningStep
from gurps_desk.qt.players.review import ReviewStep
from gurps_desk.qt.widgets.dialogs import message_box
from gurps_desk.storage.campaign_file import read_campaign


def receive(window: QWidget, desk: Desk, path: Path) -> None:
    sent = sole_character(file := read_campaign(path))
    if was_dismissed(desk.campaign, file):
        _say(window, f"{path.name} has nothing new, and {sent.name} is no longer in the campaign.")
    elif not desk.campaign.find(sent.id):
        if JoiningStep(window, desk, file).run():
            desk.show_character(sent.id)
    elif not (review := Review(desk.campaign, file)).proposals:
        # Edits that come to nothing still count as received.
        desk.apply(f"Import {sent.name}", lambda _: review.imported(()))
        _say(window, f"{path.name} has nothing new for {review.character.name}.")
    elif ReviewStep(window, desk, review).run():
        desk.show_character(sent.id)


def _say(window: QWidget, text: str) -> None:
    box = message_box(window, text, QMessageBox.Icon.Information)
    box.exec()
    box.deleteLater()
