"""Bringing an imported character into a campaign, for the first time or again."""

from collections import defaultdict, deque
from collections.abc import Hashable, Iterator, Mapping
from itertools import chain

from gurps_desk.core.numbers import Number, shown
from gurps_desk.document.editing import ROW_TYPES, Rows, rows_of
from gurps_desk.model.build import Build
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Award, Character
from gurps_desk.model.rows import Item, Row, Trait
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
    def sections(build: Build) -> dict[str, Rows]:
        return {section: rows_of(build, section) for section in ROW_TYPES}

    return new.but(**_renewed(sections(old), sections(new)), cash=old.cash)


def _renewed(old: Mapping[str, Rows], new: Mapping[str, Rows]) -> dict[str, Rows]:
    """The `new` lists, with what the file could not know of the `old`. A row may have moved from one to another."""
    earlier: dict[str, deque[Row]] = defaultdict(deque)
    for row in walk(chain.from_iterable(old.values())):
        if row.source_id:
            earlier[row.source_id].append(row)

    def as_before(row: Row) -> Row:
        return _same_row(earlier[row.source_id].popleft(), row) if earlier[row.source_id] else row

    lists = {name: mapped(rows, as_before) for name, rows in new.items()}
    present = {row.id for rows in lists.values() for row in walk(rows)}
    for name, rows in old.items():
        for parent_id, secret in _secrets(rows, present):
            parent = find(lists[name], parent_id)
            missing = mapped((secret,), lambda row: None if row.id in present else row)
            lists[name] = inserted(lists[name], missing, parent_id if parent and parent.container else "")
    return lists


def _same_row(old: Row, new: Row) -> Row:
    """It keeps its id, by which play state knows it, and whatever GCS has no place for."""
    if isinstance(old, Trait | Item) and isinstance(new, type(old)):
        new = new.but(**_renewed({"modifiers": old.modifiers}, {"modifiers": new.modifiers}))
    return new.but(
        id=old.id,
        gm_only=old.gm_only,
        weapons=tuple(_same_weapons(old.weapons, new.weapons)),
        bonuses=(*new.bonuses, *(bonus for bonus in old.bonuses if bonus.to == "pd")),
    )


def _same_weapons(old: tuple[Weapon, ...], new: tuple[Weapon, ...]) -> Iterator[Weapon]:
    earlier: dict[Hashable, deque[Weapon]] = defaultdict(deque)
    for weapon in old:
        earlier[_known_by(weapon)].append(weapon)
    for weapon in new:
        was = alike.popleft() if (alike := earlier[_known_by(weapon)]) else weapon
        yield weapon.but(**{field: getattr(was, field) for field in ("id", *_NOT_IN_GCS)})


def _known_by(weapon: Weapon) -> Hashable:
    """The oldest sheets give weapons no id, so those go by their usage."""
    return weapon.source_id or (weapon.usage, weapon.ranged)


def _secrets(rows: Rows, present: set[str], parent_id: str = "") -> Iterator[tuple[str, Row]]:
    """The GM's own rows, which the player's file knows nothing about, and where each was."""
    for row in rows:
        if row.gm_only and row.id not in present:
            yield parent_id, row
        else:
            yield from _secrets(row.children, present, row.id)
