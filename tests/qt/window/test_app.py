import subprocess
import sys

from gurps_desk.qt.widgets.settings import settings
from gurps_desk.qt.window.welcome import SAMPLES

# A process of its own, since `run` makes the application and dresses all of it.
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
from gurps_desk.qt.widgets.theme import apply_theme

application = app.Application()
apply_theme("light")
window = app.MainWindow(app.Desk(app.Document(app.Campaign(name=""))))
window.show()
window.files.start(app.Campaign(name="Test"))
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
