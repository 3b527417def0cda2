from enum import IntEnum
from types import ModuleType
from typing import NamedTuple

import numpy as np
import pytest
from numba.extending import register_jitable

from coach.compiled import kernel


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
