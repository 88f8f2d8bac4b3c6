"""The tabs of attacks, hit locations and modifiers."""

from functools import partial

from gurps_desk.core.numbers import shown, signed
from gurps_desk.core.text import folded
from gurps_desk.core.working import Worked
from gurps_desk.document.editing import replace_row, set_build
from gurps_desk.model.task import Attempt
from gurps_desk.play.rulings import make_ready
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.sheet.lines import Field, Line, LineModel
from gurps_desk.qt.sheet.listing import Listing
from gurps_desk.qt.sheet.row_fields import attempt_at, clipped
from gurps_desk.qt.sheet.tab import Tab
from gurps_desk.qt.widgets.actions import for_gm, tool_button
from gurps_desk.qt.widgets.icons import icon
from gurps_desk.qt.widgets.models import Working
from gurps_desk.rules.armor import Place
from gurps_desk.rules.attacks import Attack
from gurps_desk.rules.sheet import Sheet


def _defense(kind: str, line: Line[Attack]) -> Working | None:
    worked = getattr(line.item, kind)
    return Working(f"{kind.title()} with {line.item.title}", worked) if worked else None


def _defend(kind: str, line: Line[Attack]) -> Attempt | None:
    return attempt_at(line, kind) if getattr(line.item, kind) else None


def _damage(line: Line[Attack]) -> Working:
    return Working(f"Adds of {line.item.damage_text}", line.item.damage_adds)


def _range(line: Line[Attack]) -> str:
    listed = line.item.weapon.range
    return listed and f"Listed as {listed}" + (", in multiples of ST." if "x" in folded(listed) else ".")


def _shots(line: Line[Attack]) -> str:
    attack = line.item
    spent = attack.shots_left is not None and attack.shots_left < attack.magazine.capacity
    return f"{attack.shots_left} of {attack.weapon.shots}" if spent else attack.weapon.shots


def _remarks(line: Line[Attack]) -> str:
    attack = line.item
    untrained = attack.skill_name and attack.source and not attack.source.skill and attack.weapon.fixed_level is None
    lack = f"By default, with no {attack.skill_name} skill" if untrained else ""
    return "; ".join(filter(None, (lack, " ".join(attack.weapon.notes.split()))))


def _needs_readying(line: Line[Attack]) -> bool:
    state = line.sheet.state
    return bool(state.shots_fired.get(line.key)) or line.item.owner.id in state.unready


def _shoots(sheet: Sheet) -> bool:
    return any(attack.weapon.ranged for attack in sheet.attacks)


def _has_snap_shots(sheet: Sheet) -> bool:
    """Or ought to have, so that one that is missing can be seen."""
    listed = any(attack.weapon.snap_shot is not None for attack in sheet.attacks)
    return listed or (_shoots(sheet) and sheet.rules.reads("weapon.snap_shot"))


def _ranged_field(heading: str, name: str) -> Field[Attack]:
    """Shown only where some weapon has the figure, since each edition uses its own."""

    def figure(attack: Attack) -> str:
        value = getattr(attack.weapon, name)
        return "" if value is None else str(value)

    return Field(
        heading, lambda line: figure(line.item), numeric=True, wanted=lambda sheet: any(map(figure, sheet.attacks))
    )


def _defense_field(kind: str) -> Field[Attack]:
    return Field(
        kind.title(),
        lambda line: line.item.parry_text if kind == "parry" else str(line.item.block or ""),
        numeric=True,
        working=partial(_defense, kind),
        tone=lambda _: "accent",
        attempt=partial(_defend, kind),
        wanted=lambda sheet: any(getattr(attack, kind) for attack in sheet.attacks),
    )


_ATTACKS: tuple[Field[Attack], ...] = (
    Field(
        "Attack",
        lambda line: line.item.title,
        tooltip=lambda line: f"{line.item.title}\n{line.item.weapon.notes}".strip(),
        icon=lambda line: icon("bow" if line.item.weapon.ranged else "sword", "muted"),
        wide=True,
    ),
    Field(
        "Level",
        lambda line: str(line.item.level),
        numeric=True,
        working=lambda line: Working(line.item.title, line.item.level),
        tone=lambda _: "accent",
        attempt=lambda line: attempt_at(line, "attack"),
    ),
    Field("Damage", lambda line: clipped(line.item.damage_text, 22), working=_damage),
    _defense_field("parry"),
    _defense_field("block"),
    Field("Reach", lambda line: line.item.reach_text, numeric=True),
    Field("ST", lambda line: line.item.weapon.strength, numeric=True),
    Field(
        "SS",
        lambda line: str(line.item.weapon.snap_shot or "–") if line.item.weapon.ranged else "",
        numeric=True,
        tooltip=lambda _: "Snap Shot number. Enter edits the weapon.",
        wanted=_has_snap_shots,
    ),
    _ranged_field("Acc", "accuracy"),
    Field("Range", lambda line: line.item.range_text, numeric=True, tooltip=_range, wanted=_shoots),
    _ranged_field("RoF", "rate_of_fire"),
    Field("Shots", _shots, numeric=True, wanted=_shoots),
    Field(
        "Bulk",
        lambda line: line.item.bulk_text,
        numeric=True,
        wanted=lambda sheet: any(attack.bulk_text for attack in sheet.attacks),
    ),
    _ranged_field("Rcl", "recoil"),
    Field("Notes", _remarks, tooltip=_remarks, tone=lambda _: "muted", wide=True),
)


class AttacksTab(Tab):
    name = "Attacks"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.view = Listing(LineModel(desk, _ATTACKS), self.name, "No attacks. Add a weapon under Gear, and equip it.")
        self.view.open_line = self._open
        self.view.offer("Edit the Weapon…", self._open, "Return; Enter", "edit", bool)
        for_gm(self.view.offer("Load and Ready", self._ready, "L", "reload", _needs_readying))
        self.body.addWidget(self.view)
        self.setFocusProxy(self.view)

    def show_sheet(self, sheet: Sheet) -> None:
        attacks = sorted(
            (each for each in sheet.attacks if not each.weapon.hidden), key=lambda each: each.weapon.ranged
        )
        self.view.show_lines(sheet, (Line(sheet, attack.weapon.id, attack) for attack in attacks))

    def _open(self) -> None:
        if (line := self.view.line) and (row := self.edited(line.item.owner)):
            self.edit(f"Edit {row.name}", replace_row, row)

    def _ready(self) -> None:
        if line := self.view.line:
            self.edit(f"Ready {line.item.name}", make_ready, line.key)


def _armor_notes(line: Line[Place]) -> str:
    notes = [f"PD {shown(pd)} against {kind}" for kind, pd in line.item.special_pd.items()]
    notes += [f"DR {dr} against {kind}" for kind, dr in line.item.special_dr.items()]
    return "; ".join([*notes, "flexible"] if line.item.flexible else notes)


_PLACES: tuple[Field[Place], ...] = (
    Field("Location", lambda line: line.item.name),
    Field("Roll", lambda line: line.item.roll_text, numeric=True),
    Field("To hit", lambda line: signed(line.item.location.to_hit), numeric=True),
    Field(
        "PD",
        lambda line: str(line.item.pd),
        numeric=True,
        working=lambda line: Working(f"PD of the {line.item.name.lower()}", line.item.pd),
        wanted=lambda sheet: bool(sheet.granted("pd")),
    ),
    Field(
        "DR",
        lambda line: str(line.item.dr()),
        numeric=True,
        working=lambda line: Working(f"DR of the {line.item.name.lower()}", line.item.dr()),
    ),
    Field(
        "From", lambda line: ", ".join(term.label for term in line.item.dr().terms), tone=lambda _: "muted", wide=True
    ),
    Field("Notes", _armor_notes, tooltip=_armor_notes, tone=lambda _: "muted", wide=True),
)


class BodyTab(Tab):
    name = "Body"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.view = Listing(LineModel(desk, _PLACES), "Hit locations")
        self.view.open_line = self._open
        edit = self.view.offer("Edit the Body Plan…", self._open, "Return; Enter", "edit")
        self.standard = self.view.offer("Use the Standard Body", self._reset, icon_name="reload")
        for each in (edit, self.standard):
            self.bar.addWidget(tool_button(each, with_text=True))
        self.bar.addStretch()
        self.body.addWidget(self.view)
        self.setFocusProxy(self.view)

    def show_sheet(self, sheet: Sheet) -> None:
        self.view.show_lines(sheet, (Line(sheet, place.name, place) for place in sheet.places))
        self.standard.setEnabled(sheet.build.body is not None)

    def _open(self) -> None:
        from gurps_desk.qt.editors.dialogs import edit_body

        now = self.sheet.build.body or self.sheet.rules.body
        if (body := edit_body(self, now)) and body != now:
            self.edit("Edit the Body Plan", set_build, body=body)

    def _reset(self) -> None:
        self.edit("Use the Standard Body", set_build, body=None)


def _modifier_fields(heading: str) -> tuple[Field[Worked], ...]:
    return (
        Field(
            "Modifier",
            lambda line: signed(line.item.value),
            numeric=True,
            working=lambda line: Working(line.key, line.item),
        ),
        Field(heading, lambda line: line.key, tooltip=lambda line: line.key, wide=True),
    )


class ReactionsTab(Tab):
    name = "Reactions"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.views = {
            to: Listing(LineModel(desk, _modifier_fields(heading)), heading, empty_text)
            for to, heading, empty_text in (
                ("reaction", "Reaction", "No reaction modifiers. Traits such as Charisma add them."),
                ("situation", "Situation", "No situational modifiers. Add one to a trait or an item as a bonus."),
            )
        }
        for view in self.views.values():
            self.body.addWidget(view)
        self.setFocusProxy(self.views["reaction"])

    def show_sheet(self, sheet: Sheet) -> None:
        for to, view in self.views.items():
            view.show_lines(sheet, (Line(sheet, when, worked) for when, worked in sheet.situational(to).items()))
