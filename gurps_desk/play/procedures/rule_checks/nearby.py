"""Asking who is near a character, for a rule's action that affects those around it."""

from gurps_desk.play.base.draft import Draft
from gurps_desk.play.base.prompt import Prompt, Steps
from gurps_desk.play.procedures.rule_checks.rule_actions import CheckContext
from gurps_desk.play.state.conditions import is_dead
from gurps_desk.play.state.participants import fighters, is_fighting
from gurps_desk.play.state.targets import in_view

_HINT = "Yards away. Leave out whoever it cannot reach."
_USUAL_YARDS = 12
"""On a map, the distance is filled in for anyone within this many yards."""


def ask_who_is_nearby(draft: Draft, cause: str, context: CheckContext) -> Steps[list[CheckContext]]:
    """Ask the GM how far away each other combatant is. Returns those who are near, with `hit.distance` set."""
    who, title = context.character, f"{draft.name(context.character)}, {cause.lower()}: who is near?"
    present = fighters(draft.campaign) if is_fighting(draft.campaign, who) else ()
    asked = [each for each in present if each != who and not is_dead(draft.sheet(each))]
    near = in_view(draft.campaign, who, _USUAL_YARDS)
    rows = tuple(Prompt("yards", f"near:{each}:{who}", title, each, _HINT, usual=near.get(each)) for each in asked)
    answers = (yield Prompt("grid", f"near:{','.join(asked)}", title, rows=rows)).rows if rows else ()
    situation = context.situation.against(draft.sheet(who))
    return [
        CheckContext(each, situation.given({"hit.distance": answer.total}))
        for each, answer in zip(asked, answers, strict=False)
        if answer.total is not None and draft.campaign.find(each)
    ]
