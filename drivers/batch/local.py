"""Playing matches on this machine's cores."""

from collections.abc import Generator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from queue import Empty, SimpleQueue

import loky

from coach.errors import CoachError
from drivers.batch import files
from drivers.batch.contest import Contest, Played
from drivers.batch.sport import Job
from drivers.batch.worker import Worker


def play_locally(
    contest: Contest, jobs: Sequence[Job], first: Worker, count: int | None
) -> Generator[Played, None, None]:
    """Outcomes as they finish, on `first` and more workers: `count` in all, or one a core."""
    count = min(count or loky.cpu_count(), len(jobs))
    workers = [first, *(Worker(contest.user_files) for _ in range(count - 1))]
    idle = workers[::-1]
    finished: SimpleQueue[Future[Played]] = SimpleQueue()

    def play(job: Job) -> Played:
        worker = idle.pop()
        try:
            outcome = contest.play(worker, job)
        finally:
            idle.append(worker)
        if edited := files.changed(contest.user_files):
            raise CoachError(f"{edited[0]} changed during the run, so the run was stopped")
        return outcome

    threads = ThreadPoolExecutor(len(workers))
    try:
        for job in jobs:
            threads.submit(play, job).add_done_callback(finished.put)
        for _ in jobs:
            yield _next(finished).result()
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        for worker in workers:
            worker.close()


def _next(finished: SimpleQueue[Future[Played]]) -> Future[Played]:
    while True:
        with suppress(Empty):
            return finished.get(timeout=0.5)  # on Windows, an endless wait ignores Ctrl-C
