"""Turning settings into the simulator's starting state."""

from math import ceil, inf, pi
from random import Random
from typing import NamedTuple

from coach.model.geometry import Vec
from coach.model.scene import Robot
from coach.settings import Settings
from coach.teams import Team
from drivers.simulator.physics.state import Body, Params, Table
from drivers.simulator.truth import Physics, true_physics

SUBSTEPS_PER_SECOND = 300


class Timing(NamedTuple):
    """The step's length and the true delays, in seconds and in steps and substeps."""

    period: float
    substeps: int
    vision_delay: float
    command_delay: float

    @staticmethod
    def of(rate: float, physics: Physics) -> "Timing":
        substeps = ceil(SUBSTEPS_PER_SECOND / rate)
        return Timing(1 / rate, substeps, physics.vision_delay, physics.command_delay)

    @property
    def command(self) -> tuple[int, int]:
        """The steps, and then substeps, from sending a command to its effect."""
        return divmod(round(self.command_delay / self.period * self.substeps), self.substeps)

    @property
    def shutter(self) -> tuple[int, int, float]:
        """The vision delay as steps, substeps and seconds. Frames arrive as a step ends."""
        dt = self.period / self.substeps
        whole = int(self.vision_delay / dt + 1e-9)
        return *divmod(whole, self.substeps), self.vision_delay - whole * dt


def make_params(settings: Settings, physics: Physics, timing: Timing) -> Table[Params]:
    table = Table(Params, 1)
    params, field = table[0], settings.field
    keys = dict(settings.simulator) | physics._asdict()
    for name in Params.__annotations__.keys() & keys.keys():
        setattr(params, name, keys[name])

    params.period, params.substeps = timing.period, timing.substeps
    _, params.command_substep = timing.command
    _, substeps_after, params.shutter_lead = timing.shutter
    params.shutter_substep = timing.substeps - 1 - substeps_after

    params.half_length = field.half_length
    params.wall_x, params.wall_y, params.corner_cut = field.wall_x, field.wall_y, field.corner_cut
    params.goal_half_width = field.goal_width / 2
    params.goal_depth, params.goal_height = field.goal_depth, field.goal_height

    params.least_deflection, params.most_deflection = settings.simulator.deflection
    params.ball_radius = settings.ball.radius
    return table


def build_robot(body: Body, robot: Robot, settings: Settings, seed: int, random: Random) -> None:
    """Fill in what never changes of one robot."""
    team, simulator = settings.team(robot.team), settings.simulator
    own, physics = team.robots.of(robot.id), true_physics(settings, seed, robot.name)
    for name in Body.__annotations__.keys() & Physics._fields:
        setattr(body, name, getattr(physics, name))
    body.radius, body.front, body.height = own.radius, min(own.front, own.radius), own.height
    body.kicker_width = own.kicker_width
    body.has_dribbler = own.dribbler and physics.dribbler_grip > 0
    body.can_chip = team.kick.of(robot.id).chip

    # A robot that is stated to be slower or weaker than its team really is.
    usual = team.robots
    slower, turns_slower = own.max_speed < usual.max_speed, own.max_turn_rate < usual.max_turn_rate
    body.max_speed = min(simulator.max_speed, own.max_speed if slower else inf)
    body.max_turn_rate = min(simulator.max_turn_rate, own.max_turn_rate if turns_slower else inf)
    for name in "max_acceleration", "max_turn_acceleration":
        setattr(body, name, getattr(simulator, name) * (getattr(own, name) / getattr(usual, name)))

    body.motor_gain = [1 + simulator.motor_imbalance * random.uniform(-1, 1) for _ in range(4)]
    body.dead = robot.name in simulator.dead
    body.since_kick = body.since_fumble = simulator.kicker_recharge + 1


def line_up(settings: Settings) -> list[Robot]:
    """Every id and spare, in columns across its own half, blue at -x."""
    field, robots = settings.field, []
    for team, sign, heading in ((Team.BLUE, -1, 0.0), (Team.YELLOW, 1, pi)):
        ids = (*settings.team(team).ids, *settings.team(team).spares)
        columns = ceil(len(ids) / 4)
        rows = ceil(len(ids) / columns)
        depth = field.half_length - field.area_depth
        for index, robot_id in enumerate(ids):
            column, row = divmod(index, rows)
            x = depth * (columns - column) / (columns + 1)
            y = field.width * ((row + 1) / (rows + 1) - 0.5)
            robots.append(Robot(team, robot_id, Vec(x, y) * sign, heading))
    return robots
