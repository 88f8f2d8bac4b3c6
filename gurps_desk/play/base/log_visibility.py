"""Deciding, as an entry is logged, how much of it the players may see."""

import re
from collections.abc import Collection, Iterable

from gurps_desk.core.memo import cache_by_identity
from gurps_desk.core.text import normalize
from gurps_desk.core.working import Secret, Worked
from gurps_desk.model.campaign import Campaign, LogEntry, LogKind, PlayersSee
from gurps_desk.model.character import Character
from gurps_desk.model.fight import Combatant
from gurps_desk.model.gm_only import gm_only_ids
from gurps_desk.model.rule import Rulebook
from gurps_desk.model.tree import leaves, walk
from gurps_desk.play.base.lookups import seems_dead, sheet_in
from gurps_desk.rules.evaluation.ruleset import ruleset_for
from gurps_desk.rules.secret_names import item_and_attack_names, open_names, secret_names, trait_condition_names


class Secrets:
    """The normalized names that the players must not see, in the campaign's current state."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign, fight = campaign, campaign.fight
        combatants = fight.combatants if fight else ()
        self.hidden = {each.character for each in combatants if each.hidden or _is_in_a_covered_hex(campaign, each)}
        # While a fight is being set up, the GM has yet to say who is hidden.
        self._fighting = {each.character for each in combatants} if fight and fight.round else set()
        self._hidden_names = {normalize(campaign.character(who).name) for who in self.hidden} - {""}
        self._rows = _names_by_character(campaign.characters, campaign.rulebook)
        self.kept = set(campaign.withheld_names)
        """The names that were withheld earlier, and have not been revealed since."""
        for each in filter(self.in_sight, campaign.characters if self.kept else ()):
            self.kept -= {normalize(each.name), *open_names(each.build)}
        self._all = self.kept.union(*self._rows.values())

    def in_sight(self, character: Character) -> bool:
        return character.id not in self.hidden and (character.role == "player" or character.id in self._fighting)

    def means_of(self, character: Character) -> set[str]:
        """The names that would give away an unseen character: its spells, and gear or attacks nobody in sight has."""
        seen = (open_names(each.build) for each in self._campaign.characters if self.in_sight(each))
        spells = {normalize(spell.name) for spell in leaves(character.build.spells)} - {""}
        return spells | item_and_attack_names(character.build).difference(*seen)

    def named_in(self, text: str, about: Collection[str] = (), also: Iterable[str] = ()) -> set[str]:
        """The secret names in `text`, except names of rows that the characters in `about` have openly."""
        if not (names := self._all.union(self._hidden_names, also)):
            return set()
        text = normalize(text)
        if not (names := {name for name in names if name in text}):
            return set()
        known = {name for who in about if (each := self._campaign.find(who)) for name in open_names(each.build)}
        names -= known.difference(self._hidden_names, also, *(self._rows.get(who, ()) for who in about))
        # The longest name wins, so a hidden `Bandit` is not named by `Bandit 2`.
        known |= {normalize(each.name) for each in self._campaign.characters}
        present = sorted((name for name in names | known if name and name in text), key=len, reverse=True)
        return names.intersection(re.findall(rf"(?<!\w)(?:{'|'.join(map(re.escape, present))})(?!\w)", text))


def _is_in_a_covered_hex(campaign: Campaign, combatant: Combatant) -> bool:
    """Whether the combatant is an NPC in a hex that the players are not shown."""
    battle_map, position = campaign.fight.map if campaign.fight else None, combatant.position
    covered = battle_map and battle_map.covered and position and battle_map.is_covered(position.hex)
    return bool(covered) and campaign.character(combatant.character).role != "player"


def with_play_entry(campaign: Campaign, entry: LogEntry, working: str, withheld: set[str]) -> Campaign:
    """Log an entry from a procedure. `withheld` collects that procedure's secret names, for its later lines."""
    secrets, character = Secrets(campaign), campaign.find(entry.about)
    see: PlayersSee = "veiled" if entry.veiled else "nothing"
    means: set[str] = set()
    if character and character.role == "player":
        see, entry = "working", entry.but(veiled="")
    elif character:
        if not secrets.in_sight(character):
            means = secrets.means_of(character)
        see = "veiled" if secrets.in_sight(character) or entry.kind in ("success", "failure") else "nothing"
        if any(
            name in normalize(entry.text) for name in trait_condition_names(character.build.traits, campaign.rulebook)
        ):
            see = "nothing"
        if character.state.conditions and seems_dead(sheet_in(campaign, character.id)):
            see, campaign = "nothing", _without_last_success(campaign, character.id)
        entry = entry if entry.veiled or _has_figures(campaign, character, entry.text) else entry.but(veiled=entry.text)
    withheld |= (named := secrets.named_in(entry.text, [entry.about], withheld | means))
    return _with_entry(campaign, secrets, entry.but(players_see=see), working, [entry.about], named)


def _without_last_success(campaign: Campaign, who: str) -> Campaign:
    """Hide the last log entry if it is a success by `who`, since it would reveal that `who` only seems dead."""
    if not campaign.log or ((last := campaign.log[-1]).about, last.kind) != (who, "success"):
        return campaign
    return campaign.model_copy(update={"log": (*campaign.log[:-1], last.but(players_see="nothing"))})


def with_name_withheld(campaign: Campaign, words: str) -> Campaign:
    """Mark `words` as secret from the players, where no GM-only row has that name."""
    return campaign.but(withheld_names=tuple(sorted({*campaign.withheld_names, normalize(words)})))


def announce(
    campaign: Campaign, about: Collection[str], text: str, working: str | Worked = "", kind: LogKind = "note"
) -> Campaign:
    """Log news from outside play for the players' log, unless it is `about` NPCs alone or names a secret.

    What is logged with `Campaign.logged` is for the GM alone.
    """
    secrets = Secrets(campaign)
    for_players = not about or any(campaign.character(who).role == "player" for who in about)
    entry = LogEntry(at=campaign.clock, text=text, kind=kind, players_see="working" if for_players else "nothing")
    words = working if isinstance(working, str) else working.inline()
    return _with_entry(campaign, secrets, entry, words, about, secrets.named_in(text, about))


@cache_by_identity(16)
def _names_by_character(characters: tuple[Character, ...], rulebook: Rulebook) -> dict[str, frozenset[str]]:
    with_secrets = (each for each in characters if gm_only_ids(each.build))
    return {each.id: secret_names(each.build, ruleset_for(rulebook, each)) for each in with_secrets}


def _with_entry(
    campaign: Campaign, secrets: Secrets, entry: LogEntry, working: str, about: Collection[str], named: set[str]
) -> Campaign:
    in_working = secrets.named_in(working, about)
    if entry.secret or named or not secrets.hidden.isdisjoint(about):
        entry = entry.but(secret=True, players_see="nothing")
    elif entry.players_see == "working" and (in_working or isinstance(working, Secret)):
        entry = entry.but(players_see="text")
    # A countdown, a condition or a ledger line can go on naming a row that is gone, or someone who has left.
    if (kept := tuple(sorted(secrets.kept | named | in_working))) != campaign.withheld_names:
        campaign = campaign.but(withheld_names=kept)
    return campaign.with_entry(entry.but(working=str(working)))


def _has_figures(campaign: Campaign, about: Character, text: str) -> bool:
    """Whether the text has a number in it, other than in a name such as `Bandit 2` or `SMG, 9mm`."""
    names = [each.name for each in campaign.characters] + [
        each.name for each in walk(about.build.carried) if each.weapons
    ]
    for name in sorted((each for each in names if each in text), key=len, reverse=True):
        text = text.replace(name, "") if re.search(r"[^\d\s]", name) else text
    return bool(re.search(r"\d", text))
