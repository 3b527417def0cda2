"""Learns one team's kickers from the kicks that were seen. See `coach.model.kick_model`."""

from collections import defaultdict, deque
from math import atan2, hypot, sqrt
from typing import NamedTuple

import numpy as np

from coach.estimation.robust import Floats, RobustMean, robust_regression
from coach.model.estimates import KICK_SCATTER, Estimate, Estimates, KickerEstimates
from coach.model.geometry import clamp

_MEMORY = 20  # flat kicks, and chips, of each robot
_SCATTERS = 0.005, 0.08  # more than this comes from kicks that were blocked at once
_SCATTER_TRUST = 3  # kicks that the usual scatter counts for
_STRONGEST = 2.0  # a strength stays within this factor of its setting
# How far strengths are expected to be from their settings, as shares of them.
_TEAM_SPREAD, _ROBOT_SPREAD = 0.07, 0.1  # of all kicks
_CHIPPERS_SPREAD, _CHIPPER_SPREAD = 0.1, 0.035  # of chips, beyond that
_VELOCITY_ERROR = 0.06  # of a tracked robot or ball
_ANGLE_ERROR = 0.015  # of a tracked heading
_DISOBEDIENT = 0.07  # radians between the angle asked of a chip and its own


class Kick(NamedTuple):
    """Velocities are forward and left of the robot, as complex numbers."""

    robot: int
    power: float  # as commanded, forward and upward together; 0 if that is unknown
    angle: float  # as commanded
    ball: complex  # just before
    kicker: complex
    leaving: complex
    climb: float
    error: float  # of the ball's speed


class KickerEstimator:
    """Strengths are each robot's own. The rest is learnt as one change to all robots' settings."""

    def __init__(self, prior: Estimates) -> None:
        self._prior = prior
        self.fleet, self.kickers = prior.fleet, dict(prior.kickers)
        self._kicks: defaultdict[tuple[int, bool], deque[Kick]] = defaultdict(_recent)
        self._latest: deque[Kick] = deque(maxlen=8)
        self._counts: defaultdict[tuple[int, bool], int] = defaultdict(int)
        self._slide = RobustMean(-1.0, 1.0, 0.03)
        self._angles: defaultdict[float, RobustMean] = defaultdict(_angle)  # by their setting
        self._fixed = 0.5 if prior.fleet.chip_angle.value else -0.5  # votes for a fixed angle
        self._robot_spread = _ROBOT_SPREAD

    def add(self, kick: Kick) -> None:
        self._latest.append(kick)
        known = self.kickers.setdefault(kick.robot, self.fleet)
        prior, carry = self._prior.kicker(kick.robot), known.carry
        meeting = kick.ball - carry.value * kick.kicker
        if min(abs(meeting.imag), abs((kick.ball - kick.kicker).imag)) > 0.4:
            slid = kick.leaving.imag - carry.value * kick.kicker.imag
            turned = _ANGLE_ERROR * (abs(kick.leaving) + abs(meeting))
            error = hypot(turned, _VELOCITY_ERROR, carry.spread * kick.kicker.imag)
            self._slide.add(slid / meeting.imag - prior.slide.value, error / abs(meeting.imag))
        if kick.climb:
            self._add_angle(kick, known, prior.chip_angle.value)
        if kick.power:
            self._kicks[kick.robot, kick.climb > 0].append(kick)
            self._counts[kick.robot, kick.climb > 0] += 1
            self._fit_strengths()
        self.fleet = self._with_angle_and_slide(self.fleet, self._prior.fleet)
        for robot, each in self.kickers.items():
            self.kickers[robot] = self._with_angle_and_slide(each, self._prior.kicker(robot))

    def with_prior(self, prior: Estimates) -> "KickerEstimator":
        """What the latest kicks come to, starting from other beliefs."""
        fresh = KickerEstimator(prior)
        for kick in self._latest:
            fresh.add(kick)
        return fresh

    def _add_angle(self, kick: Kick, known: KickerEstimates, setting: float) -> None:
        forward, doubt = _own_forward(kick, known)
        angle = atan2(kick.climb, forward)
        error = hypot(kick.error, doubt * 0.7) / hypot(kick.climb, forward)
        usual = self._angles[setting].estimate(Estimate(setting or angle, 0.15))
        tolerance = max(_DISOBEDIENT, 3 * error)
        if kick.power:
            looks_fixed = abs(angle - kick.angle) > tolerance
        else:
            looks_fixed = usual.samples > 1 and abs(angle - usual.value) < tolerance / 2
        if looks_fixed:
            self._fixed = min(self._fixed + 1, 2.5)
        elif abs(angle - usual.value) > 2 * tolerance:
            self._fixed = max(self._fixed - 1, -2.5)
        self._angles[setting].add(angle, error)

    def _with_angle_and_slide(
        self, own: KickerEstimates, prior: KickerEstimates
    ) -> KickerEstimates:
        change = self._slide.estimate(prior.slide._replace(value=0.0))
        slide = change._replace(value=clamp(prior.slide.value + change.value, 0.0, 1.0))
        setting = prior.chip_angle
        angle = self._angles[setting.value].estimate(setting._replace(value=setting.value or 0.8))
        if not angle.samples:
            angle = setting
        elif self._fixed < 0:
            angle = Estimate(0.0, _DISOBEDIENT / 3, angle.samples)
        return own._replace(slide=slide, chip_angle=angle)

    def _fit_strengths(self) -> None:
        """One regression for the forward speed of all kicks, since its causes act together.

        Its unknowns are changes to the settings: to the rebound, to the weight of the kicker's
        speed, and then, as shares, to each robot's flat strength and its chips'.
        """
        robots: list[int | None] = [None, *self.kickers]  # None stands for any other robot
        kicks = [kick for recent in self._kicks.values() for kick in recent]
        equations = np.array([self._equation(kick) for kick in kicks])
        speeds, misses, errors = equations[:, 2:].T
        rows = np.zeros((len(kicks), 2 + 2 * len(robots)))
        rows[:, :2] = equations[:, :2]
        columns = [2 + 2 * robots.index(kick.robot) + (kick.climb > 0) for kick in kicks]
        rows[range(len(kicks)), columns] = speeds
        misread, errors = errors / speeds, np.hypot(errors, self.fleet.scatter * speeds)
        # If most kicks miss the settings the same way, it is the settings that are wrong.
        ordered = np.sort(misses / speeds)
        agreed = max(ordered[(len(kicks) - 1) // 2], -ordered[len(kicks) // 2], 0) * (
            len(kicks) > 1
        )
        doubts = self._covariance(len(robots), max(_TEAM_SPREAD, float(agreed)))
        mean, covariance = robust_regression(rows, misses, errors, doubts)

        shares = (misses - rows @ mean) / speeds
        scatter = _scatter(shares, misread, 1 - len(self._kicks) / len(kicks), self.fleet.scatter)
        flat = sorted({column for column in columns if column % 2 == 0})
        differences = len(flat) * float(mean[flat].var()) if flat else 0.0
        self._robot_spread = sqrt((_ROBOT_SPREAD**2 + differences) / max(len(flat), 1))

        changes, spreads = mean.tolist(), np.sqrt(covariance.diagonal()).tolist()
        touches = int(np.count_nonzero(np.abs(rows[:, 0] + rows[:, 1]) > 0.7))
        runs = int(np.count_nonzero(np.abs(rows[:, 1]) > 0.5))
        for index, robot in enumerate(robots):
            prior = self._prior.fleet if robot is None else self._prior.kicker(robot)
            strengths = []
            for chip, setting in enumerate((prior.strength.value, prior.chip_strength.value)):
                column = 2 + 2 * index + chip
                factor = clamp(1 + changes[column], 1 / _STRONGEST, _STRONGEST)
                count = sum(
                    n
                    for (by, kind), n in self._counts.items()
                    if kind == chip and robot in (by, None)
                )
                strengths.append(Estimate(setting * factor, setting * spreads[column], count))
            rebound = clamp(prior.rebound.value + changes[0], 0.0, 0.9)
            weight = prior.carry.value * (1 + prior.rebound.value) + changes[1]
            learnt = prior._replace(
                strength=strengths[0],
                chip_strength=strengths[1],
                rebound=Estimate(rebound, spreads[0], touches),
                carry=Estimate(
                    clamp(weight / (1 + rebound), 0, 1), spreads[1] / (1 + rebound), runs
                ),
                scatter=scatter,
            )
            if robot is None:
                self.fleet = learnt
            else:
                self.kickers[robot] = learnt

    def _equation(self, kick: Kick) -> tuple[float, float, float, float, float]:
        """The factors of rebound, weight and strength; the miss of the settings; and its error."""
        prior, known = self._prior.kicker(kick.robot), self.kickers[kick.robot]
        ball, kicker = kick.ball.real, kick.kicker.real
        if kick.climb:
            forward, doubt = _own_forward(kick, known)
            speed = prior.chip_strength.value * kick.power
            return (
                0.0,
                0.0,
                speed,
                hypot(forward, kick.climb) - speed,
                hypot(kick.error, doubt * 0.7),
            )
        speed = prior.strength.value * kick.power
        miss = _own_forward(kick, prior)[0] - speed
        return -ball, kicker, speed, miss, hypot(kick.error, _VELOCITY_ERROR * min(abs(ball), 1))

    def _covariance(self, robots: int, team_spread: float) -> Floats:
        """The prior: teammates are alike, and so are a robot's flat kicks and its chips."""
        both, chips = np.ones((2, 2)), np.diag((0.0, 1.0))
        shared = team_spread**2 * both + _CHIPPERS_SPREAD**2 * chips
        own = self._robot_spread**2 * both + _CHIPPER_SPREAD**2 * chips
        covariance = np.zeros((2 + 2 * robots, 2 + 2 * robots))
        blocks = shared[None, :, None] + np.eye(robots)[:, None, :, None] * own[None, :, None]
        covariance[2:, 2:] = blocks.reshape(2 * robots, -1)
        # The weight of the kicker's speed is carry * (1 + rebound).
        rebound, carry = self._prior.fleet.rebound, self._prior.fleet.carry
        effects = np.array([(1, 0), (carry.value, 1 + rebound.value)])
        covariance[:2, :2] = effects * (rebound.spread**2, carry.spread**2) @ effects.T
        return covariance


def _scatter(shares: Floats, misread: Floats, freedom: float, last: float) -> float:
    """How much kicks vary, from the shares by which they miss the fit and were measured wrongly.

    `freedom` is the part of their variance that the fit cannot have absorbed.
    """
    expected = last**2 + misread**2
    # A kick that was seen badly says little, and one far off was blocked.
    weights = (last**2 / expected) ** 2 * (shares**2 < 9 * expected)
    seen = float(weights @ (shares**2 - freedom * misread**2))
    variance = (_SCATTER_TRUST * KICK_SCATTER**2 + seen) / (
        _SCATTER_TRUST + freedom * weights.sum()
    )
    return clamp(sqrt(max(variance, 0.0)), *_SCATTERS)


def _own_forward(kick: Kick, known: KickerEstimates) -> tuple[float, float]:
    """The forward speed that the kicker itself gave the ball, and the doubt in it."""
    rebound, carry = known.rebound, known.carry
    carried = carry.value * kick.kicker.real
    meeting = kick.ball.real - carried
    doubt = hypot(rebound.spread * meeting, carry.spread * (1 + rebound.value) * kick.kicker.real)
    return kick.leaving.real - carried + rebound.value * meeting, doubt


def _recent() -> deque[Kick]:
    return deque(maxlen=_MEMORY)


def _angle() -> RobustMean:
    return RobustMean(0.15, 1.4, 0.015)
