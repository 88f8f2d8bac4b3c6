"""The first page: a new campaign, a sample, or one of the user's own."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLabel, QLineEdit, QPushButton, QRadioButton, QScrollArea, QSpinBox, QVBoxLayout

from gurps_desk.core.bundled import RESOURCES
from gurps_desk.document.players.export import standalone_player_file
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.rule import Preset
from gurps_desk.play.advancement.party import starting_points, with_starting_points
from gurps_desk.qt.widgets.actions import push_button
from gurps_desk.qt.widgets.designer_forms import find_child, load_designer_form
from gurps_desk.qt.widgets.icons import app_icon, icon
from gurps_desk.qt.widgets.item_views import TableView
from gurps_desk.qt.widgets.labels import escape_mnemonic, plain_label
from gurps_desk.qt.widgets.layouts import set_tab_order
from gurps_desk.qt.widgets.table_model import Column, KeyedTableModel
from gurps_desk.qt.widgets.theme import styled
from gurps_desk.qt.window.open_and_save import CampaignFiles, recent_files
from gurps_desk.rules.packs import preset_rulebook, presets
from gurps_desk.storage.campaign_file import EXTENSION

SAMPLES = RESOURCES / "samples"
_DEFAULT_PRESET = "4e"
"""The preset selected at first, which most newcomers play. The command line has a default of its own."""


class WelcomePage(QScrollArea):
    open_wanted = Signal()
    import_wanted = Signal()
    own_sheet_wanted = Signal()

    def __init__(self, files: CampaignFiles) -> None:
        super().__init__(widgetResizable=True)
        self._files = files
        form = load_designer_form("welcome")
        self.name, self.back = find_child(form, QLineEdit, "name"), find_child(form, QPushButton, "back")
        self.points, self.tech_level = find_child(form, QSpinBox, "points"), find_child(form, QSpinBox, "tech_level")
        self.presets = _preset_choices(find_child(form, QVBoxLayout, "presets"))
        self.points_note = plain_label(role="caption", wrap=True)
        find_child(form, QVBoxLayout, "presets").addWidget(self.points_note)
        self.rules_note = find_child(form, QLabel, "later")
        find_child(form, QLabel, "emblem").setPixmap(app_icon().pixmap(52))

        self.samples = []
        for title, path in _samples().items():
            self.samples.append(
                styled(push_button(escape_mnemonic(title), partial(files.open, path, as_copy=True), "fight"), "choice")
            )
            find_child(form, QVBoxLayout, "samples").addWidget(self.samples[-1])

        columns: list[Column[Path]] = [
            Column("Recent", lambda path: path.stem, tooltip=str, icon=lambda _: icon("book", "accent")),
            Column("Folder", lambda path: path.parent.name, tooltip=str, tone=lambda _: "muted"),
        ]
        self._recent = KeyedTableModel(columns, str, self)
        self.recent = TableView("Recent campaigns", "Campaigns that you save are listed here.")
        self.recent.setModel(self._recent)
        self.recent.stretch(0)
        find_child(form, QVBoxLayout, "recent").addWidget(self.recent)

        create, open_, imports = (find_child(form, QPushButton, name) for name in ("create", "open", "import_sheets"))
        self.build = find_child(form, QPushButton, "build")
        self.build.setIcon(icon("person"))
        self.own_sheet = find_child(form, QPushButton, "own_sheet")
        self.own_sheet.clicked.connect(self.own_sheet_wanted)
        open_.setIcon(icon("open"))
        imports.setIcon(icon("import"))
        self.setWidget(form)
        order = [self.name, self.points, self.tech_level, *self.presets.values(), self.own_sheet, self.build, create]
        set_tab_order([*order, *self.samples, open_, imports, self.recent, self.back])
        self.setFocusProxy(self.name)

        self._suggested = self.points.value()
        self._follow_preset()
        for choice in self.presets.values():
            choice.clicked.connect(self._follow_preset)
        create.clicked.connect(self._create)
        self.build.clicked.connect(lambda: files.start(standalone_player_file(self.campaign_from_form())))
        open_.clicked.connect(self.open_wanted)
        imports.clicked.connect(self.import_wanted)
        self.recent.activated.connect(self._open_recent)
        files.opened.connect(self.name.clear)
        files.recent_changed.connect(self._list_recent)
        self._list_recent()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """As in a dialog, Enter presses the button that has the focus, or else accepts the form."""
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif isinstance(focused := self.focusWidget(), QPushButton):
            focused.click()
        elif focused is not self.recent:
            self._create()

    @property
    def _preset(self) -> str:
        return next(preset for preset, choice in self.presets.items() if choice.isChecked())

    def campaign_from_form(self) -> Campaign:
        campaign = Campaign(
            name=self.name.text().strip() or self.name.placeholderText(),
            tech_level=self.tech_level.value(),
            rulebook=preset_rulebook(self._preset),
        )
        return with_starting_points(campaign, self.points.value())

    def _follow_preset(self) -> None:
        self.rules_note.setText(
            f"Rules: {presets()[self._preset].name}.\nAny can be switched later, on the Rules page."
        )
        self._suggest_points()

    def _suggest_points(self) -> None:
        """Fill in the preset's starting points, unless the GM has entered a different number."""
        usual = starting_points(Campaign(name="", rulebook=preset_rulebook(self._preset)))
        rule = usual.terms[-1].source
        note = f"The house rule “{rule}” starts characters with {usual} points. You can enter another figure above."
        self.points_note.setText(note if rule else "")
        if self.points.value() == self._suggested:
            self._suggested = usual.whole
            self.points.setValue(self._suggested)

    def _create(self) -> None:
        self._files.start(self.campaign_from_form())

    def _open_recent(self, index: QModelIndex) -> None:
        self._files.open(self._recent.rows[index.row()])

    def _list_recent(self) -> None:
        self._recent.show_rows(recent_files())


def _samples() -> dict[str, Path]:
    """The sample campaigns by title, in the presets' order. A sample's file is named after its preset."""
    paths = {each.name: SAMPLES / f"{each.name.lower().replace(' ', '-')}{EXTENSION}" for each in _presets_in_order()}
    return {title: path for title, path in paths.items() if path.is_file()}


def _presets_in_order() -> list[Preset]:
    """The presets, with the by-the-book editions first."""
    return sorted(presets().values(), key=lambda preset: bool(preset.packs))


def _preset_choices(layout: QVBoxLayout) -> dict[str, QRadioButton]:
    layout.addWidget(plain_label("Rules"))
    choices = {}
    for preset in _presets_in_order():
        choices[preset.id] = choice = styled(QRadioButton(escape_mnemonic(preset.name)), "strong")
        choice.setChecked(preset.id == _DEFAULT_PRESET)
        choice.setAccessibleDescription(preset.summary)
        summary = plain_label(preset.summary, tone="muted", wrap=True)
        summary.setContentsMargins(20, 0, 0, 7)
        layout.addWidget(choice)
        layout.addWidget(summary)
    return choices
