from itertools import pairwise
from math import sqrt

import pytest
from hypothesis import given

from coach.model.geometry import ZERO, Vec
from coach.motion.bang_bang import duration, plan, state_at, time_to_reach, time_to_touch
from tests.coach.plane import numbers, points, vectors

tops, rates, shares = numbers(0.3, 4), numbers(1, 6), vectors(1, 1)


def velocities(start, velocity, target, top, rate):
    path = plan((*start, *velocity), *target, top, rate)
    step = duration(path) / 100
    return step, [Vec(*state_at(path, index * step)[2:]) for index in range(101)]


@given(points, shares, points, tops, rates)
def test_a_path_starts_as_the_robot_is_and_ends_at_rest_on_target(start, share, target, top, rate):
    state = (*start, *share.capped(1.0) * top)
    path = plan(state, *target, top, rate)
    assert state_at(path, 0.0) == pytest.approx(state)
    assert state_at(path, duration(path) + 1.0) == pytest.approx((*target, 0, 0), abs=1e-4)


@given(points, shares, points, tops, rates)
def test_acceleration_is_within_the_limit(start, share, target, top, rate):
    step, samples = velocities(start, share.capped(1.0) * top, target, top, rate)
    assert all(a.distance(b) <= rate * step + 1e-9 for a, b in pairwise(samples))


@given(points, points, tops, rates)
def test_speed_is_within_the_limit_from_rest(start, target, top, rate):
    _, samples = velocities(start, ZERO, target, top, rate)
    assert max(sample.length for sample in samples) <= top + 1e-9


@given(points, points, tops, rates)
def test_from_rest_it_takes_the_time_optimal_bound(start, target, top, rate):
    distance = start.distance(target)
    bound = 2 * sqrt(distance / rate) if distance < top**2 / rate else distance / top + top / rate
    assert bound - 1e-6 <= time_to_reach((*start, 0.0, 0.0), *target, top, rate)
    assert time_to_reach((*start, 0.0, 0.0), *target, top, rate) <= 1.02 * bound + 0.01


@given(points, shares, points, tops, rates)
def test_touching_is_never_slower_than_stopping_there(start, share, target, top, rate):
    state = (*start, *share.capped(1.0) * top)
    touch = time_to_touch(state, *target, 0.1, top, rate)
    assert (start.distance(target) - 0.1) / top - 1e-9 <= touch
    assert touch <= time_to_reach(state, *target, top, rate) + 1e-6
