"""Decides which detections are the ball, and whether it rolls or flies."""

from collections.abc import Callable, Sequence
from math import inf

from coach.estimation.runs import Sighting
from coach.model.body import IDS, RELEASE, Body
from coach.model.scene import Ball
from coach.tracking import kalman
from coach.tracking.candidates import Candidate, Candidates
from coach.tracking.contacts import Obstacles
from coach.tracking.flight import LOWEST_CLIMB, CameraPosition, Flight, Hop
from coach.tracking.ground import FASTEST, STRUCK, GroundBall
from coach.tracking.robot_filter import SEAM
from coach.tracking.robots import Row
from coach.tracking.sensors import BallSensors

HIDDEN = 3.5  # frames without a sighting after which the ball is not merely missed
NEAR = 0.04  # a ball this close to something may have been hit by it
GIVE_UP = 2.0  # seconds after which a lost ball yields even to what seemed a phantom


class BallTracker:
    def __init__(self, obstacles: Obstacles, robots: Callable[[float], list[Row]]) -> None:
        self.ground = GroundBall(obstacles)
        self.flight = Flight(obstacles.model)
        self.chip_angles = [0.0, 0.0]  # by team; 0 if it is not known to be fixed
        self.sensors = BallSensors()
        self.cameras: dict[int, CameraPosition] = {}
        self.seen = -inf
        self.period = 1 / 60
        self._obstacles = obstacles
        self._robots = robots
        self._candidates = Candidates()
        self._bodies: list[Body] = []  # the robots near it at the ground filter's time
        self._camera, self._camera_seen = -1, -inf  # the one believed where cameras disagree
        self._kicker: complex | None = None  # where it last was on a kicker, until it has left
        self._kicker_slot = 0
        self._found_at: complex | None = None  # until it has proved itself by moving
        self._settling = -inf

    def see(self, time: float, camera: int, spots: list[complex]) -> complex | None:
        """Take in one frame's detections. Returns the one that seems to be the ball, if any."""
        if time < self.seen - self.period / 4:
            return None
        if self.seen == -inf:
            self._restart(time, max(spots, key=self._obstacles.in_field), 0j)
        if self.flight.hop:
            self._fly(time)

        ground, lens, hop = self.ground, self.cameras.get(camera), self.flight.hop
        expected = ground.value + ground.rate * (time - ground.time)
        if hop and lens:
            height = hop.after(max(time - self.flight.time, 0.0), self._obstacles.model).height
            expected += (expected - complex(*lens[:2])) * height / max(lens[2] - height, 0.5)
        if len(spots) > 1:
            spots.sort(key=lambda spot: abs(spot - expected))
        candidates = self._candidates
        phantom = candidates.all and candidates.is_phantom(spots[0], expected, self.seen)
        nearest, distance = spots[0], abs(spots[0] - expected)
        accepted = not phantom and self._accept(time, camera, nearest, distance)
        for spot in spots[accepted:]:
            self._see_candidate(time, spot)
        return nearest if accepted or (distance < 0.15 and not phantom) else None

    def sighting(self, time: float, camera: int, spot: complex) -> Sighting:
        """A detection that `see` has just returned, as the estimators need it."""
        ground, hop, obstacles, bodies = self.ground, self.flight.hop, self._obstacles, self._bodies
        model, point = obstacles.model, hop.position if hop else spot
        if hop and hop.height < 0.25:
            bodies = obstacles.bodies(self._robots(time), point, 0.15)
        slides = abs(ground.rate) > ground.rolling_speed
        slowing = model.slide_deceleration if slides else model.roll_deceleration
        height, gap = hop.height if hop else None, obstacles.gap(point, bodies)
        return Sighting(time, spot, camera, ground.rate, slowing, height, bodies, gap)

    def hidden(self, time: float) -> bool:
        return time - self.seen > HIDDEN * self.period

    def advance_hidden(self, time: float) -> None:
        """Predict an unseen ball up to `time`. Call it after all frames up to then."""
        if self._candidates.all:
            self._candidates.forget(time, self.period)
        ground = self.ground
        if HIDDEN * self.period < time - self.seen < inf and time > ground.time:
            if self.flight.hop:
                self._fly(time)
            else:
                self._advance(time, None)
                self._find_hidden_holder(time)

    def place(self, ball: Ball, time: float, settling: float) -> None:
        position, velocity = complex(*ball.position), complex(*ball.velocity)
        self._restart(time, position, velocity)
        self.ground.rate_variance = (0.03 + 0.3 * abs(velocity)) ** 2
        self._found_at, self._settling = None, settling
        if ball.height > 0 or ball.climb > 0:
            self.flight.start_hop(time, Hop(position, velocity, ball.height, ball.climb, False))

    def _accept(self, time: float, camera: int, spot: complex, distance: float) -> bool:
        """Use a sighting if it can be the ball."""
        unseen, period = time - self.seen, self.period
        if distance > NEAR + FASTEST * min(max(unseen, period), 2 * period):
            return False
        if time < self._settling and distance > NEAR:
            return False
        airborne = self.flight.hop is not None
        if not airborne and not self._on_ground(time, camera, spot):
            return False
        if self.flight.active or self._kicker is not None:
            self._try_flight(time, camera, spot)
            if airborne and not self.flight.hop:  # it hit something
                self.ground.restart(time, spot, self.ground.rate / 2, 1.0)
        if self._found_at is not None and abs(spot - self._found_at) > 0.1:
            self._found_at = None
        return True

    def _on_ground(self, time: float, camera: int, spot: complex) -> bool:
        ground, period, unseen = self.ground, self.period, time - self.seen
        if time - ground.time > period / 8:
            self._advance(time, spot)
        bodies = self._bodies
        miss = spot - ground.value - ground.rate * (time - ground.time)
        surprise = kalman.surprise(ground, miss)
        if camera != self._camera:
            if time - self._camera_seen > 1.6 * period:
                if surprise > STRUCK:
                    ground.value_variance += SEAM**2
                    surprise = kalman.surprise(ground, miss)
                self._camera = camera
            elif ground.holder is not None and unseen > period / 2 and abs(miss) > 1.5 * SEAM:
                self._camera = camera  # the first to see a kick
            elif surprise > STRUCK:
                return abs(miss) < 0.15  # the ball all right, as this camera is calibrated

        if unseen > HIDDEN * period:
            if abs(miss) > 0.01 + 4 * ground.noise**0.5:
                ground.restart(time, spot, ground.rate, 4.0)
                miss = 0j
        elif surprise > STRUCK:
            if self._may_be_hit(max(unseen, period)):
                ground.strike(miss, max(unseen, period), bodies)
            elif surprise > 2 * STRUCK and abs(miss) > 0.01:
                return False
        ground.correct(miss)
        if bodies or ground.holder is not None:
            ground.find_holder(bodies)
            if ground.holder is not None:
                self._kicker, self._kicker_slot = ground.value, ground.holder
            elif ground.struck == ground.time:
                self._note_one_touch(bodies)
        if self.sensors.full:
            self.sensors.check(time, ground.value, bodies)
        if camera == self._camera:
            self._camera_seen = time
        self.seen = max(time, self.seen)
        return True

    def _advance(self, time: float, spot: complex | None) -> None:
        ground = self.ground
        reach = 0.06 + (abs(ground.rate) + 2) * min(time - ground.time, 0.1)
        self._bodies = self._obstacles.bodies(self._robots(time), ground.value, reach)
        ground.advance(time, self._bodies, spot)

    def _find_hidden_holder(self, time: float) -> None:
        """Give an unseen ball to the robot whose sensor has it, or else to one that it touches."""
        ground, sensors = self.ground, self.sensors
        if sensors.full and ground.holder not in sensors.full:
            rows = [row for row in self._robots(time) if row[0] in sensors.full]
            if bodies := self._obstacles.bodies(rows, ground.value, inf):
                body = min(bodies, key=lambda body: abs(body.position - ground.value))
                ground.restart(time, *body.carry(body.outline.face), 0.25)
                self._bodies = [body]
        ground.find_holder([body for body in self._bodies if body.slot not in sensors.empty])
        if ground.holder is not None:
            self._kicker, self._kicker_slot = ground.value, ground.holder
        elif self._kicker_slot not in sensors.empty:  # a sensor reports a kick before vision does
            self._kicker = None

    def _may_be_hit(self, seconds: float) -> bool:
        ground = self.ground
        reach = NEAR + abs(ground.rate) * seconds
        return (
            ground.time - ground.struck < 0.1
            or self._obstacles.near_wall(ground.value, reach)
            or any(abs(ground.value - b.position) < b.outline.hull + reach for b in self._bodies)
        )

    def _note_one_touch(self, bodies: Sequence[Body]) -> None:
        for body in bodies:
            local, outline = body.local(self.ground.value), body.outline
            if local.real > outline.face and abs(local.imag) < local.real / 2:
                self._kicker, self._kicker_slot = body.carry(outline.face)[0], body.slot

    def _try_flight(self, time: float, camera: int, spot: complex) -> None:
        ground, flight, lens = self.ground, self.flight, self.cameras.get(camera)
        if not lens:
            return
        # Time stamps and calibration are never perfect, whatever a resting ball suggests.
        noise = 1.3 * ground.noise + 0.001**2 + (0.0005 * abs(ground.rate)) ** 2
        if flight.active:
            flight.see(time, camera, lens, spot, noise)
        if flight.promising:  # a lob only seems to touch the robots that it passes over
            self._kicker = None
        elif ground.holder is not None:
            flight.stop()
        elif self._kicker is not None and abs(spot - self._kicker) > RELEASE / 2:
            flight.start_kick(time, self._kicker, spot, self.chip_angles[self._kicker_slot // IDS])
            flight.see(time, camera, lens, spot, noise)
            self._kicker = None
        if hop := flight.hop:
            ground.restart(time, hop.position, hop.velocity, 0.05)
            self.seen, self._bodies = max(time, self.seen), []

    def _fly(self, time: float) -> None:
        """Bounce a flying ball as often as it has touched down by `time`."""
        flight = self.flight
        while (hop := flight.hop) and (landing := flight.time + hop.remaining) < time:
            hop = hop.bounce(self._obstacles.model)
            self.ground.restart(landing, hop.position, hop.velocity, 0.05)
            self.ground.value_variance += 0.01**2
            if hop.climb < LOWEST_CLIMB:
                flight.stop()
            else:
                flight.start_hop(landing, hop)

    def _see_candidate(self, time: float, spot: complex) -> None:
        candidate = self._candidates.see(time, spot, self.period)
        if candidate.frames > 1 and time > self._settling and self._replaces_ball(candidate, time):
            robots = self._obstacles.bodies(self._robots(time), spot, 0.0)
            # A patch of a robot's pattern is the commonest phantom.
            if all(abs(spot - robot.position) > robot.outline.face - 0.03 for robot in robots):
                self._candidates.all = [c for c in self._candidates.all if c is not candidate]
                kicker = self._kicker
                self._restart(time, spot, candidate.velocity)
                if kicker is not None and abs(candidate.velocity) > 1:  # kicked out of hiding
                    self._kicker = kicker
                self._found_at = None if candidate.moved else spot

    def _replaces_ball(self, candidate: Candidate, time: float) -> bool:
        ground, in_field = self.ground, self._obstacles.in_field
        unseen, inside = time - self.seen, in_field(candidate.position)
        if unseen < 1.5 * self.period:
            # Both are in sight. One that plays beats one that is out or has never moved.
            idle = self._found_at is not None or not in_field(ground.value)
            playing = candidate.moved and candidate.frames > 5 and inside
            return playing and idle and abs(ground.rate) < 0.1
        covered = bool(self._bodies)
        if candidate.born < self.seen - 0.05 and not (candidate.moved and inside):
            return unseen > GIVE_UP and not covered and inside
        if abs(candidate.origin - ground.value) < 0.3:
            return True
        # A ball that a robot was already hiding is probably still there.
        hiding = covered and not candidate.moved and candidate.born - self.seen > 0.25
        return candidate.frames >= (30 if hiding else 3)

    def _restart(self, time: float, position: complex, velocity: complex) -> None:
        self.ground.restart(time, position, velocity, 0.25)
        self.flight.stop()
        self.seen, self._found_at, self._kicker = time, position, None
        self._camera, self._camera_seen = -1, -inf
        self._bodies = self._obstacles.bodies(self._robots(time), position, NEAR)
