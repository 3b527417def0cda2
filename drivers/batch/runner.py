"""Playing all the matches of a contest that are not yet saved."""

from collections.abc import Iterable, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from coach.errors import CoachError, InputError
from drivers.batch import PATIENCE
from drivers.batch.cluster import play_on_cluster
from drivers.batch.contest import Contest, Played
from drivers.batch.dependencies import mentioned_files
from drivers.batch.local import play_locally
from drivers.batch.progress import counted, tell
from drivers.batch.results import ResultsFile
from drivers.batch.sport import Job, Outcome, Sport, Unplayed
from drivers.batch.worker import Worker
from drivers.new_file import DiskFullError


class RunOptions(NamedTuple):
    workers: int | None = None  # None: one for each core
    cluster: str | None = None
    results: Path | None = None
    fresh: bool = False
    patience: float = PATIENCE
    include: Sequence[str | Path] = ()
    label: str = ""  # of a run that is one step of many, and so shows nothing but its bar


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
        mentioned = mentioned_files(contest.user_files)
        results = ResultsFile(options.results, contest.conditions(), options.fresh, mentioned)
        if results.outdated_by:
            tell(f"{results.outdated_by[0]} has changed, so all matches are played again")
        waiting = [job for job in jobs if job not in results.saved]
        done = len(jobs) - len(waiting)
        if done and not options.label:
            tell(f"{done} of {len(jobs)} matches are already in {results.path}")
        if options.cluster and waiting:
            worker.close()
            source = play_on_cluster(contest, waiting, options.cluster)
        else:
            source = play_locally(contest, waiting, worker, options.workers)
        with closing(source):
            unplayed = _save(counted(source, done, len(jobs), options.label), results)
    return Run(
        [results.saved[job] for job in jobs if job in results.saved],
        [unplayed[job] for job in jobs if job in unplayed],
    )


def _save(matches: Iterable[Played], results: ResultsFile) -> dict[Job, Unplayed]:
    """Saves each result as it comes, and returns the matches that have none."""
    unplayed = {}
    try:
        for end, notes in matches:
            if isinstance(end, Outcome):
                results.add(end, notes)
            else:
                unplayed[end.job] = end
    except (KeyboardInterrupt, DiskFullError):
        tell(f"Interrupted. The same command, without --fresh, resumes from {results.path}")
        raise
    return unplayed
