"""Playing all the matches of a contest that are not yet saved."""

from collections.abc import Iterable, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from coach.errors import CoachError, InputError
from drivers.batch import PATIENCE
from drivers.batch.cluster import play_on_cluster
from drivers.batch.contest import Contest
from drivers.batch.journal import Journal
from drivers.batch.local import play_locally
from drivers.batch.progress import counted, tell
from drivers.batch.sport import Job, Outcome, Sport, Unplayed
from drivers.batch.worker import Worker


class RunOptions(NamedTuple):
    workers: int | None = None  # None: one for each core
    cluster: str | None = None
    results: Path | None = None
    fresh: bool = False
    patience: float = PATIENCE
    include: Sequence[str | Path] = ()


class Run(NamedTuple):
    outcomes: list[Outcome]  # in the order of the jobs
    unplayed: list[Unplayed]

    def check_complete(self) -> None:
        if self.unplayed:
            job, reason = self.unplayed[0]
            count = len(self.unplayed)
            raise CoachError(f"{count} of the matches could not be played, first {job}:\n{reason}")


def run_contest(sport: Sport, jobs: Sequence[Job], options: RunOptions) -> Run:
    if not 0 < options.patience < float("inf"):
        raise InputError("--patience must be a number of seconds above 0")
    entrants = dict.fromkeys(entrant for job in jobs for entrant in job.entrants)
    contest = Contest.of(sport, entrants, options.include, options.patience)
    with closing(Worker(contest.user_files)) as worker:
        for entrant in entrants:
            contest.admit(worker, entrant)
        journal = Journal(options.results, contest.conditions(), options.fresh)
        waiting = [job for job in jobs if job not in journal.saved]
        done = len(jobs) - len(waiting)
        if done:
            tell(f"{done} of {len(jobs)} matches are already in {journal.path}")
        if options.cluster and waiting:
            worker.close()
            source = play_on_cluster(contest, waiting, options.cluster)
        else:
            source = play_locally(contest, waiting, worker, options.workers)
        with closing(source):
            played = _save(counted(source, done, len(jobs)), journal)
    ends = [journal.saved.get(job) or played[job] for job in jobs]
    return Run(
        [end for end in ends if isinstance(end, Outcome)],
        [end for end in ends if isinstance(end, Unplayed)],
    )


def _save(ends: Iterable[Outcome | Unplayed], journal: Journal) -> dict[Job, Outcome | Unplayed]:
    played: dict[Job, Outcome | Unplayed] = {}
    try:
        for end in ends:
            played[end.job] = end
            if isinstance(end, Outcome):
                journal.add(end)
    except KeyboardInterrupt:
        tell(f"Interrupted. The same command, without --fresh, resumes from {journal.path}")
        raise
    return played
