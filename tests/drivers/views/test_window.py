"""The field view's window, through SDL's own event queue."""

import time
from math import radians

import pytest

from coach.model.geometry import Vec
from coach.model.inputs import Quit, SetStance
from coach.model.scene import Ball, Placement
from coach.referee.events import Call, Event
from coach.teams import Stance, Team
from drivers.sdl import pygame
from drivers.views.feed import Feed
from drivers.views.options import ConsoleOptions, View, default_view
from drivers.views.user_interface import UserInterface
from tests.drivers.views.snapshots import snapshot_of


class User:
    def __init__(self, snapshot, can_place):
        self.snapshot = snapshot
        self.interface = UserInterface(ConsoleOptions(View.FIELD, can_place=can_place))
        self.window = self.interface.screen._window
        feed = Feed(View.FIELD)
        feed.add(snapshot)
        self.interface.accept(feed.take())
        self.interface.inputs()
        self.look()

    def look(self):
        while (frame := self.interface.next_frame()) is not None:
            self.interface.draw(frame)
            self.interface.screen.present()
        return pygame.image.tobytes(self.window.surface, "RGB")

    def do(self, kind, **details):
        pygame.event.post(pygame.Event(kind, details))
        return self.interface.inputs()

    def press(self, name, mod=0, typed=""):
        return self.do(pygame.KEYDOWN, key=pygame.key.key_code(name), mod=mod, unicode=typed)

    def mouse(self, kind, position, button=1):
        layout = self.interface.screen._picture.field.layout
        return self.do(kind, pos=layout.point(position), button=button)


@pytest.fixture
def user(settings, request):
    user = User(snapshot_of(settings), getattr(request, "param", True))
    yield user
    user.interface.release_terminal()
    user.interface.screen.close()


def test_keys_referee(user):
    time.sleep(0.3)
    assert user.press("return") == [Event(Call.PLAY)]
    assert user.press("space", pygame.KMOD_LCTRL) == [Event(Call.HALT)]
    assert user.press("[2]", typed="2") == [Event(Call.GOAL, Team.YELLOW)]
    assert user.press("b") == [SetStance(Team.BLUE, Stance.DEFENSIVE)]
    assert user.press("s", pygame.KMOD_LCTRL) == []


def test_closing_the_window_quits(user):
    assert [type(asked) for asked in user.do(pygame.WINDOWCLOSE)] == [Quit]


@pytest.mark.parametrize("keys", ["h escape", "f f", "t t", "tab tab tab", "q f9"])
def test_help_layers_and_prompts_come_and_go_without_a_new_snapshot(user, keys):
    before, (first, *rest) = user.look(), keys.split()
    user.press(first)
    assert user.look() != before
    for key in rest:
        user.press(key)
    after = user.look()
    assert after == before


def test_a_click_on_a_switch_is_its_key(user):
    user.press("a")
    by_key = user.look()
    user.press("a")
    user.do(pygame.MOUSEBUTTONDOWN, pos=(25, user.window.surface.height - 15), button=1)
    by_click = user.look()
    assert by_click == by_key


def test_the_picture_follows_the_windows_size(user):
    user.window._window.size = (500, 400)
    user.interface.inputs()
    assert len(set(user.look())) > 100
    assert user.window.surface.get_size() == (500, 400)


def test_the_ball_can_be_dragged_but_not_through_the_wall(user):
    user.mouse(pygame.MOUSEBUTTONDOWN, user.snapshot.scene.ball.position)
    user.mouse(pygame.MOUSEMOTION, Vec(-0.5, 5))
    (placement,) = user.mouse(pygame.MOUSEBUTTONUP, Vec(-0.5, 5))
    assert placement.ball.position == pytest.approx((-0.5, 1.3 - 0.0215))
    assert user.mouse(pygame.MOUSEMOTION, Vec(0, 0)) == []
    assert user.mouse(pygame.MOUSEBUTTONDOWN, Vec(0, 0), 3) == [Placement(Ball(Vec(0, 0)))]


def test_a_held_robot_stays_in_hand_and_turns_with_the_wheel(user):
    robot = user.snapshot.scene.robots[2]
    user.mouse(pygame.MOUSEBUTTONDOWN, robot.position + Vec(0.05, 0))
    user.mouse(pygame.MOUSEMOTION, Vec(1.05, 0.5))
    user.do(pygame.MOUSEWHEEL, y=1)
    time.sleep(0.05)
    ((ball, (placed,)),) = user.interface.inputs()
    assert (ball, placed.name) == (None, robot.name)
    assert (*placed.position, placed.heading) == pytest.approx(
        (1, 0.5, robot.heading + radians(15))
    )


@pytest.mark.parametrize("user", [False], indirect=True)
def test_nothing_is_dragged_on_a_real_field(user):
    at = user.snapshot.scene.ball.position
    assert user.mouse(pygame.MOUSEBUTTONDOWN, at) + user.mouse(pygame.MOUSEBUTTONUP, at) == []


@pytest.mark.parametrize(
    ("display", "terminal", "view"),
    [(":0", True, "field"), (":0", False, "field"), ("", True, "status"), ("", False, "log")],
)
def test_the_default_view(monkeypatch, display, terminal, view):
    monkeypatch.setattr("sys.platform", "linux")
    monkeypatch.setattr("sys.stderr.isatty", lambda: terminal)
    for name, value in (("SDL_VIDEODRIVER", ""), ("WAYLAND_DISPLAY", ""), ("TERM", "xterm")):
        monkeypatch.setenv(name, value)
    monkeypatch.setenv("DISPLAY", display)
    assert default_view(use_stderr=True) == view
