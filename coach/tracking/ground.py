"""The ball on the carpet: sliding, rolling, rebounding, struck or carried."""

from collections.abc import Sequence
from math import inf

from coach.model.body import RELEASE, TOUCH, Body, Motion
from coach.settings.ball import BallSettings
from coach.tracking import kalman
from coach.tracking.contacts import Obstacles

FASTEST = 10.0
STRUCK = 16.0  # the surprise that only a blow explains
# How fast the velocity's variance grows; see kalman.spread.
PROCESS_NOISE_ROLLING = 0.001
PROCESS_NOISE_SLIDING = 0.06
PROCESS_NOISE_REBOUNDED = 0.4
PROCESS_NOISE_CARRIED = 0.7
SETTLING = 0.12  # after a blow, the ball's spin takes about this long to match its speed
CARRIER_PULL = 0.2  # how far each step draws a carried ball's velocity to its carrier's
GRIP_GAIN = 0.3
# How much of the measured change of velocity is believed at a kick, and just after.
ALONG_KICK, ACROSS_KICK, AFTER_KICK = 0.87, 0.3, 0.6


def roll(motion: Motion, rolling_speed: float, seconds: float, model: BallSettings) -> Motion:
    """A free ball after `seconds`. It slides until it has slowed to `rolling_speed`."""
    position, velocity = motion
    speed = abs(velocity)
    if speed == 0.0:
        return motion
    direction = velocity / speed
    if speed > rolling_speed:
        sliding = min(seconds, (speed - rolling_speed) / model.slide_deceleration)
        slower = speed - sliding * model.slide_deceleration
        position += direction * (speed + slower) / 2 * sliding
        speed, seconds = slower, seconds - sliding
    slower = speed - seconds * model.roll_deceleration
    if slower < 0:
        slower, seconds = 0.0, speed / model.roll_deceleration
    return position + direction * (speed + slower) / 2 * seconds, direction * slower


class GroundBall:
    """A `kalman.Filter` of the ball's position."""

    def __init__(self, obstacles: Obstacles) -> None:
        self.value = self.rate = self.acceleration = self.trend = 0j
        self.value_variance = self.covariance = self.rate_variance = 0.0
        self.noise = 0.002**2
        self.time = -inf
        self.rolling_speed = inf
        self.holder: int | None = None  # the slot of the robot whose kicker it touches
        self.grip = 0j  # where, in that robot's frame
        self.struck = -inf
        self._kick: complex | None = None  # the kicker's direction, if the last blow was a kick
        self._obstacles = obstacles

    def restart(self, time: float, position: complex, velocity: complex, variance: float) -> None:
        kalman.restart(self, position, velocity, variance)
        self.time, self.rolling_speed, self.holder, self._kick = time, inf, None, None

    def carrier(self, bodies: Sequence[Body]) -> Body | None:
        for body in bodies:
            if body.slot == self.holder:
                return body
        return None

    def advance(self, time: float, bodies: Sequence[Body], seen: complex | None) -> None:
        """Move on to `time`. A sighting, if there is one, tells whether a rebound happened."""
        seconds, start = time - self.time, self.value
        self.time = time
        carrier = self.carrier(bodies) if bodies else None
        since_blow = time - self.struck
        if carrier and seen is None:
            # Another robot can still knock it off the kicker.
            end = carrier.carry(self.grip)
            others = [body for body in bodies if body is not carrier]
            self.value, self.rate = self._obstacles.rebound(start, end, seconds, others) or end
            self.grip = carrier.local(self.value)
        elif carrier and since_blow > 2.5 * seconds:
            self.rate += CARRIER_PULL * (carrier.carry(self.grip)[1] - self.rate)
            kalman.coast(self, seconds)
        else:
            end = roll((start, self.rate), self.rolling_speed, seconds, self._obstacles.model)
            rebound = self._obstacles.rebound(start, end, seconds, bodies)
            if rebound and (seen is None or abs(seen - rebound[0]) < abs(seen - end[0])):
                self._allow_impulse(abs(rebound[1] - end[1]) * 0.3, seconds)
                self.struck, self._kick = time, None
                self.rolling_speed = _after_rebound(end[1], rebound[1], self._obstacles.model)
                end = rebound
            self.value, self.rate = end
            self.acceleration = 0j

        if since_blow < SETTLING and self._kick is None:
            process_noise = PROCESS_NOISE_REBOUNDED
        elif since_blow < SETTLING or abs(self.rate) > self.rolling_speed:
            process_noise = PROCESS_NOISE_SLIDING
        else:
            process_noise = PROCESS_NOISE_CARRIED if carrier else PROCESS_NOISE_ROLLING
        kalman.spread(self, seconds, process_noise)

    def strike(self, miss: complex, seconds: float, bodies: Sequence[Body]) -> None:
        """Allow for a blow, within the last `seconds`, that put the ball `miss` from its path."""
        carrier = self.carrier(bodies)
        if carrier and (miss / carrier.facing).real < 0.7 * abs(miss):
            return  # a carried ball can only be kicked forwards
        self._allow_impulse(0.7 * abs(miss) / seconds, seconds)
        self.trend = 0j
        if self.time - self.struck > 2.5 * seconds or self._kick is None:
            before = self.value - self.rate * seconds
            kickers = (body.facing for body in bodies if body.on_kicker(before, 0.05))
            self._kick = next((facing for facing in kickers if (miss / facing).real > 0), None)
            self.struck, self.rolling_speed = self.time, inf

    def correct(self, miss: complex) -> None:
        before = self.rate
        kalman.correct(self, miss, 2)
        if self._kick and self.time - self.struck < SETTLING:
            self._follow_kick(self._kick, before)
        if (speed := abs(self.rate)) > FASTEST:
            self.rate *= FASTEST / speed

    def find_holder(self, bodies: Sequence[Body]) -> None:
        carrier = self.carrier(bodies)
        if carrier and carrier.on_kicker(self.value, RELEASE):
            self.grip += GRIP_GAIN * (carrier.local(self.value) - self.grip)
            return
        self.holder = None
        for body in bodies:
            if body.on_kicker(self.value, TOUCH) and settles(body, self.value, self.rate):
                self.holder, self.grip = body.slot, body.local(self.value)
                self._allow_impulse(0.5 * abs(body.carry(self.grip)[1] - self.rate), 0.02)
                return

    def _follow_kick(self, direction: complex, before: complex) -> None:
        """Steady the first noisy frames of a kick, and work out where its slide will end."""
        age, model, change = (
            self.time - self.struck,
            self._obstacles.model,
            (self.rate - before) / direction,
        )
        if age == 0 and abs(change.imag) < change.real / 3:
            # One frame says less about a kick's direction than the kicker's heading does.
            change = complex(change.real * ALONG_KICK, change.imag * ACROSS_KICK)
        elif 0 < age < SETTLING / 3:
            change *= AFTER_KICK
        self.rate = before + change * direction
        speed = abs(self.rate)
        kick = speed + model.slide_deceleration * (age + 0.025)
        self.rolling_speed = min(model.roll_ratio * kick, speed)

    def _allow_impulse(self, speed: float, seconds: float) -> None:
        """Allow for a change of velocity by about `speed`, early in the last `seconds`."""
        variance = speed * speed
        self.value_variance += variance * seconds * seconds * 0.85
        self.covariance += variance * seconds * 0.88
        self.rate_variance += variance


def _after_rebound(before: complex, after: complex, model: BallSettings) -> float:
    """The speed at which a ball rolls again. It has no spin to match its new direction."""
    normal = (after - before) / (abs(after - before) or 1.0)
    return abs(after - normal * (1 - model.roll_ratio) * max((after * normal.conjugate()).real, 0))


def settles(body: Body, position: complex, velocity: complex) -> bool:
    """Whether a ball at a kicker is neither passing it nor leaving it."""
    relative = (velocity - body.carry(body.local(position))[1]) / body.facing
    return relative.real < 0.35 and abs(relative.imag) < 0.8
