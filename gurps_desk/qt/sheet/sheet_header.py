"""The top of the sheet: who this is, their points, and what needs attention."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QMenu, QSizePolicy, QToolButton, QWidget

from gurps_desk.core.numbers import number_text, signed
from gurps_desk.document.roster import rename
from gurps_desk.document.sheet_edits.point_edits import set_counts_points
from gurps_desk.document.sheet_edits.row_edits import set_build, set_details
from gurps_desk.model.build import Profile
from gurps_desk.model.campaign import Campaign
from gurps_desk.play.state.conditions import is_dead
from gurps_desk.play.state.postures import posture_notes
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.sheet.live_field import LiveField
from gurps_desk.qt.sheet.tabs.tab import SheetSection
from gurps_desk.qt.widgets.actions import action, mark_gm_only, tool_button
from gurps_desk.qt.widgets.choice_boxes import DICE_MODES, ChoiceBox, wide_choice_box
from gurps_desk.qt.widgets.icons import icon
from gurps_desk.qt.widgets.labels import PlainLabel, plain_label, plain_tooltip, show_or_hide
from gurps_desk.qt.widgets.layouts import row_of
from gurps_desk.qt.widgets.pictures import portrait_image
from gurps_desk.qt.widgets.table_model import LEFT, RIGHT
from gurps_desk.qt.widgets.theme import styled
from gurps_desk.qt.widgets.worked_label import WorkedLabel
from gurps_desk.rules.derived.build_limits import build_warnings
from gurps_desk.rules.derived.points import KINDS, points_of
from gurps_desk.rules.derived.prerequisites import rows_with_unmet
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.row_titles import row_title

_ROLES = {"player": "Player character", "npc": "NPC"}
_ABOUT_DICE = """Real dice only: you type each total, and Enter never rolls.
Real or computer dice: type the total, or press Enter to have it rolled.
Computer dice only: rolled at once, without asking."""
_PORTRAIT = QSize(54, 68)
_MOST_NAMED = 3


def _warnings(sheet: Sheet, campaign: Campaign) -> list[str]:
    rows = rows_with_unmet(sheet)
    unmet = ", ".join(map(row_title, rows[:_MOST_NAMED]))
    unmet += f" and {len(rows) - _MOST_NAMED} more" if rows[_MOST_NAMED:] else ""
    return [*build_warnings(sheet, campaign), *([f"Prerequisites unmet: {unmet}"] if unmet else [])]


def _status_notes(sheet: Sheet) -> list[str]:
    """Notes that explain altered numbers: dead, retired, out of the fight, or posture."""
    if is_dead(sheet):
        return ["Dead"]
    retired = ["Retired"] if sheet.character.status == "retired" else []
    out = [
        kind.name
        for kind in sheet.rules.conditions.values()
        if sheet.out and kind.out and sheet.condition_level(kind.id)
    ]
    return [*retired, *out, *posture_notes(sheet)]


def _profile_parts(profile: Profile, name: str) -> list[str]:
    title = [] if profile.title in ("", name) else [profile.title]
    return [*title, *profile.summary()]


class _ElidedLabel(PlainLabel):
    """A label that fills the remaining width and elides its text to fit. The tooltip has the full text."""

    def __init__(self, role: str) -> None:
        super().__init__()
        styled(self, role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setContentsMargins(4, 0, 0, 0)

    def show_parts(self, parts: list[str]) -> None:
        self.setText(" · ".join(parts))
        self.setToolTip(plain_tooltip("\n".join(parts)))

    def paintEvent(self, event: QPaintEvent) -> None:
        room = self.contentsRect()
        with QPainter(self) as painter:
            painter.drawText(
                room, LEFT, self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, room.width())
            )


class SheetHeader(SheetSection):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._picture: str | None = None
        self.describe = action(self, "Description, Tech Level and Portrait…", self._edit_profile, icon_name="edit")
        self.portrait = QToolButton(autoRaise=True)
        self.portrait.setIconSize(_PORTRAIT)
        self.portrait.setToolTip(self.describe.text())
        self.portrait.setAccessibleName(self.describe.iconText())
        self.portrait.clicked.connect(self.describe.trigger)
        self.name = styled(LiveField(desk, "Name", rename), "title")
        self.name.setProperty("flat", True)
        self.player = LiveField(desk, "Player", lambda campaign, owner, text: set_details(campaign, owner, player=text))
        self.player.setPlaceholderText("Player’s name")
        self.role, self.dice = self._choice("Role", "role", _ROLES), self._choice("Dice", "dice", DICE_MODES)
        self.dice.setToolTip(_ABOUT_DICE)
        self.counting = action(self, "Count Points", self._toggle_counts_points)
        self.counting.setCheckable(True)
        mark_gm_only(self.role, self.counting)
        self.menu = QMenu(self)
        self.menu.addActions([self.describe, self.counting])
        self.more = tool_button(action(self, "More About the Character", lambda: None, icon_name="more"))
        self.more.setMenu(self.menu)
        self.more.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.description = _ElidedLabel("caption")
        self.flags = plain_label(tone="warn", wrap=True)
        self.status_notes = plain_label(role="strong", tone="bad")
        self.penalty = styled(WorkedLabel(desk, "strong"), tone="bad")
        self.left, self.spent = WorkedLabel(desk, "big-number"), WorkedLabel(desk)
        self.kinds = {kind: WorkedLabel(desk, "caption") for kind in KINDS}
        self._breakdown = QWidget(visible=False)
        self._lay_out()

    def show_sheet(self, sheet: Sheet) -> None:
        character = sheet.character
        self.name.show_text(character.name)
        self.player.show_text(character.player)
        self.player.setVisible(character.role == "player")
        self.role.choose(character.role)
        self.dice.choose(character.dice)
        self.counting.setChecked(sheet.build.counts_points)
        self.description.show_parts(_profile_parts(sheet.build.profile, character.name))
        self._show_portrait(sheet.build.profile.portrait)
        self._show_points(sheet)
        penalty = sheet.roll_penalty
        self.penalty.show_worked("Roll penalty", penalty, f"{signed(penalty.value)} to rolls")
        self.penalty.setVisible(bool(penalty.value))
        show_or_hide(self.status_notes, ", ".join(_status_notes(sheet)))
        flagged = (*sheet.badges, *_warnings(sheet, self.desk.campaign))
        self.flags.setText("   ".join(f"⚠\N{NO-BREAK SPACE}{flag}" for flag in flagged))
        self._fit_notices()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_notices()

    def _fit_notices(self) -> None:
        """Hide the points breakdown when the warnings need its room. The Points tab shows it too."""
        notices = [each for each in (self.status_notes, self.penalty, self.flags) if each.isVisibleTo(self)]
        wanted = sum(each.fontMetrics().horizontalAdvance(each.text()) for each in notices)
        wanted += self._breakdown.sizeHint().width()
        self._breakdown.setVisible(wanted + 2 * _PORTRAIT.width() < self.width())

    def _show_points(self, sheet: Sheet) -> None:
        counts, points = sheet.build.counts_points, points_of(sheet)
        left, budgeted = points.unspent.value, sheet.character.role == "player"
        if budgeted:
            self.left.show_worked(
                "Points left", points.unspent, f"{number_text(-left)} over" if left < 0 else f"{number_text(left)} left"
            )
        else:
            self.left.show_worked("Points spent", points.spent, f"{points.spent} points")
        styled(self.left, tone="bad" if budgeted and left < 0 else "")
        earned = number_text(sheet.character.total_points)
        self.spent.show_worked("Points spent", points.spent, f"{points.spent} of {earned} points spent")
        self.left.setVisible(counts)
        self.spent.setVisible(counts and budgeted)
        for kind, label in self.kinds.items():
            label.show_worked("Points", points.by_kind[kind], f"{kind} {points.by_kind[kind]}")
            label.setVisible(counts and bool(points.by_kind[kind].value))

    def _show_portrait(self, portrait: str) -> None:
        if portrait != self._picture:
            self._picture = portrait
            image = portrait_image(portrait)
            self.portrait.setIcon(icon("person", "disabled") if image.isNull() else QIcon(QPixmap.fromImage(image)))

    def _choice(self, name: str, field: str, words: dict[str, str]) -> ChoiceBox:
        box = wide_choice_box(name, words)
        box.activated.connect(lambda: self.edit(f"Change {name}", set_details, **{field: box.key}))
        return box

    def _edit_profile(self) -> None:
        from gurps_desk.qt.editors.open_editor import edit_profile

        if profile := edit_profile(self, self.sheet.build.profile):
            self.edit("Edit Description", set_build, profile=profile)

    def _toggle_counts_points(self) -> None:
        self.edit("Count Points", set_counts_points, not self.sheet.build.counts_points)
        self.counting.setChecked(self.sheet.build.counts_points)

    def _lay_out(self) -> None:
        self.player.setMaximumWidth(self.fontMetrics().averageCharWidth() * 20)
        choices = row_of(self.player, self.role, self.dice, self.more, (self.description, 1))
        notices = row_of(self.status_notes, self.penalty, (self.flags, 1), self._breakdown)
        kinds = row_of(on=self._breakdown, margins=0)
        for label in self.kinds.values():
            label.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
            kinds.addWidget(label)
        choices.setSpacing(4)
        notices.setSpacing(6)
        notices.setContentsMargins(4, 0, 0, 0)
        # The line keeps its height when it is empty, so that a first warning moves nothing.
        notices.addStrut(self.penalty.sizeHint().height())
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(1)
        grid.addWidget(self.portrait, 0, 0, 3, 1)
        grid.addWidget(self.name, 0, 1)
        grid.addLayout(choices, 1, 1)
        grid.addWidget(self.left, 0, 2, RIGHT)
        grid.addWidget(self.spent, 1, 2, RIGHT)
        grid.addLayout(notices, 2, 1, 1, 2)
        grid.setColumnStretch(1, 1)
