"""`pytest --coach-window`."""

from contextlib import contextmanager

import pytest

from drivers.match.peripherals import Controls
from drivers.sdl import pygame
from drivers.views.console import ConsoleOptions, InlineConsole, View

TESTS = """
def test_passes(scenario):
    scenario("idle", ours={0: (0, 0.5)}).run(0.1)

def test_fails(scenario):
    play = scenario("idle", ours={0: (0, 0.5)}, ball=(-0.5, 0), ball_velocity=(-3, 0))
    play.run(2, always=lambda now: not now.conceded)
"""


def test_only_a_failing_scenario_opens_paused_at_its_failure(tmp_path, monkeypatch):
    frames = []

    @contextmanager
    def window(title):
        with InlineConsole(ConsoleOptions(View.FIELD)) as console:
            pygame.event.post(pygame.Event(pygame.WINDOWCLOSE))
            yield Controls(console)
        frames.append(console._interface._frame)

    monkeypatch.setattr("drivers.workbench.opening._window", window)
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    (tmp_path / "test_two.py").write_text(TESTS)
    options = "-p", "coach.pytest_plugin", "--import-mode=importlib", "--coach-window"
    assert pytest.main([*options, str(tmp_path)]) == pytest.ExitCode.TESTS_FAILED
    ((snapshot, bench),) = [(frame.picture, frame.bench) for frame in frames]
    assert (bench.title, bench.playback.paused) == ("test_fails", True)
    assert bench.news.startswith("Failed: `always` stopped holding")
    assert snapshot.scene.ball.position.x < -snapshot.field.half_length
    assert bench.playback.end - bench.playback.start > 0.2
