"""A field with robots, a ball and cameras, stepped on simulated time."""

from math import cos, hypot, isfinite, sin
from random import Random
from typing import Any

from coach.codec import Reply
from coach.commands import Commands
from coach.errors import InputError
from coach.model.detections import CameraFrame, Geometry
from coach.model.geometry import ZERO, Vec, clamp, wrap
from coach.model.scene import Ball, Placement, Robot, Scene
from coach.settings import Settings
from coach.teams import Team
from drivers.settings_file import load_settings
from drivers.simulator.cameras import MAX_ROBOTS, Cameras
from drivers.simulator.physics.ball import RANDOM_STATES
from drivers.simulator.physics.state import BallState, Body, QueuedCommand, Table
from drivers.simulator.physics.step import advance, update_sensors
from drivers.simulator.start import Timing, build_robot, line_up, make_params
from drivers.simulator.truth import true_physics

BATTERY = 16.0  # volts
MAX_PLACED_SPEED = 30.0
MAX_PLACED_HEIGHT = 10.0
_REPORTED = ["present", "x", "y", "heading", "vx", "vy", "spin", "has_ball"]

_new = tuple.__new__  # half the time of calling a NamedTuple, and truth() runs every tick


class Simulator:
    """The same settings, seed and calls always give the same match."""

    def __init__(self, settings: Settings, seed: int) -> None:
        self.physics = true_physics(settings, seed)
        timing = Timing.of(settings.simulator.rate, self.physics)
        self.time = 0.0
        self.period = timing.period
        self._settings, self._seed = settings, seed
        self._steps = 0
        self._random = Random(seed)
        self._command_lag = timing.command[0]
        self._command_loss = settings.simulator.flaws.command_loss
        self._cameras = Cameras(settings, timing, self._random.getrandbits(64))
        self._params = make_params(settings, self.physics, timing).array
        self._ball = Table(BallState, 1)
        self._ball[0].random = Random(f"kicks {seed}").randrange(1, RANDOM_STATES)
        self._bodies = Table(Body, MAX_ROBOTS)
        self._queue = Table(QueuedCommand, self._command_lag + 1, MAX_ROBOTS).array
        self._names: list[tuple[Team, int]] = []
        self._rows: dict[Team, dict[int, int]] = {team: {} for team in Team}
        self._make_views()
        self._truth: Scene | None = None
        self.place(Placement(Ball(ZERO), tuple(line_up(settings))))

    def __setstate__(self, state: dict[str, object]) -> None:
        """Finish a copy, in which every view has become an array of its own."""
        self.__dict__.update(state)
        self._make_views()

    def send(self, team: Team, commands: Commands) -> None:
        """Transmit commands. Each robot follows its last one until the time-out."""
        rows, loss = self._rows[team], self._command_loss
        queue = self._queue[(self._steps + self._command_lag) % len(self._queue)]
        for robot_id, c in commands.items():
            if robot_id in rows and not (loss and self._random.random() < loss):
                queue[rows[robot_id]] = (True, c.forward, c.left, c.turn, c.kick, c.chip, c.dribble)

    def step(self) -> None:
        """Advance by one period."""
        ball, history = self._ball.array, self._cameras.history
        advance(self._params, ball, self._robots, self._queue, history, self._steps)
        self._steps += 1
        self.time = self._steps * self.period
        self._truth = None

    def frames(self) -> list[CameraFrame]:
        """The camera frames that have arrived since the last call."""
        return self._cameras.collect(self._steps, self._robots, self._names)

    def truth(self) -> Scene:
        """Where everything really is."""
        if self._truth is None:
            robots = []
            for (team, number), row in zip(self._names, self._reported.tolist(), strict=True):
                present, x, y, heading, vx, vy, spin, has_ball = row
                if present:
                    position, velocity = _new(Vec, (x, y)), _new(Vec, (vx, vy))
                    robot = (team, number, position, heading, velocity, spin, has_ball, 0.0)
                    robots.append(_new(Robot, robot))
            x, y, z, vx, vy, vz, wx, wy = self._reported_ball.item()
            kept = self.physics.roll_ratio  # the rest of the final roll comes from the spin
            rolling = hypot(wy + kept * (vx - wy), kept * (vy + wx) - wx)
            sliding = max(round(hypot(vx, vy) - rolling, 6), 0.0)
            ball = _new(Ball, (_new(Vec, (x, y)), _new(Vec, (vx, vy)), z, vz, 0.0, sliding))
            self._truth = _new(Scene, (self.time, ball, tuple(robots)))
        return self._truth

    def place(self, placement: Placement, *, rolling: bool = True) -> None:
        """Teleport the ball and robots, adding any robot that is not on the field.

        A ball given a velocity already rolls; without `rolling` it slides first, as if kicked.
        """
        _check(placement)
        if placement.ball:
            self._place_ball(placement.ball, rolling)
        for robot in placement.robots:
            self._place_robot(robot)
        self._changed()

    def remove(self, team: Team, robot_id: int) -> None:
        """Take a robot off the field, until it is placed again."""
        if robot_id in self._rows[team]:
            self._bodies[self._rows[team][robot_id]].present = False
            self._changed()

    def set_dead(self, team: Team, robot_id: int, dead: bool = True) -> None:
        """A dead robot is seen and can be pushed, but obeys nothing."""
        self._bodies[self._rows[team][robot_id]].dead = dead

    def since_kick(self, team: Team, robot_id: int) -> float:
        """Seconds since a robot's kicker struck the ball."""
        return float(self._robots["since_kick"][self._rows[team][robot_id]])

    def replies(self) -> dict[str, Reply]:
        """What each robot would answer over the radio now, by its name."""
        simulator, time = self._settings.simulator, self.time
        if not simulator.replies:
            return {}
        replies, recharge = {}, simulator.kicker_recharge
        rows = zip(self._labels, self._sensed.tolist(), strict=True)
        for (name, number), (present, dead, has_ball, since_kick) in rows:
            if present and not dead:
                charge = since_kick / recharge if since_kick < recharge else 1.0
                replies[name] = Reply(number, BATTERY, has_ball, charge, None, time)
        return replies

    def tables(self) -> tuple[Any, Any, Any, Any, Any]:
        """The live arrays that `advance` takes, for a kernel that steps many simulators."""
        return self._params, self._ball.array, self._robots, self._queue, self._cameras.history

    def geometry(self) -> Geometry:
        field = self._settings.field
        end_margin = field.margin if field.end_margin is None else field.end_margin
        return Geometry(field.model_dump() | {"end_margin": end_margin}, self._cameras.positions)

    def _make_views(self) -> None:
        self._robots = self._bodies.array[: len(self._names)]
        self._reported = self._robots[_REPORTED]
        self._sensed = self._robots[["present", "dead", "has_ball", "since_kick"]]
        self._labels = [(f"{team}{number}", number) for team, number in self._names]
        self._reported_ball = self._ball.array[["x", "y", "z", "vx", "vy", "vz", "wx", "wy"]]

    def _changed(self) -> None:
        update_sensors(self._params, self._ball.array, self._robots)
        self._truth = None

    def _within_walls(self, point: Vec) -> Vec:
        field = self._settings.field
        x = max(field.wall_x, field.half_length + field.goal_depth)
        y = field.wall_y
        return Vec(clamp(point.x, -x, x), clamp(point.y, -y, y))

    def _place_ball(self, ball: Ball, rolling: bool) -> None:
        state = self._ball[0]
        state.x, state.y = self._within_walls(ball.position)
        state.vx, state.vy = ball.velocity.capped(MAX_PLACED_SPEED)
        state.z = clamp(ball.height, 0.0, MAX_PLACED_HEIGHT)
        state.vz = clamp(ball.climb, -MAX_PLACED_SPEED, MAX_PLACED_SPEED)
        rolls = rolling and ball.height == ball.climb == 0
        state.wx, state.wy, state.wz = (-state.vy, state.vx, 0.0) if rolls else (0.0, 0.0, 0.0)

    def _place_robot(self, robot: Robot) -> None:
        rows = self._rows[robot.team]
        if robot.id not in rows:
            rows[robot.id] = len(self._names)
            self._names.append((robot.team, robot.id))
            self._make_views()
            build_robot(
                self._bodies[rows[robot.id]], robot, self._settings, self._seed, self._random
            )
        body = self._bodies[rows[robot.id]]
        velocity = robot.velocity.capped(body.max_speed)
        body.present = True
        body.x, body.y = self._within_walls(robot.position)
        body.heading = wrap(robot.heading)
        body.cos, body.sin = cos(robot.heading), sin(robot.heading)
        body.vx, body.vy = velocity
        body.measured_forward, body.measured_left = velocity.rotated(-robot.heading)
        body.spin = body.measured_spin = clamp(robot.spin, -body.max_turn_rate, body.max_turn_rate)
        # Commands meant for where it stood before would carry it off its new spot.
        body.silence = self._settings.simulator.command_timeout
        body.dribble = False
        body.wheel_speed = body.wheel_push = [0.0] * 4
        self._queue["waiting"][:, rows[robot.id]] = False


def _check(placement: Placement) -> None:
    ball = placement.ball
    numbers = [*ball.position, *ball.velocity, ball.height, ball.climb] if ball else []
    for robot in placement.robots:
        if not 0 <= robot.id < MAX_ROBOTS // 2:
            raise InputError(f"cannot place {robot.name}: ids run from 0 to {MAX_ROBOTS // 2 - 1}")
        numbers += [*robot.position, *robot.velocity, robot.heading, robot.spin]
    if not isfinite(hypot(*numbers)):
        raise InputError("cannot place anything at a position or speed that is not a number")


def warm_up() -> None:
    """Compile the kernels, or load them from Numba's cache."""
    simulator = Simulator(load_settings(), seed=0)
    while not simulator.frames():
        simulator.step()
