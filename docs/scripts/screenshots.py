"""Takes the manual's pictures from the samples: `python -m docs.scripts.screenshots [NAME...]`.

To add one, write a function marked `@shot` that returns the widget to picture, and show it on a page.
"""

import os
import random
import sys
import time
from collections import Counter
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from gurps_desk.document.authoring.rule_draft import blank_rule
from gurps_desk.document.document import Document
from gurps_desk.document.players.export import player_file_for
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.effect import Adjustment, Plain
from gurps_desk.model.rule import Example
from gurps_desk.play import engine
from gurps_desk.play.base import answers
from gurps_desk.play.commands import declarations, fight, turns
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.printing.print_dialog import PrintDialog
from gurps_desk.qt.rules.editor.window import RuleEditor
from gurps_desk.qt.simulation.open_simulator import simulate_fight
from gurps_desk.qt.widgets.theme import apply_theme
from gurps_desk.qt.window.main_window import MainWindow
from gurps_desk.qt.window.welcome import SAMPLES
from gurps_desk.storage.campaign_file import EXTENSION, read_campaign

IMAGES = Path(__file__).resolve().parents[1] / "images"
SIZE = 1366, 768
_FIGHTS = 60

Shot = Callable[[], QWidget]
SHOTS: dict[str, Shot] = {}


def shot(pose: Shot) -> Shot:
    SHOTS[pose.__name__.removesuffix("_shot").replace("_", "-")] = pose
    return pose


@shot
def fight_shot() -> QWidget:
    window = opened("three-second-round")
    desk = window.desk
    play(desk, fight.start)
    for _ in range(3):
        play(desk, _take_turn)
        play(desk, turns.next_turn)
    return window


@shot
def map_shot() -> QWidget:
    window = opened("fourth-edition")
    play(window.desk, fight.start)
    for _ in range(3):
        play(window.desk, _take_turn)
        play(window.desk, turns.next_turn)
    return window


@shot
def simulator_shot() -> QWidget:
    window = opened("fourth-edition")
    simulator = simulate_fight(window, window.desk)
    simulator.resize(1200, 680)
    run = simulator.forecast.run
    # Not `qWait`, which would hold up the thread that sends the fight to the other processes.
    while not run.failure and run.played < _FIGHTS:
        QApplication.processEvents()
        time.sleep(0.1)
    run.stop()
    return simulator


@shot
def sheet_shot() -> QWidget:
    return opened_as_player("all-house-rules")


@shot
def play_shot() -> QWidget:
    window = opened_as_player("fourth-edition")
    window.go_to("combat")
    line = window.player_workspace.play.panel.entry.line
    for entry in ("intim", "parry", "4 cut left arm"):
        QTest.keyClicks(line, entry)
        QTest.keyClick(line, Qt.Key.Key_Return)
        play(window.desk, lambda campaign: campaign)
    return window


@shot
def rules_shot() -> QWidget:
    window = opened("universal-turn")
    window.go_to("rules")
    window.workspace.rules.show_rule("stun-damage")
    return window


@shot
def editor_shot() -> QWidget:
    window = opened("three-second-round")
    halved = Adjustment(do="multiply", slot="damage.basic", formula="1/2")
    grazes = tuple(halved.but(when=when) for when in ("attack.rolled and attack.margin = 0", "defense.margin = -1"))
    facts: dict[str, Plain] = {"damage.basic": 8, "attack.rolled": 12, "defense.margin": -1}
    example = Example(text="Both at once: 8 damage becomes 2.", facts=facts, expect={"damage.basic": 2})
    rule = blank_rule().but(name="Grazes", effects=grazes, examples=(example,))
    editor = RuleEditor(window, window.desk.campaign, rule, lambda change, rulebook: False)
    editor.resize(1300, 640)
    editor.show()
    while editor.trial.busy:
        QTest.qWait(100)
    return editor


@shot
def handout_shot() -> QWidget:
    window = opened("three-second-round")
    dialog = PrintDialog(window.desk, window, "handout")
    dialog.resize(1100, 620)
    return dialog


def opened(sample: str) -> MainWindow:
    window = MainWindow(Desk(Document(Campaign(name="")), random.Random(3)))
    window.showNormal()
    window.resize(*SIZE)
    window.files.start(read_campaign(SAMPLES / f"{sample}{EXTENSION}"))
    return window


def opened_as_player(sample: str) -> MainWindow:
    window = opened(sample)
    campaign = window.desk.campaign
    window.files.start(player_file_for(campaign, campaign.characters[0].id, datetime(2024, 3, 1, 19).astimezone()))
    return window


def play(desk: Desk, step: Callable[[Campaign], Campaign]) -> None:
    """Take a step of play, and roll whatever it calls for."""
    campaign = step(desk.campaign)
    while state := engine.progress(campaign):
        campaign = engine.answer(campaign, answers.roll_answer(state.prompt, desk.dice))
    desk.document.apply("Play", lambda _: engine.settle(campaign))


def _take_turn(campaign: Campaign) -> Campaign:
    assert campaign.fight
    return turns.take(campaign, campaign.fight.turn, declarations.default_declaration(campaign, campaign.fight.turn))


def _in_few_colours(picture: QImage) -> QImage:
    """The commonest colours, and the commonest of each rough shade. It looks the same in a third of the bytes."""
    common = [colour for colour, _ in Counter(memoryview(picture.constBits()).cast("I")).most_common()]
    shades: dict[int, int] = {}
    for colour in common:
        shades.setdefault(colour & 0xE0E0E0, colour)
    palette = list(dict.fromkeys([*common[:100], *shades.values()]))[:256]
    return picture.convertToFormat(QImage.Format.Format_Indexed8, palette)


def _take(name: str) -> None:
    # Each picture gets fresh settings, so that no saved layout shows in it.
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ["GURPS_DESK_SETTINGS"] = folder
        widget = SHOTS[name]()
        widget.show()
        # Odds and suggestions are worked out in slices, after the window is shown.
        QTest.qWait(3000)
        path = IMAGES / f"{name}.png"
        if not _in_few_colours(widget.grab().toImage()).save(str(path), quality=0):
            raise SystemExit(f"{path} could not be written.")
        print(f"{path.name}: {path.stat().st_size // 1000} kB")
        for window in QApplication.topLevelWidgets():
            window.hide()


if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - SHOTS.keys():
        raise SystemExit(f"There is no picture called {min(unknown)}. There are: {', '.join(SHOTS)}.")
    # On Windows, offscreen finds no fonts.
    app = QApplication(["screenshots", "-platform", "windows" if sys.platform == "win32" else "offscreen"])
    apply_theme("light")
    for wanted in sys.argv[1:] or SHOTS:
        _take(wanted)
