"""Compiled loops that start and step many fields with the simulator's own `advance`.

`fields` holds the parameters, balls, robots and command queues of `Simulator.tables`, each with a
row for every field. `tables` receives what `State` is built from.
"""

from typing import Any

import numpy as np

from coach.compiled import kernel
from coach.learning.actions import DRIBBLE, FORWARD, KICK, LEFT, TURN
from coach.learning.state import BALL, FACING, HAS_BALL, HEIGHT, OWN, POSITION, SPIN, VELOCITY
from drivers.simulator.physics.step import advance, update_sensors


@kernel
def start_fields(
    fields: Any, which: Any, blanks: Any, draws: Any, starts: Any, tables: Any
) -> None:
    """Each of `which` copies the blank field that its draw picks, and is set up as its start."""
    params, balls, robots, queues = fields
    blank_params, blank_balls, blank_robots, blank_queues = blanks
    for start, field in enumerate(which):
        blank = draws[start] % len(blank_params)
        params[field, 0], balls[field, 0] = blank_params[blank, 0], blank_balls[blank, 0]
        ball, velocity = balls[field, 0], starts.ball_velocity[start]
        ball.x, ball.y = starts.ball[start].real, starts.ball[start].imag
        ball.vx, ball.vy = velocity.real, velocity.imag
        ball.wx, ball.wy = -ball.vy, ball.vx  # it rolls
        ball.random = draws[start]
        for row in range(robots.shape[1]):
            robots[field, row] = blank_robots[blank, row]
            robot, heading = robots[field, row], starts.headings[start, row]
            robot.x, robot.y = starts.positions[start, row].real, starts.positions[start, row].imag
            robot.heading, robot.cos, robot.sin = heading, np.cos(heading), np.sin(heading)
            for slot in range(queues.shape[1]):
                queues[field, slot, row] = blank_queues[blank, slot, row]
        update_sensors(params[field], balls[field], robots[field])
        _write_tables(ball, robots[field], tables[field])


@kernel
def step_fields(
    fields: Any,
    history: Any,
    ticks: Any,
    playing: Any,
    wanted: Any,
    commanded: Any,
    limits: Any,
    cooldown: float,
    repeat: int,
    lines: complex,
    tables: Any,
) -> None:
    """Play `repeat` ticks on each field, or until its ball is over the `lines`."""
    all_params, balls, all_robots, queues = fields
    for field in np.flatnonzero(playing):
        params, robots, queue = all_params[field], all_robots[field], queues[field]
        ball, period = balls[field, 0], params[0].period
        for _ in range(repeat):
            for agent in range(wanted.shape[1]):
                robot, action, last = robots[agent], wanted[field, agent], commanded[field, agent]
                command = queue[(ticks[field] + len(queue) - 1) % len(queue), agent]
                command.waiting, command.dribble = True, action[DRIBBLE] > 0
                command.kick = max(action[KICK], 0.0) if robot.since_kick >= cooldown else 0.0
                carrying = int(robot.has_ball and command.dribble)
                _limit(robot, action, last, limits[carrying], period, command)
            advance(params, balls[field], robots, queue, history, ticks[field])
            ticks[field] += 1
            if abs(ball.x) > lines.real or abs(ball.y) > lines.imag:
                break
        _write_tables(ball, robots, tables[field])


@kernel
def _limit(robot: Any, action: Any, last: Any, limits: Any, period: float, command: Any) -> None:
    """Hold a command to the speeds and accelerations that `Limiter` allows in a match."""
    facing = complex(robot.cos, robot.sin)
    velocity = _capped(complex(action[FORWARD], action[LEFT]), limits[0]) * facing
    last[0] += _capped(velocity - last[0], limits[1] * period)
    last[1] += _capped(_capped(complex(action[TURN]), limits[2]) - last[1], limits[3] * period)
    half_turn = last[1].real * period / 2  # the robot turns while it obeys
    own = last[0] * facing.conjugate() * complex(1 - half_turn**2 / 2, -half_turn)
    command.forward, command.left, command.turn = own.real, own.imag, last[1].real


@kernel
def _capped(vector: complex, most: float) -> complex:
    squared = vector.real**2 + vector.imag**2
    return vector if squared <= most**2 else vector * float(most / np.sqrt(squared))


@kernel
def _write_tables(ball: Any, robots: Any, tables: Any) -> None:
    """The agents are the first robots. In its own table, each changes places with the first."""
    for agent, table in enumerate(tables):
        table[BALL, POSITION] = complex(ball.x, ball.y)
        table[BALL, VELOCITY] = complex(ball.vx, ball.vy)
        table[BALL, HEIGHT] = ball.z
        for index, robot in enumerate(robots):
            row = OWN + (0 if index == agent else agent if index == 0 else index)
            table[row, POSITION] = complex(robot.x, robot.y)
            table[row, VELOCITY] = complex(robot.vx, robot.vy)
            table[row, FACING] = complex(robot.cos, robot.sin)
            table[row, SPIN], table[row, HAS_BALL] = robot.spin, robot.has_ball
