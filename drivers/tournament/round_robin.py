"""Who plays whom, on which side and with which seed."""

import os
import shlex
import subprocess
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from coach.errors import InputError
from coach.settings import Settings
from coach.teams import Team
from drivers.batch import MAX_MATCHES
from drivers.batch.files import line_up, portable, portable_entrant
from drivers.batch.runner import Run, RunOptions, run_contest
from drivers.batch.sport import Job
from drivers.config.user_code import source_of
from drivers.settings_file import load_settings
from drivers.tournament.football import Football
from hw_configs import DEFAULT_PRESET

LONGEST_MATCH = 86_400


class RoundRobin(NamedTuple):
    strategies: tuple[str, ...]
    matches: int  # for each pair
    seed: int = 0
    config: str = DEFAULT_PRESET
    duration: float | None = None

    @property
    def entrants(self) -> dict[str, str]:
        return line_up(self.strategies)

    def jobs(self) -> list[Job]:
        """Round by round, so that a run cut short is still even. Colours swap each round."""
        pairs = list(combinations(self.entrants, 2))
        if not pairs:
            raise InputError("a tournament needs at least two strategies")
        if len(pairs) * self.matches > MAX_MATCHES:
            raise InputError(f"a tournament has at most {MAX_MATCHES:,} matches")
        return [
            Job(pair[::-1] if number % 2 else pair, self.seed + number)
            for number in range(self.matches)
            for pair in pairs
        ]

    def play(self, options: RunOptions) -> Run:
        settings = load_settings(self.config)
        return play_football(settings, self.duration, self.entrants, self.jobs(), options)

    def commands(self, jobs: list[Job]) -> list[str]:
        """For each match, the command line that plays it again."""
        entrants, join = self.entrants, subprocess.list2cmdline if os.name == "nt" else shlex.join
        rest = ["--config", self.config]
        if self.duration is not None:
            rest += ["--duration", repr(self.duration).removesuffix(".0")]
        lines = (
            ["coach", "--blue", entrants[blue], "--yellow", entrants[yellow], "--seed", str(seed)]
            for (blue, yellow), seed in jobs
        )
        return [join(line + rest) for line in lines]


def play_football(
    settings: Settings,
    duration: float | None,
    entrants: Mapping[str, str],
    jobs: Sequence[Job],
    options: RunOptions,
) -> Run:
    """`entrants` says what to load for each name in the jobs."""
    if duration is not None and not 0 < duration <= LONGEST_MATCH:
        raise InputError(f"--duration must be above 0 and at most {LONGEST_MATCH:,} seconds")
    settings, files = _with_portable_files(settings)
    sport = Football(settings, duration, entrants)
    return run_contest(sport, jobs, options._replace(include=[*options.include, *files]))


def _with_portable_files(settings: Settings) -> tuple[Settings, list[str]]:
    """The settings with paths that hold on a cluster too, and the files that they name."""
    weights = {
        key: portable(path)
        for key in ("shoot_weights", "support_weights")
        if (path := getattr(settings.positioning, key))
    }
    codecs = {team: spec for team in Team if (spec := settings.team(team).radio.codec_file)}
    radios = {t.value: {"radio": {"codec_file": portable_entrant(c)}} for t, c in codecs.items()}
    files = [*weights.values(), *map(source_of, codecs.values())]
    return settings.overridden({"positioning": weights, **radios}), files
