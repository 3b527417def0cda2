import json
import re
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

from coach.drones.bots import BUILT_IN
from coach.drones.settings import DroneSettings
from coach.errors import InputError
from drivers.batch.sport import Job
from drivers.batch.turns import Turns
from drivers.drones.sport import DroneSport
from drivers.drones.view import viewer
from drivers.sdl import pygame
from drivers.views.window import Window
from tools.drones.command import register

MANUAL = Path(__file__).parents[3] / "docs" / "drones.md"


@pytest.fixture
def drones(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("short.toml").write_text("[rules]\ngame_ticks = 300\ntick_seconds = 0.001\n")
    app = typer.Typer()
    register(app)
    return lambda *words: CliRunner().invoke(app, ["drones", *words], catch_exceptions=False)


def match(drones, *words):
    result = drones("match", *words, "--config", "short.toml", "--results", "saved", "--json")
    return json.loads(result.stdout)


def test_the_manuals_bot_and_map_play_and_a_broken_bot_forfeits(drones):
    manual = MANUAL.read_text(encoding="utf-8")
    Path("my_bot.py").write_text(re.search(r"```python\n(.*?)```", manual, re.S)[1])
    Path("map.txt").write_text(re.search(r"```text\n(.*?)```", manual, re.S)[1])
    Path("bad.py").write_text(
        "from coach.drones.bot import Bot\nclass Bad(Bot):\n    def decide(self, _): return 'jump'"
    )
    result = match(drones, "my_bot.py:MyBot", "bad.py:Bad", "--matches", "3", "--map", "map.txt")
    mine, bad = result["standings"]
    assert (mine["name"], mine["played"], mine["won"]) == ("my_bot.py:MyBot", 3, 3)
    assert mine["mean_score"] > 0
    assert (bad["lost"], bad["forfeited"]) == (3, 3)
    assert "must return an Action" in result["matches"][0]["forfeits"]["bad.py:Bad"]


def test_the_window_plays_the_same_match(drones, monkeypatch):
    monkeypatch.setattr(viewer, "LINGER_SECONDS", 0.01)
    bots = ("ace", "ace", "planner", "--seed", "3")
    assert match(drones, *bots, "--watch", "ace (2)") == match(drones, *bots)


def test_keys_steer_the_view():
    game = DroneSport(DroneSettings(), None, {name: name for name in BUILT_IN})
    battle = game.start(Job(tuple(BUILT_IN), 0), Turns())
    with Window("test", viewer.SIZE) as window:
        view = viewer.Viewer(window, 0)

        def press(key):
            pygame.event.post(pygame.Event(pygame.KEYDOWN, key=key))
            view.frame(battle, 0, seconds=1)
            return battle.arena.tick

        assert [press(pygame.K_UP), press(pygame.K_SPACE), press(pygame.K_RIGHT)] == [20, 20, 21]
        width, height = window.surface.get_size()
        knowledge = window.surface.subsurface(width // 2, height // 4, width // 2, height // 2)
        before = pygame.image.tobytes(knowledge, "RGB")
        press(pygame.K_TAB)
        assert pygame.image.tobytes(knowledge, "RGB") != before
        press(pygame.K_ESCAPE)
        assert window.closed


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["match", "acee"], "no bot called acee"),
        (["match", "--watch", "nobody"], "the bots in this match"),
        (["match", "--map", "gone.txt"], r"gone\.txt"),
        (["join", "127.0.0.1:http"], "not a port"),
    ],
)
def test_bad_input_is_refused(drones, words, message):
    with pytest.raises(InputError, match=message):
        drones(*words)


def test_join_has_no_default_host(drones):
    assert drones("join").exit_code == 2
