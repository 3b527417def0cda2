from math import inf

import pytest
from hypothesis import given

from coach.model import ball_model as model
from coach.model.geometry import Vec
from coach.model.scene import Ball
from tests.coach.board import CONTACT
from tests.coach.plane import numbers, points, vectors


@given(numbers(0.1, 6), numbers(0, 0.99), numbers(0.1, 3))
def test_time_and_distance_are_inverses(speed, share, slowing):
    seconds = share * speed / slowing
    distance = model.rolled(speed, seconds, slowing)
    assert model.time_to_roll(speed, distance, slowing) == pytest.approx(seconds, abs=1e-6)
    assert model.time_to_roll(speed, 1.01 * model.rolled(speed, inf, slowing), slowing) == inf


@given(points, vectors(2, 2), numbers(0, 5))
def test_prediction_agrees_with_stepping_the_ball(settings, start, velocity, seconds):
    speed, travelled, dt = velocity.length, 0.0, seconds / 500
    for _ in range(500):
        slower = max(speed - settings.ball.roll_deceleration * dt, 0.0)
        speed, travelled = slower, travelled + (speed + slower) / 2 * dt
    ball = Ball(start, velocity)
    predicted = model.position_after(ball, seconds, settings.ball)
    assert predicted.distance(start + velocity.unit() * travelled) < 0.001
    if speed == 0:
        assert predicted.distance(model.resting_point(ball, settings.ball)) < 0.001


@given(numbers(0.01, 0.3), numbers(2.5, 6))
def test_a_chip_is_at_the_height_at_both_ends_of_its_time_above(height, upwards):
    rising, falling = model.time_above(height, upwards)
    assert rising < falling
    for time in (rising, falling):
        assert upwards * time - model.GRAVITY * time**2 / 2 == pytest.approx(height)


@pytest.mark.parametrize(("metres", "power"), [(0, 0), (0.14, 0), (0.54, 1.04986), (1.74, 2.09971)])
def test_the_kick_curve_is_the_published_one(settings, metres, power):
    assert settings.blue.kick.power(metres) == pytest.approx(power, abs=1e-5)


@given(numbers(0.5, 3))
def test_the_ball_model_and_the_kick_curve_agree(settings, distance):
    travel = model.kick_distance(settings.blue.kick.power(distance), settings.ball)
    assert travel + CONTACT == pytest.approx(distance, abs=0.03 + 0.05 * distance)


def test_a_ball_at_rest_stays(settings):
    assert model.resting_point(Ball(Vec(1, 2)), settings.ball) == (1, 2)
