"""The root of everything that is saved."""

from collections.abc import Callable, Iterable
from operator import is_, itemgetter
from typing import Literal, Self

from pydantic import Field

from gurps_desk.core.base import Frozen, new_id
from gurps_desk.core.errors import DeskError
from gurps_desk.core.memo import cache_by_identity
from gurps_desk.core.numbers import Exact
from gurps_desk.model.agenda import Procedure
from gurps_desk.model.battle_map import BattleMap
from gurps_desk.model.character import Character
from gurps_desk.model.fight import Countdown, Encounter, Fight
from gurps_desk.model.game_session import Calendar, GameSession, StandingAward
from gurps_desk.model.library import Library
from gurps_desk.model.picture import Picture
from gurps_desk.model.player_file import PlayerFile, PlayReceived, Ruling
from gurps_desk.model.rule import Rulebook
from gurps_desk.model.task import Milestone, Task

LogKind = Literal["note", "turn", "success", "failure", "injury", "ruling"]
PlayersSee = Literal["nothing", "veiled", "text", "working"]


class LogEntry(Frozen):
    at: int
    """Game time."""
    text: str
    working: str = ""
    kind: LogKind = "note"
    secret: bool = False
    about: str = ""
    """The id of the character that the entry is about, if it comes from play."""
    veiled: str = ""
    """The text for the players, without an NPC's figures."""
    players_see: PlayersSee = "nothing"
    """How much the players may see, fixed when the entry is logged. `working` means the text and its working."""
    pool: str = ""
    """The id of the pool that lost or regained points, if the entry is about such a change."""


# Copying a model is faster than constructing one.
_BLANK_ENTRY = LogEntry(at=0, text="")
_BLANK_PROCEDURE = Procedure(task=Milestone(task="next_turn"))


@cache_by_identity(8)
def _new_procedure(task: Task) -> Procedure:
    """A new procedure for `task`. Cached, because a simulation queues the same tasks at the end of every turn."""
    return _BLANK_PROCEDURE.but(task=task)


class Campaign(Frozen):
    id: str = Field(default_factory=new_id)
    name: str
    notes: str = ""
    """The GM's private notes."""
    starting_points: Exact = 150
    disadvantage_limit: Exact | None = None
    tech_level: int = Field(default=3, ge=0, le=12)
    clock: int = Field(default=0, ge=0)
    """Seconds of game time since the campaign began."""
    mana: str = "normal"
    """The mana level where the characters are."""
    calendar: Calendar = Calendar()
    players: tuple[str, ...] = ()
    """The players' names. Anyone named as the player on a player character's sheet counts too."""
    sessions: tuple[GameSession, ...] = ()
    awards: tuple[StandingAward, ...] | None = None
    """The GM's checklist of awards for closing a game session. None means the default list in the rules."""
    arrivals: dict[str, int] = Field(default_factory=dict)
    """By character id: the game time at which a late arrival joined. Its skills count as unused from then."""
    characters: tuple[Character, ...] = ()
    fight: Fight | None = None
    agenda: tuple[Procedure, ...] = ()
    """The queue of procedures. The first is in progress."""
    countdowns: tuple[Countdown, ...] = ()
    encounters: tuple[Encounter, ...] = ()
    maps: tuple[BattleMap, ...] = ()
    pictures: tuple[Picture, ...] = ()
    table_results: dict[str, dict[int, str]] = Field(default_factory=dict)
    """The GM's own words for results of the book's tables, by table and roll."""
    library: Library = Library()
    rulebook: Rulebook = Rulebook()
    log: tuple[LogEntry, ...] = ()
    withheld_names: tuple[str, ...] = ()
    """The secret names in the log, normalized. They stay secret after the row or the combatant is removed."""
    received: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    """The ids of the player's edits that the GM has taken or rejected, by character."""
    play_received: dict[str, PlayReceived] = Field(default_factory=dict)
    rulings: dict[str, tuple[Ruling, ...]] = Field(default_factory=dict)
    """By character: what the GM has accepted and rejected, until the player is known to have been told."""
    player_file: PlayerFile | None = None
    """Set if this is a player's file, and not the GM's campaign."""

    def find(self, character_id: str) -> Character | None:
        return None if (place := _index_of(self.characters, character_id)) is None else self.characters[place]

    def character(self, character_id: str) -> Character:
        characters = self.characters
        try:
            if (guess := characters[_last_indexes[character_id]]).id == character_id:
                return guess
        except LookupError:
            pass
        if (place := _index_of(characters, character_id)) is None:
            raise DeskError("That character is no longer in the campaign.")
        return characters[place]

    def differs_only_in_log_and_agenda(self, other: "Campaign") -> bool:
        """Whether the two share everything but the record of play: the log, and the procedures under way."""
        return all(map(is_, _all_but_the_record(self.__dict__), _all_but_the_record(other.__dict__)))

    def with_character(self, new: Character) -> Self:
        """Replace the character that has this id, or add it."""
        if (place := _index_of(self.characters, new.id)) is None:
            arrivals = self.arrivals | {new.id: self.clock} if self.clock and new.role == "player" else self.arrivals
            return self.but(characters=(*self.characters, new), arrivals=arrivals)
        characters = list(self.characters)
        characters[place] = new
        return self._with({"characters": tuple(characters)})

    def changing(self, character_id: str, change: Callable[[Character], Character]) -> Self:
        return self.with_character(change(self.character(character_id)))

    def with_agenda(self, tasks: Iterable[Task], rest: tuple[Procedure, ...]) -> Self:
        """Set the agenda to a new procedure for each of `tasks`, followed by `rest`."""
        return self._with({"agenda": (*map(_new_procedure, tasks), *rest)})

    def with_countdown(self, countdown: Countdown) -> Self:
        return self.but(countdowns=(*self.countdowns, countdown))

    def without_countdown(self, countdown: Countdown) -> Self:
        return self.but(countdowns=tuple(each for each in self.countdowns if each is not countdown))

    def logged(self, text: str, working: str = "", kind: LogKind = "note", secret: bool = False) -> Self:
        """Append a log entry that only the GM can see."""
        return self.with_entry(_BLANK_ENTRY.but(at=self.clock, text=text, working=working, kind=kind, secret=secret))

    def with_entry(self, entry: LogEntry) -> Self:
        # Not `but`, which would look at every earlier entry again.
        return self._with({"log": (*self.log, entry)})

    def with_last_entry(self, **changes: object) -> Self:
        return self._with({"log": (*self.log[:-1], self.log[-1].but(**changes))})


_all_but_the_record = itemgetter(*Campaign.model_fields.keys() - {"log", "withheld_names", "agenda"})


_MOST_INDEXES = 5000
_last_indexes: dict[str, int] = {}
"""The index at which each character id was last found. Only a hint, but play seldom reorders the characters."""


def _index_of(characters: tuple[Character, ...], character_id: str) -> int | None:
    try:
        if characters[guess := _last_indexes[character_id]].id == character_id:
            return guess
    except LookupError:
        pass
    if (place := _indexes_by_id(characters).get(character_id)) is not None:
        if len(_last_indexes) > _MOST_INDEXES:
            _last_indexes.clear()
        _last_indexes[character_id] = place
    return place


@cache_by_identity(16)
def _indexes_by_id(characters: tuple[Character, ...]) -> dict[str, int]:
    return {character.id: place for place, character in enumerate(characters)}
