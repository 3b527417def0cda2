"""From a policy's action to an intent."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from coach import skills
from coach.errors import InputError
from coach.learning.state import Numbers
from coach.model.geometry import ZERO, Vec
from coach.model.intent import Intent
from coach.model.scene import Robot
from coach.model.world import World, nearest
from coach.settings import TeamSettings

Skill: TypeAlias = Callable[[World, Robot, Vec], Intent]  # the point is the task's target

FORWARD, LEFT, TURN, KICK, DRIBBLE = range(VELOCITY_ACTIONS := 5)


def velocity_scale(team: TeamSettings) -> Numbers:
    """What a velocity action of 1 means in each place."""
    robots = team.robots
    speed = robots.max_speed
    return np.array([speed, speed, robots.max_turn_rate, team.kick.max_power, robots.dribbler])


def checked(actions: ArrayLike, agents: int, choices: Sequence[Skill]) -> Numbers:
    """[agent] skills' numbers, or without `choices` [agent, 5] velocity actions within ±1."""
    try:
        given = np.asarray(actions, np.float64)
    except (TypeError, ValueError):
        given = np.empty(0)
    if choices:
        if given.size == agents and np.isin(given, range(len(choices))).all():
            return given.reshape(agents)
        wanted = f"a skill's number, 0 to {len(choices) - 1}"
    else:
        shaped = given.shape[-1:] == (VELOCITY_ACTIONS,) and given.size == agents * VELOCITY_ACTIONS
        if shaped and np.isfinite(given).all():
            return np.minimum(np.maximum(given, -1.0), 1.0).reshape(agents, VELOCITY_ACTIONS)
        wanted = "five finite numbers: forward, left, turn, kick and dribble"
    raise InputError(f"each of {agents} actions must be {wanted}. Got {actions!r:.80}")


def intent_of(
    action: Numbers, choices: Sequence[Skill], world: World, robot: Robot, target: Vec
) -> Intent:
    if choices:
        return choices[int(action)](world, robot, target)
    wanted = (action * velocity_scale(world.settings.team(world.team))).tolist()
    return Intent(
        robot.position,
        robot.heading,
        "policy",
        velocity=Vec(wanted[FORWARD], wanted[LEFT]).rotated(robot.heading),
        spin=wanted[TURN],
        avoid_robots=False,  # that is the policy's to learn; the rules against crashes still hold
        kick=max(wanted[KICK], 0.0),
        dribble=wanted[DRIBBLE] > 0,
    )


def stand(world: World, robot: Robot, target: Vec) -> Intent:
    return Intent(robot.position, robot.heading, "stand", velocity=ZERO)


def fetch(world: World, robot: Robot, target: Vec) -> Intent:
    return skills.fetch(world, robot)


def shoot(world: World, robot: Robot, target: Vec) -> Intent:
    return skills.shoot(world, robot)


def pass_to_teammate(world: World, robot: Robot, target: Vec) -> Intent:
    mate = nearest((other for other in world.ours if other.id != robot.id), robot.position)
    return skills.pass_to(world, robot, mate.position) if mate else stand(world, robot, target)


def receive(world: World, robot: Robot, target: Vec) -> Intent:
    return skills.receive(world, robot)


def keep_goal(world: World, robot: Robot, target: Vec) -> Intent:
    return skills.keep_goal(world, robot)


SKILLS: tuple[Skill, ...] = (
    stand,
    skills.go_to,
    fetch,
    skills.dribble,
    shoot,
    pass_to_teammate,
    receive,
    keep_goal,
)
