"""What a player may change in their file, and the dated history of their edits.

The history lets the GM's campaign tell new edits from those it has already reviewed, and when each was made.
"""

from collections.abc import Collection, Iterable, Sequence
from datetime import UTC, datetime, timedelta

from gurps_desk.core.errors import DeskError
from gurps_desk.document.players.merge import Change
from gurps_desk.document.players.patches import UNCHANGED, all_unpacked, packed, unpacked
from gurps_desk.document.players.sheet_parts import Parts, changed_parts, from_parts, parts_of
from gurps_desk.document.players.tracked_state import tracked_state_of, with_used_up_restored
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Award, Character
from gurps_desk.model.player_file import Edit, Part, PlayerFile

_JOIN_WINDOW = timedelta(minutes=1)
"""How long further edits are joined to one entry. Short, because the spending lock sees only its start and end."""
_PLAYED_IN = ("characters", "log", "withheld_names", "fight", "agenda", "countdowns", "clock", "mana")


def with_player_edit(
    before: Campaign, after: Campaign, at: datetime | None = None, unsaved: set[str] | None = None
) -> Campaign:
    """In a player's file, refuse changes that only the GM may make and record the rest. Other campaigns pass as is."""
    if before.player_file is None or after.player_file is not before.player_file:
        return after
    if reason := _refusal(before, after):
        raise DeskError(reason)
    return with_edit_recorded(before, after, at, unsaved)


def with_edit_recorded(
    before: Campaign, after: Campaign, at: datetime | None = None, unsaved: set[str] | None = None
) -> Campaign:
    """Add the change to the history. An undo is recorded too, since the GM may already have the edit that it undoes.

    `unsaved` collects the ids of new edits, and the caller empties it on saving. The GM cannot have seen those, so
    further changes to the same parts are joined to them.
    """
    file, earlier = before.player_file, after.player_file
    if not (file and earlier and _continues(file, earlier)):
        # No player's file, or another version of it, such as a backup.
        return after
    character, at = after.characters[0], at or datetime.now(UTC)
    file = _with_play_dated(file, before, after, at)
    old, new = (parts_of(with_used_up_restored(each.characters[0], file)) for each in (before, after))
    if was := changed_parts(old, new):
        edit, edits = Edit(at=at, was=was), list(file.edits)
        place = _joinable_index(edit, edits, unsaved or ())
        if place < len(edits):
            run = unpacked(edits[place], old, {each.id: each for each in edits})
            edit = run.but(was=was | run.was, until=edit.at) if run.was else edit.but(id=run.id)
        edits[place : place + 1] = [packed(edit, new, edits[:place])]
        file = file.but(edits=tuple(edits))
        if unsaved is not None:
            unsaved.add(edit.id)
    return after.but(player_file=file, name=after.name if file.campaign else character.name)


def _continues(file: PlayerFile, earlier: PlayerFile) -> bool:
    ids, earlier_ids = ([edit.id for edit in each.edits] for each in (file, earlier))
    return ids[: len(earlier_ids)] == earlier_ids and (file.campaign, file.exported) == (
        earlier.campaign,
        earlier.exported,
    )


def _with_play_dated(file: PlayerFile, before: Campaign, after: Campaign, at: datetime) -> PlayerFile:
    old, new = (tracked_state_of(each, each.characters[0]) for each in (before, after))
    if old.but(clock=new.clock) == new:
        return file
    # Later than the last, even if the computer's clock has been put back.
    played = max(at, file.played + timedelta.resolution) if file.played else at
    return file.but(start=file.start or old, played=played)


def _joinable_index(edit: Edit, edits: Sequence[Edit], unsaved: Collection[str]) -> int:
    """The index of the unsaved edit that this one can be joined to, or else `len(edits)`."""
    for place in reversed(range(len(edits))):
        run = edits[place]
        if run.id not in unsaved:
            break
        changed = {*run.was, *(key for key, patch in run.patches.items() if patch != UNCHANGED)}
        if {*run.was, *run.patches} == edit.was.keys() and (not changed or run.at <= edit.at < run.at + _JOIN_WINDOW):
            return place
        if changed & edit.was.keys():
            break
    return len(edits)


def edits_in(file: Campaign) -> tuple[Edit, ...]:
    return file.player_file.edits if file.player_file else ()


def unseen_edits(file: Campaign, seen: Collection[str]) -> list[Edit]:
    """The edits whose ids are not in `seen`, unpacked as `change_times` and `parts_before_edits` need them."""
    known, parts = set(seen), parts_of(with_used_up_restored(file.characters[0], file.player_file))
    return [edit for edit in all_unpacked(edits_in(file), parts) if edit.id not in known]


def before_edits(character: Character, edits: Sequence[Edit]) -> Character:
    """The character as it was before its latest `edits`."""
    parts = parts_of(character)
    return from_parts(character, parts_before_edits(parts, all_unpacked(edits, parts))) if edits else character


def change_times(edits: Iterable[Edit], change: Change, now: Part | None) -> list[datetime]:
    """When the edits behind a change were made, leaving out any that were undone. `now` is the part as it is."""

    def aspect(part: Part | None) -> object:
        if part and change.field:
            return part.fields.get(change.field)
        # Writing notes on a new row is no part of buying it.
        return part and part.but(fields=part.fields | {"notes": ""})

    own = [edit for edit in edits if change.key in edit.was]
    stages = [*(aspect(edit.was[change.key]) for edit in own), aspect(now)]
    fresh_start = max((place for place in range(len(own)) if stages[place] == stages[0]), default=0)
    made = (own[place] for place in range(fresh_start, len(own)) if stages[place] != stages[place + 1])
    return [moment for edit in made for moment in (edit.at, edit.until) if moment]


def parts_before_edits(parts: Parts, edits: Sequence[Edit]) -> Parts:
    earlier = {**parts, **{key: part for edit in reversed(edits) for key, part in edit.was.items()}}
    return {key: part for key, part in earlier.items() if part}


def _refusal(before: Campaign, after: Campaign) -> str:
    old = before.characters[0]
    if [each.id for each in after.characters] != [old.id]:
        return "A player's file holds one character."
    new = after.characters[0]
    if after.library != before.library:
        return "The campaign's library is the GM's to change."
    from_gm = before.player_file and before.player_file.campaign
    free = _PLAYED_IN if from_gm else (*_PLAYED_IN, "rulebook")
    if after.model_copy(update={name: getattr(before, name) for name in free}) != before:
        return "The campaign and its rules are the GM's to change."
    if from_gm and _awards(new) != _awards(old):
        return "Points are the GM's to award."
    if any(part.fields.get("gm_only") for part in parts_of(new).values()):
        return "Only the GM can make a row GM-only."
    if _gm_fields(new) != _gm_fields(old):
        return "That is the GM's to say."
    return ""


def _awards(character: Character) -> list[Award]:
    return [each for each in character.ledger if not each.in_play]


def _gm_fields(character: Character) -> tuple[object, ...]:
    build = character.build
    return character.role, character.group, build.own_rule, build.counts_points
