"""Reviewing a player's edits and applying them to the GM's campaign, or to a newer file from the GM."""

from collections.abc import Collection, Sequence
from datetime import datetime
from functools import cached_property
from typing import NamedTuple, get_args

from gurps_desk.core.errors import DeskError
from gurps_desk.core.numbers import Number
from gurps_desk.core.text import counted
from gurps_desk.core.units import money_text
from gurps_desk.document.players.change_text import ChangeDescriber
from gurps_desk.document.players.edit_history import before_edits, change_times, edits_in, unseen_edits
from gurps_desk.document.players.merge import CASH_CHANGE, Change, Merge
from gurps_desk.document.players.patches import all_packed
from gurps_desk.document.players.play_merge import PlayMerge, with_own_play
from gurps_desk.document.players.rebase import Rebase, stages_of
from gurps_desk.document.players.sheet_parts import changed_parts, parts_of
from gurps_desk.document.players.tracked_state import with_used_up_restored
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Character
from gurps_desk.model.player_file import Edit, Ruling
from gurps_desk.play.advancement.spending_lock import session_locking
from gurps_desk.play.state.idle_skills import with_new_skills_dated
from gurps_desk.play.views.for_players import as_known_to_player
from gurps_desk.rules.conversion import Keep, convert_character
from gurps_desk.rules.derived.build_limits import build_warnings
from gurps_desk.rules.derived.points import points_of
from gurps_desk.rules.derived.sheet import sheet_of
from gurps_desk.rules.evaluation.ruleset import ruleset_for
from gurps_desk.storage.player_file import is_newer_export


class ProposedChange(NamedTuple):
    change: Change
    text: str
    conflict: str
    """For a conflict, what the GM's sheet has."""
    warning: str
    """How it broke the spending lock, if it did."""
    made: datetime | None
    """When the player last touched it."""


class Review:
    """The edits and play state in `file` that are new to `campaign`, as changes to accept or reject one by one."""

    def __init__(self, campaign: Campaign, file: Campaign) -> None:
        self.campaign, self._file, self._sent = (
            campaign,
            file,
            with_used_up_restored(sole_character(file), file.player_file),
        )
        self.character = with_used_up_restored(campaign.character(self._sent.id), campaign.player_file)
        self.play = PlayMerge(campaign, file)
        seen = (*campaign.received.get(self._sent.id, ()), *(edit.id for edit in edits_in(campaign)))
        self.edits = unseen_edits(file, seen)
        self._base = base = before_edits(self._sent, self.edits)
        bases = {keep: self._under_new_rules(base, keep) for keep in get_args(Keep)}
        # Infer whether the GM kept scores or points when the rules changed: take the closer match to the GM's sheet.
        self._keep = min(bases, key=lambda keep: len(changed_parts(parts_of(bases[keep]), parts_of(self.character))))
        self._merge = Merge(bases[self._keep], self._under_new_rules(self._sent), self.character)

    @cached_property
    def proposals(self) -> list[ProposedChange]:
        """The player's changes, described for review, with conflicts first."""
        return self._proposals_for(self._merge.player)

    def proposals_given(self, taken: Collection[Change]) -> list[ProposedChange]:
        """The proposals worded for this choice: rejecting a rise in DX changes the level that a skill's points buy."""
        return self.proposals if set(taken) >= self._merge.changes.keys() else self._proposals_for(self.outcome(taken))

    def _proposals_for(self, outcome: Character) -> list[ProposedChange]:
        as_sent, found = sheet_of(self._sent, self._file.rulebook), []
        describer = ChangeDescriber(self._merge, self.campaign.rulebook, as_sent, outcome)
        for change in self._merge.changes:
            described = describer.describe(change)
            warning = self._lock_breach(change) if described.points else ""
            made = max(self._made_at(change), default=None)
            found.append(
                ProposedChange(
                    change, described.text + self._refund_text(change, outcome), described.conflict, warning, made
                )
            )
        found += (ProposedChange(change, *words, "", self.play.played) for change, words in self.play.texts.items())
        return sorted(found, key=lambda proposal: not proposal.conflict)

    @property
    def exported_at(self) -> datetime | None:
        """When the GM exported the file. The GM's own changes were made after that."""
        return self._file.player_file.exported if self._file.player_file else None

    @property
    def contested(self) -> bool:
        return any((self._merge.changes | self.play.changes).values())

    @property
    def uncontested(self) -> set[Change]:
        return {change for change, conflicts in (self._merge.changes | self.play.changes).items() if not conflicts}

    @property
    def remarks(self) -> list[str]:
        found = []
        if self._file.player_file and self._file.player_file.campaign not in ("", _gm_campaign_id(self.campaign)):
            found.append("The file was exported from another campaign.")
        if rules_differ(self._file, self.campaign, self.character):
            found.append("The rules have changed since the file was made. Levels and prices follow the present ones.")
        return found

    def outcome(self, taken: Collection[Change]) -> Character:
        return self._merge.result([change for change in taken if change in self._merge.changes])

    def merged(self, taken: Collection[Change]) -> Campaign:
        """The GM's campaign with the `taken` changes. The rest count as rejected, and are not offered again."""
        if not (self.edits or self.play.is_new):
            return self.campaign
        character = with_new_skills_dated(self.campaign, self.character, self.outcome(taken))
        campaign = with_edits_received(self.campaign.with_character(character), character.id, self.edits)
        campaign = self.play.received(self.play.result(campaign, taken))
        if not self.proposals:
            return campaign
        campaign = with_rulings(campaign, self._file, self._rulings(taken))
        made = [each for each in self.proposals_given(taken) if each.change in taken]
        left = [f"Rejected: {each.text}" for each in self.proposals if each.change not in taken]
        headline = f"{character.name}: {counted(len(made), 'change')} from the player's file"
        lines = (f"{each.text} ({each.warning})" if each.warning else each.text for each in made)
        return campaign.logged(headline + (f", {len(left)} rejected" if left else ""), "; ".join((*lines, *left)))

    def rebased(self, taken: Collection[Change]) -> Campaign:
        """The player's newer file, with the `taken` changes and a record of the edits behind them."""
        assert self.campaign.player_file
        character = self.outcome(taken)
        stages = stages_of(self.edits, self._sent, self._merge, self._under_new_rules)
        carried = Rebase(self._merge, character).carried(stages)
        edits = (edit.but(was=was) for edit, was in zip(self.edits, carried, strict=True))
        history = all_packed([*unseen_edits(self.campaign, ()), *edits], parts_of(character))
        own = self.campaign.player_file
        file = self.campaign.with_character(with_used_up_restored(character, own, sign=-1)).but(
            player_file=own.but(edits=history)
        )
        return self.play.carried(with_own_play(file, self._file), taken)

    def _rulings(self, taken: Collection[Change]) -> list[Ruling]:
        """The rulings, worded from the player's own sheet, since the GM's prices and levels could reveal a secret."""
        own, rulebook = Merge(self._base, self._sent, self._base), self._file.rulebook
        describer = ChangeDescriber(own, rulebook, sheet_of(self._sent, rulebook), self._sent)
        texts = {change: describer.describe(change).text for change in own.changes if change in self._merge.changes}
        texts |= {change: words[0] for change, words in self.play.texts.items()}
        if CASH_CHANGE in texts and CASH_CHANGE in taken:
            texts[CASH_CHANGE] += self._refund_text(CASH_CHANGE, self.outcome(taken))
        return [Ruling(text=text, accepted=change in taken) for change, text in texts.items()]

    def _refund_text(self, change: Change, outcome: Character) -> str:
        refund = change == CASH_CHANGE and self._merge.refund(outcome)
        return f", and {money_text(refund)} back for rejected gear" if refund else ""

    def _under_new_rules(self, character: Character, keep: Keep | None = None) -> Character:
        # Its group and role decide which rules apply to it.
        character = as_known_to_player(character).but(group=self.character.group, role=self.character.role)
        return convert_character(character, self._file.rulebook, self.campaign.rulebook, keep or self._keep)

    def _made_at(self, change: Change) -> list[datetime]:
        return change_times(self.edits, change, parts_of(self._sent).get(change.key))

    def _lock_breach(self, change: Change) -> str:
        moments = self._made_at(change)
        numbers = (session_locking(self.campaign, self.character, moment) for moment in moments)
        number = next(filter(None, numbers), None)
        return f"Made in session {number}, while spending was locked" if number else ""


def sole_character(file: Campaign) -> Character:
    if file.player_file is None:
        raise DeskError(f"“{file.name}” is a whole campaign, not a player's file.")
    return file.characters[0]


def with_edits_received(campaign: Campaign, character_id: str, edits: Sequence[Edit]) -> Campaign:
    ids = dict.fromkeys((*campaign.received.get(character_id, ()), *(edit.id for edit in edits)))
    return campaign.but(received=campaign.received | {character_id: tuple(ids)})


def with_rulings(campaign: Campaign, file: Campaign, new: Sequence[Ruling]) -> Campaign:
    """Keep the `new` rulings for the player's next file, and drop those that `file` shows the player has had."""
    who = sole_character(file).id
    untold = (each for each in campaign.rulings.get(who, ()) if each not in file.rulings.get(who, ()))
    return campaign.but(rulings=campaign.rulings | {who: (*untold, *new)})


def rules_differ(file: Campaign, campaign: Campaign, character: Character) -> bool:
    def in_force(each: Campaign) -> object:
        house = ruleset_for(each.rulebook, character).house
        return each.rulebook.edition, {rule.id: (rule.settings, rule.figures, rule.effects) for rule in house}

    return in_force(file) != in_force(campaign)


def points_left(campaign: Campaign, character: Character) -> Number:
    return points_of(sheet_of(character, campaign.rulebook)).unspent.value


def broken_rules(campaign: Campaign, character: Character) -> list[str]:
    """The limits that the character breaks, marking those that it breaks only because of GM-only rows."""
    known = build_warnings(sheet_of(as_known_to_player(character), campaign.rulebook), campaign)
    found = build_warnings(sheet_of(character, campaign.rulebook), campaign)
    return [flag if flag in known else f"{flag}, counting GM-only rows" for flag in found]


def is_successor(file: Campaign, other: Campaign) -> bool:
    """Whether `file` should inherit the edits in `other`: it is a newer export, or an unedited copy of the same one."""
    played = file.player_file and file.player_file.played
    return is_newer_export(file, other) or not (edits_in(file) or played or is_newer_export(other, file))


def _gm_campaign_id(campaign: Campaign) -> str:
    return campaign.player_file.campaign if campaign.player_file else campaign.id
