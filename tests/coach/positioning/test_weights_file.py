import pickle
import zipfile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from coach.errors import InputError
from coach.positioning.network import Agent, shapes
from coach.positioning.rules import Task
from coach.positioning.weights_file import load_agent, save_weights
from tests.coach.positioning.boards import board

BOARD = board(Task.SHOOT, 10, 20, 30)
RNG = np.random.default_rng(0)
SMALL = {name: RNG.normal(size=shape).astype(np.float16) for name, shape in shapes(2, 3).items()}


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("weights") / "mine.npz"
    save_weights(path, Task.SHOOT, SMALL)
    return path


def test_weights_of_any_width_come_back(saved):
    assert (load_agent(Task.SHOOT, saved)(BOARD) == Agent(SMALL)(BOARD)).all()


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"task": "support"}, "trained for support, not for shoot"),
        ({"version": 2}, "version 2; this coach reads 1"),
        ({"format": "holiday photos"}, "not a coach positioning weights file"),
        ({"output": np.zeros((3, 80))}, "names and shapes"),
        ({"hidden1": np.zeros(3)}, "names and shapes"),
        ({"output_bias": np.full(81, np.nan)}, "output_bias must hold finite floats"),
        ({"output_bias": np.full(81, 1e30)}, "output_bias must hold finite floats"),
        ({"output_bias": np.full(81, "x")}, "output_bias must hold finite floats"),
        ({"output_bias": np.full(81, None)}, "Object arrays cannot be loaded"),
        ({"padding": np.zeros(17_000_000, np.int8)}, "limit of 16 MB"),
    ],
)
def test_a_wrong_file_is_explained(saved, tmp_path, changes, message):
    with np.load(saved) as arrays:
        np.savez_compressed(tmp_path / "wrong.npz", **{**arrays, **changes})
    with pytest.raises(InputError, match=rf"wrong\.npz.*{message}"):
        load_agent(Task.SHOOT, tmp_path / "wrong.npz")


@pytest.mark.parametrize("content", [b"", b"hello", pickle.dumps(SMALL)], ids=len)
def test_other_kinds_of_file_are_refused(tmp_path, content):
    (tmp_path / "other").write_bytes(content)
    with pytest.raises(InputError, match="damaged, or not a coach positioning weights file"):
        load_agent(Task.SHOOT, tmp_path / "other")


@pytest.mark.parametrize("name", ["absent.npz", "."])
def test_no_file_is_refused(tmp_path, name):
    with pytest.raises(InputError, match="cannot read"):
        load_agent(Task.SHOOT, tmp_path / name)


@given(st.floats(0, 0.999), st.integers(1, 255), st.booleans())
def test_damage_is_noticed_unless_it_is_harmless(saved, share, bits, cut_off):
    content = bytearray(saved.read_bytes())
    place = int(share * len(content))
    content[place] ^= bits
    damaged = saved.with_name("damaged.npz")
    damaged.write_bytes(content[:place] if cut_off else content)
    try:
        agent = load_agent(Task.SHOOT, damaged)
    except InputError:
        return
    assert (agent(BOARD) == Agent(SMALL)(BOARD)).all()


def test_damage_to_a_large_arrays_header_is_noticed(tmp_path):
    path = tmp_path / "large.npz"
    save_weights(path, Task.SHOOT, {name: np.ones(shape) for name, shape in shapes(99, 3).items()})
    content = bytearray(path.read_bytes())
    content[content.index(b"{'descr': '<f2'") - 2] -= 2  # its length: the data now start early
    path.write_bytes(content)
    with pytest.raises(InputError, match="wrong checksum for mate"):
        load_agent(Task.SHOOT, path)


@pytest.mark.parametrize(
    ("method", "shape", "message"),
    [
        (zipfile.ZIP_STORED, b"(((81,)", "damaged"),
        (zipfile.ZIP_DEFLATED, b"(999999999999,)", "damaged"),
        (zipfile.ZIP_LZMA, b"(81,)", "not compressed as NumPy does"),
    ],
)
def test_an_odd_file_with_sound_checksums_is_refused(saved, tmp_path, method, shape, message):
    path = tmp_path / "odd.npz"
    with zipfile.ZipFile(saved) as source, zipfile.ZipFile(path, "w", method) as odd:
        for name in source.namelist():
            odd.writestr(name, source.read(name).replace(b"(81,)", shape))
    with pytest.raises(InputError, match=message):
        load_agent(Task.SHOOT, path)
