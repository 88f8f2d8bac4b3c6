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
