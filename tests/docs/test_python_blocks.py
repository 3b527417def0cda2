"""Every Python block in the manual runs as printed, in the order of its page."""

import os
import re
import subprocess
import sys
from contextlib import ExitStack
from importlib.util import find_spec
from pathlib import Path

import pytest

from coach import Match

ROOT = Path(__file__).parents[2]
PAGES = {
    page.name: blocks
    for page in sorted([ROOT / "README.md", *(ROOT / "docs").glob("*.md")])
    if (blocks := re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.S))
}
# The long ones are cut short, and a port becomes the test's own.
SHORTER = {"match.run(60,": "match.run(0.5,", "learn(3_000_000)": "learn(1)"}
PORT = '"/dev/ttyUSB0"'


def on_a_pseudo_terminal(code, folder, stack):
    from tests.tools.match.rig import Field

    field = Field(folder, stack)
    return code.replace(PORT, f'"{field.radio.path}", vision="127.0.0.1:{field.camera.port}"')


@pytest.mark.parametrize("page", PAGES)
def test_each_block_runs(page, tmp_path):
    with Match(record=tmp_path / "final.log", duration=1) as match:
        match.run()
    environment = os.environ | {"XDG_DATA_HOME": str(tmp_path)}
    for number, code in enumerate(PAGES[page]):
        if "stable_baselines3" in code and not find_spec("stable_baselines3"):
            continue  # the extra `sb3` is too heavy for `test`
        name = re.match(r"# (\w+\.py)\n", code)
        script = tmp_path / (name[1] if name else f"block{number}.py")
        for long, short in SHORTER.items():
            code = code.replace(long, short)
        with ExitStack() as stack:
            script.write_text(on_a_pseudo_terminal(code, tmp_path, stack) if PORT in code else code)
            done = subprocess.run(
                [sys.executable, script],
                cwd=tmp_path,
                env=environment,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                text=True,
            )
        assert done.returncode == 0, f"{code}\n{done.stderr}"
