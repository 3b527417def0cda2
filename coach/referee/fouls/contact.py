"""Fouls between two robots: crashing and pushing."""

from collections.abc import Iterator
from math import cos, sqrt

from coach.model.geometry import Vec
from coach.model.scene import Robot, Scene
from coach.referee.fouls.foul import Foul, FoulRule, Offence, foul_by
from coach.referee.state import GameState, Phase
from coach.teams import Team

NEAR = 0.2  # between rims; opponents further apart are not looked at
CRASH_SPEED = 1.5
SHARED_BLAME = 0.3
CRASH_LOOK_AHEAD = 0.02
# The book gives no figures for pushing. These are the AutoReferee's.
PUSH_GAP = 0.01
PUSH_DISTANCE = 0.2
PUSH_ANGLE = 0.7


class Contact(FoulRule):
    """Both rules in one, since finding the opponents that are near each other is the cost."""

    _pushes: dict[tuple[str, str], tuple[Vec, Vec]] | None = None  # both places at first contact

    def check(self, scene: Scene, state: GameState) -> Iterator[Foul]:
        contact = self.settings.blue.robots.radius + self.settings.yellow.robots.radius
        before, self._pushes = self._pushes or {}, {}
        for one, other in _near_opponents(scene, contact + NEAR):
            if _crashing(one, other, contact) and self.may_blame((one.id, other.id), state):
                lead = one.velocity.length - other.velocity.length
                if lead > -SHARED_BLAME:
                    yield foul_by(one, Offence.CRASH, state)
                if lead < SHARED_BLAME:
                    yield foul_by(other, Offence.CRASH, state)
            if state.phase is Phase.PLAY and self._touching(one, other, scene, contact):
                for pusher, pushed in ((one, other), (other, one)):
                    pair = pusher.name, pushed.name
                    behind, start = before.get(pair, (pusher.position, pushed.position))
                    self._pushes[pair] = behind, start
                    way = pushed.position - start
                    ahead = way.unit().dot((start - behind).unit()) > cos(PUSH_ANGLE)
                    if ahead and way.length > PUSH_DISTANCE:
                        yield foul_by(pusher, Offence.PUSHING, state, start)

    def _touching(self, one: Robot, other: Robot, scene: Scene, contact: float) -> bool:
        """Whether they touch each other, or both touch the ball."""
        ball, reach = scene.ball.position, contact / 2 + self.settings.ball.radius + PUSH_GAP
        at_ball = max(one.position.distance(ball), other.position.distance(ball)) < reach
        return at_ball or one.position.distance(other.position) < contact + PUSH_GAP


def _near_opponents(scene: Scene, near: float) -> Iterator[tuple[Robot, Robot]]:
    """Pairs of a blue and a yellow robot."""
    yellows = [(robot.position.x, robot) for robot in scene.robots if robot.team is Team.YELLOW]
    for one in scene.robots:
        if one.team is Team.BLUE:
            x = one.position.x
            for other_x, other in yellows:
                if -near < other_x - x < near and one.position.distance(other.position) < near:
                    yield one, other


def _crashing(one: Robot, other: Robot, contact: float) -> bool:
    """Judged just before the impact, since the impact takes the speed away."""
    apart, motion = other.position - one.position, one.velocity - other.velocity
    speed = motion.length
    if speed <= CRASH_SPEED or apart.dot(motion) <= 0:
        return False
    miss = abs(apart.cross(motion)) / speed
    if miss >= contact:
        return False
    depth = sqrt(contact**2 - miss**2)
    seconds = (apart.dot(motion) / speed - depth) / speed
    return seconds <= CRASH_LOOK_AHEAD and speed * depth / contact > CRASH_SPEED
