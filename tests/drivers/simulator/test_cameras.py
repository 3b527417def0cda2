from statistics import stdev

import pytest

from coach.model.geometry import Vec
from coach.model.scene import Placement
from drivers.settings_file import load_settings
from drivers.simulator import Simulator
from tests.drivers.simulator.pitch import PERFECT, ball, blue, staged


def rounds(simulator, steps):
    seen = []
    for _ in range(steps):
        simulator.step()
        seen.append(simulator.frames())
    return seen


@pytest.mark.parametrize("cameras", range(1, 9))
def test_cameras_cover_everything_and_overlap_at_the_seams(cameras):
    simulator = staged(cameras=cameras)
    assert sorted(simulator.geometry().cameras) == list(range(cameras))
    counts = set()
    for x in range(-12, 13):
        for y in range(-12, 13, 4):
            simulator.place(Placement(ball(x / 10, y / 10)))
            (frames,) = rounds(simulator, 1)
            assert [frame.camera for frame in frames] == list(range(cameras))
            sightings = [seen for frame in frames for seen in frame.balls]
            assert set(sightings) == {(x / 10, y / 10)}
            counts.add(len(sightings))
    assert (max(counts) > 1) == (cameras > 1)
    assert min(counts) == 1


@pytest.mark.parametrize("delay", [0, 0.004, 1 / 60, 0.035, 0.05, 0.1, 0.5])
def test_a_frame_shows_the_moment_that_the_latency_settings_say(delay):
    settings = PERFECT.overridden({"latency": {"vision": delay}})
    simulator = staged(settings=settings, cameras=1)
    simulator.place(Placement(ball(-1, 0, 2)))
    (frame,) = rounds(simulator, 50)[-1]
    assert frame.received == pytest.approx(simulator.time)
    assert frame.sent == frame.captured == pytest.approx(simulator.time - delay)
    expected = -1 + 2 * frame.captured - 0.35 * frame.captured**2
    assert frame.balls[0][0] == pytest.approx(expected, abs=0.0015)


def test_the_cheap_camera_speaks_every_other_step():
    seen = rounds(Simulator(load_settings("2v2-cheap"), 0), 30)[10:]
    assert [len(frames) for frames in seen] == [1, 0] * 10
    numbers = [frames[0].number for frames in seen[::2]]
    assert numbers == list(range(numbers[0], numbers[0] + 10))


def test_uncollected_frames_wait_for_a_few_steps_only():
    simulator = staged(cameras=1)
    for _ in range(100):
        simulator.step()
    assert [frame.number for frame in simulator.frames()] == list(range(92, 100))
    assert simulator.frames() == []


def test_noise_and_dropouts_are_as_set():
    simulator = staged(ball(0.5, 0), blue(0, 0), cameras=1, realism="realistic", robot_dropout=0.2)
    frames = [frame for (frame,) in rounds(simulator, 3000)]
    balls = [seen for frame in frames for seen in frame.balls]
    robots = [seen for frame in frames for seen in frame.robots]
    assert len(balls) / 3000 == pytest.approx(0.97, abs=0.01)
    assert len(robots) / 3000 == pytest.approx(0.8, abs=0.025)
    assert stdev(x for x, _ in balls) == pytest.approx(0.002, rel=0.06)
    assert stdev(robot[4] for robot in robots) == pytest.approx(0.02, rel=0.06)


def test_each_camera_projects_a_flying_ball_away_from_itself():
    simulator = staged(ball(0.1, 0.5, height=1), projection=True)
    (frames,) = rounds(simulator, 1)
    flying = simulator.truth().ball
    assert len(frames) == 2
    for frame in frames:
        x, y, height = simulator.geometry().cameras[frame.camera]
        shadow = Vec(x, y).between(flying.position, height / (height - flying.height))
        assert frame.balls[0] == pytest.approx(shadow)


@pytest.mark.parametrize(("x", "seen"), [(1.205, False), (0.985, True), (1.3, True)])
def test_a_robot_hides_a_ball_close_behind_it(x, seen):
    simulator = staged(ball(x, 0), blue(1.1, 0), cameras=1, occlusion=True)
    ((frame,),) = rounds(simulator, 1)
    assert bool(frame.balls) is seen
