"""A GCS sheet as a character."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from pydantic import ValidationError

from gurps_desk.core.errors import DeskError
from gurps_desk.model.build import Build, Profile
from gurps_desk.model.character import IMPORTED_AWARD, Award, Character, Origin
from gurps_desk.model.rows import Item, Unevaluated
from gurps_desk.model.state import PlayState
from gurps_desk.storage.file_names import name_from_path
from gurps_desk.storage.gcs import rows
from gurps_desk.storage.gcs.amounts import without_thousands_commas
from gurps_desk.storage.gcs.bodies import body
from gurps_desk.storage.gcs.json_nodes import Node, open_gcs_file
from gurps_desk.storage.gcs.sheet_settings import own_rule
from gurps_desk.storage.gcs.standard_attributes import attribute_id
from gurps_desk.storage.gcs.writing.as_exported import embedded_copy
from gurps_desk.storage.gcs.writing.remainder import remainder_of
from gurps_desk.storage.gcs.writing.sheet import DETAILS, sheet_json
from gurps_desk.storage.importing.import_report import ImportedSheet, report_on, with_guessed_role
from gurps_desk.storage.importing.last_import import compress_build
from gurps_desk.storage.importing.profile_measures import with_height_and_weight


def read_sheet(path: Path) -> ImportedSheet:
    """The character as plain fourth edition."""
    with open_gcs_file(path) as top:
        if "rows" in top.data or not (top.has("profile") or top.has("attributes")):
            raise DeskError("It is not a character sheet. Libraries and templates are added in the Library.")
        character = character_in(top, name_from_path(path))
        assert character.origin
        character = character.but(origin=character.origin.but(ancestor=_as_exported(top)))
    return ImportedSheet(character, report_on(character))


def _as_exported(top: Node) -> str:
    """If the file is one of our exports, its compressed build from before any edits in GCS. Otherwise empty."""
    with suppress(DeskError, ValidationError):
        if copy := embedded_copy(top.data):
            return compress_build(character_in(Node(copy), "Exported").build)
    return ""


def character_in(top: Node, file_name: str) -> Character:
    unit = top.part("settings").text("default_weight_units") or "lb"
    character = _character(replace(top, weight_unit=unit), file_name)
    assert character.origin
    remainder = remainder_of(top.data, sheet_json(character))
    return character.but(origin=character.origin.but(remainder=remainder))


def _character(top: Node, file_name: str) -> Character:
    profile, settings = top.part("profile"), top.part("settings")
    attributes = {attribute_id(each.text("attr_id")): each for each in top.parts("attributes")}
    bought = {"sm": profile.number("SM")} | {name: each.number("adj") for name, each in attributes.items()}
    kept: list[Unevaluated] = []
    rule = own_rule(settings, kept)
    build = Build(
        profile=_profile(profile),
        bought={name: levels for name, levels in bought.items() if levels},
        traits=tuple(map(rows.trait, top.parts("traits", "advantages"))),
        skills=tuple(map(rows.skill, top.parts("skills"))),
        spells=tuple(map(rows.spell, top.parts("spells"))),
        carried=tuple(map(rows.item, top.parts("equipment"))),
        stored=tuple(map(rows.item, top.parts("other_equipment"))),
        notes=tuple(map(rows.note, top.parts("notes"))),
        body=body(settings.part("body_type", "hit_locations")),
        own_rule=rule,
        unevaluated=tuple(kept),
    )
    gear = [*top.parts("equipment"), *top.parts("other_equipment")]
    state = PlayState(
        spent={name: each.whole("damage") for name, each in attributes.items() if each.whole("damage") > 0},
        uses_spent=dict(_uses_spent(gear, (*build.carried, *build.stored))),
    )
    name = profile.text("name") or file_name
    character = Character(
        name=name,
        player=profile.text("player_name"),
        origin=Origin(id=top.text("id"), name=name),
        ledger=_ledger(top),
        build=build,
        state=state,
    )
    return with_guessed_role(character)


def _ledger(top: Node) -> tuple[Award, ...]:
    entries = sorted(top.parts("points_record"), key=lambda entry: entry.text("when"))
    record = [
        Award(
            id=f"{IMPORTED_AWARD}-{place}",
            points=entry.number("points"),
            reason=entry.text("reason"),
            date=entry.text("when").partition("T")[0],
        )
        for place, entry in enumerate(entries)
        if entry.number("points")
    ]
    rest = top.number("total_points") - sum(award.points for award in record)
    return (Award(id=IMPORTED_AWARD, points=rest, reason="Imported from GCS"), *record) if rest else tuple(record)


def _uses_spent(nodes: list[Node], items: tuple[Item, ...]) -> Iterator[tuple[str, int]]:
    for node, item in zip(nodes, items, strict=True):
        if (spent := item.max_uses - node.whole("uses")) > 0:
            yield item.id, spent
        yield from _uses_spent(node.parts("children"), item.children)


def _profile(node: Node) -> Profile:
    details = {key.title(): node.text(key) for key in DETAILS if node.text(key)}
    profile = Profile(
        title=node.text("title"),
        gender=node.text("gender"),
        age=node.text("age"),
        tech_level=node.text("tech_level"),
        details=details,
        portrait=node.text("portrait"),
    )
    height, weight = (without_thousands_commas(node.text(key)) for key in ("height", "weight"))
    return with_height_and_weight(profile, height, weight, node.weight_unit)
