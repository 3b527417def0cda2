"""A recording holds all that playing a simulated match again needs."""

import zlib
from contextlib import closing
from pathlib import Path

from coach import Match
from coach.model.geometry import Vec
from coach.model.inputs import Drive, SetStance
from coach.model.scene import Ball, Placement
from coach.teams import Stance, Team
from drivers.match.peripherals import Peripheral
from drivers.recording import snapshots
from drivers.recording.log_file import LogReader
from drivers.recording.setup import read_setup
from drivers.workbench.rerun import Rerun

TEAM = "from coach.strategies.classic import Classic\nclass Mine(Classic): pass\n"


class Person(Peripheral):
    def __init__(self, by_tick):
        self.by_tick, self.tick = by_tick, -1

    def inputs(self):
        self.tick += 1
        return self.by_tick.get(self.tick, [])


def test_a_match_with_inputs_and_a_long_halt_is_played_again_exactly(tmp_path):
    log, team = tmp_path / "a.log", tmp_path / "team.py"
    team.write_text(TEAM)
    person = Person({n: [Drive(Vec(1 / 3, n / 777), 0.1, False, True)] for n in range(600)})
    person.by_tick[30] += [SetStance(Team.YELLOW, Stance.OFFENSIVE)]
    options = {"drive": "blue1", "overrides": {"robots": {"max_speed": 0.712345}}}
    with Match(
        blue="basic", yellow=f"{team}:Mine", record=log, peripherals=[person], **options
    ) as a:
        a.run(1)
        a.call("halt")
        a.run(6)
        a.place(Placement(Ball(Vec(0.123456789, 0.2))))
        a.call("play")
        end = a.run(2)

    setup = read_setup(log)
    with closing(Rerun(log, setup)) as rerun:
        b = rerun.through(a.ticks - 1, end.snapshot.scene, progress=float)
    assert (b.now.ball, b.now.robots, b.game) == (end.ball, end.robots, end.game)

    with LogReader(log) as reader:
        times = [snapshots.decode(r.payload).scene.time for r in reader if snapshots.is_ours(r)]
    assert times == sorted(times)
    assert 8.9 < times[-1] - times[0] < 9.1


def test_a_brokers_password_is_not_recorded(tmp_path, monkeypatch):
    monkeypatch.setattr("drivers.match.assembly.open_peripherals", lambda *_: ())
    with Match(
        blue="idle", yellow="idle", mqtt="mqtt://me:hunter2@127.0.0.1", record=tmp_path / "a.log"
    ) as match:
        match.step()
    with LogReader(Path(tmp_path / "a.log")) as reader:
        first = zlib.decompress(next(filter(snapshots.is_ours, reader)).payload[6:])
    assert b"setup" in first
    assert b"hunter2" not in first
