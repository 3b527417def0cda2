"""Settings from a recording: its match's own estimates, or else what the tracker learns from it."""

from collections import deque
from pathlib import Path
from typing import NamedTuple

from coach.errors import InputError
from coach.estimation.summary import shared_keys, team_keys
from coach.model.body import IDS
from coach.model.estimates import Estimates
from coach.settings import Settings, merge
from coach.teams import Team
from drivers.calibration.result import imitation
from drivers.config.settings_extension import write_extension
from drivers.recording import snapshots
from drivers.recording.log_file import Kind, LogReader
from drivers.replay.contents import read_contents
from drivers.replay.tracking import LogTracker
from drivers.settings_file import load_settings, nearest_preset


class Learnt(NamedTuple):
    estimates: dict[Team, Estimates]
    commands_known: bool  # without them, kicks show no strength and no rebound


def calibrate_from(path: Path, config: str | None, team: Team | None, out: Path) -> Learnt:
    """Write what `path` shows to `out`, for `team` or else for every team that it tells about."""
    contents = read_contents(path)
    config = config or nearest_preset(contents.geometry)
    settings = load_settings(config)
    stored = _last_estimates(path) if contents.has_snapshots else {}
    learnt = Learnt(stored, True) if stored else _replay(path, contents.source, settings)
    if team and team not in learnt.estimates:
        raise InputError(f"{path} has no commands of {team}: that coach drove only {team.other}")
    chosen = {each: own for each, own in learnt.estimates.items() if team in (None, each)}
    first = next(iter(chosen.values()))
    if not first.roll.samples:
        raise InputError(f"{path}: the ball never rolls freely in it, so it shows nothing to keep")

    keys = shared_keys(first, settings)
    for each in Team:  # a team that is left out still needs its kick curve moved to this carpet
        unmeasured = Estimates.from_settings(settings, each)._replace(
            ball=first.ball, roll=first.roll
        )
        keys[each.value] = team_keys(chosen.get(each, unmeasured), settings, each)
    keys = merge(keys, imitation(settings, first.fleet.strength.value, first))
    write_extension(out, config, keys, f"Written by coach calibrate from {path.name!a}.")
    return learnt._replace(estimates=chosen)


def _last_estimates(path: Path) -> dict[Team, Estimates]:
    """Those that the coach had at the end, if it learnt."""
    with LogReader(path) as reader:
        payloads = deque((each.payload for each in reader if snapshots.is_ours(each)), maxlen=10)
    snapshot = next(filter(None, map(snapshots.decode, reversed(payloads))), None)
    if not snapshot or not snapshot.estimates:
        return {}
    found = {report.team: snapshot.estimates.of(report.team) for report in snapshot.teams}
    return {team: own for team, own in found.items() if own and own.roll.samples}


def _replay(path: Path, source: Kind, settings: Settings) -> Learnt:
    log, driven = LogTracker(settings.overridden({"learn": True}), source), set()
    with LogReader(path) as reader:
        for record in reader:
            if record.kind == source:
                log.feed(record.payload, record.time / 1e9)
            elif snapshots.is_ours(record) and (snapshot := snapshots.decode(record.payload)):
                log.finish()
                for report in snapshot.teams:
                    commands = {r.id: r.command for r in report.robots if 0 <= r.id < IDS}
                    log.tracker.record(report.team, commands, record.time / 1e9)
                    driven.add(report.team)
    teams = [team for team in Team if team in driven or not driven]
    return Learnt({team: log.tracker.estimates(team) for team in teams}, bool(driven))
