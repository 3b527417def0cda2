"""Where the tracked ball will be a moment from now, and whose kicker it will touch."""

from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple

from coach.model.body import RELEASE, TOUCH, Body, Motion
from coach.settings.ball import BallSettings
from coach.tracking.ball import BallTracker
from coach.tracking.contacts import Obstacles
from coach.tracking.ground import roll, settles
from coach.tracking.robots import Row

OWN_SPAN = 0.04  # for this long a carried ball's own filter is as good as its carrier's
# A carried ball jerks to and fro and both filters overshoot it, so these add up to under 1.
OWN_SHARE, CARRIER_SHARE = 0.57, 0.39
RESTING = 0.025  # slower than this is noise
OVERHEAD = 0.1  # a ball this high is taken to clear robots and walls
CATCH = 0.15  # seconds in which a ball that has just reached a kicker may still jostle
LONGEST = 0.5


class Forecast(NamedTuple):
    position: complex
    velocity: complex
    height: float = 0.0
    climb: float = 0.0
    sliding: float = 0.0
    holders: Sequence[int] = ()  # two, when it is caught between kickers


class Forecaster:
    """Predicts the ball past the latency. Each team has its own, as it remembers the holder."""

    def __init__(self, ball: BallTracker, model: BallSettings, obstacles: Obstacles) -> None:
        self.model = model
        self.catches: Mapping[int, float] = {}  # by slot, of those known to run their dribblers
        self.idle: Container[int] = ()  # the slots known not to
        self._ball = ball
        self._obstacles = obstacles
        self._holders: dict[int, float] = {}  # since when

    def at(self, time: float, robots: Sequence[Row]) -> Forecast:
        """The ball at `time`, among robots as they are by then."""
        forecast = self._forecast(time, robots)
        self._holders = {slot: self._holders.get(slot, time) for slot in forecast.holders}
        return forecast

    def _forecast(self, time: float, robots: Sequence[Row]) -> Forecast:
        ground, flight, obstacles = self._ball.ground, self._ball.flight, self._obstacles
        start, velocity = ground.value, ground.rate
        seconds = min(max(time - ground.time, 0.0), LONGEST)
        reach = 0.03 + (abs(velocity) + 2) * seconds
        bodies = obstacles.bodies(robots, start, reach, self.catches)

        if flight.hop:
            hop = flight.hop.after(seconds, self.model)
            end = hop.position, hop.velocity
            if max(hop.height, flight.hop.height) < OVERHEAD:
                end = obstacles.rebound(start, end, seconds, bodies) or end
            sliding = 0.0 if hop.bounced else abs(end[1]) * (1 - self.model.first_hop_ratio)
            return Forecast(*end, hop.height, hop.climb, sliding)

        carrier = ground.carrier(bodies)
        if carrier and carrier.outline.dribbler and carrier.slot not in self.idle:
            position, carried = carrier.carry(ground.grip)
            own = max(1 - seconds / OWN_SPAN, 0.0)
            position += own * (start + velocity * seconds - position)
            carried += own * (OWN_SHARE * velocity + CARRIER_SHARE * carried - carried)
            end = position, carried
        else:
            end, carrier = (start, velocity if abs(velocity) > RESTING else 0j), None
            if seconds > 0:
                end = roll(end, ground.rolling_speed, seconds, self.model)
                end = obstacles.rebound(start, end, seconds, bodies) or end
        holders = [b.slot for b in bodies if b is carrier or self._touches(b, end, time)]
        sliding = 0.0 if holders else max(abs(end[1]) - ground.rolling_speed, 0.0)
        return Forecast(*end, 0.0, 0.0, sliding, holders)

    def _touches(self, body: Body, ball: Motion, time: float) -> bool:
        tracker = self._ball
        if body.slot in tracker.sensors.empty and tracker.hidden(tracker.ground.time):
            return False
        if body.slot in tracker.sensors.full and settles(body, *ball):
            return body.on_kicker(ball[0], 2 * RELEASE)
        if body.slot in self._holders:
            catching = time - self._holders[body.slot] < CATCH
            return body.on_kicker(ball[0], 2 * RELEASE if catching else RELEASE)
        return body.on_kicker(ball[0], TOUCH) and settles(body, *ball)
