import subprocess
import sys

import pytest


@pytest.mark.parametrize("command", [(), ("drones", "match")])
def test_a_flag_is_shown_without_a_value(command):
    words = [sys.executable, "-m", "tools", *command, "--help"]
    text = subprocess.run(words, capture_output=True, text=True, check=True).stdout
    assert "--json" in text
    assert "<bool>" not in text
