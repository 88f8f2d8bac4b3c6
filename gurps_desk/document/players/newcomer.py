"""A character that arrives in a player's file and is not in the campaign."""

from textwrap import shorten

from gurps_desk.core.errors import DeskError
from gurps_desk.core.numbers import Number, points_text, shown
from gurps_desk.core.text import folded
from gurps_desk.core.working import Term
from gurps_desk.document.players.journal import edits_in, unseen
from gurps_desk.document.players.review import rules_differ, sole_character, with_receipt
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Award, Character
from gurps_desk.play.advancement.calendar import today
from gurps_desk.play.advancement.party import STARTING_POINTS, assign
from gurps_desk.rules.conversion import Keep, converted
from gurps_desk.rules.points import points_of
from gurps_desk.rules.sheet import sheet_of


def was_dismissed(campaign: Campaign, file: Campaign) -> bool:
    """Whether the GM had this very character, deleted it, and has been sent nothing new."""
    character_id = sole_character(file).id
    known = character_id in campaign.received or bool(file.player_file and file.player_file.campaign == campaign.id)
    return known and not campaign.find(character_id) and not unseen(file, campaign.received.get(character_id, ()))


def remarks_on(campaign: Campaign, file: Campaign) -> list[str]:
    sent = sole_character(file)
    found = [f"{sent.player or 'A player'} built this character on {points_text(sent.total_points)}."]
    if file.player_file and file.player_file.campaign:
        ours = file.player_file.campaign == campaign.id
        found.append("It was deleted from this campaign." if ours else "It comes from another campaign.")
    if any(folded(each.name) == folded(sent.name) for each in campaign.characters):
        found.append(f"There is already a {sent.name} here, who stays as a separate character.")
    if rules_differ(file, campaign, sent):
        found.append("Its rules differ from this campaign's.")
    return found


def purchases(campaign: Campaign, character: Character) -> list[str]:
    """A line for each kind of thing that its points went on."""
    sheet = sheet_of(character, campaign.rulebook)
    kinds, stats = points_of(sheet).by_kind, {stat.name: stat.id for stat in sheet.rules.stats.values()}

    def told(kind: str, term: Term) -> str:
        score = f" {shown(sheet.score(stats[term.label]))}" if kind == "Attributes" else ""
        return f"{term.label}{score} [{shown(term.amount)}]"

    lists = {kind: ", ".join(told(kind, term) for term in kinds[kind].terms) for kind in kinds}
    return [f"{kind} {kinds[kind]}: {shorten(text, 300, placeholder='…')}" for kind, text in lists.items() if text]


def newcomer(campaign: Campaign, file: Campaign, points: Number, keep: Keep) -> Character:
    """The player's build under the campaign's rules, unhurt, with the `points` that the GM allows."""
    if points < 0:
        raise DeskError("Starting points cannot be below 0.")
    sent = sole_character(file)
    character = Character(
        id=sent.id,
        name=sent.name,
        player=sent.player,
        ledger=(Award(points=points, reason=STARTING_POINTS, date=today(campaign)),),
        conversions=sent.conversions,
        build=sent.build.but(counts_points=True),
    )
    return converted(character, file.rulebook, campaign.rulebook, keep)


def admit(campaign: Campaign, file: Campaign, points: Number, keep: Keep) -> Campaign:
    character = newcomer(campaign, file, points, keep)
    campaign = assign(campaign.with_character(character.but(player="")), character.id, character.player)
    news = f"{character.name} joins with {points_text(points)}, from a player's file"
    return with_receipt(campaign, character.id, edits_in(file)).logged(news)
