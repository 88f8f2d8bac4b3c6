"""Every way the character has of attacking."""

from functools import partial

from gurps_desk.core.metric import as_typed
from gurps_desk.core.text import normalize
from gurps_desk.document.sheet_edits.row_edits import replace_row
from gurps_desk.model.task import Attempt
from gurps_desk.play.commands.rulings import make_ready
from gurps_desk.play.commands.weapon_choice import needs_readying
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.sheet.lists.list_model import Line, SheetColumn, SheetListModel
from gurps_desk.qt.sheet.lists.list_view import SheetListView
from gurps_desk.qt.sheet.lists.row_columns import attempt_at, clipped
from gurps_desk.qt.sheet.tabs.tab import SheetTab
from gurps_desk.qt.widgets.icons import icon
from gurps_desk.qt.widgets.table_model import CellWorking
from gurps_desk.rules.attack_text.notation import take_special
from gurps_desk.rules.derived.attacks import Attack
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.derived.special_text import special_text


def _defense(kind: str, line: Line[Attack]) -> CellWorking | None:
    worked = getattr(line.item, kind)
    return CellWorking(f"{kind.title()} with {line.item.title}", worked) if worked else None


def _defense_attempt(kind: str, line: Line[Attack]) -> Attempt | None:
    return attempt_at(line, kind) if getattr(line.item, kind) else None


def _damage(line: Line[Attack]) -> CellWorking:
    return CellWorking(f"Adds of {line.item.damage_text}", line.item.damage_adds)


def _range(line: Line[Attack]) -> str:
    listed = line.item.weapon.range
    return listed and f"Listed as {listed}" + (", in multiples of ST." if "x" in normalize(listed) else ".")


def _shots(line: Line[Attack]) -> str:
    attack = line.item
    spent = attack.shots_left is not None and attack.shots_left < attack.magazine.capacity
    return f"{attack.shots_left} of {attack.weapon.shots}" if spent else attack.weapon.shots


def _remarks(line: Line[Attack]) -> str:
    attack = line.item
    untrained = attack.skill_name and attack.source and not attack.source.skill and attack.weapon.fixed_level is None
    lack = f"By default, with no {attack.skill_name} skill" if untrained else ""
    _, notes = take_special(attack.weapon.notes)
    return "; ".join(filter(None, (special_text(attack), lack, " ".join(as_typed(notes).split()))))


def _needs_readying(line: Line[Attack]) -> bool:
    return needs_readying(line.sheet, line.item)


def _has_ranged_attack(sheet: Sheet) -> bool:
    return any(attack.weapon.ranged for attack in sheet.attacks)


def _has_snap_shots(sheet: Sheet) -> bool:
    """Whether to show the SS column: a weapon lists one, or the rules need one for a ranged weapon."""
    listed = any(attack.weapon.snap_shot is not None for attack in sheet.attacks)
    return listed or (_has_ranged_attack(sheet) and sheet.rules.reads("weapon.snap_shot"))


def _ranged_column(heading: str, name: str) -> SheetColumn[Attack]:
    """A column for one ranged statistic. It is shown only if some weapon has it, since the editions differ."""

    def figure(attack: Attack) -> str:
        value = getattr(attack.weapon, name)
        return "" if value is None else str(value)

    return SheetColumn(
        heading, lambda line: figure(line.item), numeric=True, wanted=lambda sheet: any(map(figure, sheet.attacks))
    )


def _defense_column(kind: str) -> SheetColumn[Attack]:
    return SheetColumn(
        kind.title(),
        lambda line: line.item.parry_text if kind == "parry" else str(line.item.block or ""),
        numeric=True,
        working=partial(_defense, kind),
        tone=lambda _: "accent",
        attempt=partial(_defense_attempt, kind),
        wanted=lambda sheet: any(getattr(attack, kind) for attack in sheet.attacks),
    )


_ATTACKS: tuple[SheetColumn[Attack], ...] = (
    SheetColumn(
        "Attack",
        lambda line: line.item.title,
        tooltip=lambda line: f"{line.item.title}\n{as_typed(line.item.weapon.notes)}".strip(),
        icon=lambda line: icon("bow" if line.item.weapon.ranged else "sword", "muted"),
        wide=True,
    ),
    SheetColumn(
        "Level",
        lambda line: str(line.item.level),
        numeric=True,
        working=lambda line: CellWorking(line.item.title, line.item.level),
        tone=lambda _: "accent",
        attempt=lambda line: attempt_at(line, "attack"),
    ),
    SheetColumn("Damage", lambda line: clipped(line.item.damage_text, 22), working=_damage),
    _defense_column("parry"),
    _defense_column("block"),
    SheetColumn("Reach", lambda line: line.item.reach_text, numeric=True),
    SheetColumn("ST", lambda line: line.item.weapon.strength, numeric=True),
    SheetColumn(
        "SS",
        lambda line: str(line.item.weapon.snap_shot or "–") if line.item.weapon.ranged else "",
        numeric=True,
        tooltip=lambda _: "Snap Shot number. Enter edits the weapon.",
        wanted=_has_snap_shots,
    ),
    _ranged_column("Acc", "accuracy"),
    SheetColumn("Range", lambda line: line.item.range_text, numeric=True, tooltip=_range, wanted=_has_ranged_attack),
    _ranged_column("RoF", "rate_of_fire"),
    SheetColumn("Shots", _shots, numeric=True, wanted=_has_ranged_attack),
    SheetColumn(
        "Bulk",
        lambda line: line.item.bulk_text,
        numeric=True,
        wanted=lambda sheet: any(attack.bulk_text for attack in sheet.attacks),
    ),
    _ranged_column("Rcl", "recoil"),
    SheetColumn("Notes", _remarks, tooltip=_remarks, tone=lambda _: "muted", wide=True),
)


class AttacksTab(SheetTab):
    name = "Attacks"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.view = SheetListView(
            SheetListModel(desk, _ATTACKS), self.name, "No attacks. Add a weapon under Gear, and equip it."
        )
        self.view.open_line = self._open
        self.view.offer("Edit the Weapon…", self._open, "Return; Enter", "edit", bool)
        self.view.offer("Load and Ready", self._ready, "L", "reload", _needs_readying)
        self.body.addWidget(self.view)

    def show_sheet(self, sheet: Sheet) -> None:
        attacks = sorted(
            (each for each in sheet.attacks if not each.weapon.hidden), key=lambda each: each.weapon.ranged
        )
        self.view.show_lines(sheet, (Line(sheet, attack.weapon.id, attack) for attack in attacks))

    def _open(self) -> None:
        if (line := self.view.line) is None:
            return
        owner = line.item.owner
        if row := self.edited(owner if owner.weapons else owner.but(weapons=(line.item.weapon,)), "Attacks"):
            self.edit(f"Edit {row.name}", replace_row, row)

    def _ready(self) -> None:
        if line := self.view.line:
            self.edit(f"Ready {line.item.name}", make_ready, line.key)
