import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

from coach.errors import CoachError, InputError
from drivers import fingerprint
from drivers.batch.runner import RunOptions, run_contest
from drivers.batch.stall import Stall
from tests.drivers.batch.dice import duel, entrant

posix = pytest.mark.skipif(os.name == "nt", reason="needs signals")


@pytest.fixture
def options(tmp_path):
    return RunOptions(workers=1, results=tmp_path / "results.jsonl")


def scores(run):
    return [outcome.result["scores"] for outcome in run.outcomes]


def test_results_keep_the_jobs_order_and_share_no_globals(tmp_path, options):
    (tmp_path / "helper.py").write_text("calls = []")
    spec = entrant(tmp_path, "import helper; helper.calls += [1]; return seed * len(helper.calls)")
    run = run_contest(*duel(spec, range(9)), options._replace(workers=3))
    assert scores(run) == [[seed % 6, seed] for seed in range(9)]


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ("1 / 0", "line 5, in throw"),
        ("sys.exit(0)", "SystemExit"),
        ("input()", "EOFError"),
        ("os._exit(7)", "status 7"),
        pytest.param("ctypes.string_at(0)", "line 5 of mine.py", marks=posix),
        ("sum(iter(int, 1))", "hung"),  # in C, holding the GIL
        pytest.param("time.sleep(9999)", "0.3 s, at line 5 of mine.py", marks=posix),
    ],
)
def test_the_entrant_at_fault_forfeits_and_the_run_goes_on(tmp_path, options, fault, reason):
    spec = entrant(tmp_path, f"return {fault} if seed == 1 else 9")
    run = run_contest(*duel(spec, range(3)), options._replace(patience=0.3))
    assert [list(outcome.forfeits) for outcome in run.outcomes] == [[], [1], []]
    assert reason in run.outcomes[1].forfeits[1]
    assert scores(run) == [[0, 9], [1, 0], [2, 9]]


@posix
def test_a_process_that_gets_no_processor_time_does_not_forfeit(tmp_path, options):
    waker = "os.system(f'(sleep 1.5; kill -CONT {os.getpid()}) &')"
    spec = entrant(tmp_path, f"{waker}; os.kill(os.getpid(), {int(signal.SIGSTOP)}); return 9")
    run = run_contest(*duel(spec, [0]), options._replace(patience=0.5))
    assert scores(run) == [[0, 9]]


def test_progress_starts_the_stall_afresh():
    stall = Stall(os.getpid())
    stall.after(1, progress=0)
    assert stall.after(1, progress=0) > 0
    assert stall.after(1, progress=1) == 0


def test_a_process_killed_from_outside_costs_nobody_the_match(tmp_path, options):
    once = f"mark = pathlib.Path({str(tmp_path / 'mark')!r})"
    spec = entrant(tmp_path, f"{once}; mark.exists() or mark.touch() or os._exit(9); return 9")
    assert scores(run_contest(*duel(spec, [0]), options)) == [[0, 9]]


def test_what_an_entrant_prints_stays_off_standard_output(tmp_path, options, capfd):
    run_contest(*duel(entrant(tmp_path, "print('chatter', flush=True); return 1"), [0]), options)
    out, err = capfd.readouterr()
    assert not out
    assert "chatter" in err


def test_a_fault_of_the_game_is_pinned_on_nobody(tmp_path, options):
    run = run_contest(*duel(entrant(tmp_path, "return 1"), [-1, 2]), options)
    assert scores(run) == [[2, 1]]
    with pytest.raises(CoachError, match=r"(?s)seed -1.*fault of the game"):
        run.check_complete()


def test_an_entrant_that_cannot_load_is_refused_before_any_match(tmp_path, options):
    with pytest.raises(InputError, match=r"(?s)cannot enter.*line 5"):
        run_contest(*duel(entrant(tmp_path, "return ("), [0]), options)
    assert not options.results.exists()


def test_a_killed_run_leaves_no_process_and_resumes(tmp_path, options):
    log, gate = tmp_path / "log", tmp_path / "gate"
    note = f"print(seed, file=open({str(log)!r}, 'a'), flush=True)"
    wait = f"seed < 2 or os.path.exists({str(gate)!r}) or time.sleep(600)"
    spec = entrant(tmp_path, f"{note}; {wait}; return 9")
    script = (
        "import sys, pathlib; from tests.drivers.batch.dice import duel;"
        "from drivers.batch.runner import *;"
        "run_contest(*duel(sys.argv[1], range(4)), RunOptions(1, None, pathlib.Path(sys.argv[2])))"
    )
    with subprocess.Popen([sys.executable, "-c", script, spec, options.results]) as first:
        while not (log.exists() and "2" in log.read_text() and '"seed": 1' in saved(options)):
            assert first.poll() is None
            time.sleep(0.05)
        children = psutil.Process(first.pid).children(recursive=True)
        first.kill()
    deadline = time.monotonic() + 60
    while any(map(alive, children)):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    gate.touch()
    with options.results.open("a") as file:
        file.write('\n{"entrants": ["pla')
    assert scores(run_contest(*duel(spec, range(4)), options)) == [[n, 9] for n in range(4)]
    assert len(run_contest(*duel(spec, range(4)), options).outcomes) == 4
    assert log.read_text().split() == ["0", "1", "2", "2", "3"]


def saved(options):
    return options.results.read_text()


def alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_results_from_other_conditions_are_never_mixed_in(tmp_path, options, monkeypatch):
    helper = tmp_path / "helper.py"
    helper.write_text("n = 1")
    spec = entrant(tmp_path, "import helper; return helper.n")
    run_contest(*duel(spec, [0]), options)
    with pytest.raises(InputError, match="differ in bonus"):
        run_contest(*duel(spec, [0], bonus=1), options)
    with monkeypatch.context() as patch:
        patch.setattr(fingerprint, "code_digest", lambda _: "another version")
        with pytest.raises(InputError, match="differ in code"):
            run_contest(*duel(spec, [0]), options)
    helper.write_text("n = 22")
    with pytest.raises(InputError, match="differ in files"):
        run_contest(*duel(spec, [0]), options)
    assert scores(run_contest(*duel(spec, [0]), options._replace(fresh=True))) == [[0, 22]]


def test_a_file_edited_during_the_run_stops_it(tmp_path, options):
    spec = entrant(tmp_path, "seed and print('#', file=open(__file__, 'a'), flush=True); return 1")
    with pytest.raises(CoachError, match=r"mine\.py changed during the run"):
        run_contest(*duel(spec, range(3)), options)
    assert saved(options).count("seed") == 1


def test_another_kind_of_file_is_left_alone(options):
    options.results.write_text("my thesis")
    with pytest.raises(InputError, match="not a file of results"):
        run_contest(*duel("plain", [0]), options._replace(fresh=True))
    assert saved(options) == "my thesis"


def test_the_code_digest_follows_contents_but_not_line_ends(tmp_path, monkeypatch):
    monkeypatch.setattr(fingerprint, "PROGRAM", tmp_path)
    digests = []
    for content in (b"a = 1\n", b"a = 1\r\n", b"a = 2\n"):
        (tmp_path / "rules.py").write_bytes(content)
        digests.append(fingerprint.code_digest(["."]))
    assert digests[0] == digests[1] != digests[2]
