from math import cos, pi, sin

from hypothesis import assume, given
from pytest import approx  # noqa: PT013

from coach.model.geometry import ZERO, Vec, distance_to_segment, nearest_on_segment, wrap
from coach.model.mirror import mirror_point, mirror_scene
from coach.model.scene import Ball, Robot, Scene
from coach.teams import Side, Team
from tests.coach.plane import angles, numbers, points


@given(angles)
def test_wrapping_keeps_the_direction(angle):
    assert -pi <= wrap(angle) <= pi
    assert Vec.polar(wrap(angle)) == approx(Vec.polar(angle), abs=1e-9)


@given(points, angles)
def test_rotation_keeps_length_and_turns_anticlockwise(point, angle):
    turned, squared = point.rotated(angle), point.length**2
    assert point.dot(turned) == approx(squared * cos(angle), abs=1e-9)
    assert point.cross(turned) == approx(squared * sin(angle), abs=1e-9)
    assert point.left() == approx(point.rotated(pi / 2), abs=1e-9)


@given(points, numbers(0, 5))
def test_capping_only_shortens(point, limit):
    assert point.capped(limit) == approx(point.unit() * min(point.length, limit), abs=1e-9)


@given(points, points, numbers(-3, 3))
def test_towards_goes_the_distance_along_the_bearing(start, end, distance):
    assume(start != end)
    expected = start + Vec.polar(start.bearing(end), distance)
    assert start.towards(end, distance) == approx(expected, abs=1e-6)


@given(points, points, points, numbers(0, 1))
def test_no_point_of_a_segment_is_nearer_than_the_nearest(point, start, end, share):
    nearest = nearest_on_segment(point, start, end)
    assert start.distance(nearest) + nearest.distance(end) == approx(start.distance(end), abs=1e-9)
    assert point.distance(nearest) <= point.distance(start.between(end, share)) + 1e-9


def test_vertical_and_empty_lines_are_ordinary():
    assert distance_to_segment(Vec(0.3, 0.2), Vec(1, -1), Vec(1, 1)) == approx(0.7)
    assert distance_to_segment(Vec(3, 4), ZERO, ZERO) == 5
    assert ZERO.unit() == ZERO.towards(ZERO, 1) == ZERO


@given(points, points, points, angles)
def test_a_mirrored_robot_sees_the_same_ball(place, ball, velocity, heading):
    def seen(scene):
        robot = scene.robots[0]
        things = scene.ball.position - robot.position, scene.ball.velocity, robot.velocity
        return [part for thing in things for part in thing.rotated(-robot.heading)]

    robot = Robot(Team.YELLOW, 3, place, heading, velocity.left(), 2.0, True, 0.1)
    scene = Scene(1.0, Ball(ball, velocity, 0.2, 1.0, 0.3), (robot,))
    mirrored = mirror_scene(scene, Side.RIGHT)
    assert seen(mirrored) == approx(seen(scene), abs=1e-9)
    assert mirrored.robots[0] == robot._replace(
        position=mirror_point(place, Side.RIGHT),
        heading=wrap(heading + pi),
        velocity=-robot.velocity,
    )
    assert mirror_scene(mirrored, Side.RIGHT).ball == scene.ball
    assert mirror_scene(scene, Side.LEFT) == scene
