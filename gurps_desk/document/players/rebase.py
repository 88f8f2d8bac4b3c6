"""Rebasing a player's edits onto a newer file from the GM.

Each edit keeps its id and time, because the GM may already have the first few. Only the final sheet is merged in full.
Each earlier stage is worked out from the parts that its edit touched, so the cost grows only with the history. An
inexact stage can at worst show the GM a needless conflict.
"""

from collections.abc import Callable, Mapping, Sequence
from operator import attrgetter

from gurps_desk.document.players.edit_history import parts_before_edits
from gurps_desk.document.players.merge import Change, Merge, is_additive, merge_amounts, merge_order, reordered
from gurps_desk.document.players.sheet_parts import (
    ORDER,
    VALUE,
    Parts,
    changed_parts,
    from_parts,
    order_key,
    order_of,
    order_part,
    parts_of,
)
from gurps_desk.model.character import Character
from gurps_desk.model.player_file import Edit, Part

Stage = dict[str, Part | None]
"""The parts that an edit touched, as they were before it."""

_LEARNED = {"Skill": "skills", "Spell": "spells"}
_BOUGHT = "bought/"


def stages_of(
    edits: Sequence[Edit], sent: Character, merge: Merge, convert: Callable[[Character], Character]
) -> list[Stage]:
    """A stage for each edit of `sent`, repriced for the rules of the `merge`. `convert` applies those rules."""
    if merge.player.conversions == sent.conversions:
        return [edit.was for edit in edits]
    last = parts_of(sent)
    first, values = parts_before_edits(last, edits), _values_in(last)
    ends = (first, parts_of(merge.base)), (last, parts_of(merge.player))
    bought_at_ends = [(_bought_in(old), new) for old, new in ends]
    attributes = {key for _, new in ends for key in _bought_in(new)}

    def convert_rows(rows: Parts) -> Parts:
        """Convert only these rows, since converting a whole sheet is slow."""
        lists = {("", _LEARNED[part.kind]): [key] for key, part in rows.items()}
        orders = {order_key(place): order_part(place, keys) for place, keys in lists.items()}
        return parts_of(convert(from_parts(sent, {**values, **rows, **orders})))

    def repriced(key: str, part: Part | None) -> Part | None:
        for old, new in ends:
            if part == old.get(key):
                return new.get(key)
        return convert_rows({key: part}).get(key) if part and part.kind in _LEARNED else part

    stages = []
    for edit in reversed(edits):
        values = _values_in({**values, **edit.was})
        stage = {key: repriced(key, part) for key, part in edit.was.items()}
        if any(key.startswith(_BOUGHT) for key in edit.was):
            # Attributes go together: where HP stop following ST, a rise in ST buys both.
            known = next((new for old, new in bought_at_ends if old == _bought_in(values)), None) or convert_rows({})
            attributes |= _bought_in(known).keys()
            stage |= {key: known.get(key) for key in attributes}
        stages.append(stage)
    return stages[::-1]


class Rebase:
    def __init__(self, merge: Merge, outcome: Character) -> None:
        self._base, self._player, self._gm, self._outcome = map(parts_of, (merge.base, merge.player, merge.gm, outcome))

    def carried(self, stages: Sequence[Stage]) -> list[Stage]:
        """The player's stages as they would have been on the GM's sheet. Undoing them all gives that sheet."""
        touched = {key for stage in stages for key in stage}
        # What the merge itself changed, such as the order of a list that a row fell into, goes with the last edit.
        from_merge = {key: part for key, part in changed_parts(self._gm, self._outcome).items() if key not in touched}
        current: Stage = dict(self._outcome)
        found: list[Stage] = []
        for stage in reversed(stages):
            was = {key: self._part(key, part) for key, part in stage.items()} | ({} if found else from_merge)
            found.append({key: part for key, part in was.items() if part != current.get(key)})
            current |= was
        return found[::-1]

    def _part(self, key: str, part: Part | None) -> Part | None:
        if part == self._base.get(key):
            return self._gm.get(key)
        if part == self._player.get(key):
            return self._outcome.get(key)
        return self._order(key, part) if key.startswith(f"{ORDER}/") else self._intermediate(key, part)

    def _intermediate(self, key: str, part: Part | None) -> Part | None:
        """The GM's part combined with an intermediate version, which the player changed again later."""
        base, gm = self._base.get(key), self._gm.get(key)
        if self._overruled(key, attrgetter("fields")):
            return gm
        if not (base and part and gm):
            return part
        fields = dict(gm.fields)
        for name, value in part.fields.items():
            if value != base.fields.get(name) and not self._overruled(key, _field(name)):
                fields[name] = value
                if is_additive(Change("set", key, name), part):
                    fields[name] = merge_amounts(key, base.fields.get(name), value, gm.fields.get(name))
        return gm.but(fields=fields)

    def _order(self, key: str, part: Part | None) -> Part | None:
        base, player, gm = order_of(self._base.get(key)), order_of(part), order_of(self._gm.get(key))
        moved = {row for row in set(base) ^ set(player) if not self._overruled(row, attrgetter("holder", "shelf"))}
        rows = [*(row for row in gm if row not in moved), *(row for row in player if row in moved)]
        first, second = (player, gm) if reordered(base, player) else (gm, player)
        like = part or self._gm.get(key)
        return order_part((like.holder, like.shelf), merge_order(rows, first, second)) if like and rows else None

    def _overruled(self, key: str, aspect: Callable[[Part], object]) -> bool:
        """Whether the player changed this aspect of a part, but the GM's version won."""
        sides = (self._base, self._player, self._gm, self._outcome)
        base, player, gm, outcome = (aspect(side[key]) if key in side else None for side in sides)
        return player != base and outcome == gm


def _values_in(parts: Mapping[str, Part | None]) -> Parts:
    return {key: part for key, part in parts.items() if part and part.kind == VALUE}


def _bought_in(parts: Parts) -> Parts:
    return {key: part for key, part in parts.items() if key.startswith(_BOUGHT)}


def _field(name: str) -> Callable[[Part], object]:
    return lambda part: part.fields.get(name)
