"""Comparing our figures with GCA's, and keeping each difference as a bonus.

This stands in for GCA's formulas, which are not implemented. No figure is frozen: raising DX still raises skills.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from gurps_desk.core.dice import Dice
from gurps_desk.core.numbers import Number, number_text, points_text, signed
from gurps_desk.core.text import normalize
from gurps_desk.model import tree
from gurps_desk.model.bonus import ArmorBonus, Bonus, SkillBonus, SpellBonus, StatBonus, WeaponBonus, WeaponFigure
from gurps_desk.model.character import Character
from gurps_desk.model.rows import Learned, Skill, Trait, TraitModifier
from gurps_desk.rules.derived.attacks import Attack
from gurps_desk.rules.derived.points import points_of
from gurps_desk.rules.derived.sheet import Sheet, sheet_of
from gurps_desk.rules.derived.traits import costs_of
from gurps_desk.rules.row_titles import skill_title
from gurps_desk.storage.gca.armor import PLACES, dr_figures
from gurps_desk.storage.gca.source import STATS, Source
from gurps_desk.storage.gca.weapons import lacks_rated_st, modes_of, stated_dice
from gurps_desk.storage.gca.xml_nodes import Node
from gurps_desk.storage.importing.added_bonuses import with_bonuses
from gurps_desk.storage.importing.plain_rules import PLAIN_FOURTH

AS_IN_GCA = "As in GCA"

_FIGURE_NAMES: dict[WeaponFigure, str] = {
    "skill": "level",
    "damage": "damage",
    "parry": "Parry",
    "block": "Block",
    "half_damage_range": "1/2D range",
    "max_range": "range",
}


class _Difference(NamedTuple):
    label: str
    amount: Number
    """GCA's figure less ours."""
    bonus: Bonus
    row_id: str = ""
    """The row that differs. It holds the bonus, so that the two are hidden or removed together."""

    @property
    def sized(self) -> Bonus:
        return self.bonus.but(amount=self.amount, reason="as in GCA" if self.row_id else "")


def with_differences_kept(source: Source, character: Character) -> tuple[Character, list[str]]:
    """The character with bonuses to match GCA, and a report line for each. Any difference left becomes a doubt."""
    lines: list[str] = []
    character = character.with_build(traits=tree.mapped(character.build.traits, partial(_repriced, source, lines)))
    holder = Trait(source_id="as-in-gca", name=AS_IN_GCA)
    character = character.with_build(traits=(*character.build.traits, holder))
    sheet = sheet_of(character, PLAIN_FOURTH)
    for compare in _comparisons(source):
        if not (found := [each for each in compare(sheet) if each.amount]):
            continue
        bonuses = ((each.row_id or holder.id, each.sized) for each in found)
        character = character.but(build=with_bonuses(character.build, bonuses))
        sheet = sheet_of(character, PLAIN_FOURTH)
        lines += (f"{each.label} {signed(each.amount)}" for each in found)
        left = (each for each in compare(sheet) if each.amount)
        source.doubts += (f"{each.label} is still {signed(-each.amount)} on GCA's." for each in left)
    if points := _points_spent(source) - points_of(sheet).spent.value:
        lines.append(f"Points spent {signed(points)}")
    source.doubts += _lift_and_damage_doubts(source, sheet)
    *traits, holder = character.build.traits
    return character.with_build(
        traits=(*traits, holder.but(points=points)) if holder.bonuses or points else traits
    ), lines


def _comparisons(source: Source) -> Iterator[Callable[[Sheet], Iterable[_Difference]]]:
    """The comparisons in order, since a bonus from one may change the figures of later ones."""
    yield from (partial(_stat_differences, source, name, stat) for name, stat in STATS.items())
    if not _defenses_include_shield(source):
        yield partial(_stat_differences, source, "dodge", "dodge")
    yield partial(_level_differences, source, lambda row: isinstance(row, Skill) and not row.technique)
    yield partial(_level_differences, source, lambda row: not isinstance(row, Skill) or row.technique)
    yield from (partial(_attack_differences, source, figure) for figure in _FIGURE_NAMES)
    yield partial(_dr_differences, source)


def _defenses_include_shield(source: Source) -> bool:
    return source.character.flag("settings/applydbtoactivedefenses")


def _stat_differences(source: Source, name: str, stat: str, sheet: Sheet) -> Iterator[_Difference]:
    if (row := source.attribute(name)) and row.text("score"):
        ours = sheet.dodge(0).value if stat == "dodge" else sheet.score(stat)
        yield _Difference(row.name, row.number("score") - ours, StatBonus(to="stat", stat=stat))


def _level_differences(source: Source, wanted: Callable[[Learned], bool], sheet: Sheet) -> Iterator[_Difference]:
    for row in filter(wanted, sheet.build.learned()):
        theirs, ours = source.by_key[row.source_id].number("level"), sheet.skills.level(row)
        bonus: Bonus = SpellBonus(to="spell", name=row.name)
        if isinstance(row, Skill):
            bonus = SkillBonus(to="skill", name=row.name, specialty=row.specialty)
            # GCA leaves encumbrance to the player. A bonus to undo it would stay when the load is dropped.
            theirs -= row.encumbrance_penalty * sheet.encumbrance_for_skills
        if theirs > 0:
            yield _Difference(skill_title(row), theirs - (ours.value if ours else 0), bonus, row.id)


def _attack_differences(source: Source, figure: WeaponFigure, sheet: Sheet) -> Iterator[_Difference]:
    modes = {key: (row, mode) for row in source.by_key.values() for key, mode in modes_of(row).items()}
    for attack in (each for each in sheet.attacks if each.weapon.source_id in modes):
        bonus = WeaponBonus(to="weapon", figure=figure, usage=attack.weapon.usage)
        amount = _attack_difference(source, attack, *modes[attack.weapon.source_id], figure)
        yield _Difference(f"{attack.title} {_FIGURE_NAMES[figure]}", amount, bonus, attack.owner.id)


def _attack_difference(source: Source, attack: Attack, row: Node, mode: Node, figure: WeaponFigure) -> Number:
    half, most = mode.whole("charrangehalfdam"), mode.whole("charrangemax")
    match figure:
        case "skill":
            return mode.whole("charskillscore") - attack.level.value
        case "damage" if (dice := stated_dice(mode)) and not lacks_rated_st(mode):
            return _adds_between(attack.damage, dice)
        case "parry" if attack.parry and not _defenses_include_shield(source):
            return mode.whole("charparryscore") - attack.parry.value
        case "block" if attack.block and not _defenses_include_shield(source):
            return mode.whole("charblockscore") - row.whole("armordata/chardb") - attack.block.value
        case "half_damage_range" if 0 < half < most and attack.ranges[0]:
            return half - attack.ranges[0]
        case "max_range" if most and attack.ranges[1]:
            return most - attack.ranges[1]
    return 0


def _adds_between(ours: Dice, theirs: Dice) -> int:
    """`theirs` minus `ours`, in adds. A die is worth +4 and two are worth +7, as when trading adds for dice (B269)."""
    pairs, odd = divmod(abs(theirs.count - ours.count), 2)
    return theirs.adds - ours.adds + (7 * pairs + 4 * odd) * (1 if theirs.count > ours.count else -1)


def _dr_differences(source: Source, sheet: Sheet) -> Iterator[_Difference]:
    ours = {place.kind: place.dr().whole for place in sheet.hit_locations}
    for node in source.body_items:
        if (kind := PLACES.get(normalize(node.name), "")) in ours:
            amount = min((figure - ours[kind] for figure in dr_figures(node.text("dr")) or [0]), key=abs)
            yield _Difference(f"{node.name} DR", amount, ArmorBonus(to="dr", locations=(kind,)))


def _points_spent(source: Source) -> Number:
    inside = {part.key for row in source.by_key.values() for part in source.parts_of(row)}
    return sum(row.number("points") for row in source.by_key.values() if row.key not in inside)


def _repriced(source: Source, lines: list[str], trait: Trait) -> Trait:
    """The trait, with a modifier that brings its cost to GCA's if the two differ."""
    multiplicative = source.character.flag("settings/modmultpercents")

    def cost(row: Trait) -> Number:
        return costs_of((row,), multiplicative)[row.id].value

    def plus(points: Number) -> Trait:
        modifier = TraitModifier(source_id="as-in-gca", name="Cost as in GCA", kind="points", amount=points)
        return trait.but(modifiers=(*trait.modifiers, modifier))

    if trait.container or trait.source_id not in source.by_key:
        return trait
    theirs, ours = source.by_key[trait.source_id].number("points"), cost(trait)
    if ours == theirs:
        return trait
    if cost(rounded_down := trait.but(round_down=True)) == theirs:
        return rounded_down
    # The other modifiers multiply this one too.
    exactly = Fraction((theirs - ours) * 10_000, cost(plus(10_000)) - ours or 10_000)
    amounts: tuple[Number, ...] = (round(exactly), math.floor(exactly), Fraction(math.floor(exactly * 100) - 1, 100))
    repriced = next((each for each in map(plus, amounts) if cost(each) == theirs), trait)
    if repriced is not trait:
        lines.append(f"{trait.name} costs {points_text(theirs)}, not {number_text(ours)}")
    return repriced


def _lift_and_damage_doubts(source: Source, sheet: Sheet) -> Iterator[str]:
    """Doubts about Basic Lift and basic damage, whose differences are not corrected with a bonus."""
    ours, theirs = sheet.work("basic_lift").value, source.score("basic lift")
    if theirs and round(ours) != round(theirs):
        yield f"Basic Lift is {number_text(ours)} lb here, and {number_text(theirs)} in GCA."
    for row in source.character.parts("basicdamages/basicdamage"):
        for muscle, short in (
            (("thrust", "th"), ("swing", "sw")) if row.number("st") == sheet.score("striking_st") else ()
        ):
            dice = Dice(row.whole(f"{short}base"), row.whole(f"{short}add"))
            if dice.count and dice != sheet.basic_damage(muscle):
                yield f"Basic {muscle} is {sheet.basic_damage(muscle)} here, and {dice} in GCA."
