"""Detecting a ball that crosses a line, into a goal or out of the field."""

from math import copysign, inf
from typing import NamedTuple

from coach.model.geometry import Vec, distance_to_segment
from coach.model.scene import Ball, Scene
from coach.referee.restart import JUST_SEEN
from coach.settings import Settings

FASTEST_BALL = 15.0  # anything faster is a jump: a phantom, or a hand
JUMP_WAIT = 0.1  # how long a ball that jumped out must stay out
UNSEEN_WAIT = 0.5  # likewise for one that the tracker only guesses to be out
LONGEST_REBOUND = 0.25


class Crossing(NamedTuple):
    point: Vec
    goal: bool
    over_goal_line: bool


class Lines:
    """Judges the path between sightings, so that no speed or frame rate hides a crossing."""

    def __init__(self, settings: Settings) -> None:
        self._field = field = settings.field
        self._ball_radius = radius = settings.ball.radius
        self._reach = max(settings.blue.robots.radius, settings.yellow.robots.radius) + radius
        # The whole ball must cross; between walls its centre is enough.
        self._x = field.half_length + (0.0 if field.walled else radius)
        self._y = inf if field.walled else field.half_width + radius
        self._inside: Scene | None = None  # the latest sighting on the field
        self._out_since: float | None = None

    def reset(self) -> None:
        self._inside = self._out_since = None

    def watch(self, scene: Scene) -> Crossing | None:
        ball, inside = scene.ball, self._inside
        x, y = ball.position
        if abs(x) > self._x or abs(y) > self._y:
            return self._beyond(scene)
        self._out_since = None
        if ball.unseen > JUST_SEEN:
            self._inside = inside or scene
            return None
        self._inside = scene
        if inside is not None and inside.ball.velocity.x * ball.velocity.x < 0:
            return self._rebound(inside, scene)
        return None

    def _beyond(self, scene: Scene) -> Crossing | None:
        ball, inside = scene.ball, self._inside
        if self._out_since is None or scene.time < self._out_since:
            self._out_since = scene.time
        wait = 0.0
        if ball.unseen > JUST_SEEN:
            wait = UNSEEN_WAIT
        elif inside is not None:
            travelled = inside.ball.position.distance(ball.position)
            if travelled > FASTEST_BALL * abs(self._out_since - inside.time):
                wait = JUMP_WAIT
        if scene.time - self._out_since < wait:
            return None
        if inside is None:
            return Crossing(ball.position, False, abs(ball.position.x) > self._x)
        return self._crossing(inside.ball, ball)

    def _crossing(self, start: Ball, end: Ball) -> Crossing:
        along = _share_to(self._x, start.position.x, end.position.x)
        across = _share_to(self._y, start.position.y, end.position.y)
        share = min(along, across)
        point = start.position.between(end.position, share)
        height = start.height + (end.height - start.height) * share
        framed = (
            abs(point.y) < self._field.goal_width / 2
            and height + self._ball_radius < self._field.goal_height
        )
        return Crossing(point, along <= across and framed, along <= across)

    def _rebound(self, before: Scene, scene: Scene) -> Crossing | None:
        """A goal, if the ball has turned round with only the back of the goal to turn it."""
        ball, seconds = before.ball, scene.time - before.time
        if not 0 < seconds < LONGEST_REBOUND or ball.velocity.x * ball.position.x <= 0:
            return None
        unhindered = ball._replace(position=ball.position + ball.velocity * seconds)
        if abs(unhindered.position.x) <= self._x:
            return None
        crossing = self._crossing(ball, unhindered)
        hit_post = abs(crossing.point.y) > self._field.goal_width / 2 - self._ball_radius
        saved = any(
            distance_to_segment(robot.position, ball.position, crossing.point) < self._reach + 0.01
            for robot in (*before.robots, *scene.robots)
        )
        return crossing if crossing.goal and not hit_post and not saved else None


def _share_to(limit: float, start: float, end: float) -> float:
    """How much of a move is done when it passes +-limit; infinite if it ends within."""
    return (copysign(limit, end) - start) / (end - start) if abs(end) > limit else inf
