"""What the players may see of a fight. The player display is given this, and never the campaign."""

from collections.abc import Iterator, Mapping
from itertools import islice, takewhile
from typing import Literal, NamedTuple

from gurps_desk.model.battle_map import BattleMap
from gurps_desk.model.campaign import Campaign, LogKind
from gurps_desk.model.fight import Combatant
from gurps_desk.model.map_pictures import picture_on
from gurps_desk.model.picture import Picture
from gurps_desk.model.state import Condition
from gurps_desk.play.base.log_visibility import Secrets
from gurps_desk.play.base.lookups import seems_dead, sheet_in
from gurps_desk.play.state import participants, turn_order
from gurps_desk.play.state.clock_events import clock_reading
from gurps_desk.play.state.conditions import DEAD, condition_name, is_dead
from gurps_desk.play.state.postures import posture_notes
from gurps_desk.play.state.wounds import bleeding_notes
from gurps_desk.play.views import for_players
from gurps_desk.play.views.combatant_status import crippling_notes, most_urgent_first
from gurps_desk.play.views.health import health_band
from gurps_desk.play.views.map_for_players import map_for_players
from gurps_desk.play.views.map_tokens import Token, initials, side_numbers, tokens
from gurps_desk.rules.derived.sheet import Sheet

FoeHealth = Literal["numbers", "words", "nothing"]

MOST_LINES = 20
_FURTHEST_BACK = 300
_HEALTH_WORDS = ("At death’s door", "Badly hurt", "Hurt", "Scratched", "Unhurt")


class DisplayRow(NamedTuple):
    name: str
    friendly: bool
    has_turn: bool
    out: bool
    status: str
    health: str
    hp_share: float | None
    """The health bar's length, from 0 to 1. It reveals no more than `health` does."""
    portrait: str
    initials: str = ""
    """The same as on its token."""


class DisplayLine(NamedTuple):
    text: str
    kind: LogKind


class DisplayMap(NamedTuple):
    map: BattleMap
    picture: Picture | None
    """Whoever paints it must blank out the covered hexes."""
    tokens: tuple[Token, ...]


class DisplayState(NamedTuple):
    title: str
    round: int
    """0 when no fight is under way."""
    clock: str
    fighters: tuple[DisplayRow, ...]
    lines: tuple[DisplayLine, ...]
    """Newest first."""
    map: DisplayMap | None = None


def display_state(campaign: Campaign, foe_health: FoeHealth) -> DisplayState:
    number = campaign.fight.round if campaign.fight else 0
    secrets = Secrets(campaign)
    # While a fight is being set up, the GM has yet to say who is hidden.
    seen = [each for each in turn_order.in_order(campaign) if each.character not in secrets.hidden] if number else []
    friends = {each.side for each in seen if campaign.character(each.character).role == "player"}
    rows = {each.character: _fighter(campaign, secrets, each, each.side in friends, foe_health) for each in seen}
    # Initials are chosen among the visible combatants only, or a letter could give away someone hidden.
    letters = initials(tuple(row.name for row in rows.values()))
    rows = {who: row._replace(initials=letters[row.name]) for who, row in rows.items()}
    return DisplayState(
        campaign.name,
        number,
        clock_reading(campaign) if for_players.shows_clock(campaign) else "",
        tuple(rows.values()),
        tuple(islice(_lines(campaign, foe_health), MOST_LINES)),
        _map(campaign, rows),
    )


def _map(campaign: Campaign, rows: Mapping[str, DisplayRow]) -> DisplayMap | None:
    """The players' map. A token reveals no more than its row in the turn order does."""
    if not (shown := map_for_players(campaign)):
        return None
    seen = {each.character: each for each in shown.figures if each.character in rows}
    sides = side_numbers(campaign, ((who, each.side) for who, each in seen.items()))
    told = (
        token._replace(
            initials=rows[token.character].initials,
            side=sides[figure.side],
            hexes=figure.hexes,
            hp_share=rows[token.character].hp_share,
            posture="" if seems_dead(sheet_in(campaign, token.character)) else token.posture,
        )
        for token in tokens(campaign)
        if (figure := seen.get(token.character))
    )
    return DisplayMap(shown.map, picture_on(campaign, shown.map), tuple(told))


def _fighter(
    campaign: Campaign, secrets: Secrets, combatant: Combatant, friendly: bool, foe_health: FoeHealth
) -> DisplayRow:
    sheet = sheet_in(campaign, combatant.character)
    detail = "numbers" if sheet.character.role == "player" else foe_health
    has_turn = participants.whose_turn(campaign) == combatant.character
    notes = _status(secrets, sheet, combatant, detail)
    status = ", ".join(each for each in notes if not secrets.named_in(each, [combatant.character]))
    health, hp_share = _health(sheet, detail)
    portrait = sheet.build.profile.portrait
    return DisplayRow(sheet.character.name, friendly, has_turn, sheet.out, status, health, hp_share, portrait)


def _health(sheet: Sheet, detail: FoeHealth) -> tuple[str, float | None]:
    full = sheet.score("hp")
    if detail == "nothing" or full <= 0 or (detail == "words" and sheet.out):
        return "", None
    left = sheet.current("hp")
    if detail == "numbers":
        return f"{left} / {sheet.stat('hp')}", float(max(0, min(left, full)) / full)
    band = health_band(float(left / full))
    grade = sum((left > 0, band != "bad", band == "good", left >= full))
    return _HEALTH_WORDS[grade], grade / (len(_HEALTH_WORDS) - 1)


def _status(secrets: Secrets, sheet: Sheet, combatant: Combatant, detail: FoeHealth) -> list[str]:
    """Status words. Leveled conditions, such as shock, and badges reveal injury, so only "numbers" shows them."""
    if seems_dead(sheet):
        return [condition_name(sheet, Condition(kind=DEAD))]
    kinds = sheet.rules.conditions
    words = [
        condition_name(sheet, each)
        for each in most_urgent_first(sheet, for_players.open_conditions(secrets, sheet))
        if detail == "numbers" or (each.kind in kinds and not kinds[each.kind].has_levels)
    ]
    if not is_dead(sheet):
        words += (*posture_notes(sheet), *crippling_notes(sheet))
        if combatant.waiting:
            words.append("Waiting")
        if detail == "numbers":
            known = for_players.open_sheet(sheet).badges
            words += (*bleeding_notes(sheet), *(badge for badge in sheet.badges if badge in known))
    return list(dict.fromkeys(words))


def _lines(campaign: Campaign, foe_health: FoeHealth) -> Iterator[DisplayLine]:
    recent = takewhile(lambda entry: entry.text != participants.FIGHT_BEGINS, reversed(campaign.log[-_FURTHEST_BACK:]))
    rolls = (entry for entry in recent if entry.about or entry.veiled)
    told = for_players.entries_for_players(campaign, rolls, npc_figures=foe_health == "numbers")
    return (DisplayLine(entry.text, entry.kind) for entry in told)
