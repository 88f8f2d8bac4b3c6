"""The three-way merge of the play state that a player tracked, given the state that both sides last had.

Nothing is ever added up, because both may have tracked the same wound. What only the player changed is offered, what
both have alike is done once, and what both changed in different ways is a conflict.
"""

from collections.abc import Collection

from gurps_desk.document.players.merge import Change
from gurps_desk.document.players.play_aspects import Aspect, aspects_of, delayed, on_clock
from gurps_desk.document.players.tracked_state import outlasts_a_fight, tracked_state_of
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.player_file import PlayReceived, Tracked
from gurps_desk.rules.derived.sheet import sheet_of

PLAY, CONTESTED_PLAY = Change("set", "play"), Change("set", "play", "contested")

_OWN_STATE = ("declaration", "wielding", "free_draw", "weapon_qualities")
_FIGHT_STATE = ("stance", "posture", "unready", "dropped", "charged")


class PlayMerge:
    def __init__(self, campaign: Campaign, file: Campaign, *, first: bool = False) -> None:
        """`campaign` is the GM's, or a newer file from the GM. With `first`, the character is just joining it."""
        assert file.player_file
        self._own, self._who = file.player_file, file.characters[0].id
        self.played = self._own.played
        last = None if first else campaign.play_received.get(self._who)
        self.is_new = bool(self.played and not (last and self.played <= last.played))
        self._aspects: dict[Change, list[Aspect]] = {}
        self.texts: dict[Change, tuple[str, str]] = {}
        """Each change in words and, for a conflict, what the GM has."""
        if self.is_new:
            self._player, gm = (
                tracked_state_of(file, file.characters[0]),
                tracked_state_of(campaign, campaign.character(self._who)),
            )
            start = self._own.start or Tracked()
            bases = (last.player, last.gm) if last and last.exported == self._own.exported else (start, start)
            bases = (gm, gm) if first else bases
            # Named from the player's sheet, which has no secrets, and has any gear bought in the same file.
            for aspect in aspects_of(sheet_of(file.characters[0], file.rulebook), self._player, gm, *bases):
                if change := _change_to(aspect, self._player, gm, *bases):
                    self._aspects.setdefault(change, []).append(aspect)
            for change, aspects in self._aspects.items():
                theirs, ours = ("; ".join(each.text(side) for each in aspects) for side in (self._player, gm))
                self.texts[change] = f"Tracked in play: {theirs}", ours if change == CONTESTED_PLAY else ""
        self.changes = {change: change == CONTESTED_PLAY for change in self._aspects}
        """Each change, and whether it conflicts with what the GM has tracked."""

    def result(self, campaign: Campaign, taken: Collection[Change]) -> Campaign:
        for change in filter(taken.__contains__, self._aspects):
            player = on_clock(self._player, campaign.clock)
            for aspect in self._aspects[change]:
                campaign = aspect.take(campaign, player)
        return campaign

    def received(self, campaign: Campaign) -> Campaign:
        """Note in the GM's campaign that this state has been ruled on."""
        if not (self.is_new and self.played):
            return campaign
        gm = tracked_state_of(campaign, campaign.character(self._who))
        last = PlayReceived(exported=self._own.exported, played=self.played, player=self._player, gm=gm)
        return campaign.but(play_received=campaign.play_received | {self._who: last})

    def carried(self, newer: Campaign, taken: Collection[Change]) -> Campaign:
        """The player's newer file with the `taken` changes, dated as they were so that they are ruled on once."""
        own = newer.player_file
        assert own
        if (changed := self.result(newer, taken)) is newer:
            return newer
        start = own.start or tracked_state_of(newer, newer.characters[0])
        return changed.but(player_file=own.but(start=start, played=max(filter(None, (own.played, self.played)))))


def _change_to(aspect: Aspect, player: Tracked, gm: Tracked, player_had: Tracked, gm_had: Tracked) -> Change | None:
    base = aspect.value(player_had)
    if aspect.value(player) in (base, aspect.value(gm)):
        return None
    untouched = aspect.value(gm) == aspect.value(gm_had) == base and aspect.trace(gm) == aspect.trace(gm_had)
    return PLAY if untouched else CONTESTED_PLAY


def has_own_play(file: Campaign) -> bool:
    return bool(file.log or file.fight or file.characters[0].dice != "ask")


def with_own_play(newer: Campaign, older: Campaign) -> Campaign:
    """Bring into a newer file what never goes to the GM: the log, the player's countdowns and a fight in progress."""
    if newer.log or not has_own_play(older):
        return newer
    old, character = older.characters[0], newer.characters[0]
    sheet, travelling = sheet_of(old, older.rulebook), tracked_state_of(older, old).countdowns
    state = {name: getattr(old.state, name) for name in (*_OWN_STATE, *(_FIGHT_STATE if older.fight else ()))}
    by, held = newer.clock - older.clock, {each.kind for each in character.state.conditions}
    brief = (each for each in old.state.conditions if not (outlasts_a_fight(sheet, each) or each.kind in held))
    conditions = (*character.state.conditions, *(delayed(each, by) for each in brief if older.fight))
    return newer.with_character(character.but(dice=old.dice).with_state(**state, conditions=conditions)).but(
        log=older.log,
        fight=older.fight,
        countdowns=(*newer.countdowns, *(delayed(each, by) for each in older.countdowns if each not in travelling)),
    )
