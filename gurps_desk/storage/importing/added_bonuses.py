"""Adding the bonuses that make one program's figures agree with another's."""

from collections import defaultdict
from collections.abc import Iterable
from typing import get_args

from gurps_desk.model.bonus import Bonus
from gurps_desk.model.build import Build, Section
from gurps_desk.model.rows import Row
from gurps_desk.model.tree import mapped


def with_bonuses(build: Build, bonuses: Iterable[tuple[str, Bonus]]) -> Build:
    """The build with the bonuses added. Each bonus is paired with the id of the row that is to hold it."""
    by_row: dict[str, list[Bonus]] = defaultdict(list)
    for row_id, bonus in bonuses:
        by_row[row_id].append(bonus)

    def holding(row: Row) -> Row:
        return row.but(bonuses=(*row.bonuses, *by_row[row.id])) if row.id in by_row else row

    return build.but(**{section: mapped(getattr(build, section), holding) for section in get_args(Section)})
