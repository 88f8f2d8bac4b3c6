"""DR that has been ablated or corroded: losing it, healing it and repairing it."""

from collections.abc import Iterable

from gurps_desk.core.working import Secret
from gurps_desk.model.gm_only import gm_only_ids
from gurps_desk.model.state import LostDR
from gurps_desk.play.base.draft import Draft
from gurps_desk.rules.derived.armor_layers import layers_of
from gurps_desk.rules.derived.sheet import Sheet


def lost_dr_text(sheet: Sheet, loss: LostDR) -> str:
    """`Mail Shirt (torso)`. Empty if the row has gone, or is not being worn."""
    row = next((each.owner for each in layers_of(sheet) if each.owner.id == loss.row), None)
    if loss.row and row is None:
        return ""
    text = (row.name if row else "Natural DR") + (f" ({loss.location.lower()})" if loss.location else "")
    return Secret(text) if row and row.gm_only else text


def lose(draft: Draft, character_id: str, losses: Iterable[LostDR]) -> None:
    for loss in losses:
        sheet = draft.sheet(character_id)
        kept = {(each.row, each.location): each for each in sheet.state.lost_dr}
        earlier = kept.get((loss.row, loss.location))
        total = kept[loss.row, loss.location] = loss.but(points=loss.points + (earlier.points if earlier else 0))
        draft.set_state(character_id, lost_dr=tuple(kept.values()))
        text = f"loses {loss.points} DR from {lost_dr_text(sheet, loss)}"
        draft.say(character_id, text + (f": {total.points} in all" if earlier else ""), veiled="loses DR")


def heal(draft: Draft, character_id: str, points: int) -> None:
    """Restore lost natural DR along with healed HP, a point for a point."""
    losses = draft.campaign.character(character_id).state.lost_dr
    if most := max((min(points, each.points) for each in losses if each.natural), default=0):
        left = (each.but(points=each.points - points) if each.natural else each for each in losses)
        draft.set_state(character_id, lost_dr=tuple(each for each in left if each.points > 0))
        hidden = gm_only_ids(draft.campaign.character(character_id).build)
        with draft.secretly(any(each.natural and each.row in hidden for each in losses)):
            draft.say(character_id, f"regains {most} natural DR", veiled="regains DR")
