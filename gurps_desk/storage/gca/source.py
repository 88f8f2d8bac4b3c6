"""One character of a GCA file, with the lookups that its rows need."""

from functools import cached_property

from gurps_desk.core.errors import DeskError
from gurps_desk.core.numbers import Number
from gurps_desk.core.text import normalize
from gurps_desk.model.build import MOST_ROWS
from gurps_desk.storage.gca.xml_nodes import Node

STATS = {
    **{name: name for name in ("st", "dx", "iq", "ht", "will")},
    "size modifier": "sm",
    "perception": "per",
    "hit points": "hp",
    "fatigue points": "fp",
    "basic speed": "basic_speed",
    "basic move": "basic_move",
    "lifting st": "lifting_st",
    "striking st": "striking_st",
    "fright check": "fright_check",
    **{name: name for name in ("vision", "hearing", "touch")},
    "taste/smell": "taste_smell",
}
"""Our stat ids by GCA's names. Each stat comes after the stats that it is based on."""

_DEEPEST_ROW = 12
_MOST_TARGETS = 50_000


def stat_named(name: str) -> str:
    """Our id for a GCA attribute name. Empty if we have no such stat."""
    name = normalize(name)
    return name if name in STATS.values() else STATS.get(name, "")


class Source:
    def __init__(self, character: Node) -> None:
        self.character = character
        self.doubts: list[str] = []
        self._targets = 0
        rows = character.parts("traits/*/trait")
        if len(rows) > MOST_ROWS:
            raise DeskError(f"A sheet may have at most {MOST_ROWS:,} rows.")
        self.by_key = {row.key: row for row in rows}
        if len(self.by_key) < len(rows) or "" in self.by_key:
            raise DeskError("Its rows do not each have a key of their own.")
        self._attributes = {normalize(row.name): row for row in self.rows("attributes")}

    def rows(self, *lists: str) -> list[Node]:
        return [row for name in lists for row in self.character.parts(f"traits/{name}/trait")]

    def attribute(self, name: str) -> Node | None:
        return self._attributes.get(normalize(name))

    def score(self, name: str) -> Number:
        return row.number("score") if (row := self.attribute(name)) else 0

    def count_targets(self, count: int) -> None:
        """Count bonus targets against a limit. Groups are expanded, so a small file could otherwise make millions."""
        self._targets += count
        if self._targets > _MOST_TARGETS:
            raise DeskError(f"A sheet's bonuses may name at most {_MOST_TARGETS:,} things.")

    def parts_of(self, row: Node) -> list[Node]:
        """A row's children, and the rows that it owns as a template. The row's points include theirs."""
        owned = (key for key in row.keys("ref/pkids") if key in self.by_key and self.by_key[key].flag("ref/owned"))
        return [self.by_key[key] for key in dict.fromkeys((*row.keys("childkeylist"), *owned)) if key in self.by_key]

    def branches(self, rows: list[Node]) -> dict[str, list[Node]]:
        """The rows as a tree: the children of each by its key, and the top level under an empty key."""
        keys = {row.key for row in rows}
        parents = {part.key: row.key for row in rows for part in self.parts_of(row) if part.key in keys}
        branches: dict[str, list[Node]] = {"": []}
        for row in rows:
            above = row.key
            for _ in range(_DEEPEST_ROW):
                above = parents.get(above, "")
            if above:
                raise DeskError(f"“{row.name[:60]}” is inside itself, or more than {_DEEPEST_ROW} rows deep.")
            branches.setdefault(parents.get(row.key, ""), []).append(row)
        return branches

    @cached_property
    def groups(self) -> dict[str, list[Node]]:
        return {normalize(group.name): group.parts("groupitem") for group in self.character.parts("groups/group")}

    @cached_property
    def loadout(self) -> Node | None:
        current = self.character.text("currentloadout")
        return next((each for each in self.character.parts("loadouts/loadout") if each.name == current), None)

    @cached_property
    def body_items(self) -> list[Node]:
        """The body parts, from the load-out if it has any, since only those include its armor."""
        own = self.loadout.parts("body/bodyitem") if self.loadout else []
        return own or self.character.parts("body/bodyitem")
