"""GCS's lists, templates, body plans and sets of attributes as libraries."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from gurps_desk.core.errors import DeskError, plain_message
from gurps_desk.model.library import Library
from gurps_desk.model.rows import Row, Unevaluated
from gurps_desk.model.tree import walk
from gurps_desk.rules.row_titles import row_title
from gurps_desk.storage.file_names import name_from_path
from gurps_desk.storage.gcs import rows
from gurps_desk.storage.gcs.bodies import body
from gurps_desk.storage.gcs.json_nodes import Node, open_gcs_file
from gurps_desk.storage.gcs.sheet_settings import own_rule
from gurps_desk.storage.gcs.standard_attributes import standard_body

_Reader = Callable[[Node], Row]

_item = partial(rows.item, in_library=True)
_LISTS: dict[str, tuple[str, _Reader]] = {
    ".adq": ("traits", rows.trait),
    ".adm": ("trait_modifiers", lambda node: rows.trait_modifier(node.as_row())),
    ".skl": ("skills", rows.skill),
    ".spl": ("spells", rows.spell),
    ".eqp": ("items", _item),
    ".eqm": ("item_modifiers", lambda node: rows.item_modifier(node.as_row())),
    ".not": ("notes", rows.note),
}
LIBRARY_SUFFIXES = (".gct", ".body", ".attr", *_LISTS)
_UNREAD = "which cannot be read"


def read_library(path: Path) -> Library:
    """Read a GCS library or template. Placeholders stay as `@written@` unless the file itself fills them in."""
    suffix = path.suffix.lower()
    with open_gcs_file(path) as top:
        if suffix not in LIBRARY_SUFFIXES or top.has("profile"):
            raise DeskError(f"It is not a GCS library or template ({', '.join(LIBRARY_SUFFIXES)}).")
        if read_template := {".gct": _template, ".body": _body, ".attr": _attributes}.get(suffix):
            return read_template(top, name_from_path(path))
        if "rows" not in top.data:
            raise DeskError("It has no list of rows.")
        section, read = _LISTS[suffix]
        fields: dict[str, Any] = {section: _rows(read, top, "rows")}
        return Library(name=name_from_path(path), **fields)


def damaged_rows(library: Library) -> list[str]:
    """A line for each field that was left out of a row, or out of a set of attributes."""
    found = (row for section, _ in _LISTS.values() for row in walk(getattr(library, section)))
    lines = [f"{row_title(row)}: {each.what}" for row in found for each in row.unevaluated if _UNREAD in each.what]
    return [*lines, *(each.what for each in library.unevaluated)]


def _template(top: Node, name: str) -> Library:
    if "rows" in top.data:
        raise DeskError("It is a list, not a template.")
    return Library(
        name=name,
        template=True,
        traits=_rows(rows.trait, top, "traits", "advantages"),
        skills=_rows(rows.skill, top, "skills"),
        spells=_rows(rows.spell, top, "spells"),
        items=_rows(_item, top, "equipment"),
        notes=_rows(rows.note, top, "notes"),
        body=body(top.part("body_type")),
    )


def _body(top: Node, name: str) -> Library:
    plan = top if top.has("locations") else top.part("hit_locations", "body_type")
    if not plan.parts("locations"):
        raise DeskError("It has no hit locations.")
    return Library(name=f"{name} (body)", template=True, body=body(plan) or standard_body())


def _attributes(top: Node, name: str) -> Library:
    if not (listed := top.parts("rows", "attributes", "attribute_settings")):
        raise DeskError("It has no attributes.")
    kept: list[Unevaluated] = []
    rule = own_rule(Node({"attributes": [each.data for each in listed]}), kept)
    return Library(name=f"{name} (attributes)", template=True, own_rule=rule, unevaluated=tuple(kept))


def _rows(read: _Reader, holder: Node, *keys: str) -> tuple[Any, ...]:
    listed: object = next(filter(None, map(holder.data.get, keys)), [])
    if not isinstance(listed, list):
        raise DeskError(f"Its “{keys[0]}” is damaged: it should be a list.")
    # An entry that is not a JSON object becomes a placeholder row, so that it is reported with other damaged rows.
    return tuple(_row(read, each) if isinstance(each, dict) else _damaged_row(read, each) for each in listed)


def _damaged_row(read: _Reader, entry: Any) -> Row:
    kept = Unevaluated(what=f"the entry “{str(entry)[:40]}”, {_UNREAD}. It should hold named values.", source=entry)
    return read(Node({})).but(name="Damaged row", unevaluated=(kept,))


def _row(read: _Reader, data: dict[str, Any]) -> Row:
    """Read a row, leaving out and reporting any unreadable field, so that the rest of the library still loads."""
    if isinstance(row := _row_or_error(read, data), Row):
        return row
    children = data["children"] if isinstance(data.get("children"), list) else None
    sound: dict[str, Any] = {}
    kept = []
    for key, value in data.items():
        if key == "children" and children is not None:
            continue
        if isinstance(cause := _row_or_error(read, sound | {key: value}), Row):
            sound[key] = value
        else:
            kept.append(Unevaluated(what=f"its {key.replace('_', ' ')[:40]}, {_UNREAD}. {cause}", source=value))
    row = read(Node(sound))
    row = row.but(unevaluated=(*row.unevaluated, *kept))
    return row.but(container=True, children=_rows(read, Node(data), "children")) if children else row


def _row_or_error(read: _Reader, data: dict[str, Any]) -> Row | str:
    """The row, or why it cannot be read."""
    try:
        return read(Node(data))
    except (DeskError, ValidationError) as error:
        # The report names the row already.
        return re.sub(r"^.*?: (?=Its “)", "", plain_message(error))
