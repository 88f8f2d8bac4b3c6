"""What a token on the map shows of its combatant."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from gurps_desk.core.hexes import Hex
from gurps_desk.model.campaign import Campaign
from gurps_desk.play.state import participants
from gurps_desk.play.state.battle_map.map_figures import figures
from gurps_desk.play.state.conditions import is_dead
from gurps_desk.play.state.postures import posture_notes


class Token(NamedTuple):
    character: str
    name: str
    initials: str
    side: int
    """0 for the party's side, and from 1 for the others."""
    hexes: tuple[Hex, ...]
    """The hexes that the body fills, starting with the head."""
    facing: int
    portrait: str
    hp_share: float | None
    """The share of HP left, from 0 to 1, for the health bar."""
    posture: str
    """Empty for standing."""
    out: bool
    has_turn: bool
    hidden: bool = False
    height: int = 0

    @property
    def tag(self) -> str:
        """Its posture and its height, where they are not the usual ones."""
        height = f"{'↑' if self.height > 0 else '↓'}{abs(self.height)} yd" if self.height else ""
        return " ".join(filter(None, (height, self.posture)))

    @property
    def number(self) -> str:
        """What tells copies apart: the 3 of Orc 3."""
        return _number(self.name)


@lru_cache(maxsize=4)
def initials(names: tuple[str, ...]) -> Mapping[str, str]:
    """Token letters by name: `Br` for Brannoch Vale, and `O2` for Orc archer 2, or `A2` beside an Orc raider 1."""
    words = {name: tuple(re.findall(r"[^\W\d_]+", name.title())) or ("?",) for name in names}
    kinds = set(words.values())
    telling = {kind: _distinguishing_word(kind, kinds) for kind in kinds}
    copied = {telling[words[name]] for name in names if _number(name)}
    letters = {}
    for name in names:
        word, number = telling[words[name]], _number(name)
        one_will_do = number and not any(other != word and other[0] == word[0] for other in copied)
        letters[name] = word[: 1 if one_will_do else 2] + number
    return letters


def _distinguishing_word(words: tuple[str, ...], names: set[tuple[str, ...]]) -> str:
    """The first word that tells the name apart from all the others, or else its last word."""
    rivals = names - {words}
    alone = (word for n, word in enumerate(words, 1) if all(other[:n] != words[:n] for other in rivals))
    return next(alone, words[-1])


def _number(name: str) -> str:
    return found[1] if (found := re.search(r"\s(\d{1,3})$", name)) else ""


def side_numbers(campaign: Campaign, members: Iterable[tuple[str, str]]) -> dict[str, int]:
    """A number for each side, given characters' ids and their sides. The first with a player character is 0.

    The rest go in the order that they joined, so that a late arrival changes nobody's colour.
    """
    members = list(members)
    party = [side for who, side in members if campaign.character(who).role == "player"][:1]
    others = dict.fromkeys(side for _, side in members if side not in party)
    return dict.fromkeys(party, 0) | {side: number for number, side in enumerate(others, 1)}


def tokens(campaign: Campaign) -> list[Token]:
    """Every token on the map, as the GM sees it."""
    placed, acting = figures(campaign), participants.whose_turn(campaign)
    sides = side_numbers(campaign, ((each.character, each.side) for each in placed))
    letters = initials(tuple(each.sheet.character.name for each in placed))
    return [
        Token(
            each.character,
            each.sheet.character.name,
            letters[each.sheet.character.name],
            sides[each.side],
            each.hexes,
            each.position.facing,
            each.sheet.build.profile.portrait,
            float(max(0, min(each.sheet.current("hp") / full, 1))) if (full := each.sheet.score("hp")) > 0 else None,
            "" if is_dead(each.sheet) else ", ".join(posture_notes(each.sheet)),
            each.sheet.out,
            each.character == acting,
            each.hidden,
            each.height,
        )
        for each in placed
    ]
