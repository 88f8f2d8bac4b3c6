"""Feints, slams and grapples: the attacks that are settled by comparing two rolls."""

from gurps_desk.model.state import Condition, Feint
from gurps_desk.play import conditions
from gurps_desk.play.draft import Draft
from gurps_desk.play.injury import Blow, place_named, suffer
from gurps_desk.play.prompt import Steps
from gurps_desk.play.rolls import (
    Basis,
    best_basis,
    dice_prompt,
    fixed_prompt,
    roll_target,
    rolled_damage,
    stat_basis,
    success_roll,
)
from gurps_desk.play.strike import Strike, slam_dice
from gurps_desk.play.success import Result, contest_margin
from gurps_desk.play.weapons import usable
from gurps_desk.rules.scope import Situation
from gurps_desk.rules.sheet import Sheet

_FIRM_GRIP = 5


def _contest(
    draft: Draft, strike: Strike, title: str, foe: Sheet, resistance: Basis
) -> Steps[tuple[Result, Result] | None]:
    who = strike.character
    own = roll_target(strike.attacker, strike.basis, strike.situation).plus(strike.declaration.modifier, "modifier")
    first = yield from success_roll(draft, fixed_prompt(f"contest:{who}", title, who, own), strike.basis.skill)
    if first is None:
        return None
    prompt = fixed_prompt(
        f"resist:{foe.character.id}", f"Resisting: {title}", foe.character.id, roll_target(foe, resistance)
    )
    second = yield from success_roll(draft, prompt, resistance.skill)
    return (first, second) if second else None


def feint(draft: Draft, strike: Strike) -> Steps[None]:
    """The margin lowers the foe's defense against this attacker's next attack (B365)."""
    if (foe := strike.foe) is None:
        return
    skills = [
        Basis(a.level.summary(a.skill_name or a.title), "skill", "dx", a.source.skill if a.source else None)
        for a in usable(foe)
        if not a.weapon.ranged
    ]
    resistance = max([stat_basis(foe, "dx"), *skills], key=lambda basis: basis.level.value)
    if (results := (yield from _contest(draft, strike, "Feint", foe, resistance))) is None:
        return
    own, theirs = results
    margin = own.margin - max(0, theirs.margin) if own.success else 0
    if margin > 0:
        draft.set_stance(strike.character, feint=Feint(target=foe.character.id, margin=margin))
    draft.say(strike.character, f"fools {foe.character.name}: -{margin} to defend" if margin > 0 else "fools nobody")


def seize(draft: Draft, strike: Strike) -> None:
    conditions.release(draft, strike.character)
    draft.set_stance(strike.character, grappling=strike.declaration.target)
    conditions.impose(draft, strike.declaration.target, Condition(kind=conditions.GRAPPLED))


def struggle(draft: Draft, strike: Strike) -> Steps[None]:
    """A takedown, or an attempt to break free (B370)."""
    who, foe, takedown = strike.character, strike.foe, strike.declaration.technique == "takedown"
    if foe is None:
        return
    resistance = (
        best_basis(foe, "st", "dx", "Judo", "Wrestling", "Sumo Wrestling") if takedown else stat_basis(foe, "st")
    )
    if not takedown:
        resistance = resistance._replace(level=resistance.level.plus(_FIRM_GRIP, "two-handed grip"))
    if (results := (yield from _contest(draft, strike, strike.title, foe, resistance))) is None:
        return
    margin = contest_margin(*results)
    if takedown and margin:
        conditions.set_posture(draft, foe.character.id if margin > 0 else who, "lying")
    elif margin > 0:
        if foe.state.stance.grappling == who:
            conditions.release(draft, foe.character.id)
        conditions.lift(draft, who, lambda condition: condition.kind == conditions.GRAPPLED)
    else:
        draft.say(who, f"fails to take {foe.character.name} down" if takedown else "fails to break free")


def rebound(draft: Draft, strike: Strike, dealt: int) -> Steps[None]:
    """The other half of a slam: the attacker is hurt too, and whoever came off worse may fall (B371)."""
    who, foe_id = strike.character, strike.declaration.target
    dice = slam_dice(draft.sheet(foe_id), strike.velocity)
    rolled = rolled_damage((yield dice_prompt("rebound", f"Damage in return: {dice} crushing", foe_id, dice)), dice)
    if rolled is None:
        return
    attacker = draft.sheet(who)
    yield from suffer(
        draft, Blow(attacker, Situation({"attack.technique": "slam"}), place_named(attacker, ""), "cr", rolled)
    )
    dealt, taken, foe = max(0, dealt), max(0, rolled.whole), draft.sheet(foe_id)
    if taken > dealt:
        if taken >= 2 * dealt:
            conditions.set_posture(draft, who, "lying")
    elif dealt > taken and dealt >= 2 * taken:
        conditions.set_posture(draft, foe_id, "lying")
    elif foe.state.posture != "lying":
        prompt = fixed_prompt(
            f"slammed:{foe_id}", "Keeping one's feet", foe_id, roll_target(foe, stat_basis(foe, "dx"))
        )
        if (result := (yield from success_roll(draft, prompt))) and not result.success:
            conditions.set_posture(draft, foe_id, "lying")
