"""What the roster lists: groups as folders, copies under their original, the dead and retired last."""

from collections import defaultdict
from collections.abc import Iterator
from operator import attrgetter
from typing import Literal, NamedTuple

from gurps_desk.core.text import normalize
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Character

DEPARTED = "Dead and retired"
_SHOWN_FIELDS = attrgetter("id", "name", "side", "player", "role", "status", "copy_of")


class RosterEntry(NamedTuple):
    kind: Literal["group", "departed", "character"]
    key: str
    """A group's name or a character's id."""
    name: str
    icon: str
    note: str = ""
    children: tuple["RosterEntry", ...] = ()

    def character_ids(self) -> Iterator[str]:
        """A character's own id, or the ids of a folder's members."""
        if self.kind == "character":
            yield self.key
        else:
            yield from (member.key for member in self.children)


def roster_entries(campaign: Campaign, search: str = "") -> tuple[RosterEntry, ...]:
    words = normalize(search).split()
    found = [c for c in campaign.characters if all(w in normalize(f"{c.name} {c.side} {c.player}") for w in words)]
    originals = {character.id for character in found if not character.copy_of}
    fighting = _fighting(campaign)
    copies: dict[str, list[Character]] = defaultdict(list)
    groups: dict[str, list[Character]] = defaultdict(list)
    departed: list[Character] = []
    for character in found:
        if character.copy_of in originals:
            copies[character.copy_of].append(character)
        else:
            (groups[character.side] if character.status == "active" else departed).append(character)

    def entry(character: Character) -> RosterEntry:
        nested = tuple(map(entry, copies[character.id]))
        icon = "skull" if character.status == "dead" else "person" if character.role == "player" else "npc"
        note = "in fight" if character.id in fighting else f"×{len(nested)}" if nested else ""
        note = note if character.status == "active" else character.status
        return RosterEntry("character", character.id, character.name, icon, note, nested)

    def members(characters: list[Character]) -> tuple[RosterEntry, ...]:
        return tuple(entry(each) for each in sorted(characters, key=lambda each: normalize(each.name)))

    sides = sorted(groups, key=lambda side: (all(each.role == "npc" for each in groups[side]), normalize(side)))
    folders = [
        RosterEntry("group", side, side, "folder", str(len(groups[side])), members(groups[side])) for side in sides
    ]
    if departed:
        folders.append(RosterEntry("departed", "", DEPARTED, "folder", str(len(departed)), members(departed)))
    return tuple(folders)


def same_roster(before: Campaign, after: Campaign) -> bool:
    """Whether a change leaves the roster as it was, as most do. Far quicker than building it again."""
    if len(before.characters) != len(after.characters) or _fighting(before) != _fighting(after):
        return False
    pairs = zip(before.characters, after.characters, strict=True)
    return all(old is new or _SHOWN_FIELDS(old) == _SHOWN_FIELDS(new) for old, new in pairs)


def _fighting(campaign: Campaign) -> set[str]:
    return {combatant.character for combatant in campaign.fight.combatants} if campaign.fight else set()
