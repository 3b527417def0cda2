"""Between vision's axes and a team's own, in which it always attacks +x.

The change is a half turn, so it is its own inverse and leaves robot-frame commands alone.
"""

from math import pi

from coach.model.geometry import Vec, wrap
from coach.model.scene import Ball, Robot, Scene
from coach.teams import Side


def mirror_point(point: Vec, side: Side) -> Vec:
    return point if side is Side.LEFT else -point


def mirror_scene(scene: Scene, side: Side) -> Scene:
    if side is Side.LEFT:
        return scene
    position, velocity, height, climb, unseen, sliding = scene.ball
    robots = [
        tuple.__new__(Robot, (team, number, -at, wrap(heading + pi), -moving, spin, has_ball, age))
        for team, number, at, heading, moving, spin, has_ball, age in scene.robots
    ]
    ball = Ball(-position, -velocity, height, climb, unseen, sliding)
    return Scene(scene.time, ball, tuple(robots))
