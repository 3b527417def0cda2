"""Backing off before a robot has pushed an opponent far enough for a foul."""

from coach.model.geometry import Vec
from coach.model.scene import Robot
from coach.model.world import World

_CONTACT_GAP = 0.025  # the umpire takes 0.01 m for contact; the rest is for the tracker's error
_PUSH_LIMIT = 0.1  # the umpire allows 0.2 m
_LOOK_AHEAD = 0.1  # seconds that it takes to let go
_BACKING_SPEED = 0.3


class PushGuard:
    """Remembers where each opponent was when one of our robots came into contact with it."""

    def __init__(self) -> None:
        self._contacts: dict[int, dict[int, Vec]] = {}  # by our robot's id, then the opponent's

    def restrain(self, world: World, robot: Robot, velocity: Vec) -> Vec:
        here, ball, radius = robot.position, world.ball.position, world.limits.radius
        at_ball = radius + world.settings.ball.radius + _CONTACT_GAP
        x, reach = here.x, 2 * at_ball
        before, contacts = self._contacts.get(robot.id, {}), {}
        for other in world.theirs:
            there = other.position
            if not -reach < there.x - x < reach:
                continue
            duel = max(here.distance(ball), there.distance(ball)) < at_ball
            if duel or here.distance(there) < 2 * radius + _CONTACT_GAP:
                start = contacts[other.id] = before.get(other.id, there)
                towards = (there - here).unit()
                if (there + other.velocity * _LOOK_AHEAD - start).dot(towards) > _PUSH_LIMIT:
                    velocity -= towards * max(velocity.dot(towards) + _BACKING_SPEED, 0.0)
        self._contacts[robot.id] = contacts
        return velocity
