"""The three-way merge of an imported file with the campaign's sheet. The file acts as `Merge`'s player."""

from collections.abc import Iterator
from typing import Any

from pydantic import JsonValue

from gurps_desk.core.numbers import exact
from gurps_desk.document.players.merge import Change, Merge
from gurps_desk.document.players.sheet_parts import ORDER, VALUE, parts_of
from gurps_desk.model.character import Character
from gurps_desk.model.player_file import Part


class FileMerge(Merge):
    def __init__(self, ancestor: Character | None, file: Character, here: Character) -> None:
        super().__init__(ancestor or here, file, here, _base(ancestor, file, here))

    @property
    def wanted(self) -> list[Change]:
        """Every change but the removal of a GM-only row, since the file's author may not know all that is in it."""
        return [change for change in self.changes if not (change.verb == "remove" and self._is_secret(change.key))]

    def merged_value(self, change: Change) -> JsonValue:
        return _merged_bonuses(*self.values(change)) if change.field == "bonuses" else super().merged_value(change)

    def _adds_up(self, change: Change) -> bool:
        """Amounts never add up: arrows crossed off in both programs were shot only once."""
        return False

    def _field_changes(self, change: Change) -> Iterator[tuple[Change, bool]]:
        if change.field != "bonuses":
            yield from super()._field_changes(change)
            return
        base, file, here = self.values(change)
        if (merged := _merged_bonuses(base, file, here)) != here:
            yield change, _by_kind(merged) != _by_kind(_merged_bonuses(base, here, file))

    def _is_secret(self, key: str) -> bool:
        if (part := self._gm.get(key)) is None:
            return False
        return bool(part.fields.get("gm_only")) or (part.shelf == "children" and self._is_secret(part.holder))


def _base(ancestor: Character | None, file: Character, here: Character) -> dict[str, Part]:
    """The merge base: the ancestor's parts, and an inferred part wherever both sides have one and it does not."""
    theirs, ours = parts_of(file), parts_of(here)
    if ancestor:
        base = dict(parts_of(ancestor))
    else:
        # Only what came from the file has a source id.
        base = {key: part for key, part in ours.items() if part.kind == ORDER or part.fields.get("source_id")}
        base |= {key: part for key, part in theirs.items() if part.kind == ORDER}
    for key, part in theirs.items():
        if key not in ours or part.kind == ORDER or (ancestor and (key in base or part.kind == VALUE)):
            continue
        file_leads = ancestor is not None and not ours[key].fields.get("gm_only")
        base[key] = _inferred_base(part, ours[key], file_leads)
    if not ancestor:
        # An attribute with no levels bought has no part.
        for key in theirs.keys() ^ ours.keys():
            if (part := theirs.get(key) or ours[key]).holder == "bought" and exact(part.fields[VALUE]) < 0:
                base[key] = part
    return base


def _inferred_base(file: Part, here: Part, file_leads: bool) -> Part:
    """A base that has the sheet's value where the file's should win, and the file's elsewhere."""

    def chosen(name: str) -> JsonValue:
        theirs, ours = file.fields[name], here.fields.get(name)
        if name == "bonuses":
            theirs_by_kind, ours_by_kind = _by_kind(theirs), _by_kind(ours)
            if file_leads:
                return [bonus for kind in theirs_by_kind for bonus in ours_by_kind.get(kind, ())]
            return [bonus for kind in ours_by_kind for bonus in theirs_by_kind.get(kind, ())]
        if name == "gm_only" or _is_blank(theirs):
            return theirs
        if file_leads or _is_blank(ours):
            return ours
        # Characters mostly advance, so the higher figure is the later one.
        advances = file.holder == "bought" or name == "levels" or (name == "points" and file.kind in ("Skill", "Spell"))
        return ours if advances and exact(theirs) > exact(ours) else theirs

    return file.but(fields={name: chosen(name) for name in file.fields})


def _is_blank(value: JsonValue) -> bool:
    return value in (None, "", [], {})


def _merged_bonuses(base: JsonValue, file: JsonValue, here: JsonValue) -> JsonValue:
    """Merge each kind of bonus separately, so that Passive Defense entered here survives a change of DR in the file."""
    was, theirs, ours = map(_by_kind, (base, file, here))
    merged = ours | {kind: theirs.get(kind, []) for kind in was | theirs if theirs.get(kind) != was.get(kind)}
    merged = {kind: bonuses for kind, bonuses in merged.items() if bonuses}
    if merged in (ours, theirs):
        return here if merged == ours else file
    return [bonus for bonuses in merged.values() for bonus in bonuses]


def _by_kind(bonuses: Any) -> dict[str, list[JsonValue]]:
    found: dict[str, list[JsonValue]] = {}
    for bonus in bonuses or ():
        found.setdefault(bonus["to"], []).append(bonus)
    return found
