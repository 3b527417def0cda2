"""Turning settings into the simulator's starting state."""

from math import ceil, pi
from random import Random
from typing import NamedTuple

from coach.model.geometry import Vec
from coach.model.scene import Robot
from coach.settings import Settings
from coach.teams import Team
from drivers.simulator.physics.state import Body, Params, Table

SUBSTEPS_PER_SECOND = 300


class Timing(NamedTuple):
    """The step's length and the true delays, in seconds and in steps and substeps."""

    period: float
    substeps: int
    vision_delay: float
    command_delay: float

    @staticmethod
    def of(settings: Settings) -> "Timing":
        simulator, latency = settings.simulator, settings.latency
        return Timing(
            1 / simulator.rate,
            ceil(SUBSTEPS_PER_SECOND / simulator.rate),
            latency.vision if simulator.vision_delay is None else simulator.vision_delay,
            latency.command if simulator.command_delay is None else simulator.command_delay,
        )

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


def make_params(settings: Settings, timing: Timing) -> Table[Params]:
    table = Table(Params, 1)
    params, field, ball, simulator = table[0], settings.field, settings.ball, settings.simulator
    for name in Params.__annotations__.keys() & type(simulator).model_fields.keys():
        setattr(params, name, getattr(simulator, name))

    params.period, params.substeps = timing.period, timing.substeps
    _, params.command_substep = timing.command
    _, substeps_after, params.shutter_lead = timing.shutter
    params.shutter_substep = timing.substeps - 1 - substeps_after

    params.half_length, params.half_width = field.half_length, field.half_width
    params.margin, params.corner_cut = field.margin, field.corner_cut
    params.goal_half_width = field.goal_width / 2
    params.goal_depth, params.goal_height = field.goal_depth, field.goal_height

    params.ball_radius, params.roll_ratio, params.floor_bounce = (
        ball.radius,
        ball.roll_ratio,
        ball.bounce,
    )
    params.slide_deceleration = ball.slide_deceleration * simulator.ball_friction
    params.roll_deceleration = ball.roll_deceleration * simulator.ball_friction
    return table


def build_robot(body: Body, robot: Robot, settings: Settings, random: Random) -> None:
    team, simulator = settings.team(robot.team), settings.simulator
    shape = team.robots
    body.radius, body.front, body.height = (
        shape.radius,
        min(shape.front, shape.radius),
        shape.height,
    )
    body.kicker_width = shape.kicker_width
    body.has_dribbler = shape.dribbler and simulator.dribbler_grip > 0
    body.can_chip = team.kick.chip
    body.motor_gain = [1 + simulator.motor_imbalance * random.uniform(-1, 1) for _ in range(4)]
    body.dead = robot.name in simulator.dead
    body.since_kick = simulator.kicker_recharge + 1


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
