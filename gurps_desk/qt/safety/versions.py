"""Two versions of one campaign, described so that the user can choose between them."""

from datetime import datetime
from pathlib import Path

from gurps_desk.document.synopsis import synopsis
from gurps_desk.model.campaign import Campaign
from gurps_desk.qt.safety.choices import when

_MOST_NAMED = 6
_LONGEST_NAME = 40
_PARTS = {
    "name": "the campaign’s name",
    "rulebook": "the rules",
    "fight": "the fight",
    "agenda": "the roll in progress",
    "notes": "the GM’s notes",
    "starting_points": "the starting points",
    "disadvantage_limit": "the disadvantage limit",
    "tech_level": "the tech level",
    "clock": "the game’s date or time",
    "calendar": "the game’s date or time",
    "players": "the players",
    "sessions": "the game sessions",
    "awards": "the list of awards",
    "countdowns": "the countdowns",
    "encounters": "the prepared encounters",
    "table_results": "the notes on table results",
    "library": "the library",
    "log": "the log",
}


def compared(ours: Campaign, changed: datetime | None, path: Path, theirs: Campaign | str) -> str:
    """`theirs` is what the file now holds, or why it cannot be read."""
    paragraphs = [
        f"Another program, such as a sync service, has changed {path.name} since you opened or saved it."
        " Which version do you want?",
        f"In this window{f', changed {when(changed)}' if changed else ''}:\n{synopsis(ours)}",
        f"In the file{_written(path)}:\n{theirs if isinstance(theirs, str) else synopsis(theirs)}",
    ]
    if isinstance(theirs, Campaign) and (found := differences(ours, theirs, "the file")):
        paragraphs.append(f"They differ in: {found}.")
    return "\n\n".join((*paragraphs, "The version that you do not choose is kept under File › Restore a Backup."))


def _written(path: Path) -> str:
    try:
        return f", saved {when(datetime.fromtimestamp(path.stat().st_mtime).astimezone())}"
    except OSError:
        return ""


def differences(ours: Campaign, theirs: Campaign, there_called: str) -> str:
    found = []
    for character in {each.id: each for each in (*theirs.characters, *ours.characters)}.values():
        here, there, name = ours.find(character.id), theirs.find(character.id), character.name[:_LONGEST_NAME]
        if not (here and there):
            found.append(f"{name} (only in {'this window' if here else there_called})")
        elif here != there:
            found.append(f"{name}’s sheet")
    parts = (words for field, words in _PARTS.items() if getattr(ours, field) != getattr(theirs, field))
    found += dict.fromkeys(parts)
    return ", ".join(found[:_MOST_NAMED]) + f", and {len(found) - _MOST_NAMED} more" * (len(found) > _MOST_NAMED)
