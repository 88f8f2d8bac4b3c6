import subprocess
import sys
from pathlib import Path

from gurps_desk import __version__


def test_a_build_starts_from_a_python_with_nothing_installed():
    command = [sys.executable, "-S", "-c", "import build, product; print(product.VERSION)"]
    done = subprocess.run(command, cwd=Path(__file__).parents[1] / "packaging", capture_output=True, text=True)
    assert (done.stdout.strip(), done.stderr) == (__version__, "")
