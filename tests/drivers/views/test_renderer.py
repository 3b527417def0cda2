import pickle
from math import inf, nan, pi

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coach.model.drawing import Circle, Label, Line, Shading
from coach.model.geometry import Vec
from coach.model.scene import Ball, Robot
from coach.referee.state import Phase
from coach.teams import PerTeam, Side, Team
from drivers.sdl import pygame
from drivers.settings_file import load_settings
from drivers.views import wording
from drivers.views.field import theme
from drivers.views.field.layout import Layout
from drivers.views.field.renderer import FieldRenderer
from drivers.views.paint import text
from drivers.views.pickling import picklable
from tests.drivers.views.snapshots import slope, snapshot_of, with_ball

SIZE = (800, 600)


def drawn(*snapshots, toggled=(), size=SIZE):
    renderer, surface = FieldRenderer(footer=False), pygame.Surface(size)
    for layer in toggled:
        renderer.layers.toggle(layer)
    for snapshot in snapshots:
        layout = renderer.draw(surface, snapshot)
    return surface, layout


def pixels(*snapshots, **options):
    return pygame.image.tobytes(drawn(*snapshots, **options)[0], "RGB")


def colour_at(picture, position):
    surface, layout = picture
    return surface.get_at(layout.point(position))[:3]


def near(colour):
    return pytest.approx(colour, abs=40)


@pytest.mark.parametrize("size", [(480, 360), (1500, 500), (700, 1000)])
@pytest.mark.parametrize("preset", ["2v2", "division-a"])
def test_robots_show_in_their_colours_at_any_size(preset, size):
    snapshot = snapshot_of(load_settings(preset), shapes=())
    surface, layout = drawn(snapshot, toggled=["roles"], size=size)
    assert surface.get_rect().contains(layout.area(snapshot.field.margin))
    for robot in snapshot.scene.robots:
        box = pygame.Rect(layout.point(robot.position), (0, 0)).inflate(16, 16)
        body = pygame.mask.from_threshold(surface.subsurface(box), theme.TEAM[robot.team], [40] * 3)
        assert body.count() > 5, robot


def test_the_flat_front_faces_the_heading(settings):
    snapshot = snapshot_of(settings, shapes=())._replace(teams=())
    robot = Robot(Team.BLUE, 0, Vec(-0.5, 0.5), pi / 2)
    picture = drawn(
        snapshot._replace(scene=snapshot.scene._replace(robots=(robot,))), size=(1600, 1200)
    )
    assert colour_at(picture, Vec(-0.5, 0.5 + 0.076)) == near(theme.TEXT)
    assert colour_at(picture, Vec(-0.5, 0.5 - 0.066)) == near(theme.TEAM[Team.BLUE])


def test_goals_change_colour_with_the_ends(settings):
    for side, defender in ((Side.LEFT, Team.BLUE), (Side.RIGHT, Team.YELLOW)):
        picture = drawn(snapshot_of(settings, blue_side=side))
        assert colour_at(picture, Vec(-1.35 - 0.188, 0)) == near(theme.TEAM[defender])


def test_a_walled_field_has_cut_corners(settings):
    walled = settings.overridden({"field": {"margin": 0, "corner_cut": 0.2, "area_depth": 0}})
    picture = drawn(snapshot_of(walled))
    assert colour_at(picture, Vec(1.3, -0.95)) == theme.WALL
    assert colour_at(picture, Vec(1.1, -0.9)) != theme.WALL


@pytest.mark.parametrize(("side", "sign"), [(Side.LEFT, 1), (Side.RIGHT, -1)])
def test_shapes_and_shadings_turn_with_their_team(settings, side, sign):
    shapes = (Line((Vec(0.8, 0.9), Vec(1.2, 0.9)), "red", "x"), Shading(slope, "mine"))
    snapshot = snapshot_of(settings, shapes=shapes, blue_side=side)
    renderer, surface = FieldRenderer(), pygame.Surface((1200, 800))
    picture = surface, renderer.draw(surface, snapshot)
    column = [colour_at(picture, Vec(1, 0.9 + n / 300) * sign) for n in (-1, 0, 1)]
    assert any(red > 2 * green for red, green, _ in column)
    assert colour_at(picture, Vec(1.3, 0.7) * sign) == near(theme.TURF)  # shadings start off
    renderer.layers.toggle("mine")
    renderer.draw(surface, snapshot)
    high, low = (colour_at(picture, Vec(1.3, 0.7) * way) for way in (sign, -sign))
    assert sum(high) > 2 * sum(low)


@pytest.mark.parametrize("layer", ["roles", "targets", "trail", "lanes", "options", "potential"])
def test_each_layer_switches(settings, layer):
    rolling = [with_ball(snapshot_of(settings, t), Ball(Vec(t, 0.8))) for t in (0.0, 0.2)]
    assert pixels(*rolling) != pixels(*rolling, toggled=[layer])


def test_a_teleported_ball_leaves_no_trail(settings):
    later = snapshot_of(settings, 0.02)
    assert pixels(with_ball(snapshot_of(settings), Ball(Vec(-1, 0))), later) == pixels(later)


def test_a_shading_is_sampled_a_few_times_a_second(settings):
    calls = []
    shapes = (Shading(lambda x, y: calls.append(x.size) or x, "rating"),)
    drawn(*(snapshot_of(settings, n / 60, shapes) for n in range(20)), toggled=["rating"])
    assert len(calls) == 2
    assert calls[0] < 10_000


def test_a_shading_outlasts_a_tick_without_it_but_not_for_long(settings):
    shaded = snapshot_of(settings, 0, (Shading(slope, "rating"),))
    soon, late = (snapshot_of(settings, time, ()) for time in (0.5, 1.5))
    assert pixels(shaded, soon, toggled=["rating"]) == pixels(shaded, toggled=["rating"])
    assert pixels(shaded, late, toggled=["rating"]) == pixels(late)


def test_a_goal_is_celebrated_briefly_but_not_after_a_seek_or_an_undo(settings):
    def at(time, goals):
        return snapshot_of(settings, time, score=PerTeam(goals, 0))

    assert pixels(at(0, 0), at(0.1, 1), at(0.5, 1)) != pixels(at(0.5, 1))
    assert pixels(at(0, 0), at(0.1, 1), at(1.5, 1), at(2.5, 1)) == pixels(at(2.5, 1))
    assert pixels(at(0, 0), at(60, 1)) == pixels(at(60, 1))
    assert pixels(at(0, 0), at(0.1, 1), at(0.5, 0)) == pixels(at(0.5, 0))


def test_a_strategys_nonsense_spoils_nothing_else(settings):
    shapes = (
        Line((Vec(nan, 0), Vec(0, inf)), "", "notes"),
        Line((), "no such colour", "notes"),
        Line((Vec(1e30, 1e30), Vec(1e30, -1e30)), "", "notes"),
        Circle(Vec(0, 0), 1e30, "#12", "notes"),
        Label(Vec(0, -0.9), "\0\ud800\u0301\n" * 500, "", "notes"),
        Circle(None, 0.1, "", "notes"),
        Shading(lambda x, y: 1 / 0, "rating"),
    )
    snapshot = snapshot_of(settings, shapes=shapes)._replace(notices=("\0 \x1b[2J", "", "a" * 900))
    for shown in (snapshot, pickle.loads(pickle.dumps(picklable(snapshot)))):
        picture = drawn(shown, toggled=["rating"])
        assert colour_at(picture, snapshot.scene.ball.position) == pytest.approx(theme.BALL, abs=70)


@given(st.text(max_size=40), st.integers(30, 200))
def test_any_text_fits_its_room(words, room):
    assert 0 < text(words, 14, theme.TEXT, room).get_width() <= room


@given(st.integers(480, 4000), st.integers(360, 2500), st.floats(-1.6, 1.6), st.floats(-1.3, 1.3))
def test_pixels_and_positions_agree(settings, width, height, x, y):
    layout = Layout.fit((width, height), settings.field)
    assert layout.position(layout.point(Vec(x, y))) == pytest.approx((x, y), abs=1e-9)


def test_the_views_say_what_play_will_start(settings):
    halted = snapshot_of(
        settings, phase=Phase.HALT, reason="out", next_phase=Phase.FREE_KICK, next_taker=Team.YELLOW
    )
    assert wording.referee(halted) == "halt (out); Play starts: free kick for Yellow"
    assert pixels(halted) != pixels(halted._replace(game=halted.game._replace(next_phase=None)))
