"""Finding what is lost when a character is written as a stat block, by reading the block back."""

from collections.abc import Hashable

from gurps_desk.core.errors import DeskError
from gurps_desk.model.rows import Trait
from gurps_desk.model.tree import leaves
from gurps_desk.rules.derived.armor_layers import layers_of
from gurps_desk.rules.derived.attacks import Attack
from gurps_desk.rules.derived.hit_locations import HitLocation, total_dr
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.derived.special_text import special_text
from gurps_desk.storage.importing.plain_rules import plain_rules, plain_ruleset
from gurps_desk.storage.stat_block.block import FIGURES
from gurps_desk.storage.stat_block.building.computed_stats import stat_block_figures
from gurps_desk.storage.stat_block.building.npc import npc_sheet
from gurps_desk.storage.stat_block.building.trial_build import checked_by_building
from gurps_desk.storage.stat_block.parsing.trait_parameters import parameter_text, parameters_of
from gurps_desk.storage.stat_block.reading.reader import read_stat_blocks
from gurps_desk.storage.stat_block.writing.writer import listed_attacks


def lost_in_stat_block(sheet: Sheet, text: str) -> list[str]:
    """The names of the figures, attacks and traits of `sheet` that would differ in an NPC pasted from `text`."""
    edition = sheet.rulebook.edition
    try:
        copy = npc_sheet(checked_by_building(read_stat_blocks(text)[0], edition).block, edition, sheet.rulebook)
    except DeskError as error:
        return [f"everything ({str(error).rstrip('.')})"]
    ours, theirs = stat_block_figures(sheet), stat_block_figures(copy)
    names = [FIGURES[key] for key, figure in ours.items() if theirs.get(key, figure) != figure]
    # The copy's gear has no weight, so its Basic Move is the Move under load.
    printed, usual = {*FIGURES, "basic_move"}, plain_ruleset(edition).stats
    unprinted = (stat for key, stat in usual.items() if key not in printed and key in sheet.rules.stats)
    names += [stat.name for stat in unprinted if sheet.score(stat.id) != copy.score(stat.id)]
    if not _same_armor(sheet, copy):
        names.append(FIGURES["dr"])
    for one, other in ((sheet, copy), (copy, sheet)):
        shown = set(map(_figures, listed_attacks(other)))
        names += [each.title for each in listed_attacks(one) if _figures(each) not in shown]
    kept = {said for trait in leaves(copy.build.traits) for said in _parameters(trait, copy)}
    armor = {layer.owner.id for layer in layers_of(sheet)}
    traits = (each for each in leaves(sheet.build.traits, lambda each: each.enabled) if each.id not in armor)
    names += [each.name for each in traits if not _parameters(each, sheet) <= kept]
    return list(dict.fromkeys(names))


def _parameters(trait: Trait, sheet: Sheet) -> set[tuple[str, str]]:
    found = parameters_of(trait, plain_rules(sheet.rulebook.edition))
    return {(key, parameter_text(value).lower()) for key, (_, value) in found.items()}


def _same_armor(sheet: Sheet, copy: Sheet) -> bool:
    places = {place.kind: place for place in copy.hit_locations}
    pairs = [(place, places[place.kind]) for place in sheet.hit_locations if place.kind in places]
    return all(_dr_totals(ours) == _dr_totals(theirs) for ours, theirs in pairs) and _qualities(sheet) == _qualities(
        copy
    )


def _dr_totals(place: HitLocation) -> list[int]:
    """A location's DR against each type of damage, and from behind."""
    totals = (*map(place.dr, place.sheet.rules.choices("damage_types")), total_dr(place.covers(frozenset(), "behind")))
    return [each.whole for each in totals]


def _qualities(sheet: Sheet) -> set[Hashable]:
    """The special qualities of the sheet's DR layers, such as Limited, Hardened and Ablative."""
    found = (
        (each.only.lower(), each.bane.lower(), each.hardened, each.ablative, each.force_field)
        for each in layers_of(sheet)
    )
    return {each for each in found if any(each)}


def _figures(attack: Attack) -> Hashable:
    damage = (attack.damage, attack.armor_divisor, attack.damage_type, attack.energy_for_dice) if attack.damage else ()
    distances = attack.ranges if attack.weapon.ranged else attack.reach
    return attack.level.value, damage, distances, attack.parry and attack.parry.whole, special_text(attack)
