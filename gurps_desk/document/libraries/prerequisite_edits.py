"""Adding a row's prerequisites from the libraries, and their prerequisites in turn."""

import math
from collections.abc import Iterable, Iterator

from gurps_desk.core.errors import DeskError
from gurps_desk.document.libraries.library_edits import add_to_sheet
from gurps_desk.document.sheet_edits.point_edits import at_level
from gurps_desk.document.sheet_edits.row_edits import added_ids, locate, replace_row, rows_of
from gurps_desk.model.build import Section
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.matching import text_matches
from gurps_desk.model.prerequisite import Prerequisite
from gurps_desk.model.rows import Learned, Row, Skill, Trait
from gurps_desk.model.tree import leaves
from gurps_desk.rules.derived.prerequisites import is_met, prerequisites_of
from gurps_desk.rules.derived.sheet import Sheet, sheet_of
from gurps_desk.rules.row_titles import row_title
from gurps_desk.storage.libraries.search import LibraryIndex

_SECTIONS: dict[str, Section] = {"trait": "traits", "skill": "skills", "spell": "spells"}
_LONGEST_CHAIN = 30


def add_prerequisites(campaign: Campaign, character_id: str, row_id: str, index: LibraryIndex) -> Campaign:
    """Add a row's missing prerequisites. One that leaves a choice, such as six spells of a college, stays flagged."""
    buyer = _Buyer(campaign, character_id, index)
    buyer.buy_prerequisites(row_id)
    if buyer.campaign is campaign:
        row = locate(buyer.sheet.build, row_id)[1]
        needs = "".join(f" {need}." for need in buyer.sheet.unmet(row))
        raise DeskError(f"Nothing more can be added for {row_title(row)} from the libraries.{needs}")
    return buyer.campaign


class _Buyer:
    def __init__(self, campaign: Campaign, character_id: str, index: LibraryIndex) -> None:
        self.campaign, self._owner, self._index = campaign, character_id, index
        self._chain: list[str] = []
        self._handled: dict[str, Campaign] = {}
        """For each row handled, the campaign just afterwards. The row is skipped until the campaign changes."""

    @property
    def sheet(self) -> Sheet:
        return sheet_of(self.campaign.character(self._owner), self.campaign.rulebook)

    def buy_prerequisites(self, row_id: str) -> None:
        is_stale = self._handled.get(row_id) is not self.campaign
        if is_stale and row_id not in self._chain and len(self._chain) < _LONGEST_CHAIN:
            self._chain.append(row_id)
            row = locate(self.sheet.build, row_id)[1]
            for need in prerequisites_of(self.sheet, row):
                self._meet(row, need)
            self._handled[self._chain.pop()] = self.campaign

    def _meet(self, row: Row, need: Prerequisite) -> None:
        if need.kind == "any":
            # The first choice that can be met in full.
            for part in need.parts:
                before = self.campaign
                if not is_met(self.sheet, row, need):
                    self._meet(row, part)
                if not is_met(self.sheet, row, need):
                    self.campaign = before
        elif need.kind == "all":
            for part in need.parts if not is_met(self.sheet, row, need) else ():
                self._meet(row, part)
        elif need.kind in _SECTIONS and need.has and need.name:
            self._buy(row, need, _SECTIONS[need.kind])

    def _buy(self, row: Row, need: Prerequisite, section: Section) -> None:
        before, build = self.campaign, self.sheet.build
        known = next((each.id for each in _named(need, leaves(rows_of(build, section))) if each.id != row.id), "")
        if not is_met(self.sheet, row, need):
            known = known or self._add(need, section)
            if known:
                self._raise_level(locate(self.sheet.build, known)[1], need)
        if not is_met(self.sheet, row, need):
            self.campaign = before
        elif known:
            self.buy_prerequisites(known)

    def _add(self, need: Prerequisite, section: Section) -> str:
        """Add the library row that `need` names, and return its new id. Empty if no name matches, or several do."""
        # Skip rows with a placeholder, which the user would have to fill in.
        rows = (entry.content for entry in self._index.entries if entry.kind == section and "«" not in entry.title)
        offered = list(_named(need, (row for row in rows if isinstance(row, Row) and not row.container)))
        if not offered or len({row.name for row in offered}) > 1:
            return ""
        build = self.sheet.build
        self.campaign = add_to_sheet(self.campaign, self._owner, offered[:1])
        return added_ids(build, self.sheet.build, [section])[0]

    def _raise_level(self, row: Row, need: Prerequisite) -> None:
        level = need.amount.number if need.amount and need.amount.compare in ("at_least", "is") else 0
        if isinstance(row, Trait):
            row = row.but(enabled=True, levels=None if row.levels is None else max(row.levels, level))
        elif isinstance(row, Skill) and self.sheet.level_of(row) < level:
            row = at_level(self.sheet, row, math.ceil(level))
        elif isinstance(row, Learned) and not row.points and row.fixed_level is None:
            row = row.but(points=1)
        self.campaign = replace_row(self.campaign, self._owner, row)


def _named(need: Prerequisite, rows: Iterable[Row]) -> Iterator[Row]:
    for row in rows:
        if text_matches(need.name, row.name) and text_matches(need.specialty, getattr(row, "specialty", "")):
            yield row
