"""The window on a simulated match."""

import pytest

from coach import Match, Team, Vec
from coach.model.inputs import SetParameter
from coach.referee.events import Call, Event
from drivers.match.peripherals import Controls
from drivers.sdl import pygame
from drivers.views.console import ConsoleOptions, InlineConsole, View
from drivers.views.messages import Mode
from drivers.views.panel.side_panel import Page
from drivers.views.requests import ChooseStrategy
from tests.coach.match.field import Field
from tests.drivers.workbench.person import TEAM, at_a_match, at_a_replay, state

TICK = 1 / 60


@pytest.fixture
def team(tmp_path):
    (tmp_path / "team.py").write_text(TEAM)
    return tmp_path / "team.py"


def test_a_pause_keeps_the_picture_and_ticks_are_stepped_both_ways():
    with at_a_match(1.5) as person:
        paused = person.shown
        person.press("m", "m")
        assert person.shown is paused
        assert not paused.game.halted
        assert all(robot.role for robot in paused.teams[0].robots)
        person.press(".", ".", ",")
        assert person.shown.scene.time == pytest.approx(paused.scene.time + TICK)
        person.press(",")
        assert person.shown.scene == paused.scene
        assert person.shown.teams[0].robots == paused.teams[0].robots
        assert person.match.now.time == pytest.approx(paused.scene.time + 2 * TICK)


def test_the_recent_past_can_be_rewound_and_space_halts_the_present(monkeypatch):
    monkeypatch.setattr("drivers.workbench.simulated.REWIND", 6.0)
    with at_a_match(7, blue="idle", yellow="idle") as person:
        now = person.shown.scene.time
        person.press("j")
        assert person.shown.scene.time == pytest.approx(now - 5)
        person.press("home")
        assert person.shown.scene.time == pytest.approx(now - 6)
        person.press("space")
        assert (person.shown.scene.time, person.shown.game.halted) == (now, True)


def test_looking_clicking_and_what_ifs_leave_the_match_as_its_seed_has_it():
    with at_a_match(8) as person:
        robot = person.shown.scene.robots[1]
        person.click(person.pixel(robot.position))
        assert (person.interface._squad.chosen, person.picture.panel.page) == (
            robot[:2],
            Page.ROBOT,
        )
        present = person.shown.scene
        person.press("home", "j", mod=pygame.KMOD_SHIFT)
        person.press(".", "i", "k")
        assert person.bench.mode is Mode.WHAT_IF
        assert "replayed exactly" in person.bench.title
        fork = person.what_if.copy()
        fork.run(present.time - fork.now.time)
        assert state(fork.now) == state(present)

        person.choose(Page.WHAT_IF)
        person.choose(ChooseStrategy(Team.YELLOW, "idle"))
        assert person.shown.teams[1].strategy == "idle"
        person.press("escape", "end", "k")
        end = person.match.run(2)
    assert state(end) == state(Match(seed=3, blue="basic", yellow="dteam").run(end.time))


def test_a_drag_in_a_pause_moves_the_ball_and_no_clock_and_a_what_if_knows_of_it():
    with at_a_match(3, blue="idle") as person:
        before = person.shown.scene
        person.drag(person.pixel(before.ball.position), person.pixel(Vec(-0.5, -0.7)))
        assert person.shown.scene.ball.position == pytest.approx((-0.5, -0.7), abs=0.01)
        assert person.shown.scene.time == before.time
        person.press(".", ".", ".", ",", "i")
        assert "replayed exactly" in person.bench.title


def test_the_wheel_zooms_about_the_pointer_and_a_drag_on_the_grass_pans():
    with at_a_match(0.1) as person:
        spot = Vec(0.6, -0.6)
        pixel, whole = person.pixel(spot), person.picture.field.layout
        person.do(pygame.MOUSEMOTION, pos=pixel)
        person.do(pygame.MOUSEWHEEL, y=3)
        assert person.pixel(spot) == pytest.approx(pixel, abs=2)
        assert person.picture.field.layout.scale == pytest.approx(whole.scale * 1.25**3)
        person.drag(pixel, (pixel[0] - 60, pixel[1] - 30))
        assert person.pixel(spot) == pytest.approx((pixel[0] - 60, pixel[1] - 30), abs=2)
        person.press("z")
        assert person.pixel(spot) == pixel


def test_a_chosen_robot_is_called_off_and_back_and_made_keeper():
    with at_a_match(0.5, config="division-b") as person:
        person.press("c")
        assert "First choose" in person.interface._frame.prompt
        person.press("]", "]", "]", "c")
        assert person.shown.game.called_off.blue == (2,)
        person.choose(Page.ROBOT)
        person.choose(Event(Call.SUBSTITUTE, Team.BLUE, robot=2))
        assert person.shown.game.called_off.blue == ()
        person.press("[", "g", "s", ".", ".")
        assert person.shown.game.keepers.blue == 1


def test_a_parameter_slides_live_and_outlasts_a_reload_and_is_recorded(team, tmp_path):
    def target():
        return person.shown.teams[0].robots[0].target.y

    with at_a_match(3, blue=f"{team}:Mine", record=tmp_path / "a.log") as person:
        person.choose(Page.PARAMETERS)
        slider = person.control(lambda asked: asked == SetParameter(Team.BLUE, "lane", 1))
        person.drag(slider.center, (slider.left + slider.width / 4, 0))
        person.press(".")
        assert target() == pytest.approx(-0.5, abs=0.02)
        team.write_text(TEAM + "# saved\n")
        person.until(lambda: person.workbench.playhead.timeline.warnings())
        person.press(".")
        assert target() == pytest.approx(-0.5, abs=0.02)
        person.press("k")
        person.match.run(1)
    with at_a_replay(tmp_path / "a.log") as person:
        person.press("end", "i")
        assert "replayed exactly" in person.bench.title


def test_a_what_if_from_before_a_reload_is_exact_and_plays_the_new_code(team):
    with at_a_match(9, blue=f"{team}:Mine") as person:
        (graph,) = person.bench.graphs
        assert (graph.name, graph.times[-1]) == ("time", person.shown.scene.time)
        team.write_text(TEAM.replace("First", "Second"))
        person.until(lambda: person.workbench.playhead.timeline.warnings())
        person.press("j")
        assert person.bench.graphs[0].times[-1] == person.shown.scene.time
        person.press("i", "k", ".")
        assert "replayed exactly" in person.bench.title
        assert person.shown.teams[0].robots[0].role == "Second"


def test_a_strategy_that_cannot_be_copied_plays_on_from_the_scene(team):
    team.write_text(
        TEAM + "    def prepare(self, settings):\n        self.steps = (n for n in ())\n"
    )
    with at_a_match(1, blue=f"{team}:Mine") as person:
        person.press("i")
        assert "tracked scene, as a strategy cannot be copied" in person.bench.title


@pytest.mark.parametrize("size", [(480, 360), (800, 1000)])
def test_every_page_is_drawn_in_any_window(size, team):
    with at_a_match(3, blue=f"{team}:Mine", config="division-a", yellow="idle") as person:
        person.interface.screen._window._window.size = size
        person.press("]", "+", "+")
        pictures = set()
        for page in Page:
            person.picture.panel.open(page)
            person.look()
            pictures.add(pygame.image.tobytes(person.interface.screen._canvas, "RGB"))
        assert len(pictures) == (len(Page) if size[0] > 760 else 1)


def test_beside_real_robots_the_window_neither_pauses_nor_tunes(team):
    field = Field(f"{team}:Mine")
    match, strategy = field.match, field.match.tick.coaches[Team.BLUE].strategy
    match.tick.coaches[Team.BLUE]._sketch.watched = True  # as a field view has it
    with InlineConsole(ConsoleOptions(View.FIELD)) as console:
        match.peripherals.append(Controls(console))
        for key in (pygame.K_k, pygame.K_j, pygame.K_i):
            pygame.event.post(pygame.Event(pygame.KEYDOWN, key=key, mod=0, unicode=""))
        match.advance([SetParameter(Team.BLUE, "lane", -1)])
        assert field.play(0.2) == {0, 1}
    bench = console._interface._frame.bench
    assert (bench.mode, bench.playback, bench.parameters) == (Mode.LIVE, None, ())
    assert (bench.graphs[0].name, strategy.parameters.lane) == ("time", 0.5)
