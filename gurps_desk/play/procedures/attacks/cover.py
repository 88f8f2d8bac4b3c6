"""Hits on a random location that cover may take instead (B407)."""

from gurps_desk.core.dice import Dice
from gurps_desk.play.base.blow import location_facts
from gurps_desk.play.base.draft import Draft
from gurps_desk.play.base.prompt import Prompt, Steps
from gurps_desk.play.state.attacks.strike import Strike
from gurps_desk.play.state.roll_prompts import total_of
from gurps_desk.rules.derived.hit_locations import HitLocation
from gurps_desk.rules.evaluation.scope import Situation

_FACES = range(1, 7)


def past_cover(
    draft: Draft, strike: Strike, situation: Situation, places: list[HitLocation]
) -> Steps[list[HitLocation]]:
    """The `places` that are hit, leaving out those where cover takes the hit."""
    who, struck = strike.character, []
    for number, place in enumerate(places):
        showing = len(_FACES) - strike.attacker.work("cover.hides", situation.given(location_facts(place))).whole
        hits = showing > 0
        if 0 < showing < len(_FACES):
            meanings = {face: place.name if face <= showing else "The cover" for face in _FACES}
            answer = yield Prompt("dice", f"cover:{number}", "Past the cover?", who, dice=Dice(1), meanings=meanings)
            hits = (total_of(answer) or 0) <= showing
        if hits:
            struck.append(place)
        else:
            draft.say(who, text := f"hits the cover in front of the {place.name.lower()}", veiled=text)
    return struck
