"""A GCA5 file as characters."""

from collections.abc import Iterator
from pathlib import Path

from gurps_desk.core.errors import DeskError
from gurps_desk.core.numbers import number_text
from gurps_desk.model.build import Build, Profile
from gurps_desk.model.character import IMPORTED_AWARD, Award, Character, Origin
from gurps_desk.model.rows import Note, Unevaluated
from gurps_desk.storage.file_names import name_from_path
from gurps_desk.storage.gca.armor import body
from gurps_desk.storage.gca.differences import AS_IN_GCA, with_differences_kept
from gurps_desk.storage.gca.equipment import equipment
from gurps_desk.storage.gca.skills import skills, spells
from gurps_desk.storage.gca.source import Source
from gurps_desk.storage.gca.traits import bought, traits
from gurps_desk.storage.gca.xml_nodes import Node, parse_file
from gurps_desk.storage.gcs import json_nodes
from gurps_desk.storage.gcs.sheet_settings import own_rule
from gurps_desk.storage.importing.import_report import (
    ImportedSheet,
    naming_file_in_import_errors,
    report_on,
    with_guessed_role,
)
from gurps_desk.storage.importing.profile_measures import with_height_and_weight

MOST_CHARACTERS = 100

_SETTINGS = {"use_modifying_dice_plus_adds": "usediceaddsconversion", "use_multiplicative_modifiers": "modmultpercents"}
"""GCA's name for each sheet setting that GCS also has, by GCS's name."""


def read_sheets(path: Path) -> list[ImportedSheet]:
    """The characters as plain fourth edition."""
    with naming_file_in_import_errors(path):
        if path.suffix.lower() == ".gca4":
            raise DeskError("It is from GCA4. Open it in GCA5, save it as a .gca5 file, and import that.")
        top = parse_file(path)
        characters = [each for each in top.parts("character") if each.parts("traits/attributes/trait")]
        if top.element.tag != "gca5" or not characters:
            raise DeskError("It is not a character saved by GCA5. Use File › Save there, and not an export.")
        if len(characters) > MOST_CHARACTERS:
            raise DeskError(f"A GCA file may hold at most {MOST_CHARACTERS} characters.")
        return [_sheet(Source(each), name_from_path(path)) for each in characters]


def _sheet(source: Source, file_name: str) -> ImportedSheet:
    node = source.character
    name = node.name or file_name
    total = sum(node.number(f"campaign/{each}points") for each in ("base", "logged", "other"))
    character = Character(
        name=name,
        player=node.text("player"),
        # GCA gives a character no id, so only its name can match an earlier import.
        origin=Origin(id="gca", name=name),
        ledger=(Award(id=IMPORTED_AWARD, points=total, reason="Imported from GCA"),) if total else (),
        build=_build(source),
    )
    report = report_on(character)
    character, lines = with_differences_kept(source, with_guessed_role(character))
    remarks = tuple(f"{AS_IN_GCA}: {line}" for line in lines)
    return ImportedSheet(character, report._replace(doubts=tuple(dict.fromkeys(source.doubts)), remarks=remarks))


def _build(source: Source) -> Build:
    node = source.character
    settings = json_nodes.Node({name: node.flag(f"settings/{theirs}") for name, theirs in _SETTINGS.items()})
    forms = (each.name for each in node.parts("transforms/transform") if each.name != node.text("currenttransform"))
    return Build(
        profile=_profile(source),
        bought=bought(source),
        traits=traits(source),
        skills=skills(source),
        spells=spells(source),
        carried=equipment(source, carried=True),
        stored=equipment(source, carried=False),
        notes=tuple(_notes(node)),
        cash=max(0, source.score("remaining funds")),
        body=body(source),
        own_rule=own_rule(settings, []),
        unevaluated=tuple(Unevaluated(what=f"the alternate form “{form}”") for form in forms),
    )


def _notes(node: Node) -> Iterator[Note]:
    for path in ("description", "notes"):
        if text := node.long_text(path):
            yield Note(source_id=path, name=path.title(), notes=text)


def _profile(source: Source) -> Profile:
    node = source.character
    details = {key.title(): text for key in ("race", "appearance") if (text := node.text(f"vitals/{key}"))}
    profile = Profile(
        age=node.text("vitals/age"),
        tech_level=number_text(source.score("tech level")) if source.attribute("tech level") else "",
        details=details,
        portrait="".join(node.long_text("vitals/portraitimage").split()),
    )
    return with_height_and_weight(profile, node.text("vitals/height"), node.text("vitals/weight"))
