"""The stat blocks in a text file as characters."""

from dataclasses import replace
from pathlib import Path
from textwrap import shorten

from gurps_desk.core.errors import DeskError
from gurps_desk.model.character import Origin
from gurps_desk.model.rule import Rulebook
from gurps_desk.rules.conversion import convert_character
from gurps_desk.storage.file_names import name_from_path
from gurps_desk.storage.importing.import_report import ImportedSheet, report_on
from gurps_desk.storage.importing.plain_rules import plain_rules
from gurps_desk.storage.stat_block.block import LONGEST_PASTE
from gurps_desk.storage.stat_block.building.npc import npc_sheet
from gurps_desk.storage.stat_block.building.trial_build import checked_by_building
from gurps_desk.storage.stat_block.reading.pieces import BlockReading
from gurps_desk.storage.stat_block.reading.reader import read_stat_blocks
from gurps_desk.storage.stat_block.unstated_figures import unstated_figures


def read_stat_block_file(path: Path, rulebook: Rulebook | None = None) -> list[ImportedSheet]:
    """Each character as plain fourth edition. Its report has a line for each doubtful piece."""
    try:
        with path.open(encoding="utf-8-sig") as file:
            source = file.read(LONGEST_PASTE + 1)
        readings = read_stat_blocks(source)
        if len(readings[0].block.figures) < 2:
            raise DeskError("It holds no stat block. One has figures such as ST 12; DX 11.")
        names = [each.block.name or name_from_path(path) for each in readings]
        # With its folder, since two adventures may each have a town.txt with a Guard in it.
        origin = f"{path.resolve().parent.name}/{path.name}"
        return [
            _imported(
                checked_by_building(reading, "4e"), source, name, f"{origin} {names[:place].count(name)}", rulebook
            )
            for place, (reading, name) in enumerate(zip(readings, names, strict=True))
        ]
    except OSError as error:
        raise DeskError(f"{path} cannot be read: {error.strerror}.") from error
    except UnicodeError as error:
        raise DeskError(f"{path} cannot be read: it is not UTF-8 text. Save it as UTF-8.") from error
    except DeskError as error:
        raise DeskError(f"{path} cannot be read: {error}") from error


def _imported(reading: BlockReading, source: str, name: str, origin: str, rulebook: Rulebook | None) -> ImportedSheet:
    sheet = npc_sheet(replace(reading.block, name=name), "4e", rulebook)
    character = convert_character(sheet.character, sheet.rulebook, plain_rules("4e"))
    character = character.but(origin=Origin(id=origin, name=name))
    doubts = (
        f"“{shorten(piece.words_in(source), 80)}” is doubtful. {piece.reason}" if piece.spans else piece.reason
        for piece in reading.doubts
    )
    report = report_on(character)._replace(
        doubts=tuple(dict.fromkeys(doubts)),
        assumed=(*reading.assumed, *unstated_figures(reading.block, sheet)),
        edition=sheet.rulebook.edition,
    )
    return ImportedSheet(character, report)
