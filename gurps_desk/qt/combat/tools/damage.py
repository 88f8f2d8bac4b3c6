"""Entering damage directly."""

from contextlib import suppress

from PySide6.QtWidgets import QCheckBox, QWidget

from gurps_desk.core.errors import DeskError
from gurps_desk.core.numbers import Number, number_text, parse_number
from gurps_desk.core.text import normalize
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.declaration import RANDOM_LOCATION
from gurps_desk.play.base.lookups import sheet_in, table_sheet
from gurps_desk.play.commands import direct_damage
from gurps_desk.play.commands.damage_shorthand import DamageLine, read_damage
from gurps_desk.play.commands.direct_damage import DirectDamage
from gurps_desk.play.procedures.weapon_qualities import unknown_qualities
from gurps_desk.play.state import participants
from gurps_desk.play.state.hit_location import find_location
from gurps_desk.qt.combat.tools.character_checklist import CharacterChecklist
from gurps_desk.qt.combat.tools.tool_dialog import MOST_LINES, ToolDialog, first_lines
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.widgets.labels import escape_mnemonic
from gurps_desk.qt.widgets.layouts import row_of
from gurps_desk.rules.damage_phrases import tags_in
from gurps_desk.rules.derived.armor_layers import has_one_sided_dr


class DamageTool(ToolDialog):
    def __init__(self, parent: QWidget, desk: Desk, chosen: list[str]) -> None:
        super().__init__(
            parent, desk, "Damage", "Say it in a line, or fill in the fields. Armor counts.", "Deal damage"
        )
        campaign = desk.campaign
        self.who = CharacterChecklist(campaign, "Who takes it")
        self.who.choose(chosen)
        example = "7 cutting to the arm" if self.who.chosen() else "Livia takes 7 cutting to the arm"
        self.line = self.parsed_field("&In a line", self._parse_line, example)
        self.add_row("&Who", self.who)
        self.amount = self.parsed_field("&Damage", direct_damage.checked_amount, "7, or 2d+1")
        types = table_sheet(campaign).rules.choices("damage_types")
        self.damage_type = self.choice_field("&Type", {key: name.capitalize() for key, name in types.items()})
        self.location = self.choice_field("&Location", {})
        self.divisor = self.parsed_field("&Armor divisor", _parse_divisor, "1")
        self.tags = self.parsed_field("Ta&gs", tags_in, "fire, silver, explosion")
        self.distance = self.parsed_field("&Yards from the blast", direct_damage.checked_distance, "0, a direct hit")
        self.side = self.choice_field("Fr&om", {"front": "The front", "side": "The side", "back": "Behind"})
        self.ignores_dr = QCheckBox("Ignore D&R")
        sheets = [
            table_sheet(campaign),
            *(sheet_in(campaign, each.id) for each in participants.living_characters(campaign)),
        ]
        rule_sets = {sheet.rules for sheet in sheets}
        options = {each.id: each.name for rules in rule_sets for each in direct_damage.options_after_a_hit(rules)}
        self.options = {key: QCheckBox(escape_mnemonic(options[key])) for key in sorted(options)}
        ticks = (self.ignores_dr, *self.options.values())
        self.form.addRow("", row_of(*ticks, None, spacing=14))
        for box in ticks:
            box.toggled.connect(self.refresh)
        self.who.changed.connect(self.refresh)
        self.line.edit.textEdited.connect(self._follow_line)
        self.line.setFocus()

    def refresh(self) -> None:
        sheets = self.who.sheets()
        places = {normalize(place.name): place.name for sheet in sheets for place in sheet.hit_locations}
        usual = normalize(find_location(sheets[0], "").name)
        self.location.offer({"": places.pop(usual), RANDOM_LOCATION: "Random", **places})
        blow = DirectDamage("1", self.damage_type.key, self.location.key)
        fitting = {option.id for sheet in sheets for option in direct_damage.options_for(sheet, blow)}
        for key, box in self.options.items():
            box.setVisible(key in fitting)
        self.form.setRowVisible(self.distance, "explosion" in self.tags.read())
        self.form.setRowVisible(self.side, self.side.key != "front" or any(map(has_one_sided_dr, sheets)))
        super().refresh()

    def describe_effect(self) -> str:
        self.line.read()
        victims, harm = self.who.require_chosen(), self._damage()
        entries = [direct_damage.preview_injury(self.desk.campaign, who, harm) for who in victims[:MOST_LINES]]
        if not all(entries):
            return "The dice are asked next" + (", for each in turn." if len(victims) > 1 else ".")
        lines = [entry.text for entry in entries if entry]
        if len(victims) == 1:
            blow = direct_damage.fixed_blow(self.desk.campaign, victims[0], harm)
            lines += (entry.working for entry in entries if entry)
            lines += [f"DR: {blow.dr.inline()}"] * bool(blow.dr.value)
            if unknown := list(unknown_qualities(blow)):
                lines.append(f"Tag it if it is {' or '.join(unknown)}.")
        return first_lines(lines, len(victims))

    def check(self) -> None:
        self.line.read()
        self.who.require_chosen()
        self._damage()

    def change(self, campaign: Campaign) -> Campaign:
        return direct_damage.deal_damage(campaign, self.who.require_chosen(), self._damage())

    def _damage(self) -> DirectDamage:
        return DirectDamage(
            self.amount.read(),
            self.damage_type.key,
            self.location.key,
            self.divisor.read(),
            self.ignores_dr.isChecked(),
            tuple(key for key, box in self.options.items() if box.isChecked() and not box.isHidden()),
            self.tags.read(),
            self.distance.read() if "explosion" in self.tags.read() else 0,
            self.side.key,
        )

    def _parse_line(self, text: str) -> DamageLine | None:
        return read_damage(self.desk.campaign, text, self.who.chosen()) if text.strip() else None

    def _follow_line(self) -> None:
        # A half-typed line is not an error yet. Confirming shows the reason.
        with suppress(DeskError):
            if said := self.line.read():
                self._show(*said)

    def _show(self, victims: tuple[str, ...], harm: DirectDamage) -> None:
        self.who.choose(victims)
        self.amount.show_text(harm.amount)
        self.divisor.show_text(number_text(harm.armor_divisor) if harm.armor_divisor != 1 else "")
        self.tags.show_text(", ".join(harm.tags))
        self.distance.show_text(number_text(harm.distance) if harm.distance else "")
        self.side.choose(harm.side)
        self.damage_type.choose(harm.damage_type)
        places = (
            p
            for sheet in self.who.sheets()
            for p in sheet.hit_locations
            if harm.location in (normalize(p.name), p.kind)
        )
        location = next((normalize(place.name) for place in places), harm.location)
        self.location.choose(location)
        self.ignores_dr.setChecked(harm.ignores_dr)
        for key, box in self.options.items():
            box.setChecked(key in harm.options)


def _parse_divisor(text: str) -> Number:
    return direct_damage.checked_divisor(parse_number(text.strip(" ()") or "1"))
