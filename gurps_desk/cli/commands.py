"""What each command does. Each returns the exit status."""

import json
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

from gurps_desk.cli.damage_report import DamageReport, hit_from_options
from gurps_desk.cli.error_output import needing_qt, print_error
from gurps_desk.cli.input_files import campaign_in, sheets_in, with_preset
from gurps_desk.cli.sheet_json import sheet_json
from gurps_desk.cli.sheet_text import sheet_text
from gurps_desk.core.errors import DeskError
from gurps_desk.core.text import counted
from gurps_desk.document.gcs_export import GcsExport, export_paths
from gurps_desk.document.imports.import_character import earlier_import, import_with_differences
from gurps_desk.document.imports.import_library import import_library, library_summary
from gurps_desk.document.rulebook import rules_outside_presets
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Character
from gurps_desk.model.state import PlayState
from gurps_desk.play.trial.examples import try_examples
from gurps_desk.rules.conversion import Keep
from gurps_desk.rules.derived.sheet import sheet_of
from gurps_desk.rules.packs import DEFAULT_PRESET, preset_rulebook
from gurps_desk.storage.character_files import is_library_file, read_characters
from gurps_desk.storage.data_folders import lock_file
from gurps_desk.storage.file_names import name_from_path
from gurps_desk.storage.gcs import damaged_rows, read_library
from gurps_desk.storage.tracked_file import TrackedFile


@contextmanager
def _naming_file(file: str) -> Iterator[None]:
    try:
        yield
    except DeskError as error:
        raise DeskError(f"{file} cannot be computed: {error}") from error


def import_sheets(options: Namespace) -> int:
    new = Campaign(name=name_from_path(options.into), rulebook=preset_rulebook(options.rules or DEFAULT_PRESET))
    _refuse_if_open(options.into)
    into = TrackedFile(options.into)
    before = into.read() if options.into.exists() else new
    if before.player_file:
        raise DeskError(f"{options.into} is a player's file. Sheets are imported into the GM's campaign.")
    campaign = with_preset(before, options.rules, options.keep)
    lines, taken, skipped = [], Counter[str](), 0
    for file in options.files:
        try:
            if is_library_file(Path(file)):
                library = read_library(Path(file))
                campaign = import_library(campaign, library)
                unread = (f"Kept, but not evaluated: {each}" for each in damaged_rows(library))
                noun, texts = (
                    "library file",
                    ["\n  ".join((f"Added {library.name}: {library_summary(library)}", *unread))],
                )
            else:
                noun, (campaign, texts) = "sheet", _with_characters_of(campaign, file, options.keep)
        except DeskError as error:
            print_error(error)
            skipped += 1
        else:
            lines += texts
            taken[noun] += len(texts)
    # Saved before anything is printed, so that a closed pipe loses nothing.
    if lines:
        into.write(campaign)
    what = " and ".join(counted(count, noun) for noun, count in taken.items()) or "0 sheets"
    outcome = f"Imported {what} into {options.into}"
    if lines and options.rules and (others := rules_outside_presets(before.rulebook)):
        lines.append(f"Kept, but switched off: {', '.join(rule.name for rule in others)}.")
    print(*lines, outcome + (f"; skipped {counted(skipped, 'file')}." if skipped else "."), sep="\n")
    return int(skipped > 0)


def _with_characters_of(campaign: Campaign, file: str, keep: Keep) -> tuple[Campaign, list[str]]:
    """Import a file's characters. Returns the new campaign and a report on each character."""
    texts = []
    for character, report in read_characters(Path(file), campaign.rulebook):
        verb = "Updated" if earlier_import(campaign, character) else "Added"
        with _naming_file(file):
            campaign, differences = import_with_differences(campaign, character, keep)
        unevaluated = (f"Kept, but not evaluated: {each}" for each in report.unevaluated)
        text = "\n".join((f"{verb} {character.name}: {report.summary}", *differences, *report.notes, *unevaluated))
        texts.append(text.replace("\n", "\n  "))
    return campaign, texts


def export_sheets(options: Namespace) -> int:
    found: list[tuple[Campaign, Character]] = []
    lines, failed = [], False
    for file in options.files:
        try:
            campaign = campaign_in(Path(file))
            found += ((campaign, character) for character in campaign.characters)
        except DeskError as error:
            print_error(error)
            failed = True
    with suppress(OSError):
        # If this fails, so does each write, with its cause.
        options.into.mkdir(parents=True, exist_ok=True)
    sources = {Path(file).resolve() for file in options.files}
    for (campaign, character), path in zip(found, export_paths(options.into, (each for _, each in found)), strict=True):
        try:
            if path.resolve() in sources:
                raise DeskError(f"{path} was not replaced: It is one of the files being read. Use another folder.")
            export = GcsExport(campaign, character, with_secrets=options.gm_only)
            export.write(path, datetime.now().astimezone())
            lines.append("\n  ".join((f"Exported {character.name} to {path}", *export.losses())))
        except DeskError as error:
            print_error(error)
            failed = True
    print(*lines, f"Exported {counted(len(lines), 'sheet')} into {options.into}.", sep="\n")
    return int(failed)


def show_sheets(options: Namespace) -> int:
    if options.rules:
        # An unknown preset is refused once, not for each file.
        preset_rulebook(options.rules)
    to_print, failed = [], False
    for file in options.files:
        try:
            campaign = campaign_in(Path(file), options.rules)
            with _naming_file(file):
                campaign = with_preset(campaign, options.rules, options.keep)
                texts = [] if options.pdf else list(_sheet_texts(campaign, file, options.json))
        except DeskError as error:
            print_error(error)
            failed = True
            continue
        to_print += [campaign] if options.pdf else []
        for text in texts:
            print(text)
    if to_print:
        _write_pdf(to_print, options)
    return int(failed)


def show_damage(options: Namespace) -> int:
    first, *others = _characters_in(options.file)
    if others:
        raise DeskError(f"{options.file} holds {len(others) + 1} characters. Give a file with one.")
    character = first.but(state=PlayState())
    campaign = Campaign(name=name_from_path(options.file), characters=(character,))
    report = DamageReport(campaign, character.id, hit_from_options(campaign, character.id, options))
    print(json.dumps(report.figures) if options.json else report.text)
    return 0


def list_rules(options: Namespace) -> int:
    rules = preset_rulebook(options.preset).rules
    if not rules:
        print(f"The preset {options.preset} has no house rules.", file=sys.stderr)
    width, failed = max((len(rule.id) for rule in rules), default=0), False
    for rule in rules:
        if not options.check:
            print(f"{rule.id:{width}}  {rule.name}: {' '.join(rule.summary.split())}")
            continue
        trials = try_examples(rule)
        print(f"{rule.id:{width}}  {sum(not t.faults for t in trials)} of {counted(len(trials), 'example')} passed")
        for trial in (trial for trial in trials if trial.faults):
            print_error(f"{rule.id}: {trial.example.text} {' '.join(trial.faults)}")
            failed = True
    return int(failed)


def _refuse_if_open(campaign: Path) -> None:
    """Raise if a window has the campaign open. Only Qt can tell a live lock from one left by a crash."""
    if (lock := lock_file(campaign)).exists():
        with needing_qt():
            from gurps_desk.qt.safety.file_lock import is_locked
        if is_locked(lock):
            raise DeskError(f"{campaign} is open in a GURPS Desk window. Import the sheets there, or close it first.")


def _characters_in(path: Path) -> tuple[Character, ...]:
    return tuple(sheet.character for sheet in sheets_in(path))


def _sheet_texts(campaign: Campaign, file: str, as_json: bool) -> Iterator[str]:
    for character in campaign.characters:
        sheet = sheet_of(character, campaign.rulebook)
        yield json.dumps({"file": file, **sheet_json(sheet)}) if as_json else sheet_text(sheet)


def _write_pdf(campaigns: list[Campaign], options: Namespace) -> None:
    if not any(campaign.characters for campaign in campaigns):
        raise DeskError("There are no characters to print.")
    with needing_qt():
        from gurps_desk.qt.printing.pdf import sheets, write_pdf
    # Each file keeps its own rules.
    printouts = [sheets(campaign, campaign.characters, secrets=False) for campaign in campaigns]
    write_pdf(
        lambda paper: [page for printout in printouts for page in printout(paper)],
        name_from_path(options.pdf),
        options.pdf,
        options.paper,
    )
