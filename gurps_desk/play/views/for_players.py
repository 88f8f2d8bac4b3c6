"""The gate for all that goes to the players. It withholds whatever is not known to be safe."""

import re
from collections.abc import Iterable, Iterator
from typing import TypeVar

from gurps_desk.core.text import normalize
from gurps_desk.model.campaign import Campaign, LogEntry
from gurps_desk.model.character import Award, Character
from gurps_desk.model.gm_only import build_without_gm_only, rows_and_modifiers
from gurps_desk.model.state import PART_OF_AN_FP, Condition, PlayState
from gurps_desk.play.advancement.skill_maintenance import IDLE_SKILL_SUFFIX
from gurps_desk.play.base.log_visibility import Secrets
from gurps_desk.play.state import turn_order
from gurps_desk.play.state.conditions import condition_name
from gurps_desk.rules.derived.sheet import Sheet, sheet_of
from gurps_desk.rules.secret_names import counters_of_other_traits, is_from_a_trait, open_names

T = TypeVar("T")

WITHHELD_REASON = "From the GM"
_MILESTONE = re.compile(r"Round \d+|The fight (begins|ends)\.|Time passes: (up to )?\d.*")


def shows_clock(campaign: Campaign) -> bool:
    """Whether players may see the clock. They may not if it would reveal the GM's choice of round length."""
    shortest, longest = turn_order.round_limits(campaign)
    return shortest == longest


def entries_for_players(
    campaign: Campaign, entries: Iterable[LogEntry], *, npc_figures: bool = False
) -> Iterator[LogEntry]:
    """The log entries that players may see. An entry is withheld if it was secret when logged, or is secret now."""
    secrets = Secrets(campaign)
    for entry in entries:
        about, text = [entry.about], _text(entry, npc_figures)
        if text and entry.about not in secrets.hidden and not secrets.named_in(entry.text, about):
            shown = entry.players_see == "working" and not secrets.named_in(entry.working, about)
            yield LogEntry(at=entry.at, text=text, working=entry.working if shown else "", kind=entry.kind)


def character_for_players(campaign: Campaign, character: Character) -> Character:
    """`as_known_to_player`, also without any ledger reason, condition or counter that names a secret."""
    secrets, known = Secrets(campaign), as_known_to_player(character)

    def is_open(text: str) -> bool:
        return not secrets.named_in(text, [character.id])

    def told(award: Award) -> Award:
        skill = award.reason.removesuffix(IDLE_SKILL_SUFFIX)
        safe = is_open(award.reason) and (skill == award.reason or normalize(skill) in open_names(character.build))
        return award if safe else award.but(reason=WITHHELD_REASON)

    telling = counters_of_other_traits(sheet_of(known, campaign.rulebook).rules, campaign.rulebook)
    counters = {name: count for name, count in known.state.counters.items() if name.partition(" ")[0] not in telling}
    return known.but(ledger=tuple(map(told, known.ledger))).with_state(
        conditions=open_conditions(secrets, sheet_of(character, campaign.rulebook)),
        counters={name: count for name, count in counters.items() if is_open(name.replace("_", " "))},
    )


def open_sheet(sheet: Sheet) -> Sheet:
    """The sheet without GM-only rows, or the rules that they bring."""
    build = build_without_gm_only(sheet.build)
    return sheet if build is sheet.build else sheet_of(sheet.character.but(build=build), sheet.rulebook)


def open_conditions(secrets: Secrets, sheet: Sheet) -> tuple[Condition, ...]:
    """The conditions that players may see: none that names a secret, or reveals an NPC's trait or a GM-only one."""
    who = sheet.character

    def is_open(condition: Condition) -> bool:
        if is_from_a_trait(condition.kind, sheet.rulebook) and (
            who.role != "player" or condition.kind not in open_sheet(sheet).rules.conditions
        ):
            return False
        return not secrets.named_in(condition_name(sheet, condition), [who.id])

    return tuple(filter(is_open, sheet.state.conditions))


def as_known_to_player(character: Character) -> Character:
    """The character without GM-only rows, anything that refers to them by id, and anything that refers to foes."""
    build, state = build_without_gm_only(character.build), character.state
    ids = {each for row in rows_and_modifiers(build) for each in (row.id, *(weapon.id for weapon in row.weapons))}
    public_state = PlayState(
        spent=state.spent,
        wounds=tuple(wound.but(tags=(), qualities=()) for wound in state.wounds),
        lost_dr=tuple(each for each in state.lost_dr if not each.row or each.row in ids),
        conditions=state.conditions,
        posture=state.posture,
        counters={name: count for name, count in state.counters.items() if name != PART_OF_AN_FP},
        shots_fired=only(state.shots_fired, ids),
        unready=tuple(row_id for row_id in state.unready if row_id in ids),
        uses_spent=only(state.uses_spent, ids),
        gear_damage=only(state.gear_damage, ids),
        used_up=only(state.used_up, ids),
        skills_used=only(state.skills_used, ids),
        checks_owed=only(state.checks_owed, ids),
    )
    conversions = tuple(each.but(points=only(each.points, ids)) for each in character.conversions)
    return character.but(build=build, state=public_state, conversions=conversions, copy_of="", origin=None)


def only(by_id: dict[str, T], ids: set[str]) -> dict[str, T]:
    return {key: value for key, value in by_id.items() if key in ids}


def _text(entry: LogEntry, npc_figures: bool) -> str:
    if entry.secret:
        return ""
    if entry.players_see == "nothing":
        return entry.text if entry.kind == "turn" and _MILESTONE.fullmatch(entry.text) else ""
    return entry.veiled if entry.players_see == "veiled" and not (npc_figures and entry.about) else entry.text
