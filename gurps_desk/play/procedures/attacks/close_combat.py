"""Feints, slams, grapples and disarms: the attacks that are settled by comparing two rolls."""

from collections.abc import Callable
from functools import partial

from gurps_desk.core.working import Worked
from gurps_desk.model.declaration import Feint
from gurps_desk.model.state import Condition
from gurps_desk.play.base.blow import Blow
from gurps_desk.play.base.draft import Draft
from gurps_desk.play.base.prompt import Prompt, Steps
from gurps_desk.play.base.success import Result, contest_margin
from gurps_desk.play.procedures.injury import apply_blow
from gurps_desk.play.procedures.rule_checks import checks
from gurps_desk.play.procedures.rule_checks.rule_actions import CheckContext
from gurps_desk.play.procedures.success_rolls import plain_roll, success_roll
from gurps_desk.play.state import conditions, postures
from gurps_desk.play.state.attacks.strike import Strike
from gurps_desk.play.state.attacks.techniques import slam_dice
from gurps_desk.play.state.battle_map.forced_moves import set_distance
from gurps_desk.play.state.hit_location import find_location
from gurps_desk.play.state.long_actions import abandon_reload_if_dropped
from gurps_desk.play.state.roll_prompts import dice_prompt, fixed_prompt, rolled_damage
from gurps_desk.play.state.roll_targets import RollBasis, attack_basis, roll_target, stat_basis
from gurps_desk.play.state.targets import yards_between
from gurps_desk.play.state.weapon_state import dropped, held_weapon, unreadied, weapon_phrase, weapon_situation
from gurps_desk.rules.derived.attacks import Attack
from gurps_desk.rules.derived.hands import hands_are_known, is_sheathed, usable_attacks
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.evaluation.scope import Situation


def _contest(
    draft: Draft,
    strike: Strike,
    title: str,
    resistance: Callable[[Sheet], RollBasis],
    effort: Callable[[Sheet], RollBasis] | None = None,
) -> Steps[tuple[Result, Result] | None]:
    """Roll both sides of a contest. `resistance` is the foe's roll, with penalties; `effort` replaces the attack's."""
    who, foe = strike.character, strike.declaration.target

    def own() -> Prompt:
        now = strike.now(draft.campaign)
        return fixed_prompt(
            f"contest:{who}", title, who, effort(now.attacker).level if effort else now.unmodified(now.situation)
        )

    def theirs() -> Prompt:
        return fixed_prompt(f"resist:{foe}", f"Resisting: {title}", foe, resistance(draft.sheet(foe)).level)

    if (first := (yield from success_roll(draft, own, strike.basis.skill))) is None:
        return None
    second = yield from success_roll(draft, theirs, resistance(draft.sheet(foe)).skill)
    return (first, second) if second else None


def _against_a_feint(foe: Sheet) -> RollBasis:
    weapons = (each for each in usable_attacks(foe) if not each.weapon.ranged)
    skills = [
        attack_basis(each)._replace(kind="skill")
        for each in weapons
        if not (hands_are_known(foe) and is_sheathed(each))
    ]
    best = max([stat_basis(foe, "dx"), *skills], key=lambda basis: basis.level.value)
    return best._replace(level=roll_target(foe, best))


def feint(draft: Draft, strike: Strike) -> Steps[None]:
    """Play a feint. Its margin lowers the foe's defense against this attacker's next attack (B365)."""
    if (foe := strike.foe) is None:
        if draft.campaign.player_file:
            # The player tells the GM the margin.
            own_roll = fixed_prompt("feint", "Feint", strike.character, strike.unmodified(strike.situation))
            yield from success_roll(draft, lambda: own_roll, strike.basis.skill)
        return
    if (results := (yield from _contest(draft, strike, "Feint", _against_a_feint))) is None:
        return
    own, theirs = results
    margin = own.margin - max(0, theirs.margin) if own.success else 0
    if margin > 0:
        draft.set_stance(strike.character, feint=Feint(target=foe.character.id, margin=margin))
    draft.say(strike.character, f"fools {foe.character.name}: -{margin} to defend" if margin > 0 else "fools nobody")


def grapple_or_disarm(draft: Draft, strike: Strike) -> Steps[None]:
    """What follows a hit that is a grapple or a disarm."""
    if strike.disarms:
        yield from _disarm(draft, strike)
        return
    if draft.sheet(strike.character).state.stance.grappling != strike.declaration.target:
        conditions.release_grapple(draft, strike.character)
    draft.set_stance(strike.character, grappling=strike.declaration.target)
    if strike.declaration.technique == "grapple":
        draft.set_stance(strike.character, held_location=strike.situation.facts.get("location", "torso"))
    if strike.reach and not strike.movement.uses_the_map:
        # A foe who is caught has not made good its retreat.
        known = yards_between(draft.campaign, strike.character, strike.declaration.target)
        if known and known > (reach := max(1, strike.reach[1])):
            set_distance(draft, strike.character, strike.declaration.target, reach)
    conditions.add_condition(draft, strike.declaration.target, Condition(kind=conditions.GRAPPLED))
    yield from checks.play_checks(draft, "hold", CheckContext(strike.character, strike.situation))


def _disarm(draft: Draft, strike: Strike) -> Steps[None]:
    """A Quick Contest of weapon skills. The foe keeps the weapon ready only by winning by 3 (B401)."""
    who, foe = strike.character, strike.declaration.target
    if (held := held_weapon(draft.sheet(foe))) is None:
        return

    def side(sheet: Sheet, weapon: Attack | None, other: str) -> RollBasis:
        basis = attack_basis(weapon)._replace(kind="skill") if weapon else strike.basis
        if weapon and weapon.weapon.ranged:
            basis = stat_basis(sheet, "dx")  # Skill at shooting is no help in holding on.
        level = roll_target(sheet, basis)
        if basis.stat == "dx":
            level = level.plus(max(0, sheet.score("st") - sheet.score("dx")), "based on ST")
        situation = strike.situation.given({**weapon_situation(weapon).facts, "grapple.resisting": other == who})
        return basis._replace(level=sheet.work("disarm.roll", situation.against(draft.sheet(other)), level).floored())

    own, theirs = partial(side, weapon=strike.attack, other=foe), partial(side, weapon=held, other=who)
    if (results := (yield from _contest(draft, strike, "Disarming", theirs, own))) is None:
        return
    margin = contest_margin(*results)
    if margin > 0:
        draft.change(foe, partial(dropped, attack=held))
        draft.say(foe, f"drops {weapon_phrase(held)}")
        abandon_reload_if_dropped(draft, foe)
    elif margin > -3:
        draft.change(foe, partial(unreadied, attack=held))
        draft.say(foe, f"keeps {weapon_phrase(held)}, but it is unready")
    else:
        draft.say(foe, f"keeps {weapon_phrase(held)} ready")


def play_grappling_contest(draft: Draft, strike: Strike) -> Steps[None]:
    """Play any contest between grapplers: a takedown, a pin, a choke or other hold, or breaking free (B370)."""
    who, foe, technique = strike.character, strike.foe, strike.declaration.technique
    if foe is None:
        return
    if technique == "pin":
        yield from _pin(draft, strike, foe)
        return
    resistance = partial(strike.grappling_basis, resisting=True)
    if (results := (yield from _contest(draft, strike, strike.title, resistance))) is None:
        return
    margin = contest_margin(*results)
    if technique == "takedown" and margin:
        loser, winner = (foe.character.id, who) if margin > 0 else (who, foe.character.id)
        postures.force_posture(draft, loser, "lying")
        if draft.sheet(loser).state.stance.grappling == winner:
            conditions.release_grapple(draft, loser)
    elif margin <= 0:
        failures = {"takedown": f"fails to take {foe.character.name} down", "break_free": "fails to break free"}
        draft.say(who, failures.get(technique, f"does {foe.character.name} no harm"))
    elif technique == "break_free":
        _break_free(draft, who, foe)
    else:
        yield from _apply_hold(draft, strike, margin)


def _break_free(draft: Draft, who: str, foe: Sheet) -> None:
    """End one foe's hold. Each other holder needs a contest of its own."""
    if foe.state.stance.grappling == who:
        conditions.release_grapple(draft, foe.character.id)
    if others := conditions.holders_of(draft.campaign, who):
        # A pin or a choke does not record whose it is, so the one that was just fought off must be assumed.
        kinds = draft.sheet(who).rules.conditions
        holds = {name for name, kind in kinds.items() if kind.ends_with == conditions.GRAPPLED}
        conditions.end_conditions(draft, who, lambda condition: condition.kind in holds)
        draft.say(who, f"is free of {foe.character.name}, but still held by {', '.join(map(draft.name, others))}")
    else:
        conditions.end_conditions(draft, who, lambda condition: condition.kind == conditions.GRAPPLED)


def _pin(draft: Draft, strike: Strike, foe: Sheet) -> Steps[None]:
    """A Regular Contest, at one roll each a turn. Two high or two low scores move until the lower is 10 (B349)."""
    scores = strike.basis.level.whole, strike.grappling_basis(foe, resisting=True).level.whole
    shift = 10 - min(scores) if min(scores) >= 14 or max(scores) <= 6 else 0

    def side(sheet: Sheet, resisting: bool) -> RollBasis:
        basis = strike.grappling_basis(sheet, resisting=resisting)
        level = basis.level.plus(0 if resisting else strike.declaration.modifier, "modifier")
        return basis._replace(level=level.plus(shift, "Regular Contest"))

    own, theirs = partial(side, resisting=False), partial(side, resisting=True)
    if (results := (yield from _contest(draft, strike, strike.title, theirs, own))) is None:
        return
    if results[0].success and not results[1].success:
        yield from checks.play_checks(draft, "hold", CheckContext(strike.character, strike.situation))
    else:
        draft.say(strike.character, f"fails to pin {foe.character.name}")


def _apply_hold(draft: Draft, strike: Strike, margin: int) -> Steps[None]:
    """Apply a hold that has won its contest. The margin of victory is crushing damage."""
    foe, situation = draft.sheet(strike.declaration.target), strike.situation
    if location := str(strike.attacker.value("grapple.location", situation)):
        landing = situation.given({"attack.tags": "no knockback, no blunt trauma"}).against(strike.attacker)
        blow = Blow(foe, landing, find_location(foe, location), "cr", Worked.of(margin, "margin of victory"))
        yield from apply_blow(draft, blow)
        situation = blow.aftermath.against(draft.sheet(foe.character.id))
    yield from checks.play_checks(draft, "hold", CheckContext(strike.character, situation))


def slam_aftermath(draft: Draft, strike: Strike, dealt: int) -> Steps[None]:
    """The other half of a slam: the attacker is hurt too, and whoever came off worse may fall (B371)."""
    who, foe_id = strike.character, strike.declaration.target
    dice = slam_dice(draft.sheet(foe_id), strike.velocity)
    rolled = rolled_damage((yield dice_prompt("rebound", f"Damage in return: {dice} crushing", foe_id, dice)), dice)
    if rolled is None:
        return
    attacker = draft.sheet(who)
    yield from apply_blow(
        draft, Blow(attacker, Situation({"attack.technique": "slam"}), find_location(attacker, ""), "cr", rolled)
    )
    dealt, taken, foe = max(0, dealt), max(0, rolled.whole), draft.sheet(foe_id)
    if taken > dealt:
        if taken >= 2 * dealt:
            postures.force_posture(draft, who, "lying")
    elif dealt > taken and dealt >= 2 * taken:
        postures.force_posture(draft, foe_id, "lying")
    elif foe.state.posture != "lying" and foe.flag("may_fall"):
        result = yield from plain_roll(
            draft, "slammed", "Keeping one's feet", foe_id, lambda sheet: stat_basis(sheet, "dx")
        )
        if result and not result.success:
            postures.force_posture(draft, foe_id, "lying")
