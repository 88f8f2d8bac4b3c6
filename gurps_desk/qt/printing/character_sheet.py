"""The pages of one printed character sheet."""

from functools import partial

from PySide6.QtCore import QSizeF

from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Character
from gurps_desk.model.gm_only import gm_only_ids, with_secrets_unnamed
from gurps_desk.play.views.for_players import as_known_to_player
from gurps_desk.qt.printing import row_tables, stat_tables
from gurps_desk.qt.printing.layout.drawing import Strip
from gurps_desk.qt.printing.layout.pagination import Booklet, on_one_page
from gurps_desk.qt.printing.pool_tracks import tracks
from gurps_desk.qt.printing.sheet_header import SheetHeader
from gurps_desk.rules.derived.pool_thresholds import rested
from gurps_desk.rules.derived.sheet import Sheet, sheet_of

_SCALES = (0.93, 0.86, 0.8)
"""The reduced scales to try, to keep a sheet from spilling onto a second page."""


def sheet_pages(campaign: Campaign, character: Character, paper: QSizeF, secrets: bool = False) -> list[Strip]:
    """Lay out a sheet. Its numbers are for the unhurt character; the pool boxes and wounds show the current state."""
    current = sheet_of(character, campaign.rulebook)
    sheet = rested(current)
    known = sheet if secrets else sheet_of(as_known_to_player(sheet.character), campaign.rulebook)
    return on_one_page(partial(_at_scale, campaign, current, sheet, known, paper), _SCALES)


def _at_scale(
    campaign: Campaign, current: Sheet, sheet: Sheet, known: Sheet, paper: QSizeF, scale: float
) -> list[Strip]:
    character = current.character
    hidden = () if known is sheet else gm_only_ids(sheet.build)
    attacks = [each for each in sheet.attacks if not each.weapon.hidden and known.attack(each.weapon.id)]

    booklet = Booklet(paper, character.name, f"{campaign.name} · {sheet.rules.edition.name} · GURPS Desk", scale)
    booklet.add(SheetHeader(sheet))
    booklet.add(
        *stat_tables.stat_tables(sheet),
        stat_tables.combat_table(sheet),
        stat_tables.encumbrance_table(sheet),
        stat_tables.armor_table(sheet, known),
        columns=3,
    )
    tracked = sheet_of(character.but(build=with_secrets_unnamed(sheet.build)), campaign.rulebook) if hidden else current
    booklet.add(*tracks(tracked), columns=2)
    booklet.add(row_tables.wound_table(current))
    booklet.add(*stat_tables.attack_tables(attacks))
    booklet.add(
        row_tables.skill_table(sheet, hidden),
        row_tables.trait_table(sheet, hidden),
        stat_tables.modifier_table("Reactions", known.situational("reaction")),
        stat_tables.modifier_table("Situations", known.situational("situation")),
        columns=2,
    )
    booklet.add(row_tables.spell_table(sheet, hidden))
    booklet.add(*row_tables.gear_tables(sheet, hidden, character.state), columns=2)
    booklet.add(row_tables.note_table(sheet, hidden), columns=2)
    in_force = {rule.id for rule in known.rules.in_force}
    house = (rule for rule in sheet.rules.house if rule.audience.kind != "trait" or rule.id in in_force)
    booklet.add(row_tables.house_rule_table([rule.name for rule in house]))
    return booklet.pages()
