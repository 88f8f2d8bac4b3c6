"""Two versions of one campaign, described so that the user can choose between them."""

from datetime import datetime
from pathlib import Path

from gurps_desk.document.campaign_summary import campaign_differences, campaign_summary
from gurps_desk.model.campaign import Campaign
from gurps_desk.qt.safety.choice_dialog import timestamp_text


def save_conflict_text(ours: Campaign, changed: datetime | None, path: Path, theirs: Campaign | str) -> str:
    """The question about which version to keep. `theirs` is the file's campaign, or why it cannot be read."""
    paragraphs = [
        f"Another program, such as a sync service, has changed {path.name} since you opened or saved it."
        " Which version do you want?",
        f"In this window{f', changed {timestamp_text(changed)}' if changed else ''}:\n{campaign_summary(ours)}",
        f"In the file{_saved_time_text(path)}:\n{theirs if isinstance(theirs, str) else campaign_summary(theirs)}",
    ]
    if isinstance(theirs, Campaign) and (found := campaign_differences(ours, theirs, "the file")):
        paragraphs.append(f"They differ in: {found}.")
    return "\n\n".join((*paragraphs, "The version that you do not choose is kept under File › Restore a Backup."))


def _saved_time_text(path: Path) -> str:
    try:
        return f", saved {timestamp_text(datetime.fromtimestamp(path.stat().st_mtime).astimezone())}"
    except OSError:
        return ""
