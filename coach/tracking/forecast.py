"""Where the tracked ball will be a moment from now, and whose kicker it will touch."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from coach.settings.ball import BallSettings
from coach.tracking.ball import BallTracker
from coach.tracking.contacts import RELEASE, TOUCH, Surroundings
from coach.tracking.ground import roll, settles
from coach.tracking.robots import Row

OWN_SPAN = 0.04  # for this long a carried ball's own filter is as good as its carrier's
RESTING = 0.025  # slower than this is noise
OVERHEAD = 0.1  # a ball this high is taken to clear robots and walls
LONGEST = 0.5


class Forecast(NamedTuple):
    position: complex
    velocity: complex
    height: float = 0.0
    climb: float = 0.0
    holder: int | None = None


class Forecaster:
    """One for each viewpoint, since each remembers whom it last gave the ball."""

    def __init__(self, ball: BallTracker, model: BallSettings, surroundings: Surroundings) -> None:
        self.dribbling: Container[int] = ()  # slots that are known to run their dribblers
        self.idle: Container[int] = ()  # and those known not to
        self._ball = ball
        self._model = model
        self._surroundings = surroundings
        self._holder: int | None = None

    def at(self, time: float, robots: Sequence[Row]) -> Forecast:
        """The ball at `time`, among robots as they are by then."""
        forecast = self._forecast(time, robots)
        self._holder = forecast.holder
        return forecast

    def _forecast(self, time: float, robots: Sequence[Row]) -> Forecast:
        ground, flight, surroundings = self._ball.ground, self._ball.flight, self._surroundings
        start, velocity = ground.value, ground.rate
        seconds = min(max(time - ground.time, 0.0), LONGEST)
        reach = 0.03 + (abs(velocity) + 2) * seconds
        bodies = surroundings.bodies(robots, start, reach, self.dribbling)

        if flight.hop:
            hop = flight.hop.after(seconds, self._model)
            end = hop.position, hop.velocity
            if max(hop.height, flight.hop.height) < OVERHEAD:
                end = surroundings.rebound(start, end, seconds, bodies) or end
            return Forecast(*end, hop.height, hop.climb)

        carrier = ground.carrier(bodies)
        if carrier and carrier.outline.dribbler and carrier.slot not in self.idle:
            position, carried = carrier.carry(ground.grip)
            own = max(1 - seconds / OWN_SPAN, 0.0)
            position += own * (start + velocity * seconds - position)
            carried += own * 0.6 * (velocity - carried)
            return Forecast(position, carried, holder=carrier.slot)

        if abs(velocity) < RESTING:
            velocity = 0j
        end = start, velocity
        if seconds > 0:
            end = roll(end, ground.rolling_speed, seconds, self._model)
            end = surroundings.rebound(start, end, seconds, bodies) or end
        for body in bodies:
            if body.slot == self._holder:
                touches = body.on_kicker(end[0], RELEASE)
            else:
                touches = body.on_kicker(end[0], TOUCH) and settles(body, *end)
            if touches:
                return Forecast(*end, holder=body.slot)
        return Forecast(*end)
