"""Writing players' files, and telling the GM where they are."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from gurps_desk.core.errors import DeskError
from gurps_desk.core.text import counted
from gurps_desk.document.players.export import player_file_for
from gurps_desk.model.campaign import Campaign
from gurps_desk.play.state.participants import living_party
from gurps_desk.qt.campaign.wall_clock import now
from gurps_desk.qt.players.file_ready_message import show_file_ready
from gurps_desk.qt.widgets.dialogs import ask_where_to_save, warn
from gurps_desk.storage.player_file import export_path, export_player_file, export_player_file_to_folder

_MOST_LISTED = 15


def export_one(window: QWidget, campaign: Campaign, character_id: str, folder: Path) -> Path | None:
    """Ask where to save a player's file, starting in `folder`, and write it. Returns its path, or None."""
    try:
        file = player_file_for(campaign, character_id, now())
        if path := ask_where_to_save(window, "Export a player’s file", export_path(file, folder), "Players’ files"):
            export_player_file(file, path)
            show_file_ready(window, f"Exported. Send this file to the player:\n\n{path}", path)
    except DeskError as error:
        warn(window, str(error))
        return None
    return path


def export_party(window: QWidget, campaign: Campaign, folder: Path) -> None:
    written, failures = [], []
    for character in living_party(campaign):
        try:
            written.append(export_player_file_to_folder(player_file_for(campaign, character.id, now()), folder).name)
        except DeskError as error:
            failures.append(str(error))
    heading = f"Exported {counted(len(written), 'file')} to {folder}"
    if written:
        heading += "\nSend each player theirs."
    lines = [*failures, *written]
    text = "\n".join((heading, "", *lines[:_MOST_LISTED], *["…"] * (len(lines) > _MOST_LISTED)))
    show_file_ready(window, text, folder, warning=bool(failures))
