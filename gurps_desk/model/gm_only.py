"""Which rows are for the GM only: those so marked, and whatever is inside them."""

from collections.abc import Iterator
from typing import get_args

from gurps_desk.core.memo import cache_by_identity
from gurps_desk.model import tree
from gurps_desk.model.build import Build, Section
from gurps_desk.model.rows import Item, Row, Trait


def rows_without_gm_only(rows: tuple[Row, ...]) -> tuple[Row, ...]:
    """The rows without GM-only rows and modifiers. Returns the same tuple if there are none."""

    def opened(row: Row) -> Row | None:
        if row.gm_only:
            return None
        if isinstance(row, Trait | Item) and (modifiers := rows_without_gm_only(row.modifiers)) is not row.modifiers:
            # A correction may repeat what a GM-only modifier says.
            return row.but(modifiers=modifiers, parameters={})
        return row

    return tree.mapped(rows, opened)


@cache_by_identity(1024)
def build_without_gm_only(build: Build) -> Build:
    """The build without its GM-only rows and modifiers. Returns the same object if there are none."""
    if not any(row.gm_only for row in rows_and_modifiers(build)):
        return build
    return build.but(**{section: rows_without_gm_only(getattr(build, section)) for section in get_args(Section)})


@cache_by_identity(1024)
def gm_only_ids(build: Build) -> frozenset[str]:
    """The ids of the GM-only rows and modifiers, and of everything inside them."""
    known = {row.id for row in rows_and_modifiers(build_without_gm_only(build))}
    return frozenset(row.id for row in rows_and_modifiers(build) if row.id not in known)


def with_secrets_unnamed(build: Build) -> Build:
    """Blank the names and notes of GM-only traits and modifiers, so that no rule matches them. Their bonuses stay."""
    hidden = gm_only_ids(build)

    def unnamed(row: Row) -> Row:
        if isinstance(row, Trait) and any(each.id in hidden for each in tree.walk(row.modifiers)):
            row = row.but(modifiers=tree.mapped(row.modifiers, unnamed), parameters={})
        return row.but(name="", notes="") if row.id in hidden else row

    return build.but(traits=tree.mapped(build.traits, unnamed)) if hidden else build


def rows_and_modifiers(build: Build) -> Iterator[Row]:
    for row in build.all_rows():
        yield row
        if isinstance(row, Trait | Item) and row.modifiers:
            yield from tree.walk(row.modifiers)
