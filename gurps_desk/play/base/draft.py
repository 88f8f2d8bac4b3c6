"""The campaign as a procedure has changed it so far."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from gurps_desk.core.memo import cache_by_identity
from gurps_desk.core.working import Worked
from gurps_desk.model.campaign import Campaign, LogEntry, LogKind
from gurps_desk.model.character import Character
from gurps_desk.model.state import PlayState
from gurps_desk.model.task import Task
from gurps_desk.play.base.blow import Blow
from gurps_desk.play.base.log_visibility import with_play_entry
from gurps_desk.rules.derived.sheet import Sheet, sheet_of


class Draft:
    """What a procedure reads and writes. The engine commits its campaign at each prompt, and at the end."""

    def __init__(self, campaign: Campaign, *, unattended: bool = False) -> None:
        """Play that is `unattended` is never read or replayed. Its log has no working, and is for the GM alone."""
        self.campaign = self._sheets_are_of = campaign
        self._unattended = unattended
        self._sheets: dict[str, Sheet] = {}
        self.follow_ups: list[Task] = []
        self.blows: list[Blow] = []
        """The blows that have landed so far."""
        self.secret = False
        self._withheld: set[str] = set()
        self.depth = self.actions = 0
        """The nesting depth and total count of rule actions, used to stop a rule that keeps triggering itself."""

    def sheet(self, character_id: str) -> Sheet:
        if (old := self._sheets_are_of) is not (now := self.campaign):
            self._sheets_are_of = now
            if old.characters is not now.characters or old.rulebook is not now.rulebook:
                self._sheets = {}
        if (sheet := self._sheets.get(character_id)) is None:
            sheet = self._sheets[character_id] = sheet_of(now.character(character_id), now.rulebook)
        return sheet

    def state(self, character_id: str) -> PlayState:
        """The character's play state. Faster than `sheet(...).state`, which builds a new sheet after each change."""
        return self.campaign.character(character_id).state

    def name(self, character_id: str) -> str:
        return self.campaign.character(character_id).name

    def change(self, character_id: str, change: Callable[[Character], Character]) -> None:
        old = self.campaign.character(character_id)
        self._replace(old, change(old))

    def set_state(self, character_id: str, **changes: object) -> None:
        if not (old := self.campaign.character(character_id)).state.already_has(**changes):
            self._replace(old, old.with_state(**changes))

    def set_stance(self, character_id: str, **changes: object) -> None:
        if not (old := self.campaign.character(character_id)).state.stance.already_has(**changes):
            self._replace(old, old.with_stance(**changes))

    def _replace(self, old: Character, new: Character) -> None:
        if (kept := new if self._unattended else intern_character(old, new)) is not old:
            before, self.campaign = self.campaign, self.campaign.with_character(kept)
            if before is self._sheets_are_of:
                # The other characters' cached sheets are still valid.
                self._sheets_are_of = self.campaign
                self._sheets.pop(kept.id, None)

    def say(
        self, character_id: str, text: str, working: str | Worked = "", kind: LogKind = "note", veiled: str = ""
    ) -> None:
        """Log `text`, after the character's name if there is one. With no name, a leading colon is dropped.

        `veiled` is the same text without the character's figures. Without it, players do not see a line about
        an NPC that contains a number, or a line about no character. A line that names a secret is always
        withheld from them.
        """
        if not character_id:
            text, veiled = text.removeprefix(": "), veiled.removeprefix(": ")
        name = self.name(character_id) + ("" if text.startswith(":") else " ") if character_id else ""
        if self._unattended:
            self.campaign = self.campaign.logged(name + text, kind=kind)
            return
        entry = LogEntry(
            at=self.campaign.clock,
            text=name + text,
            kind=kind,
            secret=self.secret,
            about=character_id,
            veiled=name + veiled if veiled else "",
        )
        words = working if isinstance(working, str) else working.inline()
        self.campaign = with_play_entry(self.campaign, entry, words, self._withheld)

    @contextmanager
    def secretly(self, secret: bool = True) -> Iterator[None]:
        """If `secret`, make everything logged inside the `with` block visible to the GM only."""
        before, self.secret = self.secret, self.secret or secret
        yield
        self.secret = before

    def then(self, *tasks: Task) -> None:
        self.follow_ups += tasks

    def new_id(self) -> str:
        """An id that is the same on every replay. Log something after taking one, or the next will repeat it."""
        # A player's file has a log of its own, and holds ids from the GM's.
        file = f"{self.campaign.id}-" if self.campaign.player_file else ""
        return f"{file}{self.campaign.clock}-{len(self.campaign.log)}"


@cache_by_identity(256)
def _versions(character: Character) -> deque[Character]:
    return deque(maxlen=16)


def intern_character(old: Character, new: Character) -> Character:
    """Reuse the character that an equal change gave before, so that a replay finds its sheet already cached."""
    versions = _versions(old)
    if known := next((each for each in (old, *versions) if each.build is new.build and each == new), None):
        return known
    versions.append(new)
    return new
