"""Reading the campaigns and character files that are named on the command line."""

from pathlib import Path

from gurps_desk.cli.error_output import print_error
from gurps_desk.core.text import normalize
from gurps_desk.document.rulebook import adopt_rulebook, with_only_preset
from gurps_desk.model.campaign import Campaign
from gurps_desk.play.engine import settle
from gurps_desk.rules.conversion import Keep
from gurps_desk.rules.packs import preset_rulebook, presets
from gurps_desk.storage.campaign_file import read_campaign
from gurps_desk.storage.character_files import is_character_file, is_library_file, read_characters
from gurps_desk.storage.file_names import name_from_path
from gurps_desk.storage.importing.import_report import ImportedSheet


def sheets_in(path: Path, preset_id: str | None = None) -> list[ImportedSheet]:
    """Read a file's sheets. Warnings about possible misreadings go to stderr, so that stdout stays valid JSON."""
    sheets = read_characters(path, preset_rulebook(preset_id) if preset_id else None)
    for character, report in sheets:
        for doubt in report.doubts:
            print_error(f"{path}: check {character.name}: {doubt}")
        for assumption in report.assumed:
            print_error(f"{path}: assumed for {character.name}: {assumption}")
    return sheets


def campaign_in(path: Path, preset_id: str | None = None) -> Campaign:
    if is_character_file(path) or is_library_file(path):
        sheets = sheets_in(path, preset_id)
        campaign = Campaign(name=name_from_path(path), characters=tuple(sheet.character for sheet in sheets))
        # Third-edition stat blocks show their printed figures only under their own edition.
        editions = {sheet.report.edition for sheet in sheets}
        return with_preset(campaign, editions.pop(), "scores") if len(editions) == 1 else campaign
    return settle(read_campaign(path))


def with_preset(campaign: Campaign, preset_id: str | None, keep: Keep) -> Campaign:
    if not preset_id or (rulebook := with_only_preset(campaign.rulebook, preset_id)) == campaign.rulebook:
        return campaign
    return adopt_rulebook(campaign, rulebook, keep, f"Preset changed to {presets()[normalize(preset_id)].name}")
