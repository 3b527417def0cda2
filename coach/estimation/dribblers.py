"""Learns how well one team's dribblers catch the ball and hold it."""

from math import inf

from coach.commands import Command
from coach.estimation.robust import Threshold
from coach.estimation.runs import Sighting
from coach.model.body import Body

_CATCH_TIME = 0.2  # a ball that is still at the kicker after this long was caught
_LOST = 0.035  # metres from the kicker's face
_SMOOTHING = 0.12  # seconds that a load must last to move the ball
_WINDOW = 0.4  # seconds of carrying that make one sample
_LEAST_LOAD = 1.2  # m/s²; a ball that is lost under less was not lost to the load


class DribblerEstimator:
    def __init__(self) -> None:
        self.catch_speed = Threshold(0.8, 30.0)
        self.grip = Threshold(1.0, 500.0)
        self.slot: int | None = None  # the robot that is catching or carrying the ball
        self._since = -inf
        self._arrival = 0.0  # the ball's speed, while it is not yet known to be caught
        self._arm = 0.0
        self._told: tuple[float, complex] | None = None  # when, and the velocity of the kicker
        self._load, self._peak, self._earlier_peak = 0j, 0.0, 0.0

    def forget(self) -> None:
        self.slot = None

    def arrives(self, ball: Sighting, body: Body) -> None:
        """Start on a ball that is about to reach a running dribbler, if it comes squarely."""
        local, velocity = body.local(ball.spot), (ball.velocity - body.velocity) / body.facing
        if local.real > 0 and -velocity.real > max(1.0, 2 * abs(velocity.imag)):
            seconds = (body.outline.face - local.real) / velocity.real
            if abs(local.imag + velocity.imag * seconds) < body.outline.half_kicker - 0.012:
                self._start(ball.time + seconds, body)
                self._arrival = -velocity.real - ball.slowing * seconds

    def holds(self, time: float, body: Body) -> None:
        """Start on a ball that lies at a running dribbler."""
        self._start(time, body)

    def told(self, command: Command, time: float) -> None:
        """Take the robot's command, from which the load on its dribbler follows."""
        # A robot that has fumbled stops its dribbler, but that catch must still count.
        met = self._arrival and time > self._since
        if command.kick or not (command.dribble or met):
            self.slot = None
            return
        velocity = complex(command.forward, command.left + command.turn * self._arm)
        if self._told and (seconds := time - self._told[0]) > 0.002:
            load = (velocity - self._told[1]) / seconds + 1j * command.turn * velocity
            self._load += (load - self._load) * seconds / (_SMOOTHING + seconds)
            # The face pushes the ball forwards with no help from the dribbler.
            self._peak = max(self._peak, abs(complex(min(self._load.real, 0), self._load.imag)))
        self._told = time, velocity

    def see(self, ball: Sighting) -> bool:
        """Follow the ball. True if that gave a sample."""
        age, body = ball.time - self._since, None
        for each in ball.bodies:
            if each.slot == self.slot:
                body = each
            elif each.gap(ball.spot) < 0.03:  # another robot has a say in it
                self.slot = None
                return False
        held = body is not None and body.on_kicker(ball.spot, _LOST)
        if self._arrival:
            if age < _CATCH_TIME:
                return False
            self.catch_speed.add(max(self._arrival, 0.5), not held)
            self.slot = None
            return True
        if held and age < _WINDOW:
            return False
        load = self._peak if held else max(self._peak, self._earlier_peak)
        counts = load > _LEAST_LOAD and age < 2 * _WINDOW
        if counts:
            self.grip.add(load, not held)
        self._since, self._peak, self._earlier_peak = ball.time, 0.0, self._peak
        self.slot = self.slot if held else None
        return counts

    def _start(self, time: float, body: Body) -> None:
        self.slot, self._since, self._arm = body.slot, time, body.outline.face
        self._arrival, self._told = 0.0, None
        self._load, self._peak, self._earlier_peak = 0j, 0.0, 0.0
