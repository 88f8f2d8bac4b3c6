"""An attack that a rule gives outside any maneuver, such as a riposte."""

from gurps_desk.model.task import TakeTurn
from gurps_desk.play.base.draft import Draft
from gurps_desk.play.base.prompt import Steps
from gurps_desk.play.procedures.attacks.attack import attack
from gurps_desk.play.state.attacks.strike import Strike

_OF_THE_MANEUVER = ("attacks", "attacks_made", "turn_options", "focus", "feint")
"""The stance fields for the turn's own attacks, which a free attack neither uses nor uses up."""


def free_attack(draft: Draft, task: TakeTurn) -> Steps[None]:
    """Play a free attack. It is made without moving, and only if an Attack would be allowed from there."""
    who, declaration = task.character, task.declaration
    before = draft.sheet(who).state.stance
    draft.set_stance(who, attacks=0, attacks_made=0, turn_options={}, focus=None, feint=None)
    strike = Strike(draft.campaign, who, declaration, has_moved=True)
    cause = strike.attacker.rules.name_of(declaration.given_by)
    if strike.foe and not (strike.foe.out or strike.attacker.out):
        if reason := strike.refusal():
            draft.say(who, f"cannot attack for {cause}. {reason}")
        else:
            draft.say(who, f": {cause} gives a free attack")
            draft.set_stance(who, attacks_made=1)
            yield from attack(draft, who, declaration)
    draft.set_stance(who, **{name: getattr(before, name) for name in _OF_THE_MANEUVER})
