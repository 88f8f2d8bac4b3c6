"""Adding a character from a player's file that is not in the campaign yet."""

from textwrap import shorten

from gurps_desk.core.errors import DeskError
from gurps_desk.core.numbers import Number, number_text, points_text
from gurps_desk.core.text import normalize
from gurps_desk.core.units import money_text
from gurps_desk.core.working import Term
from gurps_desk.document.players.edit_history import edits_in, unseen_edits
from gurps_desk.document.players.play_merge import PlayMerge
from gurps_desk.document.players.review import rules_differ, sole_character, with_edits_received, with_rulings
from gurps_desk.document.players.tracked_state import with_used_up_restored
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Award, Character
from gurps_desk.model.player_file import Ruling
from gurps_desk.model.tree import walk
from gurps_desk.play.advancement.calendar import today
from gurps_desk.play.advancement.party import STARTING_POINTS, assign
from gurps_desk.rules.conversion import Keep, convert_character
from gurps_desk.rules.derived.points import points_of
from gurps_desk.rules.derived.sheet import sheet_of
from gurps_desk.rules.derived.wealth import cash_of


def was_deleted(campaign: Campaign, file: Campaign) -> bool:
    """Whether the GM deleted this character, and the file has no new edits."""
    character_id = sole_character(file).id
    known = character_id in campaign.received or bool(file.player_file and file.player_file.campaign == campaign.id)
    return known and not campaign.find(character_id) and not unseen_edits(file, campaign.received.get(character_id, ()))


def admission_notes(campaign: Campaign, file: Campaign) -> list[str]:
    sent = sole_character(file)
    found = [f"{sent.player or 'A player'} built this character on {points_text(sent.total_points)}."]
    if file.player_file and file.player_file.campaign:
        ours = file.player_file.campaign == campaign.id
        found.append("It was deleted from this campaign." if ours else "It comes from another campaign.")
    if any(normalize(each.name) == normalize(sent.name) for each in campaign.characters):
        found.append(f"There is already a {sent.name} here, who stays as a separate character.")
    if rules_differ(file, campaign, sent):
        found.append("Its rules differ from this campaign's.")
    return found


def purchase_lines(campaign: Campaign, character: Character) -> list[str]:
    """A line for each kind of thing that its points went on, and for its gear and cash."""
    sheet = sheet_of(character, campaign.rulebook)
    kinds, stats = points_of(sheet).by_kind, {stat.name: stat.id for stat in sheet.rules.stats.values()}

    def term_text(kind: str, term: Term) -> str:
        score = f" {number_text(sheet.score(stats[term.label]))}" if kind == "Attributes" else ""
        return f"{term.label}{score} [{number_text(term.amount)}]"

    lists = {kind: ", ".join(term_text(kind, term) for term in kinds[kind].terms) for kind in kinds}
    lines = {f"{kind} {kinds[kind]}": text for kind, text in lists.items()}
    for title, items in (("Carried", character.build.carried), ("Stored", character.build.stored)):
        lines[title] = ", ".join(
            item.name + (f" ×{number_text(item.quantity)}" if item.quantity != 1 else "") for item in walk(items)
        )
    lines["Cash"] = money_text(cash) if (cash := cash_of(sheet).value) or any(lines.values()) else ""
    return [f"{title}: {shorten(text, 300, placeholder='…')}" for title, text in lines.items() if text]


def character_from_file(campaign: Campaign, file: Campaign, points: Number, keep: Keep) -> Character:
    """The player's build under the campaign's rules, unhurt, with the `points` that the GM allows."""
    if points < 0:
        raise DeskError("Starting points cannot be below 0.")
    sent = with_used_up_restored(sole_character(file), file.player_file)
    character = Character(
        id=sent.id,
        name=sent.name,
        player=sent.player,
        ledger=(Award(points=points, reason=STARTING_POINTS, date=today(campaign)),),
        conversions=sent.conversions,
        build=sent.build.but(counts_points=True),
    )
    return convert_character(character, file.rulebook, campaign.rulebook, keep)


def play_on_admission(campaign: Campaign, file: Campaign, keep: Keep) -> PlayMerge:
    """The merge of the play state that the player tracked with the new, unhurt character."""
    return PlayMerge(campaign.with_character(character_from_file(campaign, file, 0, keep)), file, first=True)


def admit_character(
    campaign: Campaign, file: Campaign, points: Number, keep: Keep, *, as_played: bool = True
) -> Campaign:
    character, play = character_from_file(campaign, file, points, keep), play_on_admission(campaign, file, keep)
    campaign = assign(campaign.with_character(character.but(player="")), character.id, character.player)
    campaign = play.received(play.result(campaign, play.changes if as_played else ()))
    text = f"{character.name} joins with {points_text(points)}"
    rulings = [
        Ruling(text=text, accepted=True),
        *(Ruling(text=each, accepted=as_played) for each, _ in play.texts.values()),
    ]
    campaign = with_rulings(with_edits_received(campaign, character.id, edits_in(file)), file, rulings)
    return campaign.logged(f"{text}, from a player's file")
