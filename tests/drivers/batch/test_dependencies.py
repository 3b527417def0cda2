"""Saved results end when anything that an entrant read has changed, and only then."""

import os
from pathlib import Path

import pytest

from coach.errors import CoachError, InputError
from drivers.batch import dependencies
from drivers.batch.runner import RunOptions, run_contest
from tests.drivers.batch.dice import duel, entrant


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path / "cache")
    (tmp_path / "team").mkdir()
    monkeypatch.chdir(tmp_path / "team")
    return tmp_path / "team"


def throws(spec, seeds=(0,), **options):
    run = run_contest(*duel(spec, seeds), RunOptions(workers=1, **options))
    return [outcome.result["scores"][1] for outcome in run.outcomes]


def put(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)


def test_each_way_of_reading_ends_the_saved_results(folder, monkeypatch, capsys):
    readers = [
        "int(open('tun' + 'ing.txt').read())",
        "__import__('importlib').import_module('la' + 'te').n",
        "sys.path.append('../library') or __import__('far').n",
        "pathlib.Path('opt' + 'ional').exists()",
        "len(os.listdir('maps'))",
        "int(os.environ.get('DARING', 0))",
        "os.system('grep -q 0 ' + 'outside.txt') and 1",  # as a C library reads: unseen by Python
    ]
    spec = entrant(folder, f"return sum([{', '.join(f'({r})' for r in readers)}])")
    for name in ("tuning.txt", "outside.txt"):
        put(name, "0")
    for name in ("late.py", "../library/far.py"):
        put(name, "n = 0")
    (folder / "maps").mkdir()
    changes = [
        lambda: put("tuning.txt", "1"),
        lambda: put("late.py", "n = 1"),
        lambda: put("../library/far.py", "n = 1 # longer, or Python's own cache could miss it"),
        lambda: put("optional", ""),
        lambda: put("maps/new", ""),
        lambda: monkeypatch.setenv("DARING", "1"),
        lambda: put("outside.txt", "1"),
    ]
    assert throws(spec) == [0]
    for count, change in enumerate(changes[: None if os.name == "posix" else -1], 1):
        change()
        assert throws(spec) == [count]
    assert "tuning.txt has changed" in capsys.readouterr().err


def test_logs_temporary_files_and_other_files_leave_the_results_standing(folder):
    scratch = "t = __import__('tempfile').NamedTemporaryFile(); open(t.name).close()"
    spec = entrant(folder, f"{scratch}; print(seed, file=open('log.txt', 'a')); return 1")
    put("log.txt", "")
    throws(spec, [0])
    put("notes.txt", "what the tournament showed")
    throws(spec, [0, 1])
    assert (folder / "log.txt").read_text().split() == ["0", "1"]


def test_a_crash_caused_by_data_is_played_again_once_that_is_mended(folder):
    spec = entrant(folder, "return int(open('a' + '.txt').read()) or os._exit(3)")
    put("a.txt", "0")
    assert throws(spec) == [0]
    put("a.txt", "5")
    assert throws(spec) == [5]


def test_a_named_results_file_is_refused_and_kept(folder):
    spec, results = entrant(folder, "return int(open('a.txt').read())"), folder / "r.jsonl"
    put("a.txt", "1")
    throws(spec, results=results)
    before = results.read_bytes()
    put("a.txt", "2")
    with pytest.raises(InputError, match=r"differ in a\.txt"):
        throws(spec, results=results)
    assert results.read_bytes() == before


def test_data_edited_by_somebody_else_during_the_run_stops_it(folder):
    spec = entrant(folder, "n = len(open('a.txt').read()); os.system('echo >> a.txt'); return n")
    put("a.txt", "")
    with pytest.raises(CoachError, match=r"a\.txt changed during the run"):
        throws(spec, [0, 1])


def test_an_entrant_that_learns_plays_on_but_is_never_resumed(folder):
    spec = entrant(folder, "n = len(open('m').read()); print(file=open('m', 'a')); return n")
    put("m", "")
    assert throws(spec, [0, 1]) == [0, 1]
    assert throws(spec, [0, 1]) == [2, 3]


def test_a_reinstalled_package_has_another_fingerprint(folder):
    put("package/part.py", "n = 1")
    before = dependencies.fingerprint("package")
    put("package/__pycache__/part.cpython-311.pyc", "compiled")
    assert dependencies.fingerprint("package") == before
    put("package/part.py", "n = 22")
    assert dependencies.fingerprint("package") != before
