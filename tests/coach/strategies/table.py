"""Scenarios on the Soccerbots table, and what the teams from it must do on every field."""

from coach import Vec
from drivers.match.scenario import Scenario
from drivers.settings_file import load_settings

TABLE = load_settings("soccerbots")
KEEPER = {0: (-1.31, 0)}


def on_table(team, ours, **arguments):
    return Scenario(team, ours=ours, config=TABLE, **arguments)


def course(moment, number):
    """The velocity that a robot is commanded, in the field's axes."""
    command, robot = moment.commands[number], moment.ours[number]
    return Vec(command[0], command[1]).rotated(robot.heading + command[2] * 0.025)


def kicked(moment):
    return moment.ball.velocity.length > 0.45


def at(number, x, y, within=0.03):
    return lambda now: now.ours[number].position.distance(Vec(x, y)) < within
