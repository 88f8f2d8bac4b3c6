"""The root of everything that is saved."""

from collections.abc import Callable, Iterable
from operator import is_, itemgetter
from typing import Literal, Self

from pydantic import Field

from gurps_desk.core.base import Frozen, new_id
from gurps_desk.core.errors import DeskError
from gurps_desk.core.memo import by_identity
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
    """The id of the character that it tells of, if it comes from play."""
    veiled: str = ""
    """How the players are told it without an NPC's figures."""
    players_see: PlayersSee = "nothing"
    """Decided when it was logged. `working` is the text with its working."""
    pool: str = ""
    """The id of the pool that lost or regained points, if that is what it tells of."""


# Copying one is quicker than making one.
_BLANK_ENTRY = LogEntry(at=0, text="")
_NOT_BEGUN = Procedure(task=Milestone(task="next_turn"))


@by_identity(8)
def _not_begun(task: Task) -> Procedure:
    """A simulation gives the same tasks at the end of every turn."""
    return _NOT_BEGUN.but(task=task)


class Campaign(Frozen):
    id: str = Field(default_factory=new_id)
    name: str
    notes: str = ""
    """The GM's own."""
    starting_points: Exact = 150
    disadvantage_limit: Exact | None = None
    tech_level: int = Field(default=3, ge=0, le=12)
    clock: int = Field(default=0, ge=0)
    """Seconds of game time since the campaign began."""
    mana: str = "normal"
    """The mana level where the characters are."""
    calendar: Calendar = Calendar()
    players: tuple[str, ...] = ()
    """Their names. Whoever is named on a player character's sheet is a player too."""
    sessions: tuple[GameSession, ...] = ()
    awards: tuple[StandingAward, ...] | None = None
    """The GM's checklist for closing a game session. None is the one in the rules."""
    arrivals: dict[str, int] = Field(default_factory=dict)
    """The game time at which each latecomer joined, from which its skills count as idle."""
    characters: tuple[Character, ...] = ()
    fight: Fight | None = None
    agenda: tuple[Procedure, ...] = ()
    """The first is in progress."""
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
    """The secret names that the log holds, folded. They stay secret when the row or the combatant is gone."""
    received: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    """The ids of the player's edits that the GM has taken or rejected, by character."""
    play_received: dict[str, PlayReceived] = Field(default_factory=dict)
    rulings: dict[str, tuple[Ruling, ...]] = Field(default_factory=dict)
    """By character: what the GM has accepted and rejected, until the player is known to have been told."""
    player_file: PlayerFile | None = None
    """Given if this is not the GM's campaign but one player's part of it."""

    def find(self, character_id: str) -> Character | None:
        return None if (place := _place_of(self.characters, character_id)) is None else self.characters[place]

    def character(self, character_id: str) -> Character:
        characters = self.characters
        try:
            if (guess := characters[_last_places[character_id]]).id == character_id:
                return guess
        except LookupError:
            pass
        if (place := _place_of(characters, character_id)) is None:
            raise DeskError("That character is no longer in the campaign.")
        return characters[place]

    def plays_as(self, other: "Campaign") -> bool:
        """Whether the two share everything but the record of play: the log, and the procedures under way."""
        return all(map(is_, _all_but_the_record(self.__dict__), _all_but_the_record(other.__dict__)))

    def with_character(self, new: Character) -> Self:
        """Replace the character that has this id, or add it."""
        if (place := _place_of(self.characters, new.id)) is None:
            arrivals = self.arrivals | {new.id: self.clock} if self.clock and new.role == "player" else self.arrivals
            return self.but(characters=(*self.characters, new), arrivals=arrivals)
        characters = list(self.characters)
        characters[place] = new
        return self._with({"characters": tuple(characters)})

    def changing(self, character_id: str, change: Callable[[Character], Character]) -> Self:
        return self.with_character(change(self.character(character_id)))

    def with_agenda(self, tasks: Iterable[Task], rest: tuple[Procedure, ...]) -> Self:
        """`tasks` come first, and have not been begun."""
        return self._with({"agenda": (*map(_not_begun, tasks), *rest)})

    def with_countdown(self, countdown: Countdown) -> Self:
        return self.but(countdowns=(*self.countdowns, countdown))

    def without_countdown(self, countdown: Countdown) -> Self:
        return self.but(countdowns=tuple(each for each in self.countdowns if each is not countdown))

    def logged(self, text: str, working: str = "", kind: LogKind = "note", secret: bool = False) -> Self:
        """For the GM alone."""
        return self.with_entry(_BLANK_ENTRY.but(at=self.clock, text=text, working=working, kind=kind, secret=secret))

    def with_entry(self, entry: LogEntry) -> Self:
        # Not `but`, which would look at every earlier entry again.
        return self._with({"log": (*self.log, entry)})

    def with_last_entry(self, **changes: object) -> Self:
        return self._with({"log": (*self.log[:-1], self.log[-1].but(**changes))})


_all_but_the_record = itemgetter(*Campaign.model_fields.keys() - {"log", "withheld_names", "agenda"})


_MOST_PLACES = 5000
_last_places: dict[str, int] = {}
"""Where characters were last found. It is only a guess, but play seldom changes their order."""


def _place_of(characters: tuple[Character, ...], character_id: str) -> int | None:
    try:
        if characters[guess := _last_places[character_id]].id == character_id:
            return guess
    except LookupError:
        pass
    if (place := _places(characters).get(character_id)) is not None:
        if len(_last_places) > _MOST_PLACES:
            _last_places.clear()
        _last_places[character_id] = place
    return place


@by_identity(16)
def _places(characters: tuple[Character, ...]) -> dict[str, int]:
    return {character.id: place for place, character in enumerate(characters)}
