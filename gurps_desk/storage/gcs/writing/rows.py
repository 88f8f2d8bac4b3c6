"""Rows, modifiers and weapons as GCS's."""

import re
from collections.abc import Callable
from typing import Any

from gurps_desk.core.numbers import parse_number
from gurps_desk.model.bonus import ArmorBonus
from gurps_desk.model.matching import Wanted
from gurps_desk.model.rows import (
    Item,
    ItemChange,
    ItemModifier,
    Learned,
    Note,
    Row,
    Skill,
    Spell,
    Study,
    Trait,
    TraitModifier,
)
from gurps_desk.model.state import PlayState
from gurps_desk.model.weapon import Damage, Default, Weapon
from gurps_desk.storage.gcs.features import says_flexible
from gurps_desk.storage.gcs.rows import AFFECTS, DIFFICULTIES, GROUPINGS
from gurps_desk.storage.gcs.weapons import MUSCLES, STATISTICS, STRENGTHS
from gurps_desk.storage.gcs.writing.features import features, prerequisites
from gurps_desk.storage.gcs.writing.values import (
    Ids,
    Json,
    decimal,
    decimal_text,
    gcs_stat,
    multiplier,
    number_test,
    pounds,
    text_test,
    without_blanks,
    word_for,
)

_FRAGMENTS = re.compile(r"(\d*d[\d+x-]*) ?(?:\((\d*\.?\d+|\d+/[1-9]\d*)\))? ?(.*)")


class RowWriter:
    def __init__(self, ids: Ids, state: PlayState) -> None:
        self._ids, self._state = ids, state

    def trait(self, row: Trait) -> Json:
        levelled = row.levels is not None and not row.container
        return self._common(row, "t", self.trait) | without_blanks(
            disabled=not row.enabled,
            container_type=row.container and row.grouping != "group" and word_for(row.grouping, GROUPINGS),
            base_points=not row.container and decimal(row.points),
            can_level=levelled,
            levels=levelled and decimal(row.levels or 0),
            points_per_level=levelled and decimal(row.points_per_level),
            max_levels=row.max_levels and decimal_text(row.max_levels),
            round_down=row.round_down,
            alternative_slots=row.alternative_slots > 1 and row.alternative_slots,
            cr=row.self_control,
            cr_adj=row.self_control_effect,
            frequency=row.frequency,
            modifiers=list(map(self._trait_modifier, row.modifiers)),
            **_study(row.study),
        )

    def skill(self, row: Skill) -> Json:
        technique = row.technique and not row.container
        written = self._common(row, "q" if technique else "s", self.skill) | _training(row, relative=technique)
        defaults = list(map(_default, row.defaults))
        written |= {"limit": row.limit} if technique and row.limit is not None else {}
        return written | without_blanks(
            specialization=row.specialty,
            optional_specialization=row.optional_specialty,
            default=technique and next(iter(defaults), None),
            defaults=not technique and defaults,
            defaulted_from=row.chosen_default and _default(row.chosen_default),
            encumbrance_penalty_multiplier=row.encumbrance_penalty,
        )

    def spell(self, row: Spell) -> Json:
        ritual = row.ritual_skill is not None and not row.container
        written = self._common(row, "r" if ritual else "p", self.spell) | _training(row, relative=False)
        return written | without_blanks(
            college=list(row.colleges),
            power_source=row.power_source,
            spell_class=row.spell_class,
            resist=row.resisted_by,
            casting_cost=row.casting_cost,
            maintenance_cost=row.maintenance_cost,
            casting_time=row.casting_time,
            duration=row.duration,
            base_skill=row.ritual_skill,
            prereq_count=row.prerequisite_count,
        )

    def item(self, row: Item) -> Json:
        written = self._common(row, "e", self.item, name="description")
        written |= {"quantity": decimal(row.quantity), "equipped": row.equipped}
        return written | without_blanks(
            base_value=row.value and decimal_text(row.value),
            base_weight=row.weight and pounds(row.weight),
            level=decimal(row.level),
            tech_level=row.tech_level,
            legality_class=row.legality,
            rated_strength=decimal(row.rated_strength),
            max_uses=row.max_uses,
            uses=self._state.uses_left(row),
            ignore_weight_for_skills=row.weightless_for_skills,
            modifiers=list(map(self._item_modifier, row.modifiers)),
        )

    def note(self, row: Note) -> Json:
        text = f"## {row.name}\n\n{row.notes}".strip() if row.name else row.notes
        return self._common(row.but(name=text, notes=""), "n", self.note, name="markdown")

    def _trait_modifier(self, row: TraitModifier) -> Json:
        amount = decimal_text(row.amount)
        cost = {"percent": row.amount and f"{amount}%", "points": amount, "multiplier": multiplier(row.amount)}
        return self._common(row, "m", self._trait_modifier) | without_blanks(
            disabled=not row.enabled,
            cost_adj=not row.container and cost[row.kind],
            affects=row.affects != "total" and word_for(row.affects, AFFECTS),
            levels=decimal(row.levels),
            use_level_from_trait=row.uses_trait_level,
        )

    def _item_modifier(self, row: ItemModifier) -> Json:
        changes = _item_change(row.value, "cost") | _item_change(row.weight, "weight")
        return self._common(row, "f", self._item_modifier) | without_blanks(disabled=not row.enabled) | changes

    def _common(self, row: Row, kind: str, write_child: Callable[[Any], Json], name: str = "name") -> Json:
        return without_blanks(
            id=self._ids.new(kind.upper() if row.container or row.children else kind, row.source_id, row.id),
            **{name: row.name},
            reference=row.page,
            local_notes=_notes(row),
            tags=list(row.tags),
            prereqs=prerequisites(row.prerequisite),
            features=features(row),
            weapons=list(map(self._weapon, row.weapons)),
            children=list(map(write_child, row.children)),
        )

    def _weapon(self, weapon: Weapon) -> Json:
        return without_blanks(
            id=self._ids.new("W" if weapon.ranged else "w", weapon.source_id, weapon.id),
            sv=1,
            usage=weapon.usage,
            usage_notes=weapon.notes,
            hide=weapon.hidden,
            damage=_damage(weapon.damage),
            defaults=list(map(_default, weapon.defaults)),
            **{name: getattr(weapon, name) for name in STATISTICS},
        )


def _notes(row: Row) -> str:
    """The row's notes, plus `Flexible.` for flexible armor, since GCS has no field for that."""
    flexible = any(isinstance(each, ArmorBonus) and each.flexible for each in row.bonuses)
    return f"{row.notes}\nFlexible.".strip() if flexible and not says_flexible(row.notes) else row.notes


def _training(row: Learned, *, relative: bool) -> Json:
    """A skill's or spell's difficulty, points and TL. A `relative` row is based on a skill, and has no attribute."""
    if row.container:
        return {}
    difficulty = ("" if relative else f"{gcs_stat(row.stat)}/") + word_for(row.difficulty, DIFFICULTIES)
    written = without_blanks(difficulty=difficulty, points=decimal(row.points), **_study(row.study))
    return written | ({} if row.tech_level is None else {"tech_level": row.tech_level})


def _study(study: Study | None) -> Json:
    if study is None:
        return {}
    periods = [without_blanks(type=each.kind, hours=decimal(each.hours), note=each.note) for each in study.periods]
    usual = study.hours_needed == Study().hours_needed
    return {"study": periods, "study_hours_needed": not usual and decimal_text(study.hours_needed)}


def _default(default: Default) -> Json:
    def plainly(wanted: Wanted) -> object:
        """Plain text where possible: every GCS release reads that here, and only the latest reads a test."""
        return wanted if isinstance(wanted, str) else text_test(wanted)

    return without_blanks(
        type=gcs_stat(default.base),
        name=plainly(default.name),
        specialization=plainly(default.specialty),
        modifier=default.modifier,
        when_tl=number_test(default.tech_level),
    )


def _damage(damage: Damage) -> Json:
    muscle = word_for(damage.muscle, MUSCLES)
    dice, divisor, kind = found.groups("") if (found := _FRAGMENTS.fullmatch(damage.fragments)) else ("", "", "")
    return {"type": damage.type} | without_blanks(
        st=muscle and "_".join(filter(None, (word_for(damage.strength, STRENGTHS), muscle))),
        st_mul=damage.strength_multiplier != 1 and decimal(damage.strength_multiplier),
        leveled=damage.muscle_per_level,
        base=damage.dice.removeprefix("+"),
        base_leveled=damage.dice_per_level.removeprefix("+"),
        armor_divisor=damage.armor_divisor != 1 and decimal(damage.armor_divisor),
        modifier_per_die=decimal(damage.adds_per_die),
        fragmentation=dice,
        fragmentation_armor_divisor=divisor and decimal(parse_number(divisor)),
        fragmentation_type=kind,
    )


def _item_change(change: ItemChange | None, key: str) -> Json:
    if change is None:
        return {}
    plain, is_weight = "+" * (change.amount >= 0) + decimal_text(change.amount), key == "weight"
    texts = {
        "add": f"{plain} lb" if is_weight else plain,
        "percent": f"{plain}%",
        "cost_factor": f"{plain} CF",
        "multiply": multiplier(change.amount) if is_weight else f"x{decimal_text(change.amount)}",
    }
    stage = change.stage != "original" and f"to_{change.stage}_{key}"
    flags = {f"{key}_type": stage, f"{key}_is_per_level": change.per_level, f"{key}_is_per_pound": change.per_pound}
    return {key: texts[change.kind]} | without_blanks(**flags)
