"""What to play: a fight at its start or part of the way through, with nothing left for the GM to settle."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from gurps_desk.core.base import new_id
from gurps_desk.core.errors import DeskError
from gurps_desk.core.numbers import Number, number_text
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Character, StyleName
from gurps_desk.model.fight import Combatant, Fight, pair_key
from gurps_desk.model.library import Library
from gurps_desk.model.rows import Item
from gurps_desk.model.rule import Rulebook
from gurps_desk.model.tree import walk
from gurps_desk.play.base.lookups import combatants_of, sheet_in, with_combatants, with_fight
from gurps_desk.play.commands import fight, maps
from gurps_desk.play.state import participants
from gurps_desk.play.state.battle_map.map_figures import figures, map_of
from gurps_desk.play.state.battle_map.map_walls import connected
from gurps_desk.play.state.targets import likeliest_range
from gurps_desk.rules.conversion import convert_character
from gurps_desk.rules.derived.hands import in_hand
from gurps_desk.rules.derived.sheet import Sheet

ROUND_LIMIT = 100
HELPLESS_TURNS_TO_LOSE = 10
"""A combatant that is helpless for this many turns in a row when the fight stops does not count as standing."""
MOST_COMBATANTS = 100
LONG_LOG = 1000
"""Only a log longer than this is dropped: new ids come from its length, and could repeat ids of the same second."""


class Member(NamedTuple):
    """A combatant, as the report names it."""

    id: str
    name: str
    side: int
    """An index into `Scenario.sides`."""
    is_player: bool
    kind: str
    """The id that identical foes share."""


@dataclass(frozen=True, eq=False)
class Scenario:
    """A fight that is ready to simulate. Get one from `of_fight`, `of_encounter` or `of_sides`."""

    campaign: Campaign
    round_limit: int = ROUND_LIMIT
    """A fight that is undecided after this many more rounds is stopped."""
    assumed: tuple[str, ...] = ()

    @cached_property
    def sides(self) -> tuple[str, ...]:
        """The players' side comes first."""
        ordered = sorted(combatants_of(self.campaign), key=lambda each: self._character(each).role != "player")
        return tuple(dict.fromkeys(each.side for each in ordered))

    @cached_property
    def members(self) -> tuple[Member, ...]:
        pairs = ((self._character(each), self.sides.index(each.side)) for each in combatants_of(self.campaign))
        return tuple(Member(c.id, c.name, side, c.role == "player", c.copy_of or c.id) for c, side in pairs)

    def _character(self, combatant: Combatant) -> Character:
        return self.campaign.character(combatant.character)

    def with_characters(self, characters: Sequence[Character]) -> "Scenario":
        """The scenario with these characters replacing the ones that have the same ids."""
        changed = {each.id: each for each in characters}
        kept = tuple(changed.get(each.id, each) for each in self.campaign.characters)
        return replace(self, campaign=self.campaign.but(characters=kept))


def shared_name(character: Character) -> str:
    """The character's name without a copy's number: `Orc` for `Orc 3`."""
    return re.sub(r" \d+$", "", character.name) if character.copy_of else character.name


def of_fight(campaign: Campaign, yards_apart: Number | None = None, *, at_range: bool = False) -> Scenario:
    """The campaign's fight as it stands: in the set-up, or under way, even at an open prompt.

    `yards_apart` lines the sides up anew. Otherwise foes with no known distance start within reach or, with
    `at_range`, as far apart as a shooter's attack card would assume.
    """
    fighters = combatants_of(campaign)
    if len({each.side for each in fighters if not sheet_in(campaign, each.character).out}) < 2:
        raise DeskError("A simulation needs someone standing on each of two sides.")
    if len(fighters) > MOST_COMBATANTS:
        raise DeskError(f"A simulation takes at most {MOST_COMBATANTS} combatants.")
    assumed = ["Hidden combatants are in plain sight."] * any(each.hidden for each in fighters)
    assumed += dict.fromkeys(filter(None, (_unarmed_note(sheet_in(campaign, each.character)) for each in fighters)))
    campaign = with_combatants(_only_the_fight(campaign), {each.character: {"hidden": False} for each in fighters})
    if battle_map := map_of(campaign):
        if yards_apart is not None:
            unplaced = with_combatants(campaign, {each.character: {"position": None} for each in fighters})
            campaign = maps.use_map(unplaced, battle_map, max(1, round(yards_apart)))
        if any(not door.open for door in battle_map.doors) and _is_anyone_shut_off(campaign):
            doors = tuple(door.but(open=True) for door in battle_map.doors)
            campaign = with_fight(campaign, map=battle_map.but(doors=doors))
            assumed.append("Every door stands open, since shut ones would keep the sides apart.")
        return Scenario(campaign, assumed=tuple(assumed))
    known = campaign.fight.distances if campaign.fight and yards_apart is None else {}
    pairs = [(a.character, b.character) for a, b in combinations(fighters, 2) if a.side != b.side]
    unset = {pair_key(*pair): pair for pair in pairs if pair_key(*pair) not in known}
    distances: dict[str, Number] = dict.fromkeys(unset, 1 if yards_apart is None else yards_apart)
    if yards_apart is None and unset:
        if at_range:
            distances = {key: _shooting_distance(campaign, *pair) for key, pair in unset.items()}
        assumed.append(_distance_note(set(distances.values())))
    return Scenario(with_fight(campaign, distances=distances | known), assumed=tuple(assumed))


def _is_anyone_shut_off(campaign: Campaign) -> bool:
    placed = figures(campaign)
    within_reach = set(connected(placed[0].map, placed[0].position.hex)) if placed else set()
    return any(each.position.hex not in within_reach for each in placed)


def _shooting_distance(campaign: Campaign, one: str, other: str) -> Number:
    """The default range for whichever of the two has a ranged weapon in hand: the longer if both do, 1 if neither."""
    held = ((who, foe, in_hand(sheet_in(campaign, who))) for who, foe in ((one, other), (other, one)))
    ranges = (
        likeliest_range(campaign, who, foe, each.ranges[1]) for who, foe, each in held if each and each.weapon.ranged
    )
    return max(ranges, default=1)


def _distance_note(yards: set[Number]) -> str:
    if not (apart := sorted(yards - {1})):
        return "Foes with no distance set start within reach of each other."
    span = " to ".join(f"{number_text(each)} yd" for each in dict.fromkeys((apart[0], apart[-1])))
    others = ", and other foes within reach" if 1 in yards else ""
    return f"With no distance set, shooters start {span} from their foes{others}."


def _unarmed_note(sheet: Sheet) -> str:
    """A note if none of the sheet's weapons is equipped, or it has no attack at all. Imported sheets are often so."""
    if any(isinstance(each.owner, Item) for each in sheet.attacks):
        return ""
    stowed = ", ".join(each.name for each in walk((*sheet.build.carried, *sheet.build.stored)) if each.weapons)
    name = shared_name(sheet.character)
    if stowed:
        return f"{name} has no weapon equipped, and does without: {stowed}."
    return "" if sheet.attacks else f"{name} has no attack on its sheet, not even a punch."


def of_encounter(
    campaign: Campaign, encounter_id: str, yards_apart: Number | None = None, *, at_range: bool = False
) -> Scenario:
    """The party, as it now is, against a prepared encounter. Any fight in progress is left out."""
    campaign = fight.end(campaign.but(agenda=())).but(agenda=())
    return of_fight(fight.join_party(fight.join_encounter(campaign, encounter_id)), yards_apart, at_range=at_range)


def of_sides(sides: Sequence[Sequence[Character]], rulebook: Rulebook, yards_apart: Number | None = None) -> Scenario:
    """A fight between characters that need not be in a campaign. A character may be given more than once."""
    entries = [(f"Side {number}", each) for number, side in enumerate(sides, 1) for each in side]
    names = [each.name for _, each in entries]
    characters: list[Character] = []
    combatants = []
    for index, (side, each) in enumerate(entries):
        name = f"{each.name} {names[: index + 1].count(each.name)}" if names.count(each.name) > 1 else each.name
        taken = any(other.id == each.id for other in characters)
        characters.append(each.but(id=new_id() if taken else each.id, name=name, role="player", group=side))
        combatants.append(Combatant(character=characters[-1].id, side=side))
    set_up = Fight(combatants=tuple(combatants))
    campaign = Campaign(name="Simulation", characters=tuple(characters), rulebook=rulebook, fight=set_up)
    return of_fight(campaign, 1 if yards_apart is None else yards_apart)


def under_rules(scenario: Scenario, rulebook: Rulebook) -> Scenario:
    """The same fight under other rules, with everyone's scores kept."""
    campaign = scenario.campaign
    characters = tuple(convert_character(each, campaign.rulebook, rulebook) for each in campaign.characters)
    return replace(scenario, campaign=campaign.but(rulebook=rulebook, characters=characters))


def with_style(scenario: Scenario, style: StyleName) -> Scenario:
    """The scenario with everyone using one style of tactics. In the plain style, weapons start ready."""
    characters = [each.but(tactics=style) for each in scenario.campaign.characters]
    if style == "plain":
        characters = [each.with_state(shots_fired={}, unready=(), dropped=(), free_draw=True) for each in characters]
    return scenario.with_characters(characters)


def with_everyone_minor(scenario: Scenario) -> Scenario:
    """The scenario with everyone marked as a copy, so that the rules for identical minor foes apply to all."""
    return scenario.with_characters(
        [each.but(copy_of=each.copy_of or new_id()) for each in scenario.campaign.characters]
    )


def _only_the_fight(campaign: Campaign) -> Campaign:
    """The campaign without what the fight does not need, which would slow each turn and the transfer to a worker."""
    campaign = campaign.but(library=Library(), encounters=(), maps=(), sessions=())
    if campaign.agenda:
        return campaign
    fighters = set(participants.fighters(campaign))
    return campaign.but(
        log=() if len(campaign.log) > LONG_LOG else campaign.log,
        characters=tuple(each for each in campaign.characters if each.id in fighters),
        countdowns=tuple(each for each in campaign.countdowns if each.character in fighters),
    )
