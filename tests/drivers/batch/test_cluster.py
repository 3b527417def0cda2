import socket
import threading
import time

import psutil
import pytest

from coach.errors import CoachError, InputError
from drivers import fingerprint
from drivers.batch import cluster
from drivers.batch.runner import RunOptions, run_contest
from tests.drivers.batch.clusters import loopback_cluster
from tests.drivers.batch.dice import duel, entrant


@pytest.fixture(scope="module")
def dask(tmp_path_factory):
    with loopback_cluster(tmp_path_factory.mktemp("dask"), processes=True) as running:
        yield running


def on(dask, tmp_path, **more):
    return RunOptions(cluster=dask.scheduler_address, results=tmp_path / "dask.jsonl", **more)


def test_users_files_travel_and_results_equal_local_ones(dask, tmp_path, monkeypatch):
    (tmp_path / "helper.py").write_text("factor = 3")
    (tmp_path / "data.txt").write_text("100")
    data = "int(pathlib.Path(__file__).with_name('data.txt').read_text())"
    faults = "seed == 2 and os._exit(3); seed == 4 and sum(iter(int, 1))"
    spec = entrant(tmp_path, f"import helper; {faults}; return seed * helper.factor + {data}")
    common = {"patience": 0.3, "include": [tmp_path / "data.txt"]}
    here = run_contest(*duel(spec, range(6)), RunOptions(results=tmp_path / "here", **common))

    def without_the_originals(*arguments):
        for name in ("mine.py", "helper.py", "data.txt"):
            (tmp_path / name).unlink()
        return cluster.play_on_cluster(*arguments)

    monkeypatch.setattr("drivers.batch.runner.play_on_cluster", without_the_originals)
    there = run_contest(*duel(spec, range(6)), on(dask, tmp_path, **common))
    assert there == here
    assert [outcome.result["scores"][1] for outcome in there.outcomes] == [100, 103, 0, 109, 0, 115]


def test_workers_with_other_code_are_refused(dask, tmp_path, monkeypatch):
    monkeypatch.setattr(fingerprint, "code_digest", lambda _: "another version")
    with pytest.raises(CoachError, match="copy of coach differs"):
        run_contest(*duel("plain", [0]), on(dask, tmp_path))


def test_a_killed_worker_loses_no_match(dask, tmp_path):
    mark, killed = tmp_path / "mark", []
    stall = "mark.write_text(f'{os.getpid()} ') and time.sleep(600)"
    body = f"mark = pathlib.Path({str(mark)!r}); seed == 3 and not mark.exists() and {stall}"
    spec = entrant(tmp_path, f"{body}; return seed")

    def kill_the_worker_in_mid_match():
        while not (mark.exists() and mark.read_text()):
            time.sleep(0.05)
        ours = {nanny.pid for nanny in dask.workers.values()}
        killed.extend(p for p in psutil.Process(int(mark.read_text())).parents() if p.pid in ours)
        killed[0].kill()

    threading.Thread(target=kill_the_worker_in_mid_match, daemon=True).start()
    run = run_contest(*duel(spec, range(6)), on(dask, tmp_path, patience=120))
    assert len(killed) == 1
    assert [(end.result["scores"], end.forfeits) for end in run.outcomes] == [
        ([seed, seed], {}) for seed in range(6)
    ]


def test_an_address_without_a_scheduler_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unused.getsockname()[1]}"
        with pytest.raises(InputError, match=f"no Dask scheduler answers at {address}"):
            run_contest(*duel("plain", [0]), RunOptions(cluster=address, results=tmp_path / "r"))
