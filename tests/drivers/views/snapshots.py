"""Snapshots to show."""

import random

import numpy as np

from coach.commands import STOP
from coach.model.drawing import Circle, Label, Line, Shading
from coach.model.geometry import Vec
from coach.model.scene import Ball, Robot, Scene
from coach.referee.state import GameState, Phase
from coach.snapshot import RobotReport, Snapshot, TeamReport
from coach.teams import PerTeam, Stance, Team

ROLES = ("Keeper", "Dribbler", "Supporter", "DEF2", "Chaser")


def slope(x, y):
    return x + 0.3 * np.sin(3 * y)


def snapshot_of(settings, time=0.0, shapes=None, role=None, **game):
    field, chance = settings.field, random.Random(4)

    def anywhere():
        return Vec(
            chance.uniform(-0.45, 0.45) * field.length, chance.uniform(-0.45, 0.45) * field.width
        )

    if shapes is None:
        shapes = (
            Line((Vec(0.1, 0.3), field.their_goal), "white", "lanes"),
            Circle(Vec(0.5, -0.5), 0.2, "", "notes"),
            Label(Vec(0.5, -0.5), "0.82", "", "options"),
            Shading(slope, "potential"),
        )
    robots, reports = [], []
    for team in Team:
        ids = settings.team(team).ids
        robots += [Robot(team, n, anywhere(), chance.uniform(-3, 3)) for n in ids]
        rows = [RobotReport(n, role or ROLES[n % 5], "go", anywhere(), STOP) for n in ids]
        drawn = shapes if team is Team.BLUE else ()
        reports.append(TeamReport(team, "classic", Stance.AUTO, Stance.NORMAL, tuple(rows), drawn))
    return Snapshot(
        Scene(time, Ball(Vec(0.2, 0.1)), tuple(robots)),
        field,
        GameState(**{"phase": Phase.PLAY, "clock": 83.0, **game}),
        PerTeam(settings.blue.name, settings.yellow.name),
        tuple(reports),
        settings.blue.robots.radius,
        settings.ball.radius,
        60.0,
    )


def with_ball(snapshot, ball):
    return snapshot._replace(scene=snapshot.scene._replace(ball=ball))
