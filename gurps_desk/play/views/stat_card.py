"""What the GM needs to run one combatant, and the reminders that are due. None of it is for players."""

from collections.abc import Iterator
from typing import NamedTuple

from gurps_desk.core.metric import as_typed
from gurps_desk.core.numbers import number_text
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.rows import Trait
from gurps_desk.model.rule import Occasion
from gurps_desk.model.task import TakeDamage
from gurps_desk.model.tree import active_modifiers, leaves, walk
from gurps_desk.play.base.lookups import sheet_in
from gurps_desk.play.state.magic.spell_effects import is_applied
from gurps_desk.rules.derived.attacks import Attack
from gurps_desk.rules.derived.hands import usable_attacks
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.derived.special_text import special_text
from gurps_desk.rules.derived.traits_in_play import TraitInPlay, traits_in_play
from gurps_desk.rules.row_titles import row_title, skill_title

_SHORT_NOTES = 30


class CardEntry(NamedTuple):
    name: str
    text: str


class StatCard(NamedTuple):
    name: str
    stats: list[str]
    left_to_gm: list[CardEntry]
    attacks: list[CardEntry]
    applied: list[str]
    spells: list[str]
    spells_left_to_gm: list[str]
    other_traits: list[str]
    """Traits that do nothing in a fight, or that no rule knows."""
    notes: list[CardEntry]
    """The sheet's notes, including any on tactics."""


def stat_card(sheet: Sheet) -> StatCard:
    traits = traits_in_play(sheet).values()
    named = [each for each in traits if not _only_corrects_figures(each.row)]
    rolled = [each for each in sheet.rules.stats.values() if each.rolls_as == each.id]
    # Traits with a reminder that is shown during play come first.
    left = sorted((each for each in traits if each.reminders), key=lambda each: not any(r.at for r in each.reminders))
    armed = [each for each in sheet.attacks if not isinstance(each.owner, Trait) and not each.weapon.hidden]
    spells = [
        (f"{skill_title(row)}-{sheet.skills.level(row) or '?'}", is_applied(sheet.rules, row))
        for row in leaves(sheet.build.spells)
    ]
    return StatCard(
        name=sheet.character.name,
        stats=[*(f"{each.name} {sheet.stat_text(each.id)}" for each in rolled), f"Move {sheet.move()}"],
        left_to_gm=[
            *(CardEntry(_title(each.row), _reminders_text(each)) for each in left),
            *(
                CardEntry(each.title, f"Not applied: {each.special.reminder}.")
                for each in armed
                if each.special.reminder
            ),
        ],
        attacks=[_attack(each) for each in usable_attacks(sheet)],
        applied=[_with_modifiers(each.row) for each in named if each.status == "applied" and _is_notable(each.row)],
        spells=[title for title, applied in spells if applied],
        spells_left_to_gm=[title for title, applied in spells if not applied],
        other_traits=[_title(each.row) for each in named if each.status == "none"],
        notes=[
            CardEntry(row.name, as_typed(row.notes.strip()))
            for row in walk(sheet.build.notes)
            if row.name or row.notes.strip()
        ],
    )


def reminders_due(campaign: Campaign, target: str) -> list[CardEntry]:
    """The reminders for the `target` of an attack, or whoever is taking damage, then for whoever has the turn."""
    task = campaign.agenda[0].task if campaign.agenda else None
    victim = task.character if isinstance(task, TakeDamage) else target
    return [*_due(campaign, victim, "attacked"), *_due(campaign, campaign.fight.turn if campaign.fight else "", "turn")]


def _due(campaign: Campaign, who: str, occasion: Occasion) -> Iterator[CardEntry]:
    if campaign.find(who) and not (sheet := sheet_in(campaign, who)).out:
        traits = traits_in_play(sheet).values()
        due = [f"{_title(trait.row)}: {e.text}" for trait in traits for e in trait.reminders if occasion in e.at]
        if due:
            yield CardEntry(sheet.character.name, " ".join(due))


def _attack(attack: Attack) -> CardEntry:
    title = f"{attack.title}-{attack.level}" if attack.needs_roll else attack.title
    return CardEntry(title, ", ".join(filter(None, (attack.damage_text, special_text(attack)))))


def _reminders_text(trait: TraitInPlay) -> str:
    pages = ", ".join(dict.fromkeys(each.page for each in trait.reminders if each.page))
    words = " ".join(each.text for each in trait.reminders)
    partly = trait.applies and not words.startswith("Not applied")
    return ("Partly applied. " if partly else "") + words + (f" ({pages})" if pages else "")


def _only_corrects_figures(row: Trait) -> bool:
    """Whether the trait is only bonuses, with no cost, level or text, as an importer adds to match a printed figure."""
    return bool(row.bonuses) and not any((row.points, row.levels, row.page, row.notes, row.modifiers, row.weapons))


def _is_notable(row: Trait) -> bool:
    """Whether to list the trait. Attacks and raised scores are on the card already."""
    return not row.weapons and not (row.levels and row.bonuses and all(each.to == "stat" for each in row.bonuses))


def _title(row: Trait) -> str:
    levels = f" {number_text(row.levels)}" if row.levels else ""
    return row_title(row) + levels + (f" ({row.self_control})" if row.self_control else "")


def _with_modifiers(row: Trait) -> str:
    """The trait's title and modifiers. Only short notes are shown, since they name a subject: `Limited: Fire`."""
    modifiers = ", ".join(
        row_title(each) + (f": {as_typed(notes)}" if 0 < len(notes := each.notes.strip()) <= _SHORT_NOTES else "")
        for each in active_modifiers(row)
    )
    return _title(row) + (f" ({modifiers})" if modifiers else "")
