from itertools import permutations
from math import pi, sin

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from coach.calibration.curve import Kick, fit_curve
from coach.calibration.latency import fit_latency
from coach.calibration.rolls import Roll, fit_rolls
from coach.calibration.wiring import Motion, WheelError, diagnose
from coach.commands import Command
from coach.errors import InputError
from coach.model.ball_model import kick_distance, rolled
from coach.model.geometry import ZERO, Vec
from coach.settings.radio import Correction

POWERS = np.linspace(0.8, 5, 20).tolist()


@given(st.floats(0.03, 0.12), st.floats(0, 200))
def test_the_curve_is_recovered_despite_scatter_and_misfires(a, d0):
    noise = np.random.default_rng(0)
    kicks = [Kick(0, p, ((p / a) ** 2 + d0) / 1000 * noise.normal(1, 0.02)) for p in POWERS * 5]
    misfires = [Kick(0, power, 0.15) for power in POWERS[-6:]]
    fit = fit_curve(kicks + misfires)
    assert fit.curve.a == pytest.approx(a, rel=0.01)
    assert fit.curve.d0 == pytest.approx(d0, abs=10)
    assert fit.strays == misfires


@pytest.mark.parametrize("distances", [(1, 2), (3, 2, 1), (5, 5.1, 5.2)])
def test_kicks_that_make_no_curve_are_refused(distances):
    with pytest.raises(InputError):
        fit_curve([Kick(0, power, far) for power, far in enumerate(distances, 1)])


@pytest.mark.parametrize("model", [(4.0, 0.3, 0.65), (14.0, 1.6, 0.75), (3.0, 0.5, 5 / 7)])
def test_rolls_cut_short_are_extrapolated_on_another_carpet(settings, model):
    slide, roll, ratio = model
    keys = {"slide_deceleration": slide, "roll_deceleration": roll, "roll_ratio": ratio}
    true, noise, rolls = settings.ball.model_copy(update=keys), np.random.default_rng(0), []
    for speed in POWERS:
        sliding = speed * (1 - ratio) / slide
        times = np.arange(noise.uniform(0.02, 0.04), sliding + speed * ratio / roll, 1 / 60)
        path = np.array(
            [
                rolled(speed, min(t, sliding), slide)
                + rolled(speed * ratio, max(t - sliding, 0), roll)
                for t in times
            ]
        )
        seen = path < 2.3
        rolls.append(Roll(0, speed, times[seen] + 100, noise.normal(path[seen], 0.002)))
    fit = fit_rolls(rolls, settings.ball)
    assert [getattr(fit.ball, key) for key in keys] == pytest.approx(model, rel=0.05)
    stops = np.add(fit.seen, fit.unseen)
    assert stops == pytest.approx([kick_distance(p, true) for p in POWERS], rel=0.04, abs=0.005)
    assert max(fit.unseen) > 1


def test_a_robot_that_stands_still_or_goes_backwards_shows_no_latency():
    times = np.arange(0, 6, 1 / 60).tolist()
    speeds = [(t, 0.4 * sin(4 * t)) for t in times]
    noise = np.random.default_rng(0)
    assert fit_latency(speeds, [(t, noise.normal(0, 0.002)) for t in times]) is None
    assert fit_latency(speeds, [(t, 0.1 * sin(4 * t + pi / 2)) for t in times]) is None


@st.composite
def corrections(draw):
    order = draw(st.sampled_from(list(permutations(("forward", "left", "turn")))))
    return Correction(
        axes=[draw(st.sampled_from(["", "-"])) + axis for axis in order],
        speed_scale=draw(st.floats(0.25, 4)),
        turn_scale=draw(st.floats(0.25, 4)),
        heading_offset=draw(st.floats(-3, 3)),
    )


@given(corrections(), corrections(), st.floats(-0.6, 0.6))
def test_any_wiring_is_diagnosed_through_any_correction(built, in_use, ball_off_centre):
    def answer(command):
        speeds = dict.fromkeys(("forward", "left", "turn"), 0.0)
        for axis, sent in zip(built.axes, in_use.apply(command), strict=False):
            speeds[axis.lstrip("-")] = -sent if "-" in axis else sent
        travel = Vec(speeds["forward"], speeds["left"]) * built.speed_scale
        return Motion(travel.rotated(built.heading_offset), speeds["turn"] * built.turn_scale)

    answers = [answer(Command(*unit)) for unit in ((1, 0, 0), (0, 1, 0), (0, 0, 1))]
    found = diagnose(answers, in_use, built.heading_offset + ball_off_centre)
    assert found.axes == built.axes
    assert found.model_dump(exclude={"axes"}) == pytest.approx(built.model_dump(exclude={"axes"}))


@pytest.mark.parametrize(
    "left",
    [Motion(ZERO, 0), Motion(Vec(0.7, 0.7), 0), Motion(Vec(0, 0.5), 0), Motion(Vec(0, 1), 4)],
)
def test_a_bad_wheel_is_not_blamed_on_the_settings(left):
    with pytest.raises(WheelError):
        diagnose([Motion(Vec(1, 0), 0), left, Motion(ZERO, 1)], Correction(), 0.0)
