"""What goes wrong with vision in the field, while a robot and the ball cross a camera seam."""

from math import inf, isfinite, nan
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coach.commands import Command
from coach.model.detections import CameraFrame, Geometry
from coach.model.geometry import Vec
from coach.model.scene import Ball, Placement
from coach.teams import Team
from coach.tracking import Tracker
from drivers.generated import vision_pb2
from drivers.vision import codec
from tests.coach.tracking.stage import BLUE, NO_ROBOTS, Stage, each, phantom, worst

DRIVE = Command(forward=0.8)
ROLLING = Ball(Vec(-1.3, -0.5), Vec(2.0, 0.1))


@pytest.fixture
def stage(settings):
    stage = Stage(settings, ROLLING, (-0.8, 0.5), cameras=4)
    stage.run(30, DRIVE)
    return stage


def assert_right(pairs, position=0.012, velocity=0.15):
    assert all([robot.name for robot in view.robots] == ["blue0"] for view, _ in pairs)
    for thing in "ball", "robot":
        assert worst(pairs, thing, "position") < position
        assert worst(pairs, thing, "velocity") < velocity


def test_sound_vision(stage):
    assert_right(stage.run(60, DRIVE))


@pytest.mark.parametrize("clock", [100.0, 1.8e9])
def test_the_clock_and_frame_number_jump_back_to_zero(settings, clock):
    def shifted(seconds, frames):
        return each(
            lambda f: f._replace(
                number=f.number + frames, captured=f.captured + seconds, sent=f.sent + seconds
            )
        )

    stage = Stage(settings, ROLLING, (-0.8, 0.5), cameras=4)
    stage.run(30, DRIVE, shifted(clock, 6000))
    assert_right(stage.run(60, DRIVE, shifted(-0.5, -30)))
    assert stage.tracker.estimate().time == pytest.approx(1.0, abs=0.02)


def test_cameras_keep_different_clocks(stage):
    apart = each(
        lambda f: f._replace(captured=f.captured + 7 * f.camera, sent=f.sent + 7 * f.camera)
    )
    assert_right(stage.run(60, DRIVE, apart))


def test_every_packet_arrives_twice(settings):
    once, twice = (Stage(settings, Ball(Vec(-1, 0), Vec(1.5, 0))) for _ in range(2))
    assert twice.run(60, DRIVE, lambda frames: frames + frames) == once.run(60, DRIVE)


def test_repeats_do_not_pass_for_live_vision(stage):
    stage.simulator.step()
    frames = stage.simulator.frames()
    stage.tracker.observe(frames)
    stage.tracker.observe([frame._replace(received=frame.received + 0.3) for frame in frames])
    assert stage.tracker.last_frame == frames[0].received


def test_cameras_arrive_out_of_order(stage):
    chance, held = Random(0), []

    def disorder(frames):
        late = [frame._replace(received=frames[0].received) for frame in held]
        held[:] = [frame for frame in frames if chance.random() < 0.3]
        arriving = late + [frame for frame in frames if frame not in held]
        return chance.sample(arriving, len(arriving))

    assert_right(stage.run(60, DRIVE, disorder), position=0.02)


def test_time_stamps_jitter_by_10_ms(settings):
    chance = Random(0)

    def jitter(frame):
        error = chance.uniform(-0.01, 0.01)
        return frame._replace(captured=frame.captured + error, sent=frame.sent + error)

    stage = Stage(settings, Ball(Vec(-1.3, -0.5)), (-0.8, 0.5), cameras=4)
    stage.run(120, spoil=each(jitter))
    stage.simulator.place(rolling := Placement(ROLLING))
    stage.tracker.placed(rolling)
    stage.run(30, DRIVE, each(jitter))
    assert_right(stage.run(60, DRIVE, each(jitter)))


@pytest.mark.parametrize("spot", [(1.0, 0.8), (-0.3, -0.4)], ids=["far", "near"])
def test_a_phantom_ball_is_listed_first_for_a_frame(stage, spot):
    assert_right(stage.run(1, DRIVE, phantom(*spot)) + stage.run(30, DRIVE))


def test_a_phantom_stands_in_for_the_ball_for_a_frame(stage):
    instead = each(lambda frame: frame._replace(balls=[(-0.3, -0.4)]))
    assert_right(stage.run(1, DRIVE, instead) + stage.run(30, DRIVE))


def test_a_robot_doubles_at_a_seam_where_the_cameras_disagree(stage):
    def miscalibrate(frame):
        shift = 0.03 if frame.camera >= 2 else 0.0
        return frame._replace(robots=[(*r[:2], r[2] + shift, *r[3:]) for r in frame.robots])

    assert_right(stage.run(70, DRIVE, each(miscalibrate)), position=0.04, velocity=0.2)


def test_a_robot_is_also_reported_elsewhere(stage):
    double = each(lambda frame: frame._replace(robots=[(BLUE, 0, 1.0, -0.9, 2.0), *frame.robots]))
    assert_right(stage.run(60, DRIVE, double))


def test_a_robot_drops_out_at_a_seam(stage):
    pairs = stage.run(25, DRIVE) + stage.run(12, DRIVE, NO_ROBOTS) + stage.run(20, DRIVE)
    assert_right(pairs, position=0.02)


def test_packets_are_truncated_garbage_or_hold_nan_or_no_id(stage):
    chance = Random(0)

    def mangle(frames):
        datagrams = []
        for frame in frames:
            sound = codec.encode(frame)
            packet = vision_pb2.Wrapper.FromString(sound)
            packet.detection.balls.add(x=nan, y=0)
            packet.detection.robots_blue.add(x=100, y=100, orientation=0)
            packet.detection.robots_blue.add(robot_id=0, x=0, y=inf, orientation=nan)
            datagrams += sound[:-3], chance.randbytes(60), packet.SerializeToString()
        decoded = (codec.decode(datagram, frames[0].received)[0] for datagram in datagrams)
        return [frame for frame in decoded if frame]

    assert_right(stage.run(60, DRIVE, mangle))


def test_one_packet_has_a_wild_time_stamp(stage):
    wild = each(lambda frame: frame._replace(captured=5e8, number=10**9))
    assert_right(stage.run(1, DRIVE, wild) + stage.run(40, DRIVE))


numbers = st.one_of(st.floats(-0.2, 0.2), st.floats(-30, 30), st.sampled_from([0.0, 1e30, nan]))
frames = st.tuples(
    st.integers(0, 3),
    st.integers(0, 40),
    st.one_of(st.floats(0, 0.3), st.floats(0, 1e10)),
    st.lists(st.tuples(numbers, numbers), max_size=3),
    st.lists(st.tuples(st.sampled_from(Team), st.integers(-1, 17), *[numbers] * 3), max_size=3),
)


@given(st.lists(frames, max_size=30))
def test_any_frames_give_a_finite_scene(settings, frames):
    tracker = Tracker(settings)
    tracker.set_geometry(Geometry({}, {0: (0, 0, 4), 1: (0, 0, 0), 2: (nan, 0, 3)}))
    for step, (camera, number, stamp, balls, robots) in enumerate(frames):
        now = step / 60
        tracker.observe([CameraFrame(camera, number, stamp, stamp, now, balls, robots)])
        tracker.record(BLUE, {0: Command(1, 0, 2, dribble=True)}, now)
        for scene in tracker.estimate(), tracker.view(BLUE, now):
            for thing in scene.ball, *scene.robots:
                assert all(map(isfinite, (*thing.position, *thing.velocity)))
