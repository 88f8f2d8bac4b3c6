"""What a player may change in their file, and the dated record of each change.

The record lets the GM's campaign tell new edits from those it has already ruled on, and when each was made.
"""

from collections.abc import Collection, Iterable, Sequence
from datetime import UTC, datetime

from gurps_desk.core.errors import DeskError
from gurps_desk.document.players.parts import Parts, assembled, differences, parts_of
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Character
from gurps_desk.model.exchange import Edit


def as_player(before: Campaign, after: Campaign, at: datetime | None = None) -> Campaign:
    """In a player's file, refuse what is the GM's to say and record the rest. Any other campaign passes as it is."""
    if before.player_file is None or after.player_file is not before.player_file:
        return after
    if reason := _refusal(before, after):
        raise DeskError(reason)
    return recorded(before, after, at)


def recorded(before: Campaign, after: Campaign, at: datetime | None = None) -> Campaign:
    """The record only grows. An undo is an edit too, since what it takes back may already be with the GM."""
    file, earlier = before.player_file, after.player_file
    if not (file and earlier) or earlier != file.but(edits=file.edits[: len(earlier.edits)]):
        # No player's file, or another version of it, such as a backup.
        return after
    character = after.characters[0]
    if was := differences(parts_of(before.characters[0]), parts_of(character)):
        file = file.but(edits=(*file.edits, Edit(at=at or datetime.now(UTC), was=was)))
    return after.but(player_file=file, name=after.name if file.campaign else character.name)


def edits_in(file: Campaign) -> tuple[Edit, ...]:
    return file.player_file.edits if file.player_file else ()


def unseen(file: Campaign, seen: Collection[str]) -> list[Edit]:
    known = set(seen)
    return [edit for edit in edits_in(file) if edit.id not in known]


def before_edits(character: Character, edits: Sequence[Edit]) -> Character:
    """The character as it was before its latest `edits`."""
    return assembled(character, taken_back(parts_of(character), edits)) if edits else character


def made_at(edits: Iterable[Edit], key: str) -> list[datetime]:
    """When a part was changed, leaving out attempts that were taken back again."""
    own = [edit for edit in edits if key in edit.was]
    fresh_start = max((place for place, edit in enumerate(own) if edit.was[key] == own[0].was[key]), default=0)
    return [edit.at for edit in own[fresh_start:]]


def taken_back(parts: Parts, edits: Sequence[Edit]) -> Parts:
    earlier = {**parts, **{key: part for edit in reversed(edits) for key, part in edit.was.items()}}
    return {key: part for key, part in earlier.items() if part}


def _refusal(before: Campaign, after: Campaign) -> str:
    old = before.characters[0]
    if [each.id for each in after.characters] != [old.id]:
        return "A player's file holds one character."
    new = after.characters[0]
    if after.agenda or after.fight:
        return "Rolls are made at the table, in the GM's campaign."
    if after.library != before.library:
        return "The campaign's library is the GM's to change."
    if after.but(characters=before.characters, log=before.log) != before:
        return "The campaign and its rules are the GM's to change."
    if new.ledger != old.ledger:
        return "Points are the GM's to award."
    # Learning a skill dates it.
    if new.state.but(skills_used=old.state.skills_used) != old.state:
        return "Wounds, fatigue, conditions and ammunition are the GM's to say."
    if any(part.fields.get("gm_only") for part in parts_of(new).values()):
        return "Only the GM can make a row GM-only."
    if _terms(new) != _terms(old):
        return "That is the GM's to say."
    return ""


def _terms(character: Character) -> tuple[object, ...]:
    build = character.build
    return character.role, character.group, character.status, character.dice, build.own_rule, build.counts_points
