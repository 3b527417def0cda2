"""Hypothesis strategies for points and angles."""

from hypothesis import strategies as st

from coach.model.geometry import Vec


def numbers(low, high):
    return st.floats(low, high).map(lambda value: round(value, 6))


def vectors(x, y):
    return st.builds(Vec, numbers(-x, x), numbers(-y, y))


points = vectors(7, 5)
angles = numbers(-20, 20)
