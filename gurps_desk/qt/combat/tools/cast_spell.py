"""Casting a spell."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from PySide6.QtWidgets import QToolButton, QWidget

from gurps_desk.core.errors import DeskError
from gurps_desk.core.text import normalize
from gurps_desk.core.units import DAY, HOUR, MINUTE, parse_yards
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.magic import Casting
from gurps_desk.model.rows import Spell
from gurps_desk.model.tree import leaves
from gurps_desk.play.base.lookups import sheet_in
from gurps_desk.play.commands import cast_spell
from gurps_desk.play.state import participants
from gurps_desk.play.state.battle_map.map_figures import figure_of, map_of
from gurps_desk.play.state.magic.casting_figures import CastingFigures
from gurps_desk.play.state.magic.powerstones import stones_of
from gurps_desk.play.state.targets import casting_distance
from gurps_desk.play.views.casting_forecast import forecast
from gurps_desk.play.views.likely_subject import likely_subject
from gurps_desk.qt.combat.tools.character_checklist import CharacterChecklist
from gurps_desk.qt.combat.tools.field_parsers import parse_count, parse_optional_time_span
from gurps_desk.qt.combat.tools.tool_dialog import ToolDialog, living_names
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.map_view.area_picker import AreaPicker
from gurps_desk.qt.widgets.fields import FieldError
from gurps_desk.qt.widgets.labels import plain_label
from gurps_desk.qt.widgets.layouts import row_of
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.row_titles import skill_title

W = TypeVar("W", bound=QWidget)

_MOST_STEPS = 999
_CAPTION_WIDTH = 10


def casters(campaign: Campaign) -> dict[str, str]:
    return {each.id: each.name for each in participants.living_characters(campaign) if any(leaves(each.build.spells))}


class CastSpellTool(ToolDialog):
    """Open it only if `casters` is not empty. `target` is whom the attack card is aimed at."""

    def __init__(self, parent: QWidget, desk: Desk, chosen: list[str], target: str = "") -> None:
        intro = "The figures start as the spell’s own, changed by skill, mana and the subject’s size."
        super().__init__(parent, desk, "Cast a spell", intro, "Cast")
        campaign, able = desk.campaign, casters(desk.campaign)
        self._fields_width = self.fontMetrics().averageCharWidth() * 96
        self.setMinimumWidth(self._fields_width)
        self._spells: dict[str, Spell] = {}
        self._chosen, self._target, self._proposed, self._filling = chosen, target, "", False
        turn = participants.whose_turn(campaign)
        self.caster = self.choice_field("&Caster", able, next((who for who in (*chosen, turn) if who in able), ""))
        self.form.setRowVisible(self.caster, not campaign.player_file)
        self.spell = self.choice_field("&Spell", {})
        self.listed = plain_label(role="caption", wrap=True)
        self.form.addRow("", self.listed)
        names = living_names(campaign)
        nobody = "Someone or something else" if campaign.player_file else "Nobody in particular"
        self.subject = self.choice_field("&On", {"": nobody, **names})
        self.radius = self.parsed_field("Rad&ius", partial(_parse_positive, parse=parse_yards), "1 yard")
        self.caught = CharacterChecklist(campaign, "In the area")
        for button in self.caught.findChildren(QToolButton):
            # Their Alt keys are taken by the fields.
            button.setText(button.text().replace("&", ""))
        self.add_row("In the &area", self.caught)
        self.level = self.parsed_field("Le&vel", _parse_positive, "1")
        self.energy = self.parsed_field("&Energy", parse_count, "0")
        self.upkeep = self._move_beside(self.energy, self.parsed_field("&Upkeep", _parse_upkeep, "Cannot be kept up"))
        self.pool = self.choice_field("&Paid from", {})
        self.stone = self.choice_field("Po&werstone", {})
        self.heals = self.parsed_field("&Heals", parse_count, "No HP")
        self.time = self.parsed_field("Casting &time", parse_optional_time_span, "1 s")
        self.lasts = self._move_beside(
            self.time, self.parsed_field("&Lasts", parse_optional_time_span, "Instant, or for good")
        )
        self.distance = self.parsed_field("&Distance", parse_yards, "Yards; 0 for a touch")
        self.bonus = self._move_beside(self.distance, self.modifier_field())
        self.resisted_by = self.choice_field("&Resisted by", {})
        levels = cast_spell.mana_levels(campaign) or {campaign.mana: "Any"}
        self.mana = self._move_beside(self.resisted_by, self.choice_field("Ma&na", levels, campaign.mana))
        self.area = AreaPicker(campaign) if map_of(campaign) else None
        if self.area:
            self.add_beside(self.area)
            self.area.hide()
            self.area.picked.connect(self._show_distance)
        self.caught.changed.connect(self.refresh)
        self.caster.currentIndexChanged.connect(self._list_spells)
        self.spell.currentIndexChanged.connect(self._show_spell)
        for box in (self.subject, self.mana):
            box.currentIndexChanged.connect(partial(self._without_feedback, self._show_cost))
        self.subject.currentIndexChanged.connect(self._follow_subject)
        self.radius.edit.textChanged.connect(self._show_distance)
        for field in (self.level, self.radius):
            field.edit.textChanged.connect(partial(self._without_feedback, self._show_cost))
        self.energy.edit.textChanged.connect(partial(self._without_feedback, self._follow_energy))
        self._list_spells()
        self.spell.setFocus()

    def describe_effect(self) -> str:
        if self.spell.key not in self._spells:
            return ""
        warnings = cast_spell.turn_warnings(self.desk.campaign, self.caster.key, "concentrate")
        return "\n".join([*warnings, *forecast(self._figures(self._casting()))])

    def check(self) -> None:
        self.level.read()
        figures = self._figures(self._casting())
        if figures.lacks_subject and not self.desk.campaign.player_file:
            healing = all((each.do, each.name) == ("restore", "hp") for each in figures.effects)
            raise FieldError("Choose who is healed." if healing else "Choose its subject.", self.subject, self.refuse)

    def change(self, campaign: Campaign) -> Campaign:
        return cast_spell.begin_casting(cast_spell.set_mana(campaign, self.mana.key), self.caster.key, self._casting())

    def _move_beside(self, first: QWidget, second: W) -> W:
        """Move the last row onto the one before it, so that the dialog fits a small screen."""
        labels = [self.form.labelForField(each) for each in (first, second)]
        for each in (first, second):
            self.form.takeRow(each)
        labels[1].setFixedWidth(self.fontMetrics().averageCharWidth() * _CAPTION_WIDTH)
        self.form.addRow(labels[0], row_of((first, 1), labels[1], (second, 1), spacing=10))
        return second

    def _campaign(self) -> Campaign:
        return cast_spell.set_mana(self.desk.campaign, self.mana.key)

    def _sheet(self) -> Sheet:
        return sheet_in(self.desk.campaign, self.caster.key)

    def _figures(self, casting: Casting) -> CastingFigures:
        return CastingFigures(self._campaign(), self._sheet(), self._spells[casting.spell], casting)

    def _casting(self) -> Casting:
        subjects = self.caught.chosen() if self.form.isRowVisible(self.caught) else [self.subject.key]
        return Casting(
            spell=self.spell.key,
            subject=next(iter(subjects), ""),
            others=tuple(subjects[1:]),
            energy=self.energy.read(),
            pool=self.pool.key,
            stone=self.stone.key,
            upkeep=self.upkeep.read(),
            seconds=self.time.read() or 1,
            lasts=self.lasts.read(),
            resisted_by=self.resisted_by.key,
            modifier=self.bonus.read(),
            distance=self.distance.read(),
            radius=self.radius.read(),
            centre=self.area.centre if self.area and not self.area.isHidden() else None,
            heals=self.heals.read(),
        )

    def _list_spells(self) -> None:
        sheet = self._sheet()
        self._spells = {each.id: each for each in sorted(leaves(sheet.build.spells), key=lambda s: normalize(s.name))}
        names = {key: f"{skill_title(each)} ({sheet.level_of(each)})" for key, each in self._spells.items()}
        self.spell.offer(names, cast_spell.likely_spell(sheet))
        self.pool.offer({key: pool.name for key, pool in sheet.rules.pools.items()})
        stones = {key: f"{each.item.name} ({each.left} left)" for key, each in stones_of(sheet).items()}
        self.stone.offer({"": "None", **stones})
        self.form.setRowVisible(self.stone, bool(stones))
        rolled = {key: stat.name for key, stat in sheet.rules.stats.items() if stat.rolls_as}
        self.resisted_by.offer({"": "Not resisted", **rolled})
        self._show_spell()

    def _show_spell(self) -> None:
        spell = self._spells[self.spell.key]
        usual = cast_spell.usual_casting(self._campaign(), self.caster.key, spell)
        figures = self._figures(usual)
        listed = {
            "Class": spell.spell_class,
            "Cost": spell.casting_cost,
            "Upkeep": spell.maintenance_cost,
            "Time": spell.casting_time,
            "Lasts": spell.duration,
            "Resisted by": spell.resisted_by,
        }
        self.listed.setText(" · ".join(f"{name}: {text}" for name, text in listed.items() if text.strip(" -")))
        # A missile is cast into the hand, and is aimed from the attack card.
        aimed = not (figures.attack and figures.attack.is_missile_spell)
        for unused in (self.upkeep, self.lasts, self.distance, self.resisted_by):
            unused.setEnabled(aimed)
        if not aimed:
            self.subject.choose("")
            self.distance.show_text("")
        for control, shown in (
            (self.subject, aimed and (not figures.is_area or bool(figure_of(self.desk.campaign, self.caster.key)))),
            (self.radius, figures.is_area),
            (self.caught, figures.is_area),
            (self.level, figures.step > 0),
            (self.heals, not (figures.effects or figures.attack or figures.is_area)),
        ):
            self.form.setRowVisible(control, shown)
        self.pool.choose(usual.pool)
        self.resisted_by.choose(usual.resisted_by)
        self.lasts.show_text(_span_text(usual.lasts))
        for field in (self.heals, self.level, self.radius):
            field.show_text("")
        # A subject that was picked by hand stays.
        if self.subject.key in ("", self._proposed):
            likely = likely_subject(self.desk.campaign, figures, self._chosen, self._target)
            self._proposed = likely if aimed else ""
            self.subject.choose(self._proposed)
        self._show_distance()
        self._without_feedback(self._show_cost)

    def _follow_subject(self) -> None:
        if self.area:
            self.area.centre_on(self.subject.key)
        self._show_distance()

    def _show_distance(self) -> None:
        """Fill in the distance from the map, if there is one. An area's distance is measured to its edge."""
        if not self.area:
            return
        caster = self.caster.key
        drawn = self.form.isRowVisible(self.caught) and bool(figure_of(self.desk.campaign, caster))
        if drawn == self.area.isHidden():
            self._show_map(self.area, drawn)
        yards = casting_distance(self.desk.campaign, caster, self.subject.key or caster)
        with suppress(FieldError):
            if drawn and (cast := self.area.show_area(caster, self.radius.read())):
                self.caught.choose(cast.caught)
                yards = cast.yards_away
        if yards is not None:
            self.distance.show_text(str(yards) if yards else "")

    def _show_map(self, area: AreaPicker, shown: bool) -> None:
        """Show or hide the area picker. The dialog grows on both sides, so that it stays on the screen."""
        wider = area.minimumWidth() * (1 if shown else -1)
        box = self.geometry().adjusted(-wider // 2, 0, wider // 2, 0)
        area.setVisible(shown)
        self.setMinimumWidth(self._fields_width + max(0, wider))
        if self.isVisible():
            self.setGeometry(box)

    def _without_feedback(self, show: Callable[[], None], *_: object) -> None:
        """Call `show`, unless any such call is under way. Level and energy update each other, and would loop."""
        if not self._filling:
            self._filling = True
            with suppress(FieldError):
                show()
            self._filling = False
            self.refresh()

    def _show_cost(self) -> None:
        usual = self._usual_casting(self.level.read())
        self.energy.show_text(str(usual.energy))
        self._show_upkeep_and_time(self._figures(usual))

    def _follow_energy(self) -> None:
        figures = self._figures(self._usual_casting(1).but(energy=self.energy.read()))
        self.level.show_text(str(min(figures.level, _MOST_STEPS)))
        self._show_upkeep_and_time(figures)

    def _usual_casting(self, level: int) -> Casting:
        spell = self._spells[self.spell.key]
        return cast_spell.usual_casting(
            self._campaign(), self.caster.key, spell, self.subject.key, level, self.radius.read()
        )

    def _show_upkeep_and_time(self, figures: CastingFigures) -> None:
        self.upkeep.show_text("" if figures.usual_upkeep is None else str(figures.usual_upkeep))
        self.time.show_text(_span_text(max(1, figures.usual_time.whole)))


def _parse_positive(text: str, parse: Callable[[str], int] = parse_count) -> int:
    if not 1 <= (number := parse(text.strip() or "1")) <= _MOST_STEPS:
        raise DeskError(f"Give a number from 1 to {_MOST_STEPS}.")
    return number


def _parse_upkeep(text: str) -> int | None:
    return parse_count(text) if text.strip() else None


def _span_text(seconds: int) -> str:
    """A duration in the largest unit that divides it exactly, so that it parses back to the same value."""
    unit, size = next((u, s) for u, s in (("d", DAY), ("h", HOUR), ("min", MINUTE), ("s", 1)) if not seconds % s)
    return f"{seconds // size} {unit}" if seconds else ""
