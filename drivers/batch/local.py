"""Playing matches on this machine's cores."""

from collections.abc import Generator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from queue import Empty, SimpleQueue

import psutil

from coach.errors import CoachError
from drivers.batch import files
from drivers.batch.contest import Contest
from drivers.batch.game import Job, Outcome, Unplayed
from drivers.batch.worker import Worker


def core_count() -> int:
    process = psutil.Process()
    allowed = process.cpu_affinity() if hasattr(process, "cpu_affinity") else None
    return len(allowed) if allowed else psutil.cpu_count() or 1


def play_locally(
    contest: Contest, jobs: Sequence[Job], first: Worker, count: int
) -> Generator[Outcome | Unplayed, None, None]:
    """Outcomes in the order in which they finish, on `first` and more workers up to `count`."""
    workers = [first, *(Worker() for _ in range(min(count, len(jobs)) - 1))]
    idle: SimpleQueue[Worker] = SimpleQueue()
    finished: SimpleQueue[Future[Outcome | Unplayed]] = SimpleQueue()
    for worker in workers:
        idle.put(worker)

    def decide(job: Job) -> Outcome | Unplayed:
        worker = idle.get()
        try:
            outcome = contest.decide(worker, job)
        finally:
            idle.put(worker)
        if edited := files.changed(contest.user_files):
            raise CoachError(f"{edited[0]} changed during the run, so the run was stopped")
        return outcome

    threads = ThreadPoolExecutor(len(workers))
    try:
        for job in jobs:
            threads.submit(decide, job).add_done_callback(finished.put)
        for _ in jobs:
            yield _next(finished).result()
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        for worker in workers:
            worker.close()


def _next(finished: SimpleQueue[Future[Outcome | Unplayed]]) -> Future[Outcome | Unplayed]:
    while True:
        with suppress(Empty):
            return finished.get(timeout=0.5)  # on Windows, an endless wait ignores Ctrl-C
