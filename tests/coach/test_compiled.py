import subprocess
import sys
from enum import IntEnum
from types import ModuleType
from typing import NamedTuple

import numpy as np
import pytest
from numba.extending import register_jitable

from coach.compiled import Record, kernel


def test_a_kernel_works_with_nowhere_to_keep_it():
    names = {"__name__": "elsewhere"}
    exec(compile("def double(x): return 2 * x", "/no/such/folder/double.py", "exec"), names)
    assert kernel(names["double"])(21) == 42


def module_with(gain):
    module = ModuleType("tuning")
    module.GAIN = gain
    return module


def function_with(gain):
    names = {"__name__": "tuning", "GAIN": gain}
    exec("def gain(): return GAIN", names)
    return register_jitable(names["gain"])


class Gains(NamedTuple):
    gain: int


@pytest.mark.parametrize(
    ("use", "make"),
    [
        ("outside", int),
        ("outside[0]", lambda gain: np.array([gain])),
        ("outside.gain", Gains),
        ("outside.GAIN", module_with),
        ("outside.GAIN.value", lambda gain: IntEnum("Level", {"GAIN": gain})),
        ("outside()", function_with),
    ],
)
def test_a_kernel_is_reused_until_a_constant_from_another_file_changes(tmp_path, use, make):
    file = tmp_path / "mine.py"
    file.write_text(f"def scaled(x): return x * {use}")

    def run(gain):
        names = {"__name__": "__main__"}
        exec(compile(file.read_text(), file, "exec"), names)
        scaled = kernel(names["scaled"])
        names["outside"] = make(gain)  # defined below the kernel
        return scaled(2), bool(scaled.stats.cache_hits)

    assert [run(1), run(1), run(25)] == [(2, False), (2, True), (50, False)]


class Pitch(Record):
    length: float = 9.0
    width: float = 6.0


def test_a_kernel_reads_a_record_by_name():
    area = kernel(lambda pitch: pitch.length * pitch.width)
    assert [area(Pitch()), area(Pitch(width=2)), area(Pitch(width=2).replaced(length=3))] == [
        54,
        18,
        6,
    ]
    with pytest.raises(TypeError, match="Pitch has no height"):
        Pitch(height=1)


WATCH_KERNELS = """
import gc, coach
from numba.core.dispatcher import Dispatcher

def loaded():
    kernels = [one for one in gc.get_objects() if issubclass(type(one), Dispatcher)]
    return {(one.__name__, str(types)) for one in kernels for types in one.signatures}

matches = [coach.Match(config=name, seed=1) for name in ("2v2", "division-b")]
before = loaded()
for match in matches:
    match.call("free kick", "blue")
    match.run(15)
print(len(before) > 10, sorted(loaded() - before))
"""


def test_no_kernel_is_compiled_or_loaded_once_robots_move():
    run = subprocess.run([sys.executable, "-c", WATCH_KERNELS], capture_output=True, text=True)
    assert run.stdout == "True []\n", run.stderr
