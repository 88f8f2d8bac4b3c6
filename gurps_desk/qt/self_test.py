"""`gurps-desk --self-test`: uses each main feature once, and fails if a plugin or resource is missing."""

import base64
import json
import os
import random
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args

from PySide6.QtCore import QBuffer, QEventLoop, QIODevice, Qt
from PySide6.QtGui import QImage, QImageReader, QImageWriter
from PySide6.QtWidgets import QApplication

from gurps_desk.core.errors import DeskError
from gurps_desk.core.text import counted
from gurps_desk.document.document import Document
from gurps_desk.document.imports.import_character import import_character
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.effect import Adjustment
from gurps_desk.model.rule import Rule
from gurps_desk.play import engine
from gurps_desk.play.base import answers
from gurps_desk.play.commands import declarations, fight, turns
from gurps_desk.play.simulation import scenario
from gurps_desk.play.simulation.pool import Pool
from gurps_desk.play.simulation.summary import Summary
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.help.manual import pages
from gurps_desk.qt.printing.pdf import sheets, write_pdf
from gurps_desk.qt.rules.editor.window import RuleEditor
from gurps_desk.qt.widgets.icons import app_icon
from gurps_desk.qt.widgets.pictures import portrait_image
from gurps_desk.qt.window.main_window import MainWindow
from gurps_desk.qt.window.saved_theme import apply_saved_theme
from gurps_desk.qt.window.welcome import SAMPLES
from gurps_desk.qt.window.workspace import PanelName
from gurps_desk.storage.campaign_file import EXTENSION, read_campaign, write_campaign
from gurps_desk.storage.gcs import read_sheet
from gurps_desk.storage.libraries.starter import starter_libraries

_SIMULATION_SECONDS = 120


def run() -> int:
    """Prints each step that passes, and raises at the first that does not."""
    headless = sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))
    app = QApplication(["gurps-desk", *(["-platform", "offscreen"] if headless else [])])
    # Qt hands a slot's exception to this hook and carries on.
    faults: list[BaseException] = []
    sys.excepthook = lambda kind, error, trace: faults.append(error)
    try:
        with _scratch_folder() as folder:
            for passed in _steps(folder):
                app.processEvents()
                if faults:
                    raise faults[0]
                print(f"ok  {passed}", flush=True)
    finally:
        sys.excepthook = sys.__excepthook__
    print(f"The self-test passed on Qt's {app.platformName()} platform.")
    return 0


@contextmanager
def _scratch_folder() -> Iterator[Path]:
    """A temporary folder, which also replaces the user's folders for settings, backups and recovery files."""
    with TemporaryDirectory(prefix="gurps-desk-é-", ignore_cleanup_errors=True) as folder:
        os.environ["GURPS_DESK_SETTINGS"] = folder
        yield Path(folder)


def _steps(folder: Path) -> Iterator[str]:
    apply_saved_theme()
    desk = Desk(Document(Campaign(name="")), random.Random(1))
    window = MainWindow(desk)
    window.show()
    window.show_welcome()
    _expect(not app_icon().pixmap(32).isNull(), "the application's icon cannot be drawn")
    _expect(starter_libraries("4e"), "the starter library is missing")
    _expect(len(pages()) > 1, "the manual is missing")
    yield "Opened the window"

    sample = SAMPLES / f"all-house-rules{EXTENSION}"
    _expect(window.files.start(read_campaign(sample)), "the sample did not open")
    # Each page is imported only when it is first shown.
    for place in get_args(PanelName):
        window.go_to(place)
    _show_each_sheet_tab(window)
    yield f"Opened the sample “{desk.campaign.name}”"

    yield f"Plotted a rule in the editor: {_plot_rule(desk.campaign)}"

    yield f"Played an attack: {_play_attack(desk)}"

    character = read_sheet(_sheet_with_portrait(folder)).character
    desk.document.apply("Import", lambda campaign: import_character(campaign, character))
    desk.show_character(character.id)
    window.workspace.use_layout("prepare")
    portrait = portrait_image(desk.campaign.character(character.id).build.profile.portrait)
    _expect(portrait.size().toTuple() == (30, 40), "the imported portrait cannot be shown")
    yield "Imported a GCS sheet with a WebP portrait"

    for _ in ("new", "replacing"):
        write_campaign(desk.campaign, saved := folder / f"Brünn{EXTENSION}")
    desk.document.mark_saved(saved)
    _expect(read_campaign(saved) == desk.campaign, "the saved campaign came back changed")
    yield "Saved the campaign and read it back"

    printout = sheets(desk.campaign, [desk.campaign.character(character.id)], secrets=False)
    write_pdf(printout, character.name, pdf := folder / "sheet.pdf", "a4")
    _expect(b"/FontFile" in pdf.read_bytes(), "the PDF has no text, for want of a font")
    _expect(b"/Subtype /Image" in pdf.read_bytes(), "the PDF has no portrait")
    yield "Wrote a PDF"

    yield f"Simulated a fight in another process: {_simulate(read_campaign(sample))}"
    window.close()


def _show_each_sheet_tab(window: MainWindow) -> None:
    window.go_to("sheet")
    tabs = window.workspace.sheet.tabs
    for number, character in zip(range(tabs.count()), cycle(window.desk.campaign.characters)):
        window.desk.show_character(character.id)
        tabs.setCurrentIndex(number)
        QApplication.processEvents()


def _plot_rule(campaign: Campaign) -> str:
    """Plot a sample rule's odds in the rule editor. Returns the name of the roll plotted."""
    rule = Rule(id="clumsy", name="Clumsy", effects=(Adjustment(do="add", slot="roll.target", formula="-1"),))
    editor = RuleEditor(None, campaign, rule, lambda change, rulebook: False)
    editor.show()
    editor.trial.tabs.setCurrentWidget(editor.trial.odds)
    while editor.trial.busy:
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    _expect(plotted := editor.trial.odds.choice.currentText(), f"no odds were plotted. {editor.trial.problem.text()}")
    editor.close()
    return plotted


def _play_attack(desk: Desk) -> str:
    """Start the sample's fight and play the first turn. Returns what the log says of the attack roll."""
    desk.document.apply("Start", lambda campaign: _roll_all_prompts(fight.start(campaign), desk.dice))
    before = desk.campaign
    who = before.fight.turn if before.fight else ""
    desk.document.apply(
        "Attack", lambda campaign: turns.take(campaign, who, declarations.default_declaration(campaign, who))
    )
    desk.document.apply("Roll", lambda campaign: _roll_all_prompts(campaign, desk.dice))
    rolls = [entry.text for entry in desk.campaign.log[len(before.log) :] if entry.kind in ("success", "failure")]
    _expect(rolls, "no attack was rolled")
    return rolls[0]


def _simulate(campaign: Campaign) -> str:
    """Simulate one round, to prove that a frozen executable can relaunch itself as a worker process."""
    summary = Summary(replace(scenario.with_style(scenario.of_fight(campaign), "plain"), round_limit=1))
    with Pool([summary.scenario], fights=1, seed=1) as pool:
        deadline = time.monotonic() + _SIMULATION_SECONDS
        while not pool.done and time.monotonic() < deadline:
            for outcomes in pool.poll(1):
                summary.add(*outcomes)
    _expect(summary.turns, "the simulator's process gave no result")
    return counted(summary.turns, "turn")


def _roll_all_prompts(campaign: Campaign, dice: random.Random) -> Campaign:
    while state := engine.progress(campaign):
        campaign = engine.answer(campaign, answers.roll_answer(state.prompt, dice))
    return engine.settle(campaign)


def _sheet_with_portrait(folder: Path) -> Path:
    known = {kind.toStdString() for kind in QImageReader.supportedImageFormats()}
    for kind in ("webp", "jpeg", "svg"):
        _expect(kind in known, f"Qt's {kind} plugin is missing")
    picture, stored = QImage(30, 40, QImage.Format.Format_RGB32), QBuffer()
    picture.fill(Qt.GlobalColor.darkCyan)
    stored.open(QIODevice.OpenModeFlag.WriteOnly)
    QImageWriter(stored, b"webp").write(picture)
    profile = {"name": "Ysolde Brünn", "portrait": base64.b64encode(stored.data().data()).decode()}
    sheet = {"version": 5, "id": "AFerry", "profile": profile, "attributes": [{"attr_id": "st", "adj": 2}]}
    (path := folder / "ferrywoman.gcs").write_text(json.dumps(sheet), "utf-8")
    return path


def _expect(condition: object, otherwise: str) -> None:
    if not condition:
        raise DeskError(f"The self-test failed: {otherwise}.")
