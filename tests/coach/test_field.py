import pytest
from hypothesis import given
from hypothesis import strategies as st

from coach.model.geometry import Vec
from drivers.settings_file import load_settings
from tests.coach.plane import numbers, vectors

fields = st.sampled_from([load_settings(name).field for name in ("2v2", "division-b")])
shares = vectors(1.3, 1.3)


def scaled(field, share):
    return Vec(share.x * field.half_length, share.y * field.half_width)


@given(fields, shares, shares, numbers(0, 0.3))
def test_inside_is_the_nearest_point_within_the_lines(field, share, other, inset):
    point, rival = scaled(field, share), scaled(field, other)
    inside = field.inside(point, inset)
    assert field.contains(inside, 1e-9 - inset)
    if field.contains(rival, -inset):
        assert point.distance(inside) <= point.distance(rival) + 1e-9


@given(fields, numbers(0.6, 1), numbers(-0.5, 0.5), st.sampled_from((-1, 1)), numbers(0, 0.3))
def test_outside_areas_moves_a_point_to_the_edge_and_no_further(field, x, y, end, slack):
    point = scaled(field, Vec(end * x, y))
    moved = field.outside_areas(point, slack)
    assert field.contains(moved)
    assert not field.in_area(moved, slack - 1e-9)
    assert field.in_area(moved, slack + 1e-9) if field.in_area(point, slack) else moved == point


@pytest.mark.parametrize("end", [-1, 1])
def test_the_2v2_areas_are_35_by_70_centimetres(settings, end):
    assert settings.field.in_area(Vec(end * 1.01, 0.34))
    assert not settings.field.in_area(Vec(end * 0.99, 0))
    assert not settings.field.in_area(Vec(end * 1.2, 0.36))


def test_a_field_without_areas_has_none_however_much_slack():
    field = load_settings("soccerbots").field
    assert not field.in_area(field.our_goal, 0.5)
