"""The part of a character's play state that travels between the GM and the player."""

from collections import Counter

from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Character
from gurps_desk.model.fight import Countdown
from gurps_desk.model.player_file import PlayerFile, Tracked
from gurps_desk.model.state import Condition, PlayState
from gurps_desk.model.tree import find
from gurps_desk.play.base.log_visibility import Secrets
from gurps_desk.play.state.conditions import duration_kind
from gurps_desk.play.state.used_up import with_fewer
from gurps_desk.play.views.for_players import character_for_players, open_sheet
from gurps_desk.rules.derived.sheet import Sheet, sheet_of

_WITHIN_A_FIGHT = ("fight", "until_next_turn", "through_next_turn", "round")
_LASTING = ("spent", "wounds", "lost_dr", "counters", "shots_fired", "uses_spent", "used_up", "gear_damage")


def tracked_state_of(campaign: Campaign, character: Character) -> Tracked:
    sheet, file = sheet_of(character, campaign.rulebook), campaign.player_file
    if file:
        known, changes = character, file.start.pool_changes if file.start else {}
    else:
        known, changes = character_for_players(campaign, character), _pool_changes(campaign, open_sheet(sheet))
    conditions = tuple(each for each in known.state.conditions if outlasts_a_fight(sheet, each))
    return Tracked(
        clock=campaign.clock,
        status=character.status,
        state=PlayState(conditions=conditions, **{name: getattr(known.state, name) for name in _LASTING}),
        countdowns=tuple(each for each in campaign.countdowns if _is_shared_with_player(campaign, known, each)),
        points_spent=character.points_spent_in_play,
        pool_changes=changes,
    )


def outlasts_a_fight(sheet: Sheet, condition: Condition) -> bool:
    return duration_kind(sheet, condition) not in _WITHIN_A_FIGHT


def _is_shared_with_player(campaign: Campaign, known: Character, countdown: Countdown) -> bool:
    """Whether the countdown passes between GM and player: a recharge does, and so does a spell cast on oneself."""
    casting = countdown.casting
    if countdown.character != known.id or countdown.ends_at is None or not (countdown.cast or countdown.limits):
        return False
    if casting and not (casting.subjects == (known.id,) and find(known.build.spells, casting.spell)):
        return False
    return not Secrets(campaign).named_in(countdown.label, [known.id])


def _pool_changes(campaign: Campaign, sheet: Sheet) -> dict[str, int]:
    told = (each for each in campaign.log if each.about == sheet.character.id and not each.secret)
    return dict(Counter(each.pool for each in told if each.pool in sheet.rules.pools))


def with_used_up_restored(character: Character, file: PlayerFile | None, sign: int = 1) -> Character:
    """Put back the items used up in this file, since that is play and not an edit. `sign=-1` removes them again."""
    if not (file and file.start):
        return character
    now, then = character.state.used_up, file.start.state.used_up
    used = tuple((key, sign * (then.get(key, 0) - now.get(key, 0))) for key in now | then)
    build = character.build
    for key, count in used:
        build = with_fewer(build, key, count)
    return character if build is character.build else character.but(build=build)
