import subprocess
import sys

from gurps_desk.qt.widgets.settings import settings
from gurps_desk.qt.window.welcome import SAMPLES

# A process of its own, since `run` makes the application and styles all of it.
SCRIPT = """
import sys
from pathlib import Path
from PySide6.QtCore import QTimer
from gurps_desk.qt import app

class Window(app.MainWindow):
    def open_paths(self, paths):
        super().open_paths(paths)
        print(self.workspace.isVisible(), self.palette().window().color().lightness() < 128)
        QTimer.singleShot(0, self.close)

app.MainWindow = Window
sys.exit(app.run(Path(sys.argv[1])))
"""


def test_the_program_opens_a_file_in_the_chosen_theme_and_quits_cleanly():
    stored = settings()
    stored.setValue("theme", "dark")
    stored.setValue("zoom", "nonsense")
    stored.sync()
    sample = min(SAMPLES.glob("*.gurps"))
    ran = subprocess.run([sys.executable, "-c", SCRIPT, sample], capture_output=True, text=True, timeout=120)
    assert (ran.returncode, ran.stdout.strip()) == (0, "True True"), ran.stderr
    assert "Traceback" not in ran.stderr
    assert "Could not parse" not in ran.stderr


ZOOMING = """
from PySide6.QtWidgets import QWidget
from gurps_desk.qt import app
from gurps_desk.document.document import Document
from gurps_desk.model.campaign import Campaign
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.widgets.theme import apply_theme

application = app.Application()
apply_theme("light")
window = app.MainWindow(Desk(Document(Campaign(name=""))))
window.show()
window.files.start(Campaign(name="Test"))
window.workspace.roster.new_character.trigger()
application.processEvents()
sizes = {each: each.font().pointSizeF() for each in window.findChildren(QWidget) if each.isVisible()}
apply_theme("light", 150)
application.processEvents()
kept = [each for each in window.findChildren(QWidget) if each in sizes]
print(len(kept) > 50, [each for each in kept if each.font().pointSizeF() < 1.4 * sizes[each]])
"""


def test_every_widget_follows_the_text_size():
    ran = subprocess.run([sys.executable, "-c", ZOOMING], capture_output=True, text=True, timeout=60)
    assert ran.stdout == "True []\n", ran.stderr


STARTING = """
import sys
from PySide6.QtCore import QTimer
from gurps_desk.cli import main
from gurps_desk.qt import app

class Window(app.MainWindow):
    def build(self, desk):
        print(self.windowHandle().isExposed())
        super().build(desk)

    def showEvent(self, event):
        print("pydantic" in sys.modules)

    def begin(self, path):
        QTimer.singleShot(50, self.report)
        super().begin(path)
        print(app.QApplication.focusWidget() is not None and self.workspace.isAncestorOf(self.focusWidget()))
        raise RuntimeError("at the start")

    def report(self):
        print("at the start" in app.QApplication.activeModalWidget().detailedText())
        app.QApplication.exit(0)

app.MainWindow = Window
sys.exit(main(sys.argv[1:]))
"""


def test_the_frame_comes_before_the_engine_and_the_focus_before_any_key_and_a_fault_at_the_start_is_shown():
    command = [sys.executable, "-c", STARTING, min(SAMPLES.glob("*.gurps"))]
    ran = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert ran.stdout.split() == ["False", "True", "True", "True"], ran.stderr


FIRST_SCREEN = """
import sys
from pathlib import Path
from gurps_desk.qt import app

def report(_):
    app.QApplication.processEvents()
    print(*sys.modules)

app.Application.exec = report
app.run(Path(sys.argv[1]))
"""


def test_a_fight_that_is_being_set_up_opens_without_the_modules_that_it_does_not_show():
    command = [sys.executable, "-c", FIRST_SCREEN, SAMPLES / "all-house-rules.gurps"]
    ran = subprocess.run(command, capture_output=True, text=True, timeout=120)
    loaded = [name.removeprefix("gurps_desk.") for name in ran.stdout.split()]
    assert "qt.combat.fight_setup" in loaded, ran.stderr
    for_later = (
        *("play.replay", "play.procedures.attacks.attack", "play.simulation", "document.players.merge", "storage.gcs"),
        *("qt.combat.attack_card", "qt.combat.tools.damage", "qt.sheet", "qt.map.panel", "qt.editors"),
        *("qt.safety.backup_dialog", "qt.library"),
    )
    assert [name for name in loaded if name.startswith(for_later)] == []
