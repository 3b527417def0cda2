from contextlib import closing
from math import inf

import pytest

from coach.referee.state import Phase
from coach.teams import PerTeam, Team
from drivers.recording.log_file import Kind, LogReader, LogWriter
from drivers.recording.recorder import Recorder
from drivers.recording.setup import Setup
from drivers.replay.player import Player
from tests.drivers.views.snapshots import snapshot_of, with_ball
from tests.drivers.wire import frame

RATE, SECONDS = 20, 30


def ball_x(second):
    return second / 30 - 0.5


@pytest.fixture(scope="module")
def logs(settings, tmp_path_factory):
    """Goals at 10 s for blue and at 20 s for yellow, and one at 14 s that is taken back."""
    folder = tmp_path_factory.mktemp("logs")
    ours, leagues = folder / "ours.log", folder / "league.log.gz"
    with closing(Recorder(ours, Setup(settings), fast=True)) as recorder:
        for tick in range(RATE * SECONDS + 1):
            second = tick / RATE
            score = PerTeam((second >= 10) + (14 <= second < 16), int(second >= 20))
            phase = Phase.STOP if second >= 20 else Phase.PLAY
            snapshot = snapshot_of(settings, second, score=score, phase=phase)
            ball = snapshot.scene.ball._replace(position=(ball_x(second), 0.0))
            seen = frame(0, tick, x=ball_x(second))._replace(captured=second, sent=second)
            recorder.record([seen], with_ball(snapshot, ball))
    with LogReader(ours) as reader, LogWriter(leagues) as writer:
        for record in reader:
            if record.kind != Kind.BLANK:
                writer.write(record)
    return {"ours": ours, "league": leagues}


@pytest.fixture(params=["ours", "league"])
def player(request, logs, settings):
    with closing(Player(logs[request.param], settings)) as player:
        player.index.extend(inf)
        yield player


def test_seeking_shows_the_play_and_the_score_of_that_time(player):
    for second, score in [(25, (1, 1)), (3, (0, 0)), (3.5, (0, 0)), (12, (1, 0)), (30, (1, 1))]:
        player.seek(second + 1e-3)
        snapshot = player.snapshot
        assert snapshot.scene.ball.position.x == pytest.approx(ball_x(second), abs=0.005)
        assert snapshot.game.score == score
        assert snapshot.game.phase is (Phase.STOP if second >= 20 else Phase.PLAY)


def test_frames_are_stepped_both_ways(player):
    player.seek(7.06)
    times = []
    for forwards in (False, False, False, True, True):
        player.step(forwards)
        times.append(player.snapshot.scene.time)
    assert times == pytest.approx([7.0, 6.95, 6.9, 6.95, 7.0], abs=1e-3)


def test_goals_that_stand_are_marked(player):
    goals = [(round(goal.position), goal.team) for goal in player.index.goals]
    assert goals == [(10, Team.BLUE), (20, Team.YELLOW)]


def test_jumps_of_the_recorders_clock_are_closed_up(logs, settings, tmp_path):
    with LogReader(logs["league"]) as reader, LogWriter(tmp_path / "a.log") as writer:
        for number, record in enumerate(reader):
            hours = 0 if number < 200 else 5 if number < 400 else -5
            writer.write(record._replace(time=record.time + hours * 3600 * 10**9))
    with closing(Player(tmp_path / "a.log", settings)) as player:
        player.index.extend(inf)
        assert player.index.duration == pytest.approx(SECONDS + 5, abs=0.2)
