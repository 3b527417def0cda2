import os
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = """\
import coach
import drivers.motor, tools.notes
from drivers.settings_file import load_settings
print(drivers.motor.NAME, tools.notes.NAME, load_settings("2v2").field.length)
"""


def run_beside(folder, *files):
    for name in files:
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text("NAME = 'mine'")
    (folder / "script.py").write_text(SCRIPT)
    environment = {**os.environ, "PYTHONPATH": str(Path(__file__).parents[2])}
    command = [sys.executable, folder / "script.py"]
    return subprocess.run(command, env=environment, capture_output=True, text=True)


@pytest.mark.parametrize("inits", [(), ("drivers/__init__.py", "tools/__init__.py")])
def test_a_script_beside_its_own_drivers_and_tools_gets_both_theirs_and_ours(tmp_path, inits):
    run = run_beside(tmp_path, "drivers/motor.py", "tools/notes.py", *inits)
    assert (run.stdout, run.stderr) == ("mine mine 2.7\n", "")


def test_a_module_that_both_have_is_named(tmp_path):
    run = run_beside(
        tmp_path, "drivers/__init__.py", "drivers/motor.py", "tools/notes.py", "drivers/radio.py"
    )
    assert "radio.py: coach has a drivers.radio too" in run.stderr
