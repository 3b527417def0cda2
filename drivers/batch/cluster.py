"""Playing matches on a Dask cluster. Each of its threads watches a process of its own."""

import multiprocessing
import tempfile
import threading
import uuid
from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from coach.errors import CoachError, InputError, install_hint
from drivers.batch import files
from drivers.batch.contest import Contest, Played
from drivers.batch.dependencies import is_package
from drivers.batch.sport import Job, Unplayed
from drivers.batch.worker import Worker

CONNECT_SECONDS = 10
WORKER_SECONDS = 60

# On a Dask worker: by run and thread, the process that plays and the folder of the users' files.
_workers: dict[tuple[str, int], tuple[Worker, tempfile.TemporaryDirectory[str]]] = {}


def play_on_cluster(
    contest: Contest, jobs: Sequence[Job], address: str
) -> Generator[Played, None, None]:
    """Outcomes in the order in which they finish. Dask replays those of a lost worker."""
    dask = _dask()
    run = uuid.uuid4().hex
    try:
        client = dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {address}: {error}") from error
    with client:
        futures = {}
        try:
            client.wait_for_workers(1, timeout=WORKER_SECONDS)
            # A task, unlike scattered data, can be made again if its worker dies.
            shared = client.submit(lambda: contest, key=f"contest-{run}")
            for number, job in enumerate(jobs):
                key = f"match-{run}-{number}"
                work = partial(_play, run, job)
                futures[client.submit(work, shared, key=key, priority=-number)] = job
            for future in dask.as_completed(list(futures), loop=client.loop):
                job = futures.pop(future)
                try:
                    yield future.result()
                except dask.KilledWorker:
                    yield Played(Unplayed(job, "every worker that took it was lost"), frozenset())
                future.release()  # or Dask would play it again if its worker were lost
        except (OSError, ImportError, dask.client.FutureCancelledError) as error:
            raise CoachError(f"the cluster at {address} failed: {error}") from error
        finally:
            if client.status == "running":
                with suppress(OSError):
                    client.cancel(list(futures))
                    client.run(_close, lambda key: key[0] == run, on_error="ignore")


def _dask() -> Any:
    try:
        import distributed
    except ImportError as error:
        raise InputError(f"--cluster needs Dask: {install_hint('cluster')}") from error
    return distributed


def _play(run: str, job: Job, contest: Contest) -> Played:
    key = run, threading.get_ident()
    if key not in _workers:
        _close(lambda other: other[1] == key[1])  # of an earlier run that was killed
        contest.check_code()
        root = tempfile.TemporaryDirectory(prefix="coach-", ignore_cleanup_errors=True)
        folder = files.unpack(contest.user_files, Path(root.name))
        multiprocessing.current_process().daemon = False  # or Dask's process may have no child
        _workers[key] = (Worker(contest.user_files, folder), root)
    end, notes = contest.play(_workers[key][0], job)
    # Each machine has its own copies of the installed packages, which cannot be compared.
    return Played(end, frozenset(note for note in notes if not is_package(note.name)))


def _close(ended: Callable[[tuple[str, int]], bool]) -> None:
    for key in filter(ended, list(_workers)):
        if entry := _workers.pop(key, None):
            worker, root = entry
            worker.close()
            root.cleanup()
