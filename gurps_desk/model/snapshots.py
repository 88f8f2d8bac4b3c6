"""Taking snapshots of a campaign, and going back to them."""

from collections.abc import Callable

from gurps_desk.model.agenda import Snapshot
from gurps_desk.model.campaign import Campaign


def snapshot_of(campaign: Campaign) -> Snapshot:
    return Snapshot(
        characters=campaign.characters,
        rulebook=campaign.rulebook,
        fight=campaign.fight,
        countdowns=campaign.countdowns,
        clock=campaign.clock,
        log_length=len(campaign.log),
    )


def restored(campaign: Campaign, snapshot: Snapshot) -> Campaign:
    """The campaign as it was. What a snapshot does not hold stays as it is."""
    # Not `but`, which would validate the whole log at each replay.
    return campaign.model_copy(
        update={
            "characters": snapshot.characters,
            "rulebook": snapshot.rulebook or campaign.rulebook,
            "fight": snapshot.fight,
            "countdowns": snapshot.countdowns,
            "clock": snapshot.clock,
            "log": campaign.log[: snapshot.log_length],
        }
    )


def with_snapshots_trimmed(campaign: Campaign) -> Campaign:
    """Before saving, drop from each snapshot the characters and rulebook that equal the campaign's."""

    def trimmed(snapshot: Snapshot) -> Snapshot:
        characters = tuple(each for each in snapshot.characters if each != campaign.find(each.id))
        rulebook = None if snapshot.rulebook == campaign.rulebook else snapshot.rulebook
        ids = tuple(each.id for each in snapshot.characters)
        return snapshot.but(characters=characters, character_ids=ids, rulebook=rulebook)

    return _with_snapshots(campaign, trimmed)


def with_snapshots_filled(campaign: Campaign) -> Campaign:
    """After loading, undo `with_snapshots_trimmed`, so that later edits to the campaign do not affect a snapshot."""

    def filled(snapshot: Snapshot) -> Snapshot:
        known = {each.id: each for each in (*campaign.characters, *snapshot.characters)}
        characters = tuple(known[each] for each in snapshot.character_ids if each in known)
        return snapshot.but(characters=characters, character_ids=(), rulebook=snapshot.rulebook or campaign.rulebook)

    return _with_snapshots(campaign, filled)


def _with_snapshots(campaign: Campaign, change: Callable[[Snapshot], Snapshot]) -> Campaign:
    agenda = (
        each.but(start=change(each.start), edits={index: change(edit) for index, edit in each.edits.items()})
        if each.start
        else each
        for each in campaign.agenda
    )
    return campaign.but(agenda=tuple(agenda)) if campaign.agenda else campaign
