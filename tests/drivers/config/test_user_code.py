"""Users' modules are their own, whatever they are called."""

import copy
import pickle
import subprocess
import sys

import pytest

from coach.errors import InputError
from drivers.config.user_code import load_class, source_files

TEAM = "class Team(Exception):\n    def style(self):\n        {}\n"


def saved(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return f"{folder}/team.py:Team"


def load(spec):
    return load_class(spec, Exception)()


@pytest.mark.parametrize("package", ["tactics", "tools", "drivers"])
@pytest.mark.parametrize("init", ["__init__.py", "unrelated.py"])
@pytest.mark.parametrize(
    "line",
    [
        "import {0}.radio; return {0}.radio.STYLE",
        "import {0}.radio as radio; return radio.STYLE",
        "from {0} import radio; return radio.STYLE",
        "from {0}.radio import STYLE; return STYLE",
        "import importlib; return importlib.import_module('{0}.radio').STYLE",
    ],
)
def test_each_team_imports_its_own_package_even_late(tmp_path, package, init, line):
    teams = []
    for style in ("old", "new"):
        files = {
            "team.py": TEAM.format(line.format(package)),
            f"{package}/{init}": "",
            f"{package}/radio.py": "from .deep import STYLE",
            f"{package}/deep.py": "from notes import STYLE",
            "notes.py": f"STYLE = {style!r}",
        }
        spec = saved(tmp_path / style, {**files, "unused.py": ""})
        assert source_files(spec) == sorted(tmp_path / style / name for name in files)
        teams.append(copy.deepcopy(load(spec)))
    assert [team.style() for team in teams] == ["old", "new"]


def test_a_file_may_have_the_name_of_its_package(tmp_path):
    files = {"team.py": TEAM.format("from team import X; return X"), "team/__init__.py": "X = 1"}
    assert load(saved(tmp_path, files)).style() == 1


def test_two_loads_share_no_helper_and_one_load_keeps_its_own(tmp_path):
    team = TEAM.format("import notes; notes.seen.append(1); return len(notes.seen)")
    spec = saved(tmp_path, {"team.py": team, "notes.py": "seen = []"})
    first, second = load(spec), load(spec)
    assert [first.style(), second.style(), first.style()] == [1, 1, 2]


def test_many_loads_do_not_pile_up(tmp_path):
    spec = saved(tmp_path, {"team.py": TEAM.format("pass")})
    before = len(sys.modules)
    for _ in range(200):
        load(spec)
    assert len(sys.modules) < before + 100


def test_neither_a_stray_file_nor_a_data_folder_hides_a_library(tmp_path):
    line = "import random, numpy; from drivers import udp; return random.Random, numpy.pi"
    files = {"team.py": TEAM.format(line), "random.py": "1/0", "numpy/run.txt": ""}
    assert load(saved(tmp_path, {**files, "drivers/radio.inf": ""})).style()[1] > 3


def test_another_process_unpickles_a_users_function(tmp_path):
    files = {
        "team.py": TEAM.format("from tools.heat import heat; return heat"),
        "tools/heat.py": "from notes import GAIN\ndef heat(x): return GAIN * x",
        "notes.py": "GAIN = 7",
    }
    parcel = pickle.dumps(load(saved(tmp_path, files)).style())
    program = "import pickle, sys; print(pickle.load(sys.stdin.buffer)(6))"
    assert subprocess.check_output([sys.executable, "-c", program], input=parcel).strip() == b"42"


def test_a_team_unpickles_an_object_that_its_training_script_saved(tmp_path):
    line = r"import pickle; return pickle.loads(b'csaved_plans\nPlan\n)R.').speed"
    files = {"team.py": TEAM.format(line), "saved_plans.py": "class Plan: speed = 3"}
    assert load(saved(tmp_path, files)).style() == 3


def test_an_error_names_the_module_as_the_user_wrote_it(tmp_path):
    spec = saved(tmp_path, {"team.py": "import tactics.atack", "tactics/attack.py": ""})
    with pytest.raises(InputError, match=r"No module named 'tactics\.atack'"):
        load(spec)
