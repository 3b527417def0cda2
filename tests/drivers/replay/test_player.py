from contextlib import closing
from math import inf

import pytest

from coach.referee.state import Phase
from coach.teams import PerTeam, Team
from drivers.recording.log_file import Kind, LogReader, LogWriter
from drivers.recording.recorder import Recorder
from drivers.replay.player import Player
from drivers.replay.screen import ReplayScreen
from drivers.sdl import pygame
from drivers.views.field import theme
from drivers.views.window import Window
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
    with closing(Recorder(ours, settings, fast=True)) as recorder:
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
    assert player.paused


def test_goals_that_stand_are_marked_and_can_be_visited(player):
    goals = [(round(goal.position), goal.team) for goal in player.index.goals]
    assert goals == [(10, Team.BLUE), (20, Team.YELLOW)]
    visited = []
    for forwards in (True, True, True, False, False):
        player.seek_goal(forwards)
        visited.append(round(player.position))
    assert visited == [5, 15, 15, 5, 0]


def test_it_pauses_at_the_end_and_starts_again(player):
    player.advance(100)
    assert (player.paused, round(player.position)) == (True, SECONDS)
    player.toggle_pause()
    player.advance(1)
    assert player.position == pytest.approx(1, abs=0.01)


def test_jumps_of_the_recorders_clock_are_closed_up(logs, settings, tmp_path):
    with LogReader(logs["league"]) as reader, LogWriter(tmp_path / "a.log") as writer:
        for number, record in enumerate(reader):
            hours = 0 if number < 200 else 5 if number < 400 else -5
            writer.write(record._replace(time=record.time + hours * 3600 * 10**9))
    with closing(Player(tmp_path / "a.log", settings)) as player:
        player.index.extend(inf)
        assert player.index.duration == pytest.approx(SECONDS + 5, abs=0.2)


def test_keys_and_mouse_in_a_window(player):
    with Window("replay", (900, 700)) as window:
        screen = ReplayScreen(player)

        def after(kind, seconds=0.0, **details):
            pygame.event.post(pygame.Event(kind, mod=0, **details))
            for event in window.events():
                screen.handle(event)
            screen.advance(seconds)
            screen.draw(window.surface)
            return pytest.approx(player.position, abs=0.05)

        assert after(pygame.KEYDOWN, 1.0, key=pygame.K_UP) == 2
        assert after(pygame.KEYDOWN, 1.0, key=pygame.K_SPACE) == 2
        assert after(pygame.KEYDOWN, key=pygame.K_RIGHT) == 7
        bar = screen.timeline.bar
        assert after(pygame.MOUSEBUTTONDOWN, button=1, pos=bar.center) == 15
        assert after(pygame.MOUSEMOTION, pos=(5000, 0)) == 30
        mark = window.surface.get_at((bar.left + round(bar.width * 2 / 3) + 1, bar.centery - 5))
        assert mark[:3] == theme.TEAM[Team.YELLOW]
        after(pygame.KEYDOWN, key=pygame.K_q)
        assert screen.quit
