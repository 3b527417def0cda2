from math import inf, isfinite, nan

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coach.model.detections import CameraFrame, Geometry
from coach.teams import Team
from drivers.generated import vision_pb2 as wire
from drivers.recording.log_file import LogReader
from drivers.vision.codec import MOST_DETECTIONS, decode, encode
from tests.drivers.wire import GRSIM_LOG, frame

metres = st.floats(-15, 15)
robots = st.tuples(st.sampled_from(Team), st.integers(0, 15), metres, metres, st.floats(-4, 4))


@pytest.fixture(scope="module")
def grsim_packets():
    with LogReader(GRSIM_LOG) as reader:
        return [record.payload for record in reader]


def test_every_packet_of_the_real_grsim_is_read(grsim_packets):
    frames = [decode(packet, 7.0)[0] for packet in grsim_packets]
    assert [seen.camera for seen in frames] == [0, 1, 2, 3] * 180
    assert frames[0].captured == pytest.approx(-1 / 6)
    assert frames[0].balls == [pytest.approx((0.09878, 0.10214), abs=1e-5)]
    assert frames[6].robots[0][:3] == (Team.BLUE, 0, pytest.approx(-0.2949, abs=1e-4))


def test_grsims_areas_come_from_its_markings(grsim_packets):
    announced = [geometry for packet in grsim_packets if (geometry := decode(packet, 0)[1])]
    assert announced[0].field == {
        **{"length": 2.7, "width": 2.0, "goal_width": 0.35, "goal_depth": 0.18, "margin": 0.3},
        **{"area_depth": 0.35, "area_width": 0.7, "centre_radius": 0.5},
        **{"end_margin": 0.3, "substitution_width": 0.0},
    }
    assert announced[0].ball == {
        **{"slide_deceleration": 14, "roll_deceleration": 0.7, "roll_ratio": 0.7},
        **{"first_hop_ratio": 0.6, "bounce": 0.42},
    }
    assert announced[1].cameras == {1: (0.675, -0.5, 4.0)}


def test_legacy_geometry_is_not_taken_for_a_tiny_field():
    size = wire.LegacyFieldSize(line_width=10, field_length=6050, field_width=4050, goal_width=700)
    size.defense_radius, size.defense_stretch = 800, 350
    packet = wire.Wrapper()
    packet.geometry.field.ParseFromString(size.SerializeToString())
    field = decode(packet.SerializeToString(), 0)[1].field
    assert (field["length"], field["width"], field["goal_width"]) == (6.05, 4.05, 0.7)
    assert (field["area_depth"], field["area_width"]) == (0.8, 1.95)


@given(st.lists(st.tuples(metres, metres), max_size=4), st.lists(robots, max_size=22))
def test_frames_survive_the_wire(balls, seen):
    seen.sort(key=lambda robot: robot[0])
    sent = CameraFrame(2, 77, 1.7e9, 1.7e9 + 0.01, 5.0, balls, seen)
    back, geometry = decode(encode(sent), 5.0)
    assert (back[:5], geometry) == (sent[:5], None)
    assert [*back.balls, *back.robots] == [pytest.approx(one, abs=1e-5) for one in balls + seen]


def test_geometry_survives_the_wire(settings):
    field = settings.field.model_dump(exclude={"corner_cut"}) | {"end_margin": 0.6}
    geometry = Geometry(field, {0: (0.5, -0.25, 3.0), 5: (0.0, 0.0, 4.0)})
    assert decode(encode(None, geometry), 0) == (None, geometry)


@pytest.mark.parametrize("bad", [nan, inf, -inf, 1e6])
def test_an_absurd_detection_costs_only_itself(bad):
    good = frame()
    spoilt = [(Team.BLUE, 1, bad, 0, 0), (Team.BLUE, 2, 0, bad, 0), (Team.YELLOW, 2, 0, 0, bad)]
    sent = good._replace(balls=[(bad, 0), *good.balls, (0, bad)], robots=spoilt + good.robots)
    assert decode(encode(sent), good.received)[0] == good


@pytest.mark.parametrize("missing", ["robot_id", "x", "y", "orientation"])
def test_a_robot_with_something_missing_is_dropped(missing):
    packet = wire.Wrapper.FromString(encode(frame()))
    packet.detection.robots_blue[0].ClearField(missing)
    seen = decode(packet.SerializeToString(), 0)[0]
    assert (seen.robots, len(seen.balls)) == ([], 1)


@pytest.mark.parametrize("change", [{"captured": nan}, {"captured": 1e300}, {"camera": 10**6}])
def test_an_absurd_frame_is_dropped(change):
    assert decode(encode(frame()._replace(**change)), 0) == (None, None)


@pytest.mark.parametrize(
    "field", [{"length": 0.01, "width": 2}, {"length": 3, "width": 2, "goal_width": 2.5}]
)
def test_an_impossible_field_is_dropped(field):
    assert decode(encode(frame(), Geometry(field, {})), 1 / 60) == (frame(), None)


def test_a_crowd_of_balls_is_cut_short():
    crowd = frame()._replace(balls=[(0, 0)] * 2000)
    assert len(decode(encode(crowd), 0)[0].balls) == MOST_DETECTIONS


def test_a_truncated_packet_gives_nothing():
    packet = encode(frame())
    assert {decode(packet[:size], 0) for size in range(len(packet))} == {(None, None)}


@given(st.lists(st.tuples(st.integers(0, 1400), st.integers(0, 255)), min_size=1, max_size=6))
def test_damage_never_raises_or_gives_a_number_that_is_not_finite(grsim_packets, damage):
    for packet in map(bytearray, (grsim_packets[2], max(grsim_packets, key=len))):
        for place, value in damage:
            packet[place % len(packet)] = value
        seen, geometry = decode(bytes(packet), 0)
        groups = [seen[:5], *seen.balls, *(robot[1:] for robot in seen.robots)] if seen else []
        groups += [geometry.field.values(), *geometry.cameras.values()] if geometry else []
        assert all(isfinite(number) for group in groups for number in group)


def test_a_camera_without_a_clock_is_timed_by_its_sending():
    seen, _ = decode(encode(frame()._replace(captured=0.0, sent=1.8e9)), 0)
    assert seen.captured == 1.8e9
