"""The players, their characters, and the points that a first character starts with."""

from gurps_desk.core.errors import DeskError
from gurps_desk.core.numbers import Number
from gurps_desk.core.text import normalize
from gurps_desk.core.working import Worked
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Character
from gurps_desk.model.rule import Rule
from gurps_desk.play.state.participants import player_characters
from gurps_desk.rules.derived.sheet import Sheet, sheet_of

STARTING_POINTS = "Starting points"
"""The reason on the first line of a first character's ledger."""

_BLANK_PLAYER = Character(id="anyone", name="")


def blank_player_sheet(campaign: Campaign) -> Sheet:
    """The sheet of a blank player character, for reading rules that apply to the campaign as a whole."""
    return sheet_of(_BLANK_PLAYER, campaign.rulebook)


def players(campaign: Campaign) -> list[str]:
    """The players' names without duplicates, each as it was first spelt."""
    names: dict[str, str] = {}
    for name in (*campaign.players, *(character.player for character in player_characters(campaign))):
        names.setdefault(normalize(name), name.strip())
    return [name for name in names.values() if name]


def characters_by_player(campaign: Campaign) -> dict[str, list[Character]]:
    """Player characters by player name. Characters with no player come last, under the empty name."""
    spellings = {normalize(name): name for name in players(campaign)}
    found: dict[str, list[Character]] = {name: [] for name in spellings.values()}
    for character in player_characters(campaign):
        found.setdefault(spellings.get(normalize(character.player), ""), []).append(character)
    return found


def add_player(campaign: Campaign, name: str) -> Campaign:
    name = required_name(name, "A player")
    if normalize(name) in map(normalize, players(campaign)):
        raise DeskError(f"There is already a player called {name}.")
    return campaign.but(players=(*players(campaign), name))


def rename_player(campaign: Campaign, old: str, new: str) -> Campaign:
    new = required_name(new, "A player")
    if normalize(new) != normalize(old) and normalize(new) in map(normalize, players(campaign)):
        raise DeskError(f"There is already a player called {new}.")
    names = tuple(new if normalize(name) == normalize(old) else name for name in players(campaign))
    return _with_player_replaced(campaign, old, new).but(players=names)


def remove_player(campaign: Campaign, name: str) -> Campaign:
    """Remove a player. Their characters stay, with no player."""
    names = tuple(each for each in players(campaign) if normalize(each) != normalize(name))
    return _with_player_replaced(campaign, name, "").but(players=names)


def assign(campaign: Campaign, character_id: str, player: str) -> Campaign:
    """Give a character to a player, new or known, or to nobody. Its last player stays in the campaign."""
    known = players(campaign)
    player = next((name for name in known if normalize(name) == normalize(player)), " ".join(player.split()))
    if campaign.character(character_id).player == player:
        return campaign
    return campaign.but(players=tuple(known)).changing(character_id, lambda each: each.but(player=player))


def required_name(name: str, whose: str) -> str:
    if not name.strip():
        raise DeskError(f"{whose} needs a name.")
    return " ".join(name.split())


def starting_points(campaign: Campaign) -> Worked:
    """The campaign's starting points, unless a rule overrides them."""
    return blank_player_sheet(campaign).work("points.starting", start=Worked.of(campaign.starting_points, "campaign"))


def with_starting_points(campaign: Campaign, points: Number) -> Campaign:
    """Set the starting points, and any rule setting that supplies them, so that the two agree."""
    if points < 0:
        raise DeskError("Starting points cannot be below 0.")
    adjustments = blank_player_sheet(campaign).rules.adjustments.get("points.starting", [])
    sources = {(rule.id, effect.formula) for effect, rule in adjustments}

    def updated(rule: Rule) -> Rule:
        fed = {each.id for each in rule.settings if (rule.id, f"setting.{each.id}") in sources}
        return rule.but(settings=tuple(each.but(value=points) if each.id in fed else each for each in rule.settings))

    rules = tuple(map(updated, campaign.rulebook.rules))
    if rules != campaign.rulebook.rules:
        campaign = campaign.but(rulebook=campaign.rulebook.but(rules=rules))
    return campaign.but(starting_points=points)


def _with_player_replaced(campaign: Campaign, old: str, new: str) -> Campaign:
    for character in player_characters(campaign):
        if normalize(character.player) == normalize(old):
            campaign = campaign.with_character(character.but(player=new))
    return campaign
