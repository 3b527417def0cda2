from cmath import rect

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from coach.model.body import Body, Outline
from coach.tracking.contacts import Obstacles

OUTLINE = Outline(hull=0.11, face=0.1, half_kicker=0.04, dribbler=True)
angles = st.floats(-3.2, 3.2)


@given(angles, angles, st.floats(0.12, 0.5), st.floats(-0.2, 0.2), st.floats(0.1, 8))
def test_a_ball_ends_outside_a_robot_and_no_faster(heading, bearing, distance, aim, speed):
    body = Body(0, 0j, 0j, rect(1, heading), 0.0, OUTLINE, catches=0.0)
    start, velocity = rect(distance, bearing), -rect(speed, bearing + aim)
    free = start + velocity * 0.1, velocity
    position, after = body.rebound(start, free, 0.1, 0.3) or free
    assert abs(position) > OUTLINE.hull - 1e-9 or body.local(position).real > OUTLINE.face - 1e-9
    assert abs(after) <= speed + 1e-9


@given(st.floats(-1.6, 1.6), st.floats(-1.25, 1.25), angles)
def test_a_ball_stays_within_the_walls(settings, x, y, direction):
    assume(abs(x) < 1.3 or abs(y) > 0.2)
    start, velocity = complex(x, y), rect(3, direction)
    free = start + velocity * 0.1, velocity
    position, _ = Obstacles(settings).rebound(start, free, 0.1, []) or free
    assert abs(position.real) < 1.65
    assert abs(position.imag) < 1.3


def test_the_walls_follow_the_announced_field(settings):
    obstacles, path = Obstacles(settings), (1.2j, (1.4j, 2j), 0.1, [])
    assert obstacles.rebound(*path)[1].imag < 0
    obstacles.resize({"length": 9, "width": 6})
    assert obstacles.rebound(*path) is None


def test_a_shot_into_a_walled_goal_is_not_turned_back_at_the_line(settings):
    walled = Obstacles(settings.overridden({"field": {"margin": 0}}))
    assert walled.rebound(1.3 + 0j, (1.4 + 0j, 1 + 0j), 0.1, []) is None
    assert walled.rebound(1.3 + 0.5j, (1.4 + 0.5j, 1 + 0j), 0.1, [])[1] == pytest.approx(-0.6)
