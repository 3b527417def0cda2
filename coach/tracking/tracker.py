"""Merges the cameras' detections into one scene, and predicts it past the latency."""

from collections.abc import Mapping, Sequence
from math import inf, isfinite
from operator import itemgetter

from coach.codec import Reply
from coach.commands import Commands
from coach.estimation.estimator import Estimator
from coach.estimation.runs import Sighting
from coach.estimation.speeds import INTERVAL
from coach.model.body import FIRST_SLOT, IDS, TEAMS
from coach.model.detections import CameraFrame, Geometry
from coach.model.estimates import Estimates
from coach.model.geometry import Vec
from coach.model.scene import Ball, Placement, Robot, Scene
from coach.settings import Settings
from coach.teams import Team
from coach.tracking.ball import BallTracker
from coach.tracking.clock import MAX_CAMERAS, Clock
from coach.tracking.contacts import Obstacles
from coach.tracking.flight import Flight
from coach.tracking.forecast import Forecaster
from coach.tracking.robots import RobotTracker, Row

FARTHEST = 100.0  # a coordinate beyond this is corrupt
MAX_BALLS = 16  # in one frame
TELEPORT_TIME = 0.15  # what a simulator may take to obey, besides the latency
STALE_REPLY = 0.1  # seconds

_NAMES = [(team, number) for team in TEAMS for number in range(IDS)]
_SLOTS = {f"{team}{number}": slot for slot, (team, number) in enumerate(_NAMES)}
_new = tuple.__new__  # takes half the time of a named tuple's own constructor


class Tracker:
    def __init__(self, settings: Settings) -> None:
        self._stated_delay = settings.latency.total
        self._vision_share = settings.latency.vision / (self._stated_delay or 1.0)
        self._clock = Clock()
        self._obstacles = Obstacles(settings)
        self._robots = RobotTracker(settings)
        self._ball = BallTracker(self._obstacles, self._watched)
        self._forecasters = {
            viewer: Forecaster(self._ball, settings.ball, self._obstacles)
            for viewer in (*TEAMS, None)
        }
        self._now = -inf
        self._estimator = Estimator(settings, self._ball.cameras)
        self._next_look = -inf
        self._unlearnt: list[tuple[Sighting, int | None, float]] = []  # with holder and noise
        self._use_estimates()
        _warm_up(settings)

    @property
    def last_frame(self) -> float:
        """When the latest frame that was not a repeat arrived, on our clock."""
        return self._clock.received

    def set_geometry(self, geometry: Geometry) -> None:
        self._obstacles.resize(geometry.field)
        cameras = self._ball.cameras
        for camera, (x, y, height) in geometry.cameras.items():
            plausible = abs(x) + abs(y) < FARTHEST and 1 < height < FARTHEST
            if plausible and (camera in cameras or len(cameras) < MAX_CAMERAS):
                cameras[camera] = x, y, height

    def observe(self, frames: Sequence[CameraFrame]) -> None:
        """Take in the frames that have arrived, in any order."""
        self.learn()
        clock, ball = self._clock, self._ball
        dated = [(time, frame) for frame in frames if (time := clock.date(frame)) is not None]
        if not dated:
            return
        dated.sort(key=itemgetter(0))
        sightings: list[float] = []
        for time, frame in dated:
            camera = frame.camera
            for team, number, x, y, heading in frame.robots:
                if 0 <= number < IDS and abs(x) + abs(y) + abs(heading) < FARTHEST:
                    sightings += time, camera, FIRST_SLOT[team] + number, x, y, heading
        self._robots.observe(sightings, clock.period)

        ball.period = clock.period
        for time, frame in dated:
            if frame.balls:
                spots = [complex(x, y) for x, y in frame.balls if abs(x) + abs(y) < FARTHEST]
                spot = ball.see(time, frame.camera, spots[:MAX_BALLS]) if spots else None
                if spot is not None and self._estimator.active:
                    sighting = ball.sighting(time, frame.camera, spot)
                    self._unlearnt.append((sighting, ball.ground.holder, ball.ground.noise**0.5))
        ball.advance_hidden(clock.newest)

    def learn(self) -> None:
        """Learn from the last frames. Fits are slow, so this can wait until commands have left."""
        for seen in self._unlearnt:
            self._estimator.see(*seen)
        self._unlearnt = []
        if self._estimator.active and self._clock.newest > self._next_look:
            self._look(self._clock.newest)

    def hear(self, replies: Mapping[str, Reply], now: float) -> None:
        """Take the ball sensors' readings from the robots' newest replies, by robot name."""
        self._ball.sensors.hear(
            {
                _SLOTS[name]: reply.has_ball
                for name, reply in replies.items()
                if reply.has_ball is not None and now - reply.received < STALE_REPLY
            }
        )

    def record(self, team: Team, commands: Commands, now: float) -> None:
        """Note what a team's robots have just been told."""
        acting = self._acting(team, now)
        if isfinite(acting):
            self._robots.record(team, commands, acting)
            self._estimator.told(team, commands, acting)
        first, forecaster = FIRST_SLOT[team], self._forecasters[team]
        catch = self._estimator.estimates[team].catch_speed.value
        forecaster.catches = {
            first + n: catch for n, command in commands.items() if command.dribble
        }
        forecaster.idle = [first + n for n, command in commands.items() if not command.dribble]

    def placed(self, placement: Placement) -> None:
        """Apply a teleport now, and ignore the older frames that are still on their way."""
        clock = self._clock
        # Only the delay of a team that we drive is learnt, and so differs from the setting.
        delay = max(map(self._robots.delay, TEAMS), key=lambda d: abs(d - self._stated_delay))
        time = clock.capture(max(self._now, clock.received)) + delay * self._vision_share
        if not isfinite(time):
            return
        settling = time + delay * (1 - self._vision_share) + TELEPORT_TIME
        self.learn()
        self._estimator.forget(settling if placement.ball else -inf)
        for robot in placement.robots:
            self._robots.place(robot, time, settling)
        if placement.ball:
            self._ball.place(placement.ball, time, settling)

    def estimate(self) -> Scene:
        """The scene at the newest capture, with that frame's time stamp."""
        clock = self._clock
        return self._scene(clock.stamp, clock.newest, clock.newest, None)

    def view(self, team: Team, now: float) -> Scene:
        """The scene as it will be when a command that `team` sends now takes effect."""
        clock = self._clock
        self._now = now
        if clock.received == -inf:
            return self._scene(now, 0.0, 0.0, None)
        present = clock.newest + max(now - clock.received, 0.0)
        return self._scene(now, self._acting(team, now), present, team)

    def delay(self, team: Team) -> float:
        """The latency of the settings, as corrected by how late the team's robots respond."""
        return self._robots.delay(team)

    def estimates(self, team: Team) -> Estimates:
        """What a team has learnt so far."""
        return self._estimator.estimates[team]

    def _look(self, time: float) -> None:
        self._next_look = time + INTERVAL
        rows = self._watched(time)
        positions = {int(row[0]): complex(row[1], row[2]) for row in rows if row[7] < 0.05}
        self._estimator.look(time, positions, {team: self._robots.latency(team) for team in TEAMS})
        if self._estimator.update():
            self._use_estimates()

    def _use_estimates(self) -> None:
        estimates, shared = self._estimator.estimates, self._estimator.shared
        self._obstacles.model = shared.ball
        self._ball.flight.expect(shared.ball)
        self._ball.chip_angles = [estimates[team].fleet.chip_angle.value for team in TEAMS]
        for viewer, forecaster in self._forecasters.items():
            forecaster.model = (estimates[viewer] if viewer else shared).ball

    def _acting(self, team: Team, now: float) -> float:
        """The capture time of the first picture that could show a command sent now."""
        return self._clock.capture(now) + self._robots.delay(team)

    def _watched(self, time: float) -> list[Row]:
        newest = self._clock.newest
        return self._robots.rows(time, newest, newest, None)

    def _scene(self, label: float, time: float, present: float, viewer: Team | None) -> Scene:
        rows = self._robots.rows(time, self._clock.newest, present, viewer)
        position, velocity, height, climb, sliding, holders = self._forecasters[viewer].at(
            time, rows
        )
        robots = []
        for slot, x, y, heading, vx, vy, spin, unseen in rows:
            team, number = _NAMES[int(slot)]
            place, motion = _new(Vec, (x, y)), _new(Vec, (vx, vy))
            robots.append(
                _new(Robot, (team, number, place, heading, motion, spin, slot in holders, unseen))
            )
        place = _new(Vec, (position.real, position.imag))
        motion = _new(Vec, (velocity.real, velocity.imag))
        unseen = max(present - self._ball.seen, 0.0)
        ball = _new(Ball, (place, motion, height, climb, unseen, sliding))
        return _new(Scene, (label, ball, tuple(robots)))


def _warm_up(settings: Settings) -> None:
    """Compile or load every kernel now, and not in the middle of play."""
    robots, flight = RobotTracker(settings), Flight(settings.ball)
    robots.observe([], 1.0)
    robots.record(Team.BLUE, {}, 0.0)
    robots.place(Robot(Team.BLUE, 0, Vec(0.0, 0.0)), 0.0, 0.0)
    robots.rows(0.0, 0.0, 0.0, None)
    flight.start_kick(0.0, 0j, 0j, 0.0)
    flight.see(0.0, 0, (0.0, 0.0, 4.0), 0j, 1.0)
