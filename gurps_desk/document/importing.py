"""Bringing an imported character into a campaign, for the first time or again."""

from collections import defaultdict, deque
from collections.abc import Iterator
from typing import Any

from gurps_desk.core.numbers import Number, shown
from gurps_desk.document.editing import ROW_TYPES, rows_of
from gurps_desk.model.build import Build
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Award, Character
from gurps_desk.model.rows import Row
from gurps_desk.model.rule import Rulebook
from gurps_desk.model.tree import find, inserted, mapped, walk
from gurps_desk.model.weapon import Weapon
from gurps_desk.play.advancement.idleness import with_new_skills_dated
from gurps_desk.play.advancement.lock import past_the_lock
from gurps_desk.rules.conversion import Keep, converted
from gurps_desk.storage.gcs import IMPORTED_AWARD

_PLAIN_RULES = Rulebook()
_NOT_IN_GCS = ("snap_shot", "length", "missile", "two_handed", "mounted", "crewed", "bare")


def earlier_import(campaign: Campaign, character: Character) -> Character | None:
    """The character that importing this one would update."""
    matches = (old for old in campaign.characters if old.origin == character.origin and not old.copy_of)
    return next(matches, None) if character.origin else None


def import_character(campaign: Campaign, character: Character, keep: Keep = "scores") -> Campaign:
    """Add a plain fourth-edition character under the campaign's rules, or update the build of its earlier import."""
    if old := earlier_import(campaign, character):
        character = old.but(
            build=_rebuilt(old.build, character.build),
            ledger=_ledger(old, character),
            conversions=(),
        )
    character = converted(character, _PLAIN_RULES, campaign.rulebook, keep)
    if old:
        campaign, character = past_the_lock(campaign, old, character), with_new_skills_dated(campaign, old, character)
    return campaign.with_character(character)


def awarded_twice(old: Character, new: Character) -> Number:
    """Points awarded here that the file's total has risen by, and so is taken to hold already."""
    imported = sum(award.points for award in old.ledger if award.id == IMPORTED_AWARD)
    awarded = sum(award.points for award in old.ledger if award.id != IMPORTED_AWARD and award.points > 0)
    return max(0, min(new.total_points - imported, awarded))


def _ledger(old: Character, new: Character) -> tuple[Award, ...]:
    twice = awarded_twice(old, new)
    less = f": {shown(new.total_points)}, less {shown(twice)} entered below" if twice else ""
    imported = (award.but(points=award.points - twice, reason=award.reason + less) for award in new.ledger)
    return (*imported, *(award for award in old.ledger if award.id != IMPORTED_AWARD))


def _rebuilt(old: Build, new: Build) -> Build:
    """Play state refers to rows and weapons by id, so those that came from the same source keep theirs.

    They also keep the figures that GCS has no place for.
    """
    rows: dict[str, deque[Row]] = defaultdict(deque)
    for section in ROW_TYPES:
        for row in walk(rows_of(old, section)):
            if row.source_id:
                rows[row.source_id].append(row)

    def as_before(row: Row) -> Row:
        if not rows[row.source_id]:
            return row
        was = rows[row.source_id].popleft()
        return row.but(
            id=was.id,
            gm_only=was.gm_only,
            weapons=tuple(_same_weapons(was.weapons, row.weapons)),
            bonuses=(*row.bonuses, *(bonus for bonus in was.bonuses if bonus.to == "pd")),
        )

    sections: dict[str, Any] = {section: mapped(rows_of(new, section), as_before) for section in ROW_TYPES}
    present = {row.id for section in sections.values() for row in walk(section)}
    for section in ROW_TYPES:
        for parent_id, secret in _secrets(rows_of(old, section), present):
            parent = find(sections[section], parent_id)
            missing = mapped((secret,), lambda row: None if row.id in present else row)
            sections[section] = inserted(sections[section], missing, parent_id if parent and parent.container else "")
    return new.but(**sections, cash=old.cash)


def _same_weapons(old: tuple[Weapon, ...], new: tuple[Weapon, ...]) -> Iterator[Weapon]:
    """The oldest sheets give weapons no id, so those go by their usage."""
    earlier = {weapon.source_id or (weapon.usage, weapon.ranged): weapon for weapon in old}
    for weapon in new:
        was = earlier.pop(weapon.source_id or (weapon.usage, weapon.ranged), weapon)
        yield weapon.but(**{field: getattr(was, field) for field in ("id", *_NOT_IN_GCS)})


def _secrets(rows: tuple[Row, ...], present: set[str], parent_id: str = "") -> Iterator[tuple[str, Row]]:
    """The GM's own rows, which the player's file knows nothing about, and where each was."""
    for row in rows:
        if row.gm_only and row.id not in present:
            yield parent_id, row
        else:
            yield from _secrets(row.children, present, row.id)
